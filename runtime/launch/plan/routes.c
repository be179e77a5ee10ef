/* Decides how each array reaches the kernel, and which of its elements are written back. */
#include "runtime/launch/plan/draft.h"
#include "runtime/memory/packed_buffer.h"

#define LARGEST_PACKED_ARRAY (64 * KIB)
#define LARGEST_PACKED_RECORD (16 * KIB)
#define SMALLEST_PATTERN MIB

static struct array_plan measure(const struct draft *draft, uint32_t index)
{
    const struct parameter *parameter = &draft->plan->translation->parameters[index];
    if (!parameter_is_buffer(parameter)) {
        return (struct array_plan){.route = ROUTE_NONE};
    }
    const struct buffer_access *access = &draft->survey->accesses[index];
    int64_t element_size = (int64_t)parameter_type_size(parameter->type);
    int64_t size = draft->request->values[index].array.count * element_size;
    return (struct array_plan){.size = size,
                               .element_size = element_size,
                               .touched = span_scaled(span_touched(access), element_size),
                               .written = span_scaled(access->written, element_size),
                               .capacity = size};
}

void routes_choose(struct draft *draft)
{
    struct plan *plan = draft->plan;
    const struct translation *translation = plan->translation;
    int64_t alignment = (int64_t)draft->inputs->device->buffer_alignment;
    /* The fault record and the placeholder for unused buffers are packed too. */
    int parts = PACKED_BUFFER_MOST_PARTS - 2;
    int64_t room = PACKED_BUFFER_SIZE - alignment -
                   round_up(least(plan->record_size, LARGEST_PACKED_RECORD), alignment);
    bool has_packed = false;

    for (uint32_t i = 0; i < translation->parameter_count; i++) {
        struct array_plan *array = &draft->arrays[i];
        *array = measure(draft, i);
        enum address_space space = translation->parameters[i].space;
        if (array->size == 0 || space == SPACE_LOCAL || space == SPACE_PRIVATE) {
            continue;
        }
        int64_t footprint = round_up(array->size, alignment);
        if (draft->request->values[i].array.resident) {
            array->route = ROUTE_RESIDENT;
            array->has_backup = plan->exit_policy == EXITS_UNDO && !span_is_empty(array->written);
        } else if (span_is_empty(array->touched)) {
            array->route = ROUTE_NONE;
        } else if (array->size <= LARGEST_PACKED_ARRAY && parts > 0 && footprint <= room) {
            array->route = ROUTE_PACKED;
            has_packed = true;
            parts--;
            room -= footprint;
        } else {
            array->route = ROUTE_STAGED;
        }
    }
    /* Marks of exits are only worth uploading if they are few, and need no command of their own. */
    plan->is_record_packed = plan->record_size == sizeof(struct fault_record) ||
                             (has_packed && plan->record_size <= LARGEST_PACKED_RECORD);
}

/* The survey takes no account of items that are skipped, or of passes that are left out. */
bool routes_is_dense(const struct draft *draft, uint32_t index)
{
    return draft->survey->accesses[index].overwritten && !draft->plan->skips_items &&
           draft->plan->first_pass == 0;
}

/* Whether that is still so after the exits whose launch is written back. */
static bool stays_dense(const struct draft *draft, uint32_t index)
{
    return routes_is_dense(draft, index) && draft->plan->exit_policy != EXITS_KEEP;
}

static enum array_use use_of(const struct draft *draft, uint32_t index)
{
    if (!span_is_empty(draft->survey->accesses[index].read)) {
        return USE_READ;
    }
    /* Of several passes, a cancel may leave some unrun. */
    return stays_dense(draft, index) && draft->plan->passes == 1 ? USE_OUTPUT : USE_WRITE_ONLY;
}

static bool may_stop_early(const struct draft *draft)
{
    const struct translation *translation = draft->plan->translation;
    bool may_stop = draft->request->is_stoppable || translation->throws;
    for (uint32_t i = 0; i < translation->check_count; i++) {
        may_stop |= !draft->survey->facts[i];
    }
    return may_stop;
}

/* For a small array, marking would cost less than the kernel that marks a pattern takes to build.
 */
static bool has_pattern(const struct draft *draft, uint32_t index)
{
    const struct plan *plan = draft->plan;
    return draft->survey->accesses[index].pattern.counts[0] > 0 && !plan->skips_items &&
           plan->first_pass == 0 && plan->exit_policy != EXITS_KEEP &&
           span_length(draft->arrays[index].written) >= SMALLEST_PATTERN;
}

/* Comparing with old values misses a store of the old value, which matters if the host may since
 * have changed a resident array. It also needs every element on the host. Marks have neither fault,
 * but need a variant of their own, which is not worth building on shared memory. */
static enum write_back write_back_of(const struct draft *draft, uint32_t index)
{
    const struct array_plan *array = &draft->arrays[index];
    if (array->route == ROUTE_NONE || span_is_empty(array->written) ||
        draft->request->values[index].array.is_private) {
        return WRITE_BACK_ALL;
    }
    bool is_dense = stays_dense(draft, index);
    if (array->route == ROUTE_RESIDENT) {
        return may_stop_early(draft)       ? WRITE_BACK_MARKED
               : is_dense                  ? WRITE_BACK_ALL
               : has_pattern(draft, index) ? WRITE_BACK_PATTERN
                                           : WRITE_BACK_MARKED;
    }
    if (is_dense) {
        return WRITE_BACK_ALL;
    }
    bool compares = array->route == ROUTE_PACKED ||
                    (draft->plan->shares_memory && !plan_has_windows(draft->plan));
    return compares ? WRITE_BACK_CHANGED : WRITE_BACK_MARKED;
}

void routes_choose_write_backs(struct draft *draft)
{
    for (uint32_t i = 0; i < draft->plan->translation->parameter_count; i++) {
        draft->arrays[i].use = use_of(draft, i);
        draft->arrays[i].write_back = write_back_of(draft, i);
        draft->marked[i] = draft->arrays[i].write_back == WRITE_BACK_MARKED;
    }
}
