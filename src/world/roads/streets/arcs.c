/* The streets as a directed graph: which arc leads into which, where drivers may turn round, and
 * which arcs lie in a pocket that has no way in or no way out. */
#include "world/roads/streets/layout.h"

#include <string.h>

/* A dead end that is shorter than this is part of the junction, and nobody drives into it. */
#define STUB_METERS 12.0

/* So far before the map's edge, a two-way street gets a place to turn round. */
#define TURNING_METERS (3.5 * STREET_CELL_METERS)

Ray arc_ray(const Layout *layout, const Arc *arc, double meters) {
    double along = arc->start + CLAMP(meters, 0, arc->length);
    if (!arc->reverse) {
        return ruler_ray(&layout->ruler, arc->street, along);
    }
    Ray ray =
        ruler_ray(&layout->ruler, arc->street, ruler_length(&layout->ruler, arc->street) - along);
    return (Ray){ray.at, vector_times(ray.way, -1)};
}

static bool add_vertex(Layout *layout, Vertex vertex) {
    vertex.first_in = vertex.first_out = vertex.first_ban = NONE;
    return ARRAY_PUSH(&layout->vertices, vertex);
}

static bool add_arc(Layout *layout, Arc arc) {
    Vertex *vertices = layout->vertices.items;
    arc.next_out = vertices[arc.from].first_out;
    arc.next_in = vertices[arc.to].first_in;
    arc.driven = arc.turns_back = true;
    vertices[arc.from].first_out = vertices[arc.to].first_in = (int)layout->arcs.count;
    return ARRAY_PUSH(&layout->arcs, arc);
}

/* Both directions of the street between two vertices, which lie so far along it. */
static bool add_stretch(Layout *layout, int number, int from, int to, double start, double end) {
    const Street *street = &layout->map->streets.items[number];
    int first = (int)layout->arcs.count;
    bool two_way = street->lanes > 0 && street->back > 0;
    Arc there = {number,
                 false,
                 start,
                 end - start,
                 from,
                 to,
                 two_way ? first + 1 : NONE,
                 .lanes = street->lanes};
    Arc back = {number,
                true,
                ruler_length(&layout->ruler, number) - end,
                end - start,
                to,
                from,
                two_way ? first : NONE,
                .lanes = street->back};
    return (there.lanes == 0 || add_arc(layout, there)) &&
           (back.lanes == 0 || add_arc(layout, back));
}

static bool is_dead_end(const Vertex *vertex) {
    return vertex->arms == 1 && !vertex->at_edge;
}

static bool add_street(Layout *layout, int number) {
    const Street *street = &layout->map->streets.items[number];
    const Vertex ends[] = {layout->vertices.items[street->from],
                           layout->vertices.items[street->to]};
    double length = ruler_length(&layout->ruler, number);
    if (length < STUB_METERS && (is_dead_end(&ends[0]) || is_dead_end(&ends[1]))) {
        return true;
    }
    int from = street->from;
    double start = 0;
    bool has_room = length >= (1 + ends[0].at_edge + ends[1].at_edge) * TURNING_METERS;
    for (int end = 0; end < 2 && has_room && street->lanes > 0 && street->back > 0; end++) {
        double cut = end ? length - TURNING_METERS : TURNING_METERS;
        int vertex = (int)layout->vertices.count;
        if (!ends[end].at_edge) {
            continue;
        }
        if (!add_vertex(layout, (Vertex){ruler_ray(&layout->ruler, number, cut).at, .arms = 2}) ||
            !add_stretch(layout, number, from, vertex, start, cut)) {
            return false;
        }
        from = vertex;
        start = cut;
    }
    return add_stretch(layout, number, from, street->to, start, length);
}

static bool build_graph(Layout *layout) {
    const StreetMap *map = layout->map;
    layout->next_ban = calloc(map->banned_turns.count + 1, sizeof(int));
    bool ok = layout->next_ban != NULL;
    for (size_t i = 0; ok && i < map->nodes.count; i++) {
        const StreetNode *node = &map->nodes.items[i];
        bool at_edge =
            node->at_edge && (node->arm_count == 1 || street_map_is_one_way_end(map, (int)i));
        ok = add_vertex(layout, (Vertex){vector_of(node->at), .arms = node->arm_count,
                                         .lights = node->lights && node->arm_count > 1,
                                         .at_edge = at_edge});
    }
    for (int i = 0; ok && i < (int)map->banned_turns.count; i++) {
        Vertex *via = &layout->vertices.items[map->banned_turns.items[i].via];
        layout->next_ban[i] = via->first_ban;
        via->first_ban = i;
    }
    for (int i = 0; ok && i < (int)map->streets.count; i++) {
        ok = add_street(layout, i);
    }
    return ok;
}

/* Into the other direction of the same street, or from one half of a forking street into the other.
 */
static bool is_u_turn(const Layout *layout, int from, int to) {
    const Arc *arcs = layout->arcs.items;
    const Vertex *vertex = &layout->vertices.items[arcs[from].to];
    if (arcs[from].twin != NONE || arcs[to].twin != NONE || vertex->arms != 3 ||
        arc_street(layout, &arcs[to])->roundabout) {
        return arcs[from].twin == to;
    }
    bool forks = false;
    for (int arc = vertex->first_out; arc != NONE; arc = arcs[arc].next_out) {
        forks |= arcs[arc].twin != NONE;
    }
    return forks && vector_dot(arc_ray(layout, &arcs[from], arcs[from].length).way,
                               arc_ray(layout, &arcs[to], 0).way) < -0.3;
}

bool arc_leads_into(const Layout *layout, int from, int to) {
    const Arc *arcs = layout->arcs.items;
    const Vertex *vertex = &layout->vertices.items[arcs[from].to];
    if (arcs[from].to != arcs[to].from || vertex->at_edge || !arcs[from].driven ||
        !arcs[to].driven) {
        return false;
    }
    for (int ban = vertex->first_ban; ban != NONE && arcs[from].twin != to;
         ban = layout->next_ban[ban]) {
        BannedTurn turn = layout->map->banned_turns.items[ban];
        if (turn.from == arcs[from].street && turn.to == arcs[to].street) {
            return false;
        }
    }
    return arcs[from].turns_back || !is_u_turn(layout, from, to);
}

/* Searches over the arcs that are open to buses, or to cars. Each array has room for all. */
typedef struct Survey {
    const Layout *layout;
    bool for_cars;
    int *component; /* room for a list of arcs that all lead to each other */
    int *order, *stack, *cursor;
    uint8_t *marks;
} Survey;

enum { SEEN = 1, ENTERED = 2, LEFT = 4, ON_ROUND = 8, CONNECTED = ENTERED | LEFT };

static bool is_open(const Survey *survey, int arc) {
    const Arc *own = &survey->layout->arcs.items[arc];
    return own->driven && !(survey->for_cars && arc_street(survey->layout, own)->buses_only);
}

static int first_neighbor(const Layout *layout, int arc, bool ahead) {
    const Arc *own = &layout->arcs.items[arc];
    return ahead ? layout->vertices.items[own->to].first_out
                 : layout->vertices.items[own->from].first_in;
}

/* A depth-first search with or against the traffic, over the arcs that lack the `mark`. It gives
 * them the mark, and unless `finished` is NULL lists them as it is done with them. */
static int flood(const Survey *survey, int start, bool ahead, uint8_t mark, int *finished) {
    const Layout *layout = survey->layout;
    int depth = 0;
    int count = 0;
    for (int next = start; next != NONE || depth > 0;) {
        if (next != NONE && !(survey->marks[next] & mark) && is_open(survey, next)) {
            survey->marks[next] |= mark;
            survey->cursor[next] = first_neighbor(layout, next, ahead);
            survey->stack[depth++] = next;
        }
        next = NONE;
        int arc = depth > 0 ? survey->stack[depth - 1] : NONE;
        int other = arc == NONE ? NONE : survey->cursor[arc];
        if (other != NONE) {
            survey->cursor[arc] =
                ahead ? layout->arcs.items[other].next_out : layout->arcs.items[other].next_in;
            next = arc_leads_into(layout, ahead ? arc : other, ahead ? other : arc) ? other : NONE;
        } else if (arc != NONE) {
            depth--;
            if (finished) {
                finished[count++] = arc;
            }
        }
    }
    return count;
}

/* Marks the arcs ON_ROUND with Kosaraju's algorithm for strongly connected components. Returns an
 * arc of the longest such component, or NONE. */
static int find_rounds(const Survey *survey) {
    const Layout *layout = survey->layout;
    int count = 0;
    for (int arc = 0; arc < (int)layout->arcs.count; arc++) {
        count += flood(survey, arc, true, SEEN, survey->order + count);
    }
    memset(survey->marks, 0, layout->arcs.count);
    int best = NONE;
    double longest = 0;
    while (count-- > 0) {
        int arc = survey->order[count];
        int size = flood(survey, arc, false, SEEN, survey->component);
        double length = 0;
        for (int i = 0; i < size && (size > 1 || arc_leads_into(layout, arc, arc)); i++) {
            survey->marks[survey->component[i]] |= ON_ROUND;
            length += layout->arcs.items[survey->component[i]].length;
        }
        best = length > longest ? arc : best;
        longest = MAX(longest, length);
    }
    return best;
}

/* An arc is CONNECTED if one can get to it, and on from it, from and to the main part of the town
 * or the map's edge. */
static void find_connected(const Survey *survey) {
    const Layout *layout = survey->layout;
    memset(survey->marks, 0, layout->arcs.count);
    int town = find_rounds(survey);
    for (int arc = 0; arc < (int)layout->arcs.count; arc++) {
        if (arc == town || layout->vertices.items[layout->arcs.items[arc].from].at_edge) {
            flood(survey, arc, true, ENTERED, NULL);
        }
        if (arc == town || layout->vertices.items[layout->arcs.items[arc].to].at_edge) {
            flood(survey, arc, false, LEFT, NULL);
        }
    }
}

static bool is_connected(const Survey *survey, int arc) {
    return (survey->marks[arc] & CONNECTED) == CONNECTED;
}

static void prune_pockets(const Survey *survey) {
    find_connected(survey);
    for (int arc = 0; arc < (int)survey->layout->arcs.count; arc++) {
        survey->layout->arcs.items[arc].driven = is_connected(survey, arc);
    }
}

/* Whether a driver on `from` has a way on by `to` that stays on the map. */
static bool is_way_on(const Layout *layout, int from, int to) {
    const Arc *arcs = layout->arcs.items;
    return arc_leads_into(layout, from, to) && !is_u_turn(layout, from, to) &&
           (!layout->vertices.items[arcs[to].to].at_edge || arcs[from].twin == NONE) &&
           (!arc_street(layout, &arcs[to])->buses_only ||
            arc_street(layout, &arcs[from])->buses_only);
}

/* Drivers turn round only where there is no other way on, or none into the other direction. */
static bool needs_u_turn(const Layout *layout, int arc) {
    const Arc *arcs = layout->arcs.items;
    const Vertex *vertex = &layout->vertices.items[arcs[arc].to];
    int twin = arcs[arc].twin;
    bool way_on = false;
    bool way_back = twin == NONE;
    for (int out = vertex->first_out; out != NONE; out = arcs[out].next_out) {
        way_on |= is_way_on(layout, arc, out);
    }
    for (int in = vertex->first_in; twin != NONE && in != NONE; in = arcs[in].next_in) {
        way_back |= in != arc && arc_leads_into(layout, in, twin) &&
                    (!arc_street(layout, &arcs[in])->buses_only ||
                     arc_street(layout, &arcs[twin])->buses_only);
    }
    return !way_on || !way_back;
}

/* Pockets are what is cut off even if drivers may turn round anywhere. Then they lose that freedom,
 * but for the streets that would be cut off without it. */
static void settle_turns(Survey *survey) {
    const Layout *layout = survey->layout;
    Arc *arcs = layout->arcs.items;
    int count = (int)layout->arcs.count;
    prune_pockets(survey);
    for (int arc = 0; arc < count; arc++) {
        arcs[arc].turns_back = needs_u_turn(layout, arc);
    }
    find_connected(survey);
    for (int arc = 0; arc < count; arc++) {
        int twin = arcs[arc].twin;
        arcs[arc].turns_back |=
            !is_connected(survey, arc) || (twin != NONE && !is_connected(survey, twin));
    }
    prune_pockets(survey);
    survey->for_cars = true;
    find_connected(survey);
    for (int arc = 0; arc < count; arc++) {
        arcs[arc].for_cars = is_connected(survey, arc);
        arcs[arc].on_round = arcs[arc].for_cars && (survey->marks[arc] & ON_ROUND);
    }
}

bool arcs_create(Layout *layout) {
    if (!build_graph(layout)) {
        return false;
    }
    size_t count = layout->arcs.count + 1;
    int *numbers = calloc(4 * count, sizeof(int));
    uint8_t *marks = calloc(count, 1);
    bool ok = numbers && marks;
    if (ok) {
        settle_turns(&(Survey){layout, false, numbers, numbers + count, numbers + 2 * count,
                               numbers + 3 * count, marks});
    }
    free(numbers);
    free(marks);
    return ok;
}
