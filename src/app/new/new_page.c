#include "app/page.h"

static bool act(Page *page, Action action, Error *error) {
    return page || action.id || error;
}

static void draw(const Page *page, Ui *ui, Rect room) {
    label(ui, room, TEXT_STYLE(TEXT_BODY, COLOR_INK), page->type->title);
}

const PageType new_page = {
    .title = N_("New"),
    .scenes = 1U << SCENE_WORLD | 1U << SCENE_DICE | 1U << SCENE_RPSLS,
    .panel_width = 264,
    .width = 420,
    .height = 640,
    .data_size = 1,
    .act = act,
    .draw = draw,
};
