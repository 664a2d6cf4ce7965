#include "web/address.h"

#include "base/suggest.h"
#include "base/text.h"
#include "input/source.h"

#include <inttypes.h>
#include <string.h>

static bool read_number(const char *key, const char *value, int64_t *number, Error *error) {
    int64_t read;
    if (!text_to_integer(value, &read) || read < 0) {
        return FAIL(error, "%s takes %p from %" PRId64 " up, not '%s'", key,
                    MESSAGE("a whole number"), INT64_C(0), value);
    }
    *number = read;
    return true;
}

/* `choices` are like "en|de". */
static bool read_choice(const char *key, const char *value, const char *choices, int *index,
                        Error *error) {
    char copy[64];
    char *rest = text_format(copy, sizeof copy, "%s", choices);
    const char *choice;
    for (int i = 0; (choice = text_split(&rest, '|')); i++) {
        if (text_same(choice, value)) {
            *index = i;
            return true;
        }
    }
    return FAIL(error, "%s takes %s, not '%s'", key, choices, value);
}

static bool read_setting(Address *address, const char *value, Error *error) {
    if (!strchr(value, '=') || strpbrk(value, "\r\n")) {
        return FAIL(error, "%s takes %s, not '%s'", "set", "KEY=VALUE", value);
    }
    return ARRAY_PUSH(&address->settings, value) || FAIL_NO_MEMORY(error);
}

static bool read_option(Address *address, const char *key, const char *value, Error *error) {
    enum { SCENARIO, SCENE, LANG, SEED, SET, FRAMES, KEYS };
    static const char *const keys[KEYS] = {"scenario", "scene", "lang", "seed", "set", "frames"};
    Suggestion suggestion = {.typed = key};
    int found = 0;
    for (; found < KEYS && !text_same(key, keys[found]); found++) {
        suggestion_offer(&suggestion, keys[found]);
    }
    switch (found) {
    case SCENARIO:
        address->request.name = value;
        return true;
    case SCENE:
        return read_choice(key, value, "world|dice|rpsls", &address->request.scene, error);
    case LANG:
        return read_choice(key, value, LANGUAGE_CHOICES, &address->language, error);
    case SEED:
        return read_number(key, value, &address->request.seed, error);
    case SET:
        return read_setting(address, value, error);
    case FRAMES:
        return read_number(key, value, &address->frames, error);
    default:
        return FAIL(error, "unknown option '%s'; %p", key, suggestion_advice(&suggestion));
    }
}

bool address_read(Address *address, char **options, int count, Error *error) {
    *address = (Address){.request = session_request(),
                         .language = (int)language_of_environment(),
                         .frames = NO_FRAMES};
    bool ok = true;
    for (int i = 0; i < count; i++) {
        char *value = options[i];
        const char *key = text_split(&value, '=');
        ok &= read_option(address, key, value ? value : "", ok ? error : &(Error){0});
    }
    SessionRequest *request = &address->request;
    request->settings = address->settings.items;
    request->setting_count = address->settings.count;
    request->load = source_load;
    request->may_be_draft = true;
    request->unattended = address->frames > 0;
    return ok;
}
