/* Scripts in a toy dialect. Each starts at line 11 of its file. */
#include "language/structogram.h"
#include "language/syntax.h"
#include "language/toy.h"
#include "support/suite.h"

static bool sense(void *context, const ScriptAction *asked, int64_t *value, Error *error) {
    (void)context;
    *value = asked->id == X ? 40 : 100 * asked->arguments[0] + asked->arguments[1];
    return asked->arguments[1] >= 0 || FAIL(error, "too near");
}

static bool effect(void *context, const ScriptAction *done, Error *error) {
    (void)error;
    buffer_print(context, "say%d ", (int)done->arguments[0]);
    return true;
}

static Program *try_script(const char *text, const char *setting, Error *error) {
    ProgramSource source = {"t", text, &setting, setting != NULL, RULES_TODAY, 0};
    return program_create(&source, 11, &toy, NULL, error);
}

static Program *script(const char *text) {
    Error error;
    Program *program = try_script(text, NULL, &error);
    ck_assert_msg(program, "%s", error_text(&error));
    return program;
}

/* Goes through rows, as a recording does. */
static void restore(const Program *program, int64_t *state) {
    int64_t values[PROGRAM_MAX_STATE];
    Buffer text = {0};
    encode_row(&(Encoder){.text = &text}, "actor", values, machine_pack(program, state, values));
    Decoder decoder = {.cursor = buffer_text(&text)};
    decode_expect(&decoder, "actor");
    machine_decode(program, state, &decoder);
    ck_assert(decode_finished(&decoder));
    buffer_free(&text);
}

/* The argument of each frame's action, and then any mistake. */
static const char *trace(const char *text, const char *setting, int frames, int64_t id) {
    Error error = {0};
    Buffer out = {0};
    Program *program = try_script(text, setting, &error);
    int64_t *state = program ? kept(calloc(program->state_size, sizeof *state)) : NULL;
    for (int frame = 0; program && frame < frames; frame++) {
        Machine machine = {program, frame, (uint64_t)frame * 977, &out, sense, .effect = effect};
        ScriptAction action;
        if (!machine_run(&machine, state, id, &action, &error)) {
            break;
        }
        buffer_print(&out, "%lld ", (long long)action.arguments[0]);
        restore(program, state);
    }
    const char *result = formatted("%s%s", buffer_text(&out), error_text(&error));
    buffer_free(&out);
    program_destroy(program);
    return result;
}

#define COUNTER "def next()\nn = n + 1\nreturn n\nend\n"

START_TEST(scripts_do_what_they_say) {
    static const char *const cases[][2] = {
        {"n = n + 1\ngo n", "1 2 3 4 5 6 "},
        /* A script's own names hide the dialect's words. */
        {"go x\nx = x + 1", "0 1 2 3 4 5 "},
        {"param east = 9\nappend east to south\ngo length(south)\ngo south[1]", "1 9 2 9 3 9 "},
        {"def f(x)\nfor east = x to 6\ngo east\nend\nend\nf(5)\ngo x + east", "5 6 41 5 6 41 "},
        {"def near(a)\nreturn a\nend\ndef wait()\ngo near(3)\nend\nwait()", "3 3 3 3 3 3 "},
        {"go frame + id\ngo x\ngo near(line-2, south)", "7 40 102 10 40 102 "},
        {"say \"a\"\ngo 1\nstop\ngo 2", "say0 1 say0 1 say0 1 say0 1 say0 1 say0 1 "},
        {"n = 3\nfor i = 2 to n\nn = 9\ngo i\nend\nfor i = 1 to 0\ngo 8\nend\nwait",
         "2 3 0 2 3 0 "},
        {"for i = 1 to 3\nfor k = 1 to 9\nif k > i\nbreak\nend\ngo k\nend\nend", "1 1 2 1 2 3 "},
        {"def walk(way, n)\nfor i = 1 to n\ngo way\nend\nend\nfor i = 1 to 3\nwalk(i, i)\nend",
         "1 2 2 3 3 3 "},
        {"def f(a, b)\ngo a\nreturn a - b\nend\ngo f(9, f(5, 1))", "5 9 5 5 9 5 "},
        {"def f()\nwhile 1\ngo 1\nreturn\nend\ngo 2\nend\nf()\ngo 3", "1 3 1 3 1 3 "},
        {COUNTER "go n * 10 + next()", "1 12 23 34 45 56 "},
        {COUNTER "go 0 and next()\ngo 5 or next()\ngo 1 and next()\ngo n", "0 1 1 1 0 1 "},
        {COUNTER "while next() % 3\ngo n\nend\nwait", "1 2 0 4 5 0 "},
        {COUNTER "if frame == 1\ngo 9\nelif next() == 2\ngo 8\nelif n == 3\ngo 7\nelse\ngo n\nend",
         "1 9 8 7 4 5 "},
        {"q = [4, 5]\nq = [q[2], q[1]]\nappend 6 to q\nfor v in q\ngo v\nend", "5 4 6 5 4 6 "},
        {"append frame to q\nif length(q) > 2\nremove q[1]\nend\ngo sum(q)", "0 1 3 5 7 9 "},
        {"q = [1, 2]\np = q\np[1] = 7\ngo q[1]\ngo 7 in p\ngo 7 not in p", "1 1 0 1 1 0 "},
        {"def twice(q)\nappend q[1] to q\nreturn q\nend\nfor v in twice([3, 1])\ngo v\nend",
         "3 1 3 3 1 3 "},
        {"die two = 2, 2\ndef f(d)\nreturn count(d, 2)\nend\nroll r = 3 of two\nwait\ngo f(r) * r",
         "0 18 0 18 0 18 "},
        {"for = 1\npot = 2\nA = 3\nnear = near(dogs, 4)\ngo for + pot + A + near",
         "10 10 10 10 10 10 "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_str_eq(trace(cases[i][0], NULL, 6, 7), cases[i][1]);
    }
    ck_assert_str_eq(trace("param way = 9\ngo way", "way=south", 1, 0), "2 ");
}
END_TEST

START_TEST(mistakes_name_the_files_line) {
    static const char *const cases[][2] = {
        {"wait\ngo 1 / (frame - 1)", "0 t:12: column 6: division by zero"},
        {"n = n * 4000000000 + 4000000000\nwait", "0 t:11: column 7: overflow"},
        {"q = [1]\ngo q[2]", "t:12: column 4: there is no item 2 in 'q', which has 1"},
        {"while 1\nappend 1 to q\nend", "t:12: column 1: a list has at most 100 items"},
        {"if frame == 0\nwait\nend", "0 t:13: column 1: the script got from its top to here"},
        {"while 1\nwait\nwhile 1\nfor i = 1 to 9\nend\nend\nend",
         "0 t:13: column 1: this took 100000"},
        {"go near(dogs, -1)", "t:11: column 4: too near"},
        {"go near(dgos, 1)", "t:11: column 9: unknown label 'dgos'; did you mean 'dogs'?"},
        {"go near(dogs)", "'near' is written like this: near(dogs, 3)"},
        {"go", "such a line looks like: go east"},
        {"go eest", "did you mean 'east'?"},
        {"wiat", "did you mean 'wait'?"},
        {"to = 1", "'to' has a meaning of its own"},
        {"param n = x", "this must be a constant"},
        {"pay 1 from 1 to 2", "unknown statement 'pay'"},
        {"# nothing", "t:10: this script does nothing"},
        {"def f()\nf()\nend", "t:12: column 1: a def cannot call itself"},
        {"jump()\ndef jump()\nend", "put its 'def' above this line"},
        {"def f(n)\nif n\nreturn 1\nend\nend\ngo f(1)", "t:16: column 4: 'f' may end without"},
        {"def f(n)\nend\nf()", "one value for each name in 'def f(n)'"},
        {"def f(n)\nend\ngo n", "unknown name 'n'"},
        {"while 1\ndef f()\nend\nend", "a def cannot stand inside a block"},
        {"def f()\nbreak\nend", "'break' leaves a loop"},
        {"return", "'return' leaves a def"},
        {"for i = 1 to 2", "this 'for' is never closed"},
        {"q = [1]\ngo q + 1", "'q' is a list, but a number is needed"},
        {"q = [1]\nq = 2", "t:12: column 1: 'q' is a list elsewhere"},
        {"go 1 == [1]", "a list cannot be compared"},
        {"n = 1\ngo n[1]", "'n' is neither a list nor a roll"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *result = trace(cases[i][0], NULL, 3, 0);
        ASSERT_CONTAINS(result, cases[i][1]);
    }
    const char *doubling = "def f0()\nwait\nend\n";
    for (int i = 1; i < 16; i++) {
        doubling = formatted("%sdef f%d()\nf%d()\nf%d()\nend\n", doubling, i, i - 1, i - 1);
    }
    ASSERT_CONTAINS(trace(formatted("%sf15()", doubling), NULL, 1, 0), "too large");
}
END_TEST

START_TEST(draws_go_by_key) {
    const char *path = trace(WANDERER, NULL, 100, 1);
    ck_assert_str_eq(path, trace(WANDERER, NULL, 100, 1));
    ck_assert_str_ne(path, trace(WANDERER, NULL, 100, 2));
    for (size_t frame = 0; frame < 100; frame++) {
        ck_assert(path[2 * frame] == path[frame / 5 * 10] && strchr("1234", path[2 * frame]));
    }
    Program *program = script("if chance(50) and chance(50)\ntally both\nend\ntally all\nwait");
    int64_t tallies[2] = {0};
    for (int id = 0; id < 10000; id++) {
        machine_run(&(Machine){program, .tallies = tallies}, (int64_t[1]){0}, id,
                    &(ScriptAction){0}, &(Error){0});
    }
    ck_assert_str_eq(program->tallies.items[0].text, "both");
    ck_assert(llabs(tallies[0] - 2500) < 175 && tallies[1] == 10000); /* 4 standard deviations */
    program_destroy(program);
}
END_TEST

static double measure(void *context, const char *text, size_t length) {
    (void)context;
    (void)text;
    return (double)length;
}

START_TEST(a_debugger_sees_the_written_statements) {
    Program *program = script("def f(n)\ngo n\nend\nq = [1, 2]\nif 0\nwait\nend\nf(3)");
    int64_t *state = kept(calloc(program->state_size, sizeof *state));
    bool passed[7] = {0};
    Error error;
    ck_assert_int_eq(machine_statement(program, state), NO_NODE);
    ASSERT_OK(
        machine_run(&(Machine){program, .passed = passed}, state, 0, &(ScriptAction){0}, &error));
    ck_assert_mem_eq(passed, ((bool[]){0, 1, 1, 1, 0, 1, 0}), sizeof passed);
    ck_assert_int_eq(program->written.items[machine_statement(program, state)].place.line, 12);
    ck_assert(program_shows(program, 0, 1) && !program_shows(program, 0, 2));
    Value list = machine_variable(program, state, 1);
    ck_assert_str_eq(value_print(&list, true, (char[16]){0}, 16), "[1, 2]");

    Structogram diagram;
    StructogramStyle style = {measure, .line_height = 2, .wrap_width = 80};
    ASSERT_OK(structogram_lay_out(&diagram, program, &style, &error));
    ck_assert_uint_eq(diagram.boxes.count, 6);
    ck_assert_int_eq(diagram.boxes.items[4].statement, 0); /* the def, below the rest */
    structogram_free(&diagram);
    program_destroy(program);
}
END_TEST

START_TEST(damaged_states_are_refused) {
    static const char *const rows[] = {"a 2 2 5 6\n", "a 1 0\n",
                                       "a 9 0\n",     "a 2 3 1 1 1\n",
                                       "a 2 2 1\n",   "a 2 2 9223372036854775807 1\n"};
    Program *program = script("q = [1, 2]\nwait");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Decoder decoder = {.cursor = rows[i]};
        decode_expect(&decoder, "a");
        machine_decode(program, kept(calloc(program->state_size, sizeof(int64_t))), &decoder);
        ck_assert_int_eq(decode_finished(&decoder), i == 0);
    }
    program_destroy(program);
}
END_TEST

START_TEST(colors_follow_the_dialect) {
    static const SyntaxRole roles[] = {ROLE_KEYWORD, ROLE_FUNCTION, ROLE_OTHER,
                                       ROLE_NUMBER,  ROLE_OTHER,    ROLE_OTHER};
    const char *cursor = "go x + east + A";
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        ck_assert_int_eq(syntax_next_role(&toy, &cursor, i == 0), roles[i]);
    }
}
END_TEST

TEST_SUITE("machine", scripts_do_what_they_say, mistakes_name_the_files_line, draws_go_by_key,
           a_debugger_sees_the_written_statements, damaged_states_are_refused,
           colors_follow_the_dialect)
