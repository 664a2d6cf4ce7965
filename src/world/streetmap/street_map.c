#include "world/streetmap/street_map.h"

#include <math.h>
#include <string.h>

const char *const road_class_words[ROAD_CLASSES] = {"service",  "living_street", "residential",
                                                    "tertiary", "secondary",     "primary",
                                                    "trunk",    "motorway"};

const char *const scenery_words[SCENERY_KINDS] = {"green", "wood",    "water", "building",
                                                  "river", "footway", "rail"};

static const struct {
    const char *word, *message;
} map_notes[MAP_NOTES] = {
    {"limits_guessed",
     N_("streets without a speed limit, which got the usual one for their kind: %d")},
    {"side_guessed", N_("the map does not tell the side of the road, so it was guessed from the "
                        "place; if it is wrong, change drive_on")},
    {"odd_values", N_("streets whose lanes, limit or direction were not understood, and were "
                      "guessed: %d")},
    {"private_streets", N_("private or barred streets, driveways and parking aisles that were "
                           "left out: %d")},
    {"missing_nodes",
     N_("streets that end early, because the file lacks some of their points: %d")},
    {"lone_signals", N_("traffic lights away from any junction, which were left out: %d")},
    {"restrictions", N_("turn restrictions that were left out, because they are incomplete, hold "
                        "only at times or span several streets: %d")},
    {"broken_areas", N_("areas that were left out, because their outline has gaps: %d")},
    {"lane_rules", N_("streets whose turn lanes or bus lanes were left out, also those against a "
                      "one-way street: %d")},
    {"timed_rules", N_("streets with a rule that holds only at times, which was left out: %d")},
    {"signs", N_("stop and give-way signs that were left out; the larger road goes first: %d")},
};

const char *map_note_word(MapNote note) {
    return map_notes[note].word;
}

void street_map_add_notes(const StreetMap *map, const char *file, Notes *notes) {
    for (MapNote note = 0; note < MAP_NOTES; note++) {
        if (map->notes[note] > 0) {
            notes_add(notes, file, 0, map_notes[note].message, map->notes[note]);
        }
    }
}

void street_map_destroy(StreetMap *map) {
    ARRAY_FREE(&map->points);
    ARRAY_FREE(&map->nodes);
    ARRAY_FREE(&map->arms);
    ARRAY_FREE(&map->streets);
    ARRAY_FREE(&map->banned_turns);
    ARRAY_FREE(&map->stops);
    ARRAY_FREE(&map->scenery);
    buffer_free(&map->names);
    *map = (StreetMap){0};
}

const char *street_map_name(const StreetMap *map, int name) {
    return name > 0 ? map->names.data + name - 1 : "";
}

int street_map_add_name(StreetMap *map, const char *text) {
    char copy[STREET_NAME_SIZE];
    text_make_printable(text_format(copy, sizeof copy, "%s", text));
    for (char *at = copy; (at = strpbrk(at, "\"\t\r\n"));) {
        *at = *at == '"' ? '\'' : ' ';
    }
    const char *name = text_trim(copy);
    size_t start = map->names.length;
    if (*name) {
        buffer_append(&map->names, name, strlen(name) + 1);
    }
    return *name && !map->names.failed ? (int)start + 1 : 0;
}

bool geo_box_parse(const char *text, GeoBox *box, Error *error) {
    char copy[200];
    char *rest = text_format(copy, sizeof copy, "%s", text);
    rest[strcspn(rest, "#;")] = '\0';
    double *const sides[] = {&box->south, &box->west, &box->north, &box->east};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(sides); i++) {
        char *number = text_split(&rest, ',');
        ok = number && text_to_decimal(text_trim(number), sides[i]);
    }
    ok = ok && !*rest && -90 <= box->south && box->south < box->north && box->north <= 90 &&
         -180 <= box->west && box->west < box->east && box->east <= 180;
    return ok || FAIL(error,
                      "'%s' is not a box; write SOUTH,WEST,NORTH,EAST in degrees, like "
                      "48.73,11.17,48.74,11.19",
                      text);
}

/* A map is small enough for degrees and meters to be proportional. */
bool street_map_locate(const StreetMap *map, double latitude, double longitude, MapPoint *at) {
    const GeoBox *box = &map->box;
    if (!(box->south < box->north && latitude >= box->south && latitude <= box->north &&
          longitude >= box->west && longitude <= box->east)) {
        return false;
    }
    at->x = (int32_t)lround((longitude - box->west) / (box->east - box->west) * map->size.x);
    at->y = (int32_t)lround((box->north - latitude) / (box->north - box->south) * map->size.y);
    return true;
}

/* Also compares nodes, which begin with their point. */
static int compare_points(const void *first, const void *second) {
    const MapPoint *a = first;
    const MapPoint *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

int street_map_node_at(const StreetMap *map, MapPoint at) {
    const StreetNode *node = map->nodes.count ? bsearch(&at, map->nodes.items, map->nodes.count,
                                                        sizeof *node, compare_points)
                                              : NULL;
    return node ? (int)(node - map->nodes.items) : -1;
}

bool street_map_is_one_way_end(const StreetMap *map, int node) {
    const StreetNode *own = &map->nodes.items[node];
    bool way_in = false;
    bool way_out = false;
    for (int arm = own->first_arm; arm < own->first_arm + own->arm_count; arm++) {
        const Street *street = &map->streets.items[map->arms.items[arm]];
        way_in |= (street->to == node && street->lanes) || (street->from == node && street->back);
        way_out |= (street->from == node && street->lanes) || (street->to == node && street->back);
    }
    return way_in != way_out;
}

/* Adds a node for each end of a street, and for each point that streets pass more than once. */
static bool propose_nodes(StreetMap *map) {
    ARRAY(MapPoint) passed = {0};
    bool ok = true;
    for (size_t i = 0; i < map->streets.count; i++) {
        MapShape shape = map->streets.items[i].shape;
        for (int j = 0; ok && j < shape.count; j++) {
            MapPoint at = map->points.items[shape.first + j];
            ok = j == 0 || j == shape.count - 1 ? ARRAY_PUSH(&map->nodes, (StreetNode){.at = at})
                                                : ARRAY_PUSH(&passed, at);
        }
    }
    if (passed.count > 0) {
        qsort(passed.items, passed.count, sizeof(MapPoint), compare_points);
    }
    for (size_t i = 1; ok && i < passed.count; i++) {
        ok = !map_points_equal(passed.items[i - 1], passed.items[i]) ||
             ARRAY_PUSH(&map->nodes, (StreetNode){.at = passed.items[i]});
    }
    ARRAY_FREE(&passed);
    return ok;
}

static void merge_nodes(StreetMap *map) {
    StreetNode *nodes = map->nodes.items;
    if (map->nodes.count > 0) {
        qsort(nodes, map->nodes.count, sizeof *nodes, compare_points);
    }
    size_t kept = 0;
    for (size_t i = 0; i < map->nodes.count; i++) {
        StreetNode node = nodes[i];
        if (kept == 0 || !map_points_equal(nodes[kept - 1].at, node.at)) {
            nodes[kept++] = (StreetNode){.at = node.at};
        }
        nodes[kept - 1].lights |= node.lights;
        nodes[kept - 1].at_edge |= node.at_edge || node.at.x == 0 || node.at.y == 0 ||
                                   node.at.x == map->size.x || node.at.y == map->size.y;
    }
    map->nodes.count = kept;
}

static bool cut_streets(StreetMap *map) {
    Street *whole = map->streets.items;
    size_t count = map->streets.count;
    map->streets.items = NULL;
    map->streets.count = map->streets.capacity = 0;
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        Street piece = whole[i];
        int end = piece.shape.first + piece.shape.count;
        piece.from = street_map_node_at(map, map->points.items[piece.shape.first]);
        for (int point = piece.shape.first + 1; ok && point < end; point++) {
            piece.to = street_map_node_at(map, map->points.items[point]);
            if (piece.to >= 0) {
                piece.shape.count = point - piece.shape.first + 1;
                ok = ARRAY_PUSH(&map->streets, piece);
                map->nodes.items[piece.from].arm_count++;
                map->nodes.items[piece.to].arm_count++;
                piece.shape.first = point;
                piece.from = piece.to;
            }
        }
    }
    free(whole);
    return ok;
}

static bool list_arms(StreetMap *map) {
    if (!ARRAY_RESERVE(&map->arms, 2 * map->streets.count)) {
        return false;
    }
    /* Each node's run is filled from its end. */
    map->arms.count = 0;
    for (size_t i = 0; i < map->nodes.count; i++) {
        map->arms.count += (size_t)map->nodes.items[i].arm_count;
        map->nodes.items[i].first_arm = (int)map->arms.count;
    }
    for (int i = (int)map->streets.count - 1; i >= 0; i--) {
        map->arms.items[--map->nodes.items[map->streets.items[i].to].first_arm] = i;
        map->arms.items[--map->nodes.items[map->streets.items[i].from].first_arm] = i;
    }
    return true;
}

bool street_map_join(StreetMap *map, Error *error) {
    if (!propose_nodes(map)) {
        return FAIL_NO_MEMORY(error);
    }
    merge_nodes(map);
    bool ok = (cut_streets(map) && list_arms(map)) || FAIL_NO_MEMORY(error);
    for (size_t i = 0; ok && i < map->nodes.count; i++) {
        const StreetNode *node = &map->nodes.items[i];
        ok = node->arm_count <= MAX_NODE_ARMS ||
             FAIL(error, "too many streets meet at %.10g,%.10g; the limit is %d", node->at.x / 10.0,
                  node->at.y / 10.0, MAX_NODE_ARMS);
    }
    return ok;
}
