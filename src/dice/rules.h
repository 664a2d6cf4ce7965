/* The rules of one game, read from a .dice file into a syntax tree. Nodes refer to each other by
 * their index in an array, and remember where in the file they came from. Once read, rules never
 * change, so any number of games can share them. */
#ifndef DICE_RULES_H
#define DICE_RULES_H

#include "base/array.h"
#include "base/error.h"
#include "base/rules_version.h"

enum {
    DICE_NONE = -1, /* no such node */
    DICE_NAME_SIZE = 64,
    DICE_MAX_NAMES = 256,   /* variables, params, and declared dice */
    DICE_MAX_TOKENS = 1000, /* words, numbers and signs on a line */
    DICE_MAX_LINES = 10000,
    DICE_MAX_FILE_BYTES = 1 << 20,
    DICE_MAX_NESTING = 32, /* blocks, and parentheses */
    DICE_MAX_DICE = 100,   /* in one roll */
    DICE_MAX_SIDES = 1000000000,
    DICE_MAX_ROUNDS = 10000000,       /* of all loops together, in one game */
    DICE_MAX_LOOP_STEPS = 1000000000, /* rounds, times the cost of all loops */
};

/* Whoever can hold coins. The numbers must stay: they are in recordings, and `A` and `B` have these
 * values in a rule file. */
typedef enum DiceParty { DICE_POT = 0, DICE_A = 1, DICE_B = 2, DICE_PARTIES } DiceParty;

/* Both count from 1; columns count characters. */
typedef struct DicePlace {
    int line, column;
} DicePlace;

typedef enum DiceExpressionKind {
    EXPRESSION_CONSTANT, /* `value`: a number, a param or a player */
    EXPRESSION_VARIABLE, /* `value` is its index */
    EXPRESSION_POT,
    EXPRESSION_NEGATE,
    EXPRESSION_ADD,
    EXPRESSION_SUBTRACT,
    EXPRESSION_MULTIPLY,
    EXPRESSION_DIVIDE,
    EXPRESSION_REMAINDER,
    EXPRESSION_NOT,
    EXPRESSION_AND,
    EXPRESSION_OR,
    EXPRESSION_COMPARE, /* a chain: each operand but the first has a `relation` */
    EXPRESSION_LIST,    /* only as the last operand of a chain, after `in` */
    EXPRESSION_MIN,
    EXPRESSION_MAX,
    EXPRESSION_ABS,
    EXPRESSION_OTHER,
    EXPRESSION_SUM, /* from here on, the first operand is a variable that holds a roll */
    EXPRESSION_COUNT,
    EXPRESSION_HIGH,
    EXPRESSION_MOST,
} DiceExpressionKind;

/* A relation is the set of orders for which it holds: `<=` is DICE_LESS | DICE_EQUAL. */
enum { DICE_LESS = 1, DICE_EQUAL = 2, DICE_GREATER = 4 };

typedef struct DiceExpression {
    DiceExpressionKind kind;
    DicePlace place;
    int operand; /* the first */
    int sibling; /* the next operand of the same parent */
    int16_t relation;
    int16_t param; /* that a constant comes from, or DICE_NONE */
    int64_t value;
} DiceExpression;

typedef enum DiceStatementKind {
    STATEMENT_ASSIGN, /* variable = value */
    STATEMENT_ROLL,   /* roll variable = value of die */
    STATEMENT_PAY,    /* pay value from payer to payee */
    STATEMENT_WIN,    /* win payee */
    STATEMENT_STOP,
    STATEMENT_WHILE, /* from here on, they have a body; `value` is the condition */
    STATEMENT_IF,
    STATEMENT_ELIF,
    STATEMENT_ELSE,
} DiceStatementKind;

typedef struct DiceStatement {
    DiceStatementKind kind;
    DicePlace place;
    char *text;              /* as written, without indentation and comment */
    int value, payer, payee; /* expressions */
    int variable, die;
    bool calculated_count; /* a roll like 1 + 2d6, in which the number of dice is 1 + 2 */

    /* The tree. */
    int sibling;     /* the next statement of the same block */
    int body;        /* the first statement inside */
    int alternative; /* the `elif` or `else` that follows this branch */
    int loop;        /* the innermost `while` around it */

    /* The control flow, which follows from the tree. */
    int when_true; /* after a condition that holds, and after `else` */
    int next;      /* in every other case */
} DiceStatement;

typedef struct DiceName {
    char text[DICE_NAME_SIZE];
    DicePlace place; /* of its first appearance */
} DiceName;

/* What a division has been seen to do. Zeroed, nothing. */
typedef struct DiceDivision {
    int line;                  /* 0 until it drops a remainder */
    int64_t dividend, divisor; /* with which it first did */
    bool came_out_even;        /* at another time */
} DiceDivision;

typedef struct DiceParam {
    DiceName name;
    int64_t value;
    const char *option;    /* "--set" or "--vary" if that gave the value, else NULL */
    DiceDivision division; /* that went into the value */
    bool in_declaration;   /* another param or a die reads it */
} DiceParam;

typedef struct DiceDie {
    DiceName name; /* empty for a plain die */
    int64_t sides;
    ARRAY(int64_t) faces;  /* empty for a plain die, which shows 1 to `sides` */
    DiceDivision division; /* that went into a face */
    bool has_params;       /* in its faces */
} DiceDie;

typedef struct DiceText {
    char *written; /* as in the file, with its {params}; NULL if the file has no such line */
    char *text;    /* with them filled in, and safe to print */
    DicePlace place;
} DiceText;

typedef struct DiceRules {
    char *file;
    RulesVersion version;  /* of the program's own rules, by which the file is read and played */
    DiceText title;        /* the file's name if it has none */
    ARRAY(DiceText) texts; /* one for each `rules` line */
    ARRAY(DiceParam) params;
    ARRAY(DiceDie) dice;
    ARRAY(DiceName) variables; /* in order of first appearance */
    ARRAY(DiceExpression) expressions;

    /* In the file's order; a game starts at the first. The last is a `stop` outside the tree that
     * stands for the file's end. */
    ARRAY(DiceStatement) statements;

    int64_t max_rounds; /* DICE_MAX_ROUNDS, or a lower power of 10 for costly loops */

    /* `win` is said, but no coin ever moves. Then the loser pays the winner one coin, so that the
     * gains count wins, except in recordings that are older than that rule. */
    bool no_stakes, win_pays_one;
} DiceRules;

typedef struct DiceSource {
    const char *file; /* for messages */
    const char *text;
    const char *const *settings; /* "KEY=VALUE" for params; the last one for a key counts */
    size_t setting_count;
    RulesVersion rules_version;
    size_t varied; /* so many settings, at the end, come from a sweep's --vary */
} DiceSource;

/* NULL after a mistake. The rules keep no pointer into `source`. */
DiceRules *dice_rules_create(const DiceSource *source, Error *error);
void dice_rules_destroy(DiceRules *rules);

/* Fills the {params} into a title, a rule's text or a translation of one; the caller frees the
 * result. NULL if it names an unknown param, which is reported counting from `place`. */
char *dice_rules_fill_in(const DiceRules *rules, const char *written, DicePlace place,
                         Error *error);

static inline const DiceExpression *dice_node(const DiceRules *rules, int expression) {
    return &rules->expressions.items[expression];
}

static inline bool dice_is_pot(const DiceRules *rules, int expression) {
    return dice_node(rules, expression)->kind == EXPRESSION_POT;
}

/* The outermost loop that the statement is in, or else the statement itself. */
int dice_outermost_loop(const DiceRules *rules, int statement);

/* `side` counts from 0. */
static inline int64_t dice_face(const DiceDie *die, int64_t side) {
    return die->faces.count ? die->faces.items[side] : side + 1;
}

/* Puts "file:line: column N: " in front of the message. */
void dice_locate(Error *error, const DiceRules *rules, DicePlace place);

#define DICE_FAIL(error, rules, place, ...)                                                        \
    (error_set(error, __VA_ARGS__), dice_locate(error, rules, place), false)

#endif
