#!/bin/sh
# The bundled scenarios, and small ones with every event, which run many times as fast.
set -eu
cp assets/scenarios/*.town "$1"

cat >"$1/streets.town" <<'END'
#set buses.stops=all
#set people.a.density=0.2
[world]
wrap = x
[cars]
count = 3
inflow = 0.3
[buses]
count = 1
length = 2
stops = 1,1 8,4
[people a]
behavior = commute
[lights]
control = adaptive
[detector d]
at = 1,2
[events]
1 paint 9,2 =
2 set cars.max_speed 5
3 lights 4,2 off
4 add car 1,3
5 remove 2
6 populate people 9
7 switch 4,2
8 fill 0,0 1,0 ~
9 lane 7,0 7,5
10 road 0,2 9,2
11 erase 10,0 10,5
12 set lights.at-4-2.green 3
[map]
....v^.....
.B..v^...X.
<<=<**<<<<<
>>=>**>>>>>
....v^..B..
....v^.....
END

cat >"$1/door.town" <<'END'
[exit w]
at = 0,1
[people a]
behavior = exit
exit = w
count = 4
[people b]
behavior = walk
direction = east
count = 3
speed_spread = 0.5
[people c]
behavior = follow
follows = a
inflow = 0.5
[challenge]
task = Out.
figure = exited
frames = 20
stars = 1 2 3
require = trapped <= 0
set = people.a.speed=0.5:1:0.1
paint = .
cells = 1
[map]
...#...
X..S..X
...#...
END

printf '[generate]\nkind = grid\ncolumns = 2\nrows = 1\nblock = 4\n[cars]\ndensity = 0.3\n' >"$1/blocks.town"
printf '[generate]\nkind = grid\ncolumns = 2\nrows = 1\nblock = 4\n[lights]\nat = 2,2\n' >"$1/local.town"
printf '[cars]\ninflow = 1\n[buses]\ninflow = 0.3\n[map]\n>>>>>>>>\n>>>>>...\n' >"$1/merge.town"

cat >"$1/curves.town" <<'END'
[trips]
rate = 0.5
[buses]
count = 1
stops = all
[zone a]
street = A
speed_limit = 30
[streets]
street "A" primary lanes=2 0,50 60,50 68,52 120,60
street oneway layer=1 60,0 60,50 50,90
street roundabout 50,90 40,100 50,110 60,100 50,90
street buses_only 60,100 120,60
lights 60,50
no_turn 0,50 60,50 50,90
stop 20,55
stop 100,60
building 10,10 30,10 30,30
END

cat >"$1/game.town" <<'END'
[mayor]
budget = 200
week = 10
reach = 3
commute = 3
house_every = 3
[trips]
rate = 0
[buses]
length = 2
[events]
0 build road 2,2 eeeeessssswwwwwnnnnn
2 build priority 12,2 ss
3 build roundabout 12,2
4 build line 7,7 eeesss
20 demolish 2,2 ee
[generate]
kind = field
width = 31
height = 31
END
