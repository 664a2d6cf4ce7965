#include "base/heap.h"

bool heap_push(Heap *heap, int64_t cost, int item) {
    if (heap->count == heap->capacity && !ARRAY_RESERVE(heap, heap->count + 1)) {
        return false;
    }
    size_t place = heap->count++;
    while (place > 0 && heap->items[(place - 1) / 2].cost > cost) {
        heap->items[place] = heap->items[(place - 1) / 2];
        place = (place - 1) / 2;
    }
    heap->items[place] = (HeapEntry){cost, item};
    return true;
}

HeapEntry heap_pop(Heap *heap) {
    HeapEntry *items = heap->items;
    HeapEntry cheapest = items[0];
    HeapEntry last = items[--heap->count];
    size_t place = 0;
    for (size_t child = 1; child < heap->count; child = 2 * place + 1) {
        child += child + 1 < heap->count && items[child + 1].cost < items[child].cost;
        if (items[child].cost >= last.cost) {
            break;
        }
        items[place] = items[child];
        place = child;
    }
    items[place] = last;
    return cheapest;
}
