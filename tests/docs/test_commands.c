/* Follows the manual as a reader would: each page from top to bottom, in an empty folder.
 *
 * A fenced block                  is taken as
 *   after <!-- not run: WHY -->   left out, and the reason is printed
 *   marked mermaid or text        a picture or a quotation; it may not hold commands
 *   starting with "$ "            commands, each with its output; a line "..." is any lines
 *   starting with "#!"            a script, which runs as task 1 of a Slurm job array
 *   after a line ending `A.B`:    the file A.B, which is saved and has to be accepted
 *   starting with a known program commands, each in a shell of its own
 *   anything else                 a scenario, some sections of one, or dice rules
 *
 * A line <!-- given: COMMAND --> makes what the reader brings along or draws in the window.
 * A command that wants a window gets one under Xvfb, and `make` only says what it would do. */
#include "docs/pages.h"
#include "support/desktop.h"

#include <sys/stat.h>
#include <unistd.h>

/* No other program is started, so that a page on installing cannot install anything. */
static const char *const programs[] = {
    "gridtown", "build/gridtown", "make",   "sudo make", "cat", "cut",  "echo", "grep", "head",
    "ls",       "parallel",       "printf", "python3",   "sed", "sort", "tail"};

/* Any of these functions that returns text returns what is wrong, or NULL. */

static bool starts_with_word(const char *text, const char *word) {
    return starts_with(text, word) && strchr(" \n", text[strlen(word)]);
}

static bool is_command(const char *text) {
    for (size_t i = 0; i < sizeof programs / sizeof *programs; i++) {
        if (starts_with_word(text, programs[i])) {
            return true;
        }
    }
    return false;
}

static bool calls_gridtown(const char *text) {
    return starts_with_word(text, "gridtown") || starts_with_word(text, "build/gridtown");
}

static const char *failure(const char *what, Outcome outcome) {
    return outcome.status == 0
               ? NULL
               : formatted("`%s` ended with %d: %.500s", what, outcome.status, outcome.err);
}

static Outcome run(const char *command) {
    if (starts_with_word(command, "make") || starts_with_word(command, "sudo make")) {
        return shell(formatted("unset MAKEFLAGS MAKELEVEL\n"
                               "make -n -C \"$GRIDTOWN_SOURCE\" BUILD=\"$PWD/dry-run\" %s",
                               strstr(command, "make") + strlen("make")));
    }
    /* With a video driver that does not exist, the program tells which commands want a window:
     * in any language, it advises to do without one. */
    Outcome outcome = shell(formatted("export HOME=\"$PWD\" SDL_VIDEODRIVER=none\n%s", command));
    if (calls_gridtown(command) && outcome.status == 1 &&
        strstr(outcome.err, "--headless --frames N")) {
        Desktop desktop = desktop_open(command + strcspn(command, " "));
        outcome = desktop_close(&desktop);
    }
    return outcome;
}

static bool matches(const char *shown, const char *printed) {
    if (starts_with(shown, "...\n")) {
        return matches(after_line(shown), printed) ||
               (*printed && matches(shown, after_line(printed)));
    }
    if (!*shown || !*printed) {
        return !shown[strspn(shown, "\n")] && !printed[strspn(printed, "\n")];
    }
    return strncmp(shown, printed, strcspn(shown, "\n") + 1) == 0 &&
           matches(after_line(shown), after_line(printed));
}

/* A line, with those that a backslash joins to it. */
static const char *take_command(const char **cursor) {
    const char *command = take_line(cursor);
    while (text_ends_with(command, "\\") && **cursor) {
        command = formatted("%s\n%s", command, take_line(cursor));
    }
    return command;
}

static const char *take_output(const char **cursor) {
    const char *start = *cursor;
    while (**cursor && !starts_with(*cursor, "$ ")) {
        *cursor = after_line(*cursor);
    }
    return copy_of(start, (size_t)(*cursor - start));
}

static const char *check_command(const char *command, const char *shown) {
    if (!is_command(command)) {
        return formatted("`%s` starts no program that this test knows to be harmless", command);
    }
    Outcome outcome = run(command);
    if (outcome.status == 0 && shown && !matches(shown, outcome.out)) {
        return formatted("`%s` prints something else:\n%.3000s", command, outcome.out);
    }
    return failure(command, outcome);
}

static const char *check_commands(const char *cursor) {
    bool prompts = starts_with(cursor, "$ ");
    const char *fault = NULL;
    while (*cursor && !fault) {
        const char *command = take_command(&cursor);
        if (prompts) {
            fault = check_command(command + strlen("$ "), take_output(&cursor));
        } else if (*command && *command != '#') {
            fault = check_command(command, NULL);
        }
    }
    return fault;
}

static const char *check_script(const char *text) {
    write_file("job", text);
    ck_assert_int_eq(chmod("job", S_IRWXU), 0);
    return failure("the script", run("SLURM_ARRAY_TASK_ID=1 SLURM_CPUS_PER_TASK=2 ./job"));
}

/* Long enough for the events of an example to happen. */
#define ACCEPTS "gridtown %s --headless --frames 200 --json"

static const char *check_file(const char *name, const char *text) {
    write_file(name, text);
    const char *command = formatted(text_ends_with(name, ".sh")   ? "sh -n %s"
                                    : text_ends_with(name, ".py") ? "python3 -m py_compile %s"
                                                                  : ACCEPTS,
                                    name);
    return failure(command, run(command));
}

/* Sections without a map have to fit some bundled scenario, or its bare map. */
static const char *check_sections(const char *text) {
    write_file("sections", text);
    Outcome outcome = run(formatted("for town in \"$GRIDTOWN_SOURCE\"/assets/scenarios/*.town; do\n"
                                    "  for start in 1 '/^\\[map]/'; do\n"
                                    "    sed -n \"$start,\\$p\" \"$town\" | cat sections - >%s\n"
                                    "    " ACCEPTS " && exit\n"
                                    "  done\n"
                                    "done",
                                    "joined.town", "joined.town"));
    return failure("these sections with each bundled map", outcome);
}

static const char *check_example(const char *text) {
    if (strstr(text, "[map]\n") || strstr(text, "[generate]\n")) {
        return check_file("example.town", text);
    }
    if (*text == '[') {
        return check_sections(text);
    }
    return check_file("example.dice", text)
               ? "this block is no known command, scenario or dice game; if it is not meant to be "
                 "run, mark it as text, or put <!-- not run: WHY --> before it"
               : NULL;
}

static const char *check_quotation(const char *text) {
    for (; *text; text = after_line(text)) {
        if (calls_gridtown(text) || starts_with(text, "$ ")) {
            return "a block that is marked as text or mermaid holds a command";
        }
    }
    return NULL;
}

/* The TEXT of a line <!-- LABEL: TEXT -->, or NULL. */
static const char *remark(const char *line, const char *label) {
    const char *start = formatted("<!-- %s: ", label);
    const char *end = starts_with(line, start) ? strstr(line + strlen(start), " -->") : NULL;
    return end ? copy_of(line + strlen(start), (size_t)(end - line) - strlen(start)) : NULL;
}

/* The name at the end of a line such as "Save this as `my.dice`:", or NULL. */
static const char *announced_file(const char *line) {
    if (!text_ends_with(line, "`:")) {
        return NULL;
    }
    const char *name = strrchr(copy_of(line, strlen(line) - strlen("`:")), '`');
    return name && strchr(name + 2, '.') && !strpbrk(name, " /=") ? name + 1 : NULL;
}

static const char *check_block(const Piece *block, const char *line_before) {
    const char *text = block->text;
    const char *name = announced_file(line_before);
    if (text_same(block->language, "mermaid") || text_same(block->language, "text")) {
        return check_quotation(text);
    }
    if (starts_with(text, "$ ") || calls_gridtown(text)) {
        return check_commands(text);
    }
    if (starts_with(text, "#!")) {
        return check_script(text);
    }
    if (name) {
        return check_file(name, text);
    }
    return is_command(text) ? check_commands(text) : check_example(text);
}

static const char *check_piece(const char *path, const Piece *piece, const char *line_before) {
    if (!piece->language) {
        const char *given = remark(piece->text, "given");
        return given ? check_command(given, NULL) : NULL;
    }
    const char *reason = remark(line_before, "not run");
    if (reason) {
        ck_assert_int_gt(fprintf(stderr, "%s:%d: not run: %s\n", path, piece->line, reason), 0);
        return NULL;
    }
    return check_block(piece, line_before);
}

static const char *check_page(const char *path) {
    const Piece *piece = read_page(path);
    char folder[] = "page-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    shell_output("mkdir build && ln -s \"$GRIDTOWN\" build/gridtown");
    const char *faults = "";
    for (const char *line_before = ""; piece; piece = piece->next) {
        const char *fault = check_piece(path, piece, line_before);
        if (fault) {
            faults = formatted("%s%s:%d: %s\n", faults, path, piece->line, fault);
        }
        line_before = piece->language ? "" : piece->text;
    }
    ck_assert_int_eq(chdir(".."), 0);
    return faults;
}

START_TEST(every_block_in_the_manual_works) {
    assert_every_page_passes(check_page);
}
END_TEST

START_TEST(a_page_builds_on_its_own_files) {
    ck_assert_str_eq(faults_of(check_page, "<!-- given: echo SR > first -->\n"
                                           "1. Save `second.sh`:\n"
                                           "   ```\n   echo WL\n   ```\n"
                                           "```\n$ cat first \\\n  second.sh\n...\necho WL\n```\n"),
                     "");
    ASSERT_CONTAINS(faults_of(check_page, "\n```\ncat first\n```\n"), "page.md:2: `cat first`");
}
END_TEST

START_TEST(each_kind_of_faulty_block_is_found) {
    static const struct {
        const char *block, *fault;
    } cases[] = {
        {"\ngridtown list\ngridtown --no-such-option", "ended with 2"},
        {"\n$ gridtown rpsls SR\nA wins.\n...", "prints something else"},
        {"\n$ gridtown rpsls SR\nB wins.", "prints something else"},
        {"\n$ gridtown rpsls SR\n...\nB wins", "prints something else"},
        {"\nmake no-such-target", "ended with 2"},
        {"\ngridtown list\ntrue", "harmless"},
        {"sh\n#!/bin/sh\nexit $SLURM_ARRAY_TASK_ID", "ended with 1"},
        {"\n[cars]\ncount = many\n[generate]", "example.town:2"},
        {"\n[cars]\ncount = many", "each bundled map"},
        {"\nsome words", "no known command"},
        {"text\ngridtown list", "holds a command"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *faults = faults_of(check_page, formatted("```%s\n```\n", cases[i].block));
        ASSERT_CONTAINS(faults, cases[i].fault);
    }
}
END_TEST

TEST_SUITE("commands", every_block_in_the_manual_works, a_page_builds_on_its_own_files,
           each_kind_of_faulty_block_is_found)
