/* The statements and functions of the dice language, as lines that a click puts into the text. */
#include "app/source/source_page.h"

#include "dice/rules.h"
#include "language/syntax.h"

#include <string.h>

/* Each can be played as it is, after a roll and within an `if`. */
static const struct {
    const char *text, *help;
} snippets[] = {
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
    {"points = r + 1", N_("Remember a number; also - * / %")},
    {"sixes = count(r, 6)", N_("How many dice show a 6")},
    {"best = high(r, 1)", N_("The highest die; 2 for the second highest")},
    {"alike = most(r)", N_("The most dice that show the same")},
    {"total = sum(r)", N_("All the dice added up")},
    {"small = min(r, 3)", N_("The smaller of two numbers")},
    {"large = max(r, 3)", N_("The larger of two numbers")},
    {"gap = abs(r - 7)", N_("A number without its sign")},
    {"turn = other(A)", N_("The other player")},
    {"param stake = 1", N_("A number that gets a field of its own")},
    {"die red = 1, 1, 4, 4, 9, 9", N_("A die of your own: roll r = red")},
    {"rules \"…\"", N_("A rule in words, for those who watch")},
    {"title \"…\"", N_("The game's name")},
};

const int snippet_count = COUNT_OF(snippets);

static SyntaxRole first_role(const char *line) {
    char start[64] = "";
    memcpy(start, line, MIN(strcspn(line, "\n"), sizeof start - 1));
    return syntax_next_role(&dice_dialect, &(const char *){start}, true);
}

/* A declaration goes below those at the top. A game has one title, so that is only selected. */
static bool declare(TextField *field, const char *snippet, Error *error) {
    const char *text = buffer_text(&field->text);
    size_t place = 0;
    for (TextRange line = text_line_at(text, 0);; line = text_line_at(text, line.end + 1)) {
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
    buffer_print(&added, place ? "\n%s" : "%s\n", snippet);
    bool ok = (!added.failed || FAIL_NO_MEMORY(error)) &&
              text_field_replace(field, (TextRange){place, place}, added.data, error);
    buffer_free(&added);
    size_t end = field->caret - (ok && place == 0);
    text_field_select(field, end, end);
    return ok;
}

/* A statement takes the caret's line if that is blank, or else a new one below. The caret goes to
 * the end of its second line, if it has several, where the next one belongs. */
static bool add_statement(TextField *field, const char *snippet, Error *error) {
    const char *text = buffer_text(&field->text);
    TextRange line = text_line_at(text, field->caret);
    bool is_blank = line.start + strspn(text + line.start, " \t") == line.end;
    TextRange range = {is_blank ? line.start : line.end, line.end};
    int indent = text_field_indent_below(field, range.start);
    indent = MAX(indent - (first_role(snippet) == ROLE_BRANCH ? INDENT : 0), 0);
    Buffer added = {0};
    size_t caret = 0;
    for (int i = 0; *snippet; i++) {
        int length = (int)strcspn(snippet, "\n");
        buffer_print(&added, "%s%*s%.*s", i == 0 && is_blank ? "" : "\n",
                     indent + (length ? 0 : INDENT), "", length, snippet);
        caret = i < 2 ? range.start + added.length : caret;
        snippet += length + (snippet[length] == '\n');
    }
    bool ok = (!added.failed || FAIL_NO_MEMORY(error)) &&
              text_field_replace(field, range, added.data, error);
    buffer_free(&added);
    if (ok) {
        text_field_select(field, caret, caret);
    }
    return ok;
}

bool snippet_insert(TextField *field, int index, Error *error) {
    const char *snippet = snippets[index].text;
    return first_role(snippet) == ROLE_DECLARATION ? declare(field, snippet, error)
                                                   : add_statement(field, snippet, error);
}

void snippets_draw(Ui *ui, Rect rect) {
    widget_heading(ui, &rect, tr("Click to add a line"));
    Rect rest = pane_begin(ui, PANE_SNIPPETS, rect);
    for (int i = 0; i < snippet_count; i++) {
        Rect row = cut_top(&rest, 42);
        cut_top(&rest, 4);
        bool hovered = ui_hotspot(ui, row, (Action){SOURCE_SNIPPET, i});
        draw_rounded(&ui->canvas, row, CONTROL_RADIUS, hovered ? COLOR_RULE : COLOR_WELL);
        row = rect_inset(row, 10, 3);
        source_draw_line(ui, (Vec){row.x, row.y}, snippets[i].text, color_dice_line, &(int){0});
        label(ui, cut_bottom(&row, 17), TEXT_STYLE(TEXT_SMALL, COLOR_FAINT), tr(snippets[i].help));
    }
    pane_end(ui, rest);
}
