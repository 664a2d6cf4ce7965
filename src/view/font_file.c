#include "view/font_file.h"

#include "base/text.h"

#include <fontconfig/fontconfig.h>
#include <string.h>
#include <unistd.h>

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

char *font_file_find(const char *wanted, bool bold, Error *error) {
    if (wanted && access(wanted, F_OK) == 0) {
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
