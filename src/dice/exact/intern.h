/* Interning: gives each distinct row of integers a number, counting from 0 in order of arrival. It
 * is a hash table with open addressing and linear probing. */
#ifndef DICE_EXACT_INTERN_H
#define DICE_EXACT_INTERN_H

#include "base/array.h"

enum { INTERN_FAILED = -1 };

typedef struct InternSlot {
    uint32_t hash;
    uint32_t start; /* of the row in `words`; 0 for a free slot */
} InternSlot;

/* Zeroed, it is empty. */
typedef struct InternTable {
    ARRAY(int64_t) words;   /* for each row: its number and length in one word, and then the row */
    ARRAY(uint32_t) starts; /* of each row in `words` */
    InternSlot *slots;
    size_t slot_count; /* a power of two */
} InternTable;

/* The row's number, or INTERN_FAILED when memory runs out. */
int intern(InternTable *table, const int64_t *row, size_t length);
void intern_free(InternTable *table);

static inline int intern_count(const InternTable *table) {
    return (int)table->starts.count;
}

/* Valid until the next new row. */
static inline const int64_t *intern_row(const InternTable *table, int number) {
    return &table->words.items[table->starts.items[number]];
}

static inline int64_t intern_bytes(const InternTable *table) {
    return (int64_t)(table->words.count * sizeof(int64_t) + table->starts.count * sizeof(uint32_t) +
                     table->slot_count * sizeof(InternSlot));
}

#endif
