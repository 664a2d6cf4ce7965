/* Changing the map under a running world. Nobody is ever moved or removed for it: a stroke that
 * would leave an actor without a place waits. */
#ifndef WORLD_EDITING_PAINT_H
#define WORLD_EDITING_PAINT_H

#include "world/world.h"

/* Paints now if it can, else adds the stroke to the waiting ones. It replaces a waiting stroke on
 * the same cell. */
bool paint_stroke(World *world, Stroke stroke, Error *error);

/* The same for every cell that the command's `draw` changes. */
bool paint_drawing(World *world, const Command *command, Error *error);

/* A copy of the map as it will be when no stroke waits any more. The caller destroys it. */
bool paint_planned_map(const World *world, Grid *planned, Error *error);

/* Compiles the map again and moves the traffic over to it, if every vehicle fits. */
bool paint_rebuild_roads(World *world, bool *fits, Error *error);

/* Tries the waiting strokes again. */
bool paint_waiting_strokes(World *world, Error *error);

#endif
