#include "codegen/emit/interface.h"

#include <inttypes.h>
#include <string.h>

static void note_call(const struct interface *interface, struct signature *caller,
                      const struct signature *callee)
{
    for (uint32_t i = 0; i < interface->program->memories.count; i++)
        caller->memories[i] |= callee->memories[i];
    for (uint32_t i = 0; i < interface->program->inputs.count; i++)
        caller->inputs[i] |= callee->inputs[i];
    caller->pending |= callee->pending;
    caller->ordered |= callee->ordered;
}

static void note_access(const struct interface *interface, struct signature *signature,
                        const struct ir_value *access)
{
    struct shared_memory *memory = &interface->memories[access->memory->id];
    signature->memories[access->memory->id] = true;
    signature->ordered |= access->memory->is_volatile;
    memory->loaded |= access->op == IR_LOAD;
    memory->written |= ir_has_trait(access, IR_WRITES);
    memory->scalar &= ir_is_constant(ir_operand(access, 0), 0);
    const struct ir_memory *array = access->memory->rows_of;
    if (array) {
        signature->memories[array->id] = true;
        interface->memories[array->id].written |= access->op == IR_WRITE_ROWS;
    }
}

static void note_instruction(struct interface *interface, struct signature *signature,
                             const struct ir_value *value)
{
    enum ir_op op = value->op;
    VEC_EACH (operand, value->operands) {
        interface->uses_double |= ir_element(operand->type) == IR_DOUBLE;
        if (operand->op == IR_INPUT)
            signature->inputs[operand->input->id] = true;
    }
    interface->uses_double |= ir_element(value->type) == IR_DOUBLE;
    interface->uses_wide_atomics |=
        op == IR_ATOMIC && (value->type == IR_LONG || value->type == IR_DOUBLE);
    interface->synchronises |= op == IR_BARRIER || op == IR_FENCE || op == IR_ATOMIC;
    signature->pending |= op == IR_RAISE || op == IR_PENDING;
    if (op == IR_CALL)
        note_call(interface, signature, &interface->signatures[value->callee->id]);
    else if (ir_uses_memory(value))
        note_access(interface, signature, value);
    else if (op == IR_FOREIGN || op == IR_BUILTIN)
        names_reserve(&interface->names, value->builtin->name);
}

static void find_signature(struct interface *interface, const struct ir_function *function)
{
    const struct ir_program *program = interface->program;
    struct signature *signature = &interface->signatures[function->id];
    signature->memories = ARENA_ARRAY(interface->arena, bool, program->memories.count);
    signature->inputs = ARENA_ARRAY(interface->arena, bool, program->inputs.count);
    signature->ordered = function->has_effect;
    VEC_EACH (parameter, function->parameters)
        interface->uses_double |= parameter->type == IR_DOUBLE;
    VEC_EACH (result, function->results)
        interface->uses_double |= result == IR_DOUBLE;
    IR_EACH_IN_FUNCTION (value, function)
        note_instruction(interface, signature, value);
}

/* The kernel has every argument, used or not. */
static void add_arguments(struct interface *interface)
{
    const struct ir_program *program = interface->program;
    struct signature *kernel = &interface->signatures[program->root->id];
    VEC_EACH (memory, program->memories) {
        kernel->memories[memory->id] |= !memory->declared;
        interface->uses_double |= kernel->memories[memory->id] && memory->element == 'D';
    }
    VEC_EACH (input, program->inputs) {
        kernel->inputs[input->id] = true;
        interface->uses_double |= input->type == IR_DOUBLE;
    }
}

/* Methods of one name in several classes are told apart by their classes. */
static void name_functions(struct interface *interface)
{
    struct arena *arena = interface->arena;
    const struct ir_program *program = interface->program;
    struct map first = {0};
    struct map ambiguous = {0};
    VEC_EACH (function, program->functions) {
        if (!function->owner)
            continue;
        void **slot = map_slot(arena, &first, function->name, strlen(function->name));
        const struct ir_function *other = *slot;
        if (!other)
            *slot = function;
        else if (!text_equal(other->owner, function->owner))
            map_add(arena, &ambiguous, function->name, strlen(function->name));
    }
    for (uint32_t i = program->functions.count; i-- > 0;) {
        const struct ir_function *function = program->functions.items[i];
        const char *hint = function->name;
        if (function->owner && map_get(&ambiguous, hint, strlen(hint)))
            hint = text_format(arena, "%s_%s", function->owner, hint);
        interface->signatures[i].name = names_take(&interface->names, hint);
    }
}

static void name_everything(struct interface *interface)
{
    VEC_EACH (helper, interface->helpers)
        names_reserve(&interface->names, helper.name);
    name_functions(interface);
    struct names shared = {.arena = interface->arena, .outer = &interface->names};
    VEC_EACH (memory, interface->program->memories)
        interface->memories[memory->id].name = names_take(&shared, memory->name);
    VEC_EACH (input, interface->program->inputs)
        interface->input_names[input->id] = names_take(&shared, input->name);
}

struct interface *interface_of(struct ir_program *program)
{
    struct arena *arena = program->arena;
    struct interface *interface = ARENA_NEW(arena, struct interface);
    *interface = (struct interface){
        .program = program,
        .arena = arena,
        .helpers = prelude_read(program),
        .names = {.arena = arena},
        .signatures = ARENA_ARRAY(arena, struct signature, program->functions.count),
        .memories = ARENA_ARRAY(arena, struct shared_memory, program->memories.count),
        .input_names = ARENA_ARRAY(arena, const char *, program->inputs.count),
    };
    names_reserve(&interface->names, "pending");
    VEC_EACH (memory, program->memories) {
        interface->memories[memory->id].written = memory->written;
        interface->memories[memory->id].scalar = memory->declared && memory->extent.constant == 1;
    }
    VEC_EACH (function, program->functions)
        find_signature(interface, function);
    add_arguments(interface);
    name_everything(interface);
    return interface;
}

struct names interface_names(const struct interface *interface, const struct ir_function *function)
{
    const struct signature *signature = &interface->signatures[function->id];
    struct names names = {.arena = interface->arena, .outer = &interface->names};
    VEC_EACH (memory, interface->program->memories) {
        if (signature->memories[memory->id])
            names_reserve(&names, interface->memories[memory->id].name);
    }
    VEC_EACH (input, interface->program->inputs) {
        if (signature->inputs[input->id])
            names_reserve(&names, interface->input_names[input->id]);
    }
    return names;
}

struct c_expression *interface_element(const struct interface *interface,
                                       const struct ir_function *function,
                                       const struct ir_memory *memory, struct c_expression *index)
{
    struct arena *arena = interface->arena;
    const struct shared_memory *shared = &interface->memories[memory->id];
    enum c_type type = parameter_type_size(memory->element) < sizeof(int32_t)
                           ? C_NARROW
                           : c_type_of(ir_type_of(memory->element));
    if (shared->scalar) {
        struct c_expression *name = c_compose(arena, C_ELEMENT, type, shared->name);
        return function == interface->program->root ? name : c_prefix(arena, type, "*", name);
    }
    struct c_expression *element = c_compose(arena, C_ELEMENT, type, shared->name);
    VEC_PUSH(arena, element->operands, index);
    return element;
}

void interface_pass(const struct interface *interface, const struct ir_function *caller,
                    const struct ir_function *callee, c_expressions *arguments)
{
    struct arena *arena = interface->arena;
    const struct ir_program *program = interface->program;
    const struct signature *signature = &interface->signatures[callee->id];
    for (uint32_t i = 0; i < program->memories.count; i++) {
        if (!signature->memories[i])
            continue;
        struct c_expression *argument = c_atom(arena, C_OTHER, interface->memories[i].name);
        if (interface->memories[i].scalar && caller == program->root)
            argument = c_prefix(arena, C_OTHER, "&", argument);
        VEC_PUSH(arena, *arguments, argument);
    }
    for (uint32_t i = 0; i < program->inputs.count; i++) {
        if (signature->inputs[i])
            VEC_PUSH(arena, *arguments, c_atom(arena, C_OTHER, interface->input_names[i]));
    }
    if (signature->pending)
        VEC_PUSH(arena, *arguments, c_atom(arena, C_OTHER, "pending"));
}

/* The element type with its qualifiers. */
static const char *qualified(struct arena *arena, const struct ir_memory *memory, bool is_const)
{
    return text_format(arena, "%s%s%s%s", c_space_prefix(memory->space), is_const ? "const " : "",
                       memory->is_volatile ? "volatile " : "", c_element_name(memory->element));
}

static bool is_fault_record(const struct ir_memory *memory)
{
    return !memory->declared && memory->argument.kind == ARGUMENT_FAULT_RECORD;
}

/* Whether a driver could make one load of a load from the memory and one from a written one. */
static bool may_share_load_with_written(const struct interface *interface,
                                        const struct ir_memory *memory)
{
    VEC_EACH (other, interface->program->memories) {
        const struct shared_memory *uses = &interface->memories[other->id];
        if (uses->loaded && uses->written && other->space == memory->space &&
            !is_fault_record(other) &&
            parameter_type_size(other->element) == parameter_type_size(memory->element))
            return true;
    }
    return false;
}

/* `restrict` would let a compiler keep in a register what another work-item writes. */
static const char *pointer_to(const struct interface *interface, const struct ir_memory *memory)
{
    const struct shared_memory *shared = &interface->memories[memory->id];
    bool contended = shared->written && memory->space != SPACE_PRIVATE &&
                     (interface->synchronises || memory->is_volatile || is_fault_record(memory));
    bool misleads = interface->program->workarounds & WORKAROUND_UNRESTRICT_BESIDE_UPDATES &&
                    !shared->written && may_share_load_with_written(interface, memory);
    bool is_const = !shared->written && memory->space != SPACE_CONSTANT;
    return text_format(interface->arena, "%s *%s%s", qualified(interface->arena, memory, is_const),
                       contended || misleads ? "" : "restrict ", shared->name);
}

void interface_parameters(struct interface *interface, const struct ir_function *function,
                          c_declarations *parameters)
{
    struct arena *arena = interface->arena;
    const struct signature *signature = &interface->signatures[function->id];
    bool is_kernel = function == interface->program->root;
    VEC_EACH (memory, interface->program->memories) {
        if (signature->memories[memory->id] && !(is_kernel && memory->declared))
            VEC_PUSH(arena, *parameters, pointer_to(interface, memory));
    }
    VEC_EACH (input, interface->program->inputs) {
        /* A kernel cannot take a bool. */
        const char *type = c_type_name(ir_stored_type(input->type));
        if (signature->inputs[input->id]) {
            VEC_PUSH(arena, *parameters,
                     text_format(arena, "%s %s", type, interface->input_names[input->id]));
        }
    }
    if (signature->pending && !is_kernel)
        VEC_PUSH(arena, *parameters, "struct exception *pending");
}

c_declarations interface_storage(struct interface *interface)
{
    struct arena *arena = interface->arena;
    const struct signature *kernel = &interface->signatures[interface->program->root->id];
    c_declarations storage = {0};
    VEC_EACH (memory, interface->program->memories) {
        const struct shared_memory *shared = &interface->memories[memory->id];
        if (!memory->declared || !kernel->memories[memory->id])
            continue;
        uint64_t length = memory->extent.constant > 0 ? memory->extent.constant : 1;
        const char *extent = shared->scalar ? "" : text_format(arena, "[%" PRIu64 "]", length);
        /* A driver can then read neighbouring elements of a tile at once. */
        bool is_aligned =
            interface->program->tile && memory->space == SPACE_LOCAL && !shared->scalar;
        VEC_PUSH(arena, storage,
                 text_format(arena, "%s %s%s%s", qualified(arena, memory, false), shared->name,
                             extent, is_aligned ? " __attribute__((aligned(16)))" : ""));
    }
    if (kernel->pending) {
        prelude_use(&interface->helpers, "exception");
        VEC_PUSH(arena, storage, "struct exception pending[1] = {{0}}");
    }
    return storage;
}
