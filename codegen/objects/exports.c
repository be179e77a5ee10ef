/* Objects that the kernel makes and stores where the host can see them. The host rebuilds each from
 * its fields. A value is copied into the place where it is stored; if there might be several, it
 * carries a serial number, by which the host rebuilds it once. Any other object is made in the
 * shared heap in the first place, and so is all that it may come to hold. */
#include "codegen/classes/descriptor.h"
#include "codegen/classes/refusal.h"
#include "codegen/ir/flow.h"
#include "codegen/objects/analysis.h"

static bool is_made(const struct region *region)
{
    return region->form == FORM_VALUE || region->form == FORM_SLOTS;
}

/* The fields of a library class are not the JDK's, unless it has left them to the JDK's. */
static bool has_real_fields(const struct class *class)
{
    return class->element_type || descriptor_unboxed(class->name) ||
           text_equal(class->name, "java/lang/String") || class_has_own_fields(class);
}

static bool host_can_make(struct analysis *analysis, struct region *region)
{
    return region_is_made(region) && has_real_fields(region->class) &&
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

/* What a store puts in a cell, of the values and slots that the kernel makes. */
struct export
{
    regions all;        /* the objects themselves, and then all that they lead to */
    uint32_t outermost; /* how many are the former */
    bool *is_held;      /* by tag: another of them can hold it */
};

/* Once an object is in the shared heap, each later store to it is an export of its own. So unless
 * `is_deep`, the search follows only final fields. Without a cell, any object fits. */
static struct export find_export(struct analysis *analysis, struct place store,
                                 const struct cell *cell, bool is_deep)
{
    uint32_t count = analysis->heap->regions.count;
    struct export export = {.is_held = ARENA_ARRAY(analysis->arena, bool, count)};
    SET_EACH (region, instance_set(analysis, store.instance, VEC_LAST(store.value->operands))) {
        if (is_made(region) && (!cell || set_has(cell->sort.set, region)))
            VEC_PUSH(analysis->arena, export.all, region);
    }
    export.outermost = export.all.count;
    VEC_EACH (region, export.all) {
        VEC_EACH (field, region->cells) {
            bool is_fixed = region->form == FORM_VALUE ||
                            (field->field && field->field->member->access & ACC_FINAL);
            bool leads_on = field->sort.set && (is_deep || is_fixed);
            SET_EACH (held, leads_on ? field->sort.set : analysis->heap->empty) {
                if (is_made(held) && !export.is_held[held->tag])
                    VEC_PUSH(analysis->arena, export.all, held);
                export.is_held[held->tag] = true;
            }
        }
    }
    return export;
}

/* One of the objects that cannot reach the host, or NULL. */
static const struct region *find_culprit(struct analysis *analysis, struct export export)
{
    VEC_EACH (region, export.all) {
        if (!host_can_make(analysis, region))
            return region;
    }
    return NULL;
}

/* Boxes get no serial number, since Java promises nothing of their identity. */
static void require_forms(struct analysis *analysis, struct place store, struct export export)
{
    bool is_stored_once = export.outermost > 0 && stores_new_object(store);
    VEC_EACH (region, export.all) {
        struct class_usage *usage = heap_usage(analysis->heap, region->class);
        if (region->form == FORM_SLOTS) {
            heap_note_escape(analysis->heap, region);
            analysis->outdated = true;
        } else if (!usage->has_serial && !descriptor_unboxed(region->class->name) &&
                   (!is_stored_once || export.is_held[region->tag])) {
            usage->has_serial = analysis->outdated = true;
        }
    }
}

bool can_export(struct analysis *analysis, const struct cell *cell)
{
    VEC_EACH (store, cell->stores) {
        if (find_culprit(analysis, find_export(analysis, store, cell, true)))
            return false;
    }
    return true;
}

static const struct refusal *refuse_export(struct arena *arena, const struct region *culprit)
{
    return REFUSAL(arena, EXPORT, java_name_with_article(arena, culprit->class->name));
}

/* What a new ArrayList holds does not reach the host. There tend to be many of them, so they go to
 * the shared heap all the same, which has more room than slots, unless that would cost an exit. */
static void prefer_shared_heap(struct analysis *analysis, struct place store)
{
    struct export export = find_export(analysis, store, NULL, true);
    bool has_slots = false;
    VEC_EACH (region, export.all) {
        if (region->is_hashed)
            return;
        has_slots |= region->form == FORM_SLOTS;
    }
    const struct region *culprit = find_culprit(analysis, export);
    if (has_slots && culprit)
        require_characters(analysis, culprit->alone);
    else if (has_slots)
        require_forms(analysis, store, find_export(analysis, store, NULL, false));
}

void check_export(struct analysis *analysis, struct place place)
{
    enum ir_op op = place.value->op;
    if (op != IR_PUT_FIELD && op != IR_WITH_FIELD && op != IR_PUT_ELEMENT)
        return;
    SET_EACH (region, instance_set(analysis, place.instance, ir_operand(place.value, 0))) {
        if (stores_in_empty_array(place.value, region) && region->class->element)
            prefer_shared_heap(analysis, place);
        const struct cell *cell = accessed_cell(analysis->heap, place.value, region);
        if (!cell || !cell->sort.set || cell_is_private(cell) || exits_for(place, region))
            continue;
        struct export export = find_export(analysis, place, cell, false);
        const struct region *culprit = find_culprit(analysis, export);
        if (!culprit)
            require_forms(analysis, place, export);
        else if (!require_characters(analysis, culprit->alone))
            analysis_exit(analysis, place, refuse_export(analysis->arena, culprit));
    }
}

void find_published_regions(struct analysis *analysis)
{
    struct heap *heap = analysis->heap;
    bool *is_found = ARENA_ARRAY(analysis->arena, bool, heap->regions.count);
    regions holders = {0};
    VEC_EACH (region, heap->regions) {
        if (region->node)
            VEC_PUSH(analysis->arena, holders, region);
    }
    VEC_EACH (holder, holders) {
        VEC_EACH (cell, holder->cells) {
            bool leads_on = cell->read && cell->sort.set && !cell->is_scratch;
            SET_EACH (held, leads_on ? cell->sort.set : heap->empty) {
                if (!held->node && !is_found[held->tag])
                    VEC_PUSH(analysis->arena, holders, held);
                is_found[held->tag] = true;
                held->is_published = held->form == FORM_SHARED;
            }
        }
    }
}
