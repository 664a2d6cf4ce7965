/* Floor plans: whatever is accepted as a .map or .png becomes a scenario that can be read. */
#include "fuzz.h"

#include "input/source.h"
#include "world/scenario/scenario.h"

#include <string.h>

enum { SIGNATURE = 8, CHUNK_FRAME = 12, LARGEST_SIDE = 512, WIDTH_AT = 16, HEIGHT_AT = 20 };

static uint32_t number_at(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static uint32_t crc_of(const uint8_t *bytes, size_t length) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < 8 * length; i++) {
        crc = crc >> 1 ^ ((crc ^ (uint32_t)bytes[i / 8] >> i % 8) & 1) * 0xedb88320;
    }
    return ~crc;
}

/* Else nearly every changed picture would be refused at its first checksum. */
static void mend_checksums(uint8_t *bytes, size_t size) {
    for (size_t at = SIGNATURE;
         at + CHUNK_FRAME <= size && number_at(bytes + at) <= size - at - CHUNK_FRAME;) {
        size_t length = number_at(bytes + at);
        uint32_t crc = crc_of(bytes + at + 4, length + 4);
        at += length + CHUNK_FRAME;
        for (size_t i = 0; i < 4; i++) {
            bytes[at - 1 - i] = (uint8_t)(crc >> 8 * i);
        }
    }
}

static void try_plan(const char *path, const char *scale) {
    Error error = {0};
    char *text = source_load(path, &scale, 1, &error);
    Scenario scenario = {0};
    fuzz_require_ok(text ? scenario_read(&scenario, path, text, &error) &&
                               scenario_finish(&scenario, &error)
                         : error.located,
                    &error);
    scenario_destroy(&scenario);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *scale = size % 2 ? "world.pixels_per_cell=3" : "world.pixels_per_cell=1";
    if (size < HEIGHT_AT + 4 || memcmp(data + 1, "PNG", 3) != 0) {
        try_plan(fuzz_file("a.map", data, size), scale);
        return 0;
    }
    /* Between these sizes a picture is legal, but slow. */
    uint64_t pixels = (uint64_t)number_at(data + WIDTH_AT) * number_at(data + HEIGHT_AT);
    uint8_t *bytes =
        pixels <= (uint64_t)LARGEST_SIDE * LARGEST_SIDE || pixels > MAX_CELLS ? malloc(size) : NULL;
    if (bytes) {
        mend_checksums(memcpy(bytes, data, size), size);
        try_plan(fuzz_file("a.png", bytes, size), scale);
    }
    free(bytes);
    return 0;
}
