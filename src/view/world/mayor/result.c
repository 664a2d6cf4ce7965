/* The end of a game: the score, and where the time was lost. */
#include "base/text.h"
#include "view/world/challenge_view.h"
#include "view/world/mayor/mayor_view.h"

#include <inttypes.h>

enum { WORST_PLACES = 3 };

typedef struct ResultButton {
    const char *text;
    Action action;
} ResultButton;

/* The tiles that have cost most time, the worst first; NONE where there are fewer. */
typedef struct Losses {
    int worst[WORST_PLACES];
    int64_t total;
} Losses;

static int64_t lost_on(const Mayor *mayor, int tile) {
    int64_t sum = 0;
    for (Holdup holdup = 0; tile != NONE && holdup < HOLDUPS; holdup++) {
        sum += mayor->lost[tile][holdup];
    }
    return sum;
}

static Losses find_losses(const Mayor *mayor) {
    Losses losses = {{NONE, NONE, NONE}, 0};
    for (int tile = 0; tile < plan_size(&mayor->plan); tile++) {
        losses.total += lost_on(mayor, tile);
        for (int rank = 0, next = tile; rank < WORST_PLACES; rank++) {
            if (lost_on(mayor, next) > lost_on(mayor, losses.worst[rank])) {
                int displaced = losses.worst[rank];
                losses.worst[rank] = next;
                next = displaced;
            }
        }
    }
    return losses;
}

static void draw_number(Ui *ui, Vec at, int rank) {
    draw_circle(&ui->canvas, at, 12.5F, COLOR_WHITE);
    draw_circle(&ui->canvas, at, 11, COLOR_INK);
    label_format(ui, rect_around(at, 22, 22),
                 TEXT_STYLE(TEXT_BODY, COLOR_WHITE, .bold = true, .align = ALIGN_CENTER), "%d",
                 rank + 1);
}

/* A disk's area stands for the time. */
void mayor_draw_losses(Ui *ui, const Camera *camera, const World *world) {
    const Mayor *mayor = world->mayor;
    Losses losses = find_losses(mayor);
    Canvas whole = ui->canvas;
    Canvas cells = camera_canvas(camera, &whole);
    for (int tile = 0; losses.total > 0 && tile < plan_size(&mayor->plan); tile++) {
        float share = (float)lost_on(mayor, tile) / (float)lost_on(mayor, losses.worst[0]);
        if (share > 0.02F) {
            draw_circle(&cells, tile_center(&mayor->plan, tile), TILE * sqrtf(share),
                        color_fade(COLOR_RED, 0.45F));
        }
    }
    ui->canvas = canvas_clipped(&whole, camera->rect);
    for (int rank = 0; rank < WORST_PLACES && losses.worst[rank] != NONE; rank++) {
        draw_number(ui, camera_to_screen(camera, tile_center(&mayor->plan, losses.worst[rank])),
                    rank);
    }
    ui->canvas = whole;
}

static const char *describe_place(const Mayor *mayor, int number) {
    Tile tile = mayor->plan.tiles[number];
    const int64_t *lost = mayor->lost[number];
    if (lost[HOLDUP_STOP] > lost[HOLDUP_TRAFFIC]) {
        return tr("Long waits for a bus");
    }
    if (tile.use == USE_BUILDING) {
        return lost[HOLDUP_DOOR] > lost[HOLDUP_NO_ROAD] ? tr("No gap to pull out")
                                                        : tr("No road to work");
    }
    return tile.use == USE_LIGHTS       ? tr("Queues at the lights")
           : tile.use == USE_ROUNDABOUT ? tr("Queues at the roundabout")
           : tile_road_count(tile) > 2  ? tr("Queues at the junction")
                                        : tr("Queues on the road");
}

static void draw_worst_places(Ui *ui, Rect *rest, const Mayor *mayor) {
    Losses losses = find_losses(mayor);
    widget_heading(ui, rest, tr("WHERE THE TIME WAS LOST"));
    for (int rank = 0; rank < WORST_PLACES && losses.worst[rank] != NONE && rest->h >= 27; rank++) {
        Rect row = cut_top(rest, 27);
        draw_number(ui, rect_center(cut_left(&row, 24)), rank);
        cut_left(&row, 7);
        label_format(ui, cut_right(&row, 42),
                     TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true, .align = ALIGN_RIGHT),
                     "%.0f %%",
                     100 * (double)lost_on(mayor, losses.worst[rank]) / (double)losses.total);
        label(ui, row, TEXT_STYLE(TEXT_BODY, COLOR_INK), describe_place(mayor, losses.worst[rank]));
    }
}

static void draw_reason(Ui *ui, Rect *rest, const World *world) {
    int house = mayor_lost_house(world);
    char text[MESSAGE_SIZE];
    tr_format(text, sizeof text,
              house == NONE ? tr("The game has ended in week %d.")
              : !mayor_needs_road(world, house)
                  ? tr("In week %d, the people of one house were late for too long.")
                  : tr("In week %d, one house had waited too long for its road."),
              (int)mayor_week(world) + 1);
    ui_say(ui, tr("Trips: %" PRId64), world->mayor->trips);
    ui_say(ui, "%s", text);
    cut_top(rest,
            4 + paragraph(ui, *rest, TEXT_STYLE(TEXT_SMALL + 1, COLOR_FAINT, .align = ALIGN_CENTER),
                          text));
}

/* Where room is short, the status line has to do for the number. */
static void draw_score(Ui *ui, Rect *rest, const World *world, MayorResult result, bool is_low) {
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_FAINT, .align = ALIGN_CENTER);
    if (result.score.exists) {
        challenge_draw_stars(ui, cut_top(rest, is_low ? 48 : 76), result.score.stars,
                             result.afterglow);
    }
    if (!is_low) {
        label_format(ui, cut_top(rest, 44),
                     TEXT_STYLE(TEXT_TITLE + 7, COLOR_INK, .bold = true, .align = ALIGN_CENTER),
                     tr("Trips: %" PRId64), world->mayor->trips);
    }
    if (result.is_new_best) {
        label(ui, cut_top(rest, 22),
              TEXT_STYLE(TEXT_BODY + 1, COLOR_GREEN, .bold = true, .align = ALIGN_CENTER),
              tr("A new best!"));
    } else if (result.best) {
        label_format(ui, cut_top(rest, 22), style, tr("Your best: %.0f"), result.best->value);
    }
    if (result.score.rewound) {
        label(ui, cut_top(rest, 20), style, tr("With rewinding"));
    }
}

/* A row of so many, cut off the bottom of `rest`. */
static void draw_buttons(Ui *ui, Rect *rest, const ResultButton *buttons, int count) {
    Rect row = cut_bottom(rest, 38);
    for (int i = 0; i < count; i++) {
        widget_button(ui, rect_inset(cut_left(&row, rest->w / (float)count), 3, 3), buttons[i].text,
                      buttons[i].action.id == MAYOR_NEW_TOWN, buttons[i].action);
    }
}

/* In a low and wide room, the score stands beside the places. */
void mayor_draw_result(Ui *ui, Rect rect, const World *world, MayorResult result) {
    const ResultButton buttons[] = {
        {tr("Gallery"), {WORLD_GALLERY, 0}},
        {tr("Save"), {ACTION_SAVE, 0}},
        {result.shows_time_lapse ? tr("Skip") : tr("Time-lapse"), {MAYOR_TIME_LAPSE, 0}},
        {tr("Same town"), {ACTION_RESET, 0}},
        {tr("New town"), {MAYOR_NEW_TOWN, 0}},
    };
    bool is_low = rect.w > rect.h;
    draw_rect(&ui->canvas, rect, COLOR_PAPER);
    rect = rect_inset(rect, 10, 6);
    draw_buttons(ui, &rect, buttons, is_low ? 3 : 2);
    if (!is_low) {
        draw_buttons(ui, &rect, buttons + 2, 1);
    }
    draw_buttons(ui, &rect, buttons + 3, 2);
    if (is_low) {
        draw_reason(ui, &rect, world);
        Rect left = cut_left(&rect, rect.w * 0.38F);
        cut_left(&rect, 10);
        draw_score(ui, &left, world, result, true);
    } else {
        draw_score(ui, &rect, world, result, false);
        draw_reason(ui, &rect, world);
    }
    cut_top(&rect, is_low ? 0 : 10);
    draw_worst_places(ui, &rect, world->mayor);
}
