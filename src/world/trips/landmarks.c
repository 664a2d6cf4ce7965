/* On a street map, limits and rivers make the beeline a poor guess of the time that is left. So the
 * times to and from a few far links are kept. By the triangle inequality, no way from A to B is
 * quicker than A's time to a landmark less B's (Goldberg and Harrelson's ALT).
 * Closures are left out, so that a trip draws the same goal with them as without. */
#include "world/traffic/traffic.h"

enum { UNREACHED = 1 << 29, TRIES = 8 };

/* From one landmark, with the traffic or against it. Times run from the start of a link. */
typedef struct Dijkstra {
    const Traffic *traffic;
    int *times; /* by link */
    Heap open;
} Dijkstra;

static bool reach(Dijkstra *search, int link, int64_t time) {
    if (time >= search->times[link]) {
        return true;
    }
    search->times[link] = (int)time;
    return heap_push(&search->open, time, link);
}

static bool expand(Dijkstra *search, int number, bool ahead) {
    const Network *network = &search->traffic->network;
    const Zones *zones = &search->traffic->zones;
    const Link *link = &network->links.items[number];
    bool ok = true;
    for (int side = 0; side < 2; side++) {
        int beside = network->sites.items[link->first].beside[side];
        ok = ok &&
             (beside == NONE || reach(search, slot_link(network, beside), search->times[number]));
    }
    int first = link->first_path;
    int end = first + (ahead ? link->path_count : 0);
    if (!ahead && link->from != NONE) {
        junction_paths(network, link->from, &first, &end);
    }
    for (int i = first; ok && i < end; i++) {
        const Path *path = &network->paths.items[i];
        if (ahead || path->exit == number) {
            int64_t time = zones->link_times[path->entry].time + zones->path_times[i].time;
            ok = reach(search, ahead ? path->exit : path->entry, search->times[number] + time);
        }
    }
    return ok;
}

static bool measure_from(Dijkstra *search, int start, bool ahead) {
    for (size_t link = 0; link < search->traffic->network.links.count; link++) {
        search->times[link] = UNREACHED;
    }
    bool ok = reach(search, start, 0);
    while (ok && search->open.count > 0) {
        HeapEntry next = heap_pop(&search->open);
        ok = next.cost > search->times[next.item] || expand(search, next.item, ahead);
    }
    return ok;
}

/* Of the links between two junctions that were reached, the furthest in a direction. */
static int find_furthest(const Router *router, const Dijkstra *search, Direction direction) {
    const Network *network = &search->traffic->network;
    int best = 0;
    int furthest = INT32_MIN;
    for (int i = 0; i < (int)network->links.count; i++) {
        Point at = router->streets[i].start;
        int far = at.x * direction_steps[direction].x + at.y * direction_steps[direction].y;
        if (far > furthest && search->times[i] < UNREACHED &&
            network->links.items[i].from != NONE && network->links.items[i].to != NONE) {
            best = i;
            furthest = far;
        }
    }
    return best;
}

/* A map may fall into parts. They lie in the largest that a few tries find. */
static bool choose_landmarks(const Router *router, Dijkstra *search,
                             int landmarks[ALL_DIRECTIONS]) {
    int links = (int)search->traffic->network.links.count;
    for (int i = 0, most = 0; i < TRIES && 2 * most < links; i++) {
        if (!measure_from(search, (int)((int64_t)links * i / TRIES), true)) {
            return false;
        }
        int reached = 0;
        for (int link = 0; link < links; link++) {
            reached += search->times[link] < UNREACHED;
        }
        for (Direction direction = EAST; reached > most && direction <= NORTHEAST; direction++) {
            landmarks[direction] = find_furthest(router, search, direction);
        }
        most = MAX(most, reached);
    }
    return true;
}

bool landmarks_measure(Router *router, const Traffic *traffic) {
    size_t links = traffic->network.links.count;
    free(router->landmarks);
    router->landmarks = calloc(links + 1, sizeof(LandmarkTimes));
    Dijkstra search = {traffic, calloc(links + 1, sizeof(int)), {0}};
    int landmarks[ALL_DIRECTIONS] = {0};
    bool ok = router->landmarks && search.times && choose_landmarks(router, &search, landmarks);
    for (int i = 0; ok && links > 0 && i < LANDMARK_TIMES; i++) {
        bool ahead = i % 2;
        ok = measure_from(&search, landmarks[i / 2], ahead);
        for (size_t link = 0; link < links; link++) {
            router->landmarks[link].of[i] = ahead ? -search.times[link] : search.times[link];
        }
    }
    free(search.times);
    ARRAY_FREE(&search.open);
    return ok;
}

/* Whether a way leads from a landmark to the link, or from the link to one. */
static bool is_joined(const LandmarkTimes *link, bool from_landmark) {
    bool joined = false;
    for (int i = from_landmark; i < LANDMARK_TIMES; i += 2) {
        joined |= abs(link->of[i]) < UNREACHED;
    }
    return joined;
}

bool landmarks_rule_out(const Router *router, int from, int to) {
    const LandmarkTimes *all = router->landmarks;
    return all && (landmarks_least_time(&all[from], &all[to]) > UNREACHED / 2 ||
                   is_joined(&all[from], false) != is_joined(&all[to], true));
}

LandmarkTimes landmarks_of_place(const Router *router, const Network *network,
                                 const PlaceSlots *place) {
    LandmarkTimes most;
    for (int i = 0; i < LANDMARK_TIMES; i++) {
        most.of[i] = -UNREACHED;
    }
    for (size_t slot = 0; slot < place->slots.count; slot++) {
        const LandmarkTimes *own = &router->landmarks[slot_link(network, place->slots.items[slot])];
        for (int i = 0; i < LANDMARK_TIMES; i++) {
            most.of[i] = MAX(most.of[i], own->of[i]);
        }
    }
    return most;
}
