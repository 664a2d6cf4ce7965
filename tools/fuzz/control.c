/* The lines of --control. The first byte picks what they steer. Whatever they say, the run goes on.
 */
#include "fuzz.h"

#include "cli/command.h"

#include <stdio.h>

static char *const scenarios[] = {"town",           "grid",  "village", "mayor",
                                  "challenge-road", "craps", "sleuth"};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    char *arguments[] = {scenarios[data[0] % COUNT_OF(scenarios)],
                         "--headless",
                         "--control",
                         "--frames=20",
                         "--stats=/dev/null",
                         NULL};
    fuzz_require(freopen(fuzz_file("lines", data + 1, size - 1), "rb", stdin) != NULL,
                 "the input can be read");
    Error error = {0};
    Writer out = {0};
    fuzz_require_ok(writer_open(&out, "/dev/null", &error), &error);
    fuzz_require_ok(play_command.run(arguments, &out, &error) == STATUS_DONE, &error);
    writer_discard(&out);
    return 0;
}
