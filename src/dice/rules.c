#include "dice/rules.h"

#include "dice/exact/chain.h"
#include "dice/language/parser.h"

#include <string.h>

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
    DiceBudget budget = {.steps = STEPS_TO_FIND_STAKES};
    bool ok = dice_chain_init(&chain, rules, CHAIN_SMALLEST, error);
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

static bool read_rules(DiceRules *rules, const DiceSource *source, Error *error) {
    if (strlen(source->text) > DICE_MAX_FILE_BYTES) {
        return FAIL_AT(error, source->file, 0, "is too large; a rule file has at most %d MiB",
                       DICE_MAX_FILE_BYTES >> 20);
    }
    char *text = strdup(source->text);
    rules->file = strdup(source->file);
    rules->version = source->rules_version;
    Parser parser = {.source = source, .rules = rules, .error = error, .unread = text};
    bool ok = ((text && rules->file) || FAIL_NO_MEMORY(error)) && parse_file(&parser) &&
              dice_rules_check(rules, error) && parse_finish_declarations(&parser);
    rules->max_rounds = ok ? dice_rules_max_rounds(rules) : 0;
    ARRAY_FREE(&parser.tokens);
    free(text);
    return ok && find_stakes(rules, error);
}

DiceRules *dice_rules_create(const DiceSource *source, Error *error) {
    DiceRules *rules = calloc(1, sizeof *rules);
    if (rules ? read_rules(rules, source, error) : FAIL_NO_MEMORY(error)) {
        return rules;
    }
    dice_rules_destroy(rules);
    return NULL;
}

void dice_rules_destroy(DiceRules *rules) {
    if (!rules) {
        return;
    }
    for (size_t i = 0; i < rules->texts.count; i++) {
        free(rules->texts.items[i].written);
        free(rules->texts.items[i].text);
    }
    for (size_t i = 0; i < rules->dice.count; i++) {
        ARRAY_FREE(&rules->dice.items[i].faces);
    }
    for (size_t i = 0; i < rules->statements.count; i++) {
        free(rules->statements.items[i].text);
    }
    ARRAY_FREE(&rules->texts);
    ARRAY_FREE(&rules->params);
    ARRAY_FREE(&rules->dice);
    ARRAY_FREE(&rules->variables);
    ARRAY_FREE(&rules->expressions);
    ARRAY_FREE(&rules->statements);
    free(rules->title.written);
    free(rules->title.text);
    free(rules->file);
    free(rules);
}

void dice_locate(Error *error, const DiceRules *rules, DicePlace place) {
    error_prefix(error, "column %d: ", place.column);
    error_locate(error, rules->file, place.line);
}
