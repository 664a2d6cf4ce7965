/* Partial evaluation: plays on from a state as far as that needs no new dice, and writes down what
 * is left to do. Two rolls of 4d20 that a loop reduces to one number each leave the same rest if
 * those numbers agree, however else they differ. Their states then have the same future. */
#include "dice/exact/chain.h"

typedef struct Foresight {
    DiceChain *chain;
    DiceBudget *budget;
    DiceVariableSet known; /* the variables that no new die has had a part in */
    Scope scope;
    bool no_memory;
} Foresight;

static void write_pair(Foresight *foresight, int64_t first, int64_t second) {
    foresight->no_memory |= !ARRAY_PUSH(&foresight->chain->future, first) ||
                            !ARRAY_PUSH(&foresight->chain->future, second);
}

/* A pair starts with a node, a statement or a variable, so each kind has numbers of its own. */
typedef enum Subject { OF_NODE, OF_STATEMENT, OF_VARIABLE, SUBJECTS } Subject;

static void write_fact(Foresight *foresight, Subject subject, int64_t index, int64_t value) {
    write_pair(foresight, index * SUBJECTS + subject, value);
}

static void write_variable(Foresight *foresight, int variable) {
    const Value *value = &foresight->chain->game.variables[variable];
    write_fact(foresight, OF_VARIABLE, variable, value->count);
    for (int i = 0; i < MAX(value->count, 1); i++) {
        write_pair(foresight, value->sum, i < value->count ? value->faces[i] : 0);
    }
}

static bool is_known(const Foresight *foresight, int expression, bool face_is_known) {
    const DiceRules *rules = foresight->chain->rules;
    const Expression *self = program_node(rules, expression);
    bool known = self->kind == EXPRESSION_VARIABLE
                     ? dice_set_has(&foresight->known, (int)self->value)
                 : self->kind == EXPRESSION_FACE ? face_is_known
                                                 : self->kind != EXPRESSION_POT;
    budget_spend(foresight->budget, 1);
    for (int at = self->operand; known && at != NO_NODE; at = program_node(rules, at)->sibling) {
        known = is_known(foresight, at, face_is_known || self->kind == EXPRESSION_COUNT_IF);
    }
    return known;
}

/* Writes the largest parts that can be worked out, of an expression and its later siblings. */
static void write_known_parts(Foresight *foresight, int first) {
    const DiceRules *rules = foresight->chain->rules;
    FOR_EACH_SIBLING(at, rules, first) {
        const Expression *self = program_node(rules, at);
        bool is_number = self->kind != EXPRESSION_LIST && self->kind != EXPRESSION_MIX &&
                         self->kind != EXPRESSION_DICE && self->kind < EXPRESSION_COPY;
        if (is_number && is_known(foresight, at, false)) {
            write_fact(foresight, OF_NODE, at, scope_value(&foresight->scope, at));
        } else if (self->kind >= EXPRESSION_SUM && is_known(foresight, self->operand, false)) {
            const Expression *roll = program_node(rules, self->operand);
            write_variable(foresight, (int)roll->value);
            write_known_parts(foresight, roll->sibling);
        } else {
            write_known_parts(foresight, self->operand);
        }
    }
}

/* From the statement `at` on, the rest of the game has to keep the variable itself. */
static void hand_over(Foresight *foresight, int variable, int at) {
    if (dice_set_has(&foresight->known, variable) &&
        dice_set_has(&foresight->chain->liveness.statements[at].live, variable)) {
        write_variable(foresight, variable);
    }
    dice_set_assign(&foresight->known, variable, false);
}

/* Leaves the game from this statement on. Returns NO_NODE. */
static int leave_all(Foresight *foresight, int at) {
    write_fact(foresight, OF_STATEMENT, at, true);
    for (int variable = 0; (size_t)variable < foresight->chain->rules->variables.count;
         variable++) {
        hand_over(foresight, variable, at);
    }
    return NO_NODE;
}

/* The last statement of those that hang on this one: its body, and its later branches. */
static int last_inside(const Statement *all, int at) {
    int last = all[at].alternative == NO_NODE ? all[at].body : all[at].alternative;
    while (last != NO_NODE && all[last].sibling != NO_NODE) {
        last = all[last].sibling;
    }
    return last == NO_NODE ? at : last_inside(all, last);
}

/* Leaves a statement to the rest of the game, with all that hangs on it. Returns the one that comes
 * after them, or NO_NODE if nothing more is to be written. */
static int leave(Foresight *foresight, int head) {
    const DiceRules *rules = foresight->chain->rules;
    const Statement *all = rules->statements.items;
    const Statement *last = &all[last_inside(all, head)];
    for (const Statement *self = &all[head]; self <= last; self++) {
        if (self->kind == STATEMENT_BREAK && self->index < head) {
            return leave_all(foresight, head);
        }
        if (self->variable != NO_NODE) {
            hand_over(foresight, self->variable, head);
        }
        for (int i = 0; dice_ends_game(self) && i < rules->shown_count; i++) {
            hand_over(foresight, rules->shown[i], head);
        }
    }
    for (const Statement *self = &all[head]; self <= last; self++) {
        write_known_parts(foresight, self->value);
        write_known_parts(foresight, self->payer);
        write_known_parts(foresight, self->payee);
    }
    int branch = head;
    while (all[branch].alternative != NO_NODE) {
        branch = all[branch].alternative;
    }
    return dice_ends_game(&all[head]) ? NO_NODE : all[branch].next;
}

/* Carries the statement out, or leaves it. Returns what `leave` does. */
static int step(Foresight *foresight, int at) {
    DiceChain *chain = foresight->chain;
    const Statement *self = &chain->rules->statements.items[at];
    bool faint = chain->liveness.statements[at].faint;
    if (!faint &&
        (self->kind == STATEMENT_ROLL || self->kind == STATEMENT_PAY || dice_ends_game(self) ||
         (self->value != NO_NODE && !is_known(foresight, self->value, false)))) {
        write_fact(foresight, OF_STATEMENT, at, false);
        return leave(foresight, at);
    }
    int next = faint ? self->next : dice_game_execute(&chain->game, &foresight->scope, self);
    if (self->variable != NO_NODE) {
        dice_set_assign(&foresight->known, self->variable, !faint);
    }
    /* Exploring will not come here for a state that is merged with another. */
    chain->visits[at].reached = true;
    chain->visits[at].passed |= next == self->next;
    return next;
}

bool dice_chain_foresee(DiceChain *chain, size_t max_statements, DiceBudget *budget) {
    DiceGame *game = &chain->game;
    Error ignored;
    Foresight foresight = {chain, budget, chain->liveness.statements[game->at].live,
                           .scope = {chain->rules, game->variables, .error = &ignored}};
    chain->future.count = 0;
    write_pair(&foresight, game->coins[DICE_POT], game->coins[chain->player]);
    int next = game->at;
    while (next != NO_NODE && max_statements-- > 0 && !foresight.scope.failed &&
           budget_spend(budget, 1)) {
        game->at = next;
        next = step(&foresight, next);
    }
    if (next != NO_NODE) {
        leave_all(&foresight, next);
    }
    budget_spend(budget, (int64_t)chain->future.count);
    chain->future.count = foresight.scope.failed ? 0 : chain->future.count;
    return !foresight.no_memory;
}
