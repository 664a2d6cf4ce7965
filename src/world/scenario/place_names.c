/* The labels of places, and the [trips] that name them. */
#include "base/suggest.h"
#include "world/scenario/scenario.h"

static const char *const built_in[BUILT_IN_PLACES] = {"edge", "anywhere"};

static int find_built_in(const char *label) {
    return text_same(label, built_in[PLACE_EDGE])       ? PLACE_EDGE
           : text_same(label, built_in[PLACE_ANYWHERE]) ? PLACE_ANYWHERE
                                                        : NONE;
}

int scenario_find_place(const Scenario *scenario, const char *label) {
    int found = find_built_in(label);
    int number = BUILT_IN_PLACES;
    for (size_t i = 0; found == NONE && i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind == SECTION_PLACE) {
            found = text_same(section->label, label) ? number : NONE;
            number++;
        }
    }
    return found;
}

bool scenario_check_place(const Scenario *scenario, const char *label, Error *error) {
    if (scenario_find_place(scenario, label) != NONE) {
        return true;
    }
    Suggestion suggestion = {.typed = label};
    for (size_t i = 0; i < scenario->sections.count; i++) {
        if (scenario->sections.items[i].kind == SECTION_PLACE) {
            suggestion_offer(&suggestion, scenario->sections.items[i].label);
        }
    }
    suggestion_offer(&suggestion, built_in[PLACE_EDGE]);
    suggestion_offer(&suggestion, built_in[PLACE_ANYWHERE]);
    return FAIL(error, "there is no [%s %s]; %p", "place", label, suggestion_advice(&suggestion));
}

bool place_check_label(const char *label, Error *error) {
    return find_built_in(label) == NONE ||
           FAIL(error, "the place '%s' is built in; choose another label", label);
}

static bool finish_place(const Section *section, Error *error) {
    bool placed = section_has(section, SETTING_AT) || section_has(section, SETTING_AREA) ||
                  section_names_streets(section);
    return ((section->label[0] && placed) ||
            FAIL(error, "a place needs a label and a cell or an area, like [place school] and "
                        "at = 3,0")) &&
           place_check_label(section->label, error);
}

bool scenario_finish_trips(const Scenario *scenario, Section *section, Error *error) {
    if (section->kind != SECTION_TRIPS) {
        return section->kind != SECTION_PLACE || finish_place(section, error) ||
               LOCATE(error, scenario->name, section->line);
    }
    int counted = 0;
    for (const Section *other = scenario->sections.items; other < section; other++) {
        counted = MAX(counted, other->trip_counts);
    }
    section->trip_counts =
        section->label[0] && counted < MAX_COUNTED_TRIPS ? counted + 1 : ALL_TRIPS;
    SettingId wrong = !scenario_check_place(scenario, section->from, error) ? SETTING_FROM
                      : !scenario_check_place(scenario, section->to, error) ? SETTING_TO
                      : section->then[0] && !scenario_check_place(scenario, section->then, error)
                          ? SETTING_THEN
                          : SETTING_IDS;
    return wrong == SETTING_IDS || scenario_blame_setting(scenario, section, wrong, error);
}
