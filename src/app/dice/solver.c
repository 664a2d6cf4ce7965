#include "app/dice/dice_scene.h"

#include "base/hash.h"
#include "base/text.h"

#include <string.h>

static uint64_t hash_game(const Setup *setup) {
    uint64_t hash = hash_text(hash_text((uint64_t)setup->rules, setup->name), setup->text);
    for (size_t i = 0; i < setup->settings.count; i++) {
        hash = hash_text(hash, setup->settings.items[i]);
    }
    return hash;
}

static DiceSource source_of(const Setup *setup) {
    return (DiceSource){.file = setup->name,
                        .text = setup->text,
                        .settings = (const char *const *)setup->settings.items,
                        .setting_count = setup->settings.count,
                        .rules_version = setup->rules};
}

static bool is_canceled(void *job) {
    return job && job_is_canceled(job);
}

static void solve(void *context, Job *job) {
    DiceSolver *solver = context;
    DiceBudget budget = {.steps = DICE_FULL_STEPS, .canceled = is_canceled, .context = job};
    solver->solved = dice_exact_solve(solver->rules, budget, &solver->exact, &solver->refusal);
}

void dice_solver_update(DiceSolver *solver, const Setup *setup, bool wait) {
    uint64_t game = hash_game(setup);
    if (!solver->started || solver->game != game) {
        DiceSource source = source_of(setup);
        dice_solver_stop(solver);
        solver->started = true;
        solver->game = game;
        solver->rules = dice_rules_create(&source, &solver->refusal);
        if (solver->rules && wait) {
            solve(solver, NULL);
        } else if (solver->rules) {
            solver->job = job_start(solve, solver, &solver->refusal);
        }
    }
    if (solver->job && job_is_done(solver->job)) {
        job_end(solver->job);
        solver->job = NULL;
    }
}

void dice_solver_stop(DiceSolver *solver) {
    job_end(solver->job);
    if (solver->solved) {
        dice_exact_free(&solver->exact);
    }
    dice_rules_destroy(solver->rules);
    *solver = (DiceSolver){0};
}

static void find_fair(void *context, Job *job) {
    FairFinder *finder = context;
    DiceSource source = source_of(&finder->setup);
    DiceBudget budget = {.steps = DICE_FULL_STEPS, .canceled = is_canceled, .context = job};
    finder->found = dice_fair_find(&source, finder->param, budget, &finder->fair, &finder->refusal);
}

bool fair_finder_start(FairFinder *finder, const Setup *setup, const char *param, Error *error) {
    fair_finder_stop(finder);
    text_format(finder->param, sizeof finder->param, "%s", param);
    finder->game = hash_game(setup);
    if (!setup_copy(&finder->setup, setup, error) ||
        !(finder->job = job_start(find_fair, finder, error))) {
        fair_finder_stop(finder);
        return false;
    }
    return true;
}

void fair_finder_update(FairFinder *finder, const Setup *setup) {
    if (*finder->param && finder->game != hash_game(setup)) {
        fair_finder_stop(finder);
    } else if (finder->job && job_is_done(finder->job)) {
        job_end(finder->job);
        finder->job = NULL;
    }
}

void fair_finder_stop(FairFinder *finder) {
    job_end(finder->job);
    if (finder->found) {
        dice_fair_free(&finder->fair);
    }
    setup_free(&finder->setup);
    *finder = (FairFinder){0};
}
