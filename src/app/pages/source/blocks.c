/* Finding the scripts in a town's text, which may be half typed and so cannot be read as a whole.
 */
#include "app/pages/source/source_page.h"

#include "base/text.h"
#include "world/scenario/script.h"
#include "world/scenario/settings.h"

#include <string.h>

enum { HEAD_SIZE = 128 };

/* Copies the start of a line, up to any of `ends`, without the blanks around it. */
static char *copy_head(const char *line, const char *ends, char out[HEAD_SIZE]) {
    int length = (int)MIN(strcspn(line, ends), HEAD_SIZE - 1);
    return text_trim(text_format(out, HEAD_SIZE, "%.*s", length, line));
}

bool heading_read(const char *line, Heading *heading) {
    line += strspn(line, " \t");
    if (!script_ends_at(line)) {
        return false;
    }
    char head[HEAD_SIZE];
    char *cursor = copy_head(line + 1, "]\n", head);
    const char *kind = text_word(&cursor);
    const char *label = text_word(&cursor);
    text_format(heading->kind, sizeof heading->kind, "%s", kind ? kind : "");
    text_format(heading->label, sizeof heading->label, "%s", label ? label : "");
    return true;
}

static bool names_script(const char *line, const char *name) {
    char head[HEAD_SIZE];
    char *value = copy_head(line, "#;\n", head);
    char *key = text_split(&value, '=');
    return key && value && text_same(text_trim(key), "script") && text_same(text_trim(value), name);
}

const Dialect *source_script_dialect(const char *text, const char *name) {
    Heading above = {0};
    SectionKind kind;
    for (const char *line = text; *line && !text_same(above.kind, "map");
         line = text_next_line(line)) {
        if (!heading_read(line, &above) && names_script(line, name) &&
            section_kind_find(above.kind, &kind, &(Error){0}) &&
            setting_belongs(SETTING_SCRIPT, kind)) {
            return script_dialect(kind);
        }
    }
    return script_dialect(SECTION_PEOPLE);
}

Block source_block_at(const char *text, size_t place) {
    Heading above = {0};
    const char *start = text;
    for (const char *line = text; *line && line <= text + place && !text_same(above.kind, "map");
         line = text_next_line(line)) {
        start = heading_read(line, &above) ? text_next_line(line) : start;
    }
    Block block = {.start = (size_t)(start - text),
                   .is_streets = text_same(above.kind, "place") || text_same(above.kind, "trips") ||
                                 text_same(above.kind, "zone")};
    if (text_same(above.kind, "script")) {
        block.dialect = source_script_dialect(text, above.label);
        memcpy(block.name, above.label, sizeof block.name);
    }
    return block;
}
