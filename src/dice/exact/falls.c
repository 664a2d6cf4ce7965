#include "dice/exact/falls.h"

#include "dice/game.h"

enum { STEPS_PER_FALL = 20, BYTES_PER_INTEGER = 48 };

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

static int64_t bytes_of(const DiceFalls *falls) {
    return catalog_bytes(&falls->values) + (int64_t)falls->ways.count * BYTES_PER_INTEGER;
}

/* Keeps the faces sorted. A sum that overflows is beyond the solver, like too many falls. */
static void add_face(DiceValue *roll, int64_t face, DiceBudget *budget) {
    int at = roll->count++;
    for (; at > 0 && roll->faces[at - 1] < face; at--) {
        roll->faces[at] = roll->faces[at - 1];
    }
    roll->faces[at] = face;
    budget->steps = __builtin_add_overflow(roll->sum, face, &roll->sum) ? -1 : budget->steps;
}

static int enter(DiceFalls *falls, const DiceView *view, const DiceValue *roll,
                 DiceBudget *budget) {
    int64_t packed[DICE_PACKED_SIZE];
    size_t length = (size_t)(dice_view_pack(view, roll, packed) - packed);
    budget->bytes -= bytes_of(falls);
    int fall = catalog_enter(&falls->values, packed, length);
    bool ok = fall != CATALOG_FAILED && integers_extend(&falls->ways, (size_t)fall + 1);
    budget->bytes += bytes_of(falls);
    budget_spend(budget, STEPS_PER_FALL + roll->count);
    return ok ? fall : CATALOG_FAILED;
}

/* Spends the budget at once on work that it cannot pay for. */
static bool affords(DiceBudget *budget, double falls) {
    budget->steps = falls * STEPS_PER_FALL > (double)budget->steps ? -1 : budget->steps;
    return !budget_is_spent(budget);
}

/* What the view hides of a smaller roll stays hidden in a larger one, so falls merge early. */
static bool add_die(DiceFalls *falls, const DiceDie *die, const DiceView *view,
                    DiceBudget *budget) {
    DiceFalls fewer = *falls;
    *falls = (DiceFalls){0};
    bool ok = true;
    affords(budget, (double)fewer.ways.count * (double)die->sides);
    for (int old = 0; old < catalog_count(&fewer.values); old++) {
        for (int64_t side = 0; ok && side < die->sides && !budget_is_spent(budget); side++) {
            DiceValue roll;
            dice_view_unpack(catalog_row(&fewer.values, old), &roll);
            add_face(&roll, dice_face(die, side), budget);
            int fall = enter(falls, view, &roll, budget);
            ok = fall != CATALOG_FAILED;
            if (ok) {
                mpz_add(falls->ways.items[fall], falls->ways.items[fall], fewer.ways.items[old]);
            }
        }
    }
    budget->bytes -= bytes_of(&fewer);
    dice_falls_free(&fewer);
    return ok;
}

static bool list_draws(DiceFalls *falls, const DiceDie *die, int count, const DiceView *view,
                       DiceBudget *budget) {
    double ways = 1;
    for (int i = 0; i < count; i++) {
        ways = MIN(ways * (double)die->sides, 0x1p62);
    }
    for (uint64_t draw = 0; draw < (uint64_t)ways && affords(budget, ways - (double)draw); draw++) {
        int64_t faces[DICE_MAX_DICE];
        DiceValue roll = {0};
        dice_faces_of_draw(die, draw, faces, count);
        for (int i = 0; i < count; i++) {
            add_face(&roll, faces[i], budget);
        }
        int fall = enter(falls, view, &roll, budget);
        if (fall == CATALOG_FAILED || !ARRAY_PUSH(&falls->fall_from, fall)) {
            return false;
        }
    }
    return true;
}

bool dice_falls_init(DiceFalls *falls, const DiceDie *die, int count, const DiceView *view,
                     bool with_draws, DiceBudget *budget) {
    *falls = (DiceFalls){0};
    bool ok = enter(falls, view, &(DiceValue){0}, budget) != CATALOG_FAILED;
    if (ok) {
        mpz_set_ui(falls->ways.items[0], 1);
    }
    for (int i = 0; ok && i < count; i++) {
        ok = add_die(falls, die, view, budget);
    }
    return ok && (!with_draws || list_draws(falls, die, count, view, budget));
}

void dice_falls_free(DiceFalls *falls) {
    catalog_free(&falls->values);
    integers_free(&falls->ways);
    ARRAY_FREE(&falls->fall_from);
}
