#include "language/tracer.h"

#include "base/text.h"

#include <string.h>

static void add_reading(Trace *trace, const char *question, size_t length, int64_t answer) {
    Reading reading = {.answer = answer};
    text_format(reading.question, sizeof reading.question, "%.*s", (int)length, question);
    int at = 0;
    while (at < trace->reading_count &&
           strcmp(trace->readings[at].question, reading.question) != 0) {
        at++;
    }
    if (at < MAX_READINGS) {
        trace->readings[at] = reading;
        trace->reading_count += at == trace->reading_count;
    }
}

/* The question is the call as it is written: up to the parenthesis that closes it. */
void trace_note_sense(Trace *trace, const Program *program, Location place, int64_t answer) {
    int index = program_statement_at(program, place.line);
    if (index == NO_NODE) {
        return;
    }
    const Statement *statement = &program->written.items[index];
    const char *start = statement->text;
    for (int column = statement->place.column; column < place.column && *start; column++) {
        utf8_next(&start);
    }
    const char *end = start + strspn(start, "abcdefghijklmnopqrstuvwxyz_"
                                            "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
    const char *next = end + strspn(end, " \t");
    for (int depth = 0; *next && (depth > 0 || (*next == '(' && end[-1] != ')')); end = ++next) {
        depth += (*next == '(') - (*next == ')');
    }
    add_reading(trace, start, (size_t)(end - start), answer);
}

/* A sense without arguments can be read whether or not the script asks for it. */
static void begin_trace(Trace *trace, const Machine *machine) {
    const Dialect *dialect = machine->program->dialect;
    memset(trace->passed, 0, machine->program->written.count);
    trace->reading_count = 0;
    for (const DialectWord *word = dialect->words; word < dialect->words + dialect->word_count;
         word++) {
        int64_t answer = 0;
        Error ignored;
        if (word->kind == WORD_SENSE && !word->arguments[0] &&
            machine->sense(machine->context, &(ScriptAction){.id = word->id}, &answer, &ignored)) {
            add_reading(trace, word->name, strlen(word->name), answer);
        }
    }
}

/* The first line with a breakpoint that is marked in `passed`, or 0. */
static int find_stop(const Tracer *tracer, const Program *program, const bool *passed) {
    for (size_t i = 0; i < tracer->breakpoints.count; i++) {
        int statement = program_statement_at(program, tracer->breakpoints.items[i]);
        if (statement != NO_NODE && passed[statement]) {
            return tracer->breakpoints.items[i];
        }
    }
    return 0;
}

bool tracer_run(const Machine *machine, int64_t *state, int64_t id, ScriptAction *action,
                Error *error) {
    const Program *program = machine->program;
    Tracer *tracer = machine->tracer;
    Trace *trace = &tracer->trace;
    bool is_watched = tracer->watched.dialect == program->dialect && tracer->watched.id == id;
    bool may_stop =
        tracer->breakpoints.count > 0 && !tracer->stopped.dialect && program != tracer->exclusive;
    Machine inner = *machine;
    inner.tracer = NULL;
    if (is_watched) {
        begin_trace(trace, machine);
        inner.trace = trace;
        inner.passed = trace->passed;
    } else if (may_stop) {
        inner.passed = memset(tracer->passed, 0, program->written.count);
    }
    tracer->last = (TracedActor){program->dialect, id};
    bool ok = machine_run(&inner, state, id, action, error);
    if (is_watched) {
        memcpy(trace->state, state, program->state_size * sizeof *state);
        trace->line = ok ? program->written.items[machine_statement(program, state)].place.line
                         : error_line(error);
    }
    int stop_line = is_watched || may_stop ? find_stop(tracer, program, inner.passed) : 0;
    if (stop_line) {
        tracer->stopped = tracer->last;
        tracer->stop_line = stop_line;
    }
    return ok;
}
