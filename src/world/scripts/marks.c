#include "world/scripts/marks.h"

static bool add_mark(GroundMarks *marks, const Grid *grid, GroundMark mark) {
    if (!marks->gone_at) {
        marks->gone_at = calloc((size_t)grid_size(grid), sizeof *marks->gone_at);
    }
    if (marks->gone_at) {
        int amount = marks_at(marks, mark.cell) + mark.amount;
        marks->gone_at[mark.cell] = marks->clock + MIN(amount, MAX_MARK);
    }
    return marks->gone_at != NULL;
}

bool marks_step(GroundMarks *marks, const Grid *grid) {
    bool ok = true;
    marks->clock++;
    while (ok && marks->laid.count > 0) {
        ok = add_mark(marks, grid, marks->laid.items[--marks->laid.count]);
    }
    return ok;
}

void marks_encode(const GroundMarks *marks, const Grid *grid, Encoder *encoder) {
    for (int cell = 0; marks->gone_at && cell < grid_size(grid); cell++) {
        if (marks_at(marks, cell) > 0) {
            ENCODE(encoder, "mark", cell, marks_at(marks, cell));
        }
    }
}

bool marks_decode(GroundMarks *marks, const Grid *grid, Decoder *decoder) {
    bool ok = true;
    while (ok && decode_row(decoder, "mark")) {
        GroundMark mark = {.cell = (int)decode_value(decoder, 0, grid_size(grid) - 1)};
        mark.amount = (int)decode_value(decoder, 1, MAX_MARK);
        ok = add_mark(marks, grid, mark);
    }
    return ok;
}

void marks_destroy(GroundMarks *marks) {
    free(marks->gone_at);
    ARRAY_FREE(&marks->laid);
    *marks = (GroundMarks){0};
}
