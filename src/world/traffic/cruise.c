#include "world/traffic/cruise.h"

/* This loop is most of a traffic run. It works on local copies, which the compiler can keep in
 * registers, and uses & and | where && and || would branch on what a processor cannot guess. */
void cruise(Traffic *traffic, int section, uint64_t dawdle_key, Mileage *mileage) {
    const Section *rules = &traffic->scenario->sections.items[section];
    const Habits habits = habits_of(rules, dawdle_key);
    const VehicleArray cars = traffic->fleets[section].vehicles;
    const uint8_t *track = traffic->track;
    uint8_t *next_track = traffic->next_track;
    /* Only a junction is worth seeing from further than one frame away. */
    const int frames = traffic->network.junctions.count ? FRAMES_IN_SIGHT : 1;
    const int farthest = frames * habits.max_speed;
    Busy *busy = traffic->busy.items + traffic->busy.count;
    Mileage sums = *mileage;
    for (Vehicle *car = cars.items; car < cars.items + cars.count; car++) {
        int wanted = wanted_speed(&habits, car);
        int gap = slots_without(UINT8_MAX, &track[car->slot + 1], farthest);
        int seen = track[car->slot + 1 + gap];
        int notable =
            (gap < frames * wanted) & (seen >= TRACK_ZEBRA) & !only_waits_at_red(car, seen);
        if (notable | car->crossing | car->swerve) {
            *busy++ = (Busy){car, section, NONE};
            continue;
        }
        set_speed(car, MIN(wanted, gap), dawdles(&habits, car));
        count_move(&sums, car);
        car->slot += car->speed;
        car->fork = NONE;
        next_track[car->slot] |= vehicle_flags(car);
    }
    traffic->busy.count = (size_t)(busy - traffic->busy.items);
    *mileage = sums;
}
