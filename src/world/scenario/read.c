/* The reader of .town files. */
#include "base/text.h"
#include "world/scenario/scenario.h"
#include "world/scenario/settings.h"

#include <string.h>

typedef struct TownReader {
    Scenario *scenario;
    Lines lines;
    Section *section; /* NULL before the first, and in [events] */
    bool in_events;
} TownReader;

static char *without_comment(char *text) {
    text[strcspn(text, "#;")] = '\0';
    return text_trim(text);
}

/* Replaces the row's characters by map letters, and counts them. */
static bool read_row(char *row, int y, size_t *width, Error *error) {
    if (row[0] == '[') {
        return FAIL(error, "[map] must come last; move this section above it");
    }
    if (strpbrk(row, " \t")) {
        return FAIL(error,
                    "there is a blank in this row; a map has no comments, and ground is '.'");
    }
    const char *cursor = row;
    for (*width = 0; *cursor; ++*width) {
        if (!grid_read_letter(utf8_next(&cursor), &row[*width], error)) {
            error_prefix(error, "cell %zu,%d: ", *width, y);
            return false;
        }
    }
    return true;
}

static bool read_rows(TownReader *reader, Error *error) {
    Scenario *scenario = reader->scenario;
    /* The rows are packed together in the text that they came from. */
    char *packed = reader->lines.rest;
    size_t width = 0;
    size_t height = 0;
    for (char *row; (row = lines_next(&reader->lines)); height++) {
        size_t row_width;
        if (!read_row(row, (int)height, &row_width, error)) {
            return false;
        }
        if (height > 0 && row_width != width) {
            return FAIL(error,
                        "this row of the map has %zu cells, but the first has %zu; "
                        "make all rows equally long",
                        row_width, width);
        }
        width = row_width;
        memmove(packed + height * width, row, width);
        if (!ARRAY_PUSH(&scenario->row_lines, reader->lines.number)) {
            return FAIL_NO_MEMORY(error);
        }
    }
    if (height == 0) {
        return FAIL(error, "the map is empty; draw at least one row under [map]");
    }
    if (!grid_create(&scenario->grid, (int64_t)width, (int64_t)height, MAP_GROUND, error)) {
        return false;
    }
    memcpy(scenario->grid.cells, packed, width * height);
    scenario->comma_line =
        map_has_comma_columns(&scenario->grid) ? scenario->row_lines.items[0] : 0;
    return true;
}

static bool read_map(TownReader *reader, Error *error) {
    if (!map_is_table(reader->lines.rest)) {
        return read_rows(reader, error);
    }
    int heading = reader->lines.number;
    Buffer rows = {0};
    bool ok = table_flatten(reader->scenario, &reader->lines, &rows, error);
    if (ok) {
        char *end = reader->lines.rest;
        reader->lines = (Lines){rows.data, heading};
        ok = read_rows(reader, error);
        reader->lines.rest = end;
    }
    buffer_free(&rows);
    return ok;
}

/* Takes the lines up to the next heading as they are. */
static bool read_script(TownReader *reader, const char *name, bool from_file, Error *error) {
    Lines *lines = &reader->lines;
    Script *script = scenario_add_script(reader->scenario, name, lines->number, error);
    if (!script) {
        return false;
    }
    const char *start = lines->rest;
    while (*lines->rest && !script_ends_at(lines->rest)) {
        char *first = lines->rest + strspn(lines->rest, " \t");
        if (*first == ';') {
            *first = '#'; /* a comment, as anywhere in the file */
        }
        lines->number++;
        script->last_line = strchr("#\n", *first) ? script->last_line : lines->number;
        lines->rest += strcspn(lines->rest, "\n");
        lines->rest += *lines->rest == '\n';
    }
    script->from_file = from_file;
    script->text = strndup(start, (size_t)(lines->rest - start));
    return script->text || FAIL_NO_MEMORY(error);
}

static bool read_heading(TownReader *reader, char *line, Error *error) {
    /* If a .script file was copied into the text, the heading's comment names it. */
    bool from_file = text_ends_with(line, ".script");
    line = without_comment(line);
    if (!text_ends_with(line, "]")) {
        return FAIL(error, "a section's heading ends with ], like [cars] or [people anna]");
    }
    line[strlen(line) - 1] = '\0';
    line++;
    const char *name = text_word(&line);
    const char *label = text_trim(line);
    reader->section = NULL;
    reader->in_events = text_same(name, "events");
    bool is_map = text_same(name, "map");
    bool is_streets = text_same(name, "streets");
    if (reader->in_events || is_map || is_streets) {
        return (!*label || FAIL(error, "[%s] takes no label", name)) &&
               (!is_map || read_map(reader, error)) &&
               (!is_streets || street_map_read(&reader->scenario->streets, &reader->lines, error));
    }
    if (text_same(name, "script")) {
        return read_script(reader, label, from_file, error);
    }
    SectionKind kind;
    if (!section_kind_find(name, &kind, error)) {
        return false;
    }
    Section *existing = scenario_find_section(reader->scenario, kind, label);
    if (existing && existing->line != NO_LINE) {
        return FAIL(error,
                    "this section already stands on line %d; join the two, or give them "
                    "different labels",
                    existing->line);
    }
    reader->section =
        existing ? existing : scenario_add_section(reader->scenario, kind, label, 0, error);
    if (reader->section) {
        reader->section->line = reader->lines.number;
    }
    return reader->section != NULL;
}

static bool read_setting(TownReader *reader, char *line, Error *error) {
    char *value = strchr(line, '=');
    if (!reader->section) {
        return FAIL(error, "this line is in no section; begin with a heading such as [world]");
    }
    if (!value) {
        return FAIL(error, "'%s' is not a setting; write key = value", line);
    }
    *value++ = '\0';
    SettingId id;
    if (!setting_find(reader->section->kind, text_trim(line), &id, error)) {
        return false;
    }
    if (section_has(reader->section, id)) {
        return FAIL(error, "%s is repeated: it was set on line %d; keep one", settings[id].name,
                    reader->section->lines[id]);
    }
    value = settings[id].type == TYPE_TEXT ? text_trim(value) : without_comment(value);
    return section_set(reader->section, id, value, reader->lines.number, error);
}

static bool read_event(TownReader *reader, char *line, Error *error) {
    Event event = {.line = reader->lines.number};
    const char *when = text_word(&line);
    int milliseconds = 0;
    event.time_kind = time_parse(when, &milliseconds);
    event.frame = milliseconds;
    if (event.time_kind == TIME_IN_FRAMES &&
        (!text_to_integer(when, &event.frame) || event.frame < 0)) {
        return FAIL(error, "an event begins with its frame, like 100 paint 3,0 #, or with a time "
                           "like 90s or 7:30");
    }
    if (reader->scenario->events.count == MAX_EVENTS) {
        return FAIL(error, "too many events; the limit is %d", MAX_EVENTS);
    }
    return command_parse(line, &event.command, error) &&
           (ARRAY_PUSH(&reader->scenario->events, event) || FAIL_NO_MEMORY(error));
}

bool text_names_picture(const char *text) {
    return text_ends_with(text, ".png") || text_ends_with(text, ".jpg") ||
           text_ends_with(text, ".jpeg") || text_ends_with(text, ".jfif");
}

static bool read_line(TownReader *reader, char *line, Error *error) {
    if (*line == '#' || *line == ';') {
        /* Once a picture has been turned into a [map], its `map` line remains as a comment. */
        reader->scenario->from_picture |= text_names_picture(line);
        return true;
    }
    if (*line == '[') {
        return read_heading(reader, line, error);
    }
    return reader->in_events ? read_event(reader, line, error) : read_setting(reader, line, error);
}

bool scenario_read_under(Scenario *scenario, RulesVersion rules, const char *name, const char *text,
                         Error *error) {
    *scenario = (Scenario){.rules = rules, .name = strdup(name)};
    char *copy = strdup(text);
    TownReader reader = {.scenario = scenario, .lines = {copy, 0}};
    bool ok = ((scenario->name && copy) || FAIL_NO_MEMORY(error)) &&
              scenario_add_section(scenario, SECTION_WORLD, "", NO_LINE, error);
    for (char *line; ok && (line = lines_next(&reader.lines));) {
        ok = read_line(&reader, line, error) || LOCATE(error, name, reader.lines.number);
    }
    free(copy);
    return ok;
}

bool scenario_read(Scenario *scenario, const char *name, const char *text, Error *error) {
    return scenario_read_under(scenario, RULES_TODAY, name, text, error);
}
