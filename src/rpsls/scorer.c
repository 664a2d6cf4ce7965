#include "rpsls/scorer.h"

#include "base/text.h"
#include "rpsls/rules.h"

#include <inttypes.h>

/* Beyond plain ASCII it gives the number, since the character may be invisible or a look-alike. */
static const Message *quote(uint32_t character, Message *out) {
    char encoded[UTF8_SIZE];
    utf8_encode(character, encoded);
    if (character >= ' ' && character <= '~') {
        return message_append(out, "'%s'", encoded);
    }
    if (character <= 0xa0 || character == UTF8_INVALID) {
        return message_append(out, "U+%04X", (unsigned)character);
    }
    return message_append(out, "'%s' (U+%04X)", encoded, (unsigned)character);
}

static void refuse_symbol(uint32_t character, int64_t position, Error *error) {
    bool lowercase = character >= 'a' && character <= 'z';
    error_set(error,
              lowercase ? N_("invalid symbol %p at position %" PRId64
                             "; the letters are capitals: use S (scissors), R (rock), P (paper), W "
                             "(Spock) or L (lizard)")
                        : N_("invalid symbol %p at position %" PRId64
                             "; use S (scissors), R (rock), P (paper), W (Spock) or L (lizard)"),
              quote(character, &(Message){0}), position);
}

Scored scorer_feed(Scorer *scorer, uint32_t character, Error *error) {
    scorer->half_round = !scorer->half_round;
    if (scorer->half_round) {
        scorer->waiting = character;
        return SCORED_HALF;
    }
    if (!rpsls_is_symbol(scorer->waiting)) {
        refuse_symbol(scorer->waiting, 2 * scorer_rounds(scorer) + 1, error);
        return SCORED_BAD_A;
    }
    if (!rpsls_is_symbol(character)) {
        refuse_symbol(character, 2 * scorer_rounds(scorer) + 2, error);
        return SCORED_BAD_B;
    }
    char a = (char)scorer->waiting;
    char b = (char)character;
    int outcome = rpsls_winner(a, b);
    scorer->last = (Round){a, b, outcome};
    scorer->wins_a += outcome > 0;
    scorer->wins_b += outcome < 0;
    scorer->draws += outcome == 0;
    return SCORED_ROUND;
}

bool scorer_finish(const Scorer *scorer, Error *error) {
    if (scorer->half_round) {
        return FAIL(error,
                    "odd number of symbols: %p at position %" PRId64 " has no partner; "
                    "each round needs A's letter and B's",
                    quote(scorer->waiting, &(Message){0}), 2 * scorer_rounds(scorer) + 1);
    }
    return scorer_rounds(scorer) > 0 ||
           FAIL(error, "empty input; give A's letter and B's for each round, as in SRWL");
}

int64_t scorer_rounds(const Scorer *scorer) {
    return scorer->wins_a + scorer->wins_b + scorer->draws;
}

int64_t scorer_lead(const Scorer *scorer) {
    return scorer->wins_a - scorer->wins_b;
}

void scorer_summarize(const Scorer *scorer, Figures *figures) {
    int64_t lead = scorer_lead(scorer);
    figures_integer(figures, "rounds", scorer_rounds(scorer));
    figures_integer(figures, "wins_a", scorer->wins_a);
    figures_integer(figures, "wins_b", scorer->wins_b);
    figures_integer(figures, "draws", scorer->draws);
    figures_text(figures, "winner", lead > 0 ? "A" : "B")->missing = lead == 0;
    figures_integer(figures, "score", MAX(lead, -lead));
}
