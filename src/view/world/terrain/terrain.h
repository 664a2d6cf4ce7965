/* What does not move. Here and in the files beside this one, a canvas's unit is one cell, and its
 * 0,0 is the map's top left corner. */
#ifndef VIEW_WORLD_TERRAIN_TERRAIN_H
#define VIEW_WORLD_TERRAIN_TERRAIN_H

#include "view/canvas/canvas.h"
#include "world/query/cells.h"
#include "world/query/query.h"

#define COLOR_TABLE 0xffcfcabdU /* around the map */
#define COLOR_GROUND 0xffefe8d8U
#define COLOR_GRASS 0xffbbd99aU
#define COLOR_GRASS_EDGE 0xffabcc8aU
#define COLOR_TREE 0xff6aab6cU
#define COLOR_SHORE 0xffe6dcb4U
#define COLOR_WATER 0xff86c9deU
#define COLOR_SHALLOWS 0xffaadcebU
#define COLOR_WALL 0xff8c8f9fU
#define COLOR_STAIRS 0xffd9c7a3U
#define COLOR_CURB 0xffcdc6b6U
#define COLOR_ASPHALT 0xff666e80U
#define COLOR_MARKING 0xffe9e9e4U
#define COLOR_GLASS 0xff2c3547U
#define COLOR_CAST_SHADOW 0x30303848U

#define COLOR_LAMP_RED 0xffff4f45U
#define COLOR_LAMP_AMBER 0xffffc233U
#define COLOR_LAMP_GREEN 0xff3fe08aU

/* Cells smaller than this many pixels are drawn as flat squares. */
#define DETAILED_CELL 5.0F

void terrain_draw(const Canvas *canvas, const World *world);

/* Its parts. */
void roads_draw(const Canvas *canvas, const World *world);
void buildings_draw(const Canvas *canvas, const Grid *grid, bool has_houses);

/* These also serve the legend. */
void exit_draw(const Canvas *canvas, Vec center);
void stairs_draw(const Canvas *canvas, Vec center, Direction up, bool with_arrow);
void stop_draw(const Canvas *canvas, Vec center, Vec toward_road);

/* For a street map too. `bits` are random. */
void tree_draw(const Canvas *canvas, Vec center, uint64_t bits, bool shadow);
Color roof_color(uint64_t bits);

/* The cells that show on the canvas, and `margin` more all round, within the map. */
Area visible_cells(const Canvas *canvas, const Grid *grid, int margin);

/* The letter at a point. Beyond an edge the map goes on as it is at that edge. */
char letter_near(const Grid *grid, int x, int y);

/* Random bits that depend on a place alone. They are for looks, and never touch the simulation. */
static inline uint64_t random_bits_at(int x, int y) {
    return random_key(random_key(0, (uint64_t)x), (uint64_t)y);
}

static inline Vec cell_center(Point point) {
    return (Vec){(float)point.x + 0.5F, (float)point.y + 0.5F};
}

/* Where a cell of road lies, on either kind of map, and where its lane leads. */
static inline Vec road_center(const World *world, int cell) {
    Pose pose = query_cell(world, cell).pose;
    return (Vec){pose.x, pose.y};
}

static inline Vec road_forward(const World *world, int cell) {
    Pose pose = query_cell(world, cell).pose;
    return (Vec){pose.dx, pose.dy};
}

/* Toward the curb, for one who drives `forward`. */
static inline Vec curb_side(const World *world, Vec forward) {
    return vec_along((Vec){0, 0}, vec_right(forward), world->scenario.grid.keeps_left ? -1 : 1);
}

/* A street map's lanes are narrower than a cell, and what is on them is smaller. */
#define LANE_WIDTH 0.5F

static inline float lane_width(const World *world) {
    return scenario_is_street_map(&world->scenario) ? LANE_WIDTH : 1;
}

static inline Vec direction_vec(Direction direction) {
    return (Vec){(float)direction_steps[direction].x, (float)direction_steps[direction].y};
}

/* All cells of a kind, painted as one shape with rounded corners. */
typedef struct Region {
    const Grid *grid;
    bool (*contains)(const Grid *grid, int x, int y); /* also asked just outside the map */
    float radius;                                     /* of its corners: up to half a cell */
    bool sweeping; /* outer corners take a whole cell where they can, like a bend in a road */
} Region;

/* `inset` is up to a quarter of a cell. */
void region_draw(const Canvas *canvas, Region region, float inset, Color color);

/* The same as a blob without corners or steps, like a pond. It ignores `radius`, and if it is
 * `sweeping`, its curves take several cells, like a river's. */
void region_draw_smooth(const Canvas *canvas, Region region, float inset, Color color);

static inline Rect rect_of_area(Area area) {
    return (Rect){(float)area.low.x, (float)area.low.y, (float)(area.high.x - area.low.x + 1),
                  (float)(area.high.y - area.low.y + 1)};
}

/* A piece of a stripe along a lane, from one cell to the next. `width` is a share of the lane. */
void lane_draw_stripe(const Canvas *canvas, const World *world, int from, int to, float width,
                      Color color);

#endif
