/* What moves or changes. `phase` runs from 0, the frame before, to 1, the world as it is. */
#ifndef VIEW_WORLD_ACTORS_ACTORS_H
#define VIEW_WORLD_ACTORS_ACTORS_H

#include "view/theme.h"
#include "view/world/terrain/terrain.h"

/* Those on that layer of a street map, where 0 takes in the tunnels; or all, for NONE. */
void vehicles_draw(const Canvas *canvas, const World *world, float phase, bool by_speed, int layer);
void signals_draw(const Canvas *canvas, const World *world, int layer);
void people_draw(const Canvas *canvas, const World *world, float phase, bool by_speed);

/* Where its middle is drawn. */
Vec vehicle_shown_at(const World *world, const ActorInfo *vehicle, float phase);
Vec person_shown_at(const World *world, const ActorInfo *person, float phase);

/* The same place, brought back onto the map across the wrap. */
Vec wrapped_point(const Grid *grid, Vec point);

/* Single figures for the legend. */
void vehicle_draw_sample(const Canvas *canvas, Vec center, SectionKind kind);
void car_draw_sample(const Canvas *canvas, Vec center, Color paint);
void person_draw_sample(const Canvas *canvas, Vec center, int behavior);
void group_draw_sample(const Canvas *canvas, Vec center, Costume costume, Color color);
void signal_draw_head(const Canvas *canvas, Vec center, LightColor color);

/* The color of a scripted section's people or cars, unless a script chooses another. */
Color group_color(const World *world, int section);
Color look_color(Look look, Color usual);

/* Any costume but a person's, on the cell around 0,0. `facing` is the way that it went last. */
void costume_draw(const Canvas *canvas, Costume costume, Color color, Vec facing, float hop);

enum { MAX_COPIES = 9 };

/* A figure that lies across a wrapped edge shows on both sides of the map. Fills in a shifted
 * canvas for each place where one within `reach` of `center` can be seen, and returns how many. */
size_t wrapped_canvases(const Canvas *canvas, const Grid *grid, Vec center, float reach,
                        Canvas copies[MAX_COPIES]);

/* An actor too small to have a shape: at least one pixel. Inline, because crowds are made of it. */
static inline void draw_speck(const Canvas *canvas, Point at, Color color) {
    if (canvas->scale > 1) {
        draw_rect(canvas, rect_around(cell_center(at), 1, 1), color);
        return;
    }
    Vec pixel = canvas_to_pixel(canvas, cell_center(at));
    int x = (int)pixel.x;
    int y = (int)pixel.y;
    PixelBox clip = canvas->clip;
    if (x >= clip.left && x < clip.right && y >= clip.top && y < clip.bottom) {
        canvas_row(canvas, y)[x] = color;
    }
}

/* The speed that gets the color of free flow: on a street map no more than the cell's limit. */
float top_speed_at(const World *world, float own, int cell);

#endif
