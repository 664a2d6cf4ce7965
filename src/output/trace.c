#include "output/trace.h"

#include "world/query.h"

#include <inttypes.h>

typedef struct Tracer {
    Writer *out;
    const World *world;
    char separator;
} Tracer;

void trace_header(Writer *out, CsvStyle style) {
    char s = csv_separator(style);
    writer_print(out, "frame%cid%ckind%cpart%cx%cy%cstate\n", s, s, s, s, s, s);
}

static void write_row(const Tracer *tracer, int id, const char *kind, int part, Point at,
                      const char *state) {
    char s = tracer->separator;
    writer_print(tracer->out, "%" PRId64 "%c%d%c%s%c%d%c%d%c%d%c%s\n", tracer->world->now.frame, s,
                 id, s, kind, s, part, s, at.x, s, at.y, s, state);
}

static void write_actor(const Tracer *tracer, ActorInfo actor) {
    const World *world = tracer->world;
    if (actor.kind == ACTOR_PERSON) {
        const Behavior *behavior = section_behavior(&world->scenario.sections.items[actor.section]);
        write_row(tracer, actor.id, "person", 0, actor.at,
                  query_person(world, &actor).trapped ? "trapped" : behavior->name);
        return;
    }
    for (int part = 0; part < actor.length; part++) {
        write_row(tracer, actor.id, actor.kind == ACTOR_BUS ? "bus" : "car", part,
                  grid_point(&world->scenario.grid, query_cell_behind(world, &actor, part)),
                  actor.speed > 0 ? "moving" : "stopped");
    }
}

void trace_frame(Writer *out, const World *world, CsvStyle style) {
    static const char *const colors[] = {[LIGHT_GREEN] = "green",
                                         [LIGHT_AMBER] = "amber",
                                         [LIGHT_RED] = "red",
                                         [LIGHT_RED_AMBER] = "red"};
    const Tracer tracer = {out, world, csv_separator(style)};
    for (int section = 0; section < (int)world->scenario.sections.count; section++) {
        for (int i = 0, count = query_counts(world, section).on_map; i < count; i++) {
            write_actor(&tracer, query_actor(world, section, i));
        }
    }
    for (LightInfo light = {0}; query_next_light(world, &light);) {
        write_row(&tracer, light.id, "light", 0, grid_point(&world->scenario.grid, light.cell),
                  colors[light.color]);
    }
}
