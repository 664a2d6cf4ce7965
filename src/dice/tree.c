/* Every outcome of every throw is played. Equal subtrees get the same number (hash consing), and
 * the outcomes that lead to the same number share a branch: that is how "not 6" comes about. */
#include "dice/tree.h"

#include "base/text.h"
#include "dice/exact/intern.h"
#include "dice/game.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_OUTCOMES = 128, MAX_STEPS = 2000000, MAX_CUT_LEAVES = 24, LONG_DENOMINATOR = 5000 };

/* In place of a subtree's number: the game is too large, has a mistake, or memory ran out. */
enum { NO_TREE = INTERN_FAILED };

/* A subtree is a row. That of a leaf has the gains and the shown values after its first word. That
 * of a fork has the variable, the number of outcomes, and an Outcome for each. */
enum { ENDS = -1, GOES_ON = -2, FORK_HEADER_WORDS = 2 };

typedef struct Outcome {
    int64_t value, ways, subtree;
} Outcome;

/* In ascending order of outcomes. */
typedef struct Fork {
    int64_t variable, count;
    Outcome outcomes[MAX_OUTCOMES];
} Fork;

/* A state is a row too: these words, the coins, and then the variables. */
enum { STATE_DEPTH, STATE_AT, STATE_DICE_LEFT, STATE_COINS };

typedef struct TreeBuilder {
    DiceGame game;
    Error mistake;
    InternTable states, subtrees;
    ARRAY(int) subtree_of; /* each state */
    int64_t *row;          /* room for one state */
    int64_t steps;
    bool no_memory;
} TreeBuilder;

static int number_row(TreeBuilder *builder, InternTable *table, const void *row, size_t length) {
    int number = intern(table, row, length);
    builder->no_memory |= number == INTERN_FAILED;
    builder->steps += (int64_t)length;
    return builder->steps > MAX_STEPS ? NO_TREE : number;
}

static int save_state(TreeBuilder *builder, int depth, const RollPlan *plan, int dice_left) {
    const DiceGame *game = &builder->game;
    int64_t *end = builder->row;
    *end++ = depth;
    *end++ = game->at;
    uint64_t dice = (uint64_t)dice_left;
    for (int i = plan->count - dice_left; i < plan->count; i++) {
        dice = random_key(random_key(dice, (uint64_t)plan->dice[i]), (uint64_t)plan->sides[i]);
    }
    *end++ = (int64_t)dice;
    memcpy(end, game->coins, sizeof game->coins);
    end += DICE_PARTIES;
    for (size_t i = 0; i < game->rules->variables.count; i++) {
        int64_t count = game->variables[i].count;
        size_t words = count == NO_NODE ? 1 : VALUE_FACES + (size_t)count;
        memcpy(end, &game->variables[i], words * sizeof *end);
        end += words;
    }
    return number_row(builder, &builder->states, builder->row, (size_t)(end - builder->row));
}

static void load_state(TreeBuilder *builder, int state) {
    DiceGame *game = &builder->game;
    const int64_t *row = intern_row(&builder->states, state);
    game->at = (int)row[STATE_AT];
    game->running = true;
    memcpy(game->coins, row + STATE_COINS, sizeof game->coins);
    row += STATE_COINS + DICE_PARTIES;
    for (size_t i = 0; i < game->rules->variables.count; i++) {
        size_t words = *row == NO_NODE ? 1 : VALUE_FACES + (size_t)*row;
        memcpy(&game->variables[i], row, words * sizeof *row);
        row += words;
    }
}

static bool add_outcome(Fork *fork, int64_t value, int64_t ways) {
    Outcome *outcome = fork->outcomes;
    Outcome *end = outcome + fork->count;
    while (outcome < end && outcome->value < value) {
        outcome++;
    }
    if (outcome == end || outcome->value != value) {
        if (fork->count++ == MAX_OUTCOMES) {
            return false;
        }
        memmove(outcome + 1, outcome, (size_t)(end - outcome) * sizeof *outcome);
        *outcome = (Outcome){.value = value};
    }
    outcome->ways += ways;
    return outcome->ways <= INT32_MAX;
}

/* Makes the fork's outcomes the sums with one more die. False if they become too many. */
static bool add_die(TreeBuilder *builder, Fork *fork, const RollPlan *plan, int index) {
    const DiceDie *die = &builder->game.rules->dice.items[plan->dice[index]];
    Fork fewer = *fork;
    bool ok = (builder->steps += plan->sides[index] * fewer.count) <= MAX_STEPS;
    fork->count = 0;
    for (const Outcome *outcome = fewer.outcomes; outcome < fewer.outcomes + fewer.count;
         outcome++) {
        for (int64_t side = 0, sum = 0; ok && side < plan->sides[index]; side++) {
            ok = !__builtin_add_overflow(outcome->value, dice_face(die, side), &sum) &&
                 add_outcome(fork, sum, outcome->ways);
        }
    }
    return ok;
}

static int play_on(TreeBuilder *builder, int depth);

/* The subtree of a roll with so many dice still to throw. Where the rules look at single dice, each
 * has a fork of its own; else there is one for their sum. */
static int throw_dice(TreeBuilder *builder, int depth, const RollPlan *plan, int dice_left) {
    DiceGame *game = &builder->game;
    const Statement *roll = &game->rules->statements.items[game->at];
    if (depth == 0) {
        return number_row(builder, &builder->subtrees, &(int64_t){GOES_ON}, 1);
    }
    int state = save_state(builder, depth, plan, dice_left);
    if (state == NO_TREE || (size_t)state < builder->subtree_of.count) {
        return state == NO_TREE ? NO_TREE : builder->subtree_of.items[state];
    }
    builder->no_memory |= !ARRAY_PUSH(&builder->subtree_of, NO_TREE);
    bool by_sum = !game->rules->variables.items[roll->variable].is_inspected;
    int thrown = by_sum ? dice_left : 1;
    Fork fork = {roll->variable, 1, {{.value = by_sum ? plan->bonus : 0, .ways = 1}}};
    bool ok = !builder->no_memory;
    for (int i = 0; ok && i < thrown; i++) {
        ok = add_die(builder, &fork, plan, plan->count - dice_left + i);
    }
    bool all_alike = true;
    for (Outcome *outcome = fork.outcomes; ok && outcome < fork.outcomes + fork.count; outcome++) {
        load_state(builder, state);
        Value *value = &game->variables[roll->variable];
        value_insert_face(value, outcome->value);
        game->at = thrown < dice_left ? game->at : roll->next;
        ok = !__builtin_add_overflow(by_sum ? 0 : value->sum, outcome->value, &value->sum);
        outcome->subtree = thrown < dice_left ? throw_dice(builder, depth - 1, plan, dice_left - 1)
                                              : play_on(builder, depth - 1);
        ok = ok && outcome->subtree != NO_TREE;
        all_alike &= outcome->subtree == fork.outcomes[0].subtree;
    }
    if (!ok) {
        return NO_TREE;
    }
    /* Last throws that decide nothing are left out. */
    int subtree = (int)fork.outcomes[0].subtree;
    if (!all_alike || intern_row(&builder->subtrees, subtree)[0] >= 0) {
        subtree =
            number_row(builder, &builder->subtrees, &fork,
                       FORK_HEADER_WORDS + (size_t)fork.count * sizeof(Outcome) / sizeof(int64_t));
    }
    return builder->subtree_of.items[state] = subtree;
}

/* The subtree of the game as it stands, with `depth` forks at most on each path. */
static int play_on(TreeBuilder *builder, int depth) {
    DiceGame *game = &builder->game;
    const DiceRules *rules = game->rules;
    Scope scope = {.program = rules,
                   .state = game->variables,
                   .pot = game->coins[DICE_POT],
                   .error = &builder->mistake};
    while (game->running && !scope.failed) {
        const Statement *statement = &rules->statements.items[game->at];
        if ((builder->steps += statement->cost) > MAX_STEPS) {
            return NO_TREE;
        }
        if (statement->kind != STATEMENT_ROLL) {
            game->at = dice_game_execute(game, &scope, statement);
            continue;
        }
        RollPlan plan;
        scope_plan_roll(&scope, statement, &plan);
        game->variables[statement->variable].count = 0;
        game->variables[statement->variable].sum = plan.bonus;
        if (plan.count > 0 && !scope.failed) {
            return throw_dice(builder, depth, &plan, plan.count);
        }
        game->at = statement->next;
    }
    int64_t leaf[1 + DICE_PARTIES + DICE_TREE_SHOWN] = {ENDS};
    memcpy(leaf + 1, game->coins, sizeof game->coins);
    for (int i = 0; i < MIN(rules->shown_count, DICE_TREE_SHOWN); i++) {
        leaf[1 + DICE_PARTIES + i] = game->variables[rules->shown[i]].sum;
    }
    return scope.failed ? NO_TREE : number_row(builder, &builder->subtrees, leaf, COUNT_OF(leaf));
}

static DiceChance lowest_terms(int64_t numerator, int64_t denominator) {
    int64_t divisor = greatest_common_divisor(MAX(denominator, 1), numerator);
    return (DiceChance){numerator / divisor, denominator / divisor};
}

/* Lists the outcomes that lead to `subtree`, or those that do not, and returns their number. */
static int list_outcomes(const Fork *fork, int64_t subtree, bool leading, char *out) {
    int listed = 0;
    *out = '\0';
    for (int first = 0, last = 0; first < fork->count; first = ++last) {
        const Outcome *outcomes = fork->outcomes;
        if ((outcomes[first].subtree == subtree) != leading) {
            continue;
        }
        while (last + 1 < fork->count && (outcomes[last + 1].subtree == subtree) == leading &&
               outcomes[last + 1].value == outcomes[last].value + 1) {
            last++;
        }
        size_t length = strlen(out);
        text_format(out + length, DICE_TREE_LABEL_SIZE - length,
                    last == first       ? "%s%" PRId64
                    : last == first + 1 ? "%s%" PRId64 ", %" PRId64
                                        : "%s%" PRId64 "–%" PRId64,
                    listed ? ", " : "", outcomes[first].value, outcomes[last].value);
        listed += last - first + 1;
    }
    char *comma = strrchr(out, ',');
    if (comma && strlen(out) + UTF8_SIZE > DICE_TREE_LABEL_SIZE) {
        memcpy(comma, "…", sizeof "…");
    }
    return listed;
}

/* For the outcomes that lead to `subtree`: "not 6" rather than "1–5", but "1–4" and "5, 6". */
static void name_branch(DiceBranch *branch, const Fork *fork, int64_t subtree) {
    char others[DICE_TREE_LABEL_SIZE + UTF8_SIZE];
    char own[sizeof others];
    int own_count = list_outcomes(fork, subtree, true, own);
    int other_count = list_outcomes(fork, subtree, false, others);
    branch->negated = (other_count <= 1 && own_count > other_count + 1) ||
                      (other_count > 1 && utf8_length(others) + 4 < utf8_length(own));
    text_format(branch->label, sizeof branch->label, "%s", branch->negated ? others : own);
}

/* Adds `branch` and all that it leads to. False if that is too much for a tree. */
static bool unfold(TreeBuilder *builder, DiceTree *tree, DiceBranch branch, int64_t subtree) {
    const int64_t *row = intern_row(&builder->subtrees, (int)subtree);
    int self = (int)tree->branches.count;
    branch.is_leaf = row[0] < 0;
    branch.leaves = branch.is_leaf;
    branch.goes_on = row[0] == GOES_ON;
    if (row[0] == ENDS) {
        memcpy(branch.gains, row + 1, sizeof branch.gains);
        memcpy(branch.shown, row + 1 + DICE_PARTIES, sizeof branch.shown);
    }
    tree->depth = MAX(tree->depth, branch.depth);
    tree->is_cut |= branch.goes_on;
    builder->no_memory |= !ARRAY_PUSH(&tree->branches, branch);
    bool ok = !builder->no_memory && branch.first_leaf < DICE_TREE_LEAVES;
    if (!ok || branch.is_leaf) {
        return ok;
    }
    Fork fork;
    memcpy(&fork, row, FORK_HEADER_WORDS * sizeof *row + (size_t)row[1] * sizeof(Outcome));
    for (int i = 0; ok && i < fork.count; i++) {
        int64_t ways = 0;
        int64_t all_ways = 0;
        bool is_first = true;
        for (int j = 0; j < fork.count; j++) {
            bool alike = fork.outcomes[j].subtree == fork.outcomes[i].subtree;
            is_first &= !alike || j >= i;
            ways += alike ? fork.outcomes[j].ways : 0;
            all_ways += fork.outcomes[j].ways;
        }
        if (!is_first) {
            continue;
        }
        DiceBranch next = {.parent = self,
                           .depth = branch.depth + 1,
                           .variable = (int)fork.variable,
                           .chance = lowest_terms(ways, all_ways),
                           .first_leaf = branch.first_leaf + tree->branches.items[self].leaves};
        name_branch(&next, &fork, fork.outcomes[i].subtree);
        int64_t denominator = 0;
        if (__builtin_mul_overflow(branch.path.denominator, next.chance.denominator,
                                   &denominator)) {
            return false;
        }
        next.path = lowest_terms(branch.path.numerator * next.chance.numerator, denominator);
        size_t added = tree->branches.count;
        ok = unfold(builder, tree, next, fork.outcomes[i].subtree);
        tree->branches.items[self].leaves += ok ? tree->branches.items[added].leaves : 0;
    }
    return ok;
}

/* One that is cut off has to be small, and to hold the end of most games. It does not replace a
 * shallower one at the price of long fractions. */
static bool is_worth_drawing(const DiceTree *tree, const DiceTree *shallower) {
    double going_on = 0;
    bool is_small = tree->branches.items[0].leaves <= MAX_CUT_LEAVES;
    for (size_t i = 0; i < tree->branches.count; i++) {
        const DiceBranch *branch = &tree->branches.items[i];
        going_on +=
            branch->goes_on * (double)branch->path.numerator / (double)branch->path.denominator;
        is_small &= !shallower->depth || branch->path.denominator < LONG_DENOMINATOR;
    }
    return tree->depth > 0 && (!tree->is_cut || (is_small && going_on <= 0.5));
}

bool dice_tree_grow(DiceTree *tree, const DiceRules *rules, Error *error) {
    *tree = (DiceTree){0};
    size_t words = STATE_COINS + DICE_PARTIES + rules->variables.count * sizeof(Value) / 8;
    TreeBuilder builder = {.row = calloc(words, sizeof(int64_t))};
    builder.no_memory = !dice_game_init(&builder.game, rules, error) || !builder.row;
    int start = builder.no_memory ? NO_TREE : save_state(&builder, 0, &(RollPlan){0}, 0);
    bool can_grow = start != NO_TREE && !(builder.no_memory = !ARRAY_PUSH(&builder.subtree_of, 0));
    for (int depth = 1; can_grow && depth <= DICE_TREE_DEPTH; depth++) {
        DiceTree deeper = {0};
        load_state(&builder, start);
        int root = play_on(&builder, depth);
        bool fits =
            root != NO_TREE &&
            unfold(&builder, &deeper, (DiceBranch){.parent = NO_NODE, .path = {1, 1}}, root);
        can_grow = fits && deeper.is_cut;
        if (fits && is_worth_drawing(&deeper, tree)) {
            dice_tree_free(tree);
            *tree = deeper;
        } else {
            dice_tree_free(&deeper);
        }
    }
    dice_game_free(&builder.game);
    intern_free(&builder.states);
    intern_free(&builder.subtrees);
    ARRAY_FREE(&builder.subtree_of);
    free(builder.row);
    return !builder.no_memory || FAIL_NO_MEMORY(error);
}

void dice_tree_free(DiceTree *tree) {
    ARRAY_FREE(&tree->branches);
    *tree = (DiceTree){0};
}
