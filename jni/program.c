/* Builds and runs hand-written OpenCL C through the public C API. */
#include <stdlib.h>

#include "bc2cl/bc2cl.h"
#include "jni/arrays.h"
#include "jni/shared.h"
#include "runtime/memory/host_copy.h"

struct java_program {
    const struct bc2cl_device *device;
    struct bc2cl_program *program;
    struct bc2cl_queue *queue;
};

struct program_argument {
    enum argument_use use;
    size_t size;
    jlong bits;
    char type;
    jobject array;
    char *uploaded;              /* what the array held when it was uploaded */
    struct bc2cl_buffer *buffer; /* NULL for an empty array, and for one passed earlier too */
};

struct run {
    JNIEnv *env;
    const struct java_program *built;
    struct bc2cl_kernel *kernel;
    struct program_argument *arguments;
    uint32_t count;
    jlong (*times)[TIME_COUNT]; /* of each upload, the run, and each download */
    bool data_changed;
};

static struct bc2cl_error *finish(struct bc2cl_error *error, struct bc2cl_event *event,
                                  jlong *numbers)
{
    struct bc2cl_times times = {0};
    error = error ? error : bc2cl_event_times(event, &times);
    jvm_store_times(&times, numbers);
    bc2cl_event_destroy(event);
    return error;
}

/* A download copies only what the kernel changed, since other threads may be writing the rest. */
static void copy_array(const struct run *run, const struct program_argument *argument,
                       enum launch_command direction, char *copy)
{
    struct java_host host = {.env = run->env};
    const struct host_memory memory = arrays_as_host_memory(&host);
    int64_t size = (int64_t)argument->size;
    int64_t element_size = (int64_t)parameter_type_size(argument->type);
    struct java_array handle;
    arrays_describe(run->env, argument->array, argument->type, size / element_size, &handle);
    const struct transfer transfer = {.direction = direction,
                                      .array = {.handle = &handle, .element_size = element_size},
                                      .bytes = {0, size},
                                      .filter.old = argument->uploaded};
    host_copy(&memory, &transfer, copy);
}

/* Uploads from a copy, since the driver may have a stale page lock on the heap's address. */
static struct bc2cl_error *upload(struct run *run, uint32_t index)
{
    struct program_argument *argument = &run->arguments[index];
    char *copy = jvm_calloc(run->env, argument->size, 1);
    if (!copy) {
        return NULL;
    }
    copy_array(run, argument, LAUNCH_UPLOAD, copy);
    argument->uploaded = copy;
    struct bc2cl_event *event = NULL;
    struct bc2cl_error *error =
        bc2cl_queue_write(run->built->queue, argument->buffer, 0, argument->size, copy, &event);
    return finish(error, event, run->times[index]);
}

static struct bc2cl_error *download(struct run *run, uint32_t index)
{
    const struct program_argument *argument = &run->arguments[index];
    char *copy = jvm_calloc(run->env, argument->size, 1);
    if (!copy) {
        return NULL;
    }
    struct bc2cl_event *event = NULL;
    struct bc2cl_error *error =
        bc2cl_queue_read(run->built->queue, argument->buffer, 0, argument->size, copy, &event);
    if (!error) {
        copy_array(run, argument, LAUNCH_DOWNLOAD, copy);
        run->data_changed = true;
    }
    free(copy);
    return finish(error, event, run->times[run->count + 1 + index]);
}

static struct bc2cl_error *set_scalar(const struct run *run, uint32_t index)
{
    const struct program_argument *argument = &run->arguments[index];
    jvalue value;
    switch (argument->size) {
    case sizeof value.b: value.b = (jbyte)argument->bits; break;
    case sizeof value.s: value.s = (jshort)argument->bits; break;
    case sizeof value.i: value.i = (jint)argument->bits; break;
    default: value.j = argument->bits; break;
    }
    return bc2cl_kernel_set_value(run->kernel, index, &value, argument->size);
}

/* An array that is passed twice has one buffer, so that each name sees the other's writes. */
static struct bc2cl_error *set_array(struct run *run, uint32_t index)
{
    struct program_argument *argument = &run->arguments[index];
    for (struct program_argument *earlier = run->arguments; earlier < argument; earlier++) {
        if (earlier->buffer &&
            (*run->env)->IsSameObject(run->env, earlier->array, argument->array)) {
            earlier->use = argument->use == USE_READ_WRITE ? USE_READ_WRITE : earlier->use;
            return bc2cl_kernel_set_buffer(run->kernel, index, earlier->buffer);
        }
    }
    struct bc2cl_error *error = NULL;
    if (argument->size > 0) {
        error = bc2cl_buffer_create(run->built->device, argument->size, &argument->buffer);
        error = error ? error : upload(run, index);
    }
    return error ? error : bc2cl_kernel_set_buffer(run->kernel, index, argument->buffer);
}

static struct bc2cl_error *set_argument(struct run *run, uint32_t index)
{
    const struct program_argument *argument = &run->arguments[index];
    switch (argument->use) {
    case USE_SCALAR: return set_scalar(run, index);
    case USE_LOCAL: return bc2cl_kernel_set_local_memory(run->kernel, index, argument->size);
    default: return set_array(run, index);
    }
}

static jint largest_divisor(jint size, size_t limit)
{
    jint divisor = size > 0 && (size_t)size > limit ? (jint)limit : size;
    while (divisor > 1 && size % divisor != 0) {
        divisor--;
    }
    return divisor;
}

static struct bc2cl_error *set_sizes(const struct run *run, jintArray globals, jintArray locals)
{
    JNIEnv *env = run->env;
    const struct bc2cl_device *device = run->built->device;
    jsize dimensions = (*env)->GetArrayLength(env, globals);
    size_t room = 0;
    struct bc2cl_error *error = bc2cl_kernel_set_dimensions(run->kernel, dimensions);
    error = error ? error : bc2cl_kernel_max_work_group_size(run->kernel, device, &room);
    for (jsize i = 0; i < dimensions && !error && !jvm_threw(env); i++) {
        jint global = 0;
        jint local = 0;
        (*env)->GetIntArrayRegion(env, globals, i, 1, &global);
        if (locals) {
            (*env)->GetIntArrayRegion(env, locals, i, 1, &local);
        } else {
            size_t item_limit = device->max_work_item_sizes[i];
            local = largest_divisor(global, room < item_limit ? room : item_limit);
            room /= local > 0 ? (size_t)local : 1;
        }
        error = bc2cl_kernel_set_size(run->kernel, i, global, local);
    }
    return error;
}

static struct bc2cl_error *execute(struct run *run, jintArray globals, jintArray locals)
{
    BC2CL_LOCK_SCOPE(run->kernel);
    struct bc2cl_error *error = set_sizes(run, globals, locals);
    for (uint32_t i = 0; i < run->count && !error && !jvm_threw(run->env); i++) {
        error = set_argument(run, i);
    }
    if (!error && !jvm_threw(run->env)) {
        struct bc2cl_event *event = NULL;
        error = bc2cl_kernel_execute(run->kernel, run->built->queue, &event);
        error = finish(error, event, run->times[run->count]);
    }
    for (uint32_t i = 0; i < run->count && !error && !jvm_threw(run->env); i++) {
        if (run->arguments[i].buffer && run->arguments[i].use == USE_READ_WRITE) {
            error = download(run, i);
        }
    }
    return error;
}

static void read_arguments(const struct run *run, jlongArray arguments, jobjectArray arrays)
{
    JNIEnv *env = run->env;
    for (jsize i = 0; i < (jsize)run->count; i++) {
        jlong slots[PROGRAM_COUNT];
        (*env)->GetLongArrayRegion(env, arguments, PROGRAM_COUNT * i, PROGRAM_COUNT, slots);
        run->arguments[i] = (struct program_argument){
            .use = (enum argument_use)slots[PROGRAM_USE],
            .size = (size_t)slots[PROGRAM_BYTES],
            .bits = slots[PROGRAM_BITS],
            .type = (char)slots[PROGRAM_TYPE],
            .array = (*env)->GetObjectArrayElement(env, arrays, i),
        };
    }
}

static jlongArray run_program(JNIEnv *env, jclass native, jlong program, jbyteArray java_name,
                              jintArray globals, jintArray locals, jlongArray arguments,
                              jobjectArray arrays)
{
    enum { OTHER_REFERENCES = 16 };
    jsize count = (*env)->GetArrayLength(env, arrays);
    size_t commands = 2 * (size_t)count + 1;
    if ((*env)->EnsureLocalCapacity(env, count + OTHER_REFERENCES) != JNI_OK) {
        jvm_throw_out_of_memory(env);
    }
    char *name = jvm_copy_bytes(env, java_name);
    struct run run = {.env = env, .built = jvm_pointer(program), .count = (uint32_t)count};
    run.arguments = jvm_calloc(env, run.count, sizeof *run.arguments);
    run.times = jvm_calloc(env, commands, sizeof *run.times);
    if (run.arguments && run.times) {
        read_arguments(&run, arguments, arrays);
        struct bc2cl_error *error = bc2cl_kernel_create(run.built->program, name, &run.kernel);
        error = error ? error : execute(&run, globals, locals);
        jvm_throw_failure(env, error, run.data_changed);
        bc2cl_kernel_destroy(run.kernel);
        for (uint32_t i = 0; i < run.count; i++) {
            bc2cl_buffer_destroy(run.arguments[i].buffer);
            free(run.arguments[i].uploaded);
        }
    }
    jlongArray times = jvm_longs(env, (const jlong *)run.times, commands * TIME_COUNT);
    free(run.times);
    free(run.arguments);
    free(name);
    return times;
}

static void destroy_program(JNIEnv *env, jclass native, jlong program)
{
    struct java_program *built = jvm_pointer(program);
    bc2cl_queue_destroy(built->queue);
    bc2cl_program_destroy(built->program);
    free(built);
}

static jlong build_program(JNIEnv *env, jclass native, jlong device, jbyteArray java_source)
{
    char *source = jvm_copy_bytes(env, java_source);
    struct java_program *built = jvm_calloc(env, 1, sizeof *built);
    struct bc2cl_error *error = NULL;
    if (built) {
        built->device = jvm_pointer(device);
        error = bc2cl_program_build(built->device, source, NULL, &built->program);
        error = error ? error : bc2cl_queue_create(built->device, &built->queue);
    }
    free(source);
    if (error) {
        destroy_program(env, native, jvm_handle(built));
        jvm_throw_error(env, error);
        return 0;
    }
    return jvm_handle(built);
}

const JNINativeMethod program_natives[] = {
    {"buildProgram", "(J[B)J", build_program},
    {"runProgram", "(J[B[I[I[J[" J_OBJECT ")[J", run_program},
    {"destroyProgram", "(J)V", destroy_program},
    {0},
};
