/* Which operating system this is. Code that differs only in words, such as advice or the name of a
 * file, keeps them in a table by system, so that every build compiles all of it. */
#ifndef SUPPORT_OS_SYSTEM_H
#define SUPPORT_OS_SYSTEM_H

enum system { SYSTEM_LINUX, SYSTEM_MACOS, SYSTEM_WINDOWS, SYSTEM_COUNT };

#if defined(_WIN32)
#define THIS_SYSTEM SYSTEM_WINDOWS
#elif defined(__APPLE__)
#define THIS_SYSTEM SYSTEM_MACOS
#else
#define THIS_SYSTEM SYSTEM_LINUX
#endif

#endif
