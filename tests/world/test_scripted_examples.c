/* Each bundled example of scripted people shows its phenomenon within a minute at medium speed. */
#include "support/suite.h"
#include "support/town.h"
#include "world/query/query.h"

enum { MINUTE = 240 };

static double figure_after_a_minute(const char *town, const char *settings, const char *name) {
    return town_figure_after(town_hurry, town, settings, MINUTE, name);
}

static const PersonArray *people_of(const World *world, const char *label) {
    const Section *section = scenario_find_section(&world->scenario, SECTION_PEOPLE, label);
    return &world->crowd.groups[section - world->scenario.sections.items].people;
}

/* The pairs, one from each group, who stand within so many cells of each other on the torus. */
static int count_pairs(const World *world, const char *first, const char *second, int cells) {
    const PersonArray *ones = people_of(world, first);
    const PersonArray *others = people_of(world, second);
    const Grid *grid = &world->scenario.grid;
    int pairs = 0;
    for (size_t i = 0; i < ones->count; i++) {
        for (size_t j = 0; j < others->count; j++) {
            int x = abs(ones->items[i].at.x - others->items[j].at.x);
            int y = abs(ones->items[i].at.y - others->items[j].at.y);
            pairs += x + y > 0 && MAX(MIN(x, grid->width - x), MIN(y, grid->height - y)) <= cells;
        }
    }
    return pairs;
}

START_TEST(the_followers_stay_with_the_wanderers) {
    World *world = town_open("wanderer", "");
    for (int i = 0; i < 6; i++) {
        town_run(world, MINUTE / 6);
        ck_assert_int_ge(count_pairs(world, "followers", "wanderers", 4), 12);
    }
    town_close(world);
}

START_TEST(the_epidemic_peaks_and_spares_some) {
    World *world = town_open("epidemic", "");
    size_t peak = 0;
    for (int frame = 0; frame < MINUTE; frame++) {
        town_run(world, 1);
        peak = MAX(peak, people_of(world, "sick")->count);
    }
    ck_assert_double_eq(town_figure(world, NULL, "tally_infections"),
                        (double)(296 - people_of(world, "healthy")->count));
    ck_assert_uint_gt(peak, 60);
    ck_assert_uint_lt(people_of(world, "sick")->count, peak / 3);
    ck_assert_uint_gt(people_of(world, "healthy")->count, 0);
    town_close(world);
    ck_assert_double_gt(
        figure_after_a_minute("epidemic", "script.healthy.at_home=50", "people_healthy"), 200);
}

START_TEST(trails_bring_more_food_home) {
    ck_assert_double_gt(
        figure_after_a_minute("ants", "", "tally_delivered"),
        1.5 * figure_after_a_minute("ants", "script.carry.scent=0", "tally_delivered"));
}

START_TEST(the_sheep_go_home_only_for_fear_of_the_dog) {
    ck_assert_double_eq(figure_after_a_minute("sheepdog", "", "people_sheep"), 0);
    ck_assert_double_eq(figure_after_a_minute("sheepdog", "script.sheep.fear=0", "people_sheep"),
                        30);
}

static double share_alike(const World *world) {
    double alike = count_pairs(world, "blues", "blues", 2);
    return alike / (alike + count_pairs(world, "blues", "oranges", 2));
}

START_TEST(the_town_divides_far_more_than_anyone_wishes) {
    World *world = town_open("segregation", "");
    ck_assert_double_eq_tol(share_alike(world), 0.5, 0.05);
    town_hurry(world, MINUTE);
    ck_assert_double_gt(share_alike(world), 0.85);
    town_close(world);
}

TEST_SUITE("scripted_examples", the_followers_stay_with_the_wanderers,
           the_epidemic_peaks_and_spares_some, trails_bring_more_food_home,
           the_sheep_go_home_only_for_fear_of_the_dog, the_town_divides_far_more_than_anyone_wishes)
