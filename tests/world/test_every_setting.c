/* Any two settings of a section, at their extremes, are either refused or keep the world's laws. */
#include "base/text.h"
#include "support/town.h"
#include "world/scenario/settings.h"

static const char streets[] = "[world]\nwrap = y\n"
                              "[cars a]\ncount = 2\n"
                              "[buses a]\ncount = 1\nlength = 2\n"
                              "[people a]\ncount = 2\n"
                              "[detector a]\nat = 0,1\n"
                              "[exit a]\narea = 0,3,0,3\n"
                              "[map]\n"
                              ".B.v^....v^...\n"
                              "<<<**<<=<**<<<\n"
                              ">>>**>>=>**>>>\n"
                              "X..v^..B.v^...\n";

typedef ARRAY(const char *) Assignments;

static void add(Assignments *all, SectionKind kind, SettingId id, const char *value) {
    const char *text = formatted("%s.%s=%s", section_names[kind], settings[id].name, value);
    ck_assert(ARRAY_PUSH(all, text));
}

static void add_extremes(Assignments *all, SectionKind kind, SettingId id) {
    static const char *const samples[][2] = {
        [TYPE_TEXT] = {"", "a"},
        [TYPE_LABEL] = {"a", "b"},
        [TYPE_SEED] = {"0", "9223372036854775807"},
        [TYPE_POINT] = {"3,1", "13,2"},
        [TYPE_POINTS] = {"all", "1,0"},
        [TYPE_CELLS] = {"0,0 5,3", "7,1 12,2"},
        [TYPE_AREA] = {"0,0,5,3", "7,1,7,1"},
    };
    const Setting *setting = &settings[id];
    if (setting->type == TYPE_CHOICE) {
        for (int i = 0; setting->choice(i); i++) {
            add(all, kind, id, setting->choice(i));
        }
    } else if (samples[setting->type][0]) {
        add(all, kind, id, samples[setting->type][0]);
        add(all, kind, id, samples[setting->type][1]);
    } else {
        add(all, kind, id, formatted("%.9g", setting->low));
        add(all, kind, id, formatted("%.9g", setting->high));
    }
}

/* Returns how many of the pairs were accepted. */
static int try_pairs(const Assignments *all) {
    int accepted = 0;
    for (size_t i = 0; i < all->count; i++) {
        for (size_t j = i; j < all->count; j++) {
            char pair[200];
            text_format(pair, sizeof pair, "%s %s", all->items[i], all->items[j]);
            if (!town_refusal(streets, pair)[0]) {
                World *world = town_open(streets, pair);
                town_run(world, 12);
                town_close(world);
                accepted++;
            }
        }
    }
    return accepted;
}

START_TEST(no_pair_of_settings_breaks_the_world) {
    static const SectionKind kinds[] = {SECTION_WORLD,  SECTION_CARS,   SECTION_BUSES,
                                        SECTION_PEOPLE, SECTION_LIGHTS, SECTION_DETECTOR,
                                        SECTION_EXIT};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Assignments all = {0};
        for (SettingId id = 0; id < SETTING_IDS; id++) {
            if (settings[id].sections & 1U << kinds[i]) {
                add_extremes(&all, kinds[i], id);
            }
        }
        ck_assert_msg(try_pairs(&all) > 0, "[%s] took no pair", section_names[kinds[i]]);
        ARRAY_FREE(&all);
    }
}
END_TEST

TEST_SUITE("every setting", no_pair_of_settings_breaks_the_world)
