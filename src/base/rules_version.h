/* Every correction that makes the same setup and commands take another course, oldest first.
 *
 * A recording names the version that it was made under and replays under that one, so each
 * correction keeps the old way in one small branch:
 *
 *     if (rules_have(scenario->rules, RULES_SOME_CORRECTION)) { the right way } else { the old }
 *
 * The numbers are in users' files: add at the end, and never take one out. */
#ifndef BASE_RULES_VERSION_H
#define BASE_RULES_VERSION_H

#include <stdbool.h>

typedef enum RulesVersion {
    RULES_TODAY, /* whichever is the newest, so that only a recording has to name a version */
    RULES_OF_1_0_0,
    RULES_WINS_WITHOUT_COINS, /* a dice game in which no coin moves is judged by who wins */
    RULES_ACTORS_AT_FRAME_0,  /* events of frame 0 that add actors are part of the start */
    RULES_SET_REACHES_ALL,    /* a setting without a label reaches all that it names */
    RULES_UNITS_STAY,         /* drawing a road does not change the units of a drill */
    RULES_FRESH_BEHAVIOR,     /* a change of behavior leaves nothing of the old one */
    RULES_ONE_STOP_LINE,      /* a line may have a single stop */
    RULES_GRIDLOCK_ROWS,      /* the marks of a gridlock are part of the state */
    RULES_END
} RulesVersion;

enum { NEWEST_RULES = RULES_END - 1 };

static inline bool rules_have(RulesVersion rules, RulesVersion correction) {
    return rules == RULES_TODAY || rules >= correction;
}

#endif
