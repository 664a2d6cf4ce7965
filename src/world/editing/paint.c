#include "world/editing/editing.h"

#include <string.h>

static bool replace_roads(World *world, NetworkPatch *patch, bool *fits, Error *error) {
    Traffic traffic;
    *fits = false;
    bool ok = traffic_create(&traffic, &world->scenario, patch, error) &&
              traffic_carry_over(&traffic, &world->traffic, patch, fits, error);
    if (*fits) {
        traffic_destroy(&world->traffic);
        world->traffic = traffic;
        trips_retry_lost(&world->traffic);
        ok = world_adopt_roads(world, error) && ok;
    } else {
        traffic_destroy(&traffic);
    }
    return ok;
}

bool paint_rebuild_roads(World *world, bool *fits, Error *error) {
    return replace_roads(world, NULL, fits, error);
}

static bool leaves_a_place(const World *world, Stroke stroke) {
    int terrain = letter_terrain[(unsigned char)stroke.letter];
    return (!crowd_has_person(&world->crowd, stroke.cell) || (terrain & TERRAIN_WALKABLE)) &&
           (!traffic_has_vehicle(&world->traffic, stroke.cell) || (terrain & TERRAIN_ROAD));
}

static bool matters_to_traffic(char letter) {
    return letter_is(letter, TERRAIN_ROAD) || letter == MAP_STOP;
}

static void swap_letters(Grid *grid, Stroke *strokes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char old = grid->cells[strokes[i].cell];
        grid->cells[strokes[i].cell] = strokes[i].letter;
        strokes[i].letter = old;
    }
}

/* Paints all of the strokes or none. Once they are done, they hold the old letters. */
static bool try_strokes(World *world, Stroke *strokes, size_t count, bool *done, Error *error) {
    Grid *grid = &world->scenario.grid;
    NetworkPatch patch = {.old = &world->traffic.network};
    bool rebuilds = false;
    for (size_t i = 0; i < count; i++) {
        if (matters_to_traffic(strokes[i].letter) ||
            matters_to_traffic(grid->cells[strokes[i].cell])) {
            Point at = grid_point(grid, strokes[i].cell);
            patch.edit = area_including(rebuilds ? patch.edit : (Area){at, at}, at);
            rebuilds = true;
        }
    }
    swap_letters(grid, strokes, count);
    *done = true;
    bool ok = !rebuilds || replace_roads(world, &patch, done, error);
    patch_destroy(&patch);
    if (*done) {
        world->scenario.map_fingerprint = grid_fingerprint(grid);
    } else {
        swap_letters(grid, strokes, count);
    }
    return ok;
}

static bool try_stroke(World *world, Stroke stroke, bool *done, Error *error) {
    *done = leaves_a_place(world, stroke);
    return !*done || world->scenario.grid.cells[stroke.cell] == stroke.letter ||
           try_strokes(world, &stroke, 1, done, error);
}

bool paint_planned_map(const World *world, Grid *planned, Error *error) {
    if (!grid_copy(planned, &world->scenario.grid, error)) {
        return false;
    }
    for (size_t i = 0; i < world->waiting_strokes.count; i++) {
        planned->cells[world->waiting_strokes.items[i].cell] =
            world->waiting_strokes.items[i].letter;
    }
    return true;
}

int paint_next_difference(const Grid *grid, const Grid *other, int cell) {
    for (int i = cell == NONE ? 0 : sided_cell(grid, cell) + 1; i < grid_size(grid); i++) {
        cell = sided_cell(grid, i);
        if (grid->cells[cell] != other->cells[cell]) {
            return cell;
        }
        if (i % grid->width == 0 &&
            memcmp(&grid->cells[i], &other->cells[i], (size_t)grid->width) == 0) {
            i += grid->width - 1; /* the whole row is the same */
        }
    }
    return NONE;
}

/* The roads are compiled once for all free cells. Only if a vehicle does not fit then, each cell is
 * tried by itself. */
static bool paint_differences(World *world, const Grid *wanted, Error *error) {
    const Grid *grid = &world->scenario.grid;
    ARRAY(Stroke) free_cells = {0};
    bool ok = true;
    size_t differences = 0;
    for (int cell = NONE; ok && (cell = paint_next_difference(grid, wanted, cell)) != NONE;) {
        Stroke stroke = {cell, wanted->cells[cell]};
        differences++;
        ok = !leaves_a_place(world, stroke) || ARRAY_PUSH(&free_cells, stroke);
    }
    bool done = false;
    ok = ((ok && ARRAY_RESERVE(&world->waiting_strokes, differences)) || FAIL_NO_MEMORY(error)) &&
         try_strokes(world, free_cells.items, free_cells.count, &done, error);
    ARRAY_FREE(&free_cells);
    if (!ok) {
        return false;
    }
    world->waiting_strokes.count = 0;
    for (int cell = NONE; (cell = paint_next_difference(grid, wanted, cell)) != NONE;) {
        world->waiting_strokes.items[world->waiting_strokes.count++] =
            (Stroke){cell, wanted->cells[cell]};
    }
    return done || paint_waiting_strokes(world, error);
}

bool paint_at_once(World *world, const Grid *wanted, bool *done, Error *error) {
    const Grid *grid = &world->scenario.grid;
    ARRAY(Stroke) strokes = {0};
    bool ok = *done = true;
    for (int cell = NONE; ok && (cell = paint_next_difference(grid, wanted, cell)) != NONE;) {
        Stroke stroke = {cell, wanted->cells[cell]};
        *done &= leaves_a_place(world, stroke);
        ok = ARRAY_PUSH(&strokes, stroke) || FAIL_NO_MEMORY(error);
    }
    ok = ok && (!*done || try_strokes(world, strokes.items, strokes.count, done, error));
    ARRAY_FREE(&strokes);
    return ok;
}

bool paint_drawing(World *world, const Command *command, Error *error) {
    Grid wanted = {0};
    bool ok = paint_planned_map(world, &wanted, error) &&
              command->kind->draw(&wanted, command, error) &&
              paint_differences(world, &wanted, error);
    grid_destroy(&wanted);
    return ok;
}

bool paint_stroke(World *world, Stroke stroke, Error *error) {
    bool done;
    if (!ARRAY_RESERVE(&world->waiting_strokes, world->waiting_strokes.count + 1)) {
        return FAIL_NO_MEMORY(error);
    }
    if (!try_stroke(world, stroke, &done, error)) {
        return false;
    }
    size_t others = 0;
    for (size_t i = 0; i < world->waiting_strokes.count; i++) {
        if (world->waiting_strokes.items[i].cell != stroke.cell) {
            world->waiting_strokes.items[others++] = world->waiting_strokes.items[i];
        }
    }
    world->waiting_strokes.items[others] = stroke;
    world->waiting_strokes.count = others + !done;
    return true;
}

bool paint_waiting_strokes(World *world, Error *error) {
    size_t waiting = 0;
    for (size_t i = 0; i < world->waiting_strokes.count; i++) {
        bool done;
        if (!try_stroke(world, world->waiting_strokes.items[i], &done, error)) {
            return false;
        }
        if (!done) {
            world->waiting_strokes.items[waiting++] = world->waiting_strokes.items[i];
        }
    }
    world->waiting_strokes.count = waiting;
    return true;
}
