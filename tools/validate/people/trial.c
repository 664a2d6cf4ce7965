#include "trial.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>

enum { LONGEST_TRIAL = 20000 };

static void require(bool ok, const Error *error) {
    if (!ok) {
        (void)fprintf(stderr, "validate-people: %s\n", error_text(error));
        exit(EXIT_FAILURE);
    }
}

Grid plan_create(int width, int height) {
    Grid plan;
    Error error;
    require(grid_create(&plan, width, height, MAP_WALL, &error), &error);
    return plan;
}

void plan_fill(Grid *plan, char letter, int left, int top, int right, int bottom) {
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            plan->cells[grid_cell(plan, (Point){x, y})] = letter;
        }
    }
}

Grid plan_corridor(int length, int width) {
    Grid plan = plan_create(length + 1, width);
    plan_fill(&plan, MAP_GROUND, 0, 0, length, width - 1);
    plan_fill(&plan, MAP_EXIT, length, 0, length, width - 1);
    return plan;
}

World *trial_open(const Grid *plan, int seed, const char *sections, ...) {
    char head[4096];
    va_list arguments;
    va_start(arguments, sections);
    text_format_list(head, sizeof head, sections, arguments);
    va_end(arguments);
    Buffer text = {0};
    buffer_print(&text, "%s\n", head);
    grid_print(plan, &text);
    Error error;
    Scenario scenario;
    World *world = malloc(sizeof *world);
    require(((world && !text.failed) || FAIL_NO_MEMORY(&error)) &&
                scenario_read(&scenario, "trial", buffer_text(&text), &error) &&
                scenario_finish(&scenario, &error) && world_create(world, &scenario, seed, &error),
            &error);
    buffer_free(&text);
    return world;
}

void trial_close(World *world) {
    world_destroy(world);
    free(world);
}

void trial_run(World *world, int frames) {
    Error error;
    for (int i = 0; i < frames; i++) {
        require(world_step(world, &error), &error);
    }
}

double trial_until_out(World *world, int people) {
    while (world->totals.of[TOTAL_PEOPLE_OUT] < people) {
        if (world->now.frame == LONGEST_TRIAL) {
            return INFINITY;
        }
        trial_run(world, 1);
    }
    return (double)world->now.frame * FRAME_SECONDS;
}

int trial_count_in(const World *world, Area area) {
    const PersonArray *people =
        &world->crowd.groups[scenario_group_section(&world->scenario, 0)].people;
    int count = 0;
    for (size_t i = 0; i < people->count; i++) {
        count += area_contains(area, people->items[i].at);
    }
    return count;
}

bool judge(double measured, double low, double high, const char *what, ...) {
    char title[100];
    va_list arguments;
    va_start(arguments, what);
    text_format_list(title, sizeof title, what, arguments);
    va_end(arguments);
    bool passed = measured >= low && measured <= high;
    printf("%-62s %6.2f to %6.2f %8.2f  %s\n", title, low, high, measured,
           passed ? "ok" : "FAILED");
    return passed;
}
