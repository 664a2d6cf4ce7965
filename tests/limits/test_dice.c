#include "support/shell.h"

START_TEST(the_solver_says_when_memory_runs_out) {
    /* What the program needs for its libraries differs from one system to the next. */
    int least = 8000;
    while (shell(formatted("ulimit -v %d; gridtown dice craps --exact", least)).status != 0) {
        least += 4000;
        ck_assert_int_lt(least, 1000000);
    }
    /* Each fall has a large integer, so it is often GMP that asks for the last bytes. */
    write_file("wide.dice", "roll r = d900000\npay r from B to A\n");
    write_file("s.csv", "old");
    for (int more = 0; more < 24000; more += 2000) {
        assert_refused(
            formatted("ulimit -v %d; gridtown dice wide.dice --exact --stats s.csv", least + more),
            1, "gridtown: out of memory");
    }
    ck_assert_str_eq(shell_output("cat s.csv; ls -A | grep -c csv"), "old1\n");
}
END_TEST

START_TEST(one_roll_cannot_fill_the_memory) {
    shell_output("{ seq -f 'x%g = 1' 250; echo 'roll r = d1000000'; echo 'roll s = d2'; "
                 "seq -f 'pay x%g * r from A to B' 250; } > states.dice");
    assert_refused("ulimit -v 1000000; gridtown dice states.dice --exact", 1,
                   "states.dice:251: column 1: the game is too large to solve");
}
END_TEST

TEST_SUITE("dice limits", the_solver_says_when_memory_runs_out, one_roll_cannot_fill_the_memory)
