#include "base/hash.h"

#include "base/hints.h"
#include "base/random.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

uint64_t hash_integer(uint64_t hash, int64_t value) {
    return random_key(hash, (uint64_t)value);
}

/* Takes in one word with less work than hash_integer. No two words give the same result, and the
 * rotation brings the high bits, which a product mixes best, down for the next one. */
static uint64_t absorb(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * RANDOM_STRIDE;
    return hash << 29 | hash >> 35;
}

uint64_t hash_integers(uint64_t hash, const int64_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hash = absorb(hash, (uint64_t)values[i]);
    }
    return random_key(hash, count);
}

uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t length) {
    const uint8_t *next = (const uint8_t *)bytes;
    size_t left = length;
    for (; left >= WORD_BYTES; left -= WORD_BYTES, next += WORD_BYTES) {
        hash = absorb(hash, word_at(next));
    }
    uint64_t last = 0;
    while (left > 0) {
        last = last << 8 | next[--left];
    }
    return random_key(absorb(hash, last), length);
}

uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text) + 1);
}

void hash_format(uint64_t hash, char text[HASH_TEXT_SIZE]) {
    text_format(text, HASH_TEXT_SIZE, "%016" PRIx64, hash);
}

bool hash_parse(const char *text, uint64_t *hash) {
    size_t digits = strspn(text, "0123456789abcdef");
    if (digits != HASH_TEXT_SIZE - 1 || text[digits] != '\0') {
        return false;
    }
    *hash = strtoull(text, NULL, 16);
    return true;
}
