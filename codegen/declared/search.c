/* Keeps the steps of a search, and links the calls and methods that both its directions cross. */
#include "codegen/declared/search.h"

#include "classfile/names.h"
#include "codegen/classes/descriptor.h"
#include "codegen/declared/containers.h"
#include "support/text.h"

enum {
    DEEPEST_CALL = 4,     /* the way back is remembered out of so many calls */
    RECEIVER_STEPS = 500, /* for one call's receiver; in a library, that may come from anywhere */
};

/* ---- Steps ---- */

/* One input is enough to report a function for, so trails count as one whichever theirs is. */
static struct trail key_of(struct trail trail)
{
    static const char any[] = "";
    trail.input = trail.input ? any : NULL;
    return trail;
}

void search_follow(struct search *search, struct step step)
{
    if (step.use.value->type != IR_REFERENCE || step.use.value->op == IR_CONSTANT)
        return;
    struct trail trail = search->trail;
    struct member_index index = search->uses->index;
    const char *host = uses_host_of(step.use.method)->name;
    if (search->fields && !trail.input && index.is_checked(index.context, host))
        trail.input = host;
    step.trail = key_of(trail);
    if (!map_add(search->arena, &search->seen, &step, sizeof step))
        return;
    step.trail = trail;
    VEC_PUSH(search->arena, search->steps, step);
}

void search_follow_operand(struct search *search, struct step step, uint32_t operand,
                           bool is_container)
{
    if (operand >= step.use.value->operands.count)
        return;
    step.use.value = ir_operand(step.use.value, operand);
    step.goal = (struct goal){.is_container = is_container};
    search_follow(search, step);
}

static void count_class(struct origins *found, struct class *class)
{
    found->first = found->first ? found->first : class;
    found->has_several |= class && class != found->first;
}

void search_note(struct search *search, struct class *class)
{
    struct origin key = {class, key_of(search->trail)};
    if (map_add(search->arena, &search->noted, &key, sizeof key))
        VEC_PUSH(search->arena, search->found.classes, (struct origin){class, search->trail});
    count_class(&search->found, class);
}

/* NULL if the field is to be followed as a part of this search: it is too deep, or leads to itself.
 * One that was too deep stays so, or each field of a large circle would search all the others. */
static const struct origins *answer_for(struct search *search, const struct field *field,
                                        bool is_container)
{
    struct arena *lasting = search->uses->arena;
    const void *key[] = {field, search->wanted, search->trail.cast, is_container ? field : NULL};
    void **slot = map_slot(lasting, search->fields, (const void *)key, sizeof key);
    if (*slot)
        return *slot == search->fields ? NULL : *slot;
    if (search->steps_left == 0)
        return NULL;
    *slot = search->fields;
    if (search->field_depth == FIELD_DEPTH)
        return NULL;
    struct search inner = {search->uses,
                           search->arena + 1,
                           search->wanted,
                           search->fields,
                           .field_depth = search->field_depth + 1,
                           .steps_left = search->steps_left,
                           .trail = {.cast = search->trail.cast}};
    origins_follow_stores(&inner, field, is_container);
    struct origins origins = search_finish(&inner, lasting);
    search->steps_left = inner.steps_left;
    return *slot = arena_copy(lasting, &origins, sizeof origins);
}

void search_follow_field(struct search *search, const struct field *field, bool is_container,
                         bool is_doubtful)
{
    const struct origins *answer = search->fields ? answer_for(search, field, is_container) : NULL;
    if (!answer) {
        search->trail.is_doubtful |= is_doubtful && search->fields;
        origins_follow_stores(search, field, is_container);
        return;
    }
    /* If the field is always of one class, it does not matter whose it is. */
    search->trail.is_doubtful |= is_doubtful && (answer->has_several || answer->is_incomplete);
    VEC_PUSH(search->arena, search->found.fields, (struct field_origins){answer, search->trail});
    count_class(&search->found, answer->first);
    search->found.has_several |= answer->has_several;
    search->found.is_incomplete |= answer->is_incomplete;
}

static void note_loss(struct arena *arena, struct origins *origins, struct trail trail)
{
    origins->is_incomplete = true;
    if (trail.input)
        VEC_PUSH(arena, origins->lost_in, trail.input);
}

struct origins search_finish(struct search *search, struct arena *arena)
{
    struct origins origins = {.is_incomplete = search->found.is_incomplete};
    VEC_EACH (step, search->steps) {
        search->trail = step.trail;
        search->found.is_incomplete = search->steps_left == 0;
        if (search->steps_left > 0) {
            search->steps_left--;
            (step.goal.is_forward ? destinations_take_step : origins_take_step)(search, step);
        }
        if (search->found.is_incomplete)
            note_loss(arena, &origins, step.trail);
    }
    for (uint32_t i = 0; search->has_nesting && i < search->element_holders.count; i++)
        VEC_PUSH(search->arena, search->holders, search->element_holders.items[i]);
    VEC_EACH (holder, search->holders) {
        if (!map_get(&search->containers, &holder.use, sizeof holder.use))
            note_loss(arena, &origins, holder.trail);
    }
    VEC_EACH (origin, search->found.classes)
        VEC_PUSH(arena, origins.classes, origin);
    VEC_EACH (field, search->found.fields)
        VEC_PUSH(arena, origins.fields, field);
    origins.first = search->found.first;
    origins.has_several = search->found.has_several;
    arena_release(search->arena);
    return origins;
}

struct origins search_operand(struct search *search, struct step step, uint32_t operand,
                              struct class *wanted)
{
    uint32_t steps = search->steps_left < RECEIVER_STEPS ? search->steps_left : RECEIVER_STEPS;
    if (search->depth + 1 == SEARCH_DEPTH || steps == 0)
        return (struct origins){.is_incomplete = true};
    struct search inner = {search->uses, search->arena + 1, wanted, .depth = search->depth + 1,
                           .steps_left = steps};
    search_follow_operand(&inner, step, operand, false);
    struct origins origins = search_finish(&inner, search->arena);
    search->steps_left -= steps - inner.steps_left;
    return origins;
}

const struct frame *search_enter(struct search *search, struct step call)
{
    uint32_t depth = 0;
    for (const struct frame *outer = call.frame; outer; outer = outer->caller)
        depth++;
    if (depth == DEEPEST_CALL)
        return NULL;
    struct frame frame = {call.use, call.frame};
    void **slot = map_slot(search->arena, &search->frames, &frame, sizeof frame);
    if (!*slot)
        *slot = arena_copy(search->arena, &frame, sizeof frame);
    return *slot;
}

/* ---- Types ---- */

static const char *name_of_type(struct arena *arena, struct use use)
{
    const struct ir_value *value = use.value;
    switch (value->op) {
    case IR_TEXT:
    case IR_UNKNOWN_TEXT: return "java/lang/String";
    case IR_CLASS:
    case IR_CLASS_OF: return "java/lang/Class";
    case IR_GET_FIELD: return descriptor_class_name(arena, value->field->member->descriptor);
    case IR_INVOKE:
    case IR_DISPATCH:
        return descriptor_class_name(
            arena, descriptor_signature(arena, value->method->member->descriptor).result);
    case IR_PARAMETER: {
        const struct member *member = use.method->member;
        uint32_t index = value->index - !(member->access & ACC_STATIC);
        struct signature signature = descriptor_signature(arena, member->descriptor);
        return descriptor_class_name(arena, signature.parameters.items[index]);
    }
    default: return NULL;
    }
}

static struct class *declared_type(struct search *search, struct use use)
{
    const struct ir_value *value = use.value;
    if (value->op == IR_NEW || value->op == IR_NEW_ARRAY || value->op == IR_CAST)
        return value->class;
    if (value->op == IR_PARAMETER && value->index == 0 &&
        !(use.method->member->access & ACC_STATIC))
        return use.method->owner;
    const char *name = name_of_type(search->arena, use);
    return class_named(&search->uses->loader, NULL, name ? name : "java/lang/Object");
}

struct class *search_type_of(struct search *search, struct use use)
{
    struct class *element =
        use.value->op == IR_GET_ELEMENT
            ? declared_type(search, (struct use){use.method, ir_operand(use.value, 0)})->element
            : NULL;
    return element ? element : declared_type(search, use);
}

struct class *search_parameter_type(struct search *search, const struct ir_value *call,
                                    uint32_t operand)
{
    struct signature signature =
        descriptor_signature(search->arena, call->method->member->descriptor);
    uint32_t first = call->operands.count - signature.parameters.count;
    const char *name =
        operand < first
            ? NULL
            : descriptor_class_name(search->arena, signature.parameters.items[operand - first]);
    return name ? class_named(&search->uses->loader, NULL, name) : NULL;
}

struct class *search_callback_type(struct search *search, const struct ir_value *call,
                                   uint32_t operand)
{
    struct class *type = search_parameter_type(search, call, operand);
    return type && container_is_function(type) ? type : NULL;
}

bool search_lacks_supertype(struct search *search, struct class *type)
{
    class_vector supertypes = uses_supertypes_of(search->uses, type);
    VEC_EACH (supertype, supertypes) {
        if (supertype->refusal && !supertype->in_jdk)
            return true;
    }
    return false;
}

bool search_may_want(struct search *search, struct class *type)
{
    struct uses *uses = search->uses;
    enum answer answer = class_is_subtype(&uses->loader, type, search->wanted);
    if (answer == ANSWER_YES || class_is_subtype(&uses->loader, search->wanted, type) == ANSWER_YES)
        return true;
    return answer == ANSWER_UNKNOWN && (search_lacks_supertype(search, type) ||
                                        container_types_are_alike(uses, type, search->wanted));
}

/* ---- Calls ---- */

/* A method that a class of the program inherits from the JDK is only known to be missing. */
static bool is_of_platform(const struct method *method)
{
    return method->owner->in_jdk || method->in_library ||
           text_starts_with(method->owner->name, "bc2cl/") ||
           (method->refusal && !method->refusal->is_of_bad_class);
}

static void add_target(struct search *search, struct targets *targets, struct method *method)
{
    if (is_of_platform(method))
        targets->has_jdk = true;
    else if (uses_code_of(search->uses, method))
        VEC_PUSH(search->arena, targets->methods, method);
    else
        targets->is_incomplete = true;
}

static bool depends_on_receiver(struct uses *uses, struct method *named)
{
    if (named->owner->in_jdk)
        return container_is_function(named->owner);
    if (named->member->access & ACC_ABSTRACT)
        return true;
    class_vector family = uses_family_of(uses, named->owner);
    VEC_EACH (relative, family) {
        if (class_select_method(&uses->loader, relative, named) != named)
            return true;
    }
    return false;
}

struct targets search_targets(struct search *search, struct step call)
{
    struct method *named = call.use.value->method;
    struct targets targets = {0};
    if (call.use.value->op == IR_INVOKE || !depends_on_receiver(search->uses, named)) {
        add_target(search, &targets, named);
        return targets;
    }
    struct origins receivers = search_operand(search, call, 0, named->owner);
    targets.is_incomplete = receivers.is_incomplete;
    VEC_EACH (receiver, receivers.classes)
        add_target(search, &targets,
                   class_select_method(&search->uses->loader, receiver.class, named));
    if (receivers.is_incomplete && receivers.classes.count == 0)
        add_target(search, &targets, named);
    return targets;
}

/* The JDK calls an object of the program's through an interface for functions. */
static bool may_be_called_by_jdk(struct uses *uses, const struct method *method)
{
    class_vector supertypes = uses_supertypes_of(uses, method->owner);
    VEC_EACH (supertype, supertypes) {
        if (method->member->access & ACC_BRIDGE && container_is_function(supertype))
            return true;
    }
    return false;
}

static bool may_run(struct search *search, struct use call, const struct method *method)
{
    struct method *named = call.value->method;
    if (named == method)
        return true;
    struct origins receivers = search_operand(search, (struct step){.use = call}, 0, named->owner);
    VEC_EACH (receiver, receivers.classes) {
        if (class_select_method(&search->uses->loader, receiver.class, named) == method)
            return true;
    }
    return receivers.is_incomplete;
}

use_list search_callers(struct search *search, struct method *method)
{
    bool *is_incomplete = &search->found.is_incomplete;
    use_list calls = uses_of_method(search->uses, search->arena, method, is_incomplete);
    use_list callers = {0};
    VEC_EACH (call, calls) {
        if (may_run(search, call, method))
            VEC_PUSH(search->arena, callers, call);
    }
    *is_incomplete |= may_be_called_by_jdk(search->uses, method);
    return callers;
}
