#!/bin/sh
# A game of random moves for each file that the first byte can pick.
set -eu

for file in $(seq 0 39); do
    LC_ALL=C awk -v file="$file" 'BEGIN {
        srand(file)
        printf "%c", file
        for (i = 0; i < 100; i++) printf "%c", int(rand() * 256)
    }' >"$1/random-$file"
done
