#include "world/scenario/scenario.h"

#include "base/suggest.h"
#include "base/text.h"
#include "world/scenario/settings.h"

void scenario_destroy(Scenario *scenario) {
    for (size_t i = 0; i < scenario->sections.count; i++) {
        section_destroy(&scenario->sections.items[i]);
    }
    ARRAY_FREE(&scenario->sections);
    ARRAY_FREE(&scenario->events);
    ARRAY_FREE(&scenario->row_lines);
    grid_destroy(&scenario->grid);
    free(scenario->name);
    scenario->name = NULL;
}

Section *scenario_add_section(Scenario *scenario, SectionKind kind, const char *label, int line,
                              Error *error) {
    bool single = kind == SECTION_WORLD || kind == SECTION_GENERATE || kind == SECTION_CHALLENGE;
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

bool scenario_blame_cell(const Scenario *scenario, int cell, Error *error) {
    size_t row = (size_t)grid_point(&scenario->grid, cell).y;
    return LOCATE(error, scenario->name,
                  row < scenario->row_lines.count ? scenario->row_lines.items[row] : NO_LINE);
}
