/* What garbage collections mean for pins. Thread-safe. */
#ifndef JNI_COLLECTIONS_H
#define JNI_COLLECTIONS_H

#include <jni.h>
#include <stdbool.h>
#include <stdint.h>

/* Comes before the rest, with nothing pinned, and is cheap after the first call. Returns whether
 * the JVM tells of its collections, so that the launcher's registry can be told in turn. */
bool collections_watch(JNIEnv *env);

/* The nanoseconds for which no array should be pinned yet, or 0. */
int64_t collections_pin_delay(void);

/* These go round the end of each pin. The time is when the thread's pins began. */
void collections_before_unpin(int64_t pinned_since);
void collections_after_unpin(void);

#endif
