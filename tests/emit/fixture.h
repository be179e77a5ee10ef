/* Small programs in the IR, and running what the emitter makes of them. */
#ifndef TESTS_EMIT_FIXTURE_H
#define TESTS_EMIT_FIXTURE_H

#include "codegen/ir/build.h"
#include "tests/harness/harness.h"

/* A program with an empty root called "run". */
struct ir_program *new_program(void);
struct ir_function *add_function(struct ir_program *program, const char *name);
struct ir_memory *add_buffer(struct ir_program *program, const char *name, char element,
                             bool written);

struct ir_value *named(struct ir_value *value, const char *name);
struct ir_value *exact(struct ir_value *value);
void return_value(struct ir_builder *builder, struct ir_value *value);

/* Puts the program into SSA, checks it, and meets the emitter's other conditions. */
void finish_program(struct ir_program *program);

struct host_buffer {
    void *bytes;
    size_t size;
};

/* Builds the source with warnings as errors, and runs the kernel "run" on these buffers. */
void run_on_device(const char *source, int work_items, const struct host_buffer *buffers,
                   uint32_t buffer_count);

#endif
