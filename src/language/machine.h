/* Runs an actor's script up to its next action. An actor's whole state is `program->state_size`
 * integers that the host keeps, and may copy. Zeroed, it is an actor that has not started, whose
 * variables are 0 and whose lists are empty. At its end, or at `stop`, a script starts again from
 * the top at once, and keeps its variables.
 *
 *     Machine machine = {program, frame, key, .context = &host, .sense = sense};
 *     for (each actor) {
 *         ScriptAction action;
 *         if (!machine_run(&machine, actor->state, actor->id, &action, error)) ...
 *     }
 */
#ifndef LANGUAGE_MACHINE_H
#define LANGUAGE_MACHINE_H

#include "base/codec.h"
#include "language/evaluate.h"

/* The statements that one actor may carry out in one frame. */
enum { MACHINE_MAX_STEPS = 100000 };

/* An action, effect or sense with its arguments. Those that the word does not take are 0. */
typedef struct ScriptAction {
    int id; /* that of its DialectWord */
    int64_t arguments[DIALECT_MAX_ARGUMENTS];
} ScriptAction;

/* See tracer.h. */
typedef struct Tracer Tracer;
typedef struct Trace Trace;

/* Running never changes it, so one serves all actors of a script for a frame. */
typedef struct Machine {
    const Program *program;
    int64_t frame;
    uint64_t key; /* for the seed, the frame and a purpose; a draw adds the actor and a counter */

    /* A callback that fails, say for a direction that is none, leaves adding the place to the
     * machine. Each may be NULL if the dialect has no word of its kind. */
    void *context;
    bool (*sense)(void *context, const ScriptAction *sense, int64_t *value, Error *error);
    bool (*effect)(void *context, const ScriptAction *effect, Error *error);

    int64_t *tallies; /* NULL, or a count for each of program->tallies, which `tally` adds to */

    int64_t *steps; /* NULL, or a count to which each run adds the costs of its statements */

    /* NULL, or one for each of program->written. A run sets those that it passes through, and
     * clears none. A tracer brings its own. */
    bool *passed;

    Tracer *tracer; /* NULL, or a debugger that looks on */
    Trace *trace;   /* the tracer sets this, to be told what the senses give */
} Machine;

/* False after a mistake, such as a division by zero, too many steps, or a whole pass without an
 * action. The error names the file and line, but not the actor. The state is then valid but partly
 * changed, so a host that wants to go on from before the frame needs a copy. */
bool machine_run(const Machine *machine, int64_t *state, int64_t id, ScriptAction *action,
                 Error *error);

/* The action that the actor took last, as an index into program->written, which is how the
 * structogram numbers its boxes. NO_NODE before its first. */
int machine_statement(const Program *program, const int64_t *state);

/* Adds that action's place to an error, for a host that refuses it. Returns false. */
bool machine_blame(const Program *program, const int64_t *state, Error *error);

/* A copy of the value of one of program->variables; see also value_print and program_shows. */
Value machine_variable(const Program *program, const int64_t *state, int variable);

/* Writes the state as the values of a row, and returns their number, which is at most
 * program->state_size. States that mean the same give the same values. */
size_t machine_pack(const Program *program, const int64_t *state, int64_t *values);

/* Reads those values from the decoder's current row, which may come from anyone. */
void machine_decode(const Program *program, int64_t *state, Decoder *decoder);

#endif
