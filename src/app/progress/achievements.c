#include "app/progress/achievements.h"

#include "app/progress/path.h"
#include "base/hash.h"
#include "platform/reader.h"
#include "platform/user_data.h"
#include "run/models/world.h"
#include "run/recording.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static const char FIRST_LINE[] = "gridtown-progress 1";
static const char LAST_LINE[] = "end";

enum { MAX_BESTS = 1000 };

static bool data_path(char out[PATH_SIZE], const char *name, Error *error) {
    char folder[PATH_SIZE];
    return user_data_folder(folder, error) && text_format(out, PATH_SIZE, "%s/%s", folder, name);
}

static bool run_path(char out[PATH_SIZE], const char *name, Error *error) {
    char file[PATH_SIZE];
    return data_path(out, text_format(file, sizeof file, "best/%s.run", name), error);
}

static Best *find(const Achievements *achievements, const char *name) {
    for (size_t i = 0; i < achievements->bests.count; i++) {
        if (strcmp(achievements->bests.items[i].name, name) == 0) {
            return &achievements->bests.items[i];
        }
    }
    return NULL;
}

const Best *achievements_best(const Achievements *achievements, const char *name) {
    return find(achievements, name);
}

static bool put(Achievements *achievements, const Best *best, Error *error) {
    Best *old = find(achievements, best->name);
    if (old) {
        *old = *best;
    }
    return old || ARRAY_PUSH(&achievements->bests, *best) || FAIL_NO_MEMORY(error);
}

/* One that would be written back with an exponent could not be read again. */
static bool read_score(const char *word, double *score) {
    char written[32];
    return text_to_decimal(word, score) &&
           !strchr(text_format(written, sizeof written, "%.15g", *score), 'e');
}

static bool read_best(char *line, Best *best) {
    const char *name = text_word(&line);
    int64_t stars;
    int64_t rewound;
    *best = (Best){.score = {.exists = true, .is_final = true, .counts = true}};
    text_format(best->name, sizeof best->name, "%s", name);
    bool ok = strlen(name) < sizeof best->name && text_to_integer(text_word(&line), &stars) &&
              stars >= 0 && stars <= MAX_STARS &&
              read_score(text_word(&line), &best->score.value) &&
              text_to_integer(text_word(&line), &best->seed) &&
              text_to_integer(text_word(&line), &rewound) && !*text_word(&line);
    best->score.stars = ok ? (int)stars : 0;
    best->score.rewound = ok && rewound;
    return ok;
}

/* Takes the lines that can be read, even from a damaged text. */
static bool read_bests(Achievements *achievements, Lines lines, bool *is_whole, Error *error) {
    char *line = lines_next(&lines);
    *is_whole = line && strcmp(line, FIRST_LINE) == 0;
    while ((line = lines_next(&lines)) && strcmp(line, LAST_LINE) != 0) {
        Best best;
        bool is_best = read_best(line, &best) && lines.number <= MAX_BESTS;
        *is_whole &= is_best;
        if (is_best && !put(achievements, &best, error)) {
            return false;
        }
    }
    *is_whole &= line && !lines_next(&lines);
    return true;
}

static bool write_bests(const Achievements *achievements, Error *error) {
    char path[PATH_SIZE];
    Writer out = {0};
    if (!user_data_folder(path, error) || !make_folder(path, error) ||
        !data_path(path, "progress", error) || !writer_open(&out, path, error)) {
        return false;
    }
    writer_print(&out, "%s\n", FIRST_LINE);
    for (size_t i = 0; i < achievements->bests.count; i++) {
        const Best *best = &achievements->bests.items[i];
        writer_print(&out, "%s %d %.15g %" PRId64 " %d\n", best->name, best->score.stars,
                     best->score.value, best->seed, best->score.rewound);
    }
    writer_print(&out, "%s\n", LAST_LINE);
    return writer_close(&out, error) && user_data_commit(path, error);
}

/* Gives the file the first free name, and writes a new one with what could be read. */
static bool set_aside(Achievements *achievements, const char *path, Error *error) {
    char aside[PATH_SIZE];
    int number = 1;
    while (path_exists(text_format(aside, sizeof aside, "%s-damaged-%d", path, number))) {
        number++;
    }
    achievements->is_kept =
        (rename(path, aside) == 0 || FAIL_ON_FILE(error, errno, path, "cannot be written")) &&
        user_data_commit(aside, error);
    return achievements->is_kept && write_bests(achievements, error) &&
           FAIL(error,
                "Your progress file was damaged. What could be read is back, and the file "
                "is kept as %s.",
                aside);
}

/* Another window may have added to the file. One that cannot be read is never written. */
static bool load(Achievements *achievements, Error *error) {
    char path[PATH_SIZE];
    user_data_refresh();
    achievements->is_kept = data_path(path, "progress", error);
    if (!achievements->is_kept || !path_exists(path)) {
        return achievements->is_kept;
    }
    char *text = read_text_file(path, error);
    bool is_whole = false;
    achievements->is_kept = text ? read_bests(achievements, (Lines){text, 0}, &is_whole, error)
                                 : error->kind == ERROR_INPUT;
    free(text);
    return achievements->is_kept && (is_whole || set_aside(achievements, path, error));
}

bool achievements_keep(Achievements *achievements, Error *error) {
    bool was_asked = achievements->was_asked;
    achievements->was_asked = true;
    return was_asked || load(achievements, error);
}

void achievements_free(Achievements *achievements) {
    ARRAY_FREE(&achievements->bests);
}

static bool write_run(const Session *session, const char *name, Error *error) {
    Session town = *session;
    town.top = SCENE_WORLD;
    town.project.variant_count = 0;
    char path[PATH_SIZE];
    Writer out = {0};
    bool ok = data_path(path, "best", error) && make_folder(path, error) &&
              run_path(path, name, error) && writer_open(&out, path, error) &&
              recording_write_brief(&town, &out, error) && writer_close(&out, error) &&
              user_data_commit(path, error);
    writer_discard(&out);
    return ok;
}

/* A new day begins its own count. */
static bool is_better(const Achievements *achievements, const Best *best) {
    const Best *old = find(achievements, best->name);
    return !old || score_beats(best->score, old->score) ||
           (strcmp(best->name, BEST_OF_THE_DAY) == 0 && best->seed != old->seed);
}

/* `session` has the run, or is NULL. */
static bool offer(Achievements *achievements, const Best *best, const Session *session, bool *taken,
                  Error *error) {
    bool ok = !achievements->is_kept || load(achievements, error);
    *taken = is_better(achievements, best);
    if (!*taken) {
        return ok;
    }
    if (!put(achievements, best, error)) {
        return false;
    }
    if (achievements->is_kept && !(write_bests(achievements, error) &&
                                   (!session || write_run(session, best->name, error)))) {
        error_prefix(error, "Your progress could not be kept: ");
        return false;
    }
    return ok;
}

/* A short run can begin anew and end again between two pictures. */
static uint64_t hash_ending(const Simulation *run) {
    uint64_t hash = hash_integer(simulation_edits_hash(run), run->frame);
    return hash_text(hash, run->setup.text) | 1;
}

bool achievements_follow(Achievements *achievements, const Session *session, Error *error) {
    const Simulation *run = &session->simulations[SCENE_WORLD];
    bool has_ended = !run->failed && simulation_attempt(run) && !simulation_can_step(run);
    uint64_t ending = has_ended ? hash_ending(run) : 0;
    bool is_due = has_ended && ending != achievements->ending && simulation_replay_end(run) == 0;
    achievements->is_new_best &= ending == achievements->ending;
    achievements->ending = ending;
    const BundledFile *task = is_due ? bundled_task_of(run) : NULL;
    if (!task) {
        return true;
    }
    Best best = {.score = score_of(run), .seed = simulation_world(run)->now.seed};
    if (!best.score.counts || (is_game_map(task) ? best.score.value : best.score.stars) == 0) {
        return true;
    }
    text_format(best.name, sizeof best.name, "%s", task->name);
    bool ok = offer(achievements, &best, session, &achievements->is_new_best, error);
    if (ok && best.seed == seed_of_the_day() && task == map_of_the_day(best.seed)) {
        text_format(best.name, sizeof best.name, BEST_OF_THE_DAY);
        ok = offer(achievements, &best, session, &achievements->is_new_best, error);
    }
    return ok;
}

static Best win_over(const char *bot) {
    Best win = {.score = {.exists = true, .counts = true, .stars = 1, .value = 1}};
    text_format(win.name, sizeof win.name, BOT_PREFIX "%s", bot);
    return win;
}

bool achievements_has_beaten(const Achievements *achievements, const char *bot) {
    Best win = win_over(bot);
    return find(achievements, win.name) != NULL;
}

bool achievements_beat(Achievements *achievements, const char *bot, Error *error) {
    Best win = win_over(bot);
    return offer(achievements, &win, NULL, &(bool){false}, error);
}

bool achievements_find_run(const Achievements *achievements, const char *name,
                           char out[PATH_SIZE]) {
    return achievements->is_kept && run_path(out, name, &(Error){0}) && path_is_plain_file(out);
}

bool achievements_own_file(const char *path) {
    char folder[PATH_SIZE];
    return data_path(folder, "best", &(Error){0}) && path_is_in(path, folder);
}
