#include "world/transit/transit.h"

#include "world/people/behavior.h"

/* Longer headways count as this long, which keeps their squares small enough to add up. */
enum { LONGEST_HEADWAY = 1000000 };

/* One bus at a stop, in one frame. The crowd's field holds the distances from that stop. */
typedef struct Halt {
    Crowd *crowd;
    const Section *section;
    const Line *line;
    Vehicle *bus;
    Moment now;
    Totals *totals;
} Halt;

/* How many of a section's people commute. Those who were given another behavior wait no more. */
static size_t commuters_in(const Crowd *crowd, size_t section) {
    bool commute = crowd->scenario->sections.items[section].behavior == BEHAVIOR_COMMUTE;
    return commute ? crowd->parties[section].people.count : 0;
}

static bool is_on_platform(const Halt *halt, int cell) {
    return halt->crowd->field.distances[cell] <= PLATFORM_REACH;
}

static int nearest_free_cell(const Halt *halt) {
    const Field *field = &halt->crowd->field;
    int nearest = NONE;
    for (size_t i = 0; i < field->reached.count; i++) {
        int cell = field->reached.items[i];
        if (is_on_platform(halt, cell) && is_open_ground(field->grid, cell) &&
            !crowd_has_person(halt->crowd, cell) &&
            (nearest == NONE || field->distances[cell] < field->distances[nearest] ||
             (field->distances[cell] == field->distances[nearest] && cell < nearest))) {
            nearest = cell;
        }
    }
    return nearest;
}

static void remove_rider(Crowd *crowd, size_t place) {
    for (crowd->riders.count--; place < crowd->riders.count; place++) {
        crowd->riders.items[place] = crowd->riders.items[place + 1];
    }
}

static bool let_one_off(const Halt *halt, bool *done, Error *error) {
    Crowd *crowd = halt->crowd;
    int cell = nearest_free_cell(halt);
    for (size_t i = 0; cell != NONE && i < crowd->riders.count; i++) {
        Rider rider = crowd->riders.items[i];
        if (rider.bus == halt->bus->id &&
            (rider.destination == halt->line->stops[halt->bus->stop].cell ||
             !line_serves(halt->line, rider.destination))) {
            Person person = person_at(rider.id, grid_point(&crowd->scenario->grid, cell));
            person.leg = LEG_TO_EXIT;
            person.just_arrived = true;
            remove_rider(crowd, i);
            halt->bus->riders--;
            *done = true;
            return crowd_add(crowd, rider.section, person, error);
        }
    }
    return true;
}

/* The cell of any other stop that the bus can get to, each as likely; NONE at the line's end. */
static int choose_destination(const Halt *halt, int person) {
    int choices[MAX_STOPS];
    uint32_t count = 0;
    const Stop *here = &halt->line->stops[halt->bus->stop];
    for (int stop = 0; stop < halt->line->count; stop++) {
        int distance = halt->line->stops[stop].distances[here->slot];
        if (distance > 0 && distance < NO_ROUTE) {
            choices[count++] = halt->line->stops[stop].cell;
        }
    }
    return count ? choices[random_pick(chance_for(chance_key(halt->now, PURPOSE_TRIP), person),
                                       count)]
                 : NONE;
}

static bool let_one_on(const Halt *halt, bool *done, Error *error) {
    Crowd *crowd = halt->crowd;
    const Person *first = NULL;
    int section = NONE;
    for (int i = 0; i < (int)crowd->scenario->sections.count; i++) {
        for (size_t j = 0; j < commuters_in(crowd, (size_t)i); j++) {
            const Person *person = &crowd->parties[i].people.items[j];
            if (person->leg == LEG_WAITING && is_on_platform(halt, person->cell) &&
                (!first || person->waited > first->waited)) {
                first = person;
                section = i;
            }
        }
    }
    int destination = first ? choose_destination(halt, first->id) : NONE;
    if (destination == NONE || halt->bus->riders >= halt->section->capacity) {
        return true;
    }
    if (!ARRAY_PUSH(&crowd->riders, (Rider){first->id, section, halt->bus->id, destination})) {
        return FAIL_NO_MEMORY(error);
    }
    crowd_remove(crowd, section, (size_t)(first - crowd->parties[section].people.items));
    halt->bus->riders++;
    halt->totals->of[TOTAL_BOARDINGS]++;
    *done = true;
    return true;
}

/* Whoever could not get off here rides on to the next stop. */
static void head_for_next_stop(const Halt *halt) {
    Vehicle *bus = halt->bus;
    int next = (bus->stop + 1) % halt->line->count;
    for (size_t i = 0; i < halt->crowd->riders.count; i++) {
        Rider *rider = &halt->crowd->riders.items[i];
        if (rider->bus == bus->id && rider->destination == halt->line->stops[bus->stop].cell) {
            rider->destination = NONE;
        }
    }
    bus->stop = (int8_t)next;
    bus->doors_open = false;
    bus->next_path = NONE;
}

static void depart_unless_held(const Halt *halt) {
    Stop *stop = &halt->line->stops[halt->bus->stop];
    if (stop->last_departure != NEVER) {
        int64_t headway = CLAMP(halt->now.frame - stop->last_departure, 0, LONGEST_HEADWAY);
        if (headway < halt->section->hold) {
            return;
        }
        halt->totals->of[TOTAL_HEADWAYS]++;
        halt->totals->of[TOTAL_HEADWAY_FRAMES] += headway;
        halt->totals->of[TOTAL_HEADWAY_SQUARES] += headway * headway;
    }
    stop->last_departure = halt->now.frame;
    head_for_next_stop(halt);
}

static bool serve(const Halt *halt, Error *error) {
    Vehicle *bus = halt->bus;
    if (!bus->doors_open) {
        bus->doors_open = true;
        bus->dwell = (int16_t)halt->section->dwell;
    }
    if (bus->dwell > 0) {
        bus->dwell--;
        return true;
    }
    Field *field = &halt->crowd->field;
    if (!field_reset(field, &halt->crowd->scenario->grid, NULL) ||
        !field_add_goal(field, halt->line->stops[bus->stop].cell) ||
        !field_spread(field, PLATFORM_REACH)) {
        return FAIL_NO_MEMORY(error);
    }
    bool busy = false;
    if (!let_one_off(halt, &busy, error) || (!busy && !let_one_on(halt, &busy, error))) {
        return false;
    }
    if (busy) {
        bus->dwell = (int16_t)(halt->section->boarding - 1);
    } else {
        depart_unless_held(halt);
    }
    return true;
}

static int8_t nearest_stop(const Line *line, const Network *network, Vehicle bus) {
    int8_t nearest = 0;
    int shortest = NO_ROUTE;
    for (bus.stop = 0; bus.stop < line->count; bus.stop++) {
        int distance = line_distance(line, network, &bus);
        if (distance < shortest) {
            nearest = bus.stop;
            shortest = distance;
        }
    }
    return nearest;
}

static void count_waiting(Crowd *crowd, Totals *totals) {
    for (size_t i = 0; i < crowd->scenario->sections.count; i++) {
        for (size_t j = 0; j < commuters_in(crowd, i); j++) {
            Person *person = &crowd->parties[i].people.items[j];
            if (person->leg == LEG_WAITING) {
                person->waited = MIN(person->waited + 1, INT32_MAX - 1);
                totals->of[TOTAL_STOP_WAIT_FRAMES]++;
            }
        }
    }
}

/* Riders whose bus has left the map are out too. */
static void see_off_riders(Crowd *crowd, const VehicleArray *departed, Totals *totals) {
    for (size_t i = 0; i < departed->count; i++) {
        int64_t riders = (int64_t)crowd_remove_riders(crowd, departed->items[i].id);
        totals->of[TOTAL_PEOPLE_OUT] += riders;
        totals->of[TOTAL_OUT_BY_EXIT + OTHER_EXIT] += riders;
    }
}

bool transit_step(Traffic *traffic, Crowd *crowd, Moment now, Totals *totals, Error *error) {
    bool has_line = false;
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        Fleet *fleet = &traffic->fleets[i];
        Halt halt = {crowd, &traffic->scenario->sections.items[i], &fleet->line, NULL, now, totals};
        see_off_riders(crowd, &fleet->departed, totals);
        if (fleet->line.count == 0) {
            continue;
        }
        has_line = true;

        for (size_t j = 0; j < fleet->vehicles.count; j++) {
            halt.bus = &fleet->vehicles.items[j];
            if (halt.bus->stop == NONE) {
                halt.bus->stop = nearest_stop(&fleet->line, &traffic->network, *halt.bus);
            }
            int distance = line_distance(&fleet->line, &traffic->network, halt.bus);
            halt.bus->doors_open &= distance == 0;
            if (distance == NO_ROUTE) {
                head_for_next_stop(&halt);
            } else if (distance == 0 && !serve(&halt, error)) {
                return false;
            }
        }
    }
    if (has_line) {
        count_waiting(crowd, totals);
    }
    return true;
}
