/* What people's scripts show. */
#include "world/query.h"

Look query_group_look(const World *world, int section) {
    const Program *program = world->scenario.sections.items[section].program;
    Look look = {0};
    for (const Statement *first = program->statements.items;
         program->dialect == &people_dialect && first->kind == STATEMENT_EFFECT; first++) {
        const Expression *effect = program_node(program, first->value);
        const Expression *argument = program_node(program, effect->operand);
        bool is_known = argument->kind == EXPRESSION_CONSTANT && argument->value >= 0;
        if (is_known && effect->value == PERSON_COLOR && argument->value <= SCRIPT_COLORS) {
            look.color = (int)argument->value;
        } else if (is_known && effect->value == PERSON_COSTUME) {
            look.costume = (Costume)argument->value;
        }
    }
    return look;
}

/* The slots may hold any value, and one that means nothing shows nothing. */
Look query_look(const World *world, const ActorInfo *person, Look group) {
    const Program *program = world->scenario.sections.items[person->section].program;
    const PeopleGroup *own = &world->crowd.groups[person->section];
    int departed = person->index - (int)own->people.count;
    const int32_t *shown = departed < 0 ? own->people.items[person->index].memory
                                        : own->departed.items[departed].memory;
    Look look = group;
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

bool query_has_marks(const World *world) {
    return world->crowd.marks.gone_at != NULL;
}

int query_mark(const World *world, int cell) {
    return marks_at(&world->crowd.marks, cell);
}
