/* However a frame is reached, it must look as it did in the unbroken run. */
#include "base/bundle.h"
#include "base/hash.h"
#include "run/models/world.h"
#include "run/recording.h"
#include "support/suite.h"
#include "view/world/actors/actors.h"
#include "view/world/map_view.h"

/* Three snapshots, and two looks for a gridlock between them. */
enum { SPAN = 135, CELL_PIXELS = 12 };

typedef struct Town {
    const char *text; /* or a bundled one's name */
    int first;        /* frame that is looked at */
    const char *edit; /* made 70 frames later, or NULL */
} Town;

static const Town crowds[] = {
    {"town", 0, "paint 20,5 #"},
    {"school", 60, "set people.5a.behavior wander"},
    {"bunching", 120, "set people.behavior stand"},
};

static const Town streets[] = {
    {"gridlock", 1020, "paint 0,0 B"},
    {"roadworks", 60, "add bus 10,23"},
    {"roundabout", 120, NULL},
    /* A bus that halts just after a change of lane, and one that halts just after a turn. */
    {"[world]\nwrap = x\n[buses]\nat = 2,1\nstops = 9,3 14,0\nmax_speed = 1\ndwell = 30\n[map]\n"
     "..............B.\n>>>>>>>>>>>>>>>>\n>>>>>>>>>>>>>>>>\n.........B......\n",
     0, NULL},
    {"[world]\nwrap = both\n[buses]\nat = 2,1\nstops = 3,4\ndwell = 20\nturn = 1\n[map]\n"
     "....v...\n>>>>+>>>\n....v...\n....v...\n...Bv...\n....v...\n",
     0, NULL},
};

typedef struct Viewing {
    uint64_t answers, pixels;
} Viewing;

static Error error;

#define NOTE(hash, ...)                                                                            \
    (*(hash) = hash_bytes(*(hash), (const char *)(const double[]){__VA_ARGS__},                    \
                          sizeof((const double[]){__VA_ARGS__})))

static void ask_about_actor(const World *world, ActorInfo actor, uint64_t *hash) {
    NOTE(hash, actor.kind, actor.id, actor.at.x, actor.at.y, actor.length, actor.speed);
    if (actor.kind == ACTOR_PERSON) {
        PersonInfo person = query_person(world, &actor);
        Vec at = person_shown_at(world, &actor, 1);
        NOTE(hash, person.lag, person.trapped, person.just_arrived, at.x, at.y,
             actor.speed > 0 ? person.steps[0] : NONE);
        return;
    }
    VehicleInfo vehicle = query_vehicle(world, &actor);
    NOTE(hash, vehicle.heading, vehicle.standing, vehicle.overshoot, vehicle.lane_change,
         vehicle.braking, vehicle.doors_open, vehicle.riders, vehicle.next_stop);
    for (int behind = 0; behind < actor.length + (int)actor.speed + 2; behind++) {
        NOTE(hash, query_cell_behind(world, &actor, behind));
    }
}

static uint64_t ask(const Simulation *simulation) {
    const World *world = &((const WorldState *)simulation->state)->world;
    uint64_t hash = simulation_hash(simulation);
    for (int section = 0; section < (int)world->scenario.sections.count; section++) {
        SectionCounts counts = query_counts(world, section);
        NOTE(&hash, counts.on_map, counts.departed, counts.stops);
        for (int i = 0; i < counts.on_map + counts.departed; i++) {
            ActorInfo actor = query_actor(world, section, i);
            ask_about_actor(world, actor, &hash);
            NOTE(&hash, i < counts.on_map ? query_reason(world, actor) : REASON_GONE);
        }
    }
    for (LightInfo light = {0}; query_next_light(world, &light);) {
        SignalInfo signal = query_signal(world, grid_neighbor(&world->scenario.grid, light.cell,
                                                              query_heading(world, light.cell)));
        NOTE(&hash, light.id, light.stop_cell, light.color, signal.control, signal.green_ns);
    }
    for (InletInfo inlet = {0}; query_next_inlet(world, &inlet);) {
        NOTE(&hash, inlet.cell, (double)inlet.waiting);
    }
    for (GridlockInfo locked = {0}; query_next_gridlock(world, &locked);) {
        NOTE(&hash, locked.cell, locked.previous);
    }
    Figures figures = {0};
    simulation_measure(simulation, &figures);
    for (size_t i = 0; i < figures.count; i++) {
        NOTE(&hash, figures.items[i].missing ? -1 : figure_value(&figures.items[i]));
    }
    return hash;
}

typedef struct Screen {
    Bitmap bitmap;
    MapView view;
} Screen;

/* A seek pauses, so the picture is that of the frame's end. */
static Viewing look_at(Screen *screen, const Simulation *simulation) {
    const World *world = &((const WorldState *)simulation->state)->world;
    int width = world->scenario.grid.width * CELL_PIXELS;
    int height = world->scenario.grid.height * CELL_PIXELS;
    ASSERT_OK(screen->bitmap.pixels || bitmap_resize(&screen->bitmap, width, height, &error));
    Canvas canvas = canvas_of(screen->bitmap, 1);
    screen->view.by_speed = simulation->frame % 2;
    ASSERT_OK(map_view_update(&screen->view, &canvas, canvas_visible(&canvas), world, &error));
    map_view_draw(&screen->view, &canvas, world, 1);
    size_t size = (size_t)width * (size_t)height * sizeof(uint32_t);
    return (Viewing){ask(simulation), hash_bytes(0, (const char *)screen->bitmap.pixels, size)};
}

static void assert_look(Screen *screen, const Simulation *simulation, Viewing want,
                        const char *how) {
    Viewing look = look_at(screen, simulation);
    ck_assert_msg(look.answers == want.answers && look.pixels == want.pixels,
                  "after %s, frame %ld has other %s", how, (long)simulation->frame,
                  look.answers == want.answers ? "pixels" : "answers");
}

static Simulation *open_session(Session *session, const char *name) {
    SessionRequest request = session_request();
    request.name = name;
    ASSERT_OK(session_open(session, &request, &error));
    simulation_keep_snapshots(session_top(session));
    return session_top(session);
}

static void run_to(Simulation *simulation, int64_t frame) {
    while (simulation->frame < frame) {
        ASSERT_OK(simulation_step(simulation, &error));
    }
}

static void check_town(Town town) {
    const BundledFile *bundled = bundle_find(town.text, ".town");
    write_file("a.town", bundled ? bundled->text : town.text);
    Session *session = kept(malloc(sizeof *session));
    Simulation *run = open_session(session, "a.town");
    Screen screen = {0};
    Viewing looks[SPAN];
    for (int i = 0; i < SPAN; i++) {
        run_to(run, town.first + i);
        ASSERT_OK(!town.edit || i != 70 || simulation_apply(run, town.edit, &error));
        looks[i] = look_at(&screen, run);
    }
    Writer out;
    ASSERT_OK(writer_open(&out, "a.run", &error) && recording_write(session, &out, &error) &&
              writer_close(&out, &error));

    for (int i = SPAN - 1; i >= 0; i--) {
        ASSERT_OK(simulation_seek(run, town.first + i, 1, &error));
        assert_look(&screen, run, looks[i], "a seek");
    }
    session_destroy(session);

    run = open_session(session, "a.run");
    for (int i = 0; i < SPAN; i++) {
        run_to(run, town.first + i);
        assert_look(&screen, run, looks[i], "opening a recording");
    }
    for (int i = SPAN - 1; i >= 0; i--) {
        ASSERT_OK(simulation_seek(run, town.first + i, 1, &error) &&
                  simulation_apply(run, "populate people 0", &error) &&
                  simulation_undo(run, &error));
        assert_look(&screen, run, looks[i], "an undo");
    }
    session_destroy(session);
    map_view_destroy(&screen.view);
    bitmap_free(&screen.bitmap);
}

START_TEST(streets_look_the_same_however_a_frame_is_reached) {
    for (size_t i = 0; i < COUNT_OF(streets); i++) {
        check_town(streets[i]);
    }
}
END_TEST

START_TEST(so_do_people) {
    for (size_t i = 0; i < COUNT_OF(crowds); i++) {
        check_town(crowds[i]);
    }
}
END_TEST

static int count_marks(const Simulation *simulation) {
    const World *world = &((const WorldState *)simulation->state)->world;
    int count = 0;
    for (GridlockInfo locked = {0}; query_next_gridlock(world, &locked);) {
        count++;
    }
    return count;
}

START_TEST(a_gridlock_keeps_its_marks_under_any_rules_and_while_one_paints) {
    Simulation run = {.model = &world_model,
                      .setup = {.seed = SEED_UNSET, .rules = RULES_OF_1_0_0}};
    ASSERT_OK(setup_set_source(&run.setup, "a", bundle_find("gridlock", NULL)->text, &error));
    simulation_keep_snapshots(&run);
    ASSERT_OK(simulation_start(&run, &error));
    run_to(&run, 1030);
    int marks = count_marks(&run);
    ck_assert_int_gt(marks, 0);
    ASSERT_OK(simulation_seek(&run, 1029, 1, &error));
    ck_assert_int_eq(count_marks(&run), marks);
    ASSERT_OK(simulation_apply(&run, "paint 0,0 B", &error));
    ck_assert_int_eq(count_marks(&run), marks);
    simulation_destroy(&run);
}
END_TEST

/* One walks out, and the other stands behind a wall. */
START_TEST(someone_who_leaves_keeps_the_color_of_their_own_speed) {
    write_file(
        "a.town",
        "[people]\nbehavior = exit\ncrowding = off\narea = 1,0,3,0\ncount = 2\n[map]\nX.#.\n");
    Session *session = kept(malloc(sizeof *session));
    Simulation *run = open_session(session, "a.town");
    run_to(run, 1);
    const World *world = &((const WorldState *)run->state)->world;
    ck_assert_int_eq(query_counts(world, 1).departed, 1);
    uint32_t pixels[4] = {0};
    Canvas canvas = canvas_of((Bitmap){pixels, 4, 1}, 1);
    people_draw(&canvas, world, 0.5F, true);
    ck_assert_uint_eq(pixels[0], speed_color(1));
    ck_assert_uint_eq(pixels[3], speed_color(0));
    session_destroy(session);
}
END_TEST

TEST_SUITE("rewound picture", streets_look_the_same_however_a_frame_is_reached, so_do_people,
           a_gridlock_keeps_its_marks_under_any_rules_and_while_one_paints,
           someone_who_leaves_keeps_the_color_of_their_own_speed)
