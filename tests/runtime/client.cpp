// A C++ program that knows the library only through pkg-config. Prints "42".
#include <bc2cl/bc2cl.h>

#include <iostream>
#include <memory>
#include <stdexcept>

static void check(bc2cl_error *error)
{
    const std::unique_ptr<bc2cl_error, decltype(&bc2cl_error_destroy)> owner(error,
                                                                             bc2cl_error_destroy);
    if (error) {
        throw std::runtime_error(error->message);
    }
}

static int ask_the_device()
{
    const bc2cl_device *device = nullptr;
    bc2cl_program *program = nullptr;
    bc2cl_kernel *kernel = nullptr;
    bc2cl_queue *queue = nullptr;
    bc2cl_buffer *buffer = nullptr;
    int answer = 0;
    check(bc2cl_device_best(&device));
    check(bc2cl_program_build(device, "kernel void answer(global int *out) { *out = 42; }", nullptr,
                              &program));
    check(bc2cl_kernel_create(program, "answer", &kernel));
    check(bc2cl_queue_create(device, &queue));
    check(bc2cl_buffer_create(device, sizeof answer, &buffer));

    try {
        BC2CL_LOCK_SCOPE(kernel);
        check(bc2cl_kernel_set_buffer(kernel, 0, buffer));
        check(bc2cl_kernel_set_size(kernel, 0, 0, 1));
    } catch (const std::runtime_error &) {
        check(bc2cl_kernel_lock(kernel)); // only works if the exception released the lock
        check(bc2cl_kernel_set_size(kernel, 0, 1, 1));
    }
    check(bc2cl_kernel_execute(kernel, queue, nullptr));
    check(bc2cl_queue_read(queue, buffer, 0, sizeof answer, &answer, nullptr));

    bc2cl_buffer_destroy(buffer);
    bc2cl_queue_destroy(queue);
    bc2cl_kernel_destroy(kernel);
    bc2cl_program_destroy(program);
    return answer;
}

int main()
{
    try {
        std::cout << ask_the_device() << '\n';
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
