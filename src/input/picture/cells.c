/* Lays cells over the ink. Each takes the letter at its middle, which keeps widths right on
 * average. Two neighbors stay open to each other only if one can see from one into the other, so no
 * wall leaks; and a wall cell that blocks such a view is opened, so no door is lost. */
#include "input/picture/plan.h"

#include <stdlib.h>
#include <string.h>

enum { VIEWPOINTS = 5 }; /* along a cell's side */

/* A line that runs half way between two rows would jump between them with every speck. So it keeps
 * to its row until the other is nearer by this share of a cell. */
static const double STICKINESS = 0.25;

typedef struct Tracing {
    Grid *map;
    const PlanInk *ink;
    const PlanFrame *frame;
    uint8_t *viewpoints; /* by cell: where it is looked out of; at first its middle */
} Tracing;

/* The first dot of wall or exit on a line. */
typedef struct Sight {
    char letter;  /* MAP_GROUND if there is none */
    double share; /* of the way */
} Sight;

static PlanFrame frame_of(const Picture *picture, double tilt, const Area *crop, double scale) {
    double radians = tilt * acos(-1) / 180;
    /* As floats, these are the same with every math library, and exact at right angles. */
    Position turn = {(float)(cos(radians) + 2) - 2.0, (float)(sin(radians) + 2) - 2.0};
    Position half = {picture->width * picture->reduction / 2.0,
                     picture->height * picture->reduction / 2.0};
    Position reach = {fabs(turn.x) * half.x + fabs(turn.y) * half.y,
                      fabs(turn.y) * half.x + fabs(turn.x) * half.y};
    Area box = {position_point((Position){half.x - reach.x, half.y - reach.y}),
                {(int)ceil(half.x + reach.x) - 1, (int)ceil(half.y + reach.y) - 1}};
    box = crop ? *crop : box;
    PlanFrame frame = {half, turn, .crop = box};
    frame.origin = frame_to_picture(&frame, (Position){box.low.x - half.x, box.low.y - half.y});
    frame.across = (Position){turn.x * scale, turn.y * scale};
    frame.size =
        (Position){(box.high.x - box.low.x + 1) / scale, (box.high.y - box.low.y + 1) / scale};
    return frame;
}

PlanFrame plan_frame(const Picture *picture, const Section *keys) {
    return frame_of(picture, keys->tilt, section_has(keys, SETTING_CROP) ? &keys->crop : NULL,
                    keys->pixels_per_cell);
}

PlanFrame plan_whole_frame(const Picture *picture, double tilt) {
    return frame_of(picture, tilt, NULL, 1);
}

Position frame_to_picture(const PlanFrame *frame, Position on_map) {
    Position across = frame->across;
    return (Position){frame->origin.x + on_map.x * across.x - on_map.y * across.y,
                      frame->origin.y + on_map.x * across.y + on_map.y * across.x};
}

Position frame_to_map(const PlanFrame *frame, Position on_picture) {
    Position across = frame->across;
    Position from = {on_picture.x - frame->origin.x, on_picture.y - frame->origin.y};
    double area = across.x * across.x + across.y * across.y;
    return (Position){(from.x * across.x + from.y * across.y) / area,
                      (from.y * across.x - from.x * across.y) / area};
}

/* What lies off the map is moved to its edge. */
static Point dot_at(const Tracing *tracing, Position on_map) {
    const double inside = 1e-4;
    Position size = tracing->frame->size;
    on_map = (Position){CLAMP(on_map.x, inside, size.x - inside),
                        CLAMP(on_map.y, inside, size.y - inside)};
    Position at = frame_to_picture(tracing->frame, on_map);
    return position_point((Position){at.x / tracing->ink->step, at.y / tracing->ink->step});
}

/* It takes no diagonal steps, which could slip through a slanted line. */
static Sight look(const Tracing *tracing, Position from, Position to, bool sees_exits) {
    Point at = dot_at(tracing, from);
    Point end = dot_at(tracing, to);
    Point way = {abs(end.x - at.x), abs(end.y - at.y)};
    for (int64_t x = 0, y = 0; x <= way.x && y <= way.y;) {
        char letter = grid_letter(&tracing->ink->dots, at);
        if (letter == MAP_WALL || (sees_exits && letter == MAP_EXIT)) {
            return (Sight){letter, (double)(x + y) / MAX(way.x + way.y, 1)};
        }
        if ((2 * x + 1) * way.y < (2 * y + 1) * way.x) {
            x++;
            at.x += end.x > at.x ? 1 : -1;
        } else {
            y++;
            at.y += end.y > at.y ? 1 : -1;
        }
    }
    return (Sight){MAP_GROUND, 1};
}

static bool is_open(const Grid *map, int cell) {
    return cell != NONE && map->cells[cell] != MAP_WALL;
}

/* How many of the cells to the left and the right have that letter. */
static int count_beside(const Grid *map, Point at, Direction way, char letter) {
    Direction right = direction_turned(way, TURN_RIGHT);
    return (grid_letter(map, point_moved(at, right, 1)) == letter) +
           (grid_letter(map, point_moved(at, right, -1)) == letter);
}

/* A thin line between two middles goes to the nearer cell, but a wall spares an exit. */
static void catch_line(const Tracing *tracing, Point at, Direction way, char letter) {
    Grid *map = tracing->map;
    int cell = grid_cell(map, at);
    int next = grid_beside(map, at, way);
    char beyond = (char)(next == NONE ? MAP_GROUND : map->cells[next]);
    if (beyond == letter || map->cells[cell] == letter || !is_open(map, cell) ||
        (next == NONE && map->cells[cell] == MAP_EXIT)) {
        return;
    }
    Position own = position_of(at);
    Position other = position_of(point_moved(at, way, 1));
    Sight sight = look(tracing, own, other, letter == MAP_EXIT);
    if (sight.letter == letter) {
        double lead = sight.share - look(tracing, other, own, letter == MAP_EXIT).share +
                      STICKINESS * (count_beside(map, point_moved(at, way, 1), way, letter) -
                                    count_beside(map, at, way, letter));
        bool is_next =
            next != NONE && beyond == MAP_GROUND && (map->cells[cell] == MAP_EXIT || lead > 0);
        map->cells[is_next ? next : cell] = letter;
    }
}

/* Numbers the open cells beside this one from 0, alike if they have a way to each other through the
 * eight round it; the others get NONE. Returns how many such groups there are. */
static int group_neighbors(const Grid *map, Point at, int groups[STRAIGHT_DIRECTIONS]) {
    static const Direction corner_before[] = {NORTHEAST, SOUTHEAST, SOUTHWEST, NORTHWEST};
    int count = 0;
    for (Direction way = 0; (int)way < STRAIGHT_DIRECTIONS; way++) {
        bool is_joined = is_open(map, grid_beside(map, at, corner_before[way])) &&
                         is_open(map, grid_beside(map, at, direction_turned(way, TURN_LEFT)));
        bool is_there = is_open(map, grid_beside(map, at, way));
        count += is_there && !is_joined;
        groups[way] = is_there ? count : NONE;
    }
    /* Those before the first group's start belong to the last. */
    for (int way = 0; way < STRAIGHT_DIRECTIONS; way++) {
        groups[way] = groups[way] == count ? 0 : groups[way];
    }
    return count;
}

static bool separates(const Grid *map, Point at) {
    return group_neighbors(map, at, (int[STRAIGHT_DIRECTIONS]){0}) > 1;
}

static Position viewpoint_in(Point cell, int number) {
    div_t place = div(number, VIEWPOINTS);
    return (Position){cell.x + (place.rem + 0.5) / VIEWPOINTS,
                      cell.y + (place.quot + 0.5) / VIEWPOINTS};
}

/* Whether a cell's viewpoint and its neighbor's both see some point of the side between them. */
static bool sees_neighbor(const Tracing *tracing, Point at, Direction way) {
    Point next = point_moved(at, way, 1);
    Position own = viewpoint_in(at, tracing->viewpoints[grid_cell(tracing->map, at)]);
    Position other = viewpoint_in(next, tracing->viewpoints[grid_cell(tracing->map, next)]);
    Point step = direction_steps[way];
    for (int i = 0; i < VIEWPOINTS; i++) {
        double along = (i + 0.5) / VIEWPOINTS;
        Position side = {at.x + (step.x ? step.x > 0 : along),
                         at.y + (step.y ? step.y > 0 : along)};
        if (look(tracing, own, side, false).letter == MAP_GROUND &&
            look(tracing, other, side, false).letter == MAP_GROUND) {
            return true;
        }
    }
    return false;
}

/* Looks for a point in the cell that sees a neighbor of each group. */
static bool find_viewpoint(const Tracing *tracing, Point at) {
    int groups[STRAIGHT_DIRECTIONS];
    unsigned all = (1U << group_neighbors(tracing->map, at, groups)) - 1;
    for (int point = 0; all && point < VIEWPOINTS * VIEWPOINTS; point++) {
        tracing->viewpoints[grid_cell(tracing->map, at)] = (uint8_t)point;
        bool is_free =
            grid_letter(&tracing->ink->dots, dot_at(tracing, viewpoint_in(at, point))) != MAP_WALL;
        unsigned seen = 0;
        for (Direction way = 0; is_free && (int)way < STRAIGHT_DIRECTIONS; way++) {
            if (groups[way] != NONE && sees_neighbor(tracing, at, way)) {
                seen |= 1U << groups[way];
            }
        }
        if (seen == all) {
            return true;
        }
    }
    return false;
}

/* Opens a wall cell if that, with up to so many more, makes a way that the picture has too. */
static bool open_door(const Tracing *tracing, int cell, int more) {
    Grid *map = tracing->map;
    if (cell == NONE || is_open(map, cell)) {
        return false;
    }
    Point at = grid_point(map, cell);
    bool joins = separates(map, at);
    if (!(joins || more > 0) || !find_viewpoint(tracing, at)) {
        return false;
    }
    map->cells[cell] = MAP_GROUND;
    for (Direction way = 0; !joins && (int)way < STRAIGHT_DIRECTIONS; way++) {
        joins = open_door(tracing, grid_beside(map, at, way), more - 1);
    }
    map->cells[cell] = joins ? MAP_GROUND : MAP_WALL;
    return joins;
}

static bool open_doors(Tracing *tracing) {
    int cells = grid_size(tracing->map);
    tracing->viewpoints = malloc((size_t)cells);
    if (!tracing->viewpoints) {
        return false;
    }
    memset(tracing->viewpoints, VIEWPOINTS * VIEWPOINTS / 2, (size_t)cells);
    for (int more = 0; more <= 1; more++) {
        for (int cell = 0; cell < cells; cell++) {
            open_door(tracing, cell, more);
        }
    }
    free(tracing->viewpoints);
    return true;
}

/* Where two thin walls meet, the corner's own middle misses both. */
static void square_corner(Grid *map, Point at, Direction way) {
    Direction right = direction_turned(way, TURN_RIGHT);
    bool is_corner = grid_letter(map, at) == MAP_GROUND &&
                     grid_letter(map, point_moved(point_moved(at, way, 1), right, 1)) == MAP_GROUND;
    for (int steps = 1; is_corner && steps <= 3; steps++) {
        is_corner = grid_letter(map, point_moved(at, way, steps)) == MAP_WALL &&
                    grid_letter(map, point_moved(at, right, steps)) == MAP_WALL;
    }
    if (is_corner && !separates(map, at)) {
        map->cells[grid_cell(map, at)] = MAP_WALL;
    }
}

bool plan_lay_cells(Grid *map, const PlanInk *ink, const PlanFrame *frame, Error *error) {
    Tracing tracing = {map, ink, frame, NULL};
    grid_destroy(map);
    if (!grid_create(map, (int64_t)ceil(frame->size.x), (int64_t)ceil(frame->size.y), MAP_GROUND,
                     error)) {
        return false;
    }
    for (int cell = 0; cell < grid_size(map); cell++) {
        map->cells[cell] =
            grid_letter(&ink->dots, dot_at(&tracing, position_of(grid_point(map, cell))));
    }
    if (frame->across.x == 1 && frame->across.y == 0) {
        return true; /* a pixel to a cell leaves nothing between them */
    }
    for (const char *letter = (const char[]){MAP_EXIT, MAP_WALL, 0}; *letter; letter++) {
        for (int cell = 0; cell < grid_size(map); cell++) {
            for (Direction way = 0; (int)way < STRAIGHT_DIRECTIONS; way++) {
                catch_line(&tracing, grid_point(map, cell), way, *letter);
            }
        }
    }
    for (int cell = 0; cell < grid_size(map); cell++) {
        for (Direction way = 0; (int)way < STRAIGHT_DIRECTIONS; way++) {
            square_corner(map, grid_point(map, cell), way);
        }
    }
    return open_doors(&tracing) || FAIL_NO_MEMORY(error);
}
