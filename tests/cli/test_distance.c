#include "support/shell.h"

#include <stdlib.h>

START_TEST(prints_six_decimals) {
    write_file("a.town", "[map]\n....\n.#..\n....\n");
    ck_assert_str_eq(shell_output("gridtown distance a.town 0,0 0,0"), "0.000000\n");
    ck_assert_str_eq(shell_output("gridtown distance a.town 0,0 3,1"), "3.414214\n");
    ck_assert_str_eq(shell_output("gridtown distance a.town 0,1 2,1"), "4.000000\n");
    ck_assert_str_eq(shell_output("gridtown distance a.town 0,0 3,2 --set world.wrap=both"),
                     "1.414214\n");
}

START_TEST(refuses_what_has_no_answer) {
    write_file("a.town", "[map]\n.#.\n");
    assert_refused("gridtown distance a.town 0,0 2,0", 1, "no way from 0,0 to 2,0");
    assert_refused("gridtown distance a.town 0,0 1,0", 1, "'#' at 1,0");
    assert_refused("gridtown distance a.town 0,0 3,0", 1, "outside the map");
    assert_refused("gridtown distance a.town 0,0", 2, "two cells");
    assert_refused("gridtown distance a.town 0,0 x", 2, "is not a cell");
}

START_TEST(a_street_maps_trace_is_in_meters_and_a_route_takes_degrees) {
    write_file("streets.town", "[cars]\nat = 10,40\n[streets]\nsize 600,600\nbox 0,0,0.6,0.6\n"
                               "street 0,300 300,300 600,300\nstreet 300,0 300,300 300,600\n");
    const char *trace = shell_output("gridtown streets.town --headless --frames 0 --trace -");
    ASSERT_CONTAINS(trace, "frame,id,kind,part,x,y,state,slot\n0,0,car,0,");
    ASSERT_CONTAINS(trace, ",302,stopped,");
    ck_assert_double_eq_tol(strtod(strstr(trace, "car,0,") + 6, NULL), 10.5 * 7.5, 4);
    const char *way = shell_output("gridtown route streets.town 0.3,0.1 0.3,0.5 --json");
    ck_assert_double_eq_tol(json_number(way, "meters"), 400, 8);
    assert_refused("gridtown route streets.town 0.3,0.1 48,11", 1, "'48,11' is not on the map");
    assert_refused("gridtown route streets.town 0.3,0.1 48,11 --lang de", 1, " von 0.");
}

TEST_SUITE("distance", prints_six_decimals, refuses_what_has_no_answer,
           a_street_maps_trace_is_in_meters_and_a_route_takes_degrees)
