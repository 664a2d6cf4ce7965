#include "platform/writer.h"
#include "support/suite.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static Error error;

static size_t count_files(void) {
    glob_t found;
    size_t count = glob("*", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static bool save(const char *path, const char *text) {
    Writer writer;
    if (!writer_open(&writer, path, &error)) {
        return false;
    }
    writer_bytes(&writer, text, strlen(text));
    return writer_close(&writer, &error);
}

START_TEST(a_file_changes_only_when_it_is_complete) {
    write_file("file", "old");
    Writer writer;
    ASSERT_OK(writer_open(&writer, "file", &error));
    writer_print(&writer, "new %d", 1);
    writer_flush(&writer);
    ck_assert_str_eq(read_file("file", NULL), "old");
    ASSERT_OK(writer_close(&writer, &error));
    ASSERT_OK(writer_close(&writer, &error));
    ck_assert_str_eq(read_file("file", NULL), "new 1");

    ASSERT_OK(writer_open(&writer, "file", &error));
    writer_print(&writer, "newer");
    writer_discard(&writer);
    ck_assert_str_eq(read_file("file", NULL), "new 1");
    ck_assert_uint_eq(count_files(), 1);
}
END_TEST

START_TEST(a_failed_write_keeps_the_old_file) {
    write_file("file", "old");
    ck_assert(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, 10000}), 0);
    ck_assert(!save("file", formatted("%12000s", "")));
    ASSERT_CONTAINS(error_text(&error), "file: cannot be written: File too large");
    ck_assert_str_eq(read_file("file", NULL), "old");
    ck_assert_uint_eq(count_files(), 1);
}
END_TEST

START_TEST(a_replaced_file_keeps_its_permissions_and_links) {
    write_file("file", "old");
    umask(022);
    ck_assert(chmod("file", 0660) == 0 && symlink("file", "link") == 0);
    ASSERT_OK(save("link", "new"));
    ck_assert_str_eq(read_file("file", NULL), "new");
    struct stat status;
    ck_assert_int_eq(stat("file", &status), 0);
    ck_assert_uint_eq(status.st_mode & 0777, 0660);
}
END_TEST

START_TEST(a_pipe_is_written_in_place) {
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    int end = open("pipe", O_RDONLY | O_NONBLOCK);
    ASSERT_OK(save("pipe", "text"));
    char got[8] = "";
    ck_assert_int_eq(read(end, got, sizeof got - 1), 4);
    ck_assert_str_eq(got, "text");
    ck_assert_int_eq(close(end), 0);
}
END_TEST

START_TEST(impossible_paths_are_refused_at_the_start) {
    const char *paths[] = {"missing/file", ".", ""};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Writer writer;
        ck_assert_msg(!writer_open(&writer, paths[i], &error), "opened '%s'", paths[i]);
        ASSERT_CONTAINS(error_text(&error), "cannot be written");
    }
}
END_TEST

START_TEST(folders_are_made_with_their_parents) {
    ASSERT_OK(make_folder("a/b//c/", &error));
    ASSERT_OK(make_folder("a/b", &error));
    ASSERT_OK(save("a/b/c/file", ""));
    ck_assert(!make_folder("a/b/c/file", &error) && !make_folder("", &error));
}
END_TEST

TEST_SUITE("writer", a_file_changes_only_when_it_is_complete, a_failed_write_keeps_the_old_file,
           a_replaced_file_keeps_its_permissions_and_links, a_pipe_is_written_in_place,
           impossible_paths_are_refused_at_the_start, folders_are_made_with_their_parents)
