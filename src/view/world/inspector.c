#include "view/world/inspector.h"

#include "base/text.h"
#include "view/widgets.h"
#include "view/world/actors.h"
#include "view/world/controls.h"
#include "view/world/legend.h"
#include "view/world/selection.h"

static const float ROW_HEIGHT = 19;

static const char *reason_text(Reason reason) {
    const char *texts[REASONS] = {
        [REASON_MOVING] = tr("On its way."),
        [REASON_GONE] = tr("Not on the map in this frame."),
        [REASON_STAYS] = tr("Stays where it is."),
        [REASON_STARTING] = tr("About to move on."),
        [REASON_DAWDLING] = tr("Dawdles, although the way is free."),
        [REASON_QUEUE] = tr("Waits in a queue."),
        [REASON_RED_LIGHT] = tr("Waits for the light to turn green."),
        [REASON_GIVING_WAY] = tr("Gives way to others at the junction."),
        [REASON_NO_ROOM] = tr("Waits for room beyond the junction."),
        [REASON_PERSON_ON_ZEBRA] = tr("Waits for a person on the zebra."),
        [REASON_KEEPS_ZEBRA_CLEAR] = tr("Keeps the zebra clear until the queue moves."),
        [REASON_BOARDING] = tr("Lets passengers get off and on."),
        [REASON_HELD] = tr("Is held at the stop, to keep its distance from the bus ahead."),
        [REASON_GRIDLOCK] = tr("Is caught in a gridlock."),
        [REASON_DEAD_END] = tr("Stands at a dead end."),
        [REASON_RIDING] = tr("Rides the bus."),
        [REASON_AWAITS_BUS] = tr("Waits for a bus."),
        [REASON_TRAPPED] = tr("Is trapped: no way leads to its goal."),
        [REASON_DELAYED] = tr("Has not set off yet."),
        [REASON_WITH_LEADER] = tr("Has caught up with its leader."),
        [REASON_CROWD] = tr("Waits for other people to make room."),
        [REASON_TRAFFIC] = tr("Waits for a vehicle to leave the zebra."),
        [REASON_OBSTACLE] = tr("Cannot go on in its direction."),
    };
    return texts[reason];
}

Vec inspector_position(const World *world, Actor actor, float phase) {
    return actor.person ? person_shown_at(world, actor.person, phase)
                        : vehicle_shown_at(world, actor.vehicle, phase);
}

int inspector_pick(const World *world, Vec point, float reach, float phase) {
    int nearest = NONE;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const VehicleArray *vehicles = &world->traffic.fleets[i].vehicles;
        const PersonArray *people = &world->crowd.parties[i].people;
        for (size_t j = 0; j < vehicles->count + people->count; j++) {
            const Vehicle *vehicle = j < vehicles->count ? &vehicles->items[j] : NULL;
            const Person *person = vehicle ? NULL : &people->items[j - vehicles->count];
            Vec at = inspector_position(world, (Actor){NULL, vehicle, person}, phase);
            float distance =
                vec_length(vec_sub(at, point)) - (vehicle ? (float)(vehicle->length - 1) / 2 : 0);
            if (distance < reach) {
                reach = distance;
                nearest = vehicle ? vehicle->id : person->id;
            }
        }
    }
    return nearest;
}

typedef struct Facts {
    char lines[4][96];
    size_t count;
} Facts;

static void add_fact(Facts *facts, const char *format, ...) PRINTF_LIKE(2, 3);

static void add_fact(Facts *facts, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tr_format_list(facts->lines[facts->count++], sizeof facts->lines[0], format, arguments);
    va_end(arguments);
}

static Facts gather_facts(const World *world, Actor actor) {
    const Section *units = scenario_world(&world->scenario);
    double meters_per_second = units->cell_meters / units->frame_seconds;
    const Vehicle *vehicle = actor.vehicle;
    Facts facts = {0};
    if (actor.person) {
        add_fact(&facts, tr("Behavior: %s"), behavior_name(actor.section->behavior));
        add_fact(&facts, tr("Cell: %d,%d"), actor.person->at.x, actor.person->at.y);
        add_fact(&facts, tr("Speed: %.1f m/s"),
                 distance_in_cells(actor.person->walked) * meters_per_second);
    } else if (vehicle) {
        Point at =
            grid_point(&world->scenario.grid, slot_cell(&world->traffic.network, vehicle->slot));
        add_fact(&facts, tr("Cell: %d,%d"), at.x, at.y);
        if (vehicle->standing > 0) {
            add_fact(&facts, tr("Frames standing: %d"), vehicle->standing);
        } else {
            add_fact(&facts, tr("Speed: %.0f km/h"), vehicle->speed * meters_per_second * 3.6);
        }
        if (vehicle->stop != NONE && actor.section->kind == SECTION_BUSES) {
            add_fact(&facts, tr("Passengers: %d of %d"), vehicle->riders, actor.section->capacity);
            add_fact(
                &facts, tr("Next stop: %d of %d"), vehicle->stop + 1,
                world->traffic.fleets[actor.section - world->scenario.sections.items].line.count);
        }
    }
    return facts;
}

static void draw_title(Ui *ui, Rect line, const Section *section, int id) {
    TextStyle style = TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true);
    cut_left(&line, 8 + label_format(ui, line, style,
                                     !section                         ? tr("Number %d")
                                     : section->kind == SECTION_CARS  ? tr("Car %d")
                                     : section->kind == SECTION_BUSES ? tr("Bus %d")
                                                                      : tr("Person %d"),
                                     id));
    label(ui, line, TEXT_STYLE(TEXT_BODY, COLOR_FAINT), section ? section->label : "");
}

void inspector_draw(Ui *ui, const Camera *camera, const World *world, int id, float phase,
                    bool followed) {
    Actor actor = inspect_actor(world, id);
    Vec at = {-100, -100};
    if (actor.person || actor.vehicle) {
        float cells = actor.vehicle ? (float)actor.vehicle->length : 1;
        at = camera_to_screen(camera, inspector_position(world, actor, phase));
        selection_draw_ring(ui, camera, at, camera->cell * (cells + 0.2F) + 12);
    }
    Facts facts = gather_facts(world, actor);
    Rect title;
    Rect card = selection_draw_card(ui, camera, at, 125 + ROW_HEIGHT * (float)facts.count, &title);
    draw_title(ui, title, actor.section, id);
    for (size_t i = 0; i < facts.count; i++) {
        label(ui, cut_top(&card, ROW_HEIGHT), TEXT_STYLE(TEXT_SMALL + 1, COLOR_FAINT),
              facts.lines[i]);
    }
    widget_button(ui, cut_bottom(&card, 28), tr("Follow with the camera (t)"), followed,
                  (Action){WORLD_FOLLOW, 0});
    paragraph(ui, rect_inset(card, 0, 4), TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true),
              reason_text(inspect_reason(world, actor)));
}
