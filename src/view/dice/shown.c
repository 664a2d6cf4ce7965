/* A variable that the rules show, as bars and as a table. */
#include "base/text.h"
#include "view/dice/panels.h"
#include "view/plots/plot.h"

#include <inttypes.h>
#include <string.h>

/* Until so many games are over, a bar is a share of those, so that it grows up to its chance. */
enum { GROWING_GAMES = 1000 };

static const Color EXACT_COLOR = 0xffcde7ebU;
static const float LINE_HEIGHT = 18;

Wording dice_percent(double share) {
    Wording percent = {"–"};
    bool is_tiny = share > 0 && share < 0.00005;
    if (!isnan(share)) {
        tr_format(percent.text, sizeof percent.text, "%s%.2f%%", is_tiny ? "<" : "",
                  is_tiny ? 0.01 : 100 * share);
    }
    return percent;
}

static void draw_legend_line(Ui *ui, Rect line, Color color, const char *text) {
    draw_rounded(&ui->canvas, rect_around(rect_center(cut_left(&line, 18)), 10, 10), 2, color);
    dice_label_fitted(ui, line, TEXT_STYLE(TEXT_SMALL + 0.5F, COLOR_INK), text);
}

static void draw_mean_and_deviation(Ui *ui, Rect rect, const DiceRows *rows, const char *name) {
    const DiceTally *tally = &rows->counts->tally;
    Message words = {0};
    if (tally->games > 1) {
        message_append(&words, "%" PRId64 " games: mean %.4g, standard deviation %.3g",
                       tally->games, dice_tally_mean(tally) / (double)rows->scale,
                       dice_tally_deviation(tally) / (double)rows->scale);
    }
    draw_legend_line(ui, cut_top(&rect, LINE_HEIGHT), COLOR_TEAL,
                     words.count ? tr_message(&words) : tr("The games"));
    if (!rows->exact) {
        return;
    }
    const DiceAnswer *mean = &rows->exact->mean;
    const char *text =
        tr_message(isnan(mean->value) ? MESSAGE("Chances: the mean may be infinite")
                   : isnan(rows->exact->deviation)
                       ? MESSAGE("Chances: mean %p", dice_answer_briefly(mean, &(Message){0}))
                       : MESSAGE("Chances: mean %p, standard deviation %.3g",
                                 dice_answer_briefly(mean, &(Message){0}), rows->exact->deviation));
    draw_legend_line(ui, rect, color_mix(EXACT_COLOR, COLOR_TEAL, 0.15F), text);
    ui_say(ui, "%s. %s", name, text);
}

static void draw_bar(const Plot *plot, double middle, float width, double share, Color color) {
    Vec top = plot_point(plot, middle, 100 * share);
    float foot = plot->room.y + plot->room.h;
    float height = MAX(foot - top.y, 1.5F); /* even a rare value is seen */
    if (share > 0) {
        draw_rounded(&plot->canvas, (Rect){top.x - width / 2, foot - height, width, height},
                     MIN(MIN(width / 4, height / 2), 2), color);
    }
}

void dice_bars_draw(Ui *ui, Rect rect, ShownView view) {
    DiceRows rows = dice_rows_begin(view.match, view.index, view.exact, (int)(rect.w / 4));
    const char *name = dice_name_in_words(view.match->rules, rows.name);
    draw_mean_and_deviation(ui, cut_bottom(&rect, 2 * LINE_HEIGHT), &rows, name);
    cut_bottom(&rect, 4);

    int64_t games = rows.counts->tally.games;
    int64_t whole = MAX(games, MIN(view.match->games, GROWING_GAMES));
    double grown = (double)games / (double)whole;
    double scale = (double)rows.scale;
    Range values = {INFINITY, -INFINITY};
    double gap = INFINITY; /* the least between two bars */
    double tallest = 0;
    DiceRow row;
    for (DiceRows all = rows; dice_rows_next(&all, &row);) {
        double middle = ((double)row.first + (double)row.last) / 2 / scale;
        gap = MIN(gap, middle - values.high);
        values = (Range){MIN(values.low, middle), middle};
        tallest =
            fmax(tallest, fmax(row.shares[view.which] * grown, row.chances[view.which] * 1.1));
    }
    gap = isfinite(gap) && gap > 0 ? gap : 1;
    double margin = MAX(gap * 0.7, (values.high - values.low) * 0.02);
    char title[MESSAGE_SIZE];
    char unit[MESSAGE_SIZE];
    text_format(title, sizeof title,
                view.which == DICE_AT_LEAST  ? tr("%s: at least so much")
                : view.which == DICE_AT_MOST ? tr("%s: at most so much")
                                             : tr("Distribution of %s"),
                name);
    Plot plot = plot_begin(
        ui, rect,
        (PlotAxes){.title = title,
                   .x_unit = "",
                   .y_unit = text_format(unit, sizeof unit, tr("%% of %" PRId64 " games"), whole),
                   .x = {values.low - margin, values.high + margin},
                   .y = {0, 100 * (tallest > 0 ? MIN(tallest, 1) : 0.1)}});
    float width = CLAMP(plot.room.w * (float)(gap / (plot.x.high - plot.x.low)) * 0.88F, 2.5F, 90);
    while (dice_rows_next(&rows, &row)) {
        double middle = ((double)row.first + (double)row.last) / 2 / scale;
        double chance = row.chances[view.which];
        draw_bar(&plot, middle, width, chance, EXACT_COLOR);
        draw_bar(&plot, middle, rows.exact ? MAX(width * 0.56F, 2) : width,
                 row.shares[view.which] * grown, COLOR_TEAL);
        if (chance > 0) {
            draw_rounded(&plot.canvas,
                         rect_around(plot_point(&plot, middle, 100 * chance), width, 1.5F), 0.7F,
                         COLOR_INK);
        }
    }
}

enum { VALUE, SHARE, CHANCE, FRACTION, COLUMNS };

static void draw_cells(Ui *ui, Rect line, const float widths[COLUMNS], TextStyle style,
                       const char *const cells[COLUMNS]) {
    const Color inks[COLUMNS] = {COLOR_INK, DICE_CHANCE_INK, COLOR_INK, COLOR_FAINT};
    style.align = ALIGN_RIGHT;
    for (int column = 0; column < COLUMNS && widths[column] > 0; column++) {
        style.color = inks[column];
        dice_label_fitted(ui, rect_inset(cut_left(&line, widths[column]), 2, 0), style,
                          cells[column]);
    }
}

void dice_values_draw(Ui *ui, Rect rect, ShownView view) {
    DiceRows rows = dice_rows_begin(view.match, view.index, view.exact, DICE_TABLE_ROWS);
    TextStyle style = TEXT_STYLE(TEXT_SMALL + 0.5F, COLOR_INK);
    char name[DICE_ROW_NAME_SIZE];
    size_t name_length = 4;
    DiceRow row;
    for (DiceRows all = rows; dice_rows_next(&all, &row);) {
        name_length = MAX(name_length, strlen(dice_row_print(&rows, &row, name)));
    }
    dice_sheet_draw(ui, rect);
    rect = rect_inset(rect, 4, 2);
    /* In characters at first. The fractions are left out if they would be too small to read. */
    float widths[COLUMNS] = {(float)name_length + 1, 8, rows.exact ? 8 : 0};
    float room = rect.w - 12;
    float total = widths[VALUE] + widths[SHARE] + widths[CHANCE];
    int longest = dice_rows_fraction_width(rows, view.which, (int)(room / 6.6F - total));
    widths[FRACTION] = longest ? (float)MAX(longest, 7) : 0;
    total += widths[FRACTION];
    for (int column = 0; column < COLUMNS; column++) {
        widths[column] *= room / total;
    }
    draw_cells(ui, cut_top(&rect, 24), widths, TEXT_STYLE(TEXT_SMALL, COLOR_INK, .bold = true),
               (const char *[]){tr("Value"), tr("Games"), tr("Chance"), tr("Fraction")});
    draw_rect(&ui->canvas, (Rect){rect.x - 4, rect.y, rect.w + 8, 1}, COLOR_RULE);
    Rect rest = pane_begin(ui, PANE_DICE, rect_inset(rect, 0, 2));
    while (dice_rows_next(&rows, &row)) {
        Rect line = cut_top(&rest, LINE_HEIGHT);
        const char *fraction = dice_row_fraction(&row, view.which, longest);
        if (rect_overlap(line, rect).h > 0) {
            Wording share = dice_percent(row.shares[view.which]);
            Wording chance = dice_percent(row.chances[view.which]);
            tr_decimals(dice_row_print(&rows, &row, name));
            draw_cells(ui, line, widths, style,
                       (const char *[]){name, share.text, chance.text, fraction});
            if (rows.exact) {
                ui_say(ui, "%s: %s", name, chance.text);
            }
        }
    }
    if (rows.omits_rare || (rows.exact && rows.exact->unlisted > 0)) {
        label(ui, cut_top(&rest, LINE_HEIGHT),
              TEXT_STYLE(TEXT_SMALL, COLOR_FAINT, .align = ALIGN_CENTER),
              tr("Rarer values are left out."));
    }
    pane_end(ui, rest);
}
