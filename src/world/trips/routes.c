/* The A* search (Hart, Nilsson and Raphael). Its nodes are the slots at which a link is entered:
 * the first, and those that a change of lane leads to. */
#include "world/traffic/driving.h"

#include <string.h>

/* Drivers go so many cells out of their way to avoid each of these. */
enum { LANE_CHANGE_CELLS = 2, UNUSUAL_PATH_CELLS = 8 };

/* On a street map, an unusual path is a turn from the wrong lane, which holds up everyone. */
enum { WRONG_LANE_TIME = 120 * FRAME_PARTS };

/* A street that is so many times as slow as the town's mean is jammed. On a street map, whose
 * limits differ widely, it is one that takes twice its time on empty streets and a usual wait at
 * lights. */
enum { JAMMED = 3, USUAL_WAIT = 30 * FRAME_PARTS };

typedef struct Search {
    Router *router;
    const Traffic *traffic;
    const RouteRequest *request;
    int64_t cell_time;    /* at full speed */
    int pace;             /* that speed */
    int64_t guess;        /* for each cell of the beeline that is left */
    int64_t unusual_time; /* for a path that is not usual */
    Beeline to_goal;
    bool heeds_limits, is_exact;
    bool has_landmarks;      /* they take the place of the beeline */
    LandmarkTimes landmarks; /* of the goal */
    int64_t best;            /* the cost of the best way to the goal so far */
    int goal, last_node;     /* of that way */
} Search;

/* A node is named by its slot or, if that is a link's first, by the complement (~) of the link. */
static int node_at(const Network *network, int slot) {
    return slot == link_at(network, slot)->first ? ~slot_link(network, slot) : slot;
}

static int node_slot(const Router *router, int node) {
    return node < 0 ? router->streets[~node].first : node;
}

static SearchLabel *label_of(const Router *router, int node) {
    return node < 0 ? &router->streets[~node].label : &router->labels[node];
}

enum { NO_NODE_BEFORE = INT32_MAX };

/* A node that is being expanded. */
typedef struct Visit {
    int node, link, slot;
    int64_t cost;
} Visit;

static int64_t full_speed_time(int max_speed) {
    return FRAME_PARTS / MAX(max_speed, 1);
}

/* A* finds the very best way if it never guesses too much for the rest, but it then tries most of a
 * busy town. So where a large town is slow as a whole, drivers expect the rest to be slow as well,
 * and settle for a good way. On a large street map they always do. */
static int64_t guess_cell_time(const Search *search) {
    return search->is_exact ? search->cell_time
                            : MAX(search->cell_time, search->router->mean_cell_time * 5 / 4);
}

/* For leaving so many of a link's slots behind, from `from` on. Each driver believes between 3/4
 * and 5/4 of a street's delay, so they do not all swing to the same way when the news changes. */
static ALWAYS_INLINE int64_t link_cost(const Search *search, int link, int from, int cells) {
    int64_t time = cells * search->cell_time;
    if (search->request->shortest) {
        return time;
    }
    const Zones *zones = &search->traffic->zones;
    const Link *lane = &search->traffic->network.links.items[link];
    int pace = search->pace;
    if (search->heeds_limits && cells == lane->length && zones->link_times[link].fastest <= pace) {
        time = zones->link_times[link].time;
    } else if (search->heeds_limits) {
        int beyond = MAX(from + cells - 1 - link_last(lane), 0); /* round a loop */
        time = zones_slots_time(zones, from, from + cells - 1 - beyond, pace) +
               zones_slots_time(zones, lane->first, lane->first + beyond - 1, pace);
    }
    const KnownStreet *street = &search->router->streets[link];
    int64_t delay = MAX((int64_t)cells * street->cell_time - time, 0) * street->trend / 256;
    int64_t belief = 192 + (int64_t)(chance_for(search->request->driver, link) >> 57);
    return time + delay * belief / 256;
}

static int64_t path_cost(const Search *search, int number) {
    const Path *path = &search->traffic->network.paths.items[number];
    const Zones *zones = &search->traffic->zones;
    if (search->request->shortest || !(search->heeds_limits || path->circular)) {
        return path->length * search->cell_time;
    }
    int pace = path->circular ? MIN(search->pace, ROUNDABOUT_SPEED * CELL_PARTS) : search->pace;
    return zones->path_times && zones->path_times[number].fastest <= pace
               ? zones->path_times[number].time
               : zones_path_time(zones, &search->traffic->network, path, pace);
}

/* Whether a car may drive along a link from one slot to another, which may be round a loop. */
static bool is_open(const Traffic *traffic, const Link *link, int from, int to) {
    const Zones *zones = &traffic->zones;
    const Network *network = &traffic->network;
    if (to >= from) {
        return !zones->hold_back || !zones->links[link - network->links.items].barriers ||
               zones_allow_stretch(zones, network, from, to, USER_CAR);
    }
    return link->end == END_LOOP && is_open(traffic, link, from, link_last(link)) &&
           is_open(traffic, link, link->first, to) &&
           (zones_allow_slot(zones, network, link->first, USER_CAR) ||
            !zones_allow_slot(zones, network, link_last(link), USER_CAR));
}

/* Of two nodes that promise the same, the one nearer to the goal comes first. */
enum { TIE_BREAK = 1 << 12 };

static ALWAYS_INLINE bool reach(Search *search, int node, Point position, int64_t cost,
                                int previous, int leg) {
    Router *router = search->router;
    SearchLabel *known = label_of(router, node);
    if (known->search == router->search && (known->done || known->cost <= cost)) {
        return true;
    }
    *known = (SearchLabel){cost, previous, leg, router->search, false};
    if (search->has_landmarks) {
        int64_t time =
            node < 0 ? landmarks_least_time(&router->landmarks[~node], &search->landmarks) : 0;
        time += search->is_exact ? 0 : time / 2; /* for waits and dawdling */
        return heap_push(&router->open, (cost + time) * TIE_BREAK, node);
    }
    int left = beeline_from(&search->to_goal, position);
    int64_t promise = cost + left * search->guess;
    return heap_push(&router->open, promise * TIE_BREAK + MIN(left, TIE_BREAK - 1), node);
}

static bool start_at(Search *search, int slot) {
    return reach(search, node_at(&search->traffic->network, slot),
                 slot_position(search->traffic, slot), 0, NO_NODE_BEFORE, 0);
}

static void try_goal(Search *search, Visit visit) {
    int number = visit.link;
    int slot = visit.slot;
    const Link *link = &search->traffic->network.links.items[number];
    const PlaceSlots *to = search->request->to;
    if (to->slots.count == 1 &&
        (unsigned)(to->slots.items[0] - link->first) >= (unsigned)link->length) {
        return; /* the usual case, in short */
    }
    int goal = place_next_slot(search->request->to, slot);
    if (goal > link_last(link) && link->end == END_LOOP) {
        goal = place_next_slot(search->request->to, link->first);
    }
    if (goal > link_last(link) || !is_open(search->traffic, link, slot, goal)) {
        return;
    }
    int64_t cost =
        visit.cost + link_cost(search, number, slot, link_cells_between(link, slot, goal));
    if (cost < search->best) {
        search->best = cost;
        search->goal = goal;
        search->last_node = visit.node;
    }
}

static bool try_paths(Search *search, Visit visit) {
    const Traffic *traffic = search->traffic;
    const Link *link = &traffic->network.links.items[visit.link];
    const Path *paths = traffic->network.paths.items;
    const KnownStreet *streets = search->router->streets;
    int slot = visit.slot;
    if (traffic->zones.hold_back && !is_open(traffic, link, slot, link_last(link))) {
        return true;
    }
    int64_t at_line = visit.cost + link_cost(search, visit.link, slot, link_last(link) + 1 - slot);
    int64_t aversion = slot == search->request->from ? search->request->aversion : 0;
    int unusual = link->first_path + link->usual_paths;
    for (int leg = link->first_path, end = leg + link->path_count; leg < end; leg++) {
        int exit = paths[leg].exit;
        PREFETCH(&traffic->network.links.items[exit]);
        PREFETCH(&paths[streets[exit].first_path]);
        int64_t cost = at_line + path_cost(search, leg) +
                       (leg >= unusual ? search->unusual_time : 0) +
                       (aversion && !traffic_has_room(traffic, exit, 1) ? aversion : 0);
        if (zones_allow_path(&traffic->zones, leg, USER_CAR) &&
            !reach(search, ~exit, streets[exit].start, cost, visit.node, leg)) {
            return false;
        }
    }
    return true;
}

/* The first slot, from `slot` on, at which that change can be made. On a link that is no loop it
 * may lie behind. */
static int change_slot(const LaneChange *change, int slot) {
    return slot >= change->first && slot <= change->last ? slot : change->first;
}

static bool try_changes(Search *search, Visit visit) {
    int number = visit.link;
    int slot = visit.slot;
    const Link *link = &search->traffic->network.links.items[number];
    const KnownStreet *street = &search->router->streets[number];
    bool ok = true;
    for (int i = street->first_change; ok && i < street->first_change + street->change_count; i++) {
        const LaneChange *change = &search->router->changes.items[i];
        int at = change_slot(change, slot);
        if (is_open(search->traffic, link, slot, at)) {
            int64_t cost = visit.cost +
                           link_cost(search, number, slot, link_cells_between(link, slot, at)) +
                           (1 + LANE_CHANGE_CELLS) * search->cell_time;
            ok = reach(search, node_at(&search->traffic->network, at + change->shift),
                       slot_position(search->traffic, at + change->shift), cost, visit.node, ~i);
        }
    }
    return ok;
}

static bool expand(Search *search, int node) {
    Router *router = search->router;
    const RouteRequest *request = search->request;
    SearchLabel *label = label_of(router, node);
    int link = node < 0 ? ~node : slot_link(&search->traffic->network, node);
    int slot = node_slot(router, node);
    Visit visit = {node, link, slot, label->cost};
    KnownStreet *street = &router->streets[link];
    street->entered = street->search == router->search ? MIN(street->entered, slot) : slot;
    street->search = router->search;
    label->done = true;
    try_goal(search, visit);
    return try_paths(search, visit) &&
           ((request->keeps_lane && slot == request->from) || try_changes(search, visit));
}

/* Numbering the searches saves clearing all labels for each. */
static void begin_search(Router *router, const Network *network) {
    if (++router->search == 0) {
        memset(router->labels, 0, network->slots.count * sizeof(SearchLabel));
        for (size_t i = 0; i < network->links.count; i++) {
            router->streets[i].search = router->streets[i].label.search = 0;
        }
        router->search = 1;
    }
}

static bool trace_back(const Search *search, Route *route) {
    const Router *router = search->router;
    size_t count = 0;
    int start = search->last_node;
    for (; label_of(router, start)->previous != NO_NODE_BEFORE;
         start = label_of(router, start)->previous) {
        count++;
    }
    if (!ARRAY_RESERVE(&route->legs, count)) {
        return false;
    }
    route->legs.count = count;
    route->start = node_slot(router, start);
    route->goal = search->goal;
    for (int at = search->last_node; count > 0; at = label_of(router, at)->previous) {
        route->legs.items[--count] = label_of(router, at)->leg;
    }
    return true;
}

bool route_find(Router *router, const Traffic *traffic, const RouteRequest *request, Route *route,
                bool *found) {
    Search search = {router,
                     traffic,
                     request,
                     .cell_time = full_speed_time(request->max_speed),
                     .pace = MAX(request->max_speed, 1) * CELL_PARTS,
                     .to_goal = beeline_to(traffic, request->to->box),
                     .heeds_limits = traffic->zones.hold_back,
                     .is_exact =
                         request->exact || request->shortest || is_small_town(&traffic->network),
                     .best = INT64_MAX,
                     .goal = NONE};
    search.guess = guess_cell_time(&search);
    search.unusual_time = traffic->network.is_street_map && !request->shortest
                              ? WRONG_LANE_TIME
                              : UNUSUAL_PATH_CELLS * search.cell_time;
    search.has_landmarks = router->landmarks && !request->shortest;
    if (search.has_landmarks) {
        search.landmarks = landmarks_of_place(router, &traffic->network, request->to);
    }
    if (!request->continues) {
        begin_search(router, &traffic->network);
    }
    router->open.count = 0;
    bool ok = request->any_of || start_at(&search, request->from);
    for (size_t i = 0; ok && request->any_of && i < request->any_of->slots.count; i++) {
        int slot = request->any_of->slots.items[i];
        ok = !zones_allow_slot(&traffic->zones, &traffic->network, slot, USER_CAR) ||
             start_at(&search, slot);
    }
    while (ok && router->open.count > 0) {
        HeapEntry next = heap_pop(&router->open);
        if (next.cost / TIE_BREAK >= search.best) {
            break;
        }
        ok = label_of(router, next.item)->done || expand(&search, next.item);
    }
    *found = search.goal != NONE;
    return ok && (!*found || trace_back(&search, route));
}

bool route_reached(const Router *router, const Traffic *traffic, int slot) {
    int link = slot_link(&traffic->network, slot);
    return route_reached_link(router, link) &&
           is_open(traffic, link_at(&traffic->network, slot), router->streets[link].entered, slot);
}

bool route_is_doubtful(const Router *router, const Traffic *traffic, const Route *route, int leg,
                       int max_speed) {
    int64_t jammed = JAMMED * MAX(full_speed_time(max_speed), router->mean_cell_time);
    for (; leg < (int)route->legs.count; leg++) {
        int link = leg_link(router, &traffic->network, route->legs.items[leg]);
        int64_t cell_time = router->streets[link].cell_time;
        bool is_jammed = router->landmarks
                             ? cell_time * traffic->network.links.items[link].length >=
                                   2 * traffic->zones.link_times[link].time + USUAL_WAIT
                             : cell_time >= jammed;
        if (is_small_town(&traffic->network) || is_jammed) {
            return true;
        }
    }
    return false;
}

/* Appends a link's slots after `from`, up to `to`. */
static bool list_stretch(const Network *network, int from, int to, SlotArray *slots) {
    const Link *link = link_at(network, from);
    bool ok = true;
    for (int cells = 1; ok && cells <= link_cells_between(link, from, to); cells++) {
        ok = ARRAY_PUSH(slots, link_slot_from(link, from, cells));
    }
    return ok;
}

bool route_list_slots(const Router *router, const Network *network, const Route *route, int leg,
                      int from, SlotArray *slots) {
    bool ok = true;
    for (; ok && leg < (int)route->legs.count; leg++) {
        int number = route->legs.items[leg];
        if (number < 0) {
            const LaneChange *change = &router->changes.items[~number];
            int at = change_slot(change, from);
            ok = list_stretch(network, from, at, slots) && ARRAY_PUSH(slots, at + change->shift);
        } else {
            const Path *path = &network->paths.items[number];
            ok = list_stretch(network, from, path_slot(network, path, -1), slots);
            for (int step = 0; ok && step <= path->length; step++) {
                ok = ARRAY_PUSH(slots, path_slot(network, path, step));
            }
        }
        from = ok ? slots->items[slots->count - 1] : from;
    }
    return ok && list_stretch(network, from, route->goal, slots);
}
