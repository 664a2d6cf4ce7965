#include "world/scripts/memory.h"

#include "language/machine.h"

#include <string.h>

static size_t record_size(const Program *program) {
    return sizeof(ScriptRecord) + program->state_size * sizeof(int64_t);
}

static ScriptRecord *record_at(const RecordBytes *records, size_t offset) {
    return (void *)&records->items[offset];
}

/* A record begins with its id. */
static int compare_ids(const void *a, const void *b) {
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

const ScriptRecord *memory_find(const ScriptMemory *memory, const Program *program, int id) {
    size_t size = record_size(program);
    size_t count = memory->records.count / size;
    return count ? bsearch(&id, memory->records.items, count, size, compare_ids) : NULL;
}

ScriptRecord *memory_carry_over(ScriptMemory *memory, const Program *program, int id) {
    size_t size = record_size(program);
    if (!ARRAY_RESERVE(&memory->next, memory->next.count + size)) {
        return NULL;
    }
    const ScriptRecord *old = memory_find(memory, program, id);
    ScriptRecord *record = record_at(&memory->next, memory->next.count);
    memory->next.count += size;
    if (old) {
        memcpy(record, old, size);
    } else {
        memset(record, 0, size);
        record->id = id;
    }
    return record;
}

void memory_end_frame(ScriptMemory *memory, const Program *program) {
    size_t size = record_size(program);
    if (memory->next.count > 0) {
        qsort(memory->next.items, memory->next.count / size, size, compare_ids);
    }
    *memory = (ScriptMemory){.records = memory->next, .next = memory->records};
    memory->next.count = 0;
}

void memory_encode(const ScriptMemory *memory, const Program *program, Encoder *encoder) {
    size_t size = record_size(program);
    ENCODE(encoder, "memory", (int64_t)(memory->records.count / size));
    for (size_t at = 0; at < memory->records.count; at += size) {
        const ScriptRecord *record = record_at(&memory->records, at);
        int64_t row[1 + PROGRAM_MAX_STATE];
        row[0] = record->id;
        encode_row(encoder, "record", row, 1 + machine_pack(program, record->state, row + 1));
        if (record->shown[SHOWN_COLOR] || record->shown[SHOWN_SPEECH]) {
            ENCODE(encoder, "shown", record->shown[SHOWN_COLOR], record->shown[SHOWN_SPEECH]);
        }
    }
}

bool memory_decode(ScriptMemory *memory, const Program *program, Decoder *decoder, Error *error) {
    memory_free(memory);
    decode_expect(decoder, "memory");
    int64_t count = decode_value(decoder, 0, INT32_MAX);
    for (int id = NONE; count > 0 && !decoder->failed; count--) {
        decode_expect(decoder, "record");
        id = (int)decode_value(decoder, id + 1, INT32_MAX - 1);
        ScriptRecord *record = memory_carry_over(memory, program, id);
        if (!record) {
            return FAIL_NO_MEMORY(error);
        }
        machine_decode(program, record->state, decoder);
        if (decode_row(decoder, "shown")) {
            record->shown[SHOWN_COLOR] = (int32_t)decode_value(decoder, 0, SCRIPT_COLORS);
            record->shown[SHOWN_SPEECH] =
                (int32_t)decode_value(decoder, 0, (int64_t)program->strings.count * SPEECH_FRAMES);
        }
    }
    memory_end_frame(memory, program);
    return true;
}

void memory_free(ScriptMemory *memory) {
    ARRAY_FREE(&memory->records);
    ARRAY_FREE(&memory->next);
}
