#include "view/world/map_view.h"
#include "view/world/panel/setting_words.h"
#include "view/world/places.h"

#include "base/text.h"
#include "view/ui.h"
#include "view/world/actors/actors.h"

static const float ROW_HEIGHT = 19;
static const float CARD_WIDTH = 250;

#define REASON_TEXT(name, text) text,
static const char *const reason_texts[] = {REASONS(REASON_TEXT)};

void selection_draw_ring(Ui *ui, const Camera *camera, Vec at, float size) {
    Canvas window = canvas_clipped(&ui->canvas, camera->rect);
    draw_outline(&window, rect_around(at, size + 3, size + 3), size, 5.5F, COLOR_WHITE);
    draw_outline(&window, rect_around(at, size, size), size, 2.5F, COLOR_ACCENT);
}

Rect selection_draw_card(Ui *ui, const Camera *camera, Vec at, float height, Rect *title) {
    Rect room = rect_inset(camera->rect, 10, 10);
    cut_bottom(&room, camera->footer);
    Rect card = cut_bottom(&room, height);
    float spare = MAX(card.w - CARD_WIDTH, 0);
    card.w -= spare;
    /* It gives way to what it tells about, as far as there is room. */
    if (rect_contains(rect_inset(card, -40, -40), at) && at.x < rect_center(camera->rect).x) {
        card.x += spare;
    }
    ui_hotspot(ui, card, (Action){ACTION_NONE, 0});
    draw_shadow(&ui->canvas, rect_moved(card, 0, 2), 10, 10, COLOR_SHADOW);
    draw_rounded(&ui->canvas, card, 10, COLOR_PAPER);
    card = rect_inset(card, 12, 10);
    *title = cut_top(&card, 24);
    widget_button(ui, cut_right(title, 24), "×", false, (Action){WORLD_DESELECT, 0});
    cut_top(&card, 5);
    return card;
}

static Vec shown_at(const World *world, const ActorInfo *actor, float phase) {
    return (actor->kind == ACTOR_PERSON ? person_shown_at : vehicle_shown_at)(world, actor, phase);
}

bool inspector_locate(const World *world, int id, float phase, Vec *at) {
    ActorInfo actor = query_carrier(world, query_find_actor(world, id));
    if (actor.kind != ACTOR_NONE) {
        *at = shown_at(world, &actor, phase);
    }
    return actor.kind != ACTOR_NONE;
}

int inspector_pick(const World *world, Vec point, float reach, float phase) {
    int nearest = NONE;
    for (int section = 0; section < (int)world->scenario.sections.count; section++) {
        for (int i = 0, count = query_counts(world, section).on_map; i < count; i++) {
            ActorInfo actor = query_actor(world, section, i);
            float distance = vec_length(vec_sub(shown_at(world, &actor, phase), point)) -
                             (float)(actor.length - 1) / 2;
            if (distance < reach) {
                reach = distance;
                nearest = actor.id;
            }
        }
    }
    return nearest;
}

typedef struct Facts {
    char lines[4][128];
    size_t count;
} Facts;

static void add_fact(Facts *facts, const char *format, ...) PRINTF_LIKE(2, 3);

static void add_fact(Facts *facts, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tr_format_list(facts->lines[facts->count++], sizeof facts->lines[0], format, arguments);
    va_end(arguments);
}

static const char *street_name_at(const World *world, int cell) {
    const StreetMap *map = &world->scenario.streets;
    int street = query_cell(world, cell).street;
    const char *name =
        street == NONE ? tr("Junction") : street_map_name(map, map->streets.items[street].name);
    return *name ? name : tr("Street without a name");
}

/* Where a car on a trip is going, in words; NULL for any other actor. */
static const char *describe_goal(const World *world, const ActorInfo *actor, char out[WORDS_SIZE]) {
    TripInfo trip = actor->kind == ACTOR_CAR ? query_trip(world, actor) : (TripInfo){0};
    const Section *sections = world->scenario.sections.items;
    if (!trip.exists) {
        return NULL;
    }
    const Section *own = &sections[actor->section];
    bool ends_at_place = scenario_find_section(&world->scenario, SECTION_PLACE, own->to) != NULL;
    char place[WORDS_SIZE];
    place_caption(trip.heading_for != NONE ? sections[trip.heading_for].label
                  : ends_at_place          ? own->then
                                           : own->to,
                  place);
    CellArray route = {0};
    if (trip.heading_for == NONE && scenario_is_street_map(&world->scenario) &&
        query_route_ahead(world, actor, &route) && route.count > 0) {
        text_format(place, sizeof place, "%s", street_name_at(world, route.items[route.count - 1]));
    }
    ARRAY_FREE(&route);
    return text_format(out, WORDS_SIZE, trip.lost ? tr("No route to: %s") : tr("Going to: %s"),
                       place);
}

/* `body` is the actor, or the bus that it rides. */
static Facts gather_facts(const World *world, ActorInfo actor, ActorInfo body) {
    const Section *units = scenario_world(&world->scenario);
    const Section *section = &world->scenario.sections.items[actor.section];
    double speed = body.speed * (units->cell_meters / units->frame_seconds);
    Facts facts = {0};
    if (body.kind == ACTOR_PERSON) {
        add_fact(&facts, tr("Behavior: %s"), tr(section_behavior(section)->label));
        add_fact(&facts, tr("Cell: %d,%d"), body.at.x, body.at.y);
        add_fact(&facts, tr("Speed: %.1f m/s"), speed);
    } else if (body.kind != ACTOR_NONE) {
        VehicleInfo vehicle = query_vehicle(world, &body);
        if (scenario_is_street_map(&world->scenario)) {
            add_fact(&facts, "%s", street_name_at(world, body.cell));
        } else {
            add_fact(&facts, tr("Cell: %d,%d"), body.at.x, body.at.y);
        }
        if (vehicle.standing > 0) {
            add_fact(&facts, tr("Standing for %.0f s"), vehicle.standing * units->frame_seconds);
        } else {
            add_fact(&facts, tr("Speed: %.0f km/h"), speed * 3.6);
        }
        char goal[WORDS_SIZE];
        if (describe_goal(world, &actor, goal)) {
            add_fact(&facts, "%s", goal);
            add_fact(&facts, tr("Under way for %.0f s"),
                     (double)query_trip(world, &actor).frames * units->frame_seconds);
        }
        if (actor.kind == ACTOR_BUS && vehicle.next_stop != NONE) {
            if (!scenario_is_street_map(&world->scenario)) {
                add_fact(&facts, tr("Passengers: %d of %d"), vehicle.riders, section->capacity);
            }
            add_fact(&facts, tr("Next stop: %d of %d"), vehicle.next_stop + 1,
                     query_counts(world, actor.section).stops);
        }
    }
    return facts;
}

static void draw_title(Ui *ui, Rect line, const World *world, ActorInfo actor) {
    const char *format = actor.kind == ACTOR_NONE  ? tr("Number %d")
                         : actor.kind == ACTOR_CAR ? tr("Car %d")
                         : actor.kind == ACTOR_BUS ? tr("Bus %d")
                                                   : tr("Person %d");
    TextStyle style = TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true);
    cut_left(&line, 8 + label_format(ui, line, style, format, actor.id));
    label(ui, line, TEXT_STYLE(TEXT_BODY, COLOR_FAINT),
          actor.kind == ACTOR_NONE ? ""
                                   : tr_data(world->scenario.sections.items[actor.section].label));
}

void inspector_draw(Ui *ui, const Camera *camera, const World *world, int id, float phase,
                    bool followed) {
    ActorInfo actor = query_find_actor(world, id);
    ActorInfo body = query_carrier(world, actor);
    Vec at = {-100, -100};
    char goal[WORDS_SIZE];
    if (describe_goal(world, &actor, goal)) {
        Canvas cells = camera_canvas(camera, &ui->canvas);
        route_draw(&cells, world, &actor);
        ui_say(ui, "%s", goal);
    }
    if (body.kind != ACTOR_NONE) {
        at = camera_to_screen(camera, shown_at(world, &body, phase));
        selection_draw_ring(ui, camera, at, camera->cell * ((float)body.length + 0.2F) + 12);
    }
    Facts facts = gather_facts(world, actor, body);
    Rect title;
    Rect card = selection_draw_card(ui, camera, at, 125 + ROW_HEIGHT * (float)facts.count, &title);
    draw_title(ui, title, world, actor);
    for (size_t i = 0; i < facts.count; i++) {
        label(ui, cut_top(&card, ROW_HEIGHT), TEXT_STYLE(TEXT_SMALL + 1, COLOR_FAINT),
              facts.lines[i]);
    }
    widget_button(ui, cut_bottom(&card, 28), ui_keyed(ui, tr("Follow with the camera (t)")),
                  followed, (Action){WORLD_FOLLOW, 0});
    paragraph(ui, rect_inset(card, 0, 4), TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true),
              tr(reason_texts[query_reason(world, actor)]));
}
