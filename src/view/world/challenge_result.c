/* Stars, and what a challenge lays over the map. */
#include "view/widgets.h"
#include "view/world/challenge_view.h"
#include "view/world/controls.h"

static const Color UNEARNED = 0xffcfc8b8U;
static const Color OFFERED = 0x58ffffffU;
static const float MIN_MARKED_CELL = 4;

void challenge_draw_star(Ui *ui, Vec center, float radius, bool earned) {
    draw_star(&ui->canvas, center, radius, earned ? COLOR_YELLOW : UNEARNED);
}

const char *challenge_caption(const Challenge *challenge) {
    const Section *section = challenge_section(challenge);
    return section->caption ? section->caption : section->figure;
}

const char *challenge_explain(const Attempt *attempt, ChallengeStanding standing, char *text,
                              size_t size) {
    const Condition *condition = &attempt->challenge.condition;
    switch (standing.hitch) {
    case HITCH_FOUL:
        return tr_format(text, size, tr("No stars: --set %s is beyond the limit."), attempt->foul);
    case HITCH_LATE:
        return tr_format(text, size, "%s",
                         tr("Changes only count from the start. Press r to run them from there."));
    case HITCH_NO_SCORE:
        return tr_format(text, size, "%s", tr("Time ran out before there was a result."));
    case HITCH_CONDITION:
        return tr_format(text, size,
                         condition->at_most ? tr("No stars: %s must be at most %.10g.")
                                            : tr("No stars: %s must be at least %.10g."),
                         condition->figure, condition->bound);
    default:
        return tr_format(text, size, "%s", "");
    }
}

static const char *advise(const Attempt *attempt, ChallengeStanding standing, char *text,
                          size_t size) {
    const Challenge *challenge = &attempt->challenge;
    if (standing.hitch != HITCH_NONE) {
        return challenge_explain(attempt, standing, text, size);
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
              advise(attempt, standing, text, sizeof text));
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

/* The label that the knob has in the panel, beside the place that it sets. */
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
    for (int i = 0; i < challenge->knob_count; i++) {
        const Section *section = knob_section(&challenge->knobs[i]);
        if (section->label[0] && section_has(section, SETTING_AT)) {
            name_place(ui, camera, section);
        }
    }
    ui->canvas = whole;
}
