/* People as small game pieces. Shape and color both tell the behavior. */
#include "view/world/actors/actors.h"
#include "view/world/overlays.h"

static const Color skins[] = {0xfff6d3b0U, 0xffe3b184U, 0xffb98057U, 0xff8a5a3cU};

/* Streams of walkers that meet have to be told apart. */
static const Color walker_colors[STRAIGHT_DIRECTIONS] = {
    [EAST] = COLOR_BLUE, [SOUTH] = COLOR_GREEN, [WEST] = 0xffe0a010U, [NORTH] = 0xffd65fa6U};

/* By a script's number for them, less 1. Groups that choose none take them in the second order. */
static const Color script_colors[SCRIPT_COLORS] = {
    COLOR_RED,    COLOR_ORANGE, COLOR_YELLOW, COLOR_GREEN, COLOR_BLUE,
    COLOR_PURPLE, 0xffd65fa6U,  0xff8a5a3cU,  0xff343b4cU, COLOR_WHITE};
static const Color group_colors[] = {0xffd65fa6U,  COLOR_TEAL, COLOR_YELLOW, COLOR_GREEN,
                                     COLOR_PURPLE, COLOR_RED,  COLOR_BLUE,   COLOR_ORANGE};

typedef struct PersonLook {
    Vec at;
    PersonCostume costume;
    Color skin;
    float hop;     /* how high above the ground */
    bool leads;    /* someone follows it, so it carries a flag */
    Costume shape; /* any but a person's takes only the color of `costume` */
    Vec facing;
} PersonLook;

static void draw_flag(const Canvas *canvas, Vec hand) {
    Vec top = vec_add(hand, (Vec){0, -0.62F});
    draw_line(canvas, hand, top, 0.05F, COLOR_GLASS);
    draw_triangle(canvas, top, vec_add(top, (Vec){0.3F, 0.11F}), vec_add(top, (Vec){0, 0.22F}),
                  0.02F, COLOR_PURPLE);
}

static void draw_figure(const Canvas *canvas, PersonLook figure) {
    PersonCostume costume = figure.costume;
    if (figure.shape != COSTUME_PERSON) {
        Canvas cell = canvas_zoomed(canvas, figure.at, 1);
        costume_draw(&cell, figure.shape, costume.color, figure.facing, figure.hop);
        return;
    }
    Vec feet = {figure.at.x, figure.at.y + 0.33F};
    draw_shadow(canvas, rect_moved(rect_around(feet, 0.56F, 0.22F), 0.05F, 0), 0.11F, 0.1F,
                COLOR_SHADOW);
    feet.y -= figure.hop;
    float top = feet.y - 0.44F + costume.radius;
    float bottom = feet.y - costume.radius;
    Vec body[] = {{feet.x - costume.shoulders, top},
                  {feet.x + costume.shoulders, top},
                  {feet.x + costume.hem, bottom},
                  {feet.x - costume.hem, bottom}};
    if (figure.leads) {
        draw_flag(canvas, vec_add(feet, (Vec){0.26F, -0.2F}));
    }
    draw_polygon(canvas, (Polygon){body, COUNT_OF(body), costume.radius, 0}, costume.color);
    if (costume.bag) {
        draw_rounded(canvas, (Rect){feet.x + 0.1F, feet.y - 0.22F, 0.24F, 0.19F}, 0.04F,
                     0xff7a5238U);
    }
    Vec head = {feet.x, feet.y - 0.54F};
    draw_circle(canvas, vec_add(head, (Vec){0, -0.025F}), 0.17F,
                color_mix(figure.skin, COLOR_GLASS, 0.65F));
    draw_circle(canvas, vec_add(head, (Vec){0, 0.02F}), 0.135F, figure.skin);
}

/* Goes back along the last two steps by what has not been walked yet. */
static Vec shown_position(const ActorInfo *person, PersonInfo motion, float phase, float *hop) {
    float lag = (float)motion.lag + (float)person->speed * (1 - phase);
    Vec at = cell_center(person->at);
    *hop = 0;
    for (size_t i = 0; i < COUNT_OF(motion.steps) && lag > 0; i++) {
        float length = vec_length(direction_vec(motion.steps[i]));
        float share = MIN(lag / length, 1);
        at = vec_along(at, direction_vec(motion.steps[i]), -share);
        *hop += 0.07F * sinf(share * FULL_TURN / 2);
        lag -= length;
    }
    return at;
}

Vec person_shown_at(const World *world, const ActorInfo *person, float phase) {
    float hop;
    return wrapped_point(&world->scenario.grid,
                         shown_position(person, query_person(world, person), phase, &hop));
}

/* Newcomers grow during the frame, and those who have left shrink. */
static void draw_person(const Canvas *canvas, const World *world, const ActorInfo *person,
                        PersonLook figure, float phase, bool departed) {
    PersonInfo motion = query_person(world, person);
    float size = departed ? 1 - phase * phase : motion.just_arrived ? MAX(phase, 0.05F) : 1;
    Vec at = shown_position(person, motion, phase, &figure.hop);
    figure.skin = skins[random_mix((uint64_t)person->id) % COUNT_OF(skins)];
    figure.facing = direction_vec(motion.steps[0]);
    Canvas copies[MAX_COPIES];
    size_t count = wrapped_canvases(canvas, &world->scenario.grid, at, 1, copies);
    for (size_t i = 0; i < count; i++) {
        Canvas around = canvas_zoomed(&copies[i], at, size);
        draw_figure(&around, figure);
    }
}

static bool is_followed(const Scenario *scenario, int number) {
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->leader == number && section_behavior(section)->follows) {
            return true;
        }
    }
    return false;
}

Color group_color(const World *world, int section) {
    const Section *sections = world->scenario.sections.items;
    size_t earlier = 0;
    for (int i = 0; i < section; i++) {
        earlier += section_has_actors(&sections[i]) && sections[i].program;
    }
    return look_color(query_group_look(world, section),
                      group_colors[earlier % COUNT_OF(group_colors)]);
}

Color look_color(Look look, Color usual) {
    return look.color ? script_colors[look.color - 1] : usual;
}

void people_draw(const Canvas *canvas, const World *world, float phase, bool by_speed) {
    const Scenario *scenario = &world->scenario;
    for (int i = 0; i < (int)scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind != SECTION_PEOPLE) {
            continue;
        }
        const Behavior *behavior = section_behavior(section);
        float top_speed = MAX((float)distance_in_cells(section->speed), 0.001F);
        PersonLook figure = {.costume = behavior->costume,
                             .leads = !behavior->follows && is_followed(scenario, i)};
        if (behavior->goes_straight) {
            figure.costume.color = walker_colors[section->direction];
        }
        bool is_scripted = behavior == &script_behavior;
        Look usual = is_scripted ? query_group_look(world, i) : (Look){0};
        Color usual_color = is_scripted ? group_color(world, i) : 0;
        SectionCounts counts = query_counts(world, i);
        for (int j = 0, end = counts.on_map + (phase < 0.95F ? counts.departed : 0); j < end; j++) {
            ActorInfo person = query_actor(world, i, j);
            if (is_scripted) {
                Look look = query_look(world, &person, usual);
                figure.costume.color = look_color(look, usual_color);
                figure.shape = look.costume;
            }
            if (by_speed) {
                figure.costume.color = speed_color((float)person.speed / top_speed);
            }
            if (canvas->scale < DETAILED_CELL) {
                draw_speck(canvas, person.at, figure.costume.color);
            } else {
                draw_person(canvas, world, &person, figure, phase, j >= counts.on_map);
            }
        }
    }
}

void group_draw_sample(const Canvas *canvas, Vec center, Costume costume, Color color) {
    PersonLook figure = {center, script_behavior.costume, skins[0], .shape = costume,
                         .facing = {1, 0}};
    figure.costume.color = color;
    draw_figure(canvas, figure);
}

void person_draw_sample(const Canvas *canvas, Vec center, int behavior) {
    draw_figure(
        canvas,
        (PersonLook){.at = center, .costume = behaviors[behavior]->costume, .skin = skins[0]});
}
