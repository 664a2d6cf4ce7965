#include "output/trace.h"

#include "base/text.h"
#include "world/query/cells.h"
#include "world/streetmap/shapes.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct RowWriter {
    Writer *out;
    const World *world;
    char separator;
    Json *json; /* NULL for CSV */
} RowWriter;

void trace_header(Writer *out, const World *world, CsvStyle style) {
    char s = csv_separator(style);
    writer_print(out, "frame%cid%ckind%cpart%cx%cy%cstate", s, s, s, s, s, s);
    if (scenario_is_street_map(&world->scenario)) {
        writer_print(out, "%cslot", s);
    }
    writer_print(out, "\n");
}

static void write_row(const RowWriter *rows, int id, const char *kind, int part, int cell,
                      const char *state) {
    bool has_slots = scenario_is_street_map(&rows->world->scenario);
    Point at = grid_point(&rows->world->scenario.grid, cell);
    if (has_slots) {
        Pose pose = query_cell(rows->world, cell).pose;
        at = (Point){(int)lround(pose.x * STREET_CELL_METERS),
                     (int)lround(pose.y * STREET_CELL_METERS)};
    }
    Json *json = rows->json;
    if (json) {
        json_open(json, NULL, '{');
        json_integer(json, "frame", rows->world->now.frame);
        json_integer(json, "id", id);
        json_text(json, "kind", kind);
        json_integer(json, "part", part);
        json_integer(json, "x", at.x);
        json_integer(json, "y", at.y);
        json_text(json, "state", state);
        if (has_slots) {
            json_integer(json, "slot", cell);
        }
        json_close(json, '}');
        return;
    }
    char s = rows->separator;
    char slot[16] = "";
    if (has_slots) {
        text_format(slot, sizeof slot, "%c%d", s, cell);
    }
    writer_print(rows->out, "%" PRId64 "%c%d%c%s%c%d%c%d%c%d%c%s%s\n", rows->world->now.frame, s,
                 id, s, kind, s, part, s, at.x, s, at.y, s, state, slot);
}

static void write_actor(const RowWriter *rows, ActorInfo actor) {
    const World *world = rows->world;
    if (actor.kind == ACTOR_PERSON) {
        const Behavior *behavior = section_behavior(&world->scenario.sections.items[actor.section]);
        write_row(rows, actor.id, "person", 0, actor.cell,
                  query_person(world, &actor).trapped ? "trapped" : behavior->name);
        return;
    }
    for (int part = 0; part < actor.length; part++) {
        write_row(rows, actor.id, actor.kind == ACTOR_BUS ? "bus" : "car", part,
                  query_cell_behind(world, &actor, part), actor.speed > 0 ? "moving" : "stopped");
    }
}

static const char *const colors[] = {[LIGHT_GREEN] = "green",
                                     [LIGHT_AMBER] = "amber",
                                     [LIGHT_RED] = "red",
                                     [LIGHT_RED_AMBER] = "red",
                                     [LIGHT_ARROW] = "arrow"};

static void write_rows(const RowWriter *rows) {
    const World *world = rows->world;
    for (int section = 0; section < (int)world->scenario.sections.count; section++) {
        for (int i = 0, count = query_counts(world, section).on_map; i < count; i++) {
            write_actor(rows, query_actor(world, section, i));
        }
    }
    for (LightInfo light = {0}; query_next_light(world, &light);) {
        write_row(rows, light.id, "light", 0, light.cell, colors[light.color]);
    }
}

void trace_frame(Writer *out, const World *world, CsvStyle style) {
    write_rows(&(RowWriter){out, world, csv_separator(style), NULL});
}

enum { NO_VEHICLE, MOVING, STOPPED };

/* By cell, one of the above for a vehicle's front. The caller frees it. */
static uint8_t *find_vehicles(const World *world) {
    uint8_t *fronts = calloc((size_t)query_cell_count(world), 1);
    for (int section = 0; fronts && section < (int)world->scenario.sections.count; section++) {
        for (int i = 0, count = query_counts(world, section).on_map; i < count; i++) {
            ActorInfo actor = query_actor(world, section, i);
            if (actor.kind != ACTOR_PERSON) {
                fronts[actor.cell] = actor.speed > 0 ? MOVING : STOPPED;
            }
        }
    }
    return fronts;
}

static void write_light(Json *json, const World *world, LightInfo light, const uint8_t *fronts) {
    Point junction = query_cell(world, light.junction).at;
    char place[32];
    json_open(json, NULL, '{');
    json_integer(json, "id", light.id);
    json_text(json, "junction", text_format(place, sizeof place, "%d,%d", junction.x, junction.y));
    json_text(json, "state", colors[light.color]);
    json_open(json, "vehicles", '[');
    int stopped = 0;
    int cell = light.cell;
    for (int distance = 0; cell != NONE && (distance == 0 || cell != light.cell); distance++) {
        if (fronts[cell] != NO_VEHICLE) {
            json_integer(json, NULL, distance);
        }
        stopped += fronts[cell] == STOPPED;
        cell = query_cell_before(world, cell);
    }
    json_close(json, ']');
    json_integer(json, "stopped", stopped);
    json_close(json, '}');
}

bool trace_json(Writer *out, const World *world, Error *error) {
    uint8_t *fronts = find_vehicles(world);
    if (!fronts) {
        return FAIL_NO_MEMORY(error);
    }
    Json json = {.out = out};
    json_open(&json, NULL, '{');
    json_open(&json, "actors", '[');
    write_rows(&(RowWriter){.world = world, .json = &json});
    json_close(&json, ']');
    json_open(&json, "lights", '[');
    for (LightInfo light = {0}; query_next_light(world, &light);) {
        write_light(&json, world, light, fronts);
    }
    json_close(&json, ']');
    json_close(&json, '}');
    free(fronts);
    return true;
}
