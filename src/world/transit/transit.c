#include "world/transit/transit.h"

#include "world/people/behavior.h"

/* Longer headways count as this long, which keeps their squares small enough to add up. */
enum { MAX_HEADWAY = 1000000 };

/* One bus at a stop, in one frame. The crowd's field holds the distances from that stop. */
typedef struct StopVisit {
    Crowd *crowd;
    const Section *section;
    const Line *line;
    Vehicle *bus;
    Moment now;
    Totals *totals;
} StopVisit;

/* How many of a section's people commute. Those who were given another behavior wait no more. */
static size_t commuters_in(const Crowd *crowd, size_t section) {
    bool commute = section_behavior(&crowd->scenario->sections.items[section])->takes_bus;
    return commute ? crowd->groups[section].people.count : 0;
}

static bool is_on_platform(const StopVisit *visit, int cell) {
    return visit->crowd->field.distances[cell] <= PLATFORM_REACH;
}

static int nearest_free_cell(const StopVisit *visit) {
    const DistanceField *field = &visit->crowd->field;
    int nearest = NONE;
    for (size_t i = 0; i < field->reached.count; i++) {
        int cell = field->reached.items[i];
        if (is_on_platform(visit, cell) && is_open_ground(field->grid, cell) &&
            !crowd_has_person(visit->crowd, cell) &&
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

static bool let_one_off(const StopVisit *visit, bool *done, Error *error) {
    Crowd *crowd = visit->crowd;
    int cell = nearest_free_cell(visit);
    for (size_t i = 0; cell != NONE && i < crowd->riders.count; i++) {
        Rider rider = crowd->riders.items[i];
        if (rider.bus == visit->bus->id &&
            (rider.destination == visit->line->stops[visit->bus->stop].cell ||
             !line_serves(visit->line, rider.destination))) {
            Person person = person_at(rider.id, grid_point(&crowd->scenario->grid, cell));
            if (section_behavior(&crowd->scenario->sections.items[rider.section])->takes_bus ||
                !rules_have(crowd->scenario->rules, RULES_FRESH_BEHAVIOR)) {
                person.memory[CURRENT_LEG] = LEG_TO_EXIT;
            }
            person.just_arrived = true;
            remove_rider(crowd, i);
            visit->bus->riders--;
            *done = true;
            return crowd_add(crowd, rider.section, person, error);
        }
    }
    return true;
}

/* The cell of any other stop that the bus can get to, each as likely; NONE at the line's end. */
static int choose_destination(const StopVisit *visit, int person) {
    int choices[MAX_STOPS];
    uint32_t count = 0;
    for (int stop = 0; stop < visit->line->count; stop++) {
        if (line_connects(visit->line, visit->bus->stop, stop)) {
            choices[count++] = visit->line->stops[stop].cell;
        }
    }
    return count ? choices[random_pick(chance_for(chance_key(visit->now, PURPOSE_TRIP), person),
                                       count)]
                 : NONE;
}

static bool let_one_on(const StopVisit *visit, bool *done, Error *error) {
    Crowd *crowd = visit->crowd;
    const Person *first = NULL;
    int section = NONE;
    for (int i = 0; i < (int)crowd->scenario->sections.count; i++) {
        for (size_t j = 0; j < commuters_in(crowd, (size_t)i); j++) {
            const Person *person = &crowd->groups[i].people.items[j];
            if (person->memory[CURRENT_LEG] == LEG_WAITING && is_on_platform(visit, person->cell) &&
                (!first || person->memory[COMMUTER_WAITED] > first->memory[COMMUTER_WAITED])) {
                first = person;
                section = i;
            }
        }
    }
    int destination = first ? choose_destination(visit, first->id) : NONE;
    if (destination == NONE || visit->bus->riders >= visit->section->capacity) {
        return true;
    }
    if (!ARRAY_PUSH(&crowd->riders, (Rider){first->id, section, visit->bus->id, destination})) {
        return FAIL_NO_MEMORY(error);
    }
    crowd_remove(crowd, section, (size_t)(first - crowd->groups[section].people.items));
    visit->bus->riders++;
    visit->totals->of[TOTAL_BOARDINGS]++;
    *done = true;
    return true;
}

/* Whoever could not get off here rides on to the next stop. */
static void head_for_next_stop(const StopVisit *visit) {
    Vehicle *bus = visit->bus;
    int next = (bus->stop + 1) % visit->line->count;
    for (size_t i = 0; i < visit->crowd->riders.count; i++) {
        Rider *rider = &visit->crowd->riders.items[i];
        if (rider->bus == bus->id && rider->destination == visit->line->stops[bus->stop].cell) {
            rider->destination = NONE;
        }
    }
    bus->stop = (int8_t)next;
    bus->doors_open = false;
    bus->next_path = NONE;
}

static void depart_unless_held(const StopVisit *visit) {
    Stop *stop = &visit->line->stops[visit->bus->stop];
    if (stop->last_departure != NEVER) {
        int64_t headway = CLAMP(visit->now.frame - stop->last_departure, 0, MAX_HEADWAY);
        if (headway < visit->section->hold) {
            return;
        }
        visit->totals->of[TOTAL_HEADWAYS]++;
        visit->totals->of[TOTAL_HEADWAY_FRAMES] += headway;
        visit->totals->of[TOTAL_HEADWAY_SQUARES] += headway * headway;
    }
    stop->last_departure = visit->now.frame;
    visit->bus->leaving =
        visit->line->count == 1 && rules_have(visit->crowd->scenario->rules, RULES_ONE_STOP_LINE);
    head_for_next_stop(visit);
}

static bool serve(const StopVisit *visit, Error *error) {
    Vehicle *bus = visit->bus;
    if (!bus->doors_open) {
        bus->doors_open = true;
        bus->dwell = (int16_t)visit->section->dwell;
    }
    if (bus->dwell > 0) {
        bus->dwell--;
        return true;
    }
    DistanceField *field = &visit->crowd->field;
    if (!field_reset(field, &visit->crowd->scenario->grid, NULL) ||
        !field_add_goal(field, visit->line->stops[bus->stop].cell) ||
        !field_spread(field, PLATFORM_REACH)) {
        return FAIL_NO_MEMORY(error);
    }
    bool busy = false;
    if (!let_one_off(visit, &busy, error) || (!busy && !let_one_on(visit, &busy, error))) {
        return false;
    }
    if (busy) {
        bus->dwell = (int16_t)(visit->section->boarding - 1);
    } else {
        depart_unless_held(visit);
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
            Person *person = &crowd->groups[i].people.items[j];
            if (person->memory[CURRENT_LEG] == LEG_WAITING) {
                person->memory[COMMUTER_WAITED] += person->memory[COMMUTER_WAITED] < INT32_MAX - 1;
                totals->of[TOTAL_STOP_WAIT_FRAMES]++;
            }
        }
    }
}

/* Riders whose bus has left the map count as people who are out. */
static void remove_departed_riders(Crowd *crowd, const VehicleTable *departed, Totals *totals) {
    for (size_t i = 0; i < departed->count; i++) {
        int64_t riders = (int64_t)crowd_remove_riders(crowd, departed->id[i]);
        totals->of[TOTAL_PEOPLE_OUT] += riders;
        totals->of[TOTAL_OUT_BY_EXIT + OTHER_EXIT] += riders;
    }
}

static bool follow_line(StopVisit *visit, const Network *network, Error *error) {
    Vehicle *bus = visit->bus;
    bus->leaving &= bus->speed == 0;
    if (bus->leaving) {
        return true;
    }
    if (bus->stop == NONE) {
        bus->stop = nearest_stop(visit->line, network, *bus);
    }
    int distance = line_distance(visit->line, network, bus);
    bus->doors_open &= distance == 0;
    if (distance == NO_ROUTE) {
        head_for_next_stop(visit);
    }
    return distance != 0 || serve(visit, error);
}

bool transit_step(Traffic *traffic, Crowd *crowd, Moment now, Totals *totals, Error *error) {
    bool has_line = false;
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        Fleet *fleet = &traffic->fleets[i];
        StopVisit visit = {crowd, &traffic->scenario->sections.items[i], &fleet->line, NULL, now,
                           totals};
        remove_departed_riders(crowd, &fleet->departed, totals);
        if (fleet->line.count == 0) {
            continue;
        }
        has_line = true;

        for (size_t j = 0; j < fleet->vehicles.count; j++) {
            visit.bus = vehicles_open(&fleet->vehicles, j);
            bool ok = follow_line(&visit, &traffic->network, error);
            vehicles_close(&fleet->vehicles, visit.bus);
            if (!ok) {
                return false;
            }
        }
    }
    if (has_line) {
        count_waiting(crowd, totals);
    }
    return true;
}

static bool check_stop(const Traffic *traffic, const Section *section, const Line *line, int number,
                       Error *error) {
    const Stop *stop = &line->stops[number];
    Point at = section->stops.items[number];
    if (!traffic->network.is_street_map && traffic->scenario->grid.cells[stop->cell] != MAP_STOP) {
        return FAIL(error, "there is no stop at %d,%d; put a B there, or name another cell", at.x,
                    at.y);
    }
    if (stop->slot == NONE) {
        return FAIL(error,
                    "the stop at %d,%d is on no route; put it beside a lane, away from junctions",
                    at.x, at.y);
    }
    if (!fits_on_link(&traffic->network, stop->slot, section->length)) {
        return FAIL(error,
                    "the stop at %d,%d needs %d cells of lane up to it, for a bus to stand on",
                    at.x, at.y, section->length);
    }
    return true;
}

/* Whether a bus that drives on from a stop can come round to it again. */
static bool has_lap(const Network *network, const Stop *stop) {
    const Link *link = link_at(network, stop->slot);
    int next = link_slot_from(link, stop->slot, 1);
    bool found = next != NONE && stop->distances[next] < NO_ROUTE;
    for (int path = link->first_path; path < link->first_path + link->usual_paths; path++) {
        int exit = network->paths.items[path].exit;
        found |= stop->distances[network->links.items[exit].first] < NO_ROUTE;
    }
    return found;
}

/* The way back from the last stop to the first may be missing if the buses leave the map. */
static bool check_leg(const Traffic *traffic, const Section *section, const Line *line, int number,
                      Error *error) {
    int before = (number + line->count - 1) % line->count;
    Point from = section->stops.items[before];
    Point at = section->stops.items[number];
    int distance = line->stops[number].distances[line->stops[before].slot];
    if (line->count == 1) {
        return has_lap(&traffic->network, &line->stops[0]) || section->inflow > 0 ||
               FAIL(error,
                    "no lane leads back to the stop at %d,%d; make the road a loop, or give the "
                    "buses an inflow",
                    at.x, at.y);
    }
    if (distance == 0) {
        return FAIL(error,
                    "the stop at %d,%d follows itself; a line needs different stops in a row", at.x,
                    at.y);
    }
    return distance < NO_ROUTE || (number == 0 && section->inflow > 0) ||
           FAIL(error,
                "the stop at %d,%d is on no route: no lane leads there from the stop at %d,%d",
                at.x, at.y, from.x, from.y);
}

bool transit_check(const Traffic *traffic, Error *error) {
    const Scenario *scenario = traffic->scenario;
    const Section *commuters = NULL;
    bool has_line = false;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        const Line *line = &traffic->fleets[i].line;
        for (int j = 0; j < 2 * section->stops.count; j++) {
            if (j < line->count ? !check_stop(traffic, section, line, j, error)
                                : !check_leg(traffic, section, line, j - line->count, error)) {
                return scenario_blame_setting(scenario, section, SETTING_STOPS, error);
            }
        }
        has_line |= line->count > 0 || section->stops.all;
        commuters = section->kind == SECTION_PEOPLE && section_behavior(section)->takes_bus
                        ? section
                        : commuters;
    }
    if (commuters && !has_line) {
        error_set(
            error,
            "commuters need a bus line; give a [buses] section its stops, like stops = 3,0 12,5");
        return scenario_blame_setting(scenario, commuters, SETTING_BEHAVIOR, error);
    }
    return true;
}
