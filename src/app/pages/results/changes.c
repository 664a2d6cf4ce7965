#include "app/pages/results/changes.h"

#include "base/text.h"
#include "view/theme.h"
#include "view/translate.h"
#include "view/world/panel/setting_words.h"
#include "world/query/streets.h"

#include <string.h>

/* The last one stands for all other letters. */
static const struct {
    char letter;
    const char *caption;
} terrains[] = {
    {MAP_GROUND, N_("Ground")},  {MAP_WALL, N_("Wall")},     {MAP_JUNCTION, N_("Junction")},
    {MAP_SIGNALS, N_("Lights")}, {MAP_ZEBRA, N_("Zebra")},   {MAP_STOP, N_("Bus stop")},
    {MAP_EXIT, N_("Exit")},      {MAP_STAIRS, N_("Stairs")}, {MAP_GRASS, N_("Grass")},
    {MAP_TREE, N_("Trees")},     {MAP_WATER, N_("Water")},   {0, N_("Lane")},
};

enum { TERRAINS = COUNT_OF(terrains) };

static size_t terrain_of(char letter) {
    size_t terrain = 0;
    while (terrain + 1 < TERRAINS && terrains[terrain].letter != (char)letter_kind(letter)) {
        terrain++;
    }
    return terrain;
}

static void add_line(Buffer *out, const Message *line) {
    buffer_print(out, "%s\n", tr_message(line));
}

static bool same_size(const Grid *a, const Grid *b) {
    return a->width == b->width && a->height == b->height;
}

static void print_map(const Scenario *before, const Scenario *after, Buffer *out) {
    const Grid *old = &before->grid;
    const Grid *new = &after->grid;
    double old_meters = scenario_world(before)->cell_meters;
    double meters = scenario_world(after)->cell_meters;
    if (!same_size(old, new)) {
        add_line(out, MESSAGE("Size of the map: %g × %g m → %g × %g m", old->width * old_meters,
                              old->height * old_meters, new->width *meters, new->height *meters));
        return;
    }
    int counts[TERRAINS][TERRAINS] = {0};
    for (int cell = 0; cell < grid_size(new); cell++) {
        if (old->cells[cell] != new->cells[cell]) {
            counts[terrain_of(old->cells[cell])][terrain_of(new->cells[cell])]++;
        }
    }
    for (size_t from = 0; from < TERRAINS; from++) {
        for (size_t to = 0; to < TERRAINS; to++) {
            int count = counts[from][to];
            if (count > 0) {
                add_line(out, MESSAGE(count == 1 ? N_("%p → %p: %d cell of %g m")
                                                 : N_("%p → %p: %d cells of %g m"),
                                      PHRASE(terrains[from].caption),
                                      PHRASE(from == to ? N_("Lane in another direction")
                                                        : terrains[to].caption),
                                      count, meters));
            }
        }
    }
}

static bool spans(const StreetMap *map, const Street *street, MapPoint at) {
    bool sides[4] = {0};
    for (int i = 0; i < street->shape.count; i++) {
        MapPoint point = map->points.items[street->shape.first + i];
        sides[0] |= point.x <= at.x;
        sides[1] |= point.x >= at.x;
        sides[2] |= point.y <= at.y;
        sides[3] |= point.y >= at.y;
    }
    return sides[0] && sides[1] && sides[2] && sides[3];
}

/* The street of `other` that this one is, or is a piece of since a junction has cut it; or NONE. */
static int same_street(const StreetMap *own, int number, const StreetMap *other) {
    const Street *street = &own->streets.items[number];
    for (size_t i = 0; i < other->streets.count; i++) {
        size_t index = (i + (size_t)number) % other->streets.count; /* it has seldom moved far */
        const Street *old = &other->streets.items[index];
        if (old->way == street->way && spans(other, old, own->nodes.items[street->from].at) &&
            spans(other, old, own->nodes.items[street->to].at)) {
            return (int)index;
        }
    }
    return NONE;
}

static bool same_build(const Street *a, const Street *b) {
    return a->lanes == b->lanes && a->back == b->back && a->limit == b->limit &&
           a->class == b->class && a->buses_only == b->buses_only;
}

static int count_lights(const StreetMap *map) {
    int count = 0;
    for (size_t i = 0; i < map->nodes.count; i++) {
        count += map->nodes.items[i].lights;
    }
    return count;
}

static bool has_line(const char *lines, const char *line) {
    for (const char *at = lines; (at = strstr(at, line)); at++) {
        if ((at == lines || at[-1] == '\n') && at[strlen(line)] == '\n') {
            return true;
        }
    }
    return false;
}

/* A street of several pieces gets one line. */
static void print_streets(const StreetMap *before, const StreetMap *after, Buffer *out) {
    size_t start = out->length;
    for (int i = 0; i < (int)after->streets.count; i++) {
        const Street *new = &after->streets.items[i];
        int number = same_street(after, i, before);
        const Street *old = number == NONE ? NULL : &before->streets.items[number];
        const char *name =
            new->name ? street_map_name(after, new->name) : tr("Street without a name");
        char line[MESSAGE_SIZE];
        if (!old) {
            text_format(line, sizeof line, tr("Added: %s"), name);
        } else if (old->lanes != new->lanes || old->back != new->back) {
            text_format(line, sizeof line, "%s · %s: %d + %d → %d + %d", name, tr("Lanes"),
                        old->lanes, old->back, new->lanes, new->back);
        } else {
            text_format(line, sizeof line, "%s: %s", name, tr("changed"));
        }
        if ((!old || !same_build(old, new)) && !has_line(buffer_text(out) + start, line)) {
            buffer_print(out, "%s\n", line);
        }
    }
    if (count_lights(before) != count_lights(after)) {
        buffer_print(out, "%s: %+d\n", tr("Lights"), count_lights(after) - count_lights(before));
    }
    if (before->stops.count != after->stops.count) {
        buffer_print(out, "%s: %+d\n", tr("Bus stop"),
                     (int)after->stops.count - (int)before->stops.count);
    }
    if (out->length == start) {
        add_line(out, MESSAGE("The streets differ."));
    }
}

/* As a file spells it; nothing if it has no value. */
static const char *spell(Buffer *value, const Section *section, SettingId id) {
    buffer_truncate(value, 0);
    if (section_has(section, id) || settings[id].initial) {
        section_print_value(value, section, id);
    }
    return buffer_text(value);
}

static const char *show(const Scenario *scenario, const Section *section, SettingId id,
                        const char *value, char out[WORDS_SIZE]) {
    if (id == SETTING_ALSO_AT) {
        return text_format(out, WORDS_SIZE, "%d", section_listed(section));
    }
    return *value ? setting_show(scenario, id, value, out) : "–";
}

/* Of a section that is new, `old` is NULL, and all that it gives is listed. */
static void print_settings(const Scenario *before, const Section *old, const Scenario *after,
                           const Section *new, Buffer *out) {
    Buffer was = {0};
    Buffer is = {0};
    char caption[WORDS_SIZE];
    section_caption(new, caption);
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        /* A comparison has seeds of its own, and the other two are only words. */
        if (!setting_belongs(id, new->kind) || id == SETTING_SEED || id == SETTING_TITLE ||
            id == SETTING_ABOUT) {
            continue;
        }
        if (!old && section_has(new, SETTING_WAY) && (id == SETTING_WAY || id == SETTING_AREA)) {
            continue; /* the picture shows which street it is */
        }
        char words[2][WORDS_SIZE];
        const char *now = show(after, new, id, spell(&is, new, id), words[0]);
        if (!old && section_has(new, id)) {
            buffer_print(out, "%s · %s: %s\n", caption, setting_caption(id), now);
        } else if (old && strcmp(spell(&was, old, id), buffer_text(&is)) != 0) {
            const char *then = show(before, old, id, buffer_text(&was), words[1]);
            buffer_print(out, "%s · %s: %s → %s\n", caption, setting_caption(id), then,
                         strcmp(then, now) == 0 ? tr("changed") : now);
        }
    }
    out->failed |= was.failed || is.failed;
    buffer_free(&was);
    buffer_free(&is);
}

static bool same_heading(const Section *a, const Section *b) {
    return a->kind == b->kind && strcmp(a->label, b->label) == 0;
}

/* The section of `other` with the same heading, or NULL. Several such are paired in order. */
static const Section *counterpart(const Scenario *own, const Section *section,
                                  const Scenario *other) {
    int earlier = 0;
    for (const Section *at = own->sections.items; at < section; at++) {
        earlier += same_heading(at, section);
    }
    for (size_t i = 0; i < other->sections.count; i++) {
        if (same_heading(&other->sections.items[i], section) && earlier-- == 0) {
            return &other->sections.items[i];
        }
    }
    return NULL;
}

/* What a generator does shows in the map, and a label does nothing. */
static bool is_listed(const Section *section) {
    return section->kind != SECTION_GENERATE && section->kind != SECTION_LABEL;
}

static bool same_events(const Scenario *before, const Scenario *after) {
    bool same = before->events.count == after->events.count;
    for (size_t i = 0; same && i < after->events.count; i++) {
        const Command *a = &before->events.items[i].command;
        const Command *b = &after->events.items[i].command;
        same = before->events.items[i].frame == after->events.items[i].frame &&
               a->kind == b->kind && a->at.x == b->at.x && a->at.y == b->at.y &&
               memcmp(&a->course, &b->course, sizeof a->course) == 0 && a->letter == b->letter &&
               a->section == b->section && a->number == b->number && strcmp(a->key, b->key) == 0 &&
               strcmp(a->value, b->value) == 0;
    }
    return same;
}

void changes_print(const Scenario *before, const Scenario *after, Buffer *out) {
    char caption[WORDS_SIZE];
    print_map(before, after, out);
    if (scenario_is_street_map(after) && before->map_fingerprint != after->map_fingerprint) {
        print_streets(&before->streets, &after->streets, out);
    }
    for (size_t i = 0; i < after->sections.count; i++) {
        const Section *new = &after->sections.items[i];
        const Section *old = counterpart(after, new, before);
        if (is_listed(new) && !old) {
            add_line(out, MESSAGE("Added: %s", section_caption(new, caption)));
        }
        if (is_listed(new)) {
            print_settings(before, old, after, new, out);
        }
        if (zone_closure(after, new).exists) {
            buffer_print(out, "%s · %s\n", section_caption(new, caption),
                         street_section_summary(after, new, (char[WORDS_SIZE]){0}));
        }
    }
    for (size_t i = 0; i < before->sections.count; i++) {
        const Section *old = &before->sections.items[i];
        if (is_listed(old) && !counterpart(before, old, after)) {
            add_line(out, MESSAGE("Removed: %s", section_caption(old, caption)));
        }
    }
    if (!same_events(before, after)) {
        add_line(out, MESSAGE("The timed events differ."));
    }
}

static bool differs(const Grid *before, const Grid *after, Point at) {
    return at.x >= 0 && at.y >= 0 && at.x < after->width && at.y < after->height &&
           before->cells[grid_cell(after, at)] != after->cells[grid_cell(after, at)];
}

/* A line along each side of a changed cell whose neighbor there has not changed. */
static void draw_borders(const Canvas *canvas, const Grid *before, const Grid *after, float pixels,
                         Color color) {
    for (int cell = 0; cell < grid_size(after); cell++) {
        Point at = grid_point(after, cell);
        for (int side = 0; differs(before, after, at) && side < STRAIGHT_DIRECTIONS; side++) {
            Point step = direction_steps[side];
            if (!differs(before, after, (Point){at.x + step.x, at.y + step.y})) {
                Vec half = {(float)step.x / 2, (float)step.y / 2};
                Vec middle = vec_add((Vec){(float)at.x + 0.5F, (float)at.y + 0.5F}, half);
                draw_line(canvas, vec_sub(middle, vec_right(half)),
                          vec_add(middle, vec_right(half)), pixels / canvas->scale, color);
            }
        }
    }
}

/* The glow leads the eye to a single cell, and the white rim shows in a gray print. */
void changes_draw(const Canvas *canvas, const Grid *before, const Grid *after) {
    if (same_size(before, after)) {
        draw_borders(canvas, before, after, 44, color_fade(COLOR_RED, 0.1F));
        draw_borders(canvas, before, after, 11, COLOR_WHITE);
        draw_borders(canvas, before, after, 6, COLOR_RED);
    }
}

void changes_draw_streets(const Canvas *canvas, const Atlas *atlas, const World *before,
                          const World *after) {
    const StreetMap *old = &before->scenario.streets;
    const StreetMap *new = &after->scenario.streets;
    for (int i = 0; i < (int)new->streets.count; i++) {
        int same = same_street(new, i, old);
        StreetInfo is = query_street_state(after, i).rules;
        StreetInfo was = same == NONE ? is : query_street_state(before, same).rules;
        if (same == NONE || !same_build(&old->streets.items[same], &new->streets.items[i]) ||
            was.limit != is.limit || was.closed != is.closed || was.priority != is.priority ||
            was.buses_only != is.buses_only) {
            const Curve *curve = &atlas->streets.items[i].curve;
            float width = MAX(atlas->streets.items[i].width, 9 / canvas->scale);
            draw_curve(canvas, curve, (LineStyle){.width = width + 7 / canvas->scale}, COLOR_WHITE);
            draw_curve(canvas, curve, (LineStyle){.width = width}, COLOR_RED);
        }
    }
}
