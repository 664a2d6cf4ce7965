/* What a scripted person can find out. Nobody has moved yet, so all sense the same world. */
#ifndef WORLD_SCRIPTS_SENSES_H
#define WORLD_SCRIPTS_SENSES_H

#include "language/machine.h"
#include "world/people/steps.h"

#include <inttypes.h>

bool person_sense(const Planning *planning, const Person *person, const ScriptAction *sense,
                  int64_t *value, Error *error);

/* A script's number for a direction is one more than ours, so that 0 is NO_DIRECTION. */
static inline bool read_direction(int64_t number, Direction *direction, Error *error) {
    *direction = (Direction)(CLAMP(number, 0, ALL_DIRECTIONS) - 1);
    return *direction + 1 == number ||
           FAIL(error, "%" PRId64 " is no direction; they are 1 to 8, and 0 is none", number);
}

#endif
