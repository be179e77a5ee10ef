/* Takes each function through the steps of plan.h to a tree of statements, and prints the program.
 */
#include "codegen/emit/emit.h"

#include "codegen/emit/declare.h"
#include "codegen/emit/print.h"
#include "codegen/emit/structure.h"
#include "codegen/ir/calls.h"

/* Several results go through pointers, named after what the function returns if that has a name. */
static void add_result_parameters(struct plan *plan, struct names *names, c_declarations *list)
{
    struct arena *arena = plan->arena;
    const struct ir_value *end = NULL;
    VEC_EACH (block, plan->function->blocks)
        end = block->last->op == IR_RETURN ? block->last : end;
    for (uint32_t i = 0; i < plan->function->results.count; i++) {
        enum ir_type type = plan->function->results.items[i];
        const char *hint = end ? ir_operand(end, i)->name : NULL;
        const char *name = names_take(names, text_format(arena, "result_%s", hint ? hint : ""));
        VEC_PUSH(arena, *list, text_format(arena, "%s *%s", c_type_name(type), name));
        VEC_PUSH(arena, plan->results,
                 c_prefix(arena, c_type_of(type), "*", c_atom(arena, C_OTHER, name)));
    }
}

static c_declarations name_parameters(struct plan *plan, struct names *names)
{
    c_declarations list = {0};
    VEC_EACH (parameter, plan->function->parameters) {
        struct c_variable *variable = plan_of(plan, parameter)->variable;
        variable->name = names_take(names, variable->hint ? variable->hint : "arg");
        VEC_PUSH(plan->arena, list,
                 text_format(plan->arena, "%s %s", c_type_name(variable->type), variable->name));
    }
    if (plan->function->results.count > 1)
        add_result_parameters(plan, names, &list);
    interface_parameters(plan->interface, plan->function, &list);
    return list;
}

static void print_line(struct lines *lines, const char *text)
{
    lines_add(lines, text);
    lines_end(lines);
}

/* Without these, Intel's driver spends seconds on putting the vector code into vectors again. */
static void print_attributes(struct lines *lines, const struct ir_program *program)
{
    text_printf(&lines->line, "__attribute__((reqd_work_group_size(1, 1, 1), vec_type_hint(%s)))",
                c_type_name(ir_vector(IR_FLOAT, program->lanes)));
    lines_end(lines);
}

static void print_group_size(struct lines *lines, const struct tile *tile)
{
    text_printf(&lines->line, "__attribute__((reqd_work_group_size(%u, %u, 1)))",
                tile->local[0] * tile->team, tile->local[1]);
    lines_end(lines);
}

/* With a space after it, if there is one. */
static const char *linkage_of(const struct plan *plan)
{
    const struct ir_program *program = plan->interface->program;
    if (plan->function == program->root)
        return "kernel ";
    const struct signature *signature = &plan->interface->signatures[plan->function->id];
    bool uses_locals = false;
    VEC_EACH (memory, program->memories)
        uses_locals |=
            signature->memories[memory->id] && memory->declared && memory->space == SPACE_LOCAL;
    return uses_locals && program->workarounds & WORKAROUND_EXPORT_USERS_OF_LOCALS ? "" : "static ";
}

static void print_signature(struct lines *lines, const struct plan *plan, c_declarations parameters)
{
    const struct ir_function *function = plan->function;
    if (function->position) {
        print_citation(lines, function->position);
        lines_end(lines);
    }
    if (function->never_inline)
        print_line(lines, "__attribute__((noinline))");
    const struct ir_program *program = plan->interface->program;
    if (function == program->root && program->has_lone_threads)
        print_attributes(lines, program);
    else if (function == program->root && program->tile)
        print_group_size(lines, program->tile);
    else if (function == program->root && program->must_stay_scalar) /* any vector type says so */
        print_line(lines, "__attribute__((vec_type_hint(float4)))");
    text_printf(&lines->line, "%s%s %s(", linkage_of(plan),
                c_type_name(function->results.count == 1 ? function->results.items[0] : IR_VOID),
                plan->interface->signatures[function->id].name);
    for (uint32_t i = 0; i < parameters.count; i++) {
        if (i > 0) {
            lines_add(lines, ",");
            lines_gap(lines, 0);
        }
        lines_add(lines, parameters.items[i]);
    }
    print_line(lines, parameters.count > 0 ? ")" : "void)");
}

static void emit_function(struct lines *lines, struct interface *interface,
                          struct ir_function *function)
{
    struct plan plan = {.arena = interface->arena, .interface = interface, .function = function};
    plan_repeats(&plan);
    plan_conditions(&plan);
    plan_joins(&plan);
    plan_nesting(&plan);
    plan_variables(&plan);
    struct names names = interface_names(interface, function);
    c_declarations parameters = name_parameters(&plan, &names);
    c_statements body = structure_function(&plan);
    declare_variables(&names, body,
                      function->has_barrier &&
                          (interface->program->workarounds & WORKAROUND_ONE_SCOPE_WITH_BARRIERS));

    bool is_kernel = function == interface->program->root;
    c_declarations storage = is_kernel ? interface_storage(interface) : (c_declarations){0};
    print_signature(lines, &plan, parameters);
    print_line(lines, "{");
    lines->indent++;
    VEC_EACH (declaration, storage)
        print_line(lines, text_format(plan.arena, "%s;", declaration));
    print_statements(lines, body);
    lines->indent--;
    print_line(lines, is_kernel ? "}" : "}\n");
}

struct emitted emit_program(struct ir_program *program)
{
    struct arena *arena = program->arena;
    VEC_EACH (function, program->functions)
        plan_prune(function);
    ir_order_functions(program);
    struct interface *interface = interface_of(program);
    struct lines lines = {.out = {.arena = arena}, .line = {.arena = arena}};
    VEC_EACH (function, program->functions)
        emit_function(&lines, interface, function);

    struct text source = {.arena = arena};
    if (interface->uses_double)
        text_append(&source, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
    if (interface->uses_wide_atomics)
        text_append(&source, "#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\n"
                             "#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable\n");
    if (!program->fast_math)
        text_append(&source, "#pragma OPENCL FP_CONTRACT OFF\n");
    if (source.length > 0)
        text_append(&source, "\n");
    prelude_print(&interface->helpers, &source);
    text_append(&source, text_string(&lines.out));
    return (struct emitted){
        .source = text_string(&source),
        .kernel_name = interface->signatures[program->root->id].name,
        .uses_double = interface->uses_double,
        .uses_wide_atomics = interface->uses_wide_atomics,
    };
}
