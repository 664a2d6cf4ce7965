#include "app/world/plan_backdrop.h"

#include "app/world/world_scene.h"
#include "base/hash.h"

#include <string.h>

/* A town from someone else must not be able to show anything but a picture beside it. */
static const char *find_file(Scene *scene, const char *name) {
    WorldScene *town = scene->data;
    const char *own = scene->file.path;
    char path[PATH_SIZE];
    if (own && !strpbrk(name, "/\\") && text_names_picture(name)) {
        text_format(path, PATH_SIZE, "%.*s%s", (int)(path_name(own) - own), own, name);
        if (path_is_plain_file(path) && !path_is_link(path)) {
            /* So it stays when the town is saved to another folder. */
            text_format(town->plan.opened, PATH_SIZE, "%s", path);
        }
    }
    return strcmp(path_name(town->plan.opened), name) == 0 ? town->plan.opened : "";
}

static void ask_for_picture(Scene *scene, const char *name) {
    char text[MESSAGE_SIZE];
    notice_show(scene->notice,
                text_format(text, sizeof text, tr("Open the picture %s to see it here."), name));
}

void plan_backdrop_update(Scene *scene) {
    WorldScene *town = scene->data;
    PlanBackdrop *plan = &town->plan;
    if (plan->is_placed) {
        return;
    }
    const Section *keys = scenario_world(&scene_world(scene)->scenario);
    const char *name = keys->backdrop ? keys->backdrop : "";
    const char *path = *name ? find_file(scene, name) : "";
    uint64_t file = hash_text(hash_text(file_stamp(path), path), name);
    if (file != plan->file) {
        Error error;
        free(plan->picture.bytes);
        plan->picture = (Picture){0};
        if (*name && !*path) {
            ask_for_picture(scene, name);
        } else if (*path && !picture_file_read(path, &plan->picture, &error)) {
            error_locate(&error, path, 0);
            notice_show_error(scene->notice, &error);
            free(plan->picture.bytes);
            plan->picture = (Picture){0};
        }
    }
    plan->file = file;
    plan->is_placed = true;
    if (plan->picture.bytes || town->map.terrain.underlay.picture) {
        PlanFrame frame = plan_frame(&plan->picture, keys);
        terrain_cache_destroy(&town->map.terrain);
        town->map.terrain.underlay =
            underlay_of(plan->picture.bytes && !plan->is_hidden ? &plan->picture : NULL, &frame);
    }
}

void plan_backdrop_toggle(Scene *scene) {
    PlanBackdrop *plan = &scene_town(scene)->plan;
    const char *name = scenario_world(&scene_world(scene)->scenario)->backdrop;
    plan->is_hidden = plan->picture.bytes && !plan->is_hidden;
    plan->is_placed = false;
    if (name && !plan->picture.bytes) {
        ask_for_picture(scene, name);
    }
}

const char *plan_backdrop_path(const Scene *scene) {
    const PlanBackdrop *plan = &scene_town(scene)->plan;
    return plan->picture.bytes ? plan->opened : NULL;
}

bool plan_backdrop_offer(Scene *scene, const char *path) {
    WorldScene *town = scene->data;
    const char *name = scenario_world(&scene_world(scene)->scenario)->backdrop;
    if (town->plan.picture.bytes || !name || strcmp(name, path_name(path)) != 0) {
        return false;
    }
    text_format(town->plan.opened, PATH_SIZE, "%s", path);
    town->plan.is_placed = town->plan.is_hidden = false;
    return true;
}
