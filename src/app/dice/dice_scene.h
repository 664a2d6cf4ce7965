/* The parts of the dice scene: its fields, its jobs, and the tabs of its lower half. */
#ifndef APP_DICE_DICE_SCENE_H
#define APP_DICE_DICE_SCENE_H

#include "app/files/work.h"
#include "base/bundle.h"
#include "dice/fair.h"
#include "platform/threads.h"
#include "run/model.h"
#include "view/dice/panels.h"

/* The text that a new game starts from. Pass it through tr(). */
extern const char new_dice_game[];

/* The seed, the number of games, k, and then as many params as there is room for. */
enum { DICE_FIELD_SEED, DICE_FIELD_GAMES, DICE_FIELD_EVERY, DICE_FIELD_PARAMS };

bool dice_fields_fill(Scene *scene, Error *error);

/* Restarts the match with what the field holds. A failure leaves the old match running. */
bool dice_fields_submit(Scene *scene, int field, Error *error);

/* The same for any param, and a value as --set takes it. */
bool dice_set_param(Scene *scene, const char *name, const char *value, Error *error);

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

/* Why there is no exact answer; NULL if there is one, or may yet be. */
static inline const Error *dice_solver_refusal(const DiceSolver *solver) {
    return solver->job || solver->solved ? NULL : &solver->refusal;
}

/* Cancels the work and leaves the solver idle. */
void dice_solver_stop(DiceSolver *solver);

/* Looks for a param's fair value as a job. Zeroed, it is idle. It must not move while it works. */
typedef struct FairFinder {
    char param[IDENTIFIER_SIZE]; /* empty while it is idle */
    uint64_t game;               /* as in DiceSolver */
    Setup setup;
    Job *job; /* NULL when it is done; until then, the job has the fields below to itself */
    bool found;
    DiceFair fair;
    Error refusal;
} FairFinder;

bool fair_finder_start(FairFinder *finder, const Setup *setup, const char *param, Error *error);

/* Notices when it is done, and stops if the game is another. */
void fair_finder_update(FairFinder *finder, const Setup *setup);
void fair_finder_stop(FairFinder *finder);

#define DICE_GAP 12.0F

/* What the lower half of the card shows. TAB_FAIR has its button among the fields. */
typedef enum DiceTab {
    TAB_GAIN,
    TAB_MEAN,
    TAB_SPREAD,
    TAB_SHOWN,
    TAB_STRUCTOGRAM,
    TAB_TREE,
    TAB_GAMES,
    TAB_FAIR,
    DICE_TABS
} DiceTab;

/* The exact answer would spoil a guess, so it waits for the match's end unless the user chooses. */
typedef enum Reveal { REVEAL_AT_END, REVEAL_NOW, REVEAL_NEVER } Reveal;

typedef struct BundledGame {
    const BundledFile *file;
    DiceRules *rules; /* for its title */
} BundledGame;

typedef struct DiceLayout {
    Rect rules, change, seed, fields, fair, table, lines, tabs;
    Rect page;        /* of the chosen tab */
    float side_width; /* of the lines, and of the page's right part */
} DiceLayout;

typedef struct DiceScene {
    ARRAY(BundledGame) games;
    DiceTab tab;
    DiceSolver solver;
    FairFinder finder;
    DiceTree tree;
    int variable; /* among those that the rules show */
    DiceChances chances;
    bool had_shown; /* the rules before these showed some */
    Reveal reveal;
    uint64_t game; /* a hash of the file's name: `reveal` lasts until another is opened */
    TableView table;
    DiagramView diagram;
    bool scrolled_back; /* else the text area follows the newest line */
    int64_t first_line;
    float rules_scrolled;

    /* From the last update. */
    DiceLayout layout;
    bool in_window;
    float max_rules_scroll;
} DiceScene;

/* Its index among the bundled games, or -1. */
int dice_current_game(const Scene *scene);

bool dice_is_revealed(const Scene *scene);

/* How far the newest frame's animation has got. */
double dice_shown_phase(const Scene *scene);

/* Whether the game has anything to show there. */
bool dice_has_tab(const Scene *scene, DiceTab tab);
Rect dice_diagram_rect(const Scene *scene);

/* The tabs, and the chosen one's page. */
void dice_tabs_draw(const Scene *scene, Ui *ui);

#endif
