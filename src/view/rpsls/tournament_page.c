/* The cross table as a heat map, the best bot first. */
#include "base/text.h"
#include "rpsls/bot.h"
#include "view/rpsls/parts.h"

static const float NAME_WIDTH = 140;
static const float OVERALL_WIDTH = 104;

static bool is_significant(MatchScore standing) {
    return fabs(standing.mean) > standing.margin;
}

/* The square root spreads the small results, where the strong bots differ. */
static float heat(const CrossTable *table, MatchScore standing) {
    return 0.1F + 0.9F * (float)sqrt(fabs(standing.mean) / (double)table->plan.throws);
}

static const char *signed_mean(MatchScore standing, Words out) {
    long mean = lround(standing.mean);
    return text_format(out, sizeof(Words), mean ? "%+ld" : "%ld", mean);
}

static void draw_cell(Ui *ui, Rect cell, const CrossTable *table, MatchScore standing) {
    if (standing.matches == 0) {
        draw_outline(&ui->canvas, cell, 5, 1, COLOR_WELL);
        return;
    }
    bool colored = is_significant(standing);
    float share = colored ? heat(table, standing) : 0;
    draw_rounded(&ui->canvas, cell, 5,
                 colored ? color_mix(COLOR_WHITE, outcome_color(standing.mean > 0 ? 1 : -1), share)
                         : COLOR_WELL);
    Color ink = share > 0.7F && standing.mean > 0 ? COLOR_WHITE : COLOR_INK;
    TextStyle style =
        TEXT_STYLE(TEXT_SMALL + 0.5F, colored ? ink : COLOR_FAINT, .align = ALIGN_CENTER);
    Words mean;
    /* A number that is cut off would be a wrong one. */
    if (0.9F * label_width(ui, style, signed_mean(standing, mean)) <= cell.w) {
        label(ui, cell, style, mean);
    }
}

static void draw_overall(Ui *ui, Rect rect, MatchScore standing) {
    Words mean;
    Rect margin = cut_right(&rect, 42);
    if (standing.matches > 0) {
        label(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true, .align = ALIGN_RIGHT),
              signed_mean(standing, mean));
    }
    if (standing.matches > 0 && !isnan(standing.margin)) {
        label_format(ui, margin, TEXT_STYLE(TEXT_SMALL, COLOR_FAINT), "  ± %.0f", standing.margin);
    }
}

/* Returns the opponent whose cell is under the pointer, or the entrant itself. */
static size_t draw_row(Ui *ui, Rect row, const CrossTable *table, size_t rank) {
    const size_t *order = table->order;
    size_t count = table->count;
    size_t entrant = order[rank];
    size_t pointed = entrant;
    Rect name = cut_left(&row, NAME_WIDTH);
    Words words;
    label_format(ui, cut_left(&name, 18), TEXT_STYLE(TEXT_BODY, COLOR_FAINT, .align = ALIGN_RIGHT),
                 "%zu", rank + 1);
    portrait_draw(&ui->canvas, rect_center(cut_left(&name, 42)), 14, table->kinds[entrant], 0);
    label(ui, name, TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true),
          words_for_bot(table->kinds[entrant]->name, words));
    draw_overall(ui, cut_right(&row, OVERALL_WIDTH), table->overall[entrant]);
    float width = row.w / (float)count;
    for (size_t column = 0; column < count; column++) {
        Rect cell = cut_left(&row, width);
        size_t opponent = order[column];
        if (opponent == entrant) {
            draw_circle(&ui->canvas, rect_center(cell), 2, COLOR_RULE);
            continue;
        }
        draw_cell(ui, rect_inset(cell, 1.5F, 1.5F), table, table->results[entrant][opponent]);
        if (ui_hotspot(ui, cell, (Action){RPSLS_WATCH, (int)(entrant * MAX_ENTRANTS + opponent)})) {
            draw_outline(&ui->canvas, cell, 6, 2, COLOR_INK);
            pointed = opponent;
            ui->explains = true;
        }
    }
    return pointed;
}

static void draw_column_heads(Ui *ui, Rect rest, const CrossTable *table) {
    TextStyle style = TEXT_STYLE(TEXT_SMALL, COLOR_FAINT, .bold = true, .align = ALIGN_RIGHT);
    label(ui, rect_inset(cut_left(&rest, NAME_WIDTH), 8, 0), style, tr("against"));
    style.align = ALIGN_CENTER;
    label(ui, cut_right(&rest, OVERALL_WIDTH), style, tr("Overall"));
    size_t count = table->count;
    float width = rest.w / (float)count;
    for (size_t column = 0; column < count; column++) {
        portrait_draw(&ui->canvas, rect_center(cut_left(&rest, width)), 16,
                      table->kinds[table->order[column]], 0);
    }
}

static void draw_progress(Ui *ui, Rect rect, const CrossTable *table) {
    long long done = table->matches_done;
    long long planned = table->matches_planned;
    widget_progress(ui, rect_around(rect_center(cut_right(&rect, 160)), 160, 6),
                    (double)done / (double)planned, done == planned ? COLOR_GREEN : COLOR_ACCENT);
    char text[256];
    tr_format(text, sizeof text,
              tr("%lld of %lld matches, each of %lld rounds, with seed %llu. Click a cell to "
                 "watch that pair."),
              done, planned, (long long)table->plan.throws, (unsigned long long)table->plan.seed);
    footer_draw(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_FAINT), text);
}

static void explain_cell(Ui *ui, Rect rect, const CrossTable *table, size_t entrant,
                         size_t opponent) {
    MatchScore standing = table->results[entrant][opponent];
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_INK);
    if (standing.matches == 0 || isnan(standing.margin)) {
        label(ui, rect, style, tr("This pair has not played enough matches yet."));
        return;
    }
    Words names[2];
    label_format(ui, rect, style, tr("%s against %s: %+.1f ± %.1f a match (95%% interval)."),
                 words_for_bot(table->kinds[entrant]->name, names[0]),
                 words_for_bot(table->kinds[opponent]->name, names[1]), standing.mean,
                 standing.margin);
}

void tournament_page_draw(Ui *ui, Rect rect, const CrossTable *table) {
    const size_t *order = table->order;
    size_t count = table->count;
    draw_progress(ui, cut_bottom(&rect, footer_height(rect)), table);
    Rect footer = cut_bottom(&rect, footer_height(rect));
    if (table->forfeit.count > 0) {
        TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_RED);
        char text[MESSAGE_SIZE];
        text_format(text, sizeof text, tr("Your bot forfeits %s."), tr_message(&table->forfeit));
        paragraph(ui, cut_bottom(&rect, MIN(paragraph_height(ui, rect.w, style, text), 60) + 4),
                  style, text);
    }
    cut_bottom(&rect, GAP);
    draw_column_heads(ui, cut_top(&rect, 38), table);
    float height = rect.h / (float)count;
    bool explained = false;
    for (size_t rank = 0; rank < count; rank++) {
        size_t pointed = draw_row(ui, cut_top(&rect, height), table, rank);
        if (pointed != order[rank]) {
            explain_cell(ui, footer, table, order[rank], pointed);
            explained = true;
        }
    }
    if (!explained) {
        footer_draw(
            ui, footer, TEXT_STYLE(TEXT_BODY, COLOR_INK),
            tr("Rounds won minus lost in a match. Blue: the row wins. Orange: it loses. Gray: "
               "within chance."));
    }
}
