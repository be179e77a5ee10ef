/* The kernel sees the parts of a parcel as sub-buffers. */
#include "runtime/launch/parcel.h"

#include <assert.h>
#include <stdlib.h>

#include "runtime/launch/station.h"
#include "support/vec.h"

static void release_parts(struct parcel *parcel)
{
    while (parcel->part_count > 0) {
        opencl.clReleaseMemObject(parcel->parts[--parcel->part_count].buffer);
    }
}

char *parcel_open(struct station *station, bool lent)
{
    struct parcel *parcel = station->parcel = lent ? &station->lent : &station->copied;
    parcel->is_lent = lent;
    if (!locked_reserve(station, &parcel->image, PARCEL_SIZE, lent)) {
        return NULL;
    }
    parcel->sent = parcel->sent ? parcel->sent : malloc(PARCEL_SIZE);
    if (!parcel->sent) {
        station_note(station, error_out_of_memory());
    }
    if (!lent && !parcel->copy) {
        cl_int status = CL_SUCCESS;
        parcel->copy = opencl.clCreateBuffer(station->device->context, CL_MEM_READ_WRITE,
                                             PARCEL_SIZE, NULL, &status);
        station_check(station, status, "clCreateBuffer");
    }
    if (parcel->part_count + PARCEL_MOST_PARTS > COUNT_OF(parcel->parts)) {
        release_parts(parcel);
    }
    return station->error ? NULL : parcel->image.bytes;
}

cl_mem parcel_part(struct station *station, struct span span)
{
    struct parcel *parcel = station->parcel;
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
    cl_mem buffer =
        opencl.clCreateSubBuffer(parcel->is_lent ? parcel->image.buffer : parcel->copy,
                                 CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    if (station_check(station, status, "clCreateSubBuffer")) {
        parcel->parts[parcel->part_count++] = (struct parcel_part){span, buffer};
    }
    return buffer;
}

cl_event parcel_send(struct station *station, struct span span)
{
    struct parcel *parcel = station->parcel;
    cl_event event = NULL;
    cl_event *wanted = station->timed ? &event : NULL;
    if (parcel->is_lent) {
        locked_unmap(station, &parcel->image, wanted);
    } else if (!station->error) {
        station_check(
            station,
            opencl.clEnqueueWriteBuffer(station->queues[QUEUE_MAIN], parcel->copy, CL_FALSE,
                                        (size_t)span.begin, (size_t)span_length(span),
                                        parcel->image.bytes + span.begin, 0, NULL, wanted),
            "clEnqueueWriteBuffer");
    }
    return event;
}

cl_event parcel_fetch(struct station *station, struct span span)
{
    struct parcel *parcel = station->parcel;
    cl_command_queue queue = station->queues[QUEUE_MAIN];
    cl_event event = NULL;
    cl_event *wanted = station->timed ? &event : NULL;
    if (parcel->is_lent) {
        locked_map(station, &parcel->image, wanted);
        return event;
    }
    /* On NVIDIA's driver, a blocking read takes a tenth longer than this. */
    if (!station->error && !span_is_empty(span)) {
        station_check(station,
                      opencl.clEnqueueReadBuffer(queue, parcel->copy, CL_FALSE, (size_t)span.begin,
                                                 (size_t)span_length(span),
                                                 parcel->image.bytes + span.begin, 0, NULL, wanted),
                      "clEnqueueReadBuffer");
    }
    if (!station->error) {
        station_check(station, opencl.clFinish(queue), "clFinish");
    }
    return event;
}

void parcel_release(struct parcel *parcel)
{
    release_parts(parcel);
    if (parcel->copy) {
        opencl.clReleaseMemObject(parcel->copy);
    }
    locked_release(&parcel->image);
    free(parcel->sent);
}
