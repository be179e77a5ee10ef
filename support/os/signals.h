/* Keeps the process's signal handlers safe from libraries that replace them. Thread-safe. */
#ifndef SUPPORT_OS_SIGNALS_H
#define SUPPORT_OS_SIGNALS_H

/* Go around a call in which a driver may start up or compile. Handlers for faults that were
 * replaced in between are put back. */
void signals_guard(void);
void signals_unguard(void);

/* From now on neither the calling thread, nor any that it starts, can replace a handler or gain
 * privileges, so this suits a thread made for one job. Linux only. */
void signals_freeze_for_thread(void);

/* In each loaded library whose path contains `library`, calls the function `installer` and at once
 * undoes what it did to the handlers and the alternate stack. Linux only. */
void signals_disarm(const char *library, const char *installer);

#endif
