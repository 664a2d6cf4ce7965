/* The colors and text sizes of everything around the town. */
#ifndef VIEW_THEME_H
#define VIEW_THEME_H

#define COLOR_BAR 0xff273043U /* the bars at the top and bottom */
#define COLOR_BAR_RAISED 0xff3c4860U
#define COLOR_BAR_TEXT 0xffeef1f6U
#define COLOR_BAR_FAINT 0xffa3aec2U

#define COLOR_PAPER 0xfffbf9f4U /* panels and cards */
#define COLOR_WELL 0xfff0ece2U  /* a sunken part of them */
#define COLOR_RULE 0xffdcd6c8U
#define COLOR_INK 0xff273043U
#define COLOR_FAINT 0xff6b7385U
#define COLOR_WHITE 0xffffffffU
#define COLOR_SHADOW 0x38202838U
#define COLOR_DIM 0x99202838U /* over what is behind a card */

#define COLOR_RED 0xffe2574cU
#define COLOR_ORANGE 0xfff08a3cU
#define COLOR_YELLOW 0xfff6c445U
#define COLOR_GREEN 0xff35a571U
#define COLOR_TEAL 0xff2a9db0U
#define COLOR_BLUE 0xff3d7dd8U
#define COLOR_PURPLE 0xff8e5fd0U

#define COLOR_ACCENT COLOR_BLUE
#define COLOR_PLAYER_A COLOR_BLUE
#define COLOR_PLAYER_B COLOR_ORANGE

#define CONTROL_RADIUS 7.0F

#define TEXT_SMALL 11.5F
#define TEXT_BODY 13.5F
#define TEXT_LARGE 16.0F
#define TEXT_TITLE 21.0F

#endif
