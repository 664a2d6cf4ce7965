#include "language/program.h"

#include "language/parser.h"

#include <string.h>

static bool read_program(Parser *parser) {
    Program *program = parser->program;
    const ProgramSource *source = parser->source;
    Error *error = parser->error;
    if (strlen(source->text) > PROGRAM_MAX_BYTES) {
        return FAIL_AT(error, source->file, 0,
                       program->dialect->is_game
                           ? N_("is too large; a rule file has at most %d MiB")
                           : N_("is too large; a script has at most %d MiB"),
                       PROGRAM_MAX_BYTES >> 20);
    }
    char *text = strdup(source->text);
    program->file = strdup(source->file);
    program->version = source->rules_version;
    parser->unread = text;
    bool ok = (text && program->file) || FAIL_NO_MEMORY(error);
    ok = ok && parser_find_own_names(parser);
    ok = ok && parse_file(parser);
    ok = ok && program_lower(program, error);
    ok = ok && program_check(program, error);
    ok = ok && program_align_decimals(program, error);
    ok = ok && program_lay_out_state(program, error);
    ok = ok && parse_finish_declarations(parser);
    program->max_rounds = ok ? program_max_rounds(program) : 0;
    ARRAY_FREE(&parser->tokens);
    ARRAY_FREE(&parser->defs);
    ARRAY_FREE(&parser->own_names);
    free(text);
    return ok;
}

Program *program_create(const ProgramSource *source, int first_line, const Dialect *dialect,
                        void *context, Error *error) {
    Program *program = calloc(1, sizeof *program);
    if (!program) {
        error_set_no_memory(error);
        return NULL;
    }
    program->dialect = dialect;
    program->players = 2;
    program->scale = 1;
    Parser parser = {source,
                     program,
                     error,
                     .context = context,
                     .lines_above = first_line - 1,
                     .line = first_line - 1,
                     .def = NO_NODE};
    if (!read_program(&parser)) {
        program_destroy(program);
        return NULL;
    }
    return program;
}

void program_destroy(Program *program) {
    if (!program) {
        return;
    }
    for (size_t i = 0; i < program->texts.count; i++) {
        free(program->texts.items[i].written);
        free(program->texts.items[i].text);
    }
    for (size_t i = 0; i < program->dice.count; i++) {
        ARRAY_FREE(&program->dice.items[i].faces);
    }
    for (size_t i = 0; i < program->written.count; i++) {
        free(program->written.items[i].text); /* the lowered statements borrow it */
    }
    texts_free(&program->strings);
    ARRAY_FREE(&program->tallies);
    ARRAY_FREE(&program->written);
    ARRAY_FREE(&program->texts);
    ARRAY_FREE(&program->params);
    ARRAY_FREE(&program->dice);
    ARRAY_FREE(&program->variables);
    ARRAY_FREE(&program->expressions);
    ARRAY_FREE(&program->statements);
    free(program->title.written);
    free(program->title.text);
    free(program->file);
    free(program);
}

void program_locate(Error *error, const Program *program, Location place) {
    message_locate(&error->message, program->file, place);
    error->located = true;
}

bool program_shows(const Program *program, int variable, int statement) {
    const Variable *self = &program->variables.items[variable];
    bool inside = self->def == NO_NODE ||
                  (statement != NO_NODE && program->written.items[statement].def == self->def);
    return inside && self->name.text[0];
}

/* A binary search, without the `stop` that stands for the file's end. */
int program_statement_at(const Program *program, int line) {
    for (int low = 0, high = (int)program->written.count - 1; low < high;) {
        int middle = (low + high) / 2;
        int found = program->written.items[middle].place.line;
        if (found == line) {
            return middle;
        }
        low = found < line ? middle + 1 : low;
        high = found < line ? high : middle;
    }
    return NO_NODE;
}

const Param *program_find_param(const Program *program, const char *name) {
    for (size_t i = 0; i < program->params.count; i++) {
        if (strcmp(program->params.items[i].name.text, name) == 0) {
            return &program->params.items[i];
        }
    }
    return NULL;
}

int program_outermost_loop(const Program *program, int statement) {
    while (program->statements.items[statement].loop != NO_NODE) {
        statement = program->statements.items[statement].loop;
    }
    return statement;
}

Statement program_blank_statement(StatementKind kind, Location place, int loop) {
    Statement statement = {.kind = kind, .place = place, .loop = loop};
    statement.value = statement.payer = statement.payee = statement.variable = statement.die =
        statement.index = statement.def = statement.source = statement.sibling = statement.body =
            statement.alternative = statement.when_true = statement.next = NO_NODE;
    return statement;
}

const char *dice_party_name(DiceParty party) {
    static const char *const names[DICE_PARTIES] = {"pot", "A", "B", "C", "D", "E", "F"};
    return names[party];
}

const DiceDie *dice_roll_die(const Program *program, const Statement *roll, int index) {
    int64_t die = roll->die;
    int at = dice_first_part(program, roll);
    for (int64_t left = index; at != NO_NODE && left >= 0;
         at = program_node(program, at)->sibling) {
        const Expression *part = program_node(program, at);
        if (part->kind == EXPRESSION_DICE) {
            const Expression *count = program_node(program, part->operand);
            die = part->value;
            left = count->kind == EXPRESSION_CONSTANT ? left - MAX(count->value, 0) : -1;
        }
    }
    return &program->dice.items[die];
}

bool dice_roll_has_die(const Program *program, const Statement *roll, int die) {
    bool found = roll->die == die;
    FOR_EACH_SIBLING(at, program, dice_first_part(program, roll)) {
        const Expression *part = program_node(program, at);
        found |= part->kind == EXPRESSION_DICE && part->value == die;
    }
    return found;
}
