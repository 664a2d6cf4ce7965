#include "output/trace.h"

#include "world/people/behavior.h"
#include "world/traffic/lights/lights.h"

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

static Point slot_point(const World *world, int slot) {
    return grid_point(&world->scenario.grid, slot_cell(&world->traffic.network, slot));
}

static void write_section(const Tracer *tracer, size_t number) {
    const World *world = tracer->world;
    const Section *section = &world->scenario.sections.items[number];
    const VehicleArray *vehicles = &world->traffic.fleets[number].vehicles;
    for (size_t i = 0; i < vehicles->count; i++) {
        const Vehicle *vehicle = &vehicles->items[i];
        for (int part = 0; part < vehicle->length; part++) {
            int slot = vehicle_slot_behind(&world->traffic.network, vehicle, part);
            write_row(tracer, vehicle->id, section->kind == SECTION_BUSES ? "bus" : "car", part,
                      slot_point(world, slot), vehicle->speed ? "moving" : "stopped");
        }
    }
    const PersonArray *people = &world->crowd.parties[number].people;
    for (size_t i = 0; i < people->count; i++) {
        write_row(tracer, people->items[i].id, "person", 0, people->items[i].at,
                  people->items[i].trapped ? "trapped" : behaviors[section->behavior]->name);
    }
}

void trace_frame(Writer *out, const World *world, CsvStyle style) {
    static const char *const colors[] = {[LIGHT_GREEN] = "green",
                                         [LIGHT_AMBER] = "amber",
                                         [LIGHT_RED] = "red",
                                         [LIGHT_RED_AMBER] = "red"};
    const Tracer tracer = {out, world, csv_separator(style)};
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        write_section(&tracer, i);
    }
    const Traffic *traffic = &world->traffic;
    for (int link = 0; link < (int)traffic->network.links.count; link++) {
        if (traffic->links[link].light != NONE) {
            write_row(&tracer, traffic->links[link].light, "light", 0,
                      slot_point(world, link_last(&traffic->network.links.items[link])),
                      colors[lights_color(traffic, link)]);
        }
    }
}
