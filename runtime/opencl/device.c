/* Finds the devices once, and gives each one context: a new one takes a GPU driver 0.2 seconds. */
#include "runtime/opencl/device.h"

#include <string.h>

#include "runtime/opencl/driver.h"
#include "runtime/opencl/pocl.h"
#include "runtime/opencl/status.h"
#include "runtime/opencl/trial.h"
#include "support/vec.h"

static struct {
    struct once once;
    struct arena arena;
    VEC(const struct bc2cl_device *) devices, unfit;
    const char *loader_problem; /* or whatever else keeps all drivers out */
    bool has_started;
    bool complete;
    bool has_pocl;
    /* A broken driver does not hide the others' devices, but explains an empty list. */
    cl_int failure;
    const char *failed_call;
} machine = {.once = ONCE_INITIALIZER};

static bool succeeded(cl_int status, const char *call)
{
    if (status != CL_SUCCESS && status != CL_PLATFORM_NOT_FOUND_KHR &&
        status != CL_DEVICE_NOT_FOUND) {
        machine.failure = status;
        machine.failed_call = call;
    }
    return status == CL_SUCCESS;
}

static const char *trimmed(char *text)
{
    for (size_t end = strlen(text); end > 0 && text[end - 1] == ' '; end--) {
        text[end - 1] = '\0';
    }
    return text + strspn(text, " ");
}

static bool platform_text(cl_platform_id platform, cl_platform_info key, const char **result)
{
    size_t size = 0;
    if (!succeeded(opencl.clGetPlatformInfo(platform, key, 0, NULL, &size), "clGetPlatformInfo")) {
        return false;
    }
    char *text = ARENA_ARRAY(&machine.arena, char, size + 1);
    cl_int status = opencl.clGetPlatformInfo(platform, key, size, text, NULL);
    *result = trimmed(text);
    return succeeded(status, "clGetPlatformInfo");
}

static bool device_value(cl_device_id id, cl_device_info key, void *value, size_t size)
{
    return succeeded(opencl.clGetDeviceInfo(id, key, size, value, NULL), "clGetDeviceInfo");
}

#define DEVICE_VALUE(id, key, variable) device_value(id, key, &(variable), sizeof(variable))

/* A value of any length, with a zero byte after it; NULL on failure. */
static void *device_array(cl_device_id id, cl_device_info key)
{
    size_t size = 0;
    if (!succeeded(opencl.clGetDeviceInfo(id, key, 0, NULL, &size), "clGetDeviceInfo")) {
        return NULL;
    }
    void *value = arena_array(&machine.arena, size + 1, 1);
    return device_value(id, key, value, size) ? value : NULL;
}

static bool device_text(cl_device_id id, cl_device_info key, const char **result)
{
    char *text = device_array(id, key);
    *result = text ? trimmed(text) : NULL;
    return text != NULL;
}

static bool read_names(struct bc2cl_device *info, cl_device_id id)
{
    return device_text(id, CL_DEVICE_NAME, &info->name) &&
           device_text(id, CL_DEVICE_VENDOR, &info->vendor) &&
           device_text(id, CL_DEVICE_VERSION, &info->version) &&
           device_text(id, CL_DRIVER_VERSION, &info->driver_version);
}

static bool read_limits(struct device *device)
{
    struct bc2cl_device *info = &device->info;
    cl_device_id id = device->id;
    cl_uint alignment_bits = 0;
    const size_t *item_sizes = device_array(id, CL_DEVICE_MAX_WORK_ITEM_SIZES);
    if (!item_sizes || !DEVICE_VALUE(id, CL_DEVICE_MAX_COMPUTE_UNITS, info->compute_units) ||
        !DEVICE_VALUE(id, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, info->max_dimensions) ||
        !DEVICE_VALUE(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, info->max_work_group_size) ||
        !DEVICE_VALUE(id, CL_DEVICE_GLOBAL_MEM_SIZE, info->global_memory_size) ||
        !DEVICE_VALUE(id, CL_DEVICE_LOCAL_MEM_SIZE, info->local_memory_size) ||
        !DEVICE_VALUE(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, info->max_buffer_size) ||
        !DEVICE_VALUE(id, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, info->max_constant_buffer_size) ||
        !DEVICE_VALUE(id, CL_DEVICE_MAX_CONSTANT_ARGS, device->max_constant_buffers) ||
        !DEVICE_VALUE(id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, device->float_lanes) ||
        !DEVICE_VALUE(id, CL_DEVICE_MEM_BASE_ADDR_ALIGN, alignment_bits)) {
        return false;
    }
    for (uint32_t i = 0; i < BC2CL_MAX_DIMENSIONS; i++) {
        info->max_work_item_sizes[i] = i < info->max_dimensions ? item_sizes[i] : 1;
    }
    device->buffer_alignment = alignment_bits > 64 ? alignment_bits / 8 : 8;
    return true;
}

static enum bc2cl_device_type type_of(cl_device_type type)
{
    if (type & CL_DEVICE_TYPE_GPU) {
        return BC2CL_DEVICE_GPU;
    }
    if (type & CL_DEVICE_TYPE_CPU) {
        return BC2CL_DEVICE_CPU;
    }
    return type & CL_DEVICE_TYPE_ACCELERATOR ? BC2CL_DEVICE_ACCELERATOR : BC2CL_DEVICE_OTHER;
}

/* PTX has had the addition of doubles since compute capability 6. */
static bool has_ptx_atomics(cl_device_id id, const char *extensions)
{
    cl_uint capability = 0;
    return strstr(extensions, "cl_nv_device_attribute_query") &&
           strstr(extensions, "cl_nv_compiler_options") &&
           DEVICE_VALUE(id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, capability) && capability >= 6;
}

/* Only NVIDIA's driver tells. Any other GPU may be driving a display. */
static bool has_watchdog(cl_device_id id, const char *extensions)
{
    cl_bool has_limit = CL_TRUE;
    if (strstr(extensions, "cl_nv_device_attribute_query")) {
        (void)opencl.clGetDeviceInfo(id, CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV, sizeof has_limit,
                                     &has_limit, NULL);
    }
    return has_limit;
}

/* Returns whether the device is of any use. */
static bool read_abilities(struct device *device)
{
    cl_device_id id = device->id;
    cl_device_type type = 0;
    cl_bool available = CL_FALSE;
    cl_bool compiles = CL_FALSE;
    cl_bool little_endian = CL_FALSE;
    cl_device_fp_config float_config = 0;
    const char *extensions = NULL;
    if (!DEVICE_VALUE(id, CL_DEVICE_TYPE, type) ||
        !DEVICE_VALUE(id, CL_DEVICE_AVAILABLE, available) ||
        !DEVICE_VALUE(id, CL_DEVICE_COMPILER_AVAILABLE, compiles) ||
        !DEVICE_VALUE(id, CL_DEVICE_ENDIAN_LITTLE, little_endian) ||
        !DEVICE_VALUE(id, CL_DEVICE_SINGLE_FP_CONFIG, float_config) ||
        !device_text(id, CL_DEVICE_EXTENSIONS, &extensions)) {
        return false;
    }
    /* OpenCL 2.0 gave up this question, and copying is right on any device. */
    cl_bool unified = CL_FALSE;
    (void)opencl.clGetDeviceInfo(id, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof unified, &unified, NULL);
    device->info.type = type_of(type);
    device->info.shares_host_memory = unified;
    device->info.has_double = strstr(extensions, "cl_khr_fp64") != NULL;
    device->has_wide_atomics = strstr(extensions, "cl_khr_int64_base_atomics") &&
                               strstr(extensions, "cl_khr_int64_extended_atomics");
    device->has_ptx_atomics = has_ptx_atomics(id, extensions);
    device->has_watchdog = device->info.type == BC2CL_DEVICE_GPU && has_watchdog(id, extensions);
    device->offers_exact_division = float_config & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    device->workarounds = (float_config & CL_FP_DENORM ? 0 : WORKAROUND_GUARD_FLOATS) |
                          (device->offers_exact_division ? 0 : WORKAROUND_CORRECT_DIVISION);
    device->info.has_exact_float = device->workarounds == 0;
    return available && compiles && little_endian == (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
}

/* The loader would jump to a null pointer for each function that such a driver lacks. */
static bool predates_opencl_1_2(const char *version)
{
    return text_starts_with(version, "OpenCL 1.0") || text_starts_with(version, "OpenCL 1.1");
}

static void add_platform(cl_platform_id id)
{
    struct bc2cl_platform *platform = ARENA_NEW(&machine.arena, struct bc2cl_platform);
    cl_uint count = 0;
    if (!platform_text(id, CL_PLATFORM_NAME, &platform->name) ||
        !platform_text(id, CL_PLATFORM_VENDOR, &platform->vendor) ||
        !platform_text(id, CL_PLATFORM_VERSION, &platform->version)) {
        return;
    }
    machine.has_pocl |= pocl_is_platform(platform);
    if (!succeeded(opencl.clGetDeviceIDs(id, CL_DEVICE_TYPE_ALL, 0, NULL, &count),
                   "clGetDeviceIDs") ||
        count == 0) {
        return;
    }
    cl_device_id *ids = ARENA_ARRAY(&machine.arena, cl_device_id, count);
    if (!succeeded(opencl.clGetDeviceIDs(id, CL_DEVICE_TYPE_ALL, count, ids, NULL),
                   "clGetDeviceIDs")) {
        return;
    }
    for (cl_uint i = 0; i < count; i++) {
        struct device *device = ARENA_NEW(&machine.arena, struct device);
        *device = (struct device){.info.platform = platform, .platform = id, .id = ids[i]};
        if (read_abilities(device) && read_names(&device->info, ids[i]) && read_limits(device) &&
            !predates_opencl_1_2(device->info.version)) {
            device->workarounds |= workarounds_for(&device->info);
            gate_init(&device->gate);
            mutex_init(&device->mutex);
            VEC_PUSH(&machine.arena, machine.devices, &device->info);
        }
    }
}

static void add_platforms(void *unused)
{
    (void)unused;
    cl_uint count = 0;
    if (!succeeded(opencl.clGetPlatformIDs(0, NULL, &count), "clGetPlatformIDs") || count == 0) {
        return;
    }
    cl_platform_id *ids = ARENA_ARRAY(&machine.arena, cl_platform_id, count);
    if (succeeded(opencl.clGetPlatformIDs(count, ids, NULL), "clGetPlatformIDs")) {
        for (cl_uint i = 0; i < count; i++) {
            add_platform(ids[i]);
        }
    }
}

static void list_devices(void)
{
    machine.complete = arena_run(&machine.arena, add_platforms, NULL);
}

static void keep_fit_devices(void *unused)
{
    (void)unused;
    uint32_t kept = 0;
    VEC_EACH (info, machine.devices) {
        if (driver_is_tested(info) || trial_run(&machine.arena, device_of(info))) {
            machine.devices.items[kept++] = info;
        } else {
            VEC_PUSH(&machine.arena, machine.unfit, info);
        }
    }
    machine.devices.count = kept;
}

static void discover(void)
{
    machine.has_started =
        !machine.loader_problem && driver_start_all(list_devices, &machine.loader_problem);
    machine.complete = machine.complete && arena_run(&machine.arena, keep_fit_devices, NULL);
}

void devices_rule_out(const char *reason)
{
    machine.loader_problem = reason;
}

static struct bc2cl_error *explain_empty_list(void)
{
    if (machine.unfit.count > 0) {
        const struct bc2cl_device *device = machine.unfit.items[0];
        return error_create(BC2CL_ERROR_DRIVER, "%s is ruled out. Its trial %s", device->name,
                            device->trial);
    }
    struct bc2cl_error *error = machine.has_pocl ? pocl_check_files() : NULL;
    return error ? error : status_error(machine.failure, machine.failed_call);
}

struct bc2cl_error *bc2cl_devices(const struct bc2cl_device *const **devices, size_t *count)
{
    if (!devices || !count) {
        return ERROR_MISSING("places for the list and its length");
    }
    once_run(&machine.once, discover);
    *devices = machine.devices.items;
    *count = machine.complete ? machine.devices.count : 0;
    if (machine.loader_problem) {
        return error_create(BC2CL_ERROR_DRIVER, "%s", machine.loader_problem);
    }
    if (!machine.has_started) {
        return error_create(BC2CL_ERROR_MEMORY,
                            "no driver is loaded, since the process may start no more threads");
    }
    if (!machine.complete) {
        return error_out_of_memory();
    }
    return *count > 0 ? NULL : explain_empty_list();
}

size_t bc2cl_unfit_devices(const struct bc2cl_device *const **devices)
{
    once_run(&machine.once, discover);
    if (devices) {
        *devices = machine.unfit.items;
    }
    return machine.complete ? machine.unfit.count : 0;
}

/* A value that is too large for the bits counts as their largest. */
static uint64_t append_bits(uint64_t score, int bits, uint64_t value)
{
    uint64_t largest = (UINT64_C(1) << bits) - 1;
    return score << bits | (value < largest ? value : largest);
}

int64_t device_score(enum bc2cl_device_type type, const char *platform_name, uint64_t compute_units,
                     uint64_t global_memory_size)
{
    enum { MEMORY_BITS = 44, UNIT_BITS = 16 };
    bool is_gpu = type == BC2CL_DEVICE_GPU;
    /* NVIDIA's compute units are the widest, so their number would undersell it. */
    uint64_t score = (uint64_t)type << 1 | (is_gpu && text_starts_with(platform_name, "NVIDIA"));
    score = append_bits(score, UNIT_BITS, type >= BC2CL_DEVICE_GPU ? compute_units : 0);
    return (int64_t)append_bits(score, MEMORY_BITS, is_gpu ? global_memory_size : 0);
}

static int64_t score_of(const struct bc2cl_device *device)
{
    return device_score(device->type, device->platform->name, device->compute_units,
                        device->global_memory_size);
}

struct bc2cl_error *bc2cl_device_best(const struct bc2cl_device **device)
{
    if (!device) {
        return ERROR_MISSING("a place for the device");
    }
    *device = NULL;
    const struct bc2cl_device *const *devices = NULL;
    size_t count = 0;
    struct bc2cl_error *error = bc2cl_devices(&devices, &count);
    if (error) {
        return error;
    }
    for (size_t i = 0; i < count; i++) {
        if (!*device || score_of(devices[i]) > score_of(*device)) {
            *device = devices[i];
        }
    }
    return *device ? NULL
                   : error_create(BC2CL_ERROR_DRIVER,
                                  "there is no OpenCL device; bc2cl --doctor says what to install");
}

struct opening {
    struct device *device;
    cl_int status;
};

static void create_context(void *context)
{
    struct opening *opening = context;
    struct device *device = opening->device;
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)device->platform, 0};
    device->context =
        opencl.clCreateContext(properties, 1, &device->id, NULL, NULL, &opening->status);
}

struct bc2cl_error *device_open(struct device *device)
{
    struct opening opening = {device, CL_SUCCESS};
    mutex_lock(&device->mutex);
    struct bc2cl_error *error =
        device->context ? NULL : driver_call(&device->info, create_context, &opening);
    device->is_open = device->context != NULL;
    mutex_unlock(&device->mutex);
    return error ? error : status_error(opening.status, "clCreateContext");
}
