#include "support/suite.h"

#include "base/array.h"
#include "base/text.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Only to end a test that hangs; no test is about speed. */
enum { TIMEOUT_SECONDS = 300 };

static char suite_folder[] = "/tmp/gridtown-test-XXXXXX";
static ARRAY(void *) kept_memory;

void *kept(void *memory) {
    ck_assert(memory && ARRAY_PUSH(&kept_memory, memory));
    return memory;
}

const char *formatted(const char *format, ...) {
    enum { SIZE = 16384 };
    char *text = kept(malloc(SIZE));
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, SIZE, format, arguments);
    va_end(arguments);
    ck_assert_uint_lt(strlen(text), SIZE - UTF8_SIZE);
    return text;
}

static void enter_fresh_folder(void) {
    char folder[64];
    ck_assert(mkdtemp(text_format(folder, sizeof folder, "%s/XXXXXX", suite_folder)));
    ck_assert_int_eq(chdir(folder), 0);
    /* Beside that folder, and never in the developer's home. */
    char data[80];
    text_format(data, sizeof data, "%s-data", folder);
    ck_assert_int_eq(setenv("XDG_DATA_HOME", data, 1), 0);
}

static void free_kept_memory(void) {
    for (size_t i = 0; i < kept_memory.count; i++) {
        free(kept_memory.items[i]);
    }
    ARRAY_FREE(&kept_memory);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int suite_run(const char *name, const TTest *const *tests) {
    if (!mkdtemp(suite_folder)) {
        perror(suite_folder);
        return EXIT_FAILURE;
    }
    /* The screen speaks English, whatever the developer does. SDL stays away from the desktop's
     * D-Bus, whose memory it would never free. */
    if (setenv("LANGUAGE", "en", 1) != 0 ||
        setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1) != 0) {
        perror("setenv");
        return EXIT_FAILURE;
    }
    TCase *cases = tcase_create(name);
    tcase_set_timeout(cases, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(cases, enter_fresh_folder, free_kept_memory);
    for (; *tests; tests++) {
        tcase_add_test(cases, *tests);
    }
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, cases);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    bool removed = nftw(suite_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0;
    return failures == 0 && removed ? EXIT_SUCCESS : EXIT_FAILURE;
}

void write_bytes(const char *path, const void *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file, "cannot write %s", path);
    ck_assert_uint_eq(fwrite(bytes, 1, length, file), length);
    ck_assert_int_eq(fclose(file), 0);
}

void write_file(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

const char *read_file(const char *path, size_t *length) {
    struct stat status;
    ck_assert_msg(stat(path, &status) == 0, "%s does not exist", path);
    size_t size = (size_t)status.st_size;
    char *bytes = kept(calloc(size + 1, 1));
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    ck_assert_uint_eq(fread(bytes, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
    if (length) {
        *length = size;
    }
    return bytes;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}
