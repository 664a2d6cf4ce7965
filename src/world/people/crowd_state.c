/* The crowd's canonical rows. */
#include "world/people/routes.h"

void crowd_encode(const Crowd *crowd, Encoder *encoder) {
    const Scenario *scenario = crowd->scenario;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        for (size_t j = 0; j < crowd->parties[i].people.count; j++) {
            const Person *person = &crowd->parties[i].people.items[j];
            ENCODE(encoder, "person", scenario->sections.items[i].group, person->id, person->cell,
                   person->owed, person->direction, person->steps_left, person->trapped,
                   person->leg, person->waited, person->stalled, person->yielding);
        }
    }
    for (size_t i = 0; i < crowd->riders.count; i++) {
        Rider rider = crowd->riders.items[i];
        ENCODE(encoder, "rider", scenario->sections.items[rider.section].group, rider.id, rider.bus,
               rider.destination);
    }
    for (size_t i = 0; i < scenario->sections.count; i++) {
        if (crowd->parties[i].backlog > 0) {
            ENCODE(encoder, "backlog", scenario->sections.items[i].group,
                   crowd->parties[i].backlog);
        }
    }
    routes_encode(&crowd->routes, encoder);
}

/* The section of people that the row's next value names; after a fault, the first section. */
static int decode_section(const Scenario *scenario, Decoder *decoder) {
    int section = scenario_group_section(scenario, decode_value(decoder, 0, MAX_SECTIONS));
    decoder->failed |= section == NONE || scenario->sections.items[section].kind != SECTION_PEOPLE;
    return decoder->failed ? 0 : section;
}

static bool decode_person(Crowd *crowd, const Traffic *traffic, Decoder *decoder, Error *error) {
    const Grid *grid = &crowd->scenario->grid;
    int section = decode_section(crowd->scenario, decoder);
    int id = (int)decode_value(decoder, 0, INT32_MAX);
    int cell = (int)decode_value(decoder, 0, grid_size(grid) - 1);
    Person person = person_at(id, grid_point(grid, cell));
    person.owed = decode_value(decoder, 0, DISTANCE_DIAGONAL);
    person.direction = (int8_t)decode_value(decoder, 0, ALL_DIRECTIONS - 1);
    person.steps_left = (uint8_t)decode_value(decoder, 0, UINT8_MAX);
    person.trapped = decode_value(decoder, 0, 1);
    person.leg = (uint8_t)decode_value(decoder, 0, LEG_DETOUR);
    int most = person.leg == LEG_DETOUR ? grid_size(grid) - 1 : INT32_MAX - 1;
    person.waited = (int)decode_value(decoder, 0, most);
    person.stalled = (uint16_t)decode_value(decoder, 0, UINT16_MAX);
    person.yielding = (uint8_t)decode_value(decoder, 0, UINT8_MAX);
    decoder->failed |= !grid_is(grid, cell, TERRAIN_WALKABLE) || crowd_has_person(crowd, cell) ||
                       traffic_has_vehicle(traffic, cell);
    return decoder->failed || crowd_add(crowd, section, person, error);
}

bool crowd_decode(Crowd *crowd, const Traffic *traffic, Decoder *decoder, Error *error) {
    while (decode_row(decoder, "person")) {
        if (!decode_person(crowd, traffic, decoder, error)) {
            return false;
        }
    }
    while (decode_row(decoder, "rider")) {
        Rider rider = {.section = decode_section(crowd->scenario, decoder)};
        rider.id = (int)decode_value(decoder, 0, INT32_MAX);
        rider.bus = (int)decode_value(decoder, 0, INT32_MAX);
        rider.destination = (int)decode_value(decoder, NONE, grid_size(&crowd->scenario->grid) - 1);
        if (!ARRAY_PUSH(&crowd->riders, rider)) {
            return FAIL_NO_MEMORY(error);
        }
    }
    while (decode_row(decoder, "backlog")) {
        Party *party = &crowd->parties[decode_section(crowd->scenario, decoder)];
        party->backlog = decode_value(decoder, 0, MAX_ACTORS);
    }
    return routes_decode(&crowd->routes, &crowd->scenario->grid, decoder) || FAIL_NO_MEMORY(error);
}
