/* The user's data folder: the input is its file `progress`, and the `scenes` of some kept work.
 * recording.c has the runs beside them. */
#include "fuzz.h"

#include "app/files/kept_work.h"
#include "app/progress/achievements.h"
#include "base/text.h"

#include <stdio.h>

static void check_progress(const char *home, const char *input) {
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    Error error;
    fuzz_require(setenv("XDG_DATA_HOME", home, 1) == 0, "there is memory");
    fuzz_require_ok(user_data_folder(folder, &error) && make_folder(folder, &error), &error);
    fuzz_require(rename(input, text_format(path, sizeof path, "%s/progress", folder)) == 0,
                 "the input can be moved");
    Achievements first = {0};
    Achievements again = {0};
    (void)achievements_keep(&first, &error);
    fuzz_require_ok(achievements_keep(&again, &error), &error);
    fuzz_require(again.bests.count == first.bests.count, "what could be read is kept");
    achievements_free(&first);
    achievements_free(&again);
    (void)remove(path);
    (void)remove(text_format(path, sizeof path, "%s/progress-damaged-1", folder));
    folder_remove_if_empty(folder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *input = fuzz_file("scenes", data, size);
    char folder[PATH_SIZE];
    text_format(folder, sizeof folder, "%.*s", (int)(path_name(input) - input), input);
    KeptWork kept = {0};
    Error error = {0};
    fuzz_require(kept_work_peek(&kept, folder, &error) || error.located,
                 "a refusal names its file");
    kept_work_free(&kept);
    check_progress(folder, input);
    return 0;
}
