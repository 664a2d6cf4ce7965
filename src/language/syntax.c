/* The roles of tokens, from the lexer and the parser's own tables. */
#include "language/syntax.h"

#include "base/text.h"
#include "language/parser.h"

#include <string.h>

static SyntaxRole word_role(const Dialect *dialect, const Token *token, bool first) {
    const char *next = token->end + strspn(token->end, " \t");
    if (first && *next != '=') {
        return keyword_role(dialect, token);
    }
    if (token_is_reserved(dialect, token)) {
        return ROLE_KEYWORD;
    }
    bool is_sense = dialect_find(dialect, WORD_SENSE, token->spelling) >= 0;
    bool is_value = dialect_find_value(dialect, token->spelling) >= 0;
    if (*next == '(' ? is_sense || token_is_function(dialect, token) : is_sense && is_value) {
        return ROLE_FUNCTION;
    }
    if (is_value && dialect->is_game) {
        return (SyntaxRole)(ROLE_PLAYER_A + *token->spelling - 'A');
    }
    return is_value || is_plain_die(token->spelling) ? ROLE_NUMBER : ROLE_OTHER;
}

SyntaxRole syntax_next_role(const Dialect *dialect, const char **cursor, bool first) {
    Token token;
    Error ignored;
    bool ok = lexer_read_token(*cursor, &token, &ignored);
    bool ends = token.kind == (ok ? TOKEN_END : TOKEN_TEXT); /* or its closing quote is missing */
    *cursor = ends ? token.start + strlen(token.start) : token.end;
    if (*cursor == token.start) {
        utf8_next(cursor);
    }
    switch (token.kind) {
    case TOKEN_END:
        return ok ? ROLE_COMMENT : ROLE_OTHER;
    case TOKEN_NUMBER:
        return ROLE_NUMBER;
    case TOKEN_WORD:
        return word_role(dialect, &token, first);
    case TOKEN_TEXT:
        return ROLE_TEXT;
    case TOKEN_SIGN:
        break;
    }
    return ROLE_OTHER;
}
