/* The scripts' states of one section's cars or junctions. They are kept by id, apart from the
 * roads, so nothing that adds or removes a vehicle or compiles the map needs to know of them. In
 * each frame the actors that are still there carry theirs over, and the rest are forgotten. */
#ifndef WORLD_SCRIPTS_MEMORY_H
#define WORLD_SCRIPTS_MEMORY_H

#include "base/codec.h"
#include "world/scenario/section.h"
#include "world/scripts/look.h"

typedef struct ScriptRecord {
    int id;
    int32_t shown[SHOWN_SLOTS];
    int64_t state[]; /* as many as the program needs */
} ScriptRecord;

typedef ARRAY(char) RecordBytes;

/* Zeroed, it is empty. The functions take the program of its section. */
typedef struct ScriptMemory {
    RecordBytes records; /* in the order of their ids */
    RecordBytes next;    /* those that have been carried over in this frame */
} ScriptMemory;

/* NULL for an actor that has not run yet. */
const ScriptRecord *memory_find(const ScriptMemory *memory, const Program *program, int id);

/* The actor's record for this frame, which is fresh for a newcomer. It lasts until the next call.
 * NULL when memory runs out. */
ScriptRecord *memory_carry_over(ScriptMemory *memory, const Program *program, int id);
void memory_end_frame(ScriptMemory *memory, const Program *program);

void memory_encode(const ScriptMemory *memory, const Program *program, Encoder *encoder);
bool memory_decode(ScriptMemory *memory, const Program *program, Decoder *decoder, Error *error);
void memory_free(ScriptMemory *memory);

#endif
