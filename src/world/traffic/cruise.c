#include "world/traffic/cruise.h"

#include "world/traffic/prefetch.h"

/* Most of a traffic run is spent in this loop. It works on local copies, which the compiler can
 * keep in registers, and uses & and | where && and || would branch on what a processor cannot
 * guess. */
void cruise(Traffic *traffic, int section, Mileage *mileage) {
    const Reflexes reflexes = traffic->fleets[section].reflexes;
    const VehicleArray cars = traffic->fleets[section].vehicles;
    const uint8_t *track = traffic->track;
    uint8_t *next_track = traffic->next_track;
    const int farthest = reflexes.at[MAX_SPEED].sight;
    enum { LEAD = 4 * PREFETCH_LEAD };
    const Vehicle *prefetched =
        cars.items + (prefetch_pays(traffic) && cars.count > LEAD ? cars.count - LEAD : 0);
    Mileage sums = *mileage;
    for (Vehicle *car = cars.items; car < cars.items + cars.count; car++) {
        if (car < prefetched) {
            prefetch_slot(track, next_track, car[LEAD].slot);
        }
        const Reflex *reflex = &reflexes.at[car->speed];
        const uint8_t *ahead = &track[car->slot] + 1;
        int gap = slots_without(UINT8_MAX, ahead, farthest);
        int notable =
            (gap < reflex->sight) & (ahead[gap] >= TRACK_ZEBRA) & (ahead[gap] < TRACK_RED);
        if (notable + car->crossing + car->swerve > 0 || car->waited >= PATIENCE) {
            traffic->busy.items[traffic->busy.count++] = (Busy){car, section, car->junction};
            continue;
        }
        set_speed(car, reflex, MIN(reflex->wanted, gap), dawdles(reflex, reflexes.dawdle_key, car));
        count_move(&sums, car);
        car->slot += car->speed;
        car->fork = NONE;
        next_track[car->slot] |= vehicle_flags(car);
    }
    *mileage = sums;
}
