/* Tree diagrams against those worked out on paper, and against the solver. */
#include "base/text.h"
#include "dice/exact.h"
#include "dice/games.h"
#include "dice/tree.h"

#include <gmp.h>
#include <inttypes.h>
#include <string.h>

/* Each branch as "depth label chance", and a leaf with its path's product. */
static const char *drawn(const char *text) {
    static char out[2048];
    Error error;
    DiceRules *rules = read_rules(text);
    DiceTree tree;
    ASSERT_OK(dice_tree_grow(&tree, rules, &error));
    *out = '\0';
    for (size_t i = 1; i < tree.branches.count; i++) {
        const DiceBranch *branch = &tree.branches.items[i];
        text_format(out + strlen(out), sizeof out - strlen(out),
                    branch->is_leaf ? "%d %s%s %" PRId64 "/%" PRId64 " = %" PRId64 "/%" PRId64 "%s"
                                    : "%d %s%s %" PRId64 "/%" PRId64 "; ",
                    branch->depth, branch->negated ? "not " : "", branch->label,
                    branch->chance.numerator, branch->chance.denominator, branch->path.numerator,
                    branch->path.denominator, branch->goes_on ? "...\n" : "\n");
    }
    dice_tree_free(&tree);
    dice_rules_destroy(rules);
    return out;
}

START_TEST(outcomes_that_the_rules_treat_alike_share_a_branch) {
    ck_assert_str_eq(drawn("roll r = 2d6\npay count(r, 6) from B to A"),
                     "1 not 6 5/6; 2 not 6 5/6 = 25/36\n2 6 1/6 = 5/36\n"
                     "1 6 1/6; 2 not 6 5/6 = 5/36\n2 6 1/6 = 1/36\n");
    ck_assert_str_eq(drawn("roll r = 2d6\nif r in (2, 3, 12)\nwin B\nelif r == 7\nwin A\nend"),
                     "1 2, 3, 12 1/9 = 1/9\n1 4–6, 8–11 13/18 = 13/18\n1 7 1/6 = 1/6\n");
    ck_assert_str_eq(drawn("roll r = d2 + d3 + 10\nif r > 14\nwin A\nend"),
                     "1 not 15 5/6 = 5/6\n1 15 1/6 = 1/6\n");
    /* After a 5 or 6, the second throw decides nothing. */
    ck_assert_str_eq(drawn("roll a = d6\nroll b = d6\nif a > 4 or b == 1\nwin A\nend"),
                     "1 1–4 2/3; 2 1 1/6 = 1/9\n2 not 1 5/6 = 5/9\n1 5, 6 1/3 = 1/3\n");
}
END_TEST

START_TEST(an_endless_tree_is_cut_off_and_a_wide_one_is_left_out) {
    const char *first_six = drawn("r = 0\nwhile r != 6\nroll r = d6\nend\nwin A");
    ck_assert_ptr_nonnull(strstr(first_six, "4 not 6 5/6 = 625/1296...\n"));
    ck_assert_str_eq(drawn("roll r = d100\npay r from B to A"), "");
    ck_assert_str_eq(drawn("roll r = d1000000000\npay r % 2 from B to A"), "");
    ck_assert_str_eq(drawn("roll r = d6\npay 1 / (r - 3) from B to A"), "");
    ck_assert_str_eq(drawn("while 1\nend"), "");
    ck_assert_str_eq(drawn(bundled("pig")), "");
}
END_TEST

static void add_leaf(mpq_t sum, const DiceBranch *leaf, int64_t factor) {
    mpq_t term;
    mpq_init(term);
    mpq_set_si(term, leaf->path.numerator * factor, (unsigned long)leaf->path.denominator);
    mpq_canonicalize(term);
    mpq_add(sum, sum, term);
    mpq_clear(term);
}

static void assert_sum(mpq_t sum, const char *expected) {
    char text[128];
    ck_assert_str_eq(mpq_get_str(text, 10, sum), expected);
    mpq_clear(sum);
}

START_TEST(the_leaves_add_up_to_the_solvers_answer) {
    const char *games[] = {
        bundled("demere"),
        bundled("chuckaluck"),
        bundled("efron"),
        bundled("longshot"),
        "roll r = d4 + 2d3 + 1\npay count(r >= 3) - (r > 8) from B to A",
        "roll r = d4 + d6 - 3\npay r from B to A",
        "players 3\nroll r = 2d3\npay min(r) from B to A\npay max(r) from A to C",
        "roll a = d6\nroll b = d6\npay (a > b) - 2 * (a == b) from B to A",
        "roll n = d3\nroll r = n - 1 of d4\npay count(r, 4) * 3 - n from B to A",
        "roll r = 3d3\npay most(r) * 2 - high(r, 2) from B to A",
        ("red = 3\nfor left = 1 to 3\nroll r = d5\nif r <= red\nred = red - 1\nend\nend\n"
         "pay 1 - red from B to A"),
    };
    for (size_t game = 0; game < COUNT_OF(games); game++) {
        Error error;
        DiceRules *rules = read_rules(games[game]);
        DiceTree tree;
        DiceExact exact;
        ASSERT_OK(dice_tree_grow(&tree, rules, &error));
        ASSERT_OK(dice_exact_solve(rules, (DiceBudget){.steps = QUICK_STEPS}, &exact, &error));
        ck_assert(!tree.is_cut);
        mpq_t all;
        mpq_t mean;
        mpq_t wins;
        mpq_inits(all, mean, wins, NULL);
        for (size_t i = 0; i < tree.branches.count; i++) {
            const DiceBranch *branch = &tree.branches.items[i];
            add_leaf(all, branch, branch->is_leaf);
            add_leaf(mean, branch, branch->gains[DICE_A]);
            add_leaf(wins, branch, branch->gains[DICE_A] > 0);
        }
        assert_sum(all, "1");
        assert_sum(mean, exact.means[DICE_A].fraction);
        assert_sum(wins, exact.wins[DICE_A].fraction);
        dice_exact_free(&exact);
        dice_tree_free(&tree);
        dice_rules_destroy(rules);
    }
}
END_TEST

TEST_SUITE("dice tree", outcomes_that_the_rules_treat_alike_share_a_branch,
           an_endless_tree_is_cut_off_and_a_wide_one_is_left_out,
           the_leaves_add_up_to_the_solvers_answer)
