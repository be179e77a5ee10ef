/* The system's linker, which a driver runs as a child process by way of LLVM. Thread-safe.
 * Linux only: elsewhere nothing is protected, and nothing is found wrong. */
#ifndef SUPPORT_OS_LINKER_H
#define SUPPORT_OS_LINKER_H

/* From now on, a link that these loaded libraries start succeeds whatever PATH says, whatever
 * happens to SIGCHLD, and whichever signal the process group gets. `library` is part of their path.
 * Neither the environment nor any signal's action changes. */
void linker_protect(const char *library);

/* Gives those libraries a value for one environment variable, which they may read at any time.
 * Call it once, before protecting any. On other systems, it sets the variable for the process. */
void linker_set_variable(const char *name, const char *value);

/* Runs the linker on nothing. Returns NULL if that worked, or else why it did not. */
const char *linker_check(void);

#endif
