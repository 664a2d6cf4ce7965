/* Writes a changed scenario into the text that it was read from. */
#include "base/random.h"
#include "base/text.h"
#include "world/scenario/scenario.h"
#include "world/scenario/settings.h"

#include <inttypes.h>
#include <string.h>

typedef struct Rewrite {
    const Scenario *scenario;
    Scenario original;
    size_t next_event;    /* the first of the start_events whose line is still to come */
    bool drops_generator; /* the map is no longer the one that [generate] makes */
    Buffer *out;
} Rewrite;

/* With the fewest digits that read back as `number`, or as less than `slack` above it. A file's
 * numbers have no exponent. */
static void print_shortest(Buffer *out, double number, double slack) {
    char text[48];
    bool close = false;
    for (int digits = 0; digits < 36 && !close; digits++) {
        double back = -1;
        text_to_decimal(text_format(text, sizeof text, "%.*f", digits, number + slack / 2), &back);
        close = back == number || (back > number && back < number + slack);
    }
    buffer_print(out, "%s", text);
}

static void print_cells(Buffer *out, const Point *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_print(out, i ? " %d,%d" : "%d,%d", cells[i].x, cells[i].y);
    }
}

void section_print_value(Buffer *out, const Section *section, SettingId id) {
    const void *field = (const char *)section + settings[id].offset;
    const Point *point = field;
    const Area *area = field;
    const PointList *list = field;
    const PointArray *cells = field;
    switch (settings[id].type) {
    case TYPE_TEXT:
        buffer_print(out, "%s", section_has(section, id) ? *(char *const *)field : "");
        break;
    case TYPE_LABEL:
        buffer_print(out, "%s", (const char *)field);
        break;
    case TYPE_CHOICE:
        buffer_print(out, "%s", settings[id].choice(*(const int *)field));
        break;
    case TYPE_SEED:
        buffer_print(out, "%" PRId64, *(const int64_t *)field);
        break;
    case TYPE_SHARE:
        print_shortest(out, (double)*(const int64_t *)field / CERTAIN, 1.0 / CERTAIN);
        break;
    case TYPE_DECIMAL:
        print_shortest(out, *(const double *)field, 0);
        break;
    case TYPE_POINT:
        buffer_print(out, "%d,%d", point->x, point->y);
        break;
    case TYPE_POINTS:
        buffer_print(out, "%s", list->all ? "all" : "");
        print_cells(out, list->items, (size_t)list->count);
        break;
    case TYPE_CELLS:
        print_cells(out, cells->items, cells->count);
        break;
    case TYPE_AREA:
        buffer_print(out, "%d,%d,%d,%d", area->low.x, area->low.y, area->high.x, area->high.y);
        break;
    case TYPE_INTEGER:
        buffer_print(out, "%d", *(const int *)field);
        break;
    }
}

static void print_setting(Buffer *out, const Section *section, SettingId id) {
    buffer_print(out, "%s = ", settings[id].name);
    section_print_value(out, section, id);
}

/* The settings that have no line in the text yet. */
static void print_new_settings(const Rewrite *rewrite, size_t place) {
    const Section *section = &rewrite->scenario->sections.items[place];
    const Section *original =
        place < rewrite->original.sections.count ? &rewrite->original.sections.items[place] : NULL;
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        if (section->lines[id] == NO_LINE && !(original && section_has(original, id))) {
            print_setting(rewrite->out, section, id);
            buffer_print(rewrite->out, "\n");
        }
    }
    if (place == 0 && rewrite->drops_generator && !section_has(section, SETTING_WRAP)) {
        buffer_print(rewrite->out, "wrap = %s\n",
                     settings[SETTING_WRAP].choice((int)rewrite->scenario->grid.wrap));
    }
}

static void print_new_sections(const Rewrite *rewrite) {
    Buffer *out = rewrite->out;
    for (size_t i = 0; i < rewrite->scenario->sections.count; i++) {
        const Section *section = &rewrite->scenario->sections.items[i];
        if (section->line != NO_LINE ||
            (section->kind == SECTION_GENERATE && rewrite->drops_generator)) {
            continue;
        }
        size_t start = out->length;
        buffer_print(out, "[%s%s%s]\n", section_names[section->kind], *section->label ? " " : "",
                     section->label);
        size_t body = out->length;
        print_new_settings(rewrite, i);
        if (out->length == body && !section_has_actors(section)) {
            buffer_truncate(out, start);
        } else {
            buffer_print(out, "\n");
        }
    }
}

/* The index of the section that a line belongs to. Lines before the first heading are [world]'s. */
static size_t section_at_line(const Scenario *original, int number) {
    const Section *sections = original->sections.items;
    size_t found = 0;
    for (size_t i = 1; i < original->sections.count && sections[i].line <= number; i++) {
        found = i;
    }
    return sections[0].line <= number && sections[0].line > sections[found].line ? 0 : found;
}

/* The param that is declared on that line, if it has been given another value; or NULL. */
static const Param *changed_param(const Scenario *scenario, int number) {
    for (size_t i = 0; i < scenario->scripts.count; i++) {
        const Program *program = script_program(&scenario->scripts.items[i]);
        for (size_t j = 0; program && j < program->params.count; j++) {
            const Param *param = &program->params.items[j];
            if (param->option && param->name.place.line == number) {
                return param;
            }
        }
    }
    return NULL;
}

/* What no longer holds becomes a comment. */
static void print_line(Rewrite *rewrite, int number, const char *line, int length) {
    Buffer *out = rewrite->out;
    const Param *param = changed_param(rewrite->scenario, number);
    if (param) {
        int comment = (int)strcspn(line, "#\n");
        buffer_print(out, "%.*s= %" PRId64 "%s%.*s\n", (int)strcspn(line, "=\n"), line,
                     param->value, comment < length ? " " : "", length - comment, line + comment);
        return;
    }
    const Event *events = rewrite->scenario->events.items;
    if (rewrite->next_event < rewrite->scenario->start_events &&
        events[rewrite->next_event].line == number &&
        events[rewrite->next_event++].command.kind->kept != KEPT_NEVER) {
        buffer_print(out, "# ");
    }
    size_t place = section_at_line(&rewrite->original, number);
    const Section *original = &rewrite->original.sections.items[place];
    const Section *section = &rewrite->scenario->sections.items[place];
    bool dropped = section->kind == SECTION_GENERATE && rewrite->drops_generator;
    if (original->line == number) {
        buffer_print(out, "%s%.*s\n", dropped ? "# " : "", length, line);
        if (!dropped) {
            print_new_settings(rewrite, place);
        }
        return;
    }
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        if (original->lines[id] == number && (dropped || !section_has(section, id))) {
            buffer_print(out, "# ");
        } else if (original->lines[id] == number && section->lines[id] == NO_LINE) {
            int comment = settings[id].type == TYPE_TEXT ? length : (int)strcspn(line, "#;\n");
            print_setting(out, section, id);
            buffer_print(out, "%s%.*s\n", comment < length ? " " : "", length - comment,
                         line + comment);
            return;
        }
    }
    buffer_print(out, "%.*s\n", length, line);
}

/* The line of the [map] heading, which is the last heading; past the end if there is none. */
static int map_line(const Scenario *original, const char *text) {
    if (scenario_is_street_map(original)) {
        return original->streets.line;
    }
    int last = INT32_MAX;
    for (int number = 1; original->grid.cells && *text; number++) {
        last = text[strspn(text, " \t")] == '[' ? number : last;
        text = text_next_line(text);
    }
    return last;
}

bool scenario_rewrite(const Scenario *scenario, const char *text, Buffer *out, Error *error) {
    const Grid *map = &scenario->grid;
    Rewrite rewrite = {.scenario = scenario, .out = out};
    bool ok = scenario_read_under(&rewrite.original, scenario->rules, scenario->name, text, error);
    const Section *generator = scenario_find_section(scenario, SECTION_GENERATE, NULL);
    if (ok && generator) {
        Grid generated = {0};
        ok = generate_map(generator, scenario->grid.keeps_left, &generated, error);
        rewrite.drops_generator =
            ok && memcmp(generated.cells, map->cells, (size_t)grid_size(map)) != 0;
        grid_destroy(&generated);
    }
    int end = ok ? map_line(&rewrite.original, text) : 0;
    for (int number = 1; number < end && *text; number++) {
        print_line(&rewrite, number, text, (int)strcspn(text, "\n"));
        text = text_next_line(text);
    }
    if (ok) {
        if (end == INT32_MAX && rewrite.drops_generator) {
            buffer_print(out, "\n");
        }
        print_new_sections(&rewrite);
    }
    if (ok && scenario_is_street_map(scenario)) {
        buffer_append(out, text, strlen(text));
    } else if (ok && (!generator || rewrite.drops_generator)) {
        /* The old heading may carry a comment. */
        const char *heading = *text ? text : "[map]";
        buffer_print(out, "%.*s\n", (int)strcspn(heading, "\n"), heading);
        grid_print_rows(map, out);
    }
    scenario_destroy(&rewrite.original);
    return ok && (!out->failed || FAIL_NO_MEMORY(error));
}
