/* A program: the rules of a dice game or the script of an actor, read into a syntax tree. Nodes
 * refer to each other by their index in an array, and remember where in the file they came from.
 * Once read, a program never changes, so any number of games or actors can share it. */
#ifndef LANGUAGE_PROGRAM_H
#define LANGUAGE_PROGRAM_H

#include "base/error.h"
#include "base/rules_version.h"
#include "base/text.h"
#include "language/amount.h"
#include "language/dialect.h"

enum {
    NO_NODE = -1, /* no such node */
    IDENTIFIER_SIZE = 64,
    PROGRAM_MAX_NAMES = 256,   /* variables, params, and declared dice */
    PROGRAM_MAX_TOKENS = 1000, /* words, numbers and signs on a line */
    PROGRAM_MAX_LINES = 10000,
    PROGRAM_MAX_BYTES = 1 << 20,
    PROGRAM_MAX_NESTING = 32,    /* blocks, and parentheses */
    PROGRAM_MAX_PARAMETERS = 16, /* of a def */
    PROGRAM_MAX_STATE = 1024,    /* integers that an actor keeps */
    DICE_MAX_DICE = 100,         /* in one roll; and items in a list */
    DICE_MAX_SHOWN = 8,          /* variables that a game may `show` */
    DICE_MAX_SIDES = 1000000000,
    DICE_MAX_ROUNDS = 10000000,       /* of all loops together, in one game */
    DICE_MAX_LOOP_STEPS = 1000000000, /* rounds, times the cost of all loops */
};

/* Whoever can hold coins. The numbers must stay: they are in recordings, and `A` and `B` have these
 * values in a rule file. */
typedef enum DiceParty {
    DICE_POT,
    DICE_A,
    DICE_B,
    DICE_C,
    DICE_D,
    DICE_E,
    DICE_F,
    DICE_PARTIES
} DiceParty;

/* Seen by one player, any game has three camps: the pot, DICE_A for that player, and DICE_B for all
 * the others together. So what works for two players works for more, once for each. */
enum { DICE_CAMPS = DICE_B + 1, DICE_MAX_PLAYERS = DICE_F };

/* "A" to "F", or "pot". */
const char *dice_party_name(DiceParty party);

typedef enum ExpressionKind {
    EXPRESSION_CONSTANT, /* `value`: a number, a param or a player */
    EXPRESSION_VARIABLE, /* `value` is its index */
    EXPRESSION_POT,
    EXPRESSION_NEGATE,
    EXPRESSION_ADD,
    EXPRESSION_SUBTRACT,
    EXPRESSION_MULTIPLY,
    EXPRESSION_DIVIDE, /* `value` is the scale of a decimal result, or 0 */
    EXPRESSION_REMAINDER,
    EXPRESSION_POWER,
    EXPRESSION_NOT,
    EXPRESSION_AND,
    EXPRESSION_OR,
    EXPRESSION_COMPARE, /* a chain: each operand but the first has a `relation` */
    EXPRESSION_LIST,    /* after `in`, as the last operand of a chain; or as a new list */
    EXPRESSION_MIN,
    EXPRESSION_MAX,
    EXPRESSION_ABS,
    EXPRESSION_NEXT, /* player; with two players, also `other` */
    EXPRESSION_FACE, /* the die or item that an EXPRESSION_COUNT_IF is looking at */
    EXPRESSION_MIX,  /* what a mixed roll throws: EXPRESSION_DICE, and numbers to add */
    EXPRESSION_DICE, /* count, and the sides if they are computed; `value` is the die */
    EXPRESSION_HOST, /* a sense, action or effect with its arguments; `value` is its id */
    EXPRESSION_CALL, /* only as written; `value` is the def's statement */
    EXPRESSION_SUM,  /* from here on, the first operand is a variable with a roll or a list */
    EXPRESSION_COUNT,
    EXPRESSION_COUNT_IF, /* roll, condition */
    EXPRESSION_HIGH,
    EXPRESSION_LOW,
    EXPRESSION_MOST,
    EXPRESSION_LENGTH,
    EXPRESSION_ITEM,    /* list[i] */
    EXPRESSION_COPY,    /* from here on, they give a list */
    EXPRESSION_APPEND,  /* list, item */
    EXPRESSION_REPLACE, /* list, i, item */
    EXPRESSION_REMOVE,  /* list, i */
} ExpressionKind;

/* A relation is the set of orders for which it holds: `<=` is ORDER_LESS | ORDER_EQUAL. */
enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4, ANY_ORDER = 7 };

/* It fits in 32 bytes, which makes finding one by its index quicker. */
typedef struct Expression {
    ExpressionKind kind : 8;
    uint8_t relation;
    bool has_call, before_call; /* for lowering: a call is in it; one is in a later sibling */
    Location place;
    int operand;    /* the first */
    int sibling;    /* the next operand of the same parent */
    int16_t param;  /* that a constant comes from, or NO_NODE */
    int16_t offset; /* of a variable, as in Variable; of a number, its decimal places */
    int64_t value;
} Expression;

typedef ARRAY(Expression) ExpressionArray;

typedef enum StatementKind {
    STATEMENT_ASSIGN, /* variable = value */
    STATEMENT_ROLL,   /* roll variable = value of die, unless `value` is an EXPRESSION_MIX */
    STATEMENT_PAY,    /* pay value from payer to payee */
    STATEMENT_WIN,    /* win payee */
    STATEMENT_STOP,
    STATEMENT_SET_LIST, /* variable = value, which gives a list */
    STATEMENT_ACTION,   /* `value` is an EXPRESSION_HOST */
    STATEMENT_EFFECT,
    STATEMENT_BREAK,  /* lowered, it leaves the loop or block `index` */
    STATEMENT_BLOCK,  /* only lowered: its body is a copy of a def */
    STATEMENT_CALL,   /* only as written */
    STATEMENT_RETURN, /* only as written */
    STATEMENT_SHOW,   /* only as written */
    STATEMENT_WHILE,  /* from here on, they have a body; `value` is the condition */
    STATEMENT_IF,
    STATEMENT_ELIF,
    STATEMENT_ELSE,
    STATEMENT_FOR, /* from here on, only as written; `value` is a list of both ends */
    STATEMENT_FOR_EACH,
    STATEMENT_DEF, /* its parameters are the variables from `index` on */
} StatementKind;

typedef struct Statement {
    StatementKind kind;
    Location place;
    char *text;              /* as written, without indentation and comment */
    int value, payer, payee; /* expressions */
    int variable, die, index;
    int def;         /* of a written statement: the def that it is in, or NO_NODE */
    int source;      /* of a lowered statement: the written one that it comes from */
    int cost;        /* of a lowered one, in steps: 1, or more for much calculating or many dice */
    bool is_derived; /* lowering has made it up, or copied it from a def */
    bool has_action; /* in it, or in its body */
    bool calculated_count; /* a roll like 1 + 2d6, in which the number of dice is 1 + 2 */

    /* The tree. */
    int sibling;     /* the next statement of the same block */
    int body;        /* the first statement inside */
    int alternative; /* the `elif` or `else` that follows this branch */
    int loop;        /* the innermost loop around it */

    /* The control flow of a lowered statement, which follows from the tree. */
    int when_true; /* after a condition that holds, and after `else` */
    int next;      /* in every other case */
} Statement;

typedef struct Identifier {
    char text[IDENTIFIER_SIZE];
    Location place; /* of its first appearance */
} Identifier;

typedef struct Variable {
    Identifier name; /* empty for one that lowering has added */
    int def;         /* the written `def` or `show` that it belongs to, or NO_NODE */
    int64_t scale;
    bool is_list;
    bool is_pool;      /* it is rolled with several dice */
    bool is_inspected; /* something asks about its single dice or items */
    bool is_formula;   /* it is named like max(r), and gets that value as a game ends */
    int offset;        /* where its Value starts among the integers of a state */
    int capacity;      /* in an actor's state: the dice or items that it has room for */
} Variable;

/* A state starts with the actor's place: 1 + the action that it took last, or 0. A game's state
 * is an array of Value alone. */
enum { STATE_PLACE, STATE_VARIABLES };
enum { VALUE_COUNT, VALUE_SUM, VALUE_FACES };

/* What a division has been seen to do. Zeroed, nothing. */
typedef struct Division {
    int line;                  /* 0 until it drops a remainder */
    int64_t dividend, divisor; /* with which it first did */
    bool came_out_even;        /* at another time */
    int64_t scale;             /* of the dividend */
} Division;

typedef struct Param {
    Identifier name;
    int64_t value, scale;
    const char *option;  /* "--set" or "--vary" if that gave the value, else NULL */
    Division division;   /* that went into the value */
    bool in_declaration; /* another param or a die reads it */
} Param;

typedef struct DiceDie {
    Identifier name; /* empty for a plain die */
    int64_t sides;
    ARRAY(int64_t) faces; /* empty for a plain die, which shows 1 to `sides` */
    Division division;    /* that went into a face */
    bool has_params;      /* in its faces */
    bool is_subtracted;   /* a plain die that shows -1 to -sides */
    bool is_computed;     /* a plain die like d(n), for which `sides` is only the limit */
} DiceDie;

typedef struct ProgramText {
    char *written; /* as in the file, with its {params}; NULL if the file has no such line */
    char *text;    /* with them filled in, and safe to print */
    Location place;
} ProgramText;

typedef struct Program {
    const Dialect *dialect;
    char *file;
    RulesVersion version;     /* of the program's own rules, by which the file is read and played */
    ProgramText title;        /* the file's name if it has none */
    ARRAY(ProgramText) texts; /* one for each `rules` line */
    ARRAY(Param) params;
    ARRAY(DiceDie) dice;
    ARRAY(Variable) variables; /* in order of first appearance */
    TextArray strings;         /* the texts that are arguments, safe to print */
    ARRAY(Identifier) tallies; /* in order of first appearance */

    /* The statements as they are written, in the file's order, for showing. Their expressions are
     * gone once the program is read. The last is a `stop` for the file's end. Neither that nor a
     * def is part of any block. */
    ARRAY(Statement) written;
    int first_written; /* outside the defs */

    /* The same, lowered for running (see lower.c), from the first to that `stop`. */
    ARRAY(Statement) statements;
    ExpressionArray expressions;

    size_t state_size; /* of an actor, in integers */

    /* The rest is for games. */
    int players;               /* 2 to DICE_MAX_PLAYERS */
    bool only_shows;           /* it has `show`, but no `players`, `pay` or `win`: nobody plays */
    int64_t scale;             /* of all money: payments, the pot and the gains */
    bool tests_fractions;      /* a value like 5/7 is compared or rounded somewhere */
    int shown[DICE_MAX_SHOWN]; /* the variables whose values at the end of a game are counted */
    Location shown_at[DICE_MAX_SHOWN];
    int formulas[DICE_MAX_SHOWN]; /* until lowering: the expression of each that `is_formula` */
    int shown_count;
    int64_t max_rounds; /* DICE_MAX_ROUNDS, or a lower power of 10 for costly loops */

    /* `win` is said, but no coin ever moves. Then the loser pays the winner one coin, so that the
     * gains count wins, except in recordings that are older than that rule. */
    bool no_stakes, win_pays_one;
} Program;

typedef struct ProgramSource {
    const char *file; /* for messages */
    const char *text;
    const char *const *settings; /* "KEY=VALUE" for params; the last one for a key counts */
    size_t setting_count;
    RulesVersion rules_version;
    size_t varied; /* so many settings, at the end, come from a sweep's --vary */
} ProgramSource;

/* `first_line` is the line of the file at which the text starts, from 1. `context` goes to the
 * dialect's `resolve`. NULL after a mistake. The program keeps no pointer into `source`. */
Program *program_create(const ProgramSource *source, int first_line, const Dialect *dialect,
                        void *context, Error *error);
void program_destroy(Program *program);

/* Whether a variable is worth showing while a written statement, or NO_NODE, is at hand: it has a
 * name, and belongs to the whole program or to that statement's def. */
bool program_shows(const Program *program, int variable, int statement);

/* NULL if there is none of that name. */
const Param *program_find_param(const Program *program, const char *name);

/* The written statement on a line of the file, or NO_NODE. */
int program_statement_at(const Program *program, int line);

/* Fills the {params} into a title, a rule's text or a translation of one; the caller frees the
 * result. NULL if it names an unknown param, which is reported counting from `place`. */
char *program_fill_in(const Program *program, const char *written, Location place, Error *error);

static inline const Expression *program_node(const Program *program, int expression) {
    return &program->expressions.items[expression];
}

/* Goes through the expression `first`, which may be NO_NODE, and its later siblings. */
// NOLINTBEGIN(bugprone-macro-parentheses): `at` is the name being declared
#define FOR_EACH_SIBLING(at, program, first)                                                       \
    for (int at = first; at != NO_NODE; at = program_node(program, at)->sibling)
// NOLINTEND(bugprone-macro-parentheses)
#define FOR_EACH_OPERAND(at, program, parent) FOR_EACH_SIBLING(at, program, (parent)->operand)

static inline int program_count_operands(const Program *program, const Expression *parent) {
    int count = 0;
    FOR_EACH_OPERAND(at, program, parent) {
        count++;
    }
    return count;
}

static inline bool dice_is_pot(const Program *program, int expression) {
    return program_node(program, expression)->kind == EXPRESSION_POT;
}

static inline bool dice_ends_game(const Statement *statement) {
    return statement->kind == STATEMENT_WIN || statement->kind == STATEMENT_STOP;
}

static inline bool dice_is_mixed(const Program *program, const Statement *roll) {
    return roll->value != NO_NODE && program_node(program, roll->value)->kind == EXPRESSION_MIX;
}

/* The first part of a mixed roll; NO_NODE for any other. */
static inline int dice_first_part(const Program *program, const Statement *roll) {
    return dice_is_mixed(program, roll) ? program_node(program, roll->value)->operand : NO_NODE;
}

/* The outermost loop that the statement is in, or else the statement itself. */
int program_outermost_loop(const Program *program, int statement);

/* `side` counts from 0. */
static inline int64_t dice_face(const DiceDie *die, int64_t side) {
    return die->faces.count ? die->faces.items[side] : die->is_subtracted ? -side - 1 : side + 1;
}

/* The die that is at `index` in what a `roll` throws, for drawing it. Where the number of dice in a
 * part of a mixed roll can vary, that part's die stands for all later ones too. */
const DiceDie *dice_roll_die(const Program *program, const Statement *roll, int index);

bool dice_roll_has_die(const Program *program, const Statement *roll, int die);

/* Puts "file:line: column N: " in front of the message. */
void program_locate(Error *error, const Program *program, Location place);

#define PROGRAM_FAIL(error, program, place, ...)                                                   \
    (error_set(error, __VA_ARGS__), program_locate(error, program, place), false)

#endif
