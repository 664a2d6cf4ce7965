#include "view/world/actors/trail.h"

static Vec step_between(const Grid *grid, int from_cell, int to_cell) {
    Point from = grid_point(grid, from_cell);
    Point to = grid_point(grid, to_cell);
    Vec step = vec_unit((Vec){(float)(to.x - from.x), (float)(to.y - from.y)});
    bool across_the_wrap = abs(to.x - from.x) + abs(to.y - from.y) > 1;
    return across_the_wrap ? (Vec){-step.x, -step.y} : step;
}

/* A change of lane is one step to the side. Its two corners are drawn toward the straight line
 * between their neighbors, little by little during the frame in which it happens. */
static void ease_lane_change(Trail *trail, VehicleInfo motion, float phase) {
    int corner = motion.overshoot + 1 + motion.lane_change;
    if (motion.lane_change == NONE || corner + 2 >= trail->count) {
        return;
    }
    float share = corner <= motion.moved ? phase : 1;
    Vec *points = &trail->points[corner - 1];
    points[1] = vec_between(points[1], vec_between(points[0], points[3], 1.0F / 3), share);
    points[2] = vec_between(points[2], vec_between(points[0], points[3], 2.0F / 3), share);
}

/* The same on a street map, where neither corner may move while the vehicle is shown on it. */
static void ease_street_change(Trail *trail, VehicleInfo motion, float phase) {
    int corner = motion.overshoot + 1 + motion.lane_change;
    if (motion.lane_change == NONE || corner + 2 >= trail->count) {
        return;
    }
    Vec *points = &trail->points[corner - 1];
    if (corner > 1) {
        points[1] = vec_between(points[1], vec_between(points[0], points[2], 0.5F),
                                corner == motion.moved + 1 ? phase : 1);
    }
    points[2] = vec_between(points[2], vec_between(points[1], points[3], 0.5F),
                            corner <= motion.moved ? phase : 1);
}

static Trail find_street_trail(const World *world, const ActorInfo *vehicle, float phase) {
    VehicleInfo motion = query_vehicle(world, vehicle);
    Vec at = road_center(world, vehicle->cell);
    Vec heading = road_forward(world, vehicle->cell);
    Trail trail = {.has_headings = true};
    for (int ahead = motion.overshoot + 1; ahead >= 0; ahead--) {
        trail.headings[trail.count] = heading;
        trail.points[trail.count++] = vec_along(at, heading, (float)ahead);
    }
    int cell = vehicle->cell;
    for (int behind = 1; trail.count < motion.moved + vehicle->length + 5; behind++) {
        cell = cell == NONE ? NONE : query_cell_behind(world, vehicle, behind);
        heading = cell == NONE ? heading : road_forward(world, cell);
        at = cell == NONE ? vec_along(at, heading, -1) : road_center(world, cell);
        trail.headings[trail.count] = heading;
        trail.points[trail.count++] = at;
    }
    ease_street_change(&trail, motion, phase);
    return trail;
}

Trail trail_of(const World *world, const ActorInfo *vehicle, float phase) {
    if (scenario_is_street_map(&world->scenario)) {
        return find_street_trail(world, vehicle, phase);
    }
    const Grid *grid = &world->scenario.grid;
    VehicleInfo motion = query_vehicle(world, vehicle);
    int cell = grid_cell(grid, vehicle->at);
    Vec forward = motion.heading != NO_DIRECTION
                      ? direction_vec(motion.heading)
                      : step_between(grid, cell, query_cell_ahead(world, vehicle));
    Trail trail = {.count = 0};
    for (int ahead = motion.overshoot + 1; ahead >= 0; ahead--) {
        trail.points[trail.count++] = vec_along(cell_center(vehicle->at), forward, (float)ahead);
    }
    Vec back = {-forward.x, -forward.y};
    for (int behind = 1; trail.count < motion.moved + vehicle->length + 5; behind++) {
        int next = cell == NONE ? NONE : query_cell_behind(world, vehicle, behind);
        back = next == NONE ? back : step_between(grid, cell, next);
        trail.points[trail.count] = vec_add(trail.points[trail.count - 1], back);
        trail.count++;
        cell = next;
    }
    ease_lane_change(&trail, motion, phase);
    return trail;
}

/* From one center to the next, with the heading of each: a cubic Bezier curve. It needs no cell
 * ahead, which on a street map could lie anywhere. A step to the side is straight. */
static Vec street_point(const Trail *trail, float behind) {
    int cell = CLAMP((int)(behind + 1), 0, trail->count - 2);
    float share = behind + 1 - (float)cell;
    const Vec *points = &trail->points[cell];
    const Vec *headings = &trail->headings[cell];
    Vec step = vec_sub(points[0], points[1]);
    float bend = 1 - vec_dot(headings[0], headings[1]);
    float pull = (fabsf(vec_dot(step, headings[0])) + vec_length(step) * bend / 2) / 3;
    Vec first = vec_along(points[0], headings[0], -pull);
    Vec second = vec_along(points[1], headings[1], pull);
    Vec middle = vec_between(first, second, share);
    return vec_between(vec_between(vec_between(points[0], first, share), middle, share),
                       vec_between(middle, vec_between(second, points[1], share), share), share);
}

/* Through each cell the curve runs from the middle of one edge to the middle of another, pulled
 * toward the center: a quadratic Bezier curve. */
Vec trail_point(const Trail *trail, float behind) {
    if (trail->has_headings) {
        return street_point(trail, behind);
    }
    int cell = CLAMP((int)(behind + 1.5F), 1, trail->count - 2);
    float share = behind + 1.5F - (float)cell;
    Vec center = trail->points[cell];
    Vec entering = vec_between(trail->points[cell - 1], center, 0.5F + share / 2);
    Vec leaving = vec_between(center, trail->points[cell + 1], share / 2);
    return vec_between(entering, leaving, share);
}

Vec trail_forward(const Trail *trail, float behind) {
    Vec way = vec_sub(trail_point(trail, behind - 0.25F), trail_point(trail, behind + 0.25F));
    if (trail->has_headings) {
        int cell = CLAMP((int)(behind + 1), 0, trail->count - 2);
        way = vec_add(way, vec_between(trail->headings[cell], trail->headings[cell + 1],
                                       behind + 1 - (float)cell));
    }
    return vec_unit(way);
}
