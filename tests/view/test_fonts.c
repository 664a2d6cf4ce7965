#include "platform/glyphs.h"
#include "support/shell.h"

#include <stdlib.h>

static Error error;

/* How much of the page a character covers, in pixels. */
static double ink(const char *font, bool bold, uint32_t character) {
    Typeface *face = typeface_open(font, bold, &error);
    ASSERT_OK(face != NULL);
    GlyphImage image;
    ck_assert(typeface_render(face, character, 100, &image));
    ck_assert_int_gt(typeface_advance(face, character, 100), 0);
    double sum = 0;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            sum += (image.pixels[y * image.stride + x] >> 24) / 255.0;
        }
    }
    typeface_close(face);
    return sum;
}

START_TEST(a_variable_font_has_its_bold_by_family_and_by_file) {
    /* From here on it is the only font, so no file of a single weight can stand in. */
    shell_output(
        "mkdir fonts; cp \"$(fc-list -f '%{file}\\n' :variable=true:slant=0 | sort | head -n 1)\" "
        "fonts/variable; echo \"<fontconfig><dir>$PWD/fonts</dir>"
        "<cachedir>$PWD/cache</cachedir></fontconfig>\" > fonts.conf");
    ck_assert_int_eq(setenv("FONTCONFIG_FILE", kept(realpath("fonts.conf", NULL)), 1), 0);
    const char *names[] = {NULL, shell_output("fc-match -f '%{family[0]}'"), "fonts/variable"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ck_assert_double_gt(ink(names[i], true, 'H'), 1.2 * ink(names[i], false, 'H'));
    }
}

START_TEST(a_family_is_known_by_each_of_its_names) {
    double normal = ink("dejavu sans", false, 'H');
    ck_assert_double_eq_tol(ink("DejaVu Sans Condensed", false, 'H') / normal, 0.9, 0.02);
    ck_assert_double_gt(ink("DejaVu Sans Condensed", true, 'H'), 1.2 * normal);
    static const char *const generic[] = {"sans-serif", "serif", "monospace"};
    for (size_t i = 0; i < COUNT_OF(generic); i++) {
        const char *file = shell_output(formatted("fc-match -f '%%{file}' %s", generic[i]));
        ck_assert_double_eq(ink(generic[i], false, 'H'), ink(file, false, 'H'));
    }
    ck_assert_ptr_null(typeface_open("DejaVu Sands", false, &error));
    ASSERT_CONTAINS(error_text(&error), "neither a font file nor an installed font family");
}

START_TEST(a_missing_character_comes_from_another_font) {
    enum { DIE_ONE = 0x2680, DIE_SIX = 0x2685, IN_NO_FONT = 0x10fff0 };
    ck_assert_str_eq(shell_output("fc-list 'DejaVu Serif:charset=2680'"), "");
    double box = ink("DejaVu Serif", false, IN_NO_FONT);
    ck_assert_double_ne(ink("DejaVu Serif", false, DIE_ONE), box);
    ck_assert_double_gt(ink("DejaVu Serif", false, DIE_SIX), ink("DejaVu Serif", false, DIE_ONE));
}

TEST_SUITE("fonts", a_variable_font_has_its_bold_by_family_and_by_file,
           a_family_is_known_by_each_of_its_names, a_missing_character_comes_from_another_font)
