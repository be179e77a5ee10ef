/* Squares some numbers on the best OpenCL device.
 *
 *     cc squares.c $(pkg-config --cflags --libs bc2cl) -o squares && ./squares */
#include <bc2cl/bc2cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1024, GROUP_SIZE = 64 };

static const char source[] = "kernel void square(global int *numbers)\n"
                             "{\n"
                             "    size_t i = get_global_id(0);\n"
                             "    numbers[i] *= numbers[i];\n"
                             "}\n";

static void check(struct bc2cl_error *error)
{
    if (error) {
        fprintf(stderr, "squares: %s\n", error->message);
        bc2cl_error_destroy(error);
        exit(EXIT_FAILURE);
    }
}

/* Any number of threads could call this with the same kernel. */
static struct bc2cl_event *start(struct bc2cl_kernel *kernel, struct bc2cl_queue *queue,
                                 struct bc2cl_buffer *numbers)
{
    BC2CL_LOCK_SCOPE(kernel);
    struct bc2cl_event *event = NULL;
    check(bc2cl_kernel_set_buffer(kernel, 0, numbers));
    check(bc2cl_kernel_set_size(kernel, 0, COUNT, GROUP_SIZE));
    check(bc2cl_kernel_execute(kernel, queue, &event));
    return event;
}

int main(void)
{
    int numbers[COUNT];
    for (int i = 0; i < COUNT; i++) {
        numbers[i] = i;
    }

    const struct bc2cl_device *device = NULL;
    struct bc2cl_program *program = NULL;
    struct bc2cl_kernel *kernel = NULL;
    struct bc2cl_queue *queue = NULL;
    struct bc2cl_buffer *buffer = NULL;
    check(bc2cl_device_best(&device));
    check(bc2cl_program_build(device, source, NULL, &program));
    check(bc2cl_kernel_create(program, "square", &kernel));
    check(bc2cl_queue_create(device, &queue));
    check(bc2cl_buffer_create(device, sizeof numbers, &buffer));

    check(bc2cl_queue_write(queue, buffer, 0, sizeof numbers, numbers, NULL));
    struct bc2cl_event *event = start(kernel, queue, buffer);
    check(bc2cl_queue_read(queue, buffer, 0, sizeof numbers, numbers, NULL));

    struct bc2cl_times times;
    check(bc2cl_event_times(event, &times));
    printf("%d squared is %d, in %.3f ms on %s\n", COUNT - 1, numbers[COUNT - 1],
           (double)(times.ended - times.started) / 1e6, device->name);

    bc2cl_event_destroy(event);
    bc2cl_buffer_destroy(buffer);
    bc2cl_queue_destroy(queue);
    bc2cl_kernel_destroy(kernel);
    bc2cl_program_destroy(program);
    return EXIT_SUCCESS;
}
