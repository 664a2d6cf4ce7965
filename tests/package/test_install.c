#include "package/packaging.h"

/* A name with a space, which no page of the manual has in its own words. */
#define STAGED "DESTDIR=\"$PWD/stage 42\""
#define SHARE "stage 42/usr/local/share/"

START_TEST(the_installed_program_runs_from_another_folder) {
    make("install " STAGED);
    ASSERT_CONTAINS(shell_output("mkdir elsewhere && cd elsewhere && "
                                 "'../stage 42/usr/local/bin/gridtown' dice craps --exact"),
                    "-7/495");
    shell_output("cd elsewhere && '../stage 42/usr/local/bin/gridtown' ring --headless --frames 1 "
                 "--size 320x240 --record ring.gif");
    ck_assert_mem_eq(read_file("elsewhere/ring.gif", NULL), "GIF89a", 6);
}

START_TEST(all_is_in_its_place_and_readable_by_all_whatever_the_umask) {
    shell_output(formatted("umask 077; %s install " STAGED, make_in("$GRIDTOWN_SOURCE")));
    ck_assert(file_exists(SHARE "man/man1/gridtown.1"));
    ck_assert(file_exists(SHARE "bash-completion/completions/gridtown"));
    ck_assert(file_exists(SHARE "applications/gridtown.desktop"));
    ck_assert(file_exists(SHARE "icons/hicolor/scalable/apps/gridtown.svg"));
    ck_assert(file_exists(SHARE "doc/gridtown/README.md"));
    ck_assert(file_exists(SHARE "doc/gridtown/docs/installing.md"));
    ck_assert_str_eq(shell_output("find 'stage 42' ! -perm 644 ! -perm 755"), "");
    ck_assert_str_eq(shell("grep -rl 'stage 42' 'stage 42'").out, "");
}

START_TEST(uninstall_leaves_the_prefix_as_it_was) {
    static const char *const places[] = {"DESTDIR=\"$PWD\" PREFIX=\"/Jo's café\"",
                                         "PREFIX=\"$PWD/Jo's café/\""};
    shell_output("mkdir \"Jo's café\" && cd Jo* && mkdir -p bin share/man/man1 share/doc/gridtown "
                 "&& touch bin/other share/doc/gridtown/notes.md");
    const char *before = shell_output("find Jo* | sort");
    for (int i = 0; i < 2; i++) {
        make(formatted("install %s", places[i]));
        make(formatted("install %s", places[i]));
        ck_assert(file_exists("Jo's café/bin/gridtown"));
        make(formatted("uninstall %s", places[i]));
        ck_assert_str_eq(shell_output("find Jo* | sort"), before);
        ASSERT_CONTAINS(make(formatted("uninstall %s", places[i])), "Nothing to remove");
    }
}

START_TEST(uninstall_spares_what_others_added_since) {
    make("install PREFIX=\"$PWD/p\"");
    shell_output("sed s/gridtown/other/ p/share/mime/packages/gridtown.xml "
                 "> p/share/mime/packages/other.xml && touch p/bin/other");
    make("uninstall PREFIX=\"$PWD/p\"");
    ck_assert(file_exists("p/share/mime/packages/other.xml") && file_exists("p/bin/other"));
    ck_assert_str_eq(shell_output("find p -name '*gridtown*'"), "");
}

START_TEST(an_upgrade_leaves_no_page_of_the_old_version) {
    make("install " STAGED);
    shell_output("cd '" SHARE "' && touch doc/gridtown/docs/old.md && "
                 "echo share/doc/gridtown/docs/old.md >> gridtown/installed-files");
    make("install " STAGED);
    ck_assert(!file_exists(SHARE "doc/gridtown/docs/old.md"));
}

START_TEST(a_relative_prefix_is_refused) {
    assert_refused(formatted("%s install PREFIX=local " STAGED, make_in("$GRIDTOWN_SOURCE")), 2,
                   "PREFIX must be a path that begins with /");
}

START_TEST(the_man_page_renders_cleanly_with_every_command_and_option) {
    if (skipped_without("groff", "command -v groff")) {
        return;
    }
    make("install " STAGED);
    ck_assert_str_eq(shell("groff -man -ww -z -Tutf8 '" SHARE "man/man1/gridtown.1'").err, "");
    const char *page = shell_output("groff -man -Tascii -P-cbou -rLL=500n '" SHARE
                                    "man/man1/gridtown.1' | tr -s ' \\n' ' '");
    ASSERT_CONTAINS(page, formatted("Gridtown %s", version()));
    ASSERT_CONTAINS(page, "/usr/local/share/doc/gridtown/README.md");
    char *lines = kept(strdup(shell_output("gridtown --help | grep -E '^(gridtown|  [^ ])' | "
                                           "tr -s ' '")));
    ASSERT_CONTAINS(lines, "--until-empty");
    for (const char *line = strtok(lines, "\n"); line; line = strtok(NULL, "\n")) {
        ASSERT_CONTAINS(page, line);
    }
}

START_TEST(the_desktop_entry_is_valid_and_quotes_the_path) {
    if (skipped_without("desktop-file-validate", "command -v desktop-file-validate")) {
        return;
    }
    make("install DESTDIR=\"$PWD\" PREFIX='/a $$b'");
    ck_assert_str_eq(shell_output("desktop-file-validate a*/share/applications/*.desktop"), "");
    ASSERT_CONTAINS(read_file("a $b/share/applications/gridtown.desktop", NULL),
                    "\nExec=\"/a \\\\$b/bin/gridtown\" --show-errors %f\n");
}

START_TEST(the_desktop_learns_of_towns_and_dice_but_not_of_recordings) {
    if (skipped_without("update-mime-database and update-desktop-database",
                        "command -v update-mime-database && command -v update-desktop-database")) {
        return;
    }
    make("install PREFIX=\"$PWD/p\"");
    ck_assert_str_eq(shell_output("grep -v '^#' p/share/mime/globs | sort"),
                     "application/x-osm+xml:*.osm\n"
                     "text/x-gridtown-dice:*.dice\ntext/x-gridtown-town:*.town\n");
    const char *openers = read_file("p/share/applications/mimeinfo.cache", NULL);
    ASSERT_CONTAINS(openers, "text/x-gridtown-dice=gridtown.desktop");
    ASSERT_CONTAINS(openers, "text/x-gridtown-town=gridtown.desktop");
}

TEST_SUITE("install", the_installed_program_runs_from_another_folder,
           all_is_in_its_place_and_readable_by_all_whatever_the_umask,
           uninstall_leaves_the_prefix_as_it_was, uninstall_spares_what_others_added_since,
           an_upgrade_leaves_no_page_of_the_old_version, a_relative_prefix_is_refused,
           the_man_page_renders_cleanly_with_every_command_and_option,
           the_desktop_entry_is_valid_and_quotes_the_path,
           the_desktop_learns_of_towns_and_dice_but_not_of_recordings)
