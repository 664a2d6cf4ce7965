/* The app without a window, played through its real input. A control is found by its name, which is
 * its Action, in a fresh picture. Points are in the Ui's units. */
#ifndef SUPPORT_PLAYER_H
#define SUPPORT_PLAYER_H

#include "app/app.h"
#include "support/suite.h"

/* One at a time. `name` is as on the command line, or NULL. */
App *player_open(const char *name, int width, int height);
void player_close(void);

/* From here on, xdotool repeats all input in the real window of desktop_open, which must have the
 * same size and be in the same state. So its controls can be clicked by name too. */
void player_mirror(void);

/* Draws one picture, after so much time has passed. */
Image player_tick(double seconds);

/* Draws until no job is left and the map is sharp. */
Image player_settle(void);

/* Presses keys by xdotool's names, such as "s R ctrl+z Escape". */
void player_keys(const char *keys);

/* Types ASCII text into the field that has the focus. */
void player_type(const char *text);

/* INPUT_MOVE, or INPUT_PRESS or INPUT_RELEASE of button 1 (left) or 3 (right). */
void player_mouse(InputKind kind, int button, Vec at);
void player_wheel(int notches);
void player_click_at(Vec at);
void player_drag(Vec from, Vec to);

/* From here on the screen is one that is touched, with a pixel to a point. */
void player_use_tablet(void);

/* One of the INPUT_FINGER events, at the time that the ticks add up to. */
void player_finger(InputKind kind, int finger, Vec at);

/* The number of controls with that name whose middle nothing covers. */
int player_count(int id, int value);

/* The first of those, after scrolling to it. The test fails if there is none. */
Rect player_find(int id, int value);
void player_click(int id, int value);

#endif
