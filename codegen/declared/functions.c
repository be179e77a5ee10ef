/* Traces each argument of Parallel's calls whose type is that of a function for a device. */
#include "codegen/declared/functions.h"

#include <stdlib.h>
#include <string.h>

#include "codegen/classes/descriptor.h"
#include "codegen/classes/lambdas.h"
#include "support/text.h"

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

/* The calls that read one field, as one. Otherwise N calls that share a table of N functions would
 * each go through all of it. */
struct reading {
    const struct origins *origins;
    struct given_function call;
    bool is_pending;
};

struct finder {
    struct tracer *tracer;
    struct arena *arena;
    name_list callers;
    struct map readings;
    VEC(struct reading *) pending;
    struct given_functions found;
};

bool functions_are_taken_by(const char *descriptor)
{
    const char *end = strchr(descriptor, ')');
    for (const char *type = strchr(descriptor, 'L'); end && type && type < end;
         type = strchr(type + 1, 'L')) {
        for (size_t i = 0; i < COUNT_OF(roles); i++) {
            const char *interface = roles[i].interface;
            if (text_starts_with(type + 1, interface) && type[1 + strlen(interface)] == ';')
                return true;
        }
    }
    return false;
}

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

/* Makes a range as large as another, and gives whether it has grown. */
static bool widen(struct given_function *function, const struct given_function *other)
{
    bool has_grown = false;
    for (size_t i = 0; i < COUNT_OF(function->sizes); i++) {
        if (other->sizes[i] > function->sizes[i]) {
            function->sizes[i] = other->sizes[i];
            has_grown = true;
        }
    }
    return has_grown;
}

static struct given_function after_trail(struct given_function call, struct trail trail)
{
    call.input = call.input ? call.input : trail.input;
    call.is_doubtful |= trail.is_doubtful;
    return call;
}

static void read_field(struct finder *finder, const struct origins *origins,
                       struct given_function call)
{
    uintptr_t key[] = {(uintptr_t)origins, (uintptr_t)call.entry, call.input != NULL,
                       call.is_doubtful};
    void **slot = map_slot(finder->arena, &finder->readings, key, sizeof key);
    bool is_new = !*slot;
    if (is_new)
        *slot = arena_copy(finder->arena, &(struct reading){origins, .call = call},
                           sizeof(struct reading));
    struct reading *reading = *slot;
    if ((widen(&reading->call, &call) || is_new) && !reading->is_pending) {
        reading->is_pending = true;
        VEC_PUSH(finder->arena, finder->pending, reading);
    }
}

/* The call is described as one of an unknown function. */
static void list_functions(struct finder *finder, const struct origins *origins,
                           struct given_function call)
{
    for (uint32_t i = 0; !call.input && i < origins->lost_in.count; i++)
        VEC_PUSH(finder->arena, finder->found.all,
                 after_trail(call, (struct trail){.input = origins->lost_in.items[i]}));
    VEC_EACH (origin, origins->classes) {
        struct given_function function = after_trail(call, origin.trail);
        const struct class *class = origin.class;
        if (class->lambda_method)
            describe_lambda(finder, class->lambda_method->lambda, &function);
        else if (class->file && !class->in_jdk)
            describe_object(class, &function);
        if (function.kind != FUNCTION_UNKNOWN)
            function.type = tracer_export(finder->tracer, class);
        VEC_PUSH(finder->arena, finder->found.all, function);
    }
    VEC_EACH (field, origins->fields)
        read_field(finder, field.origins, after_trail(call, field.trail));
}

/* A lambda gets what it captures after it is made. */
static bool is_lambda_made_here(const struct ir_value *value)
{
    while (value->op == IR_WITH_FIELD)
        value = ir_operand(value, 0);
    return value->op == IR_NEW && value->class->lambda_method;
}

static void trace_argument(struct finder *finder, struct use call, uint32_t operand,
                           const struct role *role)
{
    const struct method *taker = call.value->method;
    struct given_function given = {
        .kind = FUNCTION_UNKNOWN,
        .type = {.name = call.value->position->class_name},
        .position = *call.value->position,
        .taker =
            text_format(finder->arena, "%s.%s", java_simple_name(finder->arena, taker->owner->name),
                        taker->member->name),
        .entry = role->entry,
    };
    for (uint32_t i = 0; i < COUNT_OF(given.sizes); i++)
        given.sizes[i] = size_of(call.value, operand, role, i);
    struct use argument = {call.method, ir_operand(call.value, operand)};
    struct origins origins = tracer_find_origins(finder->tracer, argument, role->interface);
    if (origins.is_incomplete || !origins.first)
        VEC_PUSH(finder->arena, finder->found.all, given);
    list_functions(finder, &origins, given);
    if (!is_lambda_made_here(argument.value))
        VEC_PUSH(finder->arena, finder->found.helpers, uses_host_of(call.method)->name);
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
    return order ? order : strcmp(left->taker, right->taker);
}

bool functions_merge(struct given_function *function, const struct given_function *other)
{
    if (compare_functions(function, other) != 0)
        return false;
    widen(function, other);
    function->is_doubtful &= other->is_doubtful;
    return true;
}

static void find(void *context)
{
    struct finder *finder = context;
    use_list calls = uses_of_api(&finder->tracer->uses, finder->callers);
    VEC_EACH (call, calls)
        trace_arguments(finder, call);
    VEC_EACH (reading, finder->pending) {
        reading->is_pending = false;
        list_functions(finder, reading->origins, reading->call);
    }
    if (finder->found.all.count > 1)
        qsort(finder->found.all.items, finder->found.all.count, sizeof(struct given_function),
              compare_calls);
}

struct given_functions functions_find(struct tracer *tracer, name_list callers)
{
    struct finder finder = {tracer, &tracer->arena, .callers = callers};
    tracer_run(tracer, find, &finder);
    return finder.found;
}
