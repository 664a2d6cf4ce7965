#include "world/world.h"

#include "world/editing/editing.h"
#include "world/mayor/mayor.h"
#include "world/scripts/runtime.h"
#include "world/traffic/lights/lights.h"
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

/* A draft is a town that is still being drawn. It opens in spite of a mistake, and keeps the first.
 */
static bool tolerate_in_draft(World *world, const Error *error) {
    if (!world->draft_error.kind) {
        world->draft_error = *error;
    }
    return world->scenario.may_be_draft && error->kind != ERROR_NO_MEMORY;
}

/* A draft may ask for more actors than there is room for, but not for more than the limit. */
static bool place_actors(World *world, Error *error) {
    if (world_place_actors(world, error)) {
        return true;
    }
    bool corrected = rules_have(world->scenario.rules, RULES_ACTORS_AT_FRAME_0);
    bool ok = !(corrected && world->next_id > MAX_ACTORS) && tolerate_in_draft(world, error);
    for (int i = 0; ok && i < (int)world->scenario.sections.count; i++) {
        Section *section = &world->scenario.sections.items[i];
        int wanted = corrected ? world_count_starters(world, section) + section_listed(section)
                     : section_has(section, SETTING_AT) ? 1
                                                        : section->count;
        ok = !section_has_actors(section) || population_fill(world, i, wanted, error);
        section->edited = false;
    }
    return ok;
}

static bool apply_start_events(World *world, Error *error) {
    const Scenario *scenario = &world->scenario;
    for (; world->next_event < scenario->start_events; world->next_event++) {
        const Event *event = &scenario->events.items[world->next_event];
        if (!scenario_overrules(scenario, event) && !world_apply(world, &event->command, error)) {
            return LOCATE(error, scenario->name, event->line);
        }
    }
    world->changes.count = 0; /* those are changes since the start */
    return true;
}

static bool create_memories(World *world, Error *error) {
    bool ok = true;
    while (ok && world->scenario.scripts.count > 0 &&
           world->memories.count < world->scenario.sections.count) {
        ok = ARRAY_PUSH(&world->memories, (ScriptMemory){0});
    }
    return ok || FAIL_NO_MEMORY(error);
}

bool world_create(World *world, Scenario *scenario, int64_t seed, Error *error) {
    *world = (World){.scenario = *scenario, .now = {seed, 0}, .last_exit = NEVER};
    *scenario = (Scenario){0};
    if (!create_memories(world, error) ||
        !traffic_create(&world->traffic, &world->scenario, NULL, error) ||
        !(check_plan(world, error) || tolerate_in_draft(world, error)) ||
        !crowd_create(&world->crowd, &world->scenario, error) || !place_actors(world, error)) {
        return false;
    }
    world->scenario.map_fingerprint = scenario_fingerprint_map(&world->scenario);
    world->scenario.is_drill =
        scenario_is_drill(&world->scenario, world->traffic.network.road_cells > 0);
    return world_adopt_roads(world, error) && mayor_create(world, error) &&
           apply_start_events(world, error);
}

bool world_adopt_roads(World *world, Error *error) {
    lights_number(&world->traffic, &world->next_id);
    scenario_choose_units(&world->scenario, world->traffic.network.road_cells > 0);
    return traffic_renew_zones(&world->traffic, error);
}

void world_destroy(World *world) {
    mayor_destroy(world->mayor);
    world->mayor = NULL;
    crowd_destroy(&world->crowd);
    traffic_destroy(&world->traffic);
    scenario_destroy(&world->scenario);
    room_map_destroy(&world->rooms);
    ARRAY_FREE(&world->waiting_strokes);
    ARRAY_FREE(&world->changes);
    ARRAY_FREE(&world->hand_placed);
    for (size_t i = 0; i < world->memories.count; i++) {
        memory_free(&world->memories.items[i]);
    }
    ARRAY_FREE(&world->memories);
}

const Section *world_lights_section(const World *world, int cell, SettingId id) {
    return lights_deciding_section(&world->traffic, cell, id);
}

bool world_apply(World *world, const Command *command, Error *error) {
    return command_check(command, &world->scenario, error) &&
           command->kind->apply(world, command, error);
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

static bool advance_frame(World *world, Error *error) {
    world->now.frame++;
    world->totals.of[TOTAL_FRAMES]++;
    return world->next_id <= LAST_ID || FAIL(error, "the world has run out of ids for newcomers");
}

bool world_step(World *world, Error *error) {
    Traffic *traffic = &world->traffic;
    Crowd *crowd = &world->crowd;
    Totals *totals = &world->totals;
    int64_t out_before = totals->of[TOTAL_PEOPLE_OUT];
    bool scripted = world->scenario.scripts.count > 0;
    world->script_steps = 0;

    bool ok = paint_waiting_strokes(world, error);
    ok = ok && apply_events(world, error);
    ok = ok && (!scripted || car_scripts_step(world, error));
    ok = ok && zebras_give_drivers_a_turn(traffic, error);
    ok = ok && crowd_step(world, error);
    if (ok) {
        measure_zebra_waits(world);
    }
    ok = ok && traffic_step(traffic, world->now, world->threads, totals, error);
    ok = ok && (!scripted || light_scripts_step(world, error));
    ok = ok && advance_frame(world, error);
    ok = ok && inflow_step(traffic, world->now, &world->next_id, totals, error);
    ok = ok && trips_depart(traffic, world->now, &world->next_id, totals, error);
    ok = ok && transit_step(traffic, crowd, world->now, totals, error);
    ok = ok && (!world->mayor || mayor_step(world, error));
    ok = ok && gridlock_renew_marks(traffic, world->now.frame, error);
    ok = ok && crowd_bring_newcomers(crowd, world->now, &world->next_id, error);

    if (ok && totals->of[TOTAL_PEOPLE_OUT] > out_before) {
        world->last_exit = world->now.frame;
    }
    return ok;
}
