/* Scripts in a scenario, and those of cars and lights. */
#include "base/bundle.h"
#include "support/town.h"
#include "world/query/query.h"

#define RING "[generate]\nlength = 1000\n[cars]\nmax_speed = 5\nscript = s\n"
#define GRID "[generate]\nkind = grid\ncolumns = 2\nrows = 2\n"

static const char counter[] = RING "count = 2\n"
                                   "[script s]\n"
                                   "param top = 2 # cells\n"
                                   "; a comment, as elsewhere\n"
                                   "n = n + 1\n"
                                   "tally laps\n"
                                   "drive min(n, top)\n";

/* The expected flows are those of docs/teachers/validation.md. */
START_TEST(the_four_rules_as_a_script_give_the_known_flows) {
    const char *town = RING "[script s]\nparam p = 25\nv = min(speed + 1, limit)\nv = min(v, gap)\n"
                            "if v > 0 and chance(p)\n v = v - 1\nend\ndrive v\n";
    const struct {
        const char *settings;
        double flow;
    } rows[] = {{"cars.density=0.05", 0.2368},
                {"cars.density=0.2", 0.4786},
                {"cars.density=0.5 script.s.p=50", 0.2004},
                {"cars.density=0.4 script.s.p=0", 0.6}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        World *world = town_open(town, rows[i].settings);
        town_hurry(world, 500);
        Totals start = world->totals;
        town_hurry(world, 1500);
        ck_assert_double_eq_tol(town_figure(world, &start, "flow"), rows[i].flow, 0.006);
        town_close(world);
    }
}

START_TEST(flat_out_and_by_the_clock_is_the_built_in_town) {
    const char *town = GRID "[cars]\ncount = 50\ndawdle = 0\n[script car]\ndrive 99\n"
                            "[script light]\nif green_for >= 15\n switch\nelse\n wait\nend\n";
    ck_assert_double_eq(
        town_figure_after(town_hurry, town, "cars.script=car lights.script=light", 300, "flow"),
        town_figure_after(town_hurry, town, "", 300, "flow"));
}

START_TEST(the_laws_hold_whatever_a_script_asks) {
    const char *towns[] = {"town", "roundabout", "roadworks", "gridlock", "greenwave"};
    for (size_t i = 0; i < COUNT_OF(towns); i++) {
        const char *scripts = "[script car]\nroll r = d12\nif chance(50)\n drive r - 3\nelse\n"
                              " drive gap\nend\n[script light]\nif chance(10 + queue(red, 99))\n"
                              " switch\nelse\n wait\nend\n";
        const char *text = bundle_find(towns[i], ".town")->text;
        World *world =
            town_open(formatted("%s%s", scripts, text), "cars.script=car lights.script=light");
        town_run(world, 300);
        ck_assert(town_figure(world, NULL, "flow") > 0);
        town_close(world);
    }
}

START_TEST(a_light_counts_vehicles_and_buses_by_their_fronts) {
    const char *town = "[cars]\nat = 7,1\n[buses]\nat = 6,1\n[lights]\nscript = s\n[script s]\n"
                       "if queue(red, 1) == 1 and queue(red, 2) == 2 and queue(red, 99) == 2\n"
                       " if buses(red, 1) == 0 and buses(red, 2) == 1 and queue(green, 9) == 0\n"
                       "  tally right\n end\nend\nwait\n"
                       "[map]\n........v..\n>>>>>>>>*>>\n........v..\n";
    ck_assert_double_eq(town_figure_after(town_hurry, town, "", 40, "tally_right"), 40);
}

/* Each script counts its own frames, and tallies when that is the world's count too. */
START_TEST(each_actor_keeps_its_own_state_through_edits) {
    World *world = town_open(GRID "[cars]\ncount = 3\nscript = s\n[lights]\nscript = s2\n"
                                  "[script s]\nif n == frame\n tally old\nend\nn = n + 1\ndrive 0\n"
                                  "[script s2]\nif n == frame\n tally lit\nend\nn = n + 1\nwait\n",
                             "");
    town_run(world, 5);
    town_apply(world, "remove 1");
    town_apply(world, "populate cars 6");
    town_apply(world, "paint 0,4 B");
    town_run(world, 5);
    ck_assert_double_eq(town_figure(world, NULL, "tally_old"), 5 * 3 + 5 * 2);
    ck_assert_double_eq(town_figure(world, NULL, "tally_lit"), 10 * 4);
    town_close(world);
}

START_TEST(a_param_changes_while_it_runs_and_is_saved_in_its_line) {
    World *world = town_open(counter, "");
    town_run(world, 5);
    ck_assert_int_eq(town_vehicle(world, 0)->speed, 2);
    town_apply(world, "set script.s.top 4");
    town_run(world, 5);
    ck_assert_int_eq(town_vehicle(world, 0)->speed, 4);
    Buffer saved = {0};
    Error error;
    ASSERT_OK(scenario_rewrite(&world->scenario, counter, &saved, &error));
    ASSERT_CONTAINS((char *)kept(saved.data),
                    "[script s]\nparam top = 4 # cells\n; a comment, as elsewhere\nn = n + 1\n");
    town_close(world);
}

START_TEST(the_rows_hold_all_of_it) {
    const char *town = formatted("%s[events]\n3 set script.s.top 5\n", counter);
    World *world = town_open(town, "");
    World *copy = town_open(town, "");
    town_run(world, 4);
    Buffer rows = {0};
    world_encode(world, &(Encoder){.text = &rows});
    Decoder decoder = {.cursor = kept(rows.data)};
    Error error;
    ASSERT_OK(world_decode(copy, &decoder, &error));
    ck_assert(decode_finished(&decoder));
    town_run(world, 9);
    town_run(copy, 9);
    ck_assert_uint_eq(town_hash(copy), town_hash(world));
    ck_assert_double_eq(town_figure(copy, NULL, "tally_laps"), 2 * 13);
    town_close(world);
    town_close(copy);
}

START_TEST(cars_and_lights_show_what_their_scripts_say) {
    const char *town = GRID "[cars]\ncount = 1\nscript = car\n[lights]\nscript = light\n"
                            "[script car]\nn = 1\ncolor blue\nsay \"Hi\"\ndrive 1\ncolor red\n"
                            "while 1\n drive 1\nend\n"
                            "[script light]\nsay \"Go\"\nwhile 1\n wait\nend\n";
    World *world = town_open(town, "");
    int cars = (int)(scenario_find_section(&world->scenario, SECTION_CARS, NULL) -
                     world->scenario.sections.items);
    ck_assert_int_eq(query_group_look(world, cars).color, 5);
    for (int frame = 1; frame <= 10; frame++) {
        town_run(world, 1);
        Buffer rows = {0};
        world_encode(world, &(Encoder){.text = &rows});
        World *copy = town_open(town, "");
        Error error;
        ASSERT_OK(world_decode(copy, &(Decoder){.cursor = kept(rows.data)}, &error));
        ActorInfo car = query_actor(copy, cars, 0);
        Look look = query_look(copy, &car, (Look){0});
        ck_assert_int_eq(look.color, frame == 1 ? 5 : 1);
        ck_assert_pstr_eq(look.speech, frame <= 8 ? "Hi" : NULL);
        int speakers = 0;
        for (SpeakingJunction junction = {0}; query_next_speaking_junction(copy, &junction);) {
            speakers += strcmp(junction.speech, "Go") == 0;
        }
        ck_assert_int_eq(speakers, frame <= 8 ? 4 : 0);
        town_close(copy);
    }
    town_close(world);
}

static const char *failure(const char *town) {
    World *world = town_open(town, "");
    Error error;
    while (world_step(world, &error)) {
        ck_assert_int_lt(world->now.frame, 10);
    }
    town_close(world);
    return formatted("%s", error_text(&error));
}

START_TEST(mistakes_name_their_line_and_actor) {
    const char *text = failure(RING "count = 1\n[script s]\n\ndrive 1 / (3 - frame)\n");
    ASSERT_CONTAINS(text, "test.town:9: ");
    ASSERT_CONTAINS(text, "(car 0, after frame 3)");
    ASSERT_CONTAINS(
        failure(RING "count = 900\n[script s]\nfor i = 1 to 9000\n n = i\nend\ndrive 1\n"),
        "all scripts together");
    ASSERT_CONTAINS(town_refusal(RING "[script t]\n", ""), "test.town:5: there is no [script s]");
    ASSERT_CONTAINS(town_refusal(RING "[script s]\ndrive 1\n[a, b]\n", ""),
                    "test.town:8: column 1");
    ASSERT_CONTAINS(town_refusal(RING "[script s]\n[script S]\n", ""), "stands on line 6");
    ASSERT_CONTAINS(town_refusal(counter, "script.s.tip=1"), "top");
}

/* The driver of patience 1 does not dawdle either, so only the long gap makes the difference. */
START_TEST(the_calm_driver_dissolves_the_jam) {
    double stopped[2] = {0};
    double flow[2] = {0};
    for (int run = 0; run < 20; run++) {
        const char *settings =
            formatted("world.seed=%d %s", run / 2, run % 2 ? "" : "script.calm.patience=1");
        stopped[run % 2] +=
            town_figure_after(town_hurry, "calm-driver", settings, 1500, "stopped_share");
        flow[run % 2] += town_figure_after(town_hurry, "calm-driver", settings, 1500, "flow");
    }
    ck_assert_double_lt(stopped[1], stopped[0] / 3);
    ck_assert_double_gt(flow[1], flow[0] * 1.25);
}

/* Of all the frames that buses spend on the map. */
static double share_that_buses_stand(const char *settings) {
    World *world = town_open("bus-priority", settings);
    int section = (int)(scenario_find_section(&world->scenario, SECTION_BUSES, NULL) -
                        world->scenario.sections.items);
    double frames = 0;
    double standing = 0;
    while (world->now.frame < 2000) {
        town_hurry(world, 1);
        for (int i = 0; i < query_counts(world, section).on_map; i++) {
            frames++;
            standing += query_actor(world, section, i).speed == 0;
        }
    }
    town_close(world);
    return standing / frames;
}

START_TEST(buses_stand_less_where_they_have_priority) {
    for (int seed = 1; seed <= 8; seed++) {
        ck_assert_double_lt(share_that_buses_stand(formatted("world.seed=%d", seed)),
                            0.75 * share_that_buses_stand(
                                       formatted("world.seed=%d script.priority.reach=0", seed)));
    }
}

TEST_SUITE("scripts", the_four_rules_as_a_script_give_the_known_flows,
           flat_out_and_by_the_clock_is_the_built_in_town, the_laws_hold_whatever_a_script_asks,
           a_light_counts_vehicles_and_buses_by_their_fronts,
           each_actor_keeps_its_own_state_through_edits,
           a_param_changes_while_it_runs_and_is_saved_in_its_line, the_rows_hold_all_of_it,
           cars_and_lights_show_what_their_scripts_say, mistakes_name_their_line_and_actor,
           the_calm_driver_dissolves_the_jam, buses_stand_less_where_they_have_priority)
