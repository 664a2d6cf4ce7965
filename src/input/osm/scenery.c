/* Buildings, green, water, paths and rails. */
#include "input/osm/convert.h"

#include <string.h>

#define NO_SCENERY SCENERY_KINDS

static const struct {
    SceneryKind kind;
    const char *key, *values;
} scenery_tags[] = {
    {SCENERY_WATER, "natural", "water"},
    {SCENERY_WATER, "waterway", "riverbank dock"},
    {SCENERY_WATER, "landuse", "reservoir basin"},
    {SCENERY_WOOD, "natural", "wood"},
    {SCENERY_WOOD, "landuse", "forest"},
    {SCENERY_GREEN, "natural", "grassland scrub heath wetland"},
    {SCENERY_GREEN, "leisure", "park garden pitch playground golf_course common"},
    {SCENERY_GREEN, "landuse",
     "grass meadow cemetery village_green recreation_ground allotments orchard vineyard"},
    {SCENERY_RIVER, "waterway", "river stream canal"},
    {SCENERY_RAIL, "railway", "rail light_rail narrow_gauge tram subway monorail funicular"},
    {SCENERY_FOOTWAY, "highway", "footway path cycleway steps track bridleway pedestrian"},
};

/* What lies under the ground is left out, and so are sidewalks, which belong to their street. */
static SceneryKind scenery_kind(const OsmData *data, const OsmElement *element) {
    if (osm_layer(data, element) < 0 || osm_has(data, element, "location", "underground") ||
        osm_has(data, element, "footway", "sidewalk crossing")) {
        return NO_SCENERY;
    }
    const char *building = osm_tag(data, element, "building");
    if (*building && !osm_is_any(building, "no")) {
        return SCENERY_BUILDING;
    }
    for (size_t i = 0; i < COUNT_OF(scenery_tags); i++) {
        if (osm_has(data, element, scenery_tags[i].key, scenery_tags[i].values)) {
            SceneryKind kind = scenery_tags[i].kind;
            return scenery_is_area(kind) || !osm_has(data, element, "area", "yes") ? kind
                                                                                   : NO_SCENERY;
        }
    }
    return NO_SCENERY;
}

/* A road that cars may not use is drawn as a path. */
static SceneryKind way_kind(const Converter *converter, const OsmElement *way) {
    WayUse use = osm_way_use(converter->data, way);
    if (use == WAY_NO_ROAD) {
        return scenery_kind(converter->data, way);
    }
    bool is_left_out = use < converter->least_use;
    for (int i = 0; is_left_out && i < way->member_count; i++) {
        if (converter_locate(converter, osm_member(converter->data, OSM_WAY, way, i)->index,
                             &(MapPoint){0})) {
            converter->map->notes[MAP_NOTE_PRIVATE_STREETS]++;
            break;
        }
    }
    return is_left_out && osm_layer(converter->data, way) >= 0 ? SCENERY_FOOTWAY : NO_SCENERY;
}

static bool is_way(const OsmMember *member) {
    return member->type == OSM_WAY && member->index >= 0;
}

/* Older files have a multipolygon's tags on its ways, which are then no areas of their own. */
static SceneryKind relation_kind(const OsmData *data, const OsmElement *relation,
                                 SceneryKind *way_kinds) {
    if (!osm_has(data, relation, "type", "multipolygon")) {
        return NO_SCENERY;
    }
    SceneryKind kind = scenery_kind(data, relation);
    bool has_outer = false;
    for (int i = 0; i < relation->member_count; i++) {
        const OsmMember *member = osm_member(data, OSM_RELATION, relation, i);
        if (is_way(member) && strcmp(osm_role(data, member), "inner") != 0) {
            has_outer = true;
            kind = kind == NO_SCENERY && relation->tag_count == 1 ? way_kinds[member->index] : kind;
        }
    }
    if (!has_outer || !scenery_is_area(kind)) {
        return NO_SCENERY;
    }
    for (int i = 0; i < relation->member_count; i++) {
        const OsmMember *member = osm_member(data, OSM_RELATION, relation, i);
        if (is_way(member) && way_kinds[member->index] == kind) {
            way_kinds[member->index] = NO_SCENERY;
        }
    }
    return kind;
}

/* Hands a way to the clipper. False if the file lacks some of its nodes. */
static bool trace(Converter *converter, const OsmElement *way) {
    const OsmMember *nodes = osm_member(converter->data, OSM_WAY, way, 0);
    bool is_whole = nodes[0].index >= 0;
    converter->clipper.goes_on = false;
    for (int i = 1; i < way->member_count; i++) {
        is_whole &= nodes[i].index >= 0;
        if (nodes[i - 1].index >= 0 && nodes[i].index >= 0) {
            clipper_add(&converter->clipper, converter->places[nodes[i - 1].index],
                        converter->places[nodes[i].index]);
        }
    }
    return is_whole;
}

/* The ends of ways that close up come in pairs, so in the sum of their bits they cancel out. */
static int64_t end_bits(const OsmData *data, const OsmElement *way) {
    return osm_member(data, OSM_WAY, way, 0)->id ^
           osm_member(data, OSM_WAY, way, way->member_count - 1)->id;
}

static bool fill(Converter *converter, SceneryKind kind, bool is_whole) {
    return (kind == SCENERY_BUILDING && !is_whole) ||
           clipper_fill(&converter->clipper, kind, is_whole, converter->known, converter->map);
}

static bool add_way(Converter *converter, const OsmElement *way, SceneryKind kind) {
    Clipper *clipper = &converter->clipper;
    clipper_clear(clipper);
    bool is_whole = trace(converter, way);
    if (scenery_is_area(kind)) {
        return end_bits(converter->data, way) != 0 || fill(converter, kind, is_whole);
    }
    bool ok = !clipper->failed;
    for (size_t i = 0; ok && i < clipper->pieces.count; i++) {
        MapShape piece = clipper->pieces.items[i];
        Scenery line = {.kind = kind, .layer = osm_layer(converter->data, way)};
        ok = map_add_shape(converter->map, &clipper->points.items[piece.first], piece.count,
                           &line.shape) &&
             ARRAY_PUSH(&converter->map->scenery, line);
    }
    return ok;
}

static bool add_multipolygon(Converter *converter, const OsmElement *relation, SceneryKind kind) {
    const OsmData *data = converter->data;
    clipper_clear(&converter->clipper);
    bool is_whole = true;
    int64_t open_ends = 0;
    for (int i = 0; i < relation->member_count; i++) {
        const OsmMember *member = osm_member(data, OSM_RELATION, relation, i);
        if (is_way(member)) {
            const OsmElement *way = &data->elements[OSM_WAY].items[member->index];
            is_whole &= trace(converter, way);
            open_ends ^= end_bits(data, way);
        }
    }
    return fill(converter, kind, is_whole && open_ends == 0);
}

/* The sea is no area in the file: there is only its coast. */
static bool add_sea(Converter *converter) {
    const OsmData *data = converter->data;
    clipper_clear(&converter->clipper);
    for (size_t i = 0; i < data->elements[OSM_WAY].count; i++) {
        const OsmElement *way = &data->elements[OSM_WAY].items[i];
        if (osm_has(data, way, "natural", "coastline")) {
            trace(converter, way);
        }
    }
    return fill(converter, SCENERY_WATER, false);
}

bool convert_scenery(Converter *converter) {
    const OsmData *data = converter->data;
    const OsmElement *ways = data->elements[OSM_WAY].items;
    const OsmElement *relations = data->elements[OSM_RELATION].items;
    size_t way_count = data->elements[OSM_WAY].count;
    size_t count = way_count + data->elements[OSM_RELATION].count;
    SceneryKind *kinds = calloc(count, sizeof *kinds); /* of the ways, then of the relations */
    bool ok = kinds != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        kinds[i] = i < way_count ? way_kind(converter, &ways[i])
                                 : relation_kind(data, &relations[i - way_count], kinds);
    }
    for (SceneryKind kind = 0; ok && kind < SCENERY_KINDS; kind++) {
        ok = kind != SCENERY_WATER || add_sea(converter);
        for (size_t i = 0; ok && i < count; i++) {
            ok = kinds[i] != kind ||
                 (i < way_count ? add_way(converter, &ways[i], kind)
                                : add_multipolygon(converter, &relations[i - way_count], kind));
        }
    }
    free(kinds);
    return ok;
}
