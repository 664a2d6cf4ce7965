#include "world/scenario/command.h"

#include "base/suggest.h"
#include "base/text.h"

#include <string.h>

/* In a pattern, p is a cell, o a cell that may be missing, c a map letter, s on or off, k a kind of
 * actor, and n a number. */
static const struct {
    const char *verb, *pattern, *usage;
} grammar[COMMAND_KINDS] = {
    [COMMAND_PAINT] = {"paint", "pc", "a cell and one map letter, like paint 3,0 #"},
    [COMMAND_SET] = {"set", NULL, NULL},
    [COMMAND_FILL] = {"fill", "ppc", "two corners and one map letter, like fill 3,0 5,2 #"},
    [COMMAND_ERASE] = {"erase", "pp", "two corners, like erase 3,0 5,2"},
    [COMMAND_ROAD] = {"road", "ppo", "two or three cells, like road 0,4 9,4 9,12"},
    [COMMAND_LANE] = {"lane", "ppo", "two or three cells, like lane 0,4 9,4 9,12"},
    [COMMAND_LIGHTS] = {"lights", "ps", "a cell and on or off, like lights 8,6 on"},
    [COMMAND_SWITCH] = {"switch", "p", "a cell of a junction, like switch 8,6"},
    [COMMAND_ADD] = {"add", "kp", "car, bus or person and a cell, like add car 3,0"},
    [COMMAND_REMOVE] = {"remove", "n", "an actor's id, like remove 12"},
    [COMMAND_POPULATE] = {"populate", "kn",
                          "cars, buses or people and a number, like populate cars 30"},
};

static bool read_kind(const char *word, SectionKind *kind) {
    *kind = text_same(word, "car") || text_same(word, "cars")        ? SECTION_CARS
            : text_same(word, "bus") || text_same(word, "buses")     ? SECTION_BUSES
            : text_same(word, "person") || text_same(word, "people") ? SECTION_PEOPLE
                                                                     : SECTION_WORLD;
    return *kind != SECTION_WORLD;
}

static bool fail_usage(const Command *command, Error *error) {
    return FAIL(error, "%s takes %s", grammar[command->kind].verb, grammar[command->kind].usage);
}

static bool read_word(char part, const char *word, Command *command, Error *error) {
    int64_t number;
    switch (part) {
    case 'c': {
        uint32_t character = utf8_next(&word);
        return *word ? fail_usage(command, error)
                     : grid_read_letter(character, &command->letter, error);
    }
    case 's':
        command->letter = text_same(word, "on") ? MAP_SIGNALS : MAP_JUNCTION;
        return text_same(word, "on") || text_same(word, "off") || fail_usage(command, error);
    case 'k':
        return read_kind(word, &command->section) || fail_usage(command, error);
    case 'n':
        if (!text_to_integer(word, &number) || number < 0 || number > INT32_MAX) {
            return fail_usage(command, error);
        }
        command->number = (int)number;
        return true;
    default:
        return point_parse(word, &command->course.corners[command->course.count++], error);
    }
}

static bool is_over(const char *rest) {
    return strchr("#;", rest[strspn(rest, " \t")]) != NULL;
}

/* A road's legs run across and down by turns. */
static bool check_course(const Polyline *course, Error *error) {
    const Point *at = course->corners;
    for (int i = 1; i < course->count; i++) {
        bool across = at[i].y == at[i - 1].y;
        if (across == (at[i].x == at[i - 1].x) || (i > 1 && across == (at[0].y == at[1].y))) {
            return FAIL(error,
                        "a road cannot go on from %d,%d to %d,%d; it runs straight across or "
                        "down, and turns at each corner",
                        at[i - 1].x, at[i - 1].y, at[i].x, at[i].y);
        }
    }
    return true;
}

static bool parse_words(char *rest, Command *command, Error *error) {
    command->letter = MAP_GROUND;
    for (const char *part = grammar[command->kind].pattern;
         *part && !(*part == 'o' && is_over(rest)); part++) {
        const char *word = text_word(&rest);
        if (!(*word ? read_word(*part, word, command, error) : fail_usage(command, error))) {
            return false;
        }
    }
    command->at = command->course.corners[0];
    bool is_road = command->kind == COMMAND_ROAD || command->kind == COMMAND_LANE;
    return (is_over(rest) || fail_usage(command, error)) &&
           (!is_road || check_course(&command->course, error));
}

static bool parse_set(char *rest, Command *command, Error *error) {
    rest[strcspn(rest, "#;")] = '\0';
    const char *key = text_word(&rest);
    const char *value = text_trim(rest);
    if (!*value || strlen(key) >= sizeof command->key || strlen(value) >= sizeof command->value) {
        return FAIL(error, "set takes a key and a value, like set cars.dawdle 0.5");
    }
    text_format(command->key, sizeof command->key, "%s", key);
    text_format(command->value, sizeof command->value, "%s", value);
    return true;
}

bool command_parse(const char *text, Command *command, Error *error) {
    char line[256];
    char *rest = text_format(line, sizeof line, "%s", text);
    *command = (Command){0};
    /* Only a comment may be cut off. */
    if (strlen(text) >= sizeof line && !strpbrk(line, "#;")) {
        return FAIL(error, "this command is too long; the limit is %zu characters",
                    sizeof line - 1);
    }
    const char *verb = text_word(&rest);
    Suggestion suggestion = {.typed = verb};
    for (; command->kind < COMMAND_KINDS; command->kind++) {
        if (text_same(verb, grammar[command->kind].verb)) {
            return (command->kind == COMMAND_SET ? parse_set : parse_words)(rest, command, error);
        }
        suggestion_offer(&suggestion, grammar[command->kind].verb);
    }
    return FAIL(error, "unknown command '%s'; %p", verb, suggestion_advice(&suggestion));
}

Area command_area(const Command *command) {
    Point a = command->course.corners[0];
    Point b = command->course.corners[1];
    return (Area){{MIN(a.x, b.x), MIN(a.y, b.y)}, {MAX(a.x, b.x), MAX(a.y, b.y)}};
}
