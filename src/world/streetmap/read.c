/* The reader of a [streets] block. */
#include "base/suggest.h"
#include "world/streetmap/street_map.h"

#include <math.h>
#include <string.h>

typedef enum NodeLineKind { MARK_LIGHTS, MARK_EDGE, MARK_NO_TURN, MARK_KINDS } NodeLineKind;

static const char *const mark_words[MARK_KINDS] = {"lights", "edge", "no_turn"};

/* A line about a node. It is checked once all streets are known. */
typedef struct NodeLine {
    NodeLineKind kind;
    MapPoint from, at, to;
    int line;
} NodeLine;

typedef struct StreetsReader {
    StreetMap *map;
    Lines *lines;
    ARRAY(NodeLine) marks;
    bool has_size;
    int64_t lowest_way;
    const char *name; /* what the line has in quotes, or NULL */
} StreetsReader;

static int find_word(const char *word, const char *const *words, int count, Suggestion *offers) {
    for (int i = 0; i < count; i++) {
        if (text_same(word, words[i])) {
            return i;
        }
    }
    for (int i = 0; offers && i < count; i++) {
        suggestion_offer(offers, words[i]);
    }
    return -1;
}

static bool read_point(StreetsReader *reader, char *word, MapPoint *point, Error *error) {
    char *comma = strchr(word, ',');
    double x;
    double y;
    bool ok = comma && !strchr(comma + 1, ',');
    if (ok) {
        *comma = '\0';
        ok = text_to_decimal(word, &x) && text_to_decimal(comma + 1, &y);
        *comma = ',';
    }
    if (!ok) {
        return FAIL(error, "'%s' is not a point; write meters from the top left, like 120,45.5",
                    word);
    }
    MapPoint *size = &reader->map->size;
    double width = reader->has_size ? size->x / 10.0 : MAX_MAP_METERS;
    double height = reader->has_size ? size->y / 10.0 : MAX_MAP_METERS;
    if (x < 0 || y < 0 || x > width || y > height) {
        return FAIL(error, "%s is outside the map, which goes from 0,0 to %.10g,%.10g", word, width,
                    height);
    }
    *point = (MapPoint){(int32_t)lround(x * 10), (int32_t)lround(y * 10)};
    *size = (MapPoint){MAX(size->x, point->x), MAX(size->y, point->y)};
    return true;
}

static bool is_point(const char *word) {
    return strchr("0123456789+-.,", *word) != NULL;
}

/* Adds a point to a shape, unless it repeats the one before. */
static bool extend_shape(StreetsReader *reader, char *word, MapShape *shape, Error *error) {
    StreetMap *map = reader->map;
    MapPoint point;
    if (!read_point(reader, word, &point, error)) {
        return false;
    }
    if (shape->count > 0 && map_points_equal(point, map->points.items[map->points.count - 1])) {
        return true;
    }
    if (map->points.count == MAX_MAP_POINTS) {
        return FAIL(error, "too many points; the limit is %d", MAX_MAP_POINTS);
    }
    shape->count++;
    return ARRAY_PUSH(&map->points, point) || FAIL_NO_MEMORY(error);
}

static bool read_whole(const char *key, const char *value, int low, int high, int64_t *number,
                       Error *error) {
    return (text_to_integer(value, number) && *number >= low && *number <= high) ||
           FAIL(error, "%s must be a whole number from %.10g to %.10g, not '%s'", key, (double)low,
                (double)high, value);
}

static bool read_street_word(char *word, Street *street, Error *error) {
    enum { ONEWAY, ROUNDABOUT, BUSES_ONLY, LANES, BACK, LIMIT, LAYER, WAY, KEYS };
    static const char *const keys[KEYS] = {"oneway", "roundabout", "buses_only", "lanes",
                                           "back",   "limit",      "layer",      "way"};
    char *value = word;
    const char *key = text_split(&value, '=');
    int class = find_word(key, road_class_words, ROAD_CLASSES, NULL);
    int found = find_word(key, keys, KEYS, NULL);
    if (class < 0 && found < 0) {
        Suggestion suggestion = {.typed = key};
        find_word(key, keys, KEYS, &suggestion);
        find_word(key, road_class_words, ROAD_CLASSES, &suggestion);
        return FAIL(error, "a street cannot be '%s'; %p", key, suggestion_advice(&suggestion));
    }
    if ((found >= LANES) != (*value != '\0')) {
        return *value ? FAIL(error, "%s takes no value; write the word alone", key)
                      : FAIL(error, "%s needs a number, without blanks, like %s=2", key, key);
    }
    int64_t number = 0;
    bool ok = true;
    if (found == LANES || found == BACK) {
        ok = read_whole(key, value, 0, MAX_STREET_LANES, &number, error);
        *(found == LANES ? &street->lanes : &street->back) = (uint8_t)number;
    } else if (found == LIMIT) {
        ok = read_whole(key, value, 1, MAX_STREET_LIMIT, &number, error);
        street->limit = (uint8_t)number;
    } else if (found == LAYER) {
        ok = read_whole(key, value, -MAX_LAYER, MAX_LAYER, &number, error);
        street->layer = (int8_t)number;
    } else if (found == WAY) {
        ok = (text_to_integer(value, &street->way) && street->way > INT64_MIN / 2) ||
             FAIL(error, "%s needs a number, without blanks, like %s=2", key, key);
    }
    street->class = class < 0 ? street->class : (RoadClass) class;
    street->back = found == ONEWAY || found == ROUNDABOUT ? 0 : street->back;
    street->roundabout |= found == ROUNDABOUT;
    street->buses_only |= found == BUSES_ONLY;
    return ok;
}

static int take_name(StreetsReader *reader) {
    const char *name = reader->name ? reader->name : "";
    reader->name = NULL;
    return street_map_add_name(reader->map, name);
}

static bool read_street(StreetsReader *reader, char *rest, Error *error) {
    Street street = {.name = take_name(reader),
                     .shape = {(int)reader->map->points.count, 0},
                     .lanes = 1,
                     .back = 1,
                     .limit = 50,
                     .class = ROAD_RESIDENTIAL,
                     .line = reader->lines->number};
    for (char *word; *(word = text_word(&rest));) {
        if (!(is_point(word) ? extend_shape(reader, word, &street.shape, error)
                             : read_street_word(word, &street, error))) {
            return false;
        }
    }
    if (street.shape.count < 2) {
        return FAIL(error, "a street needs two points or more, like street 0,50 200,50");
    }
    if (street.lanes + street.back == 0) {
        return FAIL(error, "this street has no lane; give it lanes=1 or back=1");
    }
    reader->lowest_way = MIN(reader->lowest_way, street.way);
    return ARRAY_PUSH(&reader->map->streets, street) || FAIL_NO_MEMORY(error);
}

static bool read_scenery(StreetsReader *reader, Scenery scenery, char *rest, Error *error) {
    StreetMap *map = reader->map;
    bool is_area = scenery_is_area(scenery.kind);
    MapShape *shape = &scenery.shape;
    shape->first = (int)map->points.count;
    for (char *word; *(word = text_word(&rest));) {
        int64_t layer = scenery.layer; // NOLINT(bugprone-signed-char-misuse,cert-str34-c)
        if (!(!is_area && strncmp(word, "layer=", 6) == 0
                  ? read_whole("layer", word + 6, -MAX_LAYER, MAX_LAYER, &layer, error)
                  : extend_shape(reader, word, shape, error))) {
            return false;
        }
        scenery.layer = (int8_t)layer;
    }
    shape->count -=
        is_area && shape->count > 1 &&
        map_points_equal(map->points.items[shape->first], map->points.items[map->points.count - 1]);
    if (shape->count < 2 + is_area) {
        return FAIL(error, "this needs %d points or more, with blanks between", 2 + is_area);
    }
    return ARRAY_PUSH(&map->scenery, scenery) || FAIL_NO_MEMORY(error);
}

static bool read_hole(StreetsReader *reader, char *rest, Error *error) {
    size_t count = reader->map->scenery.count;
    SceneryKind kind = count ? reader->map->scenery.items[count - 1].kind : SCENERY_KINDS;
    return scenery_is_area(kind)
               ? read_scenery(reader, (Scenery){.kind = kind, .is_hole = true}, rest, error)
               : FAIL(error, "a hole must follow the area that it is cut out of");
}

static bool check_end(char *rest, Error *error) {
    rest = text_trim(rest);
    return !*rest || FAIL(error, "'%s' is too much here; a name stands in double quotes", rest);
}

static bool read_mark(StreetsReader *reader, NodeLineKind kind, char *rest, Error *error) {
    NodeLine mark = {.kind = kind, .line = reader->lines->number};
    bool turn = kind == MARK_NO_TURN;
    if ((turn && !read_point(reader, text_word(&rest), &mark.from, error)) ||
        !read_point(reader, text_word(&rest), &mark.at, error) ||
        (turn && !read_point(reader, text_word(&rest), &mark.to, error)) ||
        !check_end(rest, error)) {
        return false;
    }
    StreetNode node = {.at = mark.at, .lights = kind == MARK_LIGHTS, .at_edge = kind == MARK_EDGE};
    return (ARRAY_PUSH(&reader->marks, mark) && ARRAY_PUSH(&reader->map->nodes, node)) ||
           FAIL_NO_MEMORY(error);
}

static bool read_stop(StreetsReader *reader, char *rest, Error *error) {
    BusStop stop = {.name = take_name(reader)};
    return read_point(reader, text_word(&rest), &stop.at, error) && check_end(rest, error) &&
           (ARRAY_PUSH(&reader->map->stops, stop) || FAIL_NO_MEMORY(error));
}

static bool read_size(StreetsReader *reader, char *rest, Error *error) {
    if (reader->has_size || reader->map->size.x > 0 || reader->map->size.y > 0) {
        return FAIL(error, "the size stands once, above all points");
    }
    bool ok = read_point(reader, text_word(&rest), &(MapPoint){0}, error) && check_end(rest, error);
    reader->has_size = true;
    return ok;
}

static bool read_box(StreetsReader *reader, char *rest, Error *error) {
    return geo_box_parse(text_trim(rest), &reader->map->box, error);
}

static bool read_source(StreetsReader *reader, char *rest, Error *error) {
    reader->map->from_osm = text_same(text_trim(rest), "OpenStreetMap");
    return reader->map->from_osm || FAIL(error, "the only source that is known is OpenStreetMap");
}

static bool read_note(StreetsReader *reader, char *rest, Error *error) {
    const char *word = text_word(&rest);
    Suggestion suggestion = {.typed = word};
    for (MapNote note = 0; note < MAP_NOTES; note++) {
        int64_t count = 0;
        if (text_same(word, map_note_word(note))) {
            bool ok = read_whole(word, text_trim(rest), 0, INT32_MAX, &count, error);
            reader->map->notes[note] = (int)count;
            return ok;
        }
        suggestion_offer(&suggestion, map_note_word(note));
    }
    return FAIL(error, "unknown note '%s'; %p", word, suggestion_advice(&suggestion));
}

static const struct {
    const char *word;
    bool (*read)(StreetsReader *reader, char *rest, Error *error);
} line_kinds[] = {{"street", read_street}, {"stop", read_stop}, {"hole", read_hole},
                  {"size", read_size},     {"box", read_box},   {"source", read_source},
                  {"note", read_note}};

static bool read_words(StreetsReader *reader, char *line, Error *error) {
    const char *word = text_word(&line);
    int kind = find_word(word, scenery_words, SCENERY_KINDS, NULL);
    if (kind >= 0) {
        return read_scenery(reader, (Scenery){.kind = (SceneryKind)kind}, line, error);
    }
    for (size_t i = 0; i < COUNT_OF(line_kinds); i++) {
        if (text_same(word, line_kinds[i].word)) {
            return line_kinds[i].read(reader, line, error);
        }
    }
    Suggestion suggestion = {.typed = word};
    kind = find_word(word, mark_words, MARK_KINDS, &suggestion);
    if (kind >= 0) {
        return read_mark(reader, (NodeLineKind)kind, line, error);
    }
    find_word(word, scenery_words, SCENERY_KINDS, &suggestion);
    for (size_t i = 0; i < COUNT_OF(line_kinds); i++) {
        suggestion_offer(&suggestion, line_kinds[i].word);
    }
    return FAIL(error, "a line of [streets] cannot begin with '%s'; %p", word,
                suggestion_advice(&suggestion));
}

/* Sets the name in quotes aside, wherever it stands, and drops the comment. */
static bool read_line(StreetsReader *reader, char *line, Error *error) {
    if (*line == '[') {
        return FAIL(error,
                    "[streets] must come last, in place of [map]; move this section above it");
    }
    char name[STREET_NAME_SIZE];
    char *open = line + strcspn(line, "\"#;");
    reader->name = NULL;
    if (*open == '"') {
        const char *close = strchr(open + 1, '"');
        if (!close) {
            return FAIL(error, "this name lacks its closing quote");
        }
        reader->name = text_format(name, sizeof name, "%.*s", (int)(close - open - 1), open + 1);
        memset(open, ' ', (size_t)(close - open + 1));
    }
    line[strcspn(line, "#;")] = '\0';
    bool ok = (!*line || read_words(reader, line, error)) &&
              (!reader->name || FAIL(error, "only a street or a stop has a name"));
    reader->name = NULL;
    return ok;
}

/* The street at a node that passes a point; above all, one that comes from it directly. Or -1. */
static int find_arm(const StreetMap *map, int node, MapPoint passed) {
    const StreetNode *at = &map->nodes.items[node];
    int found = -1;
    for (int arm = at->first_arm; arm < at->first_arm + at->arm_count; arm++) {
        int index = map->arms.items[arm];
        const Street *street = &map->streets.items[index];
        const MapPoint *points = &map->points.items[street->shape.first];
        int last = street->shape.count - 1;
        if ((street->from == node && map_points_equal(points[1], passed)) ||
            (street->to == node && map_points_equal(points[last - 1], passed))) {
            return index;
        }
        if (map_points_equal(points[street->from == node ? last : 0], passed)) {
            found = index;
        }
    }
    return found;
}

static bool apply_mark(StreetMap *map, const NodeLine *mark, Error *error) {
    int node = street_map_node_at(map, mark->at);
    if (map->nodes.items[node].arm_count == 0) {
        return FAIL(error, "no street has a point at %.10g,%.10g; take one from a street's line",
                    mark->at.x / 10.0, mark->at.y / 10.0);
    }
    if (mark->kind != MARK_NO_TURN) {
        return true;
    }
    BannedTurn turn = {find_arm(map, node, mark->from), node, find_arm(map, node, mark->to)};
    if (turn.from < 0 || turn.to < 0) {
        return FAIL(error, "no_turn takes the point before a junction, the junction, and the point "
                           "after it, as the streets' lines have them");
    }
    return ARRAY_PUSH(&map->banned_turns, turn) || FAIL_NO_MEMORY(error);
}

static bool finish(StreetsReader *reader, Error *error) {
    StreetMap *map = reader->map;
    reader->lines->number = map->line;
    if (map->streets.count == 0) {
        return FAIL(error, "there is no street; add a line like street 0,50 200,50");
    }
    for (size_t i = 0; i < map->streets.count; i++) {
        Street *street = &map->streets.items[i];
        street->way = street->way ? street->way : --reader->lowest_way;
    }
    bool ok = (!map->names.failed || FAIL_NO_MEMORY(error)) && street_map_join(map, error);
    for (size_t i = 0; ok && i < reader->marks.count; i++) {
        reader->lines->number = reader->marks.items[i].line;
        ok = apply_mark(map, &reader->marks.items[i], error);
    }
    return ok;
}

bool street_map_read(StreetMap *map, Lines *lines, Error *error) {
    StreetsReader reader = {.map = map, .lines = lines};
    map->line = lines->number;
    bool ok = true;
    for (char *line; ok && (line = lines_next(lines));) {
        ok = read_line(&reader, line, error);
    }
    ok = ok && finish(&reader, error);
    ARRAY_FREE(&reader.marks);
    return ok;
}
