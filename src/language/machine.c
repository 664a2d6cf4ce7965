#include "language/machine.h"

#include "base/random.h"
#include "language/tracer.h"

#include <string.h>

/* One actor's frame. */
typedef struct Run {
    Scope scope; /* first, so that a pointer to it is a pointer to the run */
    const Machine *machine;
    int64_t *state;
    int64_t id;
    uint64_t draws;
} Run;

static uint64_t draw(Run *run) {
    return random_key(random_key(run->machine->key, (uint64_t)run->id), run->draws++);
}

static inline void read_arguments(Scope *scope, const Expression *call, ScriptAction *action) {
    *action = (ScriptAction){.id = (int)call->value};
    int64_t *argument = action->arguments;
    FOR_EACH_OPERAND(at, scope->program, call) {
        *argument++ = scope_value(scope, at);
    }
}

static void fail_in_host(Scope *scope, Location place) {
    program_locate(scope->error, scope->program, place);
    scope->failed = true;
}

static int64_t sense(Scope *scope, const Expression *call) {
    Run *run = (Run *)scope;
    ScriptAction asked;
    read_arguments(scope, call, &asked);
    int64_t value = 0;
    if (asked.id == SENSE_FRAME) {
        value = run->machine->frame;
    } else if (asked.id == SENSE_ID) {
        value = run->id;
    } else if (asked.id == SENSE_CHANCE) {
        value = random_pick(draw(run), 100) < asked.arguments[0];
    } else if (!scope->failed &&
               !run->machine->sense(run->machine->context, &asked, &value, scope->error)) {
        fail_in_host(scope, call->place);
    }
    if (run->machine->trace && !scope->failed) {
        trace_note_sense(run->machine->trace, scope->program, call->place, value);
    }
    return value;
}

static void take_effect(Run *run, const Statement *statement) {
    const Machine *machine = run->machine;
    ScriptAction effect;
    read_arguments(&run->scope, program_node(machine->program, statement->value), &effect);
    if (effect.id == EFFECT_TALLY) {
        if (machine->tallies) {
            machine->tallies[effect.arguments[0]]++;
        }
    } else if (!run->scope.failed &&
               !machine->effect(machine->context, &effect, run->scope.error)) {
        fail_in_host(&run->scope, statement->place);
    }
}

/* Keeps as many of the faces as the variable has room for, which is all or none. */
static inline void store(Run *run, int variable, const int64_t *faces, int64_t count, int64_t sum) {
    const Variable *target = &run->scope.program->variables.items[variable];
    int64_t *words = run->state + target->offset;
    if (run->scope.failed) {
        return;
    }
    words[VALUE_SUM] = sum;
    if (target->capacity) {
        words[VALUE_COUNT] = count;
        memcpy(words + VALUE_FACES, faces, (size_t)count * sizeof *faces);
    }
}

static void roll(Run *run, const Statement *statement) {
    int64_t faces[DICE_MAX_DICE];
    int64_t sum = 0;
    RollPlan plan;
    scope_plan_roll(&run->scope, statement, &plan);
    for (int i = 0; i < plan.count; i++) {
        const DiceDie *die = &run->scope.program->dice.items[plan.dice[i]];
        faces[i] = dice_face(die, random_pick(draw(run), (uint32_t)plan.sides[i]));
        sum = scope_calculate(&run->scope, statement->place, EXPRESSION_ADD, sum, faces[i]);
    }
    store(run, statement->variable, faces, plan.count, sum);
}

static void set_list(Run *run, const Statement *statement) {
    Value list;
    scope_evaluate_list(&run->scope, statement->value, &list);
    store(run, statement->variable, list.faces, list.count, list.sum);
}

/* Blames the outermost loop without an action in it, since an inner one may well end. */
static void refuse_endless(Scope *scope, const Statement *statement) {
    const Statement *all = scope->program->statements.items;
    const Statement *blamed = statement->kind == STATEMENT_WHILE || statement->loop == NO_NODE
                                  ? statement
                                  : &all[statement->loop];
    while (blamed->loop != NO_NODE && !all[blamed->loop].has_action) {
        blamed = &all[blamed->loop];
    }
    scope_fail(
        scope, blamed->place,
        "this took %d steps in one frame without an action; put one in the loop, or let it end",
        MACHINE_MAX_STEPS);
}

bool machine_run(const Machine *machine, int64_t *state, int64_t id, ScriptAction *action,
                 Error *error) {
    if (machine->tracer) {
        return tracer_run(machine, state, id, action, error);
    }
    const Program *program = machine->program;
    const Statement *statements = program->statements.items;
    const Statement *last = &statements[program->statements.count - 1];
    Run run = {{program, state, .error = error, .sense = sense}, machine, state, id, 0};
    Scope *scope = &run.scope;
    bool *passed = machine->passed;
    bool from_top = state[STATE_PLACE] == 0;
    int at = from_top ? 0 : statements[state[STATE_PLACE] - 1].next;
    int64_t cost = 0;
    for (int steps = 1; !scope->failed; steps++) {
        const Statement *statement = &statements[at];
        if (passed && statement != last) {
            passed[statement->source] = true;
        }
        int next = statement->next;
        cost += statement->cost;
        if (steps > MACHINE_MAX_STEPS) {
            refuse_endless(scope, statement);
        } else if (statement->kind == STATEMENT_ACTION) {
            read_arguments(scope, program_node(program, statement->value), action);
            state[STATE_PLACE] = at + 1;
            break;
        } else if (statement->kind == STATEMENT_ASSIGN) {
            int64_t value = scope_evaluate(scope, statement->value);
            store(&run, statement->variable, &value, 1, value);
        } else if (statement->kind >= STATEMENT_WHILE) {
            bool holds = statement->value == NO_NODE || scope_evaluate(scope, statement->value);
            next = holds ? statement->when_true : next;
        } else if (statement->kind == STATEMENT_ROLL) {
            roll(&run, statement);
        } else if (statement->kind == STATEMENT_SET_LIST) {
            set_list(&run, statement);
        } else if (statement->kind == STATEMENT_EFFECT) {
            take_effect(&run, statement);
        } else if (statement->kind == STATEMENT_STOP) {
            if (from_top) {
                scope_fail(scope, statement->place,
                           "the script got from its top to here without an action; every way "
                           "through it needs one");
            }
            from_top = true;
            next = 0;
        }
        at = next;
    }
    if (machine->steps) {
        *machine->steps += cost;
    }
    return !scope->failed;
}

int machine_statement(const Program *program, const int64_t *state) {
    return state[STATE_PLACE] ? program->statements.items[state[STATE_PLACE] - 1].source : NO_NODE;
}

bool machine_blame(const Program *program, const int64_t *state, Error *error) {
    int statement = machine_statement(program, state);
    program_locate(error, program, program->written.items[MAX(statement, 0)].place);
    return false;
}

Value machine_variable(const Program *program, const int64_t *state, int variable) {
    const Variable *source = &program->variables.items[variable];
    const int64_t *words = state + source->offset;
    Value value = {1, words[VALUE_SUM], {words[VALUE_SUM]}};
    if (source->capacity) {
        value.count = words[VALUE_COUNT];
        memcpy(value.faces, words + VALUE_FACES, (size_t)value.count * sizeof *words);
    }
    return value;
}

size_t machine_pack(const Program *program, const int64_t *state, int64_t *values) {
    int64_t *end = values;
    *end++ = state[STATE_PLACE];
    for (size_t i = 0; i < program->variables.count; i++) {
        const Variable *variable = &program->variables.items[i];
        const int64_t *words = state + variable->offset;
        *end++ = words[variable->capacity ? VALUE_COUNT : VALUE_SUM];
        for (int face = 0; face < words[VALUE_COUNT]; face++) {
            *end++ = words[VALUE_FACES + face];
        }
    }
    return (size_t)(end - values);
}

void machine_decode(const Program *program, int64_t *state, Decoder *decoder) {
    memset(state, 0, program->state_size * sizeof *state);
    int64_t place = decode_value(decoder, 0, (int64_t)program->statements.count);
    bool is_action = place && program->statements.items[place - 1].kind == STATEMENT_ACTION;
    decoder->failed |= place && !is_action;
    state[STATE_PLACE] = is_action ? place : 0;
    for (size_t i = 0; i < program->variables.count; i++) {
        const Variable *variable = &program->variables.items[i];
        int64_t *words = state + variable->offset;
        if (variable->capacity) {
            words[VALUE_COUNT] = decode_value(decoder, 0, variable->capacity);
        } else {
            words[VALUE_SUM] = decode_value(decoder, INT64_MIN, INT64_MAX);
        }
        for (int face = 0; face < words[VALUE_COUNT]; face++) {
            int64_t value = words[VALUE_FACES + face] = decode_value(decoder, INT64_MIN, INT64_MAX);
            decoder->failed |= __builtin_add_overflow(words[VALUE_SUM], value, &words[VALUE_SUM]);
        }
    }
}
