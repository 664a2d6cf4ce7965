/* place, trips and zone each add a section of that kind, or change the one with its label.
 * streetzone is zone for one street of a street map. unzone lifts all of a zone's rules; its
 * section stays, since events may name it. */
#include "world/editing/editing.h"
#include "world/scenario/settings.h"

/* The command `set KIND.LABEL.KEY VALUE`. */
static Command setting(SectionKind kind, const char *label, const char *key, const char *value) {
    Command set = {.kind = &set_command};
    text_format(set.key, sizeof set.key, "%s.%s.%s", section_names[kind], label, key);
    text_format(set.value, sizeof set.value, "%s", value);
    return set;
}

static bool apply(World *world, Command set, Error *error) {
    return set_command.apply(world, &set, error);
}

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
           apply(world, setting(SECTION_TRIPS, label, "from", command->from), error) &&
           apply(world, setting(SECTION_TRIPS, label, "to", command->value), error) &&
           (!*speed || apply(world, setting(SECTION_TRIPS, label, "max_speed", speed), error));
}

static bool check_rule(const Command *command, Error *error) {
    Section trial = {.kind = SECTION_ZONE};
    SettingId id;
    return setting_find(SECTION_ZONE, command->from, &id, error) &&
           (setting_is_zone_rule(id) || FAIL(error, "%p", PHRASE(command->kind->usage))) &&
           section_set(&trial, id, command->value, NO_LINE, error);
}

static bool put_zone(World *world, const Command *command, Error *error) {
    Area area = area_between(command->course.corners[0], command->course.corners[1]);
    Command set = setting(SECTION_ZONE, command->key, command->from, command->value);
    return world_put_section(world, SECTION_ZONE, command->key, area, error) &&
           apply(world, set, error);
}

static bool check_way(const Scenario *scenario, const Command *command, Error *error) {
    return scenario_check_way(scenario, command->way, error);
}

static bool put_street_zone(World *world, const Command *command, Error *error) {
    char number[24];
    Command way = setting(SECTION_ZONE, command->key, settings[SETTING_WAY].name,
                          text_format(number, sizeof number, "%lld", (long long)command->way));
    Command rule = setting(SECTION_ZONE, command->key, command->from, command->value);
    return world_put_section(world, SECTION_ZONE, command->key, (Area){command->at, command->at},
                             error) &&
           apply(world, way, error) && apply(world, rule, error);
}

static bool check_zone_exists(const Scenario *scenario, const Command *command, Error *error) {
    Command set = setting(SECTION_ZONE, command->from, "closed", "off");
    return scenario_check_change(scenario, &set, error);
}

static bool lift_rules(World *world, const Command *command, Error *error) {
    const Section *zone = scenario_find_section(&world->scenario, SECTION_ZONE, command->from);
    bool ok = true;
    for (SettingId id = 0; ok && id < SETTING_IDS; id++) {
        if (setting_is_zone_rule(id) && section_has(zone, id)) {
            Command set = setting(SECTION_ZONE, command->from, settings[id].name,
                                  settings[id].choice ? "off" : "0");
            ok = apply(world, set, error);
        }
    }
    return ok;
}

// clang-format off
const CommandKind place_command = {
    "place", "lpo", N_("place takes a label and one or two corners, like place school 4,2 9,5"),
    NULL, check_place, NULL, put_place, CHALLENGE_REFUSES, KEPT_AS_RESULT};

const CommandKind trips_command = {
    "trips", "lft", N_("trips takes a label and two places, like trips parents edge school"),
    NULL, check_trips, NULL, put_trips, CHALLENGE_REFUSES, KEPT_AS_RESULT};
const CommandKind zone_command = {
    "zone", "lppfw",
    N_("zone takes a label, two corners and a rule, like zone school 4,2 9,5 speed_limit 30"),
    check_rule, NULL, NULL, put_zone, CHALLENGE_REFUSES, KEPT_AS_RESULT};

const CommandKind streetzone_command = {
    "streetzone", "lypfw",
    N_("streetzone takes a label, a way, the cell at the street's middle and a rule, like "
       "streetzone school 4711 40,25 closed on"),
    check_rule, check_way, NULL, put_street_zone, CHALLENGE_REFUSES, KEPT_AS_RESULT};

const CommandKind unzone_command = {
    "unzone", "f", N_("unzone takes a zone's label, like unzone school"),
    NULL, check_zone_exists, NULL, lift_rules, CHALLENGE_REFUSES, KEPT_AS_RESULT};
// clang-format on
