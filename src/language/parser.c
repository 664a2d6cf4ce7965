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
                           parser->program->dialect->is_game
                               ? N_("a rule file has at most %d lines")
                               : N_("a script has at most %d lines"),
                           PROGRAM_MAX_LINES);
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
    if (token_is_reserved(dialect, token) ||
        (dialect->is_game && parser_find_value(parser, token->spelling) >= 0)) {
        return PARSER_FAIL(parser, "'%s' has a meaning of its own; choose another name",
                           token->spelling);
    }
    name->place = token->place;
    memcpy(name->text, token->spelling, sizeof name->text);
    parser->token++;
    return true;
}

bool parser_text(Parser *parser, char **text) {
    const Token *token = parser->token;
    if (token->kind != TOKEN_TEXT) {
        parser_refuse(parser, MESSAGE("a text in double quotes"));
        return false;
    }
    parser->token++;
    *text = strndup(token->text, (size_t)(token->text_end - token->text));
    return *text || FAIL_NO_MEMORY(parser->error);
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

bool parser_owns_name(const Parser *parser, const char *name) {
    bool found = find_variable(parser->program, name, parser->def) != NO_NODE;
    for (size_t i = 0; i < parser->own_names.count; i++) {
        found = found || strcmp(parser->own_names.items[i].text, name) == 0;
    }
    return found;
}

/* The name that a line gives a value to in the whole script, or NULL. */
static const Token *find_target(const TokenArray *line, bool in_def) {
    const Token *first = line->items;
    if (line->count < 3) {
        return NULL;
    }
    if (token_is(first + 1, "=") || token_is(first + 1, "[")) {
        return first;
    }
    if (token_is(first, "append")) {
        return first + line->count - 2;
    }
    bool names_next = token_is(first, "roll") || token_is(first, "param") ||
                      token_is(first, "remove") || (token_is(first, "for") && !in_def);
    return names_next ? first + 1 : NULL;
}

/* A loop may read a variable above the line that sets it, so this takes a pass of its own. A line
 * with a mistake is left to the real pass. */
bool parser_find_own_names(Parser *parser) {
    const Dialect *dialect = parser->program->dialect;
    char *copy = text_copy(parser->source->text, parser->error);
    char *rest = copy;
    bool ok = copy != NULL;
    int def_depth = 0;
    for (const char *line; ok && (line = text_split(&rest, '\n'));) {
        Error ignored;
        if (!lexer_read_line(parser->program, line, 1, &parser->tokens, &ignored)) {
            continue;
        }
        const Token *first = parser->tokens.items;
        const Token *target = find_target(&parser->tokens, def_depth > 0);
        if (target != first && (def_depth > 0 || token_is(first, "def"))) {
            SyntaxRole role = keyword_role(dialect, first);
            def_depth += (role == ROLE_BLOCK_START) - (role == ROLE_BLOCK_END);
        }
        /* A file with more names than this is refused anyway. */
        if (target && parser->own_names.count < (size_t)2 * PROGRAM_MAX_NAMES &&
            !parser_owns_name(parser, target->spelling)) {
            Identifier name = {0};
            memcpy(name.text, target->spelling, sizeof name.text);
            ok = ARRAY_PUSH(&parser->own_names, name) || FAIL_NO_MEMORY(parser->error);
        }
    }
    free(copy);
    return ok;
}

bool program_has_word(const Program *program, const DialectWord *word) {
    return !program->dialect->is_game || word->id <= program->players;
}

int parser_find_value(const Parser *parser, const char *name) {
    const Dialect *dialect = parser->program->dialect;
    int word = dialect_find_value(dialect, name);
    return word >= 0 && program_has_word(parser->program, dialect_word(dialect, word)) &&
                   (dialect->is_game || !parser_owns_name(parser, name))
               ? word
               : -1;
}

bool parser_add_variable(Parser *parser, Variable added, int *variable) {
    Program *program = parser->program;
    *variable = (int)program->variables.count;
    if (*variable == PROGRAM_MAX_NAMES) {
        return PROGRAM_FAIL(parser->error, program, added.name.place,
                            program->dialect->is_game ? N_("a game has at most %d variables")
                                                      : N_("a script has at most %d variables"),
                            PROGRAM_MAX_NAMES);
    }
    return ARRAY_PUSH(&program->variables, added) || FAIL_NO_MEMORY(parser->error);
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
    return *variable != NO_NODE ||
           parser_add_variable(parser, (Variable){.name = name, .def = owner, .scale = 1},
                               variable);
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
