/* A web page in one file, for reading and printing. It has no script, and loads nothing. All that
 * is called `text` here stays text, whatever it holds; a `tag` is the program's own. */
#ifndef OUTPUT_HTML_H
#define OUTPUT_HTML_H

#include "output/image.h"
#include "platform/writer.h"

/* `language` is a code such as "en". */
void html_begin(Writer *out, const char *language, const char *title);
void html_end(Writer *out);

/* A tag may have attributes: "p class=minor". */
void html_open(Writer *out, const char *tag);
void html_close(Writer *out, const char *tag);
void html_element(Writer *out, const char *tag, const char *text);

/* `text` is for those who cannot see it. */
bool html_image(Writer *out, Image image, const char *text, Error *error);

#endif
