#include "atlas.h"

#include "base/heap.h"
#include "platform/reader.h"

#include <math.h>
#include <string.h>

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
           !osm_has(data, way, "motor_vehicle", barred) &&
           !osm_has(data, way, "motorcar", barred) && !osm_has(data, way, "area", "yes");
}

static bool is_inside(const OsmElement *node, GeoBox box) {
    return node->latitude > box.south && node->latitude < box.north && node->longitude > box.west &&
           node->longitude < box.east;
}

static bool add_hop(Atlas *atlas, int way, int from, int to, GeoBox box) {
    const OsmElement *nodes = atlas->data.elements[OSM_NODE].items;
    if (from < 0 || to < 0 || !is_inside(&nodes[from], box) || !is_inside(&nodes[to], box) ||
        osm_has(&atlas->data, &nodes[to], "barrier", "bollard block")) {
        return true;
    }
    Hop hop = {to, atlas->first_hop[from], way, meters_between(&nodes[from], &nodes[to]), 0};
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
    int number = (int)(way - data->elements[OSM_WAY].items);
    bool ok = true;
    for (int i = 1; ok && i < way->member_count; i++) {
        int a = osm_member(data, OSM_WAY, way, i - 1)->index;
        int b = osm_member(data, OSM_WAY, way, i)->index;
        ok = (against || add_hop(atlas, number, a, b, box)) &&
             (along || add_hop(atlas, number, b, a, box));
    }
    return ok;
}

static int member_in_role(const OsmData *data, const OsmElement *relation, const char *role,
                          OsmType type) {
    for (int i = 0; i < relation->member_count; i++) {
        const OsmMember *member = osm_member(data, OSM_RELATION, relation, i);
        if (member->type == type && strcmp(osm_role(data, member), role) == 0) {
            return member->index;
        }
    }
    return -1;
}

static bool add_restriction(Atlas *atlas, const OsmElement *relation) {
    const OsmData *data = &atlas->data;
    const char *rule = osm_tag(data, relation, "restriction");
    Restriction turn = {member_in_role(data, relation, "from", OSM_WAY),
                        member_in_role(data, relation, "via", OSM_NODE),
                        member_in_role(data, relation, "to", OSM_WAY),
                        strncmp(rule, "only_", strlen("only_")) == 0};
    return !*rule || turn.from < 0 || turn.via < 0 || turn.to < 0 ||
           ARRAY_PUSH(&atlas->restrictions, turn);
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
    for (size_t i = 0; ok && i < atlas->data.elements[OSM_RELATION].count; i++) {
        ok = add_restriction(atlas, &atlas->data.elements[OSM_RELATION].items[i]);
    }
    return ok || FAIL_NO_MEMORY(error);
}

void atlas_destroy(Atlas *atlas) {
    osm_data_destroy(&atlas->data);
    free(atlas->first_hop);
    free(atlas->meters);
    ARRAY_FREE(&atlas->hops);
    ARRAY_FREE(&atlas->restrictions);
}

static bool is_banned(const Atlas *atlas, const Hop *from, const Hop *to) {
    bool banned = false;
    for (size_t i = 0; i < atlas->restrictions.count; i++) {
        Restriction turn = atlas->restrictions.items[i];
        banned |=
            turn.via == from->to && turn.from == from->way && (turn.to == to->way) != turn.only;
    }
    return banned;
}

static bool go_on(Atlas *atlas, const Hop *from, Heap *open) {
    atlas->meters[from->to] = MIN(atlas->meters[from->to], from->total);
    bool ok = true;
    for (int i = atlas->first_hop[from->to]; ok && i >= 0; i = atlas->hops.items[i].next) {
        Hop *hop = &atlas->hops.items[i];
        if (from->total + hop->meters < hop->total && !is_banned(atlas, from, hop)) {
            hop->total = from->total + hop->meters;
            ok = heap_push(open, llround(1000 * hop->total), i);
        }
    }
    return ok;
}

bool atlas_search(Atlas *atlas, int from, Error *error) {
    for (size_t i = 0; i < atlas->data.elements[OSM_NODE].count; i++) {
        atlas->meters[i] = INFINITY;
    }
    for (size_t i = 0; i < atlas->hops.count; i++) {
        atlas->hops.items[i].total = INFINITY;
    }
    Heap open = {0};
    bool ok = go_on(atlas, &(Hop){.to = from, .way = -1}, &open);
    while (ok && open.count > 0) {
        ok = go_on(atlas, &atlas->hops.items[heap_pop(&open).item], &open);
    }
    ARRAY_FREE(&open);
    return ok || FAIL_NO_MEMORY(error);
}
