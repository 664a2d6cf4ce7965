#include "input/osm/tags.h"

#include <math.h>
#include <string.h>

enum { WALKING_PACE = 7, LIVING_STREET_LIMIT = 10, SERVICE_LIMIT = 20 };

/* A link is a class below its road, so that it gives way to it. */
static const struct {
    const char *highways;
    RoadClass class;
    Access access;
} road_kinds[] = {
    {"residential unclassified road tertiary_link", ROAD_RESIDENTIAL, ACCESS_ALL},
    {"service", ROAD_SERVICE, ACCESS_ALL},
    {"living_street", ROAD_LIVING_STREET, ACCESS_ALL},
    {"tertiary secondary_link", ROAD_TERTIARY, ACCESS_ALL},
    {"secondary primary_link", ROAD_SECONDARY, ACCESS_ALL},
    {"primary trunk_link", ROAD_PRIMARY, ACCESS_ALL},
    {"trunk motorway_link", ROAD_TRUNK, ACCESS_ALL},
    {"motorway", ROAD_MOTORWAY, ACCESS_ALL},
    {"busway bus_guideway", ROAD_RESIDENTIAL, ACCESS_BUSES},
    {"pedestrian", ROAD_LIVING_STREET, ACCESS_NONE},
};

static int find_road_kind(const OsmData *data, const OsmElement *way) {
    const char *highway = osm_tag(data, way, "highway");
    for (size_t i = 0; i < COUNT_OF(road_kinds); i++) {
        if (osm_is_any(highway, road_kinds[i].highways)) {
            return (int)i;
        }
    }
    return -1;
}

/* The value of the first of these keys that the element has. NULL ends them. */
static const char *first_tag(const OsmData *data, const OsmElement *element,
                             const char *const *keys) {
    const char *value = "";
    while (!*value && *keys) {
        value = osm_tag(data, element, *keys++);
    }
    return value;
}
#define FIRST_TAG(data, element, ...) first_tag(data, element, (const char *[]){__VA_ARGS__, NULL})

/* The most special key counts. A general "access" can bar a road, but opens none to cars. */
Access osm_access(const OsmData *data, const OsmElement *element, Access usual) {
    const char *special = FIRST_TAG(data, element, "motorcar", "motor_vehicle", "vehicle");
    char cars[32];
    text_format(cars, sizeof cars, "%s", *special ? special : osm_tag(data, element, "access"));
    cars[strcspn(cars, ";")] = '\0';
    bool barred = osm_is_any(cars, "no private permit delivery agricultural forestry emergency "
                                   "military bus psv");
    if (usual == ACCESS_ALL ? !barred : osm_is_any(special, "yes permissive")) {
        return ACCESS_ALL;
    }
    const char *buses = FIRST_TAG(data, element, "bus", "psv");
    return (*buses ? osm_is_any(buses, "yes designated permissive only official")
                   : usual == ACCESS_BUSES || osm_is_any(cars, "bus psv"))
               ? ACCESS_BUSES
               : ACCESS_NONE;
}

/* A layer alone does not put a way under the ground: streams often have -1 from end to end. */
int8_t osm_layer(const OsmData *data, const OsmElement *way) {
    int64_t layer = 0;
    text_to_integer(osm_tag(data, way, "layer"), &layer);
    const char *bridge = osm_tag(data, way, "bridge");
    const char *tunnel = osm_tag(data, way, "tunnel");
    if (*tunnel && !osm_is_any(tunnel, "no building_passage")) {
        return (int8_t)CLAMP(layer, -MAX_LAYER, -1);
    }
    int lowest = *bridge && !osm_is_any(bridge, "no");
    return (int8_t)CLAMP(layer, lowest, MAX_LAYER);
}

WayUse osm_way_use(const OsmData *data, const OsmElement *way) {
    int kind = find_road_kind(data, way);
    if (kind < 0 || osm_has(data, way, "area", "yes")) {
        return WAY_NO_ROAD;
    }
    if (osm_access(data, way, road_kinds[kind].access) == ACCESS_NONE) {
        return road_kinds[kind].access == ACCESS_NONE ? WAY_NO_ROAD : WAY_BARRED;
    }
    bool is_yard = road_kinds[kind].class == ROAD_SERVICE &&
                   (!*osm_tag(data, way, "name") ||
                    osm_has(data, way, "service", "parking_aisle driveway drive-through")) &&
                   osm_access(data, way, ACCESS_NONE) != ACCESS_BUSES;
    return is_yard ? WAY_YARD : WAY_STREET;
}

/* Reads "50", "30 mph" or "50;30". 0 if it is no such thing. */
static int read_speed(const char *value, bool in_miles) {
    char number[16];
    size_t digits = strspn(value, "0123456789.");
    const char *unit = value + digits + strspn(value + digits, " ");
    double speed = 0;
    if (digits >= sizeof number ||
        !text_to_decimal(text_format(number, sizeof number, "%.*s", (int)digits, value), &speed)) {
        return 0;
    }
    in_miles |= strncmp(unit, "mph", 3) == 0;
    speed *= in_miles ? 1.609344 : 1;
    bool has_unit = in_miles || strchr(";", *unit) || osm_is_any(unit, "km/h kmh kph");
    return has_unit && speed <= MAX_STREET_LIMIT ? (int)lround(speed) : 0;
}

/* Also reads a country's rule, such as "DE:urban", "DE:zone30" or "GB:nsl_single". */
static int read_limit(const char *value, const Country *country) {
    const char *colon = strchr(value, ':');
    if (!colon || colon != value + 2) {
        return osm_is_any(value, "none")   ? country->motorway
               : osm_is_any(value, "walk") ? WALKING_PACE
                                           : read_speed(value, false);
    }
    char code[3];
    country = country_find(text_format(code, sizeof code, "%.2s", value));
    const char *rule = colon + 1;
    return osm_is_any(rule, "urban nsl_restricted")     ? country->urban
           : osm_is_any(rule, "rural nsl_single trunk") ? country->rural
           : osm_is_any(rule, "motorway nsl_dual")      ? country->motorway
           : osm_is_any(rule, "living_street walk")     ? LIVING_STREET_LIMIT
           : osm_is_any(rule, "bicycle_road")
               ? 30
               : read_speed(rule + strcspn(rule, "0123456789"), osm_is_any(code, "GB UK US"));
}

/* A neighborhood is taken to be built up. */
static int usual_limit(RoadClass class, const Country *country) {
    const int limits[ROAD_CLASSES] = {SERVICE_LIMIT,  LIVING_STREET_LIMIT, country->residential,
                                      country->urban, country->urban,      country->urban,
                                      country->rural, country->motorway};
    return limits[class];
}

static void choose_limit(const OsmData *data, const OsmElement *way, const Country *country,
                         WayRules *rules) {
    const char *signed_limit =
        FIRST_TAG(data, way, "maxspeed", "maxspeed:forward", "maxspeed:backward");
    int limit = read_limit(signed_limit, country);
    rules->has_odd_value |=
        *signed_limit && !limit && !osm_is_any(signed_limit, "signals variable");
    if (!limit) {
        limit = read_limit(FIRST_TAG(data, way, "zone:maxspeed", "maxspeed:type", "source:maxspeed",
                                     "zone:traffic"),
                           country);
    }
    rules->limit_guessed = !limit;
    rules->street.limit = (uint8_t)(limit ? limit : usual_limit(rules->street.class, country));
}

/* 0 if it does not say. */
static int read_lanes(const OsmData *data, const OsmElement *way, const char *key,
                      WayRules *rules) {
    const char *value = osm_tag(data, way, key);
    int64_t lanes = 0;
    bool ok = text_to_integer(value, &lanes) && lanes >= 0 && lanes <= 20;
    rules->has_odd_value |= *value && !ok;
    return ok ? (int)lanes : 0;
}

static bool has_contraflow(const OsmData *data, const OsmElement *way) {
    return osm_is_any(FIRST_TAG(data, way, "oneway:bus", "oneway:psv"), "no") ||
           osm_is_any(FIRST_TAG(data, way, "busway", "busway:left", "busway:right"),
                      "opposite_lane");
}

static void find_rules_left_out(const OsmData *data, const OsmElement *way, WayRules *rules) {
    rules->has_lane_rules = has_contraflow(data, way);
    for (int i = way->first_tag; i < way->first_tag + way->tag_count; i++) {
        char words[64];
        char *rest =
            text_format(words, sizeof words, "%s", data->texts.data + data->tags.items[i].key);
        const char *first = *rest ? text_split(&rest, ':') : "";
        bool is_set = !osm_is_any(data->texts.data + data->tags.items[i].value, "no none 0");
        rules->has_lane_rules |=
            is_set &&
            (osm_is_any(first, "turn busway") ||
             (osm_is_any(first, "bus psv") && strstr(rest, "lanes")) ||
             (osm_is_any(first, "lanes") && (strstr(rest, "bus") || strstr(rest, "psv"))));
        rules->has_timed_rules |=
            osm_is_any(first, "access vehicle motor_vehicle motorcar maxspeed oneway") &&
            strcmp(rest, "conditional") == 0;
    }
}

static void choose_lanes(const OsmData *data, const OsmElement *way, WayRules *rules) {
    const char *oneway = FIRST_TAG(data, way, "oneway:motor_vehicle", "oneway");
    rules->is_reversed = osm_is_any(oneway, "-1 reverse");
    bool is_one_way = rules->is_reversed || osm_is_any(oneway, "yes true 1");
    if (!is_one_way && !osm_is_any(oneway, "no false 0 alternating")) {
        rules->has_odd_value |= *oneway != '\0';
        is_one_way = osm_has(data, way, "junction", "roundabout circular") ||
                     osm_has(data, way, "highway", "motorway motorway_link");
    }
    int all =
        read_lanes(data, way, "lanes", rules) - read_lanes(data, way, "lanes:both_ways", rules);
    int forward = read_lanes(data, way, "lanes:forward", rules);
    int backward = read_lanes(data, way, "lanes:backward", rules);
    if (is_one_way) {
        /* Buses may have a lane the other way, which counts among all. */
        all -= MAX(rules->is_reversed ? forward : backward, has_contraflow(data, way));
        forward = all > 0 ? all : rules->street.class == ROAD_MOTORWAY ? 2 : MAX(forward, backward);
    } else {
        backward = backward ? backward : forward ? all - forward : all / 2;
        forward = forward ? forward : all - backward;
    }
    rules->street.lanes = (uint8_t)CLAMP(forward, 1, MAX_STREET_LANES);
    rules->street.back = (uint8_t)(is_one_way ? 0 : CLAMP(backward, 1, MAX_STREET_LANES));
    rules->street.roundabout = is_one_way && osm_has(data, way, "junction", "roundabout");
}

WayRules osm_way_rules(const OsmData *data, const OsmElement *way, const Country *country) {
    int kind = find_road_kind(data, way);
    WayRules rules = {
        .street = {.way = way->id > INT64_MIN / 2 ? way->id : 0,
                   .class = road_kinds[kind].class,
                   .layer = osm_layer(data, way),
                   .buses_only = osm_access(data, way, road_kinds[kind].access) == ACCESS_BUSES}};
    choose_lanes(data, way, &rules);
    choose_limit(data, way, country, &rules);
    find_rules_left_out(data, way, &rules);
    return rules;
}
