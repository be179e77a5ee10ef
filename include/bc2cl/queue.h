/* A device's memory, the queues that give it commands, and the events that mark their end.
 *
 * All three may be used from any thread, and may be destroyed while commands still need them. */
#ifndef BC2CL_QUEUE_H
#define BC2CL_QUEUE_H

#include "bc2cl/device.h"

#ifdef __cplusplus
extern "C" {
#endif

struct bc2cl_buffer;
struct bc2cl_queue;
struct bc2cl_event;

/* `size` bytes, at least one, that start out undefined. */
BC2CL_API struct bc2cl_error *bc2cl_buffer_create(const struct bc2cl_device *device, size_t size,
                                                  struct bc2cl_buffer **buffer);
BC2CL_API void bc2cl_buffer_destroy(struct bc2cl_buffer *buffer);

/* A queue runs its commands in order. */
BC2CL_API struct bc2cl_error *bc2cl_queue_create(const struct bc2cl_device *device,
                                                 struct bc2cl_queue **queue);
/* Waits for the queue's commands first. */
BC2CL_API void bc2cl_queue_destroy(struct bc2cl_queue *queue);

/* These copy `size` bytes, at least one, at `offset` in the buffer, and return when the host's
 * memory is free to use. `event` may be NULL. */
BC2CL_API struct bc2cl_error *bc2cl_queue_write(struct bc2cl_queue *queue,
                                                struct bc2cl_buffer *buffer, size_t offset,
                                                size_t size, const void *from,
                                                struct bc2cl_event **event);
BC2CL_API struct bc2cl_error *bc2cl_queue_read(struct bc2cl_queue *queue,
                                               struct bc2cl_buffer *buffer, size_t offset,
                                               size_t size, void *to, struct bc2cl_event **event);

/* Waits for every command given so far. */
BC2CL_API struct bc2cl_error *bc2cl_queue_finish(struct bc2cl_queue *queue);

/* Nanoseconds on the device's clock. */
struct bc2cl_times {
    uint64_t queued, submitted, started, ended;
};

/* Waits for the command, and reports whether it failed. */
BC2CL_API struct bc2cl_error *bc2cl_event_wait(struct bc2cl_event *event);
/* Waits as well. */
BC2CL_API struct bc2cl_error *bc2cl_event_times(struct bc2cl_event *event,
                                                struct bc2cl_times *times);
BC2CL_API void bc2cl_event_destroy(struct bc2cl_event *event);

#ifdef __cplusplus
}
#endif

#endif
