/* A change of behavior, or of a line's stops, leaves nothing of what was before. */
#include "support/town.h"
#include "world/query/query.h"

/* Exits, a bus line, a leader, a corner for walkers, and a cell that is walled in. */
static const char square[] = "[world]\nwrap = x\n[people all]\ncount = 30\narea = "
                             "0,1,13,4\nbehavior = wander\nfollows = guide\nspeed = 0.7\n"
                             "[people shut-in]\nat = 15,4\nbehavior = wander\nfollows = guide\n"
                             "[people guide]\nat = 9,5\nbehavior = stand\n"
                             "[buses]\nat = 12,0\nstops = 3,1 10,1\ncapacity = 0\n[map]\n"
                             ">>>>>>>>>>>>>>>>\n"
                             "...B......B.....\n"
                             "......##........\n"
                             ".......#......##\n"
                             "#.....##......#.\n"
                             "X.............##\n";

static void set_behavior(World *world, const char *label, int behavior) {
    town_apply(world, formatted("set people.%s.behavior %s", label, behaviors[behavior]->name));
}

START_TEST(people_start_afresh_for_every_pair_of_behaviors) {
    for (int pair = 0; pair < BEHAVIOR_IDS * BEHAVIOR_IDS; pair++) {
        int from = pair / BEHAVIOR_IDS;
        int to = pair % BEHAVIOR_IDS;
        World *world = town_open(square, "");
        set_behavior(world, "all", from);
        set_behavior(world, "shut-in", from);
        town_run(world, 23);
        Person shut_in = *town_person(world, 30);
        set_behavior(world, "all", to);
        set_behavior(world, "shut-in", to);
        ck_assert(from != to || town_person(world, 30)->memory[0] == shut_in.memory[0]);
        for (int id = 0; from != to && id <= 30; id++) {
            const Person *person = town_person(world, id);
            ck_assert(!person || (!person->memory[0] && !person->memory[1] && !person->memory[2] &&
                                  !person->trapped && !person->stalled && !person->yielding));
            Reason reason = query_reason(world, query_find_actor(world, id));
            ck_assert(reason != REASON_AWAITS_BUS && reason != REASON_TRAPPED);
        }
        town_run(world, 20);
        town_close(world);
    }
}
END_TEST

START_TEST(a_wanderer_walks_on_at_once) {
    World *world = town_open("[people]\nat = 10,10\n[generate]\nkind = field\n", "");
    town_run(world, 1);
    Point at = town_position(world, 0);
    town_apply(world, "set people.behavior walk");
    town_run(world, 3);
    ASSERT_AT(world, 0, at.x + 3, at.y);
    town_close(world);
}
END_TEST

static const char line[] =
    "[world]\nwrap = x\n[buses]\nat = 2,0\nstops = all\nmax_speed = 1\ndawdle = 0\nboarding = 1\n"
    "[people]\narea = 5,1,7,2\ncount = 6\nbehavior = commute\n[map]\n"
    ">>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>\n"
    "......B...........B.......B.......B.....\n"
    ".......................................X\n";

START_TEST(those_who_stop_commuting_get_off_at_the_next_stop) {
    World *world = town_open(line, "");
    town_run(world, 16);
    ck_assert_double_eq(town_figure(world, NULL, "passengers"), 6);
    town_apply(world, "set people.behavior stand");
    town_run(world, 20);
    for (int id = 1; id <= 6; id++) {
        ck_assert_int_le(abs(town_position(world, id).x - 18), 3);
        ck_assert_int_eq(town_person(world, id)->memory[1], 0);
    }
    town_close(world);
}
END_TEST

START_TEST(a_bus_keeps_its_next_stop_when_the_line_gains_or_loses_another) {
    const char *edits[] = {"paint 3,1 B", "paint 6,1 ."};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        World *world = town_open(line, "people.count=0");
        town_run(world, 10);
        town_apply(world, edits[i]);
        while (!town_vehicle(world, 0)->doors_open && world->now.frame < 100) {
            town_run(world, 1);
        }
        ck_assert_int_eq(world->now.frame, 18 - 2 + 2); /* the cells, and one dwell */
        ASSERT_AT(world, 0, 18, 0);
        town_close(world);
    }
}
END_TEST

TEST_SUITE("changes", people_start_afresh_for_every_pair_of_behaviors, a_wanderer_walks_on_at_once,
           those_who_stop_commuting_get_off_at_the_next_stop,
           a_bus_keeps_its_next_stop_when_the_line_gains_or_loses_another)
