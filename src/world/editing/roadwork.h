/* Draws roads into a map so that lanes, bends and junctions come out right. A course is a list of
 * corners, each in line with the one before. A two-way road covers the 2 by 2 cells to the right of
 * and below each point of its course. */
#ifndef WORLD_EDITING_ROADWORK_H
#define WORLD_EDITING_ROADWORK_H

#include "world/scenario/command.h"

/* The course that a drag between two cells of the map stands for: straight or with one bend, and
 * fitted to the roads at its ends. It has no corners if the drag is too short. */
Polyline roadwork_plan(const Grid *grid, Point from, Point to, bool two_way);

/* The course must lie on the map. */
bool roadwork_draw(Grid *grid, const Polyline *course, bool two_way, Error *error);

/* The cells side by side with a lane cell, from curb to curb. */
Area roadwork_across(const Grid *grid, Point at);

#endif
