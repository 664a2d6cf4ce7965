/* .run files: replaying, carrying on, and what happens to damaged ones. */
#include "support/shell.h"

static const char *const runs[] = {"town --seed 3 --set cars.dawdle=0.4 --warmup 20", "roadworks",
                                   "potluck --set limit=9", "--scene rpsls"};

START_TEST(carrying_on_equals_the_unbroken_run) {
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const char *unbroken = shell_output(
            formatted("gridtown %s --headless --frames 450 --json --save whole.run", runs[i]));
        shell_output(formatted("gridtown %s --headless --frames 77 --save part.run", runs[i]));
        ck_assert_str_eq(
            shell_output("gridtown part.run --headless --frames 450 --json --save rest.run"),
            unbroken);
        ck_assert_str_eq(read_file("rest.run", NULL), read_file("whole.run", NULL));
    }
}
END_TEST

/* So will a recording of today look to a Gridtown with a further scene. */
START_TEST(a_scene_that_it_lacks_starts_as_usual) {
    const char *whole = shell_output("gridtown ring --headless --frames 77 --json --save a.run");
    forge_recording("a.run", "a.run", "/^scene dice/,/^scene rpsls/{/^scene rpsls/!d}");
    ck_assert_str_eq(shell_output("gridtown a.run --headless --json"), whole);
    ck_assert_str_eq(shell_output("gridtown a.run --scene dice --headless --frames 9 --json"),
                     shell_output("gridtown --scene dice --headless --frames 9 --json"));
    forge_recording("a.run", "a.run", "s/^top .*/top dice/");
    assert_refused("gridtown a.run --headless --json", 1, "not what a recording has here");
    forge_recording("a.run", "a.run", "s/^top .*/top world/; s/^scene rpsls/scene world/");
    assert_refused("gridtown a.run --headless --json", 1, "not what a recording has here");
}
END_TEST

START_TEST(it_needs_neither_its_scenario_nor_its_line_endings) {
    write_file("tür.town", "[world]\ntitle = Tür \\ \x01\n[cars]\ncount = 5\n[generate]\n");
    const char *json = shell_output("gridtown ./tür.town --set 'world.about=a\u200b\u00a0b' "
                                    "--headless --frames 40 --json --save a.run; rm tür.town");
    ck_assert_str_eq(shell_output("sed 's/$/\\r/' a.run > b.run; gridtown b.run --headless --json"),
                     json);
}
END_TEST

START_TEST(a_replay_that_differs_names_the_frame) {
    shell_output("gridtown ring --headless --frames 200 --save a.run");
    forge_recording("a.run", "a.run", "s/^check 128 .*/check 128 0000000000000000/");
    assert_refused("gridtown a.run --headless --json", 1,
                   "differs from the recording at frame 128; it last agreed at frame 64");
}
END_TEST

START_TEST(a_damaged_or_newer_one_is_refused_with_the_reason) {
    shell_output("gridtown ring --headless --frames 10 --save a.run; head -c 3000 a.run > cut.run; "
                 "sed 's/^seed -1/seed 2/' a.run > altered.run; echo hello > other.run; cp a.run "
                 "format.run; cp a.run rules.run");
    assert_refused("gridtown cut.run --headless --json", 1, "cut.run: is cut off");
    assert_refused("gridtown altered.run --headless --json", 1,
                   "altered.run: was altered or damaged");
    assert_refused("gridtown other.run --headless --json", 1, "is not a Gridtown recording");
    forge_recording("format.run", "format.run", "1s/1/3/");
    assert_refused("gridtown format.run --headless --json", 1, "has format 3");
    forge_recording("rules.run", "rules.run", "s/^rules .*/rules 999/");
    assert_refused("gridtown rules.run --headless --json", 1, "newer rules");
    assert_refused("gridtown a.run --headless --seed 2", 2, "its own seed");
    assert_refused("gridtown a.run --headless --frames 20 --save a.run", 2, "would overwrite");
}
END_TEST

START_TEST(it_is_refused_wherever_it_is_cut_or_changed) {
    shell_output("gridtown ring --headless --frames 70 --save a.run");
    size_t size;
    char *bytes = kept(strdup(read_file("a.run", &size)));
    for (size_t at = 0; at < size - 1; at += at < 20 || at > size - 25 ? 3 : 301) {
        write_bytes("b.run", bytes, at);
        assert_refused("gridtown b.run --headless --json", 1, "cut off");
        bytes[at] ^= 1;
        write_bytes("b.run", bytes, size);
        assert_refused("gridtown b.run --headless --json", 1, "b.run: ");
        bytes[at] ^= 1;
    }
}
END_TEST

START_TEST(a_forged_one_reads_writes_and_starts_nothing) {
    static const char *const forgeries[] = {
        "s,^name .*,name ../../escaped,",
        "s,^name .*,name \\\\1b[2J,; s/^text .world.$/text [nowhere]/",
        "s/^text .world.$/&\\ntext map = secret.map/; /^text .map.$/,/^final/{/^text/d}",
        "s/^games .*/&\\nset world.map=secret.map/",
        "s/^text $/set a=touch started\\n&/",
        "s/^final/command 0 set world.map secret.map\\n&/",
        "s/^final/command 0 $(touch started) \\\\1b[2J\\n&/",
    };
    /* Whoever opened this pipe would wait forever. */
    shell_output("mkdir -p a/b; mkfifo secret.map");
    for (size_t i = 0; i < COUNT_OF(forgeries); i++) {
        shell_output("gridtown ring --headless --frames 2 --save a.run");
        forge_recording("a.run", "a.run", forgeries[i]);
        Outcome outcome = shell("gridtown a.run --headless --size 64x64 --out a/b");
        ck_assert_msg(outcome.status <= 1 && !strchr(outcome.err, '\033'), "%s", forgeries[i]);
        ck_assert_str_eq(shell_output("rm -f a/b/*; find * | xargs"), "a a/b a.run secret.map\n");
    }
}
END_TEST

START_TEST(a_long_run_keeps_a_small_recording) {
    shell_output("gridtown ring --set cars.count=2 --headless --frames 100000 --save a.run");
    size_t size;
    read_file("a.run", &size);
    ck_assert_uint_lt(size, 30000);
    ck_assert_double_eq(json_number(shell_output("gridtown a.run --headless --json"), "frames"),
                        100000);
}
END_TEST

TEST_SUITE("recordings", carrying_on_equals_the_unbroken_run, a_scene_that_it_lacks_starts_as_usual,
           it_needs_neither_its_scenario_nor_its_line_endings,
           a_replay_that_differs_names_the_frame, a_damaged_or_newer_one_is_refused_with_the_reason,
           it_is_refused_wherever_it_is_cut_or_changed,
           a_forged_one_reads_writes_and_starts_nothing, a_long_run_keeps_a_small_recording)
