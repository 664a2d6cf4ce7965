/* The roles of tokens, from the lexer and the parser's own tables. */
#include "dice/syntax.h"

#include "base/text.h"
#include "dice/language/parser.h"

#include <string.h>

static DiceRole word_role(const Token *token, bool first) {
    const char *next = token->end + strspn(token->end, " \t");
    if (first && *next != '=') {
        return keyword_role(token);
    }
    if (token_is_reserved(token)) {
        return ROLE_KEYWORD;
    }
    if (*next == '(' && token_is_function(token)) {
        return ROLE_FUNCTION;
    }
    return strcmp(token->spelling, "A") == 0   ? ROLE_PLAYER_A
           : strcmp(token->spelling, "B") == 0 ? ROLE_PLAYER_B
           : is_plain_die(token->spelling)     ? ROLE_NUMBER
                                               : ROLE_OTHER;
}

DiceRole dice_next_role(const char **cursor, bool first) {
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
        return word_role(&token, first);
    case TOKEN_TEXT:
        return ROLE_TEXT;
    case TOKEN_SIGN:
        break;
    }
    return ROLE_OTHER;
}
