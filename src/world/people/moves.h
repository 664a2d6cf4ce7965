/* The second half of a frame on foot: rivals draw lots, and the winners move. */
#ifndef WORLD_PEOPLE_MOVES_H
#define WORLD_PEOPLE_MOVES_H

#include "world/people/steps.h"

/* After all have planned. It leaves one bit in each wanted spot, the winner's. */
void moves_draw_lots(Crowd *crowd, uint64_t key);

/* Moves the party that `planning` is turned to, holds its zebras and lets it out by the exits. */
bool moves_carry_out(const Planning *planning, Party *party, Traffic *traffic, Totals *totals,
                     Error *error);

#endif
