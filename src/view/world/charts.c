#include "view/world/charts.h"

#include "view/plot.h"
#include "view/world/overlays.h"

/* Flow and density are measured over boxes of so many cells and frames. */
enum { BOX_CELLS = 12, BOX_FRAMES = 10 };

/* One reading over time. */
typedef struct Gauge {
    PlotAxes axes; /* y is the least range */
    Reading reading;
    double factor, x_factor;
    Color color;
} Gauge;

typedef struct Curve {
    SeriesPoint points[RECENT_FRAMES + 2];
    size_t count;
} Curve;

static double meters_per_second(const World *world) {
    const Section *units = scenario_world(&world->scenario);
    return units->cell_meters / units->frame_seconds;
}

/* It turns a page now and then instead of scrolling. That is calmer, keeps a GIF small, and leaves
 * room to see where the ghost went on. */
static Range recent_frames(const World *world) {
    const int64_t page = RECENT_FRAMES / 2;
    int64_t first = MAX(world->now.frame / page - 1, 0) * page;
    return (Range){(double)first, (double)(first + RECENT_FRAMES)};
}

/* The part of the frames from `first` to `last` that lies within the axis. */
static Curve read_curve(const Course *course, Gauge gauge, int64_t first, int64_t last) {
    first = MAX(first, (int64_t)gauge.axes.x.low);
    last = MIN(last, (int64_t)gauge.axes.x.high);
    int64_t stride = (int64_t)ceil((gauge.axes.x.high - gauge.axes.x.low) / RECENT_FRAMES);
    Curve curve = {0};
    for (int64_t next = first; first <= last && next < last + stride; next += stride) {
        int64_t frame = MIN(next, last);
        const Sample *sample = course_sample(course, frame);
        if (sample) {
            curve.points[curve.count++] = (SeriesPoint){(double)frame * gauge.x_factor,
                                                        sample->of[gauge.reading] * gauge.factor};
        }
    }
    return curve;
}

static void draw_gauge(Ui *ui, Rect rect, const World *world, const Journal *journal, Gauge gauge) {
    PlotAxes axes = gauge.axes;
    Curve curve = read_curve(&journal->course, gauge, 0, world->now.frame);
    Curve ghost = read_curve(&journal->ghost, gauge, journal->fork_frame, INT64_MAX);
    axes.x = (Range){axes.x.low * gauge.x_factor, axes.x.high * gauge.x_factor};
    axes.y = plot_range(ghost.points, ghost.count, plot_range(curve.points, curve.count, axes.y));
    Plot plot = plot_begin(ui, rect, axes);
    plot_curve(&plot, ghost.points, ghost.count, color_mix(COLOR_FAINT, COLOR_PAPER, 0.55F));
    plot_curve(&plot, curve.points, curve.count, gauge.color);
}

static Gauge recent_gauge(const World *world, const char *title, const char *unit, Reading reading,
                          double factor, Color color) {
    return (Gauge){{title, tr("frame"), unit, recent_frames(world), {0, factor}, false},
                   reading,
                   factor,
                   1,
                   color};
}

void chart_vehicle_speed(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    draw_gauge(ui, rect, world, journal,
               recent_gauge(world, tr("Mean speed"), tr("km/h"), READING_VEHICLE_SPEED,
                            3.6 * meters_per_second(world), COLOR_BLUE));
}

void chart_standing(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    draw_gauge(
        ui, rect, world, journal,
        recent_gauge(world, tr("Vehicles waiting"), "%", READING_STOPPED_SHARE, 100, COLOR_RED));
}

void chart_people(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    Gauge gauge =
        recent_gauge(world, tr("People"), tr("on the map"), READING_PEOPLE, 1, COLOR_ORANGE);
    gauge.axes.whole_y = true;
    draw_gauge(ui, rect, world, journal, gauge);
}

void chart_walking_speed(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    draw_gauge(ui, rect, world, journal,
               recent_gauge(world, tr("Walking speed"), tr("m/s"), READING_PERSON_SPEED,
                            meters_per_second(world), COLOR_TEAL));
}

/* The whole run, up to where everyone is out. */
void chart_evacuation(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    size_t inside = crowd_count(&world->crowd);
    int64_t last = inside == 0 && world->last_exit != NEVER ? world->last_exit : world->now.frame;
    last = MAX(last, course_end(&journal->ghost));
    double span = RECENT_FRAMES / 2.0;
    while (span < (double)last) {
        span *= 2;
    }
    double everyone = (double)inside + (double)world->totals.of[TOTAL_PEOPLE_OUT];
    draw_gauge(ui, rect, world, journal,
               (Gauge){{tr("People out"), tr("s"), "", {0, span}, {0, everyone}, true},
                       READING_PEOPLE_OUT,
                       1,
                       scenario_world(&world->scenario)->frame_seconds,
                       COLOR_GREEN});
}

static float top_speed(const World *world) {
    int top = 1;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        top = section_is_fleet(section) ? MAX(top, section->max_speed) : top;
    }
    return (float)top;
}

void chart_space_time(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    const LaneLog *lane = &journal->lane;
    Range frames = recent_frames(world);
    Plot plot = plot_begin(ui, rect,
                           (PlotAxes){tr("Space and time"),
                                      tr("frame"),
                                      tr("cells along the lane"),
                                      frames,
                                      {0, lane->length},
                                      true});
    float top = top_speed(world);
    float pixel = 1 / plot.canvas.scale;
    for (int64_t frame = (int64_t)frames.low; frame <= world->now.frame; frame++) {
        const int16_t *row = lane_log_row(lane, frame);
        Color color = speed_color(0);
        for (int place = lane->length - 1; row && place >= 0; place--) {
            if (row[place] != LANE_EMPTY) {
                color = row[place] == LANE_BODY ? color : speed_color((float)row[place] / top);
                Vec from = plot_point(&plot, (double)frame, place + 1);
                Vec size = vec_sub(plot_point(&plot, (double)frame + 1, place), from);
                draw_rect(&plot.canvas,
                          (Rect){from.x, from.y, MAX(size.x, pixel), MAX(size.y, pixel)}, color);
            }
        }
    }
}

/* Edie's definitions: the time spent and the way driven in a box, each over the box's area. */
static SeriesPoint measure_box(const LaneLog *lane, int64_t first, int start, int cells) {
    SeriesPoint sums = {0, 0};
    for (int64_t frame = first; frame < first + BOX_FRAMES; frame++) {
        const int16_t *row = lane_log_row(lane, frame);
        for (int place = start; place < start + cells; place++) {
            sums.x += row[place] >= 0;
            sums.y += MAX(row[place], 0);
        }
    }
    return (SeriesPoint){sums.x / (cells * BOX_FRAMES), sums.y / (cells * BOX_FRAMES)};
}

void chart_flow_density(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    const LaneLog *lane = &journal->lane;
    const Section *units = scenario_world(&world->scenario);
    double per_km = 1000 / units->cell_meters;
    double per_hour = 3600 / units->frame_seconds;
    float top = top_speed(world);
    Plot plot = plot_begin(ui, rect,
                           (PlotAxes){tr("Flow and density"),
                                      tr("per km"),
                                      tr("vehicles an hour"),
                                      {0, per_km},
                                      {0, per_hour * top / (top + 1)},
                                      true});
    int cells = MIN(BOX_CELLS, lane->length);
    int64_t first = (lane->end / BOX_FRAMES - 1) * BOX_FRAMES;
    for (; cells > 0 && lane_log_row(lane, first); first -= BOX_FRAMES) {
        for (int start = 0; start + cells <= lane->length; start += cells) {
            SeriesPoint box = measure_box(lane, first, start, cells);
            if (box.x > 0) {
                draw_circle(&plot.canvas, plot_point(&plot, box.x * per_km, box.y * per_hour), 2.2F,
                            color_fade(speed_color((float)(box.y / box.x) / top), 0.75F));
            }
        }
    }
}
