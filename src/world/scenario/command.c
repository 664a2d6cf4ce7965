#include "world/scenario/command.h"

#include "base/suggest.h"
#include "base/text.h"
#include "world/scenario/scenario.h"
#include "world/scenario/settings.h"

#include <string.h>

#define ADDRESS_OF(kind) &(kind),
static const CommandKind *const kinds[] = {COMMANDS(ADDRESS_OF)};

static bool read_kind(const char *word, SectionKind *kind) {
    *kind = text_same(word, "car") || text_same(word, "cars")        ? SECTION_CARS
            : text_same(word, "bus") || text_same(word, "buses")     ? SECTION_BUSES
            : text_same(word, "person") || text_same(word, "people") ? SECTION_PEOPLE
                                                                     : SECTION_WORLD;
    return *kind != SECTION_WORLD;
}

static bool fail_usage(const Command *command, Error *error) {
    return FAIL(error, "%p", PHRASE(command->kind->usage));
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
    case 'l':
        return label_read(word, command->key, error);
    case 'f':
        return label_read(word, command->from, error);
    case 't':
        return label_read(word, command->value, error);
    case 'm':
    case 'w':
        text_format(command->value, sizeof command->value, "%s", word);
        return strlen(word) < sizeof command->value || fail_usage(command, error);
    case 'y':
        return text_to_integer(word, &command->way) || fail_usage(command, error);
    case 'k':
        return read_kind(word, &command->section) || fail_usage(command, error);
    case 'i':
        return strncmp(word, "id=", 3) == 0 ? read_word('n', word + 3, command, error)
                                            : fail_usage(command, error);
    case 'n':
        if (!text_to_integer(word, &number) || number < 0 || number > INT32_MAX) {
            return fail_usage(command, error);
        }
        command->number = (int)number;
        return true;
    default: /* p or o */
        return point_parse(word, &command->course.corners[command->course.count++], error);
    }
}

static bool is_over(const char *rest) {
    return strchr("#;", rest[strspn(rest, " \t")]) != NULL;
}

static bool read_assignment(char *rest, Command *command, Error *error) {
    rest[strcspn(rest, "#;")] = '\0';
    const char *key = text_word(&rest);
    const char *value = text_trim(rest);
    text_format(command->key, sizeof command->key, "%s", key);
    text_format(command->value, sizeof command->value, "%s", value);
    return (*value && strlen(key) < sizeof command->key && strlen(value) < sizeof command->value) ||
           fail_usage(command, error);
}

static bool read_arguments(char *rest, Command *command, Error *error) {
    for (const char *part = command->kind->arguments;
         *part && !(strchr("oim", *part) && is_over(rest)); part++) {
        if (*part == '=') {
            return read_assignment(rest, command, error);
        }
        const char *word = text_word(&rest);
        if (!(*word ? read_word(*part, word, command, error) : fail_usage(command, error))) {
            return false;
        }
    }
    command->at = command->course.corners[0];
    return is_over(rest) || fail_usage(command, error);
}

bool command_parse(const char *text, Command *command, Error *error) {
    char line[256];
    char *rest = text_format(line, sizeof line, "%s", text);
    *command = (Command){.letter = MAP_GROUND};
    /* Only a comment may be cut off. */
    if (strlen(text) >= sizeof line && !strpbrk(line, "#;")) {
        return FAIL(error, "this command is too long; the limit is %zu characters",
                    sizeof line - 1);
    }
    const char *verb = text_word(&rest);
    Suggestion suggestion = {.typed = verb};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (text_same(verb, kinds[i]->verb)) {
            command->kind = kinds[i];
            return read_arguments(rest, command, error) &&
                   (!kinds[i]->check_form || kinds[i]->check_form(command, error));
        }
        suggestion_offer(&suggestion, kinds[i]->verb);
    }
    return FAIL(error, "unknown command '%s'; %p", verb, suggestion_advice(&suggestion));
}

bool command_check(const Command *command, const Scenario *scenario, Error *error) {
    bool ok = scenario_check_command_for_map(scenario, command, error) &&
              (!command->kind->check || command->kind->check(scenario, command, error));
    for (int i = 0; ok && i < command->course.count; i++) {
        ok = grid_check_point(&scenario->grid, command->course.corners[i], error);
    }
    return ok;
}
