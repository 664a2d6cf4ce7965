/* Numbers in words, small labels, and the two scrolling texts: the rules and the lines. */
#include "base/bundle.h"
#include "base/text.h"
#include "view/dice/panels.h"
#include "view/ui.h"

#include <inttypes.h>
#include <string.h>

#define TITLE_STYLE TEXT_STYLE(TEXT_TITLE, COLOR_INK, .bold = true)

static const float MAX_TITLE_HEIGHT = 60;
static const float BULLET_WIDTH = 14;
static const float RULE_GAP = 6;
static const float HEADING_HEIGHT = 28;
static const float LINE_HEIGHT = 19;
static const float MARGIN = 12;

void wording_add(Wording *list, const char *format, ...) {
    Wording item;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(item.text, sizeof item.text, format, arguments);
    va_end(arguments);
    size_t length = strlen(list->text);
    text_format(list->text + length, sizeof list->text - length, "%s%s", length ? "    " : "",
                item.text);
}

Wording dice_number(int64_t amount, int64_t scale) {
    Wording number;
    tr_decimals(amount_print(amount, scale, number.text));
    return number;
}

Wording dice_money(const DiceRules *rules, double amount) {
    double coins = amount / (double)rules->scale;
    if (rules->scale == 1 || fabs(coins) >= 1e5) {
        return dice_amount(coins);
    }
    Wording money = dice_number(llround(amount), rules->scale);
    if (strchr(money.text, '/') && fabs(coins) >= 10) {
        tr_format(money.text, sizeof money.text, "%.2f", coins);
    }
    return money;
}

Wording dice_amount(double coins) {
    Wording amount;
    bool whole = fabs(coins) >= 100 && fabs(coins) < 1e7;
    /* Adding 0 turns -0 into 0. */
    tr_format(amount.text, sizeof amount.text, whole ? "%.0f" : "%.3g", coins + 0.0);
    return amount;
}

Wording dice_gain(double coins) {
    Wording gain;
    text_format(gain.text, sizeof gain.text, "%s%s", coins > 0 ? "+" : "", dice_amount(coins).text);
    return gain;
}

const char *dice_name_in_words(const DiceRules *rules, const char *name) {
    static const char *const words[][2] = {{"ante", N_("First stake")},
                                           {"attackers", N_("Attacking armies")},
                                           {"chips_a", N_("A's chips")},
                                           {"chips_b", N_("B's chips")},
                                           {"defenders", N_("Defending armies")},
                                           {"goal", N_("Points to win")},
                                           {"goal_a", N_("A's sum")},
                                           {"goal_b", N_("B's sum")},
                                           {"hold", N_("Hold at")},
                                           {"limit", N_("Full pot")},
                                           {"price", N_("Price")},
                                           {"prize", N_("Prize")},
                                           {"stake", N_("Stake")},
                                           {"throws", N_("Throws at most")},
                                           {"attack", N_("attack")},
                                           {"blow", N_("blow")},
                                           {"strength", N_("strength")},
                                           {"hits", N_("hits")},
                                           {"pool", N_("pool")},
                                           {"spin", N_("spin")},
                                           {"chips", N_("chips")},
                                           {"defense", N_("defense")},
                                           {"dice", N_("dice")},
                                           {"face", N_("face")},
                                           {"held", N_("held")},
                                           {"point", N_("point")},
                                           {"points", N_("points")},
                                           {"score", N_("score")},
                                           {"sixes", N_("sixes")},
                                           {"thrown", N_("thrown")},
                                           {"turn", N_("turn")},
                                           {"waiting", N_("other score")}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcmp(words[i][0], name) == 0 && bundle_find(rules->file, ".dice")) {
            return tr(words[i][1]);
        }
    }
    return name;
}

static bool is_variable(const DiceRules *rules, int expression, int variable) {
    return expression != NO_NODE &&
           rules->expressions.items[expression].kind == EXPRESSION_VARIABLE &&
           rules->expressions.items[expression].value == variable;
}

/* A player is stored as a number, so only the use of a variable tells that it holds one. */
static bool holds_player(const DiceRules *rules, int variable) {
    bool found = false;
    for (size_t i = 0; i < rules->statements.count; i++) {
        found |= is_variable(rules, rules->statements.items[i].payer, variable) ||
                 is_variable(rules, rules->statements.items[i].payee, variable);
    }
    for (size_t i = 0; i < rules->expressions.count; i++) {
        const Expression *expression = &rules->expressions.items[i];
        found |= expression->kind == EXPRESSION_NEXT &&
                 is_variable(rules, expression->operand, variable);
    }
    return found;
}

static bool holds_roll(const DiceRules *rules, int variable) {
    for (size_t i = 0; i < rules->statements.count; i++) {
        const Statement *statement = &rules->statements.items[i];
        if (statement->kind == STATEMENT_ROLL && statement->variable == variable) {
            return true;
        }
    }
    return false;
}

Wording dice_variables(const DiceGame *game) {
    const DiceRules *rules = game->rules;
    Wording all = {0};
    for (int i = 0; i < (int)rules->variables.count; i++) {
        if (game->variables[i].count == NO_NODE || holds_roll(rules, i) ||
            !program_shows(rules, i, rules->statements.items[game->at].source)) {
            continue;
        }
        int64_t value = game->variables[i].sum;
        const Variable *variable = &rules->variables.items[i];
        char list[64];
        bool is_player = value >= DICE_A && value <= rules->players && holds_player(rules, i);
        wording_add(&all, "%s = %s", dice_name_in_words(rules, variable->name.text),
                    variable->is_list ? value_print(&game->variables[i], true, list, sizeof list)
                    : is_player       ? dice_party_name((DiceParty)value)
                                      : dice_number(value, variable->scale).text);
    }
    return all;
}

/* The text is looked up as it was written, and its params are filled in afterward. */
const char *dice_text_translate(const DiceRules *rules, const ProgramText *text,
                                char room[MESSAGE_SIZE]) {
    const char *translation = text->written ? tr_data(text->written) : NULL;
    Error error; /* which only leaves the text in English */
    char *filled = translation == text->written
                       ? NULL
                       : program_fill_in(rules, translation, text->place, &error);
    /* Its params get the language's decimal mark, unless that would change the author's words. */
    bool has_decimals =
        !translation ||
        strcmp(tr_decimals(text_format(room, MESSAGE_SIZE, "%s", translation)), translation) != 0;
    const char *shown = filled || !has_decimals
                            ? text_format(room, MESSAGE_SIZE, "%s", filled ? filled : text->text)
                            : text->text;
    free(filled);
    return has_decimals ? shown : tr_decimals(room);
}

void dice_label_fitted(Ui *ui, Rect rect, TextStyle style, const char *text) {
    while (style.size > 7 && label_width(ui, style, text) > rect.w) {
        style.size -= 0.5F;
    }
    label(ui, rect, style, text);
}

void dice_sheet_draw(Ui *ui, Rect rect) {
    draw_rounded(&ui->canvas, rect, DICE_PANEL_RADIUS, COLOR_WHITE);
    draw_outline(&ui->canvas, rect, DICE_PANEL_RADIUS, 1.2F, COLOR_RULE);
}

Rect dice_legend_draw(Ui *ui, Rect *rest, const char *text) {
    Rect sample = rect_around(rect_center(cut_left(rest, 24)), 16, 10);
    cut_left(rest, label(ui, *rest, TEXT_STYLE(TEXT_SMALL, COLOR_FAINT), text) + 10);
    return sample;
}

void dice_badge_draw(Ui *ui, Rect *rest, const char *text, Color color) {
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_WHITE, .bold = true, .align = ALIGN_CENTER);
    Rect pill = cut_right(rest, label_width(ui, style, text) + 20);
    draw_rounded(&ui->canvas, pill, pill.h / 2, color);
    label(ui, pill, style, text);
}

static float rules_height(Ui *ui, Rect rect, const DiceRules *rules) {
    float total = -RULE_GAP;
    for (size_t i = 0; i < rules->texts.count; i++) {
        const char *text = tr_dice_text(rules, &rules->texts.items[i]);
        total += paragraph_height(ui, rect.w - BULLET_WIDTH - 10, TEXT_STYLE(TEXT_BODY, COLOR_INK),
                                  text) +
                 RULE_GAP;
    }
    return total;
}

float dice_rules_max_scroll(Ui *ui, Rect rect, const DiceRules *rules) {
    float line = paragraph_height(ui, rect.w, TITLE_STYLE, "A");
    float title = paragraph_height(ui, rect.w, TITLE_STYLE, tr_dice_text(rules, &rules->title));
    cut_top(&rect, MIN(title, floorf(MAX_TITLE_HEIGHT / line) * line) + RULE_GAP);
    return MAX(rules_height(ui, rect, rules) - rect.h, 0);
}

void dice_rules_draw(Ui *ui, Rect rect, const DiceRules *rules, float scrolled) {
    Rect head = {rect.x, rect.y, rect.w, MAX_TITLE_HEIGHT};
    cut_top(&rect, paragraph(ui, head, TITLE_STYLE, tr_dice_text(rules, &rules->title)) + RULE_GAP);
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_INK);
    float width = rect.w - BULLET_WIDTH - 10;
    float total = rules_height(ui, rect, rules);
    if (rules->texts.count == 0) {
        paragraph(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_FAINT),
                  tr("This file does not put its rules into words."));
    }
    float top = rect.y - MIN(scrolled, MAX(total - rect.h, 0));
    widget_scroll_bar(ui, rect, rect.y - top, rect.h, total);
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, rect);
    for (size_t i = 0; i < rules->texts.count && top < rect.y + rect.h; i++) {
        const char *text = tr_dice_text(rules, &rules->texts.items[i]);
        float height = paragraph_height(ui, width, style, text);
        draw_circle(&ui->canvas, (Vec){rect.x + 3, top + 9.5F}, *text ? 2.5F : 0, COLOR_GREEN);
        paragraph(ui, (Rect){rect.x + BULLET_WIDTH, top, width, height + 1}, style, text);
        top += height + RULE_GAP;
    }
    ui->canvas = whole;
}

int dice_lines_fitting(Rect rect) {
    return MAX((int)((rect.h - HEADING_HEIGHT - 8) / LINE_HEIGHT), 1);
}

/* The column of DICE_POT has the game's number. */
static void draw_cell(Ui *ui, Rect row, const DiceRules *rules, DiceParty column, TextStyle style,
                      const char *text) {
    float width = row.w / (float)(rules->players + 1);
    style.align = ALIGN_RIGHT;
    dice_label_fitted(ui, (Rect){row.x + width * (float)column + 4, row.y, width - 4, row.h}, style,
                      text);
}

static Wording cell_text(const DiceRules *rules, DiceLine line, DiceParty column) {
    /* Fractions with different denominators would be hard to compare down a column. */
    if (column != DICE_POT && !scale_is_decimal(rules->scale)) {
        Wording rounded;
        tr_format(rounded.text, sizeof rounded.text, "%.2f",
                  (double)line.gains[column] / (double)rules->scale);
        return rounded;
    }
    return column == DICE_POT  ? dice_number(line.game, 1)
           : rules->scale == 1 ? dice_number(line.gains[column], 1)
                               : dice_money(rules, (double)line.gains[column]);
}

/* All in one size, at which the longest fits. */
static void draw_numbers(Ui *ui, Rect rect, const DiceMatch *match, int64_t first, int64_t end) {
    const DiceRules *rules = match->rules;
    TextStyle style = TEXT_STYLE(TEXT_BODY - 1, COLOR_INK);
    float widest = 1;
    for (int64_t line = first; line < end; line++) {
        for (DiceParty column = DICE_POT; (int)column <= rules->players; column++) {
            Wording text = cell_text(rules, dice_match_line(match, line), column);
            widest = MAX(widest, label_width(ui, style, text.text));
        }
    }
    float room = rect.w / (float)(rules->players + 1) - 4;
    style.size = CLAMP(floorf(2 * style.size * room / widest) / 2, 7, style.size);
    for (int64_t line = first; line < end; line++) {
        Rect row = cut_top(&rect, LINE_HEIGHT);
        for (DiceParty column = DICE_POT; (int)column <= rules->players; column++) {
            style.color = column == DICE_POT ? COLOR_FAINT : COLOR_INK;
            draw_cell(ui, row, rules, column, style,
                      cell_text(rules, dice_match_line(match, line), column).text);
        }
    }
}

void dice_lines_draw(Ui *ui, Rect rect, const DiceMatch *match, int64_t first) {
    const DiceRules *rules = match->rules;
    int fitting = dice_lines_fitting(rect);
    dice_sheet_draw(ui, rect);
    Rect heading = rect_inset(cut_top(&rect, HEADING_HEIGHT), MARGIN, 0);
    for (DiceParty column = DICE_POT; (int)column <= rules->players; column++) {
        char text[64];
        text_format(text, sizeof text, match->rivals ? "%s" : tr("Gain of %s"),
                    dice_party_name(column));
        draw_cell(ui, heading, rules, column,
                  TEXT_STYLE(TEXT_SMALL, dice_party_color(column), .bold = true),
                  column == DICE_POT ? tr("Game") : text);
    }
    draw_rect(&ui->canvas, (Rect){rect.x, rect.y, rect.w, 1}, COLOR_RULE);
    int64_t oldest = dice_match_first_line(match);
    widget_scroll_bar(ui, rect, (double)(first - oldest), fitting,
                      (double)(match->line_count - oldest));
    rect = rect_inset(rect, MARGIN, 4);
    if (match->line_count == 0) {
        char text[128];
        paragraph(ui, rect_inset(rect, 10, rect.h / 3),
                  TEXT_STYLE(TEXT_BODY - 1, COLOR_FAINT, .align = ALIGN_CENTER),
                  text_format(text, sizeof text, tr("The first line comes after game %" PRId64 "."),
                              MIN(match->every, match->games)));
    }
    draw_numbers(ui, rect, match, first, MIN(first + fitting, match->line_count));
}
