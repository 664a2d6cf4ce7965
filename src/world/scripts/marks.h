/* The marks that scripts leave on the ground. Each fades by 1 in every frame. A cell keeps the time
 * at which its mark will be gone, so fading takes no work. */
#ifndef WORLD_SCRIPTS_MARKS_H
#define WORLD_SCRIPTS_MARKS_H

#include "base/array.h"
#include "base/codec.h"
#include "world/grid.h"

enum { MAX_MARK = 1000000 };

typedef struct GroundMark {
    int cell, amount;
} GroundMark;

/* Zeroed, there are none. */
typedef struct GroundMarks {
    int64_t *gone_at; /* by cell; NULL until the first mark */
    int64_t clock;
    ARRAY(GroundMark) laid; /* in this frame; nobody senses them before the next */
} GroundMarks;

static inline int marks_at(const GroundMarks *marks, int cell) {
    return marks->gone_at && cell != NONE ? (int)MAX(marks->gone_at[cell] - marks->clock, 0) : 0;
}

/* Ends a frame: the old marks fade, and those laid are added. False when memory runs out. */
bool marks_step(GroundMarks *marks, const Grid *grid);

/* A row for each marked cell. Decoding is false when memory runs out. */
void marks_encode(const GroundMarks *marks, const Grid *grid, Encoder *encoder);
bool marks_decode(GroundMarks *marks, const Grid *grid, Decoder *decoder);
void marks_destroy(GroundMarks *marks);

#endif
