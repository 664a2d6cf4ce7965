#include "dice/rules.h"

#include "dice/exact/chain.h"

static const DialectWord players[] = {
    {WORD_CONSTANT, "A", DICE_A, {0}, "A", N_("the first player")},
    {WORD_CONSTANT, "B", DICE_B, {0}, "B", N_("the second player")},
    {WORD_CONSTANT, "C", DICE_C, {0}, "C", N_("a further player")},
    {WORD_CONSTANT, "D", DICE_D, {0}, "D", N_("a further player")},
    {WORD_CONSTANT, "E", DICE_E, {0}, "E", N_("a further player")},
    {WORD_CONSTANT, "F", DICE_F, {0}, "F", N_("a further player")},
};

const Dialect dice_dialect = {players, COUNT_OF(players), .is_game = true};

/* Which games count as being without stakes depends on this, so recordings do too. */
enum { STEPS_TO_FIND_STAKES = 4000000 };

/* The intervals can prove that no coin moves, and so can a list of all states. Most games pay in
 * one of their first states, which ends the search. */
static bool find_stakes(DiceRules *rules, Error *error) {
    bool says_win = false;
    for (size_t i = 0; i < rules->statements.count; i++) {
        says_win |= rules->statements.items[i].kind == STATEMENT_WIN;
    }
    if (!says_win) {
        return true;
    }
    DiceChain chain;
    DiceRules plain = dice_rules_showing(rules, NO_NODE);
    DiceBudget budget = {.steps = STEPS_TO_FIND_STAKES};
    bool ok = dice_chain_init(&chain, &plain, CHAIN_SMALLEST, error);
    while (ok && chain.intervals.may_pay && !dice_chain_has_paid(&chain) &&
           (size_t)chain.explored < chain.states.count && !budget_is_spent(&budget)) {
        ok = dice_chain_explore(&chain, chain.explored + 1, &budget, error);
    }
    rules->no_stakes = ok && (!chain.intervals.may_pay ||
                              (dice_chain_is_complete(&chain) && !dice_chain_has_paid(&chain)));
    rules->win_pays_one = rules->no_stakes && rules_have(rules->version, RULES_WINS_WITHOUT_COINS);
    ok = ok || chain.broken; /* a mistake in the rules is left to the game */
    dice_chain_free(&chain);
    return ok;
}

DiceRules *dice_rules_create(const DiceSource *source, Error *error) {
    DiceRules *rules = program_create(source, 1, &dice_dialect, NULL, error);
    if (rules && !find_stakes(rules, error)) {
        program_destroy(rules);
        return NULL;
    }
    return rules;
}

void dice_rules_destroy(DiceRules *rules) {
    program_destroy(rules);
}

DiceRules dice_rules_showing(const DiceRules *rules, int index) {
    DiceRules copy = *rules;
    copy.shown_count = index != NO_NODE;
    copy.shown[0] = rules->shown[MAX(index, 0)];
    copy.shown_at[0] = rules->shown_at[MAX(index, 0)];
    return copy;
}
