/* The page that adds a person, a car or a light with a script of its own. */
#include "app/pages/groups/groups_page.h"
#include "app/world/world_scene.h"

/* A line of a script. The words follow the code, translated: as a comment, or in quotes. */
typedef struct TemplateLine {
    const char *code, *words;
} TemplateLine;

static const TemplateLine walker[] = {{"# ", N_("Each person does this, again and again.")},
                                      {"param steps = 5   # ", N_("a slider under Adjust")},
                                      {"roll way = d4     # ", N_("east, south, west or north")},
                                      {"color way", NULL},
                                      {"for i = 1 to steps", NULL},
                                      {"    if not free(way)", NULL},
                                      {"        say \"", N_("Oops!")},
                                      {"        tally bumps   # ", N_("a curve under Plots")},
                                      {"        break", NULL},
                                      {"    end", NULL},
                                      {"    go way        # ", N_("this takes one frame")},
                                      {"end", NULL},
                                      {"wait              # ", N_("and so does this")},
                                      {0}};

static const TemplateLine driver[] = {{"# ", N_("Each driver does this in every frame.")},
                                      {"param margin = 2   # ", N_("a slider under Adjust")},
                                      {"if gap > speed + margin", NULL},
                                      {"    color green", NULL},
                                      {"    drive speed + 1   # ", N_("the road is clear")},
                                      {"else", NULL},
                                      {"    color orange", NULL},
                                      {"    tally careful     # ", N_("a curve under Plots")},
                                      {"    drive max(gap - margin, 1)", NULL},
                                      {"end", NULL},
                                      {0}};

static const TemplateLine signal[] = {{"# ", N_("Each junction does this, again and again.")},
                                      {"param patience = 8   # ", N_("a slider under Adjust")},
                                      {"wait", NULL},
                                      {"if green_for >= patience", NULL},
                                      {"    # ", N_("The longer queue gets green.")},
                                      {"    if queue(red, 8) > queue(green, 8)", NULL},
                                      {"        tally switches   # ", N_("a curve under Plots")},
                                      {"        say \"", N_("Your turn!")},
                                      {"        switch", NULL},
                                      {"    end", NULL},
                                      {"end", NULL},
                                      {0}};

typedef struct Template {
    SectionKind kind;
    Icon icon;
    const char *name, *title, *about;
    const TemplateLine *lines;
} Template;

static const Template templates[] = {
    {SECTION_PEOPLE, ICON_PERSON, "walker", N_("Person"),
     N_("Walks, looks around, talks and leaves marks."), walker},
    {SECTION_CARS, ICON_CAR, "driver", N_("Car"), N_("Chooses its speed by the gap ahead."),
     driver},
    {SECTION_LIGHTS, ICON_LIGHT, "signal", N_("Traffic light"),
     N_("Watches the queues, and decides when to switch."), signal},
};

/* What the town lacks for such an actor, or NULL. */
static const char *what_is_missing(const Page *page, SectionKind kind) {
    RoadInfo roads = query_roads(scene_world(page_scene(page)));
    return kind == SECTION_CARS && roads.cells == 0      ? tr("Draw a road first.")
           : kind == SECTION_LIGHTS && !roads.has_lights ? tr("Draw a junction with lights first.")
                                                         : NULL;
}

static void print_script(Buffer *out, const TemplateLine *lines) {
    for (const TemplateLine *line = lines; line->code; line++) {
        buffer_print(out, "%s%s%s\n", line->code, line->words ? tr(line->words) : "",
                     text_ends_with(line->code, "\"") ? "\"" : "");
    }
}

static bool add(Page *page, const Template *chosen, Error *error) {
    const Groups *groups = page->data;
    groups_follow_scene(page);
    if (!groups->start) {
        *error = groups->failure;
        return false;
    }
    Buffer lines = {0};
    print_script(&lines, chosen->lines);
    bool ok = (!lines.failed || FAIL_NO_MEMORY(error)) &&
              groups_add_scripted(page, chosen->kind, chosen->name, lines.data, error);
    buffer_free(&lines);
    if (ok && groups_script(groups)) {
        WorldScene *town = page_scene(page)->data;
        editor_choose_tool(&town->editor, TOOL_INSPECT); /* to click the new actors */
        page_scene(page)->pace.running = true;
        groups_edit_script(page, groups_script(groups));
    }
    return ok;
}

static bool act(Page *page, Action action, Error *error) {
    for (size_t i = 0; action.id == GROUPS_NEW_ACTOR && i < COUNT_OF(templates); i++) {
        if (action.value == (int)templates[i].kind) {
            return add(page, &templates[i], error);
        }
    }
    return true;
}

static void draw_template(const Page *page, Ui *ui, Rect rect, const Template *shown) {
    const char *missing = what_is_missing(page, shown->kind);
    if (missing) {
        draw_outline(&ui->canvas, rect, CONTROL_RADIUS, 1, COLOR_RULE);
    } else {
        widget_button(ui, rect, "", false, (Action){GROUPS_NEW_ACTOR, (int)shown->kind});
    }
    Canvas icon = canvas_zoomed(&ui->canvas, rect_center(cut_left(&rect, 64)), 32);
    legend_draw_icon(&icon, (int)shown->icon);
    rect = rect_inset(rect, 4, 8);
    label(ui, cut_top(&rect, 22),
          TEXT_STYLE(TEXT_BODY + 1, missing ? COLOR_FAINT : COLOR_INK, .bold = true),
          tr(shown->title));
    paragraph(ui, rect, NOTE_STYLE, missing ? missing : tr(shown->about));
}

static void draw(const Page *page, Ui *ui, Rect room) {
    room.w += 12; /* the scroll bar lies in the margin */
    Rect rest = pane_begin(ui, PANE_NEW, room);
    panel_draw_note(ui, &rest,
                    tr("It comes with a short script that says what it does. Change that, and it "
                       "is your own."));
    bool on_streets = scenario_is_street_map(&scene_world(page_scene(page))->scenario);
    for (size_t i = 0; i < COUNT_OF(templates); i++) {
        if (on_streets && templates[i].kind == SECTION_PEOPLE) {
            continue;
        }
        draw_template(page, ui, cut_top(&rest, 78), &templates[i]);
        cut_top(&rest, 6);
    }
    pane_end(ui, rest);
}

const PageType actor_page = {
    .title = N_("New actor"),
    .scenes = 1U << SCENE_WORLD,
    .panel_width = 320,
    .data_size = sizeof(Groups),
    .act = act,
    .draw = draw,
    .open = groups_open,
    .destroy = groups_destroy,
};
