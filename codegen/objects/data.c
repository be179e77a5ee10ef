/* References as tuples of scalars. The components of a reference are its tag and index, then the
 * parts of each region in its set, in order and to any depth:
 *
 *     null or a Hit(int at, Vec3 normal)     =>     tag, at, normal_x, normal_y, normal_z
 *
 * The recursion is bounded, since check_nesting() limits how values nest. */
#include <assert.h>

#include "codegen/objects/lowering.h"

static bool needs_tag(const struct set *set)
{
    return set->count > 1;
}

static bool needs_index(const struct set *set)
{
    SET_EACH (region, set) {
        if (region->indexed)
            return true;
    }
    return false;
}

bool set_needs_handle(const struct set *set)
{
    return needs_tag(set) || needs_index(set);
}

static const char *extend_name(struct arena *arena, const char *name, const char *suffix)
{
    return name && suffix ? text_format(arena, "%s_%s", name, suffix) : name ? name : suffix;
}

static void add_components(struct arena *arena, layout *components, struct sort sort,
                           enum packing packing, const char *name)
{
    if (!sort.set) {
        if (sort.type != 'V')
            VEC_PUSH(arena, *components, (struct component_info){sort.type, name, NULL});
        return;
    }
    if (packing == IN_MEMORY)
        VEC_PUSH(arena, *components, (struct component_info){'I', name, sort.set});
    if (packing == IN_REGISTERS && needs_tag(sort.set))
        VEC_PUSH(arena, *components,
                 (struct component_info){'I', extend_name(arena, name, "tag"), NULL});
    if (packing == IN_REGISTERS && needs_index(sort.set))
        VEC_PUSH(arena, *components, (struct component_info){'I', name, NULL});
    SET_EACH (region, sort.set) {
        VEC_EACH (part, region->parts)
            add_components(arena, components, part->sort, packing,
                           extend_name(arena, name, part->name));
    }
}

layout layout_of(struct lowering *lowering, struct sort sort, enum packing packing,
                 const char *name)
{
    layout components = {0};
    add_components(lowering->arena, &components, sort, packing, name);
    return components;
}

struct datum *datum_parts(const struct datum *datum, const struct region *region)
{
    uint32_t position = datum && datum->set ? set_position(datum->set, region) : 0;
    return datum && datum->set && position < datum->set->count ? datum->parts[position] : NULL;
}

struct ir_value *pack_handle(struct lowering *lowering, struct ir_value *tag,
                             struct ir_value *index)
{
    struct ir_builder *out = &lowering->out;
    struct ir_value *bits = ir_int(out, lowering->result->faults.tag_bits);
    return ir_binary(out, IR_OR, ir_binary(out, IR_SHL, index, bits), tag);
}

void datum_flatten(struct lowering *lowering, const struct datum *datum, struct sort sort,
                   enum packing packing, ir_values *components)
{
    struct ir_builder *out = &lowering->out;
    if (!sort.set) {
        if (sort.type != 'V')
            VEC_PUSH(lowering->arena, *components,
                     datum ? datum->scalar : ir_zero(out, ir_type_of(sort.type)));
        return;
    }
    struct ir_value *tag = datum ? datum->tag : ir_int(out, 0);
    struct ir_value *index = datum && needs_index(sort.set) ? datum->index : ir_int(out, 0);
    if (packing == IN_MEMORY)
        VEC_PUSH(lowering->arena, *components, pack_handle(lowering, tag, index));
    if (packing == IN_REGISTERS && needs_tag(sort.set))
        VEC_PUSH(lowering->arena, *components, tag);
    if (packing == IN_REGISTERS && needs_index(sort.set))
        VEC_PUSH(lowering->arena, *components, index);
    SET_EACH (region, sort.set) {
        const struct datum *parts = datum_parts(datum, region);
        for (uint32_t i = 0; i < region->parts.count; i++)
            datum_flatten(lowering, parts ? &parts[i] : NULL, region->parts.items[i]->sort, packing,
                          components);
    }
}

static struct ir_value *take(struct ir_value ***next)
{
    assert(*next);
    return *(*next)++;
}

struct datum datum_of_handle(struct lowering *lowering, struct ir_value *handle,
                             const struct set *set)
{
    struct ir_builder *out = &lowering->out;
    uint32_t bits = lowering->result->faults.tag_bits;
    return (struct datum){.set = set,
                          .tag = ir_binary(out, IR_AND, handle, ir_int(out, (1 << bits) - 1)),
                          .index = ir_binary(out, IR_USHR, handle, ir_int(out, bits))};
}

struct datum datum_assemble(struct lowering *lowering, struct sort sort, enum packing packing,
                            struct ir_value ***next)
{
    if (!sort.set)
        return (struct datum){.scalar = sort.type == 'V' ? NULL : take(next)};
    struct ir_builder *out = &lowering->out;
    const struct set *set = sort.set;
    struct datum packed = {0};
    if (packing == IN_MEMORY)
        packed = datum_of_handle(lowering, take(next), set);
    struct datum datum = {
        .set = set,
        .tag = ir_int(out, set->count ? set->members[0]->tag : 0),
        .index = ir_int(out, 0),
        .parts = ARENA_ARRAY(lowering->arena, struct datum *, set->count),
    };
    if (needs_tag(set))
        datum.tag = packed.set ? packed.tag : take(next);
    if (needs_index(set))
        datum.index = packed.set ? packed.index : take(next);
    for (uint32_t member = 0; member < set->count; member++) {
        const cells *parts = &set->members[member]->parts;
        datum.parts[member] = ARENA_ARRAY(lowering->arena, struct datum, parts->count);
        for (uint32_t i = 0; i < parts->count; i++)
            datum.parts[member][i] = datum_assemble(lowering, parts->items[i]->sort, packing, next);
    }
    return datum;
}

struct datum datum_as(struct lowering *lowering, const struct datum *datum, struct sort sort)
{
    ir_values components = {0};
    datum_flatten(lowering, datum, sort, IN_REGISTERS, &components);
    return datum_assemble(lowering, sort, IN_REGISTERS, &components.items);
}

struct datum datum_into(struct lowering *lowering, struct region *region, struct ir_value *index)
{
    struct datum datum = datum_as(lowering, NULL, (struct sort){'L', region->alone});
    if (region->indexed)
        datum.index = index;
    return datum;
}

struct ir_value *datum_is_in(struct lowering *lowering, const struct datum *datum,
                             const struct set *set)
{
    struct ir_builder *out = &lowering->out;
    uint32_t inside = 0;
    SET_EACH (region, datum->set)
        inside += set_has(set, region);
    /* Name whichever side has fewer regions. */
    bool by_exclusion = 2 * inside > datum->set->count;
    struct ir_value *result = ir_constant(out->function, IR_BOOL, by_exclusion);
    SET_EACH (region, datum->set) {
        if (set_has(set, region) == by_exclusion)
            continue;
        struct ir_value *test =
            ir_binary(out, by_exclusion ? IR_NE : IR_EQ, datum->tag, ir_int(out, region->tag));
        result = ir_binary(out, by_exclusion ? IR_AND : IR_OR, result, test);
    }
    return result;
}

/* ---- Variables and choices ---- */

struct datum_variable datum_variable(struct lowering *lowering, struct sort sort, const char *name)
{
    struct ir_function *function = lowering->out.function;
    struct datum_variable variable = {sort, layout_of(lowering, sort, IN_REGISTERS, name),
                                      function->variable_count};
    function->variable_count += variable.layout.count;
    return variable;
}

void datum_set(struct lowering *lowering, const struct datum_variable *variable,
               const struct datum *datum)
{
    ir_values components = {0};
    datum_flatten(lowering, datum, variable->sort, IN_REGISTERS, &components);
    for (uint32_t i = 0; i < components.count; i++)
        ir_set(&lowering->out, variable->first + i, components.items[i])->name =
            variable->layout.items[i].name;
}

struct datum datum_get(struct lowering *lowering, const struct datum_variable *variable)
{
    ir_values components = {0};
    VEC_EACH (component, variable->layout) {
        VEC_PUSH(
            lowering->arena, components,
            ir_get(&lowering->out, variable->first + components.count, ir_type_of(component.type)));
    }
    return datum_assemble(lowering, variable->sort, IN_REGISTERS, &components.items);
}

struct choice choice_begin(struct lowering *lowering, struct sort sort, uint32_t count)
{
    struct choice choice = {.sort = sort, .cases_left = count};
    if (count == 0)
        choice.only_result = datum_as(lowering, NULL, sort); /* a check has failed before this */
    if (count > 1) {
        choice.variable = datum_variable(lowering, sort, lowering->place.value->name);
        choice.done = ir_new_block(lowering->out.function);
    }
    return choice;
}

void choice_when(struct lowering *lowering, struct choice *choice, const struct datum *reference,
                 const struct set *set)
{
    choice->next = NULL;
    if (--choice->cases_left == 0)
        return;
    struct ir_builder *out = &lowering->out;
    struct ir_block *chosen = ir_new_block(out->function);
    choice->next = ir_new_block(out->function);
    ir_branch(out, datum_is_in(lowering, reference, set), chosen, choice->next);
    out->block = chosen;
}

void choice_yield(struct lowering *lowering, struct choice *choice, const struct datum *result)
{
    if (!choice->done) {
        choice->only_result = datum_as(lowering, result, choice->sort);
        return;
    }
    datum_set(lowering, &choice->variable, result);
    ir_jump(&lowering->out, choice->done);
    lowering->out.block = choice->next ? choice->next : choice->done;
}

struct datum choice_end(struct lowering *lowering, struct choice *choice)
{
    return choice->done ? datum_get(lowering, &choice->variable) : choice->only_result;
}
