/* What the lexer, the recursive-descent parser and the checker share. Others use program.h. */
#ifndef LANGUAGE_PARSER_H
#define LANGUAGE_PARSER_H

#include "language/program.h"
#include "language/syntax.h"

typedef enum TokenKind { TOKEN_END, TOKEN_NUMBER, TOKEN_WORD, TOKEN_SIGN, TOKEN_TEXT } TokenKind;

typedef struct Token {
    TokenKind kind;
    Location place;
    const char *start, *end;        /* in the line; for a text, with its quotes */
    const char *text, *text_end;    /* a text without its quotes */
    char spelling[IDENTIFIER_SIZE]; /* a typographic sign is spelled as in ASCII */
    int64_t number, scale;
} Token;

typedef ARRAY(Token) TokenArray;

typedef struct Def {
    Identifier name;
    int statement, parameters;
    bool has_result; /* every way through it ends at a `return` with a value */
} Def;

typedef struct Parser {
    const ProgramSource *source;
    Program *program;
    Error *error;
    char *unread;    /* the rest of a copy of the text, which is cut into lines */
    void *context;   /* for the dialect */
    int lines_above; /* in the file, before the text */
    int line;
    int last_line; /* that was not empty */
    TokenArray tokens;
    const Token *token; /* the next one; TOKEN_END at the start of a line ends the file */
    int block_depth, expression_depth;
    int declared_dice;
    ARRAY(Def) defs;
    ARRAY(Identifier) own_names; /* of the variables and params, also those further down */
    bool commas_separate;        /* here, so that 0,80 is two numbers */
    bool has_players;            /* a `players` line has been read */
    int def;                     /* the statement of the one that is being read, or NO_NODE */
} Parser;

/* Fails at the next token. */
#define PARSER_FAIL(parser, ...)                                                                   \
    PROGRAM_FAIL((parser)->error, (parser)->program, (parser)->token->place, __VA_ARGS__)

/* Each is valid until the next of its kind is added. */
static inline Expression *parser_node(const Parser *parser, int expression) {
    return &parser->program->expressions.items[expression];
}

static inline Statement *parser_statement(const Parser *parser, int written) {
    return &parser->program->written.items[written];
}

/* lexer.c: replaces `tokens` by those of `line`, which they point into. The last is TOKEN_END. */
bool lexer_read_line(const Program *program, const char *line, int number, TokenArray *tokens,
                     Error *error);
/* The first token of `text`, without its place. */
bool lexer_read_token(const char *text, Token *token, Error *error);

/* Where the name at `text` ends, which is `text` itself if none starts there. */
const char *lexer_skip_name(const char *text);

/* parser.c: moving through the tokens. Keywords match in any case. */
bool parser_next_line(Parser *parser);
bool token_is(const Token *token, const char *spelling);
bool token_is_reserved(const Dialect *dialect, const Token *token);
bool parser_accept(Parser *parser, const char *spelling);
bool parser_expect(Parser *parser, const char *spelling);
/* Fails with "expected WANTED, not ...", and advice if there is any. */
bool parser_refuse(Parser *parser, const Message *wanted);
/* Takes a word that is free to be a name. */
bool parser_name(Parser *parser, Identifier *name);
/* Takes a text in quotes. The caller frees it. */
bool parser_text(Parser *parser, char **text);
/* Gives the new variable's index. */
bool parser_add_variable(Parser *parser, Variable added, int *variable);
/* Takes the name of a variable, and adds it to the rules if it is new. */
bool parser_variable(Parser *parser, int *variable);
/* The same, but inside a def the variable is the def's own. */
bool parser_own_variable(Parser *parser, int *variable);
/* Fills in `own_names`, before the first line is read. */
bool parser_find_own_names(Parser *parser);
/* Whether a variable or a param has this name, here or anywhere else in the file. */
bool parser_owns_name(const Parser *parser, const char *name);
/* False for a player who is not in this game. */
bool program_has_word(const Program *program, const DialectWord *word);
/* As dialect_find_value, but -1 where a name of the script's own hides the word. */
int parser_find_value(const Parser *parser, const char *name);
/* NULL if no def above has the name. */
const Def *parser_find_def(const Parser *parser, const char *name);

/* advice.c: what to write in place of the next token, or NULL. The first gives a message's id, for
 * a well-known slip; the second tries that and more, and appends to `advice`. */
const char *parser_find_slip(const Parser *parser);
const Message *parser_advise(const Parser *parser, Message *advice);

#define NUMBERS_ARE_WHOLE                                                                          \
    N_("numbers are whole, and only digits; count all amounts in cents, as in 50 for 0.50")

/* parse_expression.c */
bool parse_expression(Parser *parser, int *expression);
/* One that binds more tightly than + and -. */
bool parse_product(Parser *parser, int *expression);
/* One inside another, which counts toward the limit on nesting. */
bool parse_inner_expression(Parser *parser, int *expression);
/* "(a, b, c)" or, for a list, "[a, b, c]", as the operands of a new node. */
bool parse_list(Parser *parser, ExpressionKind kind, Location place, int *list, int *count);
/* `last` is the parent's last operand, or NO_NODE, and becomes the new one. */
void parser_add_operand(Parser *parser, int parent, int *last, int operand);
/* `operand` is the first, or NO_NODE. */
bool parser_add_node(Parser *parser, ExpressionKind kind, Location place, int operand, int *index);
/* One without operands. */
bool parser_add_leaf(Parser *parser, ExpressionKind kind, Location place, int64_t value,
                     int *index);
/* A node that reads the variable which comes next, and asks about its dice or items. */
bool parse_inspected(Parser *parser, int *expression);
/* What follows `in`: items in brackets, a variable, or a call. */
bool parse_items(Parser *parser, int *expression);

/* parse_call.c */
bool token_is_function(const Dialect *dialect, const Token *token);
/* Whether it is a built-in function whose name no def can take. */
bool token_is_fixed_function(const Token *token);
/* These start at the name. `index` is that of the dialect's word. */
bool parse_named_call(Parser *parser, int *call);
bool parse_host_word(Parser *parser, int index, int *expression);
bool parse_def_call(Parser *parser, const Def *def, int *expression);

/* parse_declaration.c. The first five start after their keyword. */
bool parse_title(Parser *parser);
bool parse_rules_text(Parser *parser);
bool parse_param(Parser *parser);
bool parse_die(Parser *parser);
bool parse_players(Parser *parser);
/* Whether the name is like "d6" or "W6". */
bool is_plain_die(const char *name);
bool refuse_die_as_value(const Program *program, Location place, Error *error);
/* Takes "d6" or the name of a declared die. */
bool parse_die_name(Parser *parser, int *die);
/* When all params are known: refuses settings for others, and fills in the texts. */
bool parse_finish_declarations(Parser *parser);

/* parse_roll.c. The first starts after the keyword, and the second after the `=`. */
bool parse_roll(Parser *parser, Statement *statement);
bool parse_dice(Parser *parser, Statement *statement);
/* Whether the rest of the line names a die. */
bool parser_sees_dice(const Parser *parser);

/* parse_show.c: starts after the keyword. */
bool parse_show(Parser *parser, Statement *statement);

/* parse_statement.c: the whole file. */
bool parse_file(Parser *parser);

/* What a word is at the start of a line. */
SyntaxRole keyword_role(const Dialect *dialect, const Token *token);

/* program.c: a statement whose indices are all NO_NODE. */
Statement program_blank_statement(StatementKind kind, Location place, int loop);

/* lower.c: makes `statements` from `written`. */
bool program_lower(Program *program, Error *error);

/* decimals.c: finds the scales of the variables and the money, and makes the statements keep to
 * them. The second does so for one expression without variables. */
bool program_align_decimals(Program *program, Error *error);
bool program_align_constant(Program *program, int expression, int64_t *scale, Error *error);

/* check.c: fails for a variable that is read before it can have a value. */
bool program_check(const Program *program, Error *error);

/* costs.c: gives each variable its place in a state. */
bool program_lay_out_state(Program *program, Error *error);
/* After how many rounds of its loops a game counts as endless. */
int64_t program_max_rounds(const Program *program);

#endif
