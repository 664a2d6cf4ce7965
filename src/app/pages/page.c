#include "app/pages/page.h"

#include "app/world/world_scene.h"

static const PageType *const page_types[PAGES] = {
    &new_page, &groups_page, &source_page, &results_page, &grades_page, &actor_page, &import_page};

static const float TITLE_HEIGHT = 28;
static const float PADDING = 14;

bool pages_create(Page pages[PAGES], Workspace *workspace, Font *font, Error *error) {
    for (PageId id = 0; id < PAGES; id++) {
        pages[id] =
            (Page){page_types[id], workspace, font, .data = calloc(1, page_types[id]->data_size)};
        if (!pages[id].data) {
            return FAIL_NO_MEMORY(error);
        }
    }
    return true;
}

void pages_destroy(Page pages[PAGES]) {
    for (PageId id = 0; id < PAGES; id++) {
        if (pages[id].data && pages[id].type->destroy) {
            pages[id].type->destroy(&pages[id]);
        }
        free(pages[id].data);
    }
}

float page_panel_width(const Page *page) {
    return page->workspace->session->top == SCENE_WORLD ? page->type->panel_width : 0;
}

bool page_leave_field(Page *page, Error *error) {
    TextField *field = page->focus;
    page->focus = NULL;
    if (!field || !field->changed || !page->type->submit) {
        return true;
    }
    field->changed = false;
    return page->type->submit(page, field, error);
}

/* Cuts the title's row off the top of the page, and returns what is left. */
static Rect lay_out(const Page *page, Rect area, Rect *title) {
    Rect room = page_panel_width(page) > 0
                    ? rect_inset(world_scene_panel_area(page_scene(page), area), PADDING, 10)
                    : widget_card_inside(area, page->type->width, page->type->height);
    *title = cut_top(&room, TITLE_HEIGHT);
    cut_top(&room, 8);
    return room;
}

bool page_update(Page *page, Ui *ui, Rect area, Error *error) {
    Rect title;
    return !page->type->update || page->type->update(page, ui, lay_out(page, area, &title), error);
}

void page_draw(const Page *page, Ui *ui, Rect area) {
    bool is_panel = page_panel_width(page) > 0;
    if (is_panel) {
        Rect panel = world_scene_panel_area(page_scene(page), area);
        ui_hotspot(ui, panel, (Action){ACTION_NONE, 0});
        draw_rect(&ui->canvas, panel, COLOR_PAPER);
        draw_rect(&ui->canvas, cut_left(&panel, 1), COLOR_RULE);
    } else {
        widget_card(ui, area, page->type->width, page->type->height);
    }
    Rect title;
    Rect room = lay_out(page, area, &title);
    widget_button_right(ui, &title, tr("Close"), false, (Action){ACTION_CLOSE_PAGE, 0});
    label(ui, title, TEXT_STYLE(is_panel ? TEXT_LARGE : TEXT_TITLE, COLOR_INK, .bold = true),
          tr(page->type->title));
    page->type->draw(page, ui, room);
}
