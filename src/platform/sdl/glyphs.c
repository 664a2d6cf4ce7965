/* fontconfig finds a font, and SDL_ttf renders it. */
#include "platform/glyphs.h"

#include "base/text.h"
#include "platform/files.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

struct Typeface {
    TTF_Font *font;
    SDL_Surface *rendered; /* the last glyph */
};

static const char *const favorites[] = {"Inter", "Noto Sans", "DejaVu Sans", "sans-serif"};

static FcPattern *best_match(FcConfig *config, const char *wanted, bool bold) {
    FcPattern *pattern = FcPatternCreate();
    bool ok =
        pattern && FcPatternAddBool(pattern, FC_SCALABLE, FcTrue) &&
        FcPatternAddInteger(pattern, FC_WEIGHT, bold ? FC_WEIGHT_DEMIBOLD : FC_WEIGHT_REGULAR);
    for (size_t i = 0; ok && i < (wanted ? 1 : COUNT_OF(favorites)); i++) {
        ok = FcPatternAddString(pattern, FC_FAMILY,
                                (const FcChar8 *)(wanted ? wanted : favorites[i]));
    }
    FcPattern *match = NULL;
    if (ok && FcConfigSubstitute(config, pattern, FcMatchPattern)) {
        FcResult result;
        FcDefaultSubstitute(pattern);
        match = FcFontMatch(config, pattern, &result);
    }
    if (pattern) {
        FcPatternDestroy(pattern);
    }
    return match;
}

static const char *property(FcPattern *match, const char *name) {
    FcChar8 *value;
    return match && FcPatternGetString(match, name, 0, &value) == FcResultMatch
               ? (const char *)value
               : "";
}

/* The caller frees the path. */
static char *find_font_file(const char *wanted, bool bold, Error *error) {
    if (wanted && path_exists(wanted)) {
        return text_copy(wanted, error);
    }
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *match = config ? best_match(config, wanted, bold) : NULL;
    char *path = NULL;
    /* fontconfig always answers with something, so a wanted family has to be confirmed. */
    if (wanted && !text_same(wanted, property(match, FC_FAMILY))) {
        error_set(error, "'%s' is neither a font file nor an installed font family", wanted);
    } else if (!*property(match, FC_FILE)) {
        error_set(error, "no font is installed; install one, such as Inter or DejaVu Sans, or name "
                         "a .ttf file with --font FILE");
    } else {
        path = text_copy(property(match, FC_FILE), error);
    }
    if (match) {
        FcPatternDestroy(match);
    }
    if (config) {
        FcConfigDestroy(config);
    }
    return path;
}

Typeface *typeface_open(const char *wanted, bool bold, Error *error) {
    const int any_size = 400;
    Typeface *face = calloc(1, sizeof *face);
    bool ready = face ? TTF_Init() == 0 || FAIL(error, "cannot set up fonts: %s", TTF_GetError())
                      : FAIL_NO_MEMORY(error);
    if (!ready) {
        free(face);
        return NULL;
    }
    char *path = find_font_file(wanted, bold, error);
    face->font = path ? TTF_OpenFont(path, any_size) : NULL;
    bool ok = path &&
              (face->font ||
               FAIL_AT(error, path, 0, "is not a font that can be read; name a .ttf or .otf file"));
    free(path);
    if (!ok) {
        typeface_close(face);
        return NULL;
    }
    TTF_SetFontHinting(face->font, TTF_HINTING_NONE);
    return face;
}

void typeface_close(Typeface *face) {
    if (face) {
        SDL_FreeSurface(face->rendered);
        TTF_CloseFont(face->font);
        free(face);
        TTF_Quit();
    }
}

int typeface_advance(Typeface *face, uint32_t character, int size) {
    int advance;
    bool ok = TTF_SetFontSize(face->font, size) == 0 &&
              TTF_GlyphMetrics32(face->font, character, NULL, NULL, NULL, NULL, &advance) == 0;
    return ok ? advance : 0;
}

bool typeface_render(Typeface *face, uint32_t character, int size, GlyphImage *image) {
    int min_x;
    if (TTF_SetFontSize(face->font, size) != 0 ||
        TTF_GlyphMetrics32(face->font, character, &min_x, NULL, NULL, NULL, NULL) != 0) {
        return false;
    }
    SDL_FreeSurface(face->rendered);
    /* NULL is also the answer for a character without width. */
    SDL_Surface *glyph = face->rendered =
        TTF_RenderGlyph32_Blended(face->font, character, (SDL_Color){255, 255, 255, 255});
    *image = glyph ? (GlyphImage){glyph->pixels, glyph->w,
                                  glyph->h,      glyph->pitch / (int)sizeof *image->pixels,
                                  MIN(min_x, 0), -TTF_FontAscent(face->font)}
                   : (GlyphImage){0};
    return true;
}
