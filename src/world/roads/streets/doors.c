/* Where trips to and from `anywhere` begin and end: at the curb before each building, and on the
 * streets that cross the map's edge. */
#include "world/roads/streets/layout.h"
#include "world/streetmap/demand.h"

#include <string.h>

/* In cells. A building is no further than this from its street. */
enum { DOOR_REACH = 8 };

/* With less than one building for so many slots, the map does not tell where people live. */
enum { SLOTS_PER_BUILDING = 12 };

/* The slots at a curb, in lists by square. */
typedef struct Curbs {
    int columns, rows, count;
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
                curbs->count++;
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

/* Returns the sum of the weights. */
static int weigh_buildings(const Layout *layout, const Curbs *curbs) {
    const StreetMap *map = layout->map;
    Site *sites = layout->network->sites.items;
    int doors = 0;
    for (size_t i = 0; i < map->scenery.count; i++) {
        const Scenery *house = &map->scenery.items[i];
        if (house->kind == SCENERY_BUILDING && !house->is_hole) {
            const MapPoint *corners = &map->points.items[house->shape.first];
            Vector middle = vector_between(vector_of(corners[0]),
                                           vector_of(corners[house->shape.count / 2]), 0.5);
            int slot =
                nearest_curb(layout->network, curbs, vector_times(middle, 1 / STREET_CELL_METERS));
            if (slot != NONE) {
                sites[slot].weight++;
                doors++;
            }
        }
    }
    if (doors * SLOTS_PER_BUILDING >= curbs->count) {
        return doors;
    }
    for (int square = 0; square < curbs->columns * curbs->rows; square++) {
        for (int slot = curbs->first[square]; slot != NONE; slot = curbs->next[slot]) {
            sites[slot].weight++;
        }
    }
    return doors + curbs->count;
}

static void weigh_edge(const Layout *layout, int slot, double doors_per_slot) {
    Site *site = &layout->network->sites.items[slot];
    double slots =
        curb_beyond_edge[layout->map->streets.items[site->street].class] / STREET_CELL_METERS;
    site->weight = (int)(slots * MIN(doors_per_slot, 2)) + 1;
}

static void weigh_edges(const Layout *layout, const Road *road, double doors_per_slot) {
    bool is_open = !road->inner && layout->arcs.items[road_first_arc(layout, road)].for_cars;
    for (int lane = 0; is_open && lane < road->lanes; lane++) {
        const Link *link = &layout->network->links.items[road->first_link + lane];
        if (link->from == NONE) {
            weigh_edge(layout, link->first, doors_per_slot);
        }
        if (link->to == NONE) {
            weigh_edge(layout, link_last(link), doors_per_slot);
        }
    }
}

bool doors_weigh(const Layout *layout) {
    const Network *network = layout->network;
    Vector size = vector_times(vector_of(layout->map->size), 1 / STREET_CELL_METERS);
    Curbs curbs = {.columns = square_of(size.x + 1) + 1, .rows = square_of(size.y + 1) + 1};
    size_t bytes = (size_t)curbs.columns * (size_t)curbs.rows * sizeof(int);
    curbs.first = malloc(bytes);
    curbs.next = calloc(network->slots.count + 1, sizeof(int));
    bool ok = curbs.first && curbs.next;
    double doors_per_slot = 1;
    if (ok) {
        memset(curbs.first, NONE, bytes);
        find_curbs(layout, &curbs);
        doors_per_slot =
            curbs.count > 0 ? (double)weigh_buildings(layout, &curbs) / curbs.count : 1;
    }
    for (size_t i = 0; ok && i < layout->roads.count; i++) {
        weigh_edges(layout, &layout->roads.items[i], doors_per_slot);
    }
    free(curbs.first);
    free(curbs.next);
    return ok;
}
