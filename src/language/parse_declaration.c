/* title, rules, players, param and die: the lines that describe a game and are not played. */
#include "language/parser.h"

#include "base/buffer.h"
#include "base/suggest.h"
#include "base/text.h"
#include "language/evaluate.h"
#include "platform/files.h"

#include <string.h>

static bool parse_text(Parser *parser, ProgramText *text) {
    text->place = parser->token->place;
    return parser_text(parser, &text->written);
}

bool parse_title(Parser *parser) {
    ProgramText *title = &parser->program->title;
    if (title->written) {
        return PARSER_FAIL(parser, "line %d gave the title already; use 'rules' for more text",
                           title->place.line);
    }
    return parse_text(parser, title);
}

bool parse_rules_text(Parser *parser) {
    Program *program = parser->program;
    return (ARRAY_PUSH(&program->texts, (ProgramText){0}) || FAIL_NO_MEMORY(parser->error)) &&
           parse_text(parser, &program->texts.items[program->texts.count - 1]);
}

static Division try_division(const Program *program, const Expression *self) {
    Scope scope = {.program = program, .error = &(Error){0}};
    int64_t left = scope_evaluate(&scope, self->operand);
    int64_t right = scope_evaluate(&scope, program_node(program, self->operand)->sibling);
    bool drops = scope_calculate(&scope, self->place, EXPRESSION_REMAINDER, left, right) != 0;
    return (Division){drops && !scope.failed ? self->place.line : 0, left, right, false,
                      MAX(self->value, 1)};
}

/* The expression's nodes are not kept, so this records what the notes need to know about them. */
static bool parse_constant(Parser *parser, int64_t *value, int64_t *scale, Division *division,
                           bool *has_params) {
    Program *program = parser->program;
    size_t first = program->expressions.count;
    int expression;
    if (!parse_expression(parser, &expression)) {
        return false;
    }
    for (size_t i = first; i < program->expressions.count; i++) {
        const Expression *part = &program->expressions.items[i];
        if (part->kind == EXPRESSION_VARIABLE || part->kind == EXPRESSION_POT ||
            part->kind == EXPRESSION_HOST || part->kind == EXPRESSION_CALL ||
            (part->kind == EXPRESSION_LIST && !part->relation)) {
            return PROGRAM_FAIL(parser->error, program, part->place,
                                "this must be a constant; use numbers and the params above");
        }
    }
    if (!program_align_constant(program, expression, scale, parser->error)) {
        return false;
    }
    Scope scope = {.program = program, .error = parser->error};
    *value = scope_evaluate(&scope, expression);
    for (size_t i = first; i < program->expressions.count; i++) {
        const Expression *part = &program->expressions.items[i];
        Division found = {0};
        if (part->param != NO_NODE) {
            *has_params = program->params.items[part->param].in_declaration = true;
            found = program->params.items[part->param].division;
        } else if (part->kind == EXPRESSION_DIVIDE) {
            found = try_division(program, part);
        }
        *division = division->line ? *division : found;
    }
    program->expressions.count = first;
    return !scope.failed;
}

/* Splits "KEY=VALUE", and returns the value. */
static char *split_setting(const char *setting, char key[IDENTIFIER_SIZE], char *value,
                           size_t value_size) {
    setting += strspn(setting, " ");
    size_t length = strcspn(setting, "=");
    text_trim(text_format(key, IDENTIFIER_SIZE, "%.*s", (int)length, setting));
    return text_trim(text_format(value, value_size, "%s", setting + length + !!setting[length]));
}

/* A param that is declared with decimals keeps them, so that it is divided alike for any value. */
static bool set_amount(Param *param, int64_t declared, const char *text, Error *error) {
    int64_t scale;
    if (!amount_read(text, &param->value, &scale, error)) {
        error_prefix(error, "param '%s': ", param->name.text);
        return false;
    }
    param->scale = scale_in_common(scale, declared);
    return (param->scale <= MAX_SCALE &&
            !__builtin_mul_overflow(param->value, param->scale / scale, &param->value)) ||
           FAIL(error, "%s has too many digits for the param '%s'", text, param->name.text);
}

static bool apply_settings(Parser *parser, Param *param) {
    const Dialect *dialect = parser->program->dialect;
    int64_t declared = param->scale;
    for (size_t i = 0; i < parser->source->setting_count; i++) {
        char key[IDENTIFIER_SIZE];
        char space[128];
        const char *value = split_setting(parser->source->settings[i], key, space, sizeof space);
        if (strcmp(key, param->name.text) != 0) {
            continue;
        }
        bool varied = i + parser->source->varied >= parser->source->setting_count;
        param->option = varied ? "--vary" : "--set";
        param->division = (Division){0};
        int constant = dialect_find(dialect, WORD_CONSTANT, value);
        if (constant >= 0 && program_has_word(parser->program, dialect_word(dialect, constant))) {
            param->value = dialect_word(dialect, constant)->id;
            param->scale = 1;
        } else if (dialect->is_game) {
            if (!set_amount(param, declared, value, parser->error)) {
                return false;
            }
        } else if (!text_to_integer(value, &param->value)) {
            return FAIL(parser->error, "the param '%s' takes a whole number, not '%s'", key, value);
        }
    }
    return true;
}

static bool refuse_second_use(Parser *parser, const Identifier *name, const Identifier *earlier) {
    return strcmp(name->text, earlier->text) != 0 ||
           PROGRAM_FAIL(parser->error, parser->program, name->place,
                        "'%s' already appears on line %d; declare it once, before it is used",
                        name->text, earlier->place.line);
}

bool parse_param(Parser *parser) {
    Program *program = parser->program;
    if (program->params.count == PROGRAM_MAX_NAMES) {
        return PARSER_FAIL(parser,
                           program->dialect->is_game ? N_("a game has at most %d params")
                                                     : N_("a script has at most %d params"),
                           PROGRAM_MAX_NAMES);
    }
    Param param = {.scale = 1};
    bool ok = parser_name(parser, &param.name);
    for (size_t i = 0; ok && i < program->params.count; i++) {
        ok = refuse_second_use(parser, &param.name, &program->params.items[i].name);
    }
    for (size_t i = 0; ok && i < program->variables.count; i++) {
        ok = refuse_second_use(parser, &param.name, &program->variables.items[i].name);
    }
    return ok && parser_expect(parser, "=") &&
           parse_constant(parser, &param.value, &param.scale, &param.division, &(bool){0}) &&
           apply_settings(parser, &param) &&
           (ARRAY_PUSH(&program->params, param) || FAIL_NO_MEMORY(parser->error));
}

bool parse_players(Parser *parser) {
    Program *program = parser->program;
    if (parser->has_players || program->written.count > 0) {
        return PARSER_FAIL(parser, "'players' stands once, above all lines that are played");
    }
    Location place = parser->token->place;
    int64_t count;
    int64_t scale;
    if (!parse_constant(parser, &count, &scale, &(Division){0}, &(bool){0})) {
        return false;
    }
    if (scale > 1 || count < 2 || count > DICE_MAX_PLAYERS) {
        return PROGRAM_FAIL(parser->error, program, place, "a game has 2 to %d players",
                            DICE_MAX_PLAYERS);
    }
    parser->has_players = true;
    program->players = (int)count;
    for (size_t i = 0; i < program->params.count; i++) {
        const Identifier *name = &program->params.items[i].name;
        if (parser_find_value(parser, name->text) >= 0) {
            return PROGRAM_FAIL(parser->error, program, name->place,
                                "'%s' has a meaning of its own; choose another name", name->text);
        }
    }
    return true;
}

bool is_plain_die(const char *name) {
    return name[0] && strchr("dDwW", name[0]) && name[1] &&
           !name[1 + strspn(name + 1, "0123456789")];
}

bool refuse_die_as_value(const Program *program, Location place, Error *error) {
    return PROGRAM_FAIL(error, program, place,
                        "dice are thrown on a line of their own, as in: roll r = 2d6");
}

bool parse_die(Parser *parser) {
    Program *program = parser->program;
    if (++parser->declared_dice > PROGRAM_MAX_NAMES) {
        return PARSER_FAIL(parser,
                           program->dialect->is_game ? N_("a game declares at most %d dice")
                                                     : N_("a script declares at most %d dice"),
                           PROGRAM_MAX_NAMES);
    }
    DiceDie die = {0};
    bool ok = parser_name(parser, &die.name);
    for (size_t i = 0; ok && i < program->dice.count; i++) {
        ok = refuse_second_use(parser, &die.name, &program->dice.items[i].name);
    }
    ok = ok && parser_expect(parser, "=");
    parser->commas_separate = true;
    while (ok && (die.sides == 0 || parser_accept(parser, ","))) {
        Location place = parser->token->place;
        int64_t face;
        int64_t scale;
        ok = parse_constant(parser, &face, &scale, &die.division, &die.has_params) &&
             (scale == 1 || PROGRAM_FAIL(parser->error, program, place,
                                         "faces are whole; give them in cents, as in 50 for 0.50, "
                                         "and pay r * 0.01")) &&
             (ARRAY_PUSH(&die.faces, face) || FAIL_NO_MEMORY(parser->error));
        die.sides++;
    }
    parser->commas_separate = false;
    ok = ok && (ARRAY_PUSH(&program->dice, die) || FAIL_NO_MEMORY(parser->error));
    if (!ok) {
        ARRAY_FREE(&die.faces);
    }
    return ok;
}

static bool refuse_die(Parser *parser) {
    Suggestion suggestion = {.typed = parser->token->spelling};
    for (size_t i = 0; i < parser->program->dice.count; i++) {
        const char *known = parser->program->dice.items[i].name.text;
        if (known[0]) {
            suggestion_offer(&suggestion, known);
        }
    }
    return PARSER_FAIL(parser, "unknown die '%s'; %p", suggestion.typed,
                       parser->declared_dice
                           ? suggestion_advice(&suggestion)
                           : MESSAGE("use one like d6 or d(n), or declare it above with 'die'"));
}

bool parse_die_name(Parser *parser, int *die) {
    Program *program = parser->program;
    const char *name = parser->token->spelling;
    if (parser->token->kind != TOKEN_WORD) {
        return parser_refuse(parser, MESSAGE("a die (as in 2d6, or 2 of red)"));
    }
    for (*die = 0; (size_t)*die < program->dice.count; ++*die) {
        if (strcmp(program->dice.items[*die].name.text, name) == 0) {
            parser->token++;
            return true;
        }
    }
    if (!is_plain_die(name)) {
        return refuse_die(parser);
    }
    DiceDie plain = {0};
    if (!text_to_integer(name + 1, &plain.sides) || plain.sides < 1 ||
        plain.sides > DICE_MAX_SIDES) {
        return PARSER_FAIL(parser, "a die has 1 to %d faces, not %s", DICE_MAX_SIDES, name + 1);
    }
    parser->token++;
    return ARRAY_PUSH(&program->dice, plain) || FAIL_NO_MEMORY(parser->error);
}

/* NULL, and an error without a place, if there is none. */
static const Param *require_param(const Program *program, const char *name, Error *error) {
    const Param *param = program_find_param(program, name);
    if (!param) {
        Suggestion suggestion = {.typed = name};
        for (size_t i = 0; i < program->params.count; i++) {
            suggestion_offer(&suggestion, program->params.items[i].name.text);
        }
        error_set(error, "unknown param '%s'; %p", name, suggestion_advice(&suggestion));
    }
    return param;
}

static char *make_printable(char *text) {
    if (text) {
        text_make_printable(text);
    }
    return text;
}

/* Braces around anything but a name, as in {1, 2}, stay as they are. */
char *program_fill_in(const Program *program, const char *written, Location place, Error *error) {
    Buffer filled = {0};
    for (const char *cursor = written; *cursor;) {
        const char *start = cursor;
        const char *end = utf8_next(&cursor) == '{' ? lexer_skip_name(cursor) : cursor;
        place.column++;
        if (end == cursor || *end != '}') {
            buffer_append(&filled, start, (size_t)(cursor - start));
            continue;
        }
        char name[IDENTIFIER_SIZE + 1];
        text_format(name, sizeof name, "%.*s", (int)(end - cursor), cursor);
        const Param *param = require_param(program, name, error);
        if (!param) {
            buffer_free(&filled);
            program_locate(error, program, place);
            return NULL;
        }
        buffer_print(&filled, "%s", amount_text(param->value, param->scale));
        for (; cursor <= end; place.column++) {
            utf8_next(&cursor);
        }
    }
    return make_printable(buffer_take(&filled, error));
}

bool parse_finish_declarations(Parser *parser) {
    Program *program = parser->program;
    for (size_t i = 0; i < parser->source->setting_count; i++) {
        char key[IDENTIFIER_SIZE];
        char value[128];
        split_setting(parser->source->settings[i], key, value, sizeof value);
        if (!require_param(program, key, parser->error)) {
            return LOCATE(parser->error, program->file, 0);
        }
    }
    for (size_t i = 0; i < program->texts.count; i++) {
        ProgramText *text = &program->texts.items[i];
        text->text = program_fill_in(program, text->written, text->place, parser->error);
        if (!text->text) {
            return false;
        }
    }
    ProgramText *title = &program->title;
    title->text = title->written
                      ? program_fill_in(program, title->written, title->place, parser->error)
                      : make_printable(text_copy(path_name(program->file), parser->error));
    return title->text != NULL;
}
