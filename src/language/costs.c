/* What a program takes to run: room in a state for each variable, and time for each statement. */
#include "language/parser.h"

/* The most dice that a roll with this count may throw. */
static int64_t max_dice(const Program *program, int count) {
    if (count == NO_NODE) {
        return 1;
    }
    const Expression *self = program_node(program, count);
    int64_t largest = self->kind == EXPRESSION_CONSTANT ? self->value
                      : self->kind == EXPRESSION_MIX    ? 0
                                                        : DICE_MAX_DICE;
    for (int at = self->operand; self->kind == EXPRESSION_MIX && at != NO_NODE;
         at = program_node(program, at)->sibling) {
        const Expression *part = program_node(program, at);
        largest += part->kind == EXPRESSION_DICE ? max_dice(program, part->operand) : 0;
    }
    for (int at = self->operand; self->kind == EXPRESSION_MIN && at != NO_NODE;
         at = program_node(program, at)->sibling) {
        int64_t limit = max_dice(program, at);
        largest = MIN(largest, limit);
    }
    return CLAMP(largest, 0, DICE_MAX_DICE);
}

/* The most dice or items that a statement may give to its variable. */
static int64_t max_items(const Program *program, const Statement *statement) {
    if (statement->kind != STATEMENT_SET_LIST) {
        return statement->kind == STATEMENT_ROLL ? max_dice(program, statement->value) : 1;
    }
    const Expression *list = program_node(program, statement->value);
    return list->kind == EXPRESSION_LIST ? program_count_operands(program, list)
           : list->kind == EXPRESSION_APPEND
               ? DICE_MAX_DICE
               : program->variables.items[program_node(program, list->operand)->value].capacity;
}

static void find_capacities(Program *program) {
    for (bool grown = true; grown;) {
        grown = false;
        for (size_t i = 0; i < program->statements.count; i++) {
            const Statement *statement = &program->statements.items[i];
            Variable *target = statement->variable == NO_NODE
                                   ? NULL
                                   : &program->variables.items[statement->variable];
            if (target && (target->is_list || target->is_inspected)) {
                int needed = (int)MAX(max_items(program, statement), 1);
                grown |= needed > target->capacity;
                target->capacity = MAX(target->capacity, needed);
            }
        }
    }
}

/* A function goes through all the items of its list. */
static int64_t count_work(const Program *program, int expression) {
    int64_t work = 0;
    FOR_EACH_SIBLING(at, program, expression) {
        const Expression *self = program_node(program, at);
        bool reads_items = self->kind >= EXPRESSION_COUNT && self->kind <= EXPRESSION_MOST;
        int items =
            reads_items
                ? program->variables.items[program_node(program, self->operand)->value].capacity
                : 0;
        work +=
            1 + items +
            count_work(program, self->operand) * (self->kind == EXPRESSION_COUNT_IF ? items : 1);
    }
    return work;
}

static void find_costs(Program *program) {
    const int work_per_step = 8;
    for (size_t i = 0; i < program->statements.count; i++) {
        Statement *statement = &program->statements.items[i];
        int64_t work = count_work(program, statement->value) + max_items(program, statement);
        statement->cost = (int)(1 + work / work_per_step);
    }
}

bool program_lay_out_state(Program *program, Error *error) {
    bool is_game = program->dialect->is_game;
    int size = is_game ? 0 : STATE_VARIABLES;
    find_capacities(program);
    if (!is_game) {
        find_costs(program);
    }
    for (size_t i = 0; i < program->variables.count; i++) {
        Variable *variable = &program->variables.items[i];
        variable->offset = size;
        size += VALUE_FACES + (is_game ? DICE_MAX_DICE : variable->capacity);
        if (!is_game && size > PROGRAM_MAX_STATE) {
            return PROGRAM_FAIL(error, program, variable->name.place,
                                "an actor can remember about %d numbers, and a list that grows "
                                "counts as %d; use fewer lists",
                                PROGRAM_MAX_STATE, DICE_MAX_DICE);
        }
    }
    program->state_size = (size_t)size;
    for (size_t i = 0; i < program->expressions.count; i++) {
        Expression *read = &program->expressions.items[i];
        if (read->kind == EXPRESSION_VARIABLE) {
            read->offset = (int16_t)program->variables.items[read->value].offset;
        }
    }
    return true;
}

/* The cost of an expression and its later siblings. `dice` is each variable's largest roll. */
static int64_t steps_of(const Program *program, const int64_t *dice, int first) {
    int64_t steps = 0;
    FOR_EACH_SIBLING(at, program, first) {
        const Expression *self = program_node(program, at);
        steps += 1 + steps_of(program, dice, self->operand);
        if (self->kind == EXPRESSION_COUNT_IF) {
            const Expression *roll = program_node(program, self->operand);
            steps += dice[roll->value] * steps_of(program, dice, roll->sibling);
        } else if (self->kind > EXPRESSION_SUM) {
            /* `high` and `most` compare each die with each, and a comparison is a small step. */
            int64_t count = dice[program_node(program, self->operand)->value];
            bool sorts =
                self->kind != EXPRESSION_COUNT &&
                (self->kind < EXPRESSION_LENGTH ||
                 !program->variables.items[program_node(program, self->operand)->value].is_list);
            steps += (sorts ? count * count : count) / 4;
        }
    }
    return steps;
}

/* A game that does not end is stopped after a number of rounds. So that this takes seconds however
 * much a round does, costly loops get fewer. */
int64_t program_max_rounds(const Program *program) {
    int64_t dice[PROGRAM_MAX_NAMES] = {0};
    int64_t steps = 0;
    for (size_t i = 0; i < program->statements.count; i++) {
        const Statement *statement = &program->statements.items[i];
        if (statement->kind == STATEMENT_ROLL) {
            int64_t count = max_dice(program, statement->value);
            dice[statement->variable] = MAX(dice[statement->variable], count);
            steps += statement->loop == NO_NODE ? 0 : 2 * count;
        } else if (statement->kind == STATEMENT_SET_LIST) {
            dice[statement->variable] = program->variables.items[statement->variable].capacity;
        }
    }
    for (size_t i = 0; i < program->statements.count; i++) {
        const Statement *statement = &program->statements.items[i];
        if (statement->loop != NO_NODE || statement->kind == STATEMENT_WHILE) {
            steps += 1 + steps_of(program, dice, statement->value) +
                     steps_of(program, dice, statement->payer) +
                     steps_of(program, dice, statement->payee);
        }
    }
    int64_t rounds = DICE_MAX_ROUNDS;
    while (rounds > 1 && rounds * steps > DICE_MAX_LOOP_STEPS) {
        rounds /= 10;
    }
    return rounds;
}
