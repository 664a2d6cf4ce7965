/* Recursive descent, with one level for each precedence from the lowest to the highest. */
#include "language/parser.h"

#include "base/text.h"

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
    ExpressionKind kind;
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
    {"==", ORDER_EQUAL},  {"!=", ORDER_LESS | ORDER_GREATER},  {"<", ORDER_LESS},
    {">", ORDER_GREATER}, {"<=", ORDER_LESS | ORDER_EQUAL},    {">=", ORDER_GREATER | ORDER_EQUAL},
    {"in", ORDER_EQUAL},  {"not", ORDER_LESS | ORDER_GREATER},
};

static bool parse_level(Parser *parser, Precedence level, int *expression);
static bool parse_value(Parser *parser, int *expression);

bool parser_add_node(Parser *parser, ExpressionKind kind, Location place, int operand, int *index) {
    Expression added = {
        .kind = kind, .place = place, .operand = operand, .sibling = NO_NODE, .param = NO_NODE};
    *index = (int)parser->program->expressions.count;
    return ARRAY_PUSH(&parser->program->expressions, added) || FAIL_NO_MEMORY(parser->error);
}

bool parser_add_leaf(Parser *parser, ExpressionKind kind, Location place, int64_t value,
                     int *index) {
    if (!parser_add_node(parser, kind, place, NO_NODE, index)) {
        return false;
    }
    parser_node(parser, *index)->value = value;
    return true;
}

static bool parse_nested(Parser *parser, Precedence level, int *expression) {
    if (parser->expression_depth == PROGRAM_MAX_NESTING) {
        return PARSER_FAIL(parser, "expressions nest at most %d deep; put a part in a variable",
                           PROGRAM_MAX_NESTING);
    }
    parser->expression_depth++;
    bool ok = parse_level(parser, level, expression);
    parser->expression_depth--;
    return ok;
}

/* What stands in brackets, where a comma may have another meaning than outside. */
static bool parse_inside(Parser *parser, bool commas_separate, int *expression) {
    bool outside = parser->commas_separate;
    parser->commas_separate = commas_separate;
    bool ok = parse_nested(parser, LEVEL_OR, expression);
    parser->commas_separate = outside;
    return ok;
}

void parser_add_operand(Parser *parser, int parent, int *last, int operand) {
    *(*last == NO_NODE ? &parser_node(parser, parent)->operand
                       : &parser_node(parser, *last)->sibling) = operand;
    *last = operand;
}

bool parse_list(Parser *parser, ExpressionKind kind, Location place, int *list, int *count) {
    bool square = kind == EXPRESSION_LIST && token_is(parser->token, "[");
    const char *closing = square ? "]" : ")";
    if (!parser_expect(parser, square ? "[" : "(") ||
        !parser_add_node(parser, kind, place, NO_NODE, list)) {
        return false;
    }
    int last = NO_NODE;
    *count = 0;
    if ((square || kind == EXPRESSION_CALL) && parser_accept(parser, closing)) {
        return true;
    }
    do {
        int item;
        if (!parse_inside(parser, true, &item)) {
            return false;
        }
        parser_add_operand(parser, *list, &last, item);
        ++*count;
    } while (parser_accept(parser, ",") && !token_is(parser->token, closing));
    return parser_expect(parser, closing);
}

bool parse_inspected(Parser *parser, int *expression) {
    Location place = parser->token->place;
    int variable;
    if (!parser_variable(parser, &variable) ||
        !parser_add_leaf(parser, EXPRESSION_VARIABLE, place, variable, expression)) {
        return false;
    }
    parser->program->variables.items[variable].is_inspected = true;
    return true;
}

bool parse_items(Parser *parser, int *expression) {
    const Token *token = parser->token;
    if (token->kind != TOKEN_WORD) {
        return parse_list(parser, EXPRESSION_LIST, token->place, expression, &(int){0});
    }
    bool is_call = token_is(token + 1, "(");
    if (is_call && !parser_find_def(parser, token->spelling)) {
        return parser_refuse(parser, MESSAGE("a list"));
    }
    return is_call ? parse_value(parser, expression) : parse_inspected(parser, expression);
}

/* list[i] */
static bool parse_item(Parser *parser, int *expression) {
    Location place = parser->token->place;
    int list;
    int index;
    if (!parse_inspected(parser, &list) || !parser_expect(parser, "[") ||
        !parse_nested(parser, LEVEL_OR, &index) || !parser_expect(parser, "]")) {
        return false;
    }
    parser_node(parser, list)->sibling = index;
    return parser_add_node(parser, EXPRESSION_ITEM, place, list, expression);
}

/* A param, a constant of the dialect, or else a variable. */
static bool parse_name(Parser *parser, int *expression) {
    const Program *program = parser->program;
    const Token *token = parser->token;
    const Param *param = program_find_param(program, token->spelling);
    int word = parser_find_value(parser, token->spelling);
    if (!param && word < 0) {
        int variable;
        return parser_variable(parser, &variable) &&
               parser_add_leaf(parser, EXPRESSION_VARIABLE, token->place, variable, expression);
    }
    parser->token++;
    int64_t value = param ? param->value : dialect_word(program->dialect, word)->id;
    if (!parser_add_leaf(parser, EXPRESSION_CONSTANT, token->place, value, expression)) {
        return false;
    }
    parser_node(parser, *expression)->param =
        (int16_t)(param ? param - program->params.items : NO_NODE);
    return true;
}

static bool asks_equality(const Token *token) {
    return token_is(token, "==") || token_is(token, "!=");
}

/* Whether the number goes on as in 0,80. It does not in `r == 5,6`, which is meant as a choice. */
static bool has_decimal_comma(const Parser *parser) {
    const Token *number = parser->token;
    return parser->program->dialect->is_game && !parser->commas_separate &&
           token_is(number + 1, ",") && number[2].kind == TOKEN_NUMBER &&
           number[2].start == number->end + 1 &&
           !(number > parser->tokens.items && asks_equality(number - 1));
}

static bool parse_number(Parser *parser, int *expression) {
    Token number = *parser->token;
    if (has_decimal_comma(parser)) {
        char text[2 * IDENTIFIER_SIZE];
        parser->token += 2;
        text_format(text, sizeof text, "%s,%s", number.spelling, parser->token->spelling);
        if (!amount_read(text, &number.number, &number.scale, parser->error)) {
            program_locate(parser->error, parser->program, number.place);
            return false;
        }
    }
    parser->token++;
    if (!parser_add_leaf(parser, EXPRESSION_CONSTANT, number.place, number.number, expression)) {
        return false;
    }
    for (; number.scale > 1; number.scale /= 10) {
        parser_node(parser, *expression)->offset++;
    }
    return true;
}

static bool parse_value(Parser *parser, int *expression) {
    const Token *token = parser->token;
    *expression = NO_NODE;
    if (parser_accept(parser, "(")) {
        /* In `x == (1,2)` and among faces, two numbers are meant, so the comma is refused. */
        const Token *first = parser->tokens.items;
        bool lists = token > first && (asks_equality(token - 1) || token_is(first, "die"));
        return parse_inside(parser, lists, expression) && parser_expect(parser, ")");
    }
    if (token_is(token, "[")) {
        return parse_items(parser, expression);
    }
    if (token->kind != TOKEN_WORD) {
        return token->kind == TOKEN_NUMBER ? parse_number(parser, expression)
                                           : parser_refuse(parser, MESSAGE("a value"));
    }
    if (token_is(token + 1, "(")) {
        return parse_named_call(parser, expression);
    }
    if (token_is(token + 1, "[")) {
        return parse_item(parser, expression);
    }
    const Dialect *dialect = parser->program->dialect;
    int word = parser_find_value(parser, token->spelling);
    if (word >= 0 && dialect_word(dialect, word)->kind == WORD_SENSE) {
        return parse_host_word(parser, word, expression);
    }
    if (dialect->is_game && parser_accept(parser, "pot")) {
        return parser_add_node(parser, EXPRESSION_POT, token->place, NO_NODE, expression);
    }
    return token_is_reserved(dialect, token) ? parser_refuse(parser, MESSAGE("a value"))
                                             : parse_name(parser, expression);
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

/* `x in list` is count(list, x) != 0. This puts that count in place of x, and gives the 0. */
static bool parse_membership(Parser *parser, int *left, int *zero) {
    Location place = parser->token->place;
    int list;
    if (!parse_inspected(parser, &list)) {
        return false;
    }
    parser_node(parser, list)->sibling = *left;
    return parser_add_node(parser, EXPRESSION_COUNT, place, list, left) &&
           parser_add_leaf(parser, EXPRESSION_CONSTANT, place, 0, zero);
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
        if (listed && last == first && parser->token->kind == TOKEN_WORD) {
            if (!parse_membership(parser, &first, &operand)) {
                return false;
            }
            last = first;
            relation ^= ANY_ORDER;
        } else if (listed ? !parse_list(parser, EXPRESSION_LIST, sign->place, &operand, &count)
                          : !parse_level(parser, LEVEL_SUM, &operand)) {
            return false;
        }
        if (!listed && parser_node(parser, operand)->kind == EXPRESSION_LIST) {
            return PROGRAM_FAIL(parser->error, parser->program, sign->place,
                                "a list cannot be compared; ask whether a number is 'in' it");
        }
        parser_node(parser, operand)->relation = (uint8_t)relation;
        parser_node(parser, last)->sibling = operand;
        last = operand;
    }
    return last == first || parser_add_node(parser, EXPRESSION_COMPARE,
                                            parser_node(parser, first)->place, first, expression);
}

static bool accept_operator(Parser *parser, Precedence level, ExpressionKind *kind) {
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (operators[i].level == level && parser_accept(parser, operators[i].spelling)) {
            *kind = operators[i].kind;
            return true;
        }
    }
    return false;
}

/* As in mathematics, -2 ** 2 is -(2 ** 2), and 2 ** 3 ** 2 is 2 ** (3 ** 2). */
static bool parse_power(Parser *parser, int *expression) {
    if (!parse_value(parser, expression)) {
        return false;
    }
    Location place = parser->token->place;
    int exponent = NO_NODE;
    if (!parser_accept(parser, "**")) {
        return true;
    }
    if (!parse_nested(parser, LEVEL_SIGN, &exponent)) {
        return false;
    }
    parser_node(parser, *expression)->sibling = exponent;
    return parser_add_node(parser, EXPRESSION_POWER, place, *expression, expression);
}

static bool parse_prefix(Parser *parser, Precedence level, int *expression) {
    if (level == LEVEL_SIGN && parser_accept(parser, "+")) {
        return parse_nested(parser, level, expression);
    }
    Location place = parser->token->place;
    ExpressionKind kind;
    if (accept_operator(parser, level, &kind)) {
        return parse_nested(parser, level, expression) &&
               parser_add_node(parser, kind, place, *expression, expression);
    }
    return level == LEVEL_NOT ? parse_comparison(parser, expression)
                              : parse_power(parser, expression);
}

static bool parse_level(Parser *parser, Precedence level, int *expression) {
    if (level == LEVEL_NOT || level == LEVEL_SIGN) {
        return parse_prefix(parser, level, expression);
    }
    if (!parse_level(parser, level + 1, expression)) {
        return false;
    }
    ExpressionKind kind;
    while (accept_operator(parser, level, &kind)) {
        Location place = parser->token[-1].place;
        int left = *expression;
        int right = NO_NODE;
        if (!parse_level(parser, level + 1, &right) ||
            !parser_add_node(parser, kind, place, left, expression)) {
            return false;
        }
        parser_node(parser, left)->sibling = right;
    }
    return true;
}

bool parse_expression(Parser *parser, int *expression) {
    return parse_level(parser, LEVEL_OR, expression);
}

bool parse_inner_expression(Parser *parser, int *expression) {
    return parse_nested(parser, LEVEL_OR, expression);
}

bool parse_product(Parser *parser, int *expression) {
    return parse_level(parser, LEVEL_PRODUCT, expression);
}
