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
    /* A dice game in which no coin moves is judged by who wins. */
    RULES_WINS_WITHOUT_COINS,
    /* Actors that events of frame 0 add are there at the start. A draft is filled as far as it has
     * room, up to the limit, and a timed drill waits for latecomers but not for a standstill. */
    RULES_ACTORS_AT_FRAME_0,
    /* A setting without a label reaches all that it names. */
    RULES_SET_REACHES_ALL,
    /* Switching lights by hand skips the stages that last no frame. */
    RULES_SWITCH_SKIPS_AMBER,
    /* A change of behavior, or of a line's stops, leaves nothing of the old. */
    RULES_FRESH_BEHAVIOR,
    /* A line may have a single stop. */
    RULES_ONE_STOP_LINE,
    /* Waits and detectors count entering vehicles rightly, and rows keep all that is shown. */
    RULES_FULLER_COUNTS,
    /* A draft keeps the limit on detectors. */
    RULES_DETECTOR_LIMIT,
    /* A map whose two-way streets keep left has the rules of left-hand traffic. */
    RULES_LEFT_HAND,
    /* Vehicles turn round where a two-way street ends. */
    RULES_TURNING_PLACES,
    /* People leave by the way that is quickest through the crowd, and squeeze past each other. */
    RULES_CROWDS_SPREAD,
    /* The time that people wait at zebras is counted. */
    RULES_ZEBRA_WAITS,
    RULES_END
} RulesVersion;

enum { NEWEST_RULES = RULES_END - 1 };

static inline bool rules_have(RulesVersion rules, RulesVersion correction) {
    return rules == RULES_TODAY || rules >= correction;
}

#endif
