/* What one call needs in order to talk to a device: queues, memory for transfers, and a place for
 * the first error. The depot lends stations, each to one thread at a time.
 *
 * Once a station has an error, every function that takes it does nothing but tidy up. A caller can
 * therefore write down the steps of a launch and check once at the end. */
#ifndef RUNTIME_LAUNCH_STATION_H
#define RUNTIME_LAUNCH_STATION_H

#include "runtime/launch/journal.h"
#include "runtime/launch/parcel.h"
#include "runtime/launch/staging.h"
#include "runtime/opencl/device.h"

/* The last two are only used, and made, when transfers overlap with the kernel. */
enum queue_role { QUEUE_MAIN, QUEUE_UP, QUEUE_DOWN, QUEUE_ROLES };

struct station {
    struct device *device;
    cl_command_queue plain_queues[QUEUE_ROLES], timed_queues[QUEUE_ROLES];
    struct parcel parcel;
    struct staging staging;
    struct journal journal;
    struct station *next; /* in the depot */

    /* Of the current call */
    const struct host_memory *host;
    bool timed; /* the queues record times, and the journal is kept */
    cl_command_queue *queues;
    struct bc2cl_error *error;
    bool data_changed;
};

/* The device must be open. NULL without memory. */
struct station *station_create(struct device *device);
void station_destroy(struct station *station);

/* No command may be in a queue. */
void station_set_timed(struct station *station, bool timed);

/* Keeps the error, which may be NULL, if it is the first. Both return whether all is still well. */
bool station_note(struct station *station, struct bc2cl_error *error);
bool station_check(struct station *station, cl_int status, const char *call);

/* NULL after an error. */
cl_command_queue station_queue(struct station *station, enum queue_role role);

/* Makes what `then` is given from now on wait for what `first` has been given so far. */
void station_order(struct station *station, enum queue_role first, enum queue_role then);

/* Waits for every queue, even after an error. */
void station_finish(struct station *station);

/* NULL after an error. */
char *station_pin(struct station *station, void *handle);
void station_unpin(struct station *station, void *handle, char *elements, bool changed);

#endif
