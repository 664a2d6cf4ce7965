#include "dice/exact/outcomes.h"

#include "dice/game.h"

enum { STEPS_PER_OUTCOME = 20, BYTES_PER_INTEGER = 48 };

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
    return intern_bytes(&outcomes->values) + (int64_t)outcomes->ways.count * BYTES_PER_INTEGER;
}

/* If the sum overflows, the solver gives up as if its budget were spent. */
static void add_face(Value *roll, int64_t face, DiceBudget *budget) {
    value_insert_face(roll, face);
    budget->steps = __builtin_add_overflow(roll->sum, face, &roll->sum) ? -1 : budget->steps;
}

static int intern_outcome(DiceOutcomes *outcomes, const DiceProjection *projection,
                          const Value *roll, DiceBudget *budget) {
    int64_t packed[DICE_PACKED_SIZE];
    size_t length = (size_t)(dice_projection_pack(projection, roll, packed) - packed);
    budget->bytes -= bytes_of(outcomes);
    int outcome = intern(&outcomes->values, packed, length);
    bool ok = outcome != INTERN_FAILED && integers_extend(&outcomes->ways, (size_t)outcome + 1);
    budget->bytes += bytes_of(outcomes);
    budget_spend(budget, STEPS_PER_OUTCOME + roll->count);
    return ok ? outcome : INTERN_FAILED;
}

/* Gives up at once, by emptying the budget, if that cannot pay for so many outcomes. */
static bool affords(DiceBudget *budget, double outcomes) {
    budget->steps = outcomes * STEPS_PER_OUTCOME > (double)budget->steps ? -1 : budget->steps;
    return !budget_is_spent(budget);
}

/* Convolution with one more die. What the projection drops from a smaller roll it would also drop
 * from a larger one, so outcomes can be merged after each die. */
static bool add_die(DiceOutcomes *outcomes, const DiceDie *die, const DiceProjection *projection,
                    DiceBudget *budget) {
    DiceOutcomes fewer = *outcomes;
    *outcomes = (DiceOutcomes){0};
    bool ok = true;
    affords(budget, (double)fewer.ways.count * (double)die->sides);
    for (int old = 0; old < intern_count(&fewer.values); old++) {
        for (int64_t side = 0; ok && side < die->sides && !budget_is_spent(budget); side++) {
            Value roll;
            dice_projection_unpack(intern_row(&fewer.values, old), &roll);
            add_face(&roll, dice_face(die, side), budget);
            int outcome = intern_outcome(outcomes, projection, &roll, budget);
            ok = outcome != INTERN_FAILED;
            if (ok) {
                mpz_add(outcomes->ways.items[outcome], outcomes->ways.items[outcome],
                        fewer.ways.items[old]);
            }
        }
    }
    budget->bytes -= bytes_of(&fewer);
    dice_outcomes_free(&fewer);
    return ok;
}

static bool list_draws(DiceOutcomes *outcomes, const DiceDie *die, int count,
                       const DiceProjection *projection, DiceBudget *budget) {
    double ways = 1;
    for (int i = 0; i < count; i++) {
        ways = MIN(ways * (double)die->sides, 0x1p62);
    }
    for (uint64_t draw = 0; draw < (uint64_t)ways && affords(budget, ways - (double)draw); draw++) {
        int64_t faces[DICE_MAX_DICE];
        Value roll = {0};
        dice_faces_of_draw(die, draw, faces, count);
        for (int i = 0; i < count; i++) {
            add_face(&roll, faces[i], budget);
        }
        int outcome = intern_outcome(outcomes, projection, &roll, budget);
        if (outcome == INTERN_FAILED || !ARRAY_PUSH(&outcomes->of_draw, outcome)) {
            return false;
        }
    }
    return true;
}

bool dice_outcomes_init(DiceOutcomes *outcomes, const DiceDie *die, int count,
                        const DiceProjection *projection, bool with_draws, DiceBudget *budget) {
    *outcomes = (DiceOutcomes){0};
    bool ok = intern_outcome(outcomes, projection, &(Value){0}, budget) != INTERN_FAILED;
    if (ok) {
        mpz_set_ui(outcomes->ways.items[0], 1);
    }
    for (int i = 0; ok && i < count; i++) {
        ok = add_die(outcomes, die, projection, budget);
    }
    return ok && (!with_draws || list_draws(outcomes, die, count, projection, budget));
}

void dice_outcomes_free(DiceOutcomes *outcomes) {
    intern_free(&outcomes->values);
    integers_free(&outcomes->ways);
    ARRAY_FREE(&outcomes->of_draw);
}
