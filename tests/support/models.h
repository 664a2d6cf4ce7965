/* Setups, rows and notes of any Model. */
#ifndef SUPPORT_MODELS_H
#define SUPPORT_MODELS_H

#include "run/model.h"
#include "support/suite.h"

/* `settings` are like --set's, with spaces between, or NULL. Release it with setup_free. */
Setup setup_of(const char *name, const char *text, const char *settings);

const char *model_rows(const Model *model, const void *state);
uint64_t model_hash(const Model *model, const void *state);

/* Whether the rows are accepted, and all of them read. */
bool model_decodes(const Model *model, void *state, const char *rows);

/* Each on a line of its own. `translate` may be NULL. */
const char *notes_text(const Notes *notes, Translator *translate);

#endif
