/* What scripts show. */
#include "world/query/query.h"
#include "world/traffic/lights/lights.h"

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
    const Record *record = memory_find(&world->memories.items[section], program, id);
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
