/* Sliders for the main settings, for the params of scripts, and for the lights of one junction. */
#include "base/text.h"
#include "view/ui.h"
#include "view/world/map_view.h"
#include "view/world/panel/panel.h"
#include "view/world/panel/params.h"
#include "view/world/panel/setting_words.h"
#include "view/world/terrain/terrain.h"
#include "world/editing/editing.h"
#include "world/streetmap/demand.h"

/* A slider can be grabbed anywhere in its row, and SLIDER_REACH beyond the ends. */
static const float ROW = 46;
static const float TIGHT_ROW = 34;
static const float GROUP_GAP = 6;
static const float THUMB_RADIUS = 8;

/* The caption, the choices and the range come from the table of settings. */
typedef struct Slider {
    SectionKind kind;
    SettingId id;
    double step;
    bool of_junction;
} Slider;

static const Slider sliders[] = {
    {SECTION_CARS, SETTING_COUNT, 1, false},      {SECTION_CARS, SETTING_MAX_SPEED, 1, false},
    {SECTION_CARS, SETTING_DAWDLE, 0.05, false},  {SECTION_CARS, SETTING_TURN, 0.05, false},
    {SECTION_CARS, SETTING_INFLOW, 0.02, false},  {SECTION_LIGHTS, SETTING_CONTROL, 1, false},
    {SECTION_LIGHTS, SETTING_GREEN, 1, false},    {SECTION_BUSES, SETTING_COUNT, 1, false},
    {SECTION_BUSES, SETTING_HOLD, 5, false},      {SECTION_PEOPLE, SETTING_COUNT, 1, false},
    {SECTION_PEOPLE, SETTING_SPEED, 0.05, false}, {SECTION_LIGHTS, SETTING_CONTROL, 1, true},
    {SECTION_LIGHTS, SETTING_GREEN_NS, 1, true},  {SECTION_LIGHTS, SETTING_GREEN_EW, 1, true},
    {SECTION_LIGHTS, SETTING_OFFSET, 1, true},    {SECTION_TRIPS, SETTING_RATE, 0.01, false},
};

/* The numbers of the params' sliders follow those of the table, whose last is for a street map. */
enum { FIRST_PARAM = COUNT_OF(sliders), BUSYNESS = FIRST_PARAM - 1 };

/* The last section that is for this junction alone, or NULL. */
static const Section *own_section(const World *world, int cell) {
    const Section *found = NULL;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        if (section->kind == SECTION_LIGHTS && section->label[0] &&
            section_has(section, SETTING_AT) &&
            query_signal(world, query_junction_cell_at(world, section->at)).cell ==
                query_signal(world, cell).cell) {
            found = section;
        }
    }
    return found;
}

static double junction_value(const World *world, SettingId id, int cell) {
    SignalInfo signal = query_signal(world, cell);
    if (id == SETTING_OFFSET) {
        /* From the settings, because a policy may have shifted the signal's own offset. */
        return world_lights_section(world, cell, id)->offset;
    }
    return id == SETTING_CONTROL    ? signal.control
           : id == SETTING_GREEN_NS ? signal.green_ns
                                    : signal.green_ew;
}

static const Section *shown_section(const World *world, const Slider *slider) {
    if (slider->kind == SECTION_TRIPS) {
        return scenario_is_street_map(&world->scenario)
                   ? scenario_find_section(&world->scenario, SECTION_TRIPS, "everyday")
                   : NULL;
    }
    return slider->kind == SECTION_LIGHTS
               ? world_lights_section(world, NONE, slider->id)
               : scenario_find_section(&world->scenario, slider->kind, NULL);
}

static double value_of(const World *world, const Slider *slider, int cell) {
    if (slider->of_junction) {
        return junction_value(world, slider->id, cell);
    }
    if (slider->id == SETTING_COUNT) {
        return population_count(world, slider->kind);
    }
    return section_number(shown_section(world, slider), slider->id);
}

static double lowest(const Slider *slider) {
    return MAX(settings[slider->id].low, 0);
}

static double highest(const World *world, const Slider *slider) {
    const Setting *setting = &settings[slider->id];
    int roads = query_roads(world).cells;
    int words = 0;
    while (setting->choice && setting->choice(words)) {
        words++;
    }
    if (slider->id == SETTING_RATE) {
        return MIN(4 * street_map_usual_rate(&world->scenario.streets), setting->high);
    }
    if (slider->id == SETTING_COUNT) {
        int room = slider->kind == SECTION_CARS    ? roads * 4 / 5
                   : slider->kind == SECTION_BUSES ? roads / 20
                                                   : (grid_size(&world->scenario.grid) - roads) / 3;
        return MAX(room, 1);
    }
    return words ? words - 1 : setting->usual > 0 ? setting->usual : setting->high;
}

/* Only what can make a difference on this map is shown. */
static bool is_relevant(const World *world, const Slider *slider) {
    const Section *section = shown_section(world, slider);
    RoadInfo roads = query_roads(world);
    bool on_streets = scenario_is_street_map(&world->scenario);
    if (slider->kind == SECTION_PEOPLE ? on_streets : roads.cells == 0) {
        return false;
    }
    if (on_streets && !section) {
        return false;
    }
    if (slider->id == SETTING_COUNT || !section) {
        return slider->id == SETTING_COUNT;
    }
    return (slider->id != SETTING_TURN || roads.junctions > 0) &&
           (slider->id != SETTING_INFLOW || roads.has_inlets) &&
           (slider->id != SETTING_HOLD || section_has(section, SETTING_STOPS)) &&
           (slider->id != SETTING_DAWDLE || !section->program) &&
           (slider->kind != SECTION_LIGHTS || (roads.has_lights && !section->program));
}

void slider_draw_track(Ui *ui, Rect hotspot, double share, bool lit) {
    Rect track = rect_around(rect_center(hotspot), hotspot.w - 2 * THUMB_RADIUS, 4);
    draw_rounded(&ui->canvas, track, 2, COLOR_RULE);
    track.w *= (float)CLAMP(share, 0, 1);
    draw_rounded(&ui->canvas, track, 2, COLOR_ACCENT);
    draw_circle(&ui->canvas, (Vec){track.x + track.w, track.y + 2},
                lit ? THUMB_RADIUS : THUMB_RADIUS - 1, COLOR_ACCENT);
}

double slider_share_at(Rect hotspot, Vec point) {
    Rect track = rect_inset(hotspot, THUMB_RADIUS, 0);
    return CLAMP((point.x - track.x) / MAX(track.w, 1), 0, 1);
}

void slider_draw_row(Ui *ui, Rect rect, Action action, bool held, TextStyle style,
                     const char *caption, const char *value, double share) {
    bool lit = ui_hotspot(ui, rect_inset(rect, -SLIDER_REACH, 0), action) || held;
    Rect words = cut_top(&rect, 18);
    cut_right(&words,
              6 + label(ui, words,
                        TEXT_STYLE(TEXT_SMALL + 1, COLOR_INK, .bold = true, .align = ALIGN_RIGHT),
                        value));
    label(ui, words, style, caption);
    slider_draw_track(ui, cut_top(&rect, 16), share, lit);
}

static void draw_slider(Ui *ui, Rect rect, const World *world, int number, int cell,
                        SliderDrag drag) {
    const Slider *slider = &sliders[number];
    bool held = drag.held && drag.slider == number;
    double value = held ? drag.value : value_of(world, slider, cell);
    char text[WORDS_SIZE];
    bool starts_group =
        slider->id == SETTING_COUNT || slider->id == SETTING_CONTROL || number == BUSYNESS;
    slider_draw_row(
        ui, rect, (Action){WORLD_SLIDER, number}, held,
        TEXT_STYLE(TEXT_SMALL + 1, starts_group ? COLOR_INK : COLOR_FAINT, .bold = starts_group),
        number == BUSYNESS                     ? tr("How busy")
        : starts_group && !slider->of_junction ? section_kind_caption(slider->kind)
                                               : setting_caption(slider->id),
        setting_show_number(&world->scenario, slider->id, value, text),
        (value - lowest(slider)) / (highest(world, slider) - lowest(slider)));
}

static void draw_params(Ui *ui, Rect *rest, const World *world, SliderDrag drag) {
    const char *script = NULL;
    ParamInfo param;
    for (int i = 0; i < MAX_OFFERED_PARAMS && param_at(&world->scenario, i, &param); i++) {
        bool held = drag.held && drag.slider == FIRST_PARAM + i;
        double value = held ? drag.value : param.value;
        char text[WORDS_SIZE];
        if (param.script != script) {
            cut_top(rest, GROUP_GAP);
            label_format(ui, cut_top(rest, 20), TEXT_STYLE(TEXT_SMALL + 1, COLOR_INK, .bold = true),
                         "%s: %s", tr("Script"), param.script);
            script = param.script;
        }
        slider_draw_row(ui, cut_top(rest, TIGHT_ROW + 4), (Action){WORLD_SLIDER, FIRST_PARAM + i},
                        held, NOTE_STYLE, param.name, text_format(text, sizeof text, "%.0f", value),
                        (value - param.low) / (param.high - param.low));
    }
}

void sliders_draw_busyness(Ui *ui, Rect *rest, const World *world, SliderDrag drag) {
    if (is_relevant(world, &sliders[BUSYNESS])) {
        cut_top(rest, GROUP_GAP);
        draw_slider(ui, cut_top(rest, TIGHT_ROW + 4), world, BUSYNESS, NONE, drag);
    }
}

void sliders_draw_page(Ui *ui, Rect rect, const World *world, SliderDrag drag) {
    int shown[COUNT_OF(sliders)];
    int count = 0;
    widget_button(ui, cut_bottom(&rect, 30), tr("More in Groups"), false,
                  (Action){ACTION_PAGE, PAGE_GROUPS});
    cut_bottom(&rect, 4);
    for (int i = 0; i < BUSYNESS; i++) {
        if (!sliders[i].of_junction && is_relevant(world, &sliders[i])) {
            shown[count++] = i;
        }
    }
    /* The pane takes in the sliders' reach, and its scroll bar lies beyond that. */
    Rect rest =
        pane_begin(ui, PANE_SLIDERS,
                   (Rect){rect.x - SLIDER_REACH, rect.y, rect.w + 2 * SLIDER_REACH + 3, rect.h});
    rest.x = rect.x;
    rest.w = rect.w;
    sliders_draw_busyness(ui, &rest, world, drag);
    draw_params(ui, &rest, world, drag);
    float row = CLAMP((rect.h - 4 * GROUP_GAP) / (float)MAX(count, 1), TIGHT_ROW, ROW);
    for (int i = 0; i < count; i++) {
        bool starts_group = i == 0 || sliders[shown[i]].kind != sliders[shown[i - 1]].kind;
        cut_top(&rest, starts_group ? GROUP_GAP : 0);
        draw_slider(ui, cut_top(&rest, row), world, shown[i], NONE, drag);
    }
    const char *hint = tr("Click a junction with lights to switch it or to time it alone.");
    TextStyle style = NOTE_STYLE;
    if (query_roads(world).has_lights &&
        rest.y + paragraph_height(ui, rest.w, style, hint) < rect.y + rect.h) {
        paragraph(ui, rest, style, hint);
    }
    pane_end(ui, rest);
}

Vec junction_middle(const World *world, int cell) {
    int size = query_signal(world, cell).size;
    Vec middle = {0, 0};
    for (int i = 0; i < size; i++) {
        middle = vec_along(middle, road_center(world, query_junction_cell(world, cell, i)),
                           1 / (float)size);
    }
    return middle;
}

void sliders_draw_junction(Ui *ui, const Camera *camera, const World *world, int cell,
                           SliderDrag drag) {
    if (query_signal(world, cell).cell == NONE) {
        return;
    }
    Vec at = camera_to_screen(camera, junction_middle(world, cell));
    selection_draw_ring(ui, camera, at, 4.5F * camera->cell);
    bool is_timed = !query_junction_script(world, cell).program; /* else no slider would count */
    Rect title;
    Rect card = selection_draw_card(ui, camera, at, is_timed ? 84 + 4 * ROW : 84, &title);
    Point place = query_cell(world, cell).at;
    label_format(ui, title, TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true), tr("Lights at %d,%d"),
                 place.x, place.y);
    widget_button(ui, cut_bottom(&card, 28), ui_keyed(ui, tr("Switch now (x)")), false,
                  (Action){WORLD_SWITCH, 0});
    for (int i = 0; i < (int)COUNT_OF(sliders); i++) {
        if (sliders[i].of_junction && is_timed) {
            draw_slider(ui, cut_top(&card, ROW), world, i, cell, drag);
        }
    }
}

SliderDrag slider_drag_at(const World *world, Hotspot hotspot, Vec point) {
    int number = hotspot.action.value;
    ParamInfo range = {.step = 1};
    if (number < FIRST_PARAM) {
        const Slider *slider = &sliders[number];
        range = (ParamInfo){
            .low = lowest(slider), .high = highest(world, slider), .step = slider->step};
    } else {
        param_at(&world->scenario, number - FIRST_PARAM, &range);
    }
    double span = slider_share_at(rect_inset(hotspot.rect, SLIDER_REACH, 0), point) *
                  (range.high - range.low);
    return (SliderDrag){true, number, range.low + round(span / range.step) * range.step};
}

static void param_command(const World *world, SliderDrag drag, char *command, size_t size) {
    ParamInfo param;
    *command = '\0';
    if (param_at(&world->scenario, drag.slider - FIRST_PARAM, &param) &&
        param.value != drag.value) {
        text_format(command, size, "set %s %.0f", param.key, drag.value);
    }
}

void slider_command(const World *world, SliderDrag drag, int cell, char *command, size_t size) {
    if (drag.slider >= FIRST_PARAM) {
        param_command(world, drag, command, size);
        return;
    }
    const Slider *slider = &sliders[drag.slider];
    const char *key = settings[slider->id].name;
    const char *value = setting_spell(slider->id, drag.value, (char[WORDS_SIZE]){0});
    bool shown =
        slider->of_junction ? query_signal(world, cell).cell != NONE : is_relevant(world, slider);
    if (!shown || fabs(value_of(world, slider, cell) - drag.value) < 1e-6) {
        *command = '\0';
    } else if (slider->of_junction) {
        char label[LABEL_SIZE];
        const Section *own = own_section(world, cell);
        scenario_junction_label(query_cell(world, cell).at, label);
        text_format(command, size, "set lights.%s.%s %s", own ? own->label : label, key, value);
    } else if (drag.slider == BUSYNESS) {
        text_format(command, size, "set trips.everyday.rate %s", value);
    } else if (slider->id == SETTING_COUNT) {
        text_format(command, size, "populate %s %s", section_names[slider->kind], value);
    } else {
        text_format(command, size, "set %s.%s %s", section_names[slider->kind], key, value);
    }
}
