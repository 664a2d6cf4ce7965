/* Checks the recordings that a class has handed in. A score comes from replaying the file's setup
 * and commands, so no number in the file can raise it. */
#ifndef RUN_GRADING_H
#define RUN_GRADING_H

#include "run/project.h"
#include "run/score.h"

enum { MAX_GRADES = 1000, MAX_GRADED_FRAMES = 1000000, MAX_GRADED_MIB = 16 };

typedef enum Validity {
    UNCHECKED,
    VALID,
    INVALID_UNREADABLE,
    INVALID_DAMAGED,
    INVALID_SCENARIO,
    INVALID_TOO_LONG
} Validity;

/* By Validity: words for scripts, which are ids too. */
extern const char *const validity_words[];

typedef struct Grade {
    char *path; /* owned by the Grades */
    char name[AUTHOR_SIZE], scenario[256];
    Validity validity;
    Message note; /* why it is not valid, or what else a teacher should know; may be empty */

    /* Only a valid run of a challenge has these. */
    Score score;
    uint64_t start_hash, changes_hash; /* of its scenario and seed; of what the pupil did */
} Grade;

/* Zeroed, it is empty. */
typedef ARRAY(Grade) Grades;

/* Adds an unchecked row for a file, or for each .run in a folder and in the folders within it. A
 * row that is there already becomes unchecked. Fails for a folder without any. */
bool grades_add(Grades *grades, const char *path, Error *error);
void grades_free(Grades *grades);

typedef struct Grader {
    const Simulation *task;          /* as it was handed out, started; or NULL to take any */
    bool (*canceled)(void *context); /* asked in every frame */
    void *context;
} Grader;

/* Fills in all but the path. Whatever is wrong with the file goes into the row. After being
 * canceled, the row is unchecked. */
void grade_check(Grade *grade, Grader grader);

/* Makes it unchecked. */
void grade_forget(Grade *grade);

/* The row's note, and whether its changes are none or also another row's. Returns `remark`. */
Message *grades_remark(const Grades *grades, size_t row, Message *remark);

/* Its place among the rows of the same scenario and seed, from 1, which equal scores share; or 0 if
 * its score does not count. */
int grades_rank(const Grades *grades, size_t row);

/* Orders a leaderboard: each scenario and seed by itself, with the best first. */
int grade_compare(const Grade *a, const Grade *b);

/* Whether the scores come from different scenarios or seeds. */
bool grades_are_mixed(const Grades *grades);

#endif
