/* zone adds a zone or moves the one with its label, and gives it a rule. streetzone does so
 * for one street of a street map. unzone lifts all of a
 * zone's rules; its section stays, since events may name it. */
#include "world/editing/editing.h"
#include "world/scenario/settings.h"

static Command zone_setting(const char *label, const char *key, const char *value) {
    Command set = {.kind = &set_command};
    text_format(set.key, sizeof set.key, "zone.%s.%s", label, key);
    text_format(set.value, sizeof set.value, "%s", value);
    return set;
}

static bool check_rule(const Command *command, Error *error) {
    Section trial = {.kind = SECTION_ZONE};
    SettingId id;
    return setting_find(SECTION_ZONE, command->from, &id, error) &&
           ((settings[id].live && id != SETTING_WAY) ||
            FAIL(error, "%p", PHRASE(command->kind->usage))) &&
           section_set(&trial, id, command->value, NO_LINE, error);
}

static bool put_zone(World *world, const Command *command, Error *error) {
    Area area = area_between(command->course.corners[0], command->course.corners[1]);
    Command set = zone_setting(command->key, command->from, command->value);
    return world_put_section(world, SECTION_ZONE, command->key, area, error) &&
           set_command.apply(world, &set, error);
}

static bool check_way(const Scenario *scenario, const Command *command, Error *error) {
    return scenario_check_way(scenario, command->way, error);
}

static bool put_street_zone(World *world, const Command *command, Error *error) {
    char number[24];
    Command way = zone_setting(command->key, settings[SETTING_WAY].name,
                               text_format(number, sizeof number, "%lld", (long long)command->way));
    Command rule = zone_setting(command->key, command->from, command->value);
    return world_put_section(world, SECTION_ZONE, command->key, (Area){command->at, command->at},
                             error) &&
           set_command.apply(world, &way, error) && set_command.apply(world, &rule, error);
}

static bool check_zone_exists(const Scenario *scenario, const Command *command, Error *error) {
    Command set = zone_setting(command->from, "closed", "off");
    return scenario_check_change(scenario, &set, error);
}

static bool lift_rules(World *world, const Command *command, Error *error) {
    const Section *zone = scenario_find_section(&world->scenario, SECTION_ZONE, command->from);
    bool ok = true;
    for (SettingId id = 0; ok && id < SETTING_IDS; id++) {
        if (settings[id].live && id != SETTING_WAY && section_has(zone, id)) {
            Command set =
                zone_setting(command->from, settings[id].name, settings[id].choice ? "off" : "0");
            ok = set_command.apply(world, &set, error);
        }
    }
    return ok;
}

// clang-format off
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
