#include "language/parser.h"

#include "base/text.h"

#include <string.h>

/* Other keywords are recognized by their position, so `die`, `sum` or `count` can be names too. */
static const char *const reserved[] = {"and", "or", "not",  "in",   "of",  "from",
                                       "to",  "if", "elif", "else", "end", "while"};

bool parser_next_line(Parser *parser) {
    const char *line;
    do {
        line = text_split(&parser->unread, '\n');
        if (line && ++parser->line - parser->lines_above > PROGRAM_MAX_LINES) {
            return FAIL_AT(parser->error, parser->program->file, parser->line,
                           "a rule file has at most %d lines", PROGRAM_MAX_LINES);
        }
        if (!lexer_read_line(parser->program, line ? line : "", parser->line, &parser->tokens,
                             parser->error)) {
            return false;
        }
        parser->token = parser->tokens.items;
    } while (line && parser->token->kind == TOKEN_END);
    parser->last_line = line ? parser->line : parser->last_line;
    return true;
}

bool token_is(const Token *token, const char *spelling) {
    return text_same(token->spelling, spelling);
}

bool parser_accept(Parser *parser, const char *spelling) {
    bool found = token_is(parser->token, spelling);
    parser->token += found;
    return found;
}

bool parser_expect(Parser *parser, const char *spelling) {
    return parser_accept(parser, spelling) || parser_refuse(parser, MESSAGE("'%s'", spelling));
}

bool parser_refuse(Parser *parser, const Message *wanted) {
    const Token *token = parser->token;
    const Message *mistake =
        token->kind == TOKEN_END    ? MESSAGE("expected %p before the end of the line", wanted)
        : token->kind == TOKEN_TEXT ? MESSAGE("expected %p, not a text", wanted)
                                    : MESSAGE("expected %p, not '%s'", wanted, token->spelling);
    const Message *advice = parser_advise(parser, &(Message){0});
    return advice ? PARSER_FAIL(parser, "%p; %p", mistake, advice)
                  : PARSER_FAIL(parser, "%p", mistake);
}

bool token_is_reserved(const Dialect *dialect, const Token *token) {
    bool found = dialect->is_game && token_is(token, "pot");
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        found = found || token_is(token, reserved[i]);
    }
    return found;
}

bool parser_name(Parser *parser, Identifier *name) {
    const Token *token = parser->token;
    if (token->kind != TOKEN_WORD) {
        return parser_refuse(parser, MESSAGE("a name"));
    }
    const Dialect *dialect = parser->program->dialect;
    if (token_is_reserved(dialect, token) || dialect_find_value(dialect, token->spelling) >= 0) {
        return PARSER_FAIL(parser, "'%s' has a meaning of its own; choose another name",
                           token->spelling);
    }
    name->place = token->place;
    memcpy(name->text, token->spelling, sizeof name->text);
    parser->token++;
    return true;
}

static int find_variable(const Program *program, const char *name, int def) {
    for (size_t i = 0; i < program->variables.count; i++) {
        const Variable *known = &program->variables.items[i];
        if (known->def == def && strcmp(known->name.text, name) == 0) {
            return (int)i;
        }
    }
    return NO_NODE;
}

/* A new variable belongs to the def `owner`, or with NO_NODE to the whole program. */
static bool take_variable(Parser *parser, int owner, int *variable) {
    Program *program = parser->program;
    Identifier name = {0};
    if (!parser_name(parser, &name)) {
        return false;
    }
    if (program_find_param(parser->program, name.text)) {
        return PROGRAM_FAIL(parser->error, program, name.place,
                            "'%s' is a param and cannot change; use another name", name.text);
    }
    *variable = find_variable(program, name.text, parser->def);
    *variable = *variable == NO_NODE ? find_variable(program, name.text, owner) : *variable;
    if (*variable != NO_NODE) {
        return true;
    }
    *variable = (int)program->variables.count;
    if (*variable == PROGRAM_MAX_NAMES) {
        return PROGRAM_FAIL(parser->error, program, name.place,
                            program->dialect->is_game ? N_("a game has at most %d variables")
                                                      : N_("a script has at most %d variables"),
                            PROGRAM_MAX_NAMES);
    }
    return ARRAY_PUSH(&program->variables, (Variable){.name = name, .def = owner}) ||
           FAIL_NO_MEMORY(parser->error);
}

bool parser_variable(Parser *parser, int *variable) {
    return take_variable(parser, NO_NODE, variable);
}

bool parser_own_variable(Parser *parser, int *variable) {
    return take_variable(parser, parser->def, variable);
}

const Def *parser_find_def(const Parser *parser, const char *name) {
    for (size_t i = 0; i < parser->defs.count; i++) {
        if (strcmp(parser->defs.items[i].name.text, name) == 0) {
            return &parser->defs.items[i];
        }
    }
    return NULL;
}

const Param *program_find_param(const Program *program, const char *name) {
    for (size_t i = 0; i < program->params.count; i++) {
        if (strcmp(program->params.items[i].name.text, name) == 0) {
            return &program->params.items[i];
        }
    }
    return NULL;
}
