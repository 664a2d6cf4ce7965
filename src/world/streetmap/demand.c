#include "world/streetmap/demand.h"

#include "base/heap.h"
#include "world/streetmap/shapes.h"

const int curb_beyond_edge[ROAD_CLASSES] = {
    [ROAD_SERVICE] = 40,    [ROAD_LIVING_STREET] = 110, [ROAD_RESIDENTIAL] = 220,
    [ROAD_TERTIARY] = 1100, [ROAD_SECONDARY] = 2200,    [ROAD_PRIMARY] = 3000,
    [ROAD_TRUNK] = 3700,    [ROAD_MOTORWAY] = 4500};

enum { SAMPLED_ORIGINS = 64 };

/* The cars a second that a junction gets through with ease, as junction_load counts them. */
#define EASY_LOAD 0.16

/* In km/h. On a slower street, a car is in the way for so much longer. */
#define SLOW_LIMIT 25.0

/* Trips grow longer with the root of a town's size, so this keeps as many cars on each kilometer.
 */
double street_map_usual_rate(const StreetMap *map) {
    return MAX(0.14 * sqrt(street_map_length(map) / 1000), 0.01);
}

/* What is kept for each node. */
typedef struct NodeFlow {
    double origins, goals; /* weights */
    int64_t time;          /* from the origin of the present search */
    int street;            /* by which that search came, or NONE */
    double beyond;         /* the goals that it reached by way of this node */
} NodeFlow;

/* An all-or-nothing assignment: every trip takes the quickest way on empty streets. */
typedef struct Assignment {
    const StreetMap *map;
    NodeFlow *nodes;
    int *order;      /* the nodes, as the present search has settled them */
    int64_t *times;  /* by street */
    double *inflows; /* by street, at its `to` and at its `from`: shares of all trips */
    Heap open;
} Assignment;

static int lanes_toward(const Street *street, int node) {
    return street->to == node ? street->lanes : street->back;
}

/* Returns the sum of the origins' weights. */
static double weigh_nodes(const Assignment *all) {
    const StreetMap *map = all->map;
    double sum = 0;
    for (size_t i = 0; i < 2 * map->streets.count; i++) {
        const Street *street = &map->streets.items[i / 2];
        int node = i % 2 ? street->from : street->to;
        double meters = street_length(map, street);
        double curb = street_has_doors(street) ? meters : 0;
        int beyond = map->nodes.items[node].at_edge ? curb_beyond_edge[street->class] : 0;
        double origins = curb + beyond * (lanes_toward(street, street_other_end(street, node)) > 0);
        all->times[i / 2] = (int64_t)(1000 * meters / MAX(street->limit, 1)) + 1;
        all->nodes[node].origins += origins;
        all->nodes[node].goals += curb + beyond * (lanes_toward(street, node) > 0);
        sum += origins;
    }
    return sum;
}

/* Dijkstra's algorithm. Returns how many nodes it has settled, or NONE when memory runs out. */
static int search(Assignment *all, int origin) {
    const StreetMap *map = all->map;
    for (size_t i = 0; i < map->nodes.count; i++) {
        all->nodes[i].time = INT64_MAX;
    }
    all->nodes[origin].time = 0;
    int count = 0;
    bool ok = heap_push(&all->open, 0, origin);
    while (ok && all->open.count > 0) {
        HeapEntry next = heap_pop(&all->open);
        const StreetNode *node = &map->nodes.items[next.item];
        if (next.cost > all->nodes[next.item].time) {
            continue;
        }
        all->order[count++] = next.item;
        for (int arm = node->first_arm; ok && arm < node->first_arm + node->arm_count; arm++) {
            int number = map->arms.items[arm];
            const Street *street = &map->streets.items[number];
            int to = street_other_end(street, next.item);
            int64_t time = next.cost + all->times[number];
            if (lanes_toward(street, to) > 0 && !street->buses_only && time < all->nodes[to].time) {
                all->nodes[to].time = time;
                all->nodes[to].street = number;
                ok = heap_push(&all->open, time, to);
            }
        }
    }
    return ok ? count : NONE;
}

static bool assign_from(Assignment *all, int origin) {
    int count = search(all, origin);
    double goals = 1;
    for (int i = 0; i < count; i++) {
        NodeFlow *visit = &all->nodes[all->order[i]];
        visit->beyond = visit->goals;
        goals += visit->goals;
    }
    for (int i = count - 1; i > 0; i--) {
        int node = all->order[i];
        const NodeFlow *visit = &all->nodes[node];
        const Street *street = &all->map->streets.items[visit->street];
        all->inflows[2 * visit->street + (street->to != node)] +=
            visit->beyond / goals / SAMPLED_ORIGINS;
        all->nodes[street_other_end(street, node)].beyond += visit->beyond;
    }
    return count != NONE;
}

/* The share of all trips that come in on a lane of each arm. Without lights, the busiest arm hardly
 * has to wait. */
static double junction_load(const Assignment *all, int number) {
    const StreetNode *node = &all->map->nodes.items[number];
    double sum = 0;
    double busiest = 0;
    for (int arm = node->first_arm; arm < node->first_arm + node->arm_count; arm++) {
        int index = all->map->arms.items[arm];
        const Street *street = &all->map->streets.items[index];
        double share = all->inflows[2 * index + (street->to != number)] /
                       sqrt(MAX(lanes_toward(street, number), 1));
        share *= MAX(SLOW_LIMIT / MAX(street->limit, 1), 1);
        sum += share;
        busiest = MAX(busiest, share);
    }
    return node->lights ? sum : node->arm_count > 2 ? sum - busiest / 2 : 0;
}

bool street_map_estimate_rate(const StreetMap *map, double *rate) {
    Assignment all = {map,
                      calloc(map->nodes.count + 1, sizeof(NodeFlow)),
                      calloc(map->nodes.count + 1, sizeof(int)),
                      calloc(map->streets.count + 1, sizeof(int64_t)),
                      calloc(2 * map->streets.count + 1, sizeof(double)),
                      .open = {0}};
    bool ok = all.nodes && all.order && all.times && all.inflows;
    double step = ok ? weigh_nodes(&all) / SAMPLED_ORIGINS : 0;
    double due = step / 2;
    for (int node = 0; ok && step > 0 && node < (int)map->nodes.count; node++) {
        due -= all.nodes[node].origins;
        while (ok && due < 0) {
            ok = assign_from(&all, node);
            due += step;
        }
    }
    *rate = street_map_usual_rate(map);
    for (int node = 0; ok && node < (int)map->nodes.count; node++) {
        double load = junction_load(&all, node);
        *rate = load * *rate > EASY_LOAD ? EASY_LOAD / load : *rate;
    }
    free(all.nodes);
    free(all.order);
    free(all.times);
    free(all.inflows);
    ARRAY_FREE(&all.open);
    return ok;
}
