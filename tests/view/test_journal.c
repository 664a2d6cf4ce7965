#include "app/world/world_scene.h"
#include "base/bundle.h"
#include "support/suite.h"

enum { FRAMES = 700 };

static Error error;

static Simulation start(const Model *model, const char *name, size_t budget) {
    Simulation simulation = {.model = model, .setup.seed = SEED_UNSET, .snapshots.budget = budget};
    ASSERT_OK(setup_set_source(&simulation.setup, name, bundle_find(name, NULL)->text, &error));
    ASSERT_OK(simulation_start(&simulation, &error));
    return simulation;
}

static void run_to(Simulation *simulation, int64_t frame) {
    while (simulation->frame < frame) {
        ASSERT_OK(simulation_step(simulation, &error));
    }
}

/* Plays on, with `command` at frames with and without a snapshot, then seeks all over the run. */
static void check_seeks(Simulation *simulation, const char *const commands[3]) {
    uint64_t hashes[FRAMES + 1];
    const int64_t command_frames[] = {0, 128, 301};
    for (int64_t frame = 0; frame <= FRAMES; frame++) {
        run_to(simulation, frame);
        for (size_t i = 0; commands && i < COUNT_OF(command_frames); i++) {
            ASSERT_OK(frame != command_frames[i] ||
                      simulation_apply(simulation, commands[i], &error));
        }
        hashes[frame] = simulation_hash(simulation);
    }
    const int64_t visits[] = {699, 0, 128, 127, 129, 640, 301, 300, 302, 64, 1, FRAMES};
    for (size_t i = 0; i < 2 * COUNT_OF(visits); i++) {
        int64_t frame = visits[i % COUNT_OF(visits)];
        ASSERT_OK(simulation_seek(simulation, frame, i < COUNT_OF(visits) ? 0 : 5, &error));
        ck_assert_int_eq(simulation->frame, frame);
        ck_assert_uint_eq(simulation_hash(simulation), hashes[frame]);
    }
    ck_assert_uint_le(simulation->snapshots.bytes, simulation->snapshots.budget);
    simulation_destroy(simulation);
}

START_TEST(every_frame_comes_back_with_its_commands_within_any_budget) {
    const char *const commands[] = {"set cars.dawdle 0.4", "paint 20,5 #", "set cars.max_speed 1"};
    const size_t budgets[] = {SNAPSHOT_BUDGET, 20000, 1};
    for (size_t i = 0; i < COUNT_OF(budgets); i++) {
        Simulation town = start(&world_model, "town", budgets[i]);
        check_seeks(&town, commands);
    }
}
END_TEST

START_TEST(every_bundled_file_can_be_rewound) {
    for (size_t i = 0; i < bundled_file_count; i++) {
        if (strcmp(bundled_files[i].extension, ".script") == 0) {
            continue; /* a bot waits for its opponent; app/test_own_bot.c gives it one */
        }
        bool is_town = strcmp(bundled_files[i].extension, ".town") == 0;
        Simulation simulation =
            start(is_town ? &world_model : &dice_model, bundled_files[i].name, SNAPSHOT_BUDGET);
        run_to(&simulation, 100);
        uint64_t hash = simulation_hash(&simulation);
        run_to(&simulation, 110);
        ASSERT_OK(simulation_seek(&simulation, 100, 1, &error));
        ck_assert_msg(simulation_hash(&simulation) == hash, "%s differs", bundled_files[i].name);
        simulation_destroy(&simulation);
    }
}
END_TEST

START_TEST(a_command_in_the_past_starts_a_new_future_and_leaves_a_ghost) {
    Simulation town = start(&world_model, "town", SNAPSHOT_BUDGET);
    Journal *journal = kept(calloc(1, sizeof *journal));
    journal_begin(journal, &town);
    run_to(&town, 200);
    ASSERT_OK(simulation_apply(&town, "set cars.dawdle 0", &error));
    ck_assert_uint_eq(journal->replaced.samples.count, 0);
    run_to(&town, 400);
    Metrics old = *series_sample(&journal->series, 350);
    ASSERT_OK(journal_seek(journal, &town, 100, &error));
    ASSERT_OK(simulation_apply(&town, "set cars.dawdle 1", &error));
    ck_assert_int_eq(town.furthest, 100);
    ck_assert_ptr_null(series_sample(&journal->series, 101));
    run_to(&town, 400);
    ASSERT_OK(journal_seek(journal, &town, 399, &error));

    Simulation straight = start(&world_model, "town", 0);
    run_to(&straight, 100);
    ASSERT_OK(simulation_apply(&straight, "set cars.dawdle 1", &error));
    run_to(&straight, 399);
    ck_assert_uint_eq(simulation_hash(&town), simulation_hash(&straight));
    ck_assert_mem_eq(series_sample(&journal->replaced, 350), &old, sizeof old);
    ck_assert_float_eq(series_sample(&journal->series, 399)->of[METRIC_VEHICLE_SPEED],
                       (float)((WorldState *)straight.state)->latest.vehicle_speed);

    ASSERT_OK(simulation_reset(&town, &error));
    ck_assert_int_eq(town.furthest, 0);
    ck_assert_uint_eq(town.snapshots.kept.count, 0);
    journal_destroy(journal);
    simulation_destroy(&town);
    simulation_destroy(&straight);
}
END_TEST

START_TEST(the_lane_and_the_footprints_are_the_same_after_a_seek) {
    Simulation towns[2];
    Journal *journals = kept(calloc(2, sizeof *journals));
    for (int i = 0; i < 2; i++) {
        towns[i] = start(&world_model, "town", SNAPSHOT_BUDGET);
        journals[i].footprints.wanted = true;
        journal_begin(&journals[i], &towns[i]);
        run_to(&towns[i], i ? 900 : 450);
    }
    ASSERT_OK(journal_seek(&journals[1], &towns[1], 450, &error));
    ck_assert_int_gt(journals[0].lane.watched.length, 0);
    for (int64_t frame = 450; frame > 450 - RECENT_FRAMES; frame--) {
        ck_assert_mem_eq(lane_log_row(&journals[0].lane, frame),
                         lane_log_row(&journals[1].lane, frame),
                         (size_t)journals[0].lane.watched.length * sizeof(int16_t));
    }
    ck_assert_mem_eq(journals[0].footprints.visits, journals[1].footprints.visits,
                     (size_t)grid_size(&((WorldState *)towns[0].state)->world.scenario.grid));
    for (int i = 0; i < 2; i++) {
        journal_destroy(&journals[i]);
        simulation_destroy(&towns[i]);
    }
}
END_TEST

/* A bus does not fit between the two junctions, so they become one, and all slots move. */
START_TEST(the_watched_lane_outlasts_the_first_bus) {
    Simulation town = {.model = &world_model, .setup.seed = SEED_UNSET};
    ASSERT_OK(setup_set_source(&town.setup, "a.town",
                               "[cars]\nat = 1,0\nmax_speed = 1\ndawdle = 0\n[map]\n"
                               ">>>>>>>>>>>>\n............\n>>>>+>>+>>>>\n",
                               &error));
    ASSERT_OK(simulation_start(&town, &error));
    Journal *journal = kept(calloc(1, sizeof *journal));
    journal_begin(journal, &town);
    ASSERT_OK(simulation_apply(&town, "add bus 11,2", &error));
    run_to(&town, 4);
    ck_assert_int_eq(journal->lane.watched.length, 12);
    for (int place = 0; place < 12; place++) {
        ck_assert_int_eq(lane_log_row(&journal->lane, 4)[place], place == 1 + 4 ? 1 : LANE_EMPTY);
    }
    journal_destroy(journal);
    simulation_destroy(&town);
}
END_TEST

TEST_SUITE("rewind", the_watched_lane_outlasts_the_first_bus,
           every_frame_comes_back_with_its_commands_within_any_budget,
           every_bundled_file_can_be_rewound,
           a_command_in_the_past_starts_a_new_future_and_leaves_a_ghost,
           the_lane_and_the_footprints_are_the_same_after_a_seek)
