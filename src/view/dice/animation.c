/* The timing of a frame's animation. */
#include "view/dice/panels.h"

static const double STAKE_BEATS = 0.8;
static const double READING_BEATS = 0.4;
static const double PAYMENT_BEATS = 0.9;
static const double MAX_PAYING_BEATS = 2.7;
static const double RESULT_BEATS = 0.9;

/* Payments before the throw move together, and those after it one by one. */
typedef struct Timing {
    double roll_starts, paying_starts, each_payment, end;
} Timing;

static Timing timing_of(const DiceGame *game) {
    int later = 0;
    for (int i = 0; i < game->last.payment_count; i++) {
        later += !game->last.payments[i].before_throw;
    }
    Timing timing = {.roll_starts = later < game->last.payment_count ? STAKE_BEATS : 0,
                     .each_payment = MIN(PAYMENT_BEATS, MAX_PAYING_BEATS / MAX(later, 1))};
    timing.paying_starts = timing.roll_starts + 1 + READING_BEATS;
    timing.end =
        timing.paying_starts + later * timing.each_payment + (game->running ? 0 : RESULT_BEATS);
    return timing;
}

double dice_animation_beats(const DiceGame *game) {
    return timing_of(game).end;
}

static float progress(double now, double start, double length) {
    return now + 1e-9 >= start + length ? 1 : (float)MAX((now - start) / length, 0);
}

ThrowAnimation dice_animation(const DiceGame *game, double phase) {
    Timing timing = timing_of(game);
    double now = phase * timing.end;
    ThrowAnimation animation = {.roll = progress(now, timing.roll_starts, 1)};
    animation.statement = game->last.statement;
    for (int party = 0; party < DICE_PARTIES; party++) {
        animation.coins[party] = (double)game->coins[party];
    }
    double start = timing.paying_starts;
    for (int i = 0; i < game->last.payment_count; i++) {
        const DicePayment *payment = &game->last.payments[i];
        float paid = payment->before_throw ? progress(now, 0, STAKE_BEATS)
                                           : progress(now, start, timing.each_payment);
        start += payment->before_throw ? 0 : timing.each_payment;
        animation.payments[i] = paid;
        animation.coins[payment->payer] += paid > 0 ? 0 : (double)payment->amount;
        animation.coins[payment->payee] -= paid < 1 ? (double)payment->amount : 0;
        if (payment->before_throw ? paid < 1 : paid > 0) {
            animation.statement = payment->statement;
        }
    }
    animation.settled =
        animation.roll >= 1 && (start == timing.paying_starts || now + 1e-9 >= start);
    animation.shows_result = !game->running && now >= start - timing.each_payment / 2;
    return animation;
}

typedef struct ShownThrow {
    const DiceGame *game;
    ThrowAnimation animation;
} ShownThrow;

static int written_of(const DiceGame *game, int statement) {
    return statement == NO_NODE ? NO_NODE : game->rules->statements.items[statement].source;
}

static BoxLook look_of_box(const void *context, int statement) {
    const ShownThrow *shown = context;
    if (statement == written_of(shown->game, shown->animation.statement)) {
        return (BoxLook){.light = BOX_CURRENT};
    }
    bool shows_path = shown->animation.statement != NO_NODE && shown->animation.roll >= 1;
    bool passed = shows_path && dice_game_ran_written(shown->game, statement);
    return (BoxLook){.light = passed ? BOX_PASSED : BOX_PLAIN};
}

bool dice_diagram_update(DiagramView *view, Ui *ui, Rect rect, const DiceGame *game, double phase,
                         Error *error) {
    return diagram_view_update(view, ui, rect, game->rules,
                               written_of(game, dice_animation(game, phase).statement), error);
}

void dice_diagram_draw(const DiagramView *view, Ui *ui, Rect rect, const DiceGame *game,
                       double phase) {
    diagram_view_draw(view, ui, rect, look_of_box,
                      &(ShownThrow){game, dice_animation(game, phase)});
}
