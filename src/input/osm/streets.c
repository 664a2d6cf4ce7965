/* Ways become streets, and nodes bus stops. */
#include "input/osm/convert.h"

#include <math.h>
#include <string.h>

bool converter_locate(const Converter *converter, int node, MapPoint *at) {
    FarPoint place = node < 0 ? (FarPoint){-1, -1} : converter->places[node];
    MapPoint size = converter->map->size;
    bool on_map = place.x >= 0 && place.y >= 0 && place.x <= size.x && place.y <= size.y;
    *at = on_map ? (MapPoint){(int32_t)place.x, (int32_t)place.y} : (MapPoint){0};
    return on_map;
}

typedef struct WayNode {
    MapPoint at;
    int node;
    bool is_used, is_end; /* by any street */
} WayNode;

static int compare_way_nodes(const void *first, const void *second) {
    const WayNode *a = first;
    const WayNode *b = second;
    return a->at.y != b->at.y       ? a->at.y - b->at.y
           : a->at.x != b->at.x     ? a->at.x - b->at.x
           : a->is_end != b->is_end ? b->is_end - a->is_end
                                    : a->node - b->node;
}

/* In a town's file, streets meet where they share a point. So two nodes at one place, as of a
 * bridge and the street below, are moved apart. Two ways that end at one place are meant to meet.
 */
static bool separate_nodes(Converter *converter) {
    const OsmData *data = converter->data;
    WayNode *nodes = calloc(data->elements[OSM_NODE].count, sizeof *nodes);
    if (!nodes) {
        return false;
    }
    for (size_t i = 0; i < data->elements[OSM_WAY].count; i++) {
        const OsmElement *way = &data->elements[OSM_WAY].items[i];
        int count = converter_is_street(converter, way) ? way->member_count : 0;
        for (int j = 0; j < count; j++) {
            int node = osm_member(data, OSM_WAY, way, j)->index;
            MapPoint at;
            if (converter_locate(converter, node, &at)) {
                bool is_end = nodes[node].is_end || j == 0 || j == count - 1;
                nodes[node] = (WayNode){at, node, .is_used = true, .is_end = is_end};
            }
        }
    }
    size_t used = 0;
    for (size_t i = 0; i < data->elements[OSM_NODE].count; i++) {
        nodes[used] = nodes[i];
        used += nodes[i].is_used;
    }
    qsort(nodes, used, sizeof *nodes, compare_way_nodes);
    for (size_t i = 1, first = 0; i < used; i++) {
        first = map_points_equal(nodes[i].at, nodes[first].at) ? first : i;
        double step = 2 * nodes[i].at.x < converter->map->size.x ? 1 : -1;
        converter->places[nodes[i].node].x += nodes[i].is_end ? 0 : step * (double)(i - first);
    }
    free(nodes);
    return true;
}

/* Bollards stop cars unless a tag says otherwise, and gates do not. */
static Access barrier_access(const OsmData *data, const OsmElement *node) {
    const char *barrier = osm_tag(data, node, "barrier");
    if (osm_is_any(barrier, "bollard block cycle_barrier jersey_barrier planter chain bus_trap")) {
        return osm_access(data, node, osm_is_any(barrier, "bus_trap") ? ACCESS_BUSES : ACCESS_NONE);
    }
    return *barrier ? osm_access(data, node, ACCESS_ALL) : ACCESS_ALL;
}

/* A meter before `to`, if there is room. */
static FarPoint short_of(FarPoint from, FarPoint to) {
    double length = sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    double share = 10 / MAX(length, 30);
    return (FarPoint){round(to.x + (from.x - to.x) * share), round(to.y + (from.y - to.y) * share)};
}

static bool mark_node(Converter *converter, int node, StreetNode mark) {
    return !converter_locate(converter, node, &mark.at) || ARRAY_PUSH(&converter->map->nodes, mark);
}

static bool is_signal(const OsmData *data, const OsmElement *node) {
    return osm_has(data, node, "highway", "traffic_signals") &&
           !osm_has(data, node, "traffic_signals", "blinker emergency ramp_meter");
}

/* Hands the clipper the way's segments in the direction of travel, with a gap at each barrier.
 * Where the file lacks a node, the street goes on beyond what is known. */
static bool trace_way(Converter *converter, const OsmElement *way, WayRules *rules) {
    const OsmData *data = converter->data;
    bool ok = true;
    bool lacks_nodes = false;
    bool was_blocked = false;
    int before = -1;
    for (int i = 0; ok && i < way->member_count; i++) {
        int place = rules->is_reversed ? way->member_count - 1 - i : i;
        int index = osm_member(data, OSM_WAY, way, place)->index;
        const OsmElement *node = index < 0 ? NULL : &data->elements[OSM_NODE].items[index];
        /* A barrier on a main road is a side street's, on the node where they meet. */
        Access access = node && rules->street.class <= ROAD_RESIDENTIAL ? barrier_access(data, node)
                                                                        : ACCESS_ALL;
        bool is_blocked = access == ACCESS_NONE;
        rules->street.buses_only |= access == ACCESS_BUSES;
        if (index >= 0 && before >= 0) {
            FarPoint from = converter->places[before];
            FarPoint to = converter->places[index];
            clipper_add(&converter->clipper, was_blocked ? short_of(to, from) : from,
                        is_blocked ? short_of(from, to) : to);
        } else if (i > 0) {
            lacks_nodes |= converter_locate(converter, MAX(index, before), &(MapPoint){0});
            ok = mark_node(converter, MAX(index, before), (StreetNode){.at_edge = true});
        }
        ok = ok && (!node || !is_signal(data, node) ||
                    mark_node(converter, index, (StreetNode){.lights = true}));
        before = index;
        was_blocked = is_blocked;
    }
    converter->map->notes[MAP_NOTE_MISSING_NODES] += lacks_nodes;
    return ok && !converter->clipper.failed;
}

static bool add_street(Converter *converter, const OsmElement *way) {
    const OsmData *data = converter->data;
    StreetMap *map = converter->map;
    Clipper *clipper = &converter->clipper;
    WayRules rules = osm_way_rules(data, way, converter->country);
    clipper_clear(clipper);
    bool ok = trace_way(converter, way, &rules);
    if (!ok || clipper->pieces.count == 0) {
        return ok;
    }
    const char *names = osm_tag(data, way, "name");
    names = *names ? names : osm_tag(data, way, "ref");
    char name[STREET_NAME_SIZE]; /* the first of a list */
    text_format(name, sizeof name, "%.*s", (int)strcspn(names, ";"), names);
    rules.street.name = street_map_add_name(map, name);
    map->notes[MAP_NOTE_LIMITS_GUESSED] += rules.limit_guessed;
    map->notes[MAP_NOTE_ODD_VALUES] += rules.has_odd_value;
    map->notes[MAP_NOTE_LANE_RULES] += rules.has_lane_rules;
    map->notes[MAP_NOTE_TIMED_RULES] += rules.has_timed_rules;
    for (size_t i = 0; ok && i < clipper->pieces.count; i++) {
        MapShape piece = clipper->pieces.items[i];
        ok = map_add_shape(map, &clipper->points.items[piece.first], piece.count,
                           &rules.street.shape) &&
             ARRAY_PUSH(&map->streets, rules.street);
    }
    return ok;
}

bool convert_streets(Converter *converter) {
    const OsmData *data = converter->data;
    bool ok = separate_nodes(converter);
    for (size_t i = 0; ok && i < data->elements[OSM_WAY].count; i++) {
        const OsmElement *way = &data->elements[OSM_WAY].items[i];
        ok = !converter_is_street(converter, way) || add_street(converter, way);
    }
    for (int i = 0; i < (int)data->elements[OSM_NODE].count; i++) {
        converter->map->notes[MAP_NOTE_SIGNS] +=
            osm_has(data, &data->elements[OSM_NODE].items[i], "highway", "stop give_way") &&
            converter_locate(converter, i, &(MapPoint){0});
    }
    return ok;
}

/* Many stops are in the file twice: as the sign, and as the place in the road where the bus halts.
 * The latter count only in a file that has no signs. */
bool convert_stops(Converter *converter) {
    const OsmData *data = converter->data;
    StreetMap *map = converter->map;
    bool ok = true;
    for (int round = 0; round < 2 && map->stops.count == 0; round++) {
        for (int i = 0; ok && i < (int)data->elements[OSM_NODE].count; i++) {
            const OsmElement *node = &data->elements[OSM_NODE].items[i];
            BusStop stop;
            if ((osm_has(data, node, "highway", "bus_stop") ||
                 (osm_has(data, node, "bus", "yes") &&
                  osm_has(data, node, "public_transport", round ? "stop_position" : "platform"))) &&
                converter_locate(converter, i, &stop.at)) {
                stop.name = street_map_add_name(map, osm_tag(data, node, "name"));
                ok = ARRAY_PUSH(&map->stops, stop);
            }
        }
    }
    return ok;
}
