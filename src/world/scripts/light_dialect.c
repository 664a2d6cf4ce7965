/* A junction's script says when a green ends. Amber and red follow as in any plan. */
#include "world/scripts/runtime.h"
#include "world/traffic/lights/lights.h"
#include "world/traffic/lights/policy.h"

#include <inttypes.h>

enum { WAIT = SHOWN_SLOTS, SWITCH, GREEN_FOR, QUEUE, BUSES };
enum { GREEN = 1, RED };

// clang-format off
static const DialectWord words[] = {
    {WORD_ACTION, "wait", WAIT, {0}, "wait", N_("keeps the green for one more frame")},
    {WORD_ACTION, "switch", SWITCH, {0}, "switch",
     N_("gives green to the other street, by way of amber")},
    SAY_WORD,
    {WORD_SENSE, "green_for", GREEN_FOR, {0}, "green_for",
     N_("the frames that this green has lasted")},
    {WORD_SENSE, "queue", QUEUE, {ARGUMENT_NUMBER, ARGUMENT_NUMBER}, "queue(red, 10)",
     N_("the vehicles within so many cells before the green or the red lights")},
    {WORD_SENSE, "buses", BUSES, {ARGUMENT_NUMBER, ARGUMENT_NUMBER}, "buses(red, 10)",
     N_("how many of those are buses")},
    {WORD_CONSTANT, "green", GREEN, {0}, "green", N_("the street that has green")},
    {WORD_CONSTANT, "red", RED, {0}, "red", N_("the street that has red")},
};
// clang-format on

const Dialect light_dialect = {.words = words, .word_count = COUNT_OF(words)};

typedef struct Controller {
    World *world;
    int junction;
    int32_t *shown;
} Controller;

/* The vehicles or the buses whose front is within `reach` of a link's end. */
static int count_near_end(World *world, int link, int reach, bool only_buses) {
    const Traffic *traffic = &world->traffic;
    const Network *network = &traffic->network;
    const Link *lane = &network->links.items[link];
    reach = MIN(reach, lane->length);
    int fronts = 0;
    int tails = 0; /* the track has a mark for each cell of a bus */
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        bool are_buses = world->scenario.sections.items[i].kind == SECTION_BUSES;
        for (size_t j = 0; are_buses && j < traffic->fleets[i].vehicles.count; j++) {
            Vehicle bus = vehicles_get(&traffic->fleets[i].vehicles, j);
            for (int part = 0; part < bus.length; part++) {
                int slot = vehicle_slot_behind(network, &bus, part);
                bool is_near = slot <= link_last(lane) && slot > link_last(lane) - reach;
                *(part ? &tails : &fronts) += is_near;
            }
            world->script_steps++;
        }
    }
    world->script_steps += reach / 8;
    return only_buses ? fronts : vehicles_near_end(traffic, link, reach) - tails;
}

static bool sense(void *context, const ScriptAction *asked, int64_t *value, Error *error) {
    const Controller *controller = context;
    const Network *network = &controller->world->traffic.network;
    const Signal *signal = &controller->world->traffic.signals[controller->junction];
    const Junction *junction = &network->junctions.items[controller->junction];
    if (asked->id == GREEN_FOR) {
        *value = signal->elapsed;
        return true;
    }
    int64_t street = asked->arguments[0];
    if (street != GREEN && street != RED) {
        return FAIL(error,
                    "%" PRId64 " is no street; write green or red first, as in queue(red, 10)",
                    street);
    }
    int reach = (int)CLAMP(asked->arguments[1], 0, MAX_CELLS);
    *value = 0;
    for (int link = junction->first_entry; link < junction->first_entry + junction->entry_count;
         link++) {
        if ((axis_of(link_heading(network, link)) == signal->axis) == (street == GREEN)) {
            *value += count_near_end(controller->world, link, reach, asked->id == BUSES);
        }
    }
    return true;
}

static bool take_effect(void *controller, const ScriptAction *effect, Error *error) {
    return look_change(((Controller *)controller)->shown, effect, error);
}

static bool control(World *world, int junction, int id, Error *error) {
    const Network *network = &world->traffic.network;
    const Signal *signal = &world->traffic.signals[junction];
    const Section *section = &world->scenario.sections.items[signal->plan.script];
    ScriptRecord *record =
        memory_carry_over(&world->memories.items[signal->plan.script], section->program, id);
    if (!record) {
        return FAIL_NO_MEMORY(error);
    }
    look_fade_speech(record->shown);
    if (signal->stage != STAGE_GREEN || signal->elapsed == 0) {
        return true;
    }
    Machine machine = script_machine(world, section);
    machine.context = &(Controller){world, junction, record->shown};
    machine.sense = sense;
    machine.effect = take_effect;
    ScriptAction action;
    if (!script_run(world, section, &machine, record->state, id, &action, error)) {
        return false;
    }
    if (action.id == SWITCH) {
        lights_end_green(&world->traffic,
                         slot_cell(network, network->junctions.items[junction].first));
    }
    return true;
}

bool light_scripts_step(World *world, Error *error) {
    const Traffic *traffic = &world->traffic;
    bool ok = true;
    for (int junction = 0; ok && junction < (int)traffic->network.junctions.count; junction++) {
        int id = lights_script_id(traffic, junction);
        ok = id == NONE || control(world, junction, id, error);
    }
    for (size_t i = 0; ok && i < world->memories.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        if (section->kind == SECTION_LIGHTS && section->program) {
            memory_end_frame(&world->memories.items[i], section->program);
        }
    }
    return ok;
}
