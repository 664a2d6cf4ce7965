/* The .po reader. */
#include "fuzz.h"

#include "view/phrasebook.h"

#include <stdlib.h>
#include <string.h>

static void check_entry(const Phrasebook *book, const Phrase *entry) {
    fuzz_require(phrasebook_find(book, entry->context, entry->english) != NULL, "it can be found");
    fuzz_require(blanks_have_decimal(entry->english) == blanks_have_decimal(entry->translation),
                 "it takes the same arguments");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    Phrasebook book = {0};
    Error error;
    fuzz_require(text != NULL, "there is memory");
    fuzz_require(phrasebook_read(&book, "a.po", text, &error) ||
                     (error.located && book.entries.count == 0),
                 "a mistake is located, and leaves nothing behind");
    for (size_t i = 0; i < book.entries.count; i++) {
        check_entry(&book, &book.entries.items[i]);
    }
    phrasebook_free(&book);
    free(text);
    return 0;
}
