#include "world/scenario/scenario.h"

#include "base/suggest.h"
#include "base/text.h"
#include "world/scenario/settings.h"

void scenario_destroy(Scenario *scenario) {
    for (size_t i = 0; i < scenario->sections.count; i++) {
        section_destroy(&scenario->sections.items[i]);
    }
    ARRAY_FREE(&scenario->sections);
    scenario_destroy_scripts(scenario);
    ARRAY_FREE(&scenario->events);
    ARRAY_FREE(&scenario->overrides);
    ARRAY_FREE(&scenario->row_lines);
    grid_destroy(&scenario->grid);
    street_map_destroy(&scenario->streets);
    free(scenario->name);
    scenario->name = NULL;
}

static bool is_crowd(const Scenario *scenario, const Section *section) {
    bool crowd = section->crowding;
    for (int i = 0; section->kind == SECTION_PEOPLE && i < BEHAVIOR_IDS; i++) {
        crowd |=
            behaviors[i]->crowding && scenario_ever_chooses(scenario, section, SETTING_BEHAVIOR, i);
    }
    return crowd;
}

bool scenario_is_drill(const Scenario *scenario, bool has_roads) {
    bool crowd = false;
    bool vehicles = false;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        crowd = crowd || is_crowd(scenario, section);
        vehicles |= section_is_fleet(section) && section_says_how_many(section);
    }
    for (size_t i = 0; i < scenario->events.count; i++) {
        const Event *event = &scenario->events.items[i];
        SectionKind brought =
            event->target.id == SETTING_INFLOW ? event->target.kind : event->command.section;
        vehicles |= brought == SECTION_CARS || brought == SECTION_BUSES;
    }
    return crowd && !(has_roads && vehicles);
}

void scenario_choose_units(Scenario *scenario, bool has_roads) {
    Section *world = &scenario->sections.items[0];
    bool streets = scenario_is_street_map(scenario) || (has_roads && !scenario->is_drill);
    if (!section_has(world, SETTING_CELL_METERS)) {
        world->cell_meters = streets ? 7.5 : CROWD_CELL_METERS;
    }
    if (!section_has(world, SETTING_FRAME_SECONDS)) {
        world->frame_seconds = streets ? 1 : CROWD_FRAME_SECONDS;
    }
}

Section *scenario_add_section(Scenario *scenario, SectionKind kind, const char *label, int line,
                              Error *error) {
    bool single = section_kind_is_single(kind);
    Section section;
    bool ok = (scenario->sections.count < MAX_SECTIONS ||
               FAIL(error, "too many sections; the limit is %d", MAX_SECTIONS)) &&
              (!single || !*label || FAIL(error, "[%s] takes no label", section_names[kind])) &&
              section_create(&section, kind, label, line, error) &&
              (ARRAY_PUSH(&scenario->sections, section) || FAIL_NO_MEMORY(error));
    return ok ? &scenario->sections.items[scenario->sections.count - 1] : NULL;
}

Section *scenario_find_section(const Scenario *scenario, SectionKind kind, const char *label) {
    for (size_t i = 0; i < scenario->sections.count; i++) {
        Section *section = &scenario->sections.items[i];
        if (section->kind == kind && (!label || text_same(section->label, label))) {
            return section;
        }
    }
    return NULL;
}

int scenario_find_actors(const Scenario *scenario, const char *label, Error *error) {
    int found = NONE;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section_has_actors(section) && *label && text_same(section->label, label)) {
            if (found != NONE) {
                error_set(error, "two sections are labeled '%s'; rename one of them", label);
                return NONE;
            }
            found = (int)i;
        }
    }
    if (found == NONE) {
        Suggestion suggestion = {.typed = label};
        for (size_t i = 0; i < scenario->sections.count; i++) {
            const Section *section = &scenario->sections.items[i];
            if (section_has_actors(section) && section->label[0]) {
                suggestion_offer(&suggestion, section->label);
            }
        }
        error_set(error, "no section is labeled '%s', as in [people %s]; %p", label, label,
                  suggestion_advice(&suggestion));
    }
    return found;
}

int scenario_group_section(const Scenario *scenario, int64_t group) {
    for (size_t i = 0; i < scenario->sections.count; i++) {
        if (scenario->sections.items[i].group == group) {
            return (int)i;
        }
    }
    return NONE;
}

bool scenario_blame_setting(const Scenario *scenario, const Section *section, SettingId id,
                            Error *error) {
    return LOCATE(error, scenario->name,
                  section_has(section, id) ? section->lines[id] : section->line);
}

int scenario_row_line(const Scenario *scenario, int y) {
    return (size_t)y < scenario->row_lines.count ? scenario->row_lines.items[y] : NO_LINE;
}

bool scenario_blame_cell(const Scenario *scenario, int cell, Error *error) {
    return LOCATE(error, scenario->name,
                  scenario_row_line(scenario, grid_point(&scenario->grid, cell).y));
}

bool scenario_extend(Scenario *scenario, SectionKind kind, Point at, Error *error) {
    char label[LABEL_SIZE] = "";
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
        section->group = scenario->groups++;
        section->area = grid_area(&scenario->grid);
    }
    return section != NULL;
}

bool scenario_put_section(Scenario *scenario, SectionKind kind, const char *label, Area area,
                          Error *error) {
    Section *section = scenario_find_section(scenario, kind, label);
    bool is_new = !section;
    section = is_new ? scenario_add_section(scenario, kind, label, NO_LINE, error) : section;
    if (!section) {
        return false;
    }
    section->area = area;
    section->lines[SETTING_AT] = 0;
    section->lines[SETTING_AREA] = setting_belongs(SETTING_AREA, kind) ? NO_LINE : 0;
    if (is_new) {
        section->group = section_has_actors(section) ? scenario->groups++ : NONE;
    }
    return scenario_finish_trips(scenario, section, error);
}

bool scenario_cover_lights(Scenario *scenario, Error *error) {
    const Section *plain = scenario_find_section(scenario, SECTION_LIGHTS, "");
    bool taken = plain && (plain->lines[SETTING_AT] > 0 || plain->lines[SETTING_AREA] > 0) &&
                 rules_have(scenario->rules, RULES_SET_REACHES_ALL);
    const char *label = taken ? "everywhere" : "";
    return scenario_find_section(scenario, SECTION_LIGHTS, label) ||
           scenario_add_section(scenario, SECTION_LIGHTS, label, NO_LINE, error);
}

bool scenario_has_inflow_of_people(const Scenario *scenario) {
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind == SECTION_PEOPLE && section->inflow > 0) {
            return true;
        }
    }
    return false;
}
