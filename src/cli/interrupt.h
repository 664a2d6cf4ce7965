/* Ctrl+C as a request: long work notices it, finishes its files, and ends with status 130. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include "base/error.h"

/* From now on SIGINT, SIGTERM and SIGHUP set the request instead of ending the program. They also
 * break off a read that is waiting. Another Ctrl+C, some seconds later, ends it at once. */
bool interrupt_catch(Error *error);

bool interrupt_requested(void);

#endif
