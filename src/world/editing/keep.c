/* Turns an edited world at frame 0 into settings that start the same way. An actor whose cell
 * someone chose keeps it. Of the others only the number is kept, so that each seed places them
 * anew. */
#include "world/editing/editing.h"
#include "world/notes/notes.h"

/* Who is in one section. */
typedef struct Census {
    int members;
    PointArray cells; /* of those who were placed by hand */
    bool as_given;    /* its settings stay as they are */
} Census;

static bool is_hand_placed(const World *world, int id) {
    for (size_t i = 0; i < world->hand_placed.count; i++) {
        if (world->hand_placed.items[i] == id) {
            return true;
        }
    }
    return false;
}

static bool take_census(const World *world, int number, Census *census) {
    const Section *section = &world->scenario.sections.items[number];
    census->members = population_members(world, number);
    /* A half-built town goes on asking for those that have no room yet. */
    census->as_given =
        !section->edited && (census->members == 0 || census->members < section->count);
    bool ok = true;
    for (int i = 0; ok && i < census->members; i++) {
        if (section_is_fleet(section)) {
            Vehicle vehicle = vehicles_get(&world->traffic.fleets[number].vehicles, (size_t)i);
            ok = !is_hand_placed(world, vehicle.id) ||
                 ARRAY_PUSH(&census->cells, slot_point(&world->traffic.network,
                                                       &world->scenario.grid, vehicle.slot));
        } else {
            const Person *person = &world->crowd.groups[number].people.items[i];
            ok = !is_hand_placed(world, person->id) || ARRAY_PUSH(&census->cells, person->at);
        }
    }
    return ok;
}

/* An actor whose cell has been painted over joins those who are placed at random. */
static bool drop_lost_cells(World *world, int number, PointArray *cells, Error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++) {
        if (world_place_one(world, number, world->next_id++, cells->items[i], error)) {
            cells->items[kept++] = cells->items[i];
        } else if (error->kind == ERROR_NO_MEMORY) {
            return false;
        }
    }
    cells->count = kept;
    return true;
}

/* Takes `cell` out of the list, and tells whether it was there. */
static bool take_cell(PointArray *cells, Point cell) {
    size_t count = cells->count;
    cells->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!points_equal(cells->items[i], cell)) {
            cells->items[cells->count++] = cells->items[i];
        }
    }
    return cells->count < count;
}

/* Changes only the settings that no longer hold. The section takes over the list of cells. */
static void write_census(const World *world, Section *section, Census *census) {
    int scattered = census->members - (int)census->cells.count;
    bool has_at = section_has(section, SETTING_AT);
    if (has_at ? scattered > 0 || !take_cell(&census->cells, section->at)
               : scattered != world_count_starters(world, section)) {
        /* Newcomers go on arriving where they did. */
        section->lines[SETTING_AREA] = has_at && section->inflow > 0 && scattered <= 1
                                           ? NO_LINE
                                           : section->lines[SETTING_AREA];
        section->lines[SETTING_AT] = section->lines[SETTING_DENSITY] = 0;
        section->lines[SETTING_COUNT] = NO_LINE;
        section->count = scattered;
    }
    section->lines[SETTING_ALSO_AT] = census->cells.count > 0 ? NO_LINE : 0;
    ARRAY_FREE(&section->also_at);
    section->also_at = census->cells;
    census->cells = (PointArray){0};
}

static bool keep_actors_and_map(World *world, Error *error) {
    int sections = (int)world->scenario.sections.count;
    Census *censuses = calloc((size_t)sections, sizeof(Census));
    bool ok = censuses != NULL;
    for (int i = 0; ok && i < sections; i++) {
        ok = take_census(world, i, &censuses[i]);
    }
    /* With everyone gone, no stroke has to wait. */
    population_clear(world, grid_area(&world->scenario.grid));
    Grid map = {0};
    bool fits;
    ok = (ok || FAIL_NO_MEMORY(error)) && paint_planned_map(world, &map, error);
    if (ok) {
        grid_destroy(&world->scenario.grid);
        world->scenario.grid = map;
    }
    ok = ok && paint_rebuild_roads(world, &fits, error) && world_find_ways_out(world, error);
    for (int i = 0; ok && i < sections; i++) {
        ok = drop_lost_cells(world, i, &censuses[i].cells, error);
        if (ok && !censuses[i].as_given) {
            write_census(world, &world->scenario.sections.items[i], &censuses[i]);
        }
    }
    for (int i = 0; censuses && i < sections; i++) {
        ARRAY_FREE(&censuses[i].cells);
    }
    free(censuses);
    return ok;
}

/* Drops the settings that the edits have left without effect, or the saved file would open with
 * notes. */
static void drop_idle_settings(const World *world, Section *section) {
    bool idle[SETTING_IDS] = {0};
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        Need need =
            section_has(section, id) ? setting_unmet_need(world, section, id) : NEEDS_NOTHING;
        bool edited = section->lines[id] == NO_LINE || need_is_waived(world, section, need);
        if (need == NEEDS_ACTORS && edited && !section_says_how_many(section)) {
            section->lines[SETTING_COUNT] = NO_LINE; /* count = 0 says that it is meant */
        }
        /* Other settings may be waiting for roads or actors that are yet to be drawn. */
        idle[id] = edited && (section->kind == SECTION_LIGHTS
                                  ? need != NEEDS_NOTHING
                                  : need == NEEDS_MOTION || need == NEEDS_ITS_BEHAVIOR);
    }
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        section->lines[id] = idle[id] ? 0 : section->lines[id];
    }
}

bool keep_as_start(World *world, Error *error) {
    if (!keep_actors_and_map(world, error)) {
        return false;
    }
    Scenario *scenario = &world->scenario;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        drop_idle_settings(world, &scenario->sections.items[i]);
    }
    Section *general = &scenario->sections.items[0];
    if (general->seed != world->now.seed) {
        general->seed = world->now.seed;
        general->lines[SETTING_SEED] = NO_LINE;
    }
    /* The file has the map itself, and no longer a plan. */
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        if (setting_reads_plan(id) && !(general->backdrop && setting_places_backdrop(id))) {
            general->lines[id] = 0;
        }
    }
    StreetSides sides = grid_count_sides(&scenario->grid);
    if ((sides.left > sides.right) != scenario->grid.keeps_left &&
        !section_has(general, SETTING_DRIVE_ON)) {
        general->lines[SETTING_DRIVE_ON] = NO_LINE;
    }
    if (world->traffic.network.road_cells > 0 &&
        scenario_is_drill(scenario, true) != scenario->is_drill) {
        general->lines[SETTING_CELL_METERS] = general->lines[SETTING_FRAME_SECONDS] = NO_LINE;
    }
    return true;
}
