/* The Groups page, by mouse. */
#include "app/files/work.h"
#include "app/pages/groups/groups_page.h"
#include "app/world/world_scene.h"
#include "support/player.h"

static App *app;

static const char hall[] = "[world]\ntitle = Hall\n\n[map]\n"
                           "####################\n"
                           "#........#.........#\n"
                           "#........#.........#\n"
                           "#........#.........#\n"
                           "#..................#\n"
                           "#........#.........#\n"
                           "####################\n";

static const char street[] = "[world]\nwrap = x\n\n[map]\n"
                             "..............................\n"
                             "..............................\n"
                             ">>>>>>>>>>>>>>>>>>>>>>>>>>>>>>\n"
                             "..............................\n"
                             "..............................\n";

static void open_town(const char *text) {
    write_file("my.town", text);
    app = player_open("my.town", 800, 600);
    player_click(WORLD_TAB, TAB_SETTINGS);
    player_click(ACTION_PAGE, PAGE_GROUPS);
}

static const World *world(void) {
    return scene_world(app_top(app));
}

static const char *source(void) {
    Buffer text = {0};
    Error error;
    ASSERT_OK(scene_print_source(app_top(app), &text, &error));
    return kept(text.data);
}

static Vec on_map(int x, int y) {
    player_tick(0);
    const WorldScene *town = app_top(app)->data;
    return camera_to_screen(&town->map.camera, (Vec){(float)x + 0.5F, (float)y + 0.5F});
}

static void drag_box(Area box) {
    player_drag(on_map(box.low.x, box.low.y), on_map(box.high.x, box.high.y));
}

static void type_into(int field, const char *text) {
    player_click(GROUPS_TYPE, field);
    input_handle(app, &(InputEvent){.kind = INPUT_PASTE, .text = text});
    player_keys("Return");
}

static void choose(SettingId id, const char *word) {
    const Groups *groups = app->page->data;
    KeyOption options[MAX_OPTIONS];
    int count = key_options(&groups->start->world, groups_section(groups), id, options);
    int found = 0;
    while (found < count && strcmp(options[found].word, word) != 0) {
        found++;
    }
    player_click(GROUPS_CHOOSE, option_action(id, found).value);
}

static void show(SectionKind kind) {
    if (player_count(GROUPS_SHOW, NONE) > 0) {
        player_click(GROUPS_SHOW, NONE);
    }
    const Scenario *scenario = groups_scenario(app->page->data);
    player_click(GROUPS_SHOW,
                 (int)(scenario_find_section(scenario, kind, NULL) - scenario->sections.items));
}

static double figure_after(int frames, const char *name) {
    Error error;
    for (int i = 0; i < frames; i++) {
        ASSERT_OK(scene_step(app_top(app), &error));
    }
    Figures *figures = kept(calloc(1, sizeof(Figures)));
    world_model.summarize(app_top(app)->simulation->state, figures);
    return figure_value(figures_find(figures, name));
}

static void add_class(const char *name, const char *count, Area room, const char *exit) {
    player_click(GROUPS_ADD, SECTION_PEOPLE);
    type_into(NAME_FIELD, name);
    type_into(SETTING_COUNT, count);
    player_click(GROUPS_PICK, SETTING_AREA);
    drag_box(room);
    choose(SETTING_EXIT, exit);
    player_click(GROUPS_SHOW, NONE);
}

START_TEST(two_classes_leave_by_their_own_exits) {
    open_town(hall);
    for (int x = 0; x < 20; x += 19) {
        player_click(GROUPS_ADD, SECTION_EXIT);
        player_click_at(on_map(x, 2));
        player_click(GROUPS_SHOW, NONE);
    }
    add_class("Class 5a", "7", (Area){{1, 1}, {8, 3}}, "1");
    add_class("5b", "4", (Area){{1, 4}, {8, 5}}, "2");
    show(SECTION_EXIT);
    type_into(NAME_FIELD, "west");
    ASSERT_CONTAINS(source(), "[people Class_5a]\ncount = 7\nbehavior = exit\nspeed = 0.975\n"
                              "area = 1,1,8,3\nexit = west\n");
    ck_assert_double_eq(figure_after(150, "exit_west"), 7);
    ck_assert_double_eq(figure_after(0, "exit_2"), 4);
}
END_TEST

START_TEST(commuters_ride_a_line_that_was_picked_on_the_map) {
    open_town(street);
    player_click(GROUPS_ADD, SECTION_BUSES);
    player_click(GROUPS_PICK, SETTING_STOPS);
    player_click_at(on_map(5, 0));
    ASSERT_CONTAINS(app->notice.text, "beside a lane");
    for (int i = 0; i < 4; i++) {
        player_click_at(on_map((int[]){5, 12, 20, 12}[i], 3));
    }
    player_click(GROUPS_DONE, 0);
    ASSERT_CONTAINS(source(), "stops = 5,3 20,3\n");
    player_click(GROUPS_SHOW, NONE);
    player_click(GROUPS_ADD, SECTION_PEOPLE);
    player_click(GROUPS_PICK, SETTING_AREA);
    drag_box((Area){{0, 3}, {12, 4}});
    ASSERT_CONTAINS(source(), "behavior = commute\nspeed = 0.17333\n"); /* 1.3 of 7.5 m/s */
    ck_assert_double_gt(figure_after(300, "boardings"), 10);
}
END_TEST

START_TEST(someone_drawn_with_the_brush_can_follow_before_there_is_a_leader) {
    open_town(street);
    player_click(WORLD_TOOL, TOOL_ACTOR);
    player_click(WORLD_BRUSH, 2);
    player_click_at(on_map(3, 4));
    player_tick(0);
    show(SECTION_PEOPLE);
    choose(SETTING_BEHAVIOR, "follow");
    const Section *people = scenario_find_section(&world()->scenario, SECTION_PEOPLE, "");
    ck_assert(section_behavior(people)->follows && people->leader != NONE);
    ASSERT_CONTAINS(source(), "also_at = 3,4\n");

    /* Without vehicles this would count as a drill, and so change the units. */
    choose(SETTING_BEHAVIOR, "exit");
    ck_assert_double_eq(scenario_world(&world()->scenario)->cell_meters, 7.5);
    ck_assert_ptr_null(strstr(source(), "follows"));
}
END_TEST

START_TEST(numbers_are_in_real_units_and_a_refused_one_changes_nothing) {
    open_town(street);
    player_click(GROUPS_ADD, SECTION_CARS);
    app_top(app)->pace.running = true;
    type_into(SETTING_MAX_SPEED, "50 km/h"); /* a cell a frame is 27 km/h */
    type_into(SETTING_DAWDLE, "12,5");
    ASSERT_CONTAINS(source(), "max_speed = 2\ndawdle = 0.125\n");
    player_click(GROUPS_MORE, SETTING_DAWDLE);
    player_click(GROUPS_LESS, SETTING_MAX_SPEED);
    ASSERT_CONTAINS(source(), "max_speed = 1\ndawdle = 0.15\n");
    player_click(GROUPS_SLIDE, SETTING_DAWDLE);
    ASSERT_CONTAINS(source(), "dawdle = 0.5\n");
    ck_assert(app_top(app)->pace.running);

    const char *before = source();
    type_into(SETTING_DAWDLE, "120");
    ASSERT_CONTAINS(app->notice.text, "from 0 % to 100 %");
    ck_assert_str_eq(source(), before);
    player_click(GROUPS_DEFAULT, SETTING_DAWDLE);
    ck_assert_ptr_null(strstr(source(), "dawdle"));
    player_click(WORLD_UNDO, 0);
    ck_assert_str_eq(source(), before);

    show(SECTION_WORLD);
    type_into(SETTING_WIDTH, "300");
    ck_assert_int_eq(world()->scenario.grid.width, 40);
}
END_TEST

/* Uses the control that the setting's type has. */
static void change_by_mouse(const Section *section, SettingId id) {
    static const char *const texts[SETTING_IDS] = {[SETTING_SEED] = "7",
                                                   [SETTING_START] = "7:30",
                                                   [SETTING_STARS] = "1 2 3",
                                                   [SETTING_REQUIRE] = "trips >= 1",
                                                   [SETTING_SET] = "cars.dawdle=0:1:0.5",
                                                   [SETTING_PAINT] = "T",
                                                   [SETTING_EDIT] = "s",
                                                   [SETTING_DRAW] = "road:40",
                                                   [SETTING_OVER] = "."};
    const Groups *groups = app->page->data;
    KeyOption options[MAX_OPTIONS];
    int count = key_options(&groups->start->world, section, id, options);
    SettingType type = settings[id].type;
    if (count > 0) {
        player_click(GROUPS_CHOOSE, option_action(id, options[1].chosen ? 0 : 1).value);
    } else if (setting_is_number(id)) {
        bool is_top = key_number(&groups->start->world, section, id) >= settings[id].high;
        player_click(is_top ? GROUPS_LESS : GROUPS_MORE, (int)id);
    } else if (type == TYPE_TEXT || type == TYPE_SEED || type == TYPE_LABEL) {
        type_into((int)id, texts[id] ? texts[id] : "a # b ; [c]");
    } else {
        bool on_lane =
            section->kind == SECTION_DETECTOR || (section_is_fleet(section) && id != SETTING_STOPS);
        Point at = section->kind == SECTION_LIGHTS ? (Point){9, 2} : (Point){4, on_lane ? 2 : 3};
        player_click(GROUPS_PICK, (int)id);
        drag_box((Area){at, {at.x + (type == TYPE_AREA), at.y}});
    }
}

START_TEST(every_key_of_every_kind_can_be_set) {
    static const char sections[] =
        "[cars]\ncount = 2\n[buses]\n[people]\n[lights]\n[detector]\nat = 1,1\n[label]\n"
        "[place p]\nat = 2,1\n[trips]\n[zone]\n"
        "[exit a]\nat = 0,0\n[map]\nX.......v^....\n<<<<<<<<**<<<<\n>>>>>>>>**>>>>\n"
        "........v^....\n";
    static const char challenge[] = "[challenge]\ntask = Go\nfigure = trips\nframes = 90\n"
                                    "stars = 4 5 6\nset = cars.turn=0:1:0.5\n";
    open_town(street);
    for (SectionKind kind = 0; kind < SECTION_KINDS; kind++) {
        for (SettingId id = 0; id < SETTING_IDS; id++) {
            /* A floor plan is opened as a file, and the page says so. A grid has no named streets.
             */
            if (!setting_belongs(id, kind) || setting_reads_plan(id) || id == SETTING_STREET ||
                id == SETTING_WAY) {
                continue;
            }
            const char *text = kind == SECTION_GENERATE ? "[generate]\n"
                               : kind == SECTION_MAYOR
                                   ? "[mayor]\n[trips]\n[generate]\nkind = field\nheight = 48\n"
                               : kind == SECTION_CHALLENGE ? formatted("%s%s", challenge, sections)
                                                           : sections;
            if (id == SETTING_EDIT) {
                text =
                    formatted("[script t]\nwait\n[people one]\nscript = s\n[people two]\nscript = "
                              "t\n%.*sedit = t\n%s",
                              (int)(strstr(challenge, "set =") - challenge), challenge, sections);
            }
            if (id == SETTING_SCRIPT || id == SETTING_EDIT) {
                text = formatted("[script s]\n%s\n%s",
                                 kind == SECTION_CARS || kind == SECTION_TRIPS ? "drive 1" : "wait",
                                 text);
            }
            Error error;
            ASSERT_OK(scene_revise(app_top(app), text, &error));
            groups_follow_scene(app->page);
            Groups *groups = app->page->data;
            const Scenario *scenario = groups_scenario(groups);
            const Section *section = scenario_find_section(scenario, kind, NULL);
            app_act(app, (Action){GROUPS_SHOW, (int)(section - scenario->sections.items)});
            groups->unfolded = true;
            change_by_mouse(section, id);
            ck_assert_msg(strcmp(source(), text) != 0 && section_has(groups_section(groups), id),
                          "%s.%s: %s", section_names[kind], settings[id].name, app->notice.text);
        }
    }
}
END_TEST

START_TEST(every_kind_can_be_added_and_removed) {
    open_town("[generate]\nkind = grid\ncolumns = 1\nrows = 1\n");
    for (SectionKind kind = SECTION_CARS; kind <= SECTION_ZONE; kind++) {
        const char *heading =
            formatted("[%s%s]", section_names[kind], kind == SECTION_CHALLENGE ? "" : " 1");
        player_click(GROUPS_ADD, (int)kind);
        if (app->page->takes_map) {
            player_click_at(on_map(kind == SECTION_EXIT ? 0 : 5, kind == SECTION_EXIT ? 0 : 5));
        }
        ASSERT_CONTAINS(source(), heading);
        player_click(GROUPS_REMOVE, 0);
        ck_assert_ptr_null(strstr(source(), heading));
    }
}
END_TEST

START_TEST(its_button_does_nothing_once_a_key_has_left_the_town) {
    open_town(hall);
    player_keys("Escape");
    Vec button =
        canvas_to_pixel(&app->ui.canvas, rect_center(player_find(ACTION_PAGE, PAGE_GROUPS)));
    input_handle(app, &(InputEvent){INPUT_KEY, .key = '2'});
    input_handle(app, &(InputEvent){INPUT_PRESS, .x = button.x, .y = button.y});
    ck_assert_int_eq(app->workspace.session->top, SCENE_DICE);
    ck_assert_ptr_null(app->page);
    ck_assert_str_eq(app->notice.text, "");
}
END_TEST

TEST_SUITE("groups", its_button_does_nothing_once_a_key_has_left_the_town,
           two_classes_leave_by_their_own_exits, commuters_ride_a_line_that_was_picked_on_the_map,
           someone_drawn_with_the_brush_can_follow_before_there_is_a_leader,
           numbers_are_in_real_units_and_a_refused_one_changes_nothing,
           every_key_of_every_kind_can_be_set, every_kind_can_be_added_and_removed)
