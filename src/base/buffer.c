#include "base/buffer.h"

#include "base/array.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

static bool make_room(Buffer *buffer, size_t extra) {
    if (!array_reserve(&buffer->data, &buffer->capacity, buffer->length + extra + 1, 1)) {
        buffer->failed = true;
    }
    return !buffer->failed;
}

void buffer_append(Buffer *buffer, const char *bytes, size_t length) {
    if (make_room(buffer, length)) {
        memcpy(buffer->data + buffer->length, bytes, length);
        buffer->length += length;
        buffer->data[buffer->length] = '\0';
    }
}

void buffer_print(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0) {
        buffer->failed = true;
    } else if (make_room(buffer, (size_t)length)) {
        va_start(arguments, format);
        text_format_list(buffer->data + buffer->length, (size_t)length + 1, format, arguments);
        va_end(arguments);
        buffer->length += (size_t)length;
    }
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

char *buffer_take(Buffer *buffer, Error *error) {
    buffer_append(buffer, "", 0);
    if (buffer->failed) {
        buffer_free(buffer);
        error_set_no_memory(error);
        return NULL;
    }
    char *text = buffer->data;
    *buffer = (Buffer){0};
    return text;
}

void buffer_truncate(Buffer *buffer, size_t length) {
    if (length < buffer->length) {
        buffer->length = length;
        buffer->data[length] = '\0';
    }
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
