/* control = wave: a fixed plan, with each junction as late as a car takes to get there. */
#include "world/traffic/lights/policy.h"

/* The mean speed of a car on an open road, where CERTAIN is one cell a frame. */
static int64_t pace_of_cars(const Scenario *scenario) {
    const Section *cars = scenario_find_section(scenario, SECTION_CARS, NULL);
    cars = cars ? cars : scenario_find_section(scenario, SECTION_TRIPS, NULL);
    return cars ? MAX(cars->max_speed * CERTAIN - cars->dawdle, CERTAIN / 10) : CERTAIN;
}

/* The wave is right between junctions that have the same limit. */
static int64_t pace_at(const Traffic *traffic, int slot) {
    int64_t pace = pace_of_cars(traffic->scenario);
    int limit = traffic->zones.slots ? traffic->zones.slots[slot].limit : NO_LIMIT;
    return limit < NO_LIMIT ? MIN(pace, limit * CERTAIN / CELL_PARTS) : pace;
}

static int delay(const Traffic *traffic, int junction) {
    const Grid *grid = &traffic->scenario->grid;
    const LightPlan *plan = &traffic->signals[junction].plan;
    int slot = traffic->network.junctions.items[junction].first;
    Point at = slot_point(&traffic->network, grid, slot);
    const int64_t distances[] = {[EAST] = at.x,
                                 [SOUTH] = at.y,
                                 [WEST] = grid->width - 1 - at.x,
                                 [NORTH] = grid->height - 1 - at.y};
    int64_t speed = plan->wave_speed ? plan->wave_speed : pace_at(traffic, slot);
    int64_t arrival = (distances[plan->wave_direction] * CERTAIN + speed / 2) / speed;
    return (int)(arrival % plan_cycle(plan)) -
           plan_green_start(plan, axis_of((Direction)plan->wave_direction));
}

const LightPolicy wave_policy = {.name = "wave", .delay = delay};
