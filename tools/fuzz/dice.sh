#!/bin/sh
# The bundled games, and small ones with damage to their saved state.
set -eu

cp assets/dice/*.dice "$1"
for game in chuckaluck craps efron ruin sixtakes; do
    for damage in '9 21' '90 -1' '150 9223372036854775807'; do
        printf '\n@\n%s\n' "$damage" | cat "assets/dice/$game.dice" - >"$1/$game-${damage% *}"
    done
done
printf '%s\n' 'def f(n)' 'roll r = n of d3' 'for x in r' 'if x > 2' 'return x' 'end' 'end' \
    'return 0' 'end' 'q = [1, f(1)]' 'for i = 1 to 3' 'append f(2) to q' 'q[1] = q[i] + 1' \
    'if i in q and f(1)' 'break' 'elif f(1) > 2' 'remove q[1]' 'append 1 to q' 'end' 'end' \
    'while f(1)' 'pay length(q) from A to B' 'end' >"$1/defs"
printf '\n@\n90 -1\n' | cat "$1/defs" - >"$1/defs-90"
printf '%s\n' 'players 3' 'param stake = 0,50' 'p = A' 'n = 0' 'pay stake from C to pot' \
    'while n < 3' 'roll r = d2 + 2d3 + 1' 'if count(r >= 2) - count(r, 1) > low(r, 2)' 'win p' 'end' \
    'pay 2 ** n * stake / 2 from p to pot' 'p = next(p)' 'n = n + 1' 'end' 'win B' 'show n, r' >"$1/three"
printf '\n@\n90 -1\n' | cat "$1/three" - >"$1/three-90"
printf '%s\n' 'roll a = 2d10' 'roll b = 2d10' 'x = 0' 'for i = 1 to 2' 'if a[i] < 7' 'x = max(x, a[i])' \
    'end' 'x = x - (b[i] > 8)' 'end' 'show x' >"$1/pools"
printf '%s\n' 'show 2 * n, min(r)' 'n = 3' 'while n > 1' 'roll r = 2d(n) - d2' 'n = n - (r < 4)' \
    'if r == 5' 'win A' 'end' 'end' 'show d3 - d(n)' >"$1/urn"
printf '\n@\n90 -1\n' | cat "$1/urn" - >"$1/urn-90"
