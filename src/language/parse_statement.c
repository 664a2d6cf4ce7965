/* The lines that are played, and the blocks that they form. */
#include "language/parser.h"

#include "base/suggest.h"

#include <string.h>

static bool parse_block(Parser *parser, int loop, int *first);

static bool add_statement(Parser *parser, StatementKind kind, int loop, int *index) {
    const Token *first = parser->tokens.items;
    const Token *last = first + MAX(parser->tokens.count, 2) - 2;
    Statement statement = program_blank_statement(kind, first->place, loop);
    statement.def = parser->def;
    statement.text = strndup(first->start, (size_t)(last->end - first->start));
    *index = (int)parser->program->written.count;
    if (!statement.text || !ARRAY_PUSH(&parser->program->written, statement)) {
        free(statement.text);
        return FAIL_NO_MEMORY(parser->error);
    }
    return true;
}

static bool finish_line(Parser *parser) {
    return parser->token->kind == TOKEN_END ? parser_next_line(parser)
                                            : parser_refuse(parser, MESSAGE("the end of the line"));
}

static bool parse_assignment(Parser *parser, Statement *statement) {
    if (!parser_variable(parser, &statement->variable) || !parser_expect(parser, "=") ||
        !parse_expression(parser, &statement->value)) {
        return false;
    }
    parser->program->variables.items[statement->variable].is_list |=
        parser_node(parser, statement->value)->kind == EXPRESSION_LIST;
    return true;
}

/* A change to a list is an assignment of the changed list. `index` and `item` may be NO_NODE. */
static bool change_list(Parser *parser, Statement *statement, ExpressionKind kind, int list,
                        int index, int item) {
    statement->variable = (int)parser_node(parser, list)->value;
    parser->program->variables.items[statement->variable].is_list = true;
    parser_node(parser, list)->sibling = index == NO_NODE ? item : index;
    if (index != NO_NODE) {
        parser_node(parser, index)->sibling = item;
    }
    return parser_add_node(parser, kind, statement->place, list, &statement->value);
}

static bool parse_index(Parser *parser, int *list, int *index) {
    return parse_inspected(parser, list) && parser_expect(parser, "[") &&
           parse_expression(parser, index) && parser_expect(parser, "]");
}

static bool parse_replace(Parser *parser, Statement *statement) {
    int list;
    int index;
    int item;
    return parse_index(parser, &list, &index) && parser_expect(parser, "=") &&
           parse_expression(parser, &item) &&
           change_list(parser, statement, EXPRESSION_REPLACE, list, index, item);
}

static bool parse_append(Parser *parser, Statement *statement) {
    int list;
    int item;
    return parse_expression(parser, &item) && parser_expect(parser, "to") &&
           parse_inspected(parser, &list) &&
           change_list(parser, statement, EXPRESSION_APPEND, list, NO_NODE, item);
}

static bool parse_remove(Parser *parser, Statement *statement) {
    int list;
    int index;
    return parse_index(parser, &list, &index) &&
           change_list(parser, statement, EXPRESSION_REMOVE, list, index, NO_NODE);
}

static bool parse_for(Parser *parser, Statement *statement) {
    if (!parser_own_variable(parser, &statement->variable)) {
        return false;
    }
    if (parser_accept(parser, "in")) {
        statement->kind = STATEMENT_FOR_EACH;
        return parse_items(parser, &statement->value);
    }
    int first;
    int last;
    if (!parser_expect(parser, "=") || !parse_expression(parser, &first) ||
        !parser_expect(parser, "to") || !parse_expression(parser, &last)) {
        return false;
    }
    parser_node(parser, first)->sibling = last;
    return parser_add_node(parser, EXPRESSION_LIST, statement->place, first, &statement->value);
}

static bool parse_break(Parser *parser, Statement *statement) {
    return statement->loop != NO_NODE ||
           PROGRAM_FAIL(parser->error, parser->program, statement->place,
                        "'break' leaves a loop, and there is none around it");
}

static bool parse_return(Parser *parser, Statement *statement) {
    if (parser->def == NO_NODE) {
        return PROGRAM_FAIL(parser->error, parser->program, statement->place,
                            "'return' leaves a def, and there is none around it");
    }
    return parser->token->kind == TOKEN_END || parse_expression(parser, &statement->value);
}

static bool parse_parameters(Parser *parser, const Statement *head, Def *def) {
    if (!parser_expect(parser, "(")) {
        return false;
    }
    while (!token_is(parser->token, ")") && (def->parameters == 0 || parser_accept(parser, ","))) {
        Location place = parser->token->place;
        int variable;
        if (!parser_own_variable(parser, &variable)) {
            return false;
        }
        if (variable != head->index + def->parameters ||
            ++def->parameters > PROGRAM_MAX_PARAMETERS) {
            return PROGRAM_FAIL(parser->error, parser->program, place,
                                "a def takes at most %d values, each with a name of its own",
                                PROGRAM_MAX_PARAMETERS);
        }
    }
    return parser_expect(parser, ")");
}

/* These keywords leave their names to a def. */
static bool can_be_hidden(const Token *token) {
    return token_is(token, "show") || token_is(token, "players");
}

static bool parse_def(Parser *parser, Statement *statement) {
    const Dialect *dialect = parser->program->dialect;
    const Token *name = parser->token;
    if (parser->block_depth > 0) {
        return PROGRAM_FAIL(
            parser->error, parser->program, statement->place,
            "a def cannot stand inside a block; move it above, or add a missing 'end'");
    }
    if (token_is_fixed_function(name) ||
        (keyword_role(dialect, name) != ROLE_OTHER && !can_be_hidden(name) &&
         dialect_find_statement(dialect, name->spelling) < 0) ||
        parser_find_def(parser, name->spelling)) {
        return PARSER_FAIL(parser, "'%s' has a meaning of its own; choose another name",
                           name->spelling);
    }
    Def def = {.statement = (int)parser->program->written.count - 1};
    parser->def = def.statement;
    statement->index = (int)parser->program->variables.count;
    return parser_name(parser, &def.name) && parse_parameters(parser, statement, &def) &&
           (ARRAY_PUSH(&parser->defs, def) || FAIL_NO_MEMORY(parser->error));
}

/* Whether a block can be left at its bottom. */
static bool can_complete(Parser *parser, int first);

static bool can_pass(Parser *parser, int at) {
    const Statement *self = parser_statement(parser, at);
    if (self->kind == STATEMENT_WHILE) {
        const Expression *condition = parser_node(parser, self->value);
        bool ends = condition->kind != EXPRESSION_CONSTANT || !condition->value;
        for (int i = at; (size_t)i < parser->program->written.count; i++) {
            ends |= parser_statement(parser, i)->kind == STATEMENT_BREAK &&
                    parser_statement(parser, i)->loop == at;
        }
        return ends;
    }
    if (self->kind != STATEMENT_IF) {
        return self->kind != STATEMENT_RETURN && self->kind != STATEMENT_WIN &&
               self->kind != STATEMENT_STOP;
    }
    for (; !can_complete(parser, self->body); self = parser_statement(parser, self->alternative)) {
        if (self->alternative == NO_NODE) {
            return self->kind != STATEMENT_ELSE;
        }
    }
    return true;
}

static bool can_complete(Parser *parser, int first) {
    while (first != NO_NODE && can_pass(parser, first)) {
        first = parser_statement(parser, first)->sibling;
    }
    return first == NO_NODE;
}

static void finish_def(Parser *parser) {
    Def *def = &parser->defs.items[parser->defs.count - 1];
    def->has_result = !can_complete(parser, parser_statement(parser, def->statement)->body);
    for (int at = def->statement; (size_t)at < parser->program->written.count; at++) {
        def->has_result &= parser_statement(parser, at)->kind != STATEMENT_RETURN ||
                           parser_statement(parser, at)->value != NO_NODE;
    }
    parser->def = NO_NODE;
}

static bool parse_call(Parser *parser, Statement *statement) {
    return parse_def_call(parser, parser_find_def(parser, parser->token->spelling),
                          &statement->value);
}

static bool parse_host_statement(Parser *parser, Statement *statement) {
    const Dialect *dialect = parser->program->dialect;
    int word = dialect_find_statement(dialect, parser->token->spelling);
    statement->kind =
        dialect_word(dialect, word)->kind == WORD_ACTION ? STATEMENT_ACTION : STATEMENT_EFFECT;
    return parse_host_word(parser, word, &statement->value);
}

static bool parse_pay(Parser *parser, Statement *statement) {
    return parse_expression(parser, &statement->value) && parser_expect(parser, "from") &&
           parse_expression(parser, &statement->payer) && parser_expect(parser, "to") &&
           parse_expression(parser, &statement->payee);
}

static bool parse_win(Parser *parser, Statement *statement) {
    if (token_is(parser->token, "pot")) {
        return parser_refuse(parser, MESSAGE("a player"));
    }
    return parse_expression(parser, &statement->payee);
}

static bool parse_condition(Parser *parser, Statement *statement) {
    return parse_expression(parser, &statement->value);
}

/* The lines under the statement at `head`, which starts with `keyword`, and what ends them. */
static bool parse_branches(Parser *parser, int head, const char *keyword) {
    const Statement opening = *parser_statement(parser, head);
    bool is_if = opening.kind == STATEMENT_IF;
    bool is_loop = !is_if && opening.kind != STATEMENT_DEF;
    for (int branch = head;;) {
        int body;
        if (!parse_block(parser, is_loop ? head : opening.loop, &body)) {
            return false;
        }
        parser_statement(parser, branch)->body = body;
        if (parser_accept(parser, "end")) {
            return finish_line(parser);
        }
        if (parser->token->kind == TOKEN_END) {
            return PROGRAM_FAIL(parser->error, parser->program, opening.place,
                                "this '%s' is never closed; add an 'end'", keyword);
        }
        if (!is_if || parser_statement(parser, branch)->kind == STATEMENT_ELSE) {
            return PARSER_FAIL(parser, "expected 'end' for the '%s' of line %d, not '%s'",
                               is_if ? "else" : keyword,
                               parser_statement(parser, branch)->place.line,
                               parser->token->spelling);
        }
        bool is_else = token_is(parser->token++, "else");
        int added;
        if (!add_statement(parser, is_else ? STATEMENT_ELSE : STATEMENT_ELIF, opening.loop,
                           &added) ||
            !(is_else || parse_condition(parser, parser_statement(parser, added))) ||
            !finish_line(parser)) {
            return false;
        }
        parser_statement(parser, branch)->alternative = added;
        branch = added;
    }
}

/* A keyword starts either a declaration or a statement. */
typedef struct Keyword {
    const char *spelling;
    bool (*declare)(Parser *parser);
    StatementKind kind;
    bool only_in_games;
    bool (*parse)(Parser *parser, Statement *statement);
} Keyword;

static const Keyword assignment = {.kind = STATEMENT_ASSIGN, .parse = parse_assignment};
static const Keyword replacement = {.kind = STATEMENT_ASSIGN, .parse = parse_replace};
static const Keyword call = {.kind = STATEMENT_CALL, .parse = parse_call};
static const Keyword host_statement = {.kind = STATEMENT_ACTION, .parse = parse_host_statement};

static const Keyword keywords[] = {
    {"title", .declare = parse_title},
    {"rules", .declare = parse_rules_text},
    {"param", .declare = parse_param},
    {"die", .declare = parse_die},
    {"players", .declare = parse_players, .only_in_games = true},
    {"show", .kind = STATEMENT_SHOW, .parse = parse_show, .only_in_games = true},
    {"roll", .kind = STATEMENT_ROLL, .parse = parse_roll},
    {"if", .kind = STATEMENT_IF, .parse = parse_condition},
    {"while", .kind = STATEMENT_WHILE, .parse = parse_condition},
    {"pay", .kind = STATEMENT_PAY, .parse = parse_pay, .only_in_games = true},
    {"win", .kind = STATEMENT_WIN, .parse = parse_win, .only_in_games = true},
    {"stop", .kind = STATEMENT_STOP},
    {"for", .kind = STATEMENT_FOR, .parse = parse_for},
    {"break", .kind = STATEMENT_BREAK, .parse = parse_break},
    {"def", .kind = STATEMENT_DEF, .parse = parse_def},
    {"return", .kind = STATEMENT_RETURN, .parse = parse_return},
    {"append", .kind = STATEMENT_ASSIGN, .parse = parse_append},
    {"remove", .kind = STATEMENT_ASSIGN, .parse = parse_remove},
};

static const char *const block_ends[] = {"elif", "else", "end"};

static bool has_keyword(const Dialect *dialect, const Keyword *keyword) {
    return dialect->is_game || !keyword->only_in_games;
}

SyntaxRole keyword_role(const Dialect *dialect, const Token *token) {
    for (const Keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords); keyword++) {
        if (has_keyword(dialect, keyword) && token_is(token, keyword->spelling)) {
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
    return dialect_find_statement(dialect, token->spelling) >= 0 ? ROLE_KEYWORD : ROLE_OTHER;
}

static bool parse_keyword(Parser *parser, const Keyword **keyword) {
    if (parser->token->kind != TOKEN_WORD) {
        return parser_refuse(parser, MESSAGE("a keyword or a variable"));
    }
    if (token_is(parser->token + 1, "=")) {
        *keyword = &assignment;
        return true;
    }
    if (token_is(parser->token + 1, "[") && !token_is(parser->token, "return")) {
        *keyword = &replacement;
        return true;
    }
    const Dialect *dialect = parser->program->dialect;
    const char *name = parser->token->spelling;
    bool is_call = parser_find_def(parser, name) && token_is(parser->token + 1, "(");
    for (size_t i = 0; i < COUNT_OF(keywords) && !is_call; i++) {
        if (has_keyword(dialect, &keywords[i]) && parser_accept(parser, keywords[i].spelling)) {
            *keyword = &keywords[i];
            return true;
        }
    }
    if (parser_find_def(parser, name) || dialect_find_statement(dialect, name) >= 0) {
        *keyword = parser_find_def(parser, name) ? &call : &host_statement;
        return true;
    }
    if (parser_find_slip(parser)) {
        return PARSER_FAIL(parser, "unknown statement '%s'; %p", name,
                           PHRASE(parser_find_slip(parser)));
    }
    if (parser->token[1].kind == TOKEN_SIGN &&
        (token_is(parser->token + 2, "=") || token_is(parser->token + 2, "+"))) {
        return PARSER_FAIL(parser, "write this out, as in: %s = %s + 1", name, name);
    }
    Suggestion suggestion = {.typed = name};
    const DialectWord *word;
    for (int i = 0; (word = dialect_word(dialect, i)); i++) {
        if (word->kind <= WORD_EFFECT) {
            suggestion_offer(&suggestion, word->name);
        }
    }
    for (size_t i = 0; i < parser->defs.count; i++) {
        suggestion_offer(&suggestion, parser->defs.items[i].name.text);
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (has_keyword(dialect, &keywords[i])) {
            suggestion_offer(&suggestion, keywords[i].spelling);
        }
    }
    for (size_t i = 0; i < COUNT_OF(block_ends); i++) {
        suggestion_offer(&suggestion, block_ends[i]);
    }
    return PARSER_FAIL(parser,
                       suggestion.nearest[0] ? N_("unknown statement '%s'; %p")
                       : token_is(parser->token + 1, "(")
                           ? N_("unknown statement '%s'; put its 'def' above this line, or %p")
                           : N_("unknown statement '%s'; write 'name = value', or %p"),
                       name, suggestion_advice(&suggestion));
}

/* One line, with its block if it opens one. For a declaration or a def, `index` stays NO_NODE. */
static bool parse_line(Parser *parser, int loop, int *index) {
    const Keyword *keyword = &assignment;
    Location place = parser->token->place;
    if (!parse_keyword(parser, &keyword)) {
        return false;
    }
    if (keyword->declare && parser->block_depth > 0) {
        return PROGRAM_FAIL(parser->error, parser->program, place,
                            parser->program->dialect->is_game
                                ? N_("'%s' holds for the whole game; move it out of the block")
                                : N_("'%s' holds for the whole script; move it out of the block"),
                            keyword->spelling);
    }
    if (keyword->declare) {
        return keyword->declare(parser) && finish_line(parser);
    }
    if (!add_statement(parser, keyword->kind, loop, index) ||
        (keyword->parse && !keyword->parse(parser, parser_statement(parser, *index))) ||
        !finish_line(parser)) {
        return false;
    }
    if (keyword->kind < STATEMENT_WHILE) {
        return true;
    }
    if (++parser->block_depth > PROGRAM_MAX_NESTING) {
        return PROGRAM_FAIL(parser->error, parser->program, place, "blocks nest at most %d deep",
                            PROGRAM_MAX_NESTING);
    }
    bool ok = parse_branches(parser, *index, keyword->spelling);
    parser->block_depth--;
    if (ok && keyword->kind == STATEMENT_DEF) {
        finish_def(parser);
        *index = NO_NODE;
    }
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
    *first = NO_NODE;
    for (int last = NO_NODE; !at_block_end(parser);) {
        int added = NO_NODE;
        if (!parse_line(parser, loop, &added)) {
            return false;
        }
        if (added != NO_NODE) {
            *(last == NO_NODE ? first : &parser_statement(parser, last)->sibling) = added;
            last = added;
        }
    }
    return true;
}

bool parse_file(Parser *parser) {
    int first;
    int stop;
    if (!parser_next_line(parser) || !parse_block(parser, NO_NODE, &first)) {
        return false;
    }
    if (parser->token->kind != TOKEN_END) {
        return PARSER_FAIL(parser, "this '%s' has no open block; remove it, or an 'end' above it",
                           parser->token->spelling);
    }
    if (first == NO_NODE && !parser->program->dialect->is_game) {
        return FAIL_AT(parser->error, parser->program->file, parser->lines_above,
                       "this script does nothing; give it an action");
    }
    if (first == NO_NODE) {
        return FAIL_AT(parser->error, parser->program->file, 0,
                       "there is nothing to play; 'gridtown show craps' prints an example");
    }
    if (!add_statement(parser, STATEMENT_STOP, NO_NODE, &stop)) {
        return false;
    }
    parser_statement(parser, stop)->place = (Location){parser->last_line, 1};
    Program *program = parser->program;
    program->first_written = first;
    program->only_shows = program->shown_count > 0 && !parser->has_players;
    for (int at = 0; at < stop; at++) {
        StatementKind kind = parser_statement(parser, at)->kind;
        program->only_shows &= kind != STATEMENT_PAY && kind != STATEMENT_WIN;
    }
    return true;
}
