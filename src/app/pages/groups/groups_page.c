#include "app/pages/groups/groups_page.h"

#include "app/world/world_scene.h"

#include <string.h>

bool groups_open(Page *page, Error *error) {
    Groups *groups = page->data;
    groups->beginnings = UINT64_MAX;
    groups_follow_scene(page);
    page->takes_map = false;
    const Section *chosen = chosen_section(page_scene(page));
    if (chosen) {
        groups->is_open = true;
        groups->kind = chosen->kind;
        groups->script[0] = '\0';
        memcpy(groups->label, chosen->label, LABEL_SIZE);
    }
    if (!groups->start) {
        *error = groups->failure;
    }
    return groups->start != NULL;
}

void groups_destroy(Page *page) {
    Groups *groups = page->data;
    if (groups->start) {
        world_model.destroy(groups->start);
    }
    buffer_free(&groups->text);
    buffer_free(&groups->field.text);
}

static bool update(Page *page, Ui *ui, Rect room, Error *error) {
    (void)room;
    (void)error;
    Groups *groups = page->data;
    const WorldScene *town = page_scene(page)->data;
    groups_follow_scene(page);
    groups->is_open = groups_section(groups) != NULL;
    bool has_details = groups->is_open || groups_script(groups);
    page->focus = has_details ? page->focus : NULL;
    page->takes_map &=
        groups->start && (groups->is_open || groups->adding) && town->editor.tool == TOOL_INSPECT;
    if (groups->was_open != has_details) {
        ui->panes[PANE_GROUPS].offset = 0;
    }
    groups->was_open = has_details;
    return true;
}

/* A brush in the hand is put down. */
static void begin_picking(Page *page, SettingId id, bool adding) {
    Groups *groups = page->data;
    groups->active = id;
    groups->adding = adding;
    groups->boxing = false;
    page->takes_map = true;
    page->request.action = (Action){WORLD_TOOL, TOOL_INSPECT};
}

static void show(Groups *groups, int index) {
    const Scenario *scenario = groups_scenario(groups);
    groups->is_open = index != NONE && index < (int)scenario->sections.count;
    groups->unfolded = false;
    groups->script[0] = '\0';
    if (groups->is_open) {
        groups->kind = scenario->sections.items[index].kind;
        memcpy(groups->label, scenario->sections.items[index].label, LABEL_SIZE);
    }
}

void groups_edit_script(Page *page, const Script *script) {
    scene_town(page_scene(page))->source_line = script->line;
    page->request.action = (Action){ACTION_PAGE, PAGE_SOURCE};
}

/* A section that is about a place is made once that has been picked. */
static bool add(Page *page, SectionKind kind, Error *error) {
    Groups *groups = page->data;
    groups->script[0] = '\0';
    bool takes_box = kind == SECTION_PLACE || kind == SECTION_ZONE;
    if (takes_box || (setting_belongs(SETTING_AT, kind) && !setting_belongs(SETTING_COUNT, kind))) {
        groups->kind = kind;
        begin_picking(page, takes_box ? SETTING_AREA : SETTING_AT, true);
        return true;
    }
    return groups_add(page, kind, NULL, error);
}

static bool begin_typing(Page *page, const Section *section, SettingId id, Error *error) {
    Groups *groups = page->data;
    Buffer value = {0};
    char words[WORDS_SIZE];
    if (!section || (int)id == NAME_FIELD) {
        buffer_print(&value, "%s", section ? section->label : groups->script);
    } else if (!setting_is_number(id)) {
        section_print_value(&value, section, id);
    } else if (!isnan(key_number(&groups->start->world, section, id))) {
        double number = key_number(&groups->start->world, section, id);
        buffer_print(&value, "%s", setting_show_number(groups_scenario(groups), id, number, words));
    }
    bool ok = (!value.failed || FAIL_NO_MEMORY(error)) &&
              text_field_set(&groups->field, buffer_text(&value), error);
    buffer_free(&value);
    text_field_select_all(&groups->field);
    groups->active = id;
    page->focus = ok ? &groups->field : NULL;
    return ok;
}

static bool set_number(Page *page, SettingId id, double number, Error *error) {
    char value[WORDS_SIZE];
    number = CLAMP(number, settings[id].low, settings[id].high);
    return groups_set(page, id, setting_spell(id, number, value), error);
}

static bool submit(Page *page, TextField *field, Error *error) {
    Groups *groups = page->data;
    const char *typed = buffer_text(&field->text);
    SettingId id = groups->active;
    groups_follow_scene(page);
    const Section *section = groups_section(groups);
    double number;
    if (!section || (int)id == NAME_FIELD) {
        return !(section || groups_script(groups)) || groups_rename(page, typed, error);
    }
    if (!*typed) {
        return !key_can_be_unset(section, id) || groups_set(page, id, NULL, error);
    }
    return setting_is_number(id)
               ? setting_read_number(groups_scenario(groups), id, typed, &number, error) &&
                     set_number(page, id, number, error)
               : groups_set(page, id, typed, error);
}

/* To the next multiple of the step, up or down. */
static bool step(Page *page, const Section *section, SettingId id, int sign, Error *error) {
    const World *world = &((const Groups *)page->data)->start->world;
    double size = key_range(world, section, id).step;
    double now = key_number(world, section, id);
    double steps = isnan(now) ? 0 : floor(sign * now / size + 0.01);
    return set_number(page, id, sign * (steps + 1) * size, error);
}

static bool act_on_section(Page *page, const Section *section, Action action, Error *error) {
    Groups *groups = page->data;
    SettingId id = (SettingId)action.value;
    switch ((GroupsAction)action.id) {
    case GROUPS_REMOVE:
        return groups_remove(page, error);
    case GROUPS_UNFOLD:
        groups->unfolded = !groups->unfolded;
        break;
    case GROUPS_CHOOSE:
        return groups_choose(page, (SettingId)(action.value / MAX_OPTIONS),
                             action.value % MAX_OPTIONS, error);
    case GROUPS_TYPE:
        return begin_typing(page, section, id, error);
    case GROUPS_LESS:
    case GROUPS_MORE:
        return step(page, section, id, action.id == GROUPS_MORE ? 1 : -1, error);
    case GROUPS_PICK:
        begin_picking(page, id, false);
        break;
    case GROUPS_ALL:
        return groups_set(page, id, "all", error);
    case GROUPS_DEFAULT:
        return groups_set(page, id, NULL, error);
    case GROUPS_SHOW:
    case GROUPS_ADD:
    case GROUPS_SHOW_SCRIPT:
    case GROUPS_EDIT_SCRIPT:
    case GROUPS_NEW_ACTOR:
    case GROUPS_DONE:
    case GROUPS_SLIDE:
        break;
    }
    return true;
}

static void choose_script(Page *page, Action action) {
    Groups *groups = page->data;
    const Scenario *scenario = groups_scenario(groups);
    if ((size_t)action.value >= scenario->scripts.count) {
        return;
    }
    const Script *script = &scenario->scripts.items[action.value];
    if (action.id == GROUPS_EDIT_SCRIPT) {
        groups_edit_script(page, script);
    } else {
        memcpy(groups->script, script->name, LABEL_SIZE);
    }
}

static bool act(Page *page, Action action, Error *error) {
    Groups *groups = page->data;
    groups_follow_scene(page);
    page->takes_map = false;
    if (groups->start && action.id == GROUPS_SHOW) {
        show(groups, action.value);
    } else if (groups->start && action.id == GROUPS_ADD) {
        return add(page, (SectionKind)action.value, error);
    } else if (groups->start &&
               (action.id == GROUPS_SHOW_SCRIPT || action.id == GROUPS_EDIT_SCRIPT)) {
        choose_script(page, action);
    } else if (groups_script(groups) && action.id == GROUPS_TYPE) {
        return begin_typing(page, NULL, (SettingId)NAME_FIELD, error);
    } else if (groups_script(groups) && action.id == GROUPS_REMOVE) {
        return groups_remove(page, error);
    }
    const Section *section = groups_section(groups);
    return !section || act_on_section(page, section, action, error);
}

static bool drag(Page *page, Drag *drag, Error *error) {
    Groups *groups = page->data;
    groups_follow_scene(page);
    const Section *section = groups_section(groups);
    if (drag->control.action.id == WORLD_MAP) {
        return !(section || (groups->start && groups->adding)) || groups_pick(page, drag, error);
    }
    if (drag->control.action.id != GROUPS_SLIDE || !section || drag->secondary) {
        return true;
    }
    SettingId id = (SettingId)drag->control.action.value;
    KeyRange range = key_range(&groups->start->world, section, id);
    double value =
        range.low + slider_share_at(drag->control.rect, drag->at) * (range.high - range.low);
    groups->active = id;
    groups->slid = CLAMP(round(value / range.step) * range.step, range.low, range.high);
    groups->sliding = drag->stage == DRAG_PRESS || drag->stage == DRAG_MOVE;
    return drag->stage != DRAG_RELEASE || set_number(page, id, groups->slid, error);
}

static bool cancel(Page *page) {
    bool was_picking = page->takes_map;
    page->takes_map = false;
    return was_picking;
}

const PageType groups_page = {
    .title = N_("Groups"),
    .scenes = 1U << SCENE_WORLD,
    .panel_width = 380,
    .data_size = sizeof(Groups),
    .act = act,
    .draw = groups_draw,
    .open = groups_open,
    .destroy = groups_destroy,
    .update = update,
    .drag = drag,
    .submit = submit,
    .cancel = cancel,
};
