/* This program as the operating system sees it: its signals, its terminal, and the other programs
 * that it starts. */
#ifndef PLATFORM_PROCESS_H
#define PLATFORM_PROCESS_H

#include "base/error.h"

#include <stdio.h>

/* Call it first. It keeps a file from taking the place of a closed standard stream, and makes a
 * closed pipe or a limit on file sizes a failed write like any other, and not a fatal signal. */
bool process_prepare(Error *error);

/* No other running program has the same. */
long process_id(void);

bool standard_error_is_terminal(void);

/* A guess, true for what a file manager starts: there is no terminal, and standard error goes to a
 * log or nowhere, but not into a pipe or a file of its own. */
bool standard_error_seems_unread(void);

enum { INTERRUPTED_EXIT_STATUS = 130 };

/* Turns Ctrl+C, SIGTERM and SIGHUP into a request, so that long work can finish its files. A write
 * to a full pipe goes on, or rows would be torn; a reader stops waiting for input. A second Ctrl+C
 * or SIGTERM, some seconds later, exits at once. */
bool interrupt_catch(Error *error);

/* Like open(), which waits for the other end of a named pipe, but a request ends that wait. */
int open_interruptibly(const char *path, int flags);

/* Any thread may ask. */
bool interrupt_requested(void);

/* Another program, which we feed through its standard input. It is started without a shell, and in
 * a process group of its own: Ctrl+C at the terminal then reaches only us, and we let it finish. */
typedef struct Child {
    const char *name;
    long id;           /* 0 while it is not running, as after any Error */
    int input, output; /* our ends of its pipes */
    FILE *messages;    /* what a batch child has printed */
} Child;

typedef enum ChildKind {
    CHILD_BATCH,       /* what it prints is kept for the error message */
    CHILD_INTERACTIVE, /* we read its standard output, and it shares our standard error */
} ChildKind;

/* `arguments` end with NULL. The first is looked up in PATH, and must outlive the child. */
bool child_start(Child *child, char *const arguments[], ChildKind kind, Error *error);

/* For a batch child. Both wait, even through signals. child_finish ends its input, and fails unless
 * it exits with status 0. */
bool child_write(Child *child, const void *bytes, size_t length, Error *error);
bool child_finish(Child *child, Error *error);

/* Writes a few bytes to an interactive child without waiting. False if its pipe is full; one that
 * it has closed is no failure. */
bool child_try_write(const Child *child, const void *bytes, size_t length);

/* A byte from an interactive child, or one of these. It gives up at Ctrl+C, and when
 * monotonic_seconds passes the deadline. */
enum { CHILD_OUTPUT_ENDED = -1, CHILD_TIMED_OUT = -2 };
int child_read_byte(const Child *child, double deadline);

void child_end_input(Child *child);

/* Kills it and all else in its process group, if it is running. */
void child_stop(Child *child);

#endif
