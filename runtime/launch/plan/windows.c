/* Plans a launch whose arrays are too large for the device. Such an array gets a few small buffers,
 * its windows, which take turns in holding the part that one slice touches. Any array that needs
 * less room that way is treated so; the others stay on the device throughout. */
#include <inttypes.h>
#include <stdlib.h>

#include "runtime/launch/plan/draft.h"
#include "runtime/memory/buffer_pool.h"

/* The rest is for scratch buffers, the driver and other programs. */
static int64_t with_margin(int64_t limit)
{
    return limit / 4 * 3;
}

/* The bytes that so much of the array takes on the device. */
static int64_t with_marks(const struct array_plan *array, int64_t size)
{
    return size + (array->write_back == WRITE_BACK_MARKED ? size / array->element_size : 0);
}

/* Of what is on the device throughout, whatever the schedule. */
static int64_t resident_bytes(const struct plan *plan)
{
    int64_t bytes = plan->is_record_packed ? 0 : plan->record_size;
    ARRAY_EACH (array, i, plan, ROUTE_RESIDENT) {
        bytes +=
            with_marks(array, array->size + (array->has_backup ? span_length(array->written) : 0));
    }
    return bytes;
}

/* Arrays that are used in place take no room. */
static int64_t staged_bytes(const struct draft *draft)
{
    int64_t bytes = 0;
    ARRAY_EACH (array, i, draft->plan, ROUTE_STAGED) {
        if (!draft->can_use_in_place || draft_needs_private_copy(draft, array)) {
            bytes += with_marks(array, array->size);
        }
    }
    return bytes;
}

/* Windows move everything again in each pass, so several passes do without the margin. */
int64_t windows_spare_room(const struct draft *draft)
{
    int64_t limit = draft->inputs->options->memory_limit;
    return (draft->plan->passes > 1 ? limit : with_margin(limit)) - resident_bytes(draft->plan) -
           staged_bytes(draft);
}

struct bc2cl_error *windows_check_room(struct draft *draft)
{
    int64_t limit = draft->inputs->options->memory_limit;
    int64_t bytes = resident_bytes(draft->plan);
    if (bytes > limit) {
        return error_create(BC2CL_ERROR_MEMORY,
                            "the arrays that are to stay on the device have %" PRId64
                            " bytes, and there is room for %" PRId64,
                            bytes, limit);
    }
    bool lacks_room = windows_spare_room(draft) < 0;
    ARRAY_EACH (array, i, draft->plan, ROUTE_STAGED) {
        if (lacks_room || (uint64_t)array->size > draft->device->max_buffer_size) {
            draft->plan->schedule = SCHEDULE_WINDOWS;
        }
    }
    return NULL;
}

/* ---- Finding a thickness ---- */

/* What the slices of one thickness, as far as they have been surveyed, do to one array. */
struct slice_usage {
    int64_t most_touched; /* the bytes of one slice */
    struct span written;
    bool leaves_gaps; /* some slice may not store all of its span */
    bool depends;     /* some slice touches what an earlier one has written */
};

static bool gains_by_windows(const struct draft *draft, const struct array_plan *array,
                             const struct slice_usage *usage)
{
    int64_t whole = span_length(array->touched);
    return !draft_needs_private_copy(draft, array) &&
           (WINDOWS * usage->most_touched < whole ||
            (uint64_t)whole > draft->device->max_buffer_size);
}

static int64_t room_needed(const struct draft *draft, const struct array_plan *array,
                           const struct slice_usage *usage)
{
    const struct device *device = draft->inputs->device;
    int64_t smallest_buffer =
        draft_needs_private_copy(draft, array) ? span_length(array->touched) : usage->most_touched;
    if ((uint64_t)smallest_buffer > device->info.max_buffer_size) {
        return draft->inputs->options->memory_limit + smallest_buffer;
    }
    return with_marks(array, gains_by_windows(draft, array, usage)
                                 ? WINDOWS * buffer_pool_rounded_size(device, usage->most_touched)
                                 : buffer_pool_rounded_size(device, span_length(array->touched)));
}

static void add_slice(struct slice_usage *usage, const struct buffer_access *access,
                      int64_t element_size)
{
    struct span touched = span_scaled(span_touched(access), element_size);
    struct span written = span_scaled(access->written, element_size);
    usage->most_touched = greatest(usage->most_touched, span_length(touched));
    usage->leaves_gaps |= !access->overwritten && !span_is_empty(written);
    usage->depends |= spans_meet(touched, usage->written);
    usage->written = span_hull(usage->written, written);
}

/* If they do not fit, the slice that was surveyed last is the one that showed it. */
static bool slices_fit(const struct draft *draft, int64_t thickness, int64_t room,
                       struct slice_usage *usages)
{
    const struct plan *plan = draft->plan;
    ARRAY_EACH (array, i, plan, ROUTE_STAGED) {
        usages[i] = (struct slice_usage){0};
    }
    struct span all = plan->grid.layers;
    for (int64_t first = all.begin; first < all.end; first += thickness) {
        struct span layers = {first, least(first + thickness, all.end)};
        const struct buffer_access *accesses =
            plan_survey_slice(plan, draft->inputs->survey, layers);
        int64_t needed = resident_bytes(plan);
        ARRAY_EACH (array, i, plan, ROUTE_STAGED) {
            add_slice(&usages[i], &accesses[i], array->element_size);
            needed += room_needed(draft, array, &usages[i]);
        }
        if (needed > room) {
            return false;
        }
    }
    return true;
}

/* 0 if there is none. */
static int64_t find_thickness(const struct draft *draft, int64_t room, struct slice_usage *usages)
{
    int64_t thickness =
        least(slices_overlap_thickness(draft), span_length(draft->plan->grid.layers));
    while (thickness > 0 && !slices_fit(draft, thickness, room, usages)) {
        thickness /= 2;
    }
    return thickness;
}

/* ---- The outcome ---- */

static const char *file_of(const struct source_position *position)
{
    if (!position) {
        return "an unknown place";
    }
    return position->file ? position->file : position->class_name;
}

#define TOO_LARGE                                                              \
    "the array %s, of %" PRId64 " bytes, is too large, with room for %" PRId64 \
    " in all and %" PRId64 " in one buffer; and it cannot pass through in slices, "

/* Names the array that needs most room, and the accesses that make its slices so wide. */
static struct bc2cl_error *refusal(const struct draft *draft, const struct slice_usage *usages)
{
    uint32_t worst = 0;
    int64_t most = 0;
    ARRAY_EACH (array, i, draft->plan, ROUTE_STAGED) {
        if (room_needed(draft, array, &usages[i]) > most) {
            most = room_needed(draft, array, &usages[i]);
            worst = i;
        }
    }
    const char *name = draft->plan->translation->parameters[worst].name;
    int64_t limit = draft->inputs->options->memory_limit;
    int64_t largest_buffer = least((int64_t)draft->device->max_buffer_size, limit);
    if (draft_needs_private_copy(draft, &draft->arrays[worst])) {
        return error_create(BC2CL_ERROR_MEMORY,
                            TOO_LARGE "since a side exit would have to undo the kernel's stores "
                                      "to the slices that have left the device",
                            name, draft->arrays[worst].size, limit, largest_buffer);
    }
    const struct survey *slice = draft->inputs->survey->slice;
    struct span touched = span_touched(&slice->accesses[worst]);
    struct outer_accesses outer = survey_outer_accesses(slice, worst);
    return error_create(BC2CL_ERROR_MEMORY,
                        TOO_LARGE "since the thinnest may reach from element %" PRId64
                                  " (at %s:%" PRIu32 ") to element %" PRId64 " (at %s:%" PRIu32 ")",
                        name, draft->arrays[worst].size, limit, largest_buffer, touched.begin,
                        file_of(outer.lowest), outer.lowest ? outer.lowest->line : 0,
                        touched.end - 1, file_of(outer.highest),
                        outer.highest ? outer.highest->line : 0);
}

static void choose_buffers(struct draft *draft, uint32_t index, const struct slice_usage *usage)
{
    struct plan *plan = draft->plan;
    struct array_plan *array = &draft->arrays[index];
    /* Only a buffer in global memory can begin part of the way through its array. */
    bool is_global = plan->translation->parameters[index].space == SPACE_GLOBAL ||
                     !plan->variant.relies_on->constant_memory;
    if (!is_global || !gains_by_windows(draft, array, usage)) {
        array->origin = is_global ? array->touched.begin : 0;
        array->capacity = array->touched.end - array->origin;
        return;
    }
    array->route = ROUTE_WINDOWED;
    array->capacity = usage->most_touched;
    /* A window is written back before the fault record is read, so after a fault too. */
    if (array->use == USE_OUTPUT && (usage->leaves_gaps || plan->variant.code->can_fault)) {
        array->use = USE_WRITE_ONLY;
    }
    if (usage->depends) {
        plan->schedule = SCHEDULE_DEPENDENT_WINDOWS;
    }
}

struct bc2cl_error *windows_choose(struct draft *draft)
{
    struct slice_usage *usages = calloc(draft->plan->translation->parameter_count, sizeof *usages);
    if (!usages) {
        return error_out_of_memory();
    }
    int64_t limit = draft->inputs->options->memory_limit;
    int64_t thickness = find_thickness(draft, with_margin(limit), usages);
    thickness = thickness > 0 ? thickness : find_thickness(draft, limit, usages);
    struct bc2cl_error *error = thickness > 0 ? NULL : refusal(draft, usages);
    draft->plan->slicing = (struct slicing){thickness, thickness};
    ARRAY_EACH (array, i, draft->plan, ROUTE_STAGED) {
        choose_buffers(draft, i, &usages[i]);
    }
    free(usages);
    return error;
}
