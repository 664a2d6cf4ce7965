#include "language/dialect.h"

#include "base/text.h"

#include <string.h>

static const DialectWord actor_words[] = {
    {WORD_SENSE, "frame", SENSE_FRAME, {0}, "frame", N_("the number of this frame")},
    {WORD_SENSE, "id", SENSE_ID, {0}, "id", N_("this actor's own number")},
    {WORD_SENSE,
     "chance",
     SENSE_CHANCE,
     {ARGUMENT_NUMBER},
     "chance(25)",
     N_("true in so many of 100 cases")},
    {WORD_EFFECT,
     "tally",
     EFFECT_TALLY,
     {ARGUMENT_TALLY},
     "tally visits",
     N_("adds 1 to the count of this name, which all actors share")},
};

const DialectWord *dialect_word(const Dialect *dialect, int index) {
    if ((size_t)index < dialect->word_count) {
        return &dialect->words[index];
    }
    size_t rest = (size_t)index - dialect->word_count;
    return !dialect->is_game && rest < COUNT_OF(actor_words) ? &actor_words[rest] : NULL;
}

int dialect_find(const Dialect *dialect, WordKind kind, const char *name) {
    const DialectWord *word;
    for (int i = 0; (word = dialect_word(dialect, i)); i++) {
        bool is_keyword = kind <= WORD_EFFECT || word->arguments[0];
        if (word->kind == kind &&
            (is_keyword ? text_same(word->name, name) : strcmp(word->name, name) == 0)) {
            return i;
        }
    }
    return -1;
}

int dialect_find_value(const Dialect *dialect, const char *name) {
    int sense = dialect_find(dialect, WORD_SENSE, name);
    return sense >= 0 && !dialect_word(dialect, sense)->arguments[0]
               ? sense
               : dialect_find(dialect, WORD_CONSTANT, name);
}

int dialect_find_statement(const Dialect *dialect, const char *name) {
    int action = dialect_find(dialect, WORD_ACTION, name);
    return action >= 0 ? action : dialect_find(dialect, WORD_EFFECT, name);
}
