/* The player's progress: the best score in each bundled challenge and game, and the bots that were
 * beaten. In the user's data folder it is
 *
 *     progress       a line for each: its name, stars, score, seed, and 1 if rewinding was used
 *     best/NAME.run  the run that reached the score */
#ifndef APP_PROGRESS_ACHIEVEMENTS_H
#define APP_PROGRESS_ACHIEVEMENTS_H

#include "platform/files.h"
#include "run/score.h"
#include "run/session.h"

/* The name of the best game with the seed of the day. A bot's name has the prefix. */
#define BEST_OF_THE_DAY "today"
#define BOT_PREFIX "bot-"

typedef struct Best {
    char name[64];
    Score score; /* with its stars, value and `rewound` */
    int64_t seed;
} Best;

/* Zeroed, it is empty, lasts as long as the program, and touches no file. */
typedef struct Achievements {
    ARRAY(Best) bests;
    bool is_kept;     /* in the data folder too */
    bool was_asked;   /* to be kept, even if that has failed */
    uint64_t ending;  /* stands for the end that the town is at, once that was looked at; else 0 */
    bool is_new_best; /* that end was a new best */
} Achievements;

/* Reads the data folder, and from then on keeps it up to date; only the first call does anything. A
 * damaged file gets another name, which the error tells. */
bool achievements_keep(Achievements *achievements, Error *error);
void achievements_free(Achievements *achievements);

/* NULL if there is none yet. It lasts until the next one is added. */
const Best *achievements_best(const Achievements *achievements, const char *name);

/* Takes the town's score if it has just ended with a new best, unless it only replays a recording.
 * After a failure that best is still known until the program ends. */
bool achievements_follow(Achievements *achievements, const Session *session, Error *error);

bool achievements_has_beaten(const Achievements *achievements, const char *bot);
bool achievements_beat(Achievements *achievements, const char *bot, Error *error);

/* Where the run of a best is. False if none is kept. */
bool achievements_find_run(const Achievements *achievements, const char *name, char out[PATH_SIZE]);

/* Whether a path is such a run's. */
bool achievements_own_file(const char *path);

#endif
