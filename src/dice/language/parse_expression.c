/* Recursive descent, with one level for each precedence from the lowest to the highest. */
#include "dice/language/parser.h"

#include "base/suggest.h"

#include <limits.h>
#include <string.h>

typedef enum Precedence {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARE,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_SIGN,
} Precedence;

static const struct {
    const char *spelling;
    Precedence level;
    DiceExpressionKind kind;
} operators[] = {
    {"or", LEVEL_OR, EXPRESSION_OR},         {"and", LEVEL_AND, EXPRESSION_AND},
    {"not", LEVEL_NOT, EXPRESSION_NOT},      {"+", LEVEL_SUM, EXPRESSION_ADD},
    {"-", LEVEL_SUM, EXPRESSION_SUBTRACT},   {"*", LEVEL_PRODUCT, EXPRESSION_MULTIPLY},
    {"/", LEVEL_PRODUCT, EXPRESSION_DIVIDE}, {"%", LEVEL_PRODUCT, EXPRESSION_REMAINDER},
    {"-", LEVEL_SIGN, EXPRESSION_NEGATE},
};

static const struct {
    const char *spelling;
    int relation;
} relations[] = {
    {"==", DICE_EQUAL},  {"!=", DICE_LESS | DICE_GREATER},  {"<", DICE_LESS},
    {">", DICE_GREATER}, {"<=", DICE_LESS | DICE_EQUAL},    {">=", DICE_GREATER | DICE_EQUAL},
    {"in", DICE_EQUAL},  {"not", DICE_LESS | DICE_GREATER},
};

static const struct {
    const char *name;
    DiceExpressionKind kind;
    int min_operands, max_operands;
    const char *usage;
} functions[] = {
    {"min", EXPRESSION_MIN, 2, INT_MAX,
     N_("min(x, y, ...); the lowest of 3 dice is high(roll, 3)")},
    {"max", EXPRESSION_MAX, 2, INT_MAX, N_("max(x, y, ...); a roll's best die is high(roll, 1)")},
    {"abs", EXPRESSION_ABS, 1, 1, N_("abs(x)")},
    {"other", EXPRESSION_OTHER, 1, 1, N_("other(player)")},
    {"sum", EXPRESSION_SUM, 1, 1, N_("sum(roll)")},
    {"count", EXPRESSION_COUNT, 2, 2, N_("count(roll, face), once for each face")},
    {"high", EXPRESSION_HIGH, 2, 2, N_("high(roll, k)")},
    {"most", EXPRESSION_MOST, 1, 1, N_("most(roll)")},
};

bool token_is_function(const Token *token) {
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        found = found || token_is(token, functions[i].name);
    }
    return found;
}

static bool parse_level(Parser *parser, Precedence level, int *expression);

/* Valid until the next node is added. */
static DiceExpression *node(Parser *parser, int index) {
    return &parser->rules->expressions.items[index];
}

static bool add_node(Parser *parser, DiceExpressionKind kind, DicePlace place, int operand,
                     int *index) {
    DiceExpression added = {
        .kind = kind, .place = place, .operand = operand, .sibling = DICE_NONE, .param = DICE_NONE};
    *index = (int)parser->rules->expressions.count;
    return ARRAY_PUSH(&parser->rules->expressions, added) || FAIL_NO_MEMORY(parser->error);
}

static bool parse_nested(Parser *parser, Precedence level, int *expression) {
    if (parser->expression_depth == DICE_MAX_NESTING) {
        return PARSER_FAIL(parser, "expressions nest at most %d deep; put a part in a variable",
                           DICE_MAX_NESTING);
    }
    parser->expression_depth++;
    bool ok = parse_level(parser, level, expression);
    parser->expression_depth--;
    return ok;
}

/* "(a, b, c)", as the operands of a new node. */
static bool parse_list(Parser *parser, DiceExpressionKind kind, DicePlace place, int *list,
                       int *count) {
    if (!parser_expect(parser, "(") || !add_node(parser, kind, place, DICE_NONE, list)) {
        return false;
    }
    int last = DICE_NONE;
    *count = 0;
    do {
        int item;
        if (!parse_nested(parser, LEVEL_OR, &item)) {
            return false;
        }
        *(last == DICE_NONE ? &node(parser, *list)->operand : &node(parser, last)->sibling) = item;
        last = item;
        ++*count;
    } while (parser_accept(parser, ",") && !token_is(parser->token, ")"));
    return parser_expect(parser, ")");
}

static bool parse_call(Parser *parser, int *call) {
    const Token *name = parser->token;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (parser_accept(parser, functions[i].name)) {
            int count;
            if (!parse_list(parser, functions[i].kind, name->place, call, &count)) {
                return false;
            }
            bool named = node(parser, node(parser, *call)->operand)->kind == EXPRESSION_VARIABLE;
            return (count >= functions[i].min_operands && count <= functions[i].max_operands &&
                    (named || functions[i].kind < EXPRESSION_SUM)) ||
                   DICE_FAIL(parser->error, parser->rules, name->place,
                             "'%s' cannot take these values; write %p", name->spelling,
                             PHRASE(functions[i].usage));
        }
    }
    if (parser_find_slip(parser)) {
        return PARSER_FAIL(parser, "unknown function '%s'; %p", name->spelling,
                           PHRASE(parser_find_slip(parser)));
    }
    Suggestion suggestion = {.typed = name->spelling};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        suggestion_offer(&suggestion, functions[i].name);
    }
    return PARSER_FAIL(parser, "unknown function '%s'; %p", name->spelling,
                       suggestion_advice(&suggestion));
}

static bool accept_constant(Parser *parser, int64_t *value) {
    const Token *token = parser->token;
    const DiceParam *param = dice_find_param(parser->rules, token->spelling);
    if (token->kind == TOKEN_NUMBER) {
        *value = token->number;
    } else if (param) {
        *value = param->value;
    } else if (strcmp(token->spelling, "A") == 0) {
        *value = DICE_A;
    } else if (strcmp(token->spelling, "B") == 0) {
        *value = DICE_B;
    } else {
        return false;
    }
    parser->token++;
    return true;
}

static bool parse_value(Parser *parser, int *expression) {
    const Token *token = parser->token;
    if (parser_accept(parser, "(")) {
        return parse_nested(parser, LEVEL_OR, expression) && parser_expect(parser, ")");
    }
    if (token->kind != TOKEN_NUMBER && token->kind != TOKEN_WORD) {
        return parser_refuse(parser, MESSAGE("a value"));
    }
    if (token->kind == TOKEN_WORD && token_is(token + 1, "(")) {
        return parse_call(parser, expression);
    }
    if (parser_accept(parser, "pot")) {
        return add_node(parser, EXPRESSION_POT, token->place, DICE_NONE, expression);
    }
    if (token_is_reserved(token)) {
        return parser_refuse(parser, MESSAGE("a value"));
    }
    int64_t value = 0;
    int variable = 0;
    bool constant = accept_constant(parser, &value);
    if ((!constant && !parser_variable(parser, &variable)) ||
        !add_node(parser, constant ? EXPRESSION_CONSTANT : EXPRESSION_VARIABLE, token->place,
                  DICE_NONE, expression)) {
        return false;
    }
    node(parser, *expression)->value = constant ? value : variable;
    const DiceParam *param = dice_find_param(parser->rules, token->spelling);
    node(parser, *expression)->param =
        (int16_t)(param ? param - parser->rules->params.items : DICE_NONE);
    return true;
}

/* 0 if no relation comes next. */
static int accept_relation(Parser *parser) {
    for (size_t i = 0; i < COUNT_OF(relations); i++) {
        if (parser_accept(parser, relations[i].spelling)) {
            return relations[i].relation;
        }
    }
    return 0;
}

static bool parse_comparison(Parser *parser, int *expression) {
    if (!parse_level(parser, LEVEL_SUM, expression)) {
        return false;
    }
    int first = *expression;
    int last = first;
    for (bool listed = false; !listed;) {
        const Token *sign = parser->token;
        int relation = accept_relation(parser);
        if (!relation) {
            break;
        }
        if (token_is(sign, "not") && !parser_expect(parser, "in")) {
            return false;
        }
        int operand;
        int count;
        listed = sign->kind == TOKEN_WORD;
        if (listed ? !parse_list(parser, EXPRESSION_LIST, sign->place, &operand, &count)
                   : !parse_level(parser, LEVEL_SUM, &operand)) {
            return false;
        }
        node(parser, operand)->relation = (int16_t)relation;
        node(parser, last)->sibling = operand;
        last = operand;
    }
    return last == first ||
           add_node(parser, EXPRESSION_COMPARE, node(parser, first)->place, first, expression);
}

static bool accept_operator(Parser *parser, Precedence level, DiceExpressionKind *kind) {
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (operators[i].level == level && parser_accept(parser, operators[i].spelling)) {
            *kind = operators[i].kind;
            return true;
        }
    }
    return false;
}

static bool parse_prefix(Parser *parser, Precedence level, int *expression) {
    if (level == LEVEL_SIGN && parser_accept(parser, "+")) {
        return parse_nested(parser, level, expression);
    }
    DicePlace place = parser->token->place;
    DiceExpressionKind kind;
    if (accept_operator(parser, level, &kind)) {
        return parse_nested(parser, level, expression) &&
               add_node(parser, kind, place, *expression, expression);
    }
    return level == LEVEL_NOT ? parse_comparison(parser, expression)
                              : parse_value(parser, expression);
}

static bool parse_level(Parser *parser, Precedence level, int *expression) {
    if (level == LEVEL_NOT || level == LEVEL_SIGN) {
        return parse_prefix(parser, level, expression);
    }
    if (!parse_level(parser, level + 1, expression)) {
        return false;
    }
    DiceExpressionKind kind;
    while (accept_operator(parser, level, &kind)) {
        DicePlace place = parser->token[-1].place;
        int left = *expression;
        int right;
        if (!parse_level(parser, level + 1, &right) ||
            !add_node(parser, kind, place, left, expression)) {
            return false;
        }
        node(parser, left)->sibling = right;
    }
    return true;
}

bool parse_expression(Parser *parser, int *expression) {
    return parse_level(parser, LEVEL_OR, expression);
}
