/* Open ends, signals and turn restrictions. */
#include "input/osm/convert.h"

#include "world/streetmap/shapes.h"

#include <string.h>

/* How far a stop line may be from the middle of its junction, in meters. */
enum { SIGNAL_REACH = 40 };

static bool leaves(const Street *street, int node) {
    return street->from == node || street->back > 0;
}

/* Toward the street's other end. */
static Vector arm_direction(const StreetMap *map, int node, const Street *street) {
    int other = street_other_end(street, node);
    return vector_unit(
        vector_minus(vector_of(map->nodes.items[other].at), vector_of(map->nodes.items[node].at)));
}

/* Two carriageways that come together, where the road would go on as one. */
static bool is_hairpin(const StreetMap *map, int index) {
    const StreetNode *node = &map->nodes.items[index];
    if (node->arm_count != 2) {
        return false;
    }
    const Street *a = &map->streets.items[map->arms.items[node->first_arm]];
    const Street *b = &map->streets.items[map->arms.items[node->first_arm + 1]];
    return a != b && a->back + b->back == 0 && !a->roundabout &&
           vector_dot(arm_direction(map, index, a), arm_direction(map, index, b)) > 0.8;
}

/* Lets a street end half a segment before a node, at a node of its own. */
static bool detach(StreetMap *map, Street *street, int node) {
    /* It may share that point with the next piece of its way, so it gets a copy. */
    if (!ARRAY_RESERVE(&map->points, map->points.count + (size_t)street->shape.count) ||
        !map_add_shape(map, &map->points.items[street->shape.first], street->shape.count,
                       &street->shape)) {
        return false;
    }
    bool starts = street->from == node;
    MapPoint *end =
        &map->points.items[street->shape.first + (starts ? 0 : street->shape.count - 1)];
    MapPoint next = end[starts ? 1 : -1];
    *end = (MapPoint){end->x + (next.x - end->x) / 2, end->y + (next.y - end->y) / 2};
    return ARRAY_PUSH(&map->nodes, (StreetNode){.at = *end, .at_edge = true});
}

/* Overpass writes whole ways, so the streets that go on end anywhere. They are those that stick out
 * of the area asked for, and those that would not be dead ends. */
bool convert_open_ends(Converter *converter, Error *error) {
    StreetMap *map = converter->map;
    const MapPoint *known = converter->known;
    bool ok = true;
    for (int i = 0, count = (int)map->nodes.count; ok && i < count; i++) {
        StreetNode *node = &map->nodes.items[i];
        const int *arms = &map->arms.items[node->first_arm];
        bool sticks_out = node->at.x < known[0].x || node->at.x > known[1].x ||
                          node->at.y < known[0].y || node->at.y > known[1].y;
        node->at_edge |= street_map_is_one_way_end(map, i) ||
                         (node->arm_count == 1 &&
                          (sticks_out || map->streets.items[arms[0]].class > ROAD_TERTIARY));
        if (sticks_out && is_hairpin(map, i)) {
            ok = detach(map, &map->streets.items[arms[0]], i) &&
                 detach(map, &map->streets.items[arms[1]], i);
        }
    }
    return (ok || FAIL_NO_MEMORY(error)) && street_map_join(map, error);
}

/* Drives off along an arm, and gives the junction that comes within `*reach`, or -1. */
static int junction_ahead(const StreetMap *map, int node, int arm, double *reach) {
    double left = *reach;
    for (int index = map->arms.items[arm];;) {
        const Street *street = &map->streets.items[index];
        left -= street_length(map, street);
        if (left < 0 || !leaves(street, node)) {
            return -1;
        }
        node = street_other_end(street, node);
        const StreetNode *next = &map->nodes.items[node];
        if (next->arm_count != 2) {
            *reach -= next->arm_count > 2 ? left : 0;
            return next->arm_count > 2 ? node : -1;
        }
        index = map->arms.items[next->first_arm + (map->arms.items[next->first_arm] == index)];
    }
}

/* Mappers put a signal on the junction's node, or one on each stop line before it. */
void convert_signals(StreetMap *map) {
    for (int i = 0; i < (int)map->nodes.count; i++) {
        StreetNode *signal = &map->nodes.items[i];
        signal->at_edge &= signal->arm_count > 0;
        if (!signal->lights || signal->arm_count > 2) {
            continue;
        }
        signal->lights = false;
        double reach = SIGNAL_REACH;
        int nearest = -1;
        for (int arm = 0; arm < signal->arm_count; arm++) {
            int junction = junction_ahead(map, i, signal->first_arm + arm, &reach);
            nearest = junction < 0 ? nearest : junction;
        }
        if (nearest >= 0) {
            map->nodes.items[nearest].lights = true;
        } else {
            map->notes[MAP_NOTE_LONE_SIGNALS]++;
        }
    }
}

/* The member with that role, or NULL if there is not exactly one. */
static const OsmMember *only_member(const OsmData *data, const OsmElement *relation,
                                    const char *role) {
    const OsmMember *found = NULL;
    int count = 0;
    for (int i = 0; i < relation->member_count; i++) {
        const OsmMember *member = osm_member(data, OSM_RELATION, relation, i);
        if (strcmp(osm_role(data, member), role) == 0) {
            found = member;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

/* The one street of a way that arrives at a node, or leaves it; else -1. */
static int arm_of_way(const StreetMap *map, int node, const OsmMember *way, bool arrives) {
    const StreetNode *at = &map->nodes.items[node];
    int found = -1;
    int count = 0;
    for (int arm = at->first_arm; way && arm < at->first_arm + at->arm_count; arm++) {
        const Street *street = &map->streets.items[map->arms.items[arm]];
        if (way->type == OSM_WAY && street->way == way->id && map->arms.items[arm] != found &&
            (arrives ? street->to == node || street->back > 0 : leaves(street, node))) {
            found = map->arms.items[arm];
            count++;
        }
    }
    return count == 1 ? found : -1;
}

/* A ban holds for all vehicles, so buses can be excepted only on streets of their own. */
static bool ban_turns(StreetMap *map, BannedTurn named, bool all_others, bool except_buses) {
    const StreetNode *via = &map->nodes.items[named.via];
    bool ok = true;
    for (int arm = via->first_arm; ok && arm < via->first_arm + via->arm_count; arm++) {
        int to = map->arms.items[arm];
        bool only_buses_turn =
            map->streets.items[named.from].buses_only || map->streets.items[to].buses_only;
        if ((to != named.to) == all_others && !(except_buses && only_buses_turn) &&
            leaves(&map->streets.items[to], named.via) &&
            map->banned_turns.count < MAX_MAP_POINTS) {
            ok = ARRAY_PUSH(&map->banned_turns, (BannedTurn){named.from, named.via, to});
        }
    }
    return ok;
}

/* Whether a member is a way that no car can use here, so that the restriction does not matter. */
static bool is_left_out(const Converter *converter, const OsmMember *member) {
    return member && member->type == OSM_WAY && member->index >= 0 &&
           !converter_is_street(converter,
                                &converter->data->elements[OSM_WAY].items[member->index]);
}

static bool add_restriction(Converter *converter, const OsmElement *relation) {
    const OsmData *data = converter->data;
    StreetMap *map = converter->map;
    const char *rule = osm_tag(data, relation, "restriction:motorcar");
    rule = *rule ? rule : osm_tag(data, relation, "restriction");
    bool is_only = strncmp(rule, "only_", strlen("only_")) == 0;
    const OsmMember *from = only_member(data, relation, "from");
    const OsmMember *via = only_member(data, relation, "via");
    const OsmMember *to = only_member(data, relation, "to");
    const char *except = osm_tag(data, relation, "except");
    bool via_node = via && via->type == OSM_NODE;
    MapPoint at = {0};
    if ((!*rule && !*osm_tag(data, relation, "restriction:conditional")) ||
        strstr(except, "motorcar") || is_left_out(converter, from) ||
        (!is_only && is_left_out(converter, to)) ||
        (via_node && !converter_locate(converter, via->index, &at))) {
        return true;
    }
    BannedTurn turn = {-1, via_node ? street_map_node_at(map, at) : -1, -1};
    if (turn.via >= 0 && (is_only || strncmp(rule, "no_", strlen("no_")) == 0) &&
        !text_ends_with(rule, "_on_red")) {
        turn.from = arm_of_way(map, turn.via, from, true);
        turn.to = arm_of_way(map, turn.via, to, false);
    }
    bool is_usable = turn.from >= 0 && turn.to >= 0;
    map->notes[MAP_NOTE_RESTRICTIONS] += !is_usable;
    return !is_usable ||
           ban_turns(map, turn, is_only, strstr(except, "psv") || strstr(except, "bus"));
}

bool convert_restrictions(Converter *converter) {
    const OsmData *data = converter->data;
    bool ok = true;
    for (size_t i = 0; ok && i < data->elements[OSM_RELATION].count; i++) {
        const OsmElement *relation = &data->elements[OSM_RELATION].items[i];
        ok = !osm_has(data, relation, "type", "restriction restriction:motorcar") ||
             add_restriction(converter, relation);
    }
    return ok;
}
