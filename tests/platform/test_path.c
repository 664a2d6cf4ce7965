#include "platform/path.h"
#include "platform/writer.h"
#include "support/suite.h"

#include <unistd.h>

static Error error;

START_TEST(one_file_is_known_under_any_name) {
    write_file("file", "");
    ASSERT_OK(make_folder("sub/deep", &error));
    ck_assert(symlink("file", "soft") == 0 && link("file", "hard") == 0 &&
              symlink("sub/deep", "short") == 0);
    ck_assert(path_same("file", "soft") && path_same("hard", "short/../../file"));
    ck_assert(!path_same("file", "sub/file") && !path_same("file", "short/../file"));
}
END_TEST

START_TEST(so_is_one_that_is_yet_to_be_made) {
    ASSERT_OK(make_folder("sub", &error));
    ck_assert(path_same("future", "sub/../future") && !path_same("future", "other"));
    ck_assert(path_same("new/a", "./new//./a") && path_same("new/../sub/a", "sub/a"));
    ck_assert(path_same("new/", "new") && !path_same("new/a", "newer/a"));
    ck_assert(path_is_in("new/a", "new/") && path_is_in("a", ".") && !path_is_in("new/b/a", "new"));
    ck_assert(!path_same(formatted("%9000s", "a"), "a"));
}
END_TEST

TEST_SUITE("path", one_file_is_known_under_any_name, so_is_one_that_is_yet_to_be_made)
