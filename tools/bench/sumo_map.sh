#!/bin/sh
# sumo_map.sh PROGRAM FILE.osm...: 2,000 s of each map's everyday trips, in Gridtown and in SUMO.
# PROGRAM is built from map_trips.c. Both find their routes as they go, and neither's time to load
# the map counts. Each time is the best of five rounds. Prints nothing if SUMO is not installed.
set -eu

command -v sumo >/dev/null && command -v netconvert >/dev/null || exit 0
program=$1
shift
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export SUMO_HOME="${SUMO_HOME:-/usr/share/sumo}"

# The processor time of SUMO up to that second.
sumo_seconds() {
    (
        sumo --xml-validation never --xml-validation.net never --xml-validation.routes never \
            --no-warnings --no-step-log --routing-algorithm astar --ignore-route-errors \
            --statistic-output "$folder/statistics.xml" \
            -n "$folder/net.xml" -r "$folder/edges.xml" --end "$1" >/dev/null
        times
    ) | awk -F '[ms ]' 'NR == 2 { print 60 * ($1 + $4) + $2 + $5 }'
}

best_seconds() {
    for _ in 1 2 3 4 5; do
        sumo_seconds "$1"
    done | sort -n | head -n 1
}

for map; do
    own=$("$program" "$map" "$folder/trips.xml")
    netconvert --xml-validation never --no-warnings --osm-files "$map" -o "$folder/net.xml" \
        --keep-edges.by-vclass passenger --geometry.remove --roundabouts.guess --ramps.guess \
        --junctions.join --tls.guess-signals --tls.discard-simple --tls.join >/dev/null
    duarouter --xml-validation never --xml-validation.net never --no-warnings --no-step-log \
        --ignore-errors --write-trips -n "$folder/net.xml" -r "$folder/trips.xml" \
        -o "$folder/edges.xml" >/dev/null
    loading=$(best_seconds 1)
    whole=$(best_seconds 2000)
    awk -F '"' -v map="${map##*/}" -v own="$own" -v loading="$loading" -v whole="$whole" \
        -v trips="$(grep -c '<trip ' "$folder/trips.xml")" '
        /<vehicles / { started = $4 }
        /<teleports / { teleports = $2 }
        END {
            split(own, ours, " ")
            printf "%-24s %4d cars  %6.1f ms, %3.0f times as fast as SUMO", map, ours[2],
                1000 * ours[1], (whole - loading) / ours[1]
            printf " (which started %d of %d trips, and teleported %d)\n", started, trips, teleports
        }' "$folder/statistics.xml"
done
