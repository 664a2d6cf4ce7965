/* Where paths on a grid cross, they share a slot. Here each path has slots of its own, along its
 * true curve, and two slots are rivals if vehicles on them could touch. */
#include "world/roads/streets/layout.h"

/* Less than from one lane to the next, and more than from one point of a Sweep to the next. */
#define TOUCHING_METERS 2.6

static bool is_within(Vector a, Vector b, double meters) {
    Vector between = vector_minus(a, b);
    return vector_dot(between, between) < meters * meters;
}

/* Those from the same lane are in single file anyway. */
static bool touch(const Sweep *a, const Sweep *b) {
    if (a->entry == b->entry || !is_within(a->points[SWEEP_POINTS / 2], b->points[SWEEP_POINTS / 2],
                                           2 * STREET_CELL_METERS)) {
        return false;
    }
    for (int i = 0; i < SWEEP_POINTS * SWEEP_POINTS; i++) {
        if (is_within(a->points[i / SWEEP_POINTS], b->points[i % SWEEP_POINTS], TOUCHING_METERS)) {
            return true;
        }
    }
    return false;
}

bool rivals_add(Network *network, const Junction *junction, const Sweep *sweeps, size_t count) {
    size_t size = (size_t)junction->size;
    bool *are_rivals = calloc(size * size + 1, sizeof(bool));
    bool ok = are_rivals != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            size_t a = (size_t)(sweeps[i].slot - junction->first);
            size_t b = (size_t)(sweeps[j].slot - junction->first);
            are_rivals[a * size + b] = are_rivals[b * size + a] =
                are_rivals[a * size + b] || touch(&sweeps[i], &sweeps[j]);
        }
    }
    for (size_t a = 0; ok && a < size; a++) {
        for (size_t b = 0; ok && b < size; b++) {
            ok =
                !are_rivals[a * size + b] || ARRAY_PUSH(&network->rivals, junction->first + (int)b);
        }
        ok = ok && ARRAY_PUSH(&network->rival_starts, (int)network->rivals.count);
    }
    free(are_rivals);
    return ok;
}
