/* The kernel sees the parts of a parcel as sub-buffers. */
#include "runtime/launch/parcel.h"

#include <assert.h>

#include "runtime/launch/station.h"
#include "support/vec.h"

static void release_parts(struct parcel *parcel)
{
    while (parcel->part_count > 0) {
        clReleaseMemObject(parcel->parts[--parcel->part_count].buffer);
    }
}

char *parcel_open(struct station *station)
{
    struct parcel *parcel = &station->parcel;
    if (!locked_reserve(station, &parcel->image, PARCEL_SIZE)) {
        return NULL;
    }
    if (!parcel->buffer) {
        cl_int status = CL_SUCCESS;
        parcel->buffer =
            clCreateBuffer(station->device->context, CL_MEM_READ_WRITE, PARCEL_SIZE, NULL, &status);
        station_check(station, status, "clCreateBuffer");
    }
    if (parcel->part_count + PARCEL_MOST_PARTS > COUNT_OF(parcel->parts)) {
        release_parts(parcel);
    }
    return station->error ? NULL : parcel->image.bytes;
}

cl_mem parcel_part(struct station *station, struct span span)
{
    struct parcel *parcel = &station->parcel;
    if (station->error) {
        return NULL;
    }
    for (uint32_t i = 0; i < parcel->part_count; i++) {
        if (parcel->parts[i].span.begin == span.begin && parcel->parts[i].span.end == span.end) {
            return parcel->parts[i].buffer;
        }
    }
    assert(parcel->part_count < COUNT_OF(parcel->parts));
    const cl_buffer_region region = {(size_t)span.begin, (size_t)span_length(span)};
    cl_int status = CL_SUCCESS;
    cl_mem buffer = clCreateSubBuffer(parcel->buffer, CL_MEM_READ_WRITE,
                                      CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    if (station_check(station, status, "clCreateSubBuffer")) {
        parcel->parts[parcel->part_count++] = (struct parcel_part){span, buffer};
    }
    return buffer;
}

cl_event parcel_send(struct station *station, struct span span)
{
    const struct parcel *parcel = &station->parcel;
    cl_event event = NULL;
    if (!station->error) {
        station_check(station,
                      clEnqueueWriteBuffer(station->queues[QUEUE_MAIN], parcel->buffer, CL_FALSE,
                                           (size_t)span.begin, (size_t)span_length(span),
                                           parcel->image.bytes + span.begin, 0, NULL,
                                           station->timed ? &event : NULL),
                      "clEnqueueWriteBuffer");
    }
    return event;
}

cl_event parcel_fetch(struct station *station, struct span span)
{
    const struct parcel *parcel = &station->parcel;
    cl_event event = NULL;
    if (!station->error) {
        station_check(station,
                      clEnqueueReadBuffer(station->queues[QUEUE_MAIN], parcel->buffer, CL_TRUE,
                                          (size_t)span.begin, (size_t)span_length(span),
                                          parcel->image.bytes + span.begin, 0, NULL,
                                          station->timed ? &event : NULL),
                      "clEnqueueReadBuffer");
    }
    return event;
}

void parcel_release(struct station *station)
{
    struct parcel *parcel = &station->parcel;
    release_parts(parcel);
    if (parcel->buffer) {
        clReleaseMemObject(parcel->buffer);
    }
    locked_release(&parcel->image);
}
