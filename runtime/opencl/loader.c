/* Fills the table of OpenCL functions from the system's OpenCL loader.
 *
 * NVIDIA's container runtime mounts the driver's library, but brings neither a loader nor the file
 * in /etc/OpenCL/vendors that names the library to one. Then the table leads to dispatch.c instead.
 */
#include "runtime/opencl/loader.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/opencl/dispatch.h"
#include "support/os/environment.h"
#include "support/os/library.h"
#include "support/os/system.h"

struct opencl_functions opencl;

static const struct {
    const char *loader;
    const char *advice;
    const char *stray_driver; /* one that the loader may not know of, or NULL */
} systems[SYSTEM_COUNT] = {
    [SYSTEM_LINUX] = {"libOpenCL.so.1",
                      "On Debian and Ubuntu, install ocl-icd-libopencl1 and a driver, such as "
                      "pocl-opencl-icd for the CPU",
                      "libnvidia-opencl.so.1"},
    [SYSTEM_MACOS] = {"/System/Library/Frameworks/OpenCL.framework/OpenCL",
                      "It is a part of macOS, and cannot be installed apart", NULL},
    [SYSTEM_WINDOWS] = {"OpenCL.dll",
                        "OpenCL.dll comes with the GPU's driver: install the one from nvidia.com, "
                        "amd.com or intel.com",
                        NULL},
};

/* ---- The system's loader ---- */

static const char *explain(const char *state, const char *detail)
{
    static char problem[1024];
    (void)snprintf(problem, sizeof problem, "the OpenCL loader is %s. %s (%s)", state,
                   systems[THIS_SYSTEM].advice, detail);
    return problem;
}

static library_function find(struct library *loader, const char *name, const char **first_missing)
{
    library_function function = library_link(loader, name);
    if (!function && !*first_missing) {
        *first_missing = name;
    }
    return function;
}

static const char *fill_from(struct library *loader)
{
    const char *missing = NULL;
#define FIND(name) opencl.name = (__typeof__(name) *)find(loader, #name, &missing);
    OPENCL_FUNCTIONS(FIND)
    return missing ? explain("older than OpenCL 1.2, and lacks a function", missing) : NULL;
}

/* The loader that comes with CUDA cuts its list of drivers at the first colon, in the environment
 * itself. The program's child processes would then find only the first driver. */
static void start_loader(void)
{
    static const char variable[] = "OCL_ICD_FILENAMES";
    const char *drivers = environment_get(variable);
    char *whole = drivers ? strdup(drivers) : NULL;
    cl_uint count = 0;
    (void)opencl.clGetPlatformIDs(0, NULL, &count); /* whoever lists them reports a failure */
    if (whole && strcmp(whole, drivers) != 0) {
        environment_set(variable, whole);
    }
    free(whole);
}

static bool is_set(const char *variable)
{
    const char *value = environment_get(variable);
    return value && *value;
}

/* Whether the user has told the loader which drivers to take, or has put a simulator before it. */
static bool has_chosen_drivers(struct library *loader)
{
    return is_set("OCL_ICD_VENDORS") || is_set("OCL_ICD_FILENAMES") ||
           is_set("OPENCL_VENDOR_PATH") ||
           library_link(loader, "clGetPlatformIDs") != library_find(loader, "clGetPlatformIDs");
}

/* ---- A driver that it does not know of ---- */

typedef __typeof__(clGetPlatformIDs) platform_lister;

/* NULL if it is not installed. */
static platform_lister *load_stray_driver(void)
{
    const char *file_name = systems[THIS_SYSTEM].stray_driver;
    const char *why_not = NULL;
    struct library *driver = file_name ? library_load(file_name, LIBRARY_PRIVATE, &why_not) : NULL;
    void *(*find_extension)(const char *) =
        driver ? (void *(*)(const char *))library_find(driver, "clGetExtensionFunctionAddress")
               : NULL;
    return find_extension ? (platform_lister *)find_extension("clIcdGetPlatformIDsKHR") : NULL;
}

/* Returns whether any of them was new. */
static bool add_platforms(struct platform_list *all, platform_lister *list)
{
    cl_platform_id ids[MOST_PLATFORMS];
    cl_uint count = 0;
    if (list(0, NULL, &count) != CL_SUCCESS || count == 0 || count > MOST_PLATFORMS - all->count ||
        list(count, ids, NULL) != CL_SUCCESS) {
        return false;
    }
    const cl_uint known = all->count;
    for (cl_uint i = 0; i < count; i++) {
        bool is_known = false;
        for (cl_uint j = 0; j < known; j++) {
            is_known |= all->ids[j] == ids[i];
        }
        if (!is_known) {
            all->ids[all->count++] = ids[i];
        }
    }
    return all->count > known;
}

/* The loader's function is NULL if there is no loader. Returns whether the table has changed. */
static bool adopt_driver(platform_lister *list_by_driver, platform_lister *list_by_loader)
{
    struct platform_list platforms = {0};
    if (list_by_loader) {
        add_platforms(&platforms, list_by_loader);
    }
    if (!add_platforms(&platforms, list_by_driver)) {
        return false;
    }
    opencl = dispatch_to(&platforms);
    return true;
}

/* A loader would not help a driver that has no platform. */
static const char *do_without_loader(const char *loader_problem)
{
    platform_lister *driver = load_stray_driver();
    if (!driver) {
        return loader_problem;
    }
    return adopt_driver(driver, NULL)
               ? NULL
               : "NVIDIA's OpenCL library finds no GPU. See whether nvidia-smi works and "
                 "/dev/nvidia-uvm exists; a container needs --gpus all";
}

const char *loader_load(void)
{
    const char *why_not = NULL;
    struct library *loader = library_load(systems[THIS_SYSTEM].loader, LIBRARY_SHARED, &why_not);
    const char *problem = loader ? fill_from(loader) : explain("missing", why_not);
    if (problem) {
        return do_without_loader(problem);
    }
    start_loader();
    platform_lister *driver = has_chosen_drivers(loader) ? NULL : load_stray_driver();
    if (driver) {
        adopt_driver(driver, opencl.clGetPlatformIDs);
    }
    return NULL;
}
