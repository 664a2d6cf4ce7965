/* Plays whole games with each of the scripted players, and prints a table of their scores. Fails
 * unless better engineering wins. */
#include "players.h"

#include "base/bundle.h"
#include "run/models/world.h"
#include "run/score.h"

#include <stdio.h>

enum { SEEDS = 20, LAST_FRAME = 20000 };

typedef struct Contestant {
    const char *name;
    unsigned skills;
    int rival;     /* the row that it has to beat, or NONE */
    double factor; /* by which its mean score has to be higher */
} Contestant;

static const char *const maps[] = {"mayor", "mayor-islands", "mayor-lakes"};

static const Contestant contestants[] = {
    {"does nothing", 0, NONE, 0},
    {"joins each house with the least new road", JOINS, 0, 1},
    {"joins each house by the most direct road", JOINS | DIRECT, 0, 1},
    {"least road, and a ring road", JOINS | RING_ROAD, 1, 1},
    {"least road, and bus lines", JOINS | BUSES, 1, 1},
    {"least road, and priority", JOINS | PRIORITY, 1, 1},
    {"least road, and lights", JOINS | LIGHTS, 1, 1},
    {"least road, and roundabouts", JOINS | ROUNDABOUTS, 1, 1},
    {"least road, lights, bus lines and a ring road", JOINS | LIGHTS | BUSES | RING_ROAD, 2, 2},
};

static bool play(const char *map, int seed, unsigned skills, double *score, double *frames,
                 Error *error) {
    Simulation game = {.model = &world_model, .setup.seed = seed};
    bool ok = setup_set_source(&game.setup, map, bundle_find(map, ".town")->text, error) &&
              simulation_start(&game, error) && play_mayor(&game, skills, LAST_FRAME, error);
    *score += ok ? score_of(&game).value / SEEDS : 0;
    *frames += (double)game.frame / SEEDS;
    simulation_destroy(&game);
    return ok;
}

int main(void) {
    double scores[COUNT_OF(contestants)][COUNT_OF(maps)] = {0};
    bool passed = true;
    printf("| Mean trips (and frames) of %d seeds, for a player who | `%s` | `%s` | `%s` |\n"
           "|---|---|---|---|\n",
           SEEDS, maps[0], maps[1], maps[2]);
    for (size_t row = 0; row < COUNT_OF(contestants); row++) {
        Contestant player = contestants[row];
        printf("| %s |", player.name);
        for (size_t map = 0; map < COUNT_OF(maps); map++) {
            double frames = 0;
            Error error;
            for (int seed = 1; seed <= SEEDS; seed++) {
                if (!play(maps[map], seed, player.skills, &scores[row][map], &frames, &error)) {
                    (void)fprintf(stderr, "%s\n", message_text(&error.message));
                    return 1;
                }
            }
            bool wins = player.rival == NONE ||
                        scores[row][map] > player.factor * scores[player.rival][map];
            printf(" %.0f (%.0f)%s |", scores[row][map], frames, wins ? "" : " TOO LOW");
            passed &= wins;
        }
        printf("\n");
    }
    return !passed;
}
