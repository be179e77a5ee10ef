/* Gives each array its buffer, and moves the ones that are copied.
 *
 * The parcel is laid out as [inputs][fault record][written arrays], so all of it goes up in one
 * command and its tail comes back in another. */
#include <assert.h>
#include <string.h>

#include "runtime/launch/depot.h"
#include "runtime/launch/job.h"
#include "runtime/launch/registry.h"

static struct transfer transfer_of(const struct job *job, uint32_t index, struct span bytes,
                                   enum launch_command direction)
{
    return (struct transfer){direction,
                             job->request->values[index].array.handle,
                             job->cargo[index].buffer,
                             bytes,
                             index,
                             job->cargo[index].origin};
}

/* ---- The parcel ---- */

/* Takes the next `size` bytes of the parcel, of which `used` are taken. */
static cl_mem take_part(struct job *job, int64_t *used, int64_t size)
{
    int64_t begin = *used;
    *used += round_up(size, (int64_t)job->station->device->buffer_alignment);
    return parcel_part(job->station, (struct span){begin, begin + size});
}

static void pack_arrays(struct job *job, char *image, int64_t *used, bool written)
{
    CARGO_EACH (cargo, i, job, ROUTE_PACKED) {
        if (span_is_empty(cargo->written) == written) {
            continue;
        }
        cargo->offset = *used;
        cargo->buffer = take_part(job, used, cargo->size);
        void *handle = job->request->values[i].array.handle;
        char *elements = station_pin(job->station, handle);
        if (elements) {
            memcpy(image + cargo->offset + cargo->touched.begin, elements + cargo->touched.begin,
                   (size_t)span_length(cargo->touched));
            station_unpin(job->station, handle, elements, false);
        }
        if (written && !cargo->is_output) {
            int64_t start = cargo->offset + cargo->written.begin;
            memcpy(job->station->parcel->sent + start, image + start,
                   (size_t)span_length(cargo->written));
        }
    }
}

static void record_parcel(struct job *job, enum launch_command command, cl_event event)
{
    if (!event) {
        return;
    }
    /* Lending across the bus moves nothing, and NVIDIA's driver gives it the times of old events.
     */
    bool has_moved = !(job->station->parcel->is_lent && job->lends_across_bus);
    CARGO_EACH (cargo, i, job, ROUTE_PACKED) {
        if (has_moved && (command == LAUNCH_UPLOAD || !span_is_empty(cargo->written))) {
            journal_add(job->station, command, i, event);
        }
    }
    clReleaseEvent(event);
}

static void pack(struct job *job)
{
    char *image = parcel_open(job->station, shortcuts_lends(job));
    if (!image) {
        return;
    }
    int64_t used = 0;
    pack_arrays(job, image, &used, false);
    job->parcel_returned.begin = used;
    if (job_variant(job)->can_fault) {
        memset(image + used, 0, sizeof job->fault);
        job->fault_buffer = take_part(job, &used, sizeof job->fault);
    }
    pack_arrays(job, image, &used, true);
    job->parcel_returned.end = used;
    if (used > 0) {
        record_parcel(job, LAUNCH_UPLOAD, parcel_send(job->station, (struct span){0, used}));
    }
}

static inline void copy_changes(char *to, const char *now, const char *before, struct span bytes,
                                size_t element_size)
{
    for (int64_t at = bytes.begin; at < bytes.end; at += (int64_t)element_size) {
        if (memcmp(now + at, before + at, element_size) != 0) {
            memcpy(to + at, now + at, element_size);
        }
    }
}

/* Other threads may be working on the elements that the kernel has left alone. */
static void write_back(const struct parcel *parcel, const struct cargo *cargo, char *elements)
{
    const char *now = parcel->image.bytes + cargo->offset;
    const char *before = parcel->sent + cargo->offset;
    struct span bytes = cargo->written;
    if (cargo->is_output) {
        memcpy(elements + bytes.begin, now + bytes.begin, (size_t)span_length(bytes));
        return;
    }
    switch (cargo->element_size) { /* a constant size makes each a plain loop */
    case 1: copy_changes(elements, now, before, bytes, 1); break;
    case 2: copy_changes(elements, now, before, bytes, 2); break;
    case 4: copy_changes(elements, now, before, bytes, 4); break;
    default: copy_changes(elements, now, before, bytes, 8); break;
    }
}

static void unpack(struct job *job)
{
    CARGO_EACH (cargo, i, job, ROUTE_PACKED) {
        void *handle = job->request->values[i].array.handle;
        char *elements = span_is_empty(cargo->written) ? NULL : station_pin(job->station, handle);
        if (elements) {
            write_back(job->station->parcel, cargo, elements);
            station_unpin(job->station, handle, elements, true);
        }
    }
}

void cargo_await(struct job *job, bool last)
{
    struct station *station = job->station;
    bool can_fault = job_variant(job)->can_fault;
    struct span wanted = job->parcel_returned;
    if (!last) {
        wanted.end = wanted.begin + (can_fault ? (int64_t)sizeof job->fault : 0);
    }
    cl_event event = parcel_fetch(station, wanted);
    station_check_commands(station);
    if (last) {
        record_parcel(job, LAUNCH_DOWNLOAD, event);
    } else if (event) {
        clReleaseEvent(event);
    }
    if (can_fault && !station->error) {
        memcpy(&job->fault, station->parcel->image.bytes + wanted.begin, sizeof job->fault);
    }
}

/* ---- Staged and resident arrays ---- */

static void move(struct job *job, uint32_t index, struct span bytes, enum launch_command direction,
                 enum queue_role role)
{
    struct transfer transfer = transfer_of(job, index, bytes, direction);
    if (job->cargo[index].is_direct) {
        registry_move(job->station, role, transfer, job->cargo[index].elements);
    } else {
        staging_move(job->station, role, transfer);
    }
}

void cargo_upload(struct job *job, uint32_t index, struct span bytes, enum queue_role role)
{
    struct cargo *cargo = &job->cargo[index];
    if (cargo->is_output || span_is_empty(bytes)) {
        return;
    }
    if (cargo->is_direct && !cargo->is_windowed) { /* for the sake of the next slice */
        int64_t rounded =
            least(registry_next_start(cargo->elements, bytes.end), cargo->touched.end);
        bytes.end = greatest(bytes.end, rounded);
    }
    /* What is present is never sent again, as earlier slices may have written to it. */
    struct span old =
        span_is_empty(cargo->present) ? (struct span){bytes.end, bytes.end} : cargo->present;
    cargo->present = span_hull(old, bytes);
    move(job, index, (struct span){cargo->present.begin, old.begin}, LAUNCH_UPLOAD, role);
    move(job, index, (struct span){old.end, cargo->present.end}, LAUNCH_UPLOAD, role);
}

void cargo_stream(struct job *job, uint32_t index, struct span bytes)
{
    struct cargo *cargo = &job->cargo[index];
    if (span_is_empty(bytes)) {
        return;
    }
    if (bytes.begin == cargo->held_back.end) {
        bytes.begin = cargo->held_back.begin;
    } else {
        move(job, index, cargo->held_back, LAUNCH_DOWNLOAD, QUEUE_DOWN);
    }
    int64_t cut = bytes.end;
    if (cargo->is_direct && !cargo->is_windowed && bytes.end < cargo->streamed.end) {
        cut = greatest(registry_last_start(cargo->elements, bytes.end), bytes.begin);
    }
    cargo->held_back = (struct span){cut, bytes.end};
    move(job, index, (struct span){bytes.begin, cut}, LAUNCH_DOWNLOAD, QUEUE_DOWN);
}

void cargo_open_windows(struct job *job, int window, const struct buffer_access *accesses)
{
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        if (cargo->is_windowed) {
            struct span bytes = span_scaled(span_touched(&accesses[i]), cargo->element_size);
            assert(span_length(bytes) <= cargo->capacity);
            cargo->buffer = cargo->windows[window];
            cargo->origin = bytes.begin;
            cargo->present = (struct span){0, 0};
        }
    }
}

/* Returns the size of the largest transfer. */
static int64_t make_buffers(struct job *job)
{
    int64_t largest = 0;
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        for (int window = 0; window < (cargo->is_windowed ? WINDOWS : 1); window++) {
            cargo->buffer = cargo->windows[window] =
                depot_take_buffer(job->station, cargo->capacity);
        }
        largest = greatest(largest, span_length(cargo->touched));
    }
    CARGO_EACH (cargo, i, job, ROUTE_RESIDENT) {
        cargo->resident = residence_admit(job->request->residence, job->station,
                                          &job->request->values[i].array, cargo->size);
        if (cargo->resident) {
            cargo->resident->may_register =
                job->keeps_registrations && !job->request->values[i].array.is_fixed;
            cargo->buffer = cargo->resident->buffer;
            largest = greatest(largest, cargo->resident->marked ? cargo->size : 0);
        }
    }
    return largest;
}

/* Whether a marked array need not be sent, since the launch will replace all of it. */
static bool is_replaced(const struct job *job, const struct cargo *cargo)
{
    return cargo->is_output && span_length(cargo->written) == cargo->size &&
           !job_variant(job)->can_fault && !job->request->is_stoppable;
}

void cargo_load(struct job *job)
{
    struct station *station = job->station;
    job->is_direct = false;
    job->fault_buffer = NULL;
    job->parcel_returned = (struct span){0, 0};
    int64_t largest = make_buffers(job);
    if (largest > 0) {
        staging_reserve(station, largest);
    }
    pack(job);
    CARGO_EACH (cargo, i, job, ROUTE_RESIDENT) {
        if (!station->error && cargo->resident->marked && !is_replaced(job, cargo)) {
            cargo->resident->ahead = false;
            resident_move(cargo->resident, station,
                          transfer_of(job, i, (struct span){0, cargo->size}, LAUNCH_UPLOAD));
            cargo->resident->marked = station->error != NULL;
        }
    }
    staging_unpin(station);
    shortcuts_pin(job);
}

/* An output was not uploaded, so unless every work-item wrote, its buffer may hold anything. */
static struct span still_out(const struct job *job, const struct cargo *cargo)
{
    if (cargo->streams || (cargo->is_output && !job_is_well(job))) {
        return (struct span){0, 0};
    }
    return cargo->is_output ? cargo->written : span_intersection(cargo->written, cargo->present);
}

void cargo_unload(struct job *job)
{
    struct station *station = job->station;
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        move(job, i, still_out(job, cargo), LAUNCH_DOWNLOAD, QUEUE_MAIN);
    }
    staging_drain(station);
    shortcuts_unpin(job);
    unpack(job);
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        for (int window = 0; window < WINDOWS; window++) {
            depot_return_buffer(station->device, cargo->windows[window], cargo->capacity);
        }
    }
    CARGO_EACH (cargo, i, job, ROUTE_RESIDENT) {
        if (cargo->resident && cargo->resident->marked && is_replaced(job, cargo)) {
            cargo->resident->ahead = !station->error;
            cargo->resident->marked = station->error != NULL;
        }
    }
}
