#!/bin/sh
# usage: tools/locale/check.sh FILE.po
# Fails if the file lacks a translation or has one that nothing uses, or if a text of the window is
# not marked for translation. Run it at the project's root.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# require_all WANTED PRESENT ADVICE
require_all() {
    msgcomm --more-than=1 --force-po --output="$scratch/common.po" "$1" "$2"
    msgcomm --unique --output="$scratch/lacking.po" "$1" "$scratch/common.po"
    if [ -e "$scratch/lacking.po" ]; then
        sed '1,/^$/d' "$scratch/lacking.po" >&2
        echo "$3" >&2
        exit 1
    fi
}

tools/locale/extract.sh >"$scratch/marked.po"
msgattrib --translated --no-fuzzy --no-obsolete --force-po --output="$scratch/translated.po" "$1"

# xgettext sees only the first of two ids in `FAIL(error, x ? "one" : "other")`.
takers='(FAIL|error_set|error_prefix)\([a-z>_-]+,|(MESSAGE|notice)\('
if grep -rlzE "($takers)[^\",;]*\\?[[:space:]]*(N_\\((\"[^\"]*\"[[:space:]]*)+\\)[[:space:]]*:[[:space:]]*)?\"" src >&2; then
    echo "These files choose between ids; put N_() around each." >&2
    exit 1
fi

# Messages begin in lower case and screen texts with a capital, which betrays a forgotten mark.
# (xgettext would warn of each empty string.)
find src/app src/view -name '*.c' |
    xgettext --extract-all --from-code=UTF-8 --files-from=- --output=- 2>/dev/null |
    msggrep --msgid -E -e '^[A-Z][a-z]' |
    msggrep --invert-match --msgid -E -e '^(Gridtown|Enter$|Esc$|Tab$)' >"$scratch/seen.po"

require_all "$scratch/seen.po" "$scratch/marked.po" \
    "These texts are not marked; put tr() or N_() around them."
require_all "$scratch/marked.po" "$scratch/translated.po" \
    "$1 lacks these translations; run 'make translations' and fill them in."
require_all "$1" "$scratch/marked.po" \
    "$1 has these translations left over; 'make translations' removes them."
