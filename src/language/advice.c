/* What to write instead, for the slips that come from school mathematics, from everyday language
 * and from other programming languages. Only a line that is refused anyway gets here. */
#include "language/parser.h"

#include <string.h>

enum { LONGEST_SLIP = 3 };

#define SHOW_LOOKS_LIKE N_("such a line looks like: show total, show max(r) or show 3d6")

/* A slip is a run of tokens. In it, START and END are the ends of the line, NUMBER, WORD and
 * RELATION are any such token, and DIE is one like d6. The first that touches the refused token
 * counts. */
static const struct {
    const char *slips[6][LONGEST_SLIP];
    const char *advice;
    enum { ANYWHERE, IN_GAMES } where;
} table[] = {
    {{{"=", ">"}, {"=", "<"}, {"<", ">"}, {"==", "="}, {"is"}},
     N_("compare with == != < <= > >="),
     ANYWHERE},
    {{{"else", "if"}, {"START", "elseif"}}, N_("write 'elif' for 'else if'"), ANYWHERE},
    {{{"START", "endif"}, {"START", "endwhile"}, {"end", "WORD"}},
     N_("every block is closed by 'end' alone"),
     ANYWHERE},
    {{{"then"}, {"dann"}, {"do"}},
     N_("leave it out, and put what follows on the next line"),
     ANYWHERE},
    {{{"START", "A"}, {"START", "B"}},
     N_("the verb comes first, as in 'win A' or 'pay 1 from A to B'"),
     IN_GAMES},
    {{{"START", "wenn"}, {"START", "falls"}, {"START", "sonst"}, {"START", "solange"}},
     N_("the keywords are English: if, elif, else, while, end"),
     ANYWHERE},
    {{{"START", "repeat"}, {"START", "loop"}, {"range", "("}},
     N_("a loop looks like 'for i = 1 to 5' or 'while x < 5'"),
     ANYWHERE},
    {{{"START", "function"}, {"START", "func"}},
     N_("such a line looks like: def twice(n)"),
     ANYWHERE},
    {{{"len", "("}, {"size", "("}}, N_("the number of items is length(list)"), ANYWHERE},
    {{{"START", "draw"}, {"START", "tie"}}, N_("'stop' ends a game without a winner"), IN_GAMES},
    {{{"START", "player"}, {"START", "spieler"}},
     N_("such a line looks like: players 3"),
     IN_GAMES},
    {{{"START", "output"}, {"START", "print"}}, SHOW_LOOKS_LIKE, IN_GAMES},
    {{{"START", "ante"}, {"START", "bet"}, {"START", "stake", "NUMBER"}},
     N_("a stake is a line for each player, as in: pay 1 from A to pot"),
     IN_GAMES},
    {{{"START", "/"}}, N_("a comment starts with #"), ANYWHERE},
    {{{"START", "WORD", "=="}},
     N_("one '=' gives a variable its value, and a condition starts with 'if'"),
     ANYWHERE},
    {{{"=", "roll"}, {"roll", "DIE"}, {"NUMBER", "DIE"}, {"random", "("}, {"randint", "("}},
     N_("dice are thrown on a line of their own, as in: roll r = 2d6"),
     ANYWHERE},
    {{{"*", "*"}, {"pow", "("}}, N_("write a power with **, as in r ** 2"), ANYWHERE},
    {{{"mod"}, {"even"}, {"odd"}},
     N_("a remainder is written with %%, so r is even if r %% 2 == 0"),
     ANYWHERE},
    {{{"%", "from"}, {"%", "of"}, {"%", "END"}},
     N_("%% gives a remainder; for a share, multiply and then divide by 100"),
     ANYWHERE},
    {{{"and", "RELATION"}, {"or", "RELATION"}},
     N_("name the value on both sides, as in: r > 2 and r < 5"),
     ANYWHERE},
    {{{",", "RELATION"}}, N_("a condition names the roll, as in: count(r >= 5)"), ANYWHERE},
};

static bool fits(const Parser *parser, ptrdiff_t at, const char *part) {
    if (at < 0 || (size_t)at >= parser->tokens.count) {
        return at == -1 && strcmp(part, "START") == 0;
    }
    const Token *token = &parser->tokens.items[at];
    return strcmp(part, "START") == 0    ? false
           : strcmp(part, "END") == 0    ? token->kind == TOKEN_END
           : strcmp(part, "NUMBER") == 0 ? token->kind == TOKEN_NUMBER
           : strcmp(part, "WORD") == 0   ? token->kind == TOKEN_WORD
           : strcmp(part, "DIE") == 0    ? is_plain_die(token->spelling)
           : strcmp(part, "RELATION") == 0
               ? token->kind == TOKEN_SIGN && strchr("<>=!", token->spelling[0])
               : token_is(token, part);
}

static bool touches(const Parser *parser, const char *const slip[LONGEST_SLIP]) {
    ptrdiff_t refused = parser->token - parser->tokens.items;
    for (ptrdiff_t first = refused - LONGEST_SLIP + 1; first <= refused; first++) {
        ptrdiff_t length = 0;
        while (length < LONGEST_SLIP && slip[length] &&
               fits(parser, first + length, slip[length])) {
            length++;
        }
        if (first + length > refused && (length == LONGEST_SLIP || !slip[length])) {
            return true;
        }
    }
    return false;
}

const char *parser_find_slip(const Parser *parser) {
    for (size_t row = 0; row < COUNT_OF(table); row++) {
        for (size_t i = 0; i < COUNT_OF(table[row].slips); i++) {
            if ((table[row].where == ANYWHERE || parser->program->dialect->is_game) &&
                touches(parser, table[row].slips[i])) {
                return table[row].advice;
            }
        }
    }
    return NULL;
}

/* These go by the kind of line, or by the blanks between the tokens. */
const Message *parser_advise(const Parser *parser, Message *advice) {
    static const char *const examples[][2] = {
        {"roll", N_("such a line looks like: roll r = 2d6")},
        {"pay", N_("such a line looks like: pay 1 from A to B")},
        {"win", N_("such a line looks like: win A")},
        {"players", N_("such a line looks like: players 3")},
        {"show", SHOW_LOOKS_LIKE},
        {"param", N_("such a line looks like: param stake = 1")},
        {"die", N_("such a line looks like: die red = 1, 1, 4")},
        {"for", N_("a loop looks like 'for i = 1 to 5' or 'for item in list'")},
        {"def", N_("such a line looks like: def twice(n)")},
        {"append", N_("such a line looks like: append 3 to list")},
        {"remove", N_("such a line looks like: remove list[1]")},
    };
    const Token *first = parser->tokens.items;
    const Token *token = parser->token;
    bool glued_to_number =
        token > first && token[-1].kind == TOKEN_NUMBER && token[-1].end == token->start;
    bool in_condition =
        token_is(first, "if") || token_is(first, "elif") || token_is(first, "while");
    bool is_game = parser->program->dialect->is_game;
    const char *slip = token_is(first, "roll") ? NULL : parser_find_slip(parser);
    if (slip) {
        return message_append(advice, "%p", PHRASE(slip));
    }
    if (token_is(token, "=") && token > first) {
        return message_append(advice, "'=' gives a variable its value; to compare, write '=='");
    }
    if (token_is(token, ",") && in_condition) {
        return message_append(
            advice, is_game
                        ? N_("a choice is written r in (5, 6), and a decimal here with a point")
                        : N_("numbers are whole, and a choice of them is written: r in (5, 6)"));
    }
    if (token_is(token, ",") && glued_to_number && token[1].kind == TOKEN_NUMBER &&
        token->end == token[1].start && !token_is(first, "die") && !is_game) {
        return message_append(advice, "%p", PHRASE(NUMBERS_ARE_WHOLE));
    }
    if (glued_to_number && (token->kind == TOKEN_WORD || token_is(token, "("))) {
        return message_append(advice, "to multiply, write *, as in 2 * r");
    }
    if (token > first &&
        (token_is(token, "win") || token_is(token, "pay") || token_is(token, "stop"))) {
        return message_append(advice, "each statement has a line of its own");
    }
    if (token_is(first, "else")) {
        return message_append(advice, "'else' takes no condition, but 'elif' does");
    }
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        if (token_is(first, examples[i][0])) {
            return message_append(advice, "%p", PHRASE(examples[i][1]));
        }
    }
    const Dialect *dialect = parser->program->dialect;
    int word = dialect_find_statement(dialect, first->spelling);
    return word < 0 ? NULL
                    : message_append(advice, "such a line looks like: %s",
                                     dialect_word(dialect, word)->example);
}
