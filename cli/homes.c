/* A class's own location comes first on its class path. That changes nothing unless the location
 * shadows a class of an earlier one, so all others share a tracer. The rest take turns at a second,
 * and memory does not grow with their number. Each of those searches only its own calls and the
 * helpers': a lambda that goes straight to Parallel is no concern of another location.
 *
 * A function belongs to the class in which it is written, or if that is no input, to one on its way
 * to Parallel. */
#include "cli/homes.h"

#include <string.h>

#include "cli/messages.h"
#include "codegen/lift/lift.h"

static void **slot_for(struct arena *arena, struct map *map, const char *name)
{
    return map_slot(arena, map, name, strlen(name));
}

void homes_add_inputs(struct homes *homes, stored_list classes)
{
    struct arena *arena = homes->members.path->arena;
    VEC_EACH (stored, classes) {
        *slot_for(arena, &homes->inputs, stored->name_in_file) = stored;
        *slot_for(arena, &homes->members.checked, stored->name_in_file) = stored;
    }
}

void homes_exclude(struct homes *homes, const struct stored_class *stored)
{
    *slot_for(homes->members.path->arena, &homes->members.checked, stored->name_in_file) = NULL;
}

static bool has_name(const struct map *map, const char *name)
{
    return map_get(map, name, strlen(name)) != NULL;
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

/* The classes that call Parallel: at one place, or with NULL at all. */
static name_list callers_at(struct class_path *path, struct arena *arena, const char *place)
{
    name_list callers = {0};
    VEC_EACH (location, path->locations) {
        if (place && !text_equal(location->path, place))
            continue;
        location_index(path->arena, location);
        VEC_EACH (stored, location->classes) {
            if (stored->refers_to_api && !class_is_ours(stored->name))
                VEC_PUSH(arena, callers, stored->name_in_file);
        }
    }
    return callers;
}

static void open_home(struct homes *homes, struct home *home, const char *place)
{
    struct class_path *path = homes->members.path;
    homes->callbacks = class_path_callbacks(path);
    *home = (struct home){place,
                          {.path = &homes->callbacks, .index = members_index(&homes->members)},
                          .arena = arena_within(path->arena)};
    name_list callers = callers_at(path, &home->arena, home == &homes->shared ? NULL : place);
    VEC_EACH (helper, homes->helpers)
        VEC_PUSH(&home->arena, callers, helper);
    struct given_functions found = functions_find(&home->tracer, callers);
    if (home == &homes->shared)
        homes->helpers = found.helpers;
    for (uint32_t i = 0; i < found.all.count; i++) {
        struct given_function *function = &found.all.items[i];
        bool is_input = has_name(&homes->inputs, function->type.name);
        if (is_input || function->input)
            file_under(home, is_input ? function->type.name : function->input, function);
    }
}

/* ---- What the searches have missed ---- */

/* A method that cannot be lifted may call Parallel, or store into what another call reads. */
static void report_unlifted(struct homes *homes, const struct method *method)
{
    struct arena *arena = homes->members.path->arena;
    const struct class *host = uses_host_of(method);
    bool is_excluded =
        has_name(&homes->inputs, host->name) && !has_name(&homes->members.checked, host->name);
    void **reported = slot_for(arena, &homes->unlifted, host->origin);
    if (*reported || is_excluded)
        return;
    *reported = homes;
    message_warning(arena, host->origin, "a method is not searched for lambdas: %s",
                    method->body->refusal->reason);
    homes->has_gaps = true;
}

static void report_home(struct homes *homes, struct home *home)
{
    if (!home->path)
        return;
    VEC_EACH (method, home->tracer.uses.unlifted)
        report_unlifted(homes, method);
    if (home->tracer.has_failed && !homes->failed)
        message_error(homes->members.path->arena, home->path,
                      "the search for lambdas has run out of time or memory: name fewer classes");
    homes->failed |= home->tracer.has_failed;
}

void homes_report(struct homes *homes)
{
    report_home(homes, &homes->shared);
    report_home(homes, &homes->separate);
}

/* ---- Taking turns ---- */

static void close_home(struct home *home)
{
    tracer_release(&home->tracer);
    arena_release(&home->arena);
    home->path = NULL;
}

struct home *homes_enter(struct homes *homes, const struct stored_class *stored)
{
    struct class_path *path = homes->members.path;
    const char *place = stored->location->path;
    path->home = NULL;
    if (!homes->shared.path)
        open_home(homes, &homes->shared, place);
    path->home = stored->location;
    if (!shadows(homes, place))
        return &homes->shared;
    struct home *home = &homes->separate;
    if (!home->path || !text_equal(home->path, place)) {
        report_home(homes, home);
        close_home(home);
        open_home(homes, home, place);
    }
    return home;
}

void homes_close(struct homes *homes)
{
    close_home(&homes->shared);
    close_home(&homes->separate);
}
