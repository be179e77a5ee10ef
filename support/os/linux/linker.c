/* LLVM finds the linker on PATH, starts it with posix_spawn, and learns from wait4 how it ended.
 * Each step depends on state that belongs to the application, and a link may happen at any time on
 * any of a driver's threads. So that state is left alone, and LLVM's three calls are redirected. */
#include "support/os/linker.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/os/clock.h"
#include "support/os/linux/imports.h"
#include "support/os/thread.h"
#include "support/text.h"
#include "support/vec.h"

#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"

/* ---- Finding it ---- */

static bool is_program(char path[PATH_MAX])
{
    return access(path, R_OK | X_OK) == 0;
}

/* Replaces the pattern by its first match. */
static bool matches_program(char pattern[PATH_MAX])
{
    glob_t matches = {0};
    bool found = glob(pattern, 0, NULL, &matches) == 0 &&
                 snprintf(pattern, PATH_MAX, "%s", matches.gl_pathv[0]) < PATH_MAX;
    globfree(&matches);
    return found && is_program(pattern);
}

/* The folders are separated by colons, or NULL. */
static bool search(const char *folders, const char *name, bool (*accepts)(char path[PATH_MAX]),
                   char path[PATH_MAX])
{
    while (folders && *folders) {
        int length = (int)strcspn(folders, ":");
        if (length > 0 && snprintf(path, PATH_MAX, "%.*s/%s", length, folders, name) < PATH_MAX &&
            accepts(path)) {
            return true;
        }
        folders += length + (folders[length] == ':');
    }
    return false;
}

/* What LLVM is told of PATH. It does not ask secure_getenv, so neither does this. */
static char *linker_path(void)
{
    char path[PATH_MAX];
    char *folders = getenv("PATH");
    return !search(folders, "ld", is_program, path) && search(SYSTEM_PATH, "ld", is_program, path)
               ? SYSTEM_PATH
               : folders;
}

/* A conda environment may have only a linker whose name starts with its target. */
static bool find_linker(char path[PATH_MAX])
{
    struct utsname system = {0};
    uname(&system);
    char with_target[NAME_MAX];
    (void)snprintf(with_target, sizeof with_target, "%s-*linux*-ld", system.machine);
    return search(getenv("COMPILER_PATH"), "ld", is_program, path) ||
           search(linker_path(), "ld", is_program, path) ||
           search(linker_path(), with_target, matches_program, path);
}

/* ---- Running it ---- */

/* In a process group of its own, Ctrl-C does not reach it. With its signals blocked, neither does a
 * service manager that stops every process of a service. It ends by itself within moments. */
static int start_apart(pid_t *child, const char *path, const posix_spawn_file_actions_t *files,
                       char *const arguments[], char *const environment[])
{
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    int failure = posix_spawn(child, path, files, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

/* The status is lost if SIGCHLD is ignored, or if the application reaps every child. The linker has
 * ended all the same, and its output shows whether it succeeded. */
static pid_t await_end(pid_t child, int *status, int options, struct rusage *usage)
{
    pid_t ended = wait4(child, status, options, usage);
    if (ended >= 0 || errno != ECHILD) {
        return ended;
    }
    *status = 0;
    if (usage) {
        *usage = (struct rusage){0};
    }
    return child;
}

const char *linker_check(void)
{
    char path[PATH_MAX];
    if (!find_linker(path)) {
        return "it is neither on PATH nor in /usr/bin; install binutils";
    }
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    int failure = start_apart(&child, path, &files, (char *[]){path, "--version", NULL}, environ);
    posix_spawn_file_actions_destroy(&files);
    if (failure) {
        return failure == EAGAIN ? "the process may start no more children" : strerror(failure);
    }
    int status = 0;
    while (await_end(child, &status, 0, NULL) < 0 && errno == EINTR) {
    }
    return status == 0 ? NULL : "\"ld --version\" fails";
}

/* ---- What LLVM calls ---- */

/* The linker that this thread has started last. Other children are treated as before. */
static _Thread_local pid_t started_linker;

static struct {
    const char *name, *value;
} variable;

void linker_set_variable(const char *name, const char *value)
{
    variable.name = name;
    variable.value = value;
}

static char *redirected_getenv(const char *name)
{
    if (variable.name && text_equal(name, variable.name)) {
        return (char *)variable.value;
    }
    return text_equal(name, "PATH") ? linker_path() : getenv(name);
}

static bool is_link(char *const arguments[])
{
    while (*arguments && !text_equal(*arguments, "-shared")) {
        arguments++;
    }
    return *arguments != NULL;
}

/* The driver aborts if this fails, so a shortage of processes is given some seconds to pass. */
static int redirected_spawn(pid_t *child, const char *path, const posix_spawn_file_actions_t *files,
                            const posix_spawnattr_t *attributes, char *const arguments[],
                            char *const environment[])
{
    enum { MOST_RETRIES = 1000 };
    started_linker = 0;
    if (!child || !is_link(arguments)) {
        return posix_spawn(child, path, files, attributes, arguments, environment);
    }
    int failure = start_apart(child, path, files, arguments, environment);
    for (int retry = 0; (failure == EAGAIN || failure == ENOMEM) && retry < MOST_RETRIES; retry++) {
        thread_sleep(10 * MILLISECOND);
        failure = start_apart(child, path, files, arguments, environment);
    }
    started_linker = failure ? 0 : *child;
    return failure;
}

static pid_t redirected_wait(pid_t child, int *status, int options, struct rusage *usage)
{
    return child > 0 && child == started_linker && status ? await_end(child, status, options, usage)
                                                          : wait4(child, status, options, usage);
}

void linker_protect(const char *library)
{
    const struct redirection redirections[] = {
        {"getenv", (void (*)(void))redirected_getenv},
        {"posix_spawn", (void (*)(void))redirected_spawn},
        {"wait4", (void (*)(void))redirected_wait},
    };
    imports_redirect(library, redirections, COUNT_OF(redirections));
}
