/* Chooses the map's rectangle and its country, and takes the steps of convert.h in order. */
#include "input/osm/convert.h"

#include "input/osm/osm.h"
#include "run/file_kind.h"
#include "world/everyday.h"

#include <math.h>
#include <string.h>

bool osm_check_size(const char *name, int64_t bytes, Error *error) {
    return bytes <= MAX_OSM_BYTES ||
           FAIL_AT(error, name, 0,
                   "is too large for a street map; the limit is %d MiB, so export a smaller area",
                   MAX_OSM_BYTES >> 20);
}

/* By its series, since the last digit of cos differs between C libraries. */
static double cosine(double degrees) {
    double angle = degrees * 3.141592653589793 / 180;
    double term = 1;
    double sum = 1;
    for (int n = 2; n <= 24; n += 2) {
        term *= -angle * angle / (n * (n - 1));
        sum += term;
    }
    return sum;
}

/* The decimeters in a degree of longitude and of latitude, on the WGS 84 ellipsoid. */
static FarPoint degree_at(double latitude) {
    const double equator = 1113194.908;
    const double eccentricity_squared = 0.00669437999;
    double c = cosine(latitude);
    double w = sqrt(1 - eccentricity_squared * (1 - c * c));
    return (FarPoint){equator * c / w, equator * (1 - eccentricity_squared) / (w * w * w)};
}

static FarPoint box_size(GeoBox box) {
    FarPoint degree = degree_at((box.south + box.north) / 2);
    return (FarPoint){round((box.east - box.west) * degree.x),
                      round((box.north - box.south) * degree.y)};
}

static bool is_too_large(GeoBox box) {
    FarPoint size = box_size(box);
    return MAX(size.x, size.y) > 10 * MAX_MAP_METERS;
}

static GeoBox overlap(GeoBox a, GeoBox b) {
    return (GeoBox){MAX(a.south, b.south), MAX(a.west, b.west), MIN(a.north, b.north),
                    MIN(a.east, b.east)};
}

/* `around` holds all streets. `touching` is the smallest box that touches each of them, and so
 * about the one that Overpass was asked for; it may be inside out. False if there is no street. */
static bool measure_streets(const Converter *converter, GeoBox *around, GeoBox *touching) {
    const OsmData *data = converter->data;
    *around = *touching = EMPTY_GEO_BOX;
    for (size_t i = 0; i < data->elements[OSM_WAY].count; i++) {
        const OsmElement *way = &data->elements[OSM_WAY].items[i];
        GeoBox box = EMPTY_GEO_BOX;
        for (int j = converter_is_street(converter, way) ? way->member_count : 0; j-- > 0;) {
            int index = osm_member(data, OSM_WAY, way, j)->index;
            if (index >= 0) {
                const OsmElement *node = &data->elements[OSM_NODE].items[index];
                box = geo_box_union(box, (GeoBox){node->latitude, node->longitude, node->latitude,
                                                  node->longitude});
            }
        }
        if (box.south <= box.north) {
            *around = geo_box_union(*around, box);
            *touching =
                geo_box_union(*touching, (GeoBox){box.north, box.east, box.south, box.west});
        }
    }
    return around->south <= around->north;
}

/* With a margin of 30 m. */
static GeoBox widen(GeoBox box) {
    FarPoint degree = degree_at((box.south + box.north) / 2);
    double across = 300 / MAX(degree.x, 300);
    double down = 300 / degree.y;
    return overlap(
        (GeoBox){box.south - down, box.west - across, box.north + down, box.east + across},
        (GeoBox){-90, -180, 90, 180});
}

static FarPoint project(const StreetMap *map, double latitude, double longitude) {
    const GeoBox *box = &map->box;
    return (FarPoint){round((longitude - box->west) / (box->east - box->west) * map->size.x),
                      round((box->north - latitude) / (box->north - box->south) * map->size.y)};
}

static MapPoint nearest_on_map(const StreetMap *map, FarPoint place) {
    return (MapPoint){(int32_t)CLAMP(place.x, 0, map->size.x),
                      (int32_t)CLAMP(place.y, 0, map->size.y)};
}

static bool refuse_empty(const GeoBox *crop, GeoBox streets, Error *error) {
    char box[80];
    text_format(box, sizeof box, "%.4f,%.4f,%.4f,%.4f", streets.south, streets.west, streets.north,
                streets.east);
    return crop ? FAIL(error, "has no street within world.box; its streets lie within %s", box)
                : FAIL(error, "has no street for cars; export an area with streets, and with their "
                              "nodes");
}

static bool choose_box(Converter *converter, const GeoBox *crop, GeoBox *streets, Error *error) {
    StreetMap *map = converter->map;
    GeoBox touching;
    converter->least_use = WAY_STREET;
    if (!measure_streets(converter, streets, &touching)) {
        converter->least_use = WAY_YARD;
        if (!measure_streets(converter, streets, &touching)) {
            return refuse_empty(NULL, *streets, error);
        }
    }
    /* A piece that was cut from a country's file may still have the country's bounds. */
    GeoBox bounds = converter->data->bounds;
    converter->has_bounds = bounds.south < bounds.north && !is_too_large(bounds);
    map->box = converter->has_bounds ? bounds : widen(*streets);
    map->box = crop ? overlap(map->box, *crop) : map->box;
    FarPoint size = box_size(map->box);
    if (size.x < 10 || size.y < 10) {
        return refuse_empty(crop, *streets, error);
    }
    if (is_too_large(map->box)) {
        return FAIL(error,
                    "covers more than %d km from side to side; export a smaller area, or choose "
                    "one with world.box",
                    MAX_MAP_METERS / 1000);
    }
    map->size = converter->clipper.size = (MapPoint){(int32_t)size.x, (int32_t)size.y};
    /* Some tools end a way at its last node within the bounds. */
    MapPoint rim = {map->size.x / 5, map->size.y / 5};
    converter->known[0] = rim;
    converter->known[1] = (MapPoint){map->size.x - rim.x, map->size.y - rim.y};
    if (!converter->has_bounds) {
        converter->known[0] = nearest_on_map(map, project(map, touching.north, touching.west));
        converter->known[1] = nearest_on_map(map, project(map, touching.south, touching.east));
    }
    return true;
}

static bool place_nodes(Converter *converter) {
    const OsmData *data = converter->data;
    converter->places = calloc(data->elements[OSM_NODE].count, sizeof(FarPoint));
    for (size_t i = 0; converter->places && i < data->elements[OSM_NODE].count; i++) {
        const OsmElement *node = &data->elements[OSM_NODE].items[i];
        converter->places[i] = project(converter->map, node->latitude, node->longitude);
    }
    return converter->places != NULL;
}

/* Above 0 if roundabouts bend to the right, as they do where traffic keeps left. */
static int roundabout_bends(const StreetMap *map) {
    int bends = 0;
    for (size_t i = 0; i < map->streets.count; i++) {
        const Street *street = &map->streets.items[i];
        for (int j = 2; street->roundabout && j < street->shape.count; j++) {
            const MapPoint *p = &map->points.items[street->shape.first + j - 2];
            int64_t cross = (int64_t)(p[1].x - p[0].x) * (p[2].y - p[1].y) -
                            (int64_t)(p[1].y - p[0].y) * (p[2].x - p[1].x);
            bends += (cross > 0) - (cross < 0);
        }
    }
    return bends;
}

/* Above 0 for left. On only a few ways, the tag marks an exception. */
static int tagged_side(const OsmData *data, size_t streets) {
    int votes = 0;
    for (OsmType type = OSM_WAY; type < OSM_TYPES; type++) {
        for (size_t i = 0; i < data->elements[type].count; i++) {
            const char *side = osm_tag(data, &data->elements[type].items[i], "driving_side");
            votes += osm_is_any(side, "left") - osm_is_any(side, "right");
        }
    }
    return 10 * (size_t)abs(votes) >= streets ? votes : 0;
}

/* The place that the file's addresses name most often, by Boyer and Moore's vote. */
static void name_place(const OsmData *data, char place[STREET_NAME_SIZE]) {
    const char *leader = "";
    int lead = 0;
    for (size_t i = 0; i < data->tags.count; i++) {
        if (osm_is_any(data->texts.data + data->tags.items[i].key, "addr:city")) {
            const char *city = data->texts.data + data->tags.items[i].value;
            leader = lead == 0 ? city : leader;
            lead += text_same(city, leader) ? 1 : -1;
        }
    }
    text_format(place, STREET_NAME_SIZE, "%s", leader);
}

/* Relations can use a long way again and again, so a small file may ask for endless work. */
static bool check_points(const OsmData *data, const StreetMap *map, Error *error) {
    int64_t used = 0;
    for (size_t i = 0; i < data->members[OSM_RELATION].count; i++) {
        const OsmMember *member = &data->members[OSM_RELATION].items[i];
        if (member->type == OSM_WAY && member->index >= 0) {
            used += data->elements[OSM_WAY].items[member->index].member_count;
        }
    }
    return (used <= MAX_MAP_POINTS && map->points.count <= MAX_MAP_POINTS) ||
           FAIL(error, "too many points; the limit is %d", MAX_MAP_POINTS);
}

static bool convert(Converter *converter, const GeoBox *crop, OsmTown *town, Error *error) {
    const OsmData *data = converter->data;
    StreetMap *map = converter->map;
    GeoBox streets;
    if (!check_points(data, map, error) || !choose_box(converter, crop, &streets, error)) {
        return false;
    }
    char code[3];
    bool names_country = country_from_tags(data, code);
    if (!names_country) {
        text_format(
            code, sizeof code, "%s",
            country_at((map->box.south + map->box.north) / 2, (map->box.west + map->box.east) / 2));
    }
    converter->country = country_find(code);
    if (!place_nodes(converter) || !convert_streets(converter)) {
        return FAIL_NO_MEMORY(error);
    }
    if (map->streets.count == 0) {
        return refuse_empty(crop, streets, error);
    }
    int side = tagged_side(data, map->streets.count);
    side = side != 0 || names_country ? side : roundabout_bends(map);
    town->keeps_left = side != 0 ? side > 0 : country_keeps_left(code);
    map->notes[MAP_NOTE_SIDE_GUESSED] = side == 0 && !names_country;
    name_place(data, town->place);
    if (!street_map_join(map, error) ||
        (!converter->has_bounds && !convert_open_ends(converter, error))) {
        return false;
    }
    convert_signals(map);
    bool ok = convert_restrictions(converter) && convert_stops(converter) &&
              convert_scenery(converter) && !map->names.failed;
    return (ok || FAIL_NO_MEMORY(error)) && check_points(data, map, error);
}

bool osm_convert(const char *name, const char *xml, const GeoBox *crop, OsmTown *town,
                 Error *error) {
    OsmData data = {0};
    Converter converter = {.data = &data, .map = &town->map};
    town->map.from_osm = true;
    bool ok = osm_data_read(&data, name, xml, error) &&
              (convert(&converter, crop, town, error) || LOCATE(error, name, 0));
    free(converter.places);
    clipper_destroy(&converter.clipper);
    osm_data_destroy(&data);
    return ok;
}

void osm_print_town(const OsmTown *town, const char *file_name, Buffer *out) {
    char title[STREET_NAME_SIZE];
    file_title(file_name, title, sizeof title);
    title[strcspn(title, "(")] = '\0'; /* a browser numbers its downloads: "map (2)" */
    if (*town->place && osm_is_any(text_trim(title), "map export interpreter -")) {
        text_format(title, sizeof title, "%s", town->place);
    }
    text_make_printable(title);
    buffer_print(out, "[world]\ntitle = %s\ndrive_on = %s\n\n", text_trim(title),
                 town->keeps_left ? "left" : "right");
    double rate;
    out->failed |= !everyday_rate(&town->map, town->keeps_left, &rate);
    buffer_print(out, "[trips everyday]\nrate = %.2f\n" EVERYDAY_SETTINGS "\n", rate);
    street_map_print(&town->map, out);
}
