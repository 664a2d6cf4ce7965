/* Looks on while a machine runs its actors, for a debugger: it notes what one of them does, and who
 * passes a breakpoint. It changes no result. */
#ifndef LANGUAGE_TRACER_H
#define LANGUAGE_TRACER_H

#include "language/machine.h"

enum { MAX_READINGS = 24 };

/* Actors of different kinds may have the same id. Zeroed, it is nobody. */
typedef struct TracedActor {
    const Dialect *dialect;
    int64_t id;
} TracedActor;

/* What a sense gave last, such as "near(dogs, 3)" and 2. */
typedef struct Reading {
    char question[IDENTIFIER_SIZE];
    int64_t answer;
} Reading;

/* One frame of one actor. It holds no pointers, so it outlives the program. */
typedef struct Trace {
    int line; /* of the statement at which the frame ended; 0 if the actor did not run */
    bool passed[PROGRAM_MAX_LINES + 1]; /* for each of program->written */
    int64_t state[PROGRAM_MAX_STATE];   /* at the end */
    Reading readings[MAX_READINGS];     /* the senses without arguments, then those it asked */
    int reading_count;
} Trace;

typedef ARRAY(int) LineArray;

/* Zeroed, it is ready. Its owner fills in the first part, and reads and clears the second. */
struct Tracer {
    TracedActor watched;
    LineArray breakpoints;
    const Program *exclusive; /* NULL, or one whose breakpoints are only for the watched actor */

    Trace trace;         /* of the watched actor */
    TracedActor last;    /* to run, and so the one to blame for a mistake */
    TracedActor stopped; /* the first to pass a breakpoint; the watched actor goes before others */
    int stop_line;

    bool passed[PROGRAM_MAX_LINES + 1]; /* room to note the way of the others */
};

/* What machine_run does for a machine that has a tracer. */
bool tracer_run(const Machine *machine, int64_t *state, int64_t id, ScriptAction *action,
                Error *error);

/* The machine tells what a sense has given. */
void trace_note_sense(Trace *trace, const Program *program, Location place, int64_t answer);

#endif
