/* The rest of any_glibc.h: functions that a new glibc's headers lead to, and an old glibc lacks.
 * These stand in for them, inside the JNI library. java-shim/check-glibc finds any that is missing.
 */
#include <sys/syscall.h>
#include <unistd.h>

/* From 2.38 on, strtol and its like are new functions that also read "0b". */
#define READ_NO_BINARY(type, name)                                                          \
    type original_##name(const char *text, char **end, int base) __asm__(#name);            \
    type renamed_##name(const char *text, char **end, int base) __asm__("__isoc23_" #name); \
    type renamed_##name(const char *text, char **end, int base)                             \
    {                                                                                       \
        return original_##name(text, end, base);                                            \
    }

READ_NO_BINARY(long, strtol)
READ_NO_BINARY(long long, strtoll)
READ_NO_BINARY(unsigned long, strtoul)
READ_NO_BINARY(unsigned long long, strtoull)

/* These were inline until 2.33. On a 64-bit system, glibc's struct stat is the kernel's. */
int status_of(int file, void *status) __asm__("fstat64");
int status_at(int folder, const char *name, void *status, int flags) __asm__("fstatat64");

int status_of(int file, void *status)
{
    return (int)syscall(SYS_fstat, file, status);
}

int status_at(int folder, const char *name, void *status, int flags)
{
    return (int)syscall(SYS_newfstatat, folder, name, status, flags);
}
