/* The crowd's canonical rows. */
#include "language/machine.h"
#include "world/people/steps.h"

/* The `person` row is frozen, and its three columns for Person.memory allow only what the behaviors
 * of 1.0.0 kept there. A new behavior may keep any value: one that does not fit is written as 0,
 * and follows in a row with one of these names. */
static const char *const memory_rows[] = {"memory_0", "memory_1", "memory_2"};
_Static_assert(COUNT_OF(memory_rows) == MEMORY_SLOTS, "each slot needs a name");

/* The largest value that a slot's column allows. The columns before it must be filled in. */
static int column_max(const Grid *grid, const int32_t *columns, int slot) {
    if (slot == COMMUTER_WAITED) {
        bool holds_a_cell = columns[CURRENT_LEG] == LEG_DETOUR;
        return (holds_a_cell ? grid_size(grid) : INT32_MAX) - 1;
    }
    return slot == HOLDS_BACK ? UINT8_MAX : slot == CURRENT_LEG ? LEG_DETOUR : 0;
}

static void encode_person(const Grid *grid, int group, const Person *person, Encoder *encoder) {
    int32_t columns[MEMORY_SLOTS];
    for (int slot = 0; slot < MEMORY_SLOTS; slot++) {
        int32_t value = person->memory[slot];
        columns[slot] = value >= 0 && value <= column_max(grid, columns, slot) ? value : 0;
    }
    ENCODE(encoder, "person", group, person->id, person->cell, person->remaining_step,
           person->direction, columns[0], person->trapped, columns[1], columns[2], person->stalled,
           person->yielding);
    for (int slot = 0; slot < MEMORY_SLOTS; slot++) {
        encode_optional(encoder, memory_rows[slot], person->memory[slot] - columns[slot]);
    }
}

static void encode_script(const Program *program, const int64_t *state, Encoder *encoder) {
    int64_t row[PROGRAM_MAX_STATE];
    encode_row(encoder, "script", row, machine_pack(program, state, row));
}

void crowd_encode(const Crowd *crowd, Encoder *encoder) {
    const Scenario *scenario = crowd->scenario;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        for (size_t j = 0; j < crowd->groups[i].people.count; j++) {
            encode_person(&scenario->grid, scenario->sections.items[i].group,
                          &crowd->groups[i].people.items[j], encoder);
            if (scenario->sections.items[i].program) {
                encode_script(scenario->sections.items[i].program,
                              group_state(&crowd->groups[i], j), encoder);
            }
        }
    }
    for (size_t i = 0; i < crowd->riders.count; i++) {
        Rider rider = crowd->riders.items[i];
        ENCODE(encoder, "rider", scenario->sections.items[rider.section].group, rider.id, rider.bus,
               rider.destination);
    }
    for (size_t i = 0; i < scenario->sections.count; i++) {
        if (crowd->groups[i].backlog > 0) {
            ENCODE(encoder, "backlog", scenario->sections.items[i].group, crowd->groups[i].backlog);
        }
    }
    const Routes *routes = &crowd->routes;
    ENCODE(encoder, "survey", routes->next_survey);
    for (size_t i = 0; i < routes->jams.count; i++) {
        ENCODE(encoder, "jam", routes->jams.items[i].cell, routes->jams.items[i].detour);
    }
    if (crowd->narrow_gap.queued > 0) { /* saved but not hashed, since it decides nothing */
        ENCODE(&(Encoder){.text = encoder->text}, "narrow_gap", crowd->narrow_gap.cell,
               crowd->narrow_gap.queued);
    }
    marks_encode(&crowd->marks, &scenario->grid, encoder);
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
    /* A step onto stairs can add to what was left of the one before. */
    person.remaining_step = decode_value(decoder, 0, DISTANCE_DIAGONAL + DISTANCE_STRAIGHT);
    person.direction = (int8_t)decode_value(decoder, 0, ALL_DIRECTIONS - 1);
    person.trail = (uint16_t)person.direction; /* true of any step that is still being walked */
    int32_t *memory = person.memory;
    memory[0] = (int32_t)decode_value(decoder, 0, column_max(grid, memory, 0));
    person.trapped = decode_value(decoder, 0, 1);
    memory[1] = (int32_t)decode_value(decoder, 0, column_max(grid, memory, 1));
    memory[2] = (int32_t)decode_value(decoder, 0, column_max(grid, memory, 2));
    person.stalled = (uint16_t)decode_value(decoder, 0, UINT16_MAX);
    person.yielding = (uint8_t)decode_value(decoder, 0, UINT8_MAX);
    for (int slot = 0; slot < MEMORY_SLOTS; slot++) {
        int64_t value = decode_optional(decoder, memory_rows[slot], INT32_MIN, INT32_MAX - 1);
        memory[slot] = value != 0 ? (int32_t)value : memory[slot];
    }
    decoder->failed |= !grid_is(grid, cell, TERRAIN_WALKABLE) || crowd_has_person(crowd, cell) ||
                       traffic_has_vehicle(traffic, cell);
    const Program *program = crowd->scenario->sections.items[section].program;
    const PeopleGroup *group = &crowd->groups[section];
    size_t place = group->people.count;
    /* A script's state goes to the last place, so the ids must rise. */
    decoder->failed |= program && place > 0 && group->people.items[place - 1].id >= id;
    if (decoder->failed || !crowd_add(crowd, section, person, error)) {
        return decoder->failed;
    }
    if (program) {
        decode_expect(decoder, "script");
        machine_decode(program, group_state(group, place), decoder);
    }
    return true;
}

bool crowd_decode(Crowd *crowd, const Traffic *traffic, Decoder *decoder, Error *error) {
    int last_cell = grid_size(&crowd->scenario->grid) - 1;
    while (decode_row(decoder, "person")) {
        if (!decode_person(crowd, traffic, decoder, error)) {
            return false;
        }
    }
    while (decode_row(decoder, "rider")) {
        Rider rider = {.section = decode_section(crowd->scenario, decoder)};
        rider.id = (int)decode_value(decoder, 0, INT32_MAX);
        rider.bus = (int)decode_value(decoder, 0, INT32_MAX);
        rider.destination = (int)decode_value(decoder, NONE, last_cell);
        if (!ARRAY_PUSH(&crowd->riders, rider)) {
            return FAIL_NO_MEMORY(error);
        }
    }
    while (decode_row(decoder, "backlog")) {
        PeopleGroup *group = &crowd->groups[decode_section(crowd->scenario, decoder)];
        group->backlog = decode_value(decoder, 0, MAX_ACTORS);
    }
    decode_expect(decoder, "survey");
    crowd->routes.next_survey = (int)decode_value(decoder, 0, MAX_CELLS);
    while (decode_row(decoder, "jam")) {
        Jam jam = {.cell = (int)decode_value(decoder, 0, last_cell)};
        jam.detour = (uint8_t)decode_value(decoder, 0, UINT8_MAX);
        if (!routes_add_jam(&crowd->routes, jam)) {
            return FAIL_NO_MEMORY(error);
        }
    }
    if (decode_row(decoder, "narrow_gap")) {
        crowd->narrow_gap.cell = (int)decode_value(decoder, 0, last_cell);
        crowd->narrow_gap.queued = (int)decode_value(decoder, 1, INT32_MAX);
    }
    return marks_decode(&crowd->marks, &crowd->scenario->grid, decoder) || FAIL_NO_MEMORY(error);
}
