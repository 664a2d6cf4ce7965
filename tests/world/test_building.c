/* Roundabouts, rooms and doors, drawn as the brushes draw them. */
#include "support/town.h"
#include "world/editing/editing.h"

static World *open_field(const char *groups) {
    return town_open(
        formatted("[world]\nwrap = none\n%s\n[generate]\nkind = field\nwidth = 30\nheight = 24\n",
                  groups),
        "");
}

static void apply_course(World *world, const char *verb, Polyline course) {
    const Point *at = course.corners;
    ck_assert_int_ge(course.count, 2);
    town_apply(world, formatted("%s %d,%d %d,%d %s", verb, at[0].x, at[0].y, at[1].x, at[1].y,
                                course.count > 2 ? formatted("%d,%d", at[2].x, at[2].y) : ""));
}

static void drag_road(World *world, Point from, Point to, bool two_way) {
    apply_course(world, two_way ? "street" : "oneway",
                 roadwork_plan(&world->scenario.grid, from, to, two_way));
}

static void drag_room(World *world, Point from, Point to) {
    apply_course(world, "room", room_plan(&world->scenario.grid, from, to));
}

/* The map is one roundabout without flaws, and nearly all who come get through. */
static void assert_roundabout(World *world, int arms) {
    const Network *network = &world->traffic.network;
    ck_assert_msg(network->flaws.count == 0 && network->junctions.count == 1 &&
                      network->junctions.items[0].circular &&
                      network->junctions.items[0].entry_count == arms,
                  "%s", town_map(world));
    town_apply(world, "set cars.inflow 0.05");
    town_run(world, 600);
    ck_assert_double_ge(town_figure(world, NULL, "trips"), 0.6 * 0.05 * 600 * arms);
    ck_assert_double_le(town_figure(world, NULL, "vehicles"), 10);
    town_close(world);
}

START_TEST(a_click_near_a_crossing_makes_a_roundabout) {
    for (int i = 0; i < 4; i++) {
        int arms = 3 + i % 2;
        World *world = open_field("[cars]");
        drag_road(world, (Point){0, 11}, (Point){29, 11}, true);
        drag_road(world, (Point){14, 0}, (Point){14, arms == 4 ? 23 : 11}, true);
        town_apply(world, i < 2 ? "lights 14,11 on" : "lights 14,11 off");
        Point at = roadwork_plan_roundabout(&world->scenario.grid, (Point){13 + i, 12});
        ck_assert(at.x == 14 && at.y == 11);
        town_apply(world, "roundabout 14,11");
        at = roadwork_plan_roundabout(&world->scenario.grid, (Point){12 + i, 10});
        ck_assert(at.x == 14 && at.y == 11);
        assert_roundabout(world, arms);
    }
}
END_TEST

START_TEST(no_car_is_lost_or_left_on_the_island) {
    for (int frames = 0; frames < 60; frames += 6) {
        World *world = town_open("[cars]\ncount = 24\n[generate]\nkind = grid\ncolumns = 1\n"
                                 "rows = 1\nblock = 20\n",
                                 "");
        town_run(world, frames);
        town_apply(world, "roundabout 10,10");
        town_run(world, 40);
        ck_assert_int_eq(population_count(world, SECTION_CARS), 24);
        ck_assert_msg(world->waiting_strokes.count == 0, "%d: %s", frames, town_map(world));
        ck_assert(world->traffic.network.junctions.items[0].circular);
        town_close(world);
    }
}
END_TEST

START_TEST(roads_can_be_dragged_to_from_and_across_a_roundabout) {
    World *world = open_field("[cars]");
    town_apply(world, "roundabout 14,11");
    drag_road(world, (Point){0, 13}, (Point){11, 12}, true);
    drag_road(world, (Point){17, 10}, (Point){29, 11}, true);
    drag_road(world, (Point){16, 0}, (Point){15, 23}, true);
    assert_roundabout(world, 4);
}
END_TEST

/* The bits of `way` choose the size, the sense, the order of the drags, and how the roads come. */
START_TEST(four_drags_round_an_island_make_a_roundabout) {
    for (int way = 0; way < 24; way++) {
        World *world = open_field("[cars]");
        int gap = 1 + way % 2;
        Point corners[] = {
            {14 - gap, 11 - gap}, {14 - gap, 12 + gap}, {15 + gap, 12 + gap}, {15 + gap, 11 - gap}};
        int roads = way / 8; /* a crossing before, four stubs before, or four roads after */
        for (int step = 0; step < 2; step++) {
            for (int i = 0; step == (roads != 2) && i < 4; i++) {
                int side = way & 4 ? 3 - i : i;
                bool clockwise = way & 2;
                drag_road(world, corners[(side + clockwise) % 4], corners[(side + !clockwise) % 4],
                          false);
            }
            if (step == (roads == 2) && roads == 0) {
                drag_road(world, (Point){0, 11}, (Point){29, 11}, true);
                drag_road(world, (Point){14, 0}, (Point){14, 23}, true);
            } else if (step == (roads == 2)) {
                drag_road(world, (Point){0, 11}, (Point){12 - gap, 11}, true);
                drag_road(world, (Point){29, 11}, (Point){16 + gap, 11}, true);
                drag_road(world, (Point){14, 0}, (Point){14, 9 - gap}, true);
                drag_road(world, (Point){14, 23}, (Point){14, 13 + gap}, true);
            }
        }
        assert_roundabout(world, 4);
    }
}
END_TEST

START_TEST(a_two_way_road_round_a_block_is_no_ring) {
    World *world = open_field("");
    town_apply(world, "road 5,5 10,5 10,10");
    town_apply(world, "road 10,10 5,10 5,5");
    ck_assert(!roundabouts_join(&world->scenario.grid, &(Polyline){2, {{0, 7}, {20, 7}}}));
    town_close(world);
}
END_TEST

static char letter(const World *world, int x, int y) {
    return grid_letter(&world->scenario.grid, (Point){x, y});
}

START_TEST(rooms_share_walls_and_open_onto_the_corridor_whichever_comes_first) {
    for (int corridor = 0; corridor < 3; corridor += 2) {
        World *world = open_field("");
        for (int i = 0, room = 0; i < 3; i++) {
            if (i == corridor) {
                drag_room(world, (Point){2, 10 + i / 2}, (Point){22, 15});
            } else {
                drag_room(world, (Point){2 + 11 * room, 2},
                          (Point){12 + 10 * room, 10 - corridor / 2 * room});
                room++;
            }
        }
        ASSERT_CONTAINS(town_map(world), "\n..#.........#.........#.......\n");
        int doors = 0;
        int exits = 0;
        for (int cell = 0; cell < grid_size(&world->scenario.grid); cell++) {
            Point at = grid_point(&world->scenario.grid, cell);
            doors += at.y == 10 && at.x > 2 && at.x < 22 && letter(world, at.x, 10) == MAP_GROUND;
            exits += letter(world, at.x, at.y) == MAP_EXIT;
        }
        ck_assert_msg(doors == 4 && exits == 2 && letter(world, 22, 12) == MAP_EXIT, "%s",
                      town_map(world));
        town_close(world);
    }
}
END_TEST

START_TEST(a_corridor_opens_the_rooms_along_it) {
    World *world = open_field("");
    town_apply(world, "room 2,2 12,10");
    town_apply(world, "room 2,10 12,20");
    town_apply(world, "room 12,2 17,20");
    ck_assert(letter(world, 12, 6) == MAP_GROUND && letter(world, 12, 15) == MAP_GROUND);
    ck_assert(letter(world, 12, 10) == MAP_WALL && letter(world, 7, 10) == MAP_WALL);
    town_close(world);
}
END_TEST

START_TEST(a_door_in_an_outer_wall_is_an_exit) {
    World *world = open_field("");
    const Grid *grid = &world->scenario.grid;
    town_apply(world, "room 2,2 12,10");
    town_apply(world, "room 12,2 22,10 16,10");
    Area area;
    ck_assert_int_eq(door_plan(grid, (Point){12, 5}, (Point){12, 5}, &area), MAP_GROUND);
    ck_assert(area.low.y == 5 && area.high.y == 6);
    ck_assert_int_eq(door_plan(grid, (Point){8, 1}, (Point){0, 1}, &area), MAP_EXIT);
    ck_assert(area.low.x == 3 && area.high.x == 8 && area.low.y == 2);
    ck_assert_int_eq(door_plan(grid, (Point){17, 10}, (Point){17, 10}, &area), MAP_GROUND);
    ck_assert_int_eq(door_plan(grid, (Point){17, 10}, (Point){19, 10}, &area), MAP_EXIT);
    ck_assert(area.low.x == 16 && area.high.x == 19);
    ck_assert_int_eq(door_plan(grid, (Point){7, 6}, (Point){7, 6}, &area), 0);
    ck_assert(room_around(grid, (Point){16, 9}, &area));
    ck_assert(area.low.x == 13 && area.low.y == 3 && area.high.x == 21 && area.high.y == 9);
    ck_assert(!room_around(grid, (Point){16, 15}, &area));
    town_close(world);
}
END_TEST

START_TEST(a_door_goes_straight_through_a_thick_wall) {
    World *world = open_field("");
    const Grid *grid = &world->scenario.grid;
    town_apply(world, "fill 2,2 22,20 #");
    town_apply(world, "fill 5,4 10,14 .");
    town_apply(world, "fill 13,4 19,14 .");
    Area area;
    ck_assert_int_eq(door_plan(grid, (Point){3, 8}, (Point){3, 8}, &area), MAP_EXIT);
    ck_assert(area.low.x == 2 && area.high.x == 4 && area.low.y == 8 && area.high.y == 9);
    ck_assert_int_eq(door_plan(grid, (Point){8, 3}, (Point){6, 3}, &area), MAP_EXIT);
    ck_assert(area.low.x == 6 && area.high.x == 8 && area.low.y == 2 && area.high.y == 3);
    ck_assert_int_eq(door_plan(grid, (Point){12, 8}, (Point){12, 10}, &area), MAP_GROUND);
    ck_assert(area.low.x == 11 && area.high.x == 12 && area.low.y == 8 && area.high.y == 10);
    ck_assert_int_eq(door_plan(grid, (Point){7, 17}, (Point){7, 17}, &area), 0);
    town_close(world);
}
END_TEST

/* Whatever is dragged, also on tiny maps and along their edges, gives a command that fits. */
START_TEST(any_drag_gives_a_command_that_fits) {
    RandomStream random = {5, 0};
    for (int size = 2; size < 26; size++) {
        World *world =
            town_open(formatted("[cars]\n[generate]\nkind = field\nwidth = %d\nheight = %d\n", size,
                                2 + size % 19),
                      "");
        const Grid *grid = &world->scenario.grid;
        for (int i = 0; i < 60; i++) {
            Point from = chance_point(grid_area(grid), &random);
            Point to = chance_point(grid_area(grid), &random);
            Polyline plan =
                i % 3 ? roadwork_plan(grid, from, to, i % 3 == 1) : room_plan(grid, from, to);
            if (plan.count > 0) {
                apply_course(world, (const char *[]){"room", "street", "oneway"}[i % 3], plan);
            }
            Area door;
            char opening = door_plan(grid, from, to, &door);
            if (opening) {
                town_apply(world, formatted("fill %d,%d %d,%d %c", door.low.x, door.low.y,
                                            door.high.x, door.high.y, opening));
            }
            Point at = roadwork_plan_roundabout(grid, to);
            if (i % 7 == 0 && area_contains(grid_area(grid), roundabout_area(at).low) &&
                area_contains(grid_area(grid), roundabout_area(at).high)) {
                town_apply(world, formatted("roundabout %d,%d", at.x, at.y));
            }
            town_apply(world, "populate cars 8");
            town_run(world, 2);
        }
        town_close(world);
    }
}
END_TEST

START_TEST(what_does_not_fit_is_refused) {
    const char *field = "[generate]\nkind = field\n[events]\n5 ";
    ASSERT_CONTAINS(town_refusal(formatted("%sroundabout 1,9\n", field), ""), "map's edge");
    ASSERT_CONTAINS(town_refusal(formatted("%sroom 0,0 5,5 4,5\n", field), ""), "does not fit");
    ASSERT_CONTAINS(town_refusal(formatted("%sroom 0,0 5,99\n", field), ""), "5,99");
}
END_TEST

TEST_SUITE("building", a_click_near_a_crossing_makes_a_roundabout,
           no_car_is_lost_or_left_on_the_island,
           roads_can_be_dragged_to_from_and_across_a_roundabout,
           four_drags_round_an_island_make_a_roundabout, a_two_way_road_round_a_block_is_no_ring,
           rooms_share_walls_and_open_onto_the_corridor_whichever_comes_first,
           a_corridor_opens_the_rooms_along_it, a_door_in_an_outer_wall_is_an_exit,
           a_door_goes_straight_through_a_thick_wall, any_drag_gives_a_command_that_fits,
           what_does_not_fit_is_refused)
