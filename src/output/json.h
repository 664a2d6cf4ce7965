/* The one writer of JSON. */
#ifndef OUTPUT_JSON_H
#define OUTPUT_JSON_H

#include "platform/writer.h"

/* Writes one JSON value on one line. A `key` names a member of an object, and is NULL for an item
 * of an array and for the outermost value. Start from (Json){.out = out}. */
typedef struct Json {
    Writer *out;
    bool needs_comma;
    int depth;
} Json;

/* The brackets are { } for an object and [ ] for an array. The outermost ends the line. */
void json_open(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);

/* A NULL text, and a number that is not finite, become null. */
void json_text(Json *json, const char *key, const char *text);
void json_integer(Json *json, const char *key, int64_t value);
void json_decimal(Json *json, const char *key, double value);
void json_rounded(Json *json, const char *key, double value, int decimals);
void json_range(Json *json, const char *key, double low, double high);

#endif
