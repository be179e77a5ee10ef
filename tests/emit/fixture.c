#include "tests/emit/fixture.h"

#include "codegen/ir/calls.h"
#include "codegen/ir/validate.h"
#include "codegen/ir/variables.h"
#include "tests/runtime/fixture.h"

struct ir_function *add_function(struct ir_program *program, const char *name)
{
    VEC_PUSH(program->arena, program->functions, ir_new_function(program->arena, name));
    return VEC_LAST(program->functions);
}

struct ir_program *new_program(void)
{
    struct ir_program *program = ARENA_NEW(test_arena(), struct ir_program);
    program->arena = test_arena();
    program->root = add_function(program, "run");
    return program;
}

struct ir_memory *add_buffer(struct ir_program *program, const char *name, char element,
                             bool written)
{
    return ir_add_memory(program,
                         (struct ir_memory){.name = name, .element = element, .written = written});
}

struct ir_value *named(struct ir_value *value, const char *name)
{
    value->name = name;
    return value;
}

struct ir_value *exact(struct ir_value *value)
{
    value->exact = true;
    return value;
}

void return_value(struct ir_builder *builder, struct ir_value *value)
{
    ir_emit(builder, IR_RETURN, IR_VOID, value, NULL);
}

void finish_program(struct ir_program *program)
{
    VEC_EACH (function, program->functions) {
        ir_promote_variables(function);
        const char *broken = ir_validate(function);
        ck_assert_msg(!broken, "%s: %s", function->name, broken);
    }
    ir_summarise_calls(program);
}

void run_on_device(const char *source, int work_items, const struct host_buffer *buffers,
                   uint32_t buffer_count)
{
    const struct bc2cl_device *device = test_device();
    struct bc2cl_program *program = NULL;
    struct bc2cl_kernel *kernel = NULL;
    struct bc2cl_queue *queue = NULL;
    struct bc2cl_buffer **copies = ARENA_ARRAY(test_arena(), struct bc2cl_buffer *, buffer_count);
    assert_ok(bc2cl_program_build(device, source, "-cl-std=CL1.2 -Werror", &program));
    assert_ok(bc2cl_kernel_create(program, "run", &kernel));
    assert_ok(bc2cl_queue_create(device, &queue));

    assert_ok(bc2cl_kernel_lock(kernel));
    for (uint32_t i = 0; i < buffer_count; i++) {
        assert_ok(bc2cl_buffer_create(device, buffers[i].size, &copies[i]));
        assert_ok(bc2cl_queue_write(queue, copies[i], 0, buffers[i].size, buffers[i].bytes, NULL));
        assert_ok(bc2cl_kernel_set_buffer(kernel, i, copies[i]));
    }
    assert_ok(bc2cl_kernel_set_dimensions(kernel, 1));
    assert_ok(bc2cl_kernel_set_size(kernel, 0, work_items, 1));
    assert_ok(bc2cl_kernel_execute(kernel, queue, NULL));
    assert_ok(bc2cl_kernel_unlock(kernel));
    for (uint32_t i = 0; i < buffer_count; i++) {
        assert_ok(bc2cl_queue_read(queue, copies[i], 0, buffers[i].size, buffers[i].bytes, NULL));
        bc2cl_buffer_destroy(copies[i]);
    }
    bc2cl_queue_destroy(queue);
    bc2cl_kernel_destroy(kernel);
    bc2cl_program_destroy(program);
}
