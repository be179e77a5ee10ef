/* A class's own location comes first on its class path. That changes nothing unless the location
 * shadows a class of an earlier one, so all others share a tracer. The rest take turns at a second,
 * and memory does not grow with their number.
 *
 * A function belongs to the class in which it is written. If that is no input, it also belongs to
 * the class that gives it to Parallel; and an unknown one to those in which its trail ends. */
#include "cli/homes.h"

#include <string.h>

#include "cli/messages.h"

static void **slot_for(struct arena *arena, struct map *map, const char *name)
{
    return map_slot(arena, map, name, strlen(name));
}

void homes_add_inputs(struct homes *homes, stored_list classes)
{
    VEC_EACH (stored, classes)
        *slot_for(homes->members.path->arena, &homes->inputs, stored->name_in_file) = stored;
}

/* ---- Shadows ---- */

static void find_first_classes(struct homes *homes)
{
    struct class_path *path = homes->members.path;
    VEC_EACH (location, path->locations) {
        location_index(path->arena, location);
        VEC_EACH (stored, location->classes) {
            void **first =
                stored->name ? slot_for(path->arena, &homes->first_classes, stored->name) : NULL;
            if (first && !*first)
                *first = location_find(path->arena, location, stored->name);
        }
    }
}

static bool has_other_class(struct homes *homes, const struct location *location)
{
    VEC_EACH (stored, location->classes) {
        const struct stored_class *first =
            stored->name ? map_get(&homes->first_classes, stored->name, strlen(stored->name))
                         : NULL;
        if (first && first->location != location &&
            !stored_classes_are_equal(homes->members.path->arena, first, stored))
            return true;
    }
    return false;
}

/* A folder is a location for each of its top-level packages, and each finds the others' classes. */
static bool shadows(struct homes *homes, const char *place)
{
    struct class_path *path = homes->members.path;
    if (text_equal(place, path->locations.items[0]->path))
        return false;
    if (homes->first_classes.count == 0)
        find_first_classes(homes);
    void **known = slot_for(path->arena, &homes->shadows, place);
    if (!*known) {
        bool found = false;
        VEC_EACH (location, path->locations)
            found =
                found || (text_equal(location->path, place) && has_other_class(homes, location));
        *known = arena_copy(path->arena, &found, sizeof found);
    }
    return *(bool *)*known;
}

/* ---- Functions ---- */

static void file_under(struct home *home, const char *owner, struct given_function *function)
{
    void **slot = slot_for(&home->arena, &home->functions, owner);
    if (!*slot)
        *slot = ARENA_NEW(&home->arena, function_list);
    function_list *known = *slot;
    if (known->count == 0 || !functions_merge(VEC_LAST(*known), function))
        VEC_PUSH(&home->arena, *known, function);
}

static void file_function(struct homes *homes, struct home *home, struct given_function *function)
{
    const char *written_in = function->type.name;
    file_under(home, written_in, function);
    if (map_get(&homes->inputs, written_in, strlen(written_in)))
        return;
    file_under(home, function->caller, function);
    VEC_EACH (name, function->lost_in)
        file_under(home, name, function);
}

static void open_home(struct homes *homes, struct home *home, const char *place)
{
    struct class_path *path = homes->members.path;
    homes->callbacks = class_path_callbacks(path);
    *home = (struct home){place,
                          {.path = &homes->callbacks, .index = members_index(&homes->members)},
                          .arena = arena_within(path->arena)};
    struct given_functions found = functions_find(&home->tracer);
    for (uint32_t i = 0; i < found.all.count; i++)
        file_function(homes, home, &found.all.items[i]);
    for (uint32_t i = 0; i < found.unread.count; i++)
        *slot_for(&home->arena, &home->unread, found.unread.items[i].name) = &found.unread.items[i];
    if (home->tracer.has_failed) {
        message_error(path->arena, place,
                      "the search for lambdas has run out of time or memory: name fewer classes");
        homes->failed = true;
    }
}

static void close_home(struct home *home)
{
    tracer_release(&home->tracer);
    arena_release(&home->arena);
    home->path = NULL;
}

struct home *homes_enter(struct homes *homes, const struct stored_class *stored)
{
    const char *place = stored->location->path;
    homes->members.path->home = stored->location;
    struct home *home = shadows(homes, place) ? &homes->separate : &homes->shared;
    if (home == &homes->separate && home->path && !text_equal(home->path, place))
        close_home(home);
    if (!home->path)
        open_home(homes, home, place);
    return home;
}

void homes_close(struct homes *homes)
{
    close_home(&homes->shared);
    close_home(&homes->separate);
}
