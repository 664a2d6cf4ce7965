#include "atlas.h"

#include "base/heap.h"
#include "platform/reader.h"

#include <math.h>

static const double EARTH_RADIUS = 6371000;

/* The haversine formula. */
static double meters_between(const OsmElement *a, const OsmElement *b) {
    const double radians = M_PI / 180;
    double north = sin((b->latitude - a->latitude) * radians / 2);
    double east = sin((b->longitude - a->longitude) * radians / 2);
    double cosines = cos(a->latitude * radians) * cos(b->latitude * radians);
    return 2 * EARTH_RADIUS * asin(sqrt(north * north + cosines * east * east));
}

static bool is_for_cars(const OsmData *data, const OsmElement *way) {
    const char *barred = "no private agricultural forestry delivery permit";
    return osm_has(data, way, "highway",
                   "motorway trunk primary secondary tertiary unclassified residential "
                   "living_street motorway_link trunk_link primary_link secondary_link "
                   "tertiary_link") &&
           !osm_has(data, way, "access", barred) && !osm_has(data, way, "vehicle", barred) &&
           !osm_has(data, way, "motor_vehicle", barred) && !osm_has(data, way, "area", "yes");
}

static bool is_inside(const OsmElement *node, GeoBox box) {
    return node->latitude > box.south && node->latitude < box.north && node->longitude > box.west &&
           node->longitude < box.east;
}

static bool add_hop(Atlas *atlas, int from, int to, GeoBox box) {
    const OsmElement *nodes = atlas->data.elements[OSM_NODE].items;
    if (from < 0 || to < 0 || !is_inside(&nodes[from], box) || !is_inside(&nodes[to], box)) {
        return true;
    }
    Hop hop = {to, atlas->first_hop[from], meters_between(&nodes[from], &nodes[to])};
    atlas->first_hop[from] = (int)atlas->hops.count;
    return ARRAY_PUSH(&atlas->hops, hop);
}

static bool add_way(Atlas *atlas, const OsmElement *way, GeoBox box) {
    const OsmData *data = &atlas->data;
    bool against = osm_has(data, way, "oneway", "-1");
    bool along = osm_has(data, way, "oneway", "yes true 1") ||
                 (!against && !osm_has(data, way, "oneway", "no") &&
                  (osm_has(data, way, "junction", "roundabout circular") ||
                   osm_has(data, way, "highway", "motorway")));
    bool ok = true;
    for (int i = 1; ok && i < way->member_count; i++) {
        int a = osm_member(data, OSM_WAY, way, i - 1)->index;
        int b = osm_member(data, OSM_WAY, way, i)->index;
        ok = (against || add_hop(atlas, a, b, box)) && (along || add_hop(atlas, b, a, box));
    }
    return ok;
}

bool atlas_read(Atlas *atlas, const char *path, GeoBox box, Error *error) {
    *atlas = (Atlas){0};
    char *xml = read_text_file(path, error);
    bool ok = xml && osm_data_read(&atlas->data, path, xml, error);
    free(xml);
    if (!ok) {
        return false;
    }
    size_t nodes = atlas->data.elements[OSM_NODE].count;
    atlas->first_hop = calloc(nodes + 1, sizeof(int));
    atlas->meters = calloc(nodes + 1, sizeof(double));
    ok = atlas->first_hop && atlas->meters;
    for (size_t i = 0; ok && i < nodes; i++) {
        atlas->first_hop[i] = -1;
    }
    for (size_t i = 0; ok && i < atlas->data.elements[OSM_WAY].count; i++) {
        const OsmElement *way = &atlas->data.elements[OSM_WAY].items[i];
        ok = !is_for_cars(&atlas->data, way) || add_way(atlas, way, box);
    }
    return ok || FAIL_NO_MEMORY(error);
}

void atlas_destroy(Atlas *atlas) {
    osm_data_destroy(&atlas->data);
    free(atlas->first_hop);
    free(atlas->meters);
    ARRAY_FREE(&atlas->hops);
}

bool atlas_search(Atlas *atlas, int from, Error *error) {
    for (size_t i = 0; i < atlas->data.elements[OSM_NODE].count; i++) {
        atlas->meters[i] = INFINITY;
    }
    atlas->meters[from] = 0;
    Heap open = {0};
    bool ok = heap_push(&open, 0, from);
    while (ok && open.count > 0) {
        int node = heap_pop(&open).item;
        for (int i = atlas->first_hop[node]; ok && i >= 0; i = atlas->hops.items[i].next) {
            Hop hop = atlas->hops.items[i];
            if (atlas->meters[node] + hop.meters < atlas->meters[hop.to]) {
                atlas->meters[hop.to] = atlas->meters[node] + hop.meters;
                ok = heap_push(&open, llround(1000 * atlas->meters[hop.to]), hop.to);
            }
        }
    }
    ARRAY_FREE(&open);
    return ok || FAIL_NO_MEMORY(error);
}
