/* Who may cross a junction. A vehicle enters only with a claim on its whole path and on room
 * beyond it, so nobody is ever caught inside. First come the claims, then the rules of precedence,
 * which change nothing, and last the queue that applies both. */
#include "world/traffic/driving.h"
#include "world/traffic/lights/lights.h"

typedef struct ClaimedRange {
    int first, end; /* steps of the path */
    int room;       /* cells on the exit */
} ClaimedRange;

static inline ClaimedRange claimed_at(const Path *path, const Vehicle *vehicle, int step) {
    int end = path->circular ? MAX(step, 0) + ROUNDABOUT_SPEED + 1 : path->length;
    int arrived = CLAMP(step - path->length + 1, 0, vehicle->length);
    return (ClaimedRange){CLAMP(step - vehicle->length + 1, 0, path->length),
                          MIN(end, path->length), vehicle->length - arrived};
}

static inline void change_steps(Traffic *traffic, const Path *path, int first, int end,
                                int change) {
    for (int step = first; step < end; step++) {
        PathStep at = traffic->network.steps.items[path->first + step];
        Claim *claim = &traffic->claims[at.slot];
        *claim = (Claim){(int16_t)(claim->vehicles + change), (int8_t)at.direction};
    }
}

void claims_change(Traffic *traffic, const Vehicle *vehicle, int change) {
    const Path *path = &traffic->network.paths.items[vehicle->path];
    ClaimedRange held = claimed_at(path, vehicle, vehicle->step);
    change_steps(traffic, path, held.first, held.end, change);
    traffic->links[path->exit].reserved += change * held.room;
}

void claims_advance(Traffic *traffic, const Vehicle *vehicle) {
    const Path *path = &traffic->network.paths.items[vehicle->path];
    int step = vehicle->step + vehicle->speed;
    bool leaves_map = step - path->length >= traffic->network.links.items[path->exit].length;
    ClaimedRange before = claimed_at(path, vehicle, vehicle->step);
    ClaimedRange after = claimed_at(path, vehicle, leaves_map ? INT16_MAX : step);
    change_steps(traffic, path, before.end, after.end, 1);
    change_steps(traffic, path, before.first, after.first, -1);
    traffic->links[path->exit].reserved += after.room - before.room;
}

static bool is_rival_claimed(const Traffic *traffic, int slot) {
    const Network *network = &traffic->network;
    for (int i = network->rival_starts.items[slot]; i < network->rival_starts.items[slot + 1];
         i++) {
        if (traffic->claims[network->rivals.items[i]].vehicles > 0) {
            return true;
        }
    }
    return false;
}

bool claims_allow(const Traffic *traffic, const Path *path, int step) {
    for (; step < path->length; step++) {
        PathStep at = traffic->network.steps.items[path->first + step];
        Claim claim = traffic->claims[at.slot];
        if ((claim.vehicles > 0 && claim.direction != at.direction) ||
            (traffic->network.is_street_map && is_rival_claimed(traffic, at.slot))) {
            return false;
        }
    }
    return true;
}

static const Path *chosen_path(const JunctionQueue *queue, const Approach *approach) {
    return &queue->traffic->network.paths.items[approach->vehicle->next_path];
}

static bool came_first(const JunctionQueue *queue, const Approach *a, const Approach *b) {
    if (a->vehicle->waited != b->vehicle->waited) {
        return a->vehicle->waited > b->vehicle->waited;
    }
    if (a->distance != b->distance) {
        return a->distance < b->distance;
    }
    return chance_for(queue->tie_key, a->vehicle->id) < chance_for(queue->tie_key, b->vehicle->id);
}

/* Above 0 if `a` comes by a priority road and `b` has to give way to it, and below 0 the other way
 * round. Lights and roundabouts overrule that, and in the end a long wait does too. On a street
 * map, where most side roads give way, so does a jam that holds up both. */
static int compare_roads(const JunctionQueue *queue, const Approach *a, const Approach *b) {
    const Traffic *traffic = queue->traffic;
    if (!traffic->zones.links || chosen_path(queue, a)->circular ||
        junction_has_lights(&traffic->network, a->vehicle->junction) ||
        MAX(a->vehicle->waited, b->vehicle->waited) >= LET_OUT_AFTER ||
        (traffic->network.is_street_map &&
         MIN(a->vehicle->waited, b->vehicle->waited) >= DRIVER_PATIENCE / 2)) {
        return 0;
    }
    return traffic->zones.links[a->vehicle->link].rank -
           traffic->zones.links[b->vehicle->link].rank;
}

/* Whether its exit has room. Some is kept for those who have waited long, even while they have
 * red, or a bus could lose every gap to cars, and a side road every gap to the main road. */
static bool exit_has_room(const JunctionQueue *queue, const Approach *approach) {
    int exit = chosen_path(queue, approach)->exit;
    int length = approach->vehicle->length;
    int respected = approach->vehicle->waited < DESPERATE_AFTER ? DRIVER_PATIENCE : STARVING_AFTER;
    for (int i = 0; queue->longest_wait >= respected && i < queue->count; i++) {
        const Approach *other = &queue->approaches[i];
        if (other != approach && other->vehicle->waited >= respected &&
            chosen_path(queue, other)->exit == exit && came_first(queue, other, approach) &&
            compare_roads(queue, other, approach) >= 0) {
            length += other->vehicle->length;
        }
    }
    return traffic_has_room(queue->traffic, exit, length);
}

static bool are_rivals(const Network *network, int a, int b) {
    bool found = false;
    for (int i = network->rival_starts.items[a]; i < network->rival_starts.items[a + 1]; i++) {
        found |= network->rivals.items[i] == b;
    }
    return found;
}

static bool paths_meet(const Network *network, const Path *a, const Path *b) {
    const PathStep *steps = network->steps.items;
    for (int i = a->first; i < a->first + a->length; i++) {
        for (int j = b->first; j < b->first + b->length; j++) {
            if (steps[i].slot == steps[j].slot ||
                (network->is_street_map && are_rivals(network, steps[i].slot, steps[j].slot))) {
                return true;
            }
        }
    }
    return false;
}

static bool crosses_oncoming(const Path *path) {
    return path->turn == TURN_LEFT || path->turn == TURN_BACK;
}

static bool has_right_of_way(const JunctionQueue *queue, const Approach *a, const Approach *b) {
    const Network *network = &queue->traffic->network;
    const Path *path_a = chosen_path(queue, a);
    const Path *path_b = chosen_path(queue, b);
    if (compare_roads(queue, a, b) != 0) {
        return compare_roads(queue, a, b) > 0;
    }
    if (path_a->merges || MAX(a->vehicle->waited, b->vehicle->waited) >= DRIVER_PATIENCE) {
        return came_first(queue, a, b);
    }
    Turn angle = network_angle(network, path_b->entry, path_a->entry);
    if (angle == TURN_LEFT || angle == TURN_RIGHT) {
        /* `a` comes from the right of `b` if it is heading toward the left of `b`. */
        return angle == TURN_LEFT;
    }
    if (angle == TURN_BACK && crosses_oncoming(path_a) != crosses_oncoming(path_b)) {
        return crosses_oncoming(path_b);
    }
    return came_first(queue, a, b);
}

/* Before a roundabout, drivers give way to each other only to end a long wait. */
static bool conflicts_and_goes_first(const JunctionQueue *queue, const Approach *approach,
                                     const Approach *other) {
    const Network *network = &queue->traffic->network;
    const Path *path = chosen_path(queue, approach);
    Path others = *chosen_path(queue, other);
    if (!path->circular) {
        return paths_meet(network, path, &others) && has_right_of_way(queue, other, approach);
    }
    others.length = 1;
    return other->vehicle->waited >= DETOUR_AFTER && came_first(queue, other, approach) &&
           paths_meet(network, path, &others);
}

/* Whether someone who is able to go has the right of way over it. */
static bool must_give_way(const JunctionQueue *queue, const Approach *approach) {
    for (int i = 0; i < queue->count; i++) {
        const Approach *other = &queue->approaches[i];
        if (other != approach && other->able && conflicts_and_goes_first(queue, approach, other)) {
            return true;
        }
    }
    return false;
}

/* If everyone has to give way to someone, the one who came first goes. Else NULL. */
static const Approach *break_deadlock(const JunctionQueue *queue) {
    const Approach *first = NULL;
    for (int i = 0; i < queue->count; i++) {
        const Approach *approach = &queue->approaches[i];
        if (approach->able && !must_give_way(queue, approach)) {
            return NULL;
        }
        if (approach->able && (!first || came_first(queue, approach, first))) {
            first = approach;
        }
    }
    return first;
}

/* A wide junction may not clear during a short green, so a driver can miss one green after
 * another. The others then stay out, even at their own green, until that driver is across. */
static bool is_kept_clear(const JunctionQueue *queue, const Approach *approach) {
    for (int i = 0; queue->longest_wait >= DESPERATE_AFTER && i < queue->count; i++) {
        const Approach *other = &queue->approaches[i];
        if (other != approach && other->vehicle->waited >= DESPERATE_AFTER &&
            conflicts_and_goes_first(queue, approach, other) && exit_has_room(queue, other)) {
            return true;
        }
    }
    return false;
}

/* Which turns to pick from. */
enum { TURNS_TO_CURB = 1, TURNS_ACROSS = 2, ANY_TURN = TURNS_TO_CURB | TURNS_ACROSS };

/* One of the open paths from `first` up to `end` that make such turns, each as likely; or NONE. */
static int pick_path(const Traffic *traffic, RoadUser user, int first, int end, int turns,
                     uint64_t bits) {
    int choices[MAX_JUNCTION_LANES];
    uint32_t count = 0;
    for (int path = first; path < end; path++) {
        int turn =
            crosses_oncoming(&traffic->network.paths.items[path]) ? TURNS_ACROSS : TURNS_TO_CURB;
        if ((turn & turns) && zones_allow_path(&traffic->zones, path, user)) {
            choices[count++] = path;
        }
    }
    return count > 0 ? choices[random_pick(random_mix(bits), count)] : NONE;
}

void junction_choose_path(const Traffic *traffic, const Section *section, Vehicle *vehicle,
                          uint64_t key) {
    const Link *link = &traffic->network.links.items[vehicle->link];
    RoadUser user = road_user(section);
    uint64_t bits = chance_for(key, vehicle->id);
    int first = link->first_path;
    bool can_go_straight = link->goes_straight && zones_allow_path(&traffic->zones, first, user);
    int path = NONE;
    if (!can_go_straight || random_chance(bits, section->turn)) {
        int turns = !section_has(section, SETTING_TURN_LEFT)               ? ANY_TURN
                    : random_chance(random_mix(~bits), section->turn_left) ? TURNS_ACROSS
                                                                           : TURNS_TO_CURB;
        path = pick_path(traffic, user, first + link->goes_straight, first + link->usual_paths,
                         turns, bits);
    }
    /* Failing that: straight on, any usual way, any way at all. */
    path = path == NONE && can_go_straight ? first : path;
    path = path != NONE
               ? path
               : pick_path(traffic, user, first, first + link->usual_paths, ANY_TURN, bits);
    vehicle->next_path =
        path != NONE ? path
                     : pick_path(traffic, user, first, first + link->path_count, ANY_TURN, bits);
}

bool junction_shows_green(const Traffic *traffic, const Vehicle *vehicle) {
    LightColor color = lights_color(traffic, vehicle->link);
    return color == LIGHT_GREEN ||
           (color == LIGHT_ARROW && vehicle->next_path != NONE &&
            crosses_oncoming(&traffic->network.paths.items[vehicle->next_path]));
}

/* An insertion sort. */
static void sort_by_link(const JunctionQueue *queue) {
    for (int i = 1; i < queue->count; i++) {
        Approach approach = queue->approaches[i];
        Approach *place = &queue->approaches[i];
        for (; place > queue->approaches && place[-1].vehicle->link > approach.vehicle->link;
             place--) {
            *place = place[-1];
        }
        *place = approach;
    }
}

/* Takes the first path whose exit has room, and keeps its choice if none has. But that exit may
 * never empty, so every STARVING_AFTER frames the driver chooses the next one to wait for. */
static void take_detour(const JunctionQueue *queue, const Approach *approach) {
    Vehicle *vehicle = approach->vehicle;
    const Link *link = &queue->traffic->network.links.items[vehicle->link];
    const Zones *zones = &queue->traffic->zones;
    int tries = vehicle->waited % STARVING_AFTER == 0;
    for (int path = link->first_path; path < link->first_path + link->path_count; path++) {
        tries += zones_allow_path(zones, path, approach->user);
    }
    for (int i = 0; i < tries && !exit_has_room(queue, approach); i++) {
        do {
            vehicle->next_path =
                link->first_path + (vehicle->next_path - link->first_path + 1) % link->path_count;
        } while (!zones_allow_path(zones, vehicle->next_path, approach->user));
    }
}

/* A roundabout is entered only where nobody is about to pass. It is never filled, or it would lock.
 */
static bool way_is_open(const JunctionQueue *queue, const Approach *approach) {
    const Traffic *traffic = queue->traffic;
    const Network *network = &traffic->network;
    const Path *path = chosen_path(queue, approach);
    if (!path->circular) {
        return claims_allow(traffic, path, 0);
    }
    const Link *entry = &network->links.items[path->entry];
    int load = 0;
    for (int i = entry->first_path; i < entry->first_path + entry->path_count; i++) {
        load += traffic->links[network->paths.items[i].exit].reserved;
    }
    return traffic->claims[path_slot(network, path, 0)].vehicles == 0 &&
           (load == 0 ||
            load + approach->vehicle->length < network->junctions.items[entry->to].size);
}

static void admit(const JunctionQueue *queue, Approach *approach) {
    Vehicle *vehicle = approach->vehicle;
    vehicle_take_path(&queue->traffic->network, vehicle, vehicle->next_path);
    claims_change(queue->traffic, vehicle, 1);
    vehicle->speed = (uint8_t)approach->speed;
    vehicle->braking = false;
    *approach = (Approach){0};
}

static bool has_green(const JunctionQueue *queue, const Approach *approach) {
    return approach->vehicle && junction_shows_green(queue->traffic, approach->vehicle);
}

static void decide(const JunctionQueue *queue) {
    for (int i = 0; i < queue->count; i++) {
        Approach *approach = &queue->approaches[i];
        approach->able = has_green(queue, approach) && exit_has_room(queue, approach) &&
                         !is_kept_clear(queue, approach);
    }
    const Approach *excused = queue->count > 2 ? break_deadlock(queue) : NULL;
    for (int i = 0; i < queue->count; i++) {
        Approach *approach = &queue->approaches[i];
        if (approach->able && approach->speed > approach->distance &&
            way_is_open(queue, approach) &&
            (approach == excused || !must_give_way(queue, approach))) {
            admit(queue, approach);
        }
    }
}

static void serve(const JunctionQueue *queue) {
    sort_by_link(queue);
    bool anyone_would_cross = false;
    for (int i = 0; i < queue->count; i++) {
        const Approach *approach = &queue->approaches[i];
        if (has_green(queue, approach)) {
            if (approach->flexible && approach->vehicle->waited >= DETOUR_AFTER) {
                take_detour(queue, approach);
            }
            anyone_would_cross |= approach->speed > approach->distance;
        }
    }
    if (anyone_would_cross) {
        decide(queue);
    }
    for (int i = 0; i < queue->count; i++) {
        Approach *approach = &queue->approaches[i];
        if (has_green(queue, approach) && approach->distance == 0) {
            approach->vehicle->waited = MIN(approach->vehicle->waited + 1, INT32_MAX - 1);
        }
    }
}

/* The usual case. Knowing the count, the compiler drops all loops and all rules of precedence. */
static INLINE_ALL_CALLS void serve_one(const JunctionQueue *queue) {
    JunctionQueue one = *queue;
    one.count = 1;
    serve(&one);
}

void junction_serve(JunctionQueue *queue) {
    bool is_due = queue->at_the_line | (queue->longest_wait >= DETOUR_AFTER);
    if (is_due && queue->count == 1) {
        serve_one(queue);
    } else if (is_due) {
        serve(queue);
    }
    queue->count = queue->longest_wait = 0;
    queue->at_the_line = false;
}
