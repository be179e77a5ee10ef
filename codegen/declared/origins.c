/* Follows a reference backwards through the lifted program, to the places that make it:
 *
 *     a phi               to its operands
 *     a cast              to its operand, for the classes that it lets through
 *     a parameter         to the arguments of the method's calls
 *     a call's result     to what the callee returns, and from its parameters back to that call
 *     a field             to every value that is stored in that field, of any object
 *     an element          to where its array is made, and from there forwards to what is stored
 *
 * A collection counts as an array, and what a method of the JDK gives as an element of its
 * operands. A callback among those stands for what it returns. Containers within each other
 * count as one. */
#include "codegen/classes/lambdas.h"
#include "codegen/declared/containers.h"
#include "codegen/declared/search.h"
#include "support/text.h"

/* ---- Classes ---- */

static bool is_wanted(struct search *search, struct class *class)
{
    return class_is_subtype(&search->uses->loader, class, search->wanted) == ANSWER_YES;
}

static bool is_stopped_by_cast(struct search *search, struct class *class)
{
    struct class *cast = search->trail.cast;
    return cast && class_is_subtype(&search->uses->loader, class, cast) != ANSWER_YES &&
           !search_lacks_supertype(search, class);
}

/* Among the elements of a container, any class may turn up. Elsewhere only a cast lets one of
 * another type get here, so one that may be wanted is. */
static void note_origin(struct search *search, struct class *class, bool is_element)
{
    if ((!search_may_want(search, class) && !class->in_jdk) || is_stopped_by_cast(search, class))
        return;
    if (!is_wanted(search, class) && (is_element || search_lacks_supertype(search, class)))
        search->found.is_incomplete = true;
    else
        search_note(search, class);
}

/* A cast to a class of the JDK's would decide nothing, as their supertypes are not read. */
static void pass_cast(struct search *search, struct class *type)
{
    struct class *known = search->trail.cast ? search->trail.cast : search->wanted;
    if (type->file && !type->in_jdk &&
        class_is_subtype(&search->uses->loader, known, type) != ANSWER_YES)
        search->trail.cast = type;
}

/* A variable of such a type needs no search. */
static bool is_exact(struct search *search, struct class *type)
{
    return type->file && !type->in_jdk && !(type->file->access & (ACC_ABSTRACT | ACC_INTERFACE)) &&
           uses_family_of(search->uses, type).count == 1;
}

/* ---- Where the way backwards ends ---- */

static void find_stores(struct search *search, struct step container)
{
    if (!container.goal.is_container)
        return;
    container.goal.is_forward = true;
    container.goal.is_element =
        text_equal(search_type_of(search, container.use)->name, "java/lang/Object") &&
        container.use.value->op != IR_PARAMETER;
    search_follow(search, container);
}

static void give_up(struct search *search, struct step step)
{
    search->found.is_incomplete = true;
    find_stores(search, step);
}

/* The object may be a container on the way, or an element in its own right. */
static void meet_container(struct search *search, struct step step, struct class *type)
{
    search->found.is_incomplete |= search_may_want(search, type) && !type->element;
    find_stores(search, step);
}

static void follow_returns(struct search *search, struct step call, struct method *method)
{
    const struct ir_function *function = uses_code_of(search->uses, method);
    search->found.is_incomplete |= !function;
    if (!function)
        return;
    const struct frame *frame = search_enter(search, call);
    VEC_EACH (block, function->blocks) {
        if (block->last->op == IR_RETURN)
            search_follow_operand(search, (struct step){{method, block->last}, .frame = frame}, 0,
                                  call.goal.is_container);
    }
}

static void meet_new(struct search *search, struct step step, struct class *class)
{
    if (step.goal.is_container && (class->in_jdk || class->element_type)) {
        meet_container(search, step, class);
        return;
    }
    note_origin(search, class, step.goal.is_container);
    if (!step.goal.is_container || !container_may_give_objects(search->uses, class) ||
        is_wanted(search, class))
        return;
    if (class->lambda_method)
        follow_returns(search, step, class->lambda_method);
    else
        give_up(search, step);
}

/* ---- Parameters ---- */

static void find_calls_of_lambda(struct search *search, struct step parameter)
{
    struct method *method = parameter.use.method;
    struct goal goal = {method, parameter.use.value->index, parameter.goal.is_container,
                        .is_forward = true};
    use_list lambdas = uses_of_lambdas(search->uses, method->lambda->host);
    VEC_EACH (made, lambdas) {
        if (made.value->class == method->owner)
            search_follow(search, (struct step){made, .goal = goal});
    }
}

static void follow_parameter(struct search *search, struct step step)
{
    uint32_t index = step.use.value->index;
    bool is_container = step.goal.is_container;
    if (step.frame && step.frame->call.value->op != IR_NEW) {
        struct step call = {step.frame->call, .frame = step.frame->caller};
        search_follow_operand(search, call, index, is_container);
    } else if (step.use.method->lambda) {
        find_calls_of_lambda(search, step);
    } else {
        use_list calls = search_callers(search, step.use.method);
        VEC_EACH (call, calls)
            search_follow_operand(search, (struct step){.use = call}, index, is_container);
        if (calls.count == 0)
            give_up(search, step);
    }
}

/* ---- Results ---- */

void origins_follow_given(struct search *search, struct step call, uint32_t operand)
{
    struct uses *uses = search->uses;
    struct class *type = search_callback_type(search, call.use.value, operand);
    if (!type || container_is_function(call.use.value->method->owner)) {
        search_follow_operand(search, call, operand, true);
        return;
    }
    if (!container_may_give_objects(uses, type))
        return;
    struct origins callbacks = search_operand(search, call, operand, type);
    search->found.is_incomplete |= callbacks.is_incomplete;
    VEC_EACH (callback, callbacks.classes) {
        struct method *method = callback.class->lambda_method;
        search->found.is_incomplete |= !method;
        if (!method)
            continue;
        struct use made = uses_of_lambdas(uses, method->lambda->host)
                              .items[uses_index_of_lambda(uses, callback.class)];
        follow_returns(search, (struct step){made, .goal = {.is_container = true}}, method);
    }
}

static void follow_jdk_result(struct search *search, struct step call, struct class *type)
{
    const struct ir_value *value = call.use.value;
    if (!container_call_is_transparent(search->uses, value)) {
        give_up(search, call);
        return;
    }
    /* An element has the type Object, and a function such as andThen() gives counts as its parts.
     * Anything else is of a class that the JDK has chosen. */
    bool is_of_operands =
        value->operands.count > 0 &&
        (text_equal(type->name, "java/lang/Object") || container_is_function(value->method->owner));
    if (is_of_operands)
        find_stores(search, call);
    else if (call.goal.is_container)
        meet_container(search, call, type);
    else
        give_up(search, call);
    uint32_t count = container_call_looks_up(value) ? 1 : value->operands.count;
    for (uint32_t i = 0; i < count && (is_of_operands || call.goal.is_container); i++)
        origins_follow_given(search, call, i);
}

static void follow_result(struct search *search, struct step call, struct class *type)
{
    const struct ir_value *value = call.use.value;
    if (container_call_gives_operand(value)) {
        bool copies = call.goal.is_container && value->method->owner->in_jdk &&
                      method_is_constructor(value->method);
        search_follow_operand(search, call, 0, call.goal.is_container);
        for (uint32_t i = 1; copies && i < value->operands.count; i++)
            origins_follow_given(search, call, i);
        return;
    }
    struct targets targets = search_targets(search, call);
    VEC_EACH (method, targets.methods)
        follow_returns(search, call, method);
    if (targets.has_jdk)
        follow_jdk_result(search, call, type);
    if (targets.is_incomplete)
        give_up(search, call);
}

/* ---- Fields ---- */

static use_list accesses_of(struct search *search, const struct field *field)
{
    bool is_read = !field->owner->in_jdk && !field->in_library && !field->refusal;
    return is_read ? uses_of_field(search->uses, field) : (use_list){0};
}

/* Whatever is stored into a field is meant for its only reader, unless that is a getter. */
static bool may_be_of_other_object(struct search *search, struct step read)
{
    const struct field *field = read.use.value->field;
    if (field_is_static(field))
        return false;
    use_list accesses = accesses_of(search, field);
    VEC_EACH (access, accesses) {
        if (access.value->op == IR_GET_FIELD && access.value != read.use.value)
            return true;
    }
    return read.frame != NULL;
}

void origins_follow_stores(struct search *search, const struct field *field, bool is_container)
{
    use_list accesses = accesses_of(search, field);
    bool is_set = false;
    VEC_EACH (access, accesses) {
        if (access.value->op == IR_GET_FIELD)
            continue;
        is_set |= ir_operand(access.value, 1)->op != IR_CONSTANT;
        search_follow_operand(search, (struct step){.use = access}, 1, is_container);
    }
    /* A field that no code gives an object is set by reflection. */
    search->found.is_incomplete |= !is_set;
    VEC_EACH (access, accesses) {
        if (!is_set && access.value->op == IR_GET_FIELD)
            find_stores(search, (struct step){access, .goal = {.is_container = is_container}});
    }
}

/* ---- A step ---- */

void origins_take_step(struct search *search, struct step step)
{
    const struct ir_value *value = step.use.value;
    bool is_container = step.goal.is_container;
    struct class *type = search_type_of(search, step.use);
    bool has_elements = is_container && container_may_give_objects(search->uses, type);
    if (is_container && !has_elements && !search_may_want(search, type))
        return;
    if (!has_elements && is_exact(search, type)) {
        note_origin(search, type, is_container);
        return;
    }
    if (value->op == IR_CAST && !has_elements)
        pass_cast(search, type);
    switch (value->op) {
    case IR_NEW:
    case IR_NEW_ARRAY: meet_new(search, step, type); break;
    case IR_PARAMETER: follow_parameter(search, step); break;
    case IR_INVOKE:
    case IR_DISPATCH: follow_result(search, step, type); break;
    case IR_GET_FIELD:
        search_follow_field(search, value->field, is_container,
                            may_be_of_other_object(search, step));
        break;
    case IR_GET_ELEMENT: search_follow_operand(search, step, 0, true); break;
    case IR_CAST:
    case IR_WITH_FIELD: search_follow_operand(search, step, 0, is_container); break;
    case IR_PHI:
    case IR_SELECT:
        for (uint32_t i = 0; i < value->operands.count; i++)
            search_follow_operand(search, step, i, is_container);
        break;
    default: give_up(search, step); break;
    }
}
