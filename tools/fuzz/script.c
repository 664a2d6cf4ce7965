/* The language of scripts. The first line says who runs the rest: "people", "cars", "lights", or
 * else a bot. After a line "@" comes damage to the saved state (see restore.h). A mistake has to
 * name its line, and a run has to go on alike from its rows. */
#include "restore.h"

#include "platform/reader.h"

enum { FRAMES = 6 };

static const char town[] = "[world]\nwrap = x\n"
                           "[people a]\ncount = 4\n%s\n"
                           "[people b]\ncount = 2\n"
                           "[cars]\ncount = 3\n%s\n"
                           "[lights]\n%s\n"
                           "[script s]\n%s\n"
                           "[map]\n"
                           "..#.v^...X\n"
                           "<<=<**<<<<\n"
                           ">>=>**>>>>\n"
                           "....v^....\n";

static const char *script_if(const char *who, const char *section) {
    return text_same(who, section) ? "script = s" : "";
}

static void *create(const Model *model, const Setup *setup) {
    Error error;
    void *state = model->create(setup, &error);
    fuzz_require(state != NULL, "the same setup starts again");
    return state;
}

static bool step(const Model *model, void *state) {
    Error error = {0};
    bool ok = model->finished(state) || model->step(state, &error);
    fuzz_require(ok || error_line(&error) > 0, "a mistake names its line");
    return ok;
}

static void compare_with_restored(const Model *model, const Setup *setup, void *state) {
    Error error = {0};
    char *rows = rows_of(model, state);
    void *twin = create(model, setup);
    fuzz_require_ok(model->decode(twin, &(Decoder){.cursor = rows}, &error), &error);
    for (int frame = 0; frame < FRAMES; frame++) {
        bool ok = step(model, state);
        fuzz_require(step(model, twin) == ok, "a mistake comes again");
        if (!ok) {
            break;
        }
        Encoder first = {0};
        Encoder second = {0};
        model->encode(state, &first);
        model->encode(twin, &second);
        fuzz_require(first.hash == second.hash, "a script goes on alike from its rows");
    }
    model->destroy(twin);
    free(rows);
}

static void play(const Model *model, const Setup *setup, char *damage) {
    void *state = model->create(setup, &(Error){0});
    bool ok = state != NULL;
    for (int frame = 0; ok && frame < FRAMES; frame++) {
        ok = step(model, state);
    }
    if (ok) {
        fuzz_restore(model, state, create(model, setup), damage);
        compare_with_restored(model, setup, state);
    }
    if (state) {
        model->destroy(state);
    }
}

static void read_script(char *text) {
    Error error = {0};
    char *damage = fuzz_cut_damage(text);
    const char *who = text_split(&text, '\n');
    if (!who || strchr(text, '[') == text || strstr(text, "\n[")) {
        return; /* further sections are for the town's fuzzer */
    }
    bool in_town =
        *script_if(who, "people") || *script_if(who, "cars") || *script_if(who, "lights");
    Buffer whole = {0};
    buffer_print(&whole, town, script_if(who, "people"), script_if(who, "cars"),
                 script_if(who, "lights"), text);
    Setup setup = {.seed = SEED_UNSET};
    fuzz_require_ok(in_town ? setup_set_source(&setup, "a.town", buffer_text(&whole), &error)
                            : setup_set_source(&setup, "a.script", text, &error) &&
                                  setup_add_setting(&setup, "a=cycler", &error),
                    &error);
    play(in_town ? &world_model : &rpsls_model, &setup, damage);
    setup_free(&setup);
    buffer_free(&whole);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = read_text_file(fuzz_file("a.script", data, size), &(Error){0});
    if (text) {
        read_script(text);
    }
    free(text);
    return 0;
}
