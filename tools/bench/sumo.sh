#!/bin/sh
# Prints SUMO's vehicle updates a second on a grid like the benchmark's: 30 by 30 crossings with
# lights, blocks of 20 cells (150 m), and 8,000 cars that turn at 3 crossings in 10. With the argument
# `trips`, each has a goal of its own instead, and SUMO finds the route, by A* and recent travel
# times, when the car sets out. Prints nothing if SUMO is not installed.
set -eu

command -v sumo >/dev/null && command -v netconvert >/dev/null || exit 0
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

awk -v side=30 -v cars=8000 -v trips="${1:-}" '
function inside(x, y) { return x >= 0 && y >= 0 && x < side && y < side }
function edge(x, y, way) { return x "_" y "_" way }
function any_edge(    x, y, way) {
    do { x = int(rand() * side); y = int(rand() * side); way = 1 + int(rand() * 4) }
    while (!inside(x + across[way], y + down[way]))
    return edge(x, y, way)
}
BEGIN {
    split("1 0 -1 0", across); split("0 1 0 -1", down)
    print "<nodes>" > "nodes.xml"; print "<edges>" > "edges.xml"; print "<routes>" > "routes.xml"
    for (x = 0; x < side; x++) for (y = 0; y < side; y++) {
        printf "<node id=\"%d_%d\" x=\"%d\" y=\"%d\" type=\"traffic_light\"/>\n", x, y, 165 * x, 165 * y > "nodes.xml"
        for (way = 1; way <= 4; way++) if (inside(x + across[way], y + down[way]))
            printf "<edge id=\"%s\" from=\"%d_%d\" to=\"%d_%d\" speed=\"22.5\"/>\n",
                edge(x, y, way), x, y, x + across[way], y + down[way] > "edges.xml"
    }
    srand(1)
    for (car = 0; car < cars; car++) {
        x = int(rand() * side); y = int(rand() * side); way = 1 + int(rand() * 4); route = ""
        for (edges = 0; edges < 40 && !trips;) {
            turn = rand()
            onward = turn < 0.7 ? way : turn < 0.85 ? way % 4 + 1 : (way + 2) % 4 + 1
            if (!inside(x + across[onward], y + down[onward])) continue
            way = onward; route = route " " edge(x, y, way); x += across[way]; y += down[way]; edges++
        }
        if (trips) printf "<trip id=\"%d\" depart=\"0\" departPos=\"random_free\" from=\"%s\" to=\"%s\"/>\n",
            car, any_edge(), any_edge() > "routes.xml"
        else printf "<vehicle id=\"%d\" depart=\"0\" departPos=\"random_free\"><route edges=\"%s\"/></vehicle>\n",
            car, substr(route, 2) > "routes.xml"
    }
    print "</nodes>" > "nodes.xml"; print "</edges>" > "edges.xml"; print "</routes>" > "routes.xml"
}'

netconvert --xml-validation never --no-warnings -n nodes.xml -e edges.xml -o net.xml >/dev/null
sumo --xml-validation never --xml-validation.net never --xml-validation.routes never --no-warnings \
    --routing-algorithm astar --no-step-log --duration-log.statistics -n net.xml -r routes.xml --end 200 | awk '$1 == "UPS:" { print $2 }'
