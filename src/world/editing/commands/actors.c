/* add, remove and populate: more or fewer vehicles and people. */
#include "world/editing/editing.h"

static bool provide_section(World *world, SectionKind kind, Error *error) {
    return scenario_find_section(&world->scenario, kind, NULL) ||
           world_add_section(world, kind, (Point){0, 0}, error);
}

/* An id lets a later `remove` find the same actor when both are repeated at frame 0. */
static bool add(World *world, const Command *command, Error *error) {
    if (!provide_section(world, command->section, error)) {
        return false;
    }
    world->next_id = MAX(world->next_id, MIN(command->number, LAST_ID));
    return population_add(world, command->section, command->at, error);
}

static bool remove_actor(World *world, const Command *command, Error *error) {
    (void)error;
    population_remove(world, command->number);
    return true;
}

static bool populate(World *world, const Command *command, Error *error) {
    return provide_section(world, command->section, error) &&
           population_resize(world, command->section, command->number, error);
}

// clang-format off
const CommandKind add_command = {
    "add", "kpi", N_("add takes car, bus or person and a cell, like add car 3,0"),
    NULL, NULL, NULL, add, CHALLENGE_REFUSES, KEPT_AS_ACTORS};
const CommandKind remove_command = {
    "remove", "n", N_("remove takes an actor's id, like remove 12"),
    NULL, NULL, NULL, remove_actor, CHALLENGE_REFUSES, KEPT_AS_ACTORS};
const CommandKind populate_command = {
    "populate", "kn", N_("populate takes cars, buses or people and a number, like populate cars 30"),
    NULL, NULL, NULL, populate, CHALLENGE_REFUSES, KEPT_AS_ACTORS};
// clang-format on
