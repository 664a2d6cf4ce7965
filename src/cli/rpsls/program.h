/* Someone's own program as a guest in a tournament. It is started anew for each match, by the
 * shell, with GRIDTOWN_SYMBOLS and GRIDTOWN_SEED in its environment. */
#ifndef CLI_RPSLS_PROGRAM_H
#define CLI_RPSLS_PROGRAM_H

#include "platform/process.h"
#include "rpsls/tournament.h"

/* Fill in the first two, and zero the rest. */
typedef struct Program {
    const char *command;
    double timeout; /* seconds for a throw */
    Child child;
    int symbols;
} Program;

/* Their guest is a Program. */
extern const GuestCalls program_calls;

#endif
