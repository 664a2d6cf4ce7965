#include "base/bundle.h"
#include "run/simulation.h"
#include "support/suite.h"
#include "world/challenge/challenge.h"

static Error error;

/* Without dawdling, a lone car on a ring settles at its top speed. */
static const char ring[] = "[cars]\ncount = 1\nmax_speed = 1\ndawdle = 0\n"
                           "[challenge]\ntask = Faster.\nfigure = vehicle_speed\nframes = 20\n"
                           "warmup = 10\nstars = 2 3 4 # cells a frame\n"
                           "set = cars.max_speed=1:4 cars.overtake\n%s\n[generate]\n";

static const char room[] = "[people]\nat = 2,1\nbehavior = exit\ncrowding = off\n"
                           "[challenge]\ntask = Out.\nfigure = evacuation_seconds\nframes = 30\n"
                           "stars = 9 6 3\npaint = X\nover = #\ncells = 2\narea = 0,0,4,1\n"
                           "[map]\n#####\n#...#\n#####\n";

static bool try_start(Simulation *run, const char *text, const char *setting) {
    *run = (Simulation){.model = &world_model, .setup.seed = SEED_UNSET};
    run->snapshots.budget = SNAPSHOT_BUDGET;
    ASSERT_OK(setup_set_source(&run->setup, "test.town", text, &error));
    ASSERT_OK(!setting || setup_add_setting(&run->setup, setting, &error));
    return simulation_start(run, &error);
}

static Simulation start(const char *text, const char *setting) {
    Simulation run;
    ASSERT_OK(try_start(&run, text, setting));
    return run;
}

static void apply(Simulation *run, const char *command) {
    ASSERT_OK(simulation_apply(run, command, &error));
}

static const char *refusal(Simulation *run, const char *command) {
    uint64_t before = simulation_hash(run);
    ck_assert_msg(!simulation_apply(run, command, &error), "%s was taken", command);
    ck_assert_uint_eq(simulation_hash(run), before);
    return formatted("%s", error_text(&error));
}

/* NONE while it is null. */
static int stars(const Simulation *run) {
    Figures figures = {0};
    simulation_summarize(run, &figures);
    const Figure *figure = figures_find(&figures, "stars");
    ck_assert_ptr_nonnull(figure);
    return figure->missing ? NONE : (int)figure->integer;
}

static void run_to(Simulation *run, int64_t frame) {
    while (run->frame < frame && simulation_can_step(run)) {
        ck_assert_int_eq(stars(run), NONE);
        ASSERT_OK(simulation_step(run, &error));
    }
}

/* Runs to the end, and destroys the run. */
static int final_stars(Simulation *run) {
    while (simulation_can_step(run)) {
        ASSERT_OK(simulation_step(run, &error));
    }
    int earned = stars(run);
    simulation_destroy(run);
    return earned;
}

START_TEST(each_threshold_earns_a_star_and_only_at_the_end) {
    for (int speed = 1; speed <= 4; speed++) {
        Simulation run = start(formatted(ring, ""), NULL);
        apply(&run, formatted("set cars.max_speed %d", speed));
        run_to(&run, 100);
        ck_assert_int_eq(run.frame, 20);
        ck_assert_int_eq(final_stars(&run), speed - 1);
    }
}
END_TEST

START_TEST(settings_beyond_the_limit_are_refused_or_void_the_stars) {
    const char *allowed = "this challenge only lets you set cars.max_speed (1 to 4), cars.overtake";
    Simulation run = start(formatted(ring, ""), "cars.max_speed = 4");
    ck_assert_str_eq(refusal(&run, "set cars.max_speed 5"), allowed);
    ck_assert_str_eq(refusal(&run, "set cars.dawdle 0"), allowed);
    ck_assert_str_eq(refusal(&run, "paint 3,0 #"), allowed);
    apply(&run, "set cars.overtake off");
    ck_assert_int_eq(final_stars(&run), 3);
    const char *fouls[] = {"cars.max_speed=5", "cars.count=2", "challenge.stars=1 2 3"};
    for (size_t i = 0; i < COUNT_OF(fouls); i++) {
        run = start(formatted(ring, ""), fouls[i]);
        apply(&run, "set cars.max_speed 4");
        ck_assert_int_eq(final_stars(&run), 0);
    }
}
END_TEST

START_TEST(a_late_change_and_a_broken_condition_earn_nothing) {
    Simulation run = start(formatted(ring, ""), NULL);
    run_to(&run, 1);
    apply(&run, "set cars.max_speed 4");
    ck_assert_int_eq(final_stars(&run), 0);
    const char *conditions[] = {"vehicles >= 2", "vehicles<=0", "last_exit <= 5", "vehicles >= 1"};
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        run = start(formatted(ring, formatted("require = %s", conditions[i])), "cars.max_speed=4");
        ck_assert_int_eq(final_stars(&run), i == 3 ? 3 : 0);
    }
}
END_TEST

START_TEST(painting_has_a_budget_that_painting_back_restores) {
    const char *allowed =
        "this challenge only lets you paint 2 cells with 'X' over '#' from 0,0 to 4,1";
    Simulation run = start(room, NULL);
    ck_assert_str_eq(refusal(&run, "paint 1,1 X"), allowed);
    ck_assert_str_eq(refusal(&run, "paint 2,2 X"), allowed);
    ck_assert_str_eq(refusal(&run, "paint 2,0 ."), allowed);
    refusal(&run, "paint 9,9 X");
    ASSERT_CONTAINS(error_text(&error), "9,9");
    apply(&run, "paint 0,0 X");
    apply(&run, "paint 4,0 X");
    apply(&run, "paint 4,0 X");
    refusal(&run, "paint 2,0 X");
    ASSERT_CONTAINS(error_text(&error), "paint one back first");
    apply(&run, "paint 0,0 #");
    apply(&run, "paint 2,0 X");
    run_to(&run, 30);
    ck_assert_int_eq(run.frame, 1);
    ck_assert_int_eq(final_stars(&run), 3);
    run = start(room, NULL);
    ck_assert_int_eq(final_stars(&run), 0);
}
END_TEST

START_TEST(a_stop_is_only_paid_for_at_a_curb) {
    Simulation run = start(bundle_find("challenge-stops", ".town")->text, NULL);
    ASSERT_CONTAINS(refusal(&run, "paint 12,12 B"), "beside a road");
    apply(&run, "paint 7,10 B");
    simulation_destroy(&run);
}
END_TEST

/* A room of 4 by 4 cells has 12 of wall, and one of 5 by 4 has 14. */
START_TEST(rooms_and_roundabouts_keep_to_the_letters_and_the_budget) {
    Simulation run = start("[challenge]\ntask = Build.\nfigure = trips\nframes = 9\nstars = 1 2 3\n"
                           "paint = X#\ncells = 12\n[generate]\nkind = field\nwidth = 20\n"
                           "height = 20\n",
                           NULL);
    const char *refused[] = {"roundabout 9,9", "street 0,9 12,9", "oneway 0,9 5,9", "room 1,1 5,4"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        ASSERT_CONTAINS(refusal(&run, refused[i]), "12");
    }
    apply(&run, "room 1,1 4,4");
    refusal(&run, "paint 9,9 #");
    final_stars(&run);
}
END_TEST

START_TEST(shapes_pay_for_each_cell_and_actors_are_out_of_reach) {
    const char *refused[] = {"fill 0,0 2,0 X",    "fill 1,0 1,1 X", "lane 0,0 1,0",
                             "erase 2,1 2,1",     "remove 0",       "add person 1,1",
                             "populate people 0", "switch 1,1"};
    Simulation run = start(room, NULL);
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        refusal(&run, refused[i]);
        ASSERT_CONTAINS(error_text(&error), "this challenge only lets you paint 2 cells");
    }
    apply(&run, "fill 3,0 4,0 X");
    refusal(&run, "paint 2,0 X");
    apply(&run, "fill 0,0 4,0 #");
    apply(&run, "fill 1,0 2,0 X");
    ck_assert_int_eq(final_stars(&run), 3);
}
END_TEST

START_TEST(a_reset_makes_late_changes_fair_and_keeps_their_cost) {
    Simulation run = start(room, NULL);
    run_to(&run, 3);
    apply(&run, "fill 1,0 2,0 X");
    ASSERT_OK(simulation_reset(&run, &error));
    refusal(&run, "paint 3,0 X");
    ck_assert_int_eq(final_stars(&run), 3);
}
END_TEST

START_TEST(a_snapshot_keeps_the_budget_and_the_lateness) {
    Simulation run = start(bundle_find("challenge-doors", ".town")->text, NULL);
    run_to(&run, 1);
    for (int y = 4; y < 10; y++) {
        apply(&run, formatted("paint 41,%d X", y));
    }
    run_to(&run, 80);
    ASSERT_OK(simulation_seek(&run, 70, 0, &error));
    refusal(&run, "paint 41,20 X");
    ASSERT_CONTAINS(error_text(&error), "paint one back first");
    ck_assert_int_eq(final_stars(&run), 0);
}
END_TEST

START_TEST(each_mistake_names_its_line) {
    const char *cases[][2] = {
        {"figure = flwo", ":4: the summary has no figure 'flwo'; did you mean 'flow'?"},
        {"stars = 1 2", ":4: stars takes three numbers"},
        {"stars = 1 3 2", ":4: stars takes three numbers"},
        {"require = trips > 3", ":4: require takes a figure"},
        {"require = trps >= 3", ":4: the summary has no figure 'trps'"},
        {"set = dawdle", ":4: 'dawdle' names no section"},
        {"set = cars.dawdel", ":4: unknown key 'dawdel'"},
        {"set = cars.count", ":4: cars.count cannot be offered"},
        {"set = cars.red.dawdle", ":4: there is no [cars red]"},
        {"set = buses.hold", ":4: there is no [buses]"},
        {"set = cars.dawdle=1:0", ":4: cars.dawdle has a bad range"},
        {"set = cars.dawdle=0:2", ":4: dawdle must be a number from 0 to 1"},
        {"set = cars.max_speed=1:3:0.5", ":4: max_speed must be a whole number"},
        {"paint = ?", ":4: "},
        {"draw = raod:4", ":4: there is no brush 'raod'; did you mean 'road'?"},
        {"draw = road", ":4: draw takes brushes with a budget"},
        {"edit = s\ntask = a\nfigure = flow\nframes = 5\nstars = 1 2 3",
         ":4: edit names a [script]"},
        {"task = Go.", ":3: [challenge] needs figure"},
        {"[challenge two]", ":4: [challenge] takes no label"},
        {"warmup = 5\ntask = a\nfigure = flow\nframes = 5\nstars = 1 2 3", ":4: the warm-up"},
        {"paint = X\ntask = a\nfigure = flow\nframes = 5\nstars = 1 2 3", ":4: paint and cells"},
        {"task = a\nfigure = flow\nframes = 5\nstars = 1 2 3", ":3: the player can change nothing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Simulation run;
        ck_assert(
            !try_start(&run, formatted("[cars]\n[generate]\n[challenge]\n%s", cases[i][0]), NULL));
        ASSERT_CONTAINS(error_text(&error), cases[i][1]);
        simulation_destroy(&run);
    }
}
END_TEST

static const char streets[] =
    "[zone old]\narea = 0,2,1,3\nspeed_limit = 50\n"
    "[challenge]\ntask = Build.\nfigure = trips\nframes = 99\nstars = 1 2 3\n"
    "draw = lane:4 lights:1 closure:6 wall:2\narea = 0,0,9,6\n[map]\n"
    "....v^......\n..~.v^......\n<<<<++<<<<<<\n>>>>++>>>>>>\n....v^......\n....v^......\n"
    "....v^......\n";

START_TEST(each_brush_has_its_own_budget) {
    Simulation run = start(streets, NULL);
    ASSERT_CONTAINS(refusal(&run, "fill 0,5 2,5 #"), "needs 3, and you have 2 left");
    apply(&run, "paint 0,5 #");
    apply(&run, "fill 0,5 1,5 #"); /* only one of its cells changes */
    ASSERT_CONTAINS(refusal(&run, "paint 0,6 #"), "needs 1, and you have 0 left");
    apply(&run, "lights 4,2 on");
    ASSERT_CONTAINS(refusal(&run, "lights 4,2 off"), "needs 1, and you have 0 left");
    apply(&run, "zone A 7,0 8,6 closed on"); /* four of its cells are road */
    run_to(&run, 80);
    ASSERT_OK(simulation_seek(&run, 70, 0, &error));
    ASSERT_CONTAINS(refusal(&run, "zone B 0,2 2,2 closed on"), "needs 3, and you have 2 left");
    ASSERT_OK(simulation_undo(&run, &error));
    apply(&run, "zone B 0,2 2,3 closed on");
    final_stars(&run);
}
END_TEST

START_TEST(brushes_keep_to_free_ground_and_to_their_own_rule) {
    const char *cases[][2] = {
        {"lane 2,0 2,2", "in the way"},
        {"paint 1,2 #", "in the way"},
        {"paint 10,5 #", "within the marked area"},
        {"zone A 9,2 10,2 closed on", "within the marked area"},
        {"zone old 7,2 8,2 closed on", "is taken"},
        {"zone A 7,0 8,0 closed on", "would change nothing"},
        {"zone A 7,2 8,2 speed_limit 30", "does not offer that"},
        {"unzone old", "does not offer that"},
        {"road 0,5 3,5", "does not offer that"},
        {"paint 0,5 X", "does not offer that"},
        {"erase 2,1 2,1", "does not offer that"},
    };
    Simulation run = start(streets, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_CONTAINS(refusal(&run, cases[i][0]), cases[i][1]);
    }
    final_stars(&run);
}
END_TEST

START_TEST(a_players_script_cannot_make_up_the_score) {
    const char *lines[] = {"leave", "become a", "spawn a", "tally out\nwait",
                           "def f()\nleave\nend\nf()"};
    const char *town = "[challenge]\ntask = Out.\nfigure = exited\nframes = 9\nstars = 1 2 3\n"
                       "edit = s\n[people a]\ncount = 1\nscript = s\n[script s]\n%s\n[map]\n..X\n";
    Simulation run = start(formatted(town, "go east"), NULL);
    refusal(&run, "paint 1,0 X");
    ck_assert_int_eq(final_stars(&run), 1);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        ck_assert(!try_start(&run, formatted(town, lines[i]), NULL));
        ASSERT_CONTAINS(error_text(&error), "in a challenge your script may not use");
        simulation_destroy(&run);
    }
}
END_TEST

START_TEST(only_a_change_in_the_past_is_rewinding) {
    Simulation run = start(room, NULL);
    apply(&run, "paint 0,0 X");
    run_to(&run, 5);
    ASSERT_OK(simulation_undo(&run, &error));
    run_to(&run, 5);
    ASSERT_OK(simulation_seek(&run, 0, 0, &error));
    apply(&run, "paint 0,0 X");
    run_to(&run, 5);
    ASSERT_OK(simulation_reset(&run, &error));
    run_to(&run, 5);
    ASSERT_OK(simulation_seek(&run, 2, 0, &error));
    ck_assert(!run.rewound);
    apply(&run, "paint 2,0 X");
    ck_assert(run.rewound);
    ASSERT_OK(simulation_reset(&run, &error));
    ck_assert(run.rewound);
    final_stars(&run);
}
END_TEST

TEST_SUITE("challenge", each_threshold_earns_a_star_and_only_at_the_end,
           settings_beyond_the_limit_are_refused_or_void_the_stars,
           a_late_change_and_a_broken_condition_earn_nothing,
           painting_has_a_budget_that_painting_back_restores,
           rooms_and_roundabouts_keep_to_the_letters_and_the_budget,
           shapes_pay_for_each_cell_and_actors_are_out_of_reach,
           a_reset_makes_late_changes_fair_and_keeps_their_cost,
           a_snapshot_keeps_the_budget_and_the_lateness, each_mistake_names_its_line,
           each_brush_has_its_own_budget, brushes_keep_to_free_ground_and_to_their_own_rule,
           a_players_script_cannot_make_up_the_score, a_stop_is_only_paid_for_at_a_curb,
           only_a_change_in_the_past_is_rewinding)
