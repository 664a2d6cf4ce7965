#include "view/plots/plot.h"

enum { TICK_TEXT_SIZE = 24 };

double round_step(double span, double max_steps) {
    double min_step = span / MAX(max_steps, 1);
    double power = pow(10, floor(log10(min_step)));
    double factor = min_step / power;
    return power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

/* An axis that reaches 10k writes 5k too. */
static const char *tick_text(char text[TICK_TEXT_SIZE], double value, Range axis) {
    static const char *const suffixes[] = {"", "k", "M", "G", "T"};
    bool shortened = fmax(fabs(axis.low), fabs(axis.high)) >= 10000;
    size_t thousands = 0;
    for (; shortened && fabs(value) >= 1000 && thousands + 1 < COUNT_OF(suffixes); thousands++) {
        value /= 1000;
    }
    return tr_format(text, TICK_TEXT_SIZE, "%g%s", value + 0.0, suffixes[thousands]);
}

Vec plot_point(const Plot *plot, double x, double y) {
    double across = (x - plot->x.low) / (plot->x.high - plot->x.low);
    double up = (y - plot->y.low) / (plot->y.high - plot->y.low);
    return (Vec){plot->room.x + plot->room.w * (float)CLAMP(across, -10, 10),
                 plot->room.y + plot->room.h * (float)(1 - CLAMP(up, -10, 10))};
}

static TextStyle tick_style(Align align) {
    return TEXT_STYLE(TEXT_SMALL - 1, COLOR_FAINT, .align = align);
}

/* Anything thinner than a pixel may fall between two rows of them. */
static float hairline(const Ui *ui) {
    return MAX(1, 1 / ui->canvas.scale);
}

static void draw_y_axis(Ui *ui, Plot *plot, bool whole) {
    double step = round_step(plot->y.high - plot->y.low, MAX(plot->room.h / 26, 2));
    step = whole ? MAX(step, 1) : step;
    double first = floor(plot->y.low / step + 1e-9);
    int ticks = (int)(ceil(plot->y.high / step - 1e-9) - first);
    plot->y = (Range){first * step, (first + MAX(ticks, 1)) * step};
    char text[TICK_TEXT_SIZE];
    float widest = 18;
    for (int i = 0; i <= ticks; i++) {
        float width =
            label_width(ui, tick_style(ALIGN_RIGHT), tick_text(text, (first + i) * step, plot->y));
        widest = MAX(widest, width);
    }
    Rect numbers = cut_left(&plot->room, widest + 6);
    for (int i = 0; i <= ticks; i++) {
        double value = (first + i) * step;
        float y = plot_point(plot, 0, value).y;
        draw_rect(&ui->canvas,
                  rect_around((Vec){rect_center(plot->room).x, y}, plot->room.w, hairline(ui)),
                  value == 0 ? color_fade(COLOR_FAINT, 0.6F) : COLOR_RULE);
        label(ui, (Rect){numbers.x, y - 6, widest, 12}, tick_style(ALIGN_RIGHT),
              tick_text(text, value, plot->y));
    }
}

static void draw_x_axis(Ui *ui, const Plot *plot, Rect strip, const char *unit) {
    /* With no unit in its way, the last number may reach into the margin. */
    float end =
        *unit ? strip.x + strip.w - label(ui, strip, tick_style(ALIGN_RIGHT), unit) - 6 : INFINITY;
    double step = round_step(plot->x.high - plot->x.low, plot->room.w / 44);
    step = plot->x.high - plot->x.low >= 2 ? MAX(step, 1) : step;
    double first = ceil(plot->x.low / step);
    float free_from = strip.x;
    for (int i = 0; i < 100 && (first + i) * step <= plot->x.high; i++) {
        char text[TICK_TEXT_SIZE];
        float x = plot_point(plot, (first + i) * step, 0).x;
        float width =
            label_width(ui, tick_style(ALIGN_LEFT), tick_text(text, (first + i) * step, plot->x));
        draw_rect(&ui->canvas, (Rect){x - 0.5F, plot->room.y + plot->room.h, hairline(ui), 3},
                  COLOR_FAINT);
        if (x - width / 2 >= free_from && x + width / 2 <= end) {
            label(ui, (Rect){x - width / 2, strip.y, width, strip.h}, tick_style(ALIGN_LEFT), text);
            free_from = x + width / 2 + 6;
        }
    }
}

/* An axis needs a finite range that is not empty. */
static Range usable_range(Range range) {
    if (!isfinite(range.high - range.low)) {
        return (Range){0, 1};
    }
    double min_span = fabs(range.low) * 1e-6;
    return range.high - range.low > min_span ? range
                                             : (Range){range.low, range.low + MAX(min_span, 1)};
}

Plot plot_begin(Ui *ui, Rect rect, PlotAxes axes) {
    Rect caption = cut_top(&rect, 18);
    cut_right(&caption, label(ui, caption, tick_style(ALIGN_RIGHT), axes.y_unit) + 6);
    label(ui, caption, TEXT_STYLE(TEXT_SMALL + 0.5F, COLOR_INK, .bold = true), axes.title);
    Rect strip = cut_bottom(&rect, 14);
    Plot plot = {
        .room = rect_inset(rect, 0, 5), .x = usable_range(axes.x), .y = usable_range(axes.y)};
    draw_y_axis(ui, &plot, axes.whole_y);
    if (axes.x_unit) {
        draw_x_axis(ui, &plot, strip, axes.x_unit);
    }
    plot.canvas = canvas_clipped(&ui->canvas, rect_inset(plot.room, -1, -2));
    return plot;
}

void plot_curve(const Plot *plot, const SeriesPoint *points, size_t count, Color color) {
    for (size_t i = 1; i < count; i++) {
        draw_line(&plot->canvas, plot_point(plot, points[i - 1].x, points[i - 1].y),
                  plot_point(plot, points[i].x, points[i].y), 1.7F, color);
    }
}

Range plot_range(const SeriesPoint *points, size_t count, Range start) {
    for (size_t i = 0; i < count; i++) {
        start = (Range){MIN(start.low, points[i].y), MAX(start.high, points[i].y)};
    }
    return start;
}
