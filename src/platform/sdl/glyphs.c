/* fontconfig finds the fonts, and SDL_ttf renders them. */
#include "platform/glyphs.h"

#include "base/text.h"
#include "platform/files.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

struct Typeface {
    TTF_Font *font;
    SDL_Surface *rendered; /* the last glyph */
    bool bold;

    /* For characters that the font lacks. Nothing is looked for until the first one comes. */
    FcFontSet *fallbacks; /* the best first */
    TTF_Font **opened;    /* for each of them, NULL until it is needed */
};

static const char *const favorites[] = {"Inter", "Noto Sans", "DejaVu Sans", "sans-serif"};

static TTF_Font *open_font(const char *path, long index) {
    const int any_size = 400;
    TTF_Font *font = TTF_OpenFontIndex(path, any_size, index);
    if (font) {
        TTF_SetFontHinting(font, TTF_HINTING_NONE);
    }
    return font;
}

/* A variable font has several styles in one file. The upper half of the index counts them. */
static TTF_Font *open_file(const char *path, bool bold) {
    TTF_Font *font;
    for (long style = 1; (font = open_font(path, style << 16)); style++) {
        const char *name = TTF_FontFaceStyleName(font);
        if (name && text_same(name, bold ? "Bold" : "Regular")) {
            return font;
        }
        TTF_CloseFont(font);
    }
    return open_font(path, 0);
}

/* What fontconfig is asked for. NULL if memory runs out. */
static FcPattern *describe(FcConfig *config, const char *wanted, bool bold) {
    FcPattern *pattern = FcPatternCreate();
    bool ok =
        pattern && FcPatternAddBool(pattern, FC_SCALABLE, FcTrue) &&
        FcPatternAddInteger(pattern, FC_WEIGHT, bold ? FC_WEIGHT_DEMIBOLD : FC_WEIGHT_REGULAR);
    for (size_t i = 0; ok && i < (wanted ? 1 : COUNT_OF(favorites)); i++) {
        ok = FcPatternAddString(pattern, FC_FAMILY,
                                (const FcChar8 *)(wanted ? wanted : favorites[i]));
    }
    if (!ok || !FcConfigSubstitute(config, pattern, FcMatchPattern)) {
        FcPatternDestroy(pattern);
        return NULL;
    }
    FcDefaultSubstitute(pattern);
    return pattern;
}

/* All installed fonts, the best first. NULL if they cannot be listed. */
static FcFontSet *list_fonts(const char *wanted, bool bold) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    if (!config) {
        return NULL;
    }
    FcPattern *pattern = describe(config, wanted, bold);
    FcFontSet *fonts = pattern ? FcFontSort(config, pattern, FcFalse, NULL, &(FcResult){0}) : NULL;
    FcPatternDestroy(pattern);
    FcConfigDestroy(config);
    return fonts;
}

static void free_list(FcFontSet *fonts) {
    if (fonts) {
        FcFontSetDestroy(fonts);
    }
}

static const char *property(const FcPattern *match, const char *name, int number) {
    FcChar8 *value;
    return match && FcPatternGetString(match, name, number, &value) == FcResultMatch
               ? (const char *)value
               : NULL;
}

static TTF_Font *open_match(const FcPattern *match) {
    const char *path = property(match, FC_FILE, 0);
    int index;
    return path && FcPatternGetInteger(match, FC_INDEX, 0, &index) == FcResultMatch
               ? open_font(path, index)
               : NULL;
}

/* fontconfig always answers with something, so a wanted family has to be confirmed. */
static bool is_of_family(const FcPattern *match, const char *wanted) {
    static const char *const generic[] = {"sans-serif", "sans", "serif", "monospace", "system-ui"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(generic); i++) {
        found |= text_same(wanted, generic[i]);
    }
    const char *family;
    for (int i = 0; (family = property(match, FC_FAMILY, i)); i++) {
        found |= text_same(wanted, family);
    }
    return found;
}

static bool refuse_file(const char *path, Error *error) {
    return FAIL_AT(error, path, 0, "is not a font that can be read; name a .ttf or .otf file");
}

static bool find_font(Typeface *face, const char *wanted, Error *error) {
    if (wanted && path_exists(wanted)) {
        face->font = open_file(wanted, face->bold);
        return face->font || refuse_file(wanted, error);
    }
    FcFontSet *fonts = list_fonts(wanted, face->bold);
    const FcPattern *match = fonts && fonts->nfont > 0 ? fonts->fonts[0] : NULL;
    const char *path = property(match, FC_FILE, 0);
    if (wanted && !is_of_family(match, wanted)) {
        error_set(error, "'%s' is neither a font file nor an installed font family", wanted);
    } else if (!path) {
        error_set(error, "no font is installed; install one, such as Inter or DejaVu Sans, or name "
                         "a .ttf file with --font FILE");
    } else if (!(face->font = open_match(match))) {
        refuse_file(path, error);
    }
    free_list(fonts);
    return face->font != NULL;
}

Typeface *typeface_open(const char *wanted, bool bold, Error *error) {
    Typeface *face = calloc(1, sizeof *face);
    bool ready = face ? TTF_Init() == 0 || FAIL(error, "cannot set up fonts: %s", TTF_GetError())
                      : FAIL_NO_MEMORY(error);
    if (!ready) {
        free(face);
        return NULL;
    }
    face->bold = bold;
    if (!find_font(face, wanted, error)) {
        typeface_close(face);
        return NULL;
    }
    return face;
}

void typeface_close(Typeface *face) {
    if (!face) {
        return;
    }
    for (int i = 0; face->opened && i < face->fallbacks->nfont; i++) {
        TTF_CloseFont(face->opened[i]);
    }
    free_list(face->fallbacks);
    free((void *)face->opened);
    SDL_FreeSurface(face->rendered);
    TTF_CloseFont(face->font);
    free(face);
    TTF_Quit();
}

static void list_fallbacks(Typeface *face) {
    face->fallbacks = list_fonts(NULL, face->bold);
    if (face->fallbacks && face->fallbacks->nfont > 0) {
        face->opened = (TTF_Font **)calloc((size_t)face->fallbacks->nfont, sizeof(TTF_Font *));
    }
}

/* Bitmap fonts, such as those of colored emoji, cannot be drawn at every size. */
static bool has_outline_of(const FcPattern *font, uint32_t character) {
    FcBool outline;
    FcCharSet *characters;
    return FcPatternGetBool(font, FC_OUTLINE, 0, &outline) == FcResultMatch && outline &&
           FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character);
}

/* If no font has the character, the face's own draws its empty box. */
static TTF_Font *font_with(Typeface *face, uint32_t character) {
    if (character <= ' ' || TTF_GlyphIsProvided32(face->font, character)) {
        return face->font;
    }
    if (!face->fallbacks) {
        list_fallbacks(face);
    }
    for (int i = 0; face->fallbacks && face->opened && i < face->fallbacks->nfont; i++) {
        if (has_outline_of(face->fallbacks->fonts[i], character)) {
            if (!face->opened[i]) {
                face->opened[i] = open_match(face->fallbacks->fonts[i]);
            }
            return face->opened[i] ? face->opened[i] : face->font;
        }
    }
    return face->font;
}

int typeface_advance(Typeface *face, uint32_t character, int size) {
    TTF_Font *font = font_with(face, character);
    int advance;
    bool ok = TTF_SetFontSize(font, size) == 0 &&
              TTF_GlyphMetrics32(font, character, NULL, NULL, NULL, NULL, &advance) == 0;
    return ok ? advance : 0;
}

bool typeface_render(Typeface *face, uint32_t character, int size, GlyphImage *image) {
    TTF_Font *font = font_with(face, character);
    int min_x;
    if (TTF_SetFontSize(font, size) != 0 ||
        TTF_GlyphMetrics32(font, character, &min_x, NULL, NULL, NULL, NULL) != 0) {
        return false;
    }
    SDL_FreeSurface(face->rendered);
    /* NULL is also the answer for a character without width. */
    SDL_Surface *glyph = face->rendered =
        TTF_RenderGlyph32_Blended(font, character, (SDL_Color){255, 255, 255, 255});
    *image = glyph ? (GlyphImage){glyph->pixels, glyph->w,
                                  glyph->h,      glyph->pitch / (int)sizeof *image->pixels,
                                  MIN(min_x, 0), -TTF_FontAscent(font)}
                   : (GlyphImage){0};
    return true;
}
