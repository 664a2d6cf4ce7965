/* The writer of a [streets] block. */
#include "world/streetmap/street_map.h"

#include <inttypes.h>
#include <string.h>

/* Writes backward from `end`, and returns the start. A large map has millions of numbers, for which
 * printf would take most of the time. */
static char *put_meters(char *end, int32_t decimeters) {
    if (decimeters % 10 != 0) {
        *--end = (char)('0' + decimeters % 10);
        *--end = '.';
    }
    int32_t meters = decimeters / 10;
    do {
        *--end = (char)('0' + meters % 10);
        meters /= 10;
    } while (meters > 0);
    return end;
}

/* Appends a blank and "X,Y" in meters. */
static void map_point_print(MapPoint point, Buffer *out) {
    char text[32];
    char *start = put_meters(text + sizeof text, MAX(point.y, 0));
    *--start = ',';
    start = put_meters(start, MAX(point.x, 0));
    *--start = ' ';
    buffer_append(out, start, (size_t)(text + sizeof text - start));
}

static void print_shape(const StreetMap *map, MapShape shape, int skipped, Buffer *out) {
    for (int i = skipped; i < shape.count; i++) {
        map_point_print(map->points.items[shape.first + i], out);
    }
}

static void print_name(const StreetMap *map, int name, Buffer *out) {
    if (name) {
        buffer_print(out, " \"%s\"", street_map_name(map, name));
    }
}

static void print_number(const char *key, int64_t number, int usual, Buffer *out) {
    if (number != usual) {
        buffer_print(out, " %s=%" PRId64, key, number);
    }
}

static void print_street_words(const StreetMap *map, const Street *street, Buffer *out) {
    buffer_print(out, "street");
    print_name(map, street->name, out);
    buffer_print(out, " %s%s", road_class_words[street->class],
                 street->roundabout  ? " roundabout"
                 : street->back == 0 ? " oneway"
                                     : "");
    print_number("lanes", street->lanes, 1, out);
    print_number("back", street->back, street->back > 0 && !street->roundabout, out);
    print_number("limit", street->limit, 50, out);
    print_number("layer", street->layer, 0, out);
    buffer_print(out, "%s", street->buses_only ? " buses_only" : "");
    print_number("way", street->way, 0, out);
}

/* Whether two pieces can share a line. */
static bool goes_on(const StreetMap *map, const Street *a, const Street *b) {
    return a->way == b->way && a->name == b->name && a->lanes == b->lanes && a->back == b->back &&
           a->limit == b->limit && a->layer == b->layer && a->class == b->class &&
           a->roundabout == b->roundabout && a->buses_only == b->buses_only &&
           map_points_equal(map->points.items[a->shape.first + a->shape.count - 1],
                            map->points.items[b->shape.first]);
}

static void print_streets(const StreetMap *map, Buffer *out) {
    for (size_t i = 0; i < map->streets.count; i++) {
        const Street *street = &map->streets.items[i];
        bool continues = i > 0 && goes_on(map, street - 1, street);
        if (!continues) {
            buffer_print(out, "\n");
            print_street_words(map, street, out);
        }
        print_shape(map, street->shape, continues, out);
    }
    buffer_print(out, "\n");
}

/* The point that comes next to a node on one of its streets. */
static MapPoint point_beside(const StreetMap *map, int index, int node) {
    const Street *street = &map->streets.items[index];
    int place = street->from == node ? 1 : street->shape.count - 2;
    return map->points.items[street->shape.first + place];
}

static void print_mark(const char *word, MapPoint at, Buffer *out) {
    buffer_print(out, "%s", word);
    map_point_print(at, out);
    buffer_print(out, "\n");
}

static void print_marks(const StreetMap *map, Buffer *out) {
    for (size_t i = 0; i < map->nodes.count; i++) {
        const StreetNode *node = &map->nodes.items[i];
        MapPoint at = node->at;
        if (node->lights) {
            print_mark("lights", at, out);
        }
        if (node->at_edge && at.x > 0 && at.y > 0 && at.x < map->size.x && at.y < map->size.y) {
            print_mark("edge", at, out);
        }
    }
    for (size_t i = 0; i < map->banned_turns.count; i++) {
        BannedTurn turn = map->banned_turns.items[i];
        buffer_print(out, "no_turn");
        map_point_print(point_beside(map, turn.from, turn.via), out);
        map_point_print(map->nodes.items[turn.via].at, out);
        print_mark("", point_beside(map, turn.to, turn.via), out);
    }
    for (size_t i = 0; i < map->stops.count; i++) {
        buffer_print(out, "stop");
        print_name(map, map->stops.items[i].name, out);
        print_mark("", map->stops.items[i].at, out);
    }
}

void street_map_print(const StreetMap *map, Buffer *out) {
    buffer_print(out, "[streets]\n");
    if (map->from_osm) {
        buffer_print(out, "source OpenStreetMap # © OpenStreetMap contributors, "
                          "openstreetmap.org/copyright\n");
    }
    const GeoBox *box = &map->box;
    if (box->south < box->north) {
        buffer_print(out, "box %.7f,%.7f,%.7f,%.7f\n", box->south, box->west, box->north,
                     box->east);
    }
    print_mark("size", map->size, out);
    for (MapNote note = 0; note < MAP_NOTES; note++) {
        if (map->notes[note] > 0) {
            buffer_print(out, "note %s %d\n", map_note_word(note), map->notes[note]);
        }
    }
    print_streets(map, out);
    print_marks(map, out);
    for (size_t i = 0; i < map->scenery.count; i++) {
        const Scenery *scenery = &map->scenery.items[i];
        buffer_print(out, "%s", scenery->is_hole ? "hole" : scenery_words[scenery->kind]);
        print_number("layer", scenery->layer, 0, out);
        print_shape(map, scenery->shape, 0, out);
        buffer_print(out, "\n");
    }
}
