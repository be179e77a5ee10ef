/* Which objects can be values. */
#include "codegen/classes/descriptor.h"
#include "codegen/classes/refusal.h"
#include "codegen/objects/analysis.h"
#include "support/graph.h"

/* A value with more scalars than this is cheaper to pass by reference. */
enum { LARGEST_VALUE = 256 };

void require_slots(struct analysis *analysis, struct place place, const struct region *region,
                   const char *because)
{
    if (region->form != FORM_VALUE)
        return;
    if (region->indexed) {
        analysis_exit(analysis, place,
                      REFUSAL(analysis->arena, KEPT_EXCEPTION,
                              java_name_with_article(analysis->arena, region->class->name),
                              because));
        return;
    }
    heap_usage(analysis->heap, region->class)->needs_slots = true;
    analysis->outdated = true;
}

static bool is_class_named(const struct region *region, const char *name)
{
    return text_equal(region->class->name, name);
}

/* The JVM shares some boxes, strings and views, so their identity is more than where they were
 * made. */
static bool may_be_shared(const struct region *region)
{
    return is_class_named(region, "java/lang/Class") ||
           is_class_named(region, "java/lang/String") || descriptor_unboxed(region->class->name) ||
           jdk_is_cached_view(region->class->name);
}

const struct set *find_lockable(struct heap *heap, const struct set *objects)
{
    regions lockable = {0};
    SET_EACH (region, objects) {
        if (region->class && (region->node || region->form == FORM_SHARED || may_be_shared(region)))
            VEC_PUSH(heap->arena, lockable, region);
    }
    return set_of(heap, lockable);
}

void analyse_lock(struct analysis *analysis, struct place place)
{
    const struct set *lockable = find_lockable(
        analysis->heap, instance_set(analysis, place.instance, ir_operand(place.value, 0)));
    if (lockable->count == 0)
        return;
    struct refusal *refusal = arena_copy(analysis->arena, FIXED_REFUSAL(MONITOR), sizeof *refusal);
    if (text_starts_with(place.instance->method->owner->name, "java/io/"))
        refusal->advice = remedy_text(REMEDY_FILES);
    analysis_exit_for(analysis, place, refusal, lockable);
}

bool reads_identity_hash(const struct ir_value *access)
{
    return access->op == IR_GET_FIELD && access->field->is_computed &&
           text_equal(access->field->member->name, "identityHash()");
}

/* The JVM would give another to an object that it gets. It may also have one object where a device
 * makes several, as of a lambda or of a class of the library's. */
bool require_identity_hash(struct analysis *analysis, struct place load, struct region *region)
{
    const struct class *class = region->class;
    if (!region_is_made(region) || may_be_shared(region) || class->lambda_method ||
        (class->in_library && class->super))
        return false;
    require_slots(analysis, load, region, "is hashed by identity");
    region->is_hashed = true;
    return true;
}

static void compare_regions(struct analysis *analysis, struct place place,
                            const struct region *left, const struct region *right)
{
    if (!left->class || left->class != right->class || (left->node && right->node))
        return;
    if (left == right && is_class_named(left, "java/lang/Class"))
        return;
    if (may_be_shared(left)) {
        require_string_objects(analysis, set_union(analysis->heap, left->alone, right->alone));
        analysis_exit(
            analysis, place,
            REFUSAL(analysis->arena, IDENTITY, name_in_java(analysis->arena, left->class->name)));
    } else if (left == right) {
        require_slots(analysis, place, left, "is compared by identity");
    }
}

static bool has_reflexive_equals(struct loader *loader, struct class *class)
{
    struct method *equals = class_resolve_method(loader, class, "equals", "(Ljava/lang/Object;)Z");
    return equals->in_library || equals->owner->in_jdk ||
           lift_method(loader, equals)->is_record_equals;
}

static bool goes_by_contents(struct place test)
{
    return jdk_may_compare_contents(test.instance->method->owner->name);
}

bool compares_contents(struct place test, const struct region *region)
{
    return region->form == FORM_VALUE && !region->indexed && goes_by_contents(test) &&
           (is_class_named(region, "java/lang/String") || descriptor_unboxed(region->class->name));
}

void analyse_identity_test(struct analysis *analysis, struct place place)
{
    const struct set *lefts = instance_set(analysis, place.instance, ir_operand(place.value, 0));
    const struct set *rights = instance_set(analysis, place.instance, ir_operand(place.value, 1));
    if (goes_by_contents(place) && require_characters(analysis, lefts))
        return;
    SET_EACH (left, lefts) {
        SET_EACH (right, rights) {
            left->is_compared |= left == right;
            if (compares_contents(place, left) || compares_contents(place, right))
                continue;
            if (place.value->index != IR_FOR_EQUALS || left->class != right->class ||
                (left->form != FORM_VALUE && right->form != FORM_VALUE) ||
                !has_reflexive_equals(analysis->heap->loader, left->class))
                compare_regions(analysis, place, left, right);
        }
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

void check_nesting(struct analysis *analysis)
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
