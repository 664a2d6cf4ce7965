#!/bin/sh
# Lists and ranges, alone and with the row of a finished run.
set -eu

row='3\t1\t2\t2\t0x1p-2\t0x1.8p+0\t\t0x0p+0\t0\t\t\t0\t\t0\t0\t\t\t0\t\t\t0\t0\t\t0x1p+1\t0x1p+1\t1\t'
number=0
for values in 'cars.count=1,2,3' 'cars.dawdle=0:0.3:0.1' 'cars.max_speed=5:1:-2,9' \
    'people.area=0,1,3,1;4,1,6,1' 'world.title==1+1,"a",@b,-x' 'people.behavior=exit,walk'; do
    number=$((number + 1))
    printf '%s\n' "$values" >"$1/values-$number"
    printf '%s\n%b0123456789abcdef\t\n' "$values" "$row" >"$1/row-$number"
done
