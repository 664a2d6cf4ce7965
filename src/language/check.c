/* What is checked once the whole file is parsed: that variables are assigned before they are read,
 * and that lists and numbers are not mixed up. A variable that is assigned on some paths only is
 * left to the running game, because the other paths may be impossible. */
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
