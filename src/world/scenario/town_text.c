/* Each edit reads the text, to learn on which lines things stand, and then replaces whole lines. */
#include "world/scenario/town_text.h"

#include "base/text.h"
#include "world/scenario/settings.h"

#include <stdio.h>
#include <string.h>

/* The first line is number 1. Beyond the last one it gives the text's end. */
static const char *line_at(const Buffer *text, int number) {
    const char *line = buffer_text(text);
    for (; number > 1 && *line; number--) {
        line = text_next_line(line);
    }
    return line;
}

/* The first heading of that name, or else the text's end. */
static const char *find_heading(const Buffer *text, const char *wanted) {
    const char *line = buffer_text(text);
    for (; *line; line = text_next_line(line)) {
        const char *start = line + strspn(line, " \t");
        char name[8];
        start = *start == '[' ? start + 1 + strspn(start + 1, " \t") : "";
        text_format(name, sizeof name, "%.*s", (int)strcspn(start, " \t]\n"), start);
        if (text_same(name, wanted)) {
            break;
        }
    }
    return line;
}

static const char *map_heading(const Buffer *text) {
    const char *map = find_heading(text, "map");
    return *map ? map : find_heading(text, "streets");
}

static bool splice(Buffer *text, const char *from, const char *to, Error *error, const char *format,
                   ...) PRINTF_LIKE(5, 6);

/* Replaces a part of the text by what `format` gives, which may be a part of it too. */
static bool splice(Buffer *text, const char *from, const char *to, Error *error, const char *format,
                   ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *middle = malloc(size);
    Buffer edited = {.failed = !middle};
    if (middle) {
        va_start(arguments, format);
        text_format_list(middle, size, format, arguments);
        va_end(arguments);
        buffer_append(&edited, buffer_text(text), (size_t)(from - buffer_text(text)));
        buffer_print(&edited, "%s%s", middle, to);
    }
    free(middle);
    buffer_free(text);
    *text = edited;
    return !text->failed || FAIL_NO_MEMORY(error);
}

/* What must come before a new section at `at`, so that an empty line stands above it. */
static const char *gap_before(const Buffer *text, const char *at) {
    return at - buffer_text(text) >= 2 && at[-2] != '\n' ? "\n" : "";
}

bool town_text_comment_out(Buffer *text, int number, Error *error) {
    const char *line = line_at(text, number);
    return splice(text, line, line, error, "# ");
}

/* Reads all but the map, which may be large. Call scenario_destroy either way. */
static bool read_sections(Buffer *text, Scenario *scenario, Error *error) {
    *scenario = (Scenario){0};
    if (text->length > 0 && text->data[text->length - 1] != '\n') {
        buffer_print(text, "\n");
    }
    char *head = strndup(buffer_text(text), (size_t)(map_heading(text) - buffer_text(text)));
    bool ok = ((head && !text->failed) || FAIL_NO_MEMORY(error)) &&
              scenario_read(scenario, "", head, error);
    free(head);
    return ok;
}

/* [world] goes before the other sections, and any other after them. */
static bool provide_heading(Buffer *text, SectionKind kind, const char *label, Error *error) {
    Scenario scenario;
    bool ok = read_sections(text, &scenario, error);
    const Section *section = scenario_find_section(&scenario, kind, label);
    if (ok && (!section || section->line == NO_LINE)) {
        bool first = kind == SECTION_WORLD && scenario.sections.count > 1;
        const char *at = first ? line_at(text, scenario.sections.items[1].line) : map_heading(text);
        ok = (section || scenario_add_section(&scenario, kind, label, 0, error)) &&
             splice(text, at, at, error, "%s[%s%s%s]\n\n", gap_before(text, at),
                    section_names[kind], *label ? " " : "", label);
    }
    scenario_destroy(&scenario);
    return ok;
}

/* As read_sections, and returns one of them. If the text lacks its heading, that is added first. */
static Section *read_section(Buffer *text, Scenario *scenario, SectionKind kind, const char *label,
                             Error *error) {
    *scenario = (Scenario){0};
    bool ok = provide_heading(text, kind, label, error) && read_sections(text, scenario, error);
    return ok ? scenario_find_section(scenario, kind, label) : NULL;
}

static int last_line(const Section *section) {
    int last = section->line;
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        last = MAX(last, section->lines[id]);
    }
    return last;
}

/* Writes a key's line anew, with its comment. A `value` of NULL removes it. */
static bool write_key(Buffer *text, const Section *section, SettingId id, const char *value,
                      Error *error) {
    bool has = section_has(section, id);
    const char *line = line_at(text, has ? section->lines[id] : last_line(section) + 1);
    if (!value) {
        return !has || splice(text, line, text_next_line(line), error, "%s", "");
    }
    const char *rest = line + strcspn(line, settings[id].type == TYPE_TEXT ? "\n" : "#;\n");
    while (has && rest > line && strchr(" \t", rest[-1])) {
        rest--;
    }
    return splice(text, line, has ? rest : line, error, "%s = %s%s", settings[id].name, value,
                  has ? "" : "\n");
}

/* Whether a file cannot have both, or `other` would hide the new value. */
static bool displaces(const Section *section, SettingId id, SettingId other) {
    int size_of = generate_kind_of_size(other);
    return (id != other && other != SETTING_ALSO_AT &&
            (setting_replaces(id, other) ||
             (other == SETTING_AT && setting_replaces(other, id)))) ||
           (id == SETTING_KIND && size_of != NONE && size_of != section->map_kind);
}

bool town_text_set(Buffer *text, SectionKind kind, const char *label, SettingId id,
                   const char *value, Error *error) {
    char *line = text_copy(value ? value : "", error);
    for (char *at = line; at && (at = strpbrk(at, "\r\n"));) {
        *at = ' ';
    }
    Scenario scenario = {0};
    Section *section = line ? read_section(text, &scenario, kind, label, error) : NULL;
    const char *trimmed = section && value ? text_trim(line) : NULL;
    bool ok = section && (!value || section_set(section, id, trimmed, section->lines[id], error)) &&
              write_key(text, section, id, trimmed, error);
    for (SettingId other = 0; ok && value && other < SETTING_IDS; other++) {
        if (section_has(section, other) && displaces(section, id, other)) {
            ok = town_text_set(text, kind, label, other, NULL, error);
        }
    }
    scenario_destroy(&scenario);
    free(line);
    return ok;
}

static bool kind_has_actors(SectionKind kind) {
    return setting_belongs(SETTING_COUNT, kind) || kind == SECTION_TRIPS;
}

/* Followers name their leaders by the label alone, so all actors share one set of labels. */
static bool is_taken(const Scenario *scenario, SectionKind kind, const char *label) {
    bool taken = false;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *other = &scenario->sections.items[i];
        taken |= (other->kind == kind || (kind_has_actors(kind) && section_has_actors(other))) &&
                 text_same(other->label, label);
    }
    return taken;
}

bool town_text_add(Buffer *text, SectionKind kind, char label[LABEL_SIZE], Error *error) {
    Scenario scenario;
    bool ok = read_sections(text, &scenario, error);
    *label = '\0';
    for (int number = 1;
         !section_kind_is_single(kind) && (!*label || is_taken(&scenario, kind, label)); number++) {
        text_format(label, LABEL_SIZE, "%d", number);
    }
    scenario_destroy(&scenario);
    return ok && provide_heading(text, kind, label, error);
}

/* Whether a value of that setting would name the section. */
static bool names(SettingId id, const char *value, const Section *section) {
    return *value && text_same(value, section->label) &&
           ((id == SETTING_FOLLOWS && section_has_actors(section)) ||
            (id == SETTING_EXIT && section->kind == SECTION_EXIT) ||
            ((id == SETTING_FROM || id == SETTING_TO || id == SETTING_THEN) &&
             section->kind == SECTION_PLACE));
}

/* Replaces the label in each "kind.label.key" of a line. */
static bool rename_in_keys(Buffer *text, int number, const char *kind, const char *label,
                           const char *new_label, Error *error) {
    char old[2 * LABEL_SIZE];
    char found[2 * LABEL_SIZE];
    size_t length = strlen(text_format(old, sizeof old, "%s.%s.", kind, label));
    size_t at = (size_t)(line_at(text, number) - buffer_text(text));
    bool ok = true;
    for (; ok && text->data[at] != '\n'; at++) {
        const char *word = &text->data[at + 1];
        if (strchr(" \t=", word[-1]) &&
            text_same(old, text_format(found, sizeof found, "%.*s", (int)length, word))) {
            ok = splice(text, word, word + length, error, "%s.%s.", kind, new_label);
        }
    }
    return ok;
}

/* Updates the events that name a section: it gets a new label or, for NULL, is about to go. The
 * number of lines stays. */
static bool update_events(Buffer *text, const Scenario *scenario, const Section *section,
                          const char *new_label, Error *error) {
    bool is_last = section->kind != SECTION_LIGHTS;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *other = &scenario->sections.items[i];
        is_last &= other == section || other->kind != section->kind;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < scenario->events.count; i++) {
        const Event *event = &scenario->events.items[i];
        SettingKey key;
        if (event->command.kind != &set_command || key_names_param(event->command.key) ||
            !setting_key_parse(event->command.key, &key, error)) {
            continue;
        }
        bool by_value = names(key.id, event->command.value, section);
        bool by_key = setting_key_reaches(&key, section) && (key.label[0] || is_last);
        if (!new_label) {
            ok = !(by_value || by_key) || town_text_comment_out(text, event->line, error);
            continue;
        }
        if (by_value) {
            const char *value = strstr(line_at(text, event->line), event->command.key);
            value = strstr(value + strlen(event->command.key), event->command.value);
            ok = splice(text, value, value + strlen(section->label), error, "%s", new_label);
        }
        ok = ok && rename_in_keys(text, event->line, section_names[section->kind], section->label,
                                  new_label, error);
    }
    return ok;
}

/* Trips cannot do without either end. */
static bool update_trips(Buffer *text, const Section *trips, const Section *place,
                         const char *new_label, Error *error) {
    bool from = names(SETTING_FROM, trips->from, place);
    bool to = names(SETTING_TO, trips->to, place);
    if (!new_label && (from || to)) {
        return town_text_remove(text, SECTION_TRIPS, trips->label, error);
    }
    return (!from ||
            town_text_set(text, SECTION_TRIPS, trips->label, SETTING_FROM, new_label, error)) &&
           (!to ||
            town_text_set(text, SECTION_TRIPS, trips->label, SETTING_TO, new_label, error)) &&
           (!names(SETTING_THEN, trips->then, place) ||
            town_text_set(text, SECTION_TRIPS, trips->label, SETTING_THEN, new_label, error));
}

/* The same for other sections' keys. This may remove lines. */
static bool update_keys(Buffer *text, const Scenario *scenario, const Section *section,
                        const char *new_label, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < scenario->sections.count; i++) {
        const Section *other = &scenario->sections.items[i];
        const char *label = other == section ? new_label : other->label;
        if (label && names(SETTING_FOLLOWS, other->follows, section)) {
            ok = town_text_set(text, other->kind, label, SETTING_FOLLOWS, new_label, error) &&
                 (new_label || !section_behavior(other)->follows ||
                  town_text_set(text, other->kind, label, SETTING_BEHAVIOR,
                                settings[SETTING_BEHAVIOR].initial, error));
        } else if (names(SETTING_EXIT, other->exit_label, section)) {
            ok = town_text_set(text, other->kind, label, SETTING_EXIT, new_label, error);
        } else if (other->kind == SECTION_TRIPS) {
            ok = update_trips(text, other, section, new_label, error);
        }
    }
    return ok;
}

/* The same for the labels in scripts, which stand behind these words. The number of lines stays. */
static bool update_scripts(Buffer *text, const Scenario *scenario, const Section *section,
                           const char *new_label, Error *error) {
    static const char *const takers[] = {"near", "distance", "toward", "away", "become", "spawn"};
    static const char gaps[] = " \t\r\n()[],+*/%<>=!#\"";
    bool ok = true;
    for (size_t i = 0; section_has_actors(section) && i < scenario->scripts.count; i++) {
        const Script *script = &scenario->scripts.items[i];
        size_t at = (size_t)(line_at(text, script->line + 1) - text->data);
        size_t behind = strlen(line_at(text, script->last_line + 1));
        for (bool is_label = false; ok && at + behind < text->length; at++) {
            char word[LABEL_SIZE + UTF8_SIZE];
            size_t length = strcspn(text->data + at, gaps);
            text_format(word, sizeof word, "%.*s", (int)length, text->data + at);
            if (is_label && length > 0 && text_same(word, section->label)) {
                ok =
                    splice(text, text->data + at, text->data + at + length, error, "%s", new_label);
                length = strlen(new_label);
            }
            is_label &= length == 0;
            for (size_t j = 0; j < COUNT_OF(takers); j++) {
                is_label |= text_same(word, takers[j]);
            }
            at += length;
            is_label &= ok && strchr(" \t(", text->data[at]) != NULL;
        }
    }
    return ok;
}

bool town_text_rename(Buffer *text, SectionKind kind, const char *label, const char *new_label,
                      Error *error) {
    Scenario scenario;
    Section trial;
    const Section *section = read_section(text, &scenario, kind, label, error);
    const Section *challenge = scenario_find_section(&scenario, SECTION_CHALLENGE, NULL);
    bool ok = section && section_create(&trial, kind, new_label, 0, error) &&
              (*new_label || FAIL(error, "a name cannot be empty; type a letter or more")) &&
              (text_same(label, new_label) || !is_taken(&scenario, kind, new_label) ||
               FAIL(error, "the name '%s' is taken; choose another", new_label));
    if (ok) {
        const char *heading = line_at(text, section->line);
        ok = splice(text, heading, strchr(heading, ']'), error, "[%s %s", section_names[kind],
                    new_label) &&
             update_events(text, &scenario, section, new_label, error) &&
             (!challenge || !challenge->set ||
              rename_in_keys(text, challenge->lines[SETTING_SET], section_names[kind], label,
                             new_label, error)) &&
             update_scripts(text, &scenario, section, new_label, error) &&
             update_keys(text, &scenario, section, new_label, error);
    }
    scenario_destroy(&scenario);
    return ok;
}

bool town_text_add_event(Buffer *text, const char *event, Error *error) {
    const char *end = find_heading(text, "events");
    if (!*end) {
        end = map_heading(text);
        return splice(text, end, end, error, "%s[events]\n%s\n\n", gap_before(text, end), event);
    }
    do {
        end = text_next_line(end);
    } while (!strchr("[\r\n", end[strspn(end, " \t")]));
    return splice(text, end, end, error, "%s%s\n", end[-1] == '\n' ? "" : "\n", event);
}

bool town_text_drop_events(Buffer *text, SectionKind kind, const char *label, SettingId id,
                           Error *error) {
    Scenario scenario;
    bool ok = read_section(text, &scenario, kind, label, error) != NULL;
    for (size_t i = scenario.events.count; ok && i-- > 0;) {
        const Event *event = &scenario.events.items[i];
        SettingKey key;
        if (event->command.kind == &set_command &&
            setting_key_parse(event->command.key, &key, &(Error){0}) && key.kind == kind &&
            key.id == id && text_same(key.label, label)) {
            const char *line = line_at(text, event->line);
            ok = splice(text, line, text_next_line(line), error, "%s", "");
        }
    }
    scenario_destroy(&scenario);
    return ok;
}

bool town_text_add_script(Buffer *text, const char *name, const char *lines, Error *error) {
    const char *at = map_heading(text);
    return splice(text, at, at, error, "%s[script %s]\n%s\n", gap_before(text, at), name, lines);
}

/* The lines that name a script's params. Their number stays. */
static bool update_params(Buffer *text, const Scenario *scenario, const char *name,
                          const char *new_name, Error *error) {
    char prefix[2 * LABEL_SIZE];
    char found[2 * LABEL_SIZE];
    int length = (int)strlen(text_format(prefix, sizeof prefix, "script.%s.", name));
    const Section *challenge = scenario_find_section(scenario, SECTION_CHALLENGE, NULL);
    bool ok = !new_name || !challenge || !challenge->set ||
              rename_in_keys(text, challenge->lines[SETTING_SET], "script", name, new_name, error);
    for (size_t i = 0; ok && i < scenario->events.count; i++) {
        const Event *event = &scenario->events.items[i];
        if (event->command.kind == &set_command &&
            text_same(prefix,
                      text_format(found, sizeof found, "%.*s", length, event->command.key))) {
            ok = new_name ? rename_in_keys(text, event->line, "script", name, new_name, error)
                          : town_text_comment_out(text, event->line, error);
        }
    }
    return ok;
}

bool town_text_rename_script(Buffer *text, const char *name, const char *new_name, Error *error) {
    Scenario scenario;
    bool ok = read_sections(text, &scenario, error);
    const Script *script = scenario_find_script(&scenario, name);
    const Script *other = new_name ? scenario_find_script(&scenario, new_name) : NULL;
    ok = ok && (script || FAIL(error, "there is no script '%s'", name)) &&
         (!new_name || *new_name || FAIL(error, "a name cannot be empty; type a letter or more")) &&
         (!new_name || label_read(new_name, (char[LABEL_SIZE]){0}, error)) &&
         (!other || other == script ||
          FAIL(error, "the name '%s' is taken; choose another", new_name)) &&
         update_params(text, &scenario, name, new_name, error);
    if (ok) {
        const char *heading = line_at(text, script->line);
        const char *end = line_at(text, script->last_line + 1);
        ok = new_name ? splice(text, heading, strchr(heading, ']'), error, "[script %s", new_name)
                      : splice(text, heading, end + (*end == '\n'), error, "%s", "");
    }
    for (size_t i = 0; ok && i < scenario.sections.count; i++) {
        const Section *user = &scenario.sections.items[i];
        ok = !text_same(user->script, name) ||
             town_text_set(text, user->kind, user->label, SETTING_SCRIPT, new_name, error);
    }
    scenario_destroy(&scenario);
    return ok;
}

static bool remove_section(Buffer *text, SectionKind kind, const char *label, Error *error) {
    Scenario scenario;
    const Section *section = read_section(text, &scenario, kind, label, error);
    bool ok = section && update_events(text, &scenario, section, NULL, error);
    if (ok) {
        const char *end = line_at(text, last_line(section) + 1);
        ok = splice(text, line_at(text, section->line), end + (*end == '\n'), error, "%s", "") &&
             update_keys(text, &scenario, section, NULL, error);
    }
    scenario_destroy(&scenario);
    return ok;
}

bool town_text_read(const Buffer *text, Scenario *scenario, Error *error) {
    bool ok = scenario_read(scenario, "", buffer_text(text), error);
    scenario->may_be_draft = true;
    return ok && scenario_finish(scenario, error);
}

bool town_text_set_map(Buffer *text, const Scenario *old, const Grid *map, Error *error) {
    if (scenario_find_section(old, SECTION_GENERATE, NULL) &&
        !(remove_section(text, SECTION_GENERATE, "", error) &&
          town_text_set(text, SECTION_WORLD, "", SETTING_WRAP,
                        settings[SETTING_WRAP].choice((int)old->grid.wrap), error))) {
        return false;
    }
    const char *heading = map_heading(text);
    if (*heading) {
        buffer_truncate(text, (size_t)(text_next_line(heading) - text->data));
    } else {
        buffer_print(text, "[map]\n");
    }
    grid_print_rows(map, text);
    return !text->failed || FAIL_NO_MEMORY(error);
}

bool town_text_remove(Buffer *text, SectionKind kind, const char *label, Error *error) {
    if (kind != SECTION_GENERATE) {
        return remove_section(text, kind, label, error);
    }
    Scenario old;
    bool ok = town_text_read(text, &old, error) && town_text_set_map(text, &old, &old.grid, error);
    scenario_destroy(&old);
    return ok;
}

bool town_text_set_streets(Buffer *text, const StreetMap *map, Error *error) {
    const char *old = map_heading(text);
    Buffer block = {0};
    street_map_print(map, &block);
    street_map_carry_comments(old, &block);
    bool ok =
        (!block.failed || FAIL_NO_MEMORY(error)) && splice(text, old, "", error, "%s", block.data);
    buffer_free(&block);
    return ok;
}

bool town_text_fill(Buffer *text, Area area, char letter, Error *error) {
    Scenario town;
    bool ok = town_text_read(text, &town, error);
    if (ok) {
        grid_fill(&town.grid, area, letter);
    }
    ok = ok && town_text_set_map(text, &town, &town.grid, error);
    scenario_destroy(&town);
    return ok;
}
