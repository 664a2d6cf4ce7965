#include "view/world/panel/setting_words.h"

#include "view/translate.h"

#include <math.h>
#include <string.h>

/* Behaviors bring their own. */
static const struct {
    const char *word, *caption;
} choice_captions[] = {
    {"none", N_("None")},
    {"x", N_("Left and right")},
    {"y", N_("Top and bottom")},
    {"both", N_("All four")},
    {"ring", N_("Ring road")},
    {"grid", N_("Street grid")},
    {"field", N_("Open field")},
    {"east", N_("East")},
    {"south", N_("South")},
    {"west", N_("West")},
    {"north", N_("North")},
    {"random", N_("At random")},
    {"even", N_("Evenly")},
    {"packed", N_("As one jam")},
    {"right", N_("On the right")},
    {"left", N_("On the left")},
    {"quickest", N_("Quickest")},
    {"shortest", N_("Shortest")},
    {"green", N_("Green")},
    {"red", N_("Red")},
    {"blue", N_("Blue")},
    {"any", N_("Any color")},
    {"off", N_("No")},
    {"on", N_("Yes")},
    {"fixed", N_("Fixed times")},
    {"wave", N_("Green wave")},
    {"adaptive", N_("On demand")},
    {"pressure", N_("By queues")},
};

const char *setting_caption(SettingId id) {
    return tr(settings[id].caption);
}

const char *setting_choice_caption(SettingId id, int place) {
    const char *word = settings[id].choice(place);
    for (size_t i = 0; i < COUNT_OF(choice_captions); i++) {
        if (strcmp(word, choice_captions[i].word) == 0) {
            return tr(choice_captions[i].caption);
        }
    }
    return id == SETTING_BEHAVIOR ? tr(behaviors[place]->label) : word;
}

const char *section_kind_caption(SectionKind kind) {
    static const char *const captions[] = {
        N_("World"),  N_("Generated map"), N_("Cars"), N_("Buses"),     N_("People"),
        N_("Lights"), N_("Detector"),      N_("Exit"), N_("Challenge"), N_("Label"),
        N_("Place"),  N_("Trips"),         N_("Zone"), N_("Game")};
    _Static_assert(COUNT_OF(captions) == SECTION_KINDS, "each kind of section needs a caption");
    return tr(captions[kind]);
}

char *section_caption(const Section *section, char out[WORDS_SIZE]) {
    /* "People: 3" would read as three people. */
    if (text_to_integer(section->label, &(int64_t){0})) {
        return text_format(out, WORDS_SIZE, tr("%s no. %s"), section_kind_caption(section->kind),
                           section->label);
    }
    return text_format(out, WORDS_SIZE, "%s%s%s", section_kind_caption(section->kind),
                       section->label[0] ? ": " : "", tr_data(section->label));
}

const char *town_description(const Scenario *scenario) {
    const char *about = scenario_world(scenario)->about;
    if (!about && scenario->streets.from_osm) {
        return tr("The streets are real, but the traffic and the times of the lights are made up, "
                  "unless they were counted at the roadside.");
    }
    return about ? tr_data(about) : NULL;
}

char *place_caption(const char *label, char out[WORDS_SIZE]) {
    text_format(out, WORDS_SIZE, "%s",
                text_same(label, "edge")       ? tr("The map's edge")
                : text_same(label, "anywhere") ? tr("Anywhere")
                                               : tr_data(label));
    return text_replace(out, '_', ' ');
}

char *trips_caption(const Section *trips, char out[WORDS_SIZE]) {
    return text_format(out, WORDS_SIZE, "%s → %s",
                       place_caption(trips->from, (char[WORDS_SIZE]){0}),
                       place_caption(trips->to, (char[WORDS_SIZE]){0}));
}

char *moment_show(const Scenario *scenario, int64_t frame, char out[WORDS_SIZE]) {
    double start = scenario_start_seconds(scenario);
    long long seconds =
        llround(MAX(start, 0) + (double)frame * scenario_world(scenario)->frame_seconds);
    return start < 0
               ? text_format(out, WORDS_SIZE, "%lld:%02lld min", seconds / 60, seconds % 60)
               : text_format(out, WORDS_SIZE, "%lld:%02lld", seconds / 3600, seconds / 60 % 60);
}

Closure zone_closure(const Scenario *scenario, const Section *zone) {
    Closure closure = {.from = NONE};
    for (size_t i = 0; !closure.exists && i < scenario->events.count; i++) {
        const Event *event = &scenario->events.items[i];
        if (event->target.id != SETTING_CLOSED || !setting_key_reaches(&event->target, zone)) {
            continue;
        }
        if (text_same(event->command.value, "on")) {
            closure.from = closure.from == NONE ? event->frame : closure.from;
        } else {
            closure.until = event->frame;
            closure.exists = closure.from != NONE;
        }
    }
    return closure;
}

static void add_phrase(char out[WORDS_SIZE], bool holds, const char *phrase) {
    size_t length = strlen(out);
    if (holds) {
        text_format(out + length, WORDS_SIZE - length, "%s%s", length ? " · " : "", phrase);
    }
}

char *street_section_summary(const Scenario *scenario, const Section *section,
                             char out[WORDS_SIZE]) {
    char words[3][WORDS_SIZE];
    *out = '\0';
    if (section->kind == SECTION_TRIPS) {
        add_phrase(out, true,
                   setting_show_number(scenario, SETTING_RATE,
                                       section_number(section, SETTING_RATE), words[0]));
        add_phrase(
            out, section->halt > 0,
            text_format(words[0], WORDS_SIZE, tr("Halt of %s"),
                        setting_show_number(scenario, SETTING_HALT, section->halt, words[1])));
    } else if (section->kind == SECTION_ZONE) {
        Closure closure = zone_closure(scenario, section);
        add_phrase(
            out, section->speed_limit > 0,
            setting_show_number(scenario, SETTING_SPEED_LIMIT, section->speed_limit, words[0]));
        add_phrase(out, section->priority, setting_caption(SETTING_PRIORITY));
        add_phrase(out, section->buses_only, setting_caption(SETTING_BUSES_ONLY));
        add_phrase(out, section->closed && !closure.exists, setting_caption(SETTING_CLOSED));
        add_phrase(out, closure.exists,
                   text_format(words[0], WORDS_SIZE, tr("Closed from %s to %s"),
                               moment_show(scenario, closure.from, words[1]),
                               moment_show(scenario, closure.until, words[2])));
    }
    return out;
}

RealUnit setting_real_unit(const Scenario *scenario, SettingId id) {
    double meters = scenario_world(scenario)->cell_meters;
    double seconds = scenario_world(scenario)->frame_seconds;
    switch (settings[id].unit) {
    case UNIT_CELLS:
        return (RealUnit){meters, "m"};
    case UNIT_FRAMES:
        return (RealUnit){seconds, "s"};
    case UNIT_DRIVING:
        return (RealUnit){3.6 * meters / seconds, "km/h"};
    case UNIT_WALKING:
        return (RealUnit){meters / seconds, "m/s"};
    case UNIT_SHARE:
        return (RealUnit){100, "%"};
    case UNIT_PER_FRAME:
        return (RealUnit){60 / seconds, tr("per min")};
    case UNIT_HOURLY:
        return (RealUnit){3600 / seconds, tr("an hour")};
    case UNIT_KMH:
        return (RealUnit){1, "km/h"};
    case UNIT_METERS:
        return (RealUnit){1, "m"};
    case UNIT_SECONDS:
        return (RealUnit){1, "s"};
    case UNIT_NONE:
        break;
    }
    return (RealUnit){1, ""};
}

/* Rounds to so many digits, but keeps all before the point. No exponent, and no zeros at the end.
 */
static char *print_digits(double number, int digits, char out[WORDS_SIZE]) {
    int decimals = fabs(number) < 1e-9 ? 0 : digits - 1 - (int)floor(log10(fabs(number)));
    size_t length =
        strlen(text_format(out, WORDS_SIZE, "%.*f", MAX(decimals, 0), number == 0 ? 0 : number));
    while (strchr(out, '.') && strchr("0.", out[length - 1])) {
        out[--length] = '\0';
    }
    return out;
}

char *setting_show_number(const Scenario *scenario, SettingId id, double value,
                          char out[WORDS_SIZE]) {
    if (settings[id].choice) {
        return text_format(out, WORDS_SIZE, "%s", setting_choice_caption(id, (int)value));
    }
    RealUnit unit = setting_real_unit(scenario, id);
    char number[WORDS_SIZE];
    /* Whole cells and frames get more digits, so that no two of them look alike. */
    print_digits(value * unit.factor, settings[id].type == TYPE_INTEGER ? 5 : 3, number);
    return text_format(out, WORDS_SIZE, "%s%s%s", tr_decimals(number), *unit.name ? " " : "",
                       unit.name);
}

char *setting_show(const Scenario *scenario, SettingId id, const char *value,
                   char out[WORDS_SIZE]) {
    for (int place = 0; settings[id].choice && settings[id].choice(place); place++) {
        if (text_same(value, settings[id].choice(place))) {
            return setting_show_number(scenario, id, place, out);
        }
    }
    double number;
    return setting_is_number(id) && text_to_decimal(value, &number)
               ? setting_show_number(scenario, id, number, out)
               : text_format(out, WORDS_SIZE, "%s", value);
}

char *setting_spell(SettingId id, double value, char out[WORDS_SIZE]) {
    return settings[id].choice
               ? text_format(out, WORDS_SIZE, "%s", settings[id].choice((int)value))
               : print_digits(settings[id].type == TYPE_INTEGER ? round(value) : value, 5, out);
}

bool setting_read_number(const Scenario *scenario, SettingId id, const char *typed, double *value,
                         Error *error) {
    const Setting *setting = &settings[id];
    RealUnit unit = setting_real_unit(scenario, id);
    char copy[WORDS_SIZE];
    char *number = text_trim(text_format(copy, sizeof copy, "%s", typed));
    if (text_ends_with(number, unit.name)) {
        number[strlen(number) - strlen(unit.name)] = '\0';
    }
    double real = 0;
    bool ok = strlen(typed) < sizeof copy && text_to_decimal(text_trim(number), &real);
    double exact = real / unit.factor;
    double nearest = setting->type == TYPE_INTEGER ? round(exact) : exact;
    /* An end of the range is shown rounded, and can be typed as it is shown. */
    double slack = setting->type == TYPE_INTEGER ? 0 : 0.005;
    if (!ok || nearest < setting->low - slack * fabs(setting->low) ||
        nearest > setting->high * (1 + slack)) {
        char low[WORDS_SIZE];
        char high[WORDS_SIZE];
        return FAIL(error, "%p: type a number from %s to %s, not '%s'", PHRASE(setting->caption),
                    setting_show_number(scenario, id, setting->low, low),
                    setting_show_number(scenario, id, setting->high, high), typed);
    }
    *value = CLAMP(nearest, setting->low, setting->high);
    return true;
}
