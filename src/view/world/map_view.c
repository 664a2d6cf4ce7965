#include "view/world/map_view.h"

#include "view/world/actors.h"
#include "view/world/marks.h"

bool map_view_draw(MapView *view, const Canvas *screen, Rect rect, const World *world, float phase,
                   Error *error) {
    const Grid *grid = &world->scenario.grid;
    Canvas canvas = camera_canvas(&view->camera, screen, rect, grid);
    Canvas map = canvas_clipped_to_map(&canvas, grid);
    if (!backdrop_draw(&view->backdrop, &canvas, world, error) ||
        !overlays_draw(&view->overlays, &map, world, error)) {
        return false;
    }
    if (view->lane) {
        marks_draw_lane(&map, grid, &view->lane->watched);
    }
    marks_draw_on_ground(&map, world);
    signals_draw(&map, world);
    vehicles_draw(&map, world, phase, view->by_speed);
    people_draw(&map, world, phase, view->by_speed);
    return true;
}

void map_view_destroy(MapView *view) {
    backdrop_destroy(&view->backdrop);
    overlays_destroy(&view->overlays);
}
