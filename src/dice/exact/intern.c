#include "dice/exact/intern.h"

#include "base/random.h"

#include <string.h>

static uint32_t hash_row(const int64_t *row, size_t length) {
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++) {
        hash = ((hash << 5 | hash >> 59) + (uint64_t)row[i]) * RANDOM_STRIDE;
    }
    return (uint32_t)(hash >> 32);
}

static bool grow(InternTable *table) {
    size_t count = MAX(2 * table->slot_count, 16);
    InternSlot *slots = calloc(count, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (size_t i = 0; i < table->slot_count; i++) {
        InternSlot moved = table->slots[i];
        size_t at = moved.hash & (count - 1);
        while (moved.start && slots[at].start) {
            at = (at + 1) & (count - 1);
        }
        slots[at] = moved.start ? moved : slots[at];
    }
    free(table->slots);
    table->slots = slots;
    table->slot_count = count;
    return true;
}

int intern(InternTable *table, const int64_t *row, size_t length) {
    if (2 * table->starts.count >= table->slot_count && !grow(table)) {
        return INTERN_FAILED;
    }
    uint32_t hash = hash_row(row, length);
    size_t at = hash & (table->slot_count - 1);
    for (; table->slots[at].start; at = (at + 1) & (table->slot_count - 1)) {
        const int64_t *known = &table->words.items[table->slots[at].start];
        if (table->slots[at].hash == hash && (uint32_t)known[-1] == length &&
            memcmp(known, row, length * sizeof *row) == 0) {
            return (int)(known[-1] >> 32);
        }
    }
    int number = intern_count(table);
    size_t start = table->words.count + 1;
    if (start > INT32_MAX || !ARRAY_RESERVE(&table->words, start + length) ||
        !ARRAY_PUSH(&table->starts, (uint32_t)start)) {
        return INTERN_FAILED;
    }
    table->words.items[start - 1] = (int64_t)number << 32 | (int64_t)length;
    memcpy(&table->words.items[start], row, length * sizeof *row);
    table->words.count = start + length;
    table->slots[at] = (InternSlot){hash, (uint32_t)start};
    return number;
}

void intern_free(InternTable *table) {
    ARRAY_FREE(&table->words);
    ARRAY_FREE(&table->starts);
    free(table->slots);
    *table = (InternTable){0};
}
