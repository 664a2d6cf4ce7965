/* The page on which a match is played, around its stage. */
#include "base/text.h"
#include "view/plots/plot.h"
#include "view/rpsls/parts.h"

static const float TAPE_COLUMN = 25;

static void draw_letter(Ui *ui, Rect cell, uint32_t letter, Color face, Color ink) {
    char text[UTF8_SIZE];
    utf8_encode(letter, text);
    draw_rounded(&ui->canvas, rect_inset(cell, 1.5F, 1), 5, face);
    label(ui, cell, TEXT_STYLE(TEXT_SMALL + 1, ink, .bold = true, .align = ALIGN_CENTER), text);
}

static void draw_played(Ui *ui, Rect column, const Round *round) {
    for (RpslsPlayer player = RPSLS_A; player <= RPSLS_B; player++) {
        bool won = round->outcome == (player == RPSLS_A ? 1 : -1);
        draw_letter(ui, cut_top(&column, column.h / (float)(2 - player)),
                    (unsigned char)(player == RPSLS_A ? round->a : round->b),
                    won ? player_color(player) : COLOR_RULE, won ? COLOR_WHITE : COLOR_INK);
    }
}

/* A round of the sequence that is still to come, or an empty column. */
static void draw_unplayed(Ui *ui, Rect column, const RpslsMatch *state, int64_t round) {
    bool at_fault = state->faulty && round == state->sequence_rounds;
    const char *cursor =
        round < state->sequence_rounds || at_fault ? state->sequence + 2 * round : "";
    for (RpslsPlayer player = RPSLS_A; player <= RPSLS_B; player++) {
        uint32_t letter = utf8_next(&cursor);
        bool wrong = at_fault && !rpsls_is_symbol(letter);
        draw_letter(ui, cut_top(&column, column.h / (float)(2 - player)), letter,
                    wrong ? COLOR_RED : COLOR_WELL, wrong ? COLOR_WHITE : COLOR_FAINT);
    }
}

static void draw_position(Ui *ui, Rect rect, const RpslsCard *card) {
    const RpslsMatch *state = card->state;
    const Scorer *scorer = &state->scorer;
    long long rounds = scorer_rounds(scorer);
    TextStyle style = TEXT_STYLE(TEXT_SMALL, COLOR_FAINT, .bold = true);
    if (state->sequence[0] && rounds <= state->sequence_rounds) {
        label_format(ui, rect, style, tr("Round %lld of %lld"), rounds,
                     (long long)state->sequence_rounds);
    } else if (rounds == 0) {
        label(ui, rect, style, tr("The rounds will appear here"));
    } else {
        label_format(ui, rect, style, tr("Round %lld"), rounds);
    }
    bool hidden_draw = !card_is_revealed(card) && rounds > 0 && scorer->last.outcome == 0;
    style.align = ALIGN_RIGHT;
    label_format(ui, rect, style, tr("Draws: %lld"), (long long)scorer->draws - hidden_draw);
}

/* The match as letters, A's above B's. */
static void draw_tape(Ui *ui, Rect rect, const RpslsCard *card) {
    const RpslsMatch *state = card->state;
    draw_position(ui, rect_inset(cut_top(&rect, 20), 2, 0), card);
    int64_t rounds = scorer_rounds(&state->scorer);
    int columns = (int)(rect.w / TAPE_COLUMN);
    float width = rect.w / (float)columns;

    /* Rounds fill the tape up to this column. From then on the tape scrolls. */
    int64_t last_column = state->sequence[0] ? columns / 2 : columns - 1;
    int64_t first = MAX(rounds - 1 - last_column, 0);
    float slide = first > 0 ? 1 - card_progress(card, 0, REVEAL_PHASE) : 0;
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, rect_inset(rect, -1, -2));
    for (int64_t round = MAX(first - 1, 0); round < first + columns; round++) {
        Rect column = {rect.x + ((float)(round - first) + slide) * width, rect.y, width, rect.h};
        const Round *played = rpsls_recent(state, rounds - 1 - round);
        bool newest = round == rounds - 1;
        if (played && (!newest || card_is_revealed(card))) {
            draw_played(ui, column, played);
        } else {
            draw_unplayed(ui, column, state, round);
        }
        if (newest) {
            draw_outline(&ui->canvas, rect_inset(column, -0.5F, -1.5F), 7, 1.5F, COLOR_INK);
        }
    }
    ui->canvas = whole;
}

static const float NODE_RADIUS = 31;

static Vec node_center(Rect rect, int index) {
    float radius = MIN(rect.w / 1.9F, rect.h / 1.81F) - NODE_RADIUS * 1.15F;
    Vec center = vec_add(rect_center(rect), (Vec){0, radius * 0.095F});
    return vec_along(center, vec_at_angle(FULL_TURN * ((float)index / RPSLS_SYMBOL_COUNT - 0.25F)),
                     radius);
}

/* From node to node, grown to a share of its length. */
static void draw_arrow(const Canvas *canvas, Vec from, Vec to, float grown, float width,
                       Color color) {
    Vec forward = vec_unit(vec_sub(to, from));
    float head = 4 + 1.6F * width;
    Vec start = vec_along(from, forward, NODE_RADIUS + 6);
    Vec neck = vec_between(start, vec_along(to, forward, -NODE_RADIUS - 5 - head), grown);
    draw_line(canvas, start, neck, width, color);
    draw_triangle(canvas, vec_along(neck, forward, head),
                  vec_along(neck, vec_right(forward), head / 2),
                  vec_along(neck, vec_right(forward), -head / 2), 1, color);
}

static void draw_arrows(const Canvas *canvas, Rect rect, char winner, char loser, float grown,
                        float width, Color color) {
    for (int from = 0; from < RPSLS_SYMBOL_COUNT; from++) {
        for (int to = 0; to < RPSLS_SYMBOL_COUNT; to++) {
            if (rpsls_winner(RPSLS_SYMBOLS[from], RPSLS_SYMBOLS[to]) > 0 &&
                (!winner || winner == RPSLS_SYMBOLS[from]) &&
                (!loser || loser == RPSLS_SYMBOLS[to])) {
                draw_arrow(canvas, node_center(rect, from), node_center(rect, to), grown, width,
                           color);
            }
        }
    }
}

static Color rim_color(const Round *round, char symbol) {
    if (!round || (symbol != round->a && symbol != round->b)) {
        return COLOR_RULE;
    }
    return outcome_color((symbol == round->a) - (symbol == round->b));
}

/* Which symbol beats which. The arrows from `pointed` stand out, unless that is 0. */
static void draw_diagram(Ui *ui, Rect rect, const RpslsCard *card, char pointed) {
    const Round *round = card_is_revealed(card) ? card_round(card) : NULL;
    for (int index = 0; index < RPSLS_SYMBOL_COUNT; index++) {
        char symbol = RPSLS_SYMBOLS[index];
        Vec center = node_center(rect, index);
        if (ui_hotspot(ui, rect_around(center, 2 * NODE_RADIUS, 2 * NODE_RADIUS),
                       (Action){RPSLS_THROW, symbol})) {
            pointed = symbol;
        }
        symbol_draw_badge(&ui->canvas, center, NODE_RADIUS, symbol, rim_color(round, symbol));
    }
    draw_arrows(&ui->canvas, rect, 0, 0, 1, 2, color_mix(COLOR_RULE, COLOR_FAINT, 0.15F));
    if (pointed) {
        draw_arrows(&ui->canvas, rect, pointed, 0, 1, 2.2F, COLOR_FAINT);
    }
    if (round && round->outcome) {
        const char hands[] = {round->a, round->b};
        draw_arrows(&ui->canvas, rect, hands[round->outcome < 0], hands[round->outcome > 0],
                    card_progress(card, REVEAL_PHASE, 0.85F), 5, outcome_color(round->outcome));
    }
}

static void draw_fault(Ui *ui, Rect rect, const RpslsMatch *state) {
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
    if (card->state->script && kind == &card->state->script->kind) {
        cut_right(&buttons, 8);
        card_write_button(ui, &buttons, card->state);
    } else {
        label(ui, buttons, TEXT_STYLE(TEXT_BODY, COLOR_FAINT), tr("Another opponent"));
    }
    widget_heading(ui, &rect, tr("YOUR OPPONENT"));
    Rect portrait = cut_left(&rect, 68);
    portrait_draw(&ui->canvas, rect_center(cut_top(&portrait, 72)), 33, kind, COLOR_PLAYER_B);
    cut_left(&rect, 12);
    Words name;
    label(ui, cut_top(&rect, 30), TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true),
          kind ? words_for_bot(kind->name, name) : tr("A friend"));
    paragraph(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_INK),
              kind ? tr(kind->character)
                   : tr("A types a hand, then B. Neither shows until both are in."));
}

/* Who the opponent is, how the match is going, or what it has shown. */
static void draw_side_panel(Ui *ui, Rect rect, const RpslsCard *card) {
    const RpslsMatch *state = card->state;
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
            ui->explains = true;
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

static void draw_rematch_buttons(Ui *ui, Rect rest, const RpslsCard *card) {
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
    bool stacked = is_narrow(rect);
    Rect side = stacked ? cut_bottom(&rect, MAX(rect.h - 520, 180)) : cut_right(&rect, 290);
    (stacked ? cut_bottom : cut_right)(&rect, 2 * GAP);

    Rect field = cut_bottom(&rect, 34);
    widget_button(ui, cut_right(&field, 84), tr("Run it"), false, (Action){RPSLS_RUN_SEQUENCE, 0});
    cut_right(&field, 6);
    cut_bottom(&rect, GAP + 2);
    draw_tape(ui, cut_bottom(&rect, 66), card);
    cut_bottom(&rect, 4);
    Rect throws = cut_bottom(&rect, 86);
    cut_bottom(&rect, GAP);
    stage_draw(ui, rect, card);
    char pointed = 0;
    if (offers_rematch(card)) {
        draw_rematch_buttons(ui, throws, card);
    } else {
        pointed = draw_throws(ui, throws);
    }

    draw_diagram(ui, stacked ? cut_left(&side, side.w - 290 - GAP) : cut_top(&side, rect.h), card,
                 pointed);
    (stacked ? cut_left : cut_top)(&side, GAP);
    draw_match_buttons(ui, cut_bottom(&side, 34), card);
    cut_bottom(&side, GAP + 2);
    draw_side_panel(ui, side, card);
    return field;
}
