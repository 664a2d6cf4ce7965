#include "base/heap.h"

HeapEntry heap_pop(Heap *heap) {
    HeapEntry *items = heap->items;
    HeapEntry cheapest = items[0];
    size_t count = --heap->count;
    HeapEntry last = items[count];
    size_t place = 0;
    /* A child may be compared with `last` itself, which still lies at `count`. If that wins, the
     * child would not have moved up either. */
    for (size_t child = 1; child < count; child = 2 * place + 1) {
        child += items[child + 1].cost < items[child].cost;
        if (items[child].cost >= last.cost) {
            break;
        }
        items[place] = items[child];
        place = child;
    }
    items[place] = last;
    return cheapest;
}
