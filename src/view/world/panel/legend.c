/* What the figures on the map mean, and how many there are. */
#include "base/text.h"
#include "view/ui.h"
#include "view/world/actors/actors.h"
#include "view/world/panel/panel.h"
#include "view/world/terrain/signs.h"

static const float ROW_HEIGHT = 23;
static const float ICON_CELL = 21;

static void add_signs(Legend *legend, const Section *zone) {
    legend->limit = legend->limit > 0 ? legend->limit : zone->speed_limit;
    legend->shown[ICON_LIMIT] = legend->limit > 0;
    legend->shown[ICON_CLOSURE] |= zone->closed;
    legend->shown[ICON_PRIORITY] |= zone->priority;
    legend->shown[ICON_BUS_LANE] |= zone->buses_only;
}

static void add_group(Legend *legend, const World *world, int number) {
    const Section *section = &world->scenario.sections.items[number];
    if (legend->group_count < MAX_LEGEND_GROUPS) {
        LegendGroup *group = &legend->groups[legend->group_count++];
        *group =
            (LegendGroup){"", section_has_cars(section), query_group_look(world, number).costume,
                          group_color(world, number), query_population(world, number)};
        text_format(group->label, sizeof group->label, "%s",
                    section->label[0] ? section->label : section->script);
    }
}

static bool is_on_the_map(const World *world, int row) {
    const Grid *grid = &world->scenario.grid;
    if (scenario_is_street_map(&world->scenario)) {
        return row == ICON_LIGHT ? query_roads(world).has_lights
                                 : row == ICON_STOP && world->scenario.streets.stops.count > 0;
    }
    static const char letters[ICON_PERSON] = {[ICON_LIGHT] = MAP_SIGNALS,
                                              [ICON_EXIT] = MAP_EXIT,
                                              [ICON_STOP] = MAP_STOP,
                                              [ICON_STAIRS] = MAP_STAIRS};
    bool found = letters[row] && grid_find(grid, letters[row], 0) != NONE;
    for (Direction up = EAST; row == ICON_STAIRS_UP && up <= NORTH; up++) {
        found |= grid_find(grid, stairs_letter(up), 0) != NONE;
    }
    return found;
}

void legend_update(Legend *legend, const World *world) {
    const Scenario *scenario = &world->scenario;
    Legend old = *legend;
    *legend = (Legend){.map_fingerprint = scenario->map_fingerprint};
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        legend->has_vehicles |= section_is_fleet(section) && query_roads(world).cells > 0;
        if (section->kind == SECTION_ZONE) {
            add_signs(legend, section);
        } else if (section_has_actors(section) && section->program) {
            add_group(legend, world, (int)i);
        } else if (section_has_actors(section)) {
            int row = section->kind == SECTION_PEOPLE ? ICON_PERSON + section->behavior
                      : section_has_cars(section)     ? ICON_CAR
                                                      : ICON_BUS;
            legend->counts[row] += query_population(world, (int)i);
            legend->shown[row] = section->kind == SECTION_PEOPLE || query_roads(world).cells > 0;
        }
    }
    for (int row = ICON_LIGHT; row < ICON_PERSON; row++) {
        legend->shown[row] = old.map_fingerprint == legend->map_fingerprint
                                 ? old.shown[row]
                                 : is_on_the_map(world, row);
    }
}

void legend_draw_icon(const Canvas *canvas, int row) {
    Vec center = {0, 0};
    if (row == ICON_CAR) {
        vehicle_draw_sample(canvas, center, SECTION_CARS);
    } else if (row == ICON_BUS) {
        Canvas smaller = canvas_zoomed(canvas, center, 0.66F);
        vehicle_draw_sample(&smaller, center, SECTION_BUSES);
    } else if (row == ICON_LIGHT) {
        signal_draw_head(canvas, center, LIGHT_RED);
    } else if (row == ICON_EXIT) {
        exit_draw(canvas, center);
    } else if (row == ICON_STAIRS || row == ICON_STAIRS_UP) {
        stairs_draw(canvas, center, EAST, row == ICON_STAIRS_UP);
    } else if (row == ICON_STOP) {
        stop_draw(canvas, center, (Vec){0, 1});
    } else {
        person_draw_sample(canvas, center, row - ICON_PERSON);
    }
}

static const char *row_name(int row) {
    if (row >= ICON_PERSON) {
        const Behavior *behavior = behaviors[row - ICON_PERSON];
        return tr(behavior->count_label ? behavior->count_label : behavior->label);
    }
    const char *names[ICON_PERSON] = {
        [ICON_CAR] = tr("Cars"),         [ICON_BUS] = tr("Buses"),
        [ICON_LIGHT] = tr("Lights"),     [ICON_EXIT] = tr("Exit"),
        [ICON_STAIRS] = tr("Stairs"),    [ICON_STAIRS_UP] = tr("Upstairs"),
        [ICON_STOP] = tr("Bus stop"),    [ICON_LIMIT] = tr("Speed limit"),
        [ICON_CLOSURE] = tr("Closure"),  [ICON_PRIORITY] = tr("Priority road"),
        [ICON_BUS_LANE] = tr("Bus lane")};
    return names[row];
}

float legend_height(const Legend *legend) {
    int rows = legend->group_count;
    for (int row = 0; row < LEGEND_ROWS; row++) {
        rows += legend->shown[row];
    }
    return ROW_HEIGHT * ceilf((float)rows / 2);
}

/* If room is short the name is cut, not the number, which would then mislead. */
static void draw_words(Ui *ui, Rect rect, const Legend *legend, int row) {
    TextStyle faint = NOTE_STYLE;
    const LegendGroup *group = row >= LEGEND_ROWS ? &legend->groups[row - LEGEND_ROWS] : NULL;
    size_t count = group ? group->count : legend->counts[row];
    char number[24] = "";
    if (row <= ICON_BUS || row >= ICON_PERSON) {
        text_format(number, sizeof number, count < 10000 ? " %zu" : " %zuk",
                    count < 10000 ? count : (count + 500) / 1000);
    }
    Rect name = rect;
    cut_right(&name, label_width(ui, faint, number));
    cut_left(&rect, label(ui, name, TEXT_STYLE(TEXT_SMALL + 1, COLOR_INK),
                          group ? tr_data(group->label) : row_name(row)));
    label(ui, rect, faint, number);
}

void legend_draw(Ui *ui, Rect rect, const Legend *legend) {
    bool plain_cars = false; /* as on the map, where some have a script */
    for (int i = 0; i < legend->group_count; i++) {
        plain_cars |= legend->groups[i].is_cars;
    }
    Rect line = {0};
    for (int row = 0, place = 0; row < LEGEND_ROWS + legend->group_count; row++) {
        if (row < LEGEND_ROWS && !legend->shown[row]) {
            continue;
        }
        line = place++ % 2 ? line : cut_top(&rect, ROW_HEIGHT);
        Rect entry = cut_left(&line, rect.w / 2);
        Vec center = rect_center(cut_left(&entry, 26));
        Canvas icon = canvas_zoomed(&ui->canvas, center, ICON_CELL);
        const LegendGroup *group = row < LEGEND_ROWS ? NULL : &legend->groups[row - LEGEND_ROWS];
        if (row == ICON_CAR && plain_cars) {
            car_draw_sample(&icon, (Vec){0, 0}, COLOR_PAPER);
        } else if (row >= ICON_LIMIT && row <= ICON_BUS_LANE) {
            static const SignKind signs[] = {SIGN_LIMIT, SIGN_NO_ENTRY, SIGN_PRIORITY,
                                             SIGN_BUS_LANE};
            sign_draw(ui, signs[row - ICON_LIMIT], center, 9.5F, legend->limit);
        } else if (!group) {
            legend_draw_icon(&icon, row);
        } else if (group->is_cars) {
            car_draw_sample(&icon, (Vec){0, 0}, group->color);
        } else {
            group_draw_sample(&icon, (Vec){0, 0}, group->costume, group->color);
        }
        cut_left(&entry, 4);
        draw_words(ui, entry, legend, row);
    }
}
