/* The parts of the dice scene's card. They only read the match. */
#ifndef VIEW_DICE_PANELS_H
#define VIEW_DICE_PANELS_H

#include "base/buffer.h"
#include "dice/exact.h"
#include "dice/match.h"
#include "view/diagram.h"
#include "view/translate.h"
#include "view/ui.h"

#define DICE_PANEL_RADIUS 10.0F

static inline Color dice_party_color(DiceParty party) {
    return party == DICE_A ? COLOR_PLAYER_A : party == DICE_B ? COLOR_PLAYER_B : COLOR_FAINT;
}

/* A number as a person would write it. Returned by value, so that several fit in one sentence:
 * `dice_amount(3).text`. */
typedef struct Wording {
    char text[256];
} Wording;

/* Three digits at least, and a power of ten only for the huge and the tiny. */
Wording dice_amount(double coins);

/* The same with its sign. */
Wording dice_gain(double coins);

/* A bundled game's param or variable in the screen's language. Other games' names stay as they are.
 */
const char *dice_name_in_words(const DiceRules *rules, const char *name);

/* "turn = B   score = 12": the variables that are set, without the rolls. */
Wording dice_variables(const DiceGame *game);

/* A title or a rule in the screen's language, which lasts to the end of the caller's block. */
#define tr_dice_text(rules, text) dice_text_translate(rules, text, (char[MESSAGE_SIZE]){0})
const char *dice_text_translate(const DiceRules *rules, const ProgramText *text,
                                char room[MESSAGE_SIZE]);

/* Like label, but a text that is too long is set smaller before it is cut short. */
void dice_label_fitted(Ui *ui, Rect rect, TextStyle style, const char *text);

/* A colored pill with a word or two, cut off the right of `rest`. */
void dice_badge_draw(Ui *ui, Rect *rest, const char *text, Color color);

/* The title and the rules in words, moved up by `scrolled`. */
void dice_rules_draw(Ui *ui, Rect rect, const DiceRules *rules, float scrolled);
float dice_rules_max_scroll(Ui *ui, Rect rect, const DiceRules *rules);

/* A frame is animated in order: the stakes come in, the dice tumble, the payments follow, and the
 * result stays for a while. This says how far that has got at some phase of the frame. */
typedef struct ThrowAnimation {
    /* Progress: 0 before it starts, 1 once it is over. */
    float roll, payments[DICE_MAX_PAYMENTS];
    bool settled;      /* the dice lie still, and no coin is left to move */
    bool shows_result; /* the game is over, and the dice have shown how */
    int statement;     /* the one being shown, or NO_NODE before the first game */

    /* Without the coins that are on their way. */
    double coins[DICE_PARTIES];
} ThrowAnimation;

ThrowAnimation dice_moment(const DiceGame *game, double phase);

/* How long the newest frame's animation takes, in beats: the dice tumble for one. */
double dice_moment_beats(const DiceGame *game);

/* A game holds only its variables after a throw, so the table remembers those from before it. */
typedef struct TableView {
    int64_t frame;
    Wording before, after;
} TableView;

/* Call it before drawing. */
void dice_table_update(TableView *view, const DiceMatch *match, int64_t frame);

/* The players, the dice and the pot, at `phase` of the newest frame. */
void dice_table_draw(const TableView *view, Ui *ui, Rect rect, const DiceMatch *match,
                     int64_t frame, double phase);

/* diagram_view_update and diagram_view_draw, for the newest throw. */
bool dice_diagram_update(DiagramView *view, Ui *ui, Rect rect, const DiceGame *game, double phase,
                         Error *error);
void dice_diagram_draw(const DiagramView *view, Ui *ui, Rect rect, const DiceGame *game,
                       double phase);

/* The text area, from line `first` on. */
void dice_lines_draw(Ui *ui, Rect rect, const DiceMatch *match, int64_t first);
int dice_lines_fitting(Rect rect);

/* `exact` is NULL while there is no such answer. */
void dice_gain_chart_draw(Ui *ui, Rect rect, const DiceMatch *match);
void dice_mean_chart_draw(Ui *ui, Rect rect, const DiceMatch *match, const DiceExact *exact);
void dice_spread_chart_draw(Ui *ui, Rect rect, const DiceTally *tally);

void dice_verdict_draw(Ui *ui, Rect rect, const DiceMatch *match);
void dice_exact_draw(Ui *ui, Rect rect, const DiceExact *exact);

/* In the exact answer's place, with a button that shows it. */
void dice_hidden_draw(Ui *ui, Rect rect, bool until_the_end, Action show);

/* `refusal` is NULL while the solver is still at work. */
void dice_unsolved_draw(Ui *ui, Rect rect, const Error *refusal);

void dice_failure_draw(Ui *ui, Rect rect, const Error *failure);

#endif
