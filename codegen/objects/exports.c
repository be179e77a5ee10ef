/* Objects that the kernel makes and stores where the host can see them. The host rebuilds each from
 * its fields, so it must not change after its constructor. One that might be stored in several
 * places carries a serial number, by which the host rebuilds it once. */
#include "codegen/classes/descriptor.h"
#include "codegen/classes/refusal.h"
#include "codegen/ir/flow.h"
#include "codegen/objects/analysis.h"

static bool is_made(const struct region *region)
{
    return region->form == FORM_VALUE || region->form == FORM_SLOTS;
}

static bool host_can_make(struct analysis *analysis, struct region *region)
{
    if (region->form != FORM_VALUE || region->indexed)
        return false;
    bool is_own = class_has_own_fields(region->class) && !region->class->in_library;
    return (is_own || descriptor_unboxed(region->class->name)) &&
           class_host_id(analysis->heap->loader, region->class);
}

static bool only_looks_at(const struct ir_value *user)
{
    return user->op == IR_STORABLE || user->op == IR_TAG_OF || user->op == IR_IS_NULL ||
           user->op == IR_GET_FIELD;
}

/* As in `cells[i] = new Cell(...)`: each object comes straight from its constructor, once. */
static bool stores_new_object(struct place store)
{
    const struct ir_function *function = store.instance->function;
    const struct ir_value *object = VEC_LAST(store.value->operands);
    if (object->op != IR_INVOKE || !method_is_constructor(object->method) ||
        object->block->loop != store.value->block->loop || ir_is_irreducible(function))
        return false;
    IR_EACH_IN_FUNCTION (user, function) {
        VEC_EACH (operand, user->operands) {
            if (operand == object && user != store.value && !only_looks_at(user))
                return false;
        }
    }
    return true;
}

/* The regions of what the store puts in the cell, if the kernel made it, and then those of all that
 * it holds. `outermost` is set to the number of the former. */
static regions find_exported(struct analysis *analysis, struct place store, const struct cell *cell,
                             uint32_t *outermost)
{
    regions found = {0};
    SET_EACH (region, instance_set(analysis, store.instance, VEC_LAST(store.value->operands))) {
        if (is_made(region) && set_has(cell->sort.set, region))
            VEC_PUSH(analysis->arena, found, region);
    }
    *outermost = found.count;
    VEC_EACH (region, found) {
        VEC_EACH (part, region->parts) {
            for (uint32_t i = 0; part->sort.set && i < part->sort.set->count; i++) {
                if (is_made(part->sort.set->members[i]))
                    VEC_PUSH(analysis->arena, found, part->sort.set->members[i]);
            }
        }
    }
    return found;
}

/* What is stored, or something in it, if that cannot reach the host; or NULL. */
static const struct region *find_culprit(struct analysis *analysis, struct place store,
                                         const struct cell *cell)
{
    uint32_t outermost = 0;
    regions exported = find_exported(analysis, store, cell, &outermost);
    VEC_EACH (region, exported) {
        if (!host_can_make(analysis, region))
            return region;
    }
    return NULL;
}

/* Boxes get none, since Java promises nothing of their identity. */
static void require_serials(struct analysis *analysis, struct place store, const struct cell *cell)
{
    uint32_t outermost = 0;
    regions exported = find_exported(analysis, store, cell, &outermost);
    for (uint32_t i = stores_new_object(store) ? outermost : 0; i < exported.count; i++) {
        const struct class *class = exported.items[i]->class;
        struct class_usage *usage = heap_usage(analysis->heap, class);
        if (!usage->has_serial && !descriptor_unboxed(class->name))
            usage->has_serial = analysis->outdated = true;
    }
}

bool can_export(struct analysis *analysis, const struct cell *cell)
{
    VEC_EACH (store, cell->stores) {
        if (find_culprit(analysis, store, cell))
            return false;
    }
    return true;
}

void check_export(struct analysis *analysis, struct place place)
{
    if (place.value->op != IR_PUT_FIELD && place.value->op != IR_PUT_ELEMENT)
        return;
    SET_EACH (region, instance_set(analysis, place.instance, ir_operand(place.value, 0))) {
        const struct cell *cell = accessed_cell(analysis->heap, place.value, region);
        if (!cell || !cell->sort.set || cell_is_private(cell))
            continue;
        const struct region *culprit = find_culprit(analysis, place, cell);
        if (!culprit)
            require_serials(analysis, place, cell);
        if (!culprit || require_string_objects(analysis, culprit->alone))
            continue;
        analysis_exit(
            analysis, place,
            refusal_create(
                analysis->arena,
                "store a record or a number, or fill in an object that was made before execute()",
                "%s that the kernel makes is stored where the host can see it",
                java_name_with_article(analysis->arena, culprit->class->name)));
    }
}
