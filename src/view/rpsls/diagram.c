#include "view/rpsls/parts.h"
#include "view/rpsls/symbols.h"

static const float NODE_RADIUS = 31;

static Vec node_center(Rect rect, int place) {
    float radius = MIN(rect.w / 1.9F, rect.h / 1.81F) - NODE_RADIUS * 1.15F;
    Vec center = vec_add(rect_center(rect), (Vec){0, radius * 0.095F});
    return vec_along(center, vec_at_angle(FULL_TURN * ((float)place / RPSLS_SYMBOL_COUNT - 0.25F)),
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

void diagram_draw(Ui *ui, Rect rect, const RpslsCard *card, char asked) {
    const Round *round = card_is_revealed(card) ? card_round(card) : NULL;
    for (int place = 0; place < RPSLS_SYMBOL_COUNT; place++) {
        char symbol = RPSLS_SYMBOLS[place];
        Vec center = node_center(rect, place);
        if (ui_hotspot(ui, rect_around(center, 2 * NODE_RADIUS, 2 * NODE_RADIUS),
                       (Action){RPSLS_THROW, symbol})) {
            asked = symbol;
        }
        symbol_draw_badge(&ui->canvas, center, NODE_RADIUS, symbol, rim_color(round, symbol));
    }
    draw_arrows(&ui->canvas, rect, 0, 0, 1, 2, color_mix(COLOR_RULE, COLOR_FAINT, 0.15F));
    if (asked) {
        draw_arrows(&ui->canvas, rect, asked, 0, 1, 2.2F, COLOR_FAINT);
    }
    if (round && round->outcome) {
        const char hands[] = {round->a, round->b};
        draw_arrows(&ui->canvas, rect, hands[round->outcome < 0], hands[round->outcome > 0],
                    card_progress(card, REVEAL_PHASE, 0.85F), 5, outcome_color(round->outcome));
    }
}
