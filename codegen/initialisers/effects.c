/* Reads static initialisers, and all that they call.
 *
 * An initialiser has no arguments, so only the static fields of other classes lead it to anything
 * that was there before. A reference that comes from one is shared. Shared references are followed
 * through loads and into the methods that they are passed to, and one that goes anywhere else may
 * be used for anything. The JDK is taken to touch only its arguments, but for the methods below. */
#include "codegen/initialisers/effects.h"

#include <string.h>

#include "codegen/classes/descriptor.h"
#include "codegen/lift/lift.h"
#include "support/text.h"

/* Each is the start of a class's name, a dot and a method's name. */
static const char *const reaching_methods[] = {
    "java/io/FileOutputStream",     "java/io/FileWriter",      "java/io/PrintStream",
    "java/lang/Boolean.getBoolean", "java/lang/Class.forName", "java/lang/Integer.getInteger",
    "java/lang/Long.getLong",       "java/lang/System.clear",  "java/lang/System.exit",
    "java/lang/System.getPropert",  "java/lang/System.set",    "java/lang/Thread.start",
    "java/lang/reflect/Field.set",  "java/nio/file/Files.",    "java/lang/reflect/Method.invoke",
};

/* These count as part of the JDK: their state is no program's concern. */
static const char *const runtime_classes[] = {
    "bc2cl/Parallel",    "bc2cl/Scope",
    "com/aparapi/Range", "kotlin/",
    "org/jacoco/agent/", "scala/",
    "org/slf4j/",        "org/apache/commons/logging/",
    "org/apache/log4j/", "org/apache/logging/log4j/",
};

static bool is_jdk_class(const struct class *class)
{
    for (size_t i = 0; i < COUNT_OF(runtime_classes); i++) {
        if (text_starts_with(class->name, runtime_classes[i]))
            return true;
    }
    return class_is_platform(class->name);
}

/* ---- Footprints ---- */

static bool is_load(const struct ir_value *value)
{
    return value->op == IR_GET_FIELD || value->op == IR_GET_ELEMENT;
}

static bool is_field_access(const struct ir_value *value)
{
    return value->op == IR_GET_FIELD || value->op == IR_PUT_FIELD || value->op == IR_ATOMIC_FIELD;
}

static bool is_element_access(const struct ir_value *value)
{
    return value->op == IR_GET_ELEMENT || value->op == IR_PUT_ELEMENT ||
           value->op == IR_ATOMIC_ELEMENT;
}

static uint32_t element_bit(uint32_t letter)
{
    return 1U << (letter - 'A');
}

static bool has_field(const struct locations *locations, const struct field *field)
{
    VEC_EACH (known, locations->fields) {
        if (known == field)
            return true;
    }
    return false;
}

void footprint_add(struct arena *arena, struct footprint *footprint, const struct ir_value *access)
{
    struct locations *locations = is_load(access) ? &footprint->reads : &footprint->writes;
    if (is_element_access(access))
        locations->element_types |= element_bit(access->index);
    else if (is_field_access(access) && !(access->field->member->access & ACC_FINAL) &&
             !has_field(locations, access->field))
        VEC_PUSH(arena, locations->fields, access->field);
}

static bool is_empty(const struct locations *locations)
{
    return !locations->everything && !locations->element_types && locations->fields.count == 0;
}

static bool overlap(const struct locations *left, const struct locations *right)
{
    if (left->everything || right->everything)
        return !is_empty(left) && !is_empty(right);
    VEC_EACH (field, left->fields) {
        if (has_field(right, field))
            return true;
    }
    return left->element_types & right->element_types;
}

bool footprints_conflict(const struct footprint *left, const struct footprint *right)
{
    return overlap(&left->writes, &right->reads) || overlap(&left->reads, &right->writes) ||
           overlap(&left->writes, &right->writes);
}

/* ---- What is left to read ---- */

/* One static initialiser, and the one that it runs within. */
struct initialiser {
    struct class *class;
    const struct initialiser *outer;
};

/* A method, as an initialiser runs it. */
struct visit {
    const struct initialiser *initialiser;
    struct method *method;
    uint64_t shared; /* a bit for each parameter; the last stands for all the rest */
};

struct scan {
    struct arena *arena;
    struct loader *loader;
    struct effects *effects;
    VEC(struct visit) visits;
    struct map seen;
    /* Any virtual call may be on an object of any class that is made. */
    class_vector made;
    VEC(struct visit) virtual_calls;
    const struct initialiser *jdk_caller; /* one that calls the JDK, which may call back */
};

static bool is_first_time(struct scan *scan, const void *key, size_t size)
{
    return map_add(scan->arena, &scan->seen, key, size);
}

static uint64_t parameter_bit(uint32_t index)
{
    return UINT64_C(1) << (index < 63 ? index : 63);
}

static void give_reason(struct scan *scan, const char *verb, const struct class *owner,
                        const struct member *member)
{
    if (!scan->effects->reason)
        scan->effects->reason =
            text_format(scan->arena, "%s %s%s%s", verb, name_in_java(scan->arena, owner->name),
                        member ? "." : "", member ? member->name : "");
}

static void give_up(struct scan *scan, const char *verb, const struct class *owner,
                    const struct member *member)
{
    give_reason(scan, verb, owner, member);
    scan->effects->footprint.writes.everything = true;
}

static void add_visit(struct scan *scan, struct visit visit)
{
    if (is_first_time(scan, &visit, sizeof visit))
        VEC_PUSH(scan->arena, scan->visits, visit);
}

static void add_initialisers(struct scan *scan, struct class *used, const struct initialiser *outer)
{
    class_vector pending = class_pending_initialisers(scan->loader, used);
    VEC_EACH (class, pending) {
        if (is_jdk_class(class) || !is_first_time(scan, &class->number, sizeof class->number))
            continue;
        struct initialiser *initialiser = ARENA_NEW(scan->arena, struct initialiser);
        *initialiser = (struct initialiser){class, outer};
        if (class->file)
            add_visit(scan, (struct visit){initialiser, .method = class_declared_method(
                                                            class, "<clinit>", "()V")});
        else
            give_up(scan, "needs the unreadable", class, NULL);
    }
}

/* ---- Static fields ---- */

static bool is_plain_value(const char *descriptor)
{
    return !descriptor_is_reference(descriptor) || text_equal(descriptor, "Ljava/lang/String;");
}

/* Whether nothing that the field leads to can change. */
static bool holds_constant(struct scan *scan, const struct field *field)
{
    const struct member *member = field->member;
    bool in_enum = field->owner->file->access & ACC_ENUM;
    if (is_plain_value(member->descriptor) || (in_enum && member->access & ACC_SYNTHETIC))
        return true; /* the second is the array behind values() */
    if (!(member->access & ACC_ENUM))
        return descriptor_unboxed(descriptor_class_name(scan->arena, member->descriptor));
    VEC_EACH (part, field->owner->fields) {
        if (!field_is_static(part) &&
            !(part->member->access & ACC_FINAL && is_plain_value(part->member->descriptor)))
            return false;
    }
    return true;
}

/* Gives whether the access gives a shared reference. */
static bool read_static_access(struct scan *scan, const struct initialiser *initialiser,
                               const struct ir_value *access)
{
    const struct field *field = access->field;
    if (field->owner == initialiser->class || is_jdk_class(field->owner))
        return false;
    footprint_add(scan->arena, &scan->effects->footprint, access);
    if (!is_load(access) || !(field->member->access & ACC_FINAL))
        give_reason(scan, is_load(access) ? "reads" : "assigns", field->owner, field->member);
    /* What such a field holds depends on which of the two classes is used first. */
    for (const struct initialiser *outer = initialiser->outer; outer; outer = outer->outer) {
        if (outer->class == field->owner)
            give_reason(scan, "is in a cycle through", field->owner, field->member);
    }
    if (!is_load(access) || holds_constant(scan, field))
        return false;
    if (field->member->descriptor[0] == '[' && is_first_time(scan, &field, sizeof(void *)))
        VEC_PUSH(scan->arena, scan->effects->tables, field);
    return true;
}

/* ---- Calls ---- */

static bool is_jdk_method(const struct method *method)
{
    if (!method->refusal)
        return is_jdk_class(method->owner);
    for (const struct class *class = method->owner; class; class = class->super) {
        if (class->refusal && !is_jdk_class(class))
            return false;
    }
    return true;
}

static void read_jdk_call(struct scan *scan, struct visit call)
{
    const struct method *method = call.method;
    const char *name = text_format(scan->arena, "%s.%s", method->owner->name, method->member->name);
    scan->jdk_caller = call.initialiser;
    if (call.shared) {
        /* A collection may be a view of an array of objects, and a buffer one of numbers. */
        bool takes_numbers = strchr(method->member->descriptor, '[') ||
                             text_starts_with(name, "java/nio/") ||
                             text_starts_with(name, "java/lang/System.");
        scan->effects->footprint.writes.element_types |=
            takes_numbers ? UINT32_MAX : element_bit('L');
        give_reason(scan, "hands an object of another class to", method->owner, method->member);
    }
    for (size_t i = 0; i < COUNT_OF(reaching_methods); i++) {
        if (text_starts_with(name, reaching_methods[i]))
            give_reason(scan, "calls", method->owner, method->member);
    }
}

static void read_call(struct scan *scan, struct visit call, bool is_virtual)
{
    const struct method *method = call.method;
    bool is_bound = !is_virtual || method->member->access & (ACC_FINAL | ACC_PRIVATE) ||
                    (method->owner->file && method->owner->file->access & ACC_FINAL);
    if (!is_bound)
        VEC_PUSH(scan->arena, scan->virtual_calls, call);
    if (!is_bound && call.shared & 1) {
        give_reason(scan, "calls, on an object of another class,", method->owner, method->member);
        scan->effects->footprint.writes.everything |= !is_jdk_method(method);
    }
    if (is_jdk_method(method) || !(method->member->access & ACC_ABSTRACT))
        add_visit(scan, call);
}

static void add_callbacks(struct scan *scan, struct class *class)
{
    VEC_EACH (call, scan->virtual_calls) {
        if (class_is_subtype(scan->loader, class, call.method->owner) == ANSWER_NO)
            continue;
        call.method = class_select_method(scan->loader, class, call.method);
        add_visit(scan, call);
    }
    if (!scan->jdk_caller)
        return;
    if (class->lambda_method)
        add_visit(scan, (struct visit){scan->jdk_caller, .method = class->lambda_method});
    bool may_override = class->interfaces.count > 0 || class_extends(class, "com/aparapi/Kernel");
    for (uint32_t i = 0; may_override && class->file && i < class->file->method_count; i++) {
        const struct member *member = &class->file->methods[i];
        if (member->code && (member->access & (ACC_PUBLIC | ACC_STATIC)) == ACC_PUBLIC)
            add_visit(scan, (struct visit){scan->jdk_caller,
                                           .method = class_declared_method(class, member->name,
                                                                           member->descriptor)});
    }
}

/* ---- Instructions ---- */

static void read_shared_access(struct scan *scan, const struct ir_value *access)
{
    footprint_add(scan->arena, &scan->effects->footprint, access);
    if (is_field_access(access) && !(is_load(access) && access->field->member->access & ACC_FINAL &&
                                     is_plain_value(access->field->member->descriptor)))
        give_reason(scan, is_load(access) ? "reads" : "assigns", access->field->owner,
                    access->field->member);
    else if (!is_load(access) && !scan->effects->reason)
        scan->effects->reason = "stores into an array of another class";
}

/* `shared` has a bit for each operand. Gives whether the result is shared. */
static bool read_instruction(struct scan *scan, struct visit visit, const struct ir_value *value,
                             uint64_t shared)
{
    bool is_store =
        value->op == IR_PUT_FIELD || value->op == IR_WITH_FIELD || value->op == IR_PUT_ELEMENT;
    if ((is_store && shared > 1) || ((value->op == IR_RETURN || value->op == IR_THROW) && shared))
        give_up(scan, "keeps an object of another class, in", visit.method->owner,
                visit.method->member);
    if (is_field_access(value) && field_is_static(value->field))
        return read_static_access(scan, visit.initialiser, value);
    if ((is_field_access(value) || is_element_access(value)) && shared & 1) {
        read_shared_access(scan, value);
        return value->op != IR_GET_FIELD || !is_plain_value(value->field->member->descriptor);
    }
    if (value->op == IR_INVOKE || value->op == IR_DISPATCH)
        read_call(scan, (struct visit){visit.initialiser, value->method, shared},
                  value->op == IR_DISPATCH);
    else if (value->op == IR_INITIALISE)
        add_initialisers(scan, value->class, visit.initialiser);
    else if (value->op == IR_NEW && !is_jdk_class(value->class) &&
             is_first_time(scan, &value->class, sizeof(void *)))
        VEC_PUSH(scan->arena, scan->made, value->class);
    return shared && (value->op == IR_PHI || value->op == IR_SELECT || value->op == IR_CAST);
}

static void read_function(struct scan *scan, struct visit visit, const struct ir_function *function)
{
    bool *is_shared = ARENA_ARRAY(scan->arena, bool, function->value_count);
    VEC_EACH (parameter, function->parameters)
        is_shared[parameter->id] = visit.shared & parameter_bit(parameter->index);
    for (bool changed = true; changed;) {
        changed = false;
        IR_EACH_IN_FUNCTION (value, function) {
            uint64_t shared = 0;
            for (uint32_t i = 0; i < value->operands.count; i++)
                shared |= is_shared[ir_operand(value, i)->id] ? parameter_bit(i) : 0;
            if (read_instruction(scan, visit, value, shared) && value->type == IR_REFERENCE &&
                !is_shared[value->id])
                changed = is_shared[value->id] = true;
        }
    }
}

static void read_method(struct scan *scan, struct visit visit)
{
    struct method *method = visit.method;
    /* The library's version of a JDK method says what that does with a shared argument. */
    const struct body *body = NULL;
    if (!is_jdk_method(method) || (visit.shared && method->in_library))
        body = lift_method(scan->loader, method);
    if (body && body->function)
        read_function(scan, visit, body->function);
    else if (is_jdk_method(method))
        read_jdk_call(scan, visit);
    else
        give_up(scan, "calls", method->owner, method->member);
}

const struct effects *initialiser_effects(struct arena *arena, struct loader *loader,
                                          struct class *class)
{
    struct scan scan = {arena, loader, .effects = ARENA_NEW(arena, struct effects)};
    add_initialisers(&scan, class, NULL);
    for (uint32_t next = 0; next < scan.visits.count;) {
        while (next < scan.visits.count)
            read_method(&scan, scan.visits.items[next++]);
        VEC_EACH (made, scan.made)
            add_callbacks(&scan, made);
    }
    return scan.effects;
}
