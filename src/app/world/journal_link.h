/* Connects the journal behind the plots to the simulation of a world. */
#ifndef APP_WORLD_JOURNAL_LINK_H
#define APP_WORLD_JOURNAL_LINK_H

#include "run/simulation.h"
#include "view/journal/journal.h"

/* Restarts the journal, and has it record every frame from now on. */
void journal_begin(Journal *journal, Simulation *simulation);

/* Like simulation_seek, with as many frames before as the journal needs. Seeking the present frame
 * fills in a lane or footprints that were just asked for. */
bool journal_seek(const Journal *journal, Simulation *simulation, int64_t frame, Error *error);

#endif
