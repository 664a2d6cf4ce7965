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
    RULES_END
} RulesVersion;

enum { NEWEST_RULES = RULES_END - 1 };

static inline bool rules_have(RulesVersion rules, RulesVersion correction) {
    return rules == RULES_TODAY || rules >= correction;
}

#endif
