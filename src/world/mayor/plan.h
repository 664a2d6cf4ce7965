/* What the mayor has built. The game is played on square tiles, and a road joins the middles of two
 * that lie side by side. The map's cells follow from that, so every drawing gives working streets.
 * A tile is numbered row * columns + column. */
#ifndef WORLD_MAYOR_PLAN_H
#define WORLD_MAYOR_PLAN_H

#include "world/scenario/command.h"

/* In cells. It leaves room for a bus between a junction and a roundabout on the next tile. */
enum { TILE = 5 };
enum { MAX_TILES = 4096, MAX_LINES = 12, MAX_LINE_BUSES = 4, MAX_ORDER = COMMAND_WORD_SIZE };

/* What has a price, in the order of the settings. Roads count from one tile to the next. */
typedef enum Item {
    ITEM_ROAD,
    ITEM_BRIDGE,
    ITEM_LIGHTS,
    ITEM_ROUNDABOUT,
    ITEM_PRIORITY,
    ITEM_LINE,
    ITEMS
} Item;

/* The numbers are in recordings. */
typedef enum TileUse { USE_PLAIN, USE_LIGHTS, USE_ROUNDABOUT, USE_STOP, USE_BUILDING } TileUse;

/* All but `use` and `is_site` have a bit for each straight Direction. */
typedef struct Tile {
    uint8_t roads, priority;
    uint8_t use;
    uint8_t passable, wet; /* a road could lead that way; it would be a bridge */
    bool is_site;          /* it has no water, wall or tree */
} Tile;

/* Its buses go back and forth between two stops, each at the end of a street. */
typedef struct BusLine {
    bool exists;
    int stops[2];              /* tiles */
    int buses[MAX_LINE_BUSES]; /* ids; any that is not on the map is yet to set out */
} BusLine;

/* It owns no memory, so a change can be tried on a copy. */
typedef struct TownPlan {
    int columns, rows;
    Tile tiles[MAX_TILES];
    BusLine lines[MAX_LINES];
} TownPlan;

typedef enum OrderKind {
    ORDER_ROAD,
    ORDER_PRIORITY,
    ORDER_LIGHTS,
    ORDER_ROUNDABOUT,
    ORDER_LINE,
    ORDER_DEMOLISH,
    ORDER_KINDS
} OrderKind;

/* One tap or drag: at least one tile, each beside the one before. */
typedef struct Order {
    OrderKind kind;
    int count;
    int tiles[MAX_ORDER];
} Order;

/* An empty plan for a map. Fails if that has roads, or too few or too many tiles. */
bool plan_survey(TownPlan *plan, const Grid *ground, Error *error);

/* Changes the plan, whatever that costs. Roads are left out where they cannot lead. After a failure
 * the plan is of no use. */
bool plan_follow_order(TownPlan *plan, const Order *order, Error *error);

/* Extends an order to a tile, or as near as a road could get, round whatever is in the way. Going
 * back to one of its last tiles takes back those after it. */
void order_extend(Order *order, const TownPlan *plan, int tile);

/* An order as a command, and back. The last expects a command that has passed the second. */
char *order_print(const Order *order, const TownPlan *plan, char *text, size_t size);
bool order_check_form(const Command *command, Error *error);
Order order_from_command(const Command *command, const TownPlan *plan);

void plan_count(const TownPlan *plan, int counts[ITEMS]);

/* Draws the plan onto a copy of the map that it was surveyed on. */
bool plan_draw(const TownPlan *plan, Grid *grid, Error *error);

/* Labels the connected components of the graph whose edges `joins` gives: each tile gets the lowest
 * tile number of its component, or NONE if it has no edge. */
typedef bool Joins(const TownPlan *plan, int tile, Direction way);
void plan_find_components(const TownPlan *plan, Joins *joins, int16_t components[MAX_TILES]);

/* Whether a road leads that way, and whether one could. */
Joins plan_has_road, plan_allows_road;

/* The cell of a stop's sign. */
Point plan_stop_cell(const TownPlan *plan, const Grid *grid, int tile);

static inline int plan_size(const TownPlan *plan) {
    return plan->columns * plan->rows;
}

/* Its column and row. */
static inline Point tile_point(const TownPlan *plan, int tile) {
    return (Point){tile % plan->columns, tile / plan->columns};
}

/* The 2 by 2 cells in its middle. */
static inline Area tile_middle(const TownPlan *plan, int tile) {
    Point at = tile_point(plan, tile);
    return (Area){{at.x * TILE + 2, at.y * TILE + 2}, {at.x * TILE + 3, at.y * TILE + 3}};
}

/* The tile that a cell lies on, or the nearest. */
static inline int tile_at(const TownPlan *plan, Point cell) {
    return CLAMP(cell.y / TILE, 0, plan->rows - 1) * plan->columns +
           CLAMP(cell.x / TILE, 0, plan->columns - 1);
}

/* NONE beyond the edge. */
static inline int tile_beside(const TownPlan *plan, int tile, Direction way) {
    Point at = point_moved(tile_point(plan, tile), way, 1);
    bool inside = at.x >= 0 && at.x < plan->columns && at.y >= 0 && at.y < plan->rows;
    return inside ? at.y * plan->columns + at.x : NONE;
}

/* In steps from tile to tile. */
static inline int tile_distance(const TownPlan *plan, int from, int to) {
    Point a = tile_point(plan, from);
    Point b = tile_point(plan, to);
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static inline int tile_road_count(Tile tile) {
    return (tile.roads & 1) + (tile.roads >> 1 & 1) + (tile.roads >> 2 & 1) + (tile.roads >> 3);
}

/* Where neither lights nor a through road with priority say who goes, all slow down to look. */
static inline bool tile_needs_caution(Tile tile) {
    return tile.use == USE_PLAIN && tile_road_count(tile) > 2 &&
           tile_road_count((Tile){.roads = tile.priority}) < 2;
}

/* False for NONE. */
static inline bool tile_is_street(const TownPlan *plan, int tile) {
    return tile != NONE && plan->tiles[tile].roads;
}

static inline bool tile_is_vacant(Tile tile) {
    return tile.is_site && !tile.roads && tile.use == USE_PLAIN;
}

#endif
