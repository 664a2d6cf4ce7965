/* Gridlock: full links whose first drivers can only go on to other such links, in a circle. It is
 * reported, and never cured by taking anyone away. */
#include "world/traffic/driving.h"

enum {
    FRAMES_BETWEEN_CHECKS = 32,
    /* Longer than any driver waits before trying a zebra or another exit. */
    FROZEN_AFTER = 32,
    /* Longer beside another lane, because drivers try that only by chance. */
    FROZEN_BESIDE_ANOTHER_AFTER = 64,
    /* After so long, neither a lane beside nor free room on an exit counts as a way out. */
    HOPELESS_AFTER = 1000,
};

typedef struct LinkQueue {
    const Vehicle *first; /* NULL if the link is empty */
    bool flexible;        /* the first would take another exit */
    bool moves;           /* someone on the link has moved lately; the rest then means nothing */
    RoadUser user;        /* the first */
    int least_standing;
    int free_cells;
} LinkQueue;

/* A driver on a trip goes the further round, the longer they have stood. */
static bool may_turn_elsewhere(const Traffic *traffic, size_t number, size_t index) {
    const Section *section = &traffic->scenario->sections.items[number];
    const Fleet *fleet = &traffic->fleets[number];
    if (section->kind != SECTION_TRIPS || !section->detour) {
        return takes_any_exit(section);
    }
    return fleet->demand.trips.items[index].trip->guidance == GUIDANCE_LOST ||
           (section->routing == ROUTING_QUICKEST &&
            fleet->vehicles.standing[index] < HOPELESS_AFTER);
}

static void read_queues(Traffic *traffic, LinkQueue *queues) {
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        VehicleTable *vehicles = &traffic->fleets[i].vehicles;
        for (size_t j = 0; j < vehicles->count; j++) {
            LinkQueue *queue = &queues[vehicles->records[j].link];
            if (vehicles->standing[j] < FROZEN_AFTER) {
                queue->moves = true;
                continue;
            }
            const Vehicle *vehicle = vehicles_open(vehicles, j);
            queue->least_standing =
                queue->first ? MIN(queue->least_standing, vehicle->standing) : vehicle->standing;
            if (!queue->first || vehicle->slot > queue->first->slot) {
                queue->first = vehicle;
                queue->flexible = may_turn_elsewhere(traffic, i, j);
                queue->user = road_user(&traffic->scenario->sections.items[i]);
            }
        }
    }
    for (size_t i = 0; i < traffic->network.links.count; i++) {
        const Link *link = &traffic->network.links.items[i];
        int enough = link->has_parallel ? FROZEN_BESIDE_ANOTHER_AFTER : FROZEN_AFTER;
        traffic->links[i].locked =
            !queues[i].moves && queues[i].first && queues[i].least_standing >= enough;
        /* An empty zebra counts as free only within the queue, which can then close up. */
        bool in_queue = link->end == END_LOOP;
        for (int slot = link->first; traffic->links[i].locked && slot <= link_last(link); slot++) {
            int seen = traffic->track[slot];
            in_queue |= (seen & TRACK_VEHICLE) != 0;
            queues[i].free_cells += seen == 0 || (seen == TRACK_ZEBRA && in_queue);
        }
    }
}

static bool would_take(const LinkQueue *queue, int path) {
    return queue->flexible || queue->first->next_path == NONE || queue->first->next_path == path;
}

static bool has_live_lane_beside(const Traffic *traffic, const Link *link) {
    for (int slot = link->first; link->has_parallel && slot <= link_last(link); slot++) {
        for (Turn side = TURN_RIGHT; side <= TURN_LEFT; side += 2) {
            int beside =
                network_parallel_slot(&traffic->network, &traffic->scenario->grid, slot, side);
            if (beside != NONE && !traffic->links[slot_link(&traffic->network, beside)].locked) {
                return true;
            }
        }
    }
    return false;
}

static bool has_no_way_on(const Traffic *traffic, const LinkQueue *queues, size_t number) {
    const Link *link = &traffic->network.links.items[number];
    bool hopeful = queues[number].least_standing < HOPELESS_AFTER;
    if (hopeful && has_live_lane_beside(traffic, link)) {
        return false;
    }
    if (link->end == END_LOOP) {
        return queues[number].free_cells == 0;
    }
    /* To wait at a closure is no gridlock. */
    int slot = queues[number].first->slot;
    if (!queues[number].first->crossing &&
        !zones_open_ahead(&traffic->zones, &traffic->network, slot, queues[number].user, 1)) {
        return false;
    }
    int ways = 0;
    for (int path = link->first_path; path < link->first_path + link->path_count; path++) {
        if (!zones_allow_path(&traffic->zones, path, queues[number].user)) {
            continue;
        }
        ways++;
        int exit = traffic->network.paths.items[path].exit;
        bool open = !traffic->links[exit].locked ||
                    (hopeful && queues[exit].free_cells >= queues[number].first->length);
        if (open && would_take(&queues[number], path)) {
            return false;
        }
    }
    return ways > 0;
}

/* Starts from all frozen links and strikes out those with a way on, until no more can be. */
static void find_locked(Traffic *traffic, const LinkQueue *queues) {
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < traffic->network.links.count; i++) {
            if (traffic->links[i].locked && !has_no_way_on(traffic, queues, i)) {
                traffic->links[i].locked = false;
                changed = true;
            }
        }
    }
}

/* How long ago the gridlock began: the shortest time that any locked link has stood for which
 * another is waiting. NONE if nothing is locked. */
static int locked_for(const Traffic *traffic, const LinkQueue *queues) {
    int frames = INT32_MAX;
    for (int i = 0; i < (int)traffic->network.links.count; i++) {
        const Link *link = &traffic->network.links.items[i];
        for (int j = 0; traffic->links[i].locked && j < MAX(link->path_count, 1); j++) {
            int exit =
                link->end == END_LOOP ? i : traffic->network.paths.items[link->first_path + j].exit;
            frames =
                traffic->links[exit].locked ? MIN(frames, queues[exit].least_standing) : frames;
        }
    }
    return frames == INT32_MAX ? NONE : frames;
}

/* Sets each link's `locked`, and `frames` as locked_for does. */
static bool search(Traffic *traffic, int *frames, Error *error) {
    LinkQueue *queues = calloc(traffic->network.links.count + 1, sizeof(LinkQueue));
    if (!queues) {
        return FAIL_NO_MEMORY(error);
    }
    read_queues(traffic, queues);
    find_locked(traffic, queues);
    *frames = locked_for(traffic, queues);
    free(queues);
    return true;
}

bool gridlock_watch(Traffic *traffic, int64_t frame, Error *error) {
    int frames = NONE;
    bool due = frame % FRAMES_BETWEEN_CHECKS == 0 && traffic->longest_wait >= FROZEN_AFTER;
    bool ok = !due || traffic->gridlock != NEVER || search(traffic, &frames, error);
    if (frames != NONE) {
        traffic->gridlock = MAX(frame - frames, 0);
    }
    return ok;
}

bool gridlock_mark(Traffic *traffic, Error *error) {
    int frames;
    return traffic->gridlock == NEVER || search(traffic, &frames, error);
}

bool gridlock_renew_marks(Traffic *traffic, int64_t frame, Error *error) {
    return frame % FRAMES_BETWEEN_CHECKS != 0 || gridlock_mark(traffic, error);
}
