/* The [challenge] section of a scenario, read and checked: a goal, and a limit on what may be
 * changed to reach it. An Attempt is one try at it. */
#ifndef WORLD_CHALLENGE_CHALLENGE_H
#define WORLD_CHALLENGE_CHALLENGE_H

#include "language/dialect.h"
#include "world/challenge/supplies.h"
#include "world/scenario/settings.h"

enum { MAX_STARS = 3, MAX_TUNABLES = 6, MAX_LETTERS = 16 };

/* A key that the player may set. The value of a choice is the index of its word. */
typedef struct Tunable {
    char key[COMMAND_WORD_SIZE];
    const Scenario *scenario;
    int place; /* of the first section that the key reaches */
    SettingId id;
    double low, high, step;
} Tunable;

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
    Tunable tunables[MAX_TUNABLES];
    int tunable_count;
    char letters[MAX_LETTERS + 1]; /* that may be painted */
    char over[MAX_LETTERS + 1];    /* that may be painted over; empty for all */
    int budgets[SUPPLIES];         /* 0 for what is not on offer */
} Challenge;

/* From a world at frame 0. Mistakes are blamed on their line. */
bool challenge_read(Challenge *challenge, const World *world, Error *error);

/* Whether `key` is one of the tunables and `value` in its range; if not, says what is allowed. */
bool challenge_check_setting(const Challenge *challenge, const char *key, const char *value,
                             Error *error);

/* Whether a cell that began as `original` may be painted at all. */
bool challenge_offers_cell(const Challenge *challenge, Point at, char original);

/* Whether it may be painted with `letter`; if not, says what is allowed. */
bool challenge_check_cell(const Challenge *challenge, Point at, char original, char letter,
                          Error *error);

/* Whether it has a `draw`, and where that may be used. */
bool challenge_has_supplies(const Challenge *challenge);
BuildingSite challenge_site(const Challenge *challenge);

/* The script that the player may rewrite, or NULL. */
const Script *challenge_script(const Challenge *challenge);

/* Whether that script may use a word. It only steers its actor, or it could make up the score. */
bool challenge_allows_word(const DialectWord *word);

/* Says what may be changed, and is false. */
bool challenge_refuse(const Challenge *challenge, Error *error);

/* Whether its figure is the time until everyone is out, which may end the run early. */
bool challenge_times_evacuation(const Challenge *challenge);

/* The stars that a score is worth; none for NAN. */
int challenge_grade(const Challenge *challenge, double score);

/* The value that is in force. */
double tunable_value(const Tunable *tunable);

/* A value as `set` takes it. Returns `text`. */
const char *tunable_format(const Tunable *tunable, double value, char *text, size_t size);

/* NULL if the scenario is no challenge. */
static inline const Section *challenge_section(const Challenge *challenge) {
    return challenge->scenario ? &challenge->scenario->sections.items[challenge->place] : NULL;
}

static inline const Section *tunable_section(const Tunable *tunable) {
    return &tunable->scenario->sections.items[tunable->place];
}

/* One try at a challenge: what the player has changed, and what the run has earned. In a scenario
 * without a challenge these calls allow everything and add nothing. It owns no memory. */
typedef struct Attempt {
    Challenge challenge;
    char bad_setting[96]; /* the first --set that the challenge does not allow; empty if there is
                             none */
    int64_t last_change;  /* the frame of the newest command; only those of frame 0 are fair */
    Stroke originals[MAX_PAINTED]; /* the cells that are painted, with the letters they had */
    int painted;
    int spent[SUPPLIES];
    Totals after_warmup;
} Attempt;

/* Why a run earns nothing, whatever its score. */
typedef enum Eligibility {
    ELIGIBLE,
    INELIGIBLE_SETTING,
    INELIGIBLE_LATE,
    INELIGIBLE_NO_SCORE,
    INELIGIBLE_CONDITION
} Eligibility;

/* Where a run stands, as if it ended now. */
typedef struct ChallengeStanding {
    double score;    /* rounded as it is shown; NAN in the warm-up, or while the figure is null */
    double required; /* the figure of the condition, or NAN */
    Eligibility eligibility;
    int stars;
} ChallengeStanding;

/* For a world at frame 0, which must outlast the attempt. `overrides` are its --set assignments. */
bool attempt_begin(Attempt *attempt, const World *world, char *const *overrides, size_t count,
                   Error *error);

/* Like world_apply, but refuses what the challenge does not allow. */
bool attempt_apply(Attempt *attempt, World *world, const Command *command, Error *error);

/* What a command would use of its supply; fails if the player cannot pay that, or build there. The
 * price is 0 if it is not known. */
bool attempt_price(const Attempt *attempt, const World *world, const Command *command, int *price,
                   Error *error);

/* Call it after each step. */
void attempt_follow(Attempt *attempt, const World *world);

bool attempt_is_over(const Attempt *attempt, const World *world);
ChallengeStanding attempt_standing(const Attempt *attempt, const World *world);

/* The letter that a cell had before the player painted it. */
char attempt_original(const Attempt *attempt, const World *world, int cell);

/* Adds `score` and `stars`. */
void attempt_summarize(const Attempt *attempt, const World *world, Figures *figures);

void attempt_encode(const Attempt *attempt, Encoder *encoder);
void attempt_decode(Attempt *attempt, const World *world, Decoder *decoder);

#endif
