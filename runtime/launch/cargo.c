/* Gives each array its buffer, and moves the ones that are copied.
 *
 * The parcel is laid out as [inputs][fault record][written arrays], so all of it goes up in one
 * command and its tail comes back in another. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/launch/depot.h"
#include "runtime/launch/job.h"
#include "runtime/launch/marks.h"
#include "runtime/memory/page_locks.h"

static struct transfer transfer_of(const struct job *job, uint32_t index, struct span bytes,
                                   enum launch_command direction)
{
    const struct cargo *cargo = &job->cargo[index];
    struct transfer transfer = {direction,     cargo->array, cargo->buffer, bytes, index,
                                cargo->origin, {0}};
    if (cargo->write_back == WRITE_BACK_CHANGED && cargo->route == ROUTE_PACKED) {
        transfer.filter.old = job->station->parcel->sent + cargo->offset;
    } else if (cargo->write_back == WRITE_BACK_CHANGED) {
        transfer.filter =
            (struct transfer_filter){.old = cargo->old, .origin = cargo->touched.begin};
    }
    return transfer;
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
        cargo->buffer = take_part(job, used, cargo->array.size);
        struct transfer upload = transfer_of(job, i, cargo->touched, LAUNCH_UPLOAD);
        station_copy(job->station, &upload, image + cargo->offset + cargo->touched.begin);
    }
}

static void record_parcel(struct job *job, enum launch_command command, cl_event event)
{
    if (!event) {
        return;
    }
    /* Lending across the bus moves nothing, and NVIDIA's driver gives it the times of old events.
     */
    bool has_moved = !(job->station->parcel->is_lent && job->allows_zero_copy);
    CARGO_EACH (cargo, i, job, ROUTE_PACKED) {
        if (has_moved && (command == LAUNCH_UPLOAD || !span_is_empty(cargo->written))) {
            journal_add(job->station, command, i, event);
        }
    }
    opencl.clReleaseEvent(event);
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

static void unpack(struct job *job)
{
    CARGO_EACH (cargo, i, job, ROUTE_PACKED) {
        if (!job->station->error) {
            struct transfer download = transfer_of(job, i, cargo->written, LAUNCH_DOWNLOAD);
            char *image = job->station->parcel->image.bytes;
            station_copy(job->station, &download, image + cargo->offset + cargo->written.begin);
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
        opencl.clReleaseEvent(event);
    }
    if (can_fault && !station->error) {
        memcpy(&job->fault, station->parcel->image.bytes + wanted.begin, sizeof job->fault);
    }
}

/* ---- Staged arrays ---- */

static void move(struct job *job, uint32_t index, struct span bytes, enum launch_command direction,
                 enum queue_role role)
{
    transfer_start(job->station, role, transfer_of(job, index, bytes, direction));
}

/* The marks, or else NULL, that say which elements come home. */
static cl_mem deciding_marks(const struct cargo *cargo)
{
    return cargo->write_back == WRITE_BACK_MARKED ? cargo->marks : NULL;
}

static void download(struct job *job, struct transfer transfer, cl_mem marks, enum queue_role role)
{
    if (marks) {
        marks_download(job->station, role, transfer, marks, NULL);
    } else {
        transfer_start(job->station, role, transfer);
    }
}

static void clear_marks(struct job *job, uint32_t index, struct span bytes)
{
    if (deciding_marks(&job->cargo[index])) {
        struct transfer place = transfer_of(job, index, bytes, LAUNCH_DOWNLOAD);
        marks_fill(job->station, &place, job->cargo[index].marks, false);
    }
}

bool cargo_needs_no_upload(const struct cargo *cargo)
{
    return cargo->write_back == WRITE_BACK_MARKED ? cargo->is_unread : cargo->is_output;
}

void cargo_upload(struct job *job, uint32_t index, struct span bytes, enum queue_role role)
{
    struct cargo *cargo = &job->cargo[index];
    if (cargo_needs_no_upload(cargo) || span_is_empty(bytes)) {
        return;
    }
    if (cargo->array.elements && !cargo->is_windowed) { /* for the sake of the next slice */
        int64_t rounded =
            least(registry_next_start(cargo->array.elements, bytes.end), cargo->touched.end);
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
    if (deciding_marks(cargo) || (cargo->array.is_registered && !job->is_direct)) {
        cargo->postponed = transfer_of(job, index, bytes, LAUNCH_DOWNLOAD);
        cargo->postponed_marks = deciding_marks(cargo);
        return;
    }
    if (bytes.begin == cargo->held_back.end) {
        bytes.begin = cargo->held_back.begin;
    } else {
        move(job, index, cargo->held_back, LAUNCH_DOWNLOAD, QUEUE_DOWN);
    }
    int64_t cut = bytes.end;
    if (cargo->array.elements && !cargo->is_windowed && bytes.end < cargo->streamed.end) {
        cut = greatest(registry_last_start(cargo->array.elements, bytes.end), bytes.begin);
    }
    cargo->held_back = (struct span){cut, bytes.end};
    move(job, index, (struct span){bytes.begin, cut}, LAUNCH_DOWNLOAD, QUEUE_DOWN);
}

void cargo_download_postponed(struct job *job)
{
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        if (span_is_empty(cargo->postponed.bytes)) {
            continue;
        }
        station_flush(job->station, QUEUE_MAIN);
        download(job, cargo->postponed, cargo->postponed_marks, QUEUE_DOWN);
        cargo->postponed.bytes = (struct span){0, 0};
        if (cargo->is_windowed) {
            station_settle(job->station, QUEUE_DOWN); /* so that the window is free */
        }
    }
}

void cargo_open_windows(struct job *job, int window, const struct buffer_access *accesses)
{
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        if (cargo->is_windowed) {
            int64_t element_size = cargo->array.element_size;
            struct span bytes = span_scaled(span_touched(&accesses[i]), element_size);
            assert(span_length(bytes) <= cargo->capacity);
            cargo->buffer = cargo->windows[window].buffer;
            cargo->marks = cargo->windows[window].marks;
            cargo->origin = bytes.begin;
            cargo->present = (struct span){0, 0};
            clear_marks(job, i, span_scaled(accesses[i].written, element_size));
        }
    }
}

/* ---- Buffers ---- */

static int64_t marks_size(const struct cargo *cargo)
{
    return cargo->capacity / cargo->array.element_size;
}

/* A variant that was made for another launch may set marks which this one has no use for. */
static void make_marks(struct job *job, uint32_t index, int window)
{
    struct cargo *cargo = &job->cargo[index];
    if (job->advice.build->relies_on.marked[index] && !span_is_empty(cargo->written)) {
        cargo->marks = cargo->windows[window].marks =
            depot_take_buffer(job->station, marks_size(cargo));
    }
}

static void make_staged_buffers(struct job *job, uint32_t index)
{
    struct cargo *cargo = &job->cargo[index];
    for (int window = 0; window < (cargo->is_windowed ? WINDOWS : 1); window++) {
        cargo->buffer = cargo->windows[window].buffer =
            depot_take_buffer(job->station, cargo->capacity);
        make_marks(job, index, window);
    }
    if (!cargo->is_windowed) {
        clear_marks(job, index, cargo->written);
    }
    if (cargo->write_back == WRITE_BACK_CHANGED) {
        cargo->old = malloc((size_t)span_length(cargo->touched));
        station_note(job->station, cargo->old ? NULL : error_out_of_memory());
    }
}

static void admit_resident(struct job *job, uint32_t index)
{
    struct cargo *cargo = &job->cargo[index];
    const struct host_array *array = &job->request->values[index].array;
    struct resident_buffer *resident = cargo->resident = array->resident;
    if (!resident->buffer) {
        resident->buffer = depot_take_buffer(job->station, resident->size);
    }
    if (job->station->error) {
        return;
    }
    resident->may_register = job->keeps_page_locks && !array->is_off_heap;
    if (array->needs_upload) {
        resident_forget_stores(resident);
    }
    resident_expect_stores(resident, job->station, cargo->written,
                           cargo->write_back == WRITE_BACK_ALL);
    cargo->buffer = resident->buffer;
    if (cargo->write_back == WRITE_BACK_MARKED) {
        cargo->marks = resident->marks;
    } else {
        make_marks(job, index, 0);
    }
}

/* Returns the size of the largest transfer. */
static int64_t make_buffers(struct job *job)
{
    int64_t largest = 0;
    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        const struct cargo *cargo = &job->cargo[i];
        if (cargo->route == ROUTE_STAGED) {
            make_staged_buffers(job, i);
            largest = greatest(largest, span_length(cargo->touched));
        } else if (cargo->route == ROUTE_RESIDENT) {
            admit_resident(job, i);
            bool is_sent = job->request->values[i].array.needs_upload;
            largest = greatest(largest, is_sent ? cargo->array.size : 0);
        } else if (cargo->route != ROUTE_NONE) {
            make_marks(job, i, 0);
        }
    }
    return largest;
}

static void return_buffers(struct job *job)
{
    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        const struct cargo *cargo = &job->cargo[i];
        for (int window = 0; window < WINDOWS && cargo->route != ROUTE_NONE; window++) {
            const struct device *device = job->station->device;
            depot_return_buffer(device, cargo->windows[window].buffer, cargo->capacity);
            depot_return_buffer(device, cargo->windows[window].marks, marks_size(cargo));
        }
        free(cargo->old);
    }
}

/* ---- Loading and unloading ---- */

/* Whether an array that has been put need not be sent, since the launch will replace all of it. */
static bool is_replaced(const struct job *job, const struct cargo *cargo)
{
    return cargo->is_output && span_length(cargo->written) == cargo->array.size &&
           !job_variant(job)->can_fault && !job->request->is_stoppable;
}

void cargo_load(struct job *job)
{
    struct station *station = job->station;
    job->is_direct = job->is_registered = false;
    job->fault_buffer = NULL;
    job->parcel_returned = (struct span){0, 0};
    int64_t largest = make_buffers(job);
    if (largest > 0) {
        staging_reserve(station, largest);
    }
    pack(job);
    CARGO_EACH (cargo, i, job, ROUTE_RESIDENT) {
        if (!station->error && job->request->values[i].array.needs_upload &&
            !is_replaced(job, cargo)) {
            struct span all = {0, cargo->array.size};
            resident_upload(cargo->resident, station, transfer_of(job, i, all, LAUNCH_UPLOAD));
        }
    }
    shortcuts_pin(job);
}

/* From here on, memory that outlives the call may differ from what it was. */
void cargo_note_stores(struct job *job)
{
    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        const struct cargo *cargo = &job->cargo[i];
        if (span_is_empty(cargo->written)) {
            continue;
        }
        if (cargo->route == ROUTE_RESIDENT) {
            resident_note_stores(cargo->resident, job->station, cargo->written,
                                 cargo->write_back == WRITE_BACK_ALL);
        }
        if (cargo->route == ROUTE_RESIDENT || cargo->route == ROUTE_HOSTED) {
            job->station->data_changed = true;
        }
    }
}

/* An output was not uploaded, so unless every work-item wrote, its buffer may hold anything. */
static struct span still_out(const struct job *job, const struct cargo *cargo)
{
    if (cargo->streams || (cargo->is_output && !job_is_well(job))) {
        return (struct span){0, 0};
    }
    return cargo_needs_no_upload(cargo) ? cargo->written
                                        : span_intersection(cargo->written, cargo->present);
}

void cargo_unload(struct job *job)
{
    struct station *station = job->station;
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        download(job, transfer_of(job, i, still_out(job, cargo), LAUNCH_DOWNLOAD),
                 deciding_marks(cargo), QUEUE_MAIN);
    }
    staging_drain(station);
    shortcuts_unpin(job);
    unpack(job);
    return_buffers(job);
    CARGO_EACH (cargo, i, job, ROUTE_RESIDENT) {
        /* It was not uploaded, so after an error it may hold anything. */
        if (station->error && job->request->values[i].array.needs_upload &&
            is_replaced(job, cargo)) {
            resident_forget_stores(cargo->resident);
        }
    }
}
