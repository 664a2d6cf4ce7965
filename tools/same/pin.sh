#!/bin/sh
# Runs each command of a list again, and writes today's values for the names that it expects.
set -euf

list=$1
folder=$(dirname "$list")
fresh=$(mktemp)
trap 'rm -f "$fresh"' EXIT

while IFS= read -r line; do
    case $line in
    '' | '#'*)
        printf '%s\n' "$line"
        continue
        ;;
    esac
    command=${line%% => *}
    json=$(cd "$folder" && sh -c "$command" </dev/null)
    printf '%s =>' "$command"
    for expected in ${line#* => }; do
        name=${expected%%=*}
        value=${json#*\""$name"\": }
        printf ' %s=%s' "$name" "$(printf '%s' "${value%%[,\}]*}" | tr -d '"')"
    done
    echo
done <"$list" >"$fresh"
cat "$fresh" >"$list"
