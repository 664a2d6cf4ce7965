#include "run/history.h"

#include <string.h>

enum { FIRST_CHECKSUM_SPACING = 64, MAX_CHECKSUMS = 256 };

bool history_add_command(History *history, int64_t frame, const char *text, Error *error) {
    char *copy = strdup(text);
    if (!copy || !ARRAY_PUSH(&history->commands, (LoggedCommand){frame, copy})) {
        free(copy);
        return FAIL_NO_MEMORY(error);
    }
    return true;
}

void history_truncate(History *history, size_t commands, size_t checksums) {
    while (history->commands.count > commands) {
        free(history->commands.items[--history->commands.count].text);
    }
    history->checksums.count = MIN(history->checksums.count, checksums);
    history->end = (Checksum){0};
}

/* Doubles as the run grows, so that any run keeps a bounded number, evenly spread. */
static int64_t checksum_spacing(int64_t frame) {
    int64_t spacing = FIRST_CHECKSUM_SPACING;
    while (frame / spacing >= MAX_CHECKSUMS) {
        spacing *= 2;
    }
    return spacing;
}

bool history_wants_checksum(int64_t frame) {
    /* The first test spares most frames the search for the spacing. */
    return frame % FIRST_CHECKSUM_SPACING == 0 && frame % checksum_spacing(frame) == 0;
}

bool history_add_checksum(History *history, Checksum checksum, Error *error) {
    int64_t spacing = checksum_spacing(checksum.frame);
    size_t kept = 0;
    for (size_t i = 0; i < history->checksums.count; i++) {
        if (history->checksums.items[i].frame % spacing == 0) {
            history->checksums.items[kept++] = history->checksums.items[i];
        }
    }
    history->checksums.count = kept;
    return ARRAY_PUSH(&history->checksums, checksum) || FAIL_NO_MEMORY(error);
}

void history_free(History *history) {
    history_truncate(history, 0, 0);
    ARRAY_FREE(&history->commands);
    ARRAY_FREE(&history->checksums);
    *history = (History){0};
}
