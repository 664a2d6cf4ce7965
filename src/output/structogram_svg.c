#include "output/structogram_svg.h"

#include "base/text.h"
#include "language/structogram.h"
#include "platform/writer.h"

#include <math.h>
#include <string.h>

enum { FONT_SIZE = 14, LINE_HEIGHT = 20, BASELINE = 15, MARGIN = 16, WRAP_WIDTH = 260 };

/* The viewer picks the font, so it is a monospaced one, whose widths are known: 0.6 of its size,
 * and twice that for East Asian scripts and emoji. */
static double measure(void *context, const char *text, size_t length) {
    (void)context;
    double cells = 0;
    for (const char *cursor = text; cursor < text + length;) {
        cells += utf8_next(&cursor) >= 0x2e80 ? 2 : 1;
    }
    return cells * 0.605 * FONT_SIZE;
}

static void write_escaped(Writer *out, const char *text, size_t length) {
    for (const char *cursor = text; cursor < text + length;) {
        uint32_t character = utf8_next(&cursor);
        bool is_invalid_xml = character < ' ' || character == 0xfffe || character == 0xffff;
        const char *entity = character == '<'   ? "&lt;"
                             : character == '>' ? "&gt;"
                             : character == '&' ? "&amp;"
                                                : NULL;
        char bytes[UTF8_SIZE];
        utf8_encode(is_invalid_xml ? ' ' : character, bytes);
        writer_print(out, "%s", entity ? entity : bytes);
    }
}

static void write_text(Writer *out, const StructogramText *text, const char *attributes) {
    writer_print(out, "<text x=\"%.1f\" y=\"%.1f\"%s>", text->x, text->y + BASELINE, attributes);
    write_escaped(out, text->text, text->length);
    writer_print(out, "</text>\n");
}

static const char *fill_of(StatementKind kind) {
    switch (kind) {
    case STATEMENT_ASSIGN:
    case STATEMENT_SET_LIST:
    case STATEMENT_EFFECT:
    case STATEMENT_BLOCK:
    case STATEMENT_CALL:
    case STATEMENT_SHOW:
        return "#ffffff";
    case STATEMENT_ROLL:
        return "#fff1c7";
    case STATEMENT_PAY:
    case STATEMENT_ACTION:
        return "#e6f4e4";
    case STATEMENT_WIN:
    case STATEMENT_STOP:
    case STATEMENT_BREAK:
    case STATEMENT_RETURN:
        return "#fbe3dd";
    case STATEMENT_WHILE:
    case STATEMENT_FOR:
    case STATEMENT_FOR_EACH:
        return "#dde9f7";
    case STATEMENT_IF:
    case STATEMENT_ELIF:
    case STATEMENT_ELSE:
    case STATEMENT_DEF:
        break;
    }
    return "#efeaf7";
}

static void write_diagram(Writer *out, const DiceRules *rules, const Structogram *diagram) {
    for (size_t i = 0; i < diagram->boxes.count; i++) {
        const StructogramBox *box = &diagram->boxes.items[i];
        writer_print(out,
                     "<rect x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\" fill=\"%s\"/>\n",
                     round(box->x), round(box->y), round(box->x + box->width) - round(box->x),
                     round(box->y + box->height) - round(box->y),
                     fill_of(rules->written.items[box->statement].kind));
    }
    writer_print(out, "<g stroke=\"#39424e\" stroke-linecap=\"round\" "
                      "transform=\"translate(0.5 0.5)\">\n");
    for (size_t i = 0; i < diagram->lines.count; i++) {
        const StructogramLine *line = &diagram->lines.items[i];
        writer_print(out, "<line x1=\"%.0f\" y1=\"%.0f\" x2=\"%.0f\" y2=\"%.0f\"/>\n",
                     round(line->x1), round(line->y1), round(line->x2), round(line->y2));
    }
    writer_print(out, "</g>\n");
    for (size_t i = 0; i < diagram->texts.count; i++) {
        const StructogramText *text = &diagram->texts.items[i];
        write_text(out, text, text->is_label ? " fill=\"#5b6573\" font-style=\"italic\"" : "");
    }
}

/* The title, and a line for each param, above the diagram. Without `out` it only measures. */
static double write_heading(Writer *out, const DiceRules *rules) {
    double width = 0;
    for (size_t i = 0; i <= rules->params.count; i++) {
        char words[IDENTIFIER_SIZE + AMOUNT_SIZE + 4];
        const Param *param = i == 0 ? NULL : &rules->params.items[i - 1];
        const char *line = !param ? rules->title.text
                                  : text_format(words, sizeof words, "%s = %s", param->name.text,
                                                amount_text(param->value, param->scale));
        StructogramText text = {.y = ((double)i - (double)rules->params.count - 1.5) * LINE_HEIGHT,
                                .text = line,
                                .length = strlen(line)};
        width = MAX(width, measure(NULL, line, text.length));
        if (out) {
            write_text(out, &text, i == 0 ? " font-weight=\"bold\"" : " fill=\"#5b6573\"");
        }
    }
    return width;
}

static void write_picture(Writer *out, const DiceRules *rules, const Structogram *diagram) {
    double top = MARGIN + ((double)rules->params.count + 1.5) * LINE_HEIGHT;
    double heading = write_heading(NULL, rules);
    double width = ceil(MAX(diagram->width, heading)) + 2 * MARGIN;
    double height = ceil(top + diagram->height) + MARGIN;
    writer_print(out,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                 "viewBox=\"0 0 %.0f %.0f\">\n<title>",
                 width, height, width, height);
    write_escaped(out, rules->title.text, strlen(rules->title.text));
    writer_print(out,
                 "</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n"
                 "<g transform=\"translate(%d %.0f)\" fill=\"#1c232b\" font-size=\"%d\" "
                 "font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\" "
                 "xml:space=\"preserve\">\n",
                 MARGIN, top, FONT_SIZE);
    write_heading(out, rules);
    write_diagram(out, rules, diagram);
    writer_print(out, "</g>\n</svg>\n");
}

bool structogram_print_svg(const DiceRules *rules, Translator *translate, Writer *out,
                           Error *error) {
    const StructogramStyle style = {.measure = measure,
                                    .line_height = LINE_HEIGHT,
                                    .wrap_width = WRAP_WIDTH,
                                    .translate = translate};
    Structogram diagram;
    bool ok = structogram_lay_out(&diagram, rules, &style, error);
    if (ok) {
        write_picture(out, rules, &diagram);
    }
    structogram_free(&diagram);
    return ok;
}

bool structogram_write_svg(const DiceRules *rules, const char *path, Error *error) {
    Writer out;
    if (!writer_open(&out, path, error)) {
        return false;
    }
    writer_print(&out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    bool ok = structogram_print_svg(rules, NULL, &out, error) && writer_close(&out, error);
    writer_discard(&out);
    return ok;
}
