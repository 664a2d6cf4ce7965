/* Reading .town files, --set, and where actors start. */
#include "base/bundle.h"
#include "support/town.h"

#define ROAD "[map]\n>>>>>>>>>>\n..........\n"

START_TEST(each_mistake_names_its_line_and_what_would_be_right) {
    static const char *const cases[][2] = {
        {"", "test.town: there is no map"},
        {"count = 1\n" ROAD, "test.town:1: this line is in no section"},
        {"[carz]\n" ROAD, "test.town:1: unknown section 'carz'; did you mean 'cars'?"},
        {"[cars\n" ROAD, "test.town:1: a section's heading ends with ]"},
        {"[cars]\n\ndawdel = 0\n" ROAD,
         "test.town:3: unknown key 'dawdel' in [cars]; did you mean 'dawdle'?"},
        {"[cars]\ncount 3\n" ROAD, "test.town:2: 'count 3' is not a setting"},
        {"[cars]\ncount = 1\ncount = 2\n" ROAD,
         "test.town:3: count is repeated: it was set on line 2"},
        {"[cars]\n[cars]\n" ROAD, "test.town:2: this section already stands on line 1"},
        {"[cars]\ndawdle = 1.5\n" ROAD,
         "test.town:2: dawdle must be a number from 0 to 1, not '1.5'"},
        {"[cars]\ncount = 1.5\n" ROAD, "test.town:2: count must be a whole number"},
        {"[cars]\ncount = 1\ndensity = 0.1\n" ROAD,
         "test.town:3: count and density do not go together"},
        {"[cars]\ncount = 11\n" ROAD, "test.town:2: there is room for 10 cars, not 11"},
        {"[cars]\nat = 0,1\n" ROAD,
         "test.town:2: cannot place one of the cars at 0,1: that is no lane"},
        {"[buses]\nat = 1,0\n" ROAD, "it needs 3 free lane cells"},
        {"[people]\nat = 10,1\n" ROAD,
         "test.town:2: 10,1 is outside the map, which runs from 0,0 to 9,1"},
        {"[people a]\nat = 1,1\n[people b]\nat = 1,1\n" ROAD,
         "test.town:4: cannot place one of the people at 1,1"},
        {"[people]\nbehavior = wonder\n" ROAD, "did you mean 'wander'?"},
        {"[people]\nbehavior = follow\n" ROAD, "test.town:2: followers need a leader"},
        {"[people anna]\n[people]\nfollows = ana\n" ROAD,
         "test.town:3: no section is labeled 'ana'"},
        {"[lights a]\nat = 0,0\n" ROAD, "test.town:2: there is no junction with lights at 0,0"},
        {"[world]\nwrap = x\n[cars]\ninflow = 0.1\n" ROAD,
         "test.town:4: there is no lane for this inflow"},
        {"[detector]\nat = 0,1\n" ROAD, "test.town:2: the detector at 0,1 is not on the road"},
        {"[events]\n5 paint 20,0 #\n" ROAD, "test.town:2: 20,0 is outside the map"},
        {"[events]\n5 jump\n" ROAD, "test.town:2: unknown command 'jump'"},
        {"[events]\n5 set world.wrap x\n" ROAD, "test.town:2: world.wrap only counts at the start"},
        {"[people a]\n[people]\nfollows = a\n" ROAD,
         "test.town:3: these people would only wander, whatever follows says; add behavior = "
         "follow"},
        {"[people]\ndirection = west\n" ROAD, "add behavior = walk"},
        {"[generate]\nwidth = 9\n", "test.town:2: width is a size for kind = field, not for ring"},
        {"[challenge a]\n" ROAD, "test.town:1: [challenge] takes no label"},
        {"[map]\n... # a note\n", "test.town:2: there is a blank in this row"},
        {"[map]\n...\n...\t#\n", "test.town:3: there is a blank in this row"},
        {"[map]\n.\t.\n\n.\t..\n", "test.town:4: '..' is more than one letter"},
        {"[map]\n.\t.\n\n.\t?\n", "test.town:4: cell 1,1: '?' is not a map letter"},
        {"[people]\nalso_at = 1,1 1,9\n" ROAD, "test.town:2: 1,9 is outside the map"},
        {"[cars]\nalso_at = 1,0 1,1\n" ROAD, "test.town:2: cannot place one of the cars at 1,1"},
        {"[map]\n...\n..\n", "test.town:3: this row of the map has 2 cells, but the first has 3"},
        {"[map]\n...\n.?.\n", "test.town:3: cell 1,1: '?' is not a map letter"},
        {"[map]\n...\n[cars]\n", "test.town:3: [map] must come last"},
        {"[map]\n....\n>><<\n", "test.town:3: the lane at 1,1 meets another head-on"},
        {"[map]\n>>.\n", "test.town:2: the lane at 1,0 leads nowhere"},
        {"[map]\n>>+<<\n", "test.town:2: the junction at 2,0 has no way out"},
        {"[map]\n.=.\n", "test.town:2: the zebra at 1,0 is on no lane"},
        {"[generate]\nkind = field\nwidth = 60000\nheight = 60000\n",
         "test.town:1: a map of 60000 by 60000 cells"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_CONTAINS(town_refusal(cases[i][0], ""), cases[i][1]);
    }
}

static uint64_t hash_after_a_while(const char *text, const char *settings) {
    World *world = town_open(text, settings);
    town_run(world, 5);
    uint64_t hash = town_hash(world);
    town_close(world);
    return hash;
}

START_TEST(comments_case_and_blanks_change_nothing) {
    ck_assert_uint_eq(
        hash_after_a_while("[world]\nwrap = x\n[cars]\ncount = 3\ndawdle = 0.25\n[map]\n>v\nXv\n",
                           ""),
        hash_after_a_while(
            "; a note\n[ World ] # too\n\tWRAP=X  \n\n[CARS]\nCount = 3 ; three\ndawdle = 0,25\n"
            "[Map]\n >V \n\nxV",
            ""));
    World *world = town_open("[world]\ntitle = Route #1; the first\n" ROAD, "");
    ck_assert_str_eq(scenario_world(&world->scenario)->title, "Route #1; the first");
    town_close(world);
}

START_TEST(a_setting_from_outside_is_as_good_as_one_in_the_file) {
    const char *text = "[cars a]\ncount = 2\n[cars b]\ncount = 1\n" ROAD;
    ck_assert_uint_eq(
        hash_after_a_while(text, "cars.dawdle=0.9 cars.b.density=0.3 people.count=2"),
        hash_after_a_while(
            "[cars a]\ncount = 2\ndawdle = 0.9\n[cars b]\ndensity = 0.3\ndawdle = 0.9\n"
            "[people]\ncount = 2\n" ROAD,
            ""));
    ASSERT_CONTAINS(town_refusal(text, "cars.c.count=1"),
                    "--set cars.c.count=1: there is no [cars c]");
    ASSERT_CONTAINS(town_refusal(text, "count=1"), "write section.key");
}

START_TEST(actors_are_numbered_in_file_order_and_densities_are_rounded) {
    World *world = town_open("[people]\ndensity = 0.25\n[cars]\nat = 9,0\n[buses]\ndensity = "
                             "0.6\n[people last]\nat = 0,1\n" ROAD,
                             "");
    ck_assert(town_person(world, 0) && town_person(world, 2));
    ASSERT_AT(world, 3, 9, 0);
    ck_assert(town_vehicle(world, 4)->length == 3 && town_vehicle(world, 5)->length == 3);
    ASSERT_AT(world, 6, 0, 1);
    town_close(world);
}

START_TEST(every_place_is_as_likely) {
    int taken[10] = {0};
    for (int seed = 0; seed < 600; seed++) {
        World *world = town_open("[cars]\ncount = 3\n" ROAD, formatted("world.seed=%d", seed));
        for (int id = 0; id < 3; id++) {
            taken[town_position(world, id).x]++;
        }
        town_close(world);
    }
    for (size_t x = 0; x < COUNT_OF(taken); x++) {
        ck_assert_double_eq_tol(taken[x], 180, 45); /* four standard deviations */
    }
}

START_TEST(every_bundled_scenario_says_what_it_is_about_and_runs) {
    for (size_t i = 0; i < bundled_file_count; i++) {
        if (strcmp(bundled_files[i].extension, ".town") == 0) {
            World *world = town_open(bundled_files[i].name, "");
            ck_assert(scenario_world(&world->scenario)->title &&
                      scenario_world(&world->scenario)->about);
            town_run(world, 50);
            town_close(world);
        }
    }
}

START_TEST(nothing_is_cut_short_in_silence) {
    ASSERT_CONTAINS(
        town_refusal(formatted("[cars]\n[events]\n1 set cars.dawdle%237s0.55\n" ROAD, ""), ""),
        "test.town:3: this command is too long");
    ASSERT_CONTAINS(
        town_refusal(formatted("[cars %047d]\n" ROAD, 0), formatted("cars.%048d.count=1", 0)),
        "there is no [cars 0");
    ASSERT_CONTAINS(town_refusal(ROAD, "world.title=a\n[cars]"), "cannot hold a line break");
}

START_TEST(a_rewritten_file_starts_as_the_settings_did) {
    static const char *const cases[][2] = {
        {"[buses]\n[world]\nwrap = x\n[map]\n>>>>>>>>\n..B...B.", "buses.stops=all world.seed=4"},
        {ROAD, "people.density=0.00001 world.cell_meters=0.123456789012345678"},
        {"[people]\ncount = 2\n" ROAD, "people.direction=west"},
        {"[generate]\nkind = field\nwidth = 9\n", "generate.kind=ring"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        World *world = town_open(cases[i][0], cases[i][1]);
        Buffer text = {0};
        Error error;
        ASSERT_OK(scenario_rewrite(&world->scenario, cases[i][0], &text, &error));
        World *again = town_open(buffer_text(&text), "");
        ck_assert_uint_eq(town_hash(again), town_hash(world));
        buffer_free(&text);
        town_close(again);
        town_close(world);
    }
}

START_TEST(a_map_from_a_spreadsheet_is_the_same_map) {
    static const char *const tables[] = {
        "#\t,\t.\n.\t.\tX\n",
        "#\t,\t.\t\t\n.\t.\tX\t\t\n\t\t\t\t\n",
        "\t\t\n\t#\t,\t.\n\t. \t .\tx",
        "#\t,\t\n\t\tX\n",
        "\"#\"\t\",\"\t\"\"\n\".\"\t\".\"\t\"X\"\n",
        "#;,;.\n.;.;X;\n",
        "#,\",\",.\n.,.,X\n",
        "\t#,.\t\n\t..X\t\t\n",
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        ck_assert_uint_eq(hash_after_a_while(formatted("[map]\n%s", tables[i]), "people.count=2"),
                          hash_after_a_while("[map]\n#,.\n..X\n", "people.count=2"));
    }
}

TEST_SUITE("scenario", a_map_from_a_spreadsheet_is_the_same_map,
           each_mistake_names_its_line_and_what_would_be_right,
           comments_case_and_blanks_change_nothing,
           a_setting_from_outside_is_as_good_as_one_in_the_file,
           actors_are_numbered_in_file_order_and_densities_are_rounded, every_place_is_as_likely,
           every_bundled_scenario_says_what_it_is_about_and_runs, nothing_is_cut_short_in_silence,
           a_rewritten_file_starts_as_the_settings_did)
