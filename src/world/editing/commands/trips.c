/* place and trips: each adds a section of that kind, or changes the one with its label. */
#include "world/editing/editing.h"
#include "world/scenario/settings.h"

static bool check_place(const Scenario *scenario, const Command *command, Error *error) {
    (void)scenario;
    return place_check_label(command->key, error);
}

static bool put_place(World *world, const Command *command, Error *error) {
    Area area = area_between(command->at, command->course.corners[command->course.count - 1]);
    return world_put_section(world, SECTION_PLACE, command->key, area, error);
}

static bool check_trips(const Scenario *scenario, const Command *command, Error *error) {
    return scenario_check_place(scenario, command->from, error) &&
           scenario_check_place(scenario, command->value, error);
}

static bool set_key(World *world, const char *label, SettingId id, const char *value,
                    Error *error) {
    Command set = {.kind = &set_command};
    text_format(set.key, sizeof set.key, "trips.%s.%s", label, settings[id].name);
    text_format(set.value, sizeof set.value, "%s", value);
    return set_command.apply(world, &set, error);
}

/* New trips keep to the top speed of the town's first cars. */
static bool put_trips(World *world, const Command *command, Error *error) {
    const char *label = command->key;
    const Section *cars = scenario_find_section(&world->scenario, SECTION_CARS, NULL);
    char speed[8] = "";
    if (cars && section_has(cars, SETTING_MAX_SPEED) &&
        !scenario_find_section(&world->scenario, SECTION_TRIPS, label)) {
        text_format(speed, sizeof speed, "%d", cars->max_speed);
    }
    return world_put_section(world, SECTION_TRIPS, label, grid_area(&world->scenario.grid),
                             error) &&
           set_key(world, label, SETTING_FROM, command->from, error) &&
           set_key(world, label, SETTING_TO, command->value, error) &&
           (!*speed || set_key(world, label, SETTING_MAX_SPEED, speed, error));
}

// clang-format off
const CommandKind place_command = {
    "place", "lpo", N_("place takes a label and one or two corners, like place school 4,2 9,5"),
    NULL, check_place, NULL, put_place, CHALLENGE_REFUSES, KEPT_AS_RESULT};

const CommandKind trips_command = {
    "trips", "lft", N_("trips takes a label and two places, like trips parents edge school"),
    NULL, check_trips, NULL, put_trips, CHALLENGE_REFUSES, KEPT_AS_RESULT};
// clang-format on
