/* The C library in an application that has its own use for children, the environment and cores.
 * Each test is a process of its own, with an empty cache, so PoCL has to link. */
#include <dirent.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>

#include "doctor/doctor.h"
#include "tests/runtime/fixture.h"

static void examine(void *arena)
{
    struct text report = {.arena = arena};
    bool passed = doctor_examine(&report, test_device());
    ck_assert_msg(passed, "%.1500s", text_string(&report));
}

static void run_a_kernel(void)
{
    char cache[] = "cache-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(cache));
    char *path = realpath(cache, NULL);
    setenv("XDG_CACHE_HOME", path, 1);
    free(path);
    struct arena arena = {0};
    ck_assert(arena_run(&arena, examine, &arena));
    arena_release(&arena);
}

static void reap(int number)
{
    (void)number;
    while (waitpid(-1, NULL, WNOHANG) > 0) {
    }
}

static const struct sigaction child_actions[] = {
    {.sa_handler = SIG_IGN},
    {.sa_handler = reap, .sa_flags = SA_NOCLDWAIT},
};

START_TEST(the_action_for_sigchld_stays_the_applications)
{
    ck_assert_int_eq(sigaction(SIGCHLD, &child_actions[_i], NULL), 0);
    run_a_kernel();
    struct sigaction after;
    ck_assert_int_eq(sigaction(SIGCHLD, NULL, &after), 0);
    ck_assert(after.sa_handler == child_actions[_i].sa_handler);
    ck_assert_int_eq(after.sa_flags & SA_NOCLDWAIT, child_actions[_i].sa_flags);
}
END_TEST

START_TEST(the_environment_stays_the_applications)
{
    unsetenv("PATH");
    unsetenv("POCL_SIGFPE_HANDLER");
    setenv("POCL_CACHE_DIR", "/dev/null/cache", 1);
    run_a_kernel();
    ck_assert_ptr_null(getenv("PATH"));
    ck_assert_ptr_null(getenv("POCL_SIGFPE_HANDLER"));
    ck_assert_pstr_eq(getenv("POCL_CACHE_DIR"), "/dev/null/cache");
}
END_TEST

/* The cores to which a thread of this process is bound alone. */
static cpu_set_t cores_with_bound_threads(void)
{
    cpu_set_t bound = {0};
    DIR *threads = opendir("/proc/self/task");
    ck_assert_ptr_nonnull(threads);
    for (const struct dirent *entry = readdir(threads); entry; entry = readdir(threads)) {
        cpu_set_t cores;
        pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
        if (sched_getaffinity(thread, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) == 1) {
            CPU_OR(&bound, &bound, &cores);
        }
    }
    closedir(threads);
    return bound;
}

START_TEST(each_core_gets_a_thread_if_the_process_has_them_all)
{
    cpu_set_t allowed;
    ck_assert_int_eq(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    bool has_all = CPU_COUNT(&allowed) == get_nprocs_conf() && prctl(PR_GET_SECCOMP) == 0;
    bool binds = has_all || CPU_COUNT(&allowed) == 1;
    run_a_kernel();
    cpu_set_t bound = cores_with_bound_threads();
    ck_assert_int_eq(CPU_COUNT(&bound), binds ? CPU_COUNT(&allowed) : 0);
    ck_assert_ptr_null(getenv("POCL_AFFINITY"));
}
END_TEST

START_TEST(no_thread_leaves_the_cores_of_the_process)
{
    cpu_set_t one = {0};
    CPU_SET(sched_getcpu(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    run_a_kernel();
    cpu_set_t bound = cores_with_bound_threads();
    ck_assert(CPU_EQUAL(&bound, &one));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("host");
    TCase *tests = test_case(suite, "state");
    tcase_add_loop_test(tests, the_action_for_sigchld_stays_the_applications, 0,
                        COUNT_OF(child_actions));
    tcase_add_test(tests, the_environment_stays_the_applications);
    tcase_add_test(tests, each_core_gets_a_thread_if_the_process_has_them_all);
    tcase_add_test(tests, no_thread_leaves_the_cores_of_the_process);
    return suite;
}
