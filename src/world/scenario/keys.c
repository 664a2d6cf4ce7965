/* Settings that are named from outside their section, as section.key or section.label.key: by --set
 * before the start, and by the `set` command later. */
#include "base/suggest.h"
#include "world/scenario/scenario.h"
#include "world/scenario/settings.h"

#include <string.h>

bool setting_key_reaches(const SettingKey *target, const Section *section) {
    return section->kind == target->kind &&
           (!target->label[0] || text_same(target->label, section->label));
}

bool scenario_label_is_cell(const Scenario *scenario, const char *label, Point *at) {
    char text[LABEL_SIZE];
    Error ignored;
    char *dash = strrchr(text_format(text, sizeof text, "%s", label), '-');
    if (strncmp(text, "at-", 3) != 0 || dash == text + 2) {
        return false;
    }
    *dash = ',';
    if (!point_parse(text + 3, at, &ignored) || !grid_check_point(&scenario->grid, *at, &ignored)) {
        return false;
    }
    scenario_junction_label(*at, text);
    return strcmp(text, label) == 0;
}

void scenario_junction_label(Point at, char label[LABEL_SIZE]) {
    text_format(label, LABEL_SIZE, "at-%d-%d", at.x, at.y);
}

static bool lacks_junction(const Scenario *scenario, const SettingKey *target, Point *at) {
    return target->kind == SECTION_LIGHTS && scenario_label_is_cell(scenario, target->label, at) &&
           !scenario_find_section(scenario, SECTION_LIGHTS, target->label);
}

static bool check_label(const Scenario *scenario, const SettingKey *target, Error *error) {
    if (!target->label[0] || scenario_find_section(scenario, target->kind, target->label)) {
        return true;
    }
    Suggestion suggestion = {.typed = target->label};
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind == target->kind && section->label[0]) {
            suggestion_offer(&suggestion, section->label);
        }
    }
    return FAIL(error, "there is no [%s %s]; %p", section_names[target->kind], target->label,
                suggestion_advice(&suggestion));
}

bool setting_key_parse(const char *text, SettingKey *target, Error *error) {
    const char *first_dot = strchr(text, '.');
    const char *last_dot = strrchr(text, '.');
    if (!first_dot) {
        return FAIL(error, "'%s' names no section; write section.key, like cars.count", text);
    }
    char kind[LABEL_SIZE];
    text_format(kind, sizeof kind, "%.*s", (int)(first_dot - text), text);
    text_format(target->label, sizeof target->label, "%.*s", (int)MAX(last_dot - first_dot - 1, 0),
                first_dot + 1);
    if (key_names_param(text)) {
        return FAIL(error, "%s is a script's param; only a section's key can stand here", text);
    }
    return section_kind_find(kind, &target->kind, error) &&
           setting_find(target->kind, last_dot + 1, &target->id, error);
}

bool scenario_lacks_junction(const Scenario *scenario, const char *key, Point *at) {
    SettingKey target;
    Error ignored;
    return setting_key_parse(key, &target, &ignored) && lacks_junction(scenario, &target, at);
}

bool setting_replaces(SettingId id, SettingId other) {
    static const SettingId pairs[][2] = {
        {SETTING_COUNT, SETTING_DENSITY},  {SETTING_DENSITY, SETTING_COUNT},
        {SETTING_DENSITY, SETTING_AT},     {SETTING_AT, SETTING_COUNT},
        {SETTING_AT, SETTING_DENSITY},     {SETTING_AT, SETTING_AREA},
        {SETTING_GREEN, SETTING_GREEN_NS}, {SETTING_GREEN, SETTING_GREEN_EW},
        {SETTING_COUNT, SETTING_ALSO_AT},  {SETTING_DENSITY, SETTING_ALSO_AT},
    };
    bool found = id == other;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        found |= pairs[i][0] == id && pairs[i][1] == other;
    }
    return found;
}

bool scenario_key_undoes(const char *later_key, const char *earlier_key) {
    if (key_names_param(later_key)) {
        return strcmp(later_key, earlier_key) == 0;
    }
    SettingKey later;
    SettingKey earlier;
    Error ignored;
    return setting_key_parse(later_key, &later, &ignored) &&
           setting_key_parse(earlier_key, &earlier, &ignored) && later.kind == earlier.kind &&
           (!later.label[0] || text_same(later.label, earlier.label)) &&
           setting_replaces(later.id, earlier.id);
}

/* A new kind of map also replaces the file's sizes for the old one. */
static void forget_replaced(Section *section, SettingId id) {
    for (SettingId other = 0; other < SETTING_IDS; other++) {
        if (other != id && setting_replaces(id, other)) {
            section->lines[other] = 0;
        }
    }
    if (id == SETTING_COUNT && section->count != 1) {
        section->lines[SETTING_AT] = 0;
    }
    for (SettingId size = 0; id == SETTING_KIND && size < SETTING_IDS; size++) {
        int kind = generate_kind_of_size(size);
        if (kind != NONE && kind != section->map_kind && section->lines[size] != NO_LINE) {
            section->lines[size] = 0;
        }
    }
}

static bool set_each(Scenario *scenario, const SettingKey *target, const char *value,
                     Error *error) {
    for (size_t i = 0; i < scenario->sections.count; i++) {
        Section *section = &scenario->sections.items[i];
        if (setting_key_reaches(target, section)) {
            if (!section_set(section, target->id, value, NO_LINE, error)) {
                return false;
            }
            forget_replaced(section, target->id);
            /* A file may have one behavior's own key only beside `behavior =`, so saving must write
             * that too. */
            if (setting_behavior(section, target->id) && !section_has(section, SETTING_BEHAVIOR)) {
                section->lines[SETTING_BEHAVIOR] = NO_LINE;
            }
        }
    }
    return true;
}

static bool make_missing_section(Scenario *scenario, const SettingKey *target, Error *error) {
    if (target->kind == SECTION_LIGHTS) {
        return target->label[0] || scenario_cover_lights(scenario, error);
    }
    return scenario_find_section(scenario, target->kind, NULL) ||
           scenario_add_section(scenario, target->kind, "", NO_LINE, error);
}

static bool override(Scenario *scenario, const char *option, const char *key, const char *value,
                     Error *error) {
    SettingKey target;
    return setting_key_parse(key, &target, error) && check_label(scenario, &target, error) &&
           make_missing_section(scenario, &target, error) &&
           set_each(scenario, &target, value, error) &&
           (ARRAY_PUSH(&scenario->overrides, (Override){option, target}) || FAIL_NO_MEMORY(error));
}

bool scenario_override(Scenario *scenario, const char *assignment, Error *error) {
    return scenario_override_by(scenario, "--set", assignment, error);
}

bool scenario_override_by(Scenario *scenario, const char *option, const char *assignment,
                          Error *error) {
    char *copy = text_copy(assignment, error);
    if (!copy) {
        return false;
    }
    char *value = copy;
    char *key = text_split(&value, '=');
    const char *name = key ? text_trim(key) : "";
    bool ok = key_names_param(name) ? scenario_set_param(scenario, name, text_trim(value), error)
                                    : override(scenario, option, name, text_trim(value), error);
    free(copy);
    if (!ok) {
        error_prefix(error, "%s %s: ", option, assignment);
    }
    return ok;
}

/* A new count replaces the events that add actors of its kind. It also shifts all ids, so any
 * `remove` would hit the wrong actor. */
const Override *scenario_overrules(const Scenario *scenario, const Event *event) {
    for (size_t i = 0; i < scenario->overrides.count; i++) {
        const SettingKey *target = &scenario->overrides.items[i].target;
        if ((target->id == SETTING_COUNT || target->id == SETTING_DENSITY) &&
            (event->command.section == target->kind || event->command.kind == &remove_command)) {
            return &scenario->overrides.items[i];
        }
    }
    return NULL;
}

bool scenario_ever_chooses(const Scenario *scenario, const Section *section, SettingId id,
                           int choice) {
    bool chosen = (int)section_number(section, id) == choice;
    for (size_t i = 0; !chosen && i < scenario->events.count; i++) {
        const Event *event = &scenario->events.items[i];
        chosen = event->target.id == id && setting_key_reaches(&event->target, section) &&
                 text_same(event->command.value, settings[id].choice(choice));
    }
    return chosen;
}

bool scenario_check_change(const Scenario *scenario, const Command *set, Error *error) {
    if (key_names_param(set->key)) {
        return scenario_check_param(scenario, set->key, set->value, error);
    }
    SettingKey target;
    Point junction;
    if (!setting_key_parse(set->key, &target, error) ||
        !(lacks_junction(scenario, &target, &junction) || check_label(scenario, &target, error))) {
        return false;
    }
    if (!settings[target.id].live) {
        return FAIL(error, "%s only counts at the start; set it in its section", set->key);
    }
    const Section *section = scenario_find_section(scenario, target.kind, NULL);
    if (!section) {
        return FAIL(error, "there is no [%s] to change; add one", section_names[target.kind]);
    }
    /* No live setting owns memory, so a shallow copy can try the value. */
    Section trial = *section;
    bool names_place =
        target.id == SETTING_FROM || target.id == SETTING_TO || target.id == SETTING_THEN;
    return section_set(&trial, target.id, set->value, NO_LINE, error) &&
           section_time_to_frames(scenario, &trial, target.id, error) &&
           (target.id != SETTING_WAY || scenario_check_way(scenario, trial.way, error)) &&
           (!names_place || scenario_check_place(scenario, set->value, error)) &&
           (target.id != SETTING_FOLLOWS ||
            scenario_find_actors(scenario, set->value, error) != NONE);
}

bool scenario_change(Scenario *scenario, const Command *set, Error *error) {
    if (key_names_param(set->key)) {
        return scenario_set_param(scenario, set->key, set->value, error);
    }
    SettingKey target;
    if (!setting_key_parse(set->key, &target, error) || !check_label(scenario, &target, error) ||
        !set_each(scenario, &target, set->value, error)) {
        return false;
    }
    for (size_t i = 0; i < scenario->sections.count; i++) {
        Section *section = &scenario->sections.items[i];
        if (!section_time_to_frames(scenario, section, target.id, error)) {
            return false;
        }
        if (target.id == SETTING_FOLLOWS && setting_key_reaches(&target, section)) {
            section->leader = scenario_find_actors(scenario, section->follows, error);
        }
    }
    return true;
}
