/* set: a new value for a setting that may change while the world runs. */
#include "base/text.h"
#include "world/editing/editing.h"
#include "world/traffic/lights/lights.h"

#include <string.h>

/* A change is part of the state, whose hash must not depend on letter case or a decimal comma. */
static void copy_normalized(char *out, const char *text) {
    do {
        *out++ = (char)(*text == ',' ? '.' : text_lower(*text));
    } while (*text++);
}

static bool change_scenario(World *world, const Command *command, Error *error) {
    const Section *sections = world->scenario.sections.items;
    int count = (int)world->scenario.sections.count;
    uint8_t old_behaviors[MAX_SECTIONS];
    for (int i = 0; i < count; i++) {
        old_behaviors[i] = (uint8_t)sections[i].behavior;
    }
    bool ok = scenario_change(&world->scenario, command, error);
    for (int i = 0; ok && i < count; i++) {
        if (sections[i].behavior != old_behaviors[i]) {
            crowd_forget_behavior(&world->crowd, i);
        }
    }
    return ok;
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
    if (!change_scenario(world, command, error)) {
        return false;
    }
    size_t others = 0;
    for (size_t i = 0; i < world->changes.count; i++) {
        const char *key = world->changes.items[i].key;
        if (key_names_param(key) ? strcmp(key, command->key) != 0 : !text_same(key, command->key)) {
            world->changes.items[others++] = world->changes.items[i];
        }
    }
    copy_normalized(world->changes.items[others].key, command->key);
    copy_normalized(world->changes.items[others].value, command->value);
    if (key_names_param(command->key)) {
        /* In a script's names, case does count. */
        memcpy(world->changes.items[others].key, command->key, sizeof command->key);
    }
    world->changes.count = others + 1;
    lights_replan(&world->traffic);
    SettingKey target;
    bool is_zone = setting_key_parse(command->key, &target, &(Error){0}) &&
                   (target.kind == SECTION_ZONE || target.kind == SECTION_PLACE);
    return !is_zone || (traffic_renew_zones(&world->traffic, error) &&
                        (trips_prepare(&world->traffic) || FAIL_NO_MEMORY(error)));
}

// clang-format off
const CommandKind set_command = {
    "set", "=", N_("set takes a key and a value, like set cars.dawdle 0.5"),
    NULL, scenario_check_change, NULL, change_setting, CHALLENGE_CHECKS_SETTING, KEPT_AS_RESULT};
// clang-format on
