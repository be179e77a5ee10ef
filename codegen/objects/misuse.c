/* Finds objects that are used as what they are not. The lifter knows no more of a reference than
 * that it is one, so this is the rest of what the JVM's verifier would have refused. Outside a JVM
 * it also comes of class files that were compiled against other versions of each other. */
#include "codegen/classes/descriptor.h"
#include "codegen/classes/refusal.h"
#include "codegen/objects/analysis.h"

/* The letter is the one that an element instruction asks for, and so is 'B' for booleans too. */
static const char *unless_array_of(struct heap *heap, const struct class *class, char letter)
{
    if (letter == (class->element_type == 'Z' ? 'B' : class->element_type))
        return NULL;
    return letter == 'L' ? "[Ljava/lang/Object;" : text_format(heap->arena, "[%c", letter);
}

/* What the instruction takes its first operand for, if the region is no such thing; or NULL. */
static const char *mistaken_for(struct heap *heap, const struct ir_value *value,
                                struct region *region)
{
    switch (value->op) {
    case IR_GET_FIELD:
    case IR_PUT_FIELD:
    case IR_WITH_FIELD:
    case IR_ATOMIC_FIELD:
        return field_is_static(value->field) || class_is_subtype(heap->loader, region->class,
                                                                 value->field->owner) == ANSWER_YES
                   ? NULL
                   : value->field->owner->name;
    case IR_GET_ELEMENT:
    case IR_PUT_ELEMENT:
    case IR_ATOMIC_ELEMENT: return unless_array_of(heap, region->class, (char)value->index);
    case IR_LENGTH: return region->class->element_type ? NULL : "[Ljava/lang/Object;";
    case IR_INVOKE:
    case IR_DISPATCH: {
        /* The verifier does not check interfaces, and the library's classes lack some of theirs. */
        struct class *owner = value->method->owner;
        bool fits = value->method->member->access & ACC_STATIC || !owner->file ||
                    owner->file->access & ACC_INTERFACE ||
                    class_is_subtype(heap->loader, region->class, owner) != ANSWER_NO;
        return fits ? NULL : owner->name;
    }
    default: return NULL;
    }
}

void check_use(struct analysis *analysis, struct place place)
{
    struct arena *arena = analysis->arena;
    SET_EACH (region, instance_set(analysis, place.instance, ir_operand(place.value, 0))) {
        const char *wanted =
            region->class ? mistaken_for(analysis->heap, place.value, region) : NULL;
        if (!wanted)
            continue;
        analysis_refuse(analysis, place,
                        REFUSAL(arena, MISUSE, java_name_with_article(arena, region->class->name),
                                java_name_with_article(arena, wanted)));
    }
}
