/* Joins arcs into roads, and gathers the vertices where roads end into junctions. A road that is
 * too short for a bus to wait on becomes part of a junction, as on a grid. */
#include "base/heap.h"
#include "world/roads/streets/layout.h"

#include <math.h>

#define SHORTEST_ROAD ((MIN_LINK_SLOTS + 0.5) * STREET_CELL_METERS)

/* Lights so close together belong to one crossing. */
#define ONE_SET_OF_LIGHTS 40.0

/* From corner to corner, without lights and with them. A short road that would make a junction
 * larger stays a road, and gets more slots than its length has. */
#define WIDEST_JUNCTION 50.0
#define WIDEST_WITH_LIGHTS 75.0

/* A longer roundabout, like one with lights, is a circle of priority roads. */
#define LONGEST_RING 220.0

/* A lane that is added for less than this is left out. */
#define SHORTEST_EXTRA_LANE 45.0

#define FARTHEST_SETBACK (5 * LANE_METERS)

const Arc *road_arc(const Layout *layout, const Road *road, double meters) {
    const int *chain = &layout->chain.items[road->first];
    int low = 0;
    for (int high = road->count - 1; low < high;) {
        int middle = (low + high + 1) / 2;
        if (layout->arcs.items[chain[middle]].offset <= meters) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return &layout->arcs.items[chain[low]];
}

/* Its direction is that of the few meters around, so that a kink does not make a lane jump. */
static Ray road_ray(const Layout *layout, const Road *road, double meters) {
    Ray rays[3];
    for (int i = 0; i < 3; i++) {
        double along = meters + (i - 1) * LANE_METERS;
        const Arc *arc = road_arc(layout, road, along);
        rays[i] = arc_ray(layout, arc, along - arc->offset);
    }
    return (Ray){rays[1].at, vector_unit(vector_minus(rays[2].at, rays[0].at))};
}

static double half_width(const Street *street) {
    return (street->lanes + street->back) * LANE_METERS / 2;
}

Ray road_lane_ray(const Layout *layout, const Road *road, int lane, double meters) {
    Ray ray = road_ray(layout, road, meters);
    double aside =
        half_width(arc_street(layout, road_arc(layout, road, meters))) - (lane + 0.5) * LANE_METERS;
    ray.at =
        vector_along(ray.at, vector_right(ray.way), layout->network->keeps_left ? -aside : aside);
    return ray;
}

/* The only arc that this one leads into, or comes from; NONE if there are more, or none. */
static int sole_neighbor(const Layout *layout, int arc, bool ahead) {
    const Arc *arcs = layout->arcs.items;
    int found = NONE;
    int count = 0;
    for (int other = ahead ? layout->vertices.items[arcs[arc].to].first_out
                           : layout->vertices.items[arcs[arc].from].first_in;
         other != NONE; other = ahead ? arcs[other].next_out : arcs[other].next_in) {
        if (arc_leads_into(layout, ahead ? arc : other, ahead ? other : arc)) {
            found = other;
            count++;
        }
    }
    return count == 1 ? found : NONE;
}

/* The arc that this one just goes on as, or comes from, whatever their lanes; or NONE. */
static int continuation(const Layout *layout, int arc, bool ahead) {
    int other = sole_neighbor(layout, arc, ahead);
    bool goes_on = other != NONE && other != layout->arcs.items[arc].twin &&
                   sole_neighbor(layout, other, !ahead) == arc;
    return goes_on ? other : NONE;
}

/* Streets that cross have a junction even where no turn is allowed. */
static bool ends_roads(const Layout *layout, const Vertex *vertex) {
    const Arc *arcs = layout->arcs.items;
    bool ends = vertex->lights || vertex->ring_length > 0;
    int arms = 0;
    for (int in = vertex->first_in; in != NONE; in = arcs[in].next_in) {
        int next = continuation(layout, in, true);
        ends |= arcs[in].driven && (next == NONE || arcs[next].lanes != arcs[in].lanes);
        arms += arcs[in].driven;
    }
    for (int out = vertex->first_out; out != NONE; out = arcs[out].next_out) {
        ends |= arcs[out].driven && continuation(layout, out, false) == NONE;
        arms += arcs[out].driven && (arcs[out].twin == NONE || !arcs[arcs[out].twin].driven);
    }
    return ends || arms > 3;
}

static int next_on_ring(const Layout *layout, int arc) {
    const Arc *arcs = layout->arcs.items;
    int out = layout->vertices.items[arcs[arc].to].first_out;
    while (out != NONE && !(arc_street(layout, &arcs[out])->roundabout && arcs[out].twin == NONE &&
                            arc_leads_into(layout, arc, out))) {
        out = arcs[out].next_out;
    }
    return out;
}

static int lane_ends_at(const Layout *layout, const Vertex *vertex) {
    const Arc *arcs = layout->arcs.items;
    int count = 0;
    for (int in = vertex->first_in; in != NONE; in = arcs[in].next_in) {
        count += arcs[in].lanes;
    }
    for (int out = vertex->first_out; out != NONE; out = arcs[out].next_out) {
        count += arcs[out].lanes;
    }
    return count;
}

/* The way round, if the arc is part of a roundabout that can be one junction. Else 0. */
static double measure_ring(const Layout *layout, int start) {
    double length = 0;
    int lane_ends = 0;
    int arc = start;
    do {
        const Arc *own = &layout->arcs.items[arc];
        const Vertex *vertex = &layout->vertices.items[own->from];
        length += own->length;
        lane_ends += MAX(lane_ends_at(layout, vertex) - 2 * own->lanes, 1);
        arc = next_on_ring(layout, arc);
        if (arc == NONE || vertex->lights || vertex->ring_length > 0 || length > LONGEST_RING ||
            lane_ends > MAX_JUNCTION_LANES) {
            return 0;
        }
    } while (arc != start);
    return length;
}

static void find_rings(const Layout *layout) {
    Arc *arcs = layout->arcs.items;
    for (int start = 0; start < (int)layout->arcs.count; start++) {
        double length =
            arc_street(layout, &arcs[start])->roundabout ? measure_ring(layout, start) : 0;
        double position = 0;
        for (int arc = start; length > 0 && !arcs[arc].circles; arc = next_on_ring(layout, arc)) {
            Vertex *vertex = &layout->vertices.items[arcs[arc].from];
            arcs[arc].circles = true;
            vertex->ring_length = length;
            vertex->ring_position = position;
            position += arcs[arc].length;
        }
    }
}

static bool add_road(Layout *layout, int arc) {
    Arc *arcs = layout->arcs.items;
    Road road = {(int)layout->chain.count, .from = arcs[arc].from, .lanes = arcs[arc].lanes};
    for (; arc != NONE; road.count++) {
        if (!ARRAY_PUSH(&layout->chain, arc)) {
            return false;
        }
        arcs[arc].road = (int)layout->roads.count;
        arcs[arc].offset = road.length;
        road.length += arcs[arc].length;
        road.to = arcs[arc].to;
        arc = layout->vertices.items[road.to].ends_roads ? NONE : continuation(layout, arc, true);
    }
    return ARRAY_PUSH(&layout->roads, road);
}

/* False for a circle without any junction, after it has been given one. */
static bool covers_all_arcs(const Layout *layout) {
    Arc *arcs = layout->arcs.items;
    bool all = true;
    for (int start = 0; start < (int)layout->arcs.count; start++) {
        if (arcs[start].driven && arcs[start].road == NONE) {
            layout->vertices.items[arcs[start].from].ends_roads = true;
            all = false;
        }
        for (int arc = start; arc != NONE && arcs[arc].driven && arcs[arc].road == NONE;
             arc = continuation(layout, arc, true)) {
            arcs[arc].road = 0;
            if (arcs[arc].twin != NONE) {
                arcs[arcs[arc].twin].road = 0;
            }
        }
    }
    return all;
}

static bool chain_arcs(Layout *layout) {
    for (size_t i = 0; i < layout->vertices.count; i++) {
        layout->vertices.items[i].ends_roads = ends_roads(layout, &layout->vertices.items[i]);
    }
    bool ok = true;
    do {
        layout->roads.count = layout->chain.count = 0;
        for (size_t i = 0; i < layout->arcs.count; i++) {
            layout->arcs.items[i].road = NONE;
        }
        for (int i = 0; ok && i < (int)layout->arcs.count; i++) {
            const Arc *arc = &layout->arcs.items[i];
            ok = !arc->driven || !layout->vertices.items[arc->from].ends_roads ||
                 add_road(layout, i);
        }
    } while (ok && !covers_all_arcs(layout));
    return ok;
}

/* A short lane for turning would put another junction right before the crossing. */
static void drop_extra_lanes(const Layout *layout) {
    Arc *arcs = layout->arcs.items;
    for (size_t i = 0; i < layout->roads.count; i++) {
        const Road *road = &layout->roads.items[i];
        int before = continuation(layout, road_first_arc(layout, road), false);
        int after = continuation(layout, road_last_arc(layout, road), true);
        int lanes =
            MAX(before == NONE ? 0 : arcs[before].lanes, after == NONE ? 0 : arcs[after].lanes);
        for (int j = 0; road->length < SHORTEST_EXTRA_LANE && lanes > 0 && j < road->count; j++) {
            arcs[layout->chain.items[road->first + j]].lanes = MIN(road->lanes, lanes);
        }
    }
}

int junction_vertex(const Layout *layout, int vertex) {
    while (layout->vertices.items[vertex].parent != vertex) {
        vertex = layout->vertices.items[vertex].parent;
    }
    return vertex;
}

static bool stands_alone(const Vertex *vertex) {
    return vertex->arms == 1 || vertex->at_edge || vertex->ring_length > 0;
}

/* Makes one junction of the road and its two ends, if it is that short and they are not too large.
 */
static void try_joining(const Layout *layout, Road *road) {
    Vertex *vertices = layout->vertices.items;
    Vertex *a = &vertices[junction_vertex(layout, road->from)];
    Vertex *b = &vertices[junction_vertex(layout, road->to)];
    Vector low = {MIN(a->low.x, b->low.x), MIN(a->low.y, b->low.y)};
    Vector high = {MAX(a->high.x, b->high.x), MAX(a->high.y, b->high.y)};
    bool both_lit = vertices[road->from].lights && vertices[road->to].lights;
    int lane_ends = a->lane_ends + (a == b ? 0 : b->lane_ends) - 2 * road->lanes;
    road->inner = layout->arcs.items[road_first_arc(layout, road)].circles ||
                  (road->length < (both_lit ? ONE_SET_OF_LIGHTS : SHORTEST_ROAD) &&
                   !stands_alone(a) && !stands_alone(b) &&
                   (a == b || (lane_ends <= MAX_JUNCTION_LANES &&
                               vector_distance(low, high) <=
                                   (both_lit ? WIDEST_WITH_LIGHTS : WIDEST_JUNCTION))));
    if (road->inner) {
        b->parent = a->parent;
        a->low = low;
        a->high = high;
        a->lane_ends = lane_ends;
        a->signaled |= b->signaled;
    }
}

/* The shortest roads go first. */
static bool gather_junctions(const Layout *layout) {
    for (size_t i = 0; i < layout->vertices.count; i++) {
        Vertex *vertex = &layout->vertices.items[i];
        vertex->parent = (int)i;
        vertex->low = vertex->high = vertex->at;
        vertex->lane_ends = lane_ends_at(layout, vertex);
        vertex->signaled = vertex->lights;
        vertex->first_entry = NONE;
    }
    Heap roads = {0};
    bool ok = true;
    for (int i = 0; ok && i < (int)layout->roads.count; i++) {
        int64_t centimeters = (int64_t)(100 * MIN(layout->roads.items[i].length, LONGEST_RING));
        ok = heap_push(&roads, centimeters << 32 | i, i);
    }
    while (ok && roads.count > 0) {
        try_joining(layout, &layout->roads.items[heap_pop(&roads).item]);
    }
    ARRAY_FREE(&roads);
    return ok;
}

/* The direction in which an arc runs away from the vertex at one of its ends. */
static Vector away_from_end(const Layout *layout, const Arc *arc, bool at_start) {
    double near = at_start ? 0 : arc->length;
    double far = near + (at_start ? 2 : -2) * STREET_CELL_METERS;
    return vector_unit(vector_minus(arc_ray(layout, arc, far).at, arc_ray(layout, arc, near).at));
}

/* How far from the vertex a street has to be to lie clear of another. */
static double clearance(const Layout *layout, const Arc *own, Vector away, const Arc *other,
                        bool at_start) {
    Vector aside = away_from_end(layout, other, at_start);
    double cosine = vector_dot(away, aside);
    double sine = fabs(vector_cross(away, aside));
    double width = half_width(arc_street(layout, other));
    return other->street == own->street ? 0
           : cosine <= 0                ? width * sine
                         : (width + half_width(arc_street(layout, own)) * cosine) / MAX(sine, 0.01);
}

/* In whole lanes, so that the way straight across a junction is a whole number of slots. */
static double setback(const Layout *layout, const Road *road, bool at_start) {
    const Arc *arcs = layout->arcs.items;
    const Vertex *vertex = &layout->vertices.items[at_start ? road->from : road->to];
    const Arc *own = &arcs[at_start ? road_first_arc(layout, road) : road_last_arc(layout, road)];
    Vector away = away_from_end(layout, own, at_start);
    double meters = 0;
    for (int in = vertex->first_in; in != NONE; in = arcs[in].next_in) {
        meters = MAX(meters, clearance(layout, own, away, &arcs[in], false));
    }
    for (int out = vertex->first_out; out != NONE; out = arcs[out].next_out) {
        meters = MAX(meters, clearance(layout, own, away, &arcs[out], true));
    }
    return vertex->at_edge ? 0
                           : MIN(ceil((meters + 1) / LANE_METERS) * LANE_METERS, FARTHEST_SETBACK);
}

static void measure_links(const Layout *layout, Road *road) {
    double before = setback(layout, road, true);
    double after = setback(layout, road, false);
    double spare = MAX(road->length - (MIN_LINK_SLOTS - 0.5) * STREET_CELL_METERS,
                       MIN(road->length / 2, STREET_CELL_METERS));
    double share = before + after > spare ? spare / (before + after) : 1;
    road->begin = share * before;
    road->end = road->length - share * after;
    /* A roundabout's slots are only those of its ring. */
    double meters = (layout->vertices.items[road->to].ring_length > 0 ? road->length : road->end) -
                    (layout->vertices.items[road->from].ring_length > 0 ? 0 : road->begin);
    road->slots = MAX((int)(meters / STREET_CELL_METERS + 0.5), layout->shortest_link);
}

bool roads_create(Layout *layout) {
    find_rings(layout);
    if (!chain_arcs(layout)) {
        return false;
    }
    drop_extra_lanes(layout);
    if (!chain_arcs(layout) || !gather_junctions(layout)) {
        return false;
    }
    for (int i = (int)layout->roads.count - 1; i >= 0; i--) {
        Road *road = &layout->roads.items[i];
        Vertex *to = &layout->vertices.items[junction_vertex(layout, road->to)];
        if (!road->inner) {
            measure_links(layout, road);
            road->next_entry = to->first_entry;
            to->first_entry = i;
        }
    }
    return true;
}
