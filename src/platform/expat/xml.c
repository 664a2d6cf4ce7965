#include "platform/xml.h"

#include <expat.h>
#include <string.h>

typedef struct XmlWalk {
    XML_Parser parser;
    XmlVisitor *visit;
    void *context;
    int depth;
} XmlWalk;

static void on_start(void *data, const char *name, const char **attributes) {
    XmlWalk *walk = data;
    if (!walk->visit(walk->context, walk->depth++, name, attributes)) {
        XML_StopParser(walk->parser, XML_FALSE);
    }
}

static void on_end(void *data, const char *name) {
    (void)name;
    ((XmlWalk *)data)->depth--;
}

XmlResult xml_read(const char *text, XmlVisitor *visit, void *context, int *line) {
    XmlWalk walk = {XML_ParserCreate("UTF-8"), visit, context, 0};
    if (!walk.parser) {
        return XML_NO_MEMORY;
    }
    XML_SetUserData(walk.parser, &walk);
    XML_SetElementHandler(walk.parser, on_start, on_end);
    bool ok = XML_Parse(walk.parser, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK;
    enum XML_Error code = XML_GetErrorCode(walk.parser);
    *line = ok ? 0 : (int)XML_GetCurrentLineNumber(walk.parser);
    XML_ParserFree(walk.parser);
    return ok                                                         ? XML_READ
           : code == XML_ERROR_NO_MEMORY || code == XML_ERROR_ABORTED ? XML_NO_MEMORY
                                                                      : XML_MALFORMED;
}
