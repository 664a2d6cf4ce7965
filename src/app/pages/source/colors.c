/* The colors of a .town and of the language. */
#include "app/pages/source/source_page.h"

#include "base/text.h"
#include "dice/rules.h"
#include "language/syntax.h"
#include "view/world/terrain/terrain.h"
#include "world/scenario/settings.h"

#include <ctype.h>
#include <string.h>

/* The theme's colors, dark enough for thin letters. */
#define INK_KEYWORD 0xff7440bdU
#define INK_NAME 0xff17707fU
#define INK_NUMBER 0xffb3541eU
#define INK_TEXT 0xff237a52U
#define INK_COMMENT 0xff858c9bU

static void paint(Ink *inks, size_t start, size_t end, Color color) {
    for (size_t i = start; i < end; i++) {
        inks[i] = (Ink){color, 0};
    }
}

static void color_program_line(const char *line, const Dialect *dialect, Ink *inks) {
    static const Color colors[SYNTAX_ROLES] = {
        [ROLE_OTHER] = COLOR_INK,         [ROLE_DECLARATION] = INK_KEYWORD,
        [ROLE_BLOCK_START] = INK_KEYWORD, [ROLE_BRANCH] = INK_KEYWORD,
        [ROLE_BLOCK_END] = INK_KEYWORD,   [ROLE_KEYWORD] = INK_KEYWORD,
        [ROLE_FUNCTION] = INK_NAME,       [ROLE_NUMBER] = INK_NAME,
        [ROLE_PLAYER_A] = COLOR_PLAYER_A, [ROLE_PLAYER_B] = 0xffd96a15U,
        [ROLE_PLAYER_C] = COLOR_PURPLE,   [ROLE_PLAYER_D] = COLOR_RED,
        [ROLE_PLAYER_E] = COLOR_TEAL,     [ROLE_PLAYER_F] = 0xff8a6d3bU,
        [ROLE_TEXT] = INK_TEXT,           [ROLE_COMMENT] = INK_COMMENT};
    for (const char *cursor = line; *cursor;) {
        size_t start = (size_t)(cursor - line);
        SyntaxRole role = syntax_next_role(dialect, &cursor, start == 0);
        paint(inks, start, (size_t)(cursor - line), colors[role]);
    }
}

/* Blocks are the same in every dialect, and no other line of a town starts like one. */
unsigned program_line_nesting(const char *line) {
    SyntaxRole role = syntax_next_role(&dice_dialect, &line, true);
    return (role == ROLE_BLOCK_START || role == ROLE_BRANCH ? LINE_OPENS : 0U) |
           (role == ROLE_BLOCK_END || role == ROLE_BRANCH ? LINE_CLOSES : 0U);
}

/* A letter lies on its terrain's color. */
static Ink map_ink(char character) {
    static const Color grounds[256] = {
        [MAP_GROUND] = COLOR_GROUND, [MAP_GRASS] = COLOR_GRASS,  [MAP_TREE] = COLOR_TREE,
        [MAP_WATER] = COLOR_WATER,   [MAP_EXIT] = COLOR_GREEN,   [MAP_STOP] = COLOR_YELLOW,
        [MAP_WALL] = COLOR_WALL,     [MAP_STAIRS] = COLOR_STAIRS};
    unsigned char letter = (unsigned char)(character == 'V' ? 'v' : character);
    if (letter_terrain[letter] & TERRAIN_ROAD) {
        return (Ink){COLOR_WHITE, COLOR_ASPHALT};
    }
    return (Ink){COLOR_INK, grounds[letter_kind((char)toupper(letter))]};
}

static void enter_section(Coloring *state, const Heading *heading) {
    state->part = text_same(heading->kind, "map")       ? IN_MAP
                  : text_same(heading->kind, "events")  ? IN_EVENTS
                  : text_same(heading->kind, "streets") ? IN_STREETS
                                                        : IN_SETTINGS;
    state->dialect = text_same(heading->kind, "script")
                         ? source_script_dialect(state->town, heading->label)
                         : NULL;
}

/* Whether the value of this key is free text, in which # starts no comment. */
static bool takes_text(const char *key, size_t length) {
    char name[32];
    const char *word = text_trim(text_format(name, sizeof name, "%.*s", (int)length, key));
    bool found = false;
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        found |= settings[id].type == TYPE_TEXT && text_same(settings[id].name, word);
    }
    return found;
}

static void color_street_line(const char *line, Ink *inks) {
    size_t first = strspn(line, " \t");
    size_t word_end = first + strcspn(line + first, " \t");
    bool in_name = false;
    for (size_t i = 0; line[i] && (in_name || !strchr("#;", line[i])); i++) {
        in_name ^= line[i] == '"';
        paint(inks, i, i + 1,
              in_name || line[i] == '"'          ? INK_TEXT
              : i < word_end                     ? INK_NAME
              : strchr("0123456789.,-", line[i]) ? INK_NUMBER
                                                 : COLOR_INK);
    }
}

void color_line(const char *line, Coloring *state, Ink *inks) {
    size_t first = strspn(line, " \t");
    Heading heading;
    bool is_heading = state->town && state->part != IN_MAP && heading_read(line, &heading);
    if (is_heading) {
        enter_section(state, &heading);
    }
    if (!inks) {
        return;
    }
    size_t length = strlen(line);
    size_t comment = strcspn(line, "#;");
    size_t equals = strcspn(line, "=");
    paint(inks, 0, length, INK_COMMENT);
    if (is_heading) {
        paint(inks, 0, comment, INK_KEYWORD);
    } else if (state->dialect) {
        color_program_line(line, state->dialect, inks);
    } else if (state->part == IN_MAP) {
        for (size_t i = 0; i < length; i++) {
            inks[i] = map_ink(line[i]);
        }
    } else if (state->part == IN_STREETS) {
        color_street_line(line, inks);
    } else if (state->part == IN_EVENTS && comment > first) {
        paint(inks, 0, length, COLOR_INK); /* where # may be a wall */
        paint(inks, 0, first + strspn(line + first, "0123456789"), INK_NUMBER);
    } else if (equals < comment) {
        bool is_text = takes_text(line, equals);
        paint(inks, 0, equals, INK_NAME);
        paint(inks, equals, equals + 1, COLOR_INK);
        paint(inks, equals + 1, is_text ? length : comment, is_text ? INK_TEXT : INK_NUMBER);
    } else {
        paint(inks, 0, comment, COLOR_INK);
    }
}
