/* The .po reader, and the carrying of numbers and names into the translations that it accepts. */
#include "fuzz.h"

#include "view/language/blanks.h"
#include "view/language/phrasebook.h"

#include <stdlib.h>
#include <string.h>

/* Matching tries every way to fill the blanks, which is slow for long texts with many of them. */
enum { LONGEST_MATCHED = 24 };

static void check_entry(const Phrasebook *book, const Phrase *entry) {
    char room[16];
    fuzz_require(phrasebook_find(book, entry->context, entry->english) != NULL, "it can be found");
    fuzz_require(blanks_have_decimal(entry->english) == blanks_have_decimal(entry->translation),
                 "it takes the same arguments");
    if (strlen(entry->english) <= LONGEST_MATCHED && strlen(entry->context) <= LONGEST_MATCHED &&
        blanks_carry_over(entry->english, entry->context, entry->translation, room, sizeof room)) {
        fuzz_require(strlen(room) < sizeof room, "a long translation is cut short");
    }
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
