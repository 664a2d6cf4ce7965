/* The report on a town or a comparison, and the comparison's table. */
#include "app/pages/results/exports.h"

#include "app/pages/results/changes.h"
#include "app/pages/results/report.h"
#include "app/pages/results/results_page.h"
#include "app/world/world_scene.h"
#include "base/text.h"
#include "platform/files.h"
#include "view/plots/comparison_plot.h"
#include "view/translate.h"
#include "view/world/panel/setting_words.h"

#include <inttypes.h>

enum { COLUMNS_OF_A_TABLE = 4 };

/* The cells that differ from `before`, which may be NULL, are framed. */
static void add_map(Report *report, const World *world, const World *before, StreetOverlay streets,
                    float width) {
    const Grid *grid = &world->scenario.grid;
    float aspect = (float)grid->width / (float)grid->height;
    float height = CLAMP(width / aspect, 40, 340);
    Rect room = report_begin_picture(report, CLAMP(height * aspect, 40, width), height);
    MapView view = {0};
    Canvas *canvas = &report->ui.canvas;
    report->ok = report->ok && map_view_update(&view, canvas, room, world, report->error);
    if (report->ok) {
        view.overlays.streets = streets;
        map_view_draw(&view, canvas, world, 1);
        Canvas cells = camera_canvas(&view.camera, canvas);
        changes_draw(&cells, before ? &before->scenario.grid : grid, grid);
        if (before) {
            changes_draw_streets(&cells, &view.atlas, before, world);
        }
        annotations_draw_words(&report->ui, &view, world);
    }
    map_view_destroy(&view);
    report_add_picture(report, tr("The map"));
    if (world->scenario.streets.from_osm && !before && !streets.by_cell) {
        html_element(report->out, "p class=minor", tr("© OpenStreetMap contributors"));
    }
}

/* `first` is what it is compared with; NULL for the first itself. */
static void add_variant(Report *report, const char *name, const World *world, const World *first) {
    Buffer changes = {0};
    html_open(report->out, "figure");
    html_element(report->out, "h3", name);
    add_map(report, world, first, (StreetOverlay){0}, REPORT_HALF);
    if (first) {
        changes_print(&first->scenario, &world->scenario, &changes);
        report->ok = report->ok && (!changes.failed || FAIL_NO_MEMORY(report->error));
    }
    if (changes.length > 0) {
        report_add_list(report, changes.data);
    } else {
        html_element(
            report->out, "p class=minor",
            first ? tr("Nothing differs from the first.")
            : scenario_is_street_map(&world->scenario)
                ? tr("Changes are counted from this one. Changed streets are red.")
                : tr("Changes are counted from this one. Changed cells are framed in red."));
    }
    html_close(report->out, "figure");
    buffer_free(&changes);
}

static void add_variants(Report *report, const Comparison *comparison) {
    const Sweep *sweep = &comparison->sweep;
    bool has_variants = sweep->scenarios.count > 1;
    Simulation first = {0};
    report->ok = report->ok && sweep_start(sweep, 0, &first, report->error);
    html_element(report->out, "h2", has_variants ? tr("The variants") : tr("The map"));
    if (report->ok && !has_variants) {
        add_map(report, simulation_world(&first), NULL, (StreetOverlay){0}, REPORT_WIDE);
    }
    html_open(report->out, "div class=pair");
    for (size_t i = 0; report->ok && has_variants && i < comparison->count; i++) {
        Simulation run = {0};
        report->ok = sweep_start(sweep, i * sweep->seeds, &run, report->error);
        if (report->ok) {
            add_variant(report, comparison->candidates[i].name, simulation_world(&run),
                        i > 0 ? simulation_world(&first) : NULL);
        }
        simulation_destroy(&run);
    }
    html_close(report->out, "div");
    simulation_destroy(&first);
}

static void add_difference(Report *report, const Comparison *comparison, const StreetCounts *counts,
                           size_t candidate) {
    const Sweep *sweep = &comparison->sweep;
    Simulation run = {0};
    Difference difference = {0};
    report->ok = report->ok && sweep_start(sweep, candidate * sweep->seeds, &run, report->error) &&
                 street_counts_subtract(counts, comparison, candidate, &difference, report->error);
    if (report->ok) {
        StreetOverlay streets = street_overlay_of(simulation_world(&run), STREET_CHANGE,
                                                  difference.by_cell, difference.frames);
        html_element(report->out, "p", difference.words);
        add_map(report, simulation_world(&run), NULL, streets, REPORT_WIDE);
        Rect room =
            rect_inset(report_begin_picture(report, REPORT_WIDE, 34), REPORT_HALF / 2.0F, 0);
        street_overlay_draw_legend(&streets, &report->ui, &room);
        report_add_picture(report, tr("Blue lanes have fewer vehicles, and orange ones more"));
    }
    free(difference.by_cell);
    simulation_destroy(&run);
}

static void add_caption(Writer *out, const char *tag, const Quantity *quantity) {
    html_element(out, tag, tr_message(quantity_caption(quantity, &(Message){0})));
}

static void add_amount(Writer *out, const Quantity *quantity, Mean mean) {
    html_element(out, "td",
                 tr_message(quantity_amount(quantity, mean.value, mean.margin, &(Message){0})));
}

/* The chosen quantity, with a row for each candidate. */
static void add_findings(Report *report, const Comparison *comparison, const Quantity *quantity) {
    Writer *out = report->out;
    html_element(out, "h2", tr("Result"));
    for (size_t i = 0; i < comparison_sentence_count(comparison); i++) {
        Message sentence = {0};
        Finding finding = comparison_sentence(comparison, quantity, i, &sentence);
        html_element(out,
                     finding == FINDING_DOUBTFUL ? "p class='finding doubtful'" : "p class=finding",
                     tr_message(&sentence));
    }
    comparison_plot(&report->ui, rect_inset(report_begin_picture(report, REPORT_WIDE, 230), 4, 0),
                    comparison, quantity);
    report_add_picture(report, tr("A dot for each run, and the means"));
    if (comparison->count < 2) {
        return;
    }
    html_open(out, "table");
    html_open(out, "tr");
    html_element(out, "th", comparison->setting[0] ? comparison->setting : tr("Variant"));
    add_caption(out, "th", quantity);
    html_element(out, "th", tr("Difference from the first"));
    html_close(out, "tr");
    for (size_t i = 0; i < comparison->count; i++) {
        html_open(out, "tr");
        html_element(out, "td", comparison->candidates[i].name);
        add_amount(out, quantity, comparison_mean(comparison, quantity, i));
        add_amount(out, quantity,
                   i > 0 ? comparison_difference(comparison, quantity, i) : (Mean){0, NAN, NAN});
        html_close(out, "tr");
    }
    html_close(out, "table");
}

/* All quantities, for the candidates from `first` to before `end`. */
static void add_means(Writer *out, const Comparison *comparison, size_t first, size_t end) {
    html_open(out, "table");
    html_open(out, "tr");
    html_element(out, "th", comparison->setting);
    for (size_t i = first; i < end; i++) {
        html_element(out, "th", comparison->candidates[i].name);
    }
    html_close(out, "tr");
    for (size_t row = 0; row < comparison->quantities.count; row++) {
        const Quantity *quantity = &comparison->quantities.items[row];
        html_open(out, "tr");
        add_caption(out, "td", quantity);
        for (size_t i = first; i < end; i++) {
            add_amount(out, quantity, comparison_mean(comparison, quantity, i));
        }
        html_close(out, "tr");
    }
    html_close(out, "table");
}

/* The command that gives the same runs, and the files that it reads. */
static void add_recipe(Report *report, const Sweep *sweep) {
    Buffer command = {0};
    buffer_print(&command, "gridtown sweep");
    for (size_t i = 0; i < sweep->scenarios.count; i++) {
        buffer_print(&command, " %zu.town", i + 1);
    }
    buffer_print(&command,
                 " --seed %" PRId64 " --seeds %zu --frames %" PRId64 " --warmup %" PRId64 "%s",
                 sweep->first_seed, sweep->seeds, sweep->frames, sweep->warmup,
                 sweep->until_empty ? " --until-empty" : "");
    for (size_t i = 0; i < sweep->factors.count; i++) {
        const Factor *factor = &sweep->factors.items[i];
        for (size_t j = 0; !sweep_is_scenario_factor(sweep, i) && j < factor->values.count; j++) {
            if (j == 0) {
                buffer_print(&command, " %s %s", i < sweep->fixed_factors ? "--set" : "--vary",
                             factor->key);
            }
            buffer_print(&command, "%c%s", j == 0 ? '=' : ',', factor->values.items[j]);
        }
    }
    html_element(report->out, "p",
                 tr("To repeat it, open the project's .run file and compare with these numbers. Or "
                    "save the sources at the end of this report's file, and type:"));
    html_element(report->out, "pre", buffer_text(&command));
    report->ok = report->ok && (!command.failed || FAIL_NO_MEMORY(report->error));
    buffer_free(&command);
    for (size_t i = 0; i < sweep->scenarios.count; i++) {
        char name[32];
        report_add_source(report, text_format(name, sizeof name, "%zu.town", i + 1),
                          sweep->scenarios.items[i].text);
    }
}

static void add_comparison(Report *report, const Comparison *comparison, const Quantity *quantity,
                           const StreetCounts *streets) {
    add_variants(report, comparison);
    add_findings(report, comparison, quantity);
    for (size_t i = 1; i < comparison->count; i++) {
        if (streets->by_cell[i]) {
            add_difference(report, comparison, streets, i);
        }
    }
    report_add_notes(report, &comparison->notes);
    html_element(report->out, "h2", tr("All figures"));
    for (size_t i = 0; i < comparison->count; i += COLUMNS_OF_A_TABLE) {
        add_means(report->out, comparison, i, MIN(i + COLUMNS_OF_A_TABLE, comparison->count));
    }
    html_element(report->out, "h2", tr("Method"));
    html_element(report->out, "p", tr_message(comparison_method(comparison, &(Message){0})));
    add_recipe(report, &comparison->sweep);
}

static void add_figures(Writer *out, const Simulation *run) {
    Figures summary = {0};
    Quantities quantities = {.word_label = tr_data};
    simulation_summarize(run, &summary);
    quantities_add(&quantities, simulation_world(run));
    html_open(out, "table");
    for (size_t i = 0; i < quantities.count; i++) {
        const Quantity *quantity = &quantities.items[i];
        html_open(out, "tr");
        add_caption(out, "td", quantity);
        html_element(out, "td",
                     tr_message(quantity_amount_so_far(
                         quantity, &summary, scale_of(simulation_world(run)), &(Message){0})));
        html_close(out, "tr");
    }
    html_close(out, "table");
}

static void add_charts(Report *report, const World *world, const WorldScene *scene) {
    bool drives = scene->legend.has_vehicles;
    bool walks = world->totals.of[TOTAL_PERSON_FRAMES] > 0;
    Chart *people = town_is_drill(world) ? chart_evacuation : chart_people;
    bool has_trips = scenario_find_section(&world->scenario, SECTION_TRIPS, NULL) != NULL;
    Chart *charts[] = {has_trips ? chart_trip_time : NULL,
                       has_trips ? chart_trips : NULL,
                       drives ? chart_vehicle_speed : NULL,
                       drives ? chart_standing : NULL,
                       walks ? people : NULL,
                       walks ? chart_walking_speed : NULL};
    html_open(report->out, "div class=pair");
    for (size_t i = 0; i < COUNT_OF(charts); i++) {
        if (charts[i]) {
            charts[i](&report->ui, report_begin_picture(report, REPORT_HALF, 170), world,
                      &scene->journal);
            report_add_picture(report, tr("A plot of the run"));
        }
    }
    html_close(report->out, "div");
}

static void add_present_run(Report *report, const Scene *scene) {
    const Simulation *run = scene->simulation;
    const World *world = simulation_world(run);
    Writer *out = report->out;
    html_element(out, "h2", tr("The map"));
    add_map(report, world, NULL, (StreetOverlay){0}, REPORT_WIDE);
    html_element(out, "h2", tr("Result"));
    if (run->frame == 0) {
        html_element(out, "p", tr("The run has not started yet."));
    } else {
        add_figures(out, run);
        add_charts(report, world, scene->data);
    }
    Notes notes = {0};
    simulation_add_notes(run, &notes);
    report_add_notes(report, &notes);
    html_element(out, "h2", tr("Method"));
    html_element(
        out, "p",
        tr_message(MESSAGE("This is one run of %.0f s (%" PRId64 " frames) with seed %" PRId64
                           ". Another seed gives other figures; a comparison shows by how "
                           "much. To repeat it, open the project's .run file.",
                           (double)run->frame * scale_of(world).frame_seconds, run->frame,
                           world->now.seed)));
}

static bool write_report(Page *page, Writer *out, Error *error) {
    const Scene *scene = &page->workspace->scenes[SCENE_WORLD];
    const Scenario *scenario = &simulation_world(scene->simulation)->scenario;
    const char *title = scenario_world(scenario)->title;
    const Comparison *comparison = results_comparison(page);
    Report report;
    report_begin(&report, page, title ? tr_data(title) : path_name(scenario->name), out, error);
    /* It may say what was only guessed. That of a challenge gives the answer away. */
    const char *description = town_description(scenario);
    if (description && !simulation_attempt(scene->simulation)) {
        html_element(out, "p", description);
    }
    if (comparison) {
        add_comparison(&report, comparison, results_quantity(page), results_streets(page));
    } else {
        add_present_run(&report, scene);
    }
    return report_end(&report);
}

static bool write_table(Page *page, Writer *out, Error *error) {
    const Comparison *comparison = results_comparison(page);
    if (!comparison) {
        return FAIL(error, "there is no table yet; compare first");
    }
    writer_print(out, CSV_BYTE_ORDER_MARK);
    export_csv(&comparison->sweep, csv_style_for(*tr(".")), out);
    return writer_check(out, error);
}

const Export table_export = {N_("Save table"), ".csv", write_table};
const Export report_export = {N_("Save report"), ".html", write_report};
