/* How a sweep gathers notes, with a model whose notes are known beforehand. */
#include "run/models/world.h"
#include "support/models.h"
#include "sweep/results.h"
#include "sweep/resume.h"

static Error error;

static void add_notes(const void *state, Notes *notes) {
    Figures figures = {0};
    world_model.summarize(state, &figures);
    int seed = (int)figures_find(&figures, "seed")->integer;
    int cars = (int)figures_find(&figures, "vehicles")->integer;
    if (seed == 3) {
        notes_add(notes, "a.town", 7, "odd %p", MESSAGE("by %.1f%s", 0.5, ""));
    }
    notes_add(notes, "a.town", 2, "odd %p", MESSAGE("by %.1f%s", 0.5, ""));
    if (cars == 20 && seed > 1) {
        notes_add(notes, NULL, 0, "%d stand", seed);
        notes_add(notes, NULL, 0, "%d stand", 10 * seed);
    }
}

static const char *german(const char *id) {
    return strcmp(id, "odd %p") == 0 ? "seltsam %p" : strcmp(id, ".") == 0 ? "," : id;
}

static bool always(void *context) {
    (void)context;
    return true;
}

static bool keep(void *context, size_t run, Error *failure) {
    void **both = context;
    return resume_file_add(both[0], both[1], run, failure);
}

/* A line for each note. The runs stay in a resume file, for a later sweep that is canceled. */
static const char *notes_of(size_t shard, size_t shards, int threads, bool (*canceled)(void *)) {
    Sweep sweep = {.frames = 3, .first_seed = 1, .seeds = 4, .shard = shard, .shards = shards};
    Model model = world_model;
    model.add_notes = add_notes;
    ResumeFile resume = {0};
    Notes notes = {0};
    ASSERT_OK(sweep_add_scenario(&sweep, "ring", NULL, &error) &&
              sweep_add(&sweep, "cars.count=10,20", true, &error) && sweep_open(&sweep, &error));
    sweep.model = &model;
    ASSERT_OK(resume_file_name(&resume, formatted("%d", threads), &sweep, &error) &&
              resume_file_open(&resume, &sweep, &error));
    ASSERT_OK(sweep_run(&sweep, threads,
                        (SweepCallbacks){canceled, keep, (void *[]){&resume, &sweep}}, &error));
    ck_assert_uint_eq(sweep_count(&sweep, false), 0);
    ASSERT_OK(sweep_add_notes(&sweep, &notes, &error));
    const char *lines = notes_text(&notes, german);
    resume_file_close(&resume, true);
    sweep_destroy(&sweep);
    return lines;
}

START_TEST(each_comes_once_with_any_threads_and_after_a_resume) {
    const char *expected =
        "a.town:2: seltsam by 0,5\n"
        "in 2 of 8 runs, first in run 3 (cars.count=10, seed 3): a.town:7: seltsam by 0,5\n"
        "in 3 of 8 runs, first in run 6 (cars.count=20, seed 2): 2 stand\n"
        "in 3 of 8 runs, first in run 6 (cars.count=20, seed 2): 20 stand\n";
    ck_assert_str_eq(notes_of(0, 1, 1, NULL), expected);
    ck_assert_str_eq(notes_of(0, 1, 5, NULL), expected);
    ck_assert_str_eq(notes_of(0, 1, 5, always), expected);
}

START_TEST(a_shard_counts_its_own_runs) {
    ck_assert_str_eq(notes_of(0, 4, 1, NULL), "a.town:2: seltsam by 0,5\n");
    ck_assert_str_eq(notes_of(3, 4, 1, NULL),
                     "a.town:2: seltsam by 0,5\n"
                     "in 1 of 2 runs, first in run 8 (cars.count=20, seed 4): 4 stand\n"
                     "in 1 of 2 runs, first in run 8 (cars.count=20, seed 4): 40 stand\n");
    ck_assert_str_eq(notes_of(8, 9, 1, NULL), "");
}

TEST_SUITE("sweep notes", each_comes_once_with_any_threads_and_after_a_resume,
           a_shard_counts_its_own_runs)
