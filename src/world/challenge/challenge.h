/* The [challenge] section of a scenario, read and checked: a goal, and a limit on what may be
 * changed to reach it. */
#ifndef WORLD_CHALLENGE_CHALLENGE_H
#define WORLD_CHALLENGE_CHALLENGE_H

#include "world/scenario/settings.h"
#include "world/world.h"

enum { MAX_STARS = 3, MAX_KNOBS = 6, MAX_LETTERS = 16 };

/* A key that the player may set. The value of a choice is the index of its word. */
typedef struct Knob {
    char key[COMMAND_WORD_SIZE];
    const Scenario *scenario;
    int place; /* of the first section that the key reaches */
    SettingId id;
    double low, high, step;
} Knob;

/* A bound on a second figure, without which there are no stars. */
typedef struct Condition {
    char figure[LABEL_SIZE]; /* empty if there is none */
    bool at_most;
    double bound;
} Condition;

/* It borrows its world's scenario. It keeps indexes of sections, since adding one moves them all.
 */
typedef struct Challenge {
    const Scenario *scenario; /* NULL if it is no challenge */
    int place;                /* of the [challenge] section */
    double thresholds[MAX_STARS];
    bool less_is_better;
    int decimals; /* of a score: one more than the thresholds have */
    Condition condition;
    Knob knobs[MAX_KNOBS];
    int knob_count;
    char letters[MAX_LETTERS + 1]; /* that may be painted */
    char over[MAX_LETTERS + 1];    /* that may be painted over; empty for all */
} Challenge;

/* From a world at frame 0. Mistakes are blamed on their line. */
bool challenge_read(Challenge *challenge, const World *world, Error *error);

/* Whether `key` is one of the knobs and `value` in its range; if not, says what is allowed. */
bool challenge_check_setting(const Challenge *challenge, const char *key, const char *value,
                             Error *error);

/* Whether a cell that began as `original` may be painted at all. */
bool challenge_offers_cell(const Challenge *challenge, Point at, char original);

/* Whether it may be painted with `letter`; if not, says what is allowed. */
bool challenge_check_cell(const Challenge *challenge, Point at, char original, char letter,
                          Error *error);

/* Says what may be changed, and is false. */
bool challenge_refuse(const Challenge *challenge, Error *error);

/* Whether its figure is the time until everyone is out, which may end the run early. */
bool challenge_times_evacuation(const Challenge *challenge);

/* The stars that a score is worth; none for NAN. */
int challenge_grade(const Challenge *challenge, double score);

/* The value that is in force. */
double knob_value(const Knob *knob);

/* A value as `set` takes it. Returns `text`. */
const char *knob_format(const Knob *knob, double value, char *text, size_t size);

/* NULL if the scenario is no challenge. */
static inline const Section *challenge_section(const Challenge *challenge) {
    return challenge->scenario ? &challenge->scenario->sections.items[challenge->place] : NULL;
}

static inline const Section *knob_section(const Knob *knob) {
    return &knob->scenario->sections.items[knob->place];
}

#endif
