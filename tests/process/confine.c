/* Runs a command as a service manager or a careless parent might.
 *
 *   confine HOW COMMAND...
 *
 * HOW is one of the words in main(), or else the numbers of the only system calls that do not kill
 * the process, with spaces between them. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LOAD(member) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, member))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)
#define UNLESS_EQUAL_SKIP(number, count) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, count)

static int install(struct sock_filter *rules, size_t count)
{
    const struct sock_fprog filter = {(unsigned short)count, rules};
    return prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) ||
           prctl(PR_SET_SECCOMP, (unsigned long)SECCOMP_MODE_FILTER, &filter);
}

static int allow_only(char *numbers)
{
    static struct sock_filter rules[BPF_MAXINSNS] = {LOAD(nr)};
    size_t count = 1;
    for (char *word = strtok(numbers, " "); word && count + 3 < BPF_MAXINSNS;
         word = strtok(NULL, " ")) {
        rules[count++] = (struct sock_filter)UNLESS_EQUAL_SKIP(strtoul(word, NULL, 10), 1);
        rules[count++] = (struct sock_filter)RETURN(SECCOMP_RET_ALLOW);
    }
    rules[count++] = (struct sock_filter)RETURN(SECCOMP_RET_KILL_PROCESS);
    return install(rules, count);
}

/* The flags of clone3 are out of a filter's sight, so the C library is made to use clone. */
static int refuse_clones_without(unsigned flags)
{
    struct sock_filter rules[] = {
        LOAD(nr),
        UNLESS_EQUAL_SKIP(SYS_clone3, 1),
        RETURN(SECCOMP_RET_ERRNO | ENOSYS),
        UNLESS_EQUAL_SKIP(SYS_clone, 3),
        LOAD(args[0]),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, flags, 1, 0),
        RETURN(SECCOMP_RET_ERRNO | EAGAIN),
        RETURN(SECCOMP_RET_ALLOW),
    };
    return install(rules, sizeof rules / sizeof *rules);
}

int main(int count, char **arguments)
{
    if (count < 3) {
        fputs("usage: confine HOW COMMAND...\n", stderr);
        return 2;
    }
    char *how = arguments[1];
    int failed = strcmp(how, "no-children") == 0      ? refuse_clones_without(CLONE_THREAD)
                 : strcmp(how, "no-threads") == 0     ? refuse_clones_without(0)
                 : strcmp(how, "ignore-sigchld") == 0 ? signal(SIGCHLD, SIG_IGN) == SIG_ERR
                                                      : allow_only(how);
    if (!failed) {
        execvp(arguments[2], arguments + 2);
    }
    perror("confine");
    return 127;
}
