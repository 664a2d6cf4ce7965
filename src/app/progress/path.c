#include "app/progress/path.h"

#include "platform/clock.h"
#include "run/models/world.h"
#include "run/score.h"

#include <string.h>

const Chapter chapters[CHAPTERS] = {
    {N_("First steps"), {"challenge-road", "challenge-lights", "challenge-crossing"}},
    {N_("Lights"), {"challenge-roundabout", "challenge-wave", "challenge-gridlock"}},
    {N_("Buses"), {"challenge-stops", "challenge-bus-lane", "challenge-buses"}},
    {N_("Streets"), {"challenge-slip", "challenge-bypass", "challenge-braess"}},
    {N_("Crowds"), {"challenge-doors", "challenge-flu", "challenge-bridge"}},
    {N_("Scripts"), {"challenge-post", "challenge-signal", "challenge-driver"}},
};

const char *path_challenge_at(int place) {
    return place >= 0 && place < PATH_LENGTH
               ? chapters[place / CHAPTER_LENGTH].names[place % CHAPTER_LENGTH]
               : NULL;
}

int path_place_of(const char *name) {
    for (int place = 0; place < PATH_LENGTH; place++) {
        if (strcmp(name, path_challenge_at(place)) == 0) {
            return place;
        }
    }
    return NONE;
}

bool is_game_map(const BundledFile *file) {
    return strstr(file->text, "\n[mayor]") != NULL;
}

int64_t seed_of_the_day(void) {
    char date[TIMESTAMP_SIZE];
    int64_t seed;
    local_timestamp(date);
    date[strcspn(date, "-")] = '\0';
    return text_to_integer(date, &seed) ? seed : DEFAULT_SEED;
}

const BundledFile *map_of_the_day(int64_t seed) {
    int64_t maps = 0;
    for (size_t i = 0; i < bundled_file_count; i++) {
        maps += is_game_map(&bundled_files[i]);
    }
    int64_t wanted = seed % MAX(maps, 1);
    for (size_t i = 0; i < bundled_file_count; i++) {
        if (is_game_map(&bundled_files[i]) && wanted-- == 0) {
            return &bundled_files[i];
        }
    }
    return NULL;
}

const BundledFile *bundled_task_of(const Simulation *run) {
    const BundledFile *file =
        simulation_attempt(run) ? bundle_find(run->setup.name, ".town") : NULL;
    if (!file || !score_check_task(run, file->text, &(Error){0})) {
        return NULL;
    }
    const World *world = simulation_world(run);
    return world->mayor || world->now.seed == scenario_world(&world->scenario)->seed ? file : NULL;
}
