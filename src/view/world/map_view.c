#include "view/world/map_view.h"

#include "view/world/actors/actors.h"
#include "view/world/mayor/mayor_view.h"
#include "view/world/places.h"
#include "view/world/streetmap/drawing.h"

bool map_view_update(MapView *view, const Canvas *screen, Rect rect, const World *world,
                     Error *error) {
    camera_fit(&view->camera, rect, &world->scenario.grid);
    view->camera.footer = scenario_is_street_map(&world->scenario) ? 16 : 0;
    Canvas canvas = camera_canvas(&view->camera, screen);
    return atlas_update(&view->atlas, &world->scenario, error) &&
           terrain_cache_update(&view->terrain, &canvas, &view->atlas, world, error) &&
           overlays_update(&view->overlays, world, error);
}

/* Layer by layer. Before each, the bridges are put back as they were without any vehicle; the
 * terrain's spare picture holds that meanwhile. */
static void draw_traffic(const MapView *view, const Canvas *map, const World *world, float phase) {
    int top = map->scale >= DETAILED_CELL ? view->atlas.top_layer : 0;
    if (top > 0) {
        canvas_copy(&(Canvas){.bitmap = view->terrain.spare, .clip = map->clip}, map->bitmap);
    }
    for (int layer = 0; layer <= top; layer++) {
        if (layer > 0) {
            bridges_copy(map, view->terrain.spare, &view->atlas, &world->scenario.streets, layer);
        }
        signals_draw(map, world, top > 0 ? layer : NONE);
        vehicles_draw(map, world, phase, view->by_speed, top > 0 ? layer : NONE);
    }
}

void map_view_draw(const MapView *view, const Canvas *screen, const World *world, float phase) {
    const Grid *grid = &world->scenario.grid;
    Canvas canvas = camera_canvas(&view->camera, screen);
    Canvas map = canvas_clipped_to_map(&canvas, &world->scenario);
    canvas_copy(&canvas, view->terrain.picture);
    if (view->overlays.streets.by_cell && scenario_is_street_map(&world->scenario)) {
        draw_rect(&map, canvas_visible(&map), color_fade(COLOR_PAPER, 0.55F)); /* dims the roofs */
    }
    scripts_draw_marks(&map, world);
    street_map_frame_places(&map, &view->atlas, &world->scenario);
    places_draw_ground(&map, &world->scenario);
    overlays_draw(&view->overlays, &map, grid);
    street_overlay_draw(&view->overlays.streets, &map, world);
    annotations_draw_on_ground(&map, world, view->lane);
    mayor_draw_ground(&map, world, phase);
    draw_traffic(view, &map, world, phase);
    people_draw(&map, world, phase, view->by_speed);
    mayor_draw_people(&map, world, phase);
}

void map_view_destroy(MapView *view) {
    atlas_destroy(&view->atlas);
    terrain_cache_destroy(&view->terrain);
    overlays_destroy(&view->overlays);
}
