/* What a `roll` throws: dice of one kind, as in 2d6 or n of red, or a mix, as in d4 + 2d6 + 1. */
#include "language/parser.h"

#include <string.h>

/* Valid until the next node is added. */
static Expression *node(Parser *parser, int index) {
    return &parser->program->expressions.items[index];
}

static bool joins_parts(const Token *token) {
    return token_is(token, "+") || token_is(token, "-");
}

/* Whether a die comes next with no number before it. In `red + 1 of d6`, a variable of that name
 * is meant if there is one. */
static bool at_single_die(const Parser *parser, bool is_first) {
    const Token *token = parser->token;
    if (token->kind != TOKEN_WORD || (token[1].kind != TOKEN_END && !joins_parts(token + 1))) {
        return false;
    }
    bool is_die = is_plain_die(token->spelling);
    for (size_t i = 0; i < parser->program->dice.count; i++) {
        is_die = is_die || strcmp(parser->program->dice.items[i].name.text, token->spelling) == 0;
    }
    const Token *last = &parser->tokens.items[parser->tokens.count - 2];
    bool may_be_count = is_first && last->kind == TOKEN_WORD && !joins_parts(last - 1) &&
                        parser_owns_name(parser, token->spelling);
    return (is_first && token == last) || (is_die && !may_be_count);
}

/* `count` is NO_NODE for a single die. */
static bool add_dice(Parser *parser, SourcePlace place, int count, int die, int *part) {
    if (count == NO_NODE) {
        if (!parser_add_node(parser, EXPRESSION_CONSTANT, place, NO_NODE, &count)) {
            return false;
        }
        node(parser, count)->value = 1;
    }
    if (!parser_add_node(parser, EXPRESSION_DICE, place, count, part)) {
        return false;
    }
    node(parser, *part)->value = die;
    return true;
}

/* A sign, and then more dice or a number. */
static bool parse_part(Parser *parser, int *part) {
    const Token *sign = parser->token++;
    *part = NO_NODE;
    if (!at_single_die(parser, false) && !parse_product(parser, part)) {
        return false;
    }
    if (parser_accept(parser, "of") || parser->token->kind == TOKEN_WORD) {
        int die;
        return token_is(sign, "-")
                   ? PARSER_FAIL(parser, "dice can only be added; for a difference, roll them on "
                                         "a line of their own and subtract that")
                   : parse_die_name(parser, &die) &&
                         add_dice(parser, sign->place, *part, die, part);
    }
    /* An actor remembers only the faces of a roll. */
    if (!parser->program->dialect->is_game) {
        return PROGRAM_FAIL(parser->error, parser->program, sign->place,
                            "a script adds only dice to a roll; calculate with it on a later line");
    }
    return token_is(sign, "+") ||
           parser_add_node(parser, EXPRESSION_NEGATE, sign->place, *part, part);
}

static bool parse_mix(Parser *parser, Statement *statement) {
    int last;
    if (!add_dice(parser, statement->place, statement->value, statement->die, &last) ||
        !parser_add_node(parser, EXPRESSION_MIX, statement->place, last, &statement->value)) {
        return false;
    }
    for (int part; joins_parts(parser->token); last = part) {
        if (!parse_part(parser, &part)) {
            return false;
        }
        node(parser, last)->sibling = part;
    }
    return true;
}

/* "2d6" is the expression 2 and the die d6, and a die alone is thrown once. */
bool parse_roll(Parser *parser, Statement *statement) {
    if (!parser_variable(parser, &statement->variable) || !parser_expect(parser, "=")) {
        return false;
    }
    if (!at_single_die(parser, true)) {
        if (!parse_expression(parser, &statement->value)) {
            return false;
        }
        const Token *last = parser->token - 1;
        statement->calculated_count = !parser_accept(parser, "of") && last->kind == TOKEN_NUMBER &&
                                      node(parser, statement->value)->kind != EXPRESSION_CONSTANT;
    }
    bool lacks_die = parser->token->kind == TOKEN_END;
    if (!lacks_die && (!parse_die_name(parser, &statement->die) ||
                       (joins_parts(parser->token) && !parse_mix(parser, statement)))) {
        return false;
    }
    const Expression *count = statement->value == NO_NODE ? NULL : node(parser, statement->value);
    parser->program->variables.items[statement->variable].is_pool |=
        count &&
        (count->kind != EXPRESSION_CONSTANT || count->value != 1 || count->param != NO_NODE);
    return (!lacks_die && parser->token->kind != TOKEN_SIGN) ||
           PARSER_FAIL(parser, "expected dice first and then what is added, as in 2d6 + 1 or 2 of "
                               "red; calculate anything else on a later line");
}
