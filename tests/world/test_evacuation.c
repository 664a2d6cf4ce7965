/* behavior = exit */
#include "support/town.h"
#include "world/notes/notes.h"
#include "world/standstill.h"

#include <math.h>
#include <string.h>

#define ALONE(at) "[people]\nbehavior = exit\ncrowding = off\nat = " at "\n"

static double figure(const World *world, const char *name) {
    return town_figure(world, NULL, name);
}

START_TEST(leaves_a_u_shaped_wall_without_cutting_corners) {
    /* 2 back, 2 up, 4 along and 2 down. */
    ck_assert_double_eq(town_figure_after(town_run,
                                          ALONE("2,2") "[map]\n.....\n.###.\n...#X\n.###.", "", 20,
                                          "last_exit"),
                        10);
    ck_assert_double_eq(town_figure_after(town_run, ALONE("0,0") "[map]\n.#\n#X", "", 5, "trapped"),
                        1);
}

START_TEST(crosses_the_wrap_if_that_is_shorter) {
    const char *row = ALONE("1,0") "[map]\n........X.";
    ck_assert_double_eq(town_figure_after(town_run, row, "", 20, "last_exit"), 7);
    ck_assert_double_eq(town_figure_after(town_run, row, "world.wrap=x", 20, "last_exit"), 3);
    ck_assert_double_eq_tol(town_figure_after(town_run, row, "", 20, "evacuation_seconds"), 2.1,
                            1e-9);
}

START_TEST(diagonals_take_root_two_as_long) {
    double frames =
        town_figure_after(town_run,
                          ALONE("0,0") "[generate]\nkind = field\nwidth = 51\nheight = 51\n"
                                       "[events]\n0 paint 50,50 X",
                          "world.wrap=none", 80, "last_exit");
    ck_assert_double_eq_tol(frames, 50 * sqrt(2), 1);
}

START_TEST(stairs_take_twice_as_long_and_are_avoided_for_it) {
    ck_assert_double_eq(
        town_figure_after(town_run, ALONE("0,0") "[map]\n.SSSSS..X", "", 20, "last_exit"), 13);
    ck_assert_double_eq(
        town_figure_after(town_run, ALONE("5,0") "[map]\nXSSSS.......X", "", 20, "exit_2"), 1);
}

/* 21 cells at 42% of full speed are 50 frames, and at half of it 42. */
START_TEST(stairs_are_slower_up_than_down) {
    const char *flight = ALONE("1,0") "[map]\n#.666666666666666666666X";
    const char *back = ALONE("22,0") "[map]\nX666666666666666666666.#";
    ck_assert_double_eq_tol(town_figure_after(town_run, flight, "", 60, "last_exit"), 51, 1.5);
    ck_assert_double_eq(town_figure_after(town_run, back, "", 60, "last_exit"), 43);
}

/* 200 people in a corridor that is 12 m wide, and bends or goes straight on for as long as the
 * bend's outer wall. All on the inner corner would take much longer than that. */
static double frames_along(bool bend) {
    Buffer text = {0};
    buffer_print(&text, "[people]\nbehavior = exit\ncount = 200\narea = 0,0,9,29\n[map]\n");
    for (int y = 0; y < (bend ? 50 : 30); y++) {
        for (int x = 0; x < (bend ? 50 : 100); x++) {
            bool last = bend ? y == 49 : x == 99;
            buffer_print(&text, "%c", y >= 30 && x < 20 ? '#' : last ? 'X' : '.');
        }
        buffer_print(&text, "\n");
    }
    World *world = town_open(buffer_text(&text), "");
    town_hurry(world, 300);
    ck_assert_double_eq(figure(world, "exited"), 200);
    double frames = figure(world, "last_exit");
    buffer_free(&text);
    town_close(world);
    return frames;
}

START_TEST(a_crowd_uses_the_whole_width_of_a_bend) {
    ck_assert_double_lt(frames_along(true), frames_along(false));
}

START_TEST(reroutes_when_an_exit_closes) {
    World *world = town_open(ALONE("3,0") "[events]\n2 paint 0,0 #\n[map]\nX........X", "");
    town_run(world, 12);
    ck_assert_double_eq(figure(world, "last_exit"), 10);
    ck_assert_double_eq(figure(world, "exit_1"), 0);
    ck_assert_double_eq(figure(world, "exit_2"), 1);
    town_close(world);
}

START_TEST(the_trapped_stay_and_leave_once_there_is_a_way) {
    World *world = town_open("[people]\nbehavior = exit\ncount = 4\n[map]\n..#..X", "");
    town_run(world, 50);
    ck_assert_double_eq(figure(world, "trapped"), 2);
    ck_assert_double_eq(figure(world, "people"), 2);
    ck_assert(isnan(figure(world, "evacuation_seconds")));
    ck_assert(world_is_emptied(world));
    town_apply(world, "paint 2,0 X");
    town_run(world, 50);
    ck_assert_double_eq(figure(world, "trapped"), 0);
    ck_assert_double_eq(figure(world, "exited_elsewhere"), 2);
    ck_assert_double_gt(figure(world, "evacuation_seconds"), 15);
    town_close(world);
}

#define TWO_EXITS "[exit far]\nat = 8,0\n" ALONE("0,0") "exit = far\n[map]\n..X.....X\n........X"

START_TEST(walks_past_other_exits_to_its_own_while_that_is_open) {
    ck_assert_double_eq(town_figure_after(town_run, TWO_EXITS, "", 20, "exit_far"), 1);
    World *world = town_open(TWO_EXITS, "");
    town_run(world, 5);
    town_apply(world, "paint 7,0 #");
    town_apply(world, "paint 7,1 #");
    town_run(world, 20);
    ck_assert_double_eq(figure(world, "exit_1"), 1);
    town_close(world);
}

START_TEST(a_named_exit_can_be_walled_up_or_narrowed) {
    const char *walled =
        "[exit far]\nat = 8,0\n" ALONE("0,0") "exit = far\n[map]\n..X.....#\n........#";
    const char *narrowed =
        "[exit far]\nat = 8,0\n" ALONE("0,0") "exit = far\n[map]\n..X.....#\n........X";
    World *world = town_open(walled, "");
    town_run(world, 20);
    ck_assert_double_eq(figure(world, "exit_1"), 1);
    ASSERT_CONTAINS(town_notes(world_add_scenario_notes, world), "[exit far] is walled up");
    town_close(world);
    world = town_open(narrowed, "");
    town_run(world, 20);
    ck_assert_double_eq(figure(world, "exit_far"), 1);
    ck_assert(!strstr(town_notes(world_add_scenario_notes, world), "walled up"));
    town_close(world);
}

START_TEST(wrong_exits_are_refused) {
    ASSERT_CONTAINS(town_refusal(TWO_EXITS, "people.exit=fat"), "did you mean 'far'?");
    ASSERT_CONTAINS(town_refusal(TWO_EXITS, "exit.far.at=4,0"), "test.town:1: the map has no X");
    ASSERT_CONTAINS(town_refusal(TWO_EXITS, "exit.far.at=4,0"), "remove that exit under Groups");
    ASSERT_CONTAINS(town_refusal("[exit]\n[map]\nX", ""), "needs a label and a place");
}

START_TEST(goes_round_people_who_block_the_short_way) {
    ck_assert_double_eq(town_figure_after(town_run,
                                          ALONE("0,0") "[people s]\nbehavior = stand\nat = 2,0\n"
                                                       "[map]\n....X\n.###.\n.###.\n.....",
                                          "", 100, "exited"),
                        1);
}

/* For everyone the upper door is on the shortest way, and both lead to the same exit. */
START_TEST(diverts_from_a_jammed_door) {
    Buffer text = {0};
    buffer_print(&text, "[people]\nbehavior = exit\ncount = 90\narea = 0,0,14,6\n[map]\n");
    for (int y = 0; y < 20; y++) {
        buffer_print(&text, "...............%c....%c\n", y == 3 || y == 16 ? '.' : '#',
                     y == 3 ? 'X' : '.');
    }
    World *world = town_open(buffer_text(&text), "");
    int diverted = 0;
    for (int frame = 0; frame < 600; frame++) {
        bool was_taken = crowd_has_person(&world->crowd, 16 * 21 + 15);
        town_hurry(world, 1);
        diverted += !was_taken && crowd_has_person(&world->crowd, 16 * 21 + 15);
    }
    ck_assert_double_eq(figure(world, "exited"), 90);
    ck_assert_msg(diverted >= 5 && diverted < 45, "%d diverted", diverted);
    buffer_free(&text);
    town_close(world);
}

START_TEST(groups_with_opposite_exits_get_past_each_other) {
    const char *corridor =
        "[exit w]\nat = 0,0\n[exit e]\nat = 19,0\n"
        "[people a]\nbehavior = exit\nexit = e\ncount = 12\narea = 1,0,8,2\n"
        "[people b]\nbehavior = exit\nexit = w\ncount = 12\narea = 11,0,18,2\n"
        "[map]\nX..................X\nX..................X\nX..................X";
    for (int seed = 0; seed < 5; seed++) {
        World *world = town_open(corridor, formatted("world.seed=%d", seed));
        town_run(world, 600);
        ck_assert_double_eq(figure(world, "exit_e"), 12);
        ck_assert_double_eq(figure(world, "exit_w"), 12);
        town_close(world);
    }
}

#define OPPOSITE_GROUPS(count, last_row)                                                           \
    "[exit w]\nat = 0,0\n[exit e]\nat = 19,0\n"                                                    \
    "[people a]\nbehavior = exit\nexit = e\ncount = " count "\narea = 1,0,7," last_row "\n"        \
    "[people b]\nbehavior = exit\nexit = w\ncount = " count "\narea = 12,0,18," last_row "\n"

START_TEST(opposite_groups_take_turns_at_a_narrow_door) {
    const char *rooms = OPPOSITE_GROUPS("16", "6") "[map]\n"
                                                   "X.......####.......X\n"
                                                   "#.......####.......#\n"
                                                   "#.......####.......#\n"
                                                   "#..................#\n"
                                                   "#.......####.......#\n"
                                                   "#.......####.......#\n"
                                                   "#.......####.......#\n";
    for (int seed = 0; seed < 5; seed++) {
        World *world = town_open(rooms, formatted("world.seed=%d", seed));
        town_run(world, 2000);
        ck_assert_double_eq(figure(world, "exit_e"), 16);
        ck_assert_double_eq(figure(world, "exit_w"), 16);
        town_close(world);
    }
}

START_TEST(with_no_room_to_pass_one_group_takes_the_other_exit) {
    ck_assert_double_eq(town_figure_after(town_run,
                                          OPPOSITE_GROUPS("2", "0") "[map]\nX..................X",
                                          "", 1500, "exited"),
                        4);
}

START_TEST(an_overlay_gets_distances_without_changing_the_world) {
    World *world = town_open(ALONE("0,0") "[map]\n...#.\n..X#.", "");
    uint64_t hash = town_hash(world);
    DistanceField field = {0};
    ck_assert(field_aim_at_exits(&field, &world->scenario.grid) &&
              field_spread(&field, DISTANCE_ENDLESS));
    ck_assert_double_eq_tol(distance_in_cells(field.distances[0]), 1 + sqrt(2), 1e-9);
    ck_assert_int_eq(field.distances[4], DISTANCE_ENDLESS);
    ck_assert_uint_eq(town_hash(world), hash);
    field_destroy(&field);
    town_close(world);
}

START_TEST(the_school_empties) {
    World *world = town_open("school", "");
    double pupils = figure(world, "people");
    town_run(world, 600);
    ck_assert_double_eq(figure(world, "exit_main") + figure(world, "exit_yard"), pupils);
    ck_assert_double_ge(figure(world, "exit_main"), 3 * 26);
    town_close(world);
}

TEST_SUITE("evacuation", leaves_a_u_shaped_wall_without_cutting_corners,
           crosses_the_wrap_if_that_is_shorter, diagonals_take_root_two_as_long,
           stairs_take_twice_as_long_and_are_avoided_for_it, stairs_are_slower_up_than_down,
           a_crowd_uses_the_whole_width_of_a_bend, reroutes_when_an_exit_closes,
           the_trapped_stay_and_leave_once_there_is_a_way,
           walks_past_other_exits_to_its_own_while_that_is_open, wrong_exits_are_refused,
           a_named_exit_can_be_walled_up_or_narrowed, goes_round_people_who_block_the_short_way,
           diverts_from_a_jammed_door, groups_with_opposite_exits_get_past_each_other,
           opposite_groups_take_turns_at_a_narrow_door,
           with_no_room_to_pass_one_group_takes_the_other_exit,
           an_overlay_gets_distances_without_changing_the_world, the_school_empties)
