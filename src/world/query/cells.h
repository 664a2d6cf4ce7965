/* Where the cells of road are, so that both kinds of map can be drawn alike. See query.h for how
 * queries work.
 *
 * On a grid, a cell of road is a cell of the map. On a street map it is a slot, 7.5 m of one lane
 * that may lie anywhere, and its number has nothing to do with the grid under the map. */
#ifndef WORLD_QUERY_CELLS_H
#define WORLD_QUERY_CELLS_H

#include "world/query/query.h"

typedef struct CellInfo {
    Pose pose;  /* of its middle; within a grid's junction, it has no direction */
    Point at;   /* the cell of the grid that it lies on */
    int street; /* of a street map; NONE on a grid, and within a junction */
    bool in_junction;
    int lane, layer; /* on a street map: 0 at the curb, and above 0 on a bridge */
} CellInfo;

/* Cells are numbered below this. */
int query_cell_count(const World *world);

/* For a cell that another query has given. */
CellInfo query_cell(const World *world, int cell);

/* The cell that X,Y stands for: on a street map the nearest of a lane, or of a junction. NONE if
 * there is none nearby. */
int query_cell_at(const World *world, Point at);
int query_junction_cell_at(const World *world, Point at);

/* The cell before one of a lane; on a grid, only as far as that runs straight. Else NONE. */
int query_cell_before(const World *world, int cell);

/* The first cell of the junction that a street map's node is part of, or NONE. */
int query_node_cell(const World *world, int node);

#endif
