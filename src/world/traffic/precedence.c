#include "world/traffic/precedence.h"

static bool came_first(const Meeting *meeting, const Approach *a, const Approach *b) {
    if (a->vehicle->waited != b->vehicle->waited) {
        return a->vehicle->waited > b->vehicle->waited;
    }
    if (a->distance != b->distance) {
        return a->distance < b->distance;
    }
    return chance_for(meeting->tie_key, a->vehicle->id) <
           chance_for(meeting->tie_key, b->vehicle->id);
}

bool meeting_can_leave(const Meeting *meeting, const Approach *approach) {
    int exit = chosen_path(meeting, approach)->exit;
    int length = approach->vehicle->length;
    int respected = approach->vehicle->waited < DESPERATE_AFTER ? PATIENCE : STARVING_AFTER;
    for (int i = 0; i < meeting->count; i++) {
        const Approach *other = &meeting->approaches[i];
        if (other != approach && other->vehicle->waited >= respected &&
            chosen_path(meeting, other)->exit == exit && came_first(meeting, other, approach)) {
            length += other->vehicle->length;
        }
    }
    return traffic_has_room(meeting->traffic, exit, length);
}

static bool paths_meet(const Network *network, const Path *a, const Path *b) {
    const PathStep *steps = network->steps.items;
    for (int i = a->first; i < a->first + a->length; i++) {
        for (int j = b->first; j < b->first + b->length; j++) {
            if (steps[i].slot == steps[j].slot) {
                return true;
            }
        }
    }
    return false;
}

static bool crosses_oncoming(const Path *path) {
    return path->turn == TURN_LEFT || path->turn == TURN_BACK;
}

static bool has_right_of_way(const Meeting *meeting, const Approach *a, const Approach *b) {
    const Network *network = &meeting->traffic->network;
    const Path *path_a = chosen_path(meeting, a);
    const Path *path_b = chosen_path(meeting, b);
    if (path_a->merges || MAX(a->vehicle->waited, b->vehicle->waited) >= PATIENCE) {
        return came_first(meeting, a, b);
    }
    Turn angle =
        turn_between(link_heading(network, path_b->entry), link_heading(network, path_a->entry));
    if (angle == TURN_LEFT || angle == TURN_RIGHT) {
        /* Who comes from the right drives toward the left. */
        return angle == TURN_LEFT;
    }
    if (angle == TURN_BACK && crosses_oncoming(path_a) != crosses_oncoming(path_b)) {
        return crosses_oncoming(path_b);
    }
    return came_first(meeting, a, b);
}

/* Before a roundabout, drivers give way to each other only to end a long wait. */
static bool is_in_the_way(const Meeting *meeting, const Approach *approach, const Approach *other) {
    const Network *network = &meeting->traffic->network;
    const Path *path = chosen_path(meeting, approach);
    Path others = *chosen_path(meeting, other);
    if (!path->circular) {
        return paths_meet(network, path, &others) && has_right_of_way(meeting, other, approach);
    }
    others.length = 1;
    return other->vehicle->waited >= DETOUR_AFTER && came_first(meeting, other, approach) &&
           paths_meet(network, path, &others);
}

bool meeting_must_give_way(const Meeting *meeting, const Approach *approach) {
    for (int i = 0; i < meeting->count; i++) {
        const Approach *other = &meeting->approaches[i];
        if (other != approach && other->able && is_in_the_way(meeting, approach, other)) {
            return true;
        }
    }
    return false;
}

const Approach *meeting_break_stand_off(const Meeting *meeting) {
    const Approach *first = NULL;
    for (int i = 0; i < meeting->count; i++) {
        const Approach *approach = &meeting->approaches[i];
        if (approach->able && !meeting_must_give_way(meeting, approach)) {
            return NULL;
        }
        if (approach->able && (!first || came_first(meeting, approach, first))) {
            first = approach;
        }
    }
    return first;
}

bool meeting_is_kept_clear(const Meeting *meeting, const Approach *approach) {
    for (int i = 0; i < meeting->count; i++) {
        const Approach *other = &meeting->approaches[i];
        if (other != approach && other->vehicle->waited >= DESPERATE_AFTER &&
            is_in_the_way(meeting, approach, other) && meeting_can_leave(meeting, other)) {
            return true;
        }
    }
    return false;
}
