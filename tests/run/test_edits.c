#include "base/bundle.h"
#include "base/text.h"
#include "run/models/world.h"
#include "support/town.h"
#include "world/editing/editing.h"

static const char commented[] = "# Mine.\n[cars] ; few\ncount = 2\ndawdle = 0.2 # lazy\n\n"
                                "[events]\n1 paint 0,0 T\n\n[map] # small\n....\n>>>>\n....\n";

static Simulation open_town(const char *text, const char *setting) {
    Error error;
    Simulation town = {.model = &world_model, .setup = {.seed = SEED_UNSET, .may_be_draft = true}};
    ASSERT_OK(setup_set_source(&town.setup, "test.town", text, &error));
    ASSERT_OK(!setting || setup_add_setting(&town.setup, setting, &error));
    ASSERT_OK(simulation_start(&town, &error));
    simulation_keep_snapshots(&town);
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

/* Any of a kind, somewhere near the map's corner. It may be refused. */
static const char *random_edit(uint64_t key) {
    int x = (int)(random_key(key, 1) % 20);
    int y = (int)(random_key(key, 2) % 12);
    const char *edits[] = {
        formatted("road %d,%d %d,%d", x, y, x + 7, y),
        formatted("road %d,%d %d,%d", x, y, x, y + 5),
        formatted("erase %d,%d %d,%d", x, y, x + 1, y + 1),
        formatted("paint %d,%d %c", x, y, "#X.="[key / 16 % 4]),
        formatted("add %s %d,%d", key / 16 % 2 ? "car" : "person", x, y),
        formatted("set cars.dawdle 0.%d", x),
        formatted("switch %d,%d", x, y),
    };
    return edits[key % COUNT_OF(edits)];
}

/* The run without snapshots repeats every command from the start. */
static void check_undoing(const char *name, int pause, uint64_t seed) {
    Error error;
    Simulation quick = open_town(bundle_find(name, NULL)->text, NULL);
    Simulation plain = open_town(bundle_find(name, NULL)->text, NULL);
    plain.snapshots.budget = 0;
    play(&quick, NULL, pause);
    play(&plain, NULL, pause);
    for (size_t wanted = 33; wanted <= 34; wanted++) { /* the second time, other edits are kept */
        while (simulation_command_count(&quick) < wanted) {
            const char *edit = random_edit(random_mix(seed++));
            ck_assert(simulation_apply(&quick, edit, &error) ==
                      simulation_apply(&plain, edit, &error));
        }
        ASSERT_OK(simulation_undo(&quick, &error) && simulation_undo(&plain, &error));
        ck_assert_uint_eq(snapshots_find(&quick.snapshots, pause).commands, 32);
        play(&quick, NULL, 30);
        play(&plain, NULL, 30);
        ck_assert_uint_eq(simulation_hash(&quick), simulation_hash(&plain));
        ASSERT_OK(simulation_seek(&quick, pause + 20, 25, &error) &&
                  simulation_seek(&plain, pause + 20, 25, &error));
        ck_assert_uint_eq(simulation_hash(&quick), simulation_hash(&plain));
        ASSERT_OK(simulation_undo(&quick, &error) && simulation_undo(&plain, &error));
        ck_assert_uint_eq(simulation_hash(&quick), simulation_hash(&plain));
        ck_assert_uint_eq(quick.history.checksums.count, plain.history.checksums.count);
    }
    simulation_destroy(&quick);
    simulation_destroy(&plain);
}

START_TEST(snapshots_among_many_edits_change_nothing) {
    static const char *const names[] = {"town", "grid", "school-run"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        check_undoing(names[i], 0, 1000 * i);
        check_undoing(names[i], 64, 1000 * i + 500);
    }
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
                           "dawdle = 0.35 # lazy\n\n[events]\n1 paint 0,0 T\n\n[people]\n"
                           "also_at = 3,0\n\n[map] # small\n....\n>>>>\n.##.\n");
    Error error;
    Simulation again = open_town(text, NULL);
    ck_assert_str_eq(printed(&again), text);
    ASSERT_OK(simulation_reset(&town, &error));
    play(&town, NULL, 9);
    play(&again, NULL, 9);
    ck_assert_mem_eq(&simulation_world(&again)->crowd.groups[2].people.items[0].at,
                     &simulation_world(&town)->crowd.groups[3].people.items[0].at, sizeof(Point));
    simulation_destroy(&again);
    simulation_destroy(&town);
}
END_TEST

START_TEST(a_half_built_town_opens_only_as_a_draft) {
    Simulation town = open_town("[cars]\ncount = 8\n[generate]\nlength = 8\n", NULL);
    play(&town, "erase 4,0 7,0", 0);
    const char *text = printed(&town);
    ck_assert_str_eq(text, "[cars]\ncount = 4\n# [generate]\n# length = 8\n\n[world]\nwrap = x\n\n"
                           "[map]\n>>>>....\n");
    Simulation draft = open_town(text, NULL);
    ASSERT_CONTAINS(error_text(&simulation_world(&draft)->draft_error), "3,0");
    ck_assert_uint_eq(traffic_count(&simulation_world(&draft)->traffic), 4);
    Error error;
    draft.setup.may_be_draft = false;
    ck_assert_ptr_null(world_model.create(&draft.setup, &error));
    ASSERT_CONTAINS(error_text(&error), "3,0");
    simulation_destroy(&draft);
    simulation_destroy(&town);
}
END_TEST

#define STREET "[map]\n>>>>>>>>>>>>\n............\n...........X\n"
#define NEW_TOWN                                                                                   \
    "[world]\nwrap = both\n[cars]\n[buses]\nstops = all\n[people]\n[generate]\nkind = field\n"
#define DRILL "[people]\nbehavior = exit\ncount = 3\narea = 0,1,3,1\n[map]\n.....\n....X\n"

/* The text that is saved after these commands, which have ; between. It must give no note. */
static const char *saved(const char *text, const char *setting, const char *commands) {
    Simulation town = open_town(text, setting);
    char *rest = kept(strdup(commands));
    for (const char *command; (command = text_split(&rest, ';'));) {
        play(&town, command, 0);
    }
    text = printed(&town);
    Simulation again = open_town(text, NULL);
    for (SectionKind kind = SECTION_CARS; kind <= SECTION_PEOPLE; kind++) {
        ck_assert_int_eq(population_count(simulation_world(&again), kind),
                         population_count(simulation_world(&town), kind));
    }
    ck_assert_double_eq(scenario_world(&simulation_world(&again)->scenario)->frame_seconds,
                        scenario_world(&simulation_world(&town)->scenario)->frame_seconds);
    ck_assert_str_eq(printed(&again), text);
    Notes notes = {0};
    simulation_add_notes(&again, &notes);
    ck_assert_msg(notes.count == 0 || strstr(text, "behavior = exit"), "%s",
                  message_text(&notes.items[0]));
    simulation_destroy(&again);
    simulation_destroy(&town);
    return text;
}

static double figure_at_start(const char *text, const char *given, const char *name) {
    World *world = town_open(text, given);
    double figure = town_figure(world, NULL, name);
    town_close(world);
    return figure;
}

START_TEST(who_was_seen_is_saved_in_the_sections) {
    static const char *const cases[][3] = {
        {STREET, "populate cars 5", "[cars]\ncount = 5\n"},
        {STREET, "add bus 4,0;add bus 9,0", "[buses]\nalso_at = 4,0 9,0\n"},
        {STREET, "add person 1,1;populate people 4", "count = 3\nalso_at = 1,1\n"},
        {STREET, "add person 1,1;add person 2,1;remove 0", "[people]\nalso_at = 2,1\n"},
        {STREET, "add person 1,1;paint 1,1 #", "[people]\ncount = 1\n\n"},
        {"[cars]\ncount = 4\n" STREET, "remove 1", "count = 3\n"},
        {"[people]\ndensity = 1\n" STREET, "erase 0,1 11,1", "count = 11\n# density = 1\n"},
        {"[people]\ndensity = 0.5\n" STREET, "fill 0,0 11,0 .", "count = 12\n# density"},
        {"[people a]\nat = 1,1\n" STREET, "add person 2,1", "also_at = 2,1\nat = 1,1\n"},
        {"[people a]\nat = 1,1\n" STREET, "remove 0", "count = 0\n# at = 1,1\n"},
        {"[people]\n[events]\n0 populate people 9\n" STREET, "",
         "count = 9\n[events]\n# 0 populate"},
        {"[people a]\ncount = 1\n[people b]\ncount = 1\nbehavior = stand\n" STREET,
         "set people.speed 0.5", "[people a]\nspeed = 0.5\ncount = 1\n[people b]\ncount = 1\n"},
        {"[people]\ncount = 1\nbehavior = walk\ndirection = west\n" STREET,
         "set people.behavior wander", "# direction = west\n"},
        {NEW_TOWN, "road 0,4 46,4;set cars.max_speed 5", "count = 0\nmax_speed = 5\n"},
        {"[lights]\ngreen = 9\n[generate]\nkind = grid\n", "set lights.control adaptive",
         "# green = 9\n"},
        {"[generate]\nkind = grid\n", "set lights.at-5-5.green_ns 4;lights 5,5 off",
         "wrap = both\n\n[map]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_CONTAINS(saved(cases[i][0], NULL, cases[i][1]), cases[i][2]);
    }
    const char *mixed = saved(STREET, NULL, "add person 1,1;add person 5,2;populate people 7");
    World *world = town_open(mixed, "");
    ASSERT_AT(world, 1, 5, 2);
    town_close(world);
    ck_assert_double_eq(figure_at_start(mixed, "people.count=3", "people"), 3);
}

START_TEST(a_setting_for_those_whom_an_event_brought_is_saved) {
    Simulation town = open_town("[events]\n5 add person 1,1\n" STREET, NULL);
    play(&town, NULL, 6);
    play(&town, "set people.speed 0.5", 0);
    ASSERT_CONTAINS(printed(&town), "[people]\nspeed = 0.5\n");
    simulation_destroy(&town);
}

START_TEST(who_was_added_and_removed_among_newcomers_stays_away) {
    Error error;
    Simulation town = open_town("[cars]\ninflow = 0.5\n" STREET, NULL);
    play(&town, NULL, 40);
    int id = simulation_world(&town)->next_id;
    play(&town, formatted("add person 1,1 id=%d", id), 1);
    play(&town, formatted("remove %d", id), 1);
    ck_assert_ptr_null(strstr(printed(&town), "also_at"));
    ASSERT_OK(simulation_reset(&town, &error));
    ck_assert_int_eq(population_count(simulation_world(&town), SECTION_PEOPLE), 0);
    simulation_destroy(&town);
}

START_TEST(a_saved_town_names_no_plan_beside_its_map) {
    ck_assert_str_eq(saved(STREET, "world.map=plan.png", ""), STREET);
}

START_TEST(events_of_frame_0_that_place_actors_are_part_of_the_start) {
    const char *old =
        "[cars]\n[events]\n0 add bus 4,0\n0 add person 1,1\n0 populate cars 6\n" STREET;
    ck_assert_double_eq(figure_at_start(old, "", "vehicles"), 7);
    ck_assert_double_eq(figure_at_start(old, "", "people"), 1);
    World *world = town_open(old, "world.wrap=x cars.count=2 people.count=0");
    town_run(world, 3);
    ck_assert_double_eq(town_figure(world, NULL, "vehicles"), 3);
    ck_assert_double_eq(town_figure(world, NULL, "people"), 0);
    town_close(world);

    Error error;
    Simulation town = open_town(old, "world.wrap=x");
    play(&town, NULL, 70);
    uint64_t hash = simulation_hash(&town);
    play(&town, NULL, 9);
    ASSERT_OK(simulation_seek(&town, 70, 0, &error));
    ck_assert_uint_eq(simulation_hash(&town), hash);
    simulation_destroy(&town);
}

START_TEST(a_road_leaves_the_units_of_a_drill) {
    Error error;
    Simulation town = open_town(DRILL, NULL);
    play(&town, "lane 0,0 4,0", 70);
    play(&town, "add car 0,0", 1);
    ck_assert_double_eq(scenario_world(&simulation_world(&town)->scenario)->frame_seconds, 0.3);
    ASSERT_OK(simulation_undo(&town, &error));
    ck_assert_double_eq(scenario_world(&simulation_world(&town)->scenario)->frame_seconds, 0.3);
    simulation_destroy(&town);
    ck_assert_ptr_null(strstr(saved(DRILL, NULL, "lane 0,0 4,0"), "frame_seconds"));
    ASSERT_CONTAINS(saved(DRILL, NULL, "lane 0,0 4,0;add car 0,0"),
                    "cell_meters = 0.4\nframe_seconds = 0.3\n");
    World *world = town_open(saved(NEW_TOWN, NULL, "add person 0,0;road 0,4 46,4"), "");
    ck_assert_double_eq(scenario_world(&world->scenario)->cell_meters, 7.5);
    town_close(world);
}

static const char *refusal_of_draft(const char *text) {
    Error error = {0};
    Setup setup = {
        .name = kept(strdup("test.town")), .text = kept(strdup(text)), .may_be_draft = true};
    ck_assert_ptr_null(world_model.create(&setup, &error));
    ck_assert_str_eq(error_text(&error), town_refusal(text, ""));
    return formatted("%s", error_text(&error));
}

START_TEST(a_draft_keeps_the_limits_and_its_wishes) {
    const char *text = STREET;
    for (int i = 0; i < 17; i++) {
        text = formatted("[detector d%d]\nat = 0,0\n%s", i, text);
    }
    ASSERT_CONTAINS(refusal_of_draft(text), "test.town:34: too many detectors");
    ASSERT_CONTAINS(refusal_of_draft("[people]\ncount = 20000000\n[cars]\ncount = 1\n" STREET),
                    "too many actors");
    Simulation town = open_town("[cars]\ncount = 50\n[people]\ndensity = 0.1\n" STREET, NULL);
    ck_assert_int_eq(population_count(simulation_world(&town), SECTION_PEOPLE), 2);
    ASSERT_CONTAINS(printed(&town), "count = 50\n[people]\ndensity = 0.1\n");
    simulation_destroy(&town);
}

START_TEST(a_table_is_saved_as_plain_rows) {
    ck_assert_str_eq(saved("[map]\t\t\n#\t.\tX\t\n#\t.\t.\t\n", NULL, "paint 1,1 T"),
                     "[map]\t\t\n#.X\n#T.\n");
}

START_TEST(an_old_draft_with_too_many_detectors_runs_and_resets_within_its_totals) {
    const char *text = "[cars]\ncount = 1\n[map]\n>>>>>>\n";
    for (int i = 0; i < MAX_OLD_DETECTORS; i++) {
        text = formatted("[detector d%d]\nat = 0,0\n%s", i, text);
    }
    Simulation old = {.model = &world_model,
                      .setup = {.seed = SEED_UNSET, .rules = RULES_OF_1_0_0, .may_be_draft = true}};
    Error error;
    Figures figures = {0};
    ASSERT_OK(setup_set_source(&old.setup, "old.town", text, &error));
    ASSERT_OK(simulation_start(&old, &error) && simulation_step(&old, &error));
    simulation_measure(&old, &figures);
    ck_assert_ptr_nonnull(figures_find(&figures, "detector_d0_speed"));
    ASSERT_OK(simulation_reset(&old, &error));
    ck_assert_int_eq(old.frame, 0);

    text = formatted("[detector more]\nat = 0,0\n%s", text);
    ASSERT_OK(setup_set_source(&old.setup, "old.town", text, &error));
    ck_assert(!simulation_start(&old, &error));
    ASSERT_CONTAINS(error_text(&error), "too many detectors");
    simulation_destroy(&old);
}
END_TEST

TEST_SUITE("edits", who_was_seen_is_saved_in_the_sections,
           a_setting_for_those_whom_an_event_brought_is_saved,
           who_was_added_and_removed_among_newcomers_stays_away,
           a_saved_town_names_no_plan_beside_its_map,
           events_of_frame_0_that_place_actors_are_part_of_the_start,
           a_road_leaves_the_units_of_a_drill, a_draft_keeps_the_limits_and_its_wishes,
           a_table_is_saved_as_plain_rows, an_undone_edit_leaves_no_trace,
           snapshots_among_many_edits_change_nothing, a_reset_moves_the_edits_to_the_start,
           a_saved_town_has_the_edits_and_keeps_its_comments,
           a_half_built_town_opens_only_as_a_draft,
           an_old_draft_with_too_many_detectors_runs_and_resets_within_its_totals)
