/* What must not change: the course of a seeded run on any compiler and in any locale, the names
 * that scripts use, and the files that users have stored.
 *
 * Each line of a list is `COMMAND => EXPECTED...`. An expectation is `name=value` in the command's
 * JSON, or else a word that the output must hold. The command runs in the list's folder. */
#include "base/text.h"
#include "support/shell.h"

#include <ctype.h>
#include <stdlib.h>

static bool is_in_word(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '-';
}

static bool has_word(const char *text, const char *word) {
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word)) {
        if ((at == text || !is_in_word(at[-1])) && !is_in_word(at[strlen(word)])) {
            return true;
        }
    }
    return false;
}

static void check_line(const char *folder, char *line) {
    char *expected = strstr(line, " => ");
    ck_assert_msg(expected, "no => in '%s'", line);
    *expected = '\0';
    expected += strlen(" => ");
    const char *out = shell_output(formatted("cd \"$GRIDTOWN_SOURCE/%s\" && %s", folder, line));
    for (char *word = text_word(&expected); *word; word = text_word(&expected)) {
        const char *name = text_split(&word, '=');
        if (*word) {
            const char *value = json_value(out, name);
            ck_assert_msg(strcmp(value, word) == 0, "`%s` gives %s %s, not %s", line, name, value,
                          word);
        } else {
            ck_assert_msg(has_word(out, name), "`%s` does not say %s", line, name);
        }
    }
}

static void check_list(const char *folder, const char *name) {
    const char *path = formatted("%s/%s/%s", getenv("GRIDTOWN_SOURCE"), folder, name);
    char *rest = kept(strdup(read_file(path, NULL)));
    int checked = 0;
    for (char *line = text_split(&rest, '\n'); line; line = text_split(&rest, '\n')) {
        if (line[0] && line[0] != '#') {
            check_line(folder, line);
            checked++;
        }
    }
    ck_assert_int_gt(checked, 0);
}

START_TEST(seeded_runs_take_their_pinned_course) {
    check_list("tests/stored", "pinned.txt");
}
END_TEST

START_TEST(they_do_so_in_a_german_locale_too) {
    shell_output("localedef -i de_DE -f ISO-8859-1 ./de_DE");
    ck_assert_int_eq(setenv("LOCPATH", kept(realpath(".", NULL)), 1), 0);
    ck_assert_int_eq(setenv("LC_ALL", "de_DE", 1), 0);
    ck_assert_int_eq(unsetenv("LANGUAGE"), 0);
    ck_assert_str_eq(shell_output("locale decimal_point"), ",\n");
    check_list("tests/stored", "pinned.txt");
}
END_TEST

START_TEST(scripts_find_the_names_that_they_know) {
    check_list("tests/stored", "names.txt");
}
END_TEST

START_TEST(files_of_format_1_open_whole) {
    check_list("tests/stored/format-1", "answers.txt");
}
END_TEST

START_TEST(files_of_format_2_open_whole) {
    check_list("tests/stored/format-2", "answers.txt");
}
END_TEST

/* A scene's last frame and hash come from the file itself. */
static void check_replay(const char *path, const char *scene) {
    const char *play = formatted("gridtown '%s' --scene %s --headless --json", path, scene);
    ck_assert_double_eq(json_number(shell_output(formatted("%s --frames 0", play)), "frames"), 0);
    const char *json = shell_output(play);
    const char *rows = strstr(read_file(path, NULL), formatted("\nscene %s\n", scene));
    ck_assert_ptr_nonnull(rows);
    const char *final =
        formatted("\nfinal %s %s\n", json_value(json, "frames"), json_value(json, "hash"));
    ck_assert_msg(strstr(rows, final) == strstr(rows, "\nfinal "), "%s: %s has no%s", path, scene,
                  final);
}

START_TEST(every_stored_recording_replays_from_frame_0_and_is_saved_as_it_was) {
    /* Those in the data folder leave out their state: see test_data_folder.c. */
    char *paths = kept(strdup(shell_output(
        "find \"$GRIDTOWN_SOURCE/tests/stored\" -name data -prune -o -name '*.run' -print")));
    int checked = 0;
    for (const char *path; (path = text_split(&paths, '\n')); checked++) {
        check_replay(path, "world");
        check_replay(path, "dice");
        check_replay(path, "rpsls");
        shell_output(formatted("gridtown '%s' --headless --save again.run && cmp '%s' again.run",
                               path, path));
    }
    ck_assert_int_ge(checked, 12);
}
END_TEST

TEST_SUITE("promises", seeded_runs_take_their_pinned_course, they_do_so_in_a_german_locale_too,
           scripts_find_the_names_that_they_know, files_of_format_1_open_whole,
           files_of_format_2_open_whole,
           every_stored_recording_replays_from_frame_0_and_is_saved_as_it_was)
