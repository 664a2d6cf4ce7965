#include "output/json.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static void put(const Json *json, const char *text) {
    writer_bytes(json->out, text, strlen(text));
}

static void write_string(const Json *json, const char *text) {
    put(json, "\"");
    for (uint32_t character; (character = utf8_next(&text));) {
        char bytes[UTF8_SIZE];
        if (character == '"' || character == '\\') {
            writer_print(json->out, "\\%c", (char)character);
        } else if (character < ' ') {
            writer_print(json->out, "\\u%04" PRIx32, character);
        } else {
            writer_bytes(json->out, bytes, utf8_encode(character, bytes));
        }
    }
    put(json, "\"");
}

/* Writes the comma and the key, and null if there is no value. Returns `has_value`. */
static bool begin_value(Json *json, const char *key, bool has_value) {
    put(json, json->needs_comma ? ", " : "");
    json->needs_comma = true;
    if (key) {
        write_string(json, key);
        put(json, ": ");
    }
    put(json, has_value ? "" : "null");
    return has_value;
}

void json_open(Json *json, const char *key, char bracket) {
    begin_value(json, key, true);
    writer_print(json->out, "%c", bracket);
    json->needs_comma = false;
    json->depth++;
}

void json_close(Json *json, char bracket) {
    json->depth--;
    json->needs_comma = true;
    writer_print(json->out, "%c%s", bracket, json->depth == 0 ? "\n" : "");
}

void json_text(Json *json, const char *key, const char *text) {
    if (begin_value(json, key, text != NULL)) {
        write_string(json, text);
    }
}

void json_integer(Json *json, const char *key, int64_t value) {
    begin_value(json, key, true);
    writer_print(json->out, "%" PRId64, value);
}

void json_decimal(Json *json, const char *key, double value) {
    if (begin_value(json, key, isfinite(value))) {
        writer_print(json->out, "%.15g", value);
    }
}

void json_rounded(Json *json, const char *key, double value, int decimals) {
    if (begin_value(json, key, isfinite(value))) {
        writer_print(json->out, "%.*f", decimals, value);
    }
}

void json_range(Json *json, const char *key, double low, double high) {
    if (begin_value(json, key, isfinite(low) && isfinite(high))) {
        writer_print(json->out, "[%.15g, %.15g]", low, high);
    }
}
