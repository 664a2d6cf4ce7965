#include "app/world/mayor_play.h"

#include "app/world/world_scene.h"
#include "base/text.h"
#include "platform/clock.h"
#include "view/world/labels.h"
#include "view/world/terrain/terrain.h"

#include <string.h>

static const double LAPSE_DELAY = 2.5; /* seconds, for a look at the full ring */
static const double LAPSE_SECONDS = 10;
static const double MAX_LAPSE_STEPPING = 0.03;
static const float ZOOM_FRAMES = 14;
static const float REST = 12; /* a pointer that has gone no further has not moved on */

/* In tiles from the middle of a drag's last one: so far the pointer has to go on, and so far it may
 * stray to the side. */
static const float STEP = 0.55F;
static const float STRAY = 0.8F;

typedef struct GameLayout {
    Rect status, side, map; /* the side has the tools, or the result */
} GameLayout;

static MayorPlay *play_of(const Scene *scene) {
    return &scene_town(scene)->play;
}

static bool is_over(const Scene *scene) {
    return attempt_is_over(scene_attempt(scene), scene_world(scene));
}

/* The town as the time-lapse has it, once that has begun. */
static const World *shown_world(const Scene *scene) {
    const Simulation *lapse = &play_of(scene)->lapse;
    return lapse->frame > 0 ? simulation_world(lapse) : scene_world(scene);
}

static GameLayout lay_out(const Scene *scene, Rect area) {
    GameLayout layout = {.status = cut_top(&area, 42)};
    bool upright = area.h > area.w;
    layout.side = upright          ? cut_bottom(&area, is_over(scene) ? 250 : 76)
                  : is_over(scene) ? cut_right(&area, area.h < 400 ? 410 : 280)
                                   : cut_left(&area, 88);
    layout.map = area;
    return layout;
}

Rect mayor_play_map_area(const Scene *scene, Rect area) {
    return lay_out(scene, area).map;
}

static void end_time_lapse(MayorPlay *play) {
    simulation_destroy(&play->lapse);
    play->lapse = (Simulation){0};
}

void mayor_play_reset(MayorPlay *play) {
    end_time_lapse(play);
    *play = (MayorPlay){0};
}

static bool begin_time_lapse(Scene *scene, double delay, Error *error) {
    MayorPlay *play = play_of(scene);
    play->lapse_begins = monotonic_seconds() + delay;
    bool ok = simulation_copy_unstarted(&play->lapse, scene->simulation, error) &&
              simulation_start(&play->lapse, error);
    if (!ok) {
        end_time_lapse(play);
    }
    return ok;
}

static bool advance_time_lapse(Scene *scene, Error *error) {
    MayorPlay *play = play_of(scene);
    int64_t last = scene->simulation->frame;
    double now = monotonic_seconds();
    double wanted = (now - play->lapse_begins) / LAPSE_SECONDS * (double)last;
    bool ok = true;
    while (ok && (double)play->lapse.frame < wanted && simulation_can_step(&play->lapse) &&
           monotonic_seconds() < now + MAX_LAPSE_STEPPING) {
        ok = simulation_step(&play->lapse, error);
    }
    if (!is_over(scene) || !simulation_can_step(&play->lapse)) {
        end_time_lapse(play);
    }
    return ok;
}

/* In cells, with room for a road round the town. */
static Rect town_rect(const World *world, int64_t week) {
    Rect tiles = rect_of_area(area_grown(mayor_town_limits(world, MAX(week, 0)), 1));
    return rect_overlap(
        (Rect){tiles.x * TILE, tiles.y * TILE, tiles.w * TILE + 1, tiles.h * TILE + 1},
        rect_of_area(grid_area(&world->scenario.grid)));
}

/* Each week the view widens, but never under a drawing finger. */
static void follow_growth(Scene *scene, Camera *camera, Rect map) {
    MayorPlay *play = play_of(scene);
    const World *world = shown_world(scene);
    play->was_panned |=
        play->followed.free && (!camera->free || camera->cell != play->followed.cell ||
                                camera->center.x != play->followed.center.x ||
                                camera->center.y != play->followed.center.y);
    camera_fit(camera, map, &world->scenario.grid);
    if (!play->was_panned && !play->dragging) {
        Rect old = town_rect(world, mayor_week(world) - 1);
        Rect now = town_rect(world, mayor_week(world));
        float frames =
            (float)(world->now.frame % mayor_rules(world)->week) + (float)scene->pace.phase - 1;
        float share = CLAMP(frames / ZOOM_FRAMES, 0, 1);
        share *= share * (3 - 2 * share);
        Vec size = vec_between((Vec){old.w, old.h}, (Vec){now.w, now.h}, share);
        camera->cell = MIN(map.w / size.x, map.h / size.y);
        camera_look_at(camera, vec_between(rect_center(old), rect_center(now), share));
        camera_fit(camera, map, &world->scenario.grid);
    }
    play->followed = *camera;
}

/* Lights and roundabouts go to the junction that is nearest, if one is near. */
static int aim_at_tile(const Scene *scene, Vec on_screen) {
    const Camera *camera = &scene_town(scene)->map.camera;
    const TownPlan *plan = &scene_world(scene)->mayor->plan;
    OrderKind tool = play_of(scene)->quote.order.kind;
    Vec at = camera_to_map(camera, on_screen);
    int best =
        tile_at(plan, cell_on_screen(camera, vec_along(on_screen, (Vec){1, 1}, -camera->cell / 2)));
    float least = 1.2F * TILE;
    for (int tile = 0; (tool == ORDER_LIGHTS || tool == ORDER_ROUNDABOUT) && tile < plan_size(plan);
         tile++) {
        float distance = vec_length(vec_sub(tile_center(plan, tile), at));
        if (tile_road_count(plan->tiles[tile]) > 2 && distance < least) {
            least = distance;
            best = tile;
        }
    }
    return best;
}

/* A road is built as far as the money goes. */
static void make_quote(const World *world, Quote *quote) {
    Order part = quote->order;
    int64_t money = mayor_money(world, &world->mayor->plan);
    while (part.count > 0 && !mayor_try_order(world, &part, &quote->plan, &quote->refusal)) {
        part.count = part.kind <= ORDER_PRIORITY && part.count > 2 ? part.count - 1 : 0;
    }
    quote->affordable = part.count;
    quote->cost = part.count > 0 ? money - mayor_money(world, &quote->plan) : 0;
}

/* A recording goes on past an offer that its player has left open. */
static bool awaits_choice(const Scene *scene) {
    return mayor_offer(scene_world(scene), (Reward[2]){0}) && !is_over(scene) &&
           !simulation_has_later_commands(scene->simulation) && !town_is_replaying(scene);
}

bool mayor_play_update(Scene *scene, Ui *ui, Rect area, Error *error) {
    WorldScene *town = scene->data;
    MayorPlay *play = &town->play;
    /* A fresh game waits for its first road. */
    if (ui->in_window && !play->was_shown) {
        scene->pace.running &= simulation_command_count(scene->simulation) > 0;
    }
    play->was_shown = true;
    bool has_just_ended = play->was_running && is_over(scene) && ui->in_window;
    play->was_running = scene->pace.running && !is_over(scene);
    if ((has_just_ended && !begin_time_lapse(scene, LAPSE_DELAY, error)) ||
        (play->lapse.model && !advance_time_lapse(scene, error))) {
        return false;
    }
    play->was_panned &= !has_just_ended;
    play->dragging &= !is_over(scene);
    scene->pace.running &= !awaits_choice(scene);
    Rect map = lay_out(scene, area).map;
    follow_growth(scene, &town->map.camera, map);
    if (!play->dragging) {
        play->quote.order.count = rect_contains(map, ui->pointer) && !awaits_choice(scene) &&
                                  vec_length(vec_sub(ui->pointer, play->released)) > REST;
        play->quote.order.tiles[0] = aim_at_tile(scene, ui->pointer);
    }
    make_quote(scene_world(scene), &play->quote);
    return map_view_update(&town->map, &ui->canvas, map, shown_world(scene), error);
}

/* The town of the day has one of its own. */
static const Best *best_to_beat(const Scene *scene) {
    const Best *daily = achievements_best(scene->achievements, BEST_OF_THE_DAY);
    return daily && daily->seed == scene_world(scene)->now.seed
               ? daily
               : achievements_best(scene->achievements, scene->simulation->setup.name);
}

void mayor_play_draw(const Scene *scene, Ui *ui, Rect area) {
    const WorldScene *town = scene->data;
    const MayorPlay *play = &town->play;
    const Camera *camera = &town->map.camera;
    const World *world = shown_world(scene);
    GameLayout layout = lay_out(scene, area);
    float phase = (float)scene->pace.phase;
    ui_hotspot(ui, layout.map, (Action){WORLD_MAP, 0});
    map_view_draw(&town->map, &ui->canvas, world, phase);
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, layout.map);
    labels_draw(ui, camera, &world->scenario);
    ui->canvas = whole;
    mayor_draw_status(ui, layout.status, world, &scene_attempt(scene)->challenge, phase);
    if (is_over(scene)) {
        if (!play->lapse.model) {
            mayor_draw_losses(ui, camera, world);
        }
        const Best *best = best_to_beat(scene);
        MayorResult result = {score_of(scene->simulation), best ? &best->score : NULL,
                              scene->achievements->is_new_best, play->lapse.model != NULL,
                              scene->pace.afterglow};
        mayor_draw_result(ui, layout.side, scene_world(scene), result);
        return;
    }
    mayor_draw_tools(ui, layout.side, world, play->quote.order.kind);
    mayor_draw_quote(ui, camera, world, &play->quote, play->dragging);
    Rect advice = layout.status.w > 1100 ? rect_inset(layout.status, 360, 0)
                                         : mayor_advice_place(camera, world);
    if (awaits_choice(scene) && !play->dragging) {
        mayor_draw_offer(ui, camera, world);
    } else if (town_is_replaying(scene)) {
        town_draw_catch_up(ui, rect_center(advice));
    } else if (!play->dragging) {
        mayor_draw_advice(ui, advice, world, play->quote.order.kind);
    }
}

/* An unsteady hand still draws a straight road. */
static void drag_to(Scene *scene, Vec on_screen) {
    const Camera *camera = &scene_town(scene)->map.camera;
    const TownPlan *plan = &scene_world(scene)->mayor->plan;
    Order *order = &play_of(scene)->quote.order;
    int last = order->tiles[order->count - 1];
    Vec off = vec_sub(camera_to_map(camera, on_screen), tile_center(plan, last));
    bool goes_across = order->count > 1 ? abs(order->tiles[order->count - 2] - last) == 1
                                        : fabsf(off.x) > fabsf(off.y);
    Point at = tile_point(plan, last);
    Point aimed = tile_point(plan, aim_at_tile(scene, on_screen));
    at.x = fabsf(off.x) > TILE * (goes_across ? STEP : STRAY) ? aimed.x : at.x;
    at.y = fabsf(off.y) > TILE * (goes_across ? STRAY : STEP) ? aimed.y : at.y;
    /* Only the ends of a bus line count. */
    order->count = order->kind == ORDER_LINE ? 1 : order->count;
    order_extend(order, plan, at.y * plan->columns + at.x);
}

static bool carry_out(Scene *scene, Error *error) {
    const TownPlan *plan = &scene_world(scene)->mayor->plan;
    Quote *quote = &play_of(scene)->quote;
    make_quote(scene_world(scene), quote);
    if (quote->affordable == 0) {
        notice_show(scene->notice, tr_message(&quote->refusal.message));
        return true;
    }
    if (memcmp(quote->plan.tiles, plan->tiles, sizeof plan->tiles) == 0) {
        return true;
    }
    Order order = quote->order;
    order.count = quote->affordable;
    char command[COMMAND_SIZE];
    /* The first road starts the clock. */
    scene->pace.running |= simulation_command_count(scene->simulation) == 0;
    return scene_apply(scene, order_print(&order, plan, command, sizeof command), error);
}

bool mayor_play_drag(Scene *scene, const Drag *drag, Error *error) {
    MayorPlay *play = play_of(scene);
    Order *order = &play->quote.order;
    play->dragging |= drag->stage == DRAG_PRESS && !is_over(scene);
    if (!play->dragging) {
        return true;
    }
    if (drag->stage == DRAG_PRESS || order->kind == ORDER_LIGHTS ||
        order->kind == ORDER_ROUNDABOUT) {
        *order = (Order){order->kind, 1, {aim_at_tile(scene, drag->at)}};
    } else if (drag->moved) {
        drag_to(scene, drag->at);
    }
    play->dragging = drag->stage != DRAG_RELEASE;
    play->released = drag->at;
    return play->dragging || carry_out(scene, error);
}

static bool open_new_town(Scene *scene, Error *error) {
    Setup setup = scene->simulation->setup;
    setup.seed = 1 + random_pick(simulation_hash(scene->simulation), 999999);
    scene->pace.running = false;
    return scene_restart(scene, &setup, error);
}

bool mayor_play_act(Scene *scene, Action action, Error *error) {
    MayorPlay *play = play_of(scene);
    OrderKind *tool = &play->quote.order.kind;
    char command[COMMAND_SIZE];
    if (action.id == WORLD_TOOL) {
        /* The keys of the editor: `d` goes round the tools, and `e` takes the last. */
        *tool = action.value == TOOL_ERASER ? ORDER_DEMOLISH
                : action.value == TOOL_ROAD ? (*tool + 1) % ORDER_KINDS
                                            : ORDER_ROAD;
        play->dragging = false;
        scene_town(scene)->editor.tool = TOOL_INSPECT;
    } else if (action.id == WORLD_FIT) {
        play->was_panned = play->followed.free = false;
    }
    switch ((MayorAction)action.id) {
    case MAYOR_TOOL:
        *tool = (OrderKind)action.value;
        break;
    case MAYOR_REWARD:
        scene->pace.running = true;
        return scene_apply(
            scene, text_format(command, sizeof command, "reward %s", reward_words[action.value]),
            error);
    case MAYOR_TIME_LAPSE:
        if (!play->lapse.model) {
            return begin_time_lapse(scene, 0, error);
        }
        end_time_lapse(play);
        break;
    case MAYOR_NEW_TOWN:
        return open_new_town(scene, error);
    }
    return true;
}
