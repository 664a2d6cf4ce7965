/* What a reader of the trips' figures should know. */
#include "world/query/trips.h"
#include "world/notes/notes.h"

/* Trips under way are about half done, on average. If more than A_FEW have already taken OVERDUE
 * times as long as those that arrived, the mean of the arrivals misleads. A head start skews that
 * for SETTLING times its length. */
enum { OVERDUE = 2, A_FEW = 10, SETTLING = 5 };

static void note_trips(const World *world, int number, Notes *notes) {
    const Section *section = &world->scenario.sections.items[number];
    const char *file = world->scenario.name;
    const int64_t *totals = &world->totals.of[trip_total(section->trip_counts, 0)];
    TripsInfo trips = query_trips(world, number);
    int64_t under_way = trips.waiting + trips.driving;
    /* Sections without counts of their own share one count: all trips less the counted ones. */
    int64_t no_route = totals[TRIPS_NO_ROUTE];
    for (int i = 1; section->trip_counts == ALL_TRIPS && i <= MAX_COUNTED_TRIPS; i++) {
        no_route -= world->totals.of[trip_total(i, TRIPS_NO_ROUTE)];
    }
    if (no_route > 0 && section->then[0]) {
        notes_add(
            notes, file, section->line,
            "some trips from %s by way of %s to %s have found no route, or were taken off the map; "
            "look for a closed, missing or one-way street",
            section->from, section->to, section->then);
    } else if (no_route > 0 &&
               scenario_find_place(&world->scenario, section->from) < BUILT_IN_PLACES &&
               scenario_find_place(&world->scenario, section->to) < BUILT_IN_PLACES) {
        notes_add(notes, file, section->line,
                  "some trips have found no route, or were taken off the map; "
                  "look for a closed, missing or one-way street");
    } else if (no_route > 0) {
        notes_add(notes, file, section->line,
                  "some trips from %s to %s have found no route, or were taken off the map; "
                  "look for a closed, missing or one-way street",
                  section->from, section->to);
    } else if (trips.lost > 0) {
        notes_add(notes, file, section->line,
                  "some cars from %s have no route any more, and drive about until there is one; "
                  "look for a closed or missing street",
                  section->from);
    }
    /* Of those that a head start has sent off together, the short ones arrive first. */
    bool has_settled = world->now.frame >= section->first + (int64_t)SETTLING * section->head_start;
    if (has_settled && under_way > A_FEW && totals[TRIPS_ARRIVED] > 0 &&
        trips.frames_under_way / under_way >
            OVERDUE * (totals[TRIPS_FRAMES] / totals[TRIPS_ARRIVED])) {
        notes_add(
            notes, file, section->line,
            "the trips from %s to %s that are still under way take far longer than those that "
            "have arrived; go by the travel time, which counts them too",
            section->from, section->to);
    }
}

void world_add_trip_notes(const World *world, Notes *notes) {
    int labeled = 0;
    for (int i = 0; i < (int)world->scenario.sections.count && notes->count < MAX_NOTES; i++) {
        const Section *section = &world->scenario.sections.items[i];
        if (section->kind != SECTION_TRIPS || world->mayor) {
            continue;
        }
        note_trips(world, i, notes);
        if (section->label[0] && ++labeled == MAX_COUNTED_TRIPS + 1 && section->line != NO_LINE) {
            notes_add(
                notes, world->scenario.name, section->line,
                "only the first %d [trips] have figures of their own; this and the later ones "
                "count toward those of all trips",
                MAX_COUNTED_TRIPS);
        }
        if (section_has(section, SETTING_LAST) && section->last < section->first) {
            notes_add(notes, world->scenario.name, section->lines[SETTING_LAST],
                      "no trip starts, because last comes before first; swap the two");
        }
    }
}
