/* The parts of the dice scene's card. They only read the match. */
#ifndef VIEW_DICE_PANELS_H
#define VIEW_DICE_PANELS_H

#include "base/buffer.h"
#include "dice/shown.h"
#include "dice/summary.h"
#include "dice/tree.h"
#include "view/diagram.h"
#include "view/translate.h"
#include "view/ui.h"

#define DICE_PANEL_RADIUS 10.0F
#define DICE_CHANCE_INK 0xff1f7887U

static inline Color dice_party_color(DiceParty party) {
    static const Color colors[DICE_PARTIES] = {COLOR_FAINT,  COLOR_PLAYER_A, COLOR_PLAYER_B,
                                               COLOR_PURPLE, COLOR_RED,      COLOR_TEAL,
                                               0xff8a6d3bU};
    return colors[party];
}

/* A number as a person would write it. Returned by value, so that several fit in one sentence:
 * `dice_amount(3).text`. */
typedef struct Wording {
    char text[256];
} Wording;

/* Adds an item to a list in which they stand apart. */
void wording_add(Wording *list, const char *format, ...) PRINTF_LIKE(2, 3);

/* Exactly, with the language's decimal mark: "7", "0,80" or "5/7". */
Wording dice_number(int64_t amount, int64_t scale);

/* Money at the rules' scale, with its cents if the rules have any. */
Wording dice_money(const DiceRules *rules, double amount);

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

/* A white panel with a thin edge. */
void dice_sheet_draw(Ui *ui, Rect rect);

/* Names a part of a chart, cut off the left of `rest`. Returns the room for its sample. */
Rect dice_legend_draw(Ui *ui, Rect *rest, const char *text);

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

ThrowAnimation dice_animation(const DiceGame *game, double phase);

/* How long the newest frame's animation takes, in beats: the dice tumble for one. */
double dice_animation_beats(const DiceGame *game);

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
void dice_spread_chart_draw(Ui *ui, Rect rect, const DiceMatch *match);

/* For a tree that is not empty. Its height is as close to `room` as its leaves allow. */
float dice_tree_height(const DiceTree *tree, float room);
void dice_tree_draw(Ui *ui, Rect rect, const DiceTree *tree, const DiceRules *rules);

/* "not 6 → 6: A +1 (5/36)", for those who cannot see it. */
Wording dice_tree_path(const DiceTree *tree, const DiceRules *rules, const DiceBranch *leaf);

/* One of the variables that the rules show, and which of its chances. */
typedef struct ShownView {
    const DiceMatch *match;
    const DiceExact *exact; /* or NULL */
    int index;
    DiceChances which;
} ShownView;

enum { DICE_TABLE_ROWS = 500 };

/* The bars, with the mean and the spread below them. */
void dice_bars_draw(Ui *ui, Rect rect, ShownView view);

/* The same in numbers, in the pane PANE_DICE. */
void dice_values_draw(Ui *ui, Rect rect, ShownView view);

/* "12.50%", or a dash for NAN. */
Wording dice_percent(double share);

void dice_verdict_draw(Ui *ui, Rect rect, const DiceMatch *match);
void dice_exact_draw(Ui *ui, Rect rect, const DiceRules *rules, const DiceExact *exact);

/* In the exact answer's place, with a button that shows it. */
void dice_hidden_draw(Ui *ui, Rect rect, bool until_the_end, Action show);

/* `refusal` is NULL while the solver is still at work. */
void dice_unsolved_draw(Ui *ui, Rect rect, const Error *refusal);

void dice_failure_draw(Ui *ui, Rect rect, const Error *failure);

#endif
