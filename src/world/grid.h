/* The map: a rectangle of letters whose opposite edges may be joined. A cell is numbered
 * y * width + x. */
#ifndef WORLD_GRID_H
#define WORLD_GRID_H

#include "base/buffer.h"

/* No cell, link, junction or direction. */
enum { NONE = -1 };

enum { MAX_CELLS = 1 << 26 };

/* Clockwise on the screen, where y grows downward. The numbers are in recordings. */
typedef enum Direction {
    NO_DIRECTION = NONE,
    EAST,
    SOUTH,
    WEST,
    NORTH,
    SOUTHEAST,
    SOUTHWEST,
    NORTHWEST,
    NORTHEAST,
} Direction;

enum { STRAIGHT_DIRECTIONS = 4, ALL_DIRECTIONS = 8 };

/* Quarter turns clockwise. */
typedef enum Turn { TURN_NONE, TURN_RIGHT, TURN_BACK, TURN_LEFT } Turn;

/* A bit for each pair of edges that is joined. The numbers are in recordings. */
typedef enum Wrap { WRAP_NONE, WRAP_X, WRAP_Y, WRAP_BOTH } Wrap;

typedef struct Point {
    int x, y;
} Point;

/* Both corners belong to it. */
typedef struct Area {
    Point low, high;
} Area;

/* The letters of a map, apart from the arrows of lanes. */
enum {
    MAP_GROUND = '.',
    MAP_WALL = '#',
    MAP_JUNCTION = '+',
    MAP_SIGNALS = '*',
    MAP_ZEBRA = '=',
    MAP_STOP = 'B',
    MAP_EXIT = 'X',
    MAP_STAIRS = 'S', /* with no direction; see stairs_letter */
    MAP_GRASS = ',',
    MAP_TREE = 'T',
    MAP_WATER = '~',
};

/* What a letter allows. */
enum { TERRAIN_WALKABLE = 1, TERRAIN_LANE = 2, TERRAIN_JUNCTION = 4, TERRAIN_SOLID = 8 };
enum { TERRAIN_STAIRS = 16, TERRAIN_ROAD = TERRAIN_LANE | TERRAIN_JUNCTION };

typedef struct Grid {
    int width, height;
    Wrap wrap;
    bool keeps_left; /* its traffic does */
    char *cells;
} Grid;

extern const Point direction_steps[ALL_DIRECTIONS];
extern const uint8_t letter_terrain[256];

/* A map full of `letter`, and a copy of a map. The caller destroys them. */
bool grid_create(Grid *grid, int64_t width, int64_t height, char letter, Error *error);
bool grid_copy(Grid *copy, const Grid *grid, Error *error);
void grid_destroy(Grid *grid);

/* The area must lie on the map. */
void grid_fill(Grid *grid, Area area, char letter);

/* Swaps east and west, and with them the side of the road. */
void grid_mirror(Grid *grid);

/* How many cells of two-way street are made for keeping right, and for keeping left. */
typedef struct StreetSides {
    int right, left;
} StreetSides;

StreetSides grid_count_sides(const Grid *grid);

/* A checksum of its size, wrap and letters. */
uint64_t grid_fingerprint(const Grid *grid);

/* Appends the [map] section of a .town file, or just its rows. */
void grid_print(const Grid *grid, Buffer *text);
void grid_print_rows(const Grid *grid, Buffer *text);

/* The first cell with that letter, from cell `first` on; or NONE. */
int grid_find(const Grid *grid, char letter, int first);

/* The map letter that `character` stands for in either case. */
bool grid_read_letter(uint32_t character, char *letter, Error *error);

/* Where an arrow leads; NO_DIRECTION for other letters. */
Direction letter_direction(char letter);
char direction_letter(Direction direction);

/* The same for stairs, and the direction in which they rise. */
Direction stairs_direction(char letter);
char stairs_letter(Direction direction);

/* Whether `point` is on the map; if not, says what would be. */
bool grid_check_point(const Grid *grid, Point point, Error *error);

/* Reads "X,Y". A failure leaves `point` as it was. */
bool point_parse(const char *text, Point *point, Error *error);

/* For the four straight directions. */
static inline Direction direction_turned(Direction direction, Turn turn) {
    return (Direction)(((int)direction + (int)turn) & 3);
}

static inline Direction direction_opposite(Direction direction) {
    return direction_turned(direction, TURN_BACK);
}

static inline Turn turn_between(Direction from, Direction to) {
    return (Turn)((to - from) & 3);
}

static inline bool points_equal(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool area_contains(Area area, Point point) {
    return point.x >= area.low.x && point.x <= area.high.x && point.y >= area.low.y &&
           point.y <= area.high.y;
}

/* The box that has these two opposite corners. */
static inline Area area_between(Point a, Point b) {
    return (Area){{MIN(a.x, b.x), MIN(a.y, b.y)}, {MAX(a.x, b.x), MAX(a.y, b.y)}};
}

static inline Area area_grown(Area area, int cells) {
    return (Area){{area.low.x - cells, area.low.y - cells},
                  {area.high.x + cells, area.high.y + cells}};
}

static inline Area area_including(Area area, Point at) {
    return (Area){area_between(area.low, at).low, area_between(area.high, at).high};
}

/* It takes no notice of any map's edges. */
static inline Point point_moved(Point at, Direction way, int steps) {
    return (Point){at.x + steps * direction_steps[way].x, at.y + steps * direction_steps[way].y};
}

static inline Area grid_area(const Grid *grid) {
    return (Area){{0, 0}, {grid->width - 1, grid->height - 1}};
}

static inline bool grid_contains(const Grid *grid, Point point) {
    return area_contains(grid_area(grid), point);
}

static inline int grid_size(const Grid *grid) {
    return grid->width * grid->height;
}

static inline int grid_cell(const Grid *grid, Point point) {
    return point.y * grid->width + point.x;
}

static inline Point grid_point(const Grid *grid, int cell) {
    return (Point){cell % grid->width, cell / grid->width};
}

/* Beyond the edges there is ground, even where they are joined. */
static inline char grid_letter(const Grid *grid, Point at) {
    if (!grid_contains(grid, at)) {
        return MAP_GROUND;
    }
    return grid->cells[grid_cell(grid, at)];
}

/* Whether the letter has any of the `terrain` bits. */
static inline bool letter_is(char letter, int terrain) {
    return letter_terrain[(unsigned char)letter] & terrain;
}

/* The same for a cell. False for NONE. */
static inline bool grid_is(const Grid *grid, int cell, int terrain) {
    return cell != NONE && letter_is(grid->cells[cell], terrain);
}

/* The letter, with MAP_STAIRS for stairs of any direction. */
static inline unsigned char letter_kind(char letter) {
    return letter_is(letter, TERRAIN_STAIRS) ? MAP_STAIRS : (unsigned char)letter;
}

static inline bool wrap_coordinate(int *coordinate, int size, bool wraps) {
    if ((unsigned)*coordinate < (unsigned)size) {
        return true;
    }
    *coordinate += *coordinate < 0 ? size : -size;
    return wraps;
}

/* Moves `point` by one step, across the wrap. False beyond an open edge. */
static inline bool grid_move(const Grid *grid, Point *point, Direction direction) {
    point->x += direction_steps[direction].x;
    point->y += direction_steps[direction].y;
    return wrap_coordinate(&point->x, grid->width, grid->wrap & WRAP_X) &&
           wrap_coordinate(&point->y, grid->height, grid->wrap & WRAP_Y);
}

/* The cell one step from `point`, across the wrap; NONE beyond an open edge. */
static inline int grid_beside(const Grid *grid, Point point, Direction direction) {
    return grid_move(grid, &point, direction) ? grid_cell(grid, point) : NONE;
}

/* The cell `x` across and `y` down from `point`, across the wrap; or NONE. */
static inline int grid_at_offset(const Grid *grid, Point point, int x, int y) {
    point = (Point){point.x + x, point.y + y};
    /* A map may be narrower than the offset, so that even the wrapped point is outside. */
    bool inside = wrap_coordinate(&point.x, grid->width, grid->wrap & WRAP_X) &&
                  wrap_coordinate(&point.y, grid->height, grid->wrap & WRAP_Y) &&
                  grid_contains(grid, point);
    return inside ? grid_cell(grid, point) : NONE;
}

static inline int grid_neighbor(const Grid *grid, int cell, Direction direction) {
    return grid_beside(grid, grid_point(grid, cell), direction);
}

/* The rules of the road are written for keeping right. On a map that keeps left, these three swap
 * left and right, or east and west; on any other they change nothing. So TURN_RIGHT becomes the
 * curb's side, and a loop over cells or straight directions runs as it would in the mirror. */
static inline Turn sided_turn(const Grid *grid, Turn turn) {
    return grid->keeps_left ? (Turn)((4 - turn) & 3) : turn;
}

static inline Direction sided_direction(const Grid *grid, Direction direction) {
    return grid->keeps_left ? (Direction)((WEST + 4 - direction) & 3) : direction;
}

static inline int sided_cell(const Grid *grid, int cell) {
    return grid->keeps_left ? cell + grid->width - 1 - 2 * (cell % grid->width) : cell;
}

#endif
