/* Carrying out commands. */
#include "base/message.h"
#include "base/text.h"
#include "world/editing/paint.h"
#include "world/editing/population.h"
#include "world/scenario/settings.h"
#include "world/traffic/lights/lights.h"

#include <string.h>

/* Makes room for one more zeroed item behind `count`. */
static void *grown(void *items, size_t count, size_t size) {
    char *more = realloc(items, (count + 1) * size);
    if (more) {
        memset(more + count * size, 0, size);
    }
    return more;
}

bool world_add_section(World *world, SectionKind kind, Point at, Error *error) {
    Scenario *scenario = &world->scenario;
    size_t count = scenario->sections.count;
    Fleet *fleets = grown(world->traffic.fleets, count, sizeof(Fleet));
    world->traffic.fleets = fleets ? fleets : world->traffic.fleets;
    Party *parties = grown(world->crowd.parties, count, sizeof(Party));
    world->crowd.parties = parties ? parties : world->crowd.parties;
    if (!fleets || !parties || !ARRAY_RESERVE(&world->changes, world->changes.count + 2)) {
        return FAIL_NO_MEMORY(error);
    }
    if (!scenario_extend(scenario, kind, at, error)) {
        return false;
    }
    /* The roads are compiled for the longest vehicle, and know where each section's come in. */
    bool fits = true;
    bool ok = !section_is_fleet(&scenario->sections.items[count]) ||
              paint_rebuild_roads(world, &fits, error);
    if (!ok || !fits) {
        section_destroy(&scenario->sections.items[--scenario->sections.count]);
        return ok &&
               FAIL(error, N_("a vehicle is in the way of the first bus; try again in a moment"));
    }
    world->changes.items[world->changes.count++] =
        (Command){.kind = COMMAND_ADD, .section = kind, .at = at};
    return true;
}

/* A change is part of the state, whose hash must not depend on letter case or a decimal comma. */
static void spell_plainly(char *text) {
    for (; *text; text++) {
        *text = (char)(*text == ',' ? '.' : text_lower(*text));
    }
}

static bool change_setting(World *world, const Command *command, Error *error) {
    Point junction;
    if (scenario_lacks_junction(&world->scenario, command->key, &junction) &&
        !world_add_section(world, SECTION_LIGHTS, junction, error)) {
        return false;
    }
    if (!ARRAY_RESERVE(&world->changes, world->changes.count + 1)) {
        return FAIL_NO_MEMORY(error);
    }
    if (!scenario_change(&world->scenario, command, error)) {
        return false;
    }
    size_t others = 0;
    for (size_t i = 0; i < world->changes.count; i++) {
        if (!text_same(world->changes.items[i].key, command->key)) {
            world->changes.items[others++] = world->changes.items[i];
        }
    }
    world->changes.items[others] = *command;
    spell_plainly(world->changes.items[others].key);
    spell_plainly(world->changes.items[others].value);
    world->changes.count = others + 1;
    lights_replan(&world->traffic);
    return true;
}

/* Ends the green, by way of amber like any other change. */
static void switch_lights(World *world, Point at) {
    const Network *network = &world->traffic.network;
    int junction =
        slot_junction(network, network->cell_slots[grid_cell(&world->scenario.grid, at)]);
    if (junction != NONE && network->junctions.items[junction].signaled &&
        world->traffic.signals[junction].stage == STAGE_GREEN) {
        world->traffic.signals[junction].stage = STAGE_AMBER;
        world->traffic.signals[junction].elapsed = 0;
        lights_show(&world->traffic, junction);
    }
}

static bool provide_section(World *world, SectionKind kind, Error *error) {
    return scenario_find_section(&world->scenario, kind, NULL) ||
           world_add_section(world, kind, (Point){0, 0}, error);
}

bool world_apply(World *world, const Command *command, Error *error) {
    if (!scenario_check_command(&world->scenario, command, error)) {
        return false;
    }
    switch (command->kind) {
    case COMMAND_PAINT:
        return paint_stroke(
            world, (Stroke){grid_cell(&world->scenario.grid, command->at), command->letter}, error);
    case COMMAND_SET:
        return change_setting(world, command, error);
    case COMMAND_SWITCH:
        switch_lights(world, command->at);
        return true;
    case COMMAND_ADD:
        return provide_section(world, command->section, error) &&
               population_add(world, command->section, command->at, error);
    case COMMAND_POPULATE:
        return provide_section(world, command->section, error) &&
               population_resize(world, command->section, command->number, error);
    case COMMAND_REMOVE:
        population_remove(world, command->number);
        return true;
    case COMMAND_ERASE:
        population_clear(world, command_area(command));
        return paint_shape(world, command, error);
    default:
        return paint_shape(world, command, error);
    }
}
