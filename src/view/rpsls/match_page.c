#include "view/rpsls/parts.h"
#include "view/rpsls/symbols.h"

/* Returns the symbol under the pointer, or 0. */
static char draw_throws(Ui *ui, Rect rest) {
    static const char order[RPSLS_SYMBOL_COUNT] = {ROCK, PAPER, SCISSORS, LIZARD, SPOCK};
    const float gap = 8;
    float width = (rest.w + gap) / RPSLS_SYMBOL_COUNT - gap;
    char pointed = 0;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        Rect button = cut_left(&rest, width);
        cut_left(&rest, gap);
        bool hovered = ui_hotspot(ui, button, (Action){RPSLS_THROW, order[i]});
        if (hovered) {
            pointed = order[i];
        }
        draw_rounded(&ui->canvas, button, PANEL_RADIUS, COLOR_WHITE);
        draw_outline(&ui->canvas, button, PANEL_RADIUS, hovered ? 2 : 1.2F,
                     hovered ? COLOR_ACCENT : COLOR_RULE);
        Rect inside = rect_inset(button, 6, 5);
        label(ui, cut_bottom(&inside, 20),
              TEXT_STYLE(TEXT_BODY - 0.5F, COLOR_INK, .bold = true, .align = ALIGN_CENTER),
              tr(rpsls_name(order[i])));
        symbol_draw(&ui->canvas, rect_center(inside), hovered ? 30 : 27, order[i]);
        widget_key(ui, cut_top(&inside, 24), (char[]){order[i], '\0'}, false);
    }
    return pointed;
}

static bool offers_rematch(const RpslsCard *card) {
    return card_shows_end(card) && !rpsls_is_watched(card->state);
}

static void draw_what_next(Ui *ui, Rect rest, const RpslsCard *card) {
    rest = rect_inset(rest, 50, 20);
    bool won = scorer_lead(&card->state->scorer) > 0 && card->state->kinds[RPSLS_B];
    card_button(ui, cut_left(&rest, (rest.w - GAP) / 2), N_("Space"), tr("Play again"), !won,
                (Action){RPSLS_NEW_MATCH, 0});
    cut_left(&rest, GAP);
    card_button(ui, rest, "→", tr("Next opponent"), won, (Action){RPSLS_NEXT_OPPONENT, 1});
}

static void draw_match_buttons(Ui *ui, Rect rest, const RpslsCard *card) {
    if (offers_rematch(card)) {
        card_button(ui, rest, "c", tr("Copy the match"), false, (Action){RPSLS_COPY, 0});
        return;
    }
    card_button(ui, cut_right(&rest, 112), "c", tr("Copy"), false, (Action){RPSLS_COPY, 0});
    cut_right(&rest, 6);
    if (rpsls_is_watched(card->state) || scorer_rounds(&card->state->scorer) == 0) {
        card_button(ui, rest, N_("Space"), tr("New match"), false, (Action){RPSLS_NEW_MATCH, 0});
    } else {
        card_button(ui, rest, "e", tr("End the match"), false, (Action){RPSLS_END_MATCH, 0});
    }
}

Rect match_page_draw(Ui *ui, Rect rect, const RpslsCard *card) {
    Rect side = cut_right(&rect, 290);
    cut_right(&rect, 2 * GAP);

    Rect field = cut_bottom(&rect, 34);
    widget_button(ui, cut_right(&field, 84), tr("Run it"), false, (Action){RPSLS_RUN_SEQUENCE, 0});
    cut_right(&field, 6);
    cut_bottom(&rect, GAP + 2);
    tape_draw(ui, cut_bottom(&rect, 66), card);
    cut_bottom(&rect, 4);
    Rect throws = cut_bottom(&rect, 86);
    cut_bottom(&rect, GAP);
    stage_draw(ui, rect, card);
    char pointed = 0;
    if (offers_rematch(card)) {
        draw_what_next(ui, throws, card);
    } else {
        pointed = draw_throws(ui, throws);
    }

    diagram_draw(ui, cut_top(&side, rect.h), card, pointed);
    cut_top(&side, GAP);
    draw_match_buttons(ui, cut_bottom(&side, 34), card);
    cut_bottom(&side, GAP + 2);
    notes_draw(ui, side, card);
    return field;
}
