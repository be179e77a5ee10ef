/* Follows a reference forwards, through variables, fields, calls and results: a container to the
 * places that store into it, and a lambda to those that call it. The search turns round there, and
 * follows what is stored or passed. */
#include "codegen/declared/containers.h"
#include "codegen/declared/search.h"
#include "support/text.h"

/* In the functions below, `user` is an instruction whose operand is the value that is followed. */

static void follow_into(struct search *search, struct step user, struct method *method,
                        uint32_t index, const struct frame *frame)
{
    const struct ir_function *function = uses_code_of(search->uses, method);
    if (function && index < function->parameters.count)
        search_follow(
            search,
            (struct step){{method, function->parameters.items[index]}, frame, .goal = user.goal});
}

static void follow_other_operands(struct search *search, struct step user, uint32_t operand)
{
    for (uint32_t i = 0; i < user.use.value->operands.count; i++) {
        if (i != operand)
            origins_follow_given(search, user, i);
    }
}

static bool takes_any_object(struct search *search, const struct ir_value *call, uint32_t operand)
{
    const struct class *type = search_parameter_type(search, call, operand);
    return type && text_equal(type->name, "java/lang/Object");
}

static void lose_track(struct search *search, struct step user)
{
    search->found.is_incomplete |= !user.goal.is_element;
}

/* ---- Lambdas ---- */

static void follow_argument(struct search *search, struct step call)
{
    search_follow_operand(search, call, call.goal.parameter, call.goal.is_container);
}

static bool is_argument_of_interest(struct search *search, struct step call)
{
    if (call.goal.parameter >= call.use.value->operands.count)
        return false;
    struct use argument = {call.use.method, ir_operand(call.use.value, call.goal.parameter)};
    struct class *type = search_type_of(search, argument);
    return search_may_want(search, type) ||
           (call.goal.is_container && container_may_give_objects(search->uses, type));
}

/* Once a lambda is in a container, each call of its interface is asked for its receivers. That
 * misses the calls that the JDK makes. */
static void store_lambda(struct search *search, struct goal goal)
{
    search->found.is_incomplete = true;
    use_list calls =
        uses_of_method(search->uses, search->arena, goal.lambda, &search->found.is_incomplete);
    VEC_EACH (use, calls) {
        struct step call = {use, .goal = goal};
        if (!is_argument_of_interest(search, call))
            continue;
        struct origins receivers = search_operand(search, call, 0, use.value->method->owner);
        VEC_EACH (receiver, receivers.classes) {
            if (receiver.class == goal.lambda->owner)
                follow_argument(search, call);
        }
    }
}

static void call_lambda(struct search *search, struct step call)
{
    struct method *method =
        class_select_method(&search->uses->loader, call.goal.lambda->owner, call.use.value->method);
    if (method->lambda)
        follow_argument(search, call);
    else if (uses_code_of(search->uses, method))
        follow_into(search, call, method, 0, search_enter(search, call));
    else if (!text_equal(method->owner->name, "java/lang/Object"))
        lose_track(search, call);
}

/* A method such as forEach() calls the lambda with the elements of its other operands. */
static void give_lambda_to_jdk(struct search *search, struct step call, uint32_t operand)
{
    if (takes_any_object(search, call.use.value, operand))
        store_lambda(search, call.goal);
    else if (call.use.value->op == IR_DISPATCH &&
             container_may_be(search->uses, call.use.value->method->owner))
        follow_other_operands(search, call, operand);
    else
        lose_track(search, call);
}

/* ---- Containers ---- */

static struct use operand_of(struct step user, uint32_t operand)
{
    return (struct use){user.use.method, ir_operand(user.use.value, operand)};
}

/* The elements get to that value, which matters if any turn out to be containers. */
static void share_elements(struct search *search, struct use holder)
{
    VEC_PUSH(search->arena, search->element_holders, (struct step){holder, .trail = search->trail});
}

static void store_container(struct search *search, struct step user)
{
    if (user.goal.is_element)
        share_elements(search, operand_of(user, 0));
    else
        VEC_PUSH(search->arena, search->holders,
                 (struct step){operand_of(user, 0), .trail = search->trail});
}

static struct use destination_of_copy(struct step call)
{
    for (uint32_t i = 0; i < call.use.value->operands.count; i++) {
        if (container_call_fills(call.use.value, i))
            return operand_of(call, i);
    }
    return call.use;
}

static void follow_element(struct search *search, struct step element)
{
    element.goal.is_element = true;
    search_follow(search, element);
}

/* The elements may be containers, which a lambda that is called with them may fill. */
static void follow_into_lambdas(struct search *search, struct step call, uint32_t operand)
{
    struct class *type = search_callback_type(search, call.use.value, operand);
    if (!type)
        return;
    struct origins functions = search_operand(search, call, operand, type);
    call.goal.is_element = true;
    VEC_EACH (function, functions.classes) {
        struct method *method = function.class->lambda_method;
        const struct ir_function *code = method ? uses_code_of(search->uses, method) : NULL;
        for (uint32_t i = 1; code && i < code->parameters.count; i++)
            follow_into(search, call, method, i, NULL);
        functions.is_incomplete |= !code;
    }
    if (functions.is_incomplete)
        share_elements(search, operand_of(call, operand));
}

static void give_container_to_jdk(struct search *search, struct step call, uint32_t operand)
{
    const struct ir_value *value = call.use.value;
    bool is_kept = takes_any_object(search, value, operand);
    if (container_call_fills(value, operand) || search_callback_type(search, value, operand))
        follow_other_operands(search, call, operand);
    /* A constructor copies a collection, but keeps an Object. */
    if (container_call_copies(value) || (method_is_constructor(value->method) && !is_kept)) {
        share_elements(search, destination_of_copy(call));
        return;
    }
    search->has_nesting |= is_kept && !call.goal.is_element &&
                           container_may_be(search->uses, value->method->owner) &&
                           value->type == IR_REFERENCE;
    if (operand > 0 && container_call_fills(value, 0))
        store_container(search, call);
    for (uint32_t i = 0; i < value->operands.count; i++)
        follow_into_lambdas(search, call, i);
    /* The result may be a view, such as an iterator, or an element. */
    if (text_ends_with(value->method->member->descriptor, ")Ljava/lang/Object;"))
        follow_element(search, call);
    else
        search_follow(search, call);
}

/* ---- Both ---- */

static void pass(struct search *search, struct step call, uint32_t operand)
{
    if (operand == 0 && container_call_gives_operand(call.use.value)) {
        search_follow(search, call);
        return;
    }
    if (operand == 0 && call.goal.lambda && call.use.value->op == IR_DISPATCH) {
        call_lambda(search, call);
        return;
    }
    struct targets targets = search_targets(search, call);
    VEC_EACH (method, targets.methods)
        follow_into(search, call, method, operand, search_enter(search, call));
    if (targets.has_jdk)
        (call.goal.lambda ? give_lambda_to_jdk : give_container_to_jdk)(search, call, operand);
    if (targets.is_incomplete)
        lose_track(search, call);
}

static void give_back(struct search *search, struct step user)
{
    const struct frame *frame = user.frame;
    if (frame) {
        /* What a lambda gives to the JDK is followed from the container that gets it. */
        if (frame->call.value->op != IR_NEW)
            search_follow(search, (struct step){frame->call, frame->caller, .goal = user.goal});
    } else if (user.use.method->lambda) {
        lose_track(search, user);
    } else {
        use_list calls = search_callers(search, user.use.method);
        VEC_EACH (call, calls)
            search_follow(search, (struct step){call, .goal = user.goal});
    }
}

static void store_in_field(struct search *search, struct step user)
{
    use_list accesses = uses_of_field(search->uses, user.use.value->field);
    VEC_EACH (access, accesses) {
        if (access.value->op == IR_GET_FIELD)
            search_follow(search, (struct step){access, .goal = user.goal});
    }
}

static void store_in_array(struct search *search, struct step user, uint32_t operand)
{
    if (operand == 0)
        search_follow_operand(search, user, 2, true);
    else if (user.goal.lambda)
        store_lambda(search, user.goal);
    else
        store_container(search, user);
}

static void follow_user(struct search *search, struct step user, uint32_t operand)
{
    switch (user.use.value->op) {
    case IR_PHI:
    case IR_SELECT:
    case IR_CAST: search_follow(search, user); break;
    case IR_GET_ELEMENT: follow_element(search, user); break;
    case IR_PUT_ELEMENT: store_in_array(search, user, operand); break;
    case IR_PUT_FIELD:
    case IR_WITH_FIELD:
        if (operand == 1)
            store_in_field(search, user);
        else
            search_follow(search, user);
        break;
    case IR_INVOKE:
    case IR_DISPATCH: pass(search, user, operand); break;
    case IR_RETURN: give_back(search, user); break;
    default: break;
    }
}

void destinations_take_step(struct search *search, struct step step)
{
    if (!step.goal.lambda) {
        struct class *type = search_type_of(search, step.use);
        if (!container_may_be(search->uses, type))
            return;
        if (step.goal.is_element && !text_equal(type->name, "java/lang/Object")) {
            step.goal.is_element = false;
            search->has_nesting |= !text_equal(type->name, "java/util/Map$Entry");
            /* Nested arrays count as one, which is wrong if the inner one is what is wanted. */
            search->found.is_incomplete |= type->element && search_may_want(search, type);
        }
        map_add(search->arena, &search->containers, &step.use, sizeof step.use);
    }
    const struct ir_function *function = uses_code_of(search->uses, step.use.method);
    IR_EACH_IN_FUNCTION (user, function) {
        for (uint32_t i = 0; i < user->operands.count; i++) {
            if (ir_operand(user, i) == step.use.value)
                follow_user(search,
                            (struct step){{step.use.method, user}, step.frame, .goal = step.goal},
                            i);
        }
    }
}
