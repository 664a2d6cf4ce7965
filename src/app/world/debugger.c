#include "app/world/debugger.h"

#include "app/world/world_scene.h"
#include "base/text.h"

#include <string.h>

static Debugger *debugger_of(const Scene *scene) {
    return &scene_town(scene)->debugger;
}

static bool same_actor(TracedActor a, TracedActor b) {
    return a.dialect == b.dialect && a.id == b.id;
}

/* The one that a line of the text belongs to, or NULL. */
static const Script *script_at(const Scene *scene, int line) {
    const Scenario *scenario = &scene_world(scene)->scenario;
    const Script *found = NULL;
    for (size_t i = 0; i < scenario->scripts.count; i++) {
        const Script *script = &scenario->scripts.items[i];
        found = line > script->line && line <= script->last_line ? script : found;
    }
    return found;
}

const Program *debugger_program(const Scene *scene) {
    const Debugger *debugger = debugger_of(scene);
    const Script *script =
        debugger->tracer.watched.dialect
            ? scenario_find_script(&scene_world(scene)->scenario, debugger->script)
            : NULL;
    for (SectionKind kind = 0; script && kind < SECTION_KINDS; kind++) {
        if (script_dialect(kind) == debugger->tracer.watched.dialect) {
            return script->programs[kind];
        }
    }
    return NULL;
}

/* The script is remembered by its name, which outlasts a seek and an edit. */
static void name_script(Scene *scene, int line) {
    const Script *script = script_at(scene, line);
    Debugger *debugger = debugger_of(scene);
    if (script && strcmp(script->name, debugger->script) != 0) {
        text_format(debugger->script, sizeof debugger->script, "%s", script->name);
        diagram_view_clear(&debugger->diagram);
    }
}

/* Only a frame that is stepped through leaves a trace, so this goes through the present one again.
 */
static bool watch(Scene *scene, TracedActor actor, int line, Error *error) {
    name_script(scene, line);
    debugger_of(scene)->tracer.watched = actor;
    return scene->type->seek(scene, scene->simulation->frame, error);
}

static bool select_and_watch(Scene *scene, TracedActor actor, int line, Error *error) {
    WorldScene *town = scene->data;
    bool is_junction = actor.dialect == script_dialect(SECTION_LIGHTS);
    town->selected = is_junction ? NONE : (int)actor.id;
    town->junction = is_junction ? query_script_junction(scene_world(scene), (int)actor.id) : NONE;
    town->following &= !is_junction;
    return watch(scene, actor, line, error);
}

void debugger_let_go(Debugger *debugger) {
    debugger->tracer.watched = (TracedActor){0};
    debugger->line = 0;
}

bool debugger_watch_selection(Scene *scene, Error *error) {
    WorldScene *town = scene->data;
    const World *world = scene_world(scene);
    JunctionScript junction = query_junction_script(world, town->junction);
    const Program *program = junction.program;
    if (town->selected != NONE) {
        ActorInfo actor = query_find_actor(world, town->selected);
        program = actor.kind == ACTOR_NONE ? NULL : query_program(world, &actor);
    }
    if (!program) {
        debugger_let_go(&town->debugger);
        return true;
    }
    TracedActor actor = {program->dialect, town->selected == NONE ? junction.id : town->selected};
    return watch(scene, actor, program->written.items[0].place.line, error);
}

void debugger_see_frame(Debugger *debugger, WorldState *state) {
    debugger->line = debugger->tracer.trace.line;
    debugger->tracer.trace.line = 0;
    debugger->tracer.last = (TracedActor){0};
    state->world.tracer = &debugger->tracer;
}

/* A failed step leaves the world half changed. This goes back to the last good frame, tries the
 * step once more to trace the culprit, and goes back again. */
static bool catch_mistake(Scene *scene, Error *error) {
    Debugger *debugger = debugger_of(scene);
    Simulation *simulation = scene->simulation;
    Error mistake = simulation->failure;
    TracedActor culprit = debugger->tracer.last;
    int64_t frame = simulation->frame;
    if (!culprit.dialect || !script_at(scene, error_line(&mistake))) {
        *error = mistake;
        return false;
    }
    if (!select_and_watch(scene, culprit, error_line(&mistake), error)) {
        return false;
    }
    (void)simulation_step(simulation, error);
    debugger->culprit_trace = debugger->tracer.trace;
    debugger->tracer.trace.line = 0;
    debugger->culprit = culprit;
    debugger->mistake = mistake;
    debugger->mistake_frame = frame;
    debugger->mistake_commands = simulation_command_count(simulation);
    return scene_seek(scene, frame, error);
}

static bool stop_at_breakpoint(Scene *scene, Error *error) {
    const Tracer *tracer = &debugger_of(scene)->tracer;
    char text[MESSAGE_SIZE];
    tr_format(text, sizeof text, tr("Stopped at the breakpoint in line %d."), tracer->stop_line);
    notice_show(scene->notice, text);
    scene->pace.running = false;
    scene->pace.phase = 0;
    return same_actor(tracer->stopped, tracer->watched) ||
           select_and_watch(scene, tracer->stopped, tracer->stop_line, error);
}

bool debugger_step(Scene *scene, Error *error) {
    Debugger *debugger = debugger_of(scene);
    Tracer *tracer = &debugger->tracer;
    tracer->stopped = (TracedActor){0};
    tracer->exclusive = debugger->stops_anyone ? NULL : debugger_program(scene);
    bool ok = simulation_step(scene->simulation, error);
    tracer->exclusive = NULL;
    if (!ok) {
        /* The panel or the source tells of the mistake, unless another page has their place. */
        bool is_source = scene_town(scene)->open_page == PAGE_SOURCE && !scene->draft;
        if (catch_mistake(scene, error) && (scene->lent_width == 0 || is_source)) {
            return true;
        }
        *error = debugger_mistake(scene) ? debugger->mistake : *error;
        return false;
    }
    /* A single step stops anyway, and stays with its actor. */
    return !tracer->stopped.dialect || !scene->pace.running || stop_at_breakpoint(scene, error);
}

void debugger_update(Scene *scene) {
    /* An undo or a replay steps by itself, and has reported its failure. */
    Error reported;
    if (scene->simulation->failed) {
        (void)catch_mistake(scene, &reported);
    }
    /* With `become`, a person takes up another script. */
    name_script(scene, debugger_current_line(scene));
}

static void move_breakpoints(LineArray *lines, const char *from, const char *to) {
    size_t kept = 0;
    for (size_t i = 0; i < lines->count; i++) {
        int line = town_line_in(from, lines->items[i], to);
        bool is_new = line != 0;
        for (size_t k = 0; k < kept; k++) {
            is_new &= lines->items[k] != line;
        }
        lines->items[kept] = line;
        kept += is_new;
    }
    lines->count = kept;
}

bool debugger_refresh(Scene *scene, Error *error) {
    WorldScene *town = scene->data;
    Debugger *debugger = &town->debugger;
    Tracer *tracer = &debugger->tracer;
    const Setup *setup = &scene->simulation->setup;
    if (!debugger->text || strcmp(debugger->name, setup->name) != 0) {
        tracer->breakpoints.count = 0;
        debugger_let_go(debugger);
    }
    move_breakpoints(&tracer->breakpoints, debugger->text, setup->text);
    diagram_view_clear(&debugger->diagram);
    debugger->mistake.kind = ERROR_NONE;
    tracer->trace.line = 0;
    debugger_see_frame(debugger, scene->simulation->state);
    if (tracer->watched.dialect == script_dialect(SECTION_LIGHTS)) {
        town->junction = query_script_junction(scene_world(scene), (int)tracer->watched.id);
    }
    free(debugger->name);
    free(debugger->text);
    debugger->name = text_copy(setup->name, error);
    debugger->text = debugger->name ? text_copy(setup->text, error) : NULL;
    return debugger->text != NULL;
}

void debugger_destroy(Debugger *debugger) {
    ARRAY_FREE(&debugger->tracer.breakpoints);
    diagram_view_clear(&debugger->diagram);
    free(debugger->name);
    free(debugger->text);
}

/* A command, such as a param's slider, may have put things right. */
const Error *debugger_mistake(const Scene *scene) {
    const Debugger *debugger = debugger_of(scene);
    bool holds = debugger->mistake.kind && debugger->mistake_frame == scene->simulation->frame &&
                 debugger->mistake_commands == simulation_command_count(scene->simulation);
    return holds ? &debugger->mistake : NULL;
}

const Trace *debugger_trace(const Scene *scene) {
    const Debugger *debugger = debugger_of(scene);
    if (debugger_mistake(scene) && same_actor(debugger->culprit, debugger->tracer.watched)) {
        return &debugger->culprit_trace;
    }
    return debugger->line ? &debugger->tracer.trace : NULL;
}

const int64_t *debugger_state(const Scene *scene) {
    const Trace *trace = debugger_trace(scene);
    const Program *program = debugger_program(scene);
    if (trace || !program) {
        return trace ? trace->state : NULL;
    }
    return query_script_state(scene_world(scene), program,
                              (int)debugger_of(scene)->tracer.watched.id);
}

int debugger_current_line(const Scene *scene) {
    const Debugger *debugger = debugger_of(scene);
    const Trace *trace = debugger_trace(scene);
    if (trace) {
        return trace == &debugger->culprit_trace ? error_line(&debugger->mistake) : debugger->line;
    }
    const Program *program = debugger_program(scene);
    const int64_t *state = debugger_state(scene);
    int statement = state ? machine_statement(program, state) : NO_NODE;
    return statement == NO_NODE ? 0 : program->written.items[statement].place.line;
}

int debugger_script_line(const Scene *scene) {
    const Program *program = debugger_program(scene);
    int line = debugger_current_line(scene);
    return line || !program ? line : program->written.items[0].place.line;
}

const LineArray *debugger_breakpoints(const Scene *scene) {
    return &debugger_of(scene)->tracer.breakpoints;
}

/* Its place among them, or their count. */
static size_t find_breakpoint(const LineArray *lines, int line) {
    size_t at = 0;
    while (at < lines->count && lines->items[at] != line) {
        at++;
    }
    return at;
}

bool debugger_has_breakpoint(const Scene *scene, int line) {
    const LineArray *lines = debugger_breakpoints(scene);
    return find_breakpoint(lines, line) < lines->count;
}

bool debugger_toggle_breakpoint(Scene *scene, int line, Error *error) {
    LineArray *lines = &debugger_of(scene)->tracer.breakpoints;
    size_t at = find_breakpoint(lines, line);
    if (at < lines->count) {
        lines->items[at] = lines->items[--lines->count];
        return true;
    }
    const Script *script = script_at(scene, line);
    const Program *program = script ? script_program(script) : NULL;
    if (!program || program_statement_at(program, line) == NO_NODE) {
        return FAIL(error, "a breakpoint needs a line of a script that an actor carries out");
    }
    return ARRAY_PUSH(lines, line) || FAIL_NO_MEMORY(error);
}
