#include "plain.h"

#include "base/random.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

/* Results go here, so that the compiler cannot drop the work. */
static volatile int64_t sink;

double cpu_seconds(void) {
    struct timespec now;
    return clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now) == 0
               ? (double)now.tv_sec + (double)now.tv_nsec / 1e9
               : 0;
}

double peak_bytes(void) {
    struct rusage usage;
#ifdef __APPLE__
    const double unit = 1;
#else
    const double unit = 1024;
#endif
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (double)usage.ru_maxrss * unit : NAN;
}

typedef struct Car {
    int position, speed;
} Car;

/* In driving order, each car still sees the old position of the next. */
static int64_t drive(Car *cars, int count, int cells, RandomStream *random) {
    int64_t driven = 0;
    cars[count].position = cars[0].position;
    for (int i = 0; i < count; i++) {
        int gap = cars[i + 1].position - cars[i].position - 1;
        gap += gap < 0 ? cells : 0;
        int speed = MIN(MIN(cars[i].speed + 1, 5), gap);
        speed -= (speed > 0) & random_chance(random_next(random), CERTAIN / 4);
        int position = cars[i].position + speed;
        cars[i] = (Car){position >= cells ? position - cells : position, speed};
        driven += speed;
    }
    return driven;
}

double plain_ring(int cells, int cars, double updates) {
    Car *ring = calloc((size_t)cars + 1, sizeof(Car));
    if (!ring) {
        return 0;
    }
    for (int i = 0; i < cars; i++) {
        ring[i].position = (int)((int64_t)i * cells / cars);
    }
    RandomStream random = {1, 0};
    int frames = (int)(updates / cars);
    double start = cpu_seconds();
    for (int frame = 0; frame < frames; frame++) {
        sink += drive(ring, cars, cells, &random);
    }
    double seconds = cpu_seconds() - start;
    free(ring);
    return (double)frames * cars / seconds;
}

typedef struct Walker {
    int16_t x, y;
    int8_t direction, steps_left;
} Walker;

static int64_t walk(Walker *walkers, int count, bool *occupied, int side, RandomStream *random) {
    static const int8_t steps[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int64_t moved = 0;
    for (Walker *walker = walkers; walker < walkers + count; walker++) {
        if (walker->steps_left-- == 0) {
            walker->direction = (int8_t)(random_next(random) & 3);
            walker->steps_left = 4;
        }
        int x = walker->x + steps[walker->direction][0];
        int y = walker->y + steps[walker->direction][1];
        x += x < 0 ? side : x == side ? -side : 0;
        y += y < 0 ? side : y == side ? -side : 0;
        if (!occupied[y * side + x]) {
            occupied[walker->y * side + walker->x] = false;
            occupied[y * side + x] = true;
            walker->x = (int16_t)x;
            walker->y = (int16_t)y;
            moved++;
        }
    }
    return moved;
}

double plain_walkers(int side, int people, double updates) {
    Walker *walkers = calloc((size_t)people, sizeof(Walker));
    bool *occupied = calloc((size_t)side * (size_t)side, sizeof(bool));
    RandomStream random = {1, 0};
    double rate = 0;
    if (walkers && occupied) {
        for (int cell = 0, placed = 0; placed < people; cell++) {
            occupied[cell] =
                random_below(&random, (uint64_t)(side * side - cell)) < (uint64_t)(people - placed);
            walkers[placed] = (Walker){(int16_t)(cell % side), (int16_t)(cell / side), 0, 0};
            placed += occupied[cell];
        }
        int frames = (int)(updates / people);
        double start = cpu_seconds();
        for (int frame = 0; frame < frames; frame++) {
            sink += walk(walkers, people, occupied, side, &random);
        }
        rate = (double)frames * people / (cpu_seconds() - start);
    }
    free(walkers);
    free(occupied);
    return rate;
}
