/* The source page's picture. Only the lines in sight are colored and drawn. */
#include "app/pages/source/source_page.h"
#include "view/world/panel/panel.h"

#include "base/text.h"

#include <string.h>

/* The rest of a longer line is drawn plain. */
enum { MAX_COLORED_BYTES = 8192 };
enum { MAX_SHOWN_LINES = 256 };

static const float LETTER_SIZE = 13.2F;
static const float BASELINE = 14;
static const float MESSAGE_HEIGHT = 64;

static bool has_warning(const Document *document) {
    return document->marks.count > 0 || document->is_stale;
}

/* The list of snippets stands beside the text if there is room, and else below it. A warning
 * covers the top of that list, so that nothing has to move. On a low page it takes the list's
 * place, and there is no other message. */
SourceLayout source_lay_out(const Page *page, Rect room) {
    const Document *document = source_document(page);
    SourceLayout layout = {0};
    bool has_list = block_has_snippets(document->block);
    bool has_list_below = has_list && room.w < 600;
    bool is_low = room.h < 420;
    if (has_list && !has_list_below) {
        layout.snippets = cut_right(&room, 290);
        cut_right(&room, 16);
    }
    layout.buttons = cut_bottom(&room, 30);
    cut_bottom(&room, 8);
    layout.snippets =
        has_list_below ? cut_bottom(&room, MAX(room.h * 0.3F, MESSAGE_HEIGHT)) : layout.snippets;
    layout.message = cut_bottom(&room, !has_list_below ? MESSAGE_HEIGHT : is_low ? 0 : 46);
    layout.message.h = has_warning(document) ? MESSAGE_HEIGHT : MAX(layout.message.h - 2, 0);
    if (has_warning(document) && has_list_below && is_low) {
        layout.message = layout.snippets;
        layout.snippets = (Rect){0};
    }
    cut_bottom(&room, 8);
    layout.frame = room;
    room = rect_inset(room, 3, 5);
    float digits = floorf(log10f((float)MAX(document->lines_above + document->lines, 10))) + 1;
    layout.numbers = cut_left(&room, digits * 7.5F + 18);
    bool is_wide = (float)(document->columns + 3) * TEXT_CELL.x > room.w;
    layout.slider = cut_bottom(&room, is_wide ? 16 : 0);
    layout.text = room;
    layout.numbers.h = room.h;
    return layout;
}

int source_line_number(const char *text, size_t place) {
    int number = 1;
    for (size_t i = 0; i < place; i++) {
        number += text[i] == '\n';
    }
    return number;
}

int source_shown_mark(const Document *document) {
    int line = source_caret_line(document);
    for (int i = 0; i < document->marks.count; i++) {
        if (document->marks.items[i].line == line) {
            return i;
        }
    }
    return 0;
}

void source_draw_line(Ui *ui, Vec corner, const char *text, Coloring *state) {
    char copy[MAX_COLORED_BYTES];
    Ink inks[MAX_COLORED_BYTES];
    size_t length = strcspn(text, "\n");
    size_t colored = strlen(text_format(copy, sizeof copy, "%.*s", (int)length, text));
    color_line(copy, state, inks);
    Rect visible = canvas_visible(&ui->canvas);
    Rect cell = {corner.x, corner.y, TEXT_CELL.x, TEXT_CELL.y};
    int column = 0;
    for (size_t at = 0; at < length && cell.x < visible.x + visible.w; at = text_after(text, at)) {
        Ink ink = at < colored ? inks[at] : (Ink){COLOR_INK, 0};
        if (ink.ground) {
            draw_rect(&ui->canvas, cell, ink.ground);
        }
        font_draw_in_cell(ui->font, &ui->canvas, (Vec){cell.x, cell.y + BASELINE},
                          utf8_next(&(const char *){text + at}), LETTER_SIZE, ink.letter);
        column = column_after(column, text[at]);
        cell.x = corner.x + (float)column * TEXT_CELL.x;
    }
}

/* The cells of a part of a line. */
static Rect cells_of(const char *text, Vec corner, TextRange range) {
    float left = (float)text_column(text, range.start) * TEXT_CELL.x;
    float right = (float)text_column(text, range.end) * TEXT_CELL.x;
    return (Rect){corner.x + left, corner.y, right - left, TEXT_CELL.y};
}

static Color color_of(const Mark *mark) {
    return mark->is_mistake ? COLOR_RED : COLOR_YELLOW;
}

/* A wavy line under the word that it names, or else under the whole line. */
static void underline(Ui *ui, const char *text, Vec corner, TextRange line, const Mark *mark) {
    size_t start = line.start + (mark->column ? 0 : strspn(text + line.start, " \t"));
    for (int i = 1; i < mark->column && start < line.end; i++) {
        start = text_after(text, start);
    }
    Rect cells = cells_of(text, corner,
                          mark->column ? text_word_at(text, start) : (TextRange){start, line.end});
    Vec from = {cells.x, cells.y + cells.h - 1};
    for (int i = 0; (float)i * 3 < MAX(cells.w, TEXT_CELL.x); i++) {
        Vec to = {from.x + 3, from.y + (i % 2 ? 2.2F : -2.2F)};
        draw_line(&ui->canvas, from, to, 1.3F, color_mix(color_of(mark), COLOR_RED, 0.25F));
        from = to;
    }
}

static const Mark *mark_at(const Marks *marks, int line) {
    for (int i = 0; i < marks->count; i++) {
        if (marks->items[i].line == line) {
            return &marks->items[i];
        }
    }
    return NULL;
}

/* The selection, the caret and the mark, which lie over a line's letters. */
static void draw_over_line(const Page *page, Ui *ui, Vec corner, TextRange line, const Mark *mark) {
    const TextField *field = &source_document(page)->field;
    const char *text = buffer_text(&field->text);
    TextRange selection = text_field_selection(field);
    if (field->selected && selection.start <= line.end && selection.end > line.start) {
        TextRange part = {MAX(selection.start, line.start), MIN(selection.end, line.end)};
        Rect cells = cells_of(text, corner, part);
        cells.w += selection.end > line.end ? TEXT_CELL.x / 2 : 0;
        draw_rect(&ui->canvas, cells, color_fade(COLOR_ACCENT, 0.34F));
    }
    if (mark) {
        underline(ui, text, corner, line, mark);
    }
    if (page->focus && field->caret >= line.start && field->caret <= line.end) {
        Rect caret = cells_of(text, corner, (TextRange){field->caret, field->caret});
        draw_rect(&ui->canvas, (Rect){caret.x, caret.y, 1.8F, caret.h}, COLOR_ACCENT);
    }
}

static void draw_number(const Document *document, Ui *ui, Rect cell, int number, bool hovered) {
    const Mark *mark = mark_at(&document->marks, number);
    bool stops = false;
    for (size_t i = 0; i < document->breakpoints.count; i++) {
        stops |= document->breakpoints.items[i] == number;
    }
    TextStyle style = TEXT_STYLE(TEXT_SMALL, color_fade(COLOR_FAINT, 0.7F), .align = ALIGN_RIGHT);
    if (mark) {
        draw_rounded(&ui->canvas, rect_inset(cell, 3, 1), 5, color_of(mark));
        style.color = mark->is_mistake ? COLOR_WHITE : COLOR_INK;
    }
    if (stops || hovered) {
        draw_circle(&ui->canvas, (Vec){cell.x + 5, rect_center(cell).y}, 4,
                    color_fade(COLOR_PURPLE, stops ? 1 : 0.3F));
    }
    cut_right(&cell, 9);
    label_format(ui, cell, style, "%d", number);
}

static void draw_text(const Page *page, Ui *ui, const SourceLayout *layout) {
    const Document *document = source_document(page);
    const char *text = buffer_text(&document->field.text);
    int current = document->current_line - document->lines_above;
    Rect rest = pane_begin(ui, PANE_SOURCE, layout->text);
    bool in_script[MAX_SHOWN_LINES]; /* for each line in sight, from `first` on */
    int first = 0;
    int shown = 0;
    ui_hotspot(ui, rest, (Action){SOURCE_TEXT, 0});
    ui->hotspots[ui->hotspot_count - 1].field = &document->field;
    int above = document->lines_above;
    Coloring state = source_is_town(page) && above == 0
                         ? (Coloring){.town = text}
                         : (Coloring){.dialect = document->block.dialect};
    size_t start = 0;
    for (int number = 1; number <= document->lines; number++) {
        Vec corner = {rest.x - document->field.slide, rest.y + (float)(number - 1) * TEXT_CELL.y};
        if (corner.y > layout->text.y + layout->text.h) {
            break;
        }
        TextRange line = text_line_at(text, start);
        start = line.end + 1;
        if (corner.y + TEXT_CELL.y < layout->text.y) {
            char head[2 * LABEL_SIZE] = ""; /* enough for a heading */
            memcpy(head, text + line.start, MIN(line.end - line.start, sizeof head - 1));
            color_line(head, &state, NULL);
            continue;
        }
        const Mark *mark = mark_at(&document->marks, above + number);
        if (number == current || (mark && mark->is_mistake)) {
            draw_rect(&ui->canvas, (Rect){rest.x, corner.y, rest.w, TEXT_CELL.y},
                      number == current ? color_fade(COLOR_YELLOW, 0.35F)
                                        : color_fade(COLOR_RED, 0.08F));
        }
        source_draw_line(ui, corner, text + line.start, &state);
        draw_over_line(page, ui, corner, line, mark);
        if (shown < MAX_SHOWN_LINES) {
            first = shown ? first : number;
            in_script[shown++] = source_is_town(page) && state.dialect;
        }
    }
    float top = cut_top(&rest, (float)document->lines * TEXT_CELL.y).y;
    pane_end(ui, rest);
    Canvas outer = ui->canvas;
    ui->canvas = canvas_clipped(&outer, layout->numbers);
    for (int i = 0; i < shown; i++) {
        Rect cell = {layout->numbers.x, top + (float)(first + i - 1) * TEXT_CELL.y,
                     layout->numbers.w, TEXT_CELL.y};
        bool hovered = in_script[i] && ui_hotspot(ui, rect_overlap(cell, layout->numbers),
                                                  (Action){SOURCE_BREAKPOINT, above + first + i});
        draw_number(document, ui, cell, above + first + i, hovered);
    }
    ui->canvas = outer;
}

static void draw_slider(const Document *document, Ui *ui, Rect rect) {
    ui_hotspot(ui, rect, (Action){SOURCE_SLIDE, 0});
    float total = (float)(document->columns + 3) * TEXT_CELL.x;
    if (rect.h > 0) {
        float width = MAX(rect.w * rect.w / total, 18);
        float left = (rect.w - width) * document->field.slide / (total - rect.w);
        draw_rounded(&ui->canvas, (Rect){rect.x + left, rect_center(rect).y - 1, width, 4}, 2,
                     color_fade(COLOR_FAINT, 0.6F));
    }
}

static void draw_words(Ui *ui, Rect rect, Color color, const char *text) {
    draw_rounded(&ui->canvas, rect, CONTROL_RADIUS, color_mix(COLOR_PAPER, color, 0.16F));
    paragraph_fitted(ui, rect_inset(rect, 10, 5), TEXT_STYLE(TEXT_BODY - 0.5F, COLOR_INK), text);
}

static void draw_message(const Document *document, Ui *ui, Rect rect, bool is_town) {
    if (document->marks.count > 0 && (!document->is_stale || document->marks.items[0].is_mistake)) {
        const Mark *mark = &document->marks.items[source_shown_mark(document)];
        const Message *words =
            mark->line ? MESSAGE("Line %d: %p", mark->line, &mark->words) : &mark->words;
        ui_hotspot(ui, rect, (Action){SOURCE_NEXT_MARK, 0});
        draw_words(ui, rect, color_of(mark), tr_message(words));
    } else if (document->is_stale) {
        ui_hotspot(ui, rect, (Action){ACTION_NONE, 0});
        draw_words(ui, rect, COLOR_YELLOW,
                   tr("You have changed the project since you typed this. Run replaces those "
                      "changes by this text, and Discard keeps them."));
    } else if (rect.h > 0) {
        bool in_script = is_town && document->block.dialect;
        draw_words(
            ui, rect, COLOR_RULE,
            document->has_draft ? tr("Your changes take effect when you run the text, or leave it.")
            : in_script && ui->by_touch
                ? tr("The button with the dot makes the town stop at the line that you are in.")
            : in_script ? tr("Ctrl+Enter runs your changes. A click on a line's number "
                             "makes the town stop there.")
                        : tr("This is the text that is running. You can change it here."));
    }
}

static void draw_buttons(const Page *page, Ui *ui, Rect row) {
    const Document *document = source_document(page);
    widget_button_right(ui, &row, tr("Run it"), true, (Action){SOURCE_RUN, 0});
    if (document->has_draft) {
        widget_button_right(ui, &row, tr("Discard"), false, (Action){SOURCE_DISCARD, 0});
    } else if (page_scene(page)->type == &dice_scene) {
        widget_button_right(ui, &row, tr("Save report"), false, (Action){SOURCE_REPORT, 0});
    }
    static Pictogram *const pictograms[] = {pictogram_undo, pictogram_redo, pictogram_cut,
                                            pictogram_copy, pictogram_paste};
    /* A line's number is a small target for a finger, so a last button stands for the caret's. */
    bool has_breakpoints = source_is_town(page) && document->block.dialect;
    size_t buttons = COUNT_OF(pictograms) + has_breakpoints;
    float step = MIN(40, (row.w + 4) / (float)buttons);
    for (int i = 0; i < (int)COUNT_OF(pictograms); i++) {
        Rect rect = cut_left(&row, step - 4);
        widget_button(ui, rect, "", false, (Action){SOURCE_UNDO + i, 0});
        Canvas middle = canvas_zoomed(&ui->canvas, rect_center(rect), 1);
        pictograms[i](&middle, COLOR_INK);
        cut_left(&row, 4);
    }
    if (has_breakpoints) {
        Rect rect = cut_left(&row, step - 4);
        widget_button(ui, rect, "", false, (Action){SOURCE_BREAKPOINT, 0});
        draw_circle(&ui->canvas, rect_center(rect), 5, COLOR_PURPLE);
    }
}

void source_draw(const Page *page, Ui *ui, Rect room) {
    const Document *document = source_document(page);
    if (document->failure.kind) {
        draw_words(ui, cut_top(&room, 120), COLOR_RED, tr_message(&document->failure.message));
        return;
    }
    SourceLayout layout = source_lay_out(page, room);
    draw_rounded(&ui->canvas, layout.frame, CONTROL_RADIUS, COLOR_WHITE);
    draw_outline(&ui->canvas, layout.frame, CONTROL_RADIUS, page->focus ? 2 : 1.2F,
                 page->focus ? COLOR_ACCENT : COLOR_RULE);
    ui_hotspot(ui, layout.frame, (Action){SOURCE_TEXT, 0});
    draw_text(page, ui, &layout);
    draw_slider(document, ui, layout.slider);
    draw_buttons(page, ui, layout.buttons);
    if (layout.snippets.w > 0) {
        snippets_draw(ui, layout.snippets, &document->block);
    }
    draw_message(document, ui, layout.message, source_is_town(page));
}
