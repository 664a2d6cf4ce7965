/* Notes on a scenario: each doubtful one gets its note, and sound ones get none. */
#include "base/bundle.h"
#include "base/text.h"
#include "run/models/world.h"
#include "support/models.h"

#define ROAD "[map]\n>>>>>>>>>>\n..........\n"
#define ROOM "[map]\n....\n...X\n"
#define CROSSING "[map]\n..v^..\n<<**<<\n>>**>>\n..v^..\n"

/* `given` have spaces between, and the last `varied` of them come from --vary. */
static Simulation open_town(const char *text, const char *given, size_t varied) {
    Error error;
    Simulation town = {.model = &world_model, .setup = setup_of("t.town", text, given)};
    town.setup.varied = varied;
    ASSERT_OK(simulation_start(&town, &error));
    return town;
}

static const char *notes_of(const Simulation *town) {
    Notes notes = {0};
    simulation_add_notes(town, &notes);
    return notes_text(&notes, NULL);
}

static const char *notes_after(int frames, const char *text, const char *given, size_t varied) {
    Error error;
    Simulation town = open_town(text, given, varied);
    while (town.frame < frames) {
        ASSERT_OK(simulation_step(&town, &error));
    }
    const char *notes = notes_of(&town);
    simulation_destroy(&town);
    return notes;
}

START_TEST(each_doubt_gets_one_note) {
    static const char *const cases[][3] = {
        {"[cars]\ncount = 1\n[people]\ncount = 1\nbehavior = exit\n[map]\n>>>\n..X\n",
         "world.cell_meters=0.4", "t.town:3: with frames of 1 s, people walk at 0.4 m/s"},
        {ROAD, "cars.dawdle=0.5", "--set cars.dawdle has no effect, because nobody"},
        {"[cars]\ndawdle = 0\nmax_speed = 2\n" ROAD, "", "t.town:3: max_speed has no effect"},
        {ROAD, "lights.green=4", "--set lights.green has no effect, because there are no lights"},
        {"[lights]\namber = 1\n" ROAD, "", "t.town:2: amber has no effect"},
        {CROSSING, "lights.min_green=4", "use control = adaptive or pressure"},
        {CROSSING, "lights.control=pressure lights.green=4", "use control = fixed or wave"},
        {"[lights]\ndirection = west\n" CROSSING, "", "t.town:2: direction is for a green wave"},
        {"[people]\ncount = 1\n" ROOM, "people.direction=west", "with behavior = walk"},
        {"[people]\ncount = 1\nbehavior = exit\ndirection = west\n" ROOM, "",
         "t.town:4: direction"},
        {"[people]\ncount = 1\nbehavior = stand\n" ROOM, "people.speed=0.5", "people who stand"},
        {"[people]\ncount = 1\nlimit = 3\n" ROOM, "", "t.town:3: limit only holds back"},
        {"[cars]\ninflow = 0.1\nspacing = even\n" ROAD, "", "t.town:3: spacing only counts"},
        {"[cars]\ncount = 1\n" ROAD, "cars.turn=1", "the map has no junction"},
        {"[cars]\ncount = 1\n" ROAD, "cars.overtake=off", "no two lanes"},
        {"[buses]\ncount = 1\n" ROAD, "buses.hold=9", "these buses have no line"},
        {ROAD, "world.pixels_per_cell=4", "not made from a .png"},
        {ROAD, "cars.count=1 cars.density=0.5",
         "cars.count has no effect, because --set cars.density"},
        {"[cars a]\n" ROAD, "cars.count=1 cars.a.count=2", "--set cars.a.count comes later"},
        {"[cars]\ninflow = 1\n[events]\n3 set cars.dawdle 0\n" ROAD, "cars.dawdle=1",
         "t.town:4: from frame 3 on, this event overrides --set cars.dawdle"},
        {"[events]\n3 populate cars 1\n" ROAD, "cars.count=2", "overrides --set cars.count"},
        {"[events]\n0 add car 0,0\n0 remove 0\n" ROAD, "cars.count=2",
         "t.town:3: this event is left out"},
        {"[events]\n3 switch 0,0\n" CROSSING, "", "t.town:2: this event does nothing"},
        {"[events]\n3 set lights.at-0-1.green 5\n" CROSSING, "", "no lights at 0,1"},
        {"[events]\n3 lights 0,1 on\n" CROSSING, "", "no junction at 0,1"},
        {"[events]\n3 set lights.green 5\n" ROAD, "", "t.town:2: lights.green has no effect"},
        {"[people]\ncount = 1\n[events]\n3 set people.behavior follow\n" ROAD, "",
         "t.town:4: this event makes people follow who have no leader"},
        {"[people]\ncount = 1\nbehavior = exit\n" ROOM, "world.cell_meters=1", "these are 1 m"},
        {"[cars]\ncount = 1\n[people]\ncount = 1\nbehavior = exit\n[map]\n>>>>\n...X\n", "",
         "these are 7.5 m"},
        {"[map]\n#,#,#\n#,.,X\n", "", "t.town:2: this map looks like a table"},
        {"[map]\n#\t#\t#\n#\t\tX\n", "", "t.town:3: this table has empty cells"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int frames = 0; frames <= 6; frames += 6) {
            const char *notes = notes_after(frames, cases[i][0], cases[i][1], 0);
            ASSERT_CONTAINS(notes, cases[i][2]);
            ck_assert_str_eq(strchr(notes, '\n'), "\n");
        }
    }
}

START_TEST(what_may_yet_have_an_effect_gets_none) {
    static const char *const cases[][2] = {
        {"[cars]\n[buses]\nstops = all\n[people]\n[generate]\nkind = field\n", ""},
        {"[cars]\ncount = 0\ndawdle = 0\n" ROAD, ""},
        {"[cars]\ncount = 3\ndawdle = 0\nspacing = even\n" ROAD, "cars.count=0"},
        {"[cars]\ndawdle = 0\n" ROAD, "cars.count=1"},
        {"[cars]\ndawdle = 0\n[events]\n3 add car 0,0\n" ROAD, ""},
        {"[cars]\ndawdle = 0\n[events]\n3 set cars.inflow 1\n" ROAD, ""},
        {"[cars]\ncount = 1\ndawdle = 0\n[events]\n3 set cars.dawdle 1\n" ROAD, ""},
        {"[cars a]\n[cars b]\n" ROAD, "cars.count=1 cars.a.count=0 cars.dawdle=0"},
        {"[lights]\ngreen = 5\n" CROSSING, "lights.control=adaptive"},
        {"[lights]\nmin_green = 5\n[events]\n3 set lights.control adaptive\n" CROSSING, ""},
        {"[lights]\ncontrol = wave\n[lights a]\nat = 2,1\ndirection = west\n" CROSSING, ""},
        {"[lights]\ngreen = 5\n[events]\n1 lights 2,1 on\n2 switch "
         "2,1\n[map]\n..v^..\n<<++<<\n>>++>>\n..v^..\n",
         ""},
        {"[events]\n1 switch 2,1\n2 lights 2,1 off\n" CROSSING, ""},
        {"[people a]\nat = 0,1\n[people b]\ncount = 1\nbehavior = wander\nfollows = a\n[events]\n3 "
         "set people.b.behavior follow\n" ROAD,
         ""},
        {"[events]\n0 populate cars 4\n" ROAD, "cars.count=2"},
        {"[world]\n# map = plan.png\npixels_per_cell = 4\n" ROOM "####\n", ""},
        {"[map]\n,,,,\n,,,,\n", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_str_eq(notes_after(0, cases[i][0], cases[i][1], 0), "");
        ck_assert_str_eq(notes_after(12, cases[i][0], cases[i][1], 0), "");
    }
}

START_TEST(bundled_towns_get_none) {
    for (size_t i = 0; i < bundled_file_count; i++) {
        if (strcmp(bundled_files[i].extension, ".town") == 0) {
            ck_assert_str_eq(notes_after(0, bundled_files[i].text, "", 0), "");
        }
    }
}

START_TEST(a_sweep_is_told_of_its_own_option_and_may_fix_a_key_for_some_runs) {
    ASSERT_CONTAINS(notes_after(0, ROAD, "lights.green=4", 1), "--vary lights.green has no effect");
    ck_assert_str_eq(notes_after(0, CROSSING, "lights.green=4 lights.control=adaptive", 1), "");
}

START_TEST(a_note_goes_when_an_edit_mends_it_and_comes_back_with_an_undo) {
    Error error;
    Simulation town = open_town("[cars]\ndawdle = 0\n" ROAD, "", 0);
    ASSERT_OK(simulation_apply(&town, "add car 0,0", &error));
    ck_assert_str_eq(notes_of(&town), "");
    ASSERT_OK(simulation_undo(&town, &error));
    ASSERT_CONTAINS(notes_of(&town), "nobody");
    simulation_destroy(&town);
}

START_TEST(a_warm_up_that_outlasts_the_drill_gets_one) {
    Error error;
    Simulation town = open_town("[people]\ncount = 1\nbehavior = exit\n" ROOM, "", 0);
    town.setup.warmup = 50;
    ASSERT_OK(simulation_start(&town, &error));
    ck_assert_str_eq(notes_of(&town), "");
    while (town.frame < 20) {
        ASSERT_OK(simulation_step(&town, &error));
    }
    ASSERT_CONTAINS(notes_of(&town),
                    "before the warm-up ended, so the averages are 0; use a shorter one");
    simulation_destroy(&town);
}

START_TEST(a_timed_drill_waits_for_those_whom_an_event_brings) {
    Error error;
    Simulation town =
        open_town("[challenge]\ntask = Out.\nfigure = evacuation_seconds\nframes = 99\nstars = 9 8 "
                  "7\npaint = X\ncells = 1\n"
                  "[people]\ncount = 1\nbehavior = exit\n[events]\n30 add person 0,0\n" ROOM,
                  "", 0);
    while (simulation_can_step(&town)) {
        ASSERT_OK(simulation_step(&town, &error));
    }
    ck_assert(town.frame > 30 && town.frame < 50);
    ASSERT_OK(simulation_reset(&town, &error));
    town.setup.rules = RULES_OF_1_0_0;
    ASSERT_OK(simulation_start(&town, &error));
    while (simulation_can_step(&town)) {
        ASSERT_OK(simulation_step(&town, &error));
    }
    ck_assert_int_lt(town.frame, 30);
    simulation_destroy(&town);
}

START_TEST(a_timed_drill_ends_at_a_standstill) {
    Error error;
    Simulation town = open_town("[challenge]\ntask = Out.\nfigure = evacuation_seconds\nframes = "
                                "9000\nstars = 9 8 7\npaint = X\ncells = 1\n"
                                "[people a]\nat = 0,0\nbehavior = exit\n[people b]\nat = "
                                "1,0\nbehavior = stand\n[map]\n..X\n",
                                "", 0);
    while (simulation_can_step(&town)) {
        ASSERT_OK(simulation_step(&town, &error));
    }
    ck_assert(town.frame >= 1000 && town.frame < 2000);
    simulation_destroy(&town);
}

TEST_SUITE("doubts", a_timed_drill_ends_at_a_standstill, a_warm_up_that_outlasts_the_drill_gets_one,
           a_timed_drill_waits_for_those_whom_an_event_brings, each_doubt_gets_one_note,
           what_may_yet_have_an_effect_gets_none, bundled_towns_get_none,
           a_sweep_is_told_of_its_own_option_and_may_fix_a_key_for_some_runs,
           a_note_goes_when_an_edit_mends_it_and_comes_back_with_an_undo)
