/* The report on a dice game. */
#include "app/results/exports.h"

#include "app/dice/dice_scene.h"
#include "app/results/report.h"
#include "output/structogram_svg.h"
#include "view/dice/panels.h"
#include "view/translate.h"

#include <inttypes.h>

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
    report.ok = structogram_print_svg(rules, out, error);

    html_element(out, "h2", tr("Result"));
    html_open(out, "div class=pair");
    dice_verdict_draw(&report.ui, report_begin_picture(&report, REPORT_HALF, 180), match);
    report_add_picture(&report, tr("The games say"));
    dice_mean_chart_draw(&report.ui, report_begin_picture(&report, REPORT_HALF, 180), match, exact);
    report_add_picture(&report, tr("A plot of the run"));
    if (exact) {
        dice_exact_draw(&report.ui, report_begin_picture(&report, REPORT_HALF, 110), exact);
        report_add_picture(&report, tr("The exact answer"));
    }
    html_close(out, "div");

    Notes notes = {0};
    simulation_add_notes(run, &notes);
    report_add_notes(&report, &notes);
    html_element(out, "h2", tr("Method"));
    html_element(
        out, "p",
        tr_message(MESSAGE("Games played: %" PRId64 ", with seed %" PRId64
                           ". To repeat them, open the project's .run file.",
                           match->tally.games,
                           run->setup.seed == SEED_UNSET ? DEFAULT_SEED : run->setup.seed)));
    report_add_source(&report, run->setup.name, run->setup.text);
    return report_end(&report);
}

const Export dice_report_export = {N_("Save the report"), ".html", write_report};
