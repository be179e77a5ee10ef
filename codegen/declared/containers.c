/* Knows the JDK's containers, and their methods, by name. */
#include "codegen/declared/containers.h"

#include "support/text.h"

/* ---- Types ---- */

bool container_is_function(const struct class *type)
{
    static const char *const starts[] = {"java/util/function/", "java/util/Comparator",
                                         "java/util/concurrent/Callable", "java/lang/Runnable"};
    return text_starts_with_any(type->name, starts, COUNT_OF(starts));
}

static bool is_collection(const struct class *type)
{
    static const char *const starts[] = {"java/util/", "java/lang/Iterable", "java/lang/ref/",
                                         "java/lang/ThreadLocal",
                                         "java/lang/InheritableThreadLocal"};
    return text_starts_with_any(type->name, starts, COUNT_OF(starts)) &&
           !container_is_function(type);
}

static bool gives_objects(const struct class *type)
{
    static const char *const ends[] = {"/Function",       "/BiFunction",     "/IntFunction",
                                       "/LongFunction",   "/DoubleFunction", "/UnaryOperator",
                                       "/BinaryOperator", "/Supplier",       "/Callable"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (text_ends_with(type->name, ends[i]))
            return container_is_function(type);
    }
    return false;
}

static bool has_supertype(struct uses *uses, struct class *type,
                          bool (*is_wanted)(const struct class *))
{
    class_vector supertypes = uses_supertypes_of(uses, type);
    VEC_EACH (supertype, supertypes) {
        if (is_wanted(supertype))
            return true;
    }
    return false;
}

bool container_may_be(struct uses *uses, struct class *type)
{
    if (type->element_type)
        return type->element != NULL;
    return text_equal(type->name, "java/lang/Object") || has_supertype(uses, type, is_collection);
}

bool container_may_give_objects(struct uses *uses, struct class *type)
{
    return container_may_be(uses, type) || has_supertype(uses, type, gives_objects);
}

bool container_types_are_alike(struct uses *uses, struct class *left, struct class *right)
{
    return (has_supertype(uses, left, is_collection) && is_collection(right)) ||
           (has_supertype(uses, left, gives_objects) && gives_objects(right));
}

/* ---- Calls ---- */

bool container_call_gives_operand(const struct ir_value *call)
{
    return method_is_constructor(call->method) ||
           (text_equal(call->method->owner->name, "java/util/Objects") &&
            text_equal(call->method->member->name, "requireNonNull"));
}

bool container_call_is_transparent(struct uses *uses, const struct ir_value *call)
{
    struct class *owner = call->method->owner;
    return !text_starts_with(owner->name, "java/util/ServiceLoader") &&
           (container_may_be(uses, owner) || container_is_function(owner) ||
            text_starts_with(owner->name, "bc2cl/"));
}

bool container_call_fills(const struct ir_value *call, uint32_t operand)
{
    static const struct {
        const char *start;
        uint32_t operand;
    } fillers[] = {
        {"accumulate", 0}, {"add", 0},     {"arraycopy", 2},   {"compareAnd", 0},
        {"complete", 0},   {"compute", 0}, {"copyInto", 1},    {"drainTo", 1},
        {"fill", 0},       {"getAnd", 0},  {"insert", 0},      {"lazySet", 0},
        {"merge", 0},      {"offer", 0},   {"parallelSet", 0}, {"push", 0},
        {"put", 0},        {"replace", 0}, {"set", 0},         {"toArray", 1},
        {"transfer", 0},   {"update", 0},  {"weakCompare", 0},
    };
    const char *name = call->method->member->name;
    for (size_t i = 0; i < COUNT_OF(fillers); i++) {
        if (text_starts_with(name, fillers[i].start))
            return operand == fillers[i].operand;
    }
    /* A method that takes an element and gives nothing can only be meant to keep it. */
    bool keeps = call->op == IR_DISPATCH && is_collection(call->method->owner) &&
                 text_ends_with(call->method->member->descriptor, "Ljava/lang/Object;)V");
    return operand == 0 && (keeps || text_equal(name, "copy"));
}

bool container_call_copies(const struct ir_value *call)
{
    static const char *const starts[] = {"addAll", "arraycopy", "clone",  "collect",
                                         "copy",   "drainTo",   "putAll", "toArray"};
    return text_starts_with_any(call->method->member->name, starts, COUNT_OF(starts));
}

bool container_call_looks_up(const struct ir_value *call)
{
    const char *name = call->method->member->name;
    return call->op == IR_DISPATCH && (text_equal(name, "get") || text_equal(name, "remove"));
}
