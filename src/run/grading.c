#include "run/grading.h"

#include "base/hash.h"
#include "base/text.h"
#include "dice/match.h"
#include "platform/files.h"
#include "run/models/world.h"
#include "run/session.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

const char *const validity_words[] = {
    [UNCHECKED] = N_("not checked"),
    [VALID] = N_("yes"),
    [INVALID_UNREADABLE] = N_("unreadable"),
    [INVALID_DAMAGED] = N_("damaged"),
    [INVALID_SCENARIO] = N_("not the scenario"),
    [INVALID_TOO_LONG] = N_("too long"),
};

void grade_forget(Grade *grade) {
    *grade = (Grade){.path = grade->path, .score.value = NAN};
}

static bool add_file(Grades *grades, const char *path, Error *error) {
    for (size_t i = 0; i < grades->count; i++) {
        if (strcmp(grades->items[i].path, path) == 0) {
            grade_forget(&grades->items[i]);
            return true;
        }
    }
    if (grades->count == MAX_GRADES) {
        return FAIL(error, "up to %d files can be graded at once", MAX_GRADES);
    }
    Grade grade = {.path = strdup(path)};
    grade_forget(&grade);
    if (!grade.path || !ARRAY_PUSH(grades, grade)) {
        free(grade.path);
        return FAIL_NO_MEMORY(error);
    }
    return true;
}

/* Learning platforms give each pupil a folder, so it looks `depth` folders further down. One of
 * those that cannot be listed gets a row, and stops no other. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than `depth`
static bool add_folder(Grades *grades, const char *folder, int depth, bool *found, Error *error) {
    char *names = folder_list(folder, error);
    if (!names) {
        *found = true;
        return add_file(grades, folder, error);
    }
    const char *slash = text_ends_with(folder, "/") ? "" : "/";
    bool ok = true;
    for (char *rest = names, *name; ok && (name = text_split(&rest, '/')) && *name;) {
        char path[PATH_SIZE];
        if (path_is_folder(text_format(path, sizeof path, "%s%s%s", folder, slash, name))) {
            ok = depth == 0 || add_folder(grades, path, depth - 1, found, error);
        } else if (session_is_recording(path)) {
            *found = true;
            ok = add_file(grades, path, error);
        }
    }
    free(names);
    return ok;
}

bool grades_add(Grades *grades, const char *path, Error *error) {
    bool found = false;
    return path_is_folder(path) ? add_folder(grades, path, 1, &found, error) &&
                                      (found || FAIL_AT(error, path, 0, "holds no .run file"))
                                : add_file(grades, path, error);
}

void grades_free(Grades *grades) {
    for (size_t i = 0; i < grades->count; i++) {
        free(grades->items[i].path);
    }
    ARRAY_FREE(grades);
}

static int64_t seed_of(const Simulation *run) {
    return run->model == &world_model ? simulation_world(run)->now.seed : setup_seed(&run->setup);
}

static uint64_t hash_settings(const Setup *setup) {
    uint64_t hash = 0;
    for (size_t i = 0; i < setup->settings.count; i++) {
        hash = hash_text(hash, setup->settings.items[i]);
    }
    return hash;
}

static bool check_start(const Simulation *run, const Simulation *task, Error *error) {
    const Attempt *attempt = simulation_attempt(run);
    if (attempt && attempt->bad_setting[0]) {
        return FAIL(error, "the challenge does not allow --set %s", attempt->bad_setting);
    }
    if (!task) {
        return true;
    }
    if (run->model != task->model) {
        return FAIL(error, "it shows another scene");
    }
    /* In a challenge, a --set that is allowed is a way of playing it. */
    return score_check_task(run, task->setup.text, error) &&
           (seed_of(run) == seed_of(task) ||
            FAIL(error, "its seed is %" PRId64 ", not %" PRId64, seed_of(run), seed_of(task))) &&
           (attempt || hash_settings(&run->setup) == hash_settings(&task->setup) ||
            FAIL(error, "its --set options differ"));
}

/* A challenge that was saved early is run to its end, since the changes alone decide the score.
 * After being canceled, the error is ERROR_INTERRUPTED. */
static bool replay(Simulation *run, Grader grader, Error *error) {
    while (simulation_can_step(run) &&
           (simulation_attempt(run) || run->frame < simulation_replay_end(run))) {
        if (grader.canceled(grader.context)) {
            *error = (Error){.kind = ERROR_INTERRUPTED};
            return false;
        }
        if (!simulation_step(run, error)) {
            return false;
        }
    }
    return true;
}

static ChallengeStanding standing_of(const Simulation *run) {
    return attempt_standing(simulation_attempt(run), simulation_world(run));
}

static RulesVersion rules_of(const Simulation *run) {
    return run->setup.rules == RULES_TODAY ? (RulesVersion)NEWEST_RULES : run->setup.rules;
}

/* A file names its own rules. Other ones than the task's are fine if they give the same score. */
static bool check_rules(const Simulation *run, Grader grader, Error *error) {
    if (!grader.task || !simulation_attempt(run) || rules_of(run) == rules_of(grader.task)) {
        return true;
    }
    Simulation again = {0};
    bool ok = simulation_copy_unstarted(&again, run, error);
    again.setup.rules = rules_of(grader.task);
    ok = ok && simulation_start(&again, error) && replay(&again, grader, error);
    if (ok) {
        ChallengeStanding a = standing_of(run);
        ChallengeStanding b = standing_of(&again);
        ok = (a.stars == b.stars && (a.score == b.score || (isnan(a.score) && isnan(b.score)))) ||
             FAIL(error, "it was made with another version, whose rules give another score");
    }
    simulation_destroy(&again);
    return ok;
}

static void explain_score(Message *note, const Simulation *run, ChallengeStanding standing) {
    const Condition *condition = &simulation_attempt(run)->challenge.condition;
    switch (standing.eligibility) {
    case INELIGIBLE_LATE:
        message_append(note, "no stars, since something was changed after the start");
        break;
    case INELIGIBLE_NO_SCORE:
        message_append(note, "time ran out before there was a result");
        break;
    case INELIGIBLE_CONDITION:
        message_append(note,
                       condition->at_most ? N_("no stars, since %s must be at most %.10g")
                                          : N_("no stars, since %s must be at least %.10g"),
                       condition->figure, condition->bound);
        break;
    case INELIGIBLE_SETTING:
    case ELIGIBLE:
        if (simulation_replay_end(run) < run->frame) {
            message_append(note, "saved at frame %" PRId64 ", and run to its end",
                           simulation_replay_end(run));
        }
        break;
    }
}

static void score(Grade *grade, const Simulation *run, const Simulation *task) {
    if (!simulation_attempt(run)) {
        message_append(&grade->note, "it is no challenge, so it has no score");
        return;
    }
    grade->score = score_of(run);
    explain_score(&grade->note, run, standing_of(run));
    grade->start_hash = hash_integer(score_hash_task(run), seed_of(run));
    grade->changes_hash = hash_settings(&run->setup) ^ score_hash_script(run, run->setup.text) ^
                          (task ? score_hash_script(run, task->setup.text) : 0);
    for (size_t i = 0; i < simulation_command_count(run); i++) {
        LoggedCommand command = simulation_command(run, i);
        grade->changes_hash = hash_bytes(hash_integer(grade->changes_hash, command.frame),
                                         command.text, strlen(command.text));
    }
}

/* A pupil's own project has no file's name, so it goes by its title. */
static const char *scenario_of(const Simulation *run) {
    const char *title = NULL;
    if (run->model == &world_model) {
        title = scenario_world(&simulation_world(run)->scenario)->title;
    } else if (run->model == &dice_model) {
        title = ((const DiceMatch *)run->state)->rules->title.text;
    }
    return title && strcmp(run->setup.name, NEW_PROJECT) == 0 ? title : run->setup.name;
}

/* Opens the file into the session. The error says why it is not valid. */
static Validity judge(Grade *grade, Session *session, Grader grader, Error *error) {
    if (!path_is_plain_file(grade->path) || !session_is_recording(grade->path)) {
        error_set(error, path_exists(grade->path) ? N_("it is no .run file")
                                                  : N_("there is no such file"));
        return INVALID_UNREADABLE;
    }
    if (file_size(grade->path) > (int64_t)MAX_GRADED_MIB << 20) {
        error_set(error, "only files of up to %d MiB are graded", MAX_GRADED_MIB);
        return INVALID_TOO_LONG;
    }
    SessionRequest request = session_request();
    request.name = grade->path;
    bool opened = session_open(session, &request, error);
    memcpy(grade->name, session->project.author, sizeof grade->name);
    if (!opened) {
        return error->kind == ERROR_INPUT ? INVALID_DAMAGED : INVALID_UNREADABLE;
    }
    /* A pupil may have looked at another scene before saving. */
    Simulation *town = &session->simulations[SCENE_WORLD];
    Simulation *run = simulation_attempt(town) ? town : session_top(session);
    text_format(grade->scenario, sizeof grade->scenario, "%s", scenario_of(run));
    if (!check_start(run, grader.task, error)) {
        return INVALID_SCENARIO;
    }
    if (simulation_replay_end(run) > MAX_GRADED_FRAMES) {
        error_set(error, "only runs of up to %d frames are graded", MAX_GRADED_FRAMES);
        return INVALID_TOO_LONG;
    }
    if (!replay(run, grader, error)) {
        /* A mistake in a script, after all that was recorded, is no fault of the file's. */
        if (run->failed && error_line(error) > 0 && run->frame >= simulation_replay_end(run)) {
            grade->note = error->message;
            return VALID;
        }
        return error->kind == ERROR_INPUT ? INVALID_DAMAGED : INVALID_UNREADABLE;
    }
    if (!check_rules(run, grader, error)) {
        return INVALID_SCENARIO;
    }
    score(grade, run, grader.task);
    return VALID;
}

void grade_check(Grade *grade, Grader grader) {
    Session session = {0};
    Error error = {0};
    grade_forget(grade);
    grade->validity = judge(grade, &session, grader, &error);
    if (error.kind == ERROR_INTERRUPTED) {
        grade_forget(grade);
    } else if (grade->validity != VALID) {
        grade->note = error.message;
    }
    session_destroy(&session);
}

static bool have_same_changes(const Grade *a, const Grade *b) {
    return a != b && a->score.exists && b->score.exists && a->start_hash == b->start_hash &&
           a->changes_hash == b->changes_hash;
}

Message *grades_remark(const Grades *grades, size_t row, Message *remark) {
    const Grade *grade = &grades->items[row];
    const char *separator = grade->note.count ? "; " : "";
    *remark = grade->note;
    if (grade->score.exists && grade->changes_hash == 0) {
        return message_append(remark, "%s%p", separator, MESSAGE("nothing was changed"));
    }
    for (size_t i = 0; i < grades->count; i++) {
        const Grade *other = &grades->items[i];
        if (have_same_changes(grade, other)) {
            /* A whole class may have used one name, each in a folder of their own. */
            const char *name = path_name(other->path);
            name = strcmp(name, path_name(grade->path)) == 0 ? other->path : name;
            return message_append(remark, "%s%p", separator,
                                  MESSAGE("the same changes as in %s", name));
        }
    }
    return remark;
}

int grades_rank(const Grades *grades, size_t row) {
    const Grade *grade = &grades->items[row];
    int rank = grade->score.counts;
    for (size_t i = 0; rank > 0 && i < grades->count; i++) {
        const Grade *other = &grades->items[i];
        rank += other->start_hash == grade->start_hash && score_beats(other->score, grade->score);
    }
    return rank;
}

int grade_compare(const Grade *a, const Grade *b) {
    if (a->score.exists != b->score.exists) {
        return b->score.exists - a->score.exists;
    }
    if (a->start_hash != b->start_hash) {
        return a->start_hash < b->start_hash ? -1 : 1;
    }
    return score_beats(b->score, a->score) - score_beats(a->score, b->score);
}

bool grades_are_mixed(const Grades *grades) {
    const Grade *first = NULL;
    for (size_t i = 0; i < grades->count; i++) {
        const Grade *grade = &grades->items[i];
        first = first || !grade->score.exists ? first : grade;
        if (grade->score.exists && grade->start_hash != first->start_hash) {
            return true;
        }
    }
    return false;
}
