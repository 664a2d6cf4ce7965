/* The queries about scripts: whom they drive, what they count and what they show. */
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
        const ScriptRecord *record = world->scenario.sections.items[i].program == program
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

Look query_group_look(const World *world, int section) {
    const Program *program = world->scenario.sections.items[section].program;
    Look look = {0};
    for (const Statement *first = program->statements.items;
         first->kind != STATEMENT_ACTION && first->kind != STATEMENT_STOP &&
         first->kind < STATEMENT_BREAK;
         first++) {
        if (first->kind != STATEMENT_EFFECT) {
            continue;
        }
        const Expression *effect = program_node(program, first->value);
        const Expression *argument = program_node(program, effect->operand);
        bool is_known = argument->kind == EXPRESSION_CONSTANT && argument->value >= 0;
        if (is_known && effect->value == SHOWN_COLOR && argument->value <= SCRIPT_COLORS) {
            look.color = (int)argument->value;
        } else if (is_known && effect->value == SHOWN_COSTUME) {
            look.costume = (Costume)argument->value;
        }
    }
    return look;
}

/* The slots may hold any value, and one that means nothing shows nothing. */
static Look read_look(const int32_t *shown, const Program *program, Look look) {
    if (shown[SHOWN_COLOR] > 0 && shown[SHOWN_COLOR] <= SCRIPT_COLORS) {
        look.color = shown[SHOWN_COLOR];
    }
    if (shown[SHOWN_COSTUME] > 0 && shown[SHOWN_COSTUME] <= COSTUMES) {
        look.costume = (Costume)(shown[SHOWN_COSTUME] - 1);
    }
    if (shown[SHOWN_SPEECH] > 0) {
        size_t text = (size_t)(shown[SHOWN_SPEECH] - 1) / SPEECH_FRAMES;
        look.speech = text < program->strings.count ? program->strings.items[text] : NULL;
    }
    return look;
}

static Look recorded_look(const World *world, int section, int id, Look group) {
    const Program *program = world->scenario.sections.items[section].program;
    const ScriptRecord *record = memory_find(&world->memories.items[section], program, id);
    return record ? read_look(record->shown, program, group) : group;
}

Look query_look(const World *world, const ActorInfo *actor, Look group) {
    if (actor->kind != ACTOR_PERSON) {
        return recorded_look(world, actor->section, actor->id, group);
    }
    const PeopleGroup *own = &world->crowd.groups[actor->section];
    int departed = actor->index - (int)own->people.count;
    return read_look(departed < 0 ? own->people.items[actor->index].memory
                                  : own->departed.items[departed].memory,
                     query_program(world, actor), group);
}

bool query_next_speaking_junction(const World *world, SpeakingJunction *speaker) {
    const Traffic *traffic = &world->traffic;
    while (speaker->cursor < (int)traffic->network.junctions.count) {
        int junction = speaker->cursor++;
        int id = lights_script_id(traffic, junction);
        int section = traffic->signals[junction].plan.script;
        speaker->speech = id == NONE ? NULL : recorded_look(world, section, id, (Look){0}).speech;
        if (speaker->speech) {
            speaker->cell =
                slot_cell(&traffic->network, traffic->network.junctions.items[junction].first);
            return true;
        }
    }
    return false;
}

bool query_has_marks(const World *world) {
    return world->crowd.marks.gone_at != NULL;
}

int query_mark(const World *world, int cell) {
    return marks_at(&world->crowd.marks, cell);
}
