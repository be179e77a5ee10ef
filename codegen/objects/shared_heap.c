/* The shared heap holds the mutable objects and the arrays that the host may get. They live until
 * the launch ends, and the host then rebuilds them.
 *
 * Each class has a section, with a buffer for each field, and an array class a second one for its
 * elements. A work-item claims places by adding to the section's count. The host supplies zeros and
 * chooses the capacities, so the work-items that find one too small can run again without a build.
 * An array's start and length are in the heap, and not beside its handle, where a race might pair
 * them with another's. */
#include "codegen/classes/refusal.h"
#include "codegen/objects/lowering.h"

struct section add_section(struct lowering *lowering, const char *name)
{
    if (!lowering->claims) {
        lowering->claims = add_host_buffer(
            lowering, (struct parameter){PARAMETER_CLAIMS, "heap_claims", .type = 'J'}, true);
        lowering->claims->is_unobserved = true;
    }
    struct parameter capacity = {PARAMETER_CAPACITY,
                                 text_format(lowering->arena, "%s_capacity", name), .type = 'I'};
    return (struct section){lowering->section_count++, add_host_scalar(lowering, capacity)};
}

/* The counts are longs, since those who find the section full have added to them too. */
struct ir_value *claim_in_section(struct lowering *lowering, struct section section,
                                  struct ir_value *count)
{
    struct ir_builder *out = &lowering->out;
    struct ir_value *amount = ir_convert(out, IR_LONG, count);
    struct ir_value *first = ir_emit(out, IR_ATOMIC, IR_LONG, ir_int(out, section.number), amount);
    first->memory = lowering->claims;
    first->atomic = ATOMIC_ADD;
    struct ir_value *capacity =
        ir_convert(out, IR_LONG, ir_input_value(out->function, section.capacity));
    lower_limit(lowering, ir_binary(out, IR_GT, ir_exact(out, IR_ADD, first, amount), capacity),
                EXIT_HEAP, FIXED_REFUSAL(FULL_HEAP));
    return ir_convert(out, IR_INT, first);
}

struct ir_memory *add_shared_buffer(struct lowering *lowering, const struct region *region,
                                    struct section section, struct parameter parameter)
{
    parameter.kind = PARAMETER_MADE;
    parameter.parent = section.capacity->argument.index;
    struct ir_memory *memory = add_host_buffer(lowering, parameter, true);
    memory->is_unobserved = !region->is_published;
    memory->is_ordered = region->is_published;
    return memory;
}

static const struct ir_memory *add_header(struct lowering *lowering, const struct region *region,
                                          const char *suffix)
{
    struct parameter parameter = {.name = helper_name(lowering, region, suffix), .type = 'I'};
    return add_shared_buffer(lowering, region, region->shared->objects, parameter);
}

const struct shared_layout *shared_layout(struct lowering *lowering, struct region *region)
{
    if (region->shared)
        return region->shared;
    struct shared_layout *shared = region->shared =
        ARENA_NEW(lowering->arena, struct shared_layout);
    shared->objects = add_section(lowering, region->name);
    if (region->class->element_type) {
        shared->elements = add_section(lowering, helper_name(lowering, region, "element"));
        shared->starts = add_header(lowering, region, "start");
        shared->lengths = add_header(lowering, region, "length");
    }
    return shared;
}

struct datum allocate_shared(struct lowering *lowering, struct region *region,
                             struct ir_value *length)
{
    struct ir_builder *out = &lowering->out;
    const struct shared_layout *shared = shared_layout(lowering, region);
    struct ir_value *index = claim_in_section(lowering, shared->objects, ir_int(out, 1));
    if (length) {
        struct ir_value *start = claim_in_section(lowering, shared->elements, length);
        ir_store(out, shared->starts, index, start);
        ir_store(out, shared->lengths, index, length);
    }
    return datum_into(lowering, region, index);
}

static struct made_object describe_region(struct lowering *lowering, struct region *region)
{
    const struct shared_layout *shared = shared_layout(lowering, region);
    VEC(uint32_t) fields = {0};
    VEC_PUSH(lowering->arena, fields, shared->objects.capacity->argument.index);
    if (shared->starts) {
        VEC_PUSH(lowering->arena, fields, shared->starts->argument.index);
        VEC_PUSH(lowering->arena, fields, shared->lengths->argument.index);
    }
    VEC_EACH (cell, region->cells) {
        const struct ir_memory *first = cell_storage(lowering, cell)->memories.items[0];
        VEC_PUSH(lowering->arena, fields, first->argument.index);
    }
    return (struct made_object){region->tag, region->class->id, fields.items, fields.count};
}

void describe_shared_heap(struct lowering *lowering)
{
    VEC(struct made_object) made = {0};
    VEC_EACH (region, lowering->heap->regions) {
        if (region->form == FORM_SHARED)
            VEC_PUSH(lowering->arena, made, describe_region(lowering, region));
    }
    if (made.count == 0)
        return;
    struct parameter *claims =
        &lowering->result->parameters.items[lowering->claims->argument.index];
    claims->made = made.items;
    claims->made_count = made.count;
}
