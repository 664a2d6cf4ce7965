#!/bin/sh
# A script for each kind of actor, which together use every part of the language.
set -eu

{ echo bot && cat assets/bots/sleuth.script; } >"$1/sleuth"

cat >"$1/lists" <<'END'
bot
def best(q, low)
    for item in q
        if item > low
            return item
        end
    end
    return 1
end
seen = [1, 2]
while 1
    append theirs(1) to seen
    if length(seen) > 4
        remove seen[1]
    end
    seen[2] = mine(round - 1)
    roll r = 3d5
    throw beats(best(seen, count(r, 2)))
end
END

cat >"$1/people" <<'END'
people
param steps = 2
def walk(way)
    for i = 1 to steps
        if not free(way)
            break
        end
        mark 50
        go way
    end
end
roll turn = d8
walk(turn)
color red
say "Hello"
tally walks
if near(b, 3) > marked(east) and chance(50)
    spawn a
elif distance(exit) < x + y
    go toward(exit)
elif id == 1
    become b
elif frame > 8
    leave
else
    go away(a)
end
@
300 7
END

printf 'cars\nv = min(speed + 1, gap, limit)\nif chance(20)\nv = v - 1\nend\ndrive max(v, 0)\n' >"$1/cars"
printf 'lights\nif green_for > 1 and queue(red, 9) + buses(red, 9) >= queue(green, 3)\nswitch\nend\nwait\n' >"$1/lights"
