/* title, rules, param and die: the lines that describe a game and are not played. */
#include "dice/language/parser.h"

#include "base/buffer.h"
#include "base/suggest.h"
#include "base/text.h"
#include "dice/evaluate.h"
#include "platform/files.h"

#include <string.h>

static bool parse_text(Parser *parser, DiceText *text) {
    const Token *token = parser->token;
    if (token->kind != TOKEN_TEXT) {
        return parser_refuse(parser, MESSAGE("a text in double quotes"));
    }
    parser->token++;
    text->written = strndup(token->text, (size_t)(token->text_end - token->text));
    text->place = token->place;
    return text->written || FAIL_NO_MEMORY(parser->error);
}

bool parse_title(Parser *parser) {
    DiceText *title = &parser->rules->title;
    if (title->written) {
        return PARSER_FAIL(parser, "line %d gave the title already; use 'rules' for more text",
                           title->place.line);
    }
    return parse_text(parser, title);
}

bool parse_rules_text(Parser *parser) {
    DiceRules *rules = parser->rules;
    return (ARRAY_PUSH(&rules->texts, (DiceText){0}) || FAIL_NO_MEMORY(parser->error)) &&
           parse_text(parser, &rules->texts.items[rules->texts.count - 1]);
}

static DiceDivision try_division(const DiceRules *rules, const DiceExpression *self) {
    DiceScope scope = {.rules = rules, .error = &(Error){0}};
    int64_t left = dice_evaluate(&scope, self->operand);
    int64_t right = dice_evaluate(&scope, dice_node(rules, self->operand)->sibling);
    bool drops = dice_calculate(&scope, self->place, EXPRESSION_REMAINDER, left, right) != 0;
    return (DiceDivision){drops && !scope.failed ? self->place.line : 0, left, right, false};
}

/* The expression's nodes are not kept, so this records what the notes need to know about them. */
static bool parse_constant(Parser *parser, int64_t *value, DiceDivision *division,
                           bool *has_params) {
    DiceRules *rules = parser->rules;
    size_t first = rules->expressions.count;
    int expression;
    if (!parse_expression(parser, &expression)) {
        return false;
    }
    for (size_t i = first; i < rules->expressions.count; i++) {
        const DiceExpression *part = &rules->expressions.items[i];
        if (part->kind == EXPRESSION_VARIABLE || part->kind == EXPRESSION_POT) {
            return DICE_FAIL(parser->error, rules, part->place,
                             "this must be a constant; use numbers and the params above");
        }
    }
    DiceScope scope = {.rules = rules, .error = parser->error};
    *value = dice_evaluate(&scope, expression);
    for (size_t i = first; i < rules->expressions.count; i++) {
        const DiceExpression *part = &rules->expressions.items[i];
        DiceDivision found = {0};
        if (part->param != DICE_NONE) {
            *has_params = rules->params.items[part->param].in_declaration = true;
            found = rules->params.items[part->param].division;
        } else if (part->kind == EXPRESSION_DIVIDE) {
            found = try_division(rules, part);
        }
        *division = division->line ? *division : found;
    }
    rules->expressions.count = first;
    return !scope.failed;
}

/* Splits "KEY=VALUE", and returns the value. */
static char *split_setting(const char *setting, char key[DICE_NAME_SIZE], char *value,
                           size_t value_size) {
    setting += strspn(setting, " ");
    size_t length = strcspn(setting, "=");
    text_trim(text_format(key, DICE_NAME_SIZE, "%.*s", (int)length, setting));
    return text_trim(text_format(value, value_size, "%s", setting + length + !!setting[length]));
}

static bool apply_settings(Parser *parser, DiceParam *param) {
    for (size_t i = 0; i < parser->source->setting_count; i++) {
        char key[DICE_NAME_SIZE];
        char space[128];
        const char *value = split_setting(parser->source->settings[i], key, space, sizeof space);
        if (strcmp(key, param->name.text) != 0) {
            continue;
        }
        bool varied = i + parser->source->varied >= parser->source->setting_count;
        param->option = varied ? "--vary" : "--set";
        param->division = (DiceDivision){0};
        if (strcmp(value, "A") == 0 || strcmp(value, "B") == 0) {
            param->value = *value == 'A' ? DICE_A : DICE_B;
        } else if (!text_to_integer(value, &param->value)) {
            return FAIL(parser->error, "the param '%s' takes a whole number, not '%s'", key, value);
        }
    }
    return true;
}

static bool refuse_second_use(Parser *parser, const DiceName *name, const DiceName *earlier) {
    return strcmp(name->text, earlier->text) != 0 ||
           DICE_FAIL(parser->error, parser->rules, name->place,
                     "'%s' already appears on line %d; declare it once, before it is used",
                     name->text, earlier->place.line);
}

bool parse_param(Parser *parser) {
    DiceRules *rules = parser->rules;
    if (rules->params.count == DICE_MAX_NAMES) {
        return PARSER_FAIL(parser, "a game has at most %d params", DICE_MAX_NAMES);
    }
    DiceParam param = {0};
    bool ok = parser_name(parser, &param.name);
    for (size_t i = 0; ok && i < rules->params.count; i++) {
        ok = refuse_second_use(parser, &param.name, &rules->params.items[i].name);
    }
    for (size_t i = 0; ok && i < rules->variables.count; i++) {
        ok = refuse_second_use(parser, &param.name, &rules->variables.items[i]);
    }
    return ok && parser_expect(parser, "=") &&
           parse_constant(parser, &param.value, &param.division, &(bool){0}) &&
           apply_settings(parser, &param) &&
           (ARRAY_PUSH(&rules->params, param) || FAIL_NO_MEMORY(parser->error));
}

bool is_plain_die(const char *name) {
    return name[0] && strchr("dDwW", name[0]) && name[1] &&
           !name[1 + strspn(name + 1, "0123456789")];
}

bool refuse_die_as_value(const DiceRules *rules, DicePlace place, Error *error) {
    return DICE_FAIL(error, rules, place,
                     "dice are thrown on a line of their own, as in: roll r = 2d6");
}

bool parse_die(Parser *parser) {
    DiceRules *rules = parser->rules;
    if (++parser->declared_dice > DICE_MAX_NAMES) {
        return PARSER_FAIL(parser, "a game declares at most %d dice", DICE_MAX_NAMES);
    }
    DiceDie die = {0};
    bool ok = parser_name(parser, &die.name);
    for (size_t i = 0; ok && i < rules->dice.count; i++) {
        ok = refuse_second_use(parser, &die.name, &rules->dice.items[i].name);
    }
    ok = ok && parser_expect(parser, "=");
    while (ok && (die.sides == 0 || parser_accept(parser, ","))) {
        int64_t face;
        ok = parse_constant(parser, &face, &die.division, &die.has_params) &&
             (ARRAY_PUSH(&die.faces, face) || FAIL_NO_MEMORY(parser->error));
        die.sides++;
    }
    ok = ok && (ARRAY_PUSH(&rules->dice, die) || FAIL_NO_MEMORY(parser->error));
    if (!ok) {
        ARRAY_FREE(&die.faces);
    }
    return ok;
}

static bool refuse_die(Parser *parser) {
    Suggestion suggestion = {.typed = parser->token->spelling};
    for (size_t i = 0; i < parser->rules->dice.count; i++) {
        const char *known = parser->rules->dice.items[i].name.text;
        if (known[0]) {
            suggestion_offer(&suggestion, known);
        }
    }
    return PARSER_FAIL(parser, "unknown die '%s'; %p", suggestion.typed,
                       parser->declared_dice
                           ? suggestion_advice(&suggestion)
                           : MESSAGE("use one like d6, or declare it above with 'die'"));
}

bool parse_die_name(Parser *parser, int *die) {
    DiceRules *rules = parser->rules;
    const char *name = parser->token->spelling;
    if (parser->token->kind != TOKEN_WORD) {
        return parser_refuse(parser, MESSAGE("a die (as in 2d6, or 2 of red)"));
    }
    for (*die = 0; (size_t)*die < rules->dice.count; ++*die) {
        if (strcmp(rules->dice.items[*die].name.text, name) == 0) {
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
    return ARRAY_PUSH(&rules->dice, plain) || FAIL_NO_MEMORY(parser->error);
}

/* NULL, and an error without a place, if there is none. */
static const DiceParam *require_param(const DiceRules *rules, const char *name, Error *error) {
    const DiceParam *param = dice_find_param(rules, name);
    if (!param) {
        Suggestion suggestion = {.typed = name};
        for (size_t i = 0; i < rules->params.count; i++) {
            suggestion_offer(&suggestion, rules->params.items[i].name.text);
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
char *dice_rules_fill_in(const DiceRules *rules, const char *written, DicePlace place,
                         Error *error) {
    Buffer filled = {0};
    for (const char *cursor = written; *cursor;) {
        const char *start = cursor;
        const char *end = utf8_next(&cursor) == '{' ? lexer_skip_name(cursor) : cursor;
        place.column++;
        if (end == cursor || *end != '}') {
            buffer_append(&filled, start, (size_t)(cursor - start));
            continue;
        }
        char name[DICE_NAME_SIZE + 1];
        text_format(name, sizeof name, "%.*s", (int)(end - cursor), cursor);
        const DiceParam *param = require_param(rules, name, error);
        if (!param) {
            buffer_free(&filled);
            dice_locate(error, rules, place);
            return NULL;
        }
        buffer_print(&filled, "%lld", (long long)param->value);
        for (; cursor <= end; place.column++) {
            utf8_next(&cursor);
        }
    }
    return make_printable(buffer_take(&filled, error));
}

bool parse_finish_declarations(Parser *parser) {
    DiceRules *rules = parser->rules;
    for (size_t i = 0; i < parser->source->setting_count; i++) {
        char key[DICE_NAME_SIZE];
        char value[128];
        split_setting(parser->source->settings[i], key, value, sizeof value);
        if (!require_param(rules, key, parser->error)) {
            return LOCATE(parser->error, rules->file, 0);
        }
    }
    for (size_t i = 0; i < rules->texts.count; i++) {
        DiceText *text = &rules->texts.items[i];
        text->text = dice_rules_fill_in(rules, text->written, text->place, parser->error);
        if (!text->text) {
            return false;
        }
    }
    DiceText *title = &rules->title;
    title->text = title->written
                      ? dice_rules_fill_in(rules, title->written, title->place, parser->error)
                      : make_printable(text_copy(path_name(rules->file), parser->error));
    return title->text != NULL;
}
