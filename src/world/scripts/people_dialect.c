#include "world/scripts/people_dialect.h"

#include "base/suggest.h"
#include "base/text.h"
#include "world/scenario/scenario.h"

/* The kinds of argument: any group of actors or `exit`, a group of people, and a costume. */
enum { NUMBER = ARGUMENT_NUMBER, LABEL = ARGUMENT_WORD, GROUP, COSTUME };

// clang-format off
#define DIRECTION(name, direction) {WORD_CONSTANT, name, (direction) + 1, {0}, name, N_("a direction")}

static const DialectWord words[] = {
    {WORD_ACTION, "go", PERSON_GO, {NUMBER}, "go east",
     N_("takes a step, or stays if the way is not free")},
    {WORD_ACTION, "wait", PERSON_WAIT, {0}, "wait", N_("stands still for a frame")},
    {WORD_ACTION, "leave", PERSON_LEAVE, {0}, "leave", N_("leaves the town, as by an exit")},
    {WORD_ACTION, "become", PERSON_BECOME, {GROUP}, "become LABEL",
     N_("joins that group, and starts afresh there")},
    {WORD_ACTION, "spawn", PERSON_SPAWN, {GROUP}, "spawn LABEL",
     N_("puts a new member of that group on a free cell beside it")},
    DIRECTION("east", EAST), DIRECTION("south", SOUTH),
    DIRECTION("west", WEST), DIRECTION("north", NORTH),
    DIRECTION("southeast", SOUTHEAST), DIRECTION("southwest", SOUTHWEST),
    DIRECTION("northwest", NORTHWEST), DIRECTION("northeast", NORTHEAST),
    COLOR_WORDS,
    {WORD_EFFECT, "costume", SHOWN_COSTUME, {COSTUME}, "costume sheep",
     N_("changes its shape: person, ant, sheep, dog, ball or house")},
    SAY_WORD,
    {WORD_EFFECT, "mark", PERSON_MARK, {NUMBER}, "mark 50",
     N_("adds to the mark on its cell, which fades by 1 in each frame")},
    {WORD_SENSE, "x", PERSON_X, {0}, "x", N_("its column, from 0 at the left")},
    {WORD_SENSE, "y", PERSON_Y, {0}, "y", N_("its row, from 0 at the top")},
    {WORD_SENSE, "free", PERSON_FREE, {NUMBER}, "free(east)",
     N_("whether it could step that way now")},
    {WORD_SENSE, "marked", PERSON_MARKED, {NUMBER}, "marked(east)",
     N_("the mark on the next cell that way; with 0, on its own")},
    {WORD_SENSE, "near", PERSON_NEAR, {LABEL, NUMBER}, "near(LABEL, 3)",
     N_("how many others of that group are within so many cells")},
    {WORD_SENSE, "distance", PERSON_DISTANCE, {LABEL}, "distance(exit)",
     N_("the steps to the nearest of that group, or to an exit; a billion if there is none")},
    {WORD_SENSE, "toward", PERSON_TOWARD, {LABEL}, "toward(exit)",
     N_("the direction that leads there, round walls; 0 if none does")},
    {WORD_SENSE, "away", PERSON_AWAY, {LABEL}, "away(exit)",
     N_("a free direction that leads away from there; 0 if none does")},
};
// clang-format on

static bool find_costume(const char *word, int64_t *value, Error *error) {
    static const char *const names[COSTUMES] = {"person", "ant", "sheep", "dog", "ball", "house"};
    Suggestion suggestion = {.typed = word};
    for (*value = 0; *value < COSTUMES; ++*value) {
        if (text_same(names[*value], word)) {
            return true;
        }
        suggestion_offer(&suggestion, names[*value]);
    }
    return FAIL(error, "unknown costume '%s'; %p", word, suggestion_advice(&suggestion));
}

static bool resolve(void *context, int kind, const char *word, int64_t *value, Error *error) {
    const Scenario *scenario = context;
    if (kind == COSTUME) {
        return find_costume(word, value, error);
    }
    if (kind == LABEL && text_same(word, "exit")) {
        *value = LABEL_EXIT;
        return true;
    }
    *value = scenario_find_actors(scenario, word, error);
    return *value != NONE &&
           (kind == LABEL || scenario->sections.items[*value].kind == SECTION_PEOPLE ||
            FAIL(error, "'%s' is a group of vehicles, but this needs one of people", word));
}

const Dialect people_dialect = {words, COUNT_OF(words), .resolve = resolve};
