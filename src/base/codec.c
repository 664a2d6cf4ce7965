#include "base/codec.h"

#include "base/hash.h"
#include "base/text.h"

#include <string.h>

/* Like " %d". Snapshots are mostly numbers, and printf took longer for them than the steps took. */
static void append_number(Buffer *text, int64_t number) {
    char digits[sizeof " -9223372036854775808"];
    size_t first = sizeof digits;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        digits[--first] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0) {
        digits[--first] = '-';
    }
    digits[--first] = ' ';
    buffer_append(text, digits + first, sizeof digits - first);
}

void encode_row(Encoder *encoder, const char *name, const int64_t *values, size_t count) {
    if (name != encoder->last_name) {
        encoder->last_name = name;
        encoder->last_name_hash = hash_bytes(0, name, strlen(name));
    }
    /* A row's own hash does not wait for the rows before it, so the processor can overlap them. */
    uint64_t row = hash_integers(encoder->last_name_hash, values, count);
    encoder->hash = hash_integer(encoder->hash, (int64_t)row);
    if (encoder->text) {
        buffer_append(encoder->text, name, strlen(name));
        for (size_t i = 0; i < count; i++) {
            append_number(encoder->text, values[i]);
        }
        buffer_append(encoder->text, "\n", 1);
    }
}

void encode_text(Encoder *encoder, const char *name, const char *text, size_t length) {
    encoder->hash = hash_bytes(hash_bytes(encoder->hash, name, strlen(name)), text, length);
    if (encoder->text) {
        buffer_print(encoder->text, "%s %.*s\n", name, (int)length, text);
    }
}

static void leave_row(Decoder *decoder) {
    if (decoder->in_row && *decoder->cursor == '\n') {
        decoder->cursor++;
    } else if (decoder->in_row) {
        decoder->failed = true;
    }
    decoder->in_row = false;
}

bool decode_row(Decoder *decoder, const char *name) {
    leave_row(decoder);
    size_t length = strcspn(decoder->cursor, " \n");
    if (decoder->failed || length != strlen(name) || memcmp(decoder->cursor, name, length) != 0) {
        return false;
    }
    decoder->cursor += length;
    decoder->in_row = true;
    return true;
}

void decode_expect(Decoder *decoder, const char *name) {
    if (!decode_row(decoder, name)) {
        decoder->failed = true;
    }
}

static const char *next_field(Decoder *decoder, const char *ends, size_t *length) {
    if (decoder->failed || !decoder->in_row || *decoder->cursor != ' ') {
        decoder->failed = true;
        *length = 0;
        return "";
    }
    const char *field = decoder->cursor + 1;
    *length = strcspn(field, ends);
    decoder->cursor = field + *length;
    return field;
}

int64_t decode_value(Decoder *decoder, int64_t low, int64_t high) {
    size_t length;
    const char *field = next_field(decoder, " \n", &length);
    char digits[24] = "";
    if (length < sizeof digits) {
        memcpy(digits, field, length);
    }
    int64_t value;
    if (!text_to_integer(digits, &value) || value < low || value > high) {
        decoder->failed = true;
        return low;
    }
    return value;
}

int64_t decode_optional(Decoder *decoder, const char *name, int64_t low, int64_t high) {
    return decode_row(decoder, name) ? decode_value(decoder, low, high) : 0;
}

const char *decode_text(Decoder *decoder, size_t *length) {
    return next_field(decoder, "\n", length);
}

bool decode_finished(Decoder *decoder) {
    leave_row(decoder);
    return !decoder->failed && *decoder->cursor == '\0';
}
