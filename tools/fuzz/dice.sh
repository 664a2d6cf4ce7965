#!/bin/sh
# The bundled games, and small ones with damage to their saved state.
set -eu

cp assets/dice/*.dice "$1"
for game in chuckaluck craps efron ruin sixtakes; do
    for damage in '9 21' '90 -1' '150 9223372036854775807'; do
        printf '\n@\n%s\n' "$damage" | cat "assets/dice/$game.dice" - >"$1/$game-${damage% *}"
    done
done
