/* For the fuzzers of models: saving a state as rows and restoring it, as it was and damaged. */
#ifndef FUZZ_RESTORE_H
#define FUZZ_RESTORE_H

#include "fuzz.h"

#include "base/text.h"
#include "run/model.h"

#include <string.h>

enum { FRAMES_AFTER_RESTORE = 8 };

/* Ends the input at a line "@", and returns what follows, or "". */
static inline char *fuzz_cut_damage(char *text) {
    char *mark = strstr(text, "\n@\n");
    if (!mark) {
        return text + strlen(text);
    }
    *mark = '\0';
    return mark + 3;
}

/* The caller frees them. */
static inline char *rows_of(const Model *model, const void *state) {
    Error error;
    Buffer text = {0};
    model->encode(state, &(Encoder){.text = &text});
    char *rows = buffer_take(&text, &error);
    fuzz_require(rows != NULL, "there is memory");
    return rows;
}

/* Each line "N TEXT" of `damage` replaces the word at byte N of the rows. Takes over `rows`. */
static inline char *damaged(char *rows, char *damage) {
    for (char *line; rows && *rows && (line = text_split(&damage, '\n'));) {
        size_t start = strtoul(text_word(&line), NULL, 10) % strlen(rows);
        while (start > 0 && !strchr(" \n", rows[start - 1])) {
            start--;
        }
        Error error;
        Buffer text = {0};
        buffer_print(&text, "%.*s%s%s", (int)start, rows, line,
                     rows + start + strcspn(rows + start, " \n"));
        free(rows);
        rows = buffer_take(&text, &error);
    }
    fuzz_require(rows != NULL, "there is memory");
    return rows;
}

/* `fresh` is new from the setup of `state`. Rows without damage must give the same state, and
 * whatever rows are accepted must be fit to play on. Takes over `fresh`. */
static inline void fuzz_restore(const Model *model, const void *state, void *fresh, char *damage) {
    bool intact = !*damage;
    char *rows = damaged(rows_of(model, state), damage);
    Error error;
    Decoder decoder = {.cursor = rows};
    bool ok = model->decode(fresh, &decoder, &error) && decode_finished(&decoder);
    char *again = ok ? rows_of(model, fresh) : NULL;
    fuzz_require(!intact || (again && strcmp(rows, again) == 0), "a state is restored as it was");
    for (int i = 0; ok && i < FRAMES_AFTER_RESTORE && !model->finished(fresh); i++) {
        model->summarize(fresh, &(Figures){0});
        ok = model->step(fresh, &error);
    }
    model->destroy(fresh);
    free(again);
    free(rows);
}

#endif
