/* A map as it comes from a spreadsheet: a letter in each cell of a table, perhaps in quotes. Empty
 * rows and columns around it are left out, and empty cells within it are ground. */
#include "world/scenario/scenario.h"

#include <string.h>

/* What stands between the cells, or 0 for plain rows. A comma is grass unless there are quotes,
 * and a tab at either end of a row is only a blank. */
static char find_separator(const char *text) {
    for (const char *tab = text; (tab = strchr(tab, '\t'));) {
        const char *before = tab;
        while (before > text && before[-1] == ' ') {
            before--;
        }
        tab += strspn(tab, " \t");
        if (before > text && before[-1] != '\n' && *tab && *tab != '\n') {
            return '\t';
        }
    }
    return (char)(strchr(text, ';') ? ';' : strchr(text, '"') ? ',' : 0);
}

bool map_is_table(const char *text) {
    /* A map that begins with a plain row is one, whatever slips come later. */
    const char *first = text + strspn(text, " \t\n");
    return (*first == '"' || strcspn(first, " \t\n;,") <= 1) && find_separator(text) != 0;
}

/* Cuts off the row's next cell, and takes away its quotes and blanks. */
static const char *next_cell(char **row, char separator) {
    char *cell = *row + strspn(*row, " ");
    char *closing = *cell == '"' ? strchr(cell + 1, '"') : NULL;
    *row = closing ? closing : cell;
    text_split(row, separator);
    if (closing && !*text_trim(closing + 1)) {
        *closing = '\0';
        cell++;
    }
    return text_trim(cell);
}

/* A cell of the table that is not empty. Its y is its line in the file. */
typedef struct TableCell {
    Point at;
    const char *letter;
} TableCell;

typedef struct Table {
    ARRAY(TableCell) entries; /* in reading order */
    ARRAY(int) lines;         /* that are rows, if only of empty cells */
    int left, right;          /* the outermost columns with an entry */
} Table;

static bool read_cells(Table *table, char *row, char separator, int line, Error *error) {
    bool ok = !row[strspn(row, " ")] || ARRAY_PUSH(&table->lines, line);
    for (int x = 0; ok && *row; x++) {
        const char *cell = next_cell(&row, separator);
        if (utf8_length(cell) > 1) {
            return FAIL(error,
                        "'%s' is more than one letter; a map has no comments, and as a table it "
                        "has one letter in each cell",
                        cell);
        }
        if (*cell) {
            table->left = MIN(table->left, x);
            table->right = MAX(table->right, x);
            ok = ARRAY_PUSH(&table->entries, (TableCell){{x, line}, cell});
        }
    }
    return ok || FAIL_NO_MEMORY(error);
}

static void print_rows(Scenario *scenario, const Table *table, int line, Buffer *rows) {
    const TableCell *entries = table->entries.items;
    for (size_t i = 0, next = 0; i < table->lines.count && next < table->entries.count; i++) {
        for (; line < table->lines.items[i]; line++) {
            buffer_print(rows, "\n");
        }
        for (int x = table->left; line >= entries[0].at.y && x <= table->right; x++) {
            bool given = next < table->entries.count && entries[next].at.x == x &&
                         entries[next].at.y == line;
            const char *letter = given ? entries[next++].letter : ".";
            buffer_append(rows, letter, strlen(letter));
            scenario->gap_line = given || scenario->gap_line ? scenario->gap_line : line;
        }
    }
    buffer_print(rows, "\n");
}

bool table_flatten(Scenario *scenario, Lines *lines, Buffer *rows, Error *error) {
    char separator = find_separator(lines->rest);
    int first_line = lines->number + 1;
    Table table = {.left = INT32_MAX};
    bool ok = true;
    for (char *row; ok && (row = text_split(&lines->rest, '\n'));) {
        ok = read_cells(&table, row, separator, ++lines->number, error);
    }
    if (ok && (int64_t)table.lines.count * (table.right + 1) > MAX_CELLS) {
        ok = FAIL(error, "too many cells; the limit is %d", MAX_CELLS);
    }
    if (ok) {
        print_rows(scenario, &table, first_line, rows);
    }
    ARRAY_FREE(&table.entries);
    ARRAY_FREE(&table.lines);
    return ok && (!rows->failed || FAIL_NO_MEMORY(error));
}

bool map_has_comma_columns(const Grid *grid) {
    bool striped = grid->width > 2;
    bool all_grass = true;
    for (int cell = 0; striped && cell < grid_size(grid); cell++) {
        striped = grid_point(grid, cell).x % 2 == 0 || grid->cells[cell] == MAP_GRASS;
        all_grass &= grid->cells[cell] == MAP_GRASS;
    }
    return striped && !all_grass;
}
