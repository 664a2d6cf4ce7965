/* Goes through the declarations and statements in order. A line gets one note at most. */
#include "dice/review/review.h"

#include "base/suggest.h"

#include <inttypes.h>
#include <string.h>

enum { TRIAL_THROWS = 10000, MAX_LINES_NOTED = 2 * MAX_NOTES };

static const Statement *statement_at(const Review *review, int at) {
    return &review->rules->statements.items[at];
}

static bool review_condition(Review *review, int at) {
    const Statement *self = statement_at(review, at);
    if (at >= review->first_steered || self->body == NO_NODE) {
        return false;
    }
    if (!review->visits[self->body].reached) {
        return NOTE(review, self->place.line,
                    "this condition is never true here, so the lines under it are never played; "
                    "check it, and the conditions before it");
    }
    /* The last of several cases is always true when its turn comes, and that is sound. */
    bool is_first = true;
    for (int before = 0; before < at; before++) {
        is_first &= statement_at(review, before)->kind < STATEMENT_WHILE;
    }
    return self->kind != STATEMENT_WHILE && !review->visits[at].passed &&
           (is_first || self->alternative != NO_NODE) &&
           NOTE(review, self->place.line,
                "this condition is always true here, so it decides nothing; check its numbers, "
                "and its 'and' or 'or'");
}

/* Whether some line pays a positive amount between the same two, as in a table of gains. */
static bool also_pays_forward(const Review *review, const Statement *self) {
    for (size_t at = 0; at < review->rules->statements.count; at++) {
        const Statement *other = statement_at(review, (int)at);
        if (other->kind == STATEMENT_PAY && review->ranges[other->value].high > 0 &&
            review_same(review, other->payer, self->payer) &&
            review_same(review, other->payee, self->payee)) {
            return true;
        }
    }
    return false;
}

static bool review_pay(Review *review, const Statement *self) {
    if (review_same(review, self->payer, self->payee)) {
        return NOTE(review, self->place.line,
                    "'from' and 'to' are the same, so no coin moves; change one of them");
    }
    return review->ranges[self->value].high < 0 && !self->is_derived &&
           !(review_sources(review, self->value) & FROM_PARAM) &&
           !also_pays_forward(review, self) &&
           NOTE(review, self->place.line,
                "this amount is negative, so the coins go the other way; pay a positive amount "
                "from the one who loses it");
}

static bool wins_empty_pot(const Review *review, int at) {
    return statement_at(review, at)->kind == STATEMENT_WIN && !review->rules->no_stakes &&
           !review->chain->intervals.wins[at].with_pot;
}

static bool review_win(Review *review, int at) {
    return wins_empty_pot(review, at) &&
           (review->winner_lost[at] || !review->chain->intervals.wins[at].with_gain) &&
           NOTE(review, statement_at(review, at)->place.line,
                "the pot is empty here, so this 'win' gains nothing, and only coins count in this "
                "game; 'pay' the winner, or write 'stop'");
}

static bool review_roll(Review *review, const Statement *self) {
    if (self->calculated_count) {
        return NOTE(review, self->place.line,
                    "all that stands before the die is the number of dice, so 1 + 2d6 throws "
                    "three; write 2d6 + 1 to add to the roll");
    }
    return !dice_set_has(&review->chain->liveness.statements[self->next].live, self->variable) &&
           NOTE(review, self->place.line,
                "nothing uses this throw of '%s'; use it below, and give each throw that counts a "
                "name of its own",
                review->rules->variables.items[self->variable].name.text);
}

/* A variable that nothing reads still shows in the window, so only a likely typo gets a note. */
static bool review_assignment(Review *review, const Statement *self) {
    const DiceRules *rules = review->rules;
    if (review->variables[self->variable].reads > 0) {
        return false;
    }
    Suggestion suggestion = {.typed = rules->variables.items[self->variable].name.text};
    for (size_t i = 0; i < rules->variables.count; i++) {
        if (review->variables[i].reads > 0 && rules->variables.items[i].name.text[0]) {
            suggestion_offer(&suggestion, rules->variables.items[i].name.text);
        }
    }
    /* Short names are near each other by chance. */
    bool is_typo =
        suggestion.nearest[0] && (suggestion.distance == 0 || strlen(suggestion.typed) > 2);
    return is_typo && NOTE(review, self->place.line, "nothing uses '%s'; %p", suggestion.typed,
                           suggestion_advice(&suggestion));
}

static bool review_party(Review *review, int who) {
    if (who != NO_NODE && review_is_logical(review, who)) {
        return NOTE(review, program_node(review->rules, who)->place.line,
                    "a condition, or 'A and B', can only stand for A here; write a line for each "
                    "player");
    }
    return review_expression(review, who);
}

static bool review_statement(Review *review, int at) {
    const Statement *self = statement_at(review, at);
    if (review_expression(review, self->value) || review_party(review, self->payer) ||
        review_party(review, self->payee)) {
        return true;
    }
    /* What holds for one copy of a def need not hold for the def. */
    if (self->is_derived && self->kind != STATEMENT_PAY) {
        return false;
    }
    switch (self->kind) {
    case STATEMENT_ASSIGN:
    case STATEMENT_SET_LIST:
        return review_assignment(review, self);
    case STATEMENT_ROLL:
        return review_roll(review, self);
    case STATEMENT_PAY:
        return review_pay(review, self);
    case STATEMENT_WIN:
        return review_win(review, at);
    case STATEMENT_WHILE:
    case STATEMENT_IF:
    case STATEMENT_ELIF:
        return review_condition(review, at);
    default:
        return false;
    }
}

/* For a statement that is reached: whether the one below it in its block is. */
static bool review_sibling(Review *review, const Statement *self) {
    if (self->sibling == NO_NODE || review->visits[self->sibling].reached) {
        return false;
    }
    const Statement *below = statement_at(review, self->sibling);
    int line = below->place.line;
    if (review->rules->written.items[below->source].kind == STATEMENT_STOP) {
        return false;
    }
    if (below->source <= self->source ||
        (self->is_derived && below->kind == STATEMENT_ASSIGN &&
         !review->rules->variables.items[below->variable].name.text[0])) {
        return false; /* it is the same line's, or ends the loop or def around it */
    }
    if (self->kind == STATEMENT_BREAK) {
        return NOTE(review, line,
                    "this is never played, because line %d jumps past it; move it above that line",
                    self->place.line);
    }
    if (self->kind == STATEMENT_WIN || self->kind == STATEMENT_STOP) {
        return NOTE(review, line,
                    "this is never played, because line %d ends the game; move it above that line",
                    self->place.line);
    }
    return self->kind >= STATEMENT_WHILE && !self->is_derived &&
           self->sibling <= review->first_steered &&
           NOTE(review, line,
                "this is never played, because no game gets past the block of line %d; move it, or "
                "check the conditions there",
                self->place.line);
}

static void review_statements(Review *review) {
    int noted = 0;
    for (int at = 0; (size_t)at < review->rules->statements.count && noted < MAX_LINES_NOTED;
         at++) {
        noted += review->visits[at].reached &&
                 (review_statement(review, at) || review_sibling(review, statement_at(review, at)));
    }
}

static void review_params(Review *review) {
    const DiceRules *rules = review->rules;
    bool read[PROGRAM_MAX_NAMES] = {0};
    bool reached[PROGRAM_MAX_NAMES] = {0};
    for (size_t i = 0; i < rules->expressions.count; i++) {
        int param = rules->expressions.items[i].param;
        if (param != NO_NODE) {
            read[param] = true;
            reached[param] |= !range_is_empty(review->ranges[i]);
        }
    }
    for (size_t i = 0; i < rules->params.count; i++) {
        const Param *param = &rules->params.items[i];
        const char *name = param->name.text;
        int line = param->name.place.line;
        if (param->in_declaration || reached[i]) {
            continue;
        }
        if (param->option) {
            notes_add(review->notes, rules->file, line,
                      "%s %s has no effect, because no line that is played uses this param; write "
                      "its name in place of the number that it stands for",
                      param->option, name);
        } else if (!read[i]) {
            notes_add(review->notes, rules->file, line,
                      "the game never uses the param '%s'; write its name in place of the number "
                      "that it stands for",
                      name);
        }
    }
}

static void review_dice(Review *review) {
    const DiceRules *rules = review->rules;
    for (int i = 0; (size_t)i < rules->dice.count; i++) {
        const DiceDie *die = &rules->dice.items[i];
        int line = die->name.place.line;
        if (!die->name.text[0]) {
            continue;
        }
        bool rolled = false;
        for (size_t at = 0; at < rules->statements.count; at++) {
            rolled |= dice_roll_has_die(rules, &rules->statements.items[at], i);
        }
        if (!rolled) {
            notes_add(review->notes, rules->file, line,
                      "this die is never thrown; name it in a roll, as in: roll r = %s",
                      die->name.text);
        } else if (die->division.line) {
            notes_add(review->notes, rules->file, line,
                      "a face is rounded down, because numbers are whole; multiply all faces by "
                      "%" PRId64,
                      die->division.divisor);
        } else if (die->sides == 1) {
            notes_add(review->notes, rules->file, line,
                      "this die has one face, and always shows %" PRId64
                      "; list all its faces, with commas between them",
                      die->faces.items[0]);
        }
    }
}

static void review_stakes(Review *review) {
    const DiceRules *rules = review->rules;
    int first_win = 0;
    bool can_win[DICE_PARTIES] = {0};
    for (size_t at = 0; rules->no_stakes && at < rules->statements.count; at++) {
        const Statement *self = statement_at(review, (int)at);
        if (self->kind == STATEMENT_WIN) {
            /* If no game gets here, the fault is in a condition, which has its own note. */
            bool reached = review->visits[at].reached;
            first_win = first_win || !reached ? first_win : self->place.line;
            for (int player = DICE_A; player <= rules->players; player++) {
                can_win[player] |= !reached || range_contains(review->ranges[self->payee], player);
            }
        }
    }
    if (first_win && !rules->win_pays_one) {
        notes_add(review->notes, rules->file, first_win,
                  "no coin ever moves, and this recording counts only coins, so 'fair' says "
                  "nothing about who wins; open the game's own file to have it judged by that");
    } else if (first_win) {
        notes_add(review->notes, rules->file, first_win,
                  "no coin ever moves, so the game is judged by who wins, as if for one coin; for "
                  "other stakes, add a line like 'pay 2 from A to pot' for each player");
    }
    for (int player = DICE_A; first_win && player <= rules->players; player++) {
        const char *loser = dice_party_name((DiceParty)player);
        if (can_win[player]) {
            continue;
        }
        notes_add(review->notes, rules->file, first_win,
                  "%s can never win, since a game that ends without 'win' is a draw; say when it "
                  "is 'win %s'",
                  loser, loser);
    }
}

/* Whether there is something to see that the chain has not shown. */
static bool needs_trial(const Review *review) {
    bool needed = false;
    for (size_t at = 0; at < review->rules->statements.count; at++) {
        needed |= review->visits[at].reached && wins_empty_pot(review, (int)at);
    }
    for (size_t i = 0; i < review->rules->expressions.count; i++) {
        needed |= review->rules->expressions.items[i].kind == EXPRESSION_DIVIDE &&
                  !dice_chain_is_complete(review->chain);
    }
    return needed;
}

/* Plays some games, always the same ones, so that the notes depend on the rules alone. */
static bool play_trial(Review *review, Division *divisions, Error *error) {
    DiceRules brief = *review->rules;
    brief.max_rounds = MAX(brief.max_rounds / 1000, 1);
    RandomStream random = {0};
    DiceGame game;
    Error ignored;
    bool ok = dice_game_init(&game, &brief, error);
    game.divisions = divisions;
    int64_t work = 0;
    while (ok && work < TRIAL_THROWS && dice_game_throw(&game, &random, &ignored)) {
        const Statement *last = statement_at(review, game.at);
        work += 1 +
                (game.running ? 0 : game.rounds * (DICE_MAX_ROUNDS / review->rules->max_rounds)) +
                (int64_t)brief.expressions.count / 100;
        if (!game.running && last->kind == STATEMENT_WIN) {
            Scope scope = {.program = &brief, .state = game.variables, .error = &ignored};
            review->winner_lost[game.at] |=
                game.coins[scope_evaluate_party(&scope, last->payee)] < 0;
        }
    }
    dice_game_free(&game);
    return ok;
}

/* A division of two fixed numbers needs no game to show what it drops, however rare its line. */
static void try_fixed_divisions(const Review *review, Division *divisions) {
    const DiceRules *rules = review->rules;
    for (size_t i = 0; i < rules->expressions.count; i++) {
        const Expression *self = &rules->expressions.items[i];
        if (self->kind != EXPRESSION_DIVIDE) {
            continue;
        }
        DiceRange a = review->ranges[self->operand];
        DiceRange b = review->ranges[program_node(rules, self->operand)->sibling];
        if (a.low == a.high && b.low == b.high && b.low != 0 && fmod(a.low, b.low) != 0) {
            divisions[i] = (Division){self->place.line, (int64_t)a.low, (int64_t)b.low, false,
                                      MAX(self->value, 1)};
        }
    }
}

bool dice_review(DiceChain *chain, Notes *notes, Error *error) {
    const DiceRules *rules = chain->rules;
    Review review = {.rules = rules,
                     .chain = chain,
                     .notes = notes,
                     .ranges = chain->intervals.expressions,
                     .visits =
                         dice_chain_is_complete(chain) ? chain->visits : chain->intervals.visits,
                     .winner_lost = calloc(rules->statements.count, sizeof(bool)),
                     .uses = calloc(rules->expressions.count + 1, sizeof(int))};
    bool ok = ((review.winner_lost && review.uses) || FAIL_NO_MEMORY(error)) &&
              (!needs_trial(&review) || play_trial(&review, chain->divisions, error));
    if (ok) {
        try_fixed_divisions(&review, chain->divisions);
        review_find_facts(&review);
        review_stakes(&review);
        review_params(&review);
        review_dice(&review);
        review_statements(&review);
    }
    free(review.winner_lost);
    free(review.uses);
    return ok;
}
