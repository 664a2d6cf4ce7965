/* Two passes: the least size of each statement from the inside out, then its place from the outside
 * in. Spare width is shared among columns, and spare height goes to a block's last statement. */
#include "language/structogram.h"

#include <string.h>

typedef struct Size {
    double width, height;
} Size;

typedef struct LayoutRect {
    double x, y, width, height;
} LayoutRect;

typedef struct DiagramLayout {
    Structogram *diagram;
    const Statement *statements;
    StructogramStyle style;
    double pad;  /* beside a text; half of it is above and half below */
    double row;  /* the height of a box with one line */
    Size *sizes; /* for each statement in a block */
    bool failed;
} DiagramLayout;

#define ADD(layout, array, ...)                                                                    \
    ((layout)->failed |= !ARRAY_PUSH(&(layout)->diagram->array, __VA_ARGS__))

static double measure(const DiagramLayout *layout, const char *text, size_t length) {
    return layout->style.measure(layout->style.context, text, length);
}

/* The bytes of the next line: as many words as fit, and at least one. */
static size_t line_length(const DiagramLayout *layout, const char *text) {
    size_t length = strcspn(text, " \t");
    while (text[length]) {
        size_t longer = length + strspn(text + length, " \t");
        longer += strcspn(text + longer, " \t");
        if (measure(layout, text, longer) > layout->style.wrap_width) {
            break;
        }
        length = longer;
    }
    return length;
}

/* Returns the size with padding. With an area it also adds the lines, `align` of the way from its
 * left to its right. */
static Size write_text(DiagramLayout *layout, StructogramText text, const LayoutRect *area,
                       double align) {
    Size size = {0, layout->pad};
    for (; *text.text; text.text += text.length + strspn(text.text + text.length, " \t")) {
        text.length = line_length(layout, text.text);
        text.width = measure(layout, text.text, text.length);
        if (area) {
            text.x = area->x + layout->pad + align * (area->width - 2 * layout->pad - text.width);
            text.y = area->y + size.height - layout->pad / 2;
            ADD(layout, texts, text);
        }
        size.width = MAX(size.width, text.width + 2 * layout->pad);
        size.height += layout->style.line_height;
    }
    return size;
}

static StructogramText label(const DiagramLayout *layout, const char *word, int statement) {
    Translator *translate = layout->style.translate;
    return (StructogramText){
        .text = translate ? translate(word) : word, .statement = statement, .is_label = true};
}

/* A branch's shape says `if`, so its text is the condition alone. */
static StructogramText text_of(const DiagramLayout *layout, int at) {
    const Statement *statement = &layout->statements[at];
    const char *text = statement->text;
    if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_ELIF) {
        text += strlen(statement->kind == STATEMENT_IF ? "if" : "elif");
        text += strspn(text, " \t");
    }
    return (StructogramText){.text = text, .statement = at};
}

static Size text_size(DiagramLayout *layout, StructogramText text) {
    return write_text(layout, text, NULL, 0);
}

/* As write_text, for the text of a box. A box that would be too low gets room above and below. */
static Size write_in_box(DiagramLayout *layout, StructogramText text, const LayoutRect *area,
                         double align) {
    Size size = text_size(layout, text);
    double spare = MAX(layout->style.least_height - size.height, 0);
    if (area) {
        write_text(layout, text, &(LayoutRect){area->x, area->y + spare / 2, area->width, 0},
                   align);
    }
    return (Size){size.width, size.height + spare};
}

static Size block_size(const DiagramLayout *layout, int first) {
    Size size = {layout->row, first == NO_NODE ? layout->row : 0};
    for (int at = first; at != NO_NODE; at = layout->statements[at].sibling) {
        size.width = MAX(size.width, layout->sizes[at].width);
        size.height += layout->sizes[at].height;
    }
    return size;
}

/* A branch has a column for the `if`, for each `elif`, and for `else` even if that is not written
 * (NO_NODE). */
static bool is_last_column(const DiagramLayout *layout, int column) {
    return column == NO_NODE || layout->statements[column].kind == STATEMENT_ELSE;
}

static bool is_two_way(const DiagramLayout *layout, int head) {
    return is_last_column(layout, layout->statements[head].alternative);
}

static StructogramText column_text(const DiagramLayout *layout, int head, int column) {
    if (is_two_way(layout, head)) {
        return label(layout, column == head ? N_("yes") : N_("no"), head);
    }
    return is_last_column(layout, column)
               ? label(layout, N_("else"), column == NO_NODE ? head : column)
               : text_of(layout, column);
}

static StructogramText question(const DiagramLayout *layout, int head) {
    return is_two_way(layout, head) ? text_of(layout, head)
                                    : label(layout, N_("the first that holds"), head);
}

static int body_of(const DiagramLayout *layout, int column) {
    return column == NO_NODE ? NO_NODE : layout->statements[column].body;
}

/* "yes" and "no" stand under a slope, which leaves them half of their column. */
static double column_width(DiagramLayout *layout, int head, int column) {
    double text = text_size(layout, column_text(layout, head, column)).width;
    double needed = is_two_way(layout, head) ? 2 * (text - layout->pad) : text;
    return MAX(needed, block_size(layout, body_of(layout, column)).width);
}

typedef struct Branch {
    double columns, last_column;   /* their least widths */
    double roof, conditions, body; /* heights, from the top down */
    double width;
} Branch;

/* A branch starts with a triangle, its roof. The question fills the upper half of that, where half
 * the width is left between the slopes. */
static Branch plan_branch(DiagramLayout *layout, int head) {
    Size asked = text_size(layout, question(layout, head));
    Branch branch = {.roof = 2 * asked.height - layout->pad};
    for (int column = head;; column = layout->statements[column].alternative) {
        double condition = write_in_box(layout, column_text(layout, head, column), NULL, 0).height;
        branch.last_column = column_width(layout, head, column);
        branch.columns += branch.last_column;
        branch.conditions = is_two_way(layout, head) ? 0 : MAX(branch.conditions, condition);
        branch.body = MAX(branch.body, block_size(layout, body_of(layout, column)).height);
        if (is_last_column(layout, column)) {
            break;
        }
    }
    branch.width = MAX(branch.columns, 2 * (asked.width - layout->pad));
    return branch;
}

static bool is_exit(StatementKind kind) {
    return kind == STATEMENT_WIN || kind == STATEMENT_STOP || kind == STATEMENT_BREAK ||
           kind == STATEMENT_RETURN;
}

/* The width of the bar beside a loop's body. A def has none. */
static double bar_width(const DiagramLayout *layout, int at) {
    return layout->statements[at].kind == STATEMENT_DEF ? 0 : layout->style.line_height;
}

static Size statement_size(DiagramLayout *layout, int at) {
    const Statement *statement = &layout->statements[at];
    if (statement->kind == STATEMENT_IF) {
        Branch branch = plan_branch(layout, at);
        return (Size){branch.width, branch.roof + branch.conditions + branch.body};
    }
    Size size = write_in_box(layout, text_of(layout, at), NULL, 0);
    if (statement->kind >= STATEMENT_WHILE) {
        Size body = block_size(layout, statement->body);
        return (Size){MAX(size.width, bar_width(layout, at) + body.width),
                      size.height + body.height};
    }
    return (Size){size.width + (is_exit(statement->kind) ? layout->pad : 0), size.height};
}

static void add_line(DiagramLayout *layout, double x1, double y1, double x2, double y2) {
    ADD(layout, lines, (StructogramLine){x1, y1, x2, y2});
}

static void add_box(DiagramLayout *layout, LayoutRect area, int statement) {
    ADD(layout, boxes, (StructogramBox){area.x, area.y, area.width, area.height, statement});
}

static void place_block(DiagramLayout *layout, int first, LayoutRect area);

static void place_branch(DiagramLayout *layout, int head, LayoutRect area) {
    Branch branch = plan_branch(layout, head);
    double scale = area.width / branch.columns;
    double right = area.x + area.width;
    double tip = right - branch.last_column * scale;
    double roof_bottom = area.y + branch.roof;
    add_box(layout, (LayoutRect){area.x, area.y, area.width, branch.roof}, head);
    add_line(layout, area.x, area.y, tip, roof_bottom);
    add_line(layout, right, area.y, tip, roof_bottom);
    LayoutRect top = {(area.x + tip) / 2, area.y - layout->pad / 4, area.width / 2, 0};
    write_text(layout, question(layout, head), &top, 0.5);
    double x = area.x;
    for (int column = head;; column = layout->statements[column].alternative) {
        LayoutRect cell = {x, roof_bottom, column_width(layout, head, column) * scale,
                           branch.conditions};
        StructogramText text = column_text(layout, head, column);
        if (is_two_way(layout, head)) {
            LayoutRect corner = {x - layout->pad / 2, roof_bottom - layout->row + layout->pad / 3,
                                 cell.width + layout->pad, 0};
            write_text(layout, text, &corner, column == head ? 0 : 1);
        } else {
            write_in_box(layout, text, &cell, 0.5);
            if (column != NO_NODE) {
                add_box(layout, cell, column);
            }
        }
        if (column != head) {
            add_line(layout, x, area.y + branch.roof * (x - area.x) / (tip - area.x), x,
                     area.y + area.height);
        }
        double head_height = branch.roof + branch.conditions;
        place_block(layout, body_of(layout, column),
                    (LayoutRect){x, area.y + head_height, cell.width, area.height - head_height});
        x += cell.width;
        if (is_last_column(layout, column)) {
            break;
        }
    }
}

static void place_loop(DiagramLayout *layout, int at, LayoutRect area) {
    double head = write_in_box(layout, text_of(layout, at), &area, 0).height;
    double bar = bar_width(layout, at);
    LayoutRect body = {area.x + bar, area.y + head, area.width - bar, area.height - head};
    add_box(layout, (LayoutRect){area.x, area.y, area.width, head}, at);
    if (bar > 0) {
        add_box(layout, (LayoutRect){area.x, body.y, bar, body.height}, at);
        add_line(layout, body.x, body.y, body.x, body.y + body.height);
    }
    place_block(layout, layout->statements[at].body, body);
}

/* A statement that leaves the game, a loop or a def has an arrowhead at its left. */
static void place_simple(DiagramLayout *layout, int at, LayoutRect area) {
    StatementKind kind = layout->statements[at].kind;
    add_box(layout, area, at);
    if (is_exit(kind)) {
        double height = layout->sizes[at].height;
        add_line(layout, area.x + layout->pad, area.y, area.x, area.y + height / 2);
        add_line(layout, area.x, area.y + height / 2, area.x + layout->pad, area.y + height);
        area.x += layout->pad;
    }
    write_in_box(layout, text_of(layout, at), &area, 0);
}

/* Draws the line above each statement; the lines around the block are its owner's. */
static void place_block(DiagramLayout *layout, int first, LayoutRect area) {
    double bottom = area.y + area.height;
    if (first == NO_NODE) {
        add_line(layout, area.x, area.y, area.x + area.width, area.y);
    }
    for (int at = first; at != NO_NODE; at = layout->statements[at].sibling) {
        const Statement *statement = &layout->statements[at];
        area.height = statement->sibling == NO_NODE ? bottom - area.y : layout->sizes[at].height;
        add_line(layout, area.x, area.y, area.x + area.width, area.y);
        if (statement->kind == STATEMENT_IF) {
            place_branch(layout, at, area);
        } else if (statement->kind >= STATEMENT_WHILE) {
            place_loop(layout, at, area);
        } else {
            place_simple(layout, at, area);
        }
        area.y += area.height;
    }
}

/* Adds a whole diagram below those that are there. */
static void place_diagram(DiagramLayout *layout, int first) {
    Structogram *diagram = layout->diagram;
    Size size = block_size(layout, first);
    double top = diagram->height > 0 ? diagram->height + layout->style.line_height : 0;
    diagram->width = MAX(diagram->width, size.width);
    diagram->height = top + size.height;
    place_block(layout, first, (LayoutRect){0, top, size.width, size.height});
    add_line(layout, 0, top, 0, diagram->height);
    add_line(layout, size.width, top, size.width, diagram->height);
    add_line(layout, 0, diagram->height, size.width, diagram->height);
}

bool structogram_lay_out(Structogram *diagram, const Program *program,
                         const StructogramStyle *style, Error *error) {
    *diagram = (Structogram){0};
    DiagramLayout layout = {.diagram = diagram,
                            .statements = program->written.items,
                            .style = *style,
                            .pad = style->line_height / 2,
                            .row = style->line_height * 1.5,
                            .sizes = calloc(program->written.count, sizeof(Size))};
    if (!layout.sizes) {
        return FAIL_NO_MEMORY(error);
    }
    /* Backward, because what is inside a statement comes after it. The file's end is not drawn. */
    for (int at = (int)program->written.count - 2; at >= 0; at--) {
        layout.sizes[at] = statement_size(&layout, at);
    }
    place_diagram(&layout, program->first_written);
    for (int at = 0; (size_t)at < program->written.count; at++) {
        if (program->written.items[at].kind == STATEMENT_DEF) {
            place_diagram(&layout, at);
        }
    }
    free(layout.sizes);
    return !layout.failed || FAIL_NO_MEMORY(error);
}

void structogram_free(Structogram *diagram) {
    ARRAY_FREE(&diagram->boxes);
    ARRAY_FREE(&diagram->lines);
    ARRAY_FREE(&diagram->texts);
}
