#include "app/pages/new/new_page.h"

#include "app/dice/dice_scene.h"
#include "app/world/world_scene.h"
#include "view/world/terrain/terrain.h"

#include <string.h>

enum { SIZE_STEP = 10, MIN_SIZE = 10, MAX_SIZE = 500 };

static const float ROW = 32;

/* The picture of a kind of project fills a square of this size around its canvas's 0,0. */
static const float PICTURE_SIZE = 12;

static void draw_ground(const Canvas *canvas, Color color) {
    draw_rect(canvas, rect_around((Vec){0, 0}, PICTURE_SIZE, PICTURE_SIZE), color);
}

static void picture_streets(const Canvas *canvas) {
    draw_ground(canvas, COLOR_GRASS);
    draw_rect(canvas, (Rect){-6, -1.5F, 12, 3}, COLOR_ASPHALT);
    draw_rect(canvas, (Rect){-1.5F, -6, 3, 12}, COLOR_ASPHALT);
    draw_rounded(canvas, (Rect){-4.4F, 0.25F, 2, 1}, 0.35F, COLOR_YELLOW);
    draw_rounded(canvas, (Rect){2.8F, -1.25F, 2, 1}, 0.35F, COLOR_WHITE);
    draw_rounded(canvas, (Rect){-1.25F, -4, 1, 2}, 0.35F, COLOR_RED);
    draw_circle(canvas, (Vec){-3.8F, -3.2F}, 1, COLOR_TREE);
    draw_circle(canvas, (Vec){3.8F, 3.2F}, 1, COLOR_TREE);
}

static void picture_building(const Canvas *canvas) {
    static const Vec people[] = {{-3.2F, -1.8F}, {-1.8F, -0.6F}, {-3.3F, 1.4F}, {2.2F, 0.4F}};
    draw_ground(canvas, COLOR_GROUND);
    draw_outline(canvas, (Rect){-5, -3.6F, 10, 7.2F}, 0.3F, 0.55F, COLOR_WALL);
    draw_line(canvas, (Vec){0, -3.3F}, (Vec){0, -1.1F}, 0.55F, COLOR_WALL);
    draw_line(canvas, (Vec){0, 1.1F}, (Vec){0, 3.3F}, 0.55F, COLOR_WALL);
    draw_rounded(canvas, (Rect){4.1F, -1, 1.2F, 2}, 0.25F, COLOR_GREEN);
    for (size_t i = 0; i < COUNT_OF(people); i++) {
        draw_circle(canvas, people[i], 0.6F, i % 2 ? COLOR_ORANGE : COLOR_BLUE);
    }
}

/* Its pips lie on a diagonal. */
static void draw_die(const Canvas *canvas, Vec center, Vec forward, int pips) {
    draw_box(canvas, (Box){center, forward, 4.2F, 4.2F, 0.9F, 0}, COLOR_WHITE);
    for (int i = 0; i < pips; i++) {
        float along = 2.2F * (float)i / (float)(pips - 1) - 1.1F;
        draw_circle(canvas, vec_along(center, vec_add(forward, vec_right(forward)), along), 0.45F,
                    COLOR_INK);
    }
}

static void picture_dice(const Canvas *canvas) {
    draw_ground(canvas, color_mix(COLOR_GREEN, COLOR_INK, 0.2F));
    draw_die(canvas, (Vec){-2.6F, -0.7F}, vec_unit((Vec){4, -1}), 3);
    draw_die(canvas, (Vec){2.6F, 0.8F}, vec_unit((Vec){3, 1}), 2);
}

typedef struct Choices {
    ProjectKind kind;
    int width, height;
    bool joined, keeps_left;
} Choices;

typedef struct KindInfo {
    const char *name, *about;
    void (*draw)(const Canvas *canvas);
    Choices usual;
    double cell_meters;
    ToolId tool; /* this and the brush are in hand at first */
    int brush;
} KindInfo;

// clang-format off
static const KindInfo kinds[PROJECT_KINDS] = {
    {N_("Streets"), NULL, picture_streets, {NEW_STREETS, 40, 26, true, false}, 7.5, TOOL_ROAD, 0},
    {N_("Building"), N_("Draw rooms, fill them with people, and see how fast they get out."),
     picture_building, {NEW_BUILDING, 70, 50, false, false}, CROWD_CELL_METERS, TOOL_GROUND, ROOM_BRUSH},
    {N_("Dice game"), NULL, picture_dice, {NEW_DICE, 0, 0, false, false}, 0, TOOL_INSPECT, 0},
};
// clang-format on

typedef struct NewPage {
    Choices choices, asked; /* what the town is, and what the app was last asked for */
    Buffer text;            /* of `asked` */
    bool has_asked;
    bool chosen; /* the town is the empty one of `choices`, so replacing it loses nothing */
} NewPage;

/* `count = 0` says that a group is meant to be empty, so that its settings get no note. */
static void print_town(Choices choices, Buffer *text) {
    bool streets = choices.kind == NEW_STREETS;
    buffer_print(text, "[world]\ntitle = %s\nwrap = %s\n",
                 streets ? tr("My town") : tr("My building"), choices.joined ? "both" : "none");
    if (choices.keeps_left) {
        buffer_print(text, "drive_on = left\n");
    }
    if (streets) {
        buffer_print(text,
                     "cell_meters = 7.5\nframe_seconds = 1\n\n[cars]\n%s\nmax_speed = 2\n\n"
                     "[buses]\ncount = 0\nmax_speed = 2\nstops = all\n\n"
                     "[people]\ncount = 0\nspeed = 0.173\n",
                     choices.joined ? "count = 0" : "inflow = 0.1");
    } else {
        buffer_print(text, "cell_meters = 0.4\nframe_seconds = 0.3\n\n[people]\ncount = 0\n"
                           "behavior = exit\nspeed = 0.85\nspeed_spread = 0.15\n"
                           "delay_spread = 20\n");
    }
    buffer_print(text, "\n[generate]\nkind = field\nwidth = %d\nheight = %d\n", choices.width,
                 choices.height);
}

/* The app closes the page when it starts a project, so the request opens it again. */
static bool ask_for(Page *page, Choices choices, Error *error) {
    NewPage *state = page->data;
    if (choices.kind == NEW_DICE) {
        page->request = (PageRequest){
            {ACTION_PAGE, PAGE_SOURCE}, .new_text = tr(new_dice_game), .new_scene = SCENE_DICE};
        return true;
    }
    buffer_free(&state->text);
    print_town(choices, &state->text);
    state->asked = choices;
    state->has_asked = true;
    page->request = (PageRequest){
        {ACTION_PAGE, PAGE_NEW}, .new_text = buffer_text(&state->text), .new_scene = SCENE_WORLD};
    return !state->text.failed || FAIL_NO_MEMORY(error);
}

static int stepped(int size, int steps) {
    int next = size + steps * SIZE_STEP;
    return next < MIN_SIZE || next > MAX_SIZE ? size : next;
}

static bool act(Page *page, Action action, Error *error) {
    const NewPage *state = page->data;
    Choices choices = state->choices;
    switch ((NewAction)action.id) {
    case NEW_EMPTY:
        return ask_for(page, kinds[NEW_STREETS].usual, error);
    case NEW_KIND:
        return (state->chosen && (int)choices.kind == action.value) ||
               ask_for(page, kinds[action.value].usual, error);
    case NEW_WIDTH:
        choices.width = stepped(choices.width, action.value);
        break;
    case NEW_HEIGHT:
        choices.height = stepped(choices.height, action.value);
        break;
    case NEW_EDGES:
        choices.joined = action.value;
        break;
    case NEW_SIDE:
        choices.keeps_left = action.value;
        break;
    }
    const WorldScene *town = page->workspace->scenes[SCENE_WORLD].data;
    return !state->chosen || !town->is_choosing || ask_for(page, choices, error);
}

static bool open_page(Page *page, Error *error) {
    (void)error;
    NewPage *state = page->data;
    const Scene *scene = &page->workspace->scenes[SCENE_WORLD];
    WorldScene *town = scene->data;
    /* The user may have called the request off, and kept the old town. */
    state->chosen = state->has_asked && scene == page_scene(page) &&
                    simulation_command_count(scene->simulation) == 0 &&
                    strcmp(scene->simulation->setup.text, buffer_text(&state->text)) == 0;
    state->has_asked = false;
    town->is_choosing = true;
    if (state->chosen) {
        state->choices = state->asked;
        town->map.camera.free = false;
        editor_hand_over(&town->editor, kinds[state->choices.kind].tool,
                         kinds[state->choices.kind].brush);
    }
    return true;
}

static bool update(Page *page, Ui *ui, Rect room, Error *error) {
    (void)ui, (void)room, (void)error;
    const WorldScene *town = page->workspace->scenes[SCENE_WORLD].data;
    if (!town->is_choosing) {
        page->request.action.id = ACTION_CLOSE_PAGE;
    }
    return true;
}

/* Esc also puts down the tool that came with the map. */
static bool cancel(Page *page) {
    const NewPage *state = page->data;
    if (state->chosen) {
        world_scene.close(&page->workspace->scenes[SCENE_WORLD]);
    }
    return false;
}

static void destroy(Page *page) {
    buffer_free(&((NewPage *)page->data)->text);
}

static void draw_kind(Ui *ui, Rect rect, ProjectKind kind, bool selected) {
    bool hovered = ui_hotspot(ui, rect, (Action){NEW_KIND, (int)kind});
    draw_rounded(&ui->canvas, rect, CONTROL_RADIUS,
                 selected ? COLOR_ACCENT : (hovered ? COLOR_RULE : COLOR_WELL));
    rect = rect_inset(rect, 4, 4);
    label(ui, cut_bottom(&rect, 20),
          TEXT_STYLE(TEXT_SMALL + 1, selected ? COLOR_WHITE : COLOR_INK, .align = ALIGN_CENTER),
          tr(kinds[kind].name));
    Canvas window = canvas_clipped(&ui->canvas, rect);
    Canvas middle = canvas_zoomed(&window, rect_center(rect), MAX(rect.w, rect.h) / PICTURE_SIZE);
    kinds[kind].draw(&middle);
}

static void draw_size(Ui *ui, Rect row, const char *name, int cells, double meters, int action) {
    row = rect_inset(row, 0, 2);
    widget_button(ui, cut_right(&row, 30), "+", false, (Action){action, 1});
    label_format(ui, cut_right(&row, 116),
                 TEXT_STYLE(TEXT_SMALL + 1, COLOR_INK, .align = ALIGN_CENTER),
                 tr("%.10g m, %d cells"), cells * meters, cells);
    widget_button(ui, cut_right(&row, 30), "−", false, (Action){action, -1});
    label(ui, row, TEXT_STYLE(TEXT_BODY, COLOR_INK), name);
}

static void draw_text(Ui *ui, Rect *rest, const char *text) {
    cut_top(rest, 4);
    cut_top(rest, paragraph(ui, *rest, TEXT_STYLE(TEXT_SMALL + 0.5F, COLOR_FAINT), text) + 6);
}

static void draw_choices(Ui *ui, Rect *rest, Choices choices) {
    const KindInfo *kind = &kinds[choices.kind];
    draw_size(ui, cut_top(rest, ROW), tr("Width"), choices.width, kind->cell_meters, NEW_WIDTH);
    draw_size(ui, cut_top(rest, ROW), tr("Height"), choices.height, kind->cell_meters, NEW_HEIGHT);
    if (choices.kind == NEW_STREETS) {
        Rect sides = rect_inset(cut_top(rest, ROW), 0, 2);
        float half = sides.w / 2 - 2;
        widget_button(ui, cut_left(&sides, half), tr("Keep left"), choices.keeps_left,
                      (Action){NEW_SIDE, 1});
        widget_button(ui, cut_right(&sides, half), tr("Keep right"), !choices.keeps_left,
                      (Action){NEW_SIDE, 0});
        widget_button(ui, rect_inset(cut_top(rest, ROW), 0, 2), tr("Joined edges"), choices.joined,
                      (Action){NEW_EDGES, 1});
        widget_button(ui, rect_inset(cut_top(rest, ROW), 0, 2), tr("Open edges"), !choices.joined,
                      (Action){NEW_EDGES, 0});
    }
    draw_text(ui, rest,
              kind->about      ? tr(kind->about)
              : choices.joined ? tr("Whoever leaves at one edge comes back at the other.")
                               : tr("Cars come and go on roads that reach the edge, so that their "
                                    "trips can be timed."));
}

static void draw(const Page *page, Ui *ui, Rect room) {
    const NewPage *state = page->data;
    Rect rest = pane_begin(ui, PANE_NEW, room);
    float width = (rest.w - 12) / PROJECT_KINDS;
    Rect row = cut_top(&rest, MIN(width + 8, page_panel_width(page) > 0 ? 84 : 140));
    for (ProjectKind kind = 0; kind < PROJECT_KINDS; kind++) {
        draw_kind(ui, cut_left(&row, width), kind, state->chosen && state->choices.kind == kind);
        cut_left(&row, 6);
    }
    cut_top(&rest, 8);
    if (state->chosen) {
        draw_choices(ui, &rest, state->choices);
    } else {
        draw_text(ui, &rest, tr("What is it to be? Nothing changes until you click one."));
        draw_text(ui, &rest,
                  tr("For a floor plan or a map from openstreetmap.org, open its file."));
    }
    pane_end(ui, rest);
}

const PageType new_page = {
    .title = N_("New project"),
    .scenes = 1U << SCENE_WORLD | 1U << SCENE_DICE | 1U << SCENE_RPSLS,
    .panel_width = 264,
    .width = 440,
    .height = 290,
    .data_size = sizeof(NewPage),
    .act = act,
    .draw = draw,
    .open = open_page,
    .update = update,
    .cancel = cancel,
    .destroy = destroy,
};
