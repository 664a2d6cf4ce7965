#include "view/world/panel/params.h"

#include "base/text.h"
#include "view/plots/plot.h"

#include <string.h>

/* The number behind its `=`. Unlike the value, that stays while a slider is moved. */
static double written_value(const Script *script, const Param *param) {
    const char *line = script->text;
    for (int number = script->line + 1; number < param->name.place.line && *line; number++) {
        line = text_next_line(line);
    }
    line += strcspn(line, "=");
    return (double)strtoll(line + (*line == '='), NULL, 10);
}

/* From 0 to a round number near twice the value. Those below 100 are often chances, so that their
 * range ends there. */
static void choose_range(ParamInfo *info, double written) {
    double size = fabs(written);
    double end = MIN(round_step(MAX(2 * size, 10), 1), size < 100 ? 100 : INFINITY);
    info->low = MIN(written < 0 ? -end : 0, info->value);
    info->high = MAX(end, info->value);
    info->step = MAX(round_step(end, 100), 1);
}

bool param_at(const Scenario *scenario, int index, ParamInfo *info) {
    for (size_t i = 0; i < scenario->scripts.count; i++) {
        const Script *script = &scenario->scripts.items[i];
        const Program *program = script_program(script);
        int count = program ? (int)program->params.count : 0;
        if (program && index < count) {
            const Param *param = &program->params.items[index];
            *info = (ParamInfo){script->name, .value = (double)param->value};
            text_format(info->key, sizeof info->key, "script.%s.%s", info->script,
                        param->name.text);
            Identifier words = param->name;
            text_format(info->name, sizeof info->name, "%s",
                        tr_data(text_replace(words.text, '_', ' ')));
            choose_range(info, written_value(script, param));
            return true;
        }
        index -= count;
    }
    return false;
}
