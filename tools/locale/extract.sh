#!/bin/sh
# Prints every text that needs a translation, as a gettext template. Run it at the project's root.
set -eu
export LC_ALL=C.UTF-8

extract() {
    xgettext --language=C --from-code=UTF-8 --add-comments=TRANSLATORS --add-location=file \
        --force-po --output=- --keyword "$@" |
        sed -e 's/charset=CHARSET/charset=UTF-8/' -e '/^#,/d' -e '/^"POT-Creation-Date/d' -e '/^"Report-/d'
}

# The texts of the bundled files, as if they were marked in C.
bundled_texts() {
    sed -n -E -e 's/["\\]/\\&/g' -e 's/^(title|about|task|caption|text) *= *(.*)/N_("\2")/p' \
        assets/scenarios/*.town
    sed -n -E -e 's/["\\]/\\&/g' -e '/^(hints|guide) *= */{s///;s/ *\| */") N_("/g;s/.*/N_("&")/p;}' \
        assets/scenarios/*.town
    sed -n -E 's/^(title|rules) +(".*").*/N_(\2)/p' assets/dice/*.dice assets/bots/*.script
    # What the scripts in towns say, and their params, which are shown with spaces for underscores.
    sed -n -E -e 's/^ *say +(".*").*/N_(\1)/p' \
        -e '/^param /{s/^param +([^ =]+).*/N_("\1")/;y/_/ /;s/^N /N_/p;}' assets/scenarios/*.town
    # Their tallies, and the labels of sections that are words rather than names or numbers.
    sed -n -E -e 's/^ *tally +([^ #]+).*/N_("\1")/p' -e 's/^\[place +(.*)\]/N_("\1")/p' \
        -e 's/^\[(people|cars|trips|zone|detector) +([a-z_-]+)\]/N_("\2")/p' assets/scenarios/*.town
    echo 'N_("My town")' # the title of a new one
}

# The texts of the window, and whatever takes the id of a message (src/base/message.h).
keywords='tr N_ MESSAGE notice notes_add:4 message_append:2 error_set:2 error_prefix:2 error_set_system:3
    FAIL:2 FAIL_AT:4 FAIL_SYSTEM:3 FAIL_ON_FILE:4 NOTE:3 PROGRAM_FAIL:4 PARSER_FAIL:2 REFUSE:2 scope_fail:3'

# shellcheck disable=SC2046,SC2086 # lists of words
{
    # An id of nothing but blanks, such as "%s: ", is the same in every language.
    extract $(printf -- '--keyword=%s ' $keywords) $(find src -name '*.[ch]' | sort) |
        msggrep --msgid -E -e '(^|[^%])[a-zA-Z]' -e "[.']"
    echo
    # These get the context that tr_data() looks in, and need no second header.
    bundled_texts | extract --keyword=N_ - |
        awk '/^#: standard input$/ { next }
             body && /^msgid / { print "msgctxt \"data\"" }
             body { print }
             /^$/ { body = 1 }'
}
