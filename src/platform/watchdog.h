/* Lets Ctrl+C end the program in the middle of work that never asks, such as one long frame. That
 * work is not stopped but left behind: another thread finishes the files, and exits. So nothing in
 * the core has to look out for Ctrl+C, or to undo half a frame. */
#ifndef PLATFORM_WATCHDOG_H
#define PLATFORM_WATCHDOG_H

#include <stdbool.h>

/* It runs beside the work, so it must not touch what that may change. */
typedef void LastWords(void *context);

/* Call them in turns, after interrupt_catch. If the watchdog is armed when 40 ms of processor time
 * have passed since a request, or later, it calls `last_words`, unless that is NULL, and exits with
 * INTERRUPTED_EXIT_STATUS. Once it has begun to, watchdog_disarm never returns. */
void watchdog_arm(LastWords *last_words, void *context);
void watchdog_disarm(void);

/* In place of watchdog_arm, while no other thread works. It leaves a copy of the process waiting,
 * and returns false. On a request, the call returns true in that copy, which carries on with the
 * request pending, and the program exits as the copy does. If no copy can be made, Ctrl+C waits. */
bool watchdog_arm_with_copy(void);

#endif
