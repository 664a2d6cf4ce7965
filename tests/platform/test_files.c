#include "platform/files.h"
#include "support/suite.h"

#include <errno.h>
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

START_TEST(a_folder_lists_its_visible_names_in_order) {
    ASSERT_OK(make_folder("sub/c", &error));
    write_file("sub/b 2.town", "");
    write_file("sub/.hidden", "");
    write_file("sub/a", "");
    ck_assert_str_eq(kept(folder_list("sub", &error)), "a/b 2.town/c/");
    ck_assert_str_eq(kept(folder_list("sub/c", &error)), "");
    ck_assert_ptr_null(folder_list("sub/a", &error));
    ck_assert_str_eq(error_text(&error), "sub/a: cannot be read: Not a directory");
}
END_TEST

START_TEST(a_name_can_be_taken_only_once) {
    ck_assert(file_create_new("file") && folder_create_new("folder"));
    ck_assert(!file_create_new("file") && errno == EEXIST);
    ck_assert(!folder_create_new("folder") && errno == EEXIST);
    folder_remove_if_empty("file");
    folder_remove_if_empty("folder");
    ck_assert(path_is_plain_file("file") && !path_exists("folder"));
}
END_TEST

START_TEST(a_stamp_changes_with_its_file) {
    ck_assert(file_stamp("file") == 0 && file_stamp(".") == 0);
    write_file("file", "a");
    uint64_t stamp = file_stamp("file");
    ck_assert(stamp != 0 && file_stamp("file") == stamp);
    write_file("file", "ab");
    ck_assert(file_stamp("file") != stamp && file_size("file") == 2);
}
END_TEST

TEST_SUITE("files", a_folder_lists_its_visible_names_in_order, a_name_can_be_taken_only_once,
           a_stamp_changes_with_its_file, one_file_is_known_under_any_name,
           so_is_one_that_is_yet_to_be_made)
