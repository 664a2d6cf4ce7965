/* The lines that are played, and the blocks that they form. */
#include "dice/language/parser.h"

#include "base/suggest.h"

#include <string.h>

static bool parse_block(Parser *parser, int loop, int *first);

/* Valid until the next statement is added. */
static DiceStatement *node(Parser *parser, int index) {
    return &parser->rules->statements.items[index];
}

static bool add_statement(Parser *parser, DiceStatementKind kind, int loop, int *index) {
    const Token *first = parser->tokens.items;
    const Token *last = first + MAX(parser->tokens.count, 2) - 2;
    DiceStatement statement = {.kind = kind, .place = first->place, .loop = loop};
    statement.value = statement.payer = statement.payee = statement.variable = statement.die =
        statement.sibling = statement.body = statement.alternative = statement.when_true =
            statement.next = DICE_NONE;
    statement.text = strndup(first->start, (size_t)(last->end - first->start));
    *index = (int)parser->rules->statements.count;
    if (!statement.text || !ARRAY_PUSH(&parser->rules->statements, statement)) {
        free(statement.text);
        return FAIL_NO_MEMORY(parser->error);
    }
    return true;
}

static bool finish_line(Parser *parser) {
    return parser->token->kind == TOKEN_END ? parser_next_line(parser)
                                            : parser_refuse(parser, MESSAGE("the end of the line"));
}

static bool parse_assignment(Parser *parser, DiceStatement *statement) {
    return parser_variable(parser, &statement->variable) && parser_expect(parser, "=") &&
           parse_expression(parser, &statement->value);
}

/* "2d6" is the expression 2 and the die d6, and a die alone is thrown once. */
static bool parse_roll(Parser *parser, DiceStatement *statement) {
    if (!parser_variable(parser, &statement->variable) || !parser_expect(parser, "=")) {
        return false;
    }
    if (parser->token->kind != TOKEN_WORD || parser->token[1].kind != TOKEN_END) {
        if (!parse_expression(parser, &statement->value)) {
            return false;
        }
        const Token *last = parser->token - 1;
        statement->calculated_count =
            !parser_accept(parser, "of") && last->kind == TOKEN_NUMBER &&
            dice_node(parser->rules, statement->value)->kind != EXPRESSION_CONSTANT;
    }
    bool lacks_die = parser->token->kind == TOKEN_END;
    if (!lacks_die && !parse_die_name(parser, &statement->die)) {
        return false;
    }
    /* Other notations go on after the die, as in 2d6 + 1. */
    return (!lacks_die && parser->token->kind != TOKEN_SIGN) ||
           PARSER_FAIL(parser, "expected a die at the end, as in 2d6 or 2 of red; calculate with "
                               "the roll on a later line");
}

static bool parse_pay(Parser *parser, DiceStatement *statement) {
    return parse_expression(parser, &statement->value) && parser_expect(parser, "from") &&
           parse_expression(parser, &statement->payer) && parser_expect(parser, "to") &&
           parse_expression(parser, &statement->payee);
}

static bool parse_win(Parser *parser, DiceStatement *statement) {
    if (token_is(parser->token, "pot")) {
        return parser_refuse(parser, MESSAGE("a player"));
    }
    return parse_expression(parser, &statement->payee);
}

static bool parse_condition(Parser *parser, DiceStatement *statement) {
    return parse_expression(parser, &statement->value);
}

/* The lines under the `while`, `if`, `elif` or `else` at `head`, and what ends them. */
static bool parse_branches(Parser *parser, int head) {
    const DiceStatement opening = *node(parser, head);
    bool is_loop = opening.kind == STATEMENT_WHILE;
    for (int branch = head;;) {
        int body;
        if (!parse_block(parser, is_loop ? head : opening.loop, &body)) {
            return false;
        }
        node(parser, branch)->body = body;
        if (parser_accept(parser, "end")) {
            return finish_line(parser);
        }
        if (parser->token->kind == TOKEN_END) {
            return DICE_FAIL(parser->error, parser->rules, opening.place,
                             "this '%s' is never closed; add an 'end'", is_loop ? "while" : "if");
        }
        if (is_loop || node(parser, branch)->kind == STATEMENT_ELSE) {
            return PARSER_FAIL(parser, "expected 'end' for the '%s' of line %d, not '%s'",
                               is_loop ? "while" : "else", node(parser, branch)->place.line,
                               parser->token->spelling);
        }
        bool is_else = token_is(parser->token++, "else");
        int added;
        if (!add_statement(parser, is_else ? STATEMENT_ELSE : STATEMENT_ELIF, opening.loop,
                           &added) ||
            !(is_else || parse_condition(parser, node(parser, added))) || !finish_line(parser)) {
            return false;
        }
        node(parser, branch)->alternative = added;
        branch = added;
    }
}

/* A keyword starts either a declaration or a statement. */
typedef struct Keyword {
    const char *spelling;
    bool (*declare)(Parser *parser);
    DiceStatementKind kind;
    bool (*parse)(Parser *parser, DiceStatement *statement);
} Keyword;

static const Keyword assignment = {.kind = STATEMENT_ASSIGN, .parse = parse_assignment};

static const Keyword keywords[] = {
    {"title", .declare = parse_title},
    {"rules", .declare = parse_rules_text},
    {"param", .declare = parse_param},
    {"die", .declare = parse_die},
    {"roll", .kind = STATEMENT_ROLL, .parse = parse_roll},
    {"if", .kind = STATEMENT_IF, .parse = parse_condition},
    {"while", .kind = STATEMENT_WHILE, .parse = parse_condition},
    {"pay", .kind = STATEMENT_PAY, .parse = parse_pay},
    {"win", .kind = STATEMENT_WIN, .parse = parse_win},
    {"stop", .kind = STATEMENT_STOP},
};

static const char *const block_ends[] = {"elif", "else", "end"};

DiceRole keyword_role(const Token *token) {
    for (const Keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords); keyword++) {
        if (token_is(token, keyword->spelling)) {
            return keyword->declare                   ? ROLE_DECLARATION
                   : keyword->kind >= STATEMENT_WHILE ? ROLE_BLOCK_START
                                                      : ROLE_KEYWORD;
        }
    }
    for (size_t i = 0; i < COUNT_OF(block_ends); i++) {
        if (token_is(token, block_ends[i])) {
            return token_is(token, "end") ? ROLE_BLOCK_END : ROLE_BRANCH;
        }
    }
    return ROLE_OTHER;
}

static bool parse_keyword(Parser *parser, const Keyword **keyword) {
    if (parser->token->kind != TOKEN_WORD) {
        return parser_refuse(parser, MESSAGE("a keyword or a variable"));
    }
    if (token_is(parser->token + 1, "=")) {
        *keyword = &assignment;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (parser_accept(parser, keywords[i].spelling)) {
            *keyword = &keywords[i];
            return true;
        }
    }
    const char *name = parser->token->spelling;
    if (parser_find_slip(parser)) {
        return PARSER_FAIL(parser, "unknown statement '%s'; %p", name,
                           PHRASE(parser_find_slip(parser)));
    }
    if (parser->token[1].kind == TOKEN_SIGN &&
        (token_is(parser->token + 2, "=") || token_is(parser->token + 2, "+"))) {
        return PARSER_FAIL(parser, "write this out, as in: %s = %s + 1", name, name);
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        suggestion_offer(&suggestion, keywords[i].spelling);
    }
    for (size_t i = 0; i < COUNT_OF(block_ends); i++) {
        suggestion_offer(&suggestion, block_ends[i]);
    }
    return PARSER_FAIL(parser,
                       suggestion.nearest[0]
                           ? N_("unknown statement '%s'; %p")
                           : N_("unknown statement '%s'; write 'name = value', or %p"),
                       name, suggestion_advice(&suggestion));
}

/* One line, with its block if it opens one. A declaration leaves `index` alone. */
static bool parse_line(Parser *parser, int loop, int *index) {
    const Keyword *keyword = &assignment;
    DicePlace place = parser->token->place;
    if (!parse_keyword(parser, &keyword)) {
        return false;
    }
    if (keyword->declare && parser->block_depth > 0) {
        return DICE_FAIL(parser->error, parser->rules, place,
                         "'%s' holds for the whole game; move it out of the block",
                         keyword->spelling);
    }
    if (keyword->declare) {
        return keyword->declare(parser) && finish_line(parser);
    }
    if (!add_statement(parser, keyword->kind, loop, index) ||
        (keyword->parse && !keyword->parse(parser, node(parser, *index))) || !finish_line(parser)) {
        return false;
    }
    if (keyword->kind != STATEMENT_IF && keyword->kind != STATEMENT_WHILE) {
        return true;
    }
    if (++parser->block_depth > DICE_MAX_NESTING) {
        return DICE_FAIL(parser->error, parser->rules, place, "blocks nest at most %d deep",
                         DICE_MAX_NESTING);
    }
    bool ok = parse_branches(parser, *index);
    parser->block_depth--;
    return ok;
}

static bool at_block_end(const Parser *parser) {
    bool found = parser->token->kind == TOKEN_END;
    for (size_t i = 0; i < COUNT_OF(block_ends); i++) {
        found = found || token_is(parser->token, block_ends[i]);
    }
    return found;
}

static bool parse_block(Parser *parser, int loop, int *first) {
    *first = DICE_NONE;
    for (int last = DICE_NONE; !at_block_end(parser);) {
        int added = DICE_NONE;
        if (!parse_line(parser, loop, &added)) {
            return false;
        }
        if (added != DICE_NONE) {
            *(last == DICE_NONE ? first : &node(parser, last)->sibling) = added;
            last = added;
        }
    }
    return true;
}

static int or_else(int statement, int fallback) {
    return statement == DICE_NONE ? fallback : statement;
}

/* Builds the control-flow graph of a block, after which the game goes on at `after`. */
static void link_block(DiceStatement *statements, int first, int after) {
    for (int at = first; at != DICE_NONE; at = statements[at].sibling) {
        int following = or_else(statements[at].sibling, after);
        int after_body = statements[at].kind == STATEMENT_WHILE ? at : following;
        for (int branch = at; branch != DICE_NONE; branch = statements[branch].alternative) {
            DiceStatement *statement = &statements[branch];
            statement->when_true = or_else(statement->body, after_body);
            statement->next = or_else(statement->alternative, following);
            link_block(statements, statement->body, after_body);
        }
    }
}

bool parse_file(Parser *parser) {
    int first;
    int stop;
    if (!parser_next_line(parser) || !parse_block(parser, DICE_NONE, &first)) {
        return false;
    }
    if (parser->token->kind != TOKEN_END) {
        return PARSER_FAIL(parser, "this '%s' has no open block; remove it, or an 'end' above it",
                           parser->token->spelling);
    }
    if (first == DICE_NONE) {
        return FAIL_AT(parser->error, parser->rules->file, 0,
                       "there is nothing to play; 'gridtown show craps' prints an example");
    }
    if (!add_statement(parser, STATEMENT_STOP, DICE_NONE, &stop)) {
        return false;
    }
    node(parser, stop)->place = (DicePlace){parser->last_line, 1};
    link_block(parser->rules->statements.items, first, stop);
    return true;
}
