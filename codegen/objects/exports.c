/* Objects that the kernel makes and stores where the host can see them. The host makes a new object
 * from the fields at each such place, so that must not show: either the object can never change, or
 * it is stored in just one place. */
#include "codegen/classes/descriptor.h"
#include "codegen/classes/refusal.h"
#include "codegen/ir/flow.h"
#include "codegen/objects/analysis.h"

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

/* What is stored, or something in it, if that cannot reach the host; or NULL. */
static const struct region *find_unmakeable(struct analysis *analysis, struct place store,
                                            struct region *stored)
{
    regions waiting = {0};
    VEC_PUSH(analysis->arena, waiting, stored);
    VEC_EACH (region, waiting) {
        if (region->form != FORM_VALUE && region->form != FORM_SLOTS)
            continue;
        if (!host_can_make(analysis, region) || !(has_only_final_fields(region->class) ||
                                                  (region == stored && stores_new_object(store))))
            return region;
        VEC_EACH (part, region->parts) {
            for (uint32_t i = 0; part->sort.set && i < part->sort.set->count; i++)
                VEC_PUSH(analysis->arena, waiting, part->sort.set->members[i]);
        }
    }
    return NULL;
}

static const struct region *find_culprit(struct analysis *analysis, struct place store,
                                         const struct cell *cell)
{
    const struct region *culprit = NULL;
    SET_EACH (region, instance_set(analysis, store.instance, VEC_LAST(store.value->operands))) {
        if (!culprit && set_has(cell->sort.set, region))
            culprit = find_unmakeable(analysis, store, region);
    }
    return culprit;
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
        const struct region *culprit = cell && cell->sort.set && !cell_is_private(cell)
                                           ? find_culprit(analysis, place, cell)
                                           : NULL;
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
