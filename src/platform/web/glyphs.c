/* The browser draws the glyphs, in the device's own fonts: see glyphs.js. */
#include "platform/glyphs.h"

#include "platform/web/browser.h"

#include <stdlib.h>

typedef struct GlyphBox {
    int left, top, width, height;
} GlyphBox;

FROM_PAGE("glyphAdvance") int page_glyph_advance(uint32_t character, int size, bool bold);
FROM_PAGE("glyphBox") void page_glyph_box(uint32_t character, int size, bool bold, GlyphBox *box);
FROM_PAGE("drawGlyph")
void page_draw_glyph(uint32_t character, int size, bool bold, const GlyphBox *box,
                     uint32_t *pixels);

struct Typeface {
    bool bold;
    uint32_t *pixels; /* of the last glyph */
};

/* A page has no option that names a font. */
Typeface *typeface_open(const char *wanted, bool bold, Error *error) {
    (void)wanted;
    Typeface *face = malloc(sizeof *face);
    if (!face) {
        error_set_no_memory(error);
        return NULL;
    }
    *face = (Typeface){.bold = bold};
    return face;
}

void typeface_close(Typeface *face) {
    if (face) {
        free(face->pixels);
    }
    free(face);
}

int typeface_advance(Typeface *face, uint32_t character, int size) {
    return page_glyph_advance(character, size, face->bold);
}

bool typeface_render(Typeface *face, uint32_t character, int size, GlyphImage *image) {
    GlyphBox box;
    page_glyph_box(character, size, face->bold, &box);
    free(face->pixels);
    face->pixels = calloc((size_t)box.width * (size_t)box.height, sizeof *face->pixels);
    if (!face->pixels) {
        return false;
    }
    page_draw_glyph(character, size, face->bold, &box, face->pixels);
    *image = (GlyphImage){face->pixels, box.width, box.height, box.width, box.left, box.top};
    return true;
}
