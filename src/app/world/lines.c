/* Finding a line again after the text around it has been edited. */
#include "app/world/debugger.h"
#include "base/text.h"

#include <string.h>

/* A place in a town's text. The pointers are to the starts of lines. */
typedef struct Cursor {
    const char *heading, *previous, *line;
    int number, in_section;
} Cursor;

static const char *skip_blanks(const char *line) {
    return line + strspn(line, " \t");
}

/* Indentation aside. */
static bool same_line(const char *a, const char *b) {
    a = skip_blanks(a);
    b = skip_blanks(b);
    size_t length = strcspn(a, "\r\n");
    return length == strcspn(b, "\r\n") && strncmp(a, b, length) == 0;
}

static void advance(Cursor *at) {
    bool is_heading = *skip_blanks(at->line) == '[';
    *at = (Cursor){is_heading ? at->line : at->heading, at->line, text_next_line(at->line),
                   at->number + 1, is_heading ? 0 : at->in_section + 1};
}

/* It stays under its heading. The best match has its words and its neighbors, but either will do,
 * so that the line itself may be edited. Of equal matches the one that has moved least wins. */
int town_line_in(const char *from, int line, const char *to) {
    Cursor old = {"", "", from, 1, 0};
    while (*old.line && old.number < line) {
        advance(&old);
    }
    int best = 0;
    int best_score = 1;
    int best_distance = 0;
    for (Cursor at = {"", "", to, 1, 0}; *at.line && old.number == line; advance(&at)) {
        if (!same_line(at.heading, old.heading)) {
            continue;
        }
        int score = 2 * same_line(at.line, old.line) + same_line(at.previous, old.previous) +
                    same_line(text_next_line(at.line), text_next_line(old.line));
        int distance = abs(at.in_section - old.in_section);
        if (score > best_score || (score == best_score && distance < best_distance)) {
            best = at.number;
            best_score = score;
            best_distance = distance;
        }
    }
    return best;
}
