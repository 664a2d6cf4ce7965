/* `show`: variables, formulas like max(r), or dice like 3d6. */
#include "language/parser.h"

#include "base/text.h"

#include <string.h>

/* Adds a variable that is named by the text from `first` to `last`, and that no line can name. */
static bool add_own_variable(Parser *parser, const Token *first, const Token *last, int *variable) {
    Variable added = {
        .name.place = first->place, .def = (int)parser->program->written.count - 1, .scale = 1};
    text_make_printable(text_format(added.name.text, sizeof added.name.text, "%.*s",
                                    (int)(last->end - first->start), first->start));
    return parser_add_variable(parser, added, variable);
}

static bool add_shown(Parser *parser, Location place, int variable, int formula) {
    Program *program = parser->program;
    Variable *all = program->variables.items;
    for (int i = 0; i < program->shown_count; i++) {
        if (strcmp(all[program->shown[i]].name.text, all[variable].name.text) == 0) {
            return PROGRAM_FAIL(parser->error, program, place,
                                "this is shown already, with its value at the end of the game; "
                                "to show an earlier one, keep it under another name");
        }
    }
    if (program->shown_count == DICE_MAX_SHOWN) {
        return PROGRAM_FAIL(parser->error, program, place, "a game shows at most %d variables",
                            DICE_MAX_SHOWN);
    }
    all[variable].is_formula = formula != NO_NODE;
    program->formulas[program->shown_count] = formula;
    program->shown_at[program->shown_count] = place;
    program->shown[program->shown_count++] = variable;
    return true;
}

static bool parse_shown_value(Parser *parser) {
    Program *program = parser->program;
    const Token *first = parser->token;
    size_t first_node = program->expressions.count;
    int value;
    if (!parse_expression(parser, &value)) {
        return false;
    }
    if (program_node(program, value)->kind == EXPRESSION_VARIABLE) {
        return add_shown(parser, first->place, (int)program_node(program, value)->value, NO_NODE);
    }
    /* A def could throw or pay, when the game is over. */
    for (size_t i = first_node; i < program->expressions.count; i++) {
        if (program->expressions.items[i].kind == EXPRESSION_CALL) {
            return PROGRAM_FAIL(
                parser->error, program, first->place,
                "give the value a name, as in total = a + b, and then write: show total");
        }
    }
    int variable;
    return add_own_variable(parser, first, parser->token - 1, &variable) &&
           add_shown(parser, first->place, variable, value);
}

bool parse_show(Parser *parser, Statement *statement) {
    if (parser->block_depth > 0) {
        return PROGRAM_FAIL(parser->error, parser->program, statement->place,
                            "'%s' holds for the whole game; move it out of the block", "show");
    }
    if (parser_sees_dice(parser)) {
        const Token *first = parser->token;
        const Token *last = &parser->tokens.items[parser->tokens.count - 2];
        statement->kind = STATEMENT_ROLL;
        return add_own_variable(parser, first, last, &statement->variable) &&
               add_shown(parser, first->place, statement->variable, NO_NODE) &&
               parse_dice(parser, statement);
    }
    bool ok = parse_shown_value(parser);
    while (ok && parser_accept(parser, ",")) {
        ok = parse_shown_value(parser);
    }
    return ok;
}
