/* The paths across one junction: from each lane in to each road out that the turns allow. */
#include "world/roads/streets/layout.h"

#include <math.h>

enum {
    MIN_RING_SLOTS = 4,
    CURVE_PIECES = 8,  /* straight ones, that stand for a curve */
    SORTING_SLOTS = 8, /* on a shorter road, there is no time to change to the proper lane */
};

/* Cosines. A gentler bend is no turn, and a sharper one is a U-turn. */
#define STRAIGHT_ON 0.82
#define TURNING_BACK (-0.87)

/* Paths from one lane share their slots for as long as they are this close. */
#define SAME_SLOT_METERS 2.0

/* A road that a search has got to, from the junction's entry. */
typedef struct Reached {
    int road;
    int previous; /* a place in the same list, or NONE */
    double meters;
    bool done;
} Reached;

typedef struct Builder {
    Layout *layout;
    Network *network;
    const Vertex *vertex;
    Junction *junction;
    int number;
    ARRAY(Reached) reached;
    ARRAY(Vector) curve;
    ARRAY(Sweep) sweeps;
} Builder;

/* From one road to another. Lanes are counted from the curb. */
typedef struct Movement {
    const Road *entry, *exit;
    int reached; /* the exit's place in that list */
    Turn turn;
    double bend; /* grows with the angle toward the curb, from -2 to 2 */
} Movement;

static Ray stop_line(const Layout *layout, const Road *road, int lane) {
    return road_lane_ray(layout, road, lane, road->end);
}

static Ray start_line(const Layout *layout, const Road *road, int lane) {
    return road_lane_ray(layout, road, lane, road->begin);
}

/* A way through a street for buses would close the turn to cars, so any other is better. */
static double cost_of(const Layout *layout, const Road *road) {
    bool for_buses = arc_street(layout, road_arc(layout, road, 0))->buses_only;
    return road->inner ? road->length + (for_buses ? 1000 : 0) : 0;
}

static bool reach_onward(Builder *builder, int place) {
    const Layout *layout = builder->layout;
    Reached from = builder->reached.items[place];
    const Road *road = &layout->roads.items[from.road];
    bool ok = true;
    for (int arc = layout->vertices.items[road->to].first_out; ok && arc != NONE;
         arc = layout->arcs.items[arc].next_out) {
        if (!arc_leads_into(layout, road_last_arc(layout, road), arc)) {
            continue;
        }
        int next = layout->arcs.items[arc].road;
        Reached way = {next, place, from.meters + cost_of(layout, &layout->roads.items[next]),
                       !layout->roads.items[next].inner};
        size_t known = 1;
        while (known < builder->reached.count && builder->reached.items[known].road != next) {
            known++;
        }
        if (known == builder->reached.count) {
            ok = ARRAY_PUSH(&builder->reached, way);
        } else if (way.meters < builder->reached.items[known].meters) {
            builder->reached.items[known] = way;
        }
    }
    return ok;
}

/* Dijkstra's algorithm over the few roads within the junction. */
static bool find_exits(Builder *builder, int entry) {
    builder->reached.count = 0;
    bool ok = ARRAY_PUSH(&builder->reached, (Reached){entry, NONE, 0, false});
    for (int nearest = 0; ok && nearest != NONE;) {
        builder->reached.items[nearest].done = true;
        ok = reach_onward(builder, nearest);
        const Reached *all = builder->reached.items;
        nearest = NONE;
        for (int i = 0; i < (int)builder->reached.count; i++) {
            bool nearer = !all[i].done && (nearest == NONE || all[i].meters < all[nearest].meters);
            nearest = nearer ? i : nearest;
        }
    }
    return ok;
}

static Movement movement_to(const Builder *builder, int reached) {
    const Layout *layout = builder->layout;
    const Road *entry = &layout->roads.items[builder->reached.items[0].road];
    const Road *exit = &layout->roads.items[builder->reached.items[reached].road];
    Vector in = stop_line(layout, entry, 0).way;
    Vector out = start_line(layout, exit, 0).way;
    double cosine = vector_dot(in, out);
    bool to_curb = (vector_cross(in, out) > 0) != builder->network->keeps_left;
    Turn turn = cosine > STRAIGHT_ON    ? TURN_NONE
                : cosine < TURNING_BACK ? TURN_BACK
                : to_curb               ? TURN_RIGHT
                                        : TURN_LEFT;
    return (Movement){entry, exit, reached, turn,
                      to_curb && turn != TURN_BACK ? 1 - cosine : cosine - 1};
}

/* A cubic Bezier curve. For a U-turn, it swings out by about a lane. */
static bool add_bend(Builder *builder, Ray from, Ray to) {
    double reach = vector_distance(from.at, to.at) / 3;
    reach = vector_dot(from.way, to.way) < TURNING_BACK ? MAX(reach, 1.5 * LANE_METERS) : reach;
    Vector first = vector_along(from.at, from.way, reach);
    Vector second = vector_along(to.at, to.way, -reach);
    bool ok = true;
    for (int i = 1; ok && i <= CURVE_PIECES; i++) {
        double share = (double)i / CURVE_PIECES;
        Vector middle = vector_between(first, second, share);
        Vector early = vector_between(vector_between(from.at, first, share), middle, share);
        Vector late = vector_between(middle, vector_between(second, to.at, share), share);
        ok = ARRAY_PUSH(&builder->curve, vector_between(early, late, share));
    }
    return ok;
}

/* Draws the curve on from `*at`, by way of the inner roads up to that place of `reached`. It cuts
 * across short ones, whose length since `*at` it adds up in `*skipped`. */
static bool add_inner_roads(Builder *builder, int reached, int lane, Ray *at, double *skipped) {
    if (reached == 0) {
        return true;
    }
    const Road *road = &builder->layout->roads.items[builder->reached.items[reached].road];
    bool ok = add_inner_roads(builder, builder->reached.items[reached].previous, lane, at, skipped);
    *skipped += road->length;
    if (ok && *skipped > 1.5 * STREET_CELL_METERS) {
        Ray middle =
            road_lane_ray(builder->layout, road, MIN(lane, road->lanes - 1), road->length / 2);
        ok = add_bend(builder, *at, middle);
        *at = middle;
        *skipped = road->length / 2;
    }
    return ok;
}

static double curve_length(const Builder *builder) {
    double length = 0;
    for (size_t i = 1; i < builder->curve.count; i++) {
        length += vector_distance(builder->curve.items[i - 1], builder->curve.items[i]);
    }
    return length;
}

/* Goes along the curve once. */
typedef struct CurveWalk {
    const Vector *next, *last;
    Vector at;
} CurveWalk;

static Vector walk_on(CurveWalk *walk, double meters) {
    double left = vector_distance(walk->at, *walk->next);
    while (left <= meters && walk->next < walk->last) {
        meters -= left;
        walk->at = *walk->next++;
        left = vector_distance(walk->at, *walk->next);
    }
    walk->at = left <= meters ? *walk->next : vector_between(walk->at, *walk->next, meters / left);
    return walk->at;
}

/* The slot that an earlier path from the same link has at this step, if the two have been the same
 * so far and are still close; or NONE. */
static int shared_slot(const Network *network, const Path *path, int step, Vector at) {
    const Link *entry = &network->links.items[path->entry];
    for (int i = entry->first_path; i < entry->first_path + entry->path_count; i++) {
        const Path *other = &network->paths.items[i];
        if (step < other->length && (step == 0 || path_slot(network, other, step - 1) ==
                                                      path_slot(network, path, step - 1))) {
            int slot = path_slot(network, other, step);
            Pose pose = network->sites.items[slot].pose;
            Vector there = vector_times((Vector){pose.x, pose.y}, STREET_CELL_METERS);
            if (vector_distance(at, there) < SAME_SLOT_METERS) {
                return slot;
            }
        }
    }
    return NONE;
}

/* It has the limit of the faster of the two streets, and lies as high as the higher. */
static bool add_slot_across(const Builder *builder, const Movement *movement, Ray ray) {
    const Layout *layout = builder->layout;
    const Street *in =
        arc_street(layout, &layout->arcs.items[road_last_arc(layout, movement->entry)]);
    const Street *out =
        arc_street(layout, &layout->arcs.items[road_first_arc(layout, movement->exit)]);
    int faster = (int)((out->limit > in->limit ? out : in) - layout->map->streets.items);
    if (!layout_add_slot(layout, builder->number, ray, faster)) {
        return false;
    }
    builder->network->sites.items[builder->network->sites.count - 1].layer =
        MAX(in->layer, out->layer);
    return true;
}

static bool add_steps_on_curve(Builder *builder, const Movement *movement, int lane, Path *path) {
    const Layout *layout = builder->layout;
    Network *network = builder->network;
    Ray at = stop_line(layout, movement->entry, lane);
    Ray end = start_line(layout, movement->exit, path->exit - movement->exit->first_link);
    builder->curve.count = 0;
    bool ok = ARRAY_PUSH(&builder->curve, at.at) &&
              add_inner_roads(builder, builder->reached.items[movement->reached].previous, lane,
                              &at, &(double){0}) &&
              add_bend(builder, at, end);
    if (!ok) {
        return false;
    }
    double meters = curve_length(builder);
    path->length = (int16_t)MAX(meters / STREET_CELL_METERS + 0.5, 1);
    const Vector *curve = builder->curve.items;
    CurveWalk walk = {curve + 1, curve + builder->curve.count - 1, curve[0]};
    for (int step = 0; ok && step < path->length; step++) {
        Sweep sweep = {.entry = path->entry, .points = {walk.at}};
        for (int i = 1; i < SWEEP_POINTS; i++) {
            sweep.points[i] = walk_on(&walk, meters / path->length / (SWEEP_POINTS - 1));
        }
        const Vector *middle = &sweep.points[SWEEP_POINTS / 2];
        Ray ray = {*middle, vector_unit(vector_minus(middle[1], middle[-1]))};
        sweep.slot = shared_slot(network, path, step, ray.at);
        if (sweep.slot == NONE) {
            sweep.slot = (int)network->slots.count;
            ok = add_slot_across(builder, movement, ray);
        }
        ok = ok && ARRAY_PUSH(&network->steps, (PathStep){sweep.slot, EAST}) &&
             ARRAY_PUSH(&builder->sweeps, sweep);
    }
    return ok;
}

static int ring_slots(const Vertex *vertex) {
    return MAX((int)(vertex->ring_length / STREET_CELL_METERS + 0.5), MIN_RING_SLOTS);
}

/* The first slot of its ring after a vertex, counted from 0. */
static int ring_place(const Vertex *vertex) {
    int slots = ring_slots(vertex);
    return (int)(vertex->ring_position / vertex->ring_length * slots + 0.5) % slots;
}

static bool add_steps_on_ring(const Builder *builder, const Movement *movement, Path *path) {
    const Vertex *vertices = builder->layout->vertices.items;
    int slots = ring_slots(builder->vertex);
    int first = ring_place(&vertices[movement->entry->to]);
    path->length =
        (int16_t)((ring_place(&vertices[movement->exit->from]) - first + slots - 1) % slots + 1);
    bool ok = true;
    for (int step = 0; ok && step < path->length; step++) {
        ok = ARRAY_PUSH(&builder->network->steps,
                        (PathStep){builder->junction->first + (first + step) % slots, EAST});
    }
    return ok;
}

static const Arc *ring_arc(const Layout *layout, const Vertex *from) {
    const Arc *arc = &layout->arcs.items[from->first_out];
    while (!arc->circles) {
        arc = &layout->arcs.items[arc->next_out];
    }
    return arc;
}

/* Everyone drives in single file on the outer lane. */
static bool add_ring_slots(const Builder *builder) {
    const Layout *layout = builder->layout;
    const Vertex *vertex = builder->vertex;
    while (vertex->ring_position > 0) {
        vertex = &layout->vertices.items[ring_arc(layout, vertex)->to];
    }
    int slots = ring_slots(vertex);
    bool ok = true;
    for (int i = 0; ok && i < slots; i++) {
        double position = (i + 0.5) * vertex->ring_length / slots;
        const Arc *arc = ring_arc(layout, vertex);
        while (position > vertex->ring_position + arc->length) {
            vertex = &layout->vertices.items[arc->to];
            arc = ring_arc(layout, vertex);
        }
        Ray ray = road_lane_ray(layout, &layout->roads.items[arc->road], 0,
                                position - vertex->ring_position);
        ok = layout_add_slot(layout, builder->number, ray, arc->street);
    }
    return ok;
}

/* For the path that is added next. */
static bool add_passages(const Builder *builder, const Movement *movement) {
    const Layout *layout = builder->layout;
    const Reached *reached = builder->reached.items;
    bool ok = true;
    for (int at = reached[movement->reached].previous; at > 0; at = reached[at].previous) {
        const Road *road = &layout->roads.items[reached[at].road];
        for (int i = 0; ok && i < road->count; i++) {
            Passage passage = {(int)builder->network->paths.count,
                               layout->arcs.items[layout->chain.items[road->first + i]].street};
            ok = ARRAY_PUSH(&builder->network->passages, passage);
        }
    }
    return ok;
}

static bool add_path(Builder *builder, const Movement *movement, int lane, int exit_lane) {
    Network *network = builder->network;
    Path path = {.entry = movement->entry->first_link + lane,
                 .exit = movement->exit->first_link + exit_lane,
                 .first = (int)network->steps.count,
                 .turn = (int8_t)movement->turn,
                 .circular = builder->junction->circular};
    bool ok = path.circular ? add_steps_on_ring(builder, movement, &path)
                            : add_steps_on_curve(builder, movement, lane, &path);
    network->links.items[path.entry].path_count++;
    return ok && add_passages(builder, movement) && ARRAY_PUSH(&network->paths, path);
}

/* All lanes go the main way, which is the first. Other turns are made from the outermost lane on
 * their side, and by those who did not get into it. */
static bool is_proper_lane(const Builder *builder, const Movement *all, const Movement *movement,
                           int lane) {
    return movement == all || builder->junction->circular ||
           movement->entry->slots < SORTING_SLOTS ||
           lane == (movement->bend > all->bend ? 0 : movement->entry->lanes - 1);
}

/* Adds a movement's usual paths from a lane, or the others. A bus must get to a stop at the curb,
 * and a roundabout counts its load by all its exits. */
static bool add_paths(Builder *builder, const Movement *all, const Movement *movement, int lane,
                      bool usual) {
    int last = movement->exit->lanes - 1;
    int nearest = movement != all ? (movement->bend > all->bend ? 0 : last) : MIN(lane, last);
    nearest = builder->junction->circular ? 0 : nearest;
    bool proper = is_proper_lane(builder, all, movement, lane);
    bool ok = proper != usual || add_path(builder, movement, lane, nearest);
    if (ok && usual && proper && nearest > 0 && movement->exit->slots < SORTING_SLOTS) {
        ok = add_path(builder, movement, lane, 0);
    }
    for (int other = 1; ok && !usual && builder->junction->circular && other <= last; other++) {
        ok = add_path(builder, movement, lane, other);
    }
    return ok;
}

/* The straightest way on, unless a wider one is nearly as straight. */
static double mainness(const Movement *movement) {
    return 0.2 * MIN(movement->exit->lanes, movement->entry->lanes) - fabs(movement->bend);
}

static bool add_entry(Builder *builder, int entry) {
    if (!find_exits(builder, entry)) {
        return false;
    }
    Movement movements[MAX_JUNCTION_LANES];
    int count = 0;
    for (int i = 1; i < (int)builder->reached.count; i++) {
        if (!builder->layout->roads.items[builder->reached.items[i].road].inner) {
            Movement movement = movement_to(builder, i);
            bool is_main = count == 0 || mainness(&movement) > mainness(&movements[0]);
            movements[count] = is_main && count > 0 ? movements[0] : movement;
            movements[is_main ? 0 : count] = movement;
            count++;
        }
    }
    const Road *road = &builder->layout->roads.items[entry];
    bool ok = true;
    for (int lane = 0; lane < road->lanes; lane++) {
        Link *link = &builder->network->links.items[road->first_link + lane];
        link->first_path = (int)builder->network->paths.count;
        link->goes_straight = count > 0 && movements[0].turn == TURN_NONE;
        for (int i = 0; ok && i < 2 * count; i++) {
            ok = add_paths(builder, movements, &movements[i % count], lane, i < count);
            link->usual_paths = i < count ? link->path_count : link->usual_paths;
        }
    }
    return ok;
}

/* 0 for two roads that come toward each other, 1 if they cross, and 2 if they merge. */
static double discord(const Layout *layout, const Road *a, const Road *b) {
    return 1 + vector_dot(stop_line(layout, a, 0).way, stop_line(layout, b, 0).way);
}

static int importance(const Layout *layout, const Road *road) {
    return 8 * (int)arc_street(layout, road_arc(layout, road, road->end))->class + road->lanes;
}

/* Lights have two phases, and go by the `heading` of a link. The main road leads one phase, the
 * road that agrees least with it the other, and the rest join the one that they agree with more. */
static void assign_phases(const Builder *builder) {
    const Layout *layout = builder->layout;
    const Road *roads = layout->roads.items;
    const Road *first = &roads[builder->vertex->first_entry];
    const Road *second = NULL;
    for (int i = builder->vertex->first_entry; i != NONE; i = roads[i].next_entry) {
        first = importance(layout, &roads[i]) > importance(layout, first) ? &roads[i] : first;
    }
    double worst = 1 - STRAIGHT_ON;
    for (int i = builder->vertex->first_entry; i != NONE; i = roads[i].next_entry) {
        if (&roads[i] != first && discord(layout, first, &roads[i]) > worst) {
            second = &roads[i];
            worst = discord(layout, first, second);
        }
    }
    Vector main_way = stop_line(layout, first, 0).way;
    bool main_runs_across =
        fabs(main_way.x) >= fabs(second ? stop_line(layout, second, 0).way.x : main_way.y);
    for (int i = builder->vertex->first_entry; i != NONE; i = roads[i].next_entry) {
        const Road *road = &roads[i];
        bool with_main =
            road == first || !second ||
            (road != second && discord(layout, road, first) <= discord(layout, road, second));
        Vector way = stop_line(layout, road, 0).way;
        Direction heading = with_main == main_runs_across ? (way.x >= 0 ? EAST : WEST)
                                                          : (way.y >= 0 ? SOUTH : NORTH);
        for (int lane = 0; lane < road->lanes; lane++) {
            builder->network->links.items[road->first_link + lane].heading = (int8_t)heading;
        }
    }
}

bool junction_compile(Layout *layout, int vertex, int number) {
    Network *network = layout->network;
    Junction *junction = &network->junctions.items[number];
    Builder builder = {layout, network, &layout->vertices.items[vertex], junction,
                       .number = number};
    junction->first = (int)network->slots.count;
    bool ok = !junction->circular || add_ring_slots(&builder);
    for (int road = builder.vertex->first_entry; ok && road != NONE;
         road = layout->roads.items[road].next_entry) {
        ok = add_entry(&builder, road);
    }
    if (ok && junction->first == (int)network->slots.count) { /* it is known by its first slot */
        const Road *entry = &layout->roads.items[builder.vertex->first_entry];
        ok = layout_add_slot(layout, number, (Ray){builder.vertex->at, {1, 0}},
                             road_arc(layout, entry, entry->end)->street);
    }
    junction->size = (int)network->slots.count - junction->first;
    if (junction->signaled) {
        assign_phases(&builder);
    }
    ok = ok && rivals_add(network, junction, builder.sweeps.items, builder.sweeps.count);
    ARRAY_FREE(&builder.reached);
    ARRAY_FREE(&builder.curve);
    ARRAY_FREE(&builder.sweeps);
    return ok;
}
