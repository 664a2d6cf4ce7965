#include "world/query/streets.h"

#include "world/streetmap/shapes.h"

/* Within a zone, one link in so many repeats its limit. */
enum { REPEAT_EVERY = 8 };

static const SlotRules NO_RULES = {.limit = NO_LIMIT};

static double limit_in_km_per_hour(const World *world, int limit) {
    const Section *units = scenario_world(&world->scenario);
    return limit == NO_LIMIT ? 0
                             : 3.6 * limit / CELL_PARTS * units->cell_meters / units->frame_seconds;
}

static StreetInfo street_info(const World *world, SlotRules rules) {
    return (StreetInfo){limit_in_km_per_hour(world, rules.limit), rules.barred & USER_BUS,
                        rules.barred == USER_CAR, rules.priority};
}

StreetInfo query_street(const World *world, int cell) {
    const Traffic *traffic = &world->traffic;
    int slot = traffic->zones.slots ? traffic->network.cell_slots[cell] : NONE;
    return street_info(world, slot == NONE ? NO_RULES : traffic->zones.slots[slot]);
}

StreetState query_street_state(const World *world, int street) {
    return (StreetState){street_info(world, world->traffic.zones.streets[street]),
                         world->traffic.network.street_fates[street] != STREET_IN_POCKET};
}

uint64_t query_streets_fingerprint(const World *world) {
    return world->traffic.zones.fingerprint;
}

/* For drivers who come from a slot with the rules `before`. */
static unsigned signs_between(SlotRules before, SlotRules here) {
    unsigned kinds = 0;
    if (here.barred & ~before.barred) {
        kinds =
            here.barred & USER_BUS ? 1U << SIGN_BARRIER | 1U << SIGN_NO_ENTRY : 1U << SIGN_BUS_LANE;
    }
    int limit = here.limit_is_own ? NO_LIMIT : here.limit;
    if (limit != (before.limit_is_own ? NO_LIMIT : before.limit) &&
        !((here.barred | before.barred) & USER_BUS)) {
        kinds |= 1U << (limit == NO_LIMIT ? SIGN_LIMIT_ENDS : SIGN_LIMIT);
    }
    return kinds;
}

static unsigned signs_at_start(const Zones *zones, const Network *network, int number) {
    const Link *link = &network->links.items[number];
    SlotRules here = zones->slots[link->first];
    unsigned kinds = signs_between(NO_RULES, here);
    if (link->from == NONE) {
        return kinds;
    }
    kinds &= number % REPEAT_EVERY == 0 ? 1U << SIGN_LIMIT : 0;
    const Junction *junction = &network->junctions.items[link->from];
    for (int i = junction->first_entry; i < junction->first_entry + junction->entry_count; i++) {
        SlotRules before = zones->slots[link_last(&network->links.items[i])];
        before.barred |= zones->slots[junction->first].barred;
        kinds |= signs_between(before, here);
        /* The street is shut because of a closure further on. */
        if (zones->links[number].shut & ~(zones->links[i].shut | before.barred | here.barred) &
            USER_CAR) {
            kinds |= 1U << SIGN_NO_ENTRY;
        }
    }
    return kinds;
}

static unsigned signs_at_end(const Zones *zones, const Network *network, int number) {
    const Link *link = &network->links.items[number];
    const Junction *junction = &network->junctions.items[link->to];
    unsigned kinds = 0;
    for (int i = junction->first_entry; i < junction->first_entry + junction->entry_count; i++) {
        int above = zones->links[number].rank / SITE_RANKS - zones->links[i].rank / SITE_RANKS;
        kinds = above < 0 ? 1U << SIGN_GIVE_WAY : above > 0 && !kinds ? 1U << SIGN_PRIORITY : kinds;
    }
    return junction->signaled || junction->circular ? 0 : kinds;
}

bool query_next_signs(const World *world, SignInfo *signs) {
    const Zones *zones = &world->traffic.zones;
    const Network *network = &world->traffic.network;
    for (int slot = MAX(signs->cursor, network->junction_slots);
         zones->slots && slot < (int)network->slots.count; slot++) {
        int number = slot_link(network, slot);
        const Link *link = link_at(network, slot);
        if (slot > link_last(link)) {
            continue;
        }
        unsigned kinds = slot == link->first
                             ? signs_at_start(zones, network, number)
                             : signs_between(zones->slots[slot - 1], zones->slots[slot]);
        if (slot != link->first && link->from != NONE) {
            kinds &= ~(1U << SIGN_NO_ENTRY); /* that stands where the link begins */
        }
        if (slot == link_last(link) && link->to != NONE) {
            kinds |= signs_at_end(zones, network, number);
        }
        if (kinds) {
            *signs = (SignInfo){kinds,
                                slot_cell(network, slot),
                                slot_heading(network, slot),
                                limit_in_km_per_hour(world, zones->slots[slot].limit),
                                slot == link->first && link->from != NONE,
                                slot + 1};
            return true;
        }
    }
    return false;
}
