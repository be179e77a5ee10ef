/* Lists devices and builds on one, through the public C API. */
#include "cli/devices.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "bc2cl/program.h"
#include "cli/files.h"
#include "cli/messages.h"

static const char *const type_names[] = {
    [BC2CL_DEVICE_OTHER] = "other",
    [BC2CL_DEVICE_CPU] = "CPU",
    [BC2CL_DEVICE_GPU] = "GPU",
    [BC2CL_DEVICE_ACCELERATOR] = "accelerator",
};

static void print_lines(struct arena *arena, const char *text)
{
    string_list lines = string_split(arena, text, '\n');
    VEC_EACH (line, lines) {
        if (*line)
            message_detail(arena, "    %s", line);
    }
}

static bool succeeded(struct arena *arena, struct bc2cl_error *error)
{
    bool fine = !error;
    if (error)
        message_error(arena, NULL, "%s", error->message);
    bc2cl_error_destroy(error);
    return fine;
}

static void describe(struct text *out, size_t number, const struct bc2cl_device *device)
{
    text_printf(out, "%zu: %s (%s)\n", number, device->name, type_names[device->type]);
    text_printf(out, "    %s, driver %s\n", device->platform->name, device->driver_version);
    text_printf(out, "    %" PRIu32 " compute units, %" PRIu64 " MB, groups of up to %zu%s%s\n",
                device->compute_units, device->global_memory_size >> 20,
                device->max_work_group_size, device->has_double ? "" : ", no double",
                device->has_exact_float ? "" : ", inexact float");
}

bool devices_list(struct text *out)
{
    const struct bc2cl_device *const *devices = NULL;
    size_t count = 0;
    if (!succeeded(out->arena, bc2cl_devices(&devices, &count)))
        return false;
    for (size_t i = 0; i < count; i++)
        describe(out, i, devices[i]);
    if (count == 0)
        text_append(out, "No OpenCL devices. Install your GPU's driver, or PoCL for the CPU.\n");
    return true;
}

static bool matches(struct arena *arena, const char *wanted, size_t number,
                    const struct bc2cl_device *device)
{
    if (wanted[strspn(wanted, "0123456789")] == '\0')
        return text_equal(wanted, text_format(arena, "%zu", number));
    return strcasecmp(wanted, type_names[device->type]) == 0 || strcasestr(device->name, wanted);
}

const struct bc2cl_device *devices_choose(struct arena *arena, const char *wanted)
{
    const struct bc2cl_device *best = NULL;
    if (!wanted)
        return succeeded(arena, bc2cl_device_best(&best)) ? best : NULL;
    const struct bc2cl_device *const *devices = NULL;
    size_t count = 0;
    if (!succeeded(arena, bc2cl_devices(&devices, &count)))
        return NULL;
    for (size_t i = 0; i < count; i++) {
        if (matches(arena, wanted, i, devices[i]))
            return devices[i];
    }
    message_error(arena, NULL, "no device matches '%s'", wanted);
    struct text choices = {.arena = arena};
    devices_list(&choices);
    print_lines(arena, text_string(&choices));
    return NULL;
}

bool devices_build(struct arena *arena, const struct bc2cl_device *device, const char *kernel_name,
                   const char *source)
{
    const char *options = device->has_exact_float ? "-cl-fp32-correctly-rounded-divide-sqrt" : NULL;
    struct bc2cl_program *program = NULL;
    struct bc2cl_error *error = bc2cl_program_build(device, source, options, &program);
    if (error) {
        message_error(arena, NULL, "%s does not build on %s", kernel_name, device->name);
        print_lines(arena, error->message);
        bc2cl_error_destroy(error);
        return false;
    }
    const char *log = bc2cl_program_log(program);
    message_detail(arena, "%s builds on %s; the log %s", kernel_name, device->name,
                   log[strspn(log, " \n")] ? "follows" : "is empty");
    print_lines(arena, log);
    bc2cl_program_destroy(program);
    return true;
}
