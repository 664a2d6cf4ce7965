#include "app/dice/solver.h"

#include "base/hash.h"

#include <SDL.h>
#include <string.h>

static uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text) + 1);
}

static uint64_t question_of(const Setup *setup) {
    uint64_t hash = hash_text(hash_text(0, setup->name), setup->text);
    for (size_t i = 0; i < setup->settings.count; i++) {
        hash = hash_text(hash, setup->settings.items[i]);
    }
    return hash;
}

static bool is_canceled(void *context) {
    DiceSolver *solver = context;
    return SDL_AtomicGet(&solver->canceled);
}

static void solve(DiceSolver *solver) {
    DiceBudget budget = {.steps = DICE_FULL_STEPS, .canceled = is_canceled, .context = solver};
    solver->solved = dice_exact_solve(solver->rules, budget, &solver->exact, &solver->refusal);
}

static int solve_in_background(void *context) {
    DiceSolver *solver = context;
    solve(solver);
    SDL_AtomicSet(&solver->done, 1);
    return 0;
}

static void start(DiceSolver *solver, const Setup *setup) {
    DiceSource source = {setup->name, setup->text, (const char *const *)setup->settings.items,
                         setup->settings.count, setup->rules};
    solver->rules = dice_rules_create(&source, &solver->refusal);
    if (!solver->rules) {
        return;
    }
    if (!SDL_WasInit(SDL_INIT_VIDEO)) {
        solve(solver);
        return;
    }
    solver->thread = SDL_CreateThread(solve_in_background, "dice solver", solver);
    if (!solver->thread) {
        error_set(&solver->refusal, "cannot start a thread: %s", SDL_GetError());
    }
}

static void join(DiceSolver *solver) {
    SDL_WaitThread(solver->thread, NULL);
    solver->thread = NULL;
}

bool dice_solver_ask(DiceSolver *solver, const Setup *setup) {
    uint64_t question = question_of(setup);
    if (!solver->started || solver->question != question) {
        dice_solver_stop(solver);
        solver->started = true;
        solver->question = question;
        start(solver, setup);
    }
    if (SDL_AtomicGet(&solver->done)) {
        join(solver);
    }
    if (solver->thread) {
        /* A window in which nothing moves draws only after an event, and it has to ask again. The
         * push fails only if the queue is full, which serves as well. */
        (void)SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    }
    return !solver->thread;
}

void dice_solver_stop(DiceSolver *solver) {
    SDL_AtomicSet(&solver->canceled, 1);
    join(solver);
    if (solver->solved) {
        dice_exact_free(&solver->exact);
    }
    dice_rules_destroy(solver->rules);
    *solver = (DiceSolver){0};
}
