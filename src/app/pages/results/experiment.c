/* Runs the page's comparison in the background, and tells whether its answer still holds. */
#include "app/pages/results/results.h"
#include "base/hash.h"
#include "base/text.h"

/* The towns to run. They borrow their strings. */
typedef struct Towns {
    const char *names[MAX_VARIANTS + 1], *texts[MAX_VARIANTS + 1];
    size_t count;
} Towns;

static Towns list_towns(const Page *page) {
    const Results *results = page->data;
    const Project *project = &page->workspace->session->project;
    Towns towns = {0};
    int present = results_present_variant(page);
    for (int i = 0; !results->design.varies && i < project->variant_count; i++) {
        if (!results->design.only_first || i == 0 || i == present) {
            towns.names[towns.count] = project->variants[i].name;
            towns.texts[towns.count++] = project->variants[i].text;
        }
    }
    if (results->design.varies || present == NONE) {
        towns.names[towns.count] = tr("Present town");
        towns.texts[towns.count++] = buffer_text(&results->present.text);
    }
    return towns;
}

static uint64_t hash_question(const Page *page) {
    const Results *results = page->data;
    Towns towns = list_towns(page);
    uint64_t hash =
        hash_integer(design_hash(&results->design), page_scene(page)->simulation->setup.seed);
    for (size_t i = 0; i < towns.count; i++) {
        hash = hash_text(hash_text(hash, towns.names[i]), towns.texts[i]);
    }
    return hash;
}

bool results_are_current(const Page *page) {
    const Results *results = page->data;
    return results->experiment && results->experiment->question == hash_question(page);
}

const Comparison *results_finished(const Results *results) {
    const Experiment *experiment = results->experiment;
    return experiment && !experiment->job && experiment->comparison.values ? &experiment->comparison
                                                                           : NULL;
}

const Comparison *results_comparison(const Page *page) {
    return results_are_current(page) ? results_finished(page->data) : NULL;
}

void results_list_figures(const Results *results, Quantities *quantities) {
    quantities->word_label = tr_data;
    if (results->present.state) {
        quantities_add(quantities, &results->present.state->world);
    }
    const Comparison *comparison = results_finished(results);
    if (comparison && !results->is_stale) {
        *quantities = comparison->quantities;
    }
}

const Quantity *results_choose(const Results *results, const Quantities *quantities) {
    const Quantity *chosen = quantities_find(quantities, results->figure);
    return chosen ? chosen : &quantities->items[0];
}

const Quantity *results_quantity(const Page *page) {
    return results_choose(page->data, &results_finished(page->data)->quantities);
}

const StreetCounts *results_streets(const Page *page) {
    return &((const Results *)page->data)->experiment->streets;
}

typedef struct Progress {
    Job *job;
    size_t runs;
} Progress;

static bool is_canceled(void *context) {
    return job_is_canceled(((Progress *)context)->job);
}

static bool count_run(void *context, size_t run, Error *error) {
    (void)run, (void)error;
    Progress *progress = context;
    job_set_progress(progress->job, ++progress->runs);
    return true;
}

static void do_runs(void *context, Job *job) {
    Experiment *experiment = context;
    Comparison *comparison = &experiment->comparison;
    SweepCallbacks callbacks = {is_canceled, count_run, &(Progress){job, 0}};
    /* The figures hold without the map of their difference. */
    if (comparison_run(comparison, processor_count(), callbacks, &experiment->failure) &&
        comparison->values &&
        !street_counts_take(&experiment->streets, comparison, callbacks, &experiment->failure)) {
        street_counts_destroy(&experiment->streets);
    }
}

void results_drop_experiment(Results *results) {
    if (results->experiment) {
        job_end(results->experiment->job);
        comparison_destroy(&results->experiment->comparison);
        street_counts_destroy(&results->experiment->streets);
    }
    free(results->experiment);
    results->experiment = NULL;
}

void results_forget(Page *page) {
    Results *results = page->data;
    results_drop_experiment(results);
    results->design = (Design){0};
    results->figure[0] = '\0';
    results->present.version = 0; /* so that the design is fitted again */
}

static bool start_experiment(const Page *page, Experiment *experiment, Error *error) {
    const Results *results = page->data;
    Comparison *comparison = &experiment->comparison;
    Towns towns = list_towns(page);
    bool ok = true;
    for (size_t i = 0; ok && i < towns.count; i++) {
        Candidate *candidate = &comparison->candidates[comparison->count++];
        text_format(candidate->name, sizeof candidate->name, "%s", towns.names[i]);
        candidate->x = NAN;
        ok = sweep_add_scenario(&comparison->sweep, candidate->name, towns.texts[i], error);
    }
    comparison->quantities.word_label = tr_data;
    comparison->sweep.first_seed = page_scene(page)->simulation->setup.seed;
    if (!ok || !design_apply(&results->design, &results->present.state->world, comparison, error)) {
        return false;
    }
    experiment->question = hash_question(page);
    experiment->runs = comparison->count * comparison->sweep.seeds;
    experiment->job = job_start(do_runs, experiment, error);
    return experiment->job != NULL;
}

bool results_compare(const Page *page, Error *error) {
    Results *results = page->data;
    results_drop_experiment(results);
    results->list = LIST_NONE;
    results->experiment = calloc(1, sizeof *results->experiment);
    bool ok = (results->experiment || FAIL_NO_MEMORY(error)) &&
              start_experiment(page, results->experiment, error);
    if (!ok) {
        results_drop_experiment(results);
    }
    return ok;
}
