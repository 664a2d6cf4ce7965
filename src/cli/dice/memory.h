/* GMP cannot report a lack of memory to its caller, and would abort. */
#ifndef CLI_DICE_MEMORY_H
#define CLI_DICE_MEMORY_H

/* From now on the program ends with a message and status 1 instead. Call it before any thread
 * starts. */
void dice_memory_guard(void);

#endif
