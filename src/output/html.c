#include "output/html.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static const char style[] =
    "@page { margin: 16mm 18mm }\n"
    "body { font: 15px/1.45 Inter, system-ui, sans-serif; color: #273043; background: #fff;\n"
    "  max-width: 700px; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }\n"
    "h1 { font-size: 1.9em; line-height: 1.2; margin: 0 }\n"
    "h2 { font-size: 1.2em; margin: 1.4em 0 .6em; border-bottom: 1px solid #dcd6c8 }\n"
    "h3 { font-size: 1em; margin: 0 0 .3em }\n"
    "h2, h3 { break-after: avoid }\n"
    "p, ul { margin: .4em 0 }\n"
    "ul { padding-left: 1.2em }\n"
    ".minor { color: #6b7385 }\n"
    ".finding { font-size: 1.1em; font-weight: 600; padding: .3em .8em;\n"
    "  border-left: 4px solid #3d7dd8 }\n"
    ".doubtful { border-color: #f08a3c }\n"
    ".pair { display: grid; grid-template-columns: 1fr 1fr; gap: 1em 1.4em; margin: 1em 0 }\n"
    "figure { margin: 0; min-width: 0 }\n"
    "figure, tr, .finding { break-inside: avoid }\n"
    "figure ul, figure p { font-size: .9em }\n"
    "img { display: block; width: 100%; max-height: 340px; object-fit: contain }\n"
    ".tall img { max-height: 240mm }\n"
    "body > img { margin: 1em 0 }\n"
    "svg { max-width: 100%; max-height: 230mm; height: auto }\n"
    "table { border-collapse: collapse; width: 100%; margin: .8em 0; break-inside: avoid }\n"
    "th, td { padding: .25em .5em; text-align: right; border-bottom: 1px solid #f0ece2 }\n"
    "th { border-color: #6b7385; overflow-wrap: anywhere }\n"
    "td + td { white-space: nowrap }\n"
    "th:first-child, td:first-child { text-align: left; padding-left: 0 }\n"
    "pre { font-size: .85em; line-height: 1.2; overflow-x: auto }\n"
    "@media print { body { font-size: 10pt; margin: 0; padding: 0; max-width: none }\n"
    "  details:not([open]) { display: none } pre { white-space: pre-wrap; overflow: visible } }\n";

static void write_escaped(Writer *out, const char *text) {
    for (uint32_t character; (character = utf8_next(&text));) {
        char bytes[UTF8_SIZE];
        if (character < 0x80 && strchr("<>&\"", (int)character)) {
            writer_print(out, "&#%d;", (int)character);
        } else {
            bool is_control = character < ' ' && !strchr("\t\n", (int)character);
            writer_bytes(out, bytes, utf8_encode(is_control ? '?' : character, bytes));
        }
    }
}

void html_begin(Writer *out, const char *language, const char *title) {
    writer_print(out,
                 "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
                 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                 "<meta http-equiv=\"Content-Security-Policy\" "
                 "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
                 "<link rel=\"icon\" href=\"data:,\">\n<style>\n%s</style>\n",
                 language, style);
    html_element(out, "title", title);
    writer_print(out, "</head>\n<body>\n");
}

void html_end(Writer *out) {
    writer_print(out, "</body>\n</html>\n");
}

void html_open(Writer *out, const char *tag) {
    writer_print(out, "<%s>", tag);
}

void html_close(Writer *out, const char *tag) {
    writer_print(out, "</%.*s>\n", (int)strcspn(tag, " "), tag);
}

void html_element(Writer *out, const char *tag, const char *text) {
    html_open(out, tag);
    write_escaped(out, text);
    html_close(out, tag);
}

/* Base64 (RFC 4648): three bytes become four digits, and = stands for those beyond the end. */
static void write_base64(Writer *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t count = MIN(size - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        }
        char group[] = "====";
        for (size_t i = 0; i <= count; i++) {
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        }
        writer_bytes(out, group, 4);
    }
}

bool html_image(Writer *out, Image image, const char *text, Error *error) {
    size_t size;
    uint8_t *png = png_encode(image, &size, error);
    if (!png) {
        return false;
    }
    writer_print(out, "<img alt=\"");
    write_escaped(out, text);
    writer_print(out, "\" src=\"data:image/png;base64,");
    write_base64(out, png, size);
    writer_print(out, "\">\n");
    free(png);
    return true;
}
