/* The card's tabs and buttons, and its page of opponents. */
#include "base/text.h"
#include "rpsls/bot.h"
#include "view/rpsls/parts.h"

static void draw_tile(Ui *ui, Rect rect, const RpslsCard *card, size_t rung) {
    const BotKind *kind = rung < ladder_count() ? ladder_bot(rung) : NULL;
    bool chosen = kind == card->state->kinds[RPSLS_B];
    bool hovered = ui_hotspot(ui, rect, (Action){RPSLS_OPPONENT, (int)rung});
    draw_rounded(&ui->canvas, rect, PANEL_RADIUS,
                 color_mix(COLOR_WHITE, COLOR_ACCENT, chosen ? 0.08F : 0));
    draw_outline(&ui->canvas, rect, PANEL_RADIUS, chosen || hovered ? 2 : 1.2F,
                 chosen || hovered ? COLOR_ACCENT : COLOR_RULE);
    rect = rect_inset(rect, 12, 7);
    Vec face = rect_center(cut_left(&rect, 66));
    if (kind) {
        portrait_draw(&ui->canvas, face, 33, kind, COLOR_PLAYER_B);
    } else {
        portrait_draw(&ui->canvas, vec_add(face, (Vec){-15, -3}), 26, NULL, COLOR_PLAYER_A);
        portrait_draw(&ui->canvas, vec_add(face, (Vec){15, 3}), 26, NULL, COLOR_PLAYER_B);
    }
    cut_left(&rect, 12);
    Rect title = cut_top(&rect, 28);
    TextStyle style = TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true);
    Words name;
    if (kind) {
        draw_star(&ui->canvas, rect_center(cut_right(&title, 20)), 10,
                  card->beaten[rung] ? COLOR_YELLOW : COLOR_RULE);
        label_format(ui, title, style, "%zu. %s", rung + 1, words_for_bot(kind->name, name));
    } else {
        label(ui, title, style, tr("A friend"));
    }
    paragraph(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_FAINT),
              kind ? tr(kind->character) : tr("One keyboard, two people, hidden throws."));
}

/* A slim tile for the scene's script, or the way to one. */
static void draw_script_tile(Ui *ui, Rect rect, const RpslsMatch *state) {
    const BotKind *kind = state->script ? &state->script->kind : NULL;
    draw_rounded(&ui->canvas, rect, PANEL_RADIUS, COLOR_WHITE);
    draw_outline(&ui->canvas, rect, PANEL_RADIUS, 1.2F, COLOR_RULE);
    rect = rect_inset(rect, 7, 6);
    card_write_button(ui, &rect, state);
    cut_right(&rect, 6);
    if (!kind) {
        widget_button_right(ui, &rect, tr("Try an example"), false, (Action){RPSLS_EXAMPLE_BOT, 0});
        label(ui, rect_inset(rect, 8, 0), TEXT_STYLE(TEXT_BODY, COLOR_INK),
              tr("Can a bot of your own beat these? It takes a few lines."));
        return;
    }
    widget_button_right(ui, &rect, tr("Play against it"), kind == state->kinds[RPSLS_B],
                        (Action){RPSLS_OPPONENT, (int)rpsls_rung(kind)});
    portrait_draw(&ui->canvas, rect_center(cut_left(&rect, 48)), 16, kind, COLOR_PLAYER_B);
    Words name;
    cut_left(&rect, 12 + label(ui, rect, TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true),
                               words_for_bot(kind->name, name)));
    label(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_FAINT), tr("It plays in the tournament too."));
}

float footer_height(Rect page) {
    return is_narrow(page) ? 40 : 22;
}

void footer_draw(Ui *ui, Rect rect, TextStyle style, const char *text) {
    (rect.h > 22 ? paragraph : label)(ui, rect, style, text);
}

static void draw_opponents_page(Ui *ui, Rect rect, const RpslsCard *card) {
    Rect footer = cut_bottom(&rect, footer_height(rect));
    cut_bottom(&rect, GAP);
    draw_script_tile(ui, cut_bottom(&rect, 44), card->state);
    cut_left(&footer, widget_key(ui, footer, "← →", false) + 10);
    footer_draw(
        ui, footer, TEXT_STYLE(TEXT_BODY, COLOR_FAINT),
        tr("Climb the ladder: win a best-of match to earn a bot's star. No bot sees your hand "
           "before it throws."));
    size_t tiles = ladder_count() + 1;
    size_t columns = is_narrow(rect) ? 2 : 3;
    size_t rows = (tiles + columns - 1) / columns;
    float width = (rect.w + GAP) / (float)columns;
    float height = rect.h / (float)rows;
    for (size_t rung = 0; rung < tiles; rung++) {
        size_t row = rung / columns;
        draw_tile(ui,
                  (Rect){rect.x + width * (float)(rung % columns), rect.y + height * (float)row,
                         width - GAP, height - GAP},
                  card, rung);
    }
}

const int rpsls_lengths[RPSLS_LENGTHS] = {3, 5, 15, 51, 0};

size_t rpsls_rung(const BotKind *kind) {
    size_t rung = 0;
    while (rung < ladder_count() && ladder_bot(rung) != kind) {
        rung++;
    }
    return rung + (bot_script_of(kind) != NULL);
}

static TextStyle button_style(bool selected) {
    return TEXT_STYLE(TEXT_BODY, selected ? COLOR_WHITE : COLOR_INK, .bold = true);
}

static float button_content_width(Ui *ui, const char *key, const char *text) {
    return widget_key_width(ui, key) + (*text ? 8.0F : 0) +
           label_width(ui, button_style(false), text);
}

void card_button(Ui *ui, Rect rect, const char *key, const char *text, bool selected,
                 Action action) {
    float margin = (rect.w - button_content_width(ui, key, text)) / 2;
    /* Where a translation leaves no room for both, the words matter more than the key. */
    bool has_key = margin >= 0 && !ui->by_touch;
    widget_button(ui, rect, has_key ? "" : *text ? text : key, selected, action);
    if (!has_key) {
        return;
    }
    rect = rect_inset(rect, MAX(margin, 6), 0);
    draw_rounded(&ui->canvas,
                 (Rect){rect.x - 1, rect_center(rect).y - 12, widget_key_width(ui, key) + 2, 24}, 6,
                 COLOR_RULE);
    cut_left(&rect, widget_key(ui, rect, key, false) + 8);
    label(ui, rect, button_style(selected), text);
}

void card_write_button(Ui *ui, Rect *rest, const RpslsMatch *state) {
    const char *text = state->script ? tr("Change the bot") : tr("Write a bot");
    card_button(ui, cut_right(rest, button_content_width(ui, "u", text) + 24), "u", text, false,
                (Action){ACTION_PAGE, PAGE_SOURCE});
}

static void draw_tabs(Ui *ui, Rect *rest, const RpslsCard *card) {
    static const char *const keys[RPSLS_PAGES] = {"m", "o", "t"};
    const char *names[RPSLS_PAGES] = {tr("Match"), tr("Opponents"), tr("Tournament")};
    for (RpslsPage page = 0; page < RPSLS_PAGES; page++) {
        card_button(ui, cut_left(rest, button_content_width(ui, keys[page], names[page]) + 24),
                    keys[page], names[page], page == card->page,
                    (Action){RPSLS_SHOW_PAGE, (int)page});
        cut_left(rest, 6);
    }
}

static void draw_lengths(Ui *ui, Rect rest, const RpslsCard *card) {
    for (size_t i = RPSLS_LENGTHS; i-- > 0;) {
        int length = rpsls_lengths[i];
        char number[12];
        const char *text = length ? text_format(number, sizeof number, "%d", length) : tr("No end");
        float width = label_width(ui, button_style(false), text) + 20;
        widget_button(ui, rect_inset(cut_right(&rest, MAX(width, 34)), 0, 3), text,
                      length == card->state->best_of && !card->state->sequence[0],
                      (Action){RPSLS_BEST_OF, length});
        cut_right(&rest, 4);
    }
    cut_right(&rest, 6);
    cut_right(&rest, label(ui, rest, TEXT_STYLE(TEXT_BODY, COLOR_FAINT, .align = ALIGN_RIGHT),
                           tr("Best of")) +
                         8);
    widget_key(ui, cut_right(&rest, widget_key_width(ui, "↑ ↓")), "↑ ↓", false);
}

Rect rpsls_card_draw(Ui *ui, Rect area, const RpslsCard *card) {
    Rect rest = widget_card(ui, area, 912, 588);
    Rect top = cut_top(&rest, 34);
    cut_top(&rest, 14);
    draw_tabs(ui, &top, card);
    if (card->page == PAGE_TOURNAMENT) {
        card_write_button(ui, &top, card->state);
        tournament_page_draw(ui, rest, card->table);
        return (Rect){0};
    }
    if (is_narrow(rest)) {
        top = cut_top(&rest, 34);
        cut_top(&rest, 8);
    }
    draw_lengths(ui, top, card);
    if (card->page == PAGE_OPPONENTS) {
        draw_opponents_page(ui, rest, card);
        return (Rect){0};
    }
    return match_page_draw(ui, rest, card);
}
