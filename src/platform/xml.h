/* Reading XML. Expat does it on the desktop, and the browser does on the page. */
#ifndef PLATFORM_XML_H
#define PLATFORM_XML_H

#include "base/error.h"

/* Is called for each element as it opens; the root has depth 0. `attributes` has names and values
 * in turn, and then NULL. Returns false if memory runs out. */
typedef bool XmlVisitor(void *context, int depth, const char *name, const char *const *attributes);

typedef enum XmlResult { XML_READ, XML_MALFORMED, XML_NO_MEMORY } XmlResult;

/* `text` is UTF-8, whatever it declares, and shorter than 2 GiB. It must have no DOCTYPE, so that
 * it can define no entity. If it is malformed, `line` says where, and some elements may have been
 * visited. */
XmlResult xml_read(const char *text, XmlVisitor *visit, void *context, int *line);

#endif
