/* What frames every scene: the tabs and the state on top, the keys below, and the help page. */
#ifndef VIEW_BARS_H
#define VIEW_BARS_H

#include "view/ui.h"

#define TOP_BAR_HEIGHT 48.0F
#define KEY_BAR_HEIGHT 40.0F

/* A key, or the control that does the same. Its texts are already translated. */
typedef struct KeyHint {
    const char *key, *text;
    Action action;
} KeyHint;

typedef enum RunSign { SIGN_RUNNING, SIGN_PAUSED, SIGN_FINISHED } RunSign;

typedef struct TopBar {
    const KeyHint *tabs;
    size_t tab_count, current_tab;
    RunSign sign;
    KeyHint state, speed;
    int speed_level; /* 0 to 2 */
    int64_t frame;
    double frame_seconds; /* 0 for a scene without a clock */
} TopBar;

void top_bar_draw(Ui *ui, Rect rect, const TopBar *bar);
void key_bar_draw(Ui *ui, Rect rect, const KeyHint *keys, size_t count);
void help_draw(Ui *ui, Rect area, const char *title, const char *introduction, const KeyHint *keys,
               size_t count);

#endif
