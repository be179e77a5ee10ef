/* Traces each argument of Parallel's calls whose type is that of a function for a device. */
#include "codegen/declared/functions.h"

#include <stdlib.h>
#include <string.h>

#include "codegen/classes/descriptor.h"
#include "codegen/classes/lambdas.h"
#include "codegen/lift/lift.h"
#include "support/text.h"

static const char *const api_classes[] = {"bc2cl/Parallel", "bc2cl/IntValues", "bc2cl/LongValues",
                                          "bc2cl/FloatValues", "bc2cl/DoubleValues"};

/* The Runnable or Supplier of an asynchronous call is not among these: it runs in Java. */
static const struct role {
    const char *interface, *entry;
    uint32_t dimensions;
} roles[] = {
    {"java/util/function/IntConsumer", "forEach", 1},
    {"bc2cl/Parallel$Body2", "forEach2", 2},
    {"bc2cl/Parallel$Body3", "forEach3", 3},
    {"java/util/function/IntPredicate", "test", 1},
    {"java/util/function/IntUnaryOperator", "ints", 1},
    {"java/util/function/IntToLongFunction", "longs", 1},
    {"bc2cl/FloatValues$Function", "floats", 1},
    {"java/util/function/IntToDoubleFunction", "doubles", 1},
    {"java/util/function/IntFunction", "objects", 1},
    {"java/util/function/IntBinaryOperator", "combineInts", 1},
    {"java/util/function/LongBinaryOperator", "combineLongs", 1},
    {"bc2cl/FloatValues$BinaryOperator", "combineFloats", 1},
    {"java/util/function/DoubleBinaryOperator", "combineDoubles", 1},
    {"java/util/function/BinaryOperator", "combineObjects", 1},
};

/* The body of a filter gets an index and a place, which are no ids of two dimensions. */
static const struct role body_of_filter = {"bc2cl/Parallel$Body2", "select", 1};

struct finder {
    struct tracer *tracer;
    struct arena *arena;
    struct given_functions found;
};

static const struct role *role_of(struct arena *arena, const struct member *taker,
                                  const char *descriptor)
{
    const char *interface = descriptor_class_name(arena, descriptor);
    if (interface && text_equal(taker->name, "filter") &&
        text_equal(interface, body_of_filter.interface))
        return &body_of_filter;
    for (size_t i = 0; interface && i < COUNT_OF(roles); i++) {
        if (text_equal(interface, roles[i].interface))
            return &roles[i];
    }
    return NULL;
}

/* ---- Describing a function ---- */

static uint32_t first_line(const struct member *method)
{
    return method->code && method->code->line_count > 0 ? method->code->lines[0].line : 0;
}

/* The line of a call site is that of its statement. A lambda that is an expression has a better
 * one, and is known by having no line for a closing brace. */
static uint32_t line_of_lambda(const struct lambda *lambda, const struct member *body)
{
    uint32_t line = first_line(body);
    for (uint32_t i = 0; line && i < body->code->line_count; i++)
        line = body->code->lines[i].line == line ? line : 0;
    return line ? line : lambda->position->line;
}

static void describe_lambda(struct finder *finder, const struct lambda *lambda,
                            struct given_function *function)
{
    const struct method *target =
        text_equal(lambda->target->class_name, lambda->host->name)
            ? class_declared_method(lambda->host, lambda->target->name, lambda->target->descriptor)
            : NULL;
    bool is_lambda = target && target->member->access & ACC_SYNTHETIC;
    function->kind = is_lambda ? FUNCTION_LAMBDA : FUNCTION_REFERENCE;
    function->position = *lambda->position;
    if (is_lambda)
        function->position.line = line_of_lambda(lambda, target->member);
    struct signature signature = descriptor_signature(finder->arena, lambda->instantiated);
    if (signature.parameters.count > 0)
        function->operand_class =
            descriptor_class_name(finder->arena, signature.parameters.items[0]);
}

/* An object is placed at the first of its methods that is named as those of the interfaces are. */
static void describe_object(const struct class *class, struct given_function *function)
{
    function->kind = FUNCTION_OBJECT;
    function->position = (struct source_position){class->name, "", class->file->source_file, 0};
    for (uint32_t i = class->file->method_count; i-- > 0;) {
        const struct member *method = &class->file->methods[i];
        if (text_equal(method->name, "accept") || text_equal(method->name, "test") ||
            text_starts_with(method->name, "apply")) {
            function->position.method = method->name;
            function->position.line = first_line(method);
        }
    }
}

/* ---- Finding ---- */

/* A method of Parallel's takes the sizes of its range first, and then the function that runs over
 * all of that. */
static int32_t size_of(const struct ir_value *call, uint32_t operand, const struct role *role,
                       uint32_t dimension)
{
    if (dimension >= role->dimensions)
        return 1;
    bool has_sizes = call->op == IR_INVOKE && operand == role->dimensions;
    const struct ir_value *size = has_sizes ? ir_operand(call, dimension) : NULL;
    return size && size->op == IR_CONSTANT ? (int32_t)size->bits : 2;
}

static void trace_argument(struct finder *finder, struct use call, uint32_t operand,
                           const struct role *role)
{
    const struct method *taker = call.value->method;
    struct given_function given = {
        .kind = FUNCTION_UNKNOWN,
        .type = {.name = call.value->position->class_name},
        .position = *call.value->position,
        .caller = call.value->position->class_name,
        .taker =
            text_format(finder->arena, "%s.%s", java_simple_name(finder->arena, taker->owner->name),
                        taker->member->name),
        .entry = role->entry,
    };
    for (uint32_t i = 0; i < COUNT_OF(given.sizes); i++)
        given.sizes[i] = size_of(call.value, operand, role, i);
    struct use argument = {call.method, ir_operand(call.value, operand)};
    struct origins origins = tracer_find_origins(finder->tracer, argument, role->interface);
    struct given_function unknown = given;
    VEC_EACH (end, origins.ends)
        VEC_PUSH(finder->arena, unknown.lost_in,
                 tracer_export(finder->tracer, end.method->owner).name);
    if (origins.is_incomplete || origins.classes.count == 0)
        VEC_PUSH(finder->arena, finder->found.all, unknown);
    VEC_EACH (origin, origins.classes) {
        struct given_function function = given;
        function.type = tracer_export(finder->tracer, origin);
        if (origin->lambda_method)
            describe_lambda(finder, origin->lambda_method->lambda, &function);
        else if (origin->file && !origin->in_jdk)
            describe_object(origin, &function);
        else
            function = unknown;
        VEC_PUSH(finder->arena, finder->found.all, function);
    }
}

static void trace_arguments(struct finder *finder, struct use call)
{
    const struct member *taker = call.value->method->member;
    struct signature signature = descriptor_signature(finder->arena, taker->descriptor);
    uint32_t operand = call.value->operands.count - signature.parameters.count;
    VEC_EACH (parameter, signature.parameters) {
        const struct role *role = role_of(finder->arena, taker, parameter);
        if (role && call.value->position)
            trace_argument(finder, call, operand, role);
        operand++;
    }
}

static int compare_numbers(uint32_t left, uint32_t right)
{
    return (left > right) - (left < right);
}

static int compare_functions(const struct given_function *left, const struct given_function *right)
{
    int order = strcmp(left->type.name, right->type.name);
    order = order ? order : compare_numbers(left->position.line, right->position.line);
    order =
        order ? order : compare_numbers(left->type.lambda.constant, right->type.lambda.constant);
    order = order ? order : compare_numbers(left->kind, right->kind);
    /* References to one method share a constant, whatever their receivers. A lambda only shares
     * it with its copies, as in several constructors. */
    if (!order && left->kind == FUNCTION_REFERENCE)
        order = compare_numbers(left->type.index, right->type.index);
    return order ? order : strcmp(left->entry, right->entry);
}

static int compare_calls(const void *left_address, const void *right_address)
{
    const struct given_function *left = left_address;
    const struct given_function *right = right_address;
    int order = compare_functions(left, right);
    order = order ? order : strcmp(left->caller, right->caller);
    return order ? order : strcmp(left->taker, right->taker);
}

bool functions_merge(struct given_function *function, const struct given_function *other)
{
    if (compare_functions(function, other) != 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(function->sizes); i++) {
        if (other->sizes[i] > function->sizes[i])
            function->sizes[i] = other->sizes[i];
    }
    return true;
}

static void find(void *context)
{
    struct finder *finder = context;
    struct uses *uses = &finder->tracer->uses;
    for (size_t i = 0; i < COUNT_OF(api_classes); i++) {
        use_list calls = uses_of_api(uses, api_classes[i]);
        VEC_EACH (call, calls)
            trace_arguments(finder, call);
    }
    if (finder->found.all.count > 1)
        qsort(finder->found.all.items, finder->found.all.count, sizeof(struct given_function),
              compare_calls);
    VEC_EACH (method, uses->unlifted) {
        VEC_PUSH(finder->arena, finder->found.unread,
                 (struct unread_class){method->owner->name, method->body->refusal->reason});
    }
}

struct given_functions functions_find(struct tracer *tracer)
{
    struct finder finder = {tracer, .arena = &tracer->arena};
    tracer_run(tracer, find, &finder);
    return finder.found;
}
