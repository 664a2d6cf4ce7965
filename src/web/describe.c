#include "web/describe.h"

#include "base/hash.h"
#include "base/text.h"
#include "output/report.h"
#include "platform/reader.h"

/* The page's files are in memory, so this costs no more than a buffer would. */
static const char scratch_path[] = "/described.json";

static char *read_back(Writer *out, Error *error) {
    return writer_close(out, error) ? read_text_file(scratch_path, error) : NULL;
}

uint64_t summary_stamp(App *app) {
    const Scene *scene = app_top(app);
    const Simulation *simulation = scene->simulation;
    const uint64_t facts[] = {app->workspace.session->top, scene->beginnings,
                              (uint64_t)simulation->frame, simulation_command_count(simulation),
                              scene->type->hash_work(scene)};
    bool runs = scene->pace.running && simulation_can_step(simulation);
    return runs ? 0 : hash_bytes(0, (const char *)facts, sizeof facts) | 1;
}

char *describe_run(const Simulation *simulation, Error *error) {
    Writer out;
    if (!writer_open(&out, scratch_path, error)) {
        return NULL;
    }
    Figures figures = {0};
    simulation_summarize(simulation, &figures);
    Notes notes = {0};
    simulation_add_notes(simulation, &notes);
    report_json(&out, &figures, &notes);
    return read_back(&out, error);
}

const char *describe_aloud(App *app, char text[ALOUD_SIZE]) {
    const Scene *scene = app_top(app);
    const char *state = !scene->pace.running       ? tr("Paused")
                        : scene_is_finished(scene) ? tr("Finished")
                                                   : tr("Running");
    return text_format(text, ALOUD_SIZE, "%s: %s\n%s%s", tr(scene->type->tab), state, app->ui.said,
                       app->notice.text);
}

static void write_rect(Json *json, const char *key, Rect rect, float scale) {
    json_open(json, key, '{');
    json_decimal(json, "x", rect.x * scale);
    json_decimal(json, "y", rect.y * scale);
    json_decimal(json, "width", rect.w * scale);
    json_decimal(json, "height", rect.h * scale);
    json_close(json, '}');
}

static void write_controls(Json *json, const Ui *ui) {
    json_open(json, "controls", '[');
    for (size_t i = 0; i < ui->hotspot_count; i++) {
        const Hotspot *control = &ui->hotspots[i];
        if (ui_hotspot_at(ui, rect_center(control->rect)) == control) {
            json_open(json, NULL, '{');
            json_integer(json, "id", control->action.id);
            json_integer(json, "value", control->action.value);
            write_rect(json, "rect", control->rect, ui->canvas.scale);
            if (control->pane) {
                write_rect(json, "pane", control->pane->rect, ui->canvas.scale);
            }
            json_close(json, '}');
        }
    }
    json_close(json, ']');
}

char *describe_screen(App *app, Error *error) {
    Writer out;
    if (!writer_open(&out, scratch_path, error)) {
        return NULL;
    }
    Json json = {.out = &out};
    json_open(&json, NULL, '{');
    json_text(&json, "notice", app->notice.text);
    json_text(&json, "activity", app->animating ? "moving" : "still");
    write_controls(&json, &app->ui);
    json_close(&json, '}');
    return read_back(&out, error);
}
