#!/bin/sh
set -eu

printf '%s\n' ring --headless --frames 9 --set cars.count=3 --size=640x480 --scene dice --json \
    --record a.gif --screenshot a.png --save a.run --lang de --until-empty >"$1/play"
printf '%s\n' --frames 9 --warmup 2 --vary cars.count=1:5:2 --set a=b --shard 2/3 --seeds 4 \
    --stats new/../a.csv --plot new/./a.png --csv-style de -- ring >"$1/sweep"
