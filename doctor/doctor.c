/* Examines the devices through the public C API. */
#include "doctor/doctor.h"

#include <inttypes.h>

#include "bc2cl/bc2cl.h"
#include "doctor/drivers.h"

/* ---- Describing ---- */

const char *doctor_type_name(const struct bc2cl_device *device)
{
    static const char *const names[] = {
        [BC2CL_DEVICE_OTHER] = "other",
        [BC2CL_DEVICE_CPU] = "CPU",
        [BC2CL_DEVICE_GPU] = "GPU",
        [BC2CL_DEVICE_ACCELERATOR] = "accelerator",
    };
    return names[device->type];
}

void doctor_describe(struct text *out, size_t number, const struct bc2cl_device *device)
{
    const size_t *sizes = device->max_work_item_sizes;
    text_printf(out, "%zu: %s (%s)\n", number, device->name, doctor_type_name(device));
    text_printf(out, "    Platform    %s, %s\n", device->platform->name, device->platform->version);
    text_printf(out, "    Driver      %s\n", device->driver_version);
    text_printf(out,
                "    Work        %" PRIu32 " compute units; groups of up to %zu, within %zu x "
                "%zu x %zu\n",
                device->compute_units, device->max_work_group_size, sizes[0], sizes[1], sizes[2]);
    text_printf(out, "    Memory      %" PRIu64 " MB%s, in buffers of up to %" PRIu64 " MB; ",
                device->global_memory_size >> 20,
                device->shares_host_memory ? " of the host's" : "", device->max_buffer_size >> 20);
    text_printf(out, "%" PRIu64 " KB local, %" PRIu64 " KB constant\n",
                device->local_memory_size >> 10, device->max_constant_buffer_size >> 10);
    text_printf(out, "    Arithmetic  %s; %s\n",
                device->has_exact_float ? "float as in Java"
                                        : "float as in Java, partly in software",
                device->has_double ? "double as in Java" : "no double");
    text_printf(out, "    Trial       %s\n",
                device->trial ? device->trial : "none needed, since the driver is a tested one");
}

/* ---- The test kernel ---- */

enum { TEST_SIZE = 256 };

static const char test_source[] = "kernel void test(global int *numbers)\n"
                                  "{\n"
                                  "    numbers[get_global_id(0)] *= (int)get_global_id(0);\n"
                                  "}\n";

static struct bc2cl_error *launch_test(struct bc2cl_kernel *kernel, struct bc2cl_queue *queue,
                                       struct bc2cl_buffer *buffer)
{
    BC2CL_LOCK_SCOPE(kernel);
    struct bc2cl_error *error = bc2cl_kernel_set_buffer(kernel, 0, buffer);
    error = error ? error : bc2cl_kernel_set_size(kernel, 0, TEST_SIZE, 1);
    return error ? error : bc2cl_kernel_execute(kernel, queue, NULL);
}

static struct bc2cl_error *run_test(const struct bc2cl_device *device, int32_t numbers[TEST_SIZE])
{
    const size_t size = TEST_SIZE * sizeof *numbers;
    struct bc2cl_program *program = NULL;
    struct bc2cl_kernel *kernel = NULL;
    struct bc2cl_queue *queue = NULL;
    struct bc2cl_buffer *buffer = NULL;
    struct bc2cl_error *error = bc2cl_program_build(device, test_source, NULL, &program);
    error = error ? error : bc2cl_kernel_create(program, "test", &kernel);
    error = error ? error : bc2cl_queue_create(device, &queue);
    error = error ? error : bc2cl_buffer_create(device, size, &buffer);
    error = error ? error : bc2cl_queue_write(queue, buffer, 0, size, numbers, NULL);
    error = error ? error : launch_test(kernel, queue, buffer);
    error = error ? error : bc2cl_queue_read(queue, buffer, 0, size, numbers, NULL);
    bc2cl_buffer_destroy(buffer);
    bc2cl_queue_destroy(queue);
    bc2cl_kernel_destroy(kernel);
    bc2cl_program_destroy(program);
    return error;
}

/* Destroys the error, and gives its message; or NULL for none. */
static const char *message_of(struct arena *arena, struct bc2cl_error *error)
{
    const char *message = error ? text_format(arena, "%s", error->message) : NULL;
    bc2cl_error_destroy(error);
    return message;
}

/* Returns NULL, or else how the device failed. */
static const char *test(struct arena *arena, const struct bc2cl_device *device)
{
    int32_t numbers[TEST_SIZE];
    for (int32_t i = 0; i < TEST_SIZE; i++)
        numbers[i] = i;
    const char *failure = message_of(arena, run_test(device, numbers));
    for (int32_t i = 0; !failure && i < TEST_SIZE; i++) {
        if (numbers[i] != i * i)
            failure = text_format(arena, "it says that %d squared is %d", i, numbers[i]);
    }
    return failure;
}

/* ---- The report ---- */

bool doctor_examine(struct text *out, const struct bc2cl_device *chosen)
{
    const struct bc2cl_device *const *devices = NULL;
    size_t count = 0;
    const char *unlisted = message_of(out->arena, bc2cl_devices(&devices, &count));
    if (unlisted)
        text_printf(out, "The OpenCL devices cannot be listed: %s\n\n", unlisted);

    const char *verdict = "Kernels run on the Java thread pool.";
    bool chosen_passed = false;
    for (size_t i = 0; i < count; i++) {
        doctor_describe(out, i, devices[i]);
        const char *failure = test(out->arena, devices[i]);
        text_printf(out, "    Test kernel %s%s\n\n", failure ? "FAILED: " : "passed",
                    failure ? failure : "");
        if (devices[i] == chosen) {
            verdict = text_format(out->arena, "Kernels %s device %zu, %s.",
                                  failure ? "cannot run on" : "run on", i, chosen->name);
            chosen_passed = !failure;
        }
    }
    const struct bc2cl_device *const *unfit = NULL;
    for (size_t i = 0, end = bc2cl_unfit_devices(&unfit); i < end; i++) {
        text_printf(out, "Ruled out: %s, with the driver %s %s\n    Trial       %s\n\n",
                    unfit[i]->name, unfit[i]->platform->name, unfit[i]->driver_version,
                    unfit[i]->trial);
    }
    if (!unlisted)
        drivers_advise(out, devices, count, THIS_SYSTEM, NULL);
    text_printf(out, "%s\n", verdict);
    return chosen_passed;
}
