/* A priority queue, for finding shortest ways. Zeroed, it is empty; release it with ARRAY_FREE. */
#ifndef BASE_HEAP_H
#define BASE_HEAP_H

#include "base/array.h"

typedef struct HeapEntry {
    int64_t cost;
    int item;
} HeapEntry;

typedef ARRAY(HeapEntry) Heap;

/* False when memory runs out. */
static inline bool heap_push(Heap *heap, int64_t cost, int item) {
    if (heap->count == heap->capacity && !ARRAY_RESERVE(heap, heap->count + 1)) {
        return false;
    }
    HeapEntry *items = heap->items;
    size_t place = heap->count++;
    while (place > 0 && items[(place - 1) / 2].cost > cost) {
        items[place] = items[(place - 1) / 2];
        place = (place - 1) / 2;
    }
    items[place] = (HeapEntry){cost, item};
    return true;
}

/* Takes out the cheapest entry. The heap must not be empty. */
HeapEntry heap_pop(Heap *heap);

#endif
