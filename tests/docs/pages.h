/* The manual's pages, cut into prose and fenced blocks. All memory is kept until the test ends. */
#ifndef DOCS_PAGES_H
#define DOCS_PAGES_H

#include "base/text.h"
#include "support/shell.h"

#include <stdio.h>
#include <stdlib.h>

/* A line of prose, or a whole fenced block. */
typedef struct Piece {
    const char *text;     /* a block's lines each end in '\n' */
    const char *language; /* what follows the opening fence; NULL for prose */
    int line;
    struct Piece *next;
} Piece;

static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static inline char *copy_of(const char *text, size_t length) {
    return kept(strndup(text, length));
}

static inline const char *after_line(const char *text) {
    text += strcspn(text, "\n");
    return *text ? text + 1 : text;
}

/* The line at *cursor without its end, moving past it. */
static inline char *take_line(const char **cursor) {
    char *line = copy_of(*cursor, strcspn(*cursor, "\n"));
    *cursor = after_line(*cursor);
    return line;
}

static inline bool is_fence(const char *line) {
    line += strspn(line, " ");
    return starts_with(line, "```") || starts_with(line, "~~~");
}

/* Reads up to the closing fence, and takes off the indent that a block has within a list. */
static inline const char *take_block(const char **cursor, size_t indent, int *line_number) {
    char *block = kept(calloc(strlen(*cursor) + 1, 1));
    for (size_t length = 0; !is_fence(*cursor); ++*line_number) {
        ck_assert_msg(**cursor, "this block is never closed: %.200s", block);
        const char *start = *cursor + MIN(indent, strspn(*cursor, " "));
        *cursor = after_line(start);
        memcpy(block + length, start, (size_t)(*cursor - start));
        length += (size_t)(*cursor - start);
    }
    *cursor = after_line(*cursor);
    ++*line_number;
    return block;
}

/* Leaves out blank lines. */
static inline const Piece *read_page(const char *path) {
    Piece head = {0};
    Piece *last = &head;
    const char *cursor = read_file(path, NULL);
    for (int number = 1; *cursor; number++) {
        size_t indent = strspn(cursor, " ");
        Piece piece = {.text = text_trim(take_line(&cursor)), .line = number};
        if (is_fence(piece.text)) {
            piece.language = piece.text + strspn(piece.text, "`~ ");
            piece.text = take_block(&cursor, indent, &number);
        }
        if (*piece.text) {
            last = last->next = kept(malloc(sizeof piece));
            *last = piece;
        }
    }
    return head.next;
}

/* Describes all that is wrong with a page, a line or more for each fault; "" if nothing is. */
typedef const char *PageCheck(const char *path);

static inline void assert_every_page_passes(PageCheck *check) {
    ck_assert_msg(getenv("GRIDTOWN_SOURCE"), "GRIDTOWN_SOURCE is missing; `make test` sets it");
    const char *paths = shell_output("ls \"$GRIDTOWN_SOURCE/README.md\" && "
                                     "find \"$GRIDTOWN_SOURCE/docs\" -name '*.md' | sort");
    ck_assert_msg(*after_line(paths), "found no page in docs");
    int failed = 0;
    while (*paths) {
        const char *faults = check(take_line(&paths));
        ck_assert_int_ge(fputs(faults, stderr), 0);
        failed += *faults != '\0';
    }
    ck_assert_msg(failed == 0, "%d of the pages have faults, which are listed above", failed);
}

/* What `check` says about a page with this text. */
static inline const char *faults_of(PageCheck *check, const char *text) {
    write_file("page.md", text);
    return check("./page.md");
}

#endif
