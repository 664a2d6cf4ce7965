#include "world/world.h"

#include "world/editing/paint.h"
#include "world/editing/population.h"
#include "world/placement.h"
#include "world/traffic/detectors.h"
#include "world/traffic/inflow.h"
#include "world/traffic/lights/lights.h"
#include "world/traffic/zebras.h"
#include "world/transit/transit.h"

static bool check_plan(const World *world, Error *error) {
    const Network *network = &world->traffic.network;
    if (network->flaws.count > 0) {
        flaw_describe(network->flaws.items[0], &world->scenario.grid, error);
        return scenario_blame_cell(&world->scenario, network->flaws.items[0].cell, error);
    }
    return lights_check_sections(&world->traffic, error) && inflow_check(&world->traffic, error) &&
           detectors_check(&world->traffic, error) && transit_check(&world->traffic, error);
}

/* Notes the first thing that is wrong with a draft. False for any other scenario. */
static bool tolerate(World *world, const Error *error) {
    if (!world->complaint.kind) {
        world->complaint = *error;
    }
    return world->scenario.may_be_draft && error->kind != ERROR_NO_MEMORY;
}

static bool place_as_many_as_fit(World *world, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < (int)world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        ok =
            !section_has_actors(section) ||
            population_fill(world, i, section_has(section, SETTING_AT) ? 1 : section->count, error);
    }
    return ok;
}

bool world_create(World *world, Scenario *scenario, int64_t seed, Error *error) {
    *world = (World){.scenario = *scenario, .now = {seed, 0}, .last_exit = NEVER};
    *scenario = (Scenario){0};
    if (!traffic_create(&world->traffic, &world->scenario, error) ||
        !(check_plan(world, error) || tolerate(world, error)) ||
        !crowd_create(&world->crowd, &world->scenario, error) ||
        !(place_actors(world, error) ||
          (tolerate(world, error) && place_as_many_as_fit(world, error)))) {
        return false;
    }
    world->scenario.map_fingerprint = grid_fingerprint(&world->scenario.grid);
    world_adopt_roads(world);
    return true;
}

void world_adopt_roads(World *world) {
    lights_number(&world->traffic, &world->next_id);
    scenario_choose_units(&world->scenario, world->traffic.network.road_cells > 0);
}

void world_destroy(World *world) {
    crowd_destroy(&world->crowd);
    traffic_destroy(&world->traffic);
    scenario_destroy(&world->scenario);
    ARRAY_FREE(&world->waiting_strokes);
    ARRAY_FREE(&world->changes);
}

static bool apply_events(World *world, Error *error) {
    const Scenario *scenario = &world->scenario;
    for (; world->next_event < scenario->events.count; world->next_event++) {
        const Event *event = &scenario->events.items[world->next_event];
        if (event->frame > world->now.frame) {
            break;
        }
        if (!world_apply(world, &event->command, error)) {
            return LOCATE(error, scenario->name, event->line);
        }
    }
    return true;
}

bool world_step(World *world, Error *error) {
    int64_t out_before = world->totals.of[TOTAL_PEOPLE_OUT];
    if (!paint_waiting_strokes(world, error) || !apply_events(world, error) ||
        !zebras_give_drivers_a_turn(&world->traffic, error) ||
        !crowd_step(&world->crowd, &world->traffic, world->now, &world->totals, error) ||
        !traffic_step(&world->traffic, world->now, &world->totals, error)) {
        return false;
    }
    world->now.frame++;
    world->totals.of[TOTAL_FRAMES]++;
    if (world->next_id > LAST_ID) {
        return FAIL(error, "the world has run out of ids for newcomers");
    }
    bool ok = inflow_step(&world->traffic, world->now, &world->next_id, &world->totals, error) &&
              transit_step(&world->traffic, &world->crowd, world->now, &world->totals, error) &&
              crowd_bring_newcomers(&world->crowd, world->now, &world->next_id, error);
    if (world->totals.of[TOTAL_PEOPLE_OUT] > out_before) {
        world->last_exit = world->now.frame;
    }
    return ok;
}

bool world_is_emptied(const World *world) {
    size_t people = crowd_count(&world->crowd);
    bool may_change =
        world->next_event < world->scenario.events.count || world->waiting_strokes.count > 0;
    return people == 0 || (!may_change && people == crowd_count_trapped(&world->crowd));
}
