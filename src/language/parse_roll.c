/* What a `roll` throws: dice of one kind, as in 2d6 or n of red, or a mix, as in d(n) - d4 + 1. */
#include "language/parser.h"

#include <string.h>

static bool joins_parts(const Token *token) {
    return token_is(token, "+") || token_is(token, "-");
}

/* As in d(n), unless a def has that name. */
static bool starts_computed_die(const Parser *parser, const Token *token) {
    return (token_is(token, "d") || token_is(token, "w")) && token_is(token + 1, "(") &&
           !parser_find_def(parser, token->spelling);
}

static bool names_die(const Parser *parser, const Token *token) {
    bool found = is_plain_die(token->spelling);
    for (size_t i = 0; i < parser->program->dice.count && token->kind == TOKEN_WORD; i++) {
        found = found || strcmp(parser->program->dice.items[i].name.text, token->spelling) == 0;
    }
    return found;
}

bool parser_sees_dice(const Parser *parser) {
    bool found = false;
    for (const Token *token = parser->token; token->kind != TOKEN_END && !found; token++) {
        found = token_is(token, "of") || starts_computed_die(parser, token) ||
                (names_die(parser, token) && !token_is(token + 1, "(") &&
                 !parser_owns_name(parser, token->spelling));
    }
    return found;
}

/* Whether a die comes next with no number before it. In `red + 1 of d6`, a variable of that name
 * is meant if there is one. */
static bool at_single_die(const Parser *parser, bool is_first) {
    const Token *token = parser->token;
    if (token->kind != TOKEN_WORD || (token[1].kind != TOKEN_END && !joins_parts(token + 1))) {
        return starts_computed_die(parser, token);
    }
    const Token *last = &parser->tokens.items[parser->tokens.count - 2];
    bool may_be_count = is_first && last->kind == TOKEN_WORD && !joins_parts(last - 1) &&
                        parser_owns_name(parser, token->spelling);
    return (is_first && token == last) || (names_die(parser, token) && !may_be_count);
}

/* `sides` is the expression in d(n), and else NO_NODE. */
static bool parse_thrown_die(Parser *parser, int *die, int *sides) {
    *sides = NO_NODE;
    if (!starts_computed_die(parser, parser->token)) {
        return parse_die_name(parser, die);
    }
    parser->token += 2;
    *die = (int)parser->program->dice.count;
    DiceDie computed = {.sides = DICE_MAX_SIDES, .is_computed = true};
    return (ARRAY_PUSH(&parser->program->dice, computed) || FAIL_NO_MEMORY(parser->error)) &&
           parse_expression(parser, sides) && parser_expect(parser, ")");
}

/* `count` is NO_NODE for a single die. */
static bool add_dice(Parser *parser, Location place, int count, int die, int sides, int *part) {
    if ((count == NO_NODE && !parser_add_leaf(parser, EXPRESSION_CONSTANT, place, 1, &count)) ||
        !parser_add_node(parser, EXPRESSION_DICE, place, count, part)) {
        return false;
    }
    parser_node(parser, count)->sibling = sides;
    parser_node(parser, *part)->value = die;
    return true;
}

/* Each mention of a plain die makes a new one, so that one can be changed. */
static bool subtract_die(Parser *parser, Location place, int die) {
    DiceDie *self = &parser->program->dice.items[die];
    self->is_subtracted = self->faces.count == 0;
    return self->is_subtracted ||
           PROGRAM_FAIL(parser->error, parser->program, place,
                        "a declared die can only be added; give it negative faces");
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
        int sides;
        return parse_thrown_die(parser, &die, &sides) &&
               (token_is(sign, "+") || subtract_die(parser, sign->place, die)) &&
               add_dice(parser, sign->place, *part, die, sides, part);
    }
    /* An actor remembers only the faces of a roll. */
    if (!parser->program->dialect->is_game) {
        return PROGRAM_FAIL(parser->error, parser->program, sign->place,
                            "a script adds only dice to a roll; calculate with it on a later line");
    }
    return token_is(sign, "+") ||
           parser_add_node(parser, EXPRESSION_NEGATE, sign->place, *part, part);
}

static bool parse_mix(Parser *parser, Statement *statement, int sides) {
    int last;
    if (!add_dice(parser, statement->place, statement->value, statement->die, sides, &last) ||
        !parser_add_node(parser, EXPRESSION_MIX, statement->place, last, &statement->value)) {
        return false;
    }
    for (int part; joins_parts(parser->token); last = part) {
        if (!parse_part(parser, &part)) {
            return false;
        }
        parser_node(parser, last)->sibling = part;
        parser->program->variables.items[statement->variable].is_pool |=
            parser_node(parser, part)->kind == EXPRESSION_DICE;
    }
    return true;
}

/* "2d6" is the expression 2 and the die d6, and a die alone is thrown once. */
bool parse_dice(Parser *parser, Statement *statement) {
    if (!at_single_die(parser, true)) {
        if (!parse_expression(parser, &statement->value)) {
            return false;
        }
        const Expression *count = parser_node(parser, statement->value);
        const Token *last = parser->token - 1;
        statement->calculated_count = !parser_accept(parser, "of") && last->kind == TOKEN_NUMBER &&
                                      count->kind != EXPRESSION_CONSTANT;
        parser->program->variables.items[statement->variable].is_pool |=
            count->kind != EXPRESSION_CONSTANT || count->value != 1 || count->param != NO_NODE;
    }
    bool lacks_die = parser->token->kind == TOKEN_END;
    int sides;
    if (!lacks_die && (!parse_thrown_die(parser, &statement->die, &sides) ||
                       ((joins_parts(parser->token) || sides != NO_NODE) &&
                        !parse_mix(parser, statement, sides)))) {
        return false;
    }
    return (!lacks_die && parser->token->kind != TOKEN_SIGN) ||
           PARSER_FAIL(parser, "expected dice first and then what is added, as in 2d6 + 1 or 2 of "
                               "red; calculate anything else on a later line");
}

bool parse_roll(Parser *parser, Statement *statement) {
    return parser_variable(parser, &statement->variable) && parser_expect(parser, "=") &&
           parse_dice(parser, statement);
}
