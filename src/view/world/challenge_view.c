#include "view/world/challenge_view.h"
#include "view/world/terrain/terrain.h"

#include <string.h>

static const Color OFFERED = 0x58ffffffU;
static const float MIN_MARKED_CELL = 4;

/* In seconds: when the first star sets out, how long after it the next, and how long each falls. */
static const float FIRST_STAR = 0.25F;
static const float NEXT_STAR = 0.4F;
static const float FALL = 0.22F;

static void mark_cells(Ui *ui, const Camera *camera, const Attempt *attempt, const World *world) {
    const Grid *grid = &world->scenario.grid;
    Rect seen = camera->rect;
    Vec low = camera_to_map(camera, (Vec){seen.x, seen.y});
    Vec high = camera_to_map(camera, (Vec){seen.x + seen.w, seen.y + seen.h});
    for (int y = MAX((int)low.y, 0); y <= MIN((int)high.y, grid->height - 1); y++) {
        for (int x = MAX((int)low.x, 0); x <= MIN((int)high.x, grid->width - 1); x++) {
            Point at = {x, y};
            char original = attempt_original(attempt, world, grid_cell(grid, at));
            Rect rect = camera_area_on_screen(camera, (Area){at, at});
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
    Vec at = camera_to_screen(camera, vec_add(cell_center(section->at), (Vec){1.2F, -2}));
    at.x +=
        label_width(ui, TEXT_STYLE(TEXT_SMALL + 1, COLOR_WHITE, .bold = true), section->label) / 2 +
        8;
    if (rect_contains(camera->rect, at)) {
        widget_tag(ui, at, TEXT_SMALL + 1, COLOR_BAR, section->label);
    }
}

void challenge_draw_offers(Ui *ui, const Camera *camera, const ChallengeView *view) {
    if (!view->attempt) {
        return;
    }
    const Challenge *challenge = &view->attempt->challenge;
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, camera->rect);
    if (challenge->letters[0] && camera->cell >= MIN_MARKED_CELL) {
        mark_cells(ui, camera, view->attempt, view->world);
    }
    const Section *own = challenge_section(challenge);
    if (challenge_has_supplies(challenge) && section_has(own, SETTING_AREA)) {
        draw_outline(&ui->canvas, camera_area_on_screen(camera, own->area), 4, 2, COLOR_YELLOW);
    }
    for (int i = 0; i < challenge->tunable_count; i++) {
        const Section *section = tunable_section(&challenge->tunables[i]);
        if (section->label[0] && section_has(section, SETTING_AT)) {
            name_place(ui, camera, section);
        }
    }
    ui->canvas = whole;
}

void challenge_draw_price(Ui *ui, const Camera *camera, const char *text, Color color) {
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, camera->rect);
    widget_tag(ui, vec_add(ui->pointer, (Vec){0, ui->by_touch ? -64 : -34}), TEXT_BODY + 1, color,
               text);
    ui->canvas = whole;
}

/* One of the texts that | keeps apart, from 0, translated; NULL if there are fewer. */
static const char *part_of(const char *list, int index, char out[MESSAGE_SIZE]) {
    while (list && *(list += strspn(list, "| \t"))) {
        int length = (int)strcspn(list, "|");
        if (index-- == 0) {
            return tr_data(text_trim(text_format(out, MESSAGE_SIZE, "%.*s", length, list)));
        }
        list += length;
    }
    return NULL;
}

/* Without any, the town's `about` serves. */
static const char *hints_of(const ChallengeView *view) {
    const char *hints = challenge_section(&view->attempt->challenge)->hints;
    return hints ? hints : scenario_world(&view->world->scenario)->about;
}

int challenge_count_hints(const ChallengeView *view) {
    int count = 0;
    while (part_of(hints_of(view), count, (char[MESSAGE_SIZE]){0})) {
        count++;
    }
    return count;
}

/* While the Goal page is covered, the task stands in. */
static const char *advice_of(const ChallengeView *view, char out[MESSAGE_SIZE]) {
    if (!view->attempt) {
        return NULL;
    }
    const Section *section = challenge_section(&view->attempt->challenge);
    if (view->hint > 0) {
        return part_of(hints_of(view), view->hint - 1, out);
    }
    if (view->is_covered && section->edit[0]) {
        return tr_data(section->task);
    }
    if (attempt_is_over(view->attempt, view->world)) {
        return NULL;
    }
    /* The guide has up to three steps: before the first change, before the run, and during it. */
    const char *step = NULL;
    for (int i = !view->has_changes            ? 0
                 : view->world->now.frame == 0 ? 1
                                               : 2;
         !step && i >= 0; i--) {
        step = part_of(section->guide, i, out);
    }
    return step;
}

float challenge_advice_height(const ChallengeView *view, float width) {
    if (!advice_of(view, (char[MESSAGE_SIZE]){0})) {
        return 0;
    }
    bool has_buttons_below = view->is_covered ? width < 800 : view->hint > 0 && width < 560;
    return has_buttons_below ? 124 : 72;
}

static void draw_advice_buttons(Ui *ui, Rect row, const ChallengeView *view) {
    int hints = challenge_count_hints(view);
    if (view->hint > 0) {
        widget_button(ui, cut_right(&row, 34), "×", false, (Action){CHALLENGE_HINT, 0});
        cut_right(&row, 6);
    }
    if (hints > (view->hint > 0)) {
        char name[64] = "→ ";
        int next = view->hint % hints + 1;
        size_t arrow = view->hint > 0 ? strlen(name) : 0;
        tr_format(name + arrow, sizeof name - arrow, tr("Hint %d of %d"), next, hints);
        widget_button(ui, cut_right(&row, 132), name, view->hint > 0 && next > 1,
                      (Action){CHALLENGE_HINT, next});
        cut_right(&row, 6);
    }
    if (view->is_covered) {
        widget_button(ui, cut_right(&row, 130), tr("Run to the end"), true,
                      (Action){CHALLENGE_FINISH, 0});
    }
}

void challenge_draw_advice(Ui *ui, Rect rect, const ChallengeView *view) {
    char copy[MESSAGE_SIZE];
    const char *text = advice_of(view, copy);
    if (!text) {
        return;
    }
    draw_rect(&ui->canvas, rect,
              color_mix(COLOR_PAPER, view->hint > 0 ? COLOR_YELLOW : COLOR_ACCENT, 0.2F));
    rect = rect_inset(rect, 12, 5);
    if (view->hint > 0 || view->is_covered) {
        Rect side =
            rect.h > 90 ? cut_bottom(&rect, 30) : cut_right(&rect, view->is_covered ? 318 : 184);
        draw_advice_buttons(ui, rect_around(rect_center(side), side.w, 30), view);
    }
    TextStyle style = TEXT_STYLE(TEXT_BODY + 0.5F, COLOR_INK);

    cut_top(&rect, MAX(rect.h - paragraph_height(ui, rect.w, style, text), 0) / 2);
    rect.h += 4;
    paragraph_fitted(ui, rect, style, text);
    ui_say(ui, "%s", text);
}

/* Sparks fly off a star that has landed; `age` runs from 0 to 1. */
static void draw_sparks(const Canvas *canvas, Vec center, float radius, float age) {
    static const Color colors[] = {COLOR_YELLOW, COLOR_ORANGE, COLOR_TEAL};
    const int sparks = 12;
    for (int i = 0; i < sparks; i++) {
        Vec way = vec_at_angle(FULL_TURN * ((float)i + 0.5F) / (float)sparks);
        float reach = radius * (0.8F + sqrtf(age) * (i % 2 ? 0.6F : 0.95F));
        draw_circle(canvas, vec_along(center, way, reach), radius * 0.11F * (1 - age),
                    colors[i % 3]);
    }
}

static float since_landing(int star, double afterglow) {
    return (float)(AFTERGLOW_SECONDS - afterglow) - FIRST_STAR - NEXT_STAR * (float)star - FALL;
}

void challenge_draw_stars(Ui *ui, Rect rect, int stars, double afterglow) {
    const float bounce = 0.7F; /* seconds */
    Vec middle = rect_center(rect);
    for (int star = 0; star < MAX_STARS; star++) {
        float radius = rect.h * (star == 1 ? 0.5F : 0.39F);
        Vec center = {middle.x + 0.93F * rect.h * (float)(star - 1),
                      middle.y + (star == 1 ? 0 : 0.11F * rect.h)};
        float age = since_landing(star, afterglow);
        draw_star(&ui->canvas, center, radius * 0.94F, COLOR_UNEARNED);
        if (star >= stars || age < -FALL) {
            continue;
        }
        float left = MAX(1 - age / bounce, 0);
        float size = age < 0 ? 1 - 1.3F * age / FALL : 1 + 0.14F * left * left * sinf(-age * 22);
        if (age > 0 && age < bounce) {
            draw_sparks(&ui->canvas, center, radius, age / bounce);
        }
        draw_star(&ui->canvas, center, radius * size, color_fade(COLOR_YELLOW, 1 + age / FALL));
    }
}

static const char *advise(const ChallengeView *view, ChallengeStanding standing,
                          char text[MESSAGE_SIZE]) {
    const Challenge *challenge = &view->attempt->challenge;
    const char *lesson = scenario_world(&view->world->scenario)->about;
    if (standing.eligibility != ELIGIBLE) {
        return challenge_explain(view, standing, text);
    }
    if (standing.stars == MAX_STARS) {
        return lesson ? tr_data(lesson)
                      : tr("That is all three stars. Can you beat your own score?");
    }
    return tr_format(text, MESSAGE_SIZE,
                     challenge->less_is_better ? tr("The next star is at %.10g or less.")
                                               : tr("The next star is at %.10g or more."),
                     challenge->thresholds[standing.stars]);
}

/* The words wait for the last star. The buttons do not, so that nobody has to. */
void challenge_draw_result(Ui *ui, Rect map, Rect strip, const ChallengeView *view) {
    if (!view->attempt || !attempt_is_over(view->attempt, view->world)) {
        return;
    }
    const char *verdicts[] = {tr("Not yet"), tr("A good start"), tr("Well done"), tr("Brilliant!")};
    ChallengeStanding standing = attempt_standing(view->attempt, view->world);
    char text[MESSAGE_SIZE];
    float shown = CLAMP(4 * since_landing(standing.stars - 1, view->afterglow), 0, 1);
    Rect area = map.h > 360 ? map : (Rect){map.x, strip.y, map.w, strip.h + map.h};
    Rect card = widget_card(ui, area, 420, 336);
    Rect buttons = cut_bottom(&card, 34);
    Rect stars = cut_top(&card, MIN(88, card.h / 3));
    Color ink = color_fade(COLOR_INK, shown);
    label(ui, cut_top(&card, 38),
          TEXT_STYLE(TEXT_TITLE + 2, ink, .bold = true, .align = ALIGN_CENTER),
          verdicts[standing.stars]);
    if (!isnan(standing.score)) {
        label_format(ui, cut_top(&card, 26), TEXT_STYLE(TEXT_LARGE, ink, .align = ALIGN_CENTER),
                     "%s: %.10g", challenge_caption(view, text), standing.score);
    }
    if (view->is_new_best) {
        label(ui, cut_top(&card, 22),
              TEXT_STYLE(TEXT_BODY, color_fade(COLOR_GREEN, shown), .bold = true,
                         .align = ALIGN_CENTER),
              tr("A new best!"));
    }
    cut_top(&card, 4);
    const char *advice = advise(view, standing, text);
    paragraph(ui, card,
              TEXT_STYLE(TEXT_BODY, color_fade(COLOR_FAINT, shown), .align = ALIGN_CENTER), advice);
    ui_say(ui, tr("Stars: %d of %d. %s"), standing.stars, MAX_STARS, advice);
    challenge_draw_stars(ui, stars, standing.stars, view->afterglow);

    bool is_won = standing.stars == MAX_STARS;
    widget_button(ui, cut_left(&buttons, buttons.w / 2 - 4), tr("Try again"), !is_won,
                  (Action){CHALLENGE_AGAIN, 0});
    cut_left(&buttons, 8);
    if (standing.stars > 0 && view->has_next) {
        widget_button(ui, buttons, tr("Next challenge"), is_won, (Action){CHALLENGE_NEXT, 0});
    } else {
        widget_button(ui, buttons, tr("Gallery"), is_won, (Action){WORLD_GALLERY, 0});
    }
}
