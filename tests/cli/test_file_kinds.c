/* Files under the names that Notepad gives them, and files of other programs. */
#include "support/shell.h"

#define RUN "gridtown --headless --frames 5 --json "

static void write_each_kind(void) {
    write_file("my.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
    shell_output("gridtown show ring > my.town; gridtown show craps > my.dice; " RUN
                 "grid --save my.run");
}

START_TEST(txt_and_capitals_change_nothing) {
    static const char *const uses[][2] = {
        {RUN, "town"},
        {RUN, "dice"},
        {RUN, "map"},
        {RUN, "run"},
        {"gridtown dice --json", "dice"},
        {"gridtown show", "map"},
        {"gridtown sweep --frames 5 --json", "dice"},
        {"gridtown sweep --frames 5 --json", "map"},
    };
    write_each_kind();
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        const char *clean = shell_output(formatted("%s my.%s", uses[i][0], uses[i][1]));
        static const char *const names[] = {"my.$e.txt", "my.$e.txt.txt",
                                            "my.$(echo $e | tr a-z A-Z).TXT"};
        for (size_t n = 0; n < COUNT_OF(names); n++) {
            ck_assert_str_eq(shell_output(formatted("e=%s; f=%s; cp my.$e $f; %s $f", uses[i][1],
                                                    names[n], uses[i][0])),
                             clean);
        }
    }
    ck_assert_str_eq(shell_output("gridtown distance my.map.txt 0,1 2,1"), "2.000000\n");
    write_file("hall.town", "[world]\nmap = my.map.txt\n");
    ck_assert_str_eq(shell_output("gridtown distance hall.town 0,1 2,1"), "2.000000\n");
    assert_refused("gridtown sweep my.run.txt --frames 1", 2, "a recording has its own seed");
}

START_TEST(a_scenario_stays_one_under_any_name) {
    write_file("my.town", "# A hall\n\n [map]\n....\n");
    const char *clean = shell_output(RUN "my.town");
    static const char *const names[] = {"hall.map.txt", "drill.run.txt", "hall.txt", "hall.doc"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ck_assert_str_eq(shell_output(formatted("f=%s; cp my.town $f; " RUN "$f", names[i])),
                         clean);
    }
    write_file("hall.doc", "# A hall\n[mop]\n");
    assert_refused(RUN "hall.doc", 1, "hall.doc:2:");
}

START_TEST(a_forgotten_name_does_not_cost_a_txt_file) {
    write_each_kind();
    shell_output("cp my.town my.town.txt; cp my.dice my.dice.txt");
    assert_refused(RUN "--stats my.town.txt", 2, "does not write .town files");
    assert_refused("gridtown dice --stats my.dice.txt", 2, "does not write .dice files");
    shell_output("for again in 1 2; do " RUN "my.town --stats table.town.txt || exit; done");
}

START_TEST(files_of_other_programs_get_advice_that_fits) {
    static const char *const files[][3] = {
        {"plan.jpg", "\\377\\330\\377\\340\\000\\020JFIF", "JPEG picture: it ends too early"},
        {"PLAN.GIF", "GIF89a\\001\\000", "save it as a .png file"},
        {"plan.svg", "<svg></svg>", "save it as a .png file"},
        {"plan.png", "GIF89a\\001\\000", "only its name says that it is one"},
        {"plan.pdf", "%%PDF-1.4\\n", "is a PDF"},
        {"plan.docx", "PK\\003\\004\\024\\000", "save its text as plain text"},
        {"plan.xlsx", "PK\\003\\004\\024\\000", "is a spreadsheet"},
        {"plan.csv", ".,.,X\\n", "is a spreadsheet"},
        {"export.json", "{\\n", "ask Overpass for [out:xml]"},
        {"plan.zip", "PK\\003\\004\\024\\000", "unpack it"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        shell_output(formatted("printf '%s' > %s", files[i][1], files[i][0]));
        assert_refused(formatted(RUN "%s", files[i][0]), 1, files[i][2]);
        assert_refused(formatted("gridtown sweep --frames 1 %s", files[i][0]), 1, files[i][2]);
    }
    assert_refused("gridtown dice plan.docx", 1, "save its text as plain text");
    assert_refused("gridtown dice plan.png", 1, "only be opened as a floor plan");
    assert_refused("gridtown show craps > game.txt; " RUN "game.txt", 1, "end its name with .dice");
    assert_refused(RUN "missing.jpg", 1, "there is no such file");
}

START_TEST(standard_input_is_named_in_words) {
    static const char *const commands[] = {RUN "-", "gridtown dice -", "gridtown rpsls --file -"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_refused(formatted("%s < .", commands[i]), 1, "standard input: cannot be read");
        assert_refused(formatted("%s <&-", commands[i]), 1, "standard input: cannot be read");
    }
    assert_refused("printf 'a\\000' | " RUN "-", 1, "standard input: is not a text file");
}

TEST_SUITE("file kinds", txt_and_capitals_change_nothing, a_scenario_stays_one_under_any_name,
           a_forgotten_name_does_not_cost_a_txt_file, files_of_other_programs_get_advice_that_fits,
           standard_input_is_named_in_words)
