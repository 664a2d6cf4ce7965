#!/bin/sh
# Fails if a file in src/ includes what its folder must not know. Run it at the project's root.
set -eu

iso_c='assert|ctype|errno|float|inttypes|limits|math|stdarg|stdbool|stddef|stdint|stdio|stdlib|string'
libraries=gmp
world_inside='world/(traffic|people|roads|transit|trips)/'
status=0

# complain WHY LINES
complain() {
    if [ -n "$2" ]; then
        printf '%s\n%s\n' "$2" "$1" >&2
        status=1
    fi
}

# may_include FOLDER OTHERS
may_include() {
    complain "src/$1 may include only $2." \
        "$(grep -rn '^#include "' "src/$1" | grep -Ev "#include \"($1|$2)" || true)"
}

core='base|platform/(threads|thread_pool|files|reader|writer)'
models="$core|language|world|dice|rpsls"
may_include base base
may_include platform base
may_include language "$core"
for folder in world dice rpsls; do
    may_include $folder "$core|language"
done
may_include run "$models"
for folder in input output sweep; do
    may_include $folder "$models|platform|run|input|output"
done
may_include view "$models|platform|run|output|sweep"
may_include app "$models|platform|run|input|output|sweep|view"
may_include web "$models|platform|run|input|output|view|app"
may_include cli "$models|platform|run|input|output|sweep|view|app"

complain "Only src/platform may know the operating system, threads or SDL." \
    "$(grep -rn '^#include <' src | grep -Ev "^src/platform/[a-z]*/|<($iso_c|$libraries)\.h>" || true)"
complain "Outside src/world, actors are read through world/query/query.h." \
    "$(grep -rnE "#include \"$world_inside|(world->|world\.)(traffic|crowd)\b" src |
        grep -v '^src/world/' || true)"
complain "Only src/web and src/platform/web may know the browser." \
    "$(grep -rn '^#include "platform/web/' src | grep -Ev '^src/(platform/)?web/' || true)"
# shellcheck disable=SC2046 # a list of folders
complain "On the page, a job cannot pause inside these folders: see tools/web/asyncify.sh." \
    "$(grep -rnE '#include "platform/threads|cancell?ed\)?\(' \
        $(sed -n 's/^never_pausing="\(.*\)"/\1/p' tools/web/asyncify.sh) || true)"
exit $status
