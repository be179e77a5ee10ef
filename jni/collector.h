/* Watches the garbage collector, to drop page locks and to delay pins. Thread-safe. */
#ifndef JNI_COLLECTOR_H
#define JNI_COLLECTOR_H

#include <jni.h>
#include <stdbool.h>
#include <stdint.h>

/* Call first, with nothing pinned; it is cheap after the first call. Returns whether the JVM
 * reports its collections, without which arrays must not stay page-locked. */
bool collector_watch(JNIEnv *env);

/* Whether an array that could be copied instead should not be pinned. */
bool collector_avoids_pins(void);

/* The nanoseconds for which no array should be pinned yet, or 0. */
int64_t collector_pin_delay(void);

/* Call these before and after releasing each pin. The time is when the thread's pins began. */
void collector_before_unpin(int64_t pinned_since);
void collector_after_unpin(void);

#endif
