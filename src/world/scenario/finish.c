/* The checks and defaults that need the whole scenario. */
#include "world/scenario/scenario.h"
#include "world/scenario/settings.h"

void scenario_choose_units(Scenario *scenario, bool has_roads) {
    Section *world = &scenario->sections.items[0];
    if (!section_has(world, SETTING_CELL_METERS)) {
        world->cell_meters = has_roads ? 7.5 : 0.4;
    }
    if (!section_has(world, SETTING_FRAME_SECONDS)) {
        world->frame_seconds = has_roads ? 1 : 0.3;
    }
}

static bool check_sizes(const Scenario *scenario, const Section *generate, Error *error) {
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        int kind = generate_kind_of_size(id);
        if (section_has(generate, id) && kind != NONE && kind != generate->map_kind) {
            error_set(error,
                      "%s is a size for kind = %s, not for %s; remove it, or change the kind",
                      settings[id].name, settings[SETTING_KIND].choice(kind),
                      settings[SETTING_KIND].choice(generate->map_kind));
            return scenario_blame_setting(scenario, generate, id, error);
        }
    }
    return true;
}

static bool finish_map(Scenario *scenario, Error *error) {
    const Section *generate = scenario_find_section(scenario, SECTION_GENERATE, NULL);
    if (generate && scenario->grid.cells) {
        return FAIL_AT(error, scenario->name, generate->line,
                       "there is both a [generate] and a [map]; keep one");
    }
    if (scenario_world(scenario)->map && !scenario->grid.cells) {
        error_set(error, "a map file can only be named in a .town file that has no other map");
        return scenario_blame_setting(scenario, scenario_world(scenario), SETTING_MAP, error);
    }
    if (!generate && !scenario->grid.cells) {
        return FAIL_AT(error, scenario->name, NO_LINE,
                       "there is no map; end the file with [map] and its rows, or use [generate]");
    }
    if (generate && !check_sizes(scenario, generate, error)) {
        return false;
    }
    if (generate && !generate_map(generate, &scenario->grid, error)) {
        return LOCATE(error, scenario->name, generate->line);
    }
    Section *world = &scenario->sections.items[0];
    if (!generate || section_has(world, SETTING_WRAP)) {
        scenario->grid.wrap = (Wrap)world->wrap;
    }
    return true;
}

static bool check_conflicts(const Scenario *scenario, const Section *section, Error *error) {
    static const SettingId conflicts[][2] = {{SETTING_COUNT, SETTING_DENSITY},
                                             {SETTING_AT, SETTING_DENSITY},
                                             {SETTING_AT, SETTING_AREA},
                                             {SETTING_AT, SETTING_COUNT}};
    for (size_t i = 0; i < COUNT_OF(conflicts); i++) {
        SettingId a = conflicts[i][0];
        SettingId b = conflicts[i][1];
        bool agree = b == SETTING_COUNT && section->count == 1;
        if (section_has(section, a) && section_has(section, b) && !agree) {
            error_set(error, "%s and %s do not go together; keep one", settings[a].name,
                      settings[b].name);
            return scenario_blame_setting(scenario, section,
                                          section->lines[a] > section->lines[b] ? a : b, error);
        }
    }
    return true;
}

static bool check_places(const Scenario *scenario, Section *section, Error *error) {
    const Grid *grid = &scenario->grid;
    for (int i = 0; i < section->stops.count; i++) {
        if (!grid_check_point(grid, section->stops.items[i], error)) {
            return scenario_blame_setting(scenario, section, SETTING_STOPS, error);
        }
    }
    if (section_has(section, SETTING_AT)) {
        section->area = (Area){section->at, section->at};
    } else if (!section_has(section, SETTING_AREA)) {
        section->area = grid_area(grid);
    }
    return (grid_check_point(grid, section->area.low, error) &&
            grid_check_point(grid, section->area.high, error)) ||
           scenario_blame_setting(scenario, section,
                                  section_has(section, SETTING_AT) ? SETTING_AT : SETTING_AREA,
                                  error);
}

static bool find_leader(const Scenario *scenario, Section *section, Error *error) {
    if (section_has(section, SETTING_FOLLOWS)) {
        section->leader = scenario_find_actors(scenario, section->follows, error);
        return section->leader != NONE ||
               scenario_blame_setting(scenario, section, SETTING_FOLLOWS, error);
    }
    if (section->kind == SECTION_PEOPLE && section_behavior(section)->follows) {
        error_set(error, "followers need a leader; add follows = LABEL");
        return scenario_blame_setting(scenario, section, SETTING_BEHAVIOR, error);
    }
    return true;
}

/* Refuses a behavior's own key in a section that names no behavior. If it names another one, the
 * key may be meant for a later event or a --set. */
static bool check_behavior_is_given(const Scenario *scenario, const Section *section,
                                    Error *error) {
    for (SettingId id = 0; id < SETTING_IDS && !section_has(section, SETTING_BEHAVIOR); id++) {
        const Behavior *behavior = setting_behavior(section, id);
        if (behavior && section_has(section, id)) {
            error_set(error, "these people would only wander, whatever %s says; add behavior = %s",
                      settings[id].name, behavior->name);
            return scenario_blame_setting(scenario, section, id, error);
        }
    }
    return true;
}

static int compare_events(const void *first, const void *second) {
    const Event *a = first;
    const Event *b = second;
    return a->frame == b->frame ? a->line - b->line : (a->frame > b->frame) - (a->frame < b->frame);
}

static bool finish_events(Scenario *scenario, Error *error) {
    for (size_t i = 0; i < scenario->events.count; i++) {
        const Event *event = &scenario->events.items[i];
        if (!command_check(&event->command, scenario, error)) {
            return LOCATE(error, scenario->name, event->line);
        }
    }
    if (scenario->events.count > 0) {
        qsort(scenario->events.items, scenario->events.count, sizeof(Event), compare_events);
    }
    return true;
}

bool scenario_finish(Scenario *scenario, Error *error) {
    bool ok = finish_map(scenario, error) &&
              (scenario_find_section(scenario, SECTION_LIGHTS, "") ||
               scenario_add_section(scenario, SECTION_LIGHTS, "", NO_LINE, error));
    int groups = 0;
    for (size_t i = 0; ok && i < scenario->sections.count; i++) {
        Section *section = &scenario->sections.items[i];
        section->group = section_has_actors(section) ? groups++ : NONE;
        ok = check_conflicts(scenario, section, error) && check_places(scenario, section, error) &&
             find_leader(scenario, section, error) &&
             check_behavior_is_given(scenario, section, error);
    }
    return ok && scenario_find_exits(scenario, error) && finish_events(scenario, error);
}
