#include "app/page.h"

static bool act(Page *page, Action action, Error *error) {
    return page || action.id || error;
}

static void draw(const Page *page, Ui *ui, Rect room) {
    label(ui, room, TEXT_STYLE(TEXT_BODY, COLOR_INK), page->type->title);
}

const PageType results_page = {
    .title = N_("Results"),
    .scenes = 1U << SCENE_WORLD,
    .panel_width = 0,
    .width = 1140,
    .height = 640,
    .data_size = 1,
    .act = act,
    .draw = draw,
};
