/* The native methods of the device library. Those of class OpenCL call the OpenCL function of their
 * name; those of class Host read a field that the host computes; those of class Intrinsics are in
 * the table below. */
#include <assert.h>
#include <string.h>

#include "codegen/lift/lifter.h"

enum { OPTION_FAST_MATH, OPTION_JAVA_8, OPTION_LACKS_DOUBLE };

struct intrinsic {
    const char *name;
    struct ir_value *(*lift)(struct lifter *, const struct intrinsic *, ir_values arguments);
    enum ir_op op;
    enum ir_type type;
    uint32_t index;
    const char *owner; /* of an atomic's field, unless its type tells */
};

static struct ir_value *lift_plain(struct lifter *lifter, const struct intrinsic *intrinsic,
                                   ir_values arguments)
{
    struct ir_value *value =
        ir_emit_indexed(&lifter->out, intrinsic->op, intrinsic->type, NULL, intrinsic->index);
    value->operands = arguments;
    return intrinsic->type == IR_VOID ? NULL : value;
}

static struct ir_value *lift_id(struct lifter *lifter, const struct intrinsic *intrinsic,
                                ir_values arguments)
{
    const struct ir_value *dimension = arguments.items[0];
    if (dimension->op != IR_CONSTANT || dimension->bits > 2)
        lifter_reject(lifter, "an intrinsic's dimension is no literal");
    return ir_emit_indexed(&lifter->out, intrinsic->op, IR_INT, NULL, (uint32_t)dimension->bits);
}

static struct ir_value *lift_binary(struct lifter *lifter, const struct intrinsic *intrinsic,
                                    ir_values arguments)
{
    return ir_binary(&lifter->out, intrinsic->op, arguments.items[0], arguments.items[1]);
}

static struct ir_value *lift_atomic(struct lifter *lifter, const struct intrinsic *intrinsic,
                                    ir_values arguments)
{
    bool on_array = arguments.count == (intrinsic->index == ATOMIC_COMPARE_EXCHANGE ? 4 : 3);
    enum ir_type type = VEC_LAST(arguments)->type;
    if (on_array)
        lift_index_check(lifter, arguments.items[0], arguments.items[1]);
    else
        lift_null_check(lifter, arguments.items[0]);
    struct ir_value *value =
        ir_emit(&lifter->out, on_array ? IR_ATOMIC_ELEMENT : IR_ATOMIC_FIELD, type, NULL, NULL);
    value->operands = arguments;
    value->atomic = (enum ir_atomic)intrinsic->index;
    if (on_array) {
        value->index = (uint32_t)ir_letter_of(type);
        return value;
    }
    const char *name = type == IR_INT ? "java/util/concurrent/atomic/AtomicInteger"
                                      : "java/util/concurrent/atomic/AtomicLong";
    name = intrinsic->owner ? intrinsic->owner : name;
    value->field = class_resolve_field(lifter->loader, lifter_class(lifter, name), "value",
                                       type == IR_INT ? "I" : "J");
    return value;
}

static struct ir_value *lift_check_index(struct lifter *lifter, const struct intrinsic *intrinsic,
                                         ir_values arguments)
{
    struct ir_value *inside = lift_binary(lifter, intrinsic, arguments);
    lift_check(lifter, (struct ir_check){.kind = FAULT_BUFFER_INDEX}, inside, arguments.items[0],
               arguments.items[1]);
    return NULL;
}

static struct ir_value *lift_new_like(struct lifter *lifter, const struct intrinsic *intrinsic,
                                      ir_values arguments)
{
    lift_null_check(lifter, arguments.items[1]);
    lift_size_check(lifter, arguments.items[0]);
    return lift_plain(lifter, intrinsic, arguments);
}

static struct ir_value *lift_test(struct lifter *lifter, const struct intrinsic *intrinsic,
                                  ir_values arguments)
{
    return ir_convert(&lifter->out, IR_INT, lift_plain(lifter, intrinsic, arguments));
}

static struct ir_value *lift_option(struct lifter *lifter, const struct intrinsic *intrinsic,
                                    ir_values arguments)
{
    (void)arguments;
    const struct translator_options *options = lifter->loader->options;
    /* Only the inexact functions of Math ask that. StrictMath calls the same routines. */
    lifter->loader->meets_inexact_maths |= intrinsic->index == OPTION_FAST_MATH;
    const bool values[] = {[OPTION_FAST_MATH] = options->fast_math,
                           [OPTION_JAVA_8] = options->java_8,
                           [OPTION_LACKS_DOUBLE] = options->lacks_double};
    return ir_int(&lifter->out, values[intrinsic->index]);
}

static struct ir_value *lift_builds(struct lifter *lifter, const struct intrinsic *intrinsic,
                                    ir_values arguments)
{
    (void)arguments;
    return ir_int(&lifter->out, lifter->loader->built_text >= intrinsic->index);
}

static struct ir_value *lift_unknown_message(struct lifter *lifter,
                                             const struct intrinsic *intrinsic, ir_values arguments)
{
    lifter->loader->asks_for_messages = true;
    return lift_plain(lifter, intrinsic, arguments);
}

static struct ir_value *lift_room(struct lifter *lifter, const struct intrinsic *intrinsic,
                                  ir_values arguments)
{
    (void)intrinsic;
    (void)arguments;
    return ir_int(&lifter->out, lifter->loader->options->room);
}

static struct ir_value *lift_text_too_long(struct lifter *lifter, const struct intrinsic *intrinsic,
                                           ir_values arguments)
{
    (void)intrinsic;
    (void)arguments;
    return lift_refusal(lifter, FIXED_REFUSAL(LONG_TEXT), IR_VOID);
}

static const struct intrinsic intrinsics[] = {
    {"globalId", lift_id, .op = IR_GLOBAL_ID},
    {"localId", lift_id, .op = IR_LOCAL_ID},
    {"groupId", lift_id, .op = IR_GROUP_ID},
    {"globalSize", lift_id, .op = IR_GLOBAL_SIZE},
    {"localSize", lift_id, .op = IR_LOCAL_SIZE},
    {"passId", lift_plain, .op = IR_PASS, .type = IR_INT},
    {"barrier", lift_plain, .op = IR_BARRIER},
    {"isFastMath", lift_option, .index = OPTION_FAST_MATH},
    {"isJava8", lift_option, .index = OPTION_JAVA_8},
    {"lacksDouble", lift_option, .index = OPTION_LACKS_DOUBLE},
    {"buildsStrings", lift_builds, .index = BUILT_STRINGS},
    {"keepsMessages", lift_builds, .index = BUILT_MESSAGES},
    {"room", lift_room, .op = IR_CONSTANT},
    {"textTooLong", lift_text_too_long, .op = IR_REFUSE},
    {"min", lift_binary, .op = IR_MIN},
    {"max", lift_binary, .op = IR_MAX},
    {"checkIndex", lift_check_index, .op = IR_BELOW},
    {"atomicAdd", lift_atomic, .index = ATOMIC_ADD},
    {"atomicAddToSum", lift_atomic, .index = ATOMIC_ADD,
     .owner = "java/util/concurrent/atomic/LongAdder"},
    {"atomicSub", lift_atomic, .index = ATOMIC_SUB},
    {"atomicExchange", lift_atomic, .index = ATOMIC_EXCHANGE},
    {"atomicCompareExchange", lift_atomic, .index = ATOMIC_COMPARE_EXCHANGE},
    {"atomicMin", lift_atomic, .index = ATOMIC_MIN},
    {"atomicMax", lift_atomic, .index = ATOMIC_MAX},
    {"atomicAnd", lift_atomic, .index = ATOMIC_AND},
    {"atomicOr", lift_atomic, .index = ATOMIC_OR},
    {"atomicXor", lift_atomic, .index = ATOMIC_XOR},
    {"sameForEquals", lift_test, .op = IR_SAME, .type = IR_BOOL, .index = IR_FOR_EQUALS},
    {"classOf", lift_plain, .op = IR_CLASS_OF, .type = IR_REFERENCE},
    {"handleOf", lift_plain, .op = IR_HANDLE_OF, .type = IR_INT},
    {"newArrayLike", lift_new_like, .op = IR_NEW_LIKE, .type = IR_REFERENCE},
    {"unknownText", lift_plain, .op = IR_UNKNOWN_TEXT, .type = IR_REFERENCE},
    {"unknownMessage", lift_unknown_message, .op = IR_UNKNOWN_TEXT, .type = IR_REFERENCE},
    {"readable", lift_plain, .op = IR_READABLE, .type = IR_REFERENCE},
    {"textNumber", lift_plain, .op = IR_TEXT_PART, .type = IR_LONG, .index = TEXT_NUMBER},
    {"textOperand", lift_plain, .op = IR_TEXT_PART, .type = IR_LONG, .index = TEXT_OPERAND},
    {"printedNumber", lift_plain, .op = IR_TEXT_PART, .type = IR_LONG, .index = TEXT_PRINTED},
};

struct ir_value *lift_builtin(struct lifter *lifter, enum ir_op op, const char *name,
                              const char *descriptor, ir_values arguments)
{
    /* Calls of one overload share an object, so that value numbering can find them equal. */
    const char *key = text_format(lifter->arena, "%s%s", name, descriptor);
    void **slot = map_slot(lifter->arena, &lifter->loader->builtins, key, strlen(key));
    if (!*slot) {
        struct ir_builtin overload = *builtin_find(name);
        overload.name = name;
        overload.descriptor = descriptor;
        *slot = arena_copy(lifter->arena, &overload, sizeof overload);
    }
    enum ir_type type = ir_type_of(descriptor_signature(lifter->arena, descriptor).result[0]);
    struct ir_value *call = ir_emit(&lifter->out, op, type, NULL, NULL);
    call->builtin = *slot;
    call->operands = arguments;
    return type == IR_VOID ? NULL : call;
}

static struct ir_value *lift_opencl_method(struct lifter *lifter, const struct member *member,
                                           ir_values arguments)
{
    const struct ir_builtin *row = builtin_find(member->name);
    if (row && !(row->traits & BUILTIN_IMPURE))
        return lift_builtin(lifter, IR_BUILTIN, member->name, member->descriptor, arguments);
    const char *result = descriptor_signature(lifter->arena, member->descriptor).result;
    return lift_refusal(lifter, REFUSAL(lifter->arena, NO_BUILTIN, member->name),
                        ir_type_of(result[0]));
}

static struct ir_value *lift_host_method(struct lifter *lifter, const struct member *member,
                                         ir_values arguments)
{
    struct signature signature = descriptor_signature(lifter->arena, member->descriptor);
    struct ir_value *object = arguments.count > 0 ? arguments.items[0] : NULL;
    const char *owner = "java/lang/Object";
    if (object) {
        lift_null_check(lifter, object);
        owner = descriptor_class_name(lifter->arena, signature.parameters.items[0]);
    }
    return lift_get_field(lifter, object,
                          class_computed_field(lifter->loader, lifter_class(lifter, owner),
                                               text_format(lifter->arena, "%s()", member->name),
                                               signature.result, !object));
}

struct ir_value *lift_intrinsic(struct lifter *lifter, const struct method *method,
                                ir_values arguments)
{
    const struct member *member = method->member;
    if (text_equal(method->owner->name, "bc2cl/device/OpenCL"))
        return lift_opencl_method(lifter, member, arguments);
    if (text_equal(method->owner->name, "bc2cl/device/Host"))
        return lift_host_method(lifter, member, arguments);
    for (size_t i = 0; i < COUNT_OF(intrinsics); i++) {
        if (text_equal(intrinsics[i].name, member->name))
            return intrinsics[i].lift(lifter, &intrinsics[i], arguments);
    }
    assert(!"the library declares an intrinsic that the table lacks");
    return NULL;
}
