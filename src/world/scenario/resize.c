/* Gives the map in a town's text another size, and drops what then lies outside it. */
#include "world/scenario/town_text.h"

static char letter_after_resize(const Grid *old, Point at) {
    Point nearest = {MIN(at.x, old->width - 1), MIN(at.y, old->height - 1)};
    char letter = old->cells[grid_cell(old, nearest)];
    Direction lane = letter_direction(letter);
    bool goes_on = (at.y == nearest.y && (at.x == nearest.x || lane == EAST || lane == WEST)) ||
                   (at.x == nearest.x && (lane == SOUTH || lane == NORTH));
    return (char)(goes_on ? letter : MAP_GROUND);
}

static bool crop_list(Buffer *text, const Section *section, SettingId id, const Point *cells,
                      int count, Area map, int *lost, Error *error) {
    Buffer kept = {0};
    int before = *lost;
    for (int i = 0; i < count; i++) {
        if (area_contains(map, cells[i])) {
            buffer_print(&kept, "%d,%d ", cells[i].x, cells[i].y);
        } else {
            ++*lost;
        }
    }
    bool ok = (!kept.failed || FAIL_NO_MEMORY(error)) &&
              (*lost == before ||
               town_text_set(text, section->kind, section->label, id, kept.data, error));
    buffer_free(&kept);
    return ok;
}

static bool crop_section(Buffer *text, const Section *section, Area map, int *lost, Error *error) {
    Area area = section->area;
    if (!area_contains(map, area.low) ||
        (section_has(section, SETTING_ROOM) && !area_contains(map, section->room))) {
        ++*lost;
        return town_text_remove(text, section->kind, section->label, error);
    }
    char cut[64];
    text_format(cut, sizeof cut, "%d,%d,%d,%d", area.low.x, area.low.y,
                MIN(area.high.x, map.high.x), MIN(area.high.y, map.high.y));
    return (!section_has(section, SETTING_AREA) || area_contains(map, area.high) ||
            town_text_set(text, section->kind, section->label, SETTING_AREA, cut, error)) &&
           crop_list(text, section, SETTING_STOPS, section->stops.items, section->stops.count, map,
                     lost, error) &&
           crop_list(text, section, SETTING_ALSO_AT, section->also_at.items,
                     section_listed(section), map, lost, error);
}

bool town_text_resize(Buffer *text, int width, int height, int *lost, Error *error) {
    Scenario old;
    Grid map = {0};
    *lost = 0;
    bool ok =
        town_text_read(text, &old, error) && grid_create(&map, width, height, MAP_GROUND, error);
    for (int cell = 0; ok && cell < grid_size(&map); cell++) {
        map.cells[cell] = letter_after_resize(&old.grid, grid_point(&map, cell));
    }
    /* The events were checked against the old map; with the new one in its place, those fail that
     * lie outside. */
    Scenario resized = old;
    resized.grid = map;
    for (size_t i = 0; ok && i < old.events.count; i++) {
        if (!command_check(&old.events.items[i].command, &resized, error)) {
            ++*lost;
            ok = town_text_comment_out(text, old.events.items[i].line, error);
        }
    }
    for (size_t i = 0; ok && i < old.sections.count; i++) {
        ok = crop_section(text, &old.sections.items[i], grid_area(&map), lost, error);
    }
    ok = ok && town_text_set_map(text, &old, &map, error);
    grid_destroy(&map);
    scenario_destroy(&old);
    return ok;
}
