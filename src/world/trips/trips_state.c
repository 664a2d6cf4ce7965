/* The rows of the trips, and of the travel times that they go by. A town without trips has none. */
#include "world/traffic/traffic.h"

enum { LEGS_IN_A_ROW = 32 };

#define LARGEST_SUM (INT64_C(1) << 48)

static int cell_of(const Traffic *traffic, int slot) {
    return slot == NONE ? NONE : slot_cell(&traffic->network, slot);
}

/* NONE if the map has no lane there any more. */
static int slot_on(const Traffic *traffic, int cell) {
    int slot = cell == NONE ? NONE : traffic->network.cell_slots[cell];
    return slot_link(&traffic->network, slot) == NONE ? NONE : slot;
}

static int decode_slot(const Traffic *traffic, Decoder *decoder) {
    return slot_on(traffic, (int)decode_value(decoder, NONE, traffic->network.cell_count - 1));
}

/* In the rows, a leg is counted among its link's own paths, or its own changes of lane. This gives
 * that number, and moves `link` on. */
static inline int count_leg(const Traffic *traffic, int *link, int leg) {
    int own = leg < 0 ? leg + traffic->router.streets[*link].first_change
                      : leg - traffic->network.links.items[*link].first_path;
    *link = leg_link(&traffic->router, &traffic->network, leg);
    return own;
}

/* The reverse. `link` becomes NONE where a repainted map has no such leg. */
static inline int find_leg(const Traffic *traffic, int *link, int own) {
    if (own < 0 ? ~own >= traffic->router.streets[*link].change_count
                : own >= traffic->network.links.items[*link].path_count) {
        *link = NONE;
        return 0;
    }
    int leg = own < 0 ? own - traffic->router.streets[*link].first_change
                      : own + traffic->network.links.items[*link].first_path;
    *link = leg < 0 || zones_allow_path(&traffic->zones, leg, USER_CAR)
                ? leg_link(&traffic->router, &traffic->network, leg)
                : NONE;
    return leg;
}

/* A route that does not lead to its goal on a repainted map is dropped. */
static void check_last_link(const Traffic *traffic, int link, Trip *trip) {
    if (trip->guidance == GUIDANCE_ROUTE && trip->halt == 0 &&
        (link == NONE || link != slot_link(&traffic->network, trip->route.goal))) {
        trip->guidance = GUIDANCE_NEEDED;
    }
}

static void encode_legs(const Traffic *traffic, int link, const int *legs, int count,
                        Encoder *encoder) {
    int64_t row[LEGS_IN_A_ROW];
    for (int first = 0; first < count; first += LEGS_IN_A_ROW) {
        int length = MIN(count - first, LEGS_IN_A_ROW);
        for (int i = 0; i < length; i++) {
            row[i] = count_leg(traffic, &link, legs[first + i]);
        }
        encode_row(encoder, "legs", row, (size_t)length);
    }
}

/* False when memory runs out. */
static bool decode_legs(const Traffic *traffic, int link, int count, Decoder *decoder, Trip *trip) {
    for (int i = 0; i < count && !decoder->failed; i++) {
        if (i % LEGS_IN_A_ROW == 0) {
            decode_expect(decoder, "legs");
        }
        int own = (int)decode_value(decoder, -MAX_CELLS, MAX_JUNCTION_LANES);
        int leg = link == NONE ? 0 : find_leg(traffic, &link, own);
        if (link != NONE && !ARRAY_PUSH(&trip->route.legs, leg)) {
            return false;
        }
    }
    check_last_link(traffic, link, trip);
    return true;
}

static int legs_left(const Trip *trip) {
    return trip->guidance == GUIDANCE_ROUTE ? (int)trip->route.legs.count - trip->leg : 0;
}

/* Nobody sets out on a zebra. False when memory runs out. */
static bool requeue(const Traffic *traffic, Demand *demand, int slot, Ticket ticket) {
    bool is_zebra = slot != NONE && (traffic->track[slot] & TRACK_ZEBRA);
    return demand_enqueue(demand, is_zebra ? NONE : slot, ticket);
}

static void encode_trip(const Traffic *traffic, const Vehicle *car, Tracker tracker,
                        Encoder *encoder) {
    const Trip *trip = tracker.trip;
    int legs = legs_left(trip);
    ENCODE(encoder, "trip", trip->ticket.number, trip->ticket.start, tracker.cells, trip->place,
           trip->onward, trip->halt, trip->guidance, cell_of(traffic, trip->route.goal), legs);
    if (legs > 0) {
        encode_legs(traffic, car->link, trip->route.legs.items + trip->leg, legs, encoder);
    }
}

static Ticket decode_ticket(const Demand *demand, Decoder *decoder) {
    Ticket ticket = {.number = decode_value(decoder, 0, LARGEST_SUM)};
    ticket.start = decode_value(decoder, 0, LARGEST_SUM);
    decoder->failed |= ticket.number >= demand->started;
    return ticket;
}

static bool decode_trip(const Traffic *traffic, const Vehicle *car, Demand *demand,
                        Decoder *decoder) {
    decode_expect(decoder, "trip");
    Ticket ticket = decode_ticket(demand, decoder);
    Trip *trip =
        demand_add(demand, (Trip){.ticket = ticket}, (int)decode_value(decoder, 0, MAX_TRIP_CELLS));
    if (!trip) {
        return false;
    }
    trip->place = (int)decode_value(decoder, 0, (int64_t)traffic->places.count - 1);
    trip->onward = decode_value(decoder, 0, 1);
    trip->halt = (int)decode_value(decoder, 0, INT32_MAX);
    trip->guidance = (uint8_t)decode_value(decoder, GUIDANCE_NEEDED, GUIDANCE_LOST);
    trip->route.goal = decode_slot(traffic, decoder);
    return decode_legs(traffic, car->link, (int)decode_value(decoder, 0, MAX_CELLS), decoder, trip);
}

/* Trips lie scattered in memory, so a loop over all fetches those that come a little later. */
static void prefetch_trips(const Demand *demand, size_t index) {
    size_t last = demand->trips.count - 1;
    PREFETCH(demand->trips.items[MIN(index + 24, last)].trip);
    trip_prefetch(demand->trips.items[MIN(index + 24, last)].trip,
                  demand->trips.items[MIN(index + 10, last)].trip);
}

static void encode_demand(const Traffic *traffic, int group, const Fleet *fleet, Encoder *encoder) {
    const Demand *demand = &fleet->demand;
    ENCODE(encoder, "demand", group, demand->started);
    for (size_t i = 0; i < demand->trips.count; i++) {
        prefetch_trips(demand, i);
        Vehicle car = vehicles_get(&fleet->vehicles, i);
        encode_trip(traffic, &car, demand->trips.items[i], encoder);
    }
    for (size_t i = 0; i < demand->origins.count; i++) {
        const Origin *origin = &demand->origins.items[i];
        for (size_t j = origin->served; j < origin->tickets.count; j++) {
            ENCODE(encoder, "ticket", cell_of(traffic, origin->slot),
                   origin->tickets.items[j].number, origin->tickets.items[j].start);
        }
    }
}

static bool decode_demand(const Traffic *traffic, Fleet *fleet, Decoder *decoder) {
    Demand *demand = &fleet->demand;
    demand->started = decode_value(decoder, 1, LARGEST_SUM);
    bool ok = true;
    for (size_t i = 0; ok && i < fleet->vehicles.count; i++) {
        ok = decode_trip(traffic, vehicles_open(&fleet->vehicles, i), demand, decoder);
    }
    while (ok && decode_row(decoder, "ticket")) {
        int slot = decode_slot(traffic, decoder);
        ok = requeue(traffic, demand, slot, decode_ticket(demand, decoder));
    }
    return ok;
}

void trips_encode(const Traffic *traffic, Encoder *encoder) {
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        if (traffic->fleets[i].demand.started > 0) {
            encode_demand(traffic, traffic->scenario->sections.items[i].group, &traffic->fleets[i],
                          encoder);
        }
    }
    for (size_t i = 0; traffic->router.streets && i < traffic->network.links.count; i++) {
        const KnownStreet *street = &traffic->router.streets[i];
        const StreetTally *tally = &traffic->router.tallies[i];
        if (router_has_times(&traffic->router, i)) {
            ENCODE(encoder, "street", cell_of(traffic, traffic->network.links.items[i].first),
                   tally->frames, tally->cells, street->cell_time, street->trend);
        }
    }
}

/* A link that has been redrawn takes over the times of the one that began on it. */
static void decode_street(Traffic *traffic, Decoder *decoder) {
    int link = slot_link(&traffic->network, decode_slot(traffic, decoder));
    KnownStreet *street = link == NONE ? &(KnownStreet){0} : &traffic->router.streets[link];
    StreetTally *tally = link == NONE ? &(StreetTally){0} : &traffic->router.tallies[link];
    tally->frames = decode_value(decoder, 0, LARGEST_SUM);
    tally->cells = decode_value(decoder, 0, LARGEST_SUM);
    street->cell_time = (int)decode_value(decoder, 0, MAX_CELL_TIME);
    street->trend = (int)decode_value(decoder, 0, MAX_TREND);
}

bool trips_decode(Traffic *traffic, Decoder *decoder, Error *error) {
    const Scenario *scenario = traffic->scenario;
    if (!traffic->router.streets) {
        return true;
    }
    while (decode_row(decoder, "demand")) {
        int section = scenario_group_section(scenario, decode_value(decoder, 0, MAX_SECTIONS));
        decoder->failed |= section == NONE ||
                           scenario->sections.items[section].kind != SECTION_TRIPS ||
                           traffic->fleets[section].demand.started > 0;
        if (!decoder->failed && !decode_demand(traffic, &traffic->fleets[section], decoder)) {
            return FAIL_NO_MEMORY(error);
        }
    }
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Fleet *fleet = &traffic->fleets[i];
        decoder->failed |= scenario->sections.items[i].kind == SECTION_TRIPS &&
                           fleet->demand.trips.count != fleet->vehicles.count;
    }
    while (decode_row(decoder, "street")) {
        decode_street(traffic, decoder);
    }
    router_take_mean(&traffic->router, &traffic->network);
    return true;
}

static int carry_slot(const Traffic *traffic, const Traffic *old, int slot) {
    return slot_on(traffic, cell_of(old, slot));
}

/* In place. The links are those of its car. */
static void carry_trip(const Traffic *traffic, const Traffic *old, int link, int old_link,
                       Trip *trip) {
    Route *route = &trip->route;
    int left = legs_left(trip);
    route->legs.count = 0;
    for (int i = 0; i < left && link != NONE; i++) {
        int own = count_leg(old, &old_link, route->legs.items[trip->leg + i]);
        route->legs.items[i] = find_leg(traffic, &link, own);
        route->legs.count += link != NONE;
    }
    route->goal = carry_slot(traffic, old, route->goal);
    *trip = (Trip){trip->ticket,
                   *route,
                   .place = trip->place,
                   .halt = trip->halt,
                   .guidance = trip->guidance,
                   .onward = trip->onward};
    check_last_link(traffic, link, trip);
}

/* All of a section's demand that needs memory. */
static bool copy_demand(const Traffic *traffic, const Traffic *old, const Demand *from,
                        Demand *to) {
    to->started = from->started;
    bool ok =
        ARRAY_RESERVE(&to->trips, from->trips.count) && ARRAY_RESERVE(&to->due, from->trips.count);
    for (size_t i = 0; i < from->origins.count; i++) {
        const Origin *origin = &from->origins.items[i];
        for (size_t j = origin->served; ok && j < origin->tickets.count; j++) {
            ok = requeue(traffic, to, carry_slot(traffic, old, origin->slot),
                         origin->tickets.items[j]);
        }
    }
    return ok;
}

static void carry_times(Traffic *traffic, const Traffic *old) {
    for (size_t i = 0; i < old->network.links.count; i++) {
        const KnownStreet *from = &old->router.streets[i];
        int link = slot_link(&traffic->network, carry_slot(traffic, old, from->first));
        if (link != NONE && router_has_times(&old->router, i)) {
            traffic->router.tallies[link] = old->router.tallies[i];
            traffic->router.streets[link].cell_time = from->cell_time;
            traffic->router.streets[link].trend = from->trend;
        }
    }
    router_take_mean(&traffic->router, &traffic->network);
}

bool trips_carry_over(Traffic *traffic, Traffic *old) {
    size_t sections = traffic->scenario->sections.count;
    if (!old->router.streets) {
        return true;
    }
    for (size_t i = 0; i < sections; i++) {
        if (!copy_demand(traffic, old, &old->fleets[i].demand, &traffic->fleets[i].demand)) {
            return false;
        }
    }
    for (size_t i = 0; i < sections; i++) {
        Fleet *from = &old->fleets[i];
        Fleet *to = &traffic->fleets[i];
        for (size_t j = 0; j < from->demand.trips.count; j++) {
            prefetch_trips(&from->demand, j);
            Tracker tracker = from->demand.trips.items[j];
            carry_trip(traffic, old, to->vehicles.records[j].link, from->vehicles.records[j].link,
                       tracker.trip);
            to->demand.trips.items[to->demand.trips.count++] =
                (Tracker){tracker.trip, tracker.cells, NONE};
        }
        from->demand.trips.count = 0;
    }
    carry_times(traffic, old);
    return true;
}
