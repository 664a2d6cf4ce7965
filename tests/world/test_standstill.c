/* Notes on those who do not get on, and when a drill is over. */
#include "base/bundle.h"
#include "base/text.h"
#include "support/models.h"
#include "support/town.h"
#include "world/notes/notes.h"
#include "world/standstill.h"

#include <math.h>

#define ROAD "[cars]\ninflow = 0.2\n"
#define LANE "[map]\n>>>>>>>>>>\n"
#define RING "[map]\n>>>>>>>>>>>>>>>>\n....B.......B...\n...............X\n"
#define LINE                                                                                       \
    "[world]\nwrap = x\n[people]\nat = 3,2\nbehavior = commute\n[buses]\ncount = 1\nstops = 4,1 "  \
    "12,1\n"
#define DRILL "[people]\nbehavior = exit\narea = 0,0,0,0\n"
#define HALL "[map]\n.....X\n"

static const char *notes_after(int frames, const char *scenario, const char *options) {
    World *world = town_open(scenario, options);
    town_hurry(world, frames);
    const char *notes = town_notes(world_add_standstill_notes, world);
    town_close(world);
    return notes;
}

START_TEST(a_queue_behind_a_closed_road_is_noted_unless_it_will_open) {
    const char *closed = ROAD "[events]\n0 paint 6,0 #\n" LANE;
    ck_assert_str_eq(notes_after(999, closed, ""), "");
    ASSERT_CONTAINS(notes_after(1100, closed, ""), "test.town:6: the vehicle at 5,0 has not moved");
    ck_assert_str_eq(notes_after(1900, ROAD "[events]\n0 paint 6,0 #\n2000 paint 6,0 >\n" LANE, ""),
                     "");
}
END_TEST

START_TEST(a_broken_down_car_is_meant_to_stand_but_not_those_behind_it) {
    const char *road = ROAD "[cars broken]\nat = 6,0\nmax_speed = 0\n" LANE;
    ASSERT_CONTAINS(notes_after(1100, road, ""), "the vehicle at 5,0");
    ck_assert_str_eq(notes_after(1100, road, "cars.inflow=0"), "");
}
END_TEST

START_TEST(waits_that_the_file_asks_for_are_no_standstill) {
    ck_assert_str_eq(notes_after(2900, "grid", "lights.green=3000"), "");
    ck_assert_str_eq(notes_after(2900, LINE RING, "buses.hold=3000 people.inflow=0.01"), "");
    ck_assert_str_eq(notes_after(2900, DRILL "count = 1\ndelay = 3000\n" HALL, ""), "");
    ck_assert_str_eq(
        notes_after(2900, LINE RING, "buses.count=0 buses.stops=all people.behavior=stand"), "");
}
END_TEST

START_TEST(commuters_whom_no_bus_serves_are_noted) {
    const char *faults[] = {"buses.count=0", "buses.capacity=0", "buses.max_speed=0 buses.at=9,0",
                            "buses.stops=4,1", "buses.dawdle=1 buses.at=9,0"};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        ASSERT_CONTAINS(notes_after(1300, LINE RING, faults[i]),
                        "no bus serves the commuter at 3,2");
    }
    ASSERT_CONTAINS(notes_after(1300, LINE RING, "buses.dawdle=1 buses.at=9,0"),
                    "the vehicle at 9,0");
    ck_assert_str_eq(notes_after(1300, LINE RING, "people.inflow=0.05"), "");
}
END_TEST

START_TEST(a_bus_that_is_on_its_way_is_worth_any_wait) {
    char lane[2001] = "";
    memset(lane, '>', sizeof lane - 1);
    char ground[sizeof lane] = "";
    memset(ground, '.', sizeof ground - 1);
    ground[4] = ground[12] = MAP_STOP;
    World *world = town_open(formatted(LINE "[map]\n%s\n%s\n%s\n", lane, ground, ground),
                             "buses.at=20,0 buses.max_speed=1");
    town_hurry(world, 1900);
    ck_assert_int_gt(town_person(world, 0)->stalled, 1800);
    ck_assert(!world_is_stuck(world) && !town_notes(world_add_standstill_notes, world)[0]);
    town_close(world);
}
END_TEST

START_TEST(a_walker_has_a_way_only_if_the_line_ahead_leads_on) {
    const char *gap =
        "[people]\nat = 0,0\nbehavior = walk\n[people statue]\nat = 2,0\nbehavior = stand\n[map]\n";
    ASSERT_CONTAINS(notes_after(1100, formatted("%s....X\n", gap), ""),
                    "the person at 1,0 has a way");
    ck_assert_str_eq(notes_after(1100, formatted("%s....#\n", gap), ""), "");
}
END_TEST

START_TEST(a_queue_at_a_door_of_one_cell_is_noted_even_when_all_are_out) {
    const char *room = "[people]\nbehavior = exit\ncount = 40\narea = 0,0,9,4\n[map]\n"
                       "..........#.X\n..........#.X\n............X\n";
    const char *narrow = formatted("%s..........#.X\n..........#.X\n", room);
    const char *wide = formatted("%s............X\n..........#.X\n", room);
    ASSERT_CONTAINS(notes_after(500, narrow, ""), "test.town:8: people have queued at 10,2");
    ck_assert_str_eq(notes_after(500, narrow, "people.count=5"), "");
    ck_assert_str_eq(notes_after(500, wide, ""), "");
}
END_TEST

START_TEST(bundled_towns_give_no_note) {
    for (size_t i = 0; i < bundled_file_count; i++) {
        if (strcmp(bundled_files[i].extension, ".town") == 0) {
            ck_assert_str_eq(notes_after(2500, bundled_files[i].name, ""), "");
        }
    }
}
END_TEST

typedef struct Ending {
    int64_t frame;
    double exited, seconds;
    const char *notes;
} Ending;

static Ending run_until_empty(const char *scenario) {
    enum { LIMIT = 5000 };
    World *world = town_open(scenario, "");
    while (!world_is_emptied(world) && world->now.frame < LIMIT) {
        ck_assert(isnan(town_figure(world, NULL, "evacuation_seconds")));
        town_hurry(world, 1);
    }
    Notes notes = {0};
    world_add_until_empty_notes(world, world->now.frame == LIMIT, &notes);
    Ending ending = {world->now.frame, town_figure(world, NULL, "exited"),
                     town_figure(world, NULL, "evacuation_seconds"), notes_text(&notes, NULL)};
    town_close(world);
    return ending;
}

/* Five steps, and a frame on the exit. */
enum { WALK = 6 };

START_TEST(a_drill_waits_for_those_whom_an_event_brings) {
    const char *events[] = {"50 add person 0,0", "50 populate people 1",
                            "49 set people.inflow 1\n50 set people.inflow 0"};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        Ending ending =
            run_until_empty(formatted(DRILL "count = 1\n[events]\n%s\n" HALL, events[i]));
        ck_assert_int_eq(ending.frame, 50 + WALK);
        ck_assert_double_eq(ending.exited, 2);
        ck_assert_double_eq_tol(ending.seconds, 0.3 * (50 + WALK), 1e-9);
        ck_assert_str_eq(ending.notes, "");
    }
    Ending ending =
        run_until_empty(DRILL "inflow = 0.05\n[events]\n400 set people.inflow 0\n" HALL);
    ck_assert(ending.frame > 400 && ending.exited > 5 && !ending.notes[0]);
}
END_TEST

START_TEST(but_not_for_other_events) {
    Ending ending = run_until_empty(
        DRILL
        "count = 1\n[events]\n50 paint 0,0 ,\n60 populate people 0\n70 set people.inflow 0\n" HALL);
    ck_assert_int_eq(ending.frame, WALK);
    ck_assert_str_eq(ending.notes, "");
}
END_TEST

START_TEST(a_drill_ends_at_a_standstill_and_has_no_time) {
    const char *blocked =
        DRILL "count = 1\ncrowding = off\n[people statue]\nat = 3,0\nbehavior = stand\n";
    Ending ending = run_until_empty(formatted("%s" HALL, blocked));
    ck_assert_int_eq(ending.frame, 2 + 1000);
    ck_assert(isnan(ending.seconds));
    ASSERT_CONTAINS(ending.notes, "ended with 2 of the people inside");
    ASSERT_CONTAINS(notes_after(1002, formatted("%s" HALL, blocked), ""),
                    "the person at 2,0 has a way");
    ending = run_until_empty(formatted("%s[events]\n3000 remove 1\n" HALL, blocked));
    ck_assert(ending.exited == 1 && ending.seconds > 900 && !ending.notes[0]);
}
END_TEST

START_TEST(a_queue_behind_someone_late_or_slow_is_no_standstill) {
    const char *queue = DRILL "count = 1\n[people ahead]\nat = 4,0\nbehavior = exit\n%s\n" HALL;
    const char *causes[] = {"delay = 3000", "speed = 0.0005\ncrowding = off\ndelay = 10"};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        Ending ending = run_until_empty(formatted(queue, causes[i]));
        ck_assert_double_eq(ending.exited, 2);
        ck_assert_str_eq(ending.notes, "");
    }
    ck_assert_str_eq(notes_after(2900, formatted(queue, causes[0]), ""), "");
    ck_assert_str_eq(notes_after(1100, DRILL "count = 1\nspeed = 0\n" HALL, ""), "");
}
END_TEST

START_TEST(those_who_were_removed_did_not_get_out) {
    const char *drill =
        DRILL "count = 1\n[people late]\nat = 0,1\nbehavior = %s\n[events]\n%s\n" HALL "......\n";
    const char *events[] = {"20 remove 1", "20 erase 0,1 1,1", "20 populate people 0"};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        Ending ending = run_until_empty(formatted(drill, "exit\ndelay = 50", events[i]));
        ck_assert(ending.frame == 21 && isnan(ending.seconds));
        ASSERT_CONTAINS(ending.notes, "at frame 20, people were removed");
        ending = run_until_empty(formatted(drill, "stand", events[i]));
        ck_assert(ending.seconds < 0.3 * 20 && !ending.notes[0]);
    }
    Ending ending = run_until_empty(formatted(drill, "exit", "2 remove 1"));
    ck_assert(!isnan(ending.seconds));
    ASSERT_CONTAINS(ending.notes, "at frame 2, people were removed");
}
END_TEST

START_TEST(a_drill_that_forgets_its_behavior_is_noted) {
    ASSERT_CONTAINS(run_until_empty("[people]\ncount = 1\n" HALL).notes,
                    "test.town:1: people who wander leave only by chance");
    ASSERT_CONTAINS(run_until_empty("[people]\ncount = 1\nbehavior = wander\n[map]\n...\n").notes,
                    "people who wander");
    ck_assert_str_eq(run_until_empty("[people]\ncount = 1\nbehavior = wander\n" HALL).notes, "");
}
END_TEST

START_TEST(any_other_early_or_missing_end_is_noted) {
    ASSERT_CONTAINS(run_until_empty(DRILL HALL).notes, "there is nobody who could leave");
    ASSERT_CONTAINS(run_until_empty(DRILL "inflow = 0.1\n" HALL).notes,
                    "the inflow would bring more");
    ASSERT_CONTAINS(run_until_empty(DRILL "count = 1\n[map]\n.#X\n").notes, "ended with 1 of");
    ASSERT_CONTAINS(run_until_empty("[people]\ncount = 1\n[map]\n...\n").notes,
                    "still people after 5000");
}
END_TEST

TEST_SUITE("standstill", a_queue_behind_a_closed_road_is_noted_unless_it_will_open,
           a_broken_down_car_is_meant_to_stand_but_not_those_behind_it,
           waits_that_the_file_asks_for_are_no_standstill, commuters_whom_no_bus_serves_are_noted,
           a_bus_that_is_on_its_way_is_worth_any_wait,
           a_walker_has_a_way_only_if_the_line_ahead_leads_on,
           a_queue_at_a_door_of_one_cell_is_noted_even_when_all_are_out, bundled_towns_give_no_note,
           a_drill_waits_for_those_whom_an_event_brings, but_not_for_other_events,
           a_drill_ends_at_a_standstill_and_has_no_time,
           a_queue_behind_someone_late_or_slow_is_no_standstill,
           those_who_were_removed_did_not_get_out, a_drill_that_forgets_its_behavior_is_noted,
           any_other_early_or_missing_end_is_noted)
