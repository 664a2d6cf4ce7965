#include "run/models/world.h"
#include "support/suite.h"

static const char commented[] = "# Mine.\n[cars] ; few\ncount = 2\ndawdle = 0.2 # lazy\n\n"
                                "[events]\n1 paint 0,0 T\n\n[map] # small\n....\n>>>>\n....\n";

static Simulation open_town(const char *text, const char *setting) {
    Error error;
    Simulation town = {.model = &world_model, .setup = {.seed = SEED_UNSET, .may_be_draft = true}};
    ASSERT_OK(setup_set_source(&town.setup, "test.town", text, &error));
    ASSERT_OK(!setting || setup_add_setting(&town.setup, setting, &error));
    ASSERT_OK(simulation_start(&town, &error));
    town.snapshots.budget = SNAPSHOT_BUDGET;
    return town;
}

static void play(Simulation *town, const char *command, int frames) {
    Error error;
    ASSERT_OK(!command || simulation_apply(town, command, &error));
    for (int frame = 0; frame < frames; frame++) {
        ASSERT_OK(simulation_step(town, &error));
    }
}

static const char *printed(const Simulation *town) {
    Error error;
    Buffer text = {0};
    ASSERT_OK(town_file_print(town, &text, &error));
    return kept(buffer_take(&text, &error));
}

static const World *world_of(const Simulation *town) {
    return &((const WorldState *)town->state)->world;
}

START_TEST(an_undone_edit_leaves_no_trace) {
    Error error;
    Simulation edited = open_town(commented, "world.wrap=x");
    Simulation plain = open_town(commented, "world.wrap=x");
    play(&edited, "add person 1,0", 64);
    play(&edited, "add bus 3,1", 100);
    ASSERT_OK(simulation_undo(&edited, &error));
    ck_assert_int_eq(edited.frame, 64);
    play(&edited, NULL, 100);
    play(&plain, "add person 1,0", 164);
    ck_assert_uint_eq(simulation_hash(&edited), simulation_hash(&plain));
    simulation_destroy(&edited);
    simulation_destroy(&plain);
}
END_TEST

START_TEST(a_reset_moves_the_edits_to_the_start) {
    Error error;
    Simulation late = open_town(commented, NULL);
    Simulation early = open_town(commented, NULL);
    play(&late, NULL, 5);
    play(&late, "switch 0,0", 5);
    play(&late, "fill 0,2 3,2 ~", 70);
    ASSERT_OK(simulation_reset(&late, &error));
    play(&early, "fill 0,2 3,2 ~", 0);
    ck_assert_uint_eq(simulation_hash(&late), simulation_hash(&early));
    ck_assert_uint_eq(late.history.commands.count, 1);
    ck_assert_int_eq(late.history.commands.items[0].frame, 0);
    simulation_destroy(&late);
    simulation_destroy(&early);
}
END_TEST

START_TEST(a_saved_town_has_the_edits_and_keeps_its_comments) {
    Simulation town = open_town(commented, "cars.density=0.25");
    play(&town, "set cars.dawdle 0.35", 3);
    play(&town, "fill 1,2 2,2 #", 0);
    play(&town, "add person 3,0", 0);
    const char *text = printed(&town);
    ck_assert_str_eq(text, "# Mine.\n[cars] ; few\ndensity = 0.25\n# count = 2\n"
                           "dawdle = 0.35 # lazy\n\n[events]\n1 paint 0,0 T\n\n[people]\n\n"
                           "[events]\n0 add person 3,0\n\n[map] # small\n....\n>>>>\n.##.\n");
    Error error;
    Simulation again = open_town(text, NULL);
    ck_assert_str_eq(printed(&again), text);
    ASSERT_OK(simulation_reset(&town, &error));
    play(&town, NULL, 9);
    play(&again, NULL, 9);
    ck_assert_mem_eq(&world_of(&again)->crowd.parties[2].people.items[0].at,
                     &world_of(&town)->crowd.parties[3].people.items[0].at, sizeof(Point));
    simulation_destroy(&again);
    simulation_destroy(&town);
}
END_TEST

START_TEST(a_half_built_town_opens_only_as_a_draft) {
    Simulation town = open_town("[cars]\ncount = 6\n[generate]\nlength = 8\n", NULL);
    play(&town, "erase 4,0 7,0", 0);
    const char *text = printed(&town);
    ck_assert_str_eq(text, "[cars]\ncount = 6\n# [generate]\n# length = 8\n\n[world]\nwrap = x\n\n"
                           "[map]\n>>>>....\n");
    Simulation draft = open_town(text, NULL);
    ASSERT_CONTAINS(error_text(&world_of(&draft)->draft_error), "3,0");
    ck_assert_uint_eq(traffic_count(&world_of(&draft)->traffic), 4);
    Error error;
    draft.setup.may_be_draft = false;
    ck_assert_ptr_null(world_model.create(&draft.setup, &error));
    ASSERT_CONTAINS(error_text(&error), "3,0");
    simulation_destroy(&draft);
    simulation_destroy(&town);
}
END_TEST

TEST_SUITE("edits", an_undone_edit_leaves_no_trace, a_reset_moves_the_edits_to_the_start,
           a_saved_town_has_the_edits_and_keeps_its_comments,
           a_half_built_town_opens_only_as_a_draft)
