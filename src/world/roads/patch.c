/* Compiles an edited map with the help of its old network. Whether a cell is shared, and where it
 * leads, depends only on the cells near it. So a window round the edit is cut out and surveyed as a
 * small map of its own. Whatever lies further off is kept, and network.c only gives it new numbers.
 */
#include "world/roads/topology.h"
#include "world/scenario/section.h"

#include <string.h>

/* How far one cell can act on another: across the largest roundabout and a turning place, and then
 * on the paths of a junction beside it. Only zebras reach further. */
enum { REACH = MAX_ROUNDABOUT_CELLS / 2 + 2 * MAX_TURNING_LANES + 2 };
_Static_assert(MAX_ROUNDABOUT_CELLS / 2 > MAX_LENGTH, "that covers a lane too short for a bus");

/* The columns, or the rows, from `low` to `high`. Those may lie beyond the map's edges. */
typedef struct Span {
    int low, high, size;
    bool wraps;
} Span;

static Span columns_of(const Grid *grid, Area area) {
    return (Span){area.low.x, area.high.x, grid->width, grid->wrap & WRAP_X};
}

static Span rows_of(const Grid *grid, Area area) {
    return (Span){area.low.y, area.high.y, grid->height, grid->wrap & WRAP_Y};
}

static int wrapped(int at, int size) {
    return (at % size + size) % size;
}

static bool span_has(Span span, int at) {
    return span.wraps ? wrapped(at - span.low, span.size) <= span.high - span.low
                      : at >= span.low && at <= span.high;
}

static bool is_zebra(const Grid *grid, int x, int y) {
    Point at = {grid->wrap & WRAP_X ? wrapped(x, grid->width) : x,
                grid->wrap & WRAP_Y ? wrapped(y, grid->height) : y};
    return grid_letter(grid, at) == MAP_ZEBRA;
}

/* A zebra passes a heading on for its whole length, so an area must not end in the midst of one. */
static Area grown_past_zebras(const Grid *grid, Area area) {
    for (int step = 1; step < 2 * MAX(grid->width, grid->height); step *= 2) {
        bool cuts = false;
        for (int x = area.low.x; x <= area.high.x; x++) {
            cuts |= is_zebra(grid, x, area.low.y) || is_zebra(grid, x, area.high.y);
        }
        for (int y = area.low.y; y <= area.high.y; y++) {
            cuts |= is_zebra(grid, area.low.x, y) || is_zebra(grid, area.high.x, y);
        }
        if (!cuts) {
            break;
        }
        area = area_grown(area, step);
    }
    return area;
}

/* Some columns and rows of the map, in the map's order. */
typedef struct Window {
    Grid grid;
    ARRAY(int) columns, rows;
} Window;

static bool cut_out(const Grid *grid, Area area, Window *window) {
    bool ok = true;
    for (int x = 0; ok && x < grid->width; x++) {
        ok = !span_has(columns_of(grid, area), x) || ARRAY_PUSH(&window->columns, x);
    }
    for (int y = 0; ok && y < grid->height; y++) {
        ok = !span_has(rows_of(grid, area), y) || ARRAY_PUSH(&window->rows, y);
    }
    window->grid = *grid;
    window->grid.width = (int)window->columns.count;
    window->grid.height = (int)window->rows.count;
    window->grid.cells = ok ? malloc(window->columns.count * window->rows.count + 1) : NULL;
    char *next = window->grid.cells;
    for (size_t y = 0; next && y < window->rows.count; y++) {
        for (size_t x = 0; x < window->columns.count; x++) {
            *next++ = grid_letter(grid, (Point){window->columns.items[x], window->rows.items[y]});
        }
    }
    return next != NULL;
}

/* Gives up the junction or the link that a cell was part of. */
static void drop_owner(NetworkPatch *patch, int cell) {
    int slot = patch->old->cell_slots[cell];
    if (slot_junction(patch->old, slot) != NONE) {
        patch->junctions[slot_junction(patch->old, slot)] = NONE;
    } else if (slot != NONE) {
        patch->links[slot_link(patch->old, slot)] = NONE;
    }
}

/* Takes over what the survey of the window has found within `area`. */
static void paste(const Topology *topology, const Topology *part, const Window *window, Area area) {
    const Grid *grid = topology->grid;
    for (Point in = {0, 0}; in.y < window->grid.height; in.y++) {
        bool has_row = span_has(rows_of(grid, area), window->rows.items[in.y]);
        for (in.x = 0; has_row && in.x < window->grid.width; in.x++) {
            Point at = {window->columns.items[in.x], window->rows.items[in.y]};
            if (span_has(columns_of(grid, area), at.x)) {
                int from = grid_cell(&window->grid, in);
                int cell = grid_cell(grid, at);
                topology->network->headings[cell] = part->network->headings[from];
                topology->network->entrances[cell] = part->network->entrances[from];
                topology->shared[cell] = part->shared[from];
                topology_note(topology, cell);
                drop_owner(topology->patch, cell);
            }
        }
    }
}

static bool survey_near_edit(const Topology *topology) {
    const Grid *grid = topology->grid;
    Area edit = grown_past_zebras(grid, area_grown(topology->patch->edit, 1));
    Area affected = area_grown(edit, REACH);
    Window window = {0};
    Network scratch = {0};
    Topology part = {0};
    bool ok = cut_out(grid, grown_past_zebras(grid, area_grown(affected, REACH)), &window) &&
              topology_create(&part, &scratch, &window.grid, topology->rules);
    if (ok) {
        topology_survey(&part);
        paste(topology, &part, &window, affected);
    }
    topology_destroy(&part);
    network_destroy(&scratch);
    grid_destroy(&window.grid);
    ARRAY_FREE(&window.columns);
    ARRAY_FREE(&window.rows);
    return ok;
}

static void note_slots(const Topology *topology, int first, int count) {
    for (int slot = first; slot < first + count; slot++) {
        topology_note(topology, slot_cell(topology->patch->old, slot));
    }
}

/* A kept link is found from the junction that it leads to, and a kept junction by its first cell.
 * A junction's paths depend on all its links, so it goes with any of them. */
static void note_old_roads(const Topology *topology) {
    NetworkPatch *patch = topology->patch;
    const Network *old = patch->old;
    for (size_t i = 0; i < old->links.count; i++) {
        const Link *link = &old->links.items[i];
        if (patch->links[i] == NONE || link->to == NONE) {
            note_slots(topology, link->first, link->length);
        }
        if (patch->links[i] == NONE && link->from != NONE) {
            patch->junctions[link->from] = NONE;
        }
        if (patch->links[i] == NONE && link->to != NONE) {
            patch->junctions[link->to] = NONE;
        }
    }
    for (size_t i = 0; i < old->junctions.count; i++) {
        const Junction *junction = &old->junctions.items[i];
        note_slots(topology, junction->first, patch->junctions[i] == NONE ? junction->size : 1);
    }
    for (size_t i = 0; i < old->flaws.count; i++) {
        topology_note(topology, old->flaws.items[i].cell);
    }
}

bool topology_patch(Topology *topology, NetworkPatch *patch) {
    const Network *old = patch->old;
    Network *network = topology->network;
    topology->patch = patch;
    patch->junctions = calloc(old->junctions.count + 1, sizeof(int));
    patch->links = calloc(old->links.count + 1, sizeof(int));
    memcpy(network->headings, old->headings, (size_t)grid_size(topology->grid));
    memcpy(network->entrances, old->entrances, (size_t)grid_size(topology->grid));
    for (int slot = 0; slot < old->junction_slots; slot++) {
        topology->shared[slot_cell(old, slot)] = true;
    }
    if (!patch->junctions || !patch->links || !survey_near_edit(topology)) {
        return false;
    }
    note_old_roads(topology);
    /* Arrays that grow step by step would be copied several times. */
    return ARRAY_RESERVE(&network->slots, old->slots.capacity) &&
           ARRAY_RESERVE(&network->links, old->links.capacity) &&
           ARRAY_RESERVE(&network->paths, old->paths.capacity) &&
           ARRAY_RESERVE(&network->steps, old->steps.capacity);
}

void patch_destroy(NetworkPatch *patch) {
    free(patch->junctions);
    free(patch->links);
}
