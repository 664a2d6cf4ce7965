/* Setting up, running and judging one experiment. Cells are 0.4 m and frames 0.3 s. A set-up that
 * is refused ends the program. */
#ifndef VALIDATE_PEOPLE_TRIAL_H
#define VALIDATE_PEOPLE_TRIAL_H

#include "world/world.h"

#define CELL_METERS 0.4
#define FRAME_SECONDS 0.3

enum { SEEDS = 3 };

/* A map full of wall, and a box of it, ends included, filled with a letter. */
Grid plan_create(int width, int height);
void plan_fill(Grid *plan, char letter, int left, int top, int right, int bottom);

/* Open ground, with an exit all across its east end. */
Grid plan_corridor(int length, int width);

/* Frame 0 of the plan with these sections above it. */
World *trial_open(const Grid *plan, int seed, const char *sections, ...) PRINTF_LIKE(3, 4);
void trial_close(World *world);
void trial_run(World *world, int frames);

/* Seconds until `people` are out; infinite if that does not happen. */
double trial_until_out(World *world, int people);

/* How many of the first group are there. */
int trial_count_in(const World *world, Area area);

/* Prints a row of the table, and is true if `measured` is from `low` to `high`. */
bool judge(double measured, double low, double high, const char *what, ...) PRINTF_LIKE(4, 5);

/* Each prints its rows, and is true if all passed. */
bool check_speeds(void);
bool check_doors(void);
bool check_counterflow(void);
bool check_rimea(void);
bool check_stairs(void);
bool check_single_file(void);
bool check_corner(void);
bool check_narrow_gap(void);
bool check_tilts(void);
bool check_opposite_streams(void);

#endif
