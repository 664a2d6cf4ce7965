#include "view/plots/comparison_plot.h"

#include "view/plots/plot.h"

Color comparison_color(const Comparison *comparison, size_t candidate) {
    static const Color colors[] = {COLOR_BLUE, COLOR_ORANGE, COLOR_GREEN, COLOR_PURPLE, COLOR_RED,
                                   COLOR_TEAL, COLOR_YELLOW, COLOR_FAINT, COLOR_INK};
    return colors[comparison->setting[0] ? 0 : candidate % COUNT_OF(colors)];
}

/* Values of a setting make a curve if they are numbers. All else stands side by side. */
static bool is_curve(const Comparison *comparison) {
    return comparison->setting[0] && comparison->count > 1 && !isnan(comparison->candidates[0].x);
}

static double x_of(const Comparison *comparison, size_t candidate) {
    return is_curve(comparison) ? comparison->candidates[candidate].x : (double)candidate;
}

/* With some air above and below. fmin and fmax pass over NAN. */
static Range value_range(const Comparison *comparison, const Quantity *quantity) {
    Range range = {NAN, NAN};
    double margin = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        margin = fmax(margin, comparison_mean(comparison, quantity, i).margin);
        for (size_t seed = 0; seed < comparison->sweep.seeds; seed++) {
            double value = comparison_value(comparison, quantity, i, seed);
            range = (Range){fmin(range.low, value), fmax(range.high, value)};
        }
    }
    double air = fmax(margin, fmax(range.high - range.low, fabs(range.high) / 10) / 10);
    return (Range){range.low < 0 ? range.low - air : fmax(range.low - air, 0), range.high + air};
}

/* The runs are spread over `width` in the order of their seeds, so that none hides another. */
static void draw_runs(const Plot *plot, const Comparison *comparison, const Quantity *quantity,
                      size_t candidate, float width) {
    size_t seeds = comparison->sweep.seeds;
    Color color = comparison_color(comparison, candidate);
    double x = x_of(comparison, candidate);
    Mean mean = comparison_mean(comparison, quantity, candidate);
    if (mean.margin > 0) {
        Vec top = plot_point(plot, x, mean.value + mean.margin);
        Vec bottom = plot_point(plot, x, mean.value - mean.margin);
        draw_rounded(&plot->canvas,
                     (Rect){top.x - width / 2 - 5, top.y, width + 10, bottom.y - top.y}, 1,
                     color_fade(color, 0.25F));
    }
    for (size_t seed = 0; seed < seeds; seed++) {
        double value = comparison_value(comparison, quantity, candidate, seed);
        if (!isnan(value)) {
            Vec at = plot_point(plot, x, value);
            at.x += width * (((float)seed + 0.5F) / (float)seeds - 0.5F);
            draw_circle(&plot->canvas, at, width > 2 * (float)seeds ? 2.6F : 1.7F,
                        color_fade(color, 0.7F));
        }
    }
    if (mean.count > 0) {
        Vec middle = plot_point(plot, x, mean.value);
        draw_line(&plot->canvas, (Vec){middle.x - width / 2 - 4, middle.y},
                  (Vec){middle.x + width / 2 + 4, middle.y}, 1.6F, COLOR_INK);
    }
}

void comparison_plot(Ui *ui, Rect rect, const Comparison *comparison, const Quantity *quantity) {
    size_t count = comparison->count;
    Range x = {x_of(comparison, 0), x_of(comparison, count - 1)};
    double padding = count > 1 ? (x.high - x.low) / (double)(count - 1) / 2 : 0.5;
    TextStyle style = TEXT_STYLE(TEXT_SMALL + 0.5F, COLOR_INK, .align = ALIGN_CENTER);
    cut_bottom(&rect, 2);
    if (comparison->setting[0]) {
        label(ui, cut_bottom(&rect, 18), style, comparison->setting);
    }
    Message title = {0};
    quantity_caption(quantity, &title);
    if (quantity->unit[0]) {
        message_append(&title, " (%p)", PHRASE(quantity->unit));
    }
    Plot plot =
        plot_begin(ui, rect,
                   (PlotAxes){.title = tr_message(&title),
                              .x_unit = is_curve(comparison) ? comparison->setting_unit : NULL,
                              .y_unit = "",
                              .x = {x.low - padding, x.high + padding},
                              .y = value_range(comparison, quantity)});
    float column = plot.room.w / (float)count;
    SeriesPoint ends[2] = {{0, NAN}, {0, NAN}};
    for (size_t i = 0; i < count; i++) {
        ends[0] = ends[1];
        ends[1] =
            (SeriesPoint){x_of(comparison, i), comparison_mean(comparison, quantity, i).value};
        if (!is_curve(comparison)) {
            label(ui,
                  (Rect){plot.room.x + column * (float)i + 2, plot.room.y + plot.room.h + 3,
                         column - 4, 18},
                  style, comparison->candidates[i].name);
        } else if (!isnan(ends[0].y + ends[1].y)) {
            plot_curve(&plot, ends, 2, comparison_color(comparison, i));
        }
        draw_runs(&plot, comparison, quantity, i,
                  is_curve(comparison) ? MIN(column * 0.3F, 30) : MIN(column * 0.55F, 130));
    }
}
