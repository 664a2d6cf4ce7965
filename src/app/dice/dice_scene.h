/* The parts of the dice scene: its fields, and its solver. */
#ifndef APP_DICE_DICE_SCENE_H
#define APP_DICE_DICE_SCENE_H

#include "app/work.h"
#include "dice/exact.h"
#include "platform/threads.h"
#include "run/model.h"

/* The text that a new game starts from. Pass it through tr(). */
extern const char new_dice_game[];

/* The seed, the number of games, k, and then as many params as there is room for. */
enum { DICE_FIELD_SEED, DICE_FIELD_GAMES, DICE_FIELD_EVERY, DICE_FIELD_PARAMS };

bool dice_fields_fill(Scene *scene, Error *error);

/* Restarts the match with what the field holds. A failure leaves the old match running. */
bool dice_fields_submit(Scene *scene, int field, Error *error);

/* Of the values that were put in place of the game's own; 0 for none. */
uint64_t dice_fields_hash(const Scene *scene);

/* Appends the game's text, with those values in its `param` lines. */
bool dice_print_source(const Simulation *simulation, Buffer *out, Error *error);

/* The exact answer; NULL while it is unknown or hidden. */
const DiceExact *dice_shown_answer(const Scene *scene);

/* The seed stands apart from the others. */
void dice_seed_draw(const Scene *scene, Ui *ui, Rect rect);
float dice_fields_height(const Scene *scene);
void dice_fields_draw(const Scene *scene, Ui *ui, Rect room);

/* Works out the exact answer as a job, so that the window never waits for it. Zeroed, it is idle.
 * It must not move while it works. */
typedef struct DiceSolver {
    bool started;
    uint64_t game;    /* a hash of the rules and params that it was started for */
    DiceRules *rules; /* its own, because the match's may go at any time */
    Job *job;         /* NULL when it is done; until then, the job has the other fields to itself */
    bool solved;
    DiceExact exact;
    Error refusal;
} DiceSolver;

/* Starts on the setup's game, unless that is the one it has, and notices when it is done. For a
 * headless picture it has to `wait`, so that the picture does not depend on the machine's speed. */
void dice_solver_update(DiceSolver *solver, const Setup *setup, bool wait);

/* Cancels the work and leaves the solver idle. */
void dice_solver_stop(DiceSolver *solver);

#endif
