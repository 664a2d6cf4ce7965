/* The Goal page. */
#include "view/world/challenge_view.h"

#include "sweep/quantity.h"
#include "view/world/panel/panel.h"
#include "view/world/panel/setting_words.h"

#include <string.h>

static const float ROW = 28;

/* The figure of a challenge's condition, with two of its values, in words and real units. */
typedef struct ConditionWords {
    char figure[WORDS_SIZE], bound[WORDS_SIZE], now[WORDS_SIZE];
} ConditionWords;

static void print_amount(const Quantity *quantity, const World *world, double value,
                         char out[WORDS_SIZE]) {
    Figures summary = {0};
    figures_number(&summary, quantity->name, value);
    double amount = quantity_value(quantity, &summary, scale_of(world));
    text_format(out, WORDS_SIZE, "%s",
                tr_message(quantity_amount(quantity, amount, NAN, &(Message){0})));
}

/* A figure that has no caption gets blanks for its underscores. */
static Quantity word_figure(const World *world, const char *figure, char out[WORDS_SIZE]) {
    Quantities quantities = {.word_label = tr_data};
    quantities_add(&quantities, world);
    const Quantity *known = quantities_find(&quantities, figure);
    if (!known) {
        text_replace(text_format(out, WORDS_SIZE, "%s", figure), '_', ' ');
        return (Quantity){.unit = ""};
    }
    text_format(out, WORDS_SIZE, "%s", tr_message(quantity_caption(known, &(Message){0})));
    return *known;
}

const char *challenge_caption(const ChallengeView *view, char text[MESSAGE_SIZE]) {
    const Section *section = challenge_section(&view->attempt->challenge);
    word_figure(view->world, section->figure, text);
    return section->caption ? tr_data(section->caption) : text;
}

static ConditionWords word_condition(const Condition *condition, const World *world, double now) {
    ConditionWords words;
    Quantity quantity = word_figure(world, condition->figure, words.figure);
    print_amount(&quantity, world, condition->bound, words.bound);
    print_amount(&quantity, world, now, words.now);
    return words;
}

const char *challenge_explain(const ChallengeView *view, ChallengeStanding standing,
                              char text[MESSAGE_SIZE]) {
    const Attempt *attempt = view->attempt;
    const size_t size = MESSAGE_SIZE;
    const Condition *condition = &attempt->challenge.condition;
    ConditionWords words = word_condition(condition, view->world, standing.required);
    switch (standing.eligibility) {
    case INELIGIBLE_SETTING:
        return tr("No stars: it was started with a setting that is not on offer.");
    case INELIGIBLE_LATE:
        return tr("Changes only count from the start. “Reset” runs them from there.");
    case INELIGIBLE_NO_SCORE:
        return tr("Time ran out before there was a result.");
    case INELIGIBLE_CONDITION:
        return tr_format(text, size,
                         condition->at_most ? tr("No stars: %s must be at most %s.")
                                            : tr("No stars: %s must be at least %s."),
                         words.figure, words.bound);
    case ELIGIBLE:
        break;
    }
    return "";
}

/* Sections that offer the same setting stand under one caption. */
static void draw_tunable(Ui *ui, Rect *rest, const Tunable *tunable, int place) {
    char text[WORDS_SIZE];
    if (place == 0 || tunable[-1].id != tunable->id) {
        label(ui, cut_top(rest, 19), NOTE_STYLE, setting_caption(tunable->id));
    }
    Rect row = cut_top(rest, ROW);
    cut_top(rest, 3);
    widget_button(ui, cut_right(&row, ROW), "+", false, (Action){CHALLENGE_MORE, place});
    label(ui, cut_right(&row, 96),
          TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true, .align = ALIGN_CENTER),
          setting_show_number(tunable->scenario, tunable->id, tunable_value(tunable), text));
    widget_button(ui, cut_right(&row, ROW), "−", false, (Action){CHALLENGE_LESS, place});
    const Section *section = tunable_section(tunable);
    label(ui, row, TEXT_STYLE(TEXT_BODY, COLOR_INK),
          section->label[0] ? section->label : section_kind_caption(section->kind));
}

static void draw_budget(Ui *ui, Rect *rest, const Attempt *attempt) {
    int cells = challenge_section(&attempt->challenge)->cells;
    label_format(ui, cut_top(rest, 22), TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true),
                 tr("Cells left: %d of %d"), cells - attempt->painted, cells);
    panel_draw_note(ui, rest,
                    tr("Click a marked cell on the map to change it, and again to take it back."));
}

static const struct {
    const char *name, *use;
} brushes[SUPPLIES] = {
    [SUPPLY_ROAD] = {N_("Road"), N_("Drag from one street to another.")},
    [SUPPLY_LANE] = {N_("One-way"), N_("Drag in the direction of travel.")},
    [SUPPLY_ZEBRA] = {N_("Zebra"), N_("Click a road where people may cross it.")},
    [SUPPLY_LIGHTS] = {N_("Lights"), N_("Click a junction.")},
    [SUPPLY_ROUNDABOUT] = {N_("Roundabout"), N_("Click a junction.")},
    [SUPPLY_STOP] = {N_("Bus stop"), N_("Click the road where the bus should halt.")},
    [SUPPLY_WALL] = {N_("Wall"), N_("Click, or drag a line.")},
    [SUPPLY_EXIT] = {N_("Exit"), N_("Click, or drag a line.")},
    [SUPPLY_SPEED_LIMIT] = {N_("Speed limit"), N_("Drag along a street.")},
    [SUPPLY_CLOSURE] = {N_("Closure"), N_("Drag along a street.")},
    [SUPPLY_PRIORITY] = {N_("Priority road"), N_("Drag along a street.")},
    [SUPPLY_BUS_LANE] = {N_("Bus lane"), N_("Drag along one lane.")},
};

static void draw_supply(Ui *ui, Rect *rest, const ChallengeView *view, Supply supply) {
    int budget = view->attempt->challenge.budgets[supply];
    int left = budget - view->attempt->spent[supply];
    Rect row = cut_top(rest, ROW + 4);
    cut_top(rest, 4);
    widget_button(ui, cut_left(&row, 112), tr(brushes[supply].name), supply == view->in_hand,
                  (Action){CHALLENGE_BRUSH, (int)supply});
    cut_left(&row, 10);
    label_format(ui, cut_top(&row, 22), TEXT_STYLE(TEXT_SMALL + 1, COLOR_INK, .bold = true),
                 supply_is_in_cells(supply) ? tr("%d cells left") : tr("%d left"), left);
    widget_progress(ui, cut_top(&row, 5), (double)left / budget, COLOR_GREEN);
}

static void draw_limit(Ui *ui, Rect *rest, const ChallengeView *view) {
    const Challenge *challenge = &view->attempt->challenge;
    widget_heading(ui, rest, tr("YOU MAY CHANGE"));
    for (int i = 0; i < challenge->tunable_count; i++) {
        draw_tunable(ui, rest, &challenge->tunables[i], i);
    }
    for (Supply supply = 0; supply < SUPPLIES; supply++) {
        if (challenge->budgets[supply] > 0) {
            draw_supply(ui, rest, view, supply);
        }
    }
    if (view->in_hand != SUPPLIES) {
        char text[MESSAGE_SIZE];
        text_format(text, sizeof text, "%s %s", tr(brushes[view->in_hand].use),
                    tr("Click what you have built to take it back."));
        panel_draw_note(ui, rest, text);
    }
    if (challenge->letters[0]) {
        draw_budget(ui, rest, view->attempt);
    }
    if (challenge_script(challenge)) {
        widget_button(ui, cut_top(rest, ROW + 4), tr("Edit the script"), true,
                      (Action){CHALLENGE_SCRIPT, 0});
    }
}

static void draw_thresholds(Ui *ui, Rect rect, const Challenge *challenge, int reached) {
    float width = (rect.w + 5) / MAX_STARS;
    for (int stars = 1; stars <= MAX_STARS; stars++) {
        Rect tile = cut_left(&rect, width - 5);
        cut_left(&rect, 5);
        draw_rounded(&ui->canvas, tile, 6, stars <= reached ? COLOR_BAR : COLOR_WELL);
        Vec middle = rect_center(cut_top(&tile, 24));
        for (int star = 0; star < stars; star++) {
            Vec center = {middle.x + 8 * (float)(2 * star + 1 - stars), middle.y + 2};
            draw_star(&ui->canvas, center, 7, stars <= reached ? COLOR_YELLOW : COLOR_UNEARNED);
        }
        cut_bottom(&tile, 3);
        label_format(ui, tile,
                     TEXT_STYLE(TEXT_BODY, stars <= reached ? COLOR_WHITE : COLOR_INK,
                                .align = ALIGN_CENTER),
                     "%s %.10g", challenge->less_is_better ? "≤" : "≥",
                     challenge->thresholds[stars - 1]);
    }
}

static void draw_progress(Ui *ui, Rect rect, const Section *section, int64_t frame) {
    widget_progress(ui, cut_top(&rect, 5), (double)frame / section->frames, COLOR_ACCENT);
    bool warming = frame < section->warmup;
    label_format(ui, rect, NOTE_STYLE,
                 warming ? tr("Warm-up: frame %d of %d") : tr("Frame %d of %d"), (int)frame,
                 warming ? section->warmup : section->frames);
}

static const char *format_figure(double value, char *text, size_t size) {
    return isnan(value) ? "–" : tr_format(text, size, "%.10g", value);
}

static void draw_eligibility(Ui *ui, Rect *rest, const ChallengeView *view,
                             ChallengeStanding standing) {
    const Condition *condition = &view->attempt->challenge.condition;
    char text[MESSAGE_SIZE];
    bool void_run =
        standing.eligibility == INELIGIBLE_SETTING || standing.eligibility == INELIGIBLE_LATE;
    /* That something must never happen goes without saying, until it does. */
    bool is_obvious = condition->at_most && condition->bound == 0 && !(standing.required > 0);
    if (!void_run && (!condition->figure[0] || is_obvious)) {
        return;
    }
    ConditionWords needed = word_condition(condition, view->world, standing.required);
    const char *words =
        void_run ? challenge_explain(view, standing, text)
                 : tr_format(text, sizeof text, tr("Only if: %s %s %s (now %s)"), needed.figure,
                             condition->at_most ? "≤" : "≥", needed.bound, needed.now);
    TextStyle style = TEXT_STYLE(
        TEXT_SMALL + 1,
        void_run || standing.eligibility == INELIGIBLE_CONDITION ? COLOR_RED : COLOR_FAINT);
    paragraph(ui, cut_bottom(rest, 1 + paragraph_height(ui, rest->w, style, words)), style, words);
    cut_bottom(rest, 4);
}

/* An evacuation has no score until it is over, so the time so far is shown instead, in gray. */
static void draw_score(Ui *ui, Rect row, const ChallengeView *view, double score) {
    const World *world = view->world;
    TextStyle style = TEXT_STYLE(TEXT_TITLE, isnan(score) ? COLOR_FAINT : COLOR_INK, .bold = true,
                                 .align = ALIGN_RIGHT);
    if (isnan(score) && challenge_times_evacuation(&view->attempt->challenge)) {
        score = floor((double)world->now.frame * scenario_world(&world->scenario)->frame_seconds);
    }
    char text[MESSAGE_SIZE];
    cut_right(&row, 6 + label(ui, row, style, format_figure(score, text, sizeof text)));
    label(ui, row, TEXT_STYLE(TEXT_SMALL + 1, COLOR_INK), challenge_caption(view, text));
}

/* From the bottom up. */
static void draw_standing(Ui *ui, Rect *rest, const ChallengeView *view) {
    const Attempt *attempt = view->attempt;
    const World *world = view->world;
    const Challenge *challenge = &attempt->challenge;
    ChallengeStanding standing = attempt_standing(attempt, world);
    draw_progress(ui, cut_bottom(rest, 24), challenge_section(challenge), world->now.frame);
    cut_bottom(rest, 8);
    draw_eligibility(ui, rest, view, standing);
    draw_thresholds(ui, cut_bottom(rest, 46), challenge, standing.stars);
    draw_score(ui, cut_bottom(rest, 34), view, standing.score);
    draw_rect(&ui->canvas, cut_bottom(rest, 1), COLOR_RULE);
}

/* The button for a hint, and the player's best so far. */
static void draw_extras(Ui *ui, Rect row, const ChallengeView *view) {
    if (challenge_count_hints(view) > 0) {
        widget_button(ui, cut_left(&row, 76), tr("Hint"), view->hint > 0,
                      (Action){CHALLENGE_HINT, view->hint > 0 ? 0 : NEXT_CHOICE});
    }
    cut_left(&row, 8);
    TextStyle style = TEXT_STYLE(TEXT_SMALL + 1, COLOR_FAINT, .align = ALIGN_RIGHT);
    if (view->is_altered) {
        style.color = COLOR_RED;
        label(ui, row, style, tr("Your own version"));
    } else if (view->best.exists) {
        label_format(ui, row, style, tr("Your best: %.10g"), view->best.value);
    }
}

void challenge_draw_buttons(Ui *ui, Rect row) {
    widget_button(ui, cut_left(&row, 90), tr("Watch"), false, (Action){CHALLENGE_WATCH, 0});
    cut_left(&row, 5);
    widget_button(ui, row, tr("Run to the end"), true, (Action){CHALLENGE_FINISH, 0});
}

void challenge_draw_page(Ui *ui, Rect rect, const ChallengeView *view) {
    if (!view->attempt) {
        return;
    }
    const Section *world = scenario_world(&view->world->scenario);
    draw_standing(ui, &rect, view);
    cut_bottom(&rect, 6);
    draw_extras(ui, cut_bottom(&rect, ROW), view);
    label(ui, cut_top(&rect, 30), TEXT_STYLE(TEXT_TITLE - 2, COLOR_INK, .bold = true),
          world->title ? tr_data(world->title) : view->world->scenario.name);
    Rect task = rect;
    task.h *= 0.5F;
    cut_top(&rect, 6 + paragraph(ui, task, TEXT_STYLE(TEXT_BODY, COLOR_INK),
                                 tr_data(challenge_section(&view->attempt->challenge)->task)));
    draw_limit(ui, &rect, view);
}
