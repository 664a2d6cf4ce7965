/* In a round both hands bob face down and turn over; then the winner lunges and the loser pales. */
#include "base/random.h"
#include "base/text.h"
#include "view/rpsls/parts.h"

static bool is_bot(const RpslsMatch *state, RpslsPlayer player) {
    return !state->sequence[0] && state->kinds[player];
}

static bool is_you(const RpslsMatch *state, RpslsPlayer player) {
    return player == RPSLS_A && !is_bot(state, RPSLS_A) && is_bot(state, RPSLS_B);
}

/* Twins go by their letters. */
static bool goes_by_name(const RpslsMatch *state, RpslsPlayer player) {
    return is_bot(state, player) && state->kinds[RPSLS_A] != state->kinds[RPSLS_B];
}

const char *words_for_bot(const char *name, Words out) {
    text_format(out, sizeof(Words), "%s", name);
    if (out[0] >= 'a' && out[0] <= 'z') {
        out[0] = (char)(out[0] - 'a' + 'A');
    }
    return out;
}

/* "You", "Sheldon" or "Player A" */
static const char *words_for_player(const RpslsMatch *state, RpslsPlayer player, Words out) {
    if (goes_by_name(state, player)) {
        return words_for_bot(state->kinds[player]->name, out);
    }
    return is_you(state, player) ? tr("You") : player == RPSLS_A ? tr("Player A") : tr("Player B");
}

const char *words_for_round(const RpslsMatch *state, int outcome, Words out) {
    RpslsPlayer winner = outcome > 0 ? RPSLS_A : RPSLS_B;
    Words name;
    if (outcome == 0) {
        return tr("Draw.");
    }
    if (goes_by_name(state, winner)) {
        return text_format(out, sizeof(Words), tr("%s wins."),
                           words_for_player(state, winner, name));
    }
    return is_you(state, winner) ? tr("You win.") : outcome > 0 ? tr("A wins.") : tr("B wins.");
}

const char *words_for_match(const RpslsMatch *state, Words out) {
    long long rounds = scorer_rounds(&state->scorer);
    long long lead = scorer_lead(&state->scorer);
    RpslsPlayer winner = lead > 0 ? RPSLS_A : RPSLS_B;
    Words name;
    if (lead == 0) {
        return text_format(out, sizeof(Words),
                           rounds == 1 ? tr("The match is a draw after %lld round.")
                                       : tr("The match is a draw after %lld rounds."),
                           rounds);
    }
    if (is_you(state, winner)) {
        return text_format(out, sizeof(Words),
                           rounds == 1 ? tr("You win with a score of %lld after %lld round.")
                                       : tr("You win with a score of %lld after %lld rounds."),
                           lead, rounds);
    }
    return text_format(out, sizeof(Words),
                       rounds == 1 ? tr("%s wins with a score of %lld after %lld round.")
                                   : tr("%s wins with a score of %lld after %lld rounds."),
                       words_for_player(state, winner, name), MAX(lead, -lead), rounds);
}

static const float HAND_RADIUS = 68;
static const float HALF_TURN = FULL_TURN / 2;
enum { MAX_PIPS = 8, CONFETTI = 46 };

/* -1 for A, who is on the left, and 1 for B. */
static float side_of(RpslsPlayer player) {
    return player == RPSLS_A ? -1.0F : 1.0F;
}

static long long wins_shown(const RpslsCard *card, RpslsPlayer player) {
    const Scorer *scorer = &card->state->scorer;
    int hidden = card_is_revealed(card) ? 0 : scorer->last.outcome;
    return player == RPSLS_A ? scorer->wins_a - (hidden > 0) : scorer->wins_b - (hidden < 0);
}

/* One for each win that the match takes. */
static void draw_pips(Ui *ui, Vec first, const RpslsCard *card, RpslsPlayer player) {
    int64_t needed = card->state->best_of / 2 + 1;
    for (int pip = 0; pip < needed; pip++) {
        draw_circle(&ui->canvas, (Vec){first.x - side_of(player) * 13 * (float)pip, first.y}, 4.5F,
                    pip < wins_shown(card, player) ? player_color(player) : COLOR_RULE);
    }
}

static void draw_player(Ui *ui, Rect rect, const RpslsCard *card, RpslsPlayer player) {
    const RpslsMatch *state = card->state;
    bool left = player == RPSLS_A;
    Rect (*cut_outer)(Rect *, float) = left ? cut_left : cut_right;
    Rect (*cut_inner)(Rect *, float) = left ? cut_right : cut_left;
    portrait_draw(&ui->canvas, rect_center(cut_outer(&rect, 42)), 21,
                  state->sequence[0] ? NULL : state->kinds[player], player_color(player));
    cut_outer(&rect, 8);
    cut_inner(&rect, 12);
    long long wins = wins_shown(card, player);
    label_format(ui, cut_inner(&rect, 100),
                 TEXT_STYLE(wins < 10000 ? 32 : TEXT_LARGE, player_color(player), .bold = true,
                            .align = left ? ALIGN_RIGHT : ALIGN_LEFT),
                 "%lld", wins);
    if (state->best_of > 0 && state->best_of / 2 < MAX_PIPS && !state->sequence[0]) {
        Rect row = cut_bottom(&rect, 18);
        draw_pips(ui, rect_center(cut_outer(&row, 10)), card, player);
    }
    Words name;
    label(ui, rect,
          TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true, .align = left ? ALIGN_LEFT : ALIGN_RIGHT),
          words_for_player(state, player, name));
}

static void draw_face_down(Ui *ui, Vec center, float radius, Color color, bool thrown) {
    Rect disc = rect_around(center, 2 * radius, 2 * radius);
    draw_circle(&ui->canvas, center, radius, thrown ? color : color_mix(COLOR_WELL, color, 0.14F));
    draw_outline(&ui->canvas, rect_inset(disc, 7, 7), radius, 2, color_fade(COLOR_WHITE, 0.55F));
    label(ui, disc,
          TEXT_STYLE(54, thrown ? COLOR_WHITE : color_mix(COLOR_WELL, color, 0.6F), .bold = true,
                     .align = ALIGN_CENTER),
          "?");
}

static void draw_hand(Ui *ui, Vec middle, const RpslsCard *card, RpslsPlayer player) {
    const Round *round = card_round(card);
    Color color = player_color(player);
    Vec center = {middle.x + side_of(player) * 112, middle.y};
    if (!round) {
        draw_face_down(ui, center, HAND_RADIUS, color,
                       player == RPSLS_A && rpsls_turn(card->state) == RPSLS_B);
        return;
    }
    if (!card_is_revealed(card)) {
        center.y -= 14 * fabsf(sinf(FULL_TURN * card->phase / REVEAL_PHASE));
        draw_face_down(ui, center, HAND_RADIUS * 0.9F, color, true);
        return;
    }
    int outcome = player == RPSLS_A ? round->outcome : -round->outcome;
    float opened = card_progress(card, REVEAL_PHASE - 0.1F, 0.55F);
    float lunge = sinf(HALF_TURN * card_progress(card, 0.55F, 0.9F));
    float hit = outcome < 0 ? card_progress(card, 0.7F, 1) : 0;
    float radius = HAND_RADIUS * (0.8F + 0.2F * opened - 0.16F * hit);
    center.x += side_of(player) * (outcome > 0 ? -88 * lunge : 22 * sinf(HALF_TURN * hit));
    if (outcome > 0) {
        draw_circle(&ui->canvas, center, radius + 8 * card_progress(card, 0.7F, 1),
                    color_fade(color, 0.22F));
    }
    symbol_draw_badge(&ui->canvas, center, radius, (char)(player == RPSLS_A ? round->a : round->b),
                      color);
    draw_circle(&ui->canvas, center, radius + 1, color_fade(COLOR_WELL, 0.35F * hit));
}

static void draw_confetti(const Canvas *canvas, Rect rect, float flown) {
    static const Color colors[] = {COLOR_RED, COLOR_YELLOW, COLOR_GREEN, COLOR_BLUE, COLOR_PURPLE};
    for (uint64_t i = 0; i < CONFETTI; i++) {
        uint64_t look = random_mix(i + 1);
        Vec rest = {rect.x + rect.w * ((float)i + 0.5F) / CONFETTI,
                    rect.y + rect.h * (float)(look & 0xff) / 0xff};
        draw_box(canvas,
                 (Box){vec_between(rect_center(rect), rest, flown),
                       vec_at_angle((float)(look >> 8 & 0xff) + 3 * flown), 9, 4, 1, 0},
                 colors[i % COUNT_OF(colors)]);
    }
}

static void draw_ending(Ui *ui, Rect rect, const char *text, Color color) {
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, rect);
    widget_tag(ui, rect_center(rect), TEXT_BODY + 1, color_mix(color, COLOR_INK, 0.12F), text);
    ui->canvas = whole;
    ui_say(ui, "%s", text);
}

/* What to do while no round is on the stage. */
static void draw_invitation(Ui *ui, Rect upper, Rect lower, const RpslsMatch *state) {
    const char *headline = tr("Choose your hand");
    const char *advice =
        ui->by_touch ? tr("Tap a symbol.") : tr("Click a symbol, or type its capital letter.");
    if (rpsls_is_watched(state)) {
        headline = tr("Ready to begin");
        advice = tr("“Next” plays one round, and “Start/stop” all.");
    } else if (!state->kinds[RPSLS_B]) {
        bool second = rpsls_turn(state) == RPSLS_B;
        headline = second ? tr("Player B, your turn") : tr("Player A, your turn");
        advice = second ? tr("A's hand is thrown, and hidden until you throw yours.")
                        : tr("Type a capital letter while B looks away.");
    }
    label(ui, upper, TEXT_STYLE(TEXT_TITLE, COLOR_INK, .bold = true, .align = ALIGN_CENTER),
          headline);
    ui_say(ui, "%s", headline);
    label(ui, lower, TEXT_STYLE(TEXT_BODY + 1, COLOR_FAINT, .align = ALIGN_CENTER), advice);
}

static void draw_caption(Ui *ui, Rect rect, const RpslsCard *card) {
    const RpslsMatch *state = card->state;
    const Round *round = card_round(card);
    Rect upper = cut_top(&rect, 32);
    Words words;
    if (round && card_is_revealed(card)) {
        label(ui, upper, TEXT_STYLE(TEXT_TITLE, COLOR_INK, .bold = true, .align = ALIGN_CENTER),
              tr(rpsls_reason(round->a, round->b)));
    } else if (round) {
        label(ui, upper, TEXT_STYLE(TEXT_LARGE, COLOR_FAINT, .align = ALIGN_CENTER),
              tr("Rock, paper, scissors, lizard, Spock!"));
    }
    if (card_shows_end(card) && state->faulty) {
        draw_ending(ui, rect, tr("The next round has a mistake."), COLOR_RED);
    } else if (card_shows_end(card)) {
        draw_ending(ui, rect, words_for_match(state, words),
                    outcome_color(scorer_lead(&state->scorer)));
    } else if (!round) {
        draw_invitation(ui, upper, rect, state);
    } else if (card_is_revealed(card)) {
        label(ui, rect,
              TEXT_STYLE(TEXT_LARGE, outcome_color(round->outcome), .bold = true,
                         .align = ALIGN_CENTER),
              words_for_round(state, round->outcome, words));
        ui_say(ui, "%s: %s %lld : %lld", tr(rpsls_reason(round->a, round->b)),
               words_for_round(state, round->outcome, words), wins_shown(card, RPSLS_A),
               wins_shown(card, RPSLS_B));
    }
}

static bool person_has_won(const RpslsMatch *state) {
    int64_t lead = scorer_lead(&state->scorer);
    return !rpsls_is_watched(state) && (lead > 0 || (lead < 0 && !state->kinds[RPSLS_B]));
}

void stage_draw(Ui *ui, Rect rect, const RpslsCard *card) {
    draw_rounded(&ui->canvas, rect, PANEL_RADIUS, COLOR_WELL);
    rect = rect_inset(rect, 14, 12);
    Rect players = cut_top(&rect, 44);
    label(ui, players, TEXT_STYLE(TEXT_TITLE, COLOR_FAINT, .bold = true, .align = ALIGN_CENTER),
          ":");
    draw_player(ui, cut_left(&players, players.w / 2), card, RPSLS_A);
    draw_player(ui, players, card, RPSLS_B);
    draw_caption(ui, cut_bottom(&rect, 62), card);
    if (card_shows_end(card) && person_has_won(card->state)) {
        draw_confetti(&ui->canvas, rect_inset(rect, 0, 10), card_progress(card, 0.8F, 1));
    }
    /* The winner's hand lies on top. */
    bool a_won = card->state->scorer.last.outcome > 0;
    draw_hand(ui, rect_center(rect), card, a_won ? RPSLS_B : RPSLS_A);
    draw_hand(ui, rect_center(rect), card, a_won ? RPSLS_A : RPSLS_B);
}
