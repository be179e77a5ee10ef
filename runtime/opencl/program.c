/* Builds a program at most once: a live one is shared, and failing that the disk may have it. */
#include "runtime/opencl/program.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/opencl/driver.h"
#include "runtime/opencl/pocl.h"
#include "runtime/opencl/status.h"
#include "support/vec.h"

static struct mutex live_mutex = MUTEX_INITIALIZER;
static struct bc2cl_program *live_programs;

struct cache_key program_key(const struct bc2cl_device *device, const char *source,
                             const char *options)
{
    const char *parts[] = {device->platform->name,
                           device->platform->version,
                           device->name,
                           device->version,
                           device->driver_version,
                           options,
                           source};
    return cache_key_of(parts, COUNT_OF(parts));
}

/* The key says nothing of the files that a source includes, which may have changed. */
static bool is_self_contained(const char *source)
{
    for (const char *hash = strchr(source, '#'); hash; hash = strchr(hash + 1, '#')) {
        if (text_starts_with(hash + 1 + strspn(hash + 1, " \t"), "include")) {
            return false;
        }
    }
    return true;
}

/* Asking PoCL for a binary makes it generate the code once more than a launch needs. Its own cache
 * answers 50 ms later than ours, which matters less than that once the program is large. */
static bool is_worth_saving(const struct bc2cl_device *device, const char *source)
{
    enum { LARGE_SOURCE = 8 << 10 };
    return !device_needs(device, WORKAROUND_SAVE_ONLY_SMALL_BINARIES) ||
           strlen(source) < LARGE_SOURCE;
}

static struct bc2cl_program *find_live(const struct device *device, struct cache_key key)
{
    struct bc2cl_program *program = live_programs;
    while (program && (program->device != device || program->key.high != key.high ||
                       program->key.low != key.low)) {
        program = program->next;
    }
    return program;
}

/* The result may not have been built yet. */
static struct bc2cl_program *find_or_add(struct device *device, struct cache_key key, bool reuse)
{
    mutex_lock(&live_mutex);
    struct bc2cl_program *program = reuse ? find_live(device, key) : NULL;
    if (!program) {
        program = malloc(sizeof *program);
        if (program) {
            *program = (struct bc2cl_program){.device = device, .key = key, .next = live_programs};
            mutex_init(&program->building);
            live_programs = program;
        }
    }
    if (program) {
        program->users++;
    }
    mutex_unlock(&live_mutex);
    return program;
}

/* NULL if there is none to be had. */
static char *read_log(cl_program handle, cl_device_id device)
{
    size_t size = 0;
    if (opencl.clGetProgramBuildInfo(handle, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) !=
        CL_SUCCESS) {
        return NULL;
    }
    char *log = calloc(size + 1, 1);
    if (log && opencl.clGetProgramBuildInfo(handle, device, CL_PROGRAM_BUILD_LOG, size, log,
                                            NULL) != CL_SUCCESS) {
        log[0] = '\0';
    }
    return log;
}

static struct bc2cl_error *build_error(cl_program handle, const struct device *device,
                                       cl_int status)
{
    /* Some drivers have a status of their own for a late stage of the build, and still a log. */
    char *log = read_log(handle, device->id);
    bool has_log = log && log[strspn(log, " \r\n")];
    if (status != CL_BUILD_PROGRAM_FAILURE && !has_log) {
        free(log);
        return status_failure(status, "clBuildProgram");
    }
    struct bc2cl_error *error =
        error_create(BC2CL_ERROR_BUILD, "the program does not build on %s:\n%s", device->info.name,
                     has_log ? log : "the driver's log is empty");
    free(log);
    if (error != error_out_of_memory()) {
        error->opencl_status = status;
    }
    return error;
}

static struct bc2cl_error *compile(struct bc2cl_program *program, const char *source,
                                   const char *options)
{
    const struct device *device = program->device;
    cl_int status = CL_SUCCESS;
    cl_program handle =
        opencl.clCreateProgramWithSource(device->context, 1, &source, NULL, &status);
    if (!handle) {
        return status_failure(status, "clCreateProgramWithSource");
    }
    status = opencl.clBuildProgram(handle, 1, &device->id, options, NULL, NULL);
    if (status != CL_SUCCESS) {
        struct bc2cl_error *error = build_error(handle, device, status);
        opencl.clReleaseProgram(handle);
        return error;
    }
    program->handle = handle;
    program->log = read_log(handle, device->id);
    return NULL;
}

/* An entry on disk is the log, a zero byte, and the driver's binary. */
static void save(const struct bc2cl_program *program)
{
    size_t size = 0;
    if (opencl.clGetProgramInfo(program->handle, CL_PROGRAM_BINARY_SIZES, sizeof size, &size,
                                NULL) != CL_SUCCESS ||
        size == 0) {
        return;
    }
    size_t log_size = strlen(bc2cl_program_log(program)) + 1;
    unsigned char *entry = malloc(log_size + size);
    if (!entry) {
        return;
    }
    memcpy(entry, bc2cl_program_log(program), log_size);
    unsigned char *binary = entry + log_size;
    if (opencl.clGetProgramInfo(program->handle, CL_PROGRAM_BINARIES, sizeof binary, &binary,
                                NULL) == CL_SUCCESS) {
        cache_store(program->key, entry, log_size + size);
    }
    free(entry);
}

static cl_program load_binary(const struct device *device, const unsigned char *binary, size_t size,
                              const char *options)
{
    cl_program handle = opencl.clCreateProgramWithBinary(device->context, 1, &device->id, &size,
                                                         &binary, NULL, NULL);
    if (handle &&
        opencl.clBuildProgram(handle, 1, &device->id, options, NULL, NULL) != CL_SUCCESS) {
        opencl.clReleaseProgram(handle);
        return NULL;
    }
    return handle;
}

static bool load(struct bc2cl_program *program, const char *options)
{
    size_t size = 0;
    unsigned char *entry = cache_load(program->key, &size);
    if (!entry) {
        return false;
    }
    size_t log_size = strnlen((const char *)entry, size) + 1;
    if (log_size < size) {
        program->handle = load_binary(program->device, entry + log_size, size - log_size, options);
    }
    if (program->handle) {
        program->log = strdup((const char *)entry);
    }
    free(entry);
    return program->handle != NULL;
}

struct order {
    struct bc2cl_program *program;
    const char *source, *options;
    bool use_disk;
    struct bc2cl_error *error;
};

static void build(void *context)
{
    struct order *order = context;
    order->error = pocl_prepare_to_compile(&order->program->device->info);
    if (order->error || (order->use_disk && load(order->program, order->options))) {
        return;
    }
    order->error = compile(order->program, order->source, order->options);
    if (order->use_disk && !order->error && cache_is_usable()) {
        save(order->program);
    }
}

struct bc2cl_error *bc2cl_program_build(const struct bc2cl_device *device, const char *source,
                                        const char *options, struct bc2cl_program **program)
{
    if (!program) {
        return ERROR_MISSING("a place for the program");
    }
    *program = NULL;
    if (!device || !source) {
        return ERROR_MISSING("a device and a source");
    }
    struct bc2cl_error *error = device_open(device_of(device));
    if (error) {
        return error;
    }
    options = options ? options : "";
    bool reuse = is_self_contained(source);
    struct bc2cl_program *found =
        find_or_add(device_of(device), program_key(device, source, options), reuse);
    if (!found) {
        return error_out_of_memory();
    }

    mutex_lock(&found->building);
    if (!found->handle) {
        struct order order = {found, source, options, reuse && is_worth_saving(device, source),
                              NULL};
        error = driver_call(device, build, &order);
        error = error ? error : order.error;
    }
    mutex_unlock(&found->building);

    if (error) {
        bc2cl_program_destroy(found);
        return error;
    }
    *program = found;
    return NULL;
}

const char *bc2cl_program_log(const struct bc2cl_program *program)
{
    return program && program->log ? program->log : "";
}

struct bc2cl_error *program_prepare_launch(struct bc2cl_program *program, uint64_t form)
{
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    size_t bit = form * golden_ratio >> (64 - FORM_HASH_BITS);
    _Atomic uint64_t *word = &program->prepared_forms[bit / 64];
    uint64_t mask = UINT64_C(1) << bit % 64;
    struct bc2cl_error *error =
        *word & mask ? NULL : pocl_prepare_to_compile(&program->device->info);
    if (!error) {
        *word |= mask;
    }
    return error;
}

void program_retain(struct bc2cl_program *program)
{
    mutex_lock(&live_mutex);
    program->users++;
    mutex_unlock(&live_mutex);
}

/* Returns whether that was the last user. */
static bool drop_user(struct bc2cl_program *program)
{
    mutex_lock(&live_mutex);
    bool last = --program->users == 0;
    if (last) {
        struct bc2cl_program **link = &live_programs;
        while (*link != program) {
            link = &(*link)->next;
        }
        *link = program->next;
    }
    mutex_unlock(&live_mutex);
    return last;
}

void bc2cl_program_destroy(struct bc2cl_program *program)
{
    if (!program || !drop_user(program)) {
        return;
    }
    if (program->handle) {
        opencl.clReleaseProgram(program->handle);
    }
    mutex_destroy(&program->building);
    free(program->log);
    free(program);
}
