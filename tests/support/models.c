#include "support/models.h"

Setup setup_of(const char *name, const char *text, const char *settings) {
    Error error;
    Setup setup = {.seed = SEED_UNSET};
    ASSERT_OK(setup_set_source(&setup, name, text, &error));
    char *rest = kept(strdup(settings ? settings : ""));
    for (const char *setting; (setting = text_split(&rest, ' '));) {
        ASSERT_OK(setup_add_setting(&setup, setting, &error));
    }
    return setup;
}

const char *model_rows(const Model *model, const void *state) {
    Error error;
    Buffer text = {0};
    model->encode(state, &(Encoder){.text = &text});
    return kept(buffer_take(&text, &error));
}

uint64_t model_hash(const Model *model, const void *state) {
    Encoder encoder = {0};
    model->encode(state, &encoder);
    return encoder.hash;
}

bool model_decodes(const Model *model, void *state, const char *rows) {
    Error error;
    Decoder decoder = {.cursor = rows};
    return model->decode(state, &decoder, &error) && decode_finished(&decoder);
}

const char *notes_text(const Notes *notes, Translator *translate) {
    const char *lines = "";
    for (size_t i = 0; i < notes->count; i++) {
        char text[MESSAGE_SIZE];
        lines = formatted("%s%s\n", lines, message_print(&notes->items[i], translate, text));
    }
    return lines;
}
