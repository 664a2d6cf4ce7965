#include "rpsls/ladder.h"
#include "view/rpsls/parts.h"
#include "view/rpsls/words.h"

enum { COLUMNS = 3 };

static void draw_tile(Ui *ui, Rect rect, const RpslsCard *card, size_t rung) {
    const BotKind *kind = rung < ladder_count() ? ladder_bot(rung) : NULL;
    bool chosen = kind == card->state->kinds[RPSLS_B];
    bool hovered = ui_hotspot(ui, rect, (Action){RPSLS_OPPONENT, (int)rung});
    draw_rounded(&ui->canvas, rect, PANEL_RADIUS,
                 color_mix(COLOR_WHITE, COLOR_ACCENT, chosen ? 0.08F : 0));
    draw_outline(&ui->canvas, rect, PANEL_RADIUS, chosen || hovered ? 2 : 1.2F,
                 chosen || hovered ? COLOR_ACCENT : COLOR_RULE);
    rect = rect_inset(rect, 12, 10);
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

void opponents_page_draw(Ui *ui, Rect rect, const RpslsCard *card) {
    Rect footer = cut_bottom(&rect, 22);
    cut_left(&footer, widget_key(ui, footer, "← →", false) + 10);
    label(ui, footer, TEXT_STYLE(TEXT_BODY, COLOR_FAINT),
          tr("Climb the ladder: win a best-of match to earn a bot's star. No bot sees your hand "
             "before it throws."));
    size_t tiles = ladder_count() + 1;
    size_t rows = (tiles + COLUMNS - 1) / COLUMNS;
    float width = (rect.w + GAP) / COLUMNS;
    float height = rect.h / (float)rows;
    for (size_t rung = 0; rung < tiles; rung++) {
        size_t row = rung / COLUMNS;
        draw_tile(ui,
                  (Rect){rect.x + width * (float)(rung % COLUMNS), rect.y + height * (float)row,
                         width - GAP, height - GAP},
                  card, rung);
    }
}
