/* Fails a test that retains or releases an event which the runtime no longer holds. A driver frees
 * such an event only once its command has ended, so otherwise the fault would rarely show. */
#ifndef TESTS_RUNTIME_EVENT_WATCH_H
#define TESTS_RUNTIME_EVENT_WATCH_H

/* OpenCL must be loaded. No launch may be under way during either call. */
void event_watch_begin(void);
void event_watch_end(void);

#endif
