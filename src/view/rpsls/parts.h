/* The parts of the card, and what they share. */
#ifndef VIEW_RPSLS_PARTS_H
#define VIEW_RPSLS_PARTS_H

#include "view/rpsls/card.h"

#define GAP 10.0F
#define PANEL_RADIUS 10.0F

/* The phase at which a round's hands turn face up. Until then nothing gives its result away. */
#define REVEAL_PHASE 0.4F

/* Returns the room for the sequence's field. */
Rect match_page_draw(Ui *ui, Rect rect, const RpslsCard *card);
void tournament_page_draw(Ui *ui, Rect rect, const CrossTable *table);

/* The players, the score, and the newest round. */
void stage_draw(Ui *ui, Rect rect, const RpslsCard *card);

/* It stays within `radius` of `center`. Any other letter draws nothing. */
void symbol_draw(const Canvas *canvas, Vec center, float radius, char symbol);

/* The symbol on a white disc with a rim of that color. */
void symbol_draw_badge(const Canvas *canvas, Vec center, float radius, char symbol, Color rim);

/* A bot's face, or for NULL a person in that color. */
void portrait_draw(const Canvas *canvas, Vec center, float radius, const BotKind *kind,
                   Color color);

/* What the card says, translated. Each of these returns `out` or a constant. */
typedef char Words[200];

/* "Sheldon" */
const char *words_for_bot(const char *name, Words out);

/* "B wins." */
const char *words_for_round(const RpslsMatch *state, int outcome, Words out);

/* "Player B wins with a score of 2 after 2 rounds." */
const char *words_for_match(const RpslsMatch *state, Words out);

/* A button that shows its key. */
void card_button(Ui *ui, Rect rect, const char *key, const char *text, bool selected,
                 Action action);

/* Opens the source of the scene's script, or of a new one. It is cut off the right of `rest`. */
void card_write_button(Ui *ui, Rect *rest, const RpslsMatch *state);

/* How far the phase has come from `from` to `to`: 0 to 1, eased by smoothstep. */
static inline float card_progress(const RpslsCard *card, float from, float to) {
    float share = CLAMP((card->phase - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

static inline bool card_is_revealed(const RpslsCard *card) {
    return card->phase >= REVEAL_PHASE;
}

static inline bool card_shows_end(const RpslsCard *card) {
    return card->over && card->phase >= 0.8F;
}

/* The newest round, or NULL before the first and while the next one's first throw lies hidden. */
static inline const Round *card_round(const RpslsCard *card) {
    return rpsls_turn(card->state) == RPSLS_B && !card->over ? NULL : rpsls_recent(card->state, 0);
}

/* The winner's color, for an outcome or a lead. */
static inline Color outcome_color(int64_t outcome) {
    return outcome > 0 ? COLOR_PLAYER_A : outcome < 0 ? COLOR_PLAYER_B : COLOR_FAINT;
}

static inline Color player_color(RpslsPlayer player) {
    return player == RPSLS_A ? COLOR_PLAYER_A : COLOR_PLAYER_B;
}

/* A sentence under a page. It has two lines if that is narrow. */
float footer_height(Rect page);
void footer_draw(Ui *ui, Rect rect, TextStyle style, const char *text);

#endif
