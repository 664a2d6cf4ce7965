/* Between the plan and the map: what the ground allows, and the cells that a plan stands for. */
#include "world/mayor/plan.h"

#include "world/editing/editing.h"

enum { MIN_TILES_ACROSS = 6 };

static int count_cells(const Grid *grid, Area area, char letter) {
    int count = 0;
    for (Point at = area.low; at.y <= area.high.y; at.y++) {
        for (at.x = area.low.x; at.x <= area.high.x; at.x++) {
            count += grid_letter(grid, at) == letter;
        }
    }
    return count;
}

/* A road that only grazes the water is no bridge, and a river no wider than a tile takes just one.
 */
static void survey_tile(TownPlan *plan, const Grid *ground, int number) {
    Tile *tile = &plan->tiles[number];
    Area middle = tile_middle(plan, number);
    Area site = area_grown(middle, 1);
    tile->is_site = !count_cells(ground, site, MAP_WATER) && !count_cells(ground, site, MAP_WALL) &&
                    !count_cells(ground, site, MAP_TREE);
    for (Direction way = EAST; way <= SOUTH; way++) {
        int next = tile_beside(plan, number, way);
        Area road = {middle.low, point_moved(middle.high, way, TILE)};
        Area span = {point_moved(road.low, way, 1), point_moved(road.high, way, -1)};
        if (next != NONE && !count_cells(ground, road, MAP_WALL)) {
            Direction back = direction_opposite(way);
            Area both = {point_moved(span.low, back, TILE), span.high};
            bool is_paid =
                tile->wet >> back & 1 && count_cells(ground, both, MAP_WATER) <= 2 * TILE;
            bool wet = count_cells(ground, span, MAP_WATER) > 2 && !is_paid;
            tile->passable |= (uint8_t)(1 << way);
            tile->wet |= (uint8_t)(wet << way);
            plan->tiles[next].passable |= (uint8_t)(1 << back);
            plan->tiles[next].wet |= (uint8_t)(wet << back);
        }
    }
}

bool plan_survey(TownPlan *plan, const Grid *ground, Error *error) {
    *plan = (TownPlan){.columns = (ground->width - 1) / TILE, .rows = (ground->height - 1) / TILE};
    if (MIN(plan->columns, plan->rows) < MIN_TILES_ACROSS || plan_size(plan) > MAX_TILES) {
        return FAIL(
            error,
            "a game needs a map of at least %d by %d cells, and at most %d tiles of %d by %d",
            MIN_TILES_ACROSS * TILE + 1, MIN_TILES_ACROSS * TILE + 1, MAX_TILES, TILE, TILE);
    }
    for (int cell = 0; cell < grid_size(ground); cell++) {
        if (grid_is(ground, cell, TERRAIN_ROAD)) {
            return FAIL(error, "a game begins without roads; take them off the map, and give "
                               "events like 0 build road 12,7 eess");
        }
    }
    for (int tile = 0; tile < plan_size(plan); tile++) {
        survey_tile(plan, ground, tile);
    }
    return true;
}

bool plan_has_road(const TownPlan *plan, int tile, Direction way) {
    return plan->tiles[tile].roads >> way & 1;
}

bool plan_allows_road(const TownPlan *plan, int tile, Direction way) {
    return (plan->tiles[tile].passable >> way & 1) && plan->tiles[tile].use < USE_STOP &&
           plan->tiles[tile_beside(plan, tile, way)].use < USE_STOP;
}

void plan_find_components(const TownPlan *plan, Joins *joins, int16_t components[MAX_TILES]) {
    int16_t open[MAX_TILES];
    for (int tile = 0; tile < plan_size(plan); tile++) {
        components[tile] = NONE;
    }
    for (int first = 0; first < plan_size(plan); first++) {
        open[0] = (int16_t)first;
        for (int count = components[first] == NONE; count > 0;) {
            int tile = open[--count];
            for (Direction way = EAST; way <= NORTH; way++) {
                int next = tile_beside(plan, tile, way);
                if (joins(plan, tile, way) && components[next] == NONE) {
                    components[tile] = components[next] = (int16_t)first;
                    open[count++] = (int16_t)next;
                }
            }
        }
    }
}

void plan_count(const TownPlan *plan, int counts[ITEMS]) {
    for (Item item = 0; item < ITEMS; item++) {
        counts[item] = 0;
    }
    for (int number = 0; number < plan_size(plan); number++) {
        Tile tile = plan->tiles[number];
        counts[ITEM_LIGHTS] += tile.use == USE_LIGHTS;
        counts[ITEM_ROUNDABOUT] += tile.use == USE_ROUNDABOUT;
        for (Direction way = EAST; way <= SOUTH; way++) {
            if (plan_has_road(plan, number, way)) {
                counts[tile.wet >> way & 1 ? ITEM_BRIDGE : ITEM_ROAD]++;
                counts[ITEM_PRIORITY] += tile.priority >> way & 1;
            }
        }
    }
    for (int line = 0; line < MAX_LINES; line++) {
        counts[ITEM_LINE] += plan->lines[line].exists;
    }
}

/* At the curb of the lane that leads in, just before the turning place. */
Point plan_stop_cell(const TownPlan *plan, const Grid *grid, int tile) {
    Direction out = EAST;
    while (out < NORTH && !plan_has_road(plan, tile, out)) {
        out++;
    }
    Point ahead = direction_steps[out];
    Point aside = direction_steps[direction_turned(out, sided_turn(grid, TURN_LEFT))];
    Point low = tile_middle(plan, tile).low;
    return (Point){low.x + (1 + ahead.x + 3 * aside.x) / 2,
                   low.y + (1 + ahead.y + 3 * aside.y) / 2};
}

static void fell_trees(Grid *grid, Area area) {
    for (Point at = area.low; at.y <= area.high.y; at.y++) {
        for (at.x = area.low.x; at.x <= area.high.x; at.x++) {
            if (grid_letter(grid, at) == MAP_TREE) {
                grid->cells[grid_cell(grid, at)] = MAP_GRASS;
            }
        }
    }
}

bool plan_draw(const TownPlan *plan, Grid *grid, Error *error) {
    bool ok = true;
    for (int tile = 0; tile < plan_size(plan); tile++) {
        Point from = tile_middle(plan, tile).low;
        for (Direction way = EAST; ok && way <= SOUTH; way++) {
            ok = !plan_has_road(plan, tile, way) ||
                 roadwork_draw(grid, &(Polyline){2, {from, point_moved(from, way, TILE)}}, true,
                               error);
        }
    }
    for (int tile = 0; tile < plan_size(plan); tile++) {
        Area middle = tile_middle(plan, tile);
        TileUse use = plan->tiles[tile].use;
        if (plan->tiles[tile].roads) {
            fell_trees(grid, area_grown(middle, 1));
        }
        if (use == USE_LIGHTS) {
            grid_fill(grid, middle, MAP_SIGNALS);
        } else if (use == USE_ROUNDABOUT) {
            roundabout_draw(grid, area_grown(middle, 1));
        } else if (use == USE_STOP) {
            grid->cells[grid_cell(grid, plan_stop_cell(plan, grid, tile))] = MAP_STOP;
        }
    }
    return ok;
}
