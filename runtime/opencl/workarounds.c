/* The table of work-arounds, and how a device is matched with its rows.
 *
 * Right results come first. A work-around that is harmless goes to every driver of the kind that
 * showed the fault, known or not, and to every version. A row gets `fixed_in` only once its test
 * has been seen to fail without the work-around on the faulty release, and to pass on that one. */
#include "runtime/opencl/workarounds.h"

#include <stdlib.h>

#include "runtime/opencl/pocl.h"
#include "support/os/system.h"
#include "support/text.h"
#include "support/vec.h"

enum {
    CPU_DRIVERS = DRIVER_POCL_CPU | DRIVER_INTEL_CPU | DRIVER_OTHER_CPU,
    ALL_DRIVERS = CPU_DRIVERS | DRIVER_NVIDIA | DRIVER_OTHER,
};

#define ON_REQUEST(id) .name = #id, .flag = WORKAROUND_##id
#define UNCONDITIONAL(id) .name = #id, .drivers = ALL_DRIVERS

const struct workaround_row workaround_rows[] = {
    /* ---- The process ---- */
    {UNCONDITIONAL(RESTORE_SIGNAL_HANDLERS), .seen_in = "PoCL 3.1",
     .fault = "Replaces the JVM's signal handlers",
     .remedy = "They are saved and restored (support/os/signals.h)",
     .test_file = "runtime/api_test.c", .test = "drivers_leave_signal_handlers_alone"},
    {ON_REQUEST(FREEZE_SIGNAL_HANDLERS), .drivers = CPU_DRIVERS,
     .seen_in = "Intel CPU runtime 2026",
     .fault = "Its private copies of LLVM replace signal handlers as a context is made",
     .remedy = "The thread that calls it is forbidden to (runtime/opencl/driver.c)",
     .test_file = "runtime/api_test.c", .test = "a_cpu_driver_cannot_replace_a_signal_handler"},
    {UNCONDITIONAL(SKIP_EXIT_HANDLERS), .seen_in = "PoCL 3.1",
     .fault = "Crashes if the process exits while it compiles",
     .remedy = "Exit handlers are then skipped (runtime/opencl/driver.c)",
     .test_file = "java/src/reliability/ProcessTest.java", .test = "theJvmMayExitDuringABuild"},
    {UNCONDITIONAL(BUILD_ON_OWN_THREAD), .seen_in = "PoCL 3.1",
     .fault = "Crashes if the stack runs out while it compiles",
     .remedy = "Builds have a thread of their own (runtime/opencl/driver.c)",
     .test_file = "java/src/reliability/ProcessTest.java",
     .test = "aThreadWithASmallStackCanBuild"},
    {ON_REQUEST(PREPARE_LINKER), .drivers = DRIVER_POCL_CPU, .seen_in = "PoCL 3.1",
     .fault = "Aborts if it cannot link or load a kernel",
     .remedy = "It gets a folder that works, LLVM's getenv, posix_spawn and wait4 are redirected, "
               "and the rest is checked first (runtime/opencl/pocl.c, support/os/linker.h)",
     .test_file = "process/run", .test = "test_a_linker_that_is_broken"},
    {ON_REQUEST(SAVE_ONLY_SMALL_BINARIES), .drivers = DRIVER_POCL_CPU, .seen_in = "PoCL 3.1",
     .fault = "For a binary it generates code for any local size, which no launch then uses",
     .remedy = "Large programs are left to its own cache (runtime/opencl/program.c)",
     .test_file = "runtime/cache_test.c", .test = "pocl_keeps_large_programs_itself"},
    /* ---- Launches ---- */
    {ON_REQUEST(LIMIT_GROUP_PRIVATE_MEMORY), .drivers = CPU_DRIVERS, .seen_in = "PoCL 3.1",
     .fault = "Crashes on large private arrays, since a whole group's are on one thread's stack",
     .remedy = "Groups are made smaller, or the arrays move to global scratch",
     .test_file = "runtime/launch_test.c",
     .test = "large_private_arrays_run_in_small_groups_or_tiles"},
    {ON_REQUEST(ONE_GRID_AT_A_TIME), .drivers = DRIVER_POCL_CPU, .seen_in = "PoCL 3.1",
     .fault = "Can abort if one kernel runs in two grids of one local size at once",
     .remedy = "Such launches take turns (runtime/launch/run/turns.c)",
     .test_file = "java/src/reliability/ProcessTest.java", .test = "oneKernelInManyGrids"},
    {ON_REQUEST(FEW_GROUP_SIZES), .drivers = CPU_DRIVERS, .seen_in = "PoCL 3.1",
     .fault = "Compiles a kernel again for each local size",
     .remedy = "Groups for small ranges shrink in steps of 16 (runtime/launch/plan/grid.c)",
     .test_file = "runtime/plan_grid_test.c", .test = "groups_shrink_to_keep_every_unit_busy"},
    {UNCONDITIONAL(NO_PINS_WHILE_COMPILING), .seen_in = "PoCL 3.1",
     .fault = "Compiles inside the first launch with each form of grid",
     .remedy = "That launch works on copies of the arrays (runtime/launch/plan/pins.c)",
     .test_file = "runtime/plan_test.c", .test = "a_launch_that_may_compile_holds_no_pin"},
    {ON_REQUEST(NO_PINS_BEHIND_COMPILER), .drivers = CPU_DRIVERS, .seen_in = "PoCL 3.1",
     .fault = "Lets no other launch pass while it compiles inside one",
     .remedy = "Other threads take no pins meanwhile (runtime/launch/run/passes.c)",
     .test_file = "runtime/plan_test.c", .test = "a_launch_that_may_compile_holds_no_pin"},
    {ON_REQUEST(CHECK_EVENTS_FOR_ABORTS), .drivers = ALL_DRIVERS & ~DRIVER_NVIDIA,
     .seen_in = "The OpenCL specification",
     .fault = "clFinish may succeed although a command was aborted; NVIDIA's does not",
     .remedy = "The last event of each queue is checked too",
     .test_file = "java/src/reliability/DriverFailureTest.java",
     .test = "anAbortedKernelIsNoticed"},
    {UNCONDITIONAL(PROBE_HOST_BUFFERS), .seen_in = "Intel, for GPUs",
     .fault = "Copies the memory under a buffer unless it is aligned",
     .remedy = "A driver that a probe finds to do so gets no buffers on host memory",
     .test_file = "java/src/reliability/DriverFailureTest.java",
     .test = "memoryMayBeCopiedUnasked"},
    {UNCONDITIONAL(SPILL_FULL_LOCAL_MEMORY), .seen_in = "NVIDIA 580",
     .fault = "Takes four bytes of local memory for itself",
     .remedy = "Local arrays that leave no room go to global memory (codegen/passes/scratch.c)",
     .test_file = "java/src/language/AllOfLocalMemoryTest.java", .test = "runsOnTheDevice"},
    {ON_REQUEST(PAGE_LOCK_HOST_ARRAYS), .drivers = DRIVER_NVIDIA, .seen_in = "NVIDIA 580",
     .fault = "Moves host memory at full speed only while a CL_MEM_USE_HOST_PTR buffer covers it",
     .remedy = "An array that keeps coming back keeps such a buffer between pins, which no "
               "specification allows",
     .test_file = "runtime/page_locks_test.c", .test = "a_collection_drops_every_registration"},
    {ON_REQUEST(READ_SMALL_ARRAYS_FROM_HOST), .drivers = DRIVER_NVIDIA, .seen_in = "NVIDIA 580",
     .fault =
         "Can take longer to copy small arrays than a kernel takes to read them across the bus",
     .remedy = "Where that is quicker, they stay in host memory from cl_nv_create_buffer",
     .test_file = "runtime/transfer_test.c", .test = "small_arrays_may_stay_in_host_memory"},
    /* ---- Generated code ---- */
    {ON_REQUEST(UNCONDITIONAL_BARRIERS), .drivers = CPU_DRIVERS, .seen_in = "PoCL 3.1 and 7.1",
     .fault = "Miscompiles barriers under conditions",
     .remedy = "Such kernels run in rounds (codegen/passes/rounds.c)",
     .test_file = "java/src/language/memory/ConditionalBarrierTest.java",
     .test = "workItemsGoTheirOwnWaysAfterAConditionalBarrier"},
    {ON_REQUEST(NO_ADDED_BARRIERS), .drivers = DRIVER_POCL_CPU, .seen_in = "PoCL 7.1",
     .fault = "Adds barriers to a kernel's loops, even under conditions, and may then run a "
              "work-item twice",
     .remedy =
         "A variable tells it not to (runtime/opencl/pocl.c), and a build option keeps it from "
         "finding what it cached without that",
     .test_file = "java/src/language/control/UniformLoopTest.java", .test = "eachItemRunsOnce"},
    {ON_REQUEST(ONE_SCOPE_WITH_BARRIERS), .drivers = CPU_DRIVERS, .seen_in = "PoCL 3.1",
     .fault = "Takes a barrier for conditional if a goto leaves a scope that has variables",
     .remedy = "With barriers, all variables are declared at the top (codegen/emit/declare.c)",
     .test_file = "java/src/language/memory/ConditionalBarrierTest.java",
     .test = "oneWorkItemThrowsBetweenBarriers"},
    {UNCONDITIONAL(VOLATILE_LOCAL_SCALARS), .seen_in = "PoCL 3.1",
     .fault = "May not see what another thread stored in a local variable before a barrier",
     .remedy = "Those of tiles are volatile (codegen/tiles/group.c)",
     .test_file = "java/src/tiles/TilesTest.java", .test = "teams"},
    {ON_REQUEST(EXPORT_USERS_OF_LOCALS), .drivers = CPU_DRIVERS, .seen_in = "PoCL 3.1",
     .fault = "Loses what a static function stores in a local array that the kernel declares",
     .remedy = "Such functions are not static (codegen/emit/emit.c)",
     .test_file = "java/src/tiles/LargeBodyTest.java", .test = "itsStoresReachTheTile"},
    {ON_REQUEST(HIDE_MATHS_ARGUMENTS), .drivers = CPU_DRIVERS, .seen_in = "PoCL 3.1 and 7.1",
     .fault = "Miscompiles maths functions of a constant NaN or infinity",
     .remedy = "Their arguments are hidden from it (codegen/passes/opaque.c)",
     .test_file = "java/src/language/maths/ConstantArgumentsTest.java", .test = "extremeConstants"},
    {ON_REQUEST(NOINLINE_LARGE_FUNCTIONS), .drivers = CPU_DRIVERS, .seen_in = "PoCL 3.1 and 7.1",
     .fault = "Inlines every function that asks for an id, and then builds for minutes; with "
              "barriers, crashes on a cycle that has two entries",
     .remedy = "Such functions are noinline, and are handed the ids (codegen/passes/detach.c)",
     .test_file = "java/src/input/LimitsTest.java", .test = "aCallTreeWithAnIdInItsLeafIsBuilt"},
    {ON_REQUEST(NOINLINE_IN_HUGE_KERNELS), .drivers = DRIVER_NVIDIA, .seen_in = "NVIDIA 580",
     .fault = "Inlines a kernel with big numbers until it builds for two minutes; and "
              "optimises deep calls into code that crashes once a warp diverges",
     .remedy = "Large functions of such a kernel are noinline (codegen/variant.c), and its PTX is "
               "assembled without optimising, which can cost five times its time",
     .test_file = "codegen/translator_test.c", .test = "only_a_huge_kernel_keeps_its_calls"},
    {ON_REQUEST(RESULTS_IN_ARRAYS), .drivers = DRIVER_NVIDIA, .seen_in = "NVIDIA 580",
     .fault = "Loses the value of a variable whose address went to a call that is not inlined",
     .remedy = "Several results go through arrays of the kernel's (codegen/passes/results.c)",
     .test_file = "java/src/jdk/BigNumbers.java", .test = "decimalsInAContext"},
    {ON_REQUEST(MASK_FLOAT_SIGNS), .drivers = DRIVER_NVIDIA, .seen_in = "NVIDIA 580",
     .fault = "Takes fabs(x) > -1 to hold for a float that is NaN",
     .remedy = "Signs of floats are set with masks (codegen/passes/soft_floats.c)",
     .test_file = "java/src/language/arithmetic/NaNComparisonsTest.java",
     .test = "anAbsoluteValueMayBeNaN"},
    {ON_REQUEST(UNRESTRICT_BESIDE_UPDATES), .drivers = DRIVER_NVIDIA, .seen_in = "NVIDIA 580",
     .fault = "Reads c ? a[i] : b[i] as if neither changed, if b is restrict and only read",
     .remedy = "An array that could be such a b is not restrict (codegen/emit/interface.c)",
     .test_file = "java/src/hazards/ChoiceOfArraysTest.java",
     .test = "aLoadFromEitherSeesTheLatestStore"},
    {ON_REQUEST(SCALAR_LARGE_ANGLES), .drivers = ALL_DRIVERS, .seen_in = "PoCL 3.1 and 7.1",
     .fault = "Gets sin, cos and tan of a float vector wrong if one lane is large",
     .remedy = "Large lanes are computed apart (codegen/emit/vectors.cl)",
     .test_file = "java/src/lanes/LanesTest.java",
     .test = "transcendentalsHaveTheSameBitsInScalarAndVectorCode"},
    {ON_REQUEST(SCALAR_REMAINDERS), .drivers = ALL_DRIVERS, .seen_in = "PoCL 3.1",
     .fault = "With AVX-512, gets fmod and remainder of vectors wrong, or never returns from them",
     .remedy = "They are computed lane by lane (codegen/lanes/operations.c)",
     .test_file = "java/src/maths/SweepTest.java", .test = "aMillionArguments"},
    {ON_REQUEST(SPLIT_DOUBLE_POW), .drivers = ALL_DRIVERS, .seen_in = "PoCL 3.1",
     .fault = "With AVX-512, gets pow of eight doubles wrong",
     .remedy = "It is given four at a time (codegen/emit/vectors.cl)",
     .test_file = "java/src/maths/RoutinesTest.java", .test = "powersOfKernelKeepToOpenClsError"},
    /* One random program showed this. The test only shows that the remedy does no harm. */
    {ON_REQUEST(BARRIER_BEFORE_ROUND), .drivers = DRIVER_INTEL_CPU,
     .seen_in = "Intel CPU runtime 2026",
     .fault = "May leave a loop early if its only barrier comes last",
     .remedy = "Each round also begins with one (codegen/passes/rounds.c)",
     .test_file = "drivers/run", .test = "on_intel"},
    {ON_REQUEST(UNVECTORISED_ROUNDS), .drivers = DRIVER_INTEL_CPU,
     .seen_in = "Intel CPU runtime 2026",
     .fault = "Can crash as it vectorises a kernel that runs in rounds",
     .remedy = "An attribute tells it not to (codegen/emit/emit.c)", .test_file = "drivers/run",
     .test = "on_intel"},
    {ON_REQUEST(HIDE_NEGATION), .drivers = DRIVER_INTEL_CPU, .seen_in = "Intel CPU runtime 2026",
     .fault = "Assumes that the negation of a vector does not wrap",
     .remedy = "It is a subtraction from a hidden zero (codegen/passes/wrapping.c)",
     .test_file = "drivers/run", .test = "on_intel"},
    {ON_REQUEST(HIDE_WRAPPING), .drivers = ALL_DRIVERS & ~CPU_DRIVERS, .seen_in = "NVIDIA 580",
     .fault = "Assumes that some integer arithmetic does not wrap",
     .remedy = "It goes through helpers (codegen/passes/wrapping.c)",
     .test_file = "java/src/language/arithmetic/LeastValueTest.java",
     .test = "absoluteValueCanBeNegative"},
    {UNCONDITIONAL(DEVICE_WIDE_FENCE), .seen_in = "NVIDIA 580",
     .fault = "mem_fence orders memory only for a group",
     .remedy = "Where the compiler is NVIDIA's, a fence is membar.gl (codegen/emit/prelude.cl)",
     .test_file = "java/src/sharing/SharedAtomicsTest.java",
     .test = "theLastWorkItemSeesWhatTheOthersStored"},
    /* ---- Arithmetic, for the devices that admit to the fault or show it in their trial ---- */
    {ON_REQUEST(GUARD_FLOATS), .seen_in = "The OpenCL specification; rusticl 25.0",
     .fault = "Takes subnormal floats for zero, or folds 0 - x, x + 0 and x * 0",
     .remedy = "Tiny results are computed again in integers (codegen/passes/soft_floats.c)",
     .test_file = "java/src/arithmetic/InexactDeviceTest.java", .test = "flushedFloats"},
    {ON_REQUEST(CORRECT_DIVISION), .seen_in = "The OpenCL specification",
     .fault = "Is a few units off in quotients and roots of floats",
     .remedy = "They are corrected by their remainders (codegen/passes/soft_floats.c)",
     .test_file = "java/src/arithmetic/InexactDeviceTest.java", .test = "roughQuotientsAndRoots"},
    {ON_REQUEST(OWN_FLOAT_FUNCTIONS), .seen_in = "Oclgrind 21.10",
     .fault = "Rounds a long twice to make a float, or gets fma, fmod or the like wrong",
     .remedy = "Those of floats are computed in integers (codegen/passes/soft_floats.c)",
     .test_file = "java/src/arithmetic/TrialTest.java", .test = "faultsGetTheirWorkArounds"},
    {ON_REQUEST(AVOID_DOUBLE), .seen_in = "rusticl 25.0",
     .fault = "Gets fma, fmod and signed zeros of doubles wrong",
     .remedy = "It counts as having no double (runtime/opencl/trial.c)",
     .test_file = "java/src/arithmetic/TrialTest.java", .test = "faultsGetTheirWorkArounds"},
};

const size_t workaround_row_count = COUNT_OF(workaround_rows);

static enum driver driver_of(const struct bc2cl_device *device)
{
    const char *vendor = device->platform->vendor;
    if (device->type != BC2CL_DEVICE_CPU) {
        return text_starts_with(vendor, "NVIDIA") ? DRIVER_NVIDIA : DRIVER_OTHER;
    }
    if (pocl_is_platform(device->platform)) {
        return DRIVER_POCL_CPU;
    }
    return text_starts_with(vendor, "Intel") ? DRIVER_INTEL_CPU : DRIVER_OTHER_CPU;
}

/* A version that does not begin "major.minor" counts as old, and "7.1-pre" comes before 7.1. */
static bool has_reached(const char *version, struct driver_release release)
{
    char *end = NULL;
    long major = strtol(version, &end, 10);
    if (*end != '.') {
        return false;
    }
    long minor = strtol(end + 1, &end, 10);
    if (major != release.major) {
        return major > release.major;
    }
    return minor > release.minor || (minor == release.minor && *end != '-');
}

bool workaround_applies(const struct workaround_row *row, const struct bc2cl_device *device)
{
    enum driver driver = driver_of(device);
    return row->drivers & driver &&
           !(row->fixed_in.driver == driver && has_reached(device->driver_version, row->fixed_in));
}

workaround_set workarounds_for(const struct bc2cl_device *device)
{
    workaround_set set = 0;
    for (size_t i = 0; i < workaround_row_count; i++) {
        set |= workaround_applies(&workaround_rows[i], device) ? workaround_rows[i].flag : 0;
    }
    return set;
}

/* The drivers on which the tests have passed, all under Linux. A major release of 0 is any. */
static const struct driver_release tested_drivers[] = {
    {DRIVER_NVIDIA, .major = 0},   {DRIVER_POCL_CPU, .major = 3}, {DRIVER_POCL_CPU, .major = 5},
    {DRIVER_POCL_CPU, .major = 6}, {DRIVER_POCL_CPU, .major = 7},
};

bool driver_is_tested(const struct bc2cl_device *device)
{
    static const bool is_tested_system[SYSTEM_COUNT] = {[SYSTEM_LINUX] = true};
    long major = strtol(device->driver_version, NULL, 10);
    bool is_listed = false;
    for (size_t i = 0; i < COUNT_OF(tested_drivers); i++) {
        const struct driver_release *row = &tested_drivers[i];
        is_listed |= row->driver == driver_of(device) && (row->major == 0 || row->major == major);
    }
    return is_tested_system[THIS_SYSTEM] && is_listed;
}
