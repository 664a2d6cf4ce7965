/* Notes on a map that was read from a picture. They say what the reading has made of it. */
#include "world/notes/notes.h"

enum {
    WIDEST_UNSCALED = 250, /* cells: 100 m */
    MAX_EXAMINED = 1 << 20,
    SMALLEST_CUT_OFF = 12 /* cells: about 2 square meters */
};

/* The floor on which a section's people may be scattered. */
typedef struct StartingFloor {
    int cut_off, outside; /* cells */
    Point largest;        /* the middle of the largest room that is cut off */
} StartingFloor;

static StartingFloor measure_floor(const RoomMap *map, const Grid *grid, const Section *section) {
    StartingFloor ground = {0};
    int own = room_map_find(map, grid, section->room);
    int largest = 0;
    for (Point at = section->area.low; at.y <= section->area.high.y; at.y++) {
        for (at.x = section->area.low.x; at.x <= section->area.high.x; at.x++) {
            int index = map->of[grid_cell(grid, at)];
            if (index == NONE || (section_has(section, SETTING_ROOM) && index != own)) {
                continue;
            }
            const Room *room = &map->rooms.items[index];
            ground.outside += room->is_outside && (room->has_way_out || !section->connected);
            if (!room->is_outside && !room->has_way_out && room->cells >= SMALLEST_CUT_OFF) {
                ground.cut_off++;
                ground.largest = room->cells > largest ? room->middle : ground.largest;
                largest = MAX(largest, room->cells);
            }
        }
    }
    return ground;
}

static void note_people(const Scenario *scenario, const RoomMap *map, const Section *section,
                        Notes *notes) {
    double meters = scenario_world(scenario)->cell_meters;
    StartingFloor ground = measure_floor(map, &scenario->grid, section);
    if (ground.cut_off > 0) {
        notes_add(notes, NULL, 0,
                  "%.0f m² of floor are cut off from every exit, such as the room at %d,%d; open a "
                  "door there, or drop thin lines with world.wall_thickness",
                  ground.cut_off * meters * meters, ground.largest.x, ground.largest.y);
    }
    if (ground.outside > 0) {
        notes_add(notes, NULL, 0,
                  "people are placed outside the building; close the gaps in its outer wall, or "
                  "choose their rooms with world.rooms");
    }
}

void world_add_plan_notes(const World *world, Notes *notes) {
    const Scenario *scenario = &world->scenario;
    const Grid *grid = &scenario->grid;
    const Section *general = scenario_world(scenario);
    if (section_has(general, SETTING_BACKDROP) && !section_has(general, SETTING_PIXELS_PER_CELL) &&
        MAX(grid->width, grid->height) > WIDEST_UNSCALED) {
        notes_add(notes, NULL, 0,
                  "with one pixel to a cell, this plan is %.0f m wide; give its scale with "
                  "world.pixels_per_cell",
                  grid->width * general->cell_meters);
    }
    if (grid_find(grid, MAP_GROUND, 0) == NONE) {
        notes_add(notes, NULL, 0,
                  "no floor was found in the plan; if its paper is dark or colored, raise "
                  "world.wall_darkness or change world.exit_color");
    } else if (grid_find(grid, MAP_WALL, 0) == NONE) {
        notes_add(notes, NULL, 0,
                  "no wall was found in the plan; if its lines are pale or thin, lower "
                  "world.wall_darkness or world.wall_thickness");
    }
    if (grid_find(grid, MAP_EXIT, 0) == NONE) {
        notes_add(notes, NULL, 0,
                  "no exit was found in the plan; draw one, or give world.exit_color or "
                  "world.exits_at");
        return;
    }
    RoomMap map = {0};
    bool ok = grid_size(grid) <= MAX_EXAMINED && room_map_make(&map, grid, &(Error){0});
    for (size_t i = 0; ok && i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind == SECTION_PEOPLE &&
            setting_unmet_own_need(world, section, SETTING_ROOM) == NEEDS_NOTHING) {
            note_people(scenario, &map, section, notes);
        }
    }
    room_map_destroy(&map);
}
