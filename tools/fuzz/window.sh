#!/bin/sh
# A game of random moves for each bundled file, and more for the odd towns.
set -eu

for file in $(seq 0 119); do
    LC_ALL=C awk -v file="$file" 'BEGIN {
        srand(file)
        printf "%c", file
        for (i = 0; i < 80; i++) printf "%c", int(rand() * 256)
    }' >"$1/random-$file"
done
