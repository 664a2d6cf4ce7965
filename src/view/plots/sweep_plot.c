#include "view/plots/sweep_plot.h"

#include "base/text.h"
#include "platform/files.h"
#include "sweep/results.h"
#include "view/plots/plot.h"

#include <inttypes.h>
#include <string.h>

/* The picture is laid out for this many units, so its text suits a slide or a page. */
enum { PAGE_WIDTH = 760, PAGE_HEIGHT = 428, LINE = 17, TEXT_SIZE = 200 };

/* A value of the factor on the x axis: which one, and where it stands. */
typedef struct AxisValue {
    size_t index;
    double x;
} AxisValue;

typedef struct SweepChart {
    Ui ui;
    const Sweep *sweep;
    size_t x_factor;     /* beyond the last if nothing varies */
    AxisValue *x_values; /* from left to right */
    size_t x_count, curves;
    size_t x_stride; /* how many combinations apart two of its values are */
    Mean *means;     /* for each combination */
    bool bars;
    bool has_gaps; /* some runs do not have the figure */
} SweepChart;

static size_t combination_of(const SweepChart *chart, size_t x_value, size_t curve) {
    size_t stride = chart->x_stride;
    return (curve / stride * chart->x_count + x_value) * stride + curve % stride;
}

static const char *x_text(const SweepChart *chart, size_t x_value) {
    return sweep_value(chart->sweep, combination_of(chart, x_value, 0), chart->x_factor);
}

static Mean mean_at(const SweepChart *chart, size_t x_index, size_t curve) {
    return chart->means[combination_of(chart, chart->x_values[x_index].index, curve)];
}

static Color curve_color(const SweepChart *chart, size_t curve) {
    static const Color colors[] = {COLOR_BLUE,   COLOR_ORANGE, COLOR_GREEN, COLOR_RED,
                                   COLOR_PURPLE, COLOR_YELLOW, COLOR_INK};
    if (chart->curves <= COUNT_OF(colors)) {
        return colors[curve];
    }
    float share = 2 * (float)curve / (float)(chart->curves - 1);
    return share < 1 ? color_mix(COLOR_PURPLE, COLOR_TEAL, share)
                     : color_mix(COLOR_TEAL, COLOR_YELLOW, share - 1);
}

/* The keys of the settings that make the curves, or one curve's values for them. */
static const char *curve_text(const SweepChart *chart, size_t curve, bool keys,
                              char text[TEXT_SIZE]) {
    text[0] = '\0';
    for (size_t i = 0; i < chart->sweep->factors.count; i++) {
        const Factor *factor = &chart->sweep->factors.items[i];
        size_t used = strlen(text);
        if (factor->values.count > 1 && i != chart->x_factor) {
            text_format(text + used, TEXT_SIZE - used, "%s%s", used ? ", " : "",
                        keys ? factor->key
                             : sweep_value(chart->sweep, combination_of(chart, 0, curve), i));
        }
    }
    return text;
}

static void draw_legend(SweepChart *chart, Rect *page) {
    Ui *ui = &chart->ui;
    TextStyle heading = TEXT_STYLE(TEXT_SMALL, COLOR_INK, .bold = true);
    TextStyle entry = TEXT_STYLE(TEXT_SMALL, COLOR_INK);
    char text[TEXT_SIZE];
    float width = label_width(ui, heading, curve_text(chart, 0, true, text));
    for (size_t i = 0; i < chart->curves; i++) {
        float needed = LINE + label_width(ui, entry, curve_text(chart, i, false, text));
        width = MAX(width, needed);
    }
    Rect legend = cut_right(page, MIN(width + 2, page->w / 3));
    cut_right(page, 16);
    cut_top(&legend, LINE);
    label(ui, cut_top(&legend, LINE), heading, curve_text(chart, 0, true, text));
    /* Of more curves than there are lines, it names some, evenly spread. */
    size_t lines = MIN(chart->curves, (size_t)(legend.h / LINE));
    for (size_t i = 0; lines > 1 && i < lines; i++) {
        size_t curve = i * (chart->curves - 1) / (lines - 1);
        Rect line = cut_top(&legend, LINE);
        draw_rounded(&ui->canvas, rect_inset(cut_left(&line, 11), 0, 3), 3,
                     curve_color(chart, curve));
        cut_left(&line, LINE - 11);
        label(ui, line, entry, curve_text(chart, curve, false, text));
    }
}

static void draw_interval(const Plot *plot, double x, Mean mean, float cap, Color color) {
    if (mean.margin > 0) {
        Vec ends[] = {plot_point(plot, x, mean.value - mean.margin),
                      plot_point(plot, x, mean.value + mean.margin)};
        draw_line(&plot->canvas, ends[0], ends[1], 1, color);
        for (size_t i = 0; i < COUNT_OF(ends); i++) {
            draw_line(&plot->canvas, (Vec){ends[i].x - cap, ends[i].y},
                      (Vec){ends[i].x + cap, ends[i].y}, 1, color);
        }
    }
}

static void draw_curve(const SweepChart *chart, const Plot *plot, size_t curve) {
    Color color = curve_color(chart, curve);
    float dot = CLAMP(plot->room.w / (float)chart->x_count / 4, 1, 2.4F);
    SeriesPoint ends[2] = {{0, NAN}, {0, NAN}};
    for (size_t i = 0; i < chart->x_count; i++) {
        Mean mean = mean_at(chart, i, curve);
        ends[0] = ends[1];
        ends[1] = (SeriesPoint){chart->x_values[i].x, mean.value};
        if (mean.count > 0) {
            plot_curve(plot, ends, isnan(ends[0].y) ? 0 : 2, color);
            draw_interval(plot, ends[1].x, mean, dot + 1, color);
            draw_circle(&plot->canvas, plot_point(plot, ends[1].x, mean.value), dot, color);
        }
    }
}

static void draw_bars(SweepChart *chart, const Plot *plot, size_t x_index) {
    double width = MIN(0.72, 0.2 * (double)chart->x_count) / (double)chart->curves;
    for (size_t curve = 0; curve < chart->curves; curve++) {
        Mean mean = mean_at(chart, x_index, curve);
        if (mean.count == 0) {
            continue;
        }
        double x = (double)x_index + width * ((double)curve - (double)(chart->curves - 1) / 2);
        Vec top = plot_point(plot, x - width * 0.46, MAX(mean.value, 0));
        Vec bottom = plot_point(plot, x + width * 0.46, MIN(mean.value, 0));
        Rect bar = {top.x, top.y, bottom.x - top.x, bottom.y - top.y};
        draw_rect(&plot->canvas, bar, curve_color(chart, curve));
        draw_interval(plot, x, mean, MIN(bar.w / 4, 5), COLOR_INK);

        char text[32];
        TextStyle style = TEXT_STYLE(TEXT_SMALL - 1, COLOR_INK, .align = ALIGN_CENTER);
        tr_format(text, sizeof text, fabs(mean.value) < 100 ? "%.3g" : "%.0f", mean.value);
        float above = plot_point(plot, x, fmax(mean.value + fmax(mean.margin, 0), 0)).y;
        if (label_width(&chart->ui, style, text) < bar.w) {
            label(&chart->ui, (Rect){bar.x, above - 15, bar.w, 14}, style, text);
        }
    }
}

static void draw_bar_labels(SweepChart *chart, const Plot *plot, Rect frame) {
    float top = plot->room.y + plot->room.h + 0.5F;
    float width = plot->room.w / (float)chart->x_count;
    for (size_t i = 0; chart->x_factor < chart->sweep->factors.count && i < chart->x_count; i++) {
        label(&chart->ui,
              (Rect){plot->room.x + width * (float)i, top, width, frame.y + frame.h - top},
              TEXT_STYLE(TEXT_SMALL, COLOR_INK, .align = ALIGN_CENTER), x_text(chart, i));
    }
}

static PlotAxes fit_axes(const SweepChart *chart, const char *title) {
    double first = chart->x_values[0].x;
    double last = chart->x_values[chart->x_count - 1].x;
    double padding = chart->bars ? 0.5 : (last - first) * 0.025;
    Range y = {0, 0};
    for (size_t i = 0; i < chart->sweep->combinations; i++) {
        /* fmin and fmax pass over what is not a number. */
        double margin = fmax(chart->means[i].margin, 0);
        y = (Range){fmin(y.low, chart->means[i].value - margin),
                    fmax(y.high, (chart->means[i].value + margin) * (chart->bars ? 1.05 : 1.01))};
    }
    return (PlotAxes){.title = title,
                      .x_unit = chart->bars ? NULL : "",
                      .y_unit = "",
                      .x = {first - padding, last + padding},
                      .y = y};
}

static void draw_heading(SweepChart *chart, Rect *page, const char *figure) {
    const Sweep *sweep = chart->sweep;
    bool varies = chart->x_factor < sweep->factors.count;
    char names[TEXT_SIZE] = "";
    for (size_t i = 0; i < sweep->scenarios.count; i++) {
        size_t used = strlen(names);
        text_format(names + used, sizeof names - used, "%s%s", i ? ", " : "",
                    path_name(sweep->scenarios.items[i].name));
    }
    label_format(&chart->ui, cut_top(page, 24), TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true),
                 varies ? tr("%s: %s by %s") : "%s: %s%s", names, figure,
                 varies ? sweep->factors.items[chart->x_factor].key : "");
    Buffer note = {0};
    if (sweep->shards > 1) {
        buffer_print(&note, tr("Shard %zu/%zu only. "), sweep->shard + 1, sweep->shards);
    }
    buffer_print(&note,
                 sweep->seeds > 1 ? tr("Means of %zu seeds with 95%% intervals") : tr("%zu seed"),
                 sweep->seeds);
    buffer_print(&note,
                 sweep->until_empty ? tr("%s; until empty, at most %" PRId64 " frames")
                                    : tr("%s; %" PRId64 " frames"),
                 chart->has_gaps ? tr(", leaving out runs without this figure") : "",
                 sweep->frames);
    if (sweep->warmup > 0) {
        buffer_print(&note, tr(", %" PRId64 " of them warm-up"), sweep->warmup);
    }
    for (size_t i = 0; i < sweep->factors.count; i++) {
        if (sweep->factors.items[i].values.count == 1) {
            buffer_print(&note, "; %s = %s", sweep->factors.items[i].key, sweep_value(sweep, 0, i));
        }
    }
    Rect room = {page->x, page->y, page->w, 2 * LINE};
    cut_top(page,
            paragraph(&chart->ui, room, TEXT_STYLE(TEXT_SMALL, COLOR_FAINT), buffer_text(&note)) +
                8);
    buffer_free(&note);
}

static void draw_chart(SweepChart *chart, const char *figure) {
    Ui *ui = &chart->ui;
    Rect page = canvas_visible(&ui->canvas);
    draw_rect(&ui->canvas, page, COLOR_PAPER);
    page = rect_inset(page, 22, 12);
    draw_heading(chart, &page, figure);
    if (chart->curves > 1) {
        draw_legend(chart, &page);
    }
    Rect caption = cut_bottom(&page, LINE + 2);
    Plot plot = plot_begin(ui, page, fit_axes(chart, figure));
    if (chart->bars) {
        draw_bar_labels(chart, &plot, page);
    }
    for (size_t i = 0; i < (chart->bars ? chart->x_count : chart->curves); i++) {
        if (chart->bars) {
            draw_bars(chart, &plot, i);
        } else {
            draw_curve(chart, &plot, i);
        }
    }
    if (chart->x_factor < chart->sweep->factors.count) {
        label(ui, (Rect){plot.room.x, caption.y, plot.room.w, caption.h},
              TEXT_STYLE(TEXT_SMALL + 0.5F, COLOR_INK, .bold = true, .align = ALIGN_CENTER),
              chart->sweep->factors.items[chart->x_factor].key);
    }
}

static int compare_by_x(const void *a, const void *b) {
    double difference = ((const AxisValue *)a)->x - ((const AxisValue *)b)->x;
    return (difference > 0) - (difference < 0);
}

static void collect_means(SweepChart *chart, size_t column) {
    const Sweep *sweep = chart->sweep;
    for (size_t i = 0; i < sweep->combinations; i++) {
        Mean means[MAX_FIGURES];
        size_t runs = means_of(sweep, i, means);
        chart->means[i] = means[column];
        chart->has_gaps |= means[column].count < runs;
    }
    chart->bars = chart->x_count == 1 || sweep_is_scenario_factor(sweep, chart->x_factor);
    for (size_t i = 0; !chart->bars && i < chart->x_count; i++) {
        chart->bars = !factor_number(x_text(chart, i), &chart->x_values[i].x);
    }
    for (size_t i = 0; i < chart->x_count; i++) {
        chart->x_values[i] = (AxisValue){i, chart->bars ? (double)i : chart->x_values[i].x};
    }
    qsort(chart->x_values, chart->x_count, sizeof *chart->x_values, compare_by_x);
}

/* The first setting that varies, or else the scenarios. */
static size_t choose_x_factor(const Sweep *sweep) {
    for (size_t i = 0; i < sweep->factors.count; i++) {
        if (sweep->factors.items[i].values.count > 1 && !sweep_is_scenario_factor(sweep, i)) {
            return i;
        }
    }
    return sweep->scenarios.count > 1 ? sweep->fixed_factors : sweep->factors.count;
}

bool sweep_plot(Bitmap bitmap, Font *font, const Sweep *sweep, size_t column, Error *error) {
    float scale = MIN((float)bitmap.width / PAGE_WIDTH, (float)bitmap.height / PAGE_HEIGHT);
    /* Thin lines would fall between the pixels, so only a very small picture shrinks. */
    scale = scale < 1 ? MIN(scale / 0.6F, 1) : scale;
    SweepChart chart = {.ui = {.canvas = canvas_of(bitmap, scale), .font = font}, .sweep = sweep};
    chart.x_factor = choose_x_factor(sweep);
    chart.x_stride = 1;
    for (size_t i = chart.x_factor + 1; i < sweep->factors.count; i++) {
        chart.x_stride *= sweep->factors.items[i].values.count;
    }
    chart.x_count = chart.x_factor < sweep->factors.count
                        ? sweep->factors.items[chart.x_factor].values.count
                        : 1;
    chart.curves = sweep->combinations / chart.x_count;
    chart.x_values = calloc(chart.x_count, sizeof *chart.x_values);
    chart.means = calloc(sweep->combinations, sizeof *chart.means);
    bool ok = (chart.x_values && chart.means) || FAIL_NO_MEMORY(error);
    if (ok) {
        collect_means(&chart, column);
        draw_chart(&chart, sweep->columns.items[column].name);
    }
    free(chart.x_values);
    free(chart.means);
    return ok && font_check(font, error);
}
