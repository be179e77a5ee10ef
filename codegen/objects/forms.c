/* Which objects can be values, and which of those can be handed to the host. */
#include "codegen/classes/descriptor.h"
#include "codegen/classes/refusal.h"
#include "codegen/objects/analysis.h"
#include "support/graph.h"

/* A value with more scalars than this is cheaper to pass by reference. */
enum { LARGEST_VALUE = 256 };

static const char *class_in_java(const struct analysis *analysis, const struct region *region)
{
    return name_in_java(analysis->arena, region->class->name);
}

void require_slots(struct analysis *analysis, struct place place, const struct region *region,
                   const char *because)
{
    if (region->form != FORM_VALUE)
        return;
    if (region->indexed) {
        analysis_refuse(analysis, place,
                        refusal_create(analysis->arena,
                                       "keep exceptions simple: make one, throw it, and catch it",
                                       "a %s %s, which a device does not allow",
                                       class_in_java(analysis, region), because));
        return;
    }
    heap_usage(analysis->heap, region->class)->needs_slots = true;
    analysis->outdated = true;
}

static bool is_class_named(const struct region *region, const char *name)
{
    return text_equal(region->class->name, name);
}

/* The JVM shares some boxes and strings, so their identity is more than where they were made. */
static void compare_regions(struct analysis *analysis, struct place place,
                            const struct region *left, const struct region *right)
{
    if (left->class != right->class || (left->form != FORM_VALUE && right->form != FORM_VALUE))
        return;
    bool is_literal = is_class_named(left, "java/lang/Class");
    if (is_literal && left == right)
        return;
    if (is_literal || is_class_named(left, "java/lang/String") ||
        descriptor_unboxed(left->class->name)) {
        analysis_refuse(
            analysis, place,
            refusal_create(analysis->arena, "compare the values, or use equals()",
                           "whether two objects of %s are the same is known only to the JVM",
                           class_in_java(analysis, left)));
    } else if (left == right) {
        require_slots(analysis, place, left, "is compared by identity");
    }
}

void analyse_identity_test(struct analysis *analysis, struct place place)
{
    const struct set *lefts = instance_set(analysis, place.instance, ir_operand(place.value, 0));
    const struct set *rights = instance_set(analysis, place.instance, ir_operand(place.value, 1));
    SET_EACH (left, lefts) {
        SET_EACH (right, rights)
            compare_regions(analysis, place, left, right);
    }
}

/* ---- Values within values ---- */

static vertices *find_containment(const struct heap *heap)
{
    uint32_t count = heap->regions.count;
    vertices *contained = ARENA_ARRAY(heap->arena, vertices, count + 1);
    VEC_EACH (region, heap->regions) {
        VEC_PUSH(heap->arena, contained[count], region->tag);
        VEC_EACH (part, region->parts) {
            for (uint32_t i = 0; part->sort.set && i < part->sort.set->count; i++)
                VEC_PUSH(heap->arena, contained[region->tag], part->sort.set->members[i]->tag);
        }
    }
    return contained;
}

static struct place first_store(const struct region *region)
{
    VEC_EACH (part, region->parts) {
        if (part->stores.count > 0)
            return part->stores.items[0];
    }
    return (struct place){0};
}

static void check_nesting(struct analysis *analysis)
{
    const struct heap *heap = analysis->heap;
    uint32_t count = heap->regions.count;
    const vertices *contained = find_containment(heap);
    uint32_t *sizes = ARENA_ARRAY(analysis->arena, uint32_t, count);
    components all = graph_components(analysis->arena, contained, count + 1, count);
    all.count--; /* the root, which is no region */
    VEC_EACH (component, all) {
        VEC_EACH (tag, component.members) {
            const struct region *region = heap->regions.items[tag];
            uint32_t size = region->parts.count;
            VEC_EACH (inner, contained[tag])
                size += sizes[inner];
            if (component.cyclic || size > LARGEST_VALUE)
                require_slots(analysis, first_store(region), region, "holds others of its kind");
            else
                sizes[tag] = size;
        }
    }
}

/* ---- What is stored for the host ---- */

static bool has_only_final_fields(const struct class *class)
{
    for (; class; class = class->super) {
        VEC_EACH (field, class->fields) {
            if (!(field->member->access & (ACC_STATIC | ACC_FINAL)))
                return false;
        }
    }
    return true;
}

/* The host makes a new object from the fields, so the original must have had no identity. */
static bool host_can_make(struct analysis *analysis, struct region *region)
{
    if (region->form != FORM_VALUE || region->indexed || !has_only_final_fields(region->class))
        return false;
    return (!region->class->in_library || descriptor_unboxed(region->class->name)) &&
           class_host_id(analysis->heap->loader, region->class);
}

/* A region in or under the set that cannot reach the host, or NULL. */
static const struct region *find_unmakeable(struct analysis *analysis, const struct set *set)
{
    regions waiting = {0};
    SET_EACH (region, set)
        VEC_PUSH(analysis->arena, waiting, region);
    VEC_EACH (region, waiting) {
        if (region->form != FORM_VALUE && region->form != FORM_SLOTS)
            continue;
        if (!host_can_make(analysis, region))
            return region;
        VEC_EACH (part, region->parts) {
            for (uint32_t i = 0; part->sort.set && i < part->sort.set->count; i++)
                VEC_PUSH(analysis->arena, waiting, part->sort.set->members[i]);
        }
    }
    return NULL;
}

static void check_host_cell(struct analysis *analysis, const struct cell *cell)
{
    const struct region *culprit =
        cell->stores.count ? find_unmakeable(analysis, cell->sort.set) : NULL;
    if (!culprit)
        return;
    struct place guilty = cell->stores.items[0];
    VEC_EACH (store, cell->stores) {
        const struct ir_value *stored = VEC_LAST(store.value->operands);
        if (find_unmakeable(analysis, instance_set(analysis, store.instance, stored)) == culprit)
            guilty = store;
    }
    analysis_refuse(
        analysis, guilty,
        refusal_create(
            analysis->arena,
            "store a record or a number, or fill in an object that was made before execute()",
            "a %s that the kernel makes is stored where the host can see it",
            class_in_java(analysis, culprit)));
}

void check_forms(struct analysis *analysis)
{
    size_t known_problems = analysis->problems.list.count;
    check_nesting(analysis);
    if (analysis->outdated || analysis->problems.list.count > known_problems)
        return;
    VEC_EACH (region, analysis->heap->regions) {
        VEC_EACH (cell, region->cells) {
            if (!cell_is_private(cell))
                check_host_cell(analysis, cell);
        }
    }
}
