/* This program as the operating system sees it: its signals, its terminal, and the other programs
 * that it starts. */
#ifndef PLATFORM_PROCESS_H
#define PLATFORM_PROCESS_H

#include "base/error.h"

/* Call it first. It keeps a file from taking the place of a closed standard stream, and makes a
 * closed pipe or a limit on file sizes a failed write like any other, and not a fatal signal. */
bool process_prepare(Error *error);

/* No other running program has the same. */
long process_id(void);

bool standard_input_is_terminal(void);
bool standard_error_is_terminal(void);

enum { INTERRUPTED_EXIT_STATUS = 130 };

/* Turns Ctrl+C, SIGTERM and SIGHUP into a request, so that long work can finish its files. They
 * also break off a read that is waiting. A second Ctrl+C, some seconds later, exits at once. */
bool interrupt_catch(Error *error);

/* Any thread may ask. */
bool interrupt_requested(void);

#endif
