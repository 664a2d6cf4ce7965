#include "run/model.h"

#include <string.h>

bool setup_set_source(Setup *setup, const char *name, const char *text, Error *error) {
    char *new_name = strdup(name);
    char *new_text = strdup(text);
    if (!new_name || !new_text) {
        free(new_name);
        free(new_text);
        return FAIL_NO_MEMORY(error);
    }
    free(setup->name);
    free(setup->text);
    setup->name = new_name;
    setup->text = new_text;
    return true;
}

bool setup_add_setting(Setup *setup, const char *setting, Error *error) {
    return texts_add(&setup->settings, setting, error);
}

bool setup_copy(Setup *copy, const Setup *original, Error *error) {
    *copy = *original;
    copy->name = copy->text = NULL;
    copy->settings = (TextArray){0};
    bool ok = setup_set_source(copy, original->name, original->text, error);
    for (size_t i = 0; ok && i < original->settings.count; i++) {
        ok = setup_add_setting(copy, original->settings.items[i], error);
    }
    if (!ok) {
        setup_free(copy);
    }
    return ok;
}

void setup_free(Setup *setup) {
    texts_free(&setup->settings);
    free(setup->name);
    free(setup->text);
    *setup = (Setup){.seed = SEED_UNSET};
}
