/* Floor plans: whatever is accepted as a .map, .png or .jpg becomes a scenario that can be read. */
#include "fuzz.h"

#include "input/picture/plan.h"
#include "input/source.h"

#include <string.h>

enum { SIGNATURE = 8, CHUNK_FRAME = 12, LARGEST_SIDE = 256, WIDTH_AT = 16, HEIGHT_AT = 20 };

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

/* The file's last bytes, which a picture's reader does not need, also choose the keys. */
static void try_plan(const char *path, const uint8_t *data, size_t size) {
    enum { KEYS = 11, KEY_SIZE = 64 };
    uint8_t last[KEYS + 1] = {0};
    memcpy(last, data + size - MIN(size, sizeof last), MIN(size, sizeof last));
    char keys[KEYS][KEY_SIZE];
    text_format(keys[0], KEY_SIZE, "world.pixels_per_cell=%d.%d", last[1] % 8 + 1, last[1] / 32);
    text_format(keys[1], KEY_SIZE, "world.tilt=%d", last[2] - 128);
    text_format(keys[2], KEY_SIZE, "world.wall_darkness=0.%02d", last[3] % 100);
    text_format(keys[3], KEY_SIZE, "world.wall_thickness=0.%02d", last[4] % 100);
    text_format(keys[4], KEY_SIZE, "world.wall_length=%d", last[5] % 20);
    text_format(keys[5], KEY_SIZE, "world.exit_color=%s", last[6] % 2 ? "any" : "red");
    text_format(keys[6], KEY_SIZE, "world.walls_at=%d,%d", last[7] % 16 * 3, last[7] / 16 * 3);
    text_format(keys[7], KEY_SIZE, "world.exits_at=%d,%d", last[8] % 16 * 3, last[8] / 16 * 3);
    text_format(keys[8], KEY_SIZE, "world.doors_at=%d,%d", last[9] % 16 * 3, last[9] / 16 * 3);
    text_format(keys[9], KEY_SIZE, "world.rooms=%d,%d:1", last[10] % 16 * 3, last[10] / 16 * 3);
    text_format(keys[10], KEY_SIZE, "world.crop=%d,0,%d,40", last[11] % 16, last[11] / 4);
    const char *given[KEYS];
    for (size_t i = 0; i < KEYS; i++) {
        given[i] = keys[i];
    }
    Error error = {0};
    char *text = source_load(path, given, last[0] % (KEYS + 1), &error);
    Scenario scenario = {0};
    fuzz_require_ok(text ? scenario_read(&scenario, path, text, &error) &&
                               scenario_finish(&scenario, &error)
                         : error.located,
                    &error);
    scenario_destroy(&scenario);
    free(text);
}

/* Up to the limit a large picture is legal, but slow. */
static bool is_slow(uint64_t pixels, uint64_t limit) {
    return pixels > (uint64_t)LARGEST_SIDE * LARGEST_SIDE && pixels <= limit;
}

static bool is_slow_jpeg(const uint8_t *data, size_t size) {
    bool slow = false;
    for (size_t at = 0; at + 9 <= size; at++) {
        uint32_t sides = number_at(data + at + 5);
        bool starts_frame = data[at] == 0xff && (data[at + 1] & 0xf4) == 0xc0;
        slow |=
            starts_frame && is_slow((uint64_t)(sides >> 16) * (sides & 0xffff), MAX_JPEG_PIXELS);
    }
    return slow;
}

static void try_picture(const char *path, const uint8_t *data, size_t size) {
    Picture picture = {0};
    if (picture_file_read(path, &picture, &(Error){0})) {
        Pen pen = guess_pen(&picture);
        guess_exit_color(&picture, pen, 2 * guess_wall_width(&picture, pen));
        if (size % 16 == 0) {
            guess_tilt(&picture, pen);
        }
    }
    free(picture.bytes);
    try_plan(path, data, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0 && data[0] == 0xff) {
        if (!is_slow_jpeg(data, size)) {
            try_picture(fuzz_file("a.jpg", data, size), data, size);
        }
        return 0;
    }
    if (size < HEIGHT_AT + 4 || memcmp(data + 1, "PNG", 3) != 0) {
        try_plan(fuzz_file("a.map", data, size), data, size);
        return 0;
    }
    uint64_t pixels = (uint64_t)number_at(data + WIDTH_AT) * number_at(data + HEIGHT_AT);
    uint8_t *bytes = is_slow(pixels, MAX_PNG_PIXELS) ? NULL : malloc(size);
    if (bytes) {
        mend_checksums(memcpy(bytes, data, size), size);
        try_picture(fuzz_file("a.png", bytes, size), data, size);
    }
    free(bytes);
    return 0;
}
