/* Lets a library that is built on a new glibc load on an old one.
 *
 * These functions moved into libc, from libpthread and libdl, in glibc 2.32 and 2.34, and a plain
 * reference would demand that version. One with no version binds to wherever the process has them,
 * and a JVM has both libraries loaded. So this is only for the JNI library, whose build forces it
 * into its own copy of support/os. */
#ifndef SUPPORT_OS_LINUX_ANY_GLIBC_H
#define SUPPORT_OS_LINUX_ANY_GLIBC_H

#define UNVERSIONED(name) __asm__(".symver " #name ", " #name "@")

UNVERSIONED(dladdr);
UNVERSIONED(dlclose);
UNVERSIONED(dlerror);
UNVERSIONED(dlopen);
UNVERSIONED(dlsym);
UNVERSIONED(pthread_attr_getstacksize);
UNVERSIONED(pthread_attr_setstacksize);
UNVERSIONED(pthread_create);
UNVERSIONED(pthread_detach);
UNVERSIONED(pthread_join);
UNVERSIONED(pthread_mutex_trylock);
UNVERSIONED(pthread_once);
UNVERSIONED(pthread_setname_np);
UNVERSIONED(pthread_sigmask);

#endif
