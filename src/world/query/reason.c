/* Works out why an actor is not moving. Nothing records that, so it is read from what is around. */
#include "world/query/query.h"

#include "world/people/steps.h"
#include "world/traffic/driving.h"
#include "world/traffic/lights/lights.h"

static Reason reason_at_stop(const World *world, int section, const Vehicle *bus) {
    int64_t departure = world->traffic.fleets[section].line.stops[bus->stop].last_departure;
    int hold = world->scenario.sections.items[section].hold;
    bool early = departure != NEVER && world->now.frame - departure <= hold;
    return early && bus->dwell == 0 ? REASON_HELD : REASON_BOARDING;
}

static Reason reason_at_link_end(const World *world, const Vehicle *vehicle, RoadUser user) {
    const Traffic *traffic = &world->traffic;
    const Link *link = &traffic->network.links.items[vehicle->link];
    if (link->path_count == 0) {
        return link->end == END_EDGE ? REASON_DAWDLING : REASON_DEAD_END;
    }
    bool open = false;
    for (int path = link->first_path; path < link->first_path + link->path_count; path++) {
        open |= zones_allow_path(&traffic->zones, path, user);
    }
    if (!open || !junction_shows_green(traffic, vehicle)) {
        return open ? REASON_RED_LIGHT : REASON_CLOSURE;
    }
    if (vehicle->next_path == NONE || vehicle->waited == 0) {
        return REASON_STARTING;
    }
    int exit = traffic->network.paths.items[vehicle->next_path].exit;
    return traffic_has_room(traffic, exit, vehicle->length) ? REASON_GIVING_WAY : REASON_NO_ROOM;
}

static Reason vehicle_reason(const World *world, ActorInfo actor) {
    const Traffic *traffic = &world->traffic;
    Vehicle vehicle = vehicles_get(&traffic->fleets[actor.section].vehicles, (size_t)actor.index);
    if (actor.speed > 0 || world->scenario.sections.items[actor.section].max_speed == 0) {
        return actor.speed > 0 ? REASON_MOVING : REASON_STAYS;
    }
    if (vehicle.doors_open && vehicle.stop != NONE) {
        return reason_at_stop(world, actor.section, &vehicle);
    }
    const Demand *demand = &traffic->fleets[actor.section].demand;
    const Trip *trip = demand->trips.count ? demand->trips.items[actor.index].trip : NULL;
    if (trip &&
        (trip->halt > 0 || (trip->aimed && trip->stop == vehicle.slot && !trip->stops_beyond))) {
        return trip->halt > 0 ? REASON_HALTING : REASON_AWAITS_GAP;
    }
    if (traffic->links[vehicle.link].locked) {
        return REASON_GRIDLOCK;
    }
    RoadUser user = road_user(&world->scenario.sections.items[actor.section]);
    int ahead = vehicle_slot_ahead(&traffic->network, &vehicle, 1);
    int seen = traffic->track[ahead];
    if (seen & TRACK_END) {
        return reason_at_link_end(world, &vehicle, user);
    }
    if (!vehicle.crossing &&
        !zones_open_ahead(&traffic->zones, &traffic->network, vehicle.slot, user, 1)) {
        return REASON_CLOSURE;
    }
    if (seen & TRACK_VEHICLE) {
        return REASON_QUEUE;
    }
    if (seen & TRACK_ZEBRA) {
        bool at_light = (traffic->track[ahead + 1] & TRACK_END) && !vehicle.crossing;
        if (at_light && lights_color(traffic, vehicle.link) != LIGHT_GREEN) {
            return REASON_RED_LIGHT;
        }
        if (crowd_has_person(&world->crowd, slot_cell(&traffic->network, ahead))) {
            return REASON_PERSON_ON_ZEBRA;
        }
        if (!at_light && vehicle.braking && (traffic->track[ahead + 1] & TRACK_STANDING)) {
            return REASON_KEEPS_ZEBRA_CLEAR;
        }
    }
    return vehicle.braking || vehicle.standing == 0 ? REASON_STARTING : REASON_DAWDLING;
}

/* What closes the step in one direction; REASON_STARTING if nothing does. */
static Reason step_reason(const World *world, const Person *person, Direction direction) {
    const Grid *grid = &world->scenario.grid;
    int cell = walk_target(grid, person->at, direction);
    if (cell == NONE) {
        return REASON_OBSTACLE;
    }
    if (grid->cells[cell] == MAP_ZEBRA && grid->cells[grid_cell(grid, person->at)] != MAP_ZEBRA &&
        !lights_let_people_cross(&world->traffic, cell)) {
        return REASON_RED_LIGHT;
    }
    if (traffic_has_vehicle(&world->traffic, cell)) {
        return REASON_TRAFFIC;
    }
    return crowd_has_person(&world->crowd, cell) ? REASON_CROWD : REASON_STARTING;
}

static bool is_beside_leader(const World *world, const Section *section, Point own) {
    int leader = section_behavior(section)->follows ? section->leader : NONE;
    for (size_t i = 0; leader != NONE && i < world->crowd.groups[leader].people.count; i++) {
        Point at = world->crowd.groups[leader].people.items[i].at;
        if (MAX(abs(at.x - own.x), abs(at.y - own.y)) == 1) {
            return true;
        }
    }
    return false;
}

static Reason person_reason(const World *world, ActorInfo actor) {
    const Person *person = &world->crowd.groups[actor.section].people.items[actor.index];
    const Section *section = &world->scenario.sections.items[actor.section];
    const Behavior *behavior = section_behavior(section);
    if (person->trapped || (behavior->takes_bus && person->memory[CURRENT_LEG] == LEG_WAITING)) {
        return person->trapped ? REASON_TRAPPED : REASON_AWAITS_BUS;
    }
    if (person->walked > 0 || behavior->stays) {
        return person->walked > 0 ? REASON_MOVING : REASON_STAYS;
    }
    Planning last_step = {.section = section,
                          .frame = MAX(world->now.frame - 1, 0),
                          .traits_key = chance_key((Moment){world->now.seed, 0}, PURPOSE_TRAITS)};
    if (person_is_delayed(&last_step, person)) {
        return REASON_DELAYED;
    }
    if (is_beside_leader(world, section, person->at)) {
        return REASON_WITH_LEADER;
    }
    if (!behavior->has_goal) {
        return step_reason(world, person, (Direction)person->direction);
    }
    /* With a goal, any step that helps would do, so look at all that are closed. */
    Reason reason = REASON_STARTING;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        Reason step = step_reason(world, person, direction);
        if (step == REASON_RED_LIGHT || step == REASON_TRAFFIC) {
            return step;
        }
        reason = step == REASON_CROWD ? step : reason;
    }
    return reason;
}

Reason query_reason(const World *world, ActorInfo actor) {
    switch (actor.kind) {
    case ACTOR_CAR:
    case ACTOR_BUS:
        return vehicle_reason(world, actor);
    case ACTOR_PERSON:
        return person_reason(world, actor);
    case ACTOR_RIDER:
        return REASON_RIDING;
    case ACTOR_NONE:
        break;
    }
    return REASON_GONE;
}
