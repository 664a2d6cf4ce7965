/* --trace: where every actor is in every frame, as CSV. */
#ifndef OUTPUT_TRACE_H
#define OUTPUT_TRACE_H

#include "output/report.h"
#include "world/world.h"

void trace_header(Writer *out, const World *world, CsvStyle style);

/* A row for each cell that a vehicle covers, for each person and for each light. On a street
 * map, x and y are meters, and a further column has the slot. */
void trace_frame(Writer *out, const World *world, CsvStyle style);

/* One line with the same rows as objects in `actors`, and in `lights` what a controller needs to
 * know of each light. It writes nothing if memory runs out. */
bool trace_json(Writer *out, const World *world, Error *error);

#endif
