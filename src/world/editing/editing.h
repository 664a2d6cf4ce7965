/* Changing the map and the actors of a running world: what the commands are made of. */
#ifndef WORLD_EDITING_EDITING_H
#define WORLD_EDITING_EDITING_H

#include "world/world.h"

/* Painting never moves or removes an actor. A stroke that would leave one without a place waits,
 * and replaces any stroke that was waiting for the same cell. */
bool paint_stroke(World *world, Stroke stroke, Error *error);

/* The same for every cell that the command's `draw` changes. */
bool paint_drawing(World *world, const Command *command, Error *error);

/* Makes the map the `wanted` one if every actor fits there, and else changes nothing. */
bool paint_at_once(World *world, const Grid *wanted, bool *done, Error *error);

/* A copy of the map as it will be when no stroke waits any more. The caller destroys it. */
bool paint_planned_map(const World *world, Grid *planned, Error *error);

/* The next cell after `cell`, which may be NONE, in which two maps of one size differ; or NONE. */
int paint_next_difference(const Grid *grid, const Grid *other, int cell);

/* Compiles the whole map again and moves the traffic over to it, if every vehicle fits. */
bool paint_rebuild_roads(World *world, bool *fits, Error *error);

/* Tries the waiting strokes again. */
bool paint_waiting_strokes(World *world, Error *error);

/* Where there is no room, or nobody to take out, the population_ functions do nothing, so their
 * commands fit any frame of any run. The first gives the free cell at or near `at` that one more of
 * that kind would start on, or NONE. */
int population_find_room(const World *world, SectionKind kind, Point at);

/* Those on the map, without a bus's passengers: of one section, and of one kind. */
int population_members(const World *world, int section);
int population_count(const World *world, SectionKind kind);

/* For these two, the scenario must have a section of that kind. */
bool population_add(World *world, SectionKind kind, Point at, Error *error);
bool population_resize(World *world, SectionKind kind, int count, Error *error);

/* Brings one section up to `count`, as far as there is room. */
bool population_fill(World *world, int section, int count, Error *error);

/* Take out the actor with that id, all who touch an area, or only the vehicles there. The area may
 * reach beyond the map. A bus takes its passengers with it. */
void population_remove(World *world, int id);
void population_clear(World *world, Area area);
void population_clear_vehicles(World *world, Area area);

/* As scenario_extend, for a running world. */
bool world_add_section(World *world, SectionKind kind, Point at, Error *error);

/* As scenario_put_section, for a place, trips or a zone of a running world. */
bool world_put_section(World *world, SectionKind kind, const char *label, Area area, Error *error);

/* Writes what a world at frame 0 shows into its scenario's settings and map, for scenario_rewrite.
 * Afterwards the world can only be destroyed. */
bool keep_as_start(World *world, Error *error);

/* The roadwork_ functions draw roads into any map so that lanes, bends and junctions come out
 * right. A course is a list of corners, each in line with the one before. A two-way road covers the
 * 2 by 2 cells to the right of and below each point of its course. */

/* The course that a drag between two cells of the map stands for: straight or with one bend, and
 * fitted to the roads at its ends. It has no corners if the drag is too short. */
Polyline roadwork_plan(const Grid *grid, Point from, Point to, bool two_way);

/* The course must lie on the map. */
bool roadwork_draw(Grid *grid, const Polyline *course, bool two_way, Error *error);

/* The cells side by side with a lane cell, from curb to curb. */
Area roadwork_across(const Grid *grid, Point at);

/* A roundabout lies round a block of 2 by 2 cells. The first function gives that block for a click:
 * a crossing's if one is near. The roundabout's area must lie on the map. */
Point roadwork_plan_roundabout(const Grid *grid, Point at);
Area roundabout_area(Point block);
void roundabout_draw(Grid *grid, Area area);

/* Makes each short one-way circle along a road's course a working roundabout. False if there is
 * none. */
bool roundabouts_join(Grid *grid, const Polyline *course);

/* Moves the ends of a two-way road so that it meets roundabouts in the middle of a side. */
void roundabouts_aim(const Grid *grid, Point *from, Point *to);

/* A room's plan is two opposite corners of its walls and, if it gets a door, the top or left cell
 * of that. A door is 0.8 m wide in a building. */
enum { DOOR_WIDTH = 2 };

/* The plan for a drag, fitted to the walls nearby. It has no corners if the drag is too small. */
Polyline room_plan(const Grid *grid, Point from, Point to);

/* The side that the door is in; NO_DIRECTION if it does not fit, and then it cannot be drawn. */
Direction room_door_side(const Polyline *plan);
bool room_draw(Grid *grid, const Polyline *plan, Error *error);

/* The cells of the door that a click or a drag on a wall stands for, and their letter: an exit in
 * an outer wall. A click on a door gives the other of the two letters, and a drag widens it. It
 * gives 0 if there is no wall. */
char door_plan(const Grid *grid, Point from, Point to, Area *door);

/* The largest box without walls round a cell. False if that is not closed in. */
bool room_around(const Grid *grid, Point at, Area *floor);

#endif
