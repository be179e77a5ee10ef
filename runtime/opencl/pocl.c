/* PoCL turns a kernel into a shared library: it writes an object file into its cache, runs the
 * system's linker on that, and loads the result. It does so in a build, and again on its own
 * threads in the first launch with each form of grid. If a step fails, it aborts.
 *
 * So it is given a folder that works, the link is made independent of the application's state, and
 * what may still be lacking is checked before each of those moments. */
#include "runtime/opencl/pocl.h"

#include <stdio.h>
#include <string.h>

#include "runtime/error.h"
#include "runtime/opencl/cache.h"
#include "runtime/opencl/device.h"
#include "support/os/environment.h"
#include "support/os/folder.h"
#include "support/os/linker.h"
#include "support/os/path.h"
#include "support/os/place.h"
#include "support/os/system.h"
#include "support/os/thread.h"
#include "support/vec.h"

enum {
    /* A folder with less room is not chosen. */
    AMPLE_BYTES = 16 << 20,
    /* Of room, and for one file. The files of a large kernel take some hundreds of kilobytes. */
    NEEDED_BYTES = 2 << 20,
    /* PoCL asserts that the paths below its folder fit 1,024 bytes. */
    LONGEST_FOLDER = 700,
};

enum setting { CACHE_DIR, SIGFPE_HANDLER, THREAD_COUNT, AFFINITY, SETTING_COUNT };

static const char *const setting_names[SETTING_COUNT] = {
    [CACHE_DIR] = "POCL_CACHE_DIR",
    [SIGFPE_HANDLER] = "POCL_SIGFPE_HANDLER",
    [THREAD_COUNT] = "POCL_MAX_PTHREAD_COUNT",
    [AFFINITY] = "POCL_AFFINITY",
};

static struct {
    const char *users_settings[SETTING_COUNT];
    bool is_changed[SETTING_COUNT];
    char folder[FOLDER_PATH_SIZE];
    const char *temporary_base; /* that the folder is in, or NULL */
    struct once protection;
} pocl = {.protection = ONCE_INITIALIZER};

/* ---- Starting ---- */

static void change(enum setting setting, const char *value)
{
    pocl.is_changed[setting] = true;
    environment_set(setting_names[setting], value);
}

/* The user's choice, or else PoCL's own. That is beside our cache, so it is only trusted if our
 * cache is. */
static bool find_usual_folder(char path[FOLDER_PATH_SIZE])
{
    const char *chosen = pocl.users_settings[CACHE_DIR];
    if (chosen && *chosen) {
        (void)snprintf(path, FOLDER_PATH_SIZE, "%s%s", path_root_length(chosen) > 0 ? "" : "./",
                       chosen);
        return true;
    }
    struct folder ours;
    if (!folder_open_cache(&ours, CACHE_FOLDER)) {
        return false;
    }
    folder_close(&ours);
    return folder_find_cache("pocl/kcache", path);
}

static bool is_suitable(const char *folder, uint64_t bytes)
{
    return strlen(folder) <= LONGEST_FOLDER && !place_check(folder, bytes);
}

static bool choose_folder_with(uint64_t bytes)
{
    if (find_usual_folder(pocl.folder) && is_suitable(pocl.folder, bytes)) {
        return true;
    }
    const char *const bases[] = {environment_get("TMPDIR"), "/tmp", "/var/tmp",
                                 environment_get("XDG_RUNTIME_DIR"), "/dev/shm"};
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        if (bases[i] && path_root_length(bases[i]) > 0 && is_suitable(bases[i], bytes) &&
            folder_find_temporary(bases[i], CACHE_FOLDER, pocl.folder)) {
            pocl.temporary_base = bases[i];
            return true;
        }
    }
    return false;
}

/* If none will do, PoCL gets the first that it would be offered, and the checks say what is wrong.
 */
static void choose_folder(void)
{
    if (!choose_folder_with(AMPLE_BYTES) && !choose_folder_with(NEEDED_BYTES) &&
        !(find_usual_folder(pocl.folder) && strlen(pocl.folder) <= LONGEST_FOLDER)) {
        pocl.temporary_base = "/tmp";
        folder_find_temporary(pocl.temporary_base, CACHE_FOLDER, pocl.folder);
    }
    change(CACHE_DIR, pocl.folder);
}

/* PoCL starts a thread for each core, and aborts if it cannot. Near the process's limit it gets
 * half of what is left, since builds and the linker need some too. */
static bool limit_threads(void)
{
    enum { SPARE = 2 };
    int wanted = thread_machine_core_count() + SPARE;
    int startable = thread_count_startable(wanted);
    if (startable <= SPARE) {
        return false;
    }
    if (startable < wanted && !pocl.users_settings[THREAD_COUNT]) {
        char count[16];
        int usable = thread_core_count();
        (void)snprintf(count, sizeof count, "%d", startable / 2 < usable ? startable / 2 : usable);
        change(THREAD_COUNT, count);
    }
    return true;
}

/* Linux often wakes two of PoCL's threads on one core, and leaves them there for seconds while
 * another core idles. PoCL can bind its Nth thread to core N instead, but aborts if that fails. So
 * it must have just one thread for each core, and be allowed to use them all. */
static void spread_threads(void)
{
    const char *const deciding[] = {setting_names[AFFINITY],    setting_names[THREAD_COUNT],
                                    "POCL_PTHREAD_MIN_THREADS", "POCL_CPU_MAX_CU_COUNT",
                                    "POCL_CPU_MIN_CU_COUNT",    "POCL_MAX_COMPUTE_UNITS",
                                    "HWLOC_SYNTHETIC",          "HWLOC_XMLFILE"};
    for (size_t i = 0; i < COUNT_OF(deciding); i++) {
        if (environment_get(deciding[i])) {
            return;
        }
    }
    if (thread_may_bind_to_every_core()) {
        change(AFFINITY, "1");
    }
}

bool pocl_begin_start(void)
{
    if (THIS_SYSTEM == SYSTEM_MACOS) {
        return true; /* its OpenCL loads no drivers but Apple's */
    }
    for (int i = 0; i < SETTING_COUNT; i++) {
        pocl.users_settings[i] = environment_get(setting_names[i]);
    }
    if (!limit_threads()) {
        return false;
    }
    spread_threads();
    choose_folder();
    change(SIGFPE_HANDLER, "0"); /* a JVM needs its own */
    return true;
}

void pocl_end_start(void)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (pocl.is_changed[i]) {
            environment_set(setting_names[i], pocl.users_settings[i]);
        }
    }
}

/* ---- Checking ---- */

/* The folder is made again if it has been deleted, which PoCL does not do. */
static const char *renew_folder(void)
{
    char path[FOLDER_PATH_SIZE];
    if (!pocl.temporary_base) {
        folder_make(pocl.folder);
    } else if (!folder_find_temporary(pocl.temporary_base, CACHE_FOLDER, path)) {
        return "it cannot be made, or is another user's";
    }
    return place_check(pocl.folder, NEEDED_BYTES);
}

struct bc2cl_error *pocl_check_files(void)
{
    if (!place_allows_file(NEEDED_BYTES)) {
        return error_create(BC2CL_ERROR_DRIVER,
                            "PoCL cannot write its kernels, since the process's limit on the size "
                            "of a file (ulimit -f) is under %d MB",
                            NEEDED_BYTES >> 20);
    }
    const char *problem = renew_folder();
    return problem ? error_create(BC2CL_ERROR_DRIVER,
                                  "PoCL cannot keep its kernels in %s: %s. Set POCL_CACHE_DIR to a "
                                  "folder that has room and allows execution",
                                  pocl.folder, problem)
                   : NULL;
}

bool pocl_is_platform(const struct bc2cl_platform *platform)
{
    return text_equal(platform->name, "Portable Computing Language");
}

/* PoCL has LLVM as a library, or linked in. */
static void protect_links(void)
{
    linker_set_variable("POCL_FORCE_PARALLEL_OUTER_LOOP", "0"); /* WORKAROUND_NO_ADDED_BARRIERS */
    linker_protect("/libLLVM");
    linker_protect("/libpocl");
}

struct bc2cl_error *pocl_prepare_to_compile(const struct bc2cl_device *device)
{
    if (!device_needs(device, WORKAROUND_PREPARE_LINKER)) {
        return NULL;
    }
    once_run(&pocl.protection, protect_links);
    struct bc2cl_error *error = pocl_check_files();
    const char *problem = error ? NULL : linker_check();
    return problem ? error_create(BC2CL_ERROR_DRIVER, "PoCL cannot run the linker, ld: %s", problem)
                   : error;
}
