#include "dice/exact/outcomes.h"

#include "dice/game.h"

#include <string.h>

enum { STEPS_PER_OUTCOME = 20, BYTES_PER_INTEGER = 48 };

/* In place of a weight, for a face that makes a condition fail. It keeps such rolls apart. */
#define FAILS (INT64_C(1) << 44)

typedef struct Convolution {
    DiceRoll roll;
    const DiceProjection *projection;
    DiceBudget *budget;
    ARRAY(DiceTerm) terms; /* of this variable */
    int64_t *answers;      /* room for one outcome's: the totals, and then the others */
} Convolution;

bool integers_extend(IntegerArray *integers, size_t count) {
    if (count > integers->capacity && !ARRAY_RESERVE(integers, count)) {
        return false;
    }
    while (integers->count < count) {
        mpz_init(integers->items[integers->count++]);
    }
    return true;
}

void integers_free(IntegerArray *integers) {
    for (size_t i = 0; i < integers->count; i++) {
        mpz_clear(integers->items[i]);
    }
    ARRAY_FREE(integers);
}

static int64_t bytes_of(const DiceOutcomes *outcomes) {
    return intern_bytes(&outcomes->answers) + intern_bytes(&outcomes->examples) +
           (int64_t)outcomes->ways.count * BYTES_PER_INTEGER;
}

/* Adds a face to the totals, unless they are NULL. Returns whether any term counts it. */
static bool count_face(const Convolution *convolution, int64_t face, int64_t *totals) {
    bool counted = false;
    for (size_t i = 0; i < convolution->terms.count; i++) {
        const DiceTerm *term = &convolution->terms.items[i];
        Error ignored;
        Scope scope = {.program = convolution->roll.rules, .error = &ignored, .face = face};
        int order = (double)face < term->limit   ? ORDER_LESS
                    : (double)face > term->limit ? ORDER_GREATER
                                                 : ORDER_EQUAL;
        bool holds = term->condition == NO_NODE ? term->relation & order
                                                : scope_value(&scope, term->condition);
        counted |= holds || scope.failed;
        if (totals) {
            totals[term->total] += scope.failed ? FAILS : holds * term->weight;
        }
    }
    budget_spend(convolution->budget, (int64_t)convolution->terms.count);
    return counted;
}

static bool is_ranked(const DiceProjection *asked, const Value *roll, int index) {
    return index < asked->highest || index >= roll->count - asked->lowest;
}

/* The same number for all faces between two cuts. */
static int64_t band_of(const Convolution *convolution, int64_t face) {
    const DiceLiveness *liveness = convolution->roll.liveness;
    int64_t band = 0;
    for (size_t i = 0; i < liveness->cuts.count; i++) {
        const DiceCut *cut = &liveness->cuts.items[i];
        band += cut->variable == convolution->roll.variable && (double)face >= cut->face;
    }
    return band;
}

/* The sizes of the groups of equal faces, largest first. */
static int64_t *write_groups(const Value *roll, int64_t *words) {
    Value sizes;
    sizes.count = 0;
    for (int first = 0, end = 1; first < roll->count; end++) {
        if (end == roll->count || roll->faces[end] != roll->faces[first]) {
            value_insert_face(&sizes, end - first);
            first = end;
        }
    }
    memcpy(words, sizes.faces, (size_t)sizes.count * sizeof *words);
    return words + sizes.count;
}

/* Writes the answers other than the totals for a sorted roll, and returns their end. */
static int64_t *write_answers(const Convolution *convolution, const Value *roll, int64_t *words) {
    const DiceProjection *asked = convolution->projection;
    *words++ = asked->sum ? roll->sum : 0;
    if (asked->groups) {
        return write_groups(roll, words);
    }
    *words++ = MIN(roll->count, asked->highest + asked->lowest);
    for (int i = 0; i < roll->count; i++) {
        if (is_ranked(asked, roll, i)) {
            *words++ = asked->ranks_exactly ? roll->faces[i] : band_of(convolution, roll->faces[i]);
        }
    }
    for (int i = 0; !range_is_empty(asked->exact) && i < roll->count; i++) {
        if (range_contains(asked->exact, (double)roll->faces[i])) {
            *words++ = roll->faces[i];
        }
    }
    return words;
}

/* Packs the dice of a sorted roll that have a part in its answers. Returns the number of words. */
static size_t pack_example(const Convolution *convolution, const Value *roll, int64_t *words) {
    const DiceProjection *asked = convolution->projection;
    int kept = 0;
    for (int i = 0; i < roll->count; i++) {
        if (asked->groups || is_ranked(asked, roll, i) ||
            range_contains(asked->exact, (double)roll->faces[i]) ||
            count_face(convolution, roll->faces[i], NULL)) {
            words[VALUE_FACES + kept++] = roll->faces[i];
        }
    }
    words[VALUE_COUNT] = kept;
    words[VALUE_SUM] = asked->sum ? roll->sum : 0;
    return VALUE_FACES + (size_t)kept;
}

/* If the sum overflows, the solver gives up as if its budget were spent. */
static void add_face(Value *roll, int64_t face, DiceBudget *budget) {
    value_insert_face(roll, face);
    budget->steps = __builtin_add_overflow(roll->sum, face, &roll->sum) ? -1 : budget->steps;
}

/* The roll's totals must be in `convolution->answers`. */
static int intern_outcome(const Convolution *convolution, DiceOutcomes *outcomes,
                          const Value *roll) {
    int64_t *end =
        write_answers(convolution, roll, convolution->answers + convolution->projection->totals);
    int outcome =
        intern(&outcomes->answers, convolution->answers, (size_t)(end - convolution->answers));
    budget_spend(convolution->budget, STEPS_PER_OUTCOME + roll->count);
    if ((size_t)outcome != outcomes->ways.count) {
        return outcome;
    }
    int64_t example[DICE_PACKED_SIZE];
    return intern(&outcomes->examples, example, pack_example(convolution, roll, example)) ==
                       outcome &&
                   integers_extend(&outcomes->ways, (size_t)outcome + 1)
               ? outcome
               : INTERN_FAILED;
}

/* Gives up at once, by emptying the budget, if that cannot pay for so many outcomes. */
static bool affords(DiceBudget *budget, double outcomes) {
    budget->steps = outcomes * STEPS_PER_OUTCOME > (double)budget->steps ? -1 : budget->steps;
    return !budget_is_spent(budget);
}

/* Convolution with one more die. The answers for a roll follow from those for the roll without its
 * last die, so outcomes can be merged after each. */
static bool add_die(const Convolution *convolution, DiceOutcomes *outcomes, int index) {
    const DiceDie *die = &convolution->roll.rules->dice.items[convolution->roll.plan->dice[index]];
    int sides = convolution->roll.plan->sides[index];
    DiceBudget *budget = convolution->budget;
    DiceOutcomes fewer = *outcomes;
    *outcomes = (DiceOutcomes){0};
    bool ok = true;
    /* Groups take their faces from the first side on, so one new side stands for all others. */
    int tried = convolution->projection->groups ? MIN(sides, index + 1) : sides;
    affords(budget, (double)fewer.ways.count * tried);
    for (int old = 0; old < intern_count(&fewer.answers); old++) {
        for (int side = 0; ok && side < tried && !budget_is_spent(budget); side++) {
            Value roll;
            dice_value_unpack(intern_row(&fewer.examples, old), &roll);
            add_face(&roll, dice_face(die, side), budget);
            if (convolution->terms.count) {
                memcpy(convolution->answers, intern_row(&fewer.answers, old),
                       (size_t)convolution->projection->totals * sizeof *convolution->answers);
                count_face(convolution, dice_face(die, side), convolution->answers);
            }
            int64_t bytes = bytes_of(outcomes);
            int outcome = intern_outcome(convolution, outcomes, &roll);
            budget->bytes += bytes_of(outcomes) - bytes;
            ok = outcome != INTERN_FAILED;
            if (ok) {
                mpz_addmul_ui(outcomes->ways.items[outcome], fewer.ways.items[old],
                              (unsigned long)(side + 1 < tried ? 1 : sides - side));
            }
        }
    }
    budget->bytes -= bytes_of(&fewer);
    dice_outcomes_free(&fewer);
    return ok;
}

static bool list_draws(const Convolution *convolution, DiceOutcomes *outcomes) {
    const RollPlan *plan = convolution->roll.plan;
    double ways = 1;
    for (int i = 0; i < plan->count; i++) {
        ways = MIN(ways * plan->sides[i], 0x1p62);
    }
    for (uint64_t draw = 0;
         draw < (uint64_t)ways && affords(convolution->budget, ways - (double)draw); draw++) {
        int64_t faces[DICE_MAX_DICE];
        Value roll = {0};
        memset(convolution->answers, 0, (size_t)convolution->projection->totals * sizeof *faces);
        dice_faces_of_draw(convolution->roll.rules, plan, 0, plan->count, draw, faces);
        for (int i = 0; i < plan->count; i++) {
            add_face(&roll, faces[i], convolution->budget);
            count_face(convolution, faces[i], convolution->answers);
        }
        int outcome = intern_outcome(convolution, outcomes, &roll);
        if (outcome == INTERN_FAILED || !ARRAY_PUSH(&outcomes->of_draw, outcome)) {
            return false;
        }
    }
    return true;
}

/* If `most` is all that is asked of equal plain dice, the faces could trade places, and only the
 * sizes of the groups matter: 23d365 has 1,255 outcomes. Otherwise `most` needs every face. */
static DiceProjection projection_of(DiceRoll roll) {
    DiceProjection asked = roll.liveness->projections[roll.variable];
    const DiceDie *dice = roll.rules->dice.items;
    bool symmetric = !asked.sum && !asked.highest && !asked.lowest && !asked.totals;
    for (int i = 0; i < roll.plan->count; i++) {
        const DiceDie *die = &dice[roll.plan->dice[i]];
        symmetric &= die->faces.count == 0 && !die->is_subtracted &&
                     roll.plan->sides[i] == roll.plan->sides[0];
    }
    if (asked.groups && !symmetric) {
        asked.groups = false;
        asked.ranks_exactly = true;
        asked.highest = DICE_MAX_DICE;
    }
    return asked;
}

bool dice_outcomes_init(DiceOutcomes *outcomes, DiceRoll roll, bool with_draws,
                        DiceBudget *budget) {
    *outcomes = (DiceOutcomes){0};
    const DiceProjection projection = projection_of(roll);
    Convolution convolution = {
        roll, &projection, budget,
        .answers =
            calloc((size_t)projection.totals + DICE_PACKED_SIZE + DICE_MAX_DICE, sizeof(int64_t))};
    bool ok = convolution.answers != NULL;
    for (size_t i = 0; ok && i < roll.liveness->terms.count; i++) {
        DiceTerm term = roll.liveness->terms.items[i];
        ok = term.variable != roll.variable || ARRAY_PUSH(&convolution.terms, term);
    }
    ok = ok && intern_outcome(&convolution, outcomes, &(Value){0}) != INTERN_FAILED;
    if (ok) {
        mpz_set_ui(outcomes->ways.items[0], 1);
        budget->bytes += bytes_of(outcomes);
    }
    for (int i = 0; ok && i < roll.plan->count; i++) {
        ok = add_die(&convolution, outcomes, i);
    }
    ok = ok && (!with_draws || list_draws(&convolution, outcomes));
    ARRAY_FREE(&convolution.terms);
    free(convolution.answers);
    return ok;
}

void dice_outcomes_free(DiceOutcomes *outcomes) {
    intern_free(&outcomes->answers);
    intern_free(&outcomes->examples);
    integers_free(&outcomes->ways);
    ARRAY_FREE(&outcomes->of_draw);
}
