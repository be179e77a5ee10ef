/* Lifting a method: find where its blocks start, then interpret each block that control can reach,
 * once, on a stack of SSA values. */
#include "codegen/ir/validate.h"
#include "codegen/ir/variables.h"
#include "codegen/lift/lifter.h"
#include "codegen/passes/simplify.h"

/* A leaf of the library that is larger than this reads better as a function. */
enum { LARGEST_INLINED_LEAF = 6 };

static const struct source_position *position_at(const struct lifter *lifter, uint32_t line)
{
    const struct method *method = lifter->method;
    const struct source_position *last = lifter->out.position;
    /* The user has no source for these, so what happens in them is laid at their caller's door. */
    if (method->in_library || method->owner->in_jdk || !method->file)
        return NULL;
    if (last && last->line == line)
        return last;
    struct source_position position = {method->owner->name, method->member->name,
                                       method->file->source_file, line};
    return arena_copy(lifter->arena, &position, sizeof position);
}

static void mark_leader(struct lifter *lifter, uint32_t index)
{
    if (index < lifter->code.count && !lifter->leaders[index])
        lifter->leaders[index] = ARENA_NEW(lifter->arena, struct leader);
}

static void find_leaders(struct lifter *lifter)
{
    lifter->leaders = ARENA_ARRAY(lifter->arena, struct leader *, lifter->code.count);
    mark_leader(lifter, 0);
    for (uint32_t i = 0; i < lifter->code.range_count; i++)
        mark_leader(lifter, lifter->code.ranges[i].handler);
    for (uint32_t i = 0; i < lifter->code.count; i++) {
        const struct instruction *instruction = &lifter->code.instructions[i];
        enum opcode opcode = instruction->opcode;
        if (opcode_is_branch(opcode) || opcode == OP_GOTO || opcode == OP_JSR ||
            opcode == OP_LOOKUPSWITCH) {
            mark_leader(lifter, instruction->target);
            mark_leader(lifter, i + 1);
        }
        for (uint32_t k = 0; k < instruction->case_count; k++)
            mark_leader(lifter, instruction->cases[k].target);
        if (opcode >= OP_ISTORE && opcode <= OP_ASTORE && instruction->slot == 0)
            lifter->receiver = NULL;
        lifter->has_subroutines |= opcode == OP_JSR;
    }
}

static void lift_block(struct lifter *lifter, uint32_t leader)
{
    lifter_enter(lifter, leader);
    for (lifter->at = leader; !lifter->malformed; lifter->at++) {
        if (lifter->at != leader && lifter->leaders[lifter->at]) {
            ir_jump(&lifter->out, lifter_leave_for(lifter, lifter->at));
            return;
        }
        const struct instruction *instruction = &lifter->code.instructions[lifter->at];
        lifter->out.position = position_at(lifter, instruction->line);
        if (lift_jump(lifter, instruction))
            return;
        if (!lift_arithmetic(lifter, instruction))
            lift_object_instruction(lifter, instruction);
        if (lifter->stack.count > lifter->method->member->code->max_stack)
            lifter_reject(lifter, "the operand stack overflows");
    }
}

static uint32_t slots_of(const struct ir_value *value)
{
    return value->type == IR_LONG || value->type == IR_DOUBLE ? 2 : 1;
}

static void lift_bytecode(struct lifter *lifter)
{
    const struct method *method = lifter->method;
    struct classfile_error error;
    if (!bytecode_decode(lifter->arena, method->file, method->member->code, &lifter->code,
                         &error)) {
        lifter_reject(lifter,
                      text_format(lifter->arena, "byte %zu: %s", error.offset, error.message));
        return;
    }
    bytecode_drop_probes(lifter->arena, &lifter->code);
    find_leaders(lifter);
    lifter->out.function->position = position_at(lifter, lifter->code.instructions[0].line);
    lifter_open_frame(lifter);
    uint32_t slot = 0;

    VEC_EACH (parameter, lifter->out.function->parameters) {
        parameter->name = lifter_local_name(lifter, slot, 0);
        lifter_store(lifter, slot, parameter);
        slot += slots_of(parameter);
    }
    ir_jump(&lifter->out, lifter_leave_for(lifter, 0));
    while (lifter->waiting.count > 0 && !lifter->malformed)
        lift_block(lifter, VEC_POP(lifter->waiting));
}

static bool is_written_here(const struct method *method)
{
    return method->lambda || method->is_per_class || method_is_annotated(method);
}

static void lift_body(struct lifter *lifter)
{
    const struct method *method = lifter->method;
    if (!is_written_here(method)) {
        lift_bytecode(lifter);
        return;
    }
    lifter->out.function->always_inline = true;
    struct ir_value *result = method->lambda         ? lift_lambda_body(lifter)
                              : method->is_per_class ? lift_per_class_body(lifter)
                                                     : lift_annotated_body(lifter);
    ir_emit(&lifter->out, IR_RETURN, IR_VOID, result, NULL);
}

static enum ir_routine routine_kind(const struct method *method)
{
    const struct annotation *mark =
        method->in_library ? annotations_find(method->member->annotations, "Lbc2cl/device/Routine;")
                           : NULL;
    if (!mark)
        return ROUTINE_NONE;
    const struct constant *rare = annotation_value(mark, "rare");
    return rare && rare->bits ? ROUTINE_RARE : ROUTINE_COMMON;
}

static void declare_function(struct lifter *lifter)
{
    const struct method *method = lifter->method;
    const char *owner = java_simple_name(lifter->arena, method->owner->name);
    bool constructor = method_is_constructor(method);
    struct ir_function *function =
        ir_new_function(lifter->arena, constructor ? owner : method->member->name);
    function->owner = owner;
    function->always_inline = constructor || method->member->access & ACC_BRIDGE;
    function->routine = routine_kind(method);
    if (!(method->member->access & ACC_STATIC))
        lifter->receiver = ir_add_parameter(function, IR_REFERENCE, NULL);
    struct signature signature = descriptor_signature(lifter->arena, method->member->descriptor);
    VEC_EACH (parameter, signature.parameters)
        ir_add_parameter(function, ir_type_of(parameter[0]), NULL);
    enum ir_type result = method_result_type(lifter->arena, method);
    if (result != IR_VOID)
        VEC_PUSH(lifter->arena, function->results, result);
    lifter->out = ir_build_block(function);
}

static const struct refusal *refuse_method(struct arena *arena, const struct method *method)
{
    const struct member *member = method->member;
    if (method->refusal || is_written_here(method))
        return method->refusal;
    const char *shown = text_format(arena, "%s()", member->name);
    if (method_is_of_jdk(method) && jdk_off_limits(method->owner->name, member->name))
        return refusal_not_available(arena, method->owner->name, shown);
    if (member->access & ACC_SYNCHRONIZED && member->access & ACC_STATIC)
        return FIXED_REFUSAL(MONITOR);
    if (member->is_incomplete) {
        return REFUSAL(arena, CHANGED_BY_AGENT, name_in_java(arena, method->owner->name),
                       member->name);
    }
    if (member->code && !(method_is_constructor(method) && member->access & ACC_STATIC))
        return NULL;
    if (method->in_library || method->owner->in_jdk)
        return refusal_not_available(arena, method->owner->name, shown);
    return REFUSAL(arena, NO_BODY, name_in_java(arena, method->owner->name), member->name,
                   member->access & ACC_NATIVE ? "native" : "abstract");
}

static bool is_leaf(const struct ir_function *function)
{
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->op == IR_CHECK || ir_has_trait(value, IR_JAVA))
            return false;
    }
    return true;
}

/* Loops are left out, since one need not end. */
static const bool *find_throwing_blocks(const struct ir_function *function)
{
    bool *only_throws = ARENA_ARRAY(function->arena, bool, function->blocks.count);
    for (uint32_t id = function->blocks.count; id-- > 0;) {
        const struct ir_block *block = function->blocks.items[id];
        bool all = block->last->op == IR_UNWIND || block->successors.count > 0;
        VEC_EACH (successor, block->successors)
            all &= only_throws[successor->id];
        only_throws[id] = all;
    }
    return only_throws;
}

static bool is_current(const struct loader *loader, const struct body *body)
{
    return body->built_text == loader->built_text &&
           (!body->awaits_constants || body->run == loader->run);
}

const struct body *lift_method(struct loader *loader, struct method *method)
{
    if (method->body && is_current(loader, method->body))
        return method->body;
    struct body *body = method->body = ARENA_NEW(loader->arena, struct body);
    body->run = loader->run;
    body->built_text = loader->built_text;
    body->refusal = refuse_method(loader->arena, method);
    if (body->refusal)
        return body;

    struct lifter lifter = {.loader = loader, .arena = loader->arena, .method = method};
    declare_function(&lifter);
    lift_body(&lifter);
    struct ir_function *function = lifter.out.function;
    if (!lifter.malformed) {
        ir_promote_variables(function);
        ir_assert_valid(function, "lifting");
        simplify_function(function);
        lifter_check_locals(&lifter);
        thread_constructions(&lifter, body);
    }
    if (lifter.malformed) {
        const struct class *owner = method->owner;
        body->refusal =
            REFUSAL(loader->arena, MALFORMED_CODE, owner->origin ? owner->origin : owner->name,
                    method->member->name, lifter.malformed);
        return body;
    }
    if (method_is_of_jdk(method))
        mark_equality_shortcuts(method, function);
    pass_objects_for_classes(loader, function);
    exit_before_unread_text(function);
    body->function = function;
    body->only_throws = find_throwing_blocks(function);
    body->is_leaf = function->routine != ROUTINE_NONE || is_leaf(function);
    function->always_inline |=
        method->in_library &&
        (!body->is_leaf || ir_instruction_count(function) <= LARGEST_INLINED_LEAF);
    return body;
}
