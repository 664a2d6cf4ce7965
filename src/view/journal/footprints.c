#include "view/journal/footprints.h"

enum { MAX_FOOTPRINTS = 1000000 };

static void forget_oldest(Footprints *footprints) {
    FootprintArray *oldest = &footprints->frames[footprints->first++ % RECENT_FRAMES];
    for (size_t i = 0; i < oldest->count; i++) {
        footprints->visits[oldest->items[i].cell]--;
    }
    footprints->count -= oldest->count;
    ARRAY_FREE(oldest);
}

static void add_frame(Footprints *footprints, const World *world) {
    FootprintArray *newest = &footprints->frames[footprints->end++ % RECENT_FRAMES];
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const PersonArray *people = &world->crowd.parties[i].people;
        for (size_t j = 0; j < people->count; j++) {
            const Person *person = &people->items[j];
            Footprint print = {grid_cell(&world->scenario.grid, person->at),
                               person->walked > 0 ? person_trail(person, 0) : NO_DIRECTION};
            if (ARRAY_PUSH(newest, print)) {
                footprints->visits[print.cell]++;
            }
        }
    }
    footprints->count += newest->count;
}

void footprints_take(Footprints *footprints, const World *world) {
    if (footprints->visits && (!footprints->wanted || world->now.frame != footprints->end)) {
        footprints_destroy(footprints);
    }
    if (footprints->wanted && !footprints->visits) {
        footprints->visits = calloc((size_t)grid_size(&world->scenario.grid), 1);
        footprints->first = footprints->end = world->now.frame;
    }
    if (!footprints->visits) {
        return;
    }
    while (footprints->end - footprints->first >= RECENT_FRAMES ||
           footprints->count > MAX_FOOTPRINTS) {
        forget_oldest(footprints);
    }
    add_frame(footprints, world);
}

void footprints_destroy(Footprints *footprints) {
    for (size_t i = 0; i < RECENT_FRAMES; i++) {
        ARRAY_FREE(&footprints->frames[i]);
    }
    free(footprints->visits);
    *footprints = (Footprints){.wanted = footprints->wanted};
}
