#!/bin/sh
# The German, a few entries at a time, and an entry whose context fills its blanks.
set -eu

awk -v folder="$1" 'BEGIN { RS = "" } { print $0 "\n" > (folder "/de-" int(NR / 8)) }' \
    assets/locale/de.po
printf '%s\n' '#, fuzzy' 'msgid "a"' 'msgstr "\"b\"\n"' \
    'msgctxt "1.5% of x, 7"' 'msgid "%g%% of %s, {n}"' 'msgstr "{n}: %g%% %.0s"' >"$1/blanks"
