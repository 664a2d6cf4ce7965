#include "app/dice/games.h"

#include "base/bundle.h"
#include "view/dice/panels.h"
#include "view/widgets.h"

#include <string.h>

enum { COLUMNS = 3 };

/* NULL after the last. */
static const BundledFile *game_file(int number) {
    for (size_t i = 0; i < bundled_file_count; i++) {
        if (strcmp(bundled_files[i].extension, ".dice") == 0 && number-- == 0) {
            return &bundled_files[i];
        }
    }
    return NULL;
}

static int game_count(void) {
    int count = 1; /* the default game is always there */
    while (game_file(count)) {
        count++;
    }
    return count;
}

int dice_games_find(const Setup *setup) {
    const BundledFile *file = bundle_find(setup->name, ".dice");
    for (int number = 0; game_file(number); number++) {
        if (game_file(number) == file) {
            return number;
        }
    }
    return DICE_NONE;
}

bool dice_games_open(App *app, int number, Error *error) {
    int count = game_count();
    return app_open(app, game_file((number % count + count) % count)->name, error);
}

bool dice_games_draw(Ui *ui, Rect rect, int current, int action_id, Error *error) {
    label(ui, cut_bottom(&rect, 28), TEXT_STYLE(TEXT_BODY, COLOR_FAINT, .align = ALIGN_CENTER),
          tr("Or drop a .dice file of your own on this window."));
    int count = game_count();
    int rows = (count + COLUMNS - 1) / COLUMNS;
    rect = rect_inset(rect, -4, 0);
    float height = rect.h / (float)rows;
    Rect row = {0};
    for (int number = 0; number < count; number++) {
        const BundledFile *file = game_file(number);
        DiceRules *rules =
            dice_rules_create(&(DiceSource){.file = file->name, .text = file->text}, error);
        if (!rules) {
            return false;
        }
        if (number % COLUMNS == 0) {
            row = cut_top(&rect, height);
        }
        widget_button(ui, rect_inset(cut_left(&row, rect.w / COLUMNS), 4, 4),
                      tr_dice_text(rules, &rules->title), number == current,
                      (Action){action_id, number});
        dice_rules_destroy(rules);
    }
    return true;
}
