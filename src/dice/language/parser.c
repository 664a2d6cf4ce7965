#include "dice/language/parser.h"

#include "base/text.h"

#include <string.h>

/* Other keywords are recognized by their position, so `die`, `sum` or `count` can be names too. */
static const char *const reserved[] = {"pot", "and", "or",   "not",  "in",  "of",   "from",
                                       "to",  "if",  "elif", "else", "end", "while"};

bool parser_next_line(Parser *parser) {
    const char *line;
    do {
        line = text_split(&parser->unread, '\n');
        if (line && ++parser->line > DICE_MAX_LINES) {
            return FAIL_AT(parser->error, parser->rules->file, parser->line,
                           "a rule file has at most %d lines", DICE_MAX_LINES);
        }
        if (!lexer_read_line(parser->rules, line ? line : "", parser->line, &parser->tokens,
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

bool token_is_reserved(const Token *token) {
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        found = found || token_is(token, reserved[i]);
    }
    return found;
}

bool parser_name(Parser *parser, DiceName *name) {
    const Token *token = parser->token;
    if (token->kind != TOKEN_WORD) {
        return parser_refuse(parser, MESSAGE("a name"));
    }
    if (token_is_reserved(token) || strcmp(token->spelling, "A") == 0 ||
        strcmp(token->spelling, "B") == 0) {
        return PARSER_FAIL(parser, "'%s' has a meaning of its own; choose another name",
                           token->spelling);
    }
    name->place = token->place;
    memcpy(name->text, token->spelling, sizeof name->text);
    parser->token++;
    return true;
}

bool parser_variable(Parser *parser, int *variable) {
    DiceRules *rules = parser->rules;
    DiceName name = {0};
    if (!parser_name(parser, &name)) {
        return false;
    }
    if (dice_find_param(parser->rules, name.text)) {
        return DICE_FAIL(parser->error, rules, name.place,
                         "'%s' is a param and cannot change; use another name", name.text);
    }
    for (*variable = 0; (size_t)*variable < rules->variables.count; ++*variable) {
        if (strcmp(rules->variables.items[*variable].text, name.text) == 0) {
            return true;
        }
    }
    if (*variable == DICE_MAX_NAMES) {
        return DICE_FAIL(parser->error, rules, name.place, "a game has at most %d variables",
                         DICE_MAX_NAMES);
    }
    return ARRAY_PUSH(&rules->variables, name) || FAIL_NO_MEMORY(parser->error);
}

const DiceParam *dice_find_param(const DiceRules *rules, const char *name) {
    for (size_t i = 0; i < rules->params.count; i++) {
        if (strcmp(rules->params.items[i].name.text, name) == 0) {
            return &rules->params.items[i];
        }
    }
    return NULL;
}
