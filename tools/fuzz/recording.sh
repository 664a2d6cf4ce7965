#!/bin/sh
# Recordings of all three scenes without their last line: as saved, with commands, from older rules,
# and carried on from such a state.
set -eu

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
corpus=$1

# Prints one scene's rows from a new recording.
scene() {
    name=$1
    shift
    "$GRIDTOWN" "$@" --scene "$name" --headless --save "$scratch/a.run"
    awk -v name="$name" '/^(scene|end) / { wanted = $2 == name } wanted' "$scratch/a.run"
}

seed() {
    file=$corpus/$2
    {
        printf 'gridtown-run 1\ntop %s\n' "$1"
        scene world "$2" --frames "$3"
        scene dice "$4" --frames 7
        scene rpsls --frames 5 --set "$5" --sequence "$6"
    } >"$file"
    sed 's/^rules .*/rules 0/' "$file" >"$file-older"
    awk '/^scene / { world = $2 == "world"; rpsls = $2 == "rpsls" }
        /^check / { next }
        /^final / && world {
            print "command 1 paint 3,3 #\ncommand 2 road 2,2 9,2"
            print "command 2 add person 1,1\ncommand 3 remove 2\ncommand 3 populate people 9"
            print "command 4 erase 4,4 9,9\ncommand 4 lane 4,6 8,6 8,9\ncommand 5 fill 1,1 2,2 X"
            print "command 6 set cars.dawdle 0.5"
        }
        /^final / && rpsls { print "command 3 throw R" }
        { print }' "$file" >"$file-commands"
    awk '/^check / { next }
        /^final / { ending = $0; print "origin " $2; next }
        /^scene / && ending { print ending "\nstate "; ending = "" }
        { print }
        END { print ending "\nstate " }' "$file" >"$file-origin"
}

seed world town 90 potluck b=random ""
seed world bunching 200 craps best_of=3 SR
seed world challenge-crossing 40 efron a=random SRWL
seed world roadworks 30 ruin a=random ""
seed dice parade 20 battle a=human PP
seed rpsls roundabout 50 huygens b=human SRWLPP
seed world plaza 9 pig a=random LW
