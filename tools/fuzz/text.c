/* The text layer: whatever the bytes, what comes out is UTF-8 with plain line ends. */
#include "fuzz.h"

#include "base/text.h"
#include "platform/reader.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    char *text = read_text_file(fuzz_file("a.txt", data, size), &error);
    for (const char *cursor = text; cursor && *cursor;) {
        const char *start = cursor;
        char again[UTF8_SIZE];
        size_t length = utf8_encode(utf8_next(&cursor), again);
        fuzz_require(start + length == cursor && memcmp(start, again, length) == 0, "it is UTF-8");
        fuzz_require(*start != '\r', "lines end in a line feed");
    }
    if (text) {
        int64_t integer;
        double decimal;
        fuzz_require(!text_to_integer(text, &integer) || strlen(text) > 40 ||
                         text_to_decimal(text, &decimal),
                     "an integer is a decimal too");
        text_make_printable(text);
        fuzz_require(!strchr(text, '\033'), "no escape reaches the terminal");
    }
    free(text);
    return 0;
}
