#include "world/query/query.h"
#include "world/traffic/lights/lights.h"

#include <string.h>

const Program *query_program(const World *world, const ActorInfo *actor) {
    return actor->kind == ACTOR_NONE ? NULL
                                     : world->scenario.sections.items[actor->section].program;
}

JunctionScript query_junction_script(const World *world, int cell) {
    int junction = junction_at(&world->traffic.network, cell);
    int id = junction == NONE ? NONE : lights_script_id(&world->traffic, junction);
    if (id == NONE) {
        return (JunctionScript){NULL, NONE};
    }
    int section = world->traffic.signals[junction].plan.script;
    return (JunctionScript){world->scenario.sections.items[section].program, id};
}

int query_script_junction(const World *world, int id) {
    const Network *network = &world->traffic.network;
    for (int junction = 0; id != NONE && junction < (int)network->junctions.count; junction++) {
        if (lights_script_id(&world->traffic, junction) == id) {
            return slot_cell(network, network->junctions.items[junction].first);
        }
    }
    return NONE;
}

int query_tallies(const Scenario *scenario, const Totals *totals, TallyInfo tallies[MAX_TALLIES]) {
    int count = 0;
    const char *name;
    for (int place = 0; (name = scenario_tally_name(scenario, place)); place++) {
        int same = 0;
        while (same < count && strcmp(tallies[same].name, name) != 0) {
            same++;
        }
        if (same == count) {
            tallies[count++] = (TallyInfo){name, 0};
        }
        tallies[same].count += totals->of[TOTAL_TALLY + place];
    }
    return count;
}

const int64_t *query_script_state(const World *world, const Program *program, int id) {
    for (size_t i = 0; i < world->memories.count; i++) {
        const Record *record = world->scenario.sections.items[i].program == program
                                   ? memory_find(&world->memories.items[i], program, id)
                                   : NULL;
        if (record) {
            return record->state;
        }
    }
    ActorInfo actor = query_find_actor(world, id);
    return actor.kind == ACTOR_PERSON && query_program(world, &actor) == program
               ? group_state(&world->crowd.groups[actor.section], (size_t)actor.index)
               : NULL;
}
