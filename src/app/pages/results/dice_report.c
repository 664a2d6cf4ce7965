/* The report on a dice game. */
#include "app/pages/results/exports.h"

#include "app/dice/dice_scene.h"
#include "app/pages/results/report.h"
#include "base/text.h"
#include "output/dice_files.h"
#include "output/structogram_svg.h"
#include "view/dice/panels.h"
#include "view/translate.h"

#include <inttypes.h>

enum { MAX_ROWS = 100, LONGEST_FRACTION = 25 };

static void add_tree(Report *report, const DiceTree *tree, const DiceRules *rules) {
    if (tree->branches.count == 0) {
        return;
    }
    Buffer paths = {0};
    for (size_t i = 0; i < tree->branches.count; i++) {
        if (tree->branches.items[i].is_leaf) {
            buffer_print(&paths, "%s. ",
                         dice_tree_path(tree, rules, &tree->branches.items[i]).text);
        }
    }
    html_element(report->out, "h2", tr("Tree diagram"));
    html_open(report->out, "div class=tall");
    dice_tree_draw(&report->ui,
                   report_begin_picture(report, REPORT_WIDE, dice_tree_height(tree, 200)), tree,
                   rules);
    report_add_picture(report, buffer_text(&paths));
    html_close(report->out, "div");
    report->ok = report->ok && (!paths.failed || FAIL_NO_MEMORY(report->error));
    buffer_free(&paths);
}

static void add_result(Report *report, const DiceMatch *match, const DiceExact *exact) {
    float rows = 20 * (float)match->rival_count;
    html_element(report->out, "h2", tr("Result"));
    html_open(report->out, "div class=pair");
    dice_verdict_draw(&report->ui, report_begin_picture(report, REPORT_HALF, 180), match);
    report_add_picture(report, tr("The games say"));
    dice_mean_chart_draw(&report->ui, report_begin_picture(report, REPORT_HALF, 180), match, exact);
    report_add_picture(report, tr("A plot of the run"));
    if (exact) {
        dice_exact_draw(&report->ui, report_begin_picture(report, REPORT_HALF, MAX(110, 70 + rows)),
                        match->rules, exact);
        report_add_picture(report, tr("The exact answer"));
    }
    html_close(report->out, "div");
}

static void add_fair_value(Report *report, const FairFinder *finder, const DiceRules *rules) {
    if (!finder->job && finder->found) {
        const char *name = dice_name_in_words(rules, finder->param);
        html_element(report->out, "p class=finding",
                     tr_message(dice_fair_message(&finder->fair, name, &(Message){0})));
    }
}

static void add_row(Writer *out, const char *tag, const char *const cells[], size_t count) {
    html_open(out, "tr");
    for (size_t i = 0; i < count; i++) {
        html_element(out, tag, cells[i]);
    }
    html_close(out, "tr");
}

static void add_shown(Report *report, ShownView view) {
    DiceRows rows = dice_rows_begin(view.match, view.index, view.exact, MAX_ROWS);
    const char *name = dice_name_in_words(view.match->rules, rows.name);
    char text[MESSAGE_SIZE];
    html_element(report->out, "h2", text_format(text, sizeof text, tr("Distribution of %s"), name));
    dice_bars_draw(&report->ui, report_begin_picture(report, REPORT_WIDE, 260), view);
    report_add_picture(report, text);
    const char *headings[] = {name,           tr("Games"),    tr("Chance"),
                              tr("Fraction"), tr("At least"), tr("At most")};
    html_open(report->out, "table");
    add_row(report->out, "th", headings, COUNT_OF(headings));
    for (DiceRow row; dice_rows_next(&rows, &row);) {
        Wording share = dice_percent(row.shares[DICE_EXACTLY]);
        Wording chance = dice_percent(row.chances[DICE_EXACTLY]);
        Wording at_least = dice_percent(dice_row_best(&row, DICE_AT_LEAST));
        Wording at_most = dice_percent(dice_row_best(&row, DICE_AT_MOST));
        const char *cells[] = {
            tr_decimals(dice_row_print(&rows, &row, text)),          share.text,    chance.text,
            dice_row_fraction(&row, DICE_EXACTLY, LONGEST_FRACTION), at_least.text, at_most.text};
        add_row(report->out, "td", cells, COUNT_OF(cells));
    }
    html_close(report->out, "table");
}

static bool write_report(Page *page, Writer *out, Error *error) {
    const Scene *scene = &page->workspace->scenes[SCENE_DICE];
    const Simulation *run = scene->simulation;
    const DiceExact *exact = dice_shown_answer(scene);
    const DiceMatch *match = run->state;
    const DiceRules *rules = match->rules;
    Report report;
    report_begin(&report, page, tr_dice_text(rules, &rules->title), out, error);
    html_element(out, "h2", tr("Rules"));
    for (size_t i = 0; i < rules->texts.count; i++) {
        html_element(out, "p", tr_dice_text(rules, &rules->texts.items[i]));
    }
    report.ok = structogram_print_svg(rules, tr, out, error);

    add_tree(&report, &((const DiceScene *)scene->data)->tree, rules);
    if (!rules->only_shows) {
        add_result(&report, match, exact);
    }
    add_fair_value(&report, &((const DiceScene *)scene->data)->finder, rules);
    for (int i = 0; i < rules->shown_count; i++) {
        add_shown(&report, (ShownView){match, exact, i, DICE_EXACTLY});
    }

    Notes notes = {0};
    simulation_add_notes(run, &notes);
    report_add_notes(&report, &notes);
    html_element(out, "h2", tr("Method"));
    html_element(out, "p",
                 tr_message(MESSAGE("Games played: %" PRId64 ", with seed %" PRId64
                                    ". To repeat them, open the project's .run file.",
                                    match->tally.games, setup_seed(&run->setup))));
    report_add_source(&report, run->setup.name, run->setup.text);
    return report_end(&report);
}

const Export dice_report_export = {N_("Save report"), ".html", write_report};

static bool write_table(Page *page, Writer *out, Error *error) {
    const Scene *scene = &page->workspace->scenes[SCENE_DICE];
    writer_print(out, CSV_BYTE_ORDER_MARK);
    dice_write_shown_csv(out, scene->simulation->state, dice_shown_answer(scene),
                         csv_style_for(*tr(".")));
    return writer_check(out, error);
}

const Export dice_table_export = {N_("Save table"), ".csv", write_table};
