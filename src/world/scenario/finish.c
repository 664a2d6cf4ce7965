/* Completes a scenario once it has been read, and checks that its parts fit together. */
#include "base/text.h"
#include "world/scenario/scenario.h"
#include "world/scenario/settings.h"
#include "world/totals.h"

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
    if (scenario_is_street_map(scenario)) {
        return scenario_finish_streets(scenario, error);
    }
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
    Section *world = &scenario->sections.items[0];
    bool keeps_left = world->drive_on == DRIVE_ON_LEFT;
    if (generate && !generate_map(generate, keeps_left, &scenario->grid, error)) {
        return LOCATE(error, scenario->name, generate->line);
    }
    if (!generate || section_has(world, SETTING_WRAP)) {
        scenario->grid.wrap = (Wrap)world->wrap;
    }
    if (!generate && !section_has(world, SETTING_DRIVE_ON) &&
        rules_have(scenario->rules, RULES_LEFT_HAND)) {
        StreetSides sides = grid_count_sides(&scenario->grid);
        keeps_left = sides.left > sides.right;
        world->drive_on = keeps_left ? DRIVE_ON_LEFT : DRIVE_ON_RIGHT;
    }
    scenario->grid.keeps_left = keeps_left;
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
    if (section_has(section, SETTING_ROOM) && !grid_check_point(grid, section->room, error)) {
        return scenario_blame_setting(scenario, section, SETTING_ROOM, error);
    }
    for (int i = 0; i < section->stops.count; i++) {
        if (!grid_check_point(grid, section->stops.items[i], error)) {
            return scenario_blame_setting(scenario, section, SETTING_STOPS, error);
        }
    }
    for (int i = 0; i < section_listed(section); i++) {
        if (!grid_check_point(grid, section->also_at.items[i], error)) {
            return scenario_blame_setting(scenario, section, SETTING_ALSO_AT, error);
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
    if (section->kind == SECTION_PEOPLE && !section->script[0] &&
        section_behavior(section)->follows) {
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

/* The units are chosen as the world is going to choose them. */
static bool finish_times(Scenario *scenario, Error *error) {
    bool has_roads = scenario_is_street_map(scenario);
    for (int cell = 0; !has_roads && cell < grid_size(&scenario->grid); cell++) {
        has_roads = grid_is(&scenario->grid, cell, TERRAIN_ROAD);
    }
    scenario->is_drill = scenario_is_drill(scenario, has_roads);
    scenario_choose_units(scenario, has_roads);
    for (size_t i = 0; i < scenario->sections.count; i++) {
        for (SettingId id = 0; id < SETTING_IDS; id++) {
            if (!section_time_to_frames(scenario, &scenario->sections.items[i], id, error)) {
                return scenario_blame_setting(scenario, &scenario->sections.items[i], id, error);
            }
        }
    }
    return true;
}

static bool time_events(Scenario *scenario, Error *error) {
    for (size_t i = 0; i < scenario->events.count; i++) {
        Event *event = &scenario->events.items[i];
        event->target.id = SETTING_IDS;
        if (event->command.kind == &set_command && !key_names_param(event->command.key) &&
            !setting_key_parse(event->command.key, &event->target, error)) {
            return LOCATE(error, scenario->name, event->line);
        }
    }
    if (!finish_times(scenario, error)) {
        return false;
    }
    for (size_t i = 0; i < scenario->events.count; i++) {
        Event *event = &scenario->events.items[i];
        if (!time_to_frames(scenario, event->time_kind, &event->frame, error)) {
            return LOCATE(error, scenario->name, event->line);
        }
    }
    return true;
}

/* An event may name a section that an earlier event adds, so such sections are added while the
 * events are checked. */
static bool add_for_check(Scenario *scenario, const Command *command, Error *error) {
    SectionKind kind = SECTION_ZONE;
    bool adds = command->kind->arguments[0] == 'l' &&
                (command->kind == &streetzone_command ||
                 section_kind_find(command->kind->verb, &kind, error)) &&
                !scenario_find_section(scenario, kind, command->key);
    return !adds || scenario_add_section(scenario, kind, command->key, NO_LINE, error);
}

static bool check_events(Scenario *scenario, Error *error) {
    for (size_t i = 0; i < scenario->events.count; i++) {
        Event *event = &scenario->events.items[i];
        if (!command_check(&event->command, scenario, error) ||
            !add_for_check(scenario, &event->command, error)) {
            return LOCATE(error, scenario->name, event->line);
        }
    }
    return true;
}

static bool finish_events(Scenario *scenario, Error *error) {
    if (!time_events(scenario, error)) {
        return false;
    }
    if (scenario->events.count > 0) {
        qsort(scenario->events.items, scenario->events.count, sizeof(Event), compare_events);
    }
    size_t sections = scenario->sections.count;
    bool ok = check_events(scenario, error);
    while (scenario->sections.count > sections) {
        section_destroy(&scenario->sections.items[--scenario->sections.count]);
    }
    if (!ok) {
        return false;
    }
    for (size_t i = 0; i < scenario->events.count && scenario->events.items[i].frame == 0; i++) {
        if (scenario->events.items[i].command.kind->kept == KEPT_AS_ACTORS &&
            rules_have(scenario->rules, RULES_ACTORS_AT_FRAME_0)) {
            scenario->start_events = i + 1;
        }
    }
    return true;
}

static bool check_detector_count(const Scenario *scenario, Error *error) {
    int limit =
        rules_have(scenario->rules, RULES_DETECTOR_LIMIT) ? MAX_DETECTORS : MAX_OLD_DETECTORS;
    int count = 0;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind == SECTION_DETECTOR && ++count > limit) {
            error_set(error, "too many detectors; the limit is %d", MAX_DETECTORS);
            return scenario_blame_setting(scenario, section, SETTING_AT, error);
        }
    }
    return true;
}

bool scenario_finish(Scenario *scenario, Error *error) {
    bool ok = finish_map(scenario, error) && scenario_cover_lights(scenario, error) &&
              check_detector_count(scenario, error);
    for (size_t i = 0; ok && i < scenario->sections.count; i++) {
        Section *section = &scenario->sections.items[i];
        section->group = section_has_actors(section) ? scenario->groups++ : NONE;
        ok = check_conflicts(scenario, section, error) && check_places(scenario, section, error) &&
             scenario_check_for_map(scenario, section, error) &&
             find_leader(scenario, section, error) &&
             scenario_finish_trips(scenario, section, error) &&
             check_behavior_is_given(scenario, section, error);
    }
    return ok && scenario_find_exits(scenario, error) &&
           scenario_compile_scripts(scenario, error) && finish_events(scenario, error);
}
