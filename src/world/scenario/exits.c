/* Names and numbers the exits of a map. */
#include "base/suggest.h"
#include "world/scenario/scenario.h"

static int area_size(Area area) {
    return (area.high.x - area.low.x + 1) * (area.high.y - area.low.y + 1);
}

/* Boxes may overlap. Then a named exit wins over a numbered one, and a smaller over a larger. */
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

bool area_holds_exit(const Grid *grid, Area area) {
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
    /* The X may have been walled up, or may still be painted, by an event or in a draft. */
    const Grid *grid = &scenario->grid;
    if (scenario->events.count == 0 && !scenario->may_be_draft &&
        grid->cells[grid_cell(grid, section->area.low)] != MAP_WALL &&
        !area_holds_exit(grid, section->area)) {
        return FAIL(error,
                    "the map has no X where [exit %s] is; draw one, correct the place, or "
                    "remove that exit under Groups",
                    section->label);
    }
    Exit *exit = &exits->items[exits->count++];
    exits->named = exits->count;
    text_format(exit->label, sizeof exit->label, "%s", section->label);
    exit->area = section->area;
    return !by_cell || measure_block(grid, grid_cell(grid, section->at), seen, &exit->area, error);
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

bool scenario_find_exits(Scenario *scenario, Error *error) {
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
