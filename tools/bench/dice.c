/* `make bench-dice`: the speed of the solver and of play, and the verdict's false alarms. Each time
 * is the best of a few runs. */
#include "base/bundle.h"
#include "dice/exact.h"
#include "dice/match.h"
#include "dice/summary.h"

#include <stdio.h>
#include <time.h>

enum { RUNS = 5, CRAPS_GAMES = 50000000, SEEDS = 400, TRIAL_GAMES = 100000, LOOK_EVERY = 100 };

typedef struct Times {
    double wall, cpu;
} Times;

static double seconds(clockid_t clock) {
    struct timespec now;
    return clock_gettime(clock, &now) == 0 ? (double)now.tv_sec + (double)now.tv_nsec / 1e9 : NAN;
}

static Times now(void) {
    return (Times){seconds(CLOCK_MONOTONIC), seconds(CLOCK_PROCESS_CPUTIME_ID)};
}

static void keep_best(Times *best, Times start) {
    Times end = now();
    *best = (Times){MIN(best->wall, end.wall - start.wall), MIN(best->cpu, end.cpu - start.cpu)};
}

static DiceSource bundled(const char *name, const char *const *settings, size_t count) {
    return (DiceSource){name, bundle_find(name, ".dice")->text, settings, count, RULES_TODAY, 0};
}

static bool time_solver(const char *label, DiceSource source, Error *error) {
    Times best = {INFINITY, INFINITY};
    double mean = NAN;
    for (int run = 0; run < RUNS; run++) {
        Times start = now();
        DiceExact exact;
        DiceRules *rules = dice_rules_create(&source, error);
        bool ok =
            rules && dice_exact_solve(rules, (DiceBudget){.steps = DICE_FULL_STEPS}, &exact, error);
        dice_rules_destroy(rules);
        if (!ok) {
            return false;
        }
        keep_best(&best, start);
        mean = exact.means[DICE_A].value;
        dice_exact_free(&exact);
    }
    return printf("%-28s %7.3f s wall %7.3f s CPU   mean %+.12f\n", label, best.wall, best.cpu,
                  mean) > 0;
}

static bool time_creation(Error *error) {
    double slowest = 0;
    for (size_t i = 0; i < bundled_file_count; i++) {
        const char *name = bundled_files[i].name;
        if (bundle_find(name, ".dice") != &bundled_files[i]) {
            continue;
        }
        Times best = {INFINITY, INFINITY};
        for (int run = 0; run < RUNS; run++) {
            Times start = now();
            DiceMatch *match =
                dice_match_create(&(DiceMatchSetup){.source = bundled(name, NULL, 0)}, error);
            if (!match) {
                return false;
            }
            keep_best(&best, start);
            dice_match_destroy(match);
        }
        slowest = MAX(slowest, best.wall);
    }
    return printf("%-28s %7.3f s wall\n", "slowest start of a match", slowest) > 0;
}

/* One draw for both dice, from the same generator. */
static int throw_two_dice(RandomStream *random) {
    unsigned draw = (unsigned)dice_draw(random, 36);
    return (int)(draw / 6 + draw % 6 + 2);
}

static int64_t plain_craps(uint64_t seed) {
    RandomStream random = {.key = random_mix(seed)};
    int64_t gain = 0;
    for (int game = 0; game < CRAPS_GAMES; game++) {
        int point = throw_two_dice(&random);
        if (point == 7 || point == 11) {
            gain++;
        } else if (point == 2 || point == 3 || point == 12) {
            gain--;
        } else {
            int sum;
            do {
                sum = throw_two_dice(&random);
            } while (sum != point && sum != 7);
            gain += sum == point ? 1 : -1;
        }
    }
    return gain;
}

static bool ruled_craps(int64_t seed, int threads, int64_t *gain, Error *error) {
    DiceMatchSetup setup = {bundled("craps", NULL, 0), seed, CRAPS_GAMES, 0};
    DiceMatch *match = dice_match_create(&setup, error);
    bool ok = match;
    while (ok && !dice_match_finished(match)) {
        ok = dice_match_play(match, CRAPS_GAMES, threads, error);
        *gain = match->tally.gain;
    }
    dice_match_destroy(match);
    return ok;
}

/* The three take turns, so that a busy spell of the machine hits them alike. */
static bool time_craps(Error *error) {
    static const char *const labels[] = {"craps, plain C loop", "craps, rule file",
                                         "craps, rule file, 2 threads"};
    Times best[] = {{INFINITY, INFINITY}, {INFINITY, INFINITY}, {INFINITY, INFINITY}};
    int64_t gains[COUNT_OF(best)] = {0};
    bool ok = true;
    for (int run = 0; ok && run < RUNS; run++) {
        for (int threads = 0; ok && threads <= 2; threads++) {
            Times start = now();
            if (threads == 0) {
                gains[0] = plain_craps((uint64_t)run);
            } else {
                ok = ruled_craps(run, threads, &gains[threads], error);
            }
            keep_best(&best[threads], start);
        }
    }
    for (size_t i = 0; ok && i < COUNT_OF(best); i++) {
        ok = printf("%-28s %7.3f s wall %7.3f s CPU   mean %+.5f, %3.0f M games/s, %.2f of plain\n",
                    labels[i], best[i].wall, best[i].cpu, (double)gains[i] / CRAPS_GAMES,
                    CRAPS_GAMES / best[i].wall / 1e6, best[0].wall / best[i].wall) > 0;
    }
    return ok;
}

static bool count_false_alarms(DiceSource source, Error *error) {
    int alarms = 0;
    bool ok = true;
    for (int seed = 1; ok && seed <= SEEDS; seed++) {
        DiceMatch *match =
            dice_match_create(&(DiceMatchSetup){source, seed, TRIAL_GAMES, 0}, error);
        bool alarm = false;
        for (ok = match; ok && !alarm && !dice_match_finished(match);) {
            ok = dice_match_play(match, match->tally.games + LOOK_EVERY, 1, error);
            DiceFinding finding = dice_match_finding(match, 0);
            alarm = finding.favored || finding.harmed;
        }
        alarms += alarm;
        dice_match_destroy(match);
    }
    return ok && printf("false alarms, %-14s %d of %d\n", source.file, alarms, SEEDS) > 0;
}

static const DiceSource success_pool = {
    .file = "a pool", .text = "roll r = 30d12\npay count(r >= 8) - count(r, 1) from B to A"};

/* Each side's best die that is not above its skill counts. */
static const DiceSource opposed_pools = {
    .file = "two pools",
    .text = "roll a = 4d20\nroll b = 4d20\nbest_a = 0\nbest_b = 0\nk = 4\n"
            "while k >= 1\n"
            "if high(a, k) <= 14\nbest_a = high(a, k)\nend\n"
            "if high(b, k) <= 12\nbest_b = high(b, k)\nend\n"
            "k = k - 1\nend\n"
            "pay (best_a > best_b) - (best_b > best_a) from B to A"};

int main(void) {
    static const char *const armies[] = {"attackers=30", "defenders=30"};
    const DiceSource coin = {.file = "a coin", .text = "roll r = d2\npay 2 * r - 3 from B to A"};
    const DiceSource three = {.file = "3 players", .text = "players 3\nroll r = d3\nwin r"};
    const DiceSource six = {.file = "6 players", .text = "players 6\nroll r = d6\nwin r"};
    Error error;
    error_set(&error, "standard output cannot be written");
    bool ok = time_solver("exact battle, 30 v 30", bundled("battle", armies, 2), &error) &&
              time_solver("exact Pig to 100", bundled("pig", NULL, 0), &error) &&
              time_solver("exact pool, 30d12", success_pool, &error) &&
              time_solver("exact opposed pools, 4d20", opposed_pools, &error) &&
              time_creation(&error) && time_craps(&error) && count_false_alarms(coin, &error) &&
              count_false_alarms(bundled("longshot", NULL, 0), &error) &&
              count_false_alarms(bundled("ruin", NULL, 0), &error) &&
              count_false_alarms(three, &error) && count_false_alarms(six, &error);
    return ok ? 0 : 1 + (fprintf(stderr, "bench-dice: %s\n", error_text(&error)) < 0);
}
