/* One model as it runs, with all that is needed to repeat the run. The window, a headless run and
 * a replay all advance through simulation_step. */
#ifndef RUN_SIMULATION_H
#define RUN_SIMULATION_H

#include "run/history.h"
#include "run/snapshots.h"

typedef struct Simulation Simulation;

/* Someone who looks on, and changes nothing. Zeroed, there is nobody. */
typedef struct Watcher {
    /* After each frame's commands. A seek shows it some frames again, and skips others. */
    void (*see_frame)(void *context, const Simulation *simulation);
    /* A command in the past has dropped the frames after the present one. */
    void (*see_fork)(void *context, const Simulation *simulation);
    void *context;
} Watcher;

struct Simulation {
    const Model *model;
    Setup setup;
    History history;
    void *state;
    int64_t frame;
    size_t next_command, next_checksum;
    bool failed; /* a step has failed; `failure` says why, and only a reset helps */
    Error failure;

    /* Both last as long as the commands do. A new try from frame 0 sets neither. */
    bool went_back; /* the player has gone to an earlier frame; the window sets this */
    bool rewound;   /* and has changed something since; a challenge's recording keeps this */

    int64_t furthest;    /* the last frame that the history knows; beyond `frame` after a seek */
    Snapshots snapshots; /* taken once they are given a budget */
    Watcher watcher;
};

/* Starts a zeroed simulation whose model, setup and history the caller has filled in. Call
 * simulation_destroy either way. */
bool simulation_start(Simulation *simulation, Error *error);
void simulation_destroy(Simulation *simulation);

/* Fills a zeroed simulation with the model, setup, frame and commands of another. It has no state
 * until it is started, and can be written as a recording before that. Destroy it either way. */
bool simulation_copy_unstarted(Simulation *copy, const Simulation *original, Error *error);

/* Starts afresh from a copy of `setup`, which may be the simulation's own, under today's rules.
 * Forgets the history, the snapshots' budget and the watcher. A failure changes nothing. */
bool simulation_restart(Simulation *simulation, const Setup *setup, Error *error);

/* Goes back to the start, and keeps the history to replay it. A failure changes nothing. */
bool simulation_rewind(Simulation *simulation, Error *error);

/* Back to the start: a recording that is being watched replays, and any other run begins anew,
 * under today's rules if they accept it, and with its edits moved to the first frame. */
bool simulation_reset(Simulation *simulation, Error *error);

/* Goes to the nearest frame to `frame` that the history knows, exactly as it was after its
 * commands, and keeps the later ones. At least `replayed` frames before it are stepped through,
 * where there are so many: that restores what no snapshot holds, such as the newest motion. Only a
 * frame with many edits is taken from its snapshot all the same, and so shows no motion. */
bool simulation_seek(Simulation *simulation, int64_t frame, int64_t replayed, Error *error);

bool simulation_can_step(const Simulation *simulation);

/* Advances one frame. During a replay it fails at the first checksum that differs. */
bool simulation_step(Simulation *simulation, Error *error);

/* Carries out a command and logs it. The frames that were still to come are dropped. */
bool simulation_apply(Simulation *simulation, const char *command, Error *error);

/* Takes the last command out of the history, which must have one, and goes to its frame. */
bool simulation_undo(Simulation *simulation, Error *error);

/* The commands that were given, oldest first; after a seek, those still to come too. */
static inline size_t simulation_command_count(const Simulation *simulation) {
    return simulation->history.commands.count;
}

static inline LoggedCommand simulation_command(const Simulation *simulation, size_t number) {
    return simulation->history.commands.items[number];
}

/* Whether some of them are still to come. */
static inline bool simulation_has_later_commands(const Simulation *simulation) {
    return simulation->next_command < simulation->history.commands.count;
}

/* The frame at which the recording ends that it replays; 0 if there is none. */
static inline int64_t simulation_replay_end(const Simulation *simulation) {
    return simulation->history.end.frame;
}

/* Lets it keep snapshots from here on, which make seeking quick. */
static inline void simulation_keep_snapshots(Simulation *simulation) {
    simulation->snapshots.budget = SNAPSHOT_BUDGET;
}

/* A hash of the edits among the commands, whenever they were given; 0 for none. */
uint64_t simulation_edits_hash(const Simulation *simulation);

/* False if it has stopped for a fault, in a step or in its input. */
bool simulation_check(const Simulation *simulation, Error *error);

/* Adds the notes on the run up to the present frame. */
void simulation_add_notes(const Simulation *simulation, Notes *notes);

uint64_t simulation_hash(const Simulation *simulation);

/* Adds `frames`, the model's totals, and `hash`. */
void simulation_summarize(const Simulation *simulation, Figures *figures);

/* Adds a row of the stats: `frame`, the summary without its hash, and the frame's own figures. */
void simulation_measure(const Simulation *simulation, Figures *figures);

#endif
