/* What needs the whole scenario: its map, its exits, and the checks that all fits together. */
#include "base/suggest.h"
#include "base/text.h"
#include "world/scenario/scenario.h"
#include "world/scenario/settings.h"
#include "world/totals.h"

#include <string.h>

/* The letter at x,y of one tile of a street grid: a crossing with half a block on each side. */
static char street_grid_letter(int block, int x, int y) {
    int first_lane = block / 2;
    bool in_avenue = x == first_lane || x == first_lane + 1;
    bool in_street = y == first_lane || y == first_lane + 1;
    if (in_avenue && in_street) {
        return MAP_SIGNALS;
    }
    if (in_avenue) {
        return direction_letter(x == first_lane ? SOUTH : NORTH);
    }
    if (in_street) {
        return direction_letter(y == first_lane ? WEST : EAST);
    }
    bool sidewalk =
        x == first_lane - 1 || x == first_lane + 2 || y == first_lane - 1 || y == first_lane + 2;
    return sidewalk ? MAP_GROUND : MAP_WALL;
}

static bool generate_street_grid(const Section *section, Grid *grid, Error *error) {
    int tile = section->block + 2;
    if (!grid_create(grid, (int64_t)section->columns * tile, (int64_t)section->rows * tile,
                     MAP_GROUND, error)) {
        return false;
    }
    int band = tile * grid->width; /* one row of tiles */
    for (int cell = 0; cell < band; cell++) {
        Point point = grid_point(grid, cell);
        grid->cells[cell] = street_grid_letter(section->block, point.x % tile, point.y);
    }
    for (int first = band; first < grid_size(grid); first += band) {
        memcpy(&grid->cells[first], grid->cells, (size_t)band);
    }
    return true;
}

int generate_kind_of_size(SettingId id) {
    return id == SETTING_RING_LENGTH                                            ? MAP_KIND_RING
           : id == SETTING_COLUMNS || id == SETTING_ROWS || id == SETTING_BLOCK ? MAP_KIND_GRID
           : id == SETTING_WIDTH || id == SETTING_HEIGHT                        ? MAP_KIND_FIELD
                                                                                : NONE;
}

bool generate_map(const Section *section, bool keeps_left, Grid *grid, Error *error) {
    bool ok = false;
    switch ((MapKind)section->map_kind) {
    case MAP_KIND_RING:
        ok = grid_create(grid, section->ring_length, 1, direction_letter(EAST), error);
        break;
    case MAP_KIND_GRID:
        ok = generate_street_grid(section, grid, error);
        if (ok && keeps_left) {
            grid_mirror(grid);
        }
        break;
    case MAP_KIND_FIELD:
        ok = grid_create(grid, section->width, section->height, MAP_GROUND, error);
        break;
    }
    grid->wrap = section->map_kind == MAP_KIND_RING ? WRAP_X : WRAP_BOTH;
    return ok;
}

static int area_size(Area area) {
    return (area.high.x - area.low.x + 1) * (area.high.y - area.low.y + 1);
}

/* A named exit goes first. Else the smallest does, since one block's box may enclose another. */
int exits_find(const Exits *exits, Point point) {
    int found = OTHER_EXIT;
    for (int i = 0; i < exits->count && !(i == exits->named && found != OTHER_EXIT); i++) {
        Area area = exits->items[i].area;
        if (area_contains(area, point) &&
            (found == OTHER_EXIT || area_size(area) < area_size(exits->items[found].area))) {
            found = i;
        }
    }
    return found;
}

static int find_label(const Exits *exits, const char *label) {
    for (int i = 0; i < exits->count; i++) {
        if (text_same(exits->items[i].label, label)) {
            return i;
        }
    }
    return NONE;
}

/* The box around the X cells that are connected to `first`, by a flood fill that marks them `seen`.
 */
static bool measure_block(const Grid *grid, int first, bool *seen, Area *box, Error *error) {
    ARRAY(int) open = {0};
    bool ok = ARRAY_PUSH(&open, first);
    seen[first] = true;
    *box = (Area){grid_point(grid, first), grid_point(grid, first)};
    while (ok && open.count > 0) {
        Point at = grid_point(grid, open.items[--open.count]);
        *box = area_including(*box, at);
        for (Direction direction = EAST; ok && direction <= NORTHEAST; direction++) {
            int cell = grid_beside(grid, at, direction);
            if (cell != NONE && grid->cells[cell] == MAP_EXIT && !seen[cell]) {
                seen[cell] = true;
                ok = ARRAY_PUSH(&open, cell);
            }
        }
    }
    ARRAY_FREE(&open);
    return ok || FAIL_NO_MEMORY(error);
}

static bool holds_exit(const Grid *grid, Area area) {
    int cell = grid_find(grid, MAP_EXIT, grid_cell(grid, area.low));
    while (cell != NONE && !area_contains(area, grid_point(grid, cell))) {
        cell = grid_find(grid, MAP_EXIT, cell + 1);
    }
    return cell != NONE;
}

static bool add_named(Scenario *scenario, const Section *section, bool *seen, Error *error) {
    Exits *exits = &scenario->exits;
    bool by_cell = section_has(section, SETTING_AT);
    if (!section->label[0] || !(by_cell || section_has(section, SETTING_AREA))) {
        return FAIL(error, "an exit needs a label and a place, like [exit north] and at = 3,0");
    }
    if (exits->count == MAX_EXITS) {
        return FAIL(error, "too many named exits; the limit is %d", MAX_EXITS);
    }
    /* The X may still be painted, by an event or in a draft. */
    if (scenario->events.count == 0 && !scenario->may_be_draft &&
        !holds_exit(&scenario->grid, section->area)) {
        return FAIL(error, "the map has no X where [exit %s] is; draw one, or correct the place",
                    section->label);
    }
    Exit *exit = &exits->items[exits->count++];
    exits->named = exits->count;
    text_format(exit->label, sizeof exit->label, "%s", section->label);
    exit->area = section->area;
    return !by_cell || measure_block(&scenario->grid, grid_cell(&scenario->grid, section->at), seen,
                                     &exit->area, error);
}

static bool add_numbered(Exits *exits, const Grid *grid, bool *seen, Error *error) {
    int number = 0;
    for (int cell = grid_find(grid, MAP_EXIT, 0); cell != NONE && exits->count < MAX_EXITS;
         cell = grid_find(grid, MAP_EXIT, cell + 1)) {
        if (seen[cell] || exits_find(exits, grid_point(grid, cell)) < exits->named) {
            continue;
        }
        Exit *exit = &exits->items[exits->count];
        do {
            text_format(exit->label, sizeof exit->label, "%d", ++number);
        } while (find_label(exits, exit->label) != NONE);
        if (!measure_block(grid, cell, seen, &exit->area, error)) {
            return false;
        }
        exits->count++;
    }
    return true;
}

static bool assign_exit(const Scenario *scenario, Section *section, Error *error) {
    section->exit = find_label(&scenario->exits, section->exit_label);
    if (section->exit != NONE || !section->exit_label[0]) {
        return true;
    }
    Suggestion suggestion = {.typed = section->exit_label};
    for (int i = 0; i < scenario->exits.count; i++) {
        suggestion_offer(&suggestion, scenario->exits.items[i].label);
    }
    error_set(error, "there is no [exit %s]; %p", section->exit_label,
              scenario->exits.count ? suggestion_advice(&suggestion)
                                    : MESSAGE("draw an X and name it"));
    return scenario_blame_setting(scenario, section, SETTING_EXIT, error);
}

static bool find_exits(Scenario *scenario, Error *error) {
    bool *seen = calloc((size_t)grid_size(&scenario->grid), sizeof(bool));
    bool ok = seen || FAIL_NO_MEMORY(error);
    for (size_t i = 0; ok && i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        ok = section->kind != SECTION_EXIT || add_named(scenario, section, seen, error) ||
             LOCATE(error, scenario->name, section->line);
    }
    ok = ok && add_numbered(&scenario->exits, &scenario->grid, seen, error);
    free(seen);
    for (size_t i = 0; ok && i < scenario->sections.count; i++) {
        ok = assign_exit(scenario, &scenario->sections.items[i], error);
    }
    return ok;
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

/* An event may name a section that an earlier one adds. So that is added here too, for the time of
 * the check. */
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
    return ok && find_exits(scenario, error) && scenario_compile_scripts(scenario, error) &&
           finish_events(scenario, error);
}
