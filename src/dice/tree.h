/* The tree diagram of a short game, as pupils draw it: a fork for each throw, a chance on each
 * branch, and at each leaf the product of the chances on its path. */
#ifndef DICE_TREE_H
#define DICE_TREE_H

#include "dice/rules.h"

enum {
    DICE_TREE_DEPTH = 6,
    DICE_TREE_LEAVES = 36,
    DICE_TREE_SHOWN = 3, /* a leaf has the first so many shown variables */
    DICE_TREE_LABEL_SIZE = 48,
};

/* In lowest terms. */
typedef struct DiceChance {
    int64_t numerator, denominator;
} DiceChance;

/* A branch, and the fork or leaf that it leads to. */
typedef struct DiceBranch {
    int parent; /* NO_NODE for the root, which is only a fork */
    int depth;
    int variable;                     /* whose throw it stands for */
    char label[DICE_TREE_LABEL_SIZE]; /* "6" or "2, 5–8"; empty for any outcome */
    bool negated;                     /* it stands for all outcomes but those in its label */
    DiceChance chance, path;
    int first_leaf, leaves; /* that it leads to, counted from the top */

    bool is_leaf;
    bool goes_on; /* the tree is cut off here; at any other leaf the game ends, with these: */
    int64_t gains[DICE_PARTIES];
    int64_t shown[DICE_TREE_SHOWN];
} DiceBranch;

/* Each branch comes before those that it leads to. It is empty if the game has no short tree. */
typedef struct DiceTree {
    ARRAY(DiceBranch) branches;
    int depth;
    bool is_cut; /* some game goes on beyond it */
} DiceTree;

/* Grows it as deep as the limits allow, in some milliseconds. False only for lack of memory; a
 * mistake in the rules is left to the game. Either way, release it with dice_tree_free. */
bool dice_tree_grow(DiceTree *tree, const DiceRules *rules, Error *error);
void dice_tree_free(DiceTree *tree);

#endif
