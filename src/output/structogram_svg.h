/* A game's structogram as an SVG picture, under its title and params. */
#ifndef OUTPUT_STRUCTOGRAM_SVG_H
#define OUTPUT_STRUCTOGRAM_SVG_H

#include "dice/rules.h"
#include "platform/writer.h"

/* Just the <svg> element, which may stand in a web page. `translate` may be NULL. */
bool structogram_print_svg(const DiceRules *rules, Translator *translate, Writer *out,
                           Error *error);

/* "-" is standard output. */
bool structogram_write_svg(const DiceRules *rules, const char *path, Error *error);

#endif
