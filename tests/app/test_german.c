/* The completeness of the German, and of the check that vouches for it. */
#include "support/shell.h"
#include "view/translate.h"

static const char check[] = "tools/locale/check.sh assets/locale/de.po";

START_TEST(every_text_is_translated_and_keeps_its_blanks) {
    shell_output(formatted("cd \"$GRIDTOWN_SOURCE\" && %s", check));
    Error error;
    ASSERT_OK(language_choose(LANGUAGE_GERMAN, &error));
}
END_TEST

/* Makes a change to a copy of the project. */
static void assert_noticed(const char *change, const char *complaint) {
    shell_output("rm -rf copy && mkdir copy && "
                 "for part in src assets tools; do cp -R \"$GRIDTOWN_SOURCE/$part\" copy; done");
    assert_refused(formatted("cd copy && %s && %s", change, check), 1, complaint);
}

START_TEST(the_check_notices_what_is_missing_or_left_over) {
    assert_noticed("echo 'f(\"Brand new\");' > src/view/new.c", "not marked");
    assert_noticed("echo 'tr(\"Brand new\");' > src/view/new.c", "lacks these");
    assert_noticed("echo 'FAIL(error, \"brand new\");' > src/world/new.c", "lacks these");
    assert_noticed("echo 'FAIL(error, x ? N_(\"a\") : \"b\");' > src/world/new.c",
                   "N_() around each");
    assert_noticed("echo 'about = Brand new' > assets/scenarios/new.town", "lacks these");
    assert_noticed("echo 'rules \"Brand new\"' > assets/dice/new.dice", "lacks these");
    assert_noticed("rm assets/dice/pig.dice", "left over");
}
END_TEST

TEST_SUITE("german", every_text_is_translated_and_keeps_its_blanks,
           the_check_notices_what_is_missing_or_left_over)
