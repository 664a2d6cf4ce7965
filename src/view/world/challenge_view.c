#include "view/world/panel.h"
#include "view/world/setting_words.h"

#include "sweep/quantity.h"
#include "view/ui.h"

static const Color UNEARNED = 0xffcfc8b8U;
static const Color OFFERED = 0x58ffffffU;
static const float MIN_MARKED_CELL = 4;
static const float ROW = 28;

static void challenge_draw_star(Ui *ui, Vec center, float radius, bool earned) {
    draw_star(&ui->canvas, center, radius, earned ? COLOR_YELLOW : UNEARNED);
}

static const char *challenge_caption(const Challenge *challenge) {
    const Section *section = challenge_section(challenge);
    return section->caption ? section->caption : section->figure;
}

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

static ConditionWords word_condition(const Condition *condition, const World *world, double now) {
    Quantities quantities = {0};
    quantities_add(&quantities, world);
    const Quantity *known = quantities_find(&quantities, condition->figure);
    Quantity quantity = known ? *known : (Quantity){.unit = ""};
    ConditionWords words;
    text_format(words.figure, WORDS_SIZE, "%s",
                known ? tr_message(quantity_caption(known, &(Message){0})) : condition->figure);
    print_amount(&quantity, world, condition->bound, words.bound);
    print_amount(&quantity, world, now, words.now);
    return words;
}

/* Why the run earns no stars, as a sentence that may lie in `text`; "" if nothing is wrong. */
static const char *challenge_explain(const Attempt *attempt, const World *world,
                                     ChallengeStanding standing, char *text, size_t size) {
    const Condition *condition = &attempt->challenge.condition;
    ConditionWords words = word_condition(condition, world, standing.required);
    switch (standing.eligibility) {
    case INELIGIBLE_SETTING:
        return tr_format(text, size, tr("No stars: --set %s is beyond the limit."),
                         attempt->bad_setting);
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

static const char *advise(const Attempt *attempt, const World *world, ChallengeStanding standing,
                          char *text, size_t size) {
    const Challenge *challenge = &attempt->challenge;
    if (standing.eligibility != ELIGIBLE) {
        return challenge_explain(attempt, world, standing, text, size);
    }
    if (standing.stars == MAX_STARS) {
        return tr("That is all three stars. Can you beat your own score?");
    }
    return tr_format(text, size,
                     challenge->less_is_better ? tr("The next star is at %.10g or less.")
                                               : tr("The next star is at %.10g or more."),
                     challenge->thresholds[standing.stars]);
}

void challenge_draw_result(Ui *ui, Rect area, const Attempt *attempt, const World *world) {
    if (!attempt_is_over(attempt, world)) {
        return;
    }
    const char *verdicts[] = {tr("Not yet"), tr("A good start"), tr("Well done"), tr("Brilliant!")};
    ChallengeStanding standing = attempt_standing(attempt, world);
    char text[300];
    Rect card = widget_card(ui, area, 400, 290);
    Vec middle = rect_center(cut_top(&card, 88));
    for (int star = 0; star < MAX_STARS; star++) {
        Vec center = {middle.x + 82 * (float)(star - 1), middle.y + (star == 1 ? 0.0F : 10.0F)};
        challenge_draw_star(ui, center, star == 1 ? 44 : 34, star < standing.stars);
    }
    label(ui, cut_top(&card, 40),
          TEXT_STYLE(TEXT_TITLE + 2, COLOR_INK, .bold = true, .align = ALIGN_CENTER),
          verdicts[standing.stars]);
    if (!isnan(standing.score)) {
        label_format(ui, cut_top(&card, 28),
                     TEXT_STYLE(TEXT_LARGE, COLOR_INK, .align = ALIGN_CENTER), "%s: %.10g",
                     tr_data(challenge_caption(&attempt->challenge)), standing.score);
    }
    Rect buttons = cut_bottom(&card, 32);
    paragraph(ui, card, TEXT_STYLE(TEXT_BODY, COLOR_FAINT, .align = ALIGN_CENTER),
              advise(attempt, world, standing, text, sizeof text));
    ui_say(ui, tr("Stars: %d of %d. %s"), standing.stars, MAX_STARS,
           advise(attempt, world, standing, text, sizeof text));
    bool won = standing.stars == MAX_STARS;
    widget_button(ui, cut_left(&buttons, buttons.w / 2 - 4), tr("Try again"), !won,
                  (Action){CHALLENGE_AGAIN, 0});
    cut_left(&buttons, 8);
    widget_button(ui, buttons, tr("More challenges"), won, (Action){WORLD_GALLERY, 0});
}

static Rect cell_rect(const Camera *camera, Point at) {
    Vec corner = camera_to_screen(camera, (Vec){(float)at.x, (float)at.y});
    return (Rect){corner.x, corner.y, camera->cell, camera->cell};
}

static void mark_cells(Ui *ui, const Camera *camera, const Attempt *attempt, const World *world) {
    const Grid *grid = &world->scenario.grid;
    Rect seen = camera->rect;
    Vec low = camera_to_map(camera, (Vec){seen.x, seen.y});
    Vec high = camera_to_map(camera, (Vec){seen.x + seen.w, seen.y + seen.h});
    for (int y = MAX((int)low.y, 0); y <= MIN((int)high.y, grid->height - 1); y++) {
        for (int x = MAX((int)low.x, 0); x <= MIN((int)high.x, grid->width - 1); x++) {
            Point at = {x, y};
            char original = attempt_original(attempt, world, grid_cell(grid, at));
            Rect rect = cell_rect(camera, at);
            if (!challenge_offers_cell(&attempt->challenge, at, original)) {
                continue;
            }
            if (rect_contains(rect, ui->pointer) || original != grid->cells[grid_cell(grid, at)]) {
                draw_outline(&ui->canvas, rect_inset(rect, -1, -1), 3, 2, COLOR_YELLOW);
            } else {
                draw_circle(&ui->canvas, rect_center(rect), rect.w * 0.24F, OFFERED);
                draw_circle(&ui->canvas, rect_center(rect), rect.w * 0.14F, COLOR_YELLOW);
            }
        }
    }
}

/* The label that the tunable has in the panel, beside the place that it sets. */
static void name_place(Ui *ui, const Camera *camera, const Section *section) {
    TextStyle style = TEXT_STYLE(TEXT_SMALL + 1, COLOR_WHITE, .bold = true, .align = ALIGN_CENTER);
    Vec center = rect_center(cell_rect(camera, (Point){section->at.x, section->at.y - 2}));
    Rect tag = rect_around(center, label_width(ui, style, section->label) + 16, 20);
    tag.x += tag.w / 2 + 1.2F * camera->cell;
    draw_rounded(&ui->canvas, tag, 10, COLOR_BAR);
    label(ui, tag, style, section->label);
}

void challenge_draw_offers(Ui *ui, const Camera *camera, const Attempt *attempt,
                           const World *world) {
    const Challenge *challenge = &attempt->challenge;
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, camera->rect);
    if (challenge->letters[0] && camera->cell >= MIN_MARKED_CELL) {
        mark_cells(ui, camera, attempt, world);
    }
    for (int i = 0; i < challenge->tunable_count; i++) {
        const Section *section = tunable_section(&challenge->tunables[i]);
        if (section->label[0] && section_has(section, SETTING_AT)) {
            name_place(ui, camera, section);
        }
    }
    ui->canvas = whole;
}

static TextStyle note_style(Color color) {
    return TEXT_STYLE(TEXT_SMALL + 1, color);
}

/* Sections that offer the same setting stand under one caption. */
static void draw_tunable(Ui *ui, Rect *rest, const Tunable *tunable, int place) {
    char text[WORDS_SIZE];
    if (place == 0 || tunable[-1].id != tunable->id) {
        label(ui, cut_top(rest, 19), note_style(COLOR_FAINT), setting_caption(tunable->id));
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
    cut_top(rest, 4 + paragraph(ui, *rest, note_style(COLOR_FAINT),
                                tr("Click a marked cell on the map to change it, and again to "
                                   "take it back.")));
}

static void draw_limit(Ui *ui, Rect *rest, const Attempt *attempt) {
    const Challenge *challenge = &attempt->challenge;
    widget_heading(ui, rest, tr("YOU MAY CHANGE"));
    for (int i = 0; i < challenge->tunable_count; i++) {
        draw_tunable(ui, rest, &challenge->tunables[i], i);
    }
    if (challenge->letters[0]) {
        draw_budget(ui, rest, attempt);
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
            challenge_draw_star(ui, center, 7, stars <= reached);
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
    Rect bar = cut_top(&rect, 5);
    draw_rounded(&ui->canvas, bar, 2.5F, COLOR_RULE);
    bar.w *= (float)frame / (float)section->frames;
    draw_rounded(&ui->canvas, bar, 2.5F, COLOR_ACCENT);
    bool warming = frame < section->warmup;
    label_format(ui, rect, note_style(COLOR_FAINT),
                 warming ? tr("Warm-up: frame %d of %d") : tr("Frame %d of %d"), (int)frame,
                 warming ? section->warmup : section->frames);
}

static const char *format_figure(double value, char *text, size_t size) {
    return isnan(value) ? "–" : tr_format(text, size, "%.10g", value);
}

static void draw_eligibility(Ui *ui, Rect *rest, const Attempt *attempt, const World *world,
                             ChallengeStanding standing) {
    const Condition *condition = &attempt->challenge.condition;
    char text[300];
    bool void_run =
        standing.eligibility == INELIGIBLE_SETTING || standing.eligibility == INELIGIBLE_LATE;
    if (!void_run && !condition->figure[0]) {
        return;
    }
    ConditionWords needed = word_condition(condition, world, standing.required);
    const char *words =
        void_run ? challenge_explain(attempt, world, standing, text, sizeof text)
                 : tr_format(text, sizeof text, tr("Only if: %s %s %s (now %s)"), needed.figure,
                             condition->at_most ? "≤" : "≥", needed.bound, needed.now);
    TextStyle style = note_style(
        void_run || standing.eligibility == INELIGIBLE_CONDITION ? COLOR_RED : COLOR_FAINT);
    paragraph(ui, cut_bottom(rest, 1 + paragraph_height(ui, rest->w, style, words)), style, words);
    cut_bottom(rest, 4);
}

/* An evacuation has no score until it is over, so the time so far is shown instead, in gray. */
static void draw_score(Ui *ui, Rect row, const Challenge *challenge, const World *world,
                       double score) {
    TextStyle style = TEXT_STYLE(TEXT_TITLE, isnan(score) ? COLOR_FAINT : COLOR_INK, .bold = true,
                                 .align = ALIGN_RIGHT);
    if (isnan(score) && challenge_times_evacuation(challenge)) {
        score = floor((double)world->now.frame * scenario_world(&world->scenario)->frame_seconds);
    }
    char text[32];
    cut_right(&row, 6 + label(ui, row, style, format_figure(score, text, sizeof text)));
    label(ui, row, note_style(COLOR_INK), tr_data(challenge_caption(challenge)));
}

/* From the bottom up, so that the buttons never move. */
static void draw_standing(Ui *ui, Rect *rest, const Attempt *attempt, const World *world) {
    const Challenge *challenge = &attempt->challenge;
    ChallengeStanding standing = attempt_standing(attempt, world);
    cut_bottom(rest, 4);
    Rect buttons = cut_bottom(rest, 30);
    widget_button(ui, cut_left(&buttons, 90), tr("Watch"), false, (Action){CHALLENGE_WATCH, 0});
    cut_left(&buttons, 5);
    widget_button(ui, buttons, tr("Run to the end"), true, (Action){CHALLENGE_FINISH, 0});
    draw_progress(ui, cut_bottom(rest, 30), challenge_section(challenge), world->now.frame);
    cut_bottom(rest, 8);
    draw_eligibility(ui, rest, attempt, world, standing);
    draw_thresholds(ui, cut_bottom(rest, 46), challenge, standing.stars);
    draw_score(ui, cut_bottom(rest, 34), challenge, world, standing.score);
    draw_rect(&ui->canvas, cut_bottom(rest, 1), COLOR_RULE);
}

void challenge_draw_page(Ui *ui, Rect rect, const Panel *panel) {
    const Section *world = scenario_world(&panel->world->scenario);
    draw_standing(ui, &rect, panel->attempt, panel->world);
    label(ui, cut_top(&rect, 30), TEXT_STYLE(TEXT_TITLE - 2, COLOR_INK, .bold = true),
          world->title ? tr_data(world->title) : panel->world->scenario.name);
    Rect task = rect;
    task.h *= 0.4F;
    cut_top(&rect, 6 + paragraph(ui, task, TEXT_STYLE(TEXT_BODY, COLOR_INK),
                                 tr_data(challenge_section(&panel->attempt->challenge)->task)));
    draw_limit(ui, &rect, panel->attempt);
    cut_top(&rect, 6);
    if (world->about &&
        paragraph_height(ui, rect.w, note_style(COLOR_FAINT), tr_data(world->about)) + 24 <
            rect.h) {
        widget_heading(ui, &rect, tr("HINT"));
        paragraph(ui, rect, note_style(COLOR_FAINT), tr_data(world->about));
    }
}
