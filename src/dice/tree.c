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
 * of a fork has the variable, the number of outcomes, and a Twig for each. */
enum { ENDS = -1, GOES_ON = -2, FORK_TWIGS = 2 };

typedef struct Twig {
    int64_t outcome, ways, subtree;
} Twig;

/* In ascending order of outcomes. */
typedef struct Fork {
    int64_t variable, count;
    Twig twigs[MAX_OUTCOMES];
} Fork;

/* A state is a row too: these words, the coins, and then the variables. */
enum { STATE_DEPTH, STATE_AT, STATE_DICE_LEFT, STATE_COINS };

typedef struct Grower {
    DiceGame game;
    Error mistake;
    InternTable states, subtrees;
    ARRAY(int) subtree_of; /* each state */
    int64_t *row;          /* room for one state */
    int64_t steps;
    bool no_memory;
} Grower;

static int number_row(Grower *grower, InternTable *table, const void *row, size_t length) {
    int number = intern(table, row, length);
    grower->no_memory |= number == INTERN_FAILED;
    grower->steps += (int64_t)length;
    return grower->steps > MAX_STEPS ? NO_TREE : number;
}

static int save_state(Grower *grower, int depth, const RollPlan *plan, int dice_left) {
    const DiceGame *game = &grower->game;
    int64_t *end = grower->row;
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
    return number_row(grower, &grower->states, grower->row, (size_t)(end - grower->row));
}

static void load_state(Grower *grower, int state) {
    DiceGame *game = &grower->game;
    const int64_t *row = intern_row(&grower->states, state);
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

static bool add_outcome(Fork *fork, int64_t outcome, int64_t ways) {
    Twig *twig = fork->twigs;
    Twig *end = twig + fork->count;
    while (twig < end && twig->outcome < outcome) {
        twig++;
    }
    if (twig == end || twig->outcome != outcome) {
        if (fork->count++ == MAX_OUTCOMES) {
            return false;
        }
        memmove(twig + 1, twig, (size_t)(end - twig) * sizeof *twig);
        *twig = (Twig){.outcome = outcome};
    }
    twig->ways += ways;
    return twig->ways <= INT32_MAX;
}

/* Makes the fork's outcomes the sums with one more die. False if they become too many. */
static bool add_die(Grower *grower, Fork *fork, const RollPlan *plan, int index) {
    const DiceDie *die = &grower->game.rules->dice.items[plan->dice[index]];
    Fork fewer = *fork;
    bool ok = (grower->steps += plan->sides[index] * fewer.count) <= MAX_STEPS;
    fork->count = 0;
    for (const Twig *twig = fewer.twigs; twig < fewer.twigs + fewer.count; twig++) {
        for (int64_t side = 0, sum = 0; ok && side < plan->sides[index]; side++) {
            ok = !__builtin_add_overflow(twig->outcome, dice_face(die, side), &sum) &&
                 add_outcome(fork, sum, twig->ways);
        }
    }
    return ok;
}

static int play_on(Grower *grower, int depth);

/* The subtree of a roll with so many dice still to throw. Where the rules look at single dice, each
 * has a fork of its own; else there is one for their sum. */
static int throw_dice(Grower *grower, int depth, const RollPlan *plan, int dice_left) {
    DiceGame *game = &grower->game;
    const Statement *roll = &game->rules->statements.items[game->at];
    if (depth == 0) {
        return number_row(grower, &grower->subtrees, &(int64_t){GOES_ON}, 1);
    }
    int state = save_state(grower, depth, plan, dice_left);
    if (state == NO_TREE || (size_t)state < grower->subtree_of.count) {
        return state == NO_TREE ? NO_TREE : grower->subtree_of.items[state];
    }
    grower->no_memory |= !ARRAY_PUSH(&grower->subtree_of, NO_TREE);
    bool by_sum = !game->rules->variables.items[roll->variable].is_inspected;
    int thrown = by_sum ? dice_left : 1;
    Fork fork = {roll->variable, 1, {{.outcome = by_sum ? plan->bonus : 0, .ways = 1}}};
    bool ok = !grower->no_memory;
    for (int i = 0; ok && i < thrown; i++) {
        ok = add_die(grower, &fork, plan, plan->count - dice_left + i);
    }
    bool all_alike = true;
    for (Twig *twig = fork.twigs; ok && twig < fork.twigs + fork.count; twig++) {
        load_state(grower, state);
        Value *value = &game->variables[roll->variable];
        value_insert_face(value, twig->outcome);
        game->at = thrown < dice_left ? game->at : roll->next;
        ok = !__builtin_add_overflow(by_sum ? 0 : value->sum, twig->outcome, &value->sum);
        twig->subtree = thrown < dice_left ? throw_dice(grower, depth - 1, plan, dice_left - 1)
                                           : play_on(grower, depth - 1);
        ok = ok && twig->subtree != NO_TREE;
        all_alike &= twig->subtree == fork.twigs[0].subtree;
    }
    if (!ok) {
        return NO_TREE;
    }
    /* Last throws that decide nothing are left out. */
    int subtree = (int)fork.twigs[0].subtree;
    if (!all_alike || intern_row(&grower->subtrees, subtree)[0] >= 0) {
        subtree = number_row(grower, &grower->subtrees, &fork,
                             FORK_TWIGS + (size_t)fork.count * sizeof(Twig) / sizeof(int64_t));
    }
    return grower->subtree_of.items[state] = subtree;
}

/* The subtree of the game as it stands, with `depth` forks at most on each path. */
static int play_on(Grower *grower, int depth) {
    DiceGame *game = &grower->game;
    const DiceRules *rules = game->rules;
    Scope scope = {.program = rules,
                   .state = game->variables,
                   .pot = game->coins[DICE_POT],
                   .error = &grower->mistake};
    while (game->running && !scope.failed) {
        const Statement *statement = &rules->statements.items[game->at];
        if ((grower->steps += statement->cost) > MAX_STEPS) {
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
            return throw_dice(grower, depth, &plan, plan.count);
        }
        game->at = statement->next;
    }
    int64_t leaf[1 + DICE_PARTIES + DICE_TREE_SHOWN] = {ENDS};
    memcpy(leaf + 1, game->coins, sizeof game->coins);
    for (int i = 0; i < MIN(rules->shown_count, DICE_TREE_SHOWN); i++) {
        leaf[1 + DICE_PARTIES + i] = game->variables[rules->shown[i]].sum;
    }
    return scope.failed ? NO_TREE : number_row(grower, &grower->subtrees, leaf, COUNT_OF(leaf));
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
        const Twig *twigs = fork->twigs;
        if ((twigs[first].subtree == subtree) != leading) {
            continue;
        }
        while (last + 1 < fork->count && (twigs[last + 1].subtree == subtree) == leading &&
               twigs[last + 1].outcome == twigs[last].outcome + 1) {
            last++;
        }
        size_t length = strlen(out);
        text_format(out + length, DICE_TREE_LABEL_SIZE - length,
                    last == first       ? "%s%" PRId64
                    : last == first + 1 ? "%s%" PRId64 ", %" PRId64
                                        : "%s%" PRId64 "–%" PRId64,
                    listed ? ", " : "", twigs[first].outcome, twigs[last].outcome);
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
static bool unfold(Grower *grower, DiceTree *tree, DiceBranch branch, int64_t subtree) {
    const int64_t *row = intern_row(&grower->subtrees, (int)subtree);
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
    grower->no_memory |= !ARRAY_PUSH(&tree->branches, branch);
    bool ok = !grower->no_memory && branch.first_leaf < DICE_TREE_LEAVES;
    if (!ok || branch.is_leaf) {
        return ok;
    }
    Fork fork;
    memcpy(&fork, row, FORK_TWIGS * sizeof *row + (size_t)row[1] * sizeof(Twig));
    for (int i = 0; ok && i < fork.count; i++) {
        int64_t ways = 0;
        int64_t all_ways = 0;
        bool is_first = true;
        for (int j = 0; j < fork.count; j++) {
            bool alike = fork.twigs[j].subtree == fork.twigs[i].subtree;
            is_first &= !alike || j >= i;
            ways += alike ? fork.twigs[j].ways : 0;
            all_ways += fork.twigs[j].ways;
        }
        if (!is_first) {
            continue;
        }
        DiceBranch next = {.parent = self,
                           .depth = branch.depth + 1,
                           .variable = (int)fork.variable,
                           .chance = lowest_terms(ways, all_ways),
                           .first_leaf = branch.first_leaf + tree->branches.items[self].leaves};
        name_branch(&next, &fork, fork.twigs[i].subtree);
        int64_t denominator = 0;
        if (__builtin_mul_overflow(branch.path.denominator, next.chance.denominator,
                                   &denominator)) {
            return false;
        }
        next.path = lowest_terms(branch.path.numerator * next.chance.numerator, denominator);
        size_t added = tree->branches.count;
        ok = unfold(grower, tree, next, fork.twigs[i].subtree);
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
    Grower grower = {.row = calloc(words, sizeof(int64_t))};
    grower.no_memory = !dice_game_init(&grower.game, rules, error) || !grower.row;
    int start = grower.no_memory ? NO_TREE : save_state(&grower, 0, &(RollPlan){0}, 0);
    bool can_grow = start != NO_TREE && !(grower.no_memory = !ARRAY_PUSH(&grower.subtree_of, 0));
    for (int depth = 1; can_grow && depth <= DICE_TREE_DEPTH; depth++) {
        DiceTree deeper = {0};
        load_state(&grower, start);
        int root = play_on(&grower, depth);
        bool fits = root != NO_TREE &&
                    unfold(&grower, &deeper, (DiceBranch){.parent = NO_NODE, .path = {1, 1}}, root);
        can_grow = fits && deeper.is_cut;
        if (fits && is_worth_drawing(&deeper, tree)) {
            dice_tree_free(tree);
            *tree = deeper;
        } else {
            dice_tree_free(&deeper);
        }
    }
    dice_game_free(&grower.game);
    intern_free(&grower.states);
    intern_free(&grower.subtrees);
    ARRAY_FREE(&grower.subtree_of);
    free(grower.row);
    return !grower.no_memory || FAIL_NO_MEMORY(error);
}

void dice_tree_free(DiceTree *tree) {
    ARRAY_FREE(&tree->branches);
    *tree = (DiceTree){0};
}
