/* The words of a dialect and of the language, as lines that a click puts into the text. */
#include "app/pages/source/source_page.h"

#include "base/text.h"
#include "dice/rules.h"
#include "language/syntax.h"

#include <string.h>

typedef struct Snippet {
    const char *text, *help;
} Snippet;

/* Each can be run as it is, after a roll `r` and a list `q`, and within a loop and an `if`. */
static const Snippet game_snippets[] = {
    {"roll r = d6", N_("Throw a die, and call what it shows r")},
    {"roll r = 2d6", N_("Throw two dice; r is their sum")},
    {"if r == 6\n\nend", N_("Only if this holds; also != < <= > >=")},
    {"elif r in (1, 2)", N_("Within an if: another case")},
    {"else", N_("Within an if: in all other cases")},
    {"pay 1 from A to B", N_("A pays coins to B")},
    {"pay 1 from B to A", N_("B pays coins to A")},
    {"pay 1 from A to pot", N_("A stake, which the winner takes")},
    {"win A", N_("A takes the pot, and the game ends")},
    {"win B", N_("B takes the pot, and the game ends")},
    {"while r != 6\n    roll r = d6\nend", N_("Again and again, as long as this holds")},
    {"stop", N_("The game ends here")},
    {"show r", N_("How likely each of its values is, as bars")},
    {"roll r = d4 + 2d6 + 1", N_("Different dice together, and a bonus")},
    {"roll r = d(r + 1)", N_("A die with so many faces, as for an urn")},
    {"pay 0.50 from A to B", N_("Money may have cents")},
    {"points = r + 1", N_("Remember a number; also - * / %")},
    {"sixes = count(r, 6)", N_("How many dice show a 6")},
    {"hits = count(r >= 5)", N_("How many dice show 5 or more")},
    {"worst = low(r, 1)", N_("The lowest die; 2 for the second lowest")},
    {"best = high(r, 1)", N_("The highest die; 2 for the second highest")},
    {"alike = most(r)", N_("The most dice that show the same")},
    {"total = sum(r)", N_("All the dice added up")},
    {"small = min(r, 3)", N_("The smaller of two numbers")},
    {"large = max(r, 3)", N_("The larger of two numbers")},
    {"gap = abs(r - 7)", N_("A number without its sign")},
    {"square = r ** 2", N_("A power")},
    {"turn = other(A)", N_("The other player")},
    {"players 3", N_("Up to six players, from A to F")},
    {"turn = next(A)", N_("The player after that one")},
    {"param stake = 1", N_("A number that gets a field of its own")},
    {"die red = 1, 1, 4, 4, 9, 9", N_("A die of your own: roll r = red")},
    {"rules \"…\"", N_("A rule in words, for those who watch")},
    {"title \"…\"", N_("The game's name")},
};

static const Snippet script_snippets[] = {
    {"if chance(50)\n\nend", N_("Only if this holds; also != < <= > >=")},
    {"elif r in (1, 2)", N_("Within an if: another case")},
    {"else", N_("Within an if: in all other cases")},
    {"while r != 6\n    roll r = d6\nend", N_("Again and again, as long as this holds")},
    {"roll r = d6", N_("Throw a die, and call what it shows r")},
    {"n = n + 1", N_("Remember a number; also - * / %")},
    {"small = min(r, 3)", N_("The smaller of two numbers")},
    {"large = max(r, 3)", N_("The larger of two numbers")},
    {"size = abs(r - 7)", N_("A number without its sign")},
    {"param amount = 10", N_("A number that gets a slider")},
    {"stop", N_("Start again from the top")},
};

static const Snippet common_snippets[] = {
    {"for i = 1 to 3\n\nend", N_("So many times, while i counts")},
    {"break", N_("Within a loop: leave it")},
    {"def twice(k)\n    return 2 * k\nend", N_("A word of your own, as in twice(3)")},
    {"q = [1, 2, 3]", N_("A list; its first item is q[1]")},
    {"append r to q", N_("Add an item at the end of a list")},
    {"remove q[1]", N_("Take an item out of a list")},
    {"items = length(q)", N_("How many items a list has")},
    {"for item in q\n\nend", N_("Once for each item of a list")},
};

/* Each can be run as it is, after those above it. */
static const Snippet street_snippets[] = {
    {"[place shop]\nat = 0,0", N_("Where trips begin or end")},
    {"[trips shoppers]\nfrom = anywhere\nto = shop\nrate = 0.05",
     N_("Cars that drive from one place to another")},
    {"halt = 30s", N_("Trips: stand in the lane at the goal")},
    {"then = anywhere", N_("Trips: drive on to a further place")},
    {"last = 20min", N_("Trips: none sets out after this time")},
    {"[zone slow]\narea = 0,0,1,0\nspeed_limit = 30", N_("Rules for the streets in a box")},
    {"priority = on", N_("Zone: its lanes have the right of way")},
    {"buses_only = on", N_("Zone: only buses may drive in")},
    {"closed = on", N_("Zone: nobody may drive in")},
    {"[events]\n10min set zone.slow.closed on\n40min set zone.slow.closed off",
     N_("Close a zone for a while")},
};

/* Each of these gives the entry at *index of its part of the list. Beyond the last it gives NULL,
 * and *index counts from there. */
static const DialectWord *take_word(const Block *block, WordKind kind, int *index) {
    const DialectWord *word;
    for (int i = 0; !block->dialect->is_game && (word = dialect_word(block->dialect, i)); i++) {
        if (word->kind == kind && (!block->offers || block->offers(word)) && (*index)-- == 0) {
            return word;
        }
    }
    return NULL;
}

static const Snippet *take_statement(const Dialect *dialect, int *index) {
    int own = (int)(dialect->is_game ? COUNT_OF(game_snippets) : COUNT_OF(script_snippets));
    int all = own + (int)COUNT_OF(common_snippets);
    int at = *index;
    *index -= all;
    return at < own   ? &(dialect->is_game ? game_snippets : script_snippets)[at]
           : at < all ? &common_snippets[at - own]
                      : NULL;
}

/* Actions, effects, senses, statements, and the many constants last. After those its text is NULL.
 */
static Snippet snippet_at(const Block *block, int index, bool *is_value) {
    const Dialect *dialect = block->dialect;
    if (!dialect) {
        return (size_t)index < COUNT_OF(street_snippets) ? street_snippets[index] : (Snippet){0};
    }
    for (WordKind kind = WORD_ACTION; kind <= WORD_CONSTANT; kind++) {
        const Snippet *statement = kind == WORD_CONSTANT ? take_statement(dialect, &index) : NULL;
        const DialectWord *word = statement ? NULL : take_word(block, kind, &index);
        if (statement || word) {
            *is_value = word && kind >= WORD_SENSE;
            return word ? (Snippet){word->example, word->help} : *statement;
        }
    }
    return (Snippet){0};
}

int snippet_count(const Block *block) {
    int count = 0;
    while (snippet_at(block, count, &(bool){0}).text) {
        count++;
    }
    return count;
}

static SyntaxRole first_role(const char *line) {
    char start[64] = "";
    memcpy(start, line, MIN(strcspn(line, "\n"), sizeof start - 1));
    return syntax_next_role(&dice_dialect, &(const char *){start}, true);
}

/* A declaration or a def goes below the declarations at the top. A game has one title, so that is
 * only selected. */
static bool declare(TextField *field, size_t top, const char *snippet, Error *error) {
    const char *text = buffer_text(&field->text);
    size_t place = top;
    for (TextRange line = text_line_at(text, top);; line = text_line_at(text, line.end + 1)) {
        SyntaxRole role = first_role(text + line.start);
        if (strncmp(snippet, "title", 5) == 0 && strncmp(text + line.start, "title", 5) == 0) {
            text_field_select(field, line.end, line.end);
            return true;
        }
        place = role == ROLE_DECLARATION ? line.end : place;
        if (!text[line.end] || (role != ROLE_DECLARATION && role != ROLE_COMMENT)) {
            break;
        }
    }
    Buffer added = {0};
    buffer_print(&added, place > top ? "\n%s" : "%s\n", snippet);
    bool ok = (!added.failed || FAIL_NO_MEMORY(error)) &&
              text_field_replace(field, (TextRange){place, place}, added.data, error);
    buffer_free(&added);
    size_t end = field->caret - (ok && place == top);
    text_field_select(field, end, end);
    return ok;
}

static bool is_blank_line(const char *text, TextRange line) {
    return line.start + strspn(text + line.start, " \t") == line.end;
}

/* A statement takes the caret's line if that is blank, or else a new one below. The caret goes to
 * the end of its second line, if it has several, where the next one belongs. */
static bool add_statement(TextField *field, const char *snippet, Error *error) {
    const char *text = buffer_text(&field->text);
    TextRange line = text_line_at(text, field->caret);
    bool is_blank = is_blank_line(text, line);
    TextRange range = {is_blank ? line.start : line.end, line.end};
    int indent = text_field_indent_below(field, range.start);
    indent = MAX(indent - (first_role(snippet) == ROLE_BRANCH ? INDENT : 0), 0);
    Buffer added = {0};
    size_t caret = 0;
    for (int i = 0; *snippet; i++, snippet = text_next_line(snippet)) {
        int length = (int)strcspn(snippet, "\n");
        buffer_print(&added, "%s%*s%.*s", i == 0 && is_blank ? "" : "\n",
                     indent + (length ? 0 : INDENT), "", length, snippet);
        caret = i < 2 ? range.start + added.length : caret;
    }
    bool ok = (!added.failed || FAIL_NO_MEMORY(error)) &&
              text_field_replace(field, range, added.data, error);
    buffer_free(&added);
    if (ok) {
        text_field_select(field, caret, caret);
    }
    return ok;
}

/* A sense or a constant goes to the caret. On a blank line it needs a statement around it. */
static bool add_value(TextField *field, const char *value, Error *error) {
    const char *text = buffer_text(&field->text);
    TextRange line = text_line_at(text, field->caret);
    size_t place = text_field_selection(field).start;
    char added[256];
    if (is_blank_line(text, line)) {
        return add_statement(field, text_format(added, sizeof added, "if %s\n\nend", value), error);
    }
    bool is_apart = place == line.start || strchr(" \t([", text[place - 1]);
    return text_field_insert(
        field, text_format(added, sizeof added, "%s%s", is_apart ? "" : " ", value), error);
}

/* It goes before the next heading, and the caret to its end, where its further keys belong. */
static bool add_section(TextField *field, size_t place, const char *snippet, Error *error) {
    const char *text = buffer_text(&field->text);
    while (text[place] && !heading_read(text + place, &(Heading){0})) {
        place = (size_t)(text_next_line(text + place) - text);
    }
    char added[256];
    bool is_apart = place >= 2 && text[place - 1] == '\n' && text[place - 2] == '\n';
    text_format(added, sizeof added, "%s%s\n\n", is_apart ? "" : "\n", snippet);
    bool ok = text_field_replace(field, (TextRange){place, place}, added, error);
    if (ok) {
        text_field_select(field, place + strlen(added) - 2, place + strlen(added) - 2);
    }
    return ok;
}

static bool insert(TextField *field, Block block, const char *snippet, bool is_value,
                   Error *error) {
    if (*snippet == '[') {
        return add_section(field, block.start, snippet, error);
    }
    if (is_value) {
        return add_value(field, snippet, error);
    }
    return first_role(snippet) == ROLE_DECLARATION || strncmp(snippet, "def ", 4) == 0
               ? declare(field, block.start, snippet, error)
               : add_statement(field, snippet, error);
}

bool snippet_insert(TextField *field, Block block, int index, Error *error) {
    static const char blank[] = "LABEL"; /* in an example, where the user has to name a group */
    bool is_value = false;
    const char *snippet = snippet_at(&block, index, &is_value).text;
    if (snippet && strncmp(snippet, "show ", 5) == 0) { /* which stands outside any block */
        text_field_select(field, field->text.length, field->text.length);
    }
    size_t from = text_field_selection(field).start;
    if (snippet && !insert(field, block, snippet, is_value, error)) {
        return false;
    }
    const char *text = buffer_text(&field->text);
    const char *found =
        snippet && strstr(snippet, blank)
            ? strstr(text + text_line_at(text, MIN(from, field->caret)).start, snippet)
            : NULL;
    if (found) {
        size_t start = (size_t)(strstr(found, blank) - text);
        text_field_select(field, start, start + strlen(blank));
    }
    return true;
}

/* In a wide list the help stands beside the words, and else under them. */
static void draw_snippet(Ui *ui, Rect *rest, const Block *block, int index) {
    const Dialect *dialect = block->dialect;
    Snippet snippet = snippet_at(block, index, &(bool){0});
    TextStyle style = TEXT_STYLE(TEXT_SMALL, COLOR_FAINT);
    bool is_wide = rest->w > 400;
    Rect words = rect_inset(*rest, 10, 0);
    cut_left(&words, is_wide ? 21 * TEXT_CELL.x : 0);
    words.h = paragraph_height(ui, words.w, style, tr(snippet.help));
    Rect row = cut_top(rest, is_wide ? MAX(words.h + 6, 28) : words.h + 26);
    cut_top(rest, is_wide ? 2 : 4);
    bool hovered = ui_hotspot(ui, row, (Action){SOURCE_SNIPPET, index});
    draw_rounded(&ui->canvas, row, CONTROL_RADIUS, hovered ? COLOR_RULE : COLOR_WELL);
    Vec corner = {row.x + 10, is_wide ? rect_center(row).y - TEXT_CELL.y / 2 : row.y + 3};
    source_draw_line(ui, corner, snippet.text,
                     &(Coloring){.dialect = dialect, .town = dialect ? NULL : snippet.text});
    words.y = is_wide ? rect_center(row).y - words.h / 2 : row.y + 22;
    words.h++;
    paragraph(ui, words, style, tr(snippet.help));
}

void snippets_draw(Ui *ui, Rect rect, const Block *block) {
    const Dialect *dialect = block->dialect;
    widget_heading(ui, &rect,
                   !dialect || dialect->is_game ? tr("Click to add a line")
                                                : tr("Click to add a word"));
    Rect rest = pane_begin(ui, PANE_SNIPPETS, rect);
    for (int i = 0, count = snippet_count(block); i < count; i++) {
        draw_snippet(ui, &rest, block, i);
    }
    pane_end(ui, rest);
}
