/* Pictures, threads and files that are too much for the memory there is. */
#include "support/shell.h"

#define TIGHT "ulimit -v 200000; "

START_TEST(a_picture_that_does_not_fit_is_refused_before_the_run) {
    static const char *const commands[] = {"--headless --screenshot a.png",
                                           "--headless --record a.gif",
                                           "--headless --record a.mp4",
                                           "--headless --record pictures",
                                           "--headless",
                                           "sweep --plot a.png"};
    /* A run that had begun would not end. */
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_refused(
            formatted(TIGHT "gridtown %s --frames 1000000000000 --size 8192x8192", commands[i]), 1,
            "choose a smaller --size");
    }
    assert_refused("gridtown --size 8193x100", 2, "from 64 to 8192");
    ck_assert_str_eq(shell_output("ls"), "");
}
END_TEST

START_TEST(a_sweep_makes_do_with_the_threads_that_fit) {
    const char *sweep = "gridtown sweep ring --frames 500 --seeds 300 --stats -";
    ck_assert(strcmp(shell_output(formatted("ulimit -v 100000; %s --threads 256", sweep)),
                     shell_output(formatted("%s --threads 1", sweep))) == 0);
    assert_refused(formatted("%s --threads 1025", sweep), 2, "from 1 to 1024");
}
END_TEST

START_TEST(a_file_that_is_too_large_is_refused_by_name) {
    shell_output("truncate -s 257M a.town; ln a.town a.run");
    assert_refused(TIGHT "gridtown a.town", 1, "a.town: is too large; the limit is 256 MiB");
    assert_refused(TIGHT "gridtown a.run", 1, "a.run: is too large");
    assert_refused("ulimit -v 100000; yes | gridtown -", 1, "standard input: out of memory");
}
END_TEST

TEST_SUITE("limits of outputs", a_picture_that_does_not_fit_is_refused_before_the_run,
           a_sweep_makes_do_with_the_threads_that_fit, a_file_that_is_too_large_is_refused_by_name)
