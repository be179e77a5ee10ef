/* What garbage collections mean for pins. Thread-safe. */
#ifndef JNI_COLLECTIONS_H
#define JNI_COLLECTIONS_H

#include <jni.h>
#include <stdint.h>

/* Comes before the rest, with nothing pinned. Cheap after the first call. */
void collections_watch(JNIEnv *env);

/* Changes before the collector moves any array; 0 if that cannot be known. */
uint64_t collections_epoch(void);

/* The nanoseconds for which no array should be pinned yet, or 0. */
int64_t collections_pin_delay(void);

/* These go round the end of each pin. The time is when the thread's pins began. */
void collections_before_unpin(int64_t pinned_since);
void collections_after_unpin(void);

#endif
