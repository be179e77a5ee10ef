/* Makes construction a flow of values, so that an immutable object needs no memory:
 *
 *     p = new Point                     p0 = new Point
 *     invoke <init> p, x         =>     p1 = invoke <init> p0, x
 *     use p                             use p1
 *
 * and within the constructor, each put_field on `this` becomes a with_field that gives the next
 * `this`. For an object that does end up in memory, all these versions are the same reference. */
#include "codegen/ir/variables.h"
#include "codegen/lift/lifter.h"
#include "codegen/passes/simplify.h"

static bool is_constructor_call(const struct ir_value *value)
{
    return value->op == IR_INVOKE && method_is_constructor(value->method);
}

static bool keeps_object_private(const struct ir_value *user, uint32_t operand)
{
    return operand == 0 &&
           (user->op == IR_GET_FIELD || user->op == IR_PUT_FIELD || user->op == IR_RETURN ||
            user->op == IR_IS_NULL || is_constructor_call(user));
}

static bool leaks(const struct ir_function *function, const struct ir_value *object)
{
    IR_EACH_IN_FUNCTION (user, function) {
        for (uint32_t i = 0; i < user->operands.count; i++) {
            if (user->operands.items[i] == object && !keeps_object_private(user, i))
                return true;
        }
    }
    return false;
}

/* Once constructions are threaded, only a constructor has any use for what `new` gave. */
static void check_constructed(struct lifter *lifter)
{
    IR_EACH_IN_FUNCTION (user, lifter->out.function) {
        for (uint32_t i = 0; i < user->operands.count; i++) {
            if (user->operands.items[i]->op == IR_NEW && user->operands.items[i]->class->file &&
                user->op != IR_IS_NULL && !(i == 0 && is_constructor_call(user)))
                lifter_reject(lifter, "an object is used before its constructor has run");
        }
    }
}

static void thread_updates(struct lifter *lifter, struct body *body)
{
    struct ir_function *function = lifter->out.function;
    const struct ir_value *self =
        method_is_constructor(lifter->method) ? function->parameters.items[0] : NULL;
    body->leaks_this = self && leaks(function, self);

    uint32_t *numbers = ARENA_ARRAY(lifter->arena, uint32_t, function->value_count);
    struct update {
        struct ir_value *value;
        uint32_t variable;
    };
    VEC(struct update) updates = {0};
    IR_EACH_IN_FUNCTION (value, function) {
        bool sets_own_field = self && value->op == IR_PUT_FIELD && value->operands.items[0] == self;
        if (!sets_own_field && !is_constructor_call(value))
            continue;
        const struct ir_value *object = ir_operand(value, 0);
        if (object->op != IR_NEW && object != self)
            lifter_reject(lifter, "a constructor is called on something other than a new object");
        if (sets_own_field) {
            value->op = IR_WITH_FIELD;
            value->type = IR_REFERENCE;
        }
        if (!numbers[object->id])
            numbers[object->id] = ir_new_variable(function) + 1;
        VEC_PUSH(lifter->arena, updates, (struct update){value, numbers[object->id] - 1});
        value->name = object->name;
    }
    if (updates.count == 0 || lifter->malformed)
        return;
    ir_route_through_variables(function, numbers);
    VEC_EACH (update, updates) {
        struct ir_builder builder = ir_build_after(function, update.value);
        ir_set(&builder, update.variable, update.value);
    }
    ir_promote_variables(function);
    simplify_function(function);
}

void thread_constructions(struct lifter *lifter, struct body *body)
{
    thread_updates(lifter, body);
    if (!lifter->method->is_per_class)
        check_constructed(lifter);
}
