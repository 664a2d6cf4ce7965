/* A run's start, with the user's edits, as the text of a .town file. */
#ifndef RUN_MODELS_TOWN_FILE_H
#define RUN_MODELS_TOWN_FILE_H

#include "run/simulation.h"

/* The map and the settings are written into the scenario's own text. Actors that were added or
 * removed become events of frame 0. It fails rather than give a text that would not open again. */
bool town_file_print(const Simulation *simulation, Buffer *out, Error *error);

#endif
