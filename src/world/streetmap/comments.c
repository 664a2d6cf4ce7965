/* Takes a user's comments along when a [streets] block is written anew. A line is known again by
 * its first word and its first points, which outlast a change of its lanes. */
#include "base/text.h"
#include "world/streetmap/street_map.h"

#include <string.h>

enum { KNOWN_POINTS = 2, WORD_SIZE = 24 };

typedef struct LineParts {
    char word[WORD_SIZE], points[KNOWN_POINTS][WORD_SIZE]; /* empty where it has none */
    const char *comment, *end;                             /* the same, if it has no comment */
    const char *next;                                      /* line */
} LineParts;

static LineParts take_apart(const char *line) {
    LineParts parts = {.end = line + strcspn(line, "\r\n"), .next = text_next_line(line)};
    int points = 0;
    for (line += strspn(line, " \t"); line < parts.end && !strchr("#;", *line);
         line += strspn(line, " \t")) {
        size_t length =
            *line == '"' ? strcspn(line + 1, "\"\r\n") + 2 : strcspn(line, " \t\"#;\r\n");
        length = MIN(length, (size_t)(parts.end - line));
        char *kept = *line == '"' || length >= WORD_SIZE                  ? NULL
                     : !*parts.word                                       ? parts.word
                     : points < KNOWN_POINTS && memchr(line, ',', length) ? parts.points[points++]
                                                                          : NULL;
        if (kept) {
            memcpy(kept, line, length);
        }
        line += length;
    }
    parts.comment = line;
    return parts;
}

/* The line that begins with the same points, or else with the first of them; or the text's end. */
static const char *find_again(const char *text, const LineParts *old) {
    const char *found = text + strlen(text);
    while (*text) {
        LineParts line = take_apart(text);
        if (text_same(line.word, old->word) && strcmp(line.points[0], old->points[0]) == 0) {
            if (strcmp(line.points[1], old->points[1]) == 0) {
                return text;
            }
            found = text;
        }
        text = line.next;
    }
    return found;
}

static void insert(Buffer *text, size_t place, const char *from, const char *to) {
    size_t length = (size_t)(to - from);
    buffer_append(text, from, length);
    if (!text->failed) {
        memmove(text->data + place + length, text->data + place, text->length - length - place);
        memcpy(text->data + place, from, length);
    }
}

/* A comment behind a line that is gone gets a line of its own. */
static void carry_line(Buffer *text, const char *above, const char *line, const LineParts *old) {
    const char *again = find_again(text->data, old);
    LineParts new = take_apart(again);
    size_t start = (size_t)(again - text->data);
    size_t end = (size_t)(new.end - text->data);
    if (old->comment < old->end && !*again) {
        buffer_print(text, "%.*s\n", (int)(old->end - old->comment), old->comment);
    } else if (old->comment < old->end && new.comment == new.end) {
        const char *blank = " ";
        insert(text, end, old->comment, old->end);
        insert(text, end, blank, blank + 1);
    }
    insert(text, start, above, line);
}

void street_map_carry_comments(const char *old, Buffer *block) {
    const char *above = NULL; /* the first of the comments that stand above the next line */
    while (*old && !block->failed) {
        LineParts parts = take_apart(old);
        if (!above && parts.comment < parts.end) {
            above = old;
        }
        if (above && *parts.word) {
            carry_line(block, above, old, &parts);
            above = NULL;
        }
        old = parts.next;
    }
    buffer_print(block, "%s", above ? above : "");
}
