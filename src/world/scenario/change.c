/* Changing settings from outside their section: --set before the start, `set` commands after. */
#include "base/suggest.h"
#include "base/text.h"
#include "world/scenario/generate.h"
#include "world/scenario/scenario.h"
#include "world/scenario/settings.h"

#include <string.h>

/* What "section.key" or "section.label.key" refers to. */
typedef struct Target {
    SectionKind kind;
    SettingId id;
    /* Empty for every section of the kind. One that is cut short is still too long to match. */
    char label[LABEL_SIZE + UTF8_SIZE];
} Target;

static bool is_aimed_at(const Target *target, const Section *section) {
    return section->kind == target->kind &&
           (!target->label[0] || text_same(target->label, section->label));
}

/* Whether the label has the form at-X-Y, and names a cell of the map. */
static bool names_cell(const Scenario *scenario, const char *label, Point *at) {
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

static bool lacks_junction(const Scenario *scenario, const Target *target, Point *at) {
    return target->kind == SECTION_LIGHTS && names_cell(scenario, target->label, at) &&
           !scenario_find_section(scenario, SECTION_LIGHTS, target->label);
}

static bool check_label(const Scenario *scenario, const Target *target, Error *error) {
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

static bool parse_target(const char *key, Target *target, Error *error) {
    const char *first_dot = strchr(key, '.');
    const char *last_dot = strrchr(key, '.');
    if (!first_dot) {
        return FAIL(error, "'%s' names no section; write section.key, like cars.count", key);
    }
    char kind[LABEL_SIZE];
    text_format(kind, sizeof kind, "%.*s", (int)(first_dot - key), key);
    text_format(target->label, sizeof target->label, "%.*s", (int)MAX(last_dot - first_dot - 1, 0),
                first_dot + 1);
    return section_kind_find(kind, &target->kind, error) &&
           setting_find(target->kind, last_dot + 1, &target->id, error);
}

static bool find_target(const Scenario *scenario, const char *key, Target *target, Error *error) {
    return parse_target(key, target, error) && check_label(scenario, target, error);
}

bool scenario_lacks_junction(const Scenario *scenario, const char *key, Point *at) {
    Target target;
    Error ignored;
    return parse_target(key, &target, &ignored) && lacks_junction(scenario, &target, at);
}

bool scenario_extend(Scenario *scenario, SectionKind kind, Point at, Error *error) {
    char label[LABEL_SIZE] = "";
    int groups = 0;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        groups += section_has_actors(&scenario->sections.items[i]);
    }
    if (kind == SECTION_LIGHTS) {
        scenario_junction_label(at, label);
    }
    Section *section = scenario_add_section(scenario, kind, label, NO_LINE, error);
    if (section && kind == SECTION_LIGHTS) {
        section->group = NONE;
        section->at = at;
        section->area = (Area){at, at};
        section->lines[SETTING_AT] = NO_LINE;
    } else if (section) {
        section->group = groups;
        section->area.high = (Point){scenario->grid.width - 1, scenario->grid.height - 1};
    }
    return section != NULL;
}

/* Whether a value for `id` puts an end to one for `other`, which says the same in another way. */
static bool replaces(SettingId id, SettingId other) {
    static const SettingId pairs[][2] = {
        {SETTING_COUNT, SETTING_DENSITY},  {SETTING_DENSITY, SETTING_COUNT},
        {SETTING_DENSITY, SETTING_AT},     {SETTING_AT, SETTING_COUNT},
        {SETTING_AT, SETTING_DENSITY},     {SETTING_AT, SETTING_AREA},
        {SETTING_GREEN, SETTING_GREEN_NS}, {SETTING_GREEN, SETTING_GREEN_EW},
    };
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        found |= pairs[i][0] == id && pairs[i][1] == other;
    }
    return found;
}

bool scenario_key_undoes(const char *later_key, const char *earlier_key) {
    Target later;
    Target earlier;
    Error ignored;
    return parse_target(later_key, &later, &ignored) &&
           parse_target(earlier_key, &earlier, &ignored) && later.kind == earlier.kind &&
           (!later.label[0] || text_same(later.label, earlier.label)) &&
           (later.id == earlier.id || replaces(later.id, earlier.id));
}

/* A new kind of map also replaces the file's sizes for the old one. */
static void forget_rivals(Section *section, SettingId id) {
    for (SettingId other = 0; other < SETTING_IDS; other++) {
        if (replaces(id, other)) {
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

static bool set_each(Scenario *scenario, const Target *target, const char *value, Error *error) {
    for (size_t i = 0; i < scenario->sections.count; i++) {
        Section *section = &scenario->sections.items[i];
        if (is_aimed_at(target, section)) {
            if (!section_set(section, target->id, value, NO_LINE, error)) {
                return false;
            }
            forget_rivals(section, target->id);
            /* Such a key may reach people of any behavior, and must still be legal once saved. */
            if (setting_behavior(section, target->id) != NONE &&
                !section_has(section, SETTING_BEHAVIOR)) {
                section->lines[SETTING_BEHAVIOR] = NO_LINE;
            }
        }
    }
    return true;
}

/* Lights exist without a section, so a setting for all of them needs one that covers all. */
static bool make_missing_section(Scenario *scenario, const Target *target, Error *error) {
    const char *needed = target->kind == SECTION_LIGHTS ? "" : NULL;
    return target->label[0] || scenario_find_section(scenario, target->kind, needed) ||
           scenario_add_section(scenario, target->kind, "", NO_LINE, error);
}

bool scenario_override(Scenario *scenario, const char *assignment, Error *error) {
    char *copy = text_copy(assignment, error);
    if (!copy) {
        return false;
    }
    char *value = copy;
    char *key = text_split(&value, '=');
    Target target;
    bool ok = find_target(scenario, key ? text_trim(key) : "", &target, error) &&
              make_missing_section(scenario, &target, error) &&
              set_each(scenario, &target, text_trim(value), error);
    free(copy);
    if (!ok) {
        error_prefix(error, "--set %s: ", assignment);
    }
    return ok;
}

static bool check_cells(const Grid *grid, const Command *command, Error *error) {
    int width = command->kind == COMMAND_ROAD;
    bool ok = grid_check_point(grid, command->at, error);
    for (int i = 0; ok && i < command->course.count; i++) {
        Point at = command->course.corners[i];
        ok = grid_check_point(grid, at, error) &&
             grid_check_point(grid, (Point){at.x + width, at.y + width}, error);
    }
    return ok;
}

bool scenario_check_command(const Scenario *scenario, const Command *command, Error *error) {
    if (command->kind != COMMAND_SET) {
        return check_cells(&scenario->grid, command, error);
    }
    Target target;
    Point junction;
    if (!parse_target(command->key, &target, error) ||
        !(lacks_junction(scenario, &target, &junction) || check_label(scenario, &target, error))) {
        return false;
    }
    if (!settings[target.id].live) {
        return FAIL(error, "%s only counts at the start; set it in its section", command->key);
    }
    const Section *section = scenario_find_section(scenario, target.kind, NULL);
    if (!section) {
        return FAIL(error, "there is no [%s] to change; add one", section_names[target.kind]);
    }
    /* No live setting owns memory, so a shallow copy can try the value. */
    Section trial = *section;
    return section_set(&trial, target.id, command->value, NO_LINE, error) &&
           (target.id != SETTING_FOLLOWS ||
            scenario_find_actors(scenario, command->value, error) != NONE);
}

bool scenario_change(Scenario *scenario, const Command *command, Error *error) {
    Target target;
    if (!find_target(scenario, command->key, &target, error) ||
        !set_each(scenario, &target, command->value, error)) {
        return false;
    }
    for (size_t i = 0; target.id == SETTING_FOLLOWS && i < scenario->sections.count; i++) {
        Section *section = &scenario->sections.items[i];
        if (is_aimed_at(&target, section)) {
            section->leader = scenario_find_actors(scenario, section->follows, error);
        }
    }
    return true;
}
