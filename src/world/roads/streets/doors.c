/* Where trips to and from `anywhere` begin and end: at the curb before each building, and on the
 * streets that cross the map's edge. The lists follow the map and not its lanes, so that they keep
 * their order when a street gets another direction, more lanes or a new neighbor. */
#include "base/random.h"
#include "world/roads/streets/layout.h"
#include "world/streetmap/demand.h"

#include <string.h>

/* In cells. A building is no further than this from its street. */
enum { DOOR_REACH = 8 };

/* With less than one building for so many cells of curb, the map does not tell where people live.
 */
enum { CURB_PER_BUILDING = 12 };

/* The slots at a curb, in lists by square. */
typedef struct Curbs {
    int columns, rows;
    int *first; /* by square */
    int *next;  /* by slot */
} Curbs;

static int square_of(double cells) {
    return (int)(cells / DOOR_REACH);
}

/* A car must be able to get there, and away again. If no street is like that, the edge has to do.
 */
static void find_curbs(const Layout *layout, Curbs *curbs) {
    const Network *network = layout->network;
    for (size_t i = 0; i < layout->roads.count; i++) {
        const Road *road = &layout->roads.items[i];
        if (road->inner || !layout->arcs.items[road_first_arc(layout, road)].on_round) {
            continue;
        }
        const Link *link = &network->links.items[road->first_link];
        for (int slot = link->first; slot <= link_last(link); slot++) {
            const Site *site = &network->sites.items[slot];
            if (street_has_doors(&layout->map->streets.items[site->street])) {
                int *first = &curbs->first[square_of(site->pose.y) * curbs->columns +
                                           square_of(site->pose.x)];
                curbs->next[slot] = *first;
                *first = slot;
            }
        }
    }
}

static int nearest_curb(const Network *network, const Curbs *curbs, Vector at) {
    int nearest = NONE;
    double least = DOOR_REACH * DOOR_REACH;
    for (int y = MAX(square_of(at.y) - 1, 0); y <= MIN(square_of(at.y) + 1, curbs->rows - 1); y++) {
        for (int x = MAX(square_of(at.x) - 1, 0); x <= MIN(square_of(at.x) + 1, curbs->columns - 1);
             x++) {
            for (int slot = curbs->first[y * curbs->columns + x]; slot != NONE;
                 slot = curbs->next[slot]) {
                double square = pose_squared_distance(network->sites.items[slot].pose, at.x, at.y);
                nearest = square < least ? slot : nearest;
                least = MIN(least, square);
            }
        }
    }
    return nearest;
}

static bool add_house(Network *network, const Curbs *curbs, Vector meters) {
    int slot = nearest_curb(network, curbs, vector_times(meters, 1 / STREET_CELL_METERS));
    return ARRAY_PUSH(&network->doors.houses, (Door){slot, slot});
}

static bool add_buildings(const Layout *layout, const Curbs *curbs) {
    const StreetMap *map = layout->map;
    bool ok = true;
    for (size_t i = 0; ok && i < map->scenery.count; i++) {
        const Scenery *house = &map->scenery.items[i];
        const MapPoint *corners = &map->points.items[house->shape.first];
        ok = house->kind != SCENERY_BUILDING || house->is_hole ||
             add_house(layout->network, curbs,
                       vector_between(vector_of(corners[0]),
                                      vector_of(corners[house->shape.count / 2]), 0.5));
    }
    return ok;
}

/* One a cell, on both sides. The count goes on from street to street, so that a new junction moves
 * none. */
static bool imagine_houses(const Layout *layout, const Curbs *curbs) {
    double along = STREET_CELL_METERS / 2;
    bool ok = true;
    for (int i = 0; i < (int)layout->map->streets.count; i++) {
        double length =
            street_has_doors(&layout->map->streets.items[i]) ? ruler_length(&layout->ruler, i) : 0;
        while (ok && along < length) {
            Ray ray = ruler_ray(&layout->ruler, i, along);
            Vector right =
                vector_times(vector_right(ray.way), layout->network->keeps_left ? -1 : 1);
            ok = add_house(layout->network, curbs, vector_along(ray.at, right, LANE_METERS)) &&
                 add_house(layout->network, curbs, vector_along(ray.at, right, -LANE_METERS));
            along += STREET_CELL_METERS;
        }
        along -= length;
    }
    return ok;
}

/* One of the lanes on which cars come in over the edge at that end of a street, or leave; or NULL.
 */
static const Link *edge_lane(const Layout *layout, int street, int node, bool inward, int lane) {
    const Vertex *vertex = &layout->vertices.items[node];
    for (int i = inward ? vertex->first_out : vertex->first_in; vertex->at_edge && i != NONE;) {
        const Arc *arc = &layout->arcs.items[i];
        if (arc->street == street && arc->for_cars && !layout->roads.items[arc->road].inner) {
            const Road *road = &layout->roads.items[arc->road];
            return &layout->network->links.items[road->first_link + lane % road->lanes];
        }
        i = inward ? arc->next_out : arc->next_in;
    }
    return NULL;
}

static bool add_edges(const Layout *layout) {
    const StreetMap *map = layout->map;
    bool ok = true;
    for (int i = 0; i < 2 * (int)map->streets.count; i++) {
        const Street *street = &map->streets.items[i / 2];
        int node = i % 2 ? street->to : street->from;
        int copies = map->nodes.items[node].at_edge
                         ? (int)(curb_beyond_edge[street->class] / STREET_CELL_METERS) + 1
                         : 0;
        for (int copy = 0; ok && copy < copies; copy++) {
            const Link *in = edge_lane(layout, i / 2, node, true, copy);
            const Link *out = edge_lane(layout, i / 2, node, false, copy);
            ok = ARRAY_PUSH(&layout->network->doors.edges,
                            (Door){in ? in->first : NONE, out ? link_last(out) : NONE});
        }
    }
    return ok;
}

static int count_reached(const DoorArray *doors) {
    int count = 0;
    for (size_t i = 0; i < doors->count; i++) {
        count += doors->items[i].start != NONE;
    }
    return count;
}

bool doors_find(const Layout *layout) {
    const StreetMap *map = layout->map;
    Doors *doors = &layout->network->doors;
    Vector size = vector_times(vector_of(map->size), 1 / STREET_CELL_METERS);
    Curbs curbs = {.columns = square_of(size.x + 1) + 1, .rows = square_of(size.y + 1) + 1};
    size_t bytes = (size_t)curbs.columns * (size_t)curbs.rows * sizeof(int);
    curbs.first = malloc(bytes);
    curbs.next = calloc(layout->network->slots.count + 1, sizeof(int));
    bool ok = curbs.first && curbs.next;
    if (ok) {
        memset(curbs.first, NONE, bytes);
        find_curbs(layout, &curbs);
    }
    double curb = 0;
    for (int i = 0; i < (int)map->streets.count; i++) {
        curb += street_has_doors(&map->streets.items[i]) ? ruler_length(&layout->ruler, i) : 0;
    }
    curb *= 2 / STREET_CELL_METERS;
    ok = ok && add_edges(layout) && add_buildings(layout, &curbs) &&
         (count_reached(&doors->houses) * CURB_PER_BUILDING >= curb ||
          imagine_houses(layout, &curbs));
    double edges = (double)doors->edges.count;
    doors->edge_chance = (int64_t)(edges / MAX(edges + curb, 1) * (double)CERTAIN);
    free(curbs.first);
    free(curbs.next);
    return ok;
}
