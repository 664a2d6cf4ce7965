/* Cuts one line of a rule file into tokens. */
#include "language/parser.h"

#include "base/text.h"

#include <string.h>

static const char blanks[] = " \t\r\f";
static const char digits[] = "0123456789";

/* The first match counts, so "<=" comes before "<". */
static const char *const signs[] = {"==", "!=", "<=", ">=", "**", "<", ">", "=", "+",
                                    "-",  "*",  "/",  "%",  "(",  ")", ",", "[", "]"};

/* What word processors and textbooks make of the signs. */
static const struct {
    uint32_t first, last;
    const char *sign;
} typographic_signs[] = {
    {0x2010, 0x2015, "-"}, /* hyphens and dashes */
    {U'−', U'−', "-"},     {U'×', U'×', "*"},  {U'·', U'·', "*"},  {U'⋅', U'⋅', "*"},
    {U'÷', U'÷', "/"},     {U'≠', U'≠', "!="}, {U'≤', U'≤', "<="}, {U'≥', U'≥', ">="},
};

static bool is_quote(uint32_t character) {
    return character == '"' || (character >= 0x201c && character <= 0x201f) || character == 0xab ||
           character == 0xbb;
}

static bool is_digit(uint32_t character) {
    return character >= '0' && character <= '9';
}

/* Beyond ASCII this is generous: the ranges of the world's scripts, without those of symbols. */
static bool is_letter(uint32_t character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           character == '_' || (character >= 0x3040 && character < 0xd800) ||
           (character >= 0xc0 && character < 0x2000 && character != 0xd7 && character != 0xf7);
}

const char *lexer_skip_name(const char *text) {
    for (const char *end = text;;) {
        const char *after = end;
        uint32_t character = utf8_next(&after);
        if (!is_letter(character) && (end == text || !is_digit(character))) {
            return end;
        }
        end = after;
    }
}

static bool nothing_follows(const char *text) {
    text += strspn(text, blanks);
    return *text == '\0' || *text == '#';
}

/* A text is always last on its line, so quotes inside it need no escape. In "the "#1" die", a quote
 * with # right behind it ends the text only if no later one does. */
static bool read_text(Token *token, const char *inside, Error *error) {
    token->kind = TOKEN_TEXT;
    token->text = inside;
    for (const char *cursor = inside; *cursor && (!token->text_end || *token->end == '#');) {
        const char *quote = cursor;
        if (is_quote(utf8_next(&cursor)) && nothing_follows(cursor)) {
            token->text_end = quote;
            token->end = cursor;
        }
    }
    return token->text_end || FAIL(error, "this text needs a closing quote at the end of its line");
}

static bool take_sign(Token *token, const char *sign, const char *end) {
    token->kind = TOKEN_SIGN;
    token->end = end;
    memcpy(token->spelling, sign, strlen(sign) + 1);
    return true;
}

static bool read_sign(Token *token) {
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (strncmp(token->start, signs[i], strlen(signs[i])) == 0) {
            return take_sign(token, signs[i], token->start + strlen(signs[i]));
        }
    }
    const char *end = token->start;
    uint32_t character = utf8_next(&end);
    for (size_t i = 0; i < COUNT_OF(typographic_signs); i++) {
        if (character >= typographic_signs[i].first && character <= typographic_signs[i].last) {
            return take_sign(token, typographic_signs[i].sign, end);
        }
    }
    return false;
}

static bool read_word_or_number(Token *token, TokenKind kind, const char *end, Error *error) {
    size_t length = (size_t)(end - token->start);
    if (length >= sizeof token->spelling) {
        return FAIL(error, "this is too long; a name or number has at most %d bytes",
                    IDENTIFIER_SIZE - 1);
    }
    token->kind = kind;
    token->end = end;
    memcpy(token->spelling, token->start, length);
    return kind == TOKEN_WORD || amount_read(token->spelling, &token->number, &token->scale, error);
}

#define WRITE_DIGITS N_("a number starts with a digit, as in 0.5")

static const char *advise_on_character(uint32_t character, const char *after) {
    static const struct {
        const char *characters, *advice;
    } table[] = {
        {"!&|", N_("write not, and, or")},
        {"'‘’‚‛", N_("a text stands in double quotes")},
        {"{}", N_("use ( ), and 'end' to close a block")},
        {"^²³", N_("write a power with **, as in r ** 2")},
        {"€$£¢", N_("an amount is a plain number of coins")},
        {"½¼¾", WRITE_DIGITS},
        {":", N_("divide with /, and put each statement on a line of its own")},
    };
    if (character == '.' && is_digit((unsigned char)*after)) {
        return WRITE_DIGITS;
    }
    if (character == '.' && *after == '.') {
        return N_("write a range as 1 <= r <= 3");
    }
    char text[UTF8_SIZE];
    utf8_encode(character, text);
    bool is_stray_colon = character == ':' && (nothing_follows(after) || *after == '=');
    for (size_t i = 0; i < COUNT_OF(table) && !is_stray_colon; i++) {
        if (strstr(table[i].characters, text)) {
            return table[i].advice;
        }
    }
    return is_stray_colon ? N_("leave it out") : N_("remove it, or start a comment with #");
}

static bool read_token(Token *token, Error *error) {
    const char *start = token->start;
    const char *after = start;
    uint32_t first = utf8_next(&after);
    if (nothing_follows(start) || read_sign(token)) {
        return true;
    }
    if (is_quote(first)) {
        return read_text(token, after, error);
    }
    if (is_digit(first)) {
        /* Whether a comma is part of a number depends on where it stands, so the parser decides. */
        const char *end = start + strspn(start, digits);
        end += *end == '.' && is_digit((unsigned char)end[1]) ? 1 + strspn(end + 1, digits) : 0;
        return read_word_or_number(token, TOKEN_NUMBER, end, error);
    }
    if (is_letter(first)) {
        return read_word_or_number(token, TOKEN_WORD, lexer_skip_name(start), error);
    }
    return FAIL(error, "'%.*s' (U+%04X) has no meaning here; %p", (int)(after - start), start,
                (unsigned)first, PHRASE(advise_on_character(first, after)));
}

bool lexer_read_token(const char *text, Token *token, Error *error) {
    text += strspn(text, blanks);
    *token = (Token){.kind = TOKEN_END, .start = text, .end = text};
    return read_token(token, error);
}

bool lexer_read_line(const Program *program, const char *line, int number, TokenArray *tokens,
                     Error *error) {
    Location place = {number, 1};
    const char *counted = line;
    for (tokens->count = 0;;) {
        line += strspn(line, blanks);
        for (; counted < line; place.column++) {
            utf8_next(&counted);
        }
        if (tokens->count > PROGRAM_MAX_TOKENS) {
            return PROGRAM_FAIL(error, program, place,
                                "a line holds at most %d words, numbers and signs; split it",
                                PROGRAM_MAX_TOKENS);
        }
        Token token;
        if (!lexer_read_token(line, &token, error)) {
            if (token.kind == TOKEN_TEXT && program->dialect->is_game) {
                message_append(&error->message, "; only 'title' and 'rules' take quotes");
            } else if (token.kind == TOKEN_TEXT) {
                message_append(&error->message, "; only 'say' takes quotes");
            }
            program_locate(error, program, place);
            return false;
        }
        if (token.scale > 1 && !program->dialect->is_game) {
            return PROGRAM_FAIL(error, program, place, "%p", PHRASE(NUMBERS_ARE_WHOLE));
        }
        token.place = place;
        if (!ARRAY_PUSH(tokens, token)) {
            return FAIL_NO_MEMORY(error);
        }
        if (token.kind == TOKEN_END) {
            return true;
        }
        line = token.end;
    }
}
