/* What the lexer, the recursive-descent parser and the checker share. Others use dice/rules.h. */
#ifndef DICE_PARSER_H
#define DICE_PARSER_H

#include "dice/rules.h"
#include "dice/syntax.h"

typedef enum TokenKind { TOKEN_END, TOKEN_NUMBER, TOKEN_WORD, TOKEN_SIGN, TOKEN_TEXT } TokenKind;

typedef struct Token {
    TokenKind kind;
    DicePlace place;
    const char *start, *end;       /* in the line; for a text, with its quotes */
    const char *text, *text_end;   /* a text without its quotes */
    char spelling[DICE_NAME_SIZE]; /* a typographic sign is spelled as in ASCII */
    int64_t number;
} Token;

typedef ARRAY(Token) TokenArray;

typedef struct Parser {
    const DiceSource *source;
    DiceRules *rules;
    Error *error;
    char *unread; /* the rest of a copy of the text, which is cut into lines */
    int line;
    int last_line; /* that was not empty */
    TokenArray tokens;
    const Token *token; /* the next one; TOKEN_END at the start of a line ends the file */
    int block_depth, expression_depth;
    int declared_dice;
} Parser;

/* Fails at the next token. */
#define PARSER_FAIL(parser, ...)                                                                   \
    DICE_FAIL((parser)->error, (parser)->rules, (parser)->token->place, __VA_ARGS__)

/* lexer.c: replaces `tokens` by those of `line`, which they point into. The last is TOKEN_END. */
bool lexer_read_line(const DiceRules *rules, const char *line, int number, TokenArray *tokens,
                     Error *error);
/* The first token of `text`, without its place. */
bool lexer_read_token(const char *text, Token *token, Error *error);

/* Where the name at `text` ends, which is `text` itself if none starts there. */
const char *lexer_skip_name(const char *text);

/* parser.c: moving through the tokens. Keywords match in any case. */
bool parser_next_line(Parser *parser);
bool token_is(const Token *token, const char *spelling);
bool token_is_reserved(const Token *token);
bool parser_accept(Parser *parser, const char *spelling);
bool parser_expect(Parser *parser, const char *spelling);
/* Fails with "expected WANTED, not ...", and advice if there is any. */
bool parser_refuse(Parser *parser, const Message *wanted);
/* Takes a word that is free to be a name. */
bool parser_name(Parser *parser, DiceName *name);
/* Takes the name of a variable, and adds it to the rules if it is new. */
bool parser_variable(Parser *parser, int *variable);
const DiceParam *dice_find_param(const DiceRules *rules, const char *name);

/* advice.c: what to write in place of the next token, or NULL. The first gives a message's id, for
 * a well-known slip; the second tries that and more, and appends to `advice`. */
const char *parser_find_slip(const Parser *parser);
const Message *parser_advise(const Parser *parser, Message *advice);

#define NUMBERS_ARE_WHOLE                                                                          \
    N_("numbers are whole, and only digits; count all amounts in cents, as in 50 for 0.50")

/* parse_expression.c */
bool parse_expression(Parser *parser, int *expression);
bool token_is_function(const Token *token);

/* parse_declaration.c. The first four start after their keyword. */
bool parse_title(Parser *parser);
bool parse_rules_text(Parser *parser);
bool parse_param(Parser *parser);
bool parse_die(Parser *parser);
/* Whether the name is like "d6" or "W6". */
bool is_plain_die(const char *name);
bool refuse_die_as_value(const DiceRules *rules, DicePlace place, Error *error);
/* Takes "d6" or the name of a declared die. */
bool parse_die_name(Parser *parser, int *die);
/* When all params are known: refuses settings for others, and fills in the texts. */
bool parse_finish_declarations(Parser *parser);

/* parse_statement.c: the whole file. */
bool parse_file(Parser *parser);

/* What a word is at the start of a line. */
DiceRole keyword_role(const Token *token);

/* check.c: fails for a variable that is read before it can have a value. */
bool dice_rules_check(const DiceRules *rules, Error *error);
/* After how many rounds of its loops a game counts as endless. */
int64_t dice_rules_max_rounds(const DiceRules *rules);

#endif
