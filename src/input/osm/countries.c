/* The side of the road, and the speed limits that hold without a sign. */
#include "input/osm/tags.h"

#include <string.h>

static const Country countries[] = {
    {"DE AT IT DK CZ SK HU RO", 50, 50, 100, 130},
    {"GB UK IM", 48, 48, 97, 113},
    {"US", 40, 56, 89, 105},
    {"CH LI BE", 50, 50, 80, 120},
    {"FR", 50, 50, 80, 130},
    {"NL NO CA", 50, 50, 80, 100},
    {"IE FI", 50, 50, 80, 120},
    {"ES", 30, 50, 90, 120},
    {"SE", 50, 50, 70, 110},
    {"PL", 50, 50, 90, 140},
    {"AU NZ", 50, 50, 100, 110},
    {"JP", 30, 40, 60, 100},
    {"RU ZA", 60, 60, 90, 110},
    {"", 50, 50, 90, 120},
};

const Country *country_find(const char *code) {
    const Country *country = countries;
    while (*country->codes && !osm_is_any(code, country->codes)) {
        country++;
    }
    return country;
}

bool country_keeps_left(const char *code) {
    return osm_is_any(code, "AG AI AU BB BD BM BN BS BT BW CK CY DM FJ FK GB GD GG GY HK ID IE IM "
                            "IN JE JM JP KE KI KN KY LC LK LS MO MS MT MU MV MW MY MZ NA NP NR NZ "
                            "PG PK SB SC SG SH SR SZ TC TH TL TO TT TV TZ UG UK VC VG VI WS ZA ZM "
                            "ZW");
}

static bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool country_from_tags(const OsmData *data, char code[3]) {
    enum { LETTERS = 26 };
    int votes[LETTERS][LETTERS] = {{0}};
    int most = 0;
    for (size_t i = 0; i < data->tags.count; i++) {
        const char *key = data->texts.data + data->tags.items[i].key;
        const char *value = data->texts.data + data->tags.items[i].value;
        if (is_capital(value[0]) && is_capital(value[1]) && strchr(":", value[2]) &&
            osm_is_any(key, "addr:country is_in:country_code maxspeed maxspeed:type "
                            "source:maxspeed zone:maxspeed zone:traffic") &&
            ++votes[value[0] - 'A'][value[1] - 'A'] > most) {
            most++;
            text_format(code, 3, "%.2s", value);
        }
    }
    return most > 0;
}

const char *country_at(double latitude, double longitude) {
    /* One country stands for its neighbors with the same side. The first box that fits counts. */
    static const struct {
        const char *code;
        GeoBox box;
    } regions[] = {
        {"IE", {51.3, -10.7, 54, -5.9}},    {"IE", {54, -10.7, 55.4, -8.2}},
        {"GB", {49.85, -6.5, 50.6, 0}},     {"GB", {50.6, -8.7, 61, 1.5}},
        {"GB", {51.5, 1.5, 53.2, 1.8}},     {"JE", {49.1, -2.7, 49.55, -2}},
        {"MT", {35.7, 14.1, 36.1, 14.6}},   {"CY", {34.5, 32.2, 35.8, 34.7}},
        {"JP", {30, 129.6, 41.6, 146}},     {"JP", {41.6, 139.3, 45.6, 146}},
        {"JP", {24, 123, 30, 131}},         {"HK", {22.1, 113.5, 22.51, 114.5}},
        {"IN", {5.8, 66.5, 28, 92.3}},      {"IN", {28, 70, 34.5, 79}},
        {"IN", {28, 79, 29.5, 84.5}},       {"TH", {5.6, 98.7, 20, 102.3}},
        {"ID", {-11, 95, 5.6, 156}},        {"AU", {-44, 112, -11, 154}},
        {"NZ", {-47.5, 166, -34, 179}},     {"ZA", {-35, 11.7, -17.4, 41}},
        {"ZM", {-17.4, 22, -12.5, 41}},     {"KE", {-12.5, 30.9, 3.5, 41}},
        {"JM", {17.6, -78.5, 18.6, -76.1}}, {"TT", {10, -61.95, 14.2, -59.3}},
        {"CA", {43.4, -81, 47, -78.5}},     {"CA", {45, -78.5, 49, -70.5}},
        {"US", {32.55, -125, 49, -67}},     {"US", {25.9, -100, 32.55, -80}},
    };
    for (size_t i = 0; i < COUNT_OF(regions); i++) {
        const GeoBox *box = &regions[i].box;
        if (latitude >= box->south && latitude < box->north && longitude >= box->west &&
            longitude < box->east) {
            return regions[i].code;
        }
    }
    return "";
}
