/* Calls: of the built-in functions, of a def, and of a dialect's words. */
#include "language/parser.h"

#include "base/suggest.h"
#include "base/text.h"

#include <limits.h>
#include <string.h>

typedef struct Function {
    const char *name;
    ExpressionKind kind;
    int min_operands, max_operands;
    bool only_in_games, can_be_hidden; /* by a def */
    const char *usage;
} Function;

static const Function functions[] = {
    {"min", EXPRESSION_MIN, 2, INT_MAX, .usage = N_("min(x, y, ...), or min(roll)")},
    {"max", EXPRESSION_MAX, 2, INT_MAX, .usage = N_("max(x, y, ...), or max(roll)")},
    {"abs", EXPRESSION_ABS, 1, 1, .usage = N_("abs(x)")},
    {"other", EXPRESSION_NEXT, 1, 1, .usage = N_("other(player)")},
    {"next", EXPRESSION_NEXT, 1, 1, true, true, N_("next(player)")},
    {"sum", EXPRESSION_SUM, 1, 1, .usage = N_("sum(roll)")},
    {"count", EXPRESSION_COUNT, 2, 2, .usage = N_("count(roll, face), or count(roll >= 5)")},
    {"high", EXPRESSION_HIGH, 2, 2, .usage = N_("high(roll, k)")},
    {"low", EXPRESSION_LOW, 2, 2, false, true, N_("low(roll, k)")},
    {"most", EXPRESSION_MOST, 1, 1, .usage = N_("most(roll)")},
    {"length", EXPRESSION_LENGTH, 1, 1, .usage = N_("length(list)")},
};

static bool has_function(const Dialect *dialect, const Function *function) {
    return dialect->is_game || !function->only_in_games;
}

static const Function *find_function(const Token *token) {
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (token_is(token, functions[i].name)) {
            return &functions[i];
        }
    }
    return NULL;
}

bool token_is_function(const Dialect *dialect, const Token *token) {
    return find_function(token) && has_function(dialect, find_function(token));
}

bool token_is_fixed_function(const Token *token) {
    return find_function(token) && !find_function(token)->can_be_hidden;
}

static Variable *variable_of(Parser *parser, int read) {
    return &parser->program->variables.items[parser_node(parser, read)->value];
}

bool parse_def_call(Parser *parser, const Def *def, int *expression) {
    Program *program = parser->program;
    Location place = parser->token->place;
    int count;
    if (def->statement == parser->def) {
        return PARSER_FAIL(parser, "a def cannot call itself; use a loop");
    }
    parser->token++;
    if (!parse_list(parser, EXPRESSION_CALL, place, expression, &count)) {
        return false;
    }
    const Statement *head = &program->written.items[def->statement];
    if (count != def->parameters) {
        return PROGRAM_FAIL(parser->error, program, place,
                            "this call needs one value for each name in '%.200s'", head->text);
    }
    parser_node(parser, *expression)->value = def->statement;
    const Variable *parameter = program->variables.items;
    for (int at = parser_node(parser, *expression)->operand, i = head->index; at != NO_NODE;
         at = parser_node(parser, at)->sibling, i++) {
        if (parser_node(parser, at)->kind == EXPRESSION_VARIABLE) {
            variable_of(parser, at)->is_inspected |= parameter[i].is_inspected;
        }
    }
    return true;
}

static bool take_string(Parser *parser, int64_t *index) {
    char *text;
    if (!parser_text(parser, &text)) {
        return false;
    }
    text_make_printable(text);
    *index = (int64_t)parser->program->strings.count;
    bool ok = texts_add(&parser->program->strings, text, parser->error);
    free(text);
    return ok;
}

static bool take_tally(Parser *parser, int64_t *index) {
    Program *program = parser->program;
    const Token *token = parser->token;
    if (token->kind != TOKEN_WORD) {
        return parser_refuse(parser, MESSAGE("a name"));
    }
    size_t at = 0;
    while (at < program->tallies.count &&
           strcmp(program->tallies.items[at].text, token->spelling) != 0) {
        at++;
    }
    if (at == PROGRAM_MAX_NAMES) {
        return PARSER_FAIL(parser, "a script has at most %d tallies", PROGRAM_MAX_NAMES);
    }
    Identifier name = {.place = token->place};
    memcpy(name.text, token->spelling, sizeof name.text);
    *index = (int64_t)at;
    parser->token++;
    return at < program->tallies.count || ARRAY_PUSH(&program->tallies, name) ||
           FAIL_NO_MEMORY(parser->error);
}

/* The word runs to a blank, a comma or a parenthesis, so that a label may be like "line-2". */
static bool take_resolved(Parser *parser, int kind, int64_t *value) {
    const Token *first = parser->token;
    if (first->kind != TOKEN_WORD && first->kind != TOKEN_NUMBER) {
        return parser_refuse(parser, MESSAGE("a name"));
    }
    const Token *last = first;
    while (last[1].kind != TOKEN_END && last[1].start == last->end && !token_is(last + 1, ",") &&
           !token_is(last + 1, ")")) {
        last++;
    }
    char word[2 * IDENTIFIER_SIZE];
    text_format(word, sizeof word, "%.*s", (int)(last->end - first->start), first->start);
    if (!parser->program->dialect->resolve(parser->context, kind, word, value, parser->error)) {
        program_locate(parser->error, parser->program, first->place);
        return false;
    }
    parser->token = last + 1;
    return true;
}

static bool parse_argument(Parser *parser, int kind, int *expression) {
    if (kind == ARGUMENT_NUMBER) {
        return parse_inner_expression(parser, expression);
    }
    if (!parser_add_node(parser, EXPRESSION_CONSTANT, parser->token->place, NO_NODE, expression)) {
        return false;
    }
    int64_t *value = &parser_node(parser, *expression)->value;
    return kind == ARGUMENT_TEXT    ? take_string(parser, value)
           : kind == ARGUMENT_TALLY ? take_tally(parser, value)
                                    : take_resolved(parser, kind, value);
}

/* In a sense, a missing sign means the wrong number of arguments. */
static bool expect_sign(Parser *parser, const DialectWord *word, const char *sign) {
    return word->kind != WORD_SENSE
               ? parser_expect(parser, sign)
               : parser_accept(parser, sign) || PARSER_FAIL(parser, "'%s' is written like this: %s",
                                                            word->name, word->example);
}

bool parse_host_word(Parser *parser, int index, int *expression) {
    const DialectWord *word = dialect_word(parser->program->dialect, index);
    bool in_parentheses = word->kind == WORD_SENSE && token_is(parser->token + 1, "(");
    if (!parser_add_leaf(parser, EXPRESSION_HOST, parser->token++->place, word->id, expression)) {
        return false;
    }
    parser->token += in_parentheses;
    for (int i = 0, last = NO_NODE; i < DIALECT_MAX_ARGUMENTS && word->arguments[i]; i++) {
        int argument;
        if ((i > 0 && !expect_sign(parser, word, ",")) ||
            !parse_argument(parser, word->arguments[i], &argument)) {
            return false;
        }
        parser_add_operand(parser, *expression, &last, argument);
    }
    return !in_parentheses || expect_sign(parser, word, ")");
}

static bool refuse_function(Parser *parser) {
    const char *name = parser->token->spelling;
    if (parser_find_slip(parser)) {
        return PARSER_FAIL(parser, "unknown function '%s'; %p", name,
                           PHRASE(parser_find_slip(parser)));
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < parser->defs.count; i++) {
        suggestion_offer(&suggestion, parser->defs.items[i].name.text);
    }
    const DialectWord *word;
    for (int i = 0; (word = dialect_word(parser->program->dialect, i)); i++) {
        if (word->kind == WORD_SENSE && word->arguments[0]) {
            suggestion_offer(&suggestion, word->name);
        }
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (has_function(parser->program->dialect, &functions[i])) {
            suggestion_offer(&suggestion, functions[i].name);
        }
    }
    return PARSER_FAIL(parser,
                       suggestion.nearest[0]
                           ? N_("unknown function '%s'; %p")
                           : N_("unknown function '%s'; put its 'def' above this line, or %p"),
                       name, suggestion_advice(&suggestion));
}

/* Finds the variable that the condition of a `count` is about: the first roll of several dice or
 * list that it reads, or else the first variable. False if it holds what cannot be asked of each
 * die. Once that `pool` is known, a second walk `marks` it as the face. */
static bool walk_condition(Parser *parser, int first, bool marks, int *pool) {
    const Variable *all = parser->program->variables.items;
    for (int at = first; at != NO_NODE; at = parser_node(parser, at)->sibling) {
        Expression *self = parser_node(parser, at);
        if (self->kind == EXPRESSION_VARIABLE && marks) {
            self->kind = self->value == *pool ? EXPRESSION_FACE : EXPRESSION_VARIABLE;
        } else if (self->kind == EXPRESSION_VARIABLE &&
                   (*pool == NO_NODE || (!all[*pool].is_pool && !all[*pool].is_list &&
                                         (all[self->value].is_pool || all[self->value].is_list)))) {
            *pool = (int)self->value;
        }
        /* In count(r == max(r)), the second r is the whole roll. */
        int inner = self->kind >= EXPRESSION_SUM ? parser_node(parser, self->operand)->sibling
                                                 : self->operand;
        if (self->kind == EXPRESSION_CALL || self->kind == EXPRESSION_COUNT_IF ||
            !walk_condition(parser, inner, marks, pool)) {
            return false;
        }
    }
    return true;
}

/* count(r >= 5) gets the roll as its first operand, like the other functions of a roll. */
static bool count_by_condition(Parser *parser, int call) {
    int condition = parser_node(parser, call)->operand;
    Location place = parser_node(parser, condition)->place;
    int pool = NO_NODE;
    int roll;
    if (!walk_condition(parser, condition, false, &pool) || pool == NO_NODE) {
        return PROGRAM_FAIL(parser->error, parser->program, place,
                            "this condition must name a roll, as in count(r >= 5), and can hold "
                            "no def and no other such count");
    }
    walk_condition(parser, condition, true, &pool);
    if (!parser_add_leaf(parser, EXPRESSION_VARIABLE, place, pool, &roll)) {
        return false;
    }
    parser_node(parser, roll)->sibling = condition;
    parser_node(parser, call)->operand = roll;
    parser_node(parser, call)->kind = EXPRESSION_COUNT_IF;
    return true;
}

/* min(r) is low(r, 1), and max(r) is high(r, 1). */
static bool take_extreme_die(Parser *parser, int call) {
    int one;
    if (!parser_add_leaf(parser, EXPRESSION_CONSTANT, parser_node(parser, call)->place, 1, &one)) {
        return false;
    }
    Expression *self = parser_node(parser, call);

    parser_node(parser, self->operand)->sibling = one;
    self->kind = self->kind == EXPRESSION_MIN ? EXPRESSION_LOW : EXPRESSION_HIGH;
    return true;
}

static bool parse_function(Parser *parser, const Function *function, int *call) {
    if (token_is(parser->token, "other") && parser->program->players > 2) {
        return PARSER_FAIL(parser, "there are several others in this game; write next(p) for the "
                                   "player after p");
    }
    const Token *name = parser->token++;
    int count;
    if (!parse_list(parser, function->kind, name->place, call, &count)) {
        return false;
    }
    ExpressionKind only = count == 1
                              ? parser_node(parser, parser_node(parser, *call)->operand)->kind
                              : EXPRESSION_LIST;
    bool counts =
        function->kind == EXPRESSION_COUNT && only >= EXPRESSION_NOT && only <= EXPRESSION_COMPARE;
    bool picks = function->max_operands == INT_MAX && only == EXPRESSION_VARIABLE;
    if ((counts && !count_by_condition(parser, *call)) ||
        (picks && !take_extreme_die(parser, *call))) {
        return false;
    }
    count += counts || picks;
    const Expression *self = parser_node(parser, *call);
    bool named = parser_node(parser, self->operand)->kind == EXPRESSION_VARIABLE;
    if (named && self->kind > EXPRESSION_SUM) {
        variable_of(parser, self->operand)->is_inspected = true;
    }
    return (count >= function->min_operands && count <= function->max_operands &&
            (named || self->kind < EXPRESSION_SUM)) ||
           PROGRAM_FAIL(parser->error, parser->program, name->place,
                        "'%s' cannot take these values; write %p", name->spelling,
                        PHRASE(function->usage));
}

bool parse_named_call(Parser *parser, int *call) {
    const Token *name = parser->token;
    const Def *def = parser_find_def(parser, name->spelling);
    if (def && !def->has_result && def->statement != parser->def) {
        return PARSER_FAIL(
            parser,
            "'%s' may end without a result; end every way through it with 'return' and a value",
            name->spelling);
    }
    if (def) {
        return parse_def_call(parser, def, call);
    }
    int sense = dialect_find(parser->program->dialect, WORD_SENSE, name->spelling);
    if (sense >= 0) {
        return parse_host_word(parser, sense, call);
    }
    return token_is_function(parser->program->dialect, name)
               ? parse_function(parser, find_function(name), call)
               : refuse_function(parser);
}
