#!/bin/bash
# release.sh OLD NEW: the same traffic on two programs, which take turns, by the clock on the wall.
set -euo pipefail
export LC_ALL=C

programs=("$(realpath "$1")" "$(realpath "$2")")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# seconds PROGRAM OPTION...: of one run, which leaves its summary in a file.
seconds() {
    local TIMEFORMAT=%R
    { time "$1" a.town --headless --json "${@:2}" >summary; } 2>&1
}

# row NAME CARS FRAMES OPTION...: the best of three rounds, less the time for loading.
row() {
    for _ in 1 2 3; do
        for program in 0 1; do
            echo "$program $(seconds "${programs[program]}" --frames 0)" \
                "$(seconds "${programs[program]}" --frames "$3" "${@:4}")" \
                "$(grep -o '"hash": "[0-9a-f]*"' summary)"
        done
    done | awk -v job="$1" -v updates=$(($2 * $3)) '
        !($1 in run) || $2 < load[$1] { load[$1] = $2 }
        !($1 in run) || $3 < run[$1] { run[$1] = $3 }
        { hash[$1] = $5 }
        END {
            old = updates / (run[0] - load[0]) / 1e6
            new = updates / (run[1] - load[1]) / 1e6
            printf "%-34s %6.1f M/s  %6.2f times the old (%.3g M/s), with %s hash\n", job, new,
                new / old, old, hash[0] == hash[1] ? "the same" : "ANOTHER"
        }'
}

# grid BLOCKS CARS
grid() {
    printf '%s\n' '[cars]' "count=$2" '[generate]' kind=grid block=20 "columns=$1" "rows=$1" >a.town
}

printf '%s\n' '[cars]' count=2000 max_speed=5 dawdle=0.25 '[generate]' length=10000 >a.town
row 'ring, 2,000 cars' 2000 60000
grid 30 8000
row '30 x 30 grid, 8,000 cars' 8000 6000
grid 335 1000000
row 'a million cars, with --threads 2' 1000000 256 --threads 2
