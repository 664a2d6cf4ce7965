/* Runs the real program as a user would: `gridtown` in a command line is the one just built. */
#ifndef SUPPORT_SHELL_H
#define SUPPORT_SHELL_H

#include "support/suite.h"

#include <sys/types.h>

typedef struct Outcome {
    int status; /* 128 + its number after a signal */
    const char *out, *err;
} Outcome;

/* Runs a line of sh with empty input, and fails the test if a sanitizer complains. */
Outcome shell(const char *command);

/* The same in two halves, to do something while it runs. Begin the line with `exec` if the
 * process is to get a signal. */
pid_t shell_start(const char *command);
Outcome shell_finish(pid_t process);

/* The standard output of a command that must succeed. */
const char *shell_output(const char *command);

/* Asserts the exit status, and that standard error contains `message`. */
void assert_refused(const char *command, int status, const char *message);

/* Edits a recording with a script for sed, which must change it, and mends its checksum. */
void forge_recording(const char *from, const char *to, const char *script);

/* A value of a flat JSON object as it is written there, but without quotes. */
const char *json_value(const char *json, const char *name);
double json_number(const char *json, const char *name);

#endif
