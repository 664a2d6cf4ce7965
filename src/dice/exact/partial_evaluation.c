/* Partial evaluation: plays on from a state as far as that needs no new dice, and writes down what
 * is left to do. Two rolls of 4d20 that a loop reduces to one number each leave the same rest if
 * those numbers agree, however else they differ. Their states then have the same future. */
#include "dice/exact/chain.h"

typedef struct Evaluator {
    DiceChain *chain;
    DiceBudget *budget;
    DiceVariableSet known; /* the variables that no new die has had a part in */
    Scope scope;
    bool no_memory;
} Evaluator;

static void write_pair(Evaluator *evaluator, int64_t first, int64_t second) {
    evaluator->no_memory |= !ARRAY_PUSH(&evaluator->chain->future, first) ||
                            !ARRAY_PUSH(&evaluator->chain->future, second);
}

/* A pair starts with a node, a statement or a variable, so each kind has numbers of its own. */
typedef enum Subject { OF_NODE, OF_STATEMENT, OF_VARIABLE, SUBJECTS } Subject;

static void write_fact(Evaluator *evaluator, Subject subject, int64_t index, int64_t value) {
    write_pair(evaluator, index * SUBJECTS + subject, value);
}

static void write_variable(Evaluator *evaluator, int variable) {
    const Value *value = &evaluator->chain->game.variables[variable];
    write_fact(evaluator, OF_VARIABLE, variable, value->count);
    for (int i = 0; i < MAX(value->count, 1); i++) {
        write_pair(evaluator, value->sum, i < value->count ? value->faces[i] : 0);
    }
}

static bool is_known(const Evaluator *evaluator, int expression, bool face_is_known) {
    const DiceRules *rules = evaluator->chain->rules;
    const Expression *self = program_node(rules, expression);
    bool known = self->kind == EXPRESSION_VARIABLE
                     ? dice_set_has(&evaluator->known, (int)self->value)
                 : self->kind == EXPRESSION_FACE ? face_is_known
                                                 : self->kind != EXPRESSION_POT;
    budget_spend(evaluator->budget, 1);
    for (int at = self->operand; known && at != NO_NODE; at = program_node(rules, at)->sibling) {
        known = is_known(evaluator, at, face_is_known || self->kind == EXPRESSION_COUNT_IF);
    }
    return known;
}

/* Writes the largest parts that can be worked out, of an expression and its later siblings. */
static void write_known_parts(Evaluator *evaluator, int first) {
    const DiceRules *rules = evaluator->chain->rules;
    FOR_EACH_SIBLING(at, rules, first) {
        const Expression *self = program_node(rules, at);
        bool is_number = self->kind != EXPRESSION_LIST && self->kind != EXPRESSION_MIX &&
                         self->kind != EXPRESSION_DICE && self->kind < EXPRESSION_COPY;
        if (is_number && is_known(evaluator, at, false)) {
            write_fact(evaluator, OF_NODE, at, scope_value(&evaluator->scope, at));
        } else if (self->kind >= EXPRESSION_SUM && is_known(evaluator, self->operand, false)) {
            const Expression *roll = program_node(rules, self->operand);
            write_variable(evaluator, (int)roll->value);
            write_known_parts(evaluator, roll->sibling);
        } else {
            write_known_parts(evaluator, self->operand);
        }
    }
}

/* The variable stops being known at the statement `at`, so its value is written down if it is live.
 */
static void defer_variable(Evaluator *evaluator, int variable, int at) {
    if (dice_set_has(&evaluator->known, variable) &&
        dice_set_has(&evaluator->chain->liveness.statements[at].live, variable)) {
        write_variable(evaluator, variable);
    }
    dice_set_assign(&evaluator->known, variable, false);
}

/* Defers the whole game from this statement on. Returns NO_NODE. */
static int defer_all(Evaluator *evaluator, int at) {
    write_fact(evaluator, OF_STATEMENT, at, true);
    for (int variable = 0; (size_t)variable < evaluator->chain->rules->variables.count;
         variable++) {
        defer_variable(evaluator, variable, at);
    }
    return NO_NODE;
}

/* The last statement in this one's body or in its later branches. */
static int last_inside(const Statement *all, int at) {
    int last = all[at].alternative == NO_NODE ? all[at].body : all[at].alternative;
    while (last != NO_NODE && all[last].sibling != NO_NODE) {
        last = all[last].sibling;
    }
    return last == NO_NODE ? at : last_inside(all, last);
}

/* Defers a statement to the rest of the game, with its body and branches. Returns the one that
 * comes after them, or NO_NODE if nothing more is to be written. */
static int defer(Evaluator *evaluator, int head) {
    const DiceRules *rules = evaluator->chain->rules;
    const Statement *all = rules->statements.items;
    const Statement *last = &all[last_inside(all, head)];
    for (const Statement *self = &all[head]; self <= last; self++) {
        if (self->kind == STATEMENT_BREAK && self->index < head) {
            return defer_all(evaluator, head);
        }
        if (self->variable != NO_NODE) {
            defer_variable(evaluator, self->variable, head);
        }
        for (int i = 0; dice_ends_game(self) && i < rules->shown_count; i++) {
            defer_variable(evaluator, rules->shown[i], head);
        }
    }
    for (const Statement *self = &all[head]; self <= last; self++) {
        write_known_parts(evaluator, self->value);
        write_known_parts(evaluator, self->payer);
        write_known_parts(evaluator, self->payee);
    }
    int branch = head;
    while (all[branch].alternative != NO_NODE) {
        branch = all[branch].alternative;
    }
    return dice_ends_game(&all[head]) ? NO_NODE : all[branch].next;
}

/* Carries the statement out, or defers it. Returns what `defer` does. */
static int step(Evaluator *evaluator, int at) {
    DiceChain *chain = evaluator->chain;
    const Statement *self = &chain->rules->statements.items[at];
    bool faint = chain->liveness.statements[at].faint;
    if (!faint &&
        (self->kind == STATEMENT_ROLL || self->kind == STATEMENT_PAY || dice_ends_game(self) ||
         (self->value != NO_NODE && !is_known(evaluator, self->value, false)))) {
        write_fact(evaluator, OF_STATEMENT, at, false);
        return defer(evaluator, at);
    }
    int next = faint ? self->next : dice_game_execute(&chain->game, &evaluator->scope, self);
    if (self->variable != NO_NODE) {
        dice_set_assign(&evaluator->known, self->variable, !faint);
    }
    /* Exploring will not come here for a state that is merged with another. */
    chain->visits[at].reached = true;
    chain->visits[at].passed |= next == self->next;
    return next;
}

bool dice_chain_find_future(DiceChain *chain, size_t max_statements, DiceBudget *budget) {
    DiceGame *game = &chain->game;
    Error ignored;
    Evaluator evaluator = {chain, budget, chain->liveness.statements[game->at].live,
                           .scope = {chain->rules, game->variables, .error = &ignored}};
    chain->future.count = 0;
    write_pair(&evaluator, game->coins[DICE_POT], game->coins[chain->player]);
    int next = game->at;
    while (next != NO_NODE && max_statements-- > 0 && !evaluator.scope.failed &&
           budget_spend(budget, 1)) {
        game->at = next;
        next = step(&evaluator, next);
    }
    if (next != NO_NODE) {
        defer_all(&evaluator, next);
    }
    budget_spend(budget, (int64_t)chain->future.count);
    chain->future.count = evaluator.scope.failed ? 0 : chain->future.count;
    return !evaluator.no_memory;
}
