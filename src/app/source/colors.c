/* The colors of a .town and of the dice language. */
#include "app/source/source_page.h"

#include "base/text.h"
#include "dice/rules.h"
#include "language/syntax.h"
#include "view/world/terrain.h"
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

void color_dice_line(const char *line, int *state, Ink *inks) {
    static const Color colors[SYNTAX_ROLES] = {
        [ROLE_OTHER] = COLOR_INK,         [ROLE_DECLARATION] = INK_KEYWORD,
        [ROLE_BLOCK_START] = INK_KEYWORD, [ROLE_BRANCH] = INK_KEYWORD,
        [ROLE_BLOCK_END] = INK_KEYWORD,   [ROLE_KEYWORD] = INK_KEYWORD,
        [ROLE_FUNCTION] = INK_NAME,       [ROLE_NUMBER] = INK_NAME,
        [ROLE_PLAYER_A] = COLOR_PLAYER_A, [ROLE_PLAYER_B] = 0xffd96a15U,
        [ROLE_TEXT] = INK_TEXT,           [ROLE_COMMENT] = INK_COMMENT};
    *state = 0; /* each line stands for itself */
    for (const char *cursor = line; inks && *cursor;) {
        size_t start = (size_t)(cursor - line);
        SyntaxRole role = syntax_next_role(&dice_dialect, &cursor, start == 0);
        paint(inks, start, (size_t)(cursor - line), colors[role]);
    }
}

unsigned dice_line_nesting(const char *line) {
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
    return (Ink){COLOR_INK, grounds[toupper(letter)]};
}

typedef enum TownPart { IN_SETTINGS, IN_EVENTS, IN_MAP } TownPart;

static TownPart part_under(const char *heading) {
    char name[16];
    text_format(name, sizeof name, "%.*s", (int)strcspn(heading + 1, "]"), heading + 1);
    const char *word = text_trim(name);
    return text_same(word, "map") ? IN_MAP : text_same(word, "events") ? IN_EVENTS : IN_SETTINGS;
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

void color_town_line(const char *line, int *state, Ink *inks) {
    size_t first = strspn(line, " \t");
    bool is_heading = line[first] == '[' && *state != IN_MAP;
    *state = is_heading ? (int)part_under(line + first) : *state;
    if (!inks) {
        return;
    }
    size_t length = strlen(line);
    size_t comment = strcspn(line, "#;");
    size_t equals = strcspn(line, "=");
    paint(inks, 0, length, INK_COMMENT);
    if (is_heading) {
        paint(inks, 0, comment, INK_KEYWORD);
    } else if (*state == IN_MAP) {
        for (size_t i = 0; i < length; i++) {
            inks[i] = map_ink(line[i]);
        }
    } else if (*state == IN_EVENTS && comment > first) {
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
