#!/bin/sh
# The same few lines for each scenario.
set -eu

for scenario in 0 1 2 3 4 5 6; do
    printf '%s\n' "${scenario}step" 'set cars.dawdle 0.3' actors 'road 11,8 27,8' 'switch 6,6' \
        'build road 2,2 ees' 'zone a 0,0 9,9 closed on' 'throw R' 'step 3' >"$1/lines-$scenario"
done
