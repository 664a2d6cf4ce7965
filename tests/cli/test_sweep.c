#include "support/shell.h"

#include <math.h>
#include <png.h>
#include <signal.h>
#include <stdlib.h>

#define SMALL "gridtown sweep ring --frames 40 --vary cars.density=0.1:0.3:0.1 --seeds 3 "
#define BOTH SMALL "--vary cars.spacing=random,packed "

/* Its first run has no cars and is over at once; the others leave time to break in. */
#define SLOW                                                                                       \
    "gridtown sweep road.town --frames 1500 --vary cars.count=0,4000:4003:1 --seeds 1 --threads "  \
    "1 "
static const char road[] = "[generate]\nkind = ring\nlength = 10000\n";

#define ASSERT_PRINTS(command, expected) ck_assert_str_eq(shell_output(command), expected)

/* The cells under a heading, with spaces between. Quoted cells are left out. */
static const char *column(const char *file, const char *name) {
    return shell_output(formatted("sed 's/\"[^\"]*\"//g' %s | awk -F, 'NR == 1 { "
                                  "for (i = 1; i <= NF; i++) if ($i == \"%s\") c = i; next } "
                                  "{ printf \"%%s \", $c }'",
                                  file, name));
}

static const char *values_read(const char *vary) {
    return shell_output(formatted(
        "gridtown sweep ring --frames 0 --seeds 1 --stats a.csv --vary '%s' | sed -n 1p", vary));
}

START_TEST(every_combination_has_a_row_for_each_seed) {
    shell_output(BOTH "--seed 7 --set cars.dawdle=0.50 --stats a.csv");
    ASSERT_PRINTS("cut -d, -f1-6 a.csv | sed -n '1,5p;$p'",
                  "run,cars.dawdle,cars.density,cars.spacing,frames,seed\n"
                  "1,0.50,0.1,random,40,7\n2,0.50,0.1,random,40,8\n3,0.50,0.1,random,40,9\n"
                  "4,0.50,0.1,packed,40,7\n18,0.50,0.3,packed,40,9\n");
    ASSERT_PRINTS("head -1 a.csv | cut -d, -f5- | tr , '\\n'",
                  shell_output("gridtown ring --headless --frames 1 --json | "
                               "grep -o '\"[a-z_]*\":' | tr -d '\":' | grep -vx notes"));
    ASSERT_PRINTS("ls", "a.csv\n");
    shell_output(SMALL "--set world.seed=20 --stats b.csv");
    ck_assert_str_eq(column("b.csv", "seed"), "20 21 22 20 21 22 20 21 22 ");
}

START_TEST(any_row_can_be_rerun_alone) {
    shell_output(SMALL "--warmup 10 --stats a.csv");
    shell_output("tail -n +2 a.csv | while IFS=, read -r run density frames seed rest; do "
                 "gridtown ring --headless --frames $frames --warmup 10 --seed $seed "
                 "--set cars.density=$density --json; done > alone.json");
    const char *const names[] = {"hash", "flow"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ASSERT_PRINTS(formatted("sed 's/.*\"%s\": \"*\\([^\",}]*\\).*/\\1/' alone.json | "
                                "tr '\\n' ' '",
                                names[i]),
                      column("a.csv", names[i]));
    }
}

/* Without dawdling the flow settles at min(density * max_speed, 1 - density). */
START_TEST(the_fundamental_diagram_is_the_known_one) {
    write_file("road.town", "[generate]\nkind = ring\n[cars]\ndawdle = 0\nmax_speed = 5\n");
    shell_output("gridtown sweep road.town --frames 400 --warmup 300 --seeds 1 "
                 "--vary cars.density=0.1:0.9:0.2 --stats a.csv");
    ck_assert_str_eq(column("a.csv", "flow"), "0.5 0.7 0.5 0.3 0.1 ");
}

START_TEST(intervals_are_students) {
    /* The 97.5% points, as printed in any table of the t distribution. */
    static const struct {
        int seeds;
        double t;
    } points[] = {{2, 12.706}, {3, 4.303}, {6, 2.571}, {31, 2.042}};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        int n = points[i].seeds;
        const char *json =
            strstr(shell_output(formatted(
                       "gridtown sweep ring --frames 30 --seeds %d --json --stats a.csv", n)),
                   "\"flow\"");
        const char *flows = column("a.csv", "flow");
        double sum = 0;
        double squares = 0;
        for (int run = 0; run < n; run++) {
            char *rest;
            double flow = strtod(flows, &rest);
            flows = rest;
            sum += flow;
            squares += flow * flow;
        }
        double standard_error = sqrt((squares - sum * sum / n) / (n - 1) / n);
        double low = strtod(strchr(json, '[') + 1, NULL);
        ck_assert_double_eq_tol(json_number(json, "mean"), sum / n, 1e-12);
        ck_assert_double_eq_tol((sum / n - low) / standard_error, points[i].t, 0.0006);
    }
}

START_TEST(evacuations_end_by_themselves_and_missing_figures_are_not_zeros) {
    write_file("hall.town",
               "[people]\ncount = 1\narea = 3,0,3,0\nbehavior = walk\n[map]\n......X\n");
    const char *sweep =
        "gridtown sweep hall.town --until-empty --vary 'people.area=3,0,3,0;0,0,5,0' "
        "--seeds 20 --figure last_exit";
    const char *json = shell_output(formatted("%s --frames 4 --json --stats a.csv", sweep));
    ASSERT_CONTAINS(json, "\"gridlock\": {\"runs\": 0, \"mean\": null, \"interval\": null}");
    const char *alone = shell_output("gridtown hall.town --headless --until-empty --json");
    shell_output(sweep);
    ck_assert_double_eq(strtod(column("hall-sweep.csv", "frames"), NULL),
                        json_number(alone, "frames"));
    /* Of those who may start anywhere only some are out in time, and the table says how many. */
    long out =
        strtol(shell_output(formatted("echo %s | wc -w", column("a.csv", "last_exit"))), NULL, 10);
    ck_assert(out > 20 && out < 40);
    Outcome hurried = shell(formatted("%s --frames 4", sweep));
    ASSERT_CONTAINS(hurried.out, formatted("(%ld)", out - 20));
    ASSERT_CONTAINS(hurried.err, formatted("%ld of the runs ended with people left", 40 - out));
}

START_TEST(a_key_that_changes_no_figure_gets_a_note) {
    static const char *const sweeps[] = {SMALL "--vary world.title=a,b,c",
                                         SMALL "--vary world.title=a,b --shard 2/3"};
    for (size_t i = 0; i < COUNT_OF(sweeps); i++) {
        Outcome outcome = shell(formatted("%s --json", sweeps[i]));
        const char *note = "every value of --vary world.title gave the very same figures";
        ck_assert_int_eq(outcome.status, 0);
        ASSERT_CONTAINS(outcome.err, formatted("note: %s", note));
        ASSERT_CONTAINS(outcome.out, formatted("\"notes\": [\"%s", note));
        ck_assert_ptr_null(strstr(outcome.err, "cars.density"));
    }
    ck_assert_str_eq(shell(BOTH "--json; " BOTH "--json --shard 1/18").err, "");
    ASSERT_CONTAINS(shell_output(BOTH "--json"), "\"notes\": []");
}

START_TEST(notes_and_errors_name_the_option_that_was_given) {
    write_file("a.dice", "param unused = 1\nparam idle = 1\nparam stake = 1\n"
                         "roll die = d6\npay stake * die from A to B\n");
    static const char *const cases[][3] = {
        {"ring --set lights.amber=2 --vary lights.green=5:9:1", "--set lights.amber ",
         "--vary lights.green "},
        {"a.dice --set idle=2 --vary unused=1:5:1", "--set idle ", "--vary unused "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shell_output(formatted("gridtown sweep --frames 9 --json %s 2> err", cases[i][0]));
        for (size_t option = 1; option <= 2; option++) {
            ASSERT_PRINTS(formatted("grep -c -e '%s' err", cases[i][option]), "1\n");
        }
    }
    assert_refused(SMALL "--vary cars.dawdle=2,1", 1, "--vary cars.dawdle=2");
    assert_refused(SMALL "--set cars.dawdle=2", 1, "--set cars.dawdle=2");
}

START_TEST(threads_change_no_byte) {
    shell_output("for t in 1 5; do mkdir $t; (cd $t && " BOTH "--threads $t --stats a.csv "
                 "--plot a.png --size 320x200 > out && " BOTH "--threads $t --json > json); done; "
                 "diff -r 1 5");
    ASSERT_CONTAINS(read_file("1/out", NULL), " ± ");
    ASSERT_PRINTS("ls 5", "a.csv\na.png\njson\nout\n");
}

START_TEST(shards_add_up_under_gnu_parallel) {
    shell_output("HOME=$PWD parallel -j2 " BOTH "--shard {}/4 --stats part{}.csv ::: 1 2 3 4");
    ASSERT_PRINTS("sort -t, -k1,1n part*.csv | uniq", shell_output(BOTH "--stats -"));
    ASSERT_PRINTS("cat part*.csv | grep -vc ^run", "18\n");
    ASSERT_PRINTS(SMALL "--shard 12/12 --stats - | grep -c .", "1\n");
}

START_TEST(ranges_are_exact_and_values_are_echoed) {
    ck_assert_str_eq(values_read("cars.dawdle=0:0.3:0.1"), "cars.dawdle = 0, 0.1, 0.2, 0.3\n");
    ck_assert_str_eq(values_read("cars.dawdle=1:.9:-0.04, 0.050"),
                     "cars.dawdle = 1, 0.96, 0.92, 0.050\n");
    ck_assert_str_eq(values_read("lights.offset=-10:10:10"), "lights.offset = -10, 0, 10\n");
    ck_assert_str_eq(values_read("cars.dawdle=0,1;0,2"), "cars.dawdle = 0,1; 0,2\n");
}

START_TEST(mistakes_are_refused_before_the_first_run) {
    static const struct {
        const char *arguments;
        int status;
        const char *message;
    } cases[] = {
        {"--vary cars.dawdel=0,1", 1, "dawdle"},
        {"--vary cars.dawdle=0,0.5,2", 1, "--vary cars.dawdle=2"},
        {"--vary cars.dawdle=0,1,0,2", 2, "0 comes twice"},
        {"--vary cars.dawdle=0,1:0,5:0,1", 2, "decimal points"},
        {"--vary cars.dawdle=0:1:0", 2, "never lead"},
        {"--vary cars.dawdle=1:0:0.1", 2, "never lead"},
        {"--vary cars.dawdle=0:1:0.00001", 2, "more than 10000 values"},
        {"--vary cars.dawdle=", 2, "a value is missing"},
        {"--vary cars.dawdle=0 --set cars.dawdle=1", 2, "given twice"},
        {"--vary cars.count=5,50 --set cars.density=0.1", 2, "would replace"},
        {"--vary cars.a.turn=0,1 --vary cars.turn=0", 2, "would replace"},
        {"--vary world.seed=1,2", 2, "--seeds"},
        {"--vary cars.dawdle=0,1 --seeds 1000000", 1, "more than 1000000 runs"},
        {"--seed 9223372036854775807", 1, "too large"},
        {"--shard 0/4", 2, "from 1 to N"},
        {"--figure flwo", 1, "did you mean 'flow'"},
        {"--stats no/a.csv", 1, "cannot be written"},
        {"--plot no/a.png", 1, "cannot be written"},
        {"--json --stats -", 2, "standard output"},
    };
    /* A run that had begun would not end. */
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(
            formatted("gridtown sweep ring --frames 1000000000000 %s", cases[i].arguments),
            cases[i].status, cases[i].message);
    }
    ASSERT_PRINTS("ls", "");
}

START_TEST(text_is_quoted_and_never_a_formula) {
    const char *sweep = "gridtown sweep ring --frames 0 --seeds 1 --set cars.dawdle=0.5 "
                        "--vary 'world.title==1+1;a, \"b\";-2;@x'";
    const char *csv = shell_output(formatted("%s --stats -", sweep));
    ASSERT_CONTAINS(csv, "\n1,0.5,'=1+1,0,");
    ASSERT_CONTAINS(csv, "\n2,0.5,\"a, \"\"b\"\"\",0,");
    ASSERT_CONTAINS(csv, "\n3,0.5,-2,0,");
    ASSERT_CONTAINS(csv, "\n4,0.5,'@x,0,");
    ASSERT_CONTAINS(shell_output(formatted("%s --stats - --csv-style de", sweep)), "\n3;0,5;-2;0;");
    ASSERT_CONTAINS(shell_output(formatted("%s --json", sweep)), "\"a, \\\"b\\\"\"");
}

START_TEST(a_figure_that_no_run_has_gets_no_column) {
    const char *table = shell_output("gridtown sweep ring --frames 1 --vary cars.count=1,2");
    ASSERT_CONTAINS(table, "vehicles");
    ck_assert_ptr_null(strstr(table, "last_exit"));
}

START_TEST(an_unnamed_table_replaces_no_file) {
    write_file("ring-sweep.csv", "mine");
    ASSERT_CONTAINS(shell_output(SMALL), "ring-sweep-2.csv");
    ck_assert_str_eq(read_file("ring-sweep.csv", NULL), "mine");
    ck_assert_str_eq(read_file("ring-sweep-2.csv", NULL), shell_output(SMALL "--stats -"));
}

static Outcome break_off(int signal_number) {
    write_file("road.town", road);
    /* On a busy machine the sweep may be over before the signal is sent. */
    for (int tries = 1;; tries++) {
        write_file("a.csv", "old");
        pid_t sweep = shell_start("exec " SLOW "--stats a.csv");
        shell_output(
            "until grep -qs . a.csv.*.resume || ! grep -q old a.csv; do sleep 0.002; done");
        ck_assert_int_eq(kill(sweep, signal_number), 0);
        Outcome outcome = shell_finish(sweep);
        if (strcmp(read_file("a.csv", NULL), "old") == 0) {
            return outcome;
        }
        ck_assert_msg(tries < 10, "a sweep that is broken off must leave the old file");
    }
}

static void assert_resumes(void) {
    Outcome outcome = shell(SLOW "--stats a.csv --threads 2");
    ck_assert_int_eq(outcome.status, 0);
    ASSERT_CONTAINS(outcome.err, "resuming");
    ck_assert_str_eq(read_file("a.csv", NULL), shell_output(SLOW "--stats -"));
    ASSERT_PRINTS("ls", "a.csv\nroad.town\n");
}

START_TEST(ctrl_c_resumes_but_only_the_same_sweep) {
    ck_assert_int_eq(break_off(SIGINT).status, 130);
    ck_assert_str_eq(shell(SLOW "--stats a.csv --frames 2").err, "");
    write_file("road.town", formatted("%s[events]\n9 paint 0,0 >\n", road));
    ck_assert_str_eq(shell(SLOW "--stats a.csv").err, "");
    write_file("road.town", road);
    assert_resumes();
}

START_TEST(a_kill_resumes_even_with_a_torn_line) {
    ck_assert_int_eq(break_off(SIGKILL).status, 128 + SIGKILL);
    shell_output("for f in *.resume; do printf '\\n0123456789abcdef 4 1500\\t1' >> $f; done");
    assert_resumes();
}

static size_t count_pixels(const char *path, uint32_t rgb) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_file(&image, path));
    ck_assert(image.width == 800 && image.height == 450);
    image.format = PNG_FORMAT_RGB;
    size_t size = (size_t)3 * image.width * image.height;
    uint8_t *bytes = kept(malloc(size));
    ck_assert(png_image_finish_read(&image, NULL, bytes, 0, NULL));
    size_t count = 0;
    for (size_t i = 0; i < size; i += 3) {
        count += (uint32_t)(bytes[i] << 16 | bytes[i + 1] << 8 | bytes[i + 2]) == rgb;
    }
    return count;
}

START_TEST(numbers_make_curves_and_words_make_bars) {
    enum { BLUE = 0x3d7dd8, ORANGE = 0xf08a3c };
    shell_output(BOTH "--size 800x450 --plot curves.png");
    ck_assert(count_pixels("curves.png", BLUE) < 3000 && count_pixels("curves.png", ORANGE) > 150);
    shell_output("gridtown sweep ring --frames 1 --vary cars.spacing=even,random --size 800x450 "
                 "--vary cars.density=0.125,0.25 --figure vehicles --plot bars.png");
    ck_assert_double_eq_tol(
        (double)count_pixels("bars.png", ORANGE) / (double)count_pixels("bars.png", BLUE), 2, 0.1);
}

TEST_SUITE("sweep", every_combination_has_a_row_for_each_seed, any_row_can_be_rerun_alone,
           the_fundamental_diagram_is_the_known_one, intervals_are_students,
           evacuations_end_by_themselves_and_missing_figures_are_not_zeros, threads_change_no_byte,
           a_key_that_changes_no_figure_gets_a_note,
           notes_and_errors_name_the_option_that_was_given, shards_add_up_under_gnu_parallel,
           ranges_are_exact_and_values_are_echoed, mistakes_are_refused_before_the_first_run,
           text_is_quoted_and_never_a_formula, a_figure_that_no_run_has_gets_no_column,
           an_unnamed_table_replaces_no_file, ctrl_c_resumes_but_only_the_same_sweep,
           a_kill_resumes_even_with_a_torn_line, numbers_make_curves_and_words_make_bars)
