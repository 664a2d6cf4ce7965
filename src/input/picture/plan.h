/* A picture as a floor plan. It becomes a map in three stages: ink.c decides which pixels are wall
 * or exit, cells.c lays cells over those, and marks.c adds what the user has pointed at. `keys` is
 * always a [world] section, which holds every choice. Their pixels are those of the file. */
#ifndef INPUT_PICTURE_PLAN_H
#define INPUT_PICTURE_PLAN_H

#include "platform/picture_file.h"
#include "world/room_map.h"
#include "world/scenario/scenario.h"
#include "world/scenario/settings.h"

#include <math.h>

enum { MAX_MARKS = 1000, MAX_FILLED_ROOMS = 200 };

/* On a picture or on a map, with fractions. The middle of pixel or cell 0,0 is at 0.5,0.5. */
typedef struct Position {
    double x, y;
} Position;

static inline Position position_of(Point point) {
    return (Position){point.x + 0.5, point.y + 0.5};
}

static inline Point position_point(Position at) {
    return (Point){(int)floor(at.x), (int)floor(at.y)};
}

static inline double position_distance(Position a, Position b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* Where the map lies on the picture. */
typedef struct PlanFrame {
    Position origin; /* the map's top left corner */
    Position across; /* a cell's top edge */
    Position size;   /* in cells, of which the last may be cut short */
    Area crop;       /* world.crop, or else all of the straightened picture */
} PlanFrame;

PlanFrame plan_frame(const Picture *picture, const Section *keys);

/* The same with a pixel to a cell and nothing cropped. */
PlanFrame plan_whole_frame(const Picture *picture, double tilt);

Position frame_to_picture(const PlanFrame *frame, Position on_map);
Position frame_to_map(const PlanFrame *frame, Position on_picture);

/* The pixels as map letters, with what is too thin or too short left out. */
typedef struct PlanInk {
    Grid dots;
    int step; /* a dot is so many pixels wide */
} PlanInk;

/* These two replace what their first argument held. Destroy its grid either way. */
bool ink_find(PlanInk *ink, const Picture *picture, const Section *keys, Error *error);
bool plan_lay_cells(Grid *map, const PlanInk *ink, const PlanFrame *frame, Error *error);

/* Which of green, red and blue a pixel counts as, or else EXITS_ANY or EXITS_NONE. Unlike the
 * others, this takes one of the Picture's own pixels, as does the next: 0 is black. */
ExitColor picture_hue(const Picture *picture, int x, int y);
int picture_brightness(const Picture *picture, int x, int y);

/* Carries out walls_at, doors_at and exits_at. Those that lie off the map do nothing. */
void plan_apply_marks(Grid *map, const PlanFrame *frame, const Section *keys);

/* way_out.c: the first cell of wall on the likeliest way out from a cell of floor, or NONE if it
 * crosses none. False when memory runs out. */
bool plan_find_door(const Grid *map, const RoomMap *rooms, const PlanInk *ink,
                    const PlanFrame *frame, Point from, int *door);

/* An entry of world.rooms. */
typedef struct FilledRoom {
    Point pixel;
    int people;
} FilledRoom;

typedef ARRAY(FilledRoom) FilledRooms;

/* The cell that a pixel lies in, which may be off the map. */
static inline Point frame_cell(const PlanFrame *frame, Point pixel) {
    return position_point(frame_to_map(frame, position_of(pixel)));
}

/* Appends a [people] section for the room at that cell. */
void plan_print_room(Buffer *town, int number, Point cell, int people);

/* Appends a [world] that names the plan and says how it was read. More keys may follow. */
void plan_print_world(Buffer *town, const char *path, const Section *keys);

/* All stages at once. Fills a zeroed grid, and appends the sections for world.rooms to `people`.
 * Call grid_destroy either way. */
bool plan_read_picture(const char *path, const Section *keys, Grid *map, Buffer *people,
                       Error *error);

/* What the walls are drawn with. */
typedef struct Pen {
    double darkness; /* at least */
    ExitColor hue;   /* EXITS_NONE for black and gray */
} Pen;

/* guess.c: what the keys probably are. */
Pen guess_pen(const Picture *picture);
double guess_tilt(const Picture *picture, Pen pen);

/* In pixels; 0 if nothing is dark enough. */
double guess_wall_width(const Picture *picture, Pen pen);
ExitColor guess_exit_color(const Picture *picture, Pen pen, double pixels_per_cell);

#endif
