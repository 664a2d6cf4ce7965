/* Draws the list of sections, or the settings of one. */
#include "app/pages/groups/groups_page.h"

#include "view/world/panel/panel.h"
#include "view/world/places.h"
#include "view/world/terrain/signs.h"

static const float CONTROL = 28;
static const float GAP = 4;
static const float ENTRY = 48;

/* SECTION_KINDS stands for a script. */
static void draw_picture(Ui *ui, Rect rect, SectionKind kind, int behavior) {
    Canvas cell = canvas_zoomed(&ui->canvas, rect_center(rect), 22);
    Vec middle = {0, 0};
    if (kind == SECTION_KINDS) {
        cell = canvas_zoomed(&ui->canvas, rect_center(rect), 1);
        pictogram_source(&cell, COLOR_PURPLE);
    } else if (kind == SECTION_PEOPLE) {
        legend_draw_icon(&cell, ICON_PERSON + behavior);
    } else if (kind == SECTION_CARS || kind == SECTION_BUSES) {
        legend_draw_icon(&cell, kind == SECTION_CARS ? ICON_CAR : ICON_BUS);
    } else if (kind == SECTION_LIGHTS || kind == SECTION_EXIT) {
        legend_draw_icon(&cell, kind == SECTION_LIGHTS ? ICON_LIGHT : ICON_EXIT);
    } else if (kind == SECTION_PLACE) {
        cell = canvas_zoomed(&ui->canvas, rect_center(rect), 1);
        pictogram_pin(&cell, COLOR_ORANGE);
    } else if (kind == SECTION_TRIPS) {
        cell = canvas_zoomed(&ui->canvas, rect_center(rect), 0.6F);
        trip_draw_arrow(&cell, (Vec){-16, 8}, (Vec){16, -10}, COLOR_ORANGE);
    } else if (kind == SECTION_ZONE) {
        sign_draw(ui, SIGN_LIMIT, rect_center(rect), 11, 30);
    } else if (kind == SECTION_CHALLENGE) {
        draw_star(&cell, middle, 0.5F, COLOR_YELLOW);
    } else if (kind == SECTION_DETECTOR) {
        draw_outline(&cell, rect_around(middle, 0.8F, 0.8F), 0.4F, 0.1F, COLOR_PURPLE);
        draw_circle(&cell, middle, 0.16F, COLOR_PURPLE);
    } else if (kind == SECTION_LABEL) {
        label(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_FAINT, .bold = true, .align = ALIGN_CENTER),
              tr("Aa"));
    } else {
        draw_rounded(&cell, rect_around(middle, 0.9F, 0.9F), 0.18F, COLOR_GREEN);
        draw_rect(&cell, rect_around(middle, 0.9F, 0.18F), COLOR_PAPER);
        draw_rect(&cell, rect_around(middle, 0.18F, 0.9F), COLOR_PAPER);
    }
}

/* A number, a choice or a place, in words. */
static const char *describe(const World *world, const Section *section, SettingId id,
                            char out[WORDS_SIZE]) {
    const void *field = (const char *)section + settings[id].offset;
    const Point *point = field;
    const Area *area = field;
    const PointList *list = field;
    double meters = scenario_world(&world->scenario)->cell_meters;
    SettingType type = settings[id].type;
    if (setting_is_number(id) || type == TYPE_CHOICE) {
        double number = key_number(world, section, id);
        return isnan(number) ? "–" : setting_show_number(&world->scenario, id, number, out);
    }
    if (!section_has(section, id)) {
        return type == TYPE_AREA && !section_has(section, SETTING_AT) ? tr("The whole map") : "–";
    }
    if (type == TYPE_AREA) {
        return tr_format(out, WORDS_SIZE, "%.5g × %.5g m",
                         (area->high.x - area->low.x + 1) * meters,
                         (area->high.y - area->low.y + 1) * meters);
    }
    return type == TYPE_POINT   ? tr_format(out, WORDS_SIZE, tr("Cell: %d,%d"), point->x, point->y)
           : type == TYPE_CELLS ? tr_format(out, WORDS_SIZE, tr("Picked: %d"),
                                            (int)((const PointArray *)field)->count)
           : list->all          ? tr("All stops")
                                : tr_format(out, WORDS_SIZE, tr("Picked: %d"), list->count);
}

/* One line about a section. The caller frees it. */
static Buffer summarize(const World *world, int index) {
    static const SettingId summarized[] = {SETTING_BEHAVIOR, SETTING_SPEED, SETTING_MAX_SPEED,
                                           SETTING_CONTROL,  SETTING_KIND,  SETTING_INFLOW,
                                           SETTING_GREEN,    SETTING_AT};
    const Section *section = &world->scenario.sections.items[index];
    const char *text = section->text ? section->text : section->task;
    char words[WORDS_SIZE];
    Buffer line = {0};
    if (*street_section_summary(&world->scenario, section, words)) {
        if (section->kind == SECTION_TRIPS) {
            buffer_print(&line, "%s · ", trips_caption(section, (char[WORDS_SIZE]){0}));
        }
        buffer_print(&line, "%s", words);
        return line;
    }
    if (section->kind == SECTION_WORLD) {
        buffer_print(&line, "%s × ", describe(world, section, SETTING_WIDTH, words));
        buffer_print(&line, "%s", describe(world, section, SETTING_HEIGHT, words));
    } else if (section_has_actors(section)) {
        buffer_print(&line, "%zu", query_population(world, index));
    } else if (text) {
        buffer_print(&line, "%s", tr_data(text));
    } else if (section_has(section, SETTING_AREA)) {
        buffer_print(&line, "%s", describe(world, section, SETTING_AREA, words));
    }
    for (size_t i = 0; i < COUNT_OF(summarized); i++) {
        SettingId id = summarized[i];
        bool is_blank = (id == SETTING_INFLOW && section->inflow == 0) ||
                        (id == SETTING_AT && !section_has(section, id));
        if (setting_belongs(id, section->kind) && !is_blank && !key_is_idle(world, section, id)) {
            buffer_print(&line, "%s%s", line.length ? " · " : "",
                         describe(world, section, id, words));
        }
    }
    if (section->program) {
        buffer_print(&line, "%s%s: %s", line.length ? " · " : "", tr("Script"), section->script);
    } else if (section->leader != NONE) {
        buffer_print(&line, " · %s",
                     section_caption(&world->scenario.sections.items[section->leader], words));
    } else if (section->exit != NONE) {
        buffer_print(&line, " · %s: %s", section_kind_caption(SECTION_EXIT), section->exit_label);
    }
    return line;
}

/* Frees `line`. */
static void draw_entry_words(Ui *ui, Rect rect, const char *name, Buffer line) {
    draw_chevron(&ui->canvas, rect_center(cut_right(&rect, 24)), (Vec){1, 0}, 5, 1.8F, COLOR_FAINT);
    rect = rect_inset(rect, 0, 5);
    label(ui, cut_top(&rect, 20), TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true), name);
    label(ui, rect, NOTE_STYLE, buffer_text(&line));
    buffer_free(&line);
}

static void draw_entry(Ui *ui, Rect rect, const World *world, int index) {
    const Section *section = &world->scenario.sections.items[index];
    char name[WORDS_SIZE];
    widget_button(ui, rect, "", false, (Action){GROUPS_SHOW, index});
    draw_picture(ui, cut_left(&rect, ENTRY), section->kind, section->behavior);
    draw_entry_words(ui, rect, section_caption(section, name), summarize(world, index));
}

/* The caller frees it. */
static Buffer list_users(const Scenario *scenario, const Script *script) {
    char name[WORDS_SIZE];
    Buffer line = {0};
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->program && section->program == script->programs[section->kind]) {
            buffer_print(&line, "%s%s", line.length ? " · " : "", section_caption(section, name));
        }
    }
    buffer_print(&line, "%s", line.length ? "" : tr("Nobody uses it."));
    return line;
}

static void draw_script_entry(Ui *ui, Rect rect, const Scenario *scenario, int index) {
    const Script *script = &scenario->scripts.items[index];
    char name[WORDS_SIZE];
    widget_button(ui, rect, "", false, (Action){GROUPS_SHOW_SCRIPT, index});
    draw_picture(ui, cut_left(&rect, ENTRY), SECTION_KINDS, 0);
    draw_entry_words(ui, rect, text_format(name, sizeof name, "%s: %s", tr("Script"), script->name),
                     list_users(scenario, script));
}

/* The place for the next of several buttons that stand in rows. */
static Rect next_in_grid(Rect *rest, Rect *row, int number, int columns, float height) {
    if (number % columns == 0) {
        *row = cut_top(rest, height);
        cut_top(rest, GAP);
    }
    Rect place = cut_left(row, (rest->w + GAP) / (float)columns - GAP);
    cut_left(row, GAP);
    return place;
}

static void draw_list(const Page *page, Ui *ui, Rect *rest) {
    const Groups *groups = page->data;
    const World *world = &groups->start->world;
    const Scenario *scenario = &world->scenario;
    for (int i = 0; i < (int)scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind == SECTION_LIGHTS && section->line == NO_LINE &&
            !query_roads(world).has_lights) {
            continue;
        }
        Rect rect = cut_top(rest, ENTRY);
        cut_top(rest, GAP);
        /* A town may have more sections than a picture has room for hotspots. */
        if (fabsf(rect.y - ui->open_pane->rect.y) < 100 * ENTRY) {
            draw_entry(ui, rect, world, i);
        }
    }
    for (int i = 0; i < (int)scenario->scripts.count; i++) {
        draw_script_entry(ui, cut_top(rest, ENTRY), scenario, i);
        cut_top(rest, GAP);
    }
    cut_top(rest, 8);
    widget_heading(ui, rest, tr("ADD"));
    Rect row = {0};
    int number = 0;
    for (SectionKind kind = 0; kind < SECTION_KINDS; kind++) {
        bool needs_grid =
            kind == SECTION_PEOPLE || kind == SECTION_EXIT || kind == SECTION_CHALLENGE;
        if (kind == SECTION_GENERATE || (needs_grid && scenario_is_street_map(scenario)) ||
            kind == SECTION_MAYOR ||
            (section_kind_is_single(kind) && scenario_find_section(scenario, kind, NULL))) {
            continue;
        }
        Rect rect = next_in_grid(rest, &row, number++, 2, 34);
        bool waits = page->takes_map && groups->kind == kind;
        widget_button(ui, rect, "", waits, (Action){GROUPS_ADD, (int)kind});
        draw_picture(ui, cut_left(&rect, ENTRY), kind, 0);
        label(ui, rect, TEXT_STYLE(TEXT_BODY, waits ? COLOR_WHITE : COLOR_INK, .bold = true),
              section_kind_caption(kind));
    }
    Rect rect = next_in_grid(rest, &row, number, 2, 34);
    widget_button(ui, rect, "", false, (Action){ACTION_PAGE, PAGE_ACTOR});
    draw_picture(ui, cut_left(&rect, ENTRY), SECTION_KINDS, 0);
    label(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true), tr("New actor"));
}

/* All fields but the one that is being typed in only show their text. */
static void draw_field(const Page *page, Ui *ui, Rect rect, int id, const char *text,
                       const char *hint) {
    const Groups *groups = page->data;
    bool focused = page->focus && (int)groups->active == id;
    TextField shown = {0};
    buffer_print(&shown.text, "%s", text);
    text_field_draw(focused ? &groups->field : &shown, ui, rect, hint, focused,
                    (Action){GROUPS_TYPE, id});
    buffer_free(&shown.text);
}

static void draw_number(const Page *page, Ui *ui, Rect row, const Section *section, SettingId id) {
    const Groups *groups = page->data;
    const World *world = &groups->start->world;
    bool held = groups->sliding && groups->active == id;
    double value = held ? groups->slid : key_number(world, section, id);
    KeyRange range = key_range(world, section, id);
    char words[WORDS_SIZE];
    float width = id == SETTING_RATE ? 150 : 116; /* its unit is long */
    widget_button(ui, cut_right(&row, CONTROL), "+", false, (Action){GROUPS_MORE, (int)id});
    draw_field(page, ui, rect_inset(cut_right(&row, width), GAP, 0), (int)id,
               isnan(value) ? "" : setting_show_number(&world->scenario, id, value, words), "–");
    widget_button(ui, cut_right(&row, CONTROL), "−", false, (Action){GROUPS_LESS, (int)id});
    cut_right(&row, GAP);
    bool lit = ui_hotspot(ui, row, (Action){GROUPS_SLIDE, (int)id}) || held;
    slider_draw_track(ui, row, isnan(value) ? 0 : (value - range.low) / (range.high - range.low),
                      lit);
}

static void draw_place(const Page *page, Ui *ui, Rect row, const Section *section, SettingId id) {
    const Groups *groups = page->data;
    bool picking = page->takes_map && groups->active == id;
    char words[WORDS_SIZE];
    widget_button(ui, cut_right(&row, 116 + 2 * CONTROL), tr("Pick on the map"), picking,
                  (Action){picking ? GROUPS_DONE : GROUPS_PICK, (int)id});
    cut_right(&row, GAP);
    if (id == SETTING_STOPS) {
        widget_button(ui, row, tr("All stops"), section->stops.all, (Action){GROUPS_ALL, (int)id});
    } else {
        label(ui, row, TEXT_STYLE(TEXT_BODY, COLOR_INK),
              describe(&groups->start->world, section, id, words));
    }
}

static void draw_caption(Ui *ui, Rect line, const World *world, const Section *section,
                         SettingId id) {
    TextStyle aside = TEXT_STYLE(TEXT_SMALL, COLOR_FAINT, .align = ALIGN_RIGHT);
    if (key_is_idle(world, section, id)) {
        cut_right(&line, 6 + label(ui, line, aside, tr("no effect now")));
    } else if (settings[id].unit == UNIT_CELLS) {
        cut_right(&line, 6 + label_format(ui, line, aside, tr("Cells: %.0f"),
                                          key_number(world, section, id)));
    }
    label(ui, line, NOTE_STYLE, setting_caption(id));
}

static void draw_edit_button(Ui *ui, Rect *rest, int script) {
    widget_button(ui, cut_top(rest, CONTROL), tr("Edit the script"), false,
                  (Action){GROUPS_EDIT_SCRIPT, script});
    cut_top(rest, GAP);
}

static void draw_key(const Page *page, Ui *ui, Rect *rest, const Section *section, SettingId id) {
    const World *world = &((const Groups *)page->data)->start->world;
    SettingType type = settings[id].type;
    Rect body = *rest;
    Rect margin = cut_right(&body, CONTROL + GAP);
    draw_caption(ui, cut_top(&body, 19), world, section, id);
    if (key_can_be_unset(section, id)) {
        widget_button(ui, (Rect){margin.x + GAP, body.y, CONTROL, CONTROL}, "×", false,
                      (Action){GROUPS_DEFAULT, (int)id});
    }
    KeyOption options[MAX_OPTIONS];
    int count = key_options(world, section, id, options);
    int columns = id == SETTING_FIGURE ? 1 : type == TYPE_CHOICE && count % 3 == 0 ? 3 : 2;
    Rect row = {0};
    for (int i = 0; i < count; i++) {
        widget_button(ui, next_in_grid(&body, &row, i, columns, CONTROL), options[i].caption,
                      options[i].chosen, option_action(id, i));
    }
    for (int i = 0; id == SETTING_SCRIPT && i < count; i++) {
        if (options[i].chosen && options[i].index != NONE) {
            draw_edit_button(ui, &body, options[i].index);
        }
    }
    if (count == 0) {
        row = next_in_grid(&body, &row, 0, 1, CONTROL);
        if (setting_is_number(id)) {
            draw_number(page, ui, row, section, id);
        } else if (type == TYPE_TEXT || type == TYPE_LABEL || type == TYPE_SEED) {
            Buffer value = {0};
            section_print_value(&value, section, id);
            draw_field(page, ui, row, (int)id, tr_data(buffer_text(&value)), tr(settings[id].help));
            buffer_free(&value);
        } else {
            draw_place(page, ui, row, section, id);
        }
    }
    cut_top(rest, body.y - rest->y + 2);
}

/* The behavior goes first, since it decides which other keys count. Returns how many there are, and
 * only counts them if `rest` is NULL. */
static int draw_keys(const Page *page, Ui *ui, Rect *rest, const Section *section, bool folded) {
    const World *world = &((const Groups *)page->data)->start->world;
    int count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (SettingId id = 0; id < SETTING_IDS; id++) {
            bool goes_first =
                id == SETTING_BEHAVIOR || id == SETTING_SCRIPT || setting_behavior(section, id);
            if (key_is_offered(&world->scenario, section, id) && goes_first == (pass == 0) &&
                key_is_folded(world, section, id) == folded) {
                count++;
                if (rest) {
                    draw_key(page, ui, rest, section, id);
                }
            }
        }
    }
    return count;
}

static void draw_name(const Page *page, Ui *ui, Rect *rest, const char *name) {
    label(ui, cut_top(rest, 19), NOTE_STYLE, tr("Name"));
    Rect row = cut_top(rest, CONTROL);
    cut_right(&row, CONTROL + GAP);
    draw_field(page, ui, row, NAME_FIELD, name, NULL);
    cut_top(rest, GAP + 2);
}

static void draw_script(const Page *page, Ui *ui, Rect *rest, const Script *script) {
    const Scenario *scenario = groups_scenario(page->data);
    draw_name(page, ui, rest, script->name);
    cut_right(rest, CONTROL + GAP);
    draw_edit_button(ui, rest, (int)(script - scenario->scripts.items));
    Buffer users = list_users(scenario, script);
    panel_draw_note(ui, rest, buffer_text(&users));
    buffer_free(&users);
}

static void draw_settings(const Page *page, Ui *ui, Rect *rest, const Section *section) {
    const Groups *groups = page->data;
    if (!section_kind_is_single(section->kind) && section->line != NO_LINE) {
        draw_name(page, ui, rest, section->label);
    }
    draw_keys(page, ui, rest, section, false);
    if (draw_keys(page, ui, NULL, section, true) > 0) {
        cut_top(rest, 8);
        widget_button(ui, cut_top(rest, CONTROL),
                      groups->unfolded ? tr("Fewer settings") : tr("More settings"), false,
                      (Action){GROUPS_UNFOLD, 0});
        cut_top(rest, 8);
    }
    if (groups->unfolded) {
        draw_keys(page, ui, rest, section, true);
    }
}

/* Without a section it is that of a script. */
static void draw_header(Ui *ui, Rect row, const Section *section) {
    Rect back = cut_left(&row, 40);
    widget_button(ui, back, "", false, (Action){GROUPS_SHOW, NONE});
    draw_chevron(&ui->canvas, vec_add(rect_center(back), (Vec){-3, 0}), (Vec){-1, 0}, 6, 2,
                 COLOR_INK);
    if (!section || (section->kind != SECTION_WORLD && section->line != NO_LINE)) {
        widget_button_right(ui, &row, tr("Remove"), false, (Action){GROUPS_REMOVE, 0});
    }
    draw_picture(ui, cut_left(&row, ENTRY), section ? section->kind : SECTION_KINDS,
                 section ? section->behavior : 0);
    label(ui, row, TEXT_STYLE(TEXT_BODY + 1, COLOR_INK, .bold = true),
          section ? section_kind_caption(section->kind) : tr("Script"));
}

/* At the bottom, so that no control moves when it appears. */
static void draw_hint(Ui *ui, Rect *room, const Groups *groups) {
    const char *hint = groups_picking_hint(groups);
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_INK);
    Rect box = cut_bottom(room, paragraph_height(ui, room->w - 20, style, hint) + CONTROL + 25);
    cut_bottom(room, 6);
    draw_rounded(&ui->canvas, box, CONTROL_RADIUS, color_mix(COLOR_PAPER, COLOR_ACCENT, 0.22F));
    box = rect_inset(box, 10, 10);
    Rect row = cut_bottom(&box, CONTROL);
    SettingType type = settings[groups->active].type;
    widget_button_right(ui, &row,
                        type == TYPE_POINTS || type == TYPE_CELLS ? tr("Done") : tr("Cancel"), true,
                        (Action){GROUPS_DONE, 0});
    paragraph(ui, box, style, hint);
}

/* A half-built town may ask for what cannot be yet, such as more people than there is room for. */
static void draw_failure(Ui *ui, Rect *room, const Section *section, const Error *failure) {
    bool is_its_own = false;
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        is_its_own |= error_line(failure) > 0 && section->lines[id] == error_line(failure);
    }
    if (is_its_own) {
        Message words = failure->message;
        message_take_location(&words);
        const char *text = tr_message(&words);
        TextStyle style = TEXT_STYLE(TEXT_SMALL + 1, COLOR_RED);
        paragraph(ui, cut_bottom(room, paragraph_height(ui, room->w, style, text) + 1), style,
                  text);
        cut_bottom(room, 6);
    }
}

void groups_draw(const Page *page, Ui *ui, Rect room) {
    const Groups *groups = page->data;
    const Section *section = groups_section(groups);
    if (!groups->start) {
        paragraph(ui, room, TEXT_STYLE(TEXT_SMALL + 1, COLOR_RED),
                  tr_message(&groups->failure.message));
        return;
    }
    groups_draw_places(page, ui);
    if (page->takes_map) {
        draw_hint(ui, &room, groups);
    }
    if (section) {
        draw_failure(ui, &room, section, &groups->start->world.draft_error);
    }
    if (section || groups_script(groups)) {
        draw_header(ui, cut_top(&room, CONTROL), section);
        cut_top(&room, 8);
    }
    room.w += 12; /* the scroll bar lies in the margin */
    Rect rest = pane_begin(ui, PANE_GROUPS, room);
    if (section) {
        draw_settings(page, ui, &rest, section);
    } else if (groups_script(groups)) {
        draw_script(page, ui, &rest, groups_script(groups));
    } else {
        draw_list(page, ui, &rest);
    }
    pane_end(ui, rest);
}
