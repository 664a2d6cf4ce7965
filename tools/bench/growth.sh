#!/bin/bash
# growth.sh PROGRAM [PATTERN]: each job whose name matches, at a usual size and at ten times that.
# A job is a function. It gets 1 or 10, makes its input, and hands a command line to `timed`.
# shellcheck disable=SC2317 # the jobs are called by name
set -euo pipefail
export LC_ALL=C

gridtown=$(realpath "$1")
pattern=${2:-}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
: >input

# Prints the least processor time of some rounds, in seconds.
timed() {
    local TIMEFORMAT='%U %S'
    for _ in $(seq "${ROUNDS:-3}"); do
        { time "$gridtown" "$@" <input >output 2>errors; } 2>&1 || { cat errors >&2 && exit 1; }
    done | awk '{ print $1 + $2 }' | sort -g | sed -n 1p
}

row() {
    [[ $1 =~ $pattern ]] || return 0
    local usual tenfold
    usual=$("$2" 1 "${@:3}")
    tenfold=$("$2" 10 "${@:3}")
    awk -v job="$1" -v a="$usual" -v b="$tenfold" \
        'BEGIN { printf "%-52s %8.1f ms %6.1f times the time\n", job, 1000 * a, b / a }'
}

# side SCALE LENGTH: of a square with SCALE times the area.
side() { echo $(($1 == 1 ? $2 : $2 * 3162 / 1000)); }

# field SCALE SIDE FRAMES LINE...
field() {
    printf '%s\n' '[generate]' kind=field "width=$(side "$1" "$2")" "height=$(side "$1" "$2")" \
        "${@:4}" >a.town
    timed a.town --headless --json --frames "$3"
}

# streets BLOCKS LINE...
streets() { printf '%s\n' '[generate]' kind=grid block=20 "columns=$1" "rows=$1" "${@:2}" >a.town; }

followers() {
    field "$1" 100 30 '[people l]' "count=$((900 * $1))" \
        '[people f]' "count=$((900 * $1))" behavior=follow follows=l
}

flock() { field "$1" 100 100 '[people f]' "count=$((300 * $1))" behavior=follow follows=f; }

hall() {
    field "$1" 100 50 '[people]' "count=$((1000 * $1))" '[world]' wrap=none \
        '[events]' '0 fill 0,45 0,54 X' '0 set people.behavior exit'
}

scripts() {
    field "$1" 100 100 '[people all]' "count=$((1000 * $1))" script=s '[script s]' \
        'mark 5' 'n = near(all, 3) + distance(all)' 'go away(all)'
}

epidemic() {
    field "$1" 100 200 '[people a]' "count=$((1000 * $1))" script=s '[people b]' script=t \
        '[script s]' 'roll way = d4' 'go way' 'become b' '[script t]' 'spawn a' 'leave'
}

long_script() {
    field 1 20 10 '[people]' count=10 script=s '[script s]' x=0 \
        "$(seq -f 'x = x + %g' $((400 * $1)))" 'go 1'
}

trips() {
    streets 20 '[trips]' "rate=$1"
    timed a.town --headless --json --frames 500
}

# Ten times the cars, since each drives three times as far.
trips_and_streets() {
    streets "$(side "$1" 10)" '[trips]' "rate=$(side "$1" 3)"
    timed a.town --headless --json --frames 1000
}

zones() {
    streets 20 '[cars]' count=3000
    for ((i = 0; i < 20 * $1; i++)); do
        printf '[zone z%d]\narea=%d,0,%d,400\nspeed_limit=30\n' $i $((2 * i)) $((2 * i + 1))
    done >>a.town
    timed a.town --headless --json --frames 200
}

control() {
    for ((i = 0; i < 300 * $1; i++)); do printf 'set cars.dawdle 0.2\nactors\nstep\n'; done >input
    timed grid --headless --control --save a.run
    : >input
}

seeds() { timed sweep school --frames 20 --seeds $((20 * $1)) --threads 1 --json; }

values() {
    timed sweep ring --frames 100 --threads 1 --json \
        --vary "cars.dawdle=0:$(printf 0.%03d $((50 * $1))):0.001"
}

class() {
    "$gridtown" challenge-buses --headless --frames 100 --set buses.hold=20 --save a.run
    mkdir "class$1"
    for ((i = 0; i < 30 * $1; i++)); do cp a.run "class$1/$i.run"; done
    timed grade "class$1" --against challenge-buses --ranked
}

# A picture of a town stands in for a scanned plan.
plan() {
    "$gridtown" school --headless --frames 0 --screenshot a.png \
        --size "$(side "$1" 1280)x$(side "$1" 720)"
    timed show a.png
}

# dice SCALE GAMES LINE...: N in a line stands for ten times the scale.
dice() {
    printf '%s\n' "${@:3}" | sed "s/N/${1}0/g" >a.dice
    timed dice a.dice --json --games "$2"
}

printf '%-52s %11s   at ten times that size\n' job takes
row '900 followers of 900 leaders, and their field' followers
row '300 who follow one another, and their field' flock
row '1,000 who leave a hall, and the hall' hall
row '1,000 scripts that sense, and their field' scripts
row '1,000 scripts that spawn, and their field' epidemic
row 'a script of 400 lines' long_script
row 'a trip a frame' trips
row '10 x 10 blocks, and their cars on trips' trips_and_streets
row '20 zones' zones
row '900 lines for --control' control
row 'comparing 20 seeds' seeds
row 'comparing 50 values' values
row 'grading 30 files' class
row 'a floor plan of 1280 x 720 pixels' plan
row 'a pool of 10 dice' dice 300000 'roll r = N of d10' 'show count(r >= 5)'
row 'showing 1,000 different values' dice 300000 'roll a = dN' 'roll b = d100' 'show 100 * a + b'

# stop NAME SECONDS: how long a.town takes to end, by the clock on the wall, when it is asked to after
# running for so long. A shell's background jobs ignore Ctrl+C, so this sends what counts the same.
stop() {
    [[ $1 =~ $pattern ]] || return 0
    "$gridtown" a.town --headless --json --frames 1000000 >output 2>errors &
    sleep "$2"
    local TIMEFORMAT=%R
    kill -TERM $!
    { time wait $!; } 2>waited || true
    awk -v job="$1" '{ printf "%-52s %8.0f ms\n", job, 1000 * $1 }' waited
}

printf '%s\n' '[generate]' kind=field width=2000 height=2000 '[people]' count=200000 \
    '[events]' '0 fill 0,45 0,54 X' '0 set people.behavior exit' >a.town
stop 'Ctrl+C while 200,000 leave a hall' 2
streets 100 '[trips]' rate=1000
stop 'Ctrl+C while 1,000 a frame look for a route' 2
streets 335 '[cars]' count=1000000
stop 'Ctrl+C while a million cars drive' 8
