/* The town's plots. */
#include "view/plots/plot.h"
#include "view/world/actors/actors.h"
#include "view/world/panel/panel.h"

/* Flow and density are measured over boxes of so many cells and frames. */
enum { BOX_CELLS = 12, BOX_FRAMES = 10 };

/* One metric over time, or several that follow each other. */
typedef struct TimeChart {
    PlotAxes axes; /* the y range grows to fit the data */
    Metric metric;
    double factor, x_factor;  /* from the metric's unit, and from frames, to the axes' */
    Color colors[MAX_CURVES]; /* one for each; the others are 0 */
} TimeChart;

typedef struct ChartCurve {
    SeriesPoint points[RECENT_FRAMES + 2];
    size_t count;
} ChartCurve;

static double meters_per_second(const World *world) {
    const Section *units = scenario_world(&world->scenario);
    return units->cell_meters / units->frame_seconds;
}

/* The axis jumps by half its length now and then, instead of scrolling. That is calmer, keeps a GIF
 * small, and leaves room to see how a replaced run went on. */
static Range recent_frames(const World *world) {
    const int64_t page = RECENT_FRAMES / 2;
    int64_t first = MAX(world->now.frame / page - 1, 0) * page;
    return (Range){(double)first, (double)(first + RECENT_FRAMES)};
}

/* The part of the frames from `first` to `last` that lies within the axis. */
static ChartCurve read_curve(const TimeSeries *series, TimeChart chart, int which, int64_t first,
                             int64_t last) {
    first = MAX(first, (int64_t)chart.axes.x.low);
    last = MIN(last, (int64_t)chart.axes.x.high);
    int64_t stride = (int64_t)ceil((chart.axes.x.high - chart.axes.x.low) / RECENT_FRAMES);
    ChartCurve curve = {0};
    for (int64_t next = first; first <= last && next < last + stride; next += stride) {
        int64_t frame = MIN(next, last);
        const Metrics *sample = series_sample(series, frame);
        if (sample) {
            curve.points[curve.count++] =
                (SeriesPoint){(double)frame * chart.x_factor,
                              sample->of[(int)chart.metric + which] * chart.factor};
        }
    }
    return curve;
}

static void draw_time_chart(Ui *ui, Rect rect, const World *world, const Journal *journal,
                            TimeChart chart) {
    PlotAxes axes = chart.axes;
    ChartCurve curves[MAX_CURVES];
    ChartCurve replaced[MAX_CURVES];
    int count = 0;
    for (; count < MAX_CURVES && chart.colors[count]; count++) {
        curves[count] = read_curve(&journal->series, chart, count, 0, world->now.frame);
        replaced[count] =
            read_curve(&journal->replaced, chart, count, journal->fork_frame, INT64_MAX);
        axes.y = plot_range(curves[count].points, curves[count].count, axes.y);
        axes.y = plot_range(replaced[count].points, replaced[count].count, axes.y);
    }
    axes.x = (Range){axes.x.low * chart.x_factor, axes.x.high * chart.x_factor};
    Plot plot = plot_begin(ui, rect, axes);
    for (int i = 0; i < count; i++) {
        plot_curve(&plot, replaced[i].points, replaced[i].count,
                   color_mix(COLOR_FAINT, COLOR_PAPER, 0.55F));
    }
    for (int i = 0; i < count; i++) {
        plot_curve(&plot, curves[i].points, curves[i].count, chart.colors[i]);
    }
}

static TimeChart recent_chart(const World *world, const char *title, const char *unit,
                              Metric metric, double factor, Color color) {
    return (TimeChart){{title, tr("frame"), unit, recent_frames(world), {0, factor}, false},
                       metric,
                       factor,
                       1,
                       {color}};
}

void chart_vehicle_speed(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    draw_time_chart(ui, rect, world, journal,
                    recent_chart(world, tr("Mean speed"), tr("km/h"), METRIC_VEHICLE_SPEED,
                                 3.6 * meters_per_second(world), COLOR_BLUE));
}

void chart_standing(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    draw_time_chart(
        ui, rect, world, journal,
        recent_chart(world, tr("Vehicles waiting"), "%", METRIC_STOPPED_SHARE, 100, COLOR_RED));
}

void chart_people(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    TimeChart chart =
        recent_chart(world, tr("People"), tr("on the map"), METRIC_PEOPLE, 1, COLOR_ORANGE);
    chart.axes.whole_y = true;
    draw_time_chart(ui, rect, world, journal, chart);
}

void chart_walking_speed(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    draw_time_chart(ui, rect, world, journal,
                    recent_chart(world, tr("Walking speed"), tr("m/s"), METRIC_PERSON_SPEED,
                                 meters_per_second(world), COLOR_TEAL));
}

/* The axis doubles whenever the run outgrows it. */
static Range whole_run(const Journal *journal, int64_t last) {
    double span = RECENT_FRAMES / 2.0;
    while (span < (double)MAX(last, series_end(&journal->replaced))) {
        span *= 2;
    }
    return (Range){0, span};
}

/* The whole run, up to where everyone is out. */
void chart_evacuation(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    size_t inside = query_people_count(world);
    int64_t last = inside == 0 && world->last_exit != NEVER ? world->last_exit : world->now.frame;
    double everyone = (double)inside + (double)world->totals.of[TOTAL_PEOPLE_OUT];
    draw_time_chart(
        ui, rect, world, journal,
        (TimeChart){{tr("People out"), tr("s"), "", whole_run(journal, last), {0, everyone}, true},
                    METRIC_PEOPLE_OUT,
                    1,
                    scenario_world(&world->scenario)->frame_seconds,
                    {COLOR_GREEN}});
}

static const Color curve_colors[MAX_CURVES] = {COLOR_PURPLE, COLOR_TEAL, COLOR_ORANGE,
                                               COLOR_BLUE,   COLOR_RED,  COLOR_GREEN};

/* Curves over the whole run, with their names and present values under them, two to a line. */
static void draw_named_curves(Ui *ui, Rect rect, const World *world, const Journal *journal,
                              TimeChart chart, const char *const *names, int count) {
    const Metrics *now = series_sample(&journal->series, world->now.frame);
    int lines = (count + 1) / 2;
    Rect key = cut_bottom(&rect, 16 * (float)lines);
    Rect line = {0};
    for (int i = 0; i < count; i++) {
        line = i % 2 ? line : cut_top(&key, 16);
        Rect place = cut_left(&line, count == 1 ? key.w : key.w / 2);
        draw_circle(&ui->canvas, rect_center(cut_left(&place, 14)), 4, chart.colors[i]);
        label_format(ui, place, TEXT_STYLE(TEXT_SMALL, COLOR_INK), "%s: %.0f", names[i],
                     now ? now->of[(int)chart.metric + i] : 0);
    }
    chart.axes = (PlotAxes){chart.axes.title, tr("frame"), "", whole_run(journal, world->now.frame),
                            {0, 1},           true};
    chart.factor = chart.x_factor = 1;
    draw_time_chart(ui, rect, world, journal, chart);
}

void chart_groups(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    TimeChart chart = {.axes.title = tr("People in each group"), .metric = METRIC_GROUP};
    int sections[MAX_CURVES];
    const char *names[MAX_CURVES];
    int count = journal_groups(&world->scenario, sections);
    for (int i = 0; i < count; i++) {
        const Section *group = &world->scenario.sections.items[sections[i]];
        names[i] = tr_data(group->label);
        /* A little darker than on the map, so that white shows on paper. */
        chart.colors[i] = group->program
                              ? color_mix(group_color(world, sections[i]), COLOR_INK, 0.15F)
                              : curve_colors[i];
    }
    draw_named_curves(ui, rect, world, journal, chart, names, count);
}

void chart_trips(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    TimeChart chart = {.axes.title = tr("Trips under way"),
                       .metric = METRIC_TRIPS_DRIVING,
                       .colors = {COLOR_BLUE, COLOR_ORANGE}};
    draw_named_curves(ui, rect, world, journal, chart,
                      (const char *[]){tr("Driving"), tr("Queuing")}, 2);
}

void chart_trip_time(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    TimeChart chart = recent_chart(world, tr("Mean trip so far"), tr("s"), METRIC_TRIP_FRAMES,
                                   scenario_world(&world->scenario)->frame_seconds, COLOR_PURPLE);
    chart.axes.x = whole_run(journal, world->now.frame);
    draw_time_chart(ui, rect, world, journal, chart);
}

void chart_tallies(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    TimeChart chart = {.axes.title = tr("Counted so far"), .metric = METRIC_TALLY};
    TallyInfo tallies[MAX_TALLIES];
    const char *names[MAX_CURVES];
    int count = query_tallies(&world->scenario, &world->totals, tallies);
    count = MIN(count, MAX_CURVES);
    for (int i = 0; i < count; i++) {
        names[i] = tr_data(tallies[i].name);
        chart.colors[i] = curve_colors[i];
    }
    draw_named_curves(ui, rect, world, journal, chart, names, count);
}

static float top_speed(const World *world) {
    int top = 1;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        top = section_is_fleet(section) ? MAX(top, section->max_speed) : top;
    }
    return (float)top;
}

static float top_speed_along(const World *world, const LaneLog *lane, int place) {
    return lane->map_fingerprint == world->scenario.map_fingerprint
               ? top_speed_at(world, top_speed(world), lane->watched.cells[place])
               : top_speed(world);
}

void chart_space_time(Ui *ui, Rect rect, const World *world, const Journal *journal) {
    const LaneLog *lane = &journal->lane;
    Range frames = recent_frames(world);
    Plot plot = plot_begin(ui, rect,
                           (PlotAxes){tr("Space and time"),
                                      tr("frame"),
                                      tr("cells along the lane"),
                                      frames,
                                      {0, lane->watched.length},
                                      true});
    float tops[MAX_LANE_CELLS] = {0};
    for (int place = 0; place < lane->watched.length; place++) {
        tops[place] = top_speed_along(world, lane, place);
    }
    float pixel = 1 / plot.canvas.scale;
    for (int64_t frame = (int64_t)frames.low; frame <= world->now.frame; frame++) {
        const int16_t *row = lane_log_row(lane, frame);
        Color color = speed_color(0);
        for (int place = lane->watched.length - 1; row && place >= 0; place--) {
            if (row[place] != LANE_EMPTY) {
                color =
                    row[place] == LANE_BODY ? color : speed_color((float)row[place] / tops[place]);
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
    int cells = MIN(BOX_CELLS, lane->watched.length);
    int64_t first = (lane->end / BOX_FRAMES - 1) * BOX_FRAMES;
    for (; cells > 0 && lane_log_row(lane, first); first -= BOX_FRAMES) {
        for (int start = 0; start + cells <= lane->watched.length; start += cells) {
            SeriesPoint box = measure_box(lane, first, start, cells);
            if (box.x > 0) {
                draw_circle(&plot.canvas, plot_point(&plot, box.x * per_km, box.y * per_hour), 2.2F,
                            color_fade(speed_color((float)(box.y / box.x) /
                                                   top_speed_along(world, lane, start)),
                                       0.75F));
            }
        }
    }
}
