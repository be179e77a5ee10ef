/* Lists devices and builds on one, through the public C API. */
#include "cli/devices.h"

#include <string.h>
#include <strings.h>

#include "bc2cl/program.h"
#include "cli/files.h"
#include "cli/messages.h"
#include "doctor/doctor.h"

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

bool devices_list(struct text *out)
{
    const struct bc2cl_device *const *devices = NULL;
    size_t count = 0;
    if (!succeeded(out->arena, bc2cl_devices(&devices, &count)))
        return false;
    for (size_t i = 0; i < count; i++)
        doctor_describe(out, i, devices[i]);
    if (count == 0)
        text_append(out, "No OpenCL devices. bc2cl --doctor says what to install.\n");
    return true;
}

bool devices_examine(struct text *out, const char *wanted)
{
    const struct bc2cl_device *chosen = wanted ? devices_choose(out->arena, wanted) : NULL;
    if (wanted && !chosen)
        return false;
    if (!wanted)
        bc2cl_error_destroy(bc2cl_device_best(&chosen)); /* the report says more than the error */
    text_append(out, "bc2cl " BC2CL_VERSION "\n\n");
    return doctor_examine(out, chosen);
}

static bool contains_in_any_case(const char *text, const char *part)
{
    while (*text && strncasecmp(text, part, strlen(part)) != 0)
        text++;
    return *text != '\0';
}

/* As for the property bc2cl.device: one or two digits are a number, and more, as in "4090", are
 * part of a name. */
static bool matches(struct arena *arena, const char *wanted, size_t number,
                    const struct bc2cl_device *device)
{
    size_t digits = strspn(wanted, "0123456789");
    if (digits <= 2 && wanted[digits] == '\0')
        return text_equal(wanted, text_format(arena, "%zu", number));
    return strcasecmp(wanted, doctor_type_name(device)) == 0 ||
           contains_in_any_case(device->name, wanted) ||
           contains_in_any_case(device->platform->name, wanted);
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
