#include "world/challenge/supplies.h"

#include "base/suggest.h"
#include "world/editing/editing.h"

#include <string.h>

const char *const supply_names[SUPPLIES] = {"road",        "lane",    "zebra",    "lights",
                                            "roundabout",  "stop",    "wall",     "exit",
                                            "speed_limit", "closure", "priority", "bus_lane"};

static bool read_one(char *word, int budgets[SUPPLIES], Error *error) {
    Suggestion suggestion = {.typed = text_split(&word, ':')};
    int64_t budget;
    if (!word || !text_to_integer(word, &budget) || budget < 1 || budget > MAX_BUDGET) {
        return FAIL(error, "draw takes brushes with a budget from 1 to %d, like road:40 lights:2",
                    MAX_BUDGET);
    }
    for (Supply supply = 0; supply < SUPPLIES; supply++) {
        if (text_same(suggestion.typed, supply_names[supply])) {
            budgets[supply] = (int)budget;
            return true;
        }
        suggestion_offer(&suggestion, supply_names[supply]);
    }
    return FAIL(error, "there is no brush '%s'; %p", suggestion.typed,
                suggestion_advice(&suggestion));
}

bool supplies_read(char *text, int budgets[SUPPLIES], Error *error) {
    bool ok = true;
    for (char *word; ok && *(word = text_word(&text));) {
        ok = read_one(word, budgets, error);
    }
    return ok;
}

/* Only with the values that the brushes give. */
static Supply supply_of_zone(const Command *command) {
    static const char *const rules[][2] = {
        {"speed_limit", "30"}, {"closed", "on"}, {"priority", "on"}, {"buses_only", "on"}};
    Supply supply = SUPPLY_SPEED_LIMIT;
    while (supply < SUPPLIES &&
           !(text_same(command->from, rules[supply - SUPPLY_SPEED_LIMIT][0]) &&
             text_same(command->value, rules[supply - SUPPLY_SPEED_LIMIT][1]))) {
        supply++;
    }
    return supply;
}

static Supply supply_of_letter(char letter) {
    return letter == MAP_ZEBRA  ? SUPPLY_ZEBRA
           : letter == MAP_STOP ? SUPPLY_STOP
           : letter == MAP_WALL ? SUPPLY_WALL
           : letter == MAP_EXIT ? SUPPLY_EXIT
                                : SUPPLIES;
}

Supply supply_of(const Command *command) {
    const CommandKind *kind = command->kind;
    return kind == &road_command || kind == &street_command   ? SUPPLY_ROAD
           : kind == &lane_command || kind == &oneway_command ? SUPPLY_LANE
           : kind == &lights_command                          ? SUPPLY_LIGHTS
           : kind == &roundabout_command                      ? SUPPLY_ROUNDABOUT
           : kind == &zone_command                            ? supply_of_zone(command)
           : kind == &paint_command || kind == &fill_command  ? supply_of_letter(command->letter)
                                                              : SUPPLIES;
}

bool supply_is_in_cells(Supply supply) {
    return supply != SUPPLY_LIGHTS && supply != SUPPLY_ROUNDABOUT && supply != SUPPLY_STOP;
}

static bool check_within(Area area, Point at, Error *error) {
    return area_contains(area, at) || FAIL(error, "you may only build within the marked area");
}

/* A zone costs the road that it covers. The town's own zones cannot be moved. */
static bool price_zone(const Scenario *scenario, const Command *command, Area site, int *price,
                       Error *error) {
    const Grid *grid = &scenario->grid;
    Area area = area_between(command->course.corners[0], command->course.corners[1]);
    for (Point at = area.low; at.y <= area.high.y; at.y++) {
        for (at.x = area.low.x; at.x <= area.high.x; at.x++) {
            *price += grid_is(grid, grid_cell(grid, at), TERRAIN_ROAD);
        }
    }
    return check_within(site, area.low, error) && check_within(site, area.high, error) &&
           (!scenario_find_section(scenario, SECTION_ZONE, command->key) ||
            FAIL(error, "the name '%s' is taken; choose another", command->key));
}

static bool refuse_ground(BuildingSite site, Error *error) {
    return strchr(site.over, MAP_GROUND)
               ? FAIL(error, "something is in the way; build where the ground is free")
               : FAIL(error, "you may only build over '%s'", site.over);
}

static bool check_curb(const Grid *grid, int cell, Error *error) {
    bool is_curb = false;
    for (Direction way = EAST; way <= NORTH; way++) {
        int beside = grid_neighbor(grid, cell, way);
        is_curb |= beside != NONE && grid_is(grid, beside, TERRAIN_ROAD);
    }
    return is_curb || FAIL(error, "no bus could halt there; a stop goes right beside a road");
}

static bool price_drawing(const World *world, const Command *command, BuildingSite site, int *price,
                          Error *error) {
    Grid before = {0};
    Grid after = {0};
    bool ok = paint_planned_map(world, &before, error) && grid_copy(&after, &before, error);
    if (ok && command->kind == &paint_command) {
        after.cells[grid_cell(&after, command->at)] = command->letter;
    } else {
        ok = ok && command->kind->draw(&after, command, error);
    }
    bool is_roadwork = supply_of(command) <= SUPPLY_ROUNDABOUT;
    for (int cell = NONE; ok && (cell = paint_next_difference(&before, &after, cell)) != NONE;) {
        bool is_free = strchr(site.over, before.cells[cell]) ||
                       (is_roadwork && grid_is(&before, cell, TERRAIN_ROAD));
        ok = check_within(site.area, grid_point(&before, cell), error) &&
             (is_free || refuse_ground(site, error)) &&
             (after.cells[cell] != MAP_STOP || check_curb(&after, cell, error));
        ++*price;
    }
    grid_destroy(&before);
    grid_destroy(&after);
    return ok;
}

bool supply_price(const World *world, const Command *command, BuildingSite site, int *price,
                  Error *error) {
    Supply supply = supply_of(command);
    *price = 0;
    bool ok = command_check(command, &world->scenario, error) &&
              (command->kind == &zone_command
                   ? price_zone(&world->scenario, command, site.area, price, error)
                   : price_drawing(world, command, site, price, error)) &&
              (*price > 0 || FAIL(error, "that would change nothing"));
    if (supply == SUPPLY_LIGHTS || supply == SUPPLY_ROUNDABOUT) {
        *price = 1;
    }
    return ok;
}
