/* Command lines of play and sweep, a word on each line. Nothing is run, so nothing is written. */
#include "fuzz.h"

#include "base/text.h"
#include "cli/play/command.h"
#include "cli/sweep/command.h"

#include <string.h>

enum { MAX_WORDS = 32 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    char *words[MAX_WORDS + 1] = {0};
    char *cursor = text;
    for (size_t i = 0; text && i < MAX_WORDS; i++) {
        words[i] = text_split(&cursor, '\n');
    }
    Error error = {0};
    PlayOptions play;
    fuzz_require(play_options_parse(&play, words, &error) ? play.width > 0 && play.height > 0
                                                          : error.kind != ERROR_NONE,
                 "there is a size, or a reason");
    ARRAY_FREE(&play.settings);

    SweepOptions options;
    Sweep sweep = {0};
    fuzz_require(!sweep_options_parse(&options, &sweep, words, &error) ||
                     (sweep.shard < sweep.shards && sweep.seeds > 0),
                 "the shard exists, and has seeds");
    ARRAY_FREE(&options.fixed);
    ARRAY_FREE(&options.varied);
    sweep_destroy(&sweep);
    free(text);
    return 0;
}
