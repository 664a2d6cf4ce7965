/* What a worksheet has in bold is a text of the window, and its German twin has the window's German
 * for it in the same place. de.po lists both. Bold words with a full stop are a task's title. */
#include "docs/pages.h"

/* The next bold name from *cursor on, moving past it; "" if there is none. */
static const char *take_name(const char **cursor) {
    for (const char *start; (start = strstr(*cursor, "**"));) {
        const char *end = strstr(start + 2, "**");
        ck_assert_msg(end, "this bold is never closed: %.60s", start);
        *cursor = end + 2;
        const char *name = copy_of(start + 2, (size_t)(end - start - 2));
        if (!strchr(name, '.')) {
            return name;
        }
    }
    return "";
}

/* The first pair of names that the window does not have, or "". */
static const char *wrong_pair(const char *english, const char *german) {
    const char *po = shell_output("cat \"$GRIDTOWN_SOURCE/assets/locale/de.po\"");
    for (;;) {
        const char *id = take_name(&english);
        const char *translation = take_name(&german);
        if (!*id && !*translation) {
            return "";
        }
        if (!*id || !strstr(po, formatted("\nmsgid \"%s\"\nmsgstr \"%s\"\n", id, translation))) {
            return formatted("%s = %s", id, translation);
        }
    }
}

START_TEST(the_worksheets_use_the_words_of_the_window) {
    const char *paths =
        shell_output("ls \"$GRIDTOWN_SOURCE\"/docs/teachers/lessons/*-worksheet.md");
    while (*paths) {
        const char *path = take_line(&paths);
        const char *twin = formatted("%.*s.de.md", (int)(strlen(path) - strlen(".md")), path);
        const char *pair = wrong_pair(read_file(path, NULL), read_file(twin, NULL));
        ck_assert_msg(!*pair, "%s: the window has no \"%s\"", path, pair);
    }
}
END_TEST

START_TEST(a_wrong_or_missing_name_is_found) {
    ck_assert_str_eq(wrong_pair("**Task 1.** **Close**", "**Aufgabe 1.** **Schließen**"), "");
    ck_assert_str_eq(wrong_pair("**Shut**", "**Schließen**"), "Shut = Schließen");
    ck_assert_str_eq(wrong_pair("**Close**", "**Speichern**"), "Close = Speichern");
    ck_assert_str_eq(wrong_pair("**Close** **Save**", "**Schließen**"), "Save = ");
}
END_TEST

TEST_SUITE("worksheets", the_worksheets_use_the_words_of_the_window,
           a_wrong_or_missing_name_is_found)
