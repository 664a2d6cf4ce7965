/* Street maps. An OpenStreetMap file that is accepted becomes a town that can be read, and a
 * [streets] block that is accepted reads back as it is written. town.c runs such towns. */
#include "fuzz.h"

#include "input/source.h"
#include "run/file_kind.h"
#include "world/scenario/scenario.h"

#include <string.h>

static void check_writing(const StreetMap *map) {
    Error error = {0};
    Buffer first = {0};
    Buffer second = {0};
    Scenario again;
    street_map_print(map, &first);
    fuzz_require_ok(scenario_read(&again, "b.town", buffer_text(&first), &error), &error);
    street_map_print(&again.streets, &second);
    fuzz_require(strcmp(buffer_text(&first), buffer_text(&second)) == 0, "it reads back the same");
    scenario_destroy(&again);
    buffer_free(&first);
    buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = fuzz_file("a", data, size);
    const char *crop[] = {"world.box=48.001,11.001,48.005,11.006"};
    bool is_osm = file_holds_osm(path);
    Error error = {0};
    char *text = source_load(path, crop, size % 4 == 0, &error);
    Scenario scenario = {0};
    bool ok = text && scenario_read(&scenario, path, text, &error);
    fuzz_require_ok(ok || !is_osm || (!text && error.located), &error);
    if (ok && scenario_is_street_map(&scenario)) {
        check_writing(&scenario.streets);
    }
    scenario_destroy(&scenario);
    free(text);
    return 0;
}
