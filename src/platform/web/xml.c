/* The browser parses XML, and xml.js lists the elements. */
#include "platform/xml.h"

#include "base/array.h"
#include "platform/web/browser.h"

#include <string.h>

/* Each element is its depth, its name, its attributes' names and values, and an empty name: all as
 * texts with a NUL. An empty depth ends the list, which the caller frees. Returns NULL and sets
 * `line` for a mistake, and only returns NULL if memory runs out. */
FROM_PAGE("listElements") char *page_list_elements(const char *text, int *line);

static const char *take_text(const char **cursor) {
    const char *text = *cursor;
    *cursor += strlen(text) + 1;
    return text;
}

XmlResult xml_read(const char *text, XmlVisitor *visit, void *context, int *line) {
    *line = 0;
    char *list = page_list_elements(text, line);
    ARRAY(const char *) attributes = {0};
    bool ok = list != NULL;
    for (const char *cursor = list; ok && *cursor; cursor++) {
        int depth = (int)strtol(take_text(&cursor), NULL, 10);
        const char *name = take_text(&cursor);
        for (attributes.count = 0; ok && *cursor;) {
            ok = ARRAY_PUSH(&attributes, take_text(&cursor));
            ok = ok && ARRAY_PUSH(&attributes, take_text(&cursor));
        }
        ok = ok && ARRAY_PUSH(&attributes, NULL) && visit(context, depth, name, attributes.items);
    }
    ARRAY_FREE(&attributes);
    free(list);
    return ok ? XML_READ : *line > 0 ? XML_MALFORMED : XML_NO_MEMORY;
}
