#include "base/text.h"
#include "view/plot.h"
#include "view/rpsls/parts.h"
#include "view/rpsls/words.h"

static void draw_fault(Ui *ui, Rect rect, const RpslsState *state) {
    draw_rounded(&ui->canvas, rect, PANEL_RADIUS, color_mix(COLOR_PAPER, COLOR_RED, 0.12F));
    rect = rect_inset(rect, 14, 10);
    label(ui, cut_top(&rect, 26), TEXT_STYLE(TEXT_BODY, COLOR_RED, .bold = true),
          tr("What is wrong"));
    paragraph(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_INK), tr_message(&state->fault.message));
}

static void draw_lead(Ui *ui, Rect rect, const RpslsCard *card) {
    const Series *lead = &card->state->lead;
    size_t count = lead->count - (lead->count > 1 && !card_is_revealed(card));
    int64_t rounds = MAX(scorer_rounds(&card->state->scorer), card->state->sequence_rounds);
    Plot plot = plot_begin(ui, rect,
                           (PlotAxes){.title = tr("A's score"),
                                      .x_unit = tr("round"),
                                      .y_unit = tr("won minus lost"),
                                      .x = {0, (double)MAX(rounds, 10)},
                                      .y = plot_range(lead->points, count, (Range){-2, 2}),
                                      .whole_y = true});
    plot_curve(&plot, lead->points, count, COLOR_PLAYER_A);
}

/* As many as fit, the surest first. */
static void draw_habits(Ui *ui, Rect rect, const char *heading, const Habits *habits) {
    TextStyle style = TEXT_STYLE(TEXT_BODY - 0.5F, COLOR_INK);
    widget_heading(ui, &rect, heading);
    if (habits->count == 0) {
        paragraph(ui, rect, style,
                  tr("Nothing stands out from chance. A longer match would show more."));
    }
    for (size_t i = 0; i < habits->count; i++) {
        const Habit *habit = &habits->items[i];
        Words sentence;
        Words text;
        text_format(text, sizeof text, tr("%s (%lld of %lld)"),
                    habit_describe(habit, tr, sentence, sizeof sentence), (long long)habit->times,
                    (long long)habit->chances);
        if (i > 0 && paragraph_height(ui, rect.w, style, text) > rect.h) {
            break;
        }
        cut_top(&rect, paragraph(ui, rect, style, text) + 6);
    }
}

static void draw_opponent(Ui *ui, Rect rect, const RpslsCard *card) {
    const BotKind *kind = card->state->kinds[RPSLS_B];
    Rect buttons = cut_bottom(&rect, 32);
    card_button(ui, cut_right(&buttons, 44), "→", "", false, (Action){RPSLS_NEXT_OPPONENT, 1});
    cut_right(&buttons, 4);
    card_button(ui, cut_right(&buttons, 44), "←", "", false, (Action){RPSLS_NEXT_OPPONENT, -1});
    label(ui, buttons, TEXT_STYLE(TEXT_BODY, COLOR_FAINT), tr("Another opponent"));
    widget_heading(ui, &rect, tr("YOUR OPPONENT"));
    portrait_draw(&ui->canvas, vec_add(rect_center(cut_left(&rect, 68)), (Vec){0, -10}), 33, kind,
                  COLOR_PLAYER_B);
    cut_left(&rect, 12);
    Words name;
    label(ui, cut_top(&rect, 30), TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true),
          kind ? words_for_bot(kind->name, name) : tr("A friend"));
    paragraph(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_INK),
              kind ? tr(kind->character)
                   : tr("A types a hand, then B. Neither shows until both are in."));
}

void notes_draw(Ui *ui, Rect rect, const RpslsCard *card) {
    const RpslsState *state = card->state;
    if (card_shows_end(card) && state->faulty) {
        draw_fault(ui, rect, state);
    } else if (rpsls_is_watched(state)) {
        draw_lead(ui, rect, card);
    } else if (!card_shows_end(card)) {
        draw_opponent(ui, rect, card);
    } else if (state->kinds[RPSLS_B]) {
        draw_habits(ui, rect, tr("YOUR HABITS"), &card->habits[RPSLS_A]);
    } else {
        draw_habits(ui, cut_top(&rect, rect.h / 2), tr("YOUR HABITS, PLAYER A"),
                    &card->habits[RPSLS_A]);
        draw_habits(ui, rect, tr("YOUR HABITS, PLAYER B"), &card->habits[RPSLS_B]);
    }
}
