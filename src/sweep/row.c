#include "sweep/row.h"

#include "base/hash.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A packed note is its kind, and then each part: a digit for its PartKind, and its text. These are
 * ASCII's separators for records and their units. */
#define BEFORE_NOTE "\x1e"
#define BEFORE_PART "\x1f"

static uint64_t kind_of(const Message *note) {
    uint64_t kind = hash_integer(0, note->location.line);
    for (size_t i = 0; i < note->count; i++) {
        const char *text = message_part_text(note, i);
        if (!text_to_decimal(text, &(double){0})) {
            kind = hash_text(kind, text);
        }
    }
    return kind;
}

static void pack_notes(Buffer *row, const Notes *notes) {
    for (size_t i = 0; i < notes->count; i++) {
        const Message *note = &notes->items[i];
        int earlier = 0; /* two of a kind in one run stay two */
        for (size_t other = 0; other < i; other++) {
            earlier += kind_of(&notes->items[other]) == kind_of(note);
        }
        buffer_print(row, BEFORE_NOTE "%016" PRIx64, hash_integer(kind_of(note), earlier));
        for (size_t part = 0; part < note->count; part++) {
            buffer_print(row, BEFORE_PART "%d", (int)note->parts[part].kind);
            for (const char *at = message_part_text(note, part); *at; at++) {
                buffer_append(row, (unsigned char)*at < ' ' ? "?" : at, 1);
            }
        }
    }
}

/* Each value ends with a tab, and a missing one is empty. The notes follow. */
char *row_pack(const Figures *columns, const Figures *figures, const Notes *notes, Error *error) {
    Buffer row = {0};
    for (size_t i = 0; i < columns->count; i++) {
        const Figure *figure = figures_find(figures, columns->items[i].name);
        if (!figure || figure->missing) {
            buffer_print(&row, "\t");
        } else if (figure->kind == FIGURE_TEXT) {
            buffer_print(&row, "%s\t", figure->text);
        } else if (figure->kind == FIGURE_INTEGER) {
            buffer_print(&row, "%" PRId64 "\t", figure->integer);
        } else if (figure->kind == FIGURE_NUMBER) {
            buffer_print(&row, "%a\t", figure->number);
        } else {
            buffer_print(&row, "%a %a\t", figure->number, figure->upper);
        }
    }
    pack_notes(&row, notes);
    return buffer_take(&row, error);
}

static const char *next_cell(const char *cell) {
    cell += strcspn(cell, "\t");
    return cell + (*cell != '\0');
}

static void unpack_cell(const char *cell, Figure *figure) {
    char value[64];
    text_format(value, sizeof value, "%.*s", (int)strcspn(cell, "\t"), cell);
    figure->missing = !value[0];
    if (figure->kind == FIGURE_TEXT) {
        text_format(figure->text, sizeof figure->text, "%s", value);
    } else if (figure->kind == FIGURE_INTEGER) {
        figure->integer = strtoll(value, NULL, 10);
    } else {
        char *rest;
        figure->number = strtod(value, &rest);
        figure->upper = strtod(rest, NULL);
    }
}

void row_unpack(const char *row, Figures *figures) {
    for (size_t i = 0; i < figures->count; i++, row = next_cell(row)) {
        unpack_cell(row, &figures->items[i]);
    }
}

double row_figure(const char *row, const Figures *columns, const char *name) {
    for (size_t i = 0; row && i < columns->count; i++, row = next_cell(row)) {
        if (strcmp(columns->items[i].name, name) == 0) {
            Figure figure = columns->items[i];
            unpack_cell(row, &figure);
            return figure_value(&figure);
        }
    }
    return NAN;
}

bool rows_have_same_figures(const char *a, const char *b, const Figures *columns) {
    bool same = a && b;
    for (size_t i = 0; same && i < columns->count; i++, a = next_cell(a), b = next_cell(b)) {
        same =
            strcmp(columns->items[i].name, "hash") == 0 || strncmp(a, b, strcspn(a, "\t") + 1) == 0;
    }
    return same;
}

bool row_is_valid(const char *row, const Figures *columns) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";
    static const double largest = 1e100;
    Figures figures = *columns;
    row_unpack(row, &figures);
    bool valid = true;
    for (size_t i = 0; valid && i < figures.count; i++) {
        const Figure *figure = &figures.items[i];
        valid = !figure->text[strspn(figure->text, plain)] && fabs(figure->number) < largest &&
                fabs(figure->upper) < largest;
    }
    return valid;
}

bool row_next_note(PackedNote *note) {
    const char *mark = strchr(note->text + note->length, *BEFORE_NOTE);
    if (mark) {
        *note =
            (PackedNote){mark + 1, strcspn(mark + 1, BEFORE_NOTE), strcspn(mark + 1, BEFORE_PART)};
    }
    return mark != NULL;
}

void row_unpack_note(char *text, const char *varied, Message *note) {
    text_split(&text, *BEFORE_PART);
    for (const char *part; note->count < MAX_MESSAGE_PARTS - 1 &&
                           (part = text_split(&text, *BEFORE_PART)) && *part;) {
        PartKind kind = (PartKind)CLAMP(part[0] - '0', PART_END, PART_DECIMAL);
        note->parts[note->count++] = (MessagePart){kind, (uint32_t)note->used, part + 1};
        size_t room = sizeof note->texts - note->used;
        bool is_varied = varied && strncmp(part + 1, "--vary ", strlen("--vary ")) == 0;
        const char *argument = is_varied ? varied : part + 1;
        text_format(note->texts + note->used, room, "%s", kind == PART_ID ? "" : argument);
        note->used += MIN(strlen(note->texts + note->used) + 1, room - 1);
    }
}
