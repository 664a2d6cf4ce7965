#include "cli/dice/memory.h"

#include "cli/command.h"

#include <gmp.h>
#include <stdlib.h>

static void *or_give_up(void *memory) {
    if (!memory) {
        (void)fputs("gridtown: out of memory\n", stderr);
        _Exit(STATUS_FAILED);
    }
    return memory;
}

static void *allocate(size_t size) {
    return or_give_up(malloc(size));
}

static void *reallocate(void *memory, size_t old_size, size_t size) {
    (void)old_size;
    return or_give_up(realloc(memory, size));
}

void dice_memory_guard(void) {
    mp_set_memory_functions(allocate, reallocate, NULL);
}
