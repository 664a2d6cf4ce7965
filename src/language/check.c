/* What is checked once the whole file is parsed: that variables are assigned before they are read,
 * and how many rounds the loops can afford. A variable that is assigned on some paths only is left
 * to the running game, because the other paths may be impossible. */
#include "language/parser.h"

#include "base/suggest.h"
#include "base/text.h"

#include <string.h>

typedef struct Checker {
    const Program *program;
    Error *error;
    int first_set[PROGRAM_MAX_NAMES]; /* the first statement that assigns each variable */
    bool rolled[PROGRAM_MAX_NAMES];
} Checker;

static bool may_have_value(const Checker *checker, int statement, size_t variable) {
    const Program *program = checker->program;
    int set = checker->first_set[variable];
    return set != NO_NODE &&
           (set < statement || !program->dialect->is_game ||
            (program->statements.items[statement].loop != NO_NODE &&
             program_outermost_loop(program, set) == program_outermost_loop(program, statement)));
}

/* The next letters after A and B. */
static bool is_further_player(const char *name) {
    return name[0] >= 'C' && name[0] <= 'F' && !name[1];
}

/* Suggests only names that would be valid here. */
static bool refuse_unknown(const Checker *checker, int statement, const Expression *read) {
    const Program *program = checker->program;
    const Statement *line = &program->statements.items[statement];
    const char *name = program->variables.items[read->value].name.text;
    Suggestion suggestion = {.typed = name};
    if (is_plain_die(name)) {
        return refuse_die_as_value(program, read->place, checker->error);
    }
    for (size_t i = 0; i < program->dice.count; i++) {
        if (strcmp(program->dice.items[i].name.text, name) == 0) {
            return refuse_die_as_value(program, read->place, checker->error);
        }
    }
    if (text_same(name, "true") || text_same(name, "false")) {
        return PROGRAM_FAIL(checker->error, program, read->place,
                            "unknown name '%s'; write 1 for true and 0 for false", name);
    }
    for (size_t i = 0; i < program->variables.count; i++) {
        if (may_have_value(checker, statement, i) && checker->first_set[i] != statement &&
            program_shows(program, (int)i, line->source)) {
            suggestion_offer(&suggestion, program->variables.items[i].name.text);
        }
    }
    for (size_t i = 0; i < program->params.count; i++) {
        suggestion_offer(&suggestion, program->params.items[i].name.text);
    }
    const DialectWord *word;
    for (int i = 0; (word = dialect_word(program->dialect, i)); i++) {
        if (word->kind == WORD_SENSE && word->arguments[0] && text_same(word->name, name)) {
            return PROGRAM_FAIL(checker->error, program, read->place,
                                "'%s' is written like this: %s", word->name, word->example);
        }
        if (word->kind >= WORD_SENSE && !word->arguments[0] && program_has_word(program, word)) {
            suggestion_offer(&suggestion, word->name);
        }
    }
    if (program->dialect->is_game) {
        suggestion_offer(&suggestion, "pot");
    }
    bool is_party = (line->payer != NO_NODE && read == program_node(program, line->payer)) ||
                    (line->payee != NO_NODE && read == program_node(program, line->payee));
    bool is_near = suggestion.nearest[0] != 0;
    if (program->dialect->is_game &&
        (is_party ? !is_near || is_further_player(name) : !is_near && is_further_player(name))) {
        return is_further_player(name)
                   ? PROGRAM_FAIL(checker->error, program, read->place,
                                  "'%s' would be one more player; write 'players %d' at the top",
                                  name, name[0] - 'A' + 1)
                   : PROGRAM_FAIL(
                         checker->error, program, read->place,
                         "'%s' is no player; this game has the players A to %s, and the pot", name,
                         dice_party_name((DiceParty)program->players));
    }
    return PROGRAM_FAIL(checker->error, program, read->place,
                        is_near ? N_("unknown name '%s'; %p")
                                : N_("unknown name '%s'; give it a value above this line, or %p"),
                        name, suggestion_advice(&suggestion));
}

static bool check_read(const Checker *checker, int statement, const Expression *read) {
    const Program *program = checker->program;
    if (checker->first_set[read->value] == NO_NODE) {
        return refuse_unknown(checker, statement, read);
    }
    return may_have_value(checker, statement, (size_t)read->value) ||
           PROGRAM_FAIL(checker->error, program, read->place,
                        "'%s' is read before it has a value; give it one above this line",
                        program->variables.items[read->value].name.text);
}

static const Variable *variable_of(const Program *program, const Expression *read) {
    return &program->variables.items[read->value];
}

static bool refuse_list(const Checker *checker, Location place, const Variable *list) {
    return list && list->name.text[0]
               ? PROGRAM_FAIL(
                     checker->error, checker->program, place,
                     "'%s' is a list, but a number is needed here; take an item, as in %s[1]",
                     list->name.text, list->name.text)
               : PROGRAM_FAIL(checker->error, checker->program, place,
                              "this is a list, but a number is needed here");
}

/* Checks an expression and the siblings after it. Only the first may be a list, if `takes_list`. */
static bool check_expressions(const Checker *checker, int statement, int first, bool takes_list) {
    const Program *program = checker->program;
    FOR_EACH_SIBLING(at, program, first) {
        const Expression *self = &program->expressions.items[at];
        const Variable *variable =
            self->kind == EXPRESSION_VARIABLE ? variable_of(program, self) : NULL;
        if ((self->kind == EXPRESSION_VARIABLE && !check_read(checker, statement, self)) ||
            !check_expressions(checker, statement, self->operand, self->kind >= EXPRESSION_SUM)) {
            return false;
        }
        bool is_list = self->kind == EXPRESSION_VARIABLE
                           ? variable->is_list
                           : self->kind == EXPRESSION_LIST && !self->relation;
        if (is_list && !(takes_list && at == first)) {
            return refuse_list(checker, self->place, variable);
        }
        if (self->kind >= EXPRESSION_SUM) {
            const Expression *roll = &program->expressions.items[self->operand];
            const Variable *holder = variable_of(program, roll);
            if (!holder->is_list && !holder->name.text[0]) {
                return PROGRAM_FAIL(checker->error, program, roll->place,
                                    "this is a number, but a list is needed here");
            }
            if (!checker->rolled[roll->value] && !holder->is_list) {
                return PROGRAM_FAIL(
                    checker->error, program, roll->place,

                    self->kind < EXPRESSION_LENGTH
                        ? N_("'%s' is never rolled; name a variable that 'roll' fills")
                        : N_("'%s' is neither a list nor a roll"),
                    holder->name.text);
            }
        }
    }
    return true;
}

static bool check_target(const Checker *checker, const Statement *statement) {
    const Program *program = checker->program;
    if (statement->kind == STATEMENT_SET_LIST) {
        const Expression *list = program_node(program, statement->value);
        return program_count_operands(program, list) <= DICE_MAX_DICE ||
               PROGRAM_FAIL(checker->error, program, list->place, "a list has at most %d items",
                            DICE_MAX_DICE);
    }
    if (statement->variable == NO_NODE || !program->variables.items[statement->variable].is_list) {
        return true;
    }
    const char *name = program->variables.items[statement->variable].name.text;
    return name[0]
               ? PROGRAM_FAIL(
                     checker->error, program, statement->place,
                     "'%s' is a list elsewhere, so it cannot get a number here; use another name",
                     name)
               : PROGRAM_FAIL(
                     checker->error, program, statement->place,
                     "this def returns a list elsewhere, so it cannot return a number here");
}

bool program_check(const Program *program, Error *error) {
    Checker checker = {.program = program, .error = error};
    for (size_t i = 0; i < PROGRAM_MAX_NAMES; i++) {
        checker.first_set[i] = NO_NODE;
    }
    int count = (int)program->statements.count;
    for (int i = count - 1; i >= 0; i--) {
        const Statement *statement = &program->statements.items[i];
        if (statement->variable != NO_NODE) {
            checker.first_set[statement->variable] = i;
            checker.rolled[statement->variable] |= statement->kind == STATEMENT_ROLL;
        }
    }
    for (int i = 0; i < count; i++) {
        const Statement *statement = &program->statements.items[i];
        if (!check_expressions(&checker, i, statement->value,
                               statement->kind == STATEMENT_SET_LIST) ||
            !check_expressions(&checker, i, statement->payer, false) ||
            !check_expressions(&checker, i, statement->payee, false) ||
            !check_target(&checker, statement)) {
            return false;
        }
    }
    /* The end of a game reads what is shown. */
    for (int i = 0; i < program->shown_count; i++) {
        Expression read = {.place = program->shown_at[i], .value = program->shown[i]};
        const Variable *variable = variable_of(program, &read);
        if (!check_read(&checker, count - 1, &read) ||
            (variable->is_list && !refuse_list(&checker, read.place, variable))) {
            return false;
        }
    }
    return true;
}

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
            reads_items ? variable_of(program, program_node(program, self->operand))->capacity : 0;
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
