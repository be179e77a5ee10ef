/* Holds the cards on the PCI bus against the GPUs that OpenCL lists. */
#include "doctor/drivers.h"

#include <string.h>

#include "support/os/hardware.h"
#include "support/vec.h"

struct maker {
    uint16_t pci_vendor;
    const char *name, *long_name;     /* a driver gives one of them as its devices' vendor */
    const char *advice[SYSTEM_COUNT]; /* none for macOS, which has a driver for each of its cards */
};

static const struct maker makers[] = {
    {0x10de,
     "NVIDIA",
     "NVIDIA",
     {[SYSTEM_LINUX] =
          "    Debian: sudo apt install nvidia-driver nvidia-opencl-icd (from non-free)\n"
          "    Ubuntu: sudo ubuntu-drivers install\n"
          "    Start a container with --gpus all, and compute in NVIDIA_DRIVER_CAPABILITIES.\n",
      [SYSTEM_WINDOWS] = "    Install the driver from nvidia.com.\n"}},
    {0x1002,
     "AMD",
     "Advanced Micro Devices",
     {[SYSTEM_LINUX] =
          "    sudo apt install mesa-opencl-icd, or rocm-opencl-runtime from AMD's ROCm\n"
          "    Your user must be in the group render.\n",
      [SYSTEM_WINDOWS] = "    Install the driver from amd.com.\n"}},
    {0x8086,
     "Intel",
     "Intel",
     {[SYSTEM_LINUX] = "    sudo apt install intel-opencl-icd\n"
                       "    Your user must be in the group render.\n",
      [SYSTEM_WINDOWS] = "    Install the graphics driver from intel.com.\n"}},
};

static const char *const advice_with_no_device[SYSTEM_COUNT] = {
    [SYSTEM_LINUX] = "The CPU becomes one with PoCL:\n    sudo apt install pocl-opencl-icd",
    [SYSTEM_MACOS] = "macOS brings its own drivers, but a virtual machine may have none.",
    [SYSTEM_WINDOWS] = "The CPU becomes one with Intel's CPU Runtime for OpenCL, from intel.com.",
};

static bool has_gpu_from(const struct maker *maker, const struct bc2cl_device *const *devices,
                         size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *vendor = devices[i]->vendor;
        if (devices[i]->type == BC2CL_DEVICE_GPU &&
            (strstr(vendor, maker->name) || strstr(vendor, maker->long_name)))
            return true;
    }
    return false;
}

void drivers_advise(struct text *out, const struct bc2cl_device *const *devices, size_t count,
                    enum system system, const char *pci_bus)
{
    for (const struct maker *maker = makers; maker < makers + COUNT_OF(makers); maker++) {
        const char *advice = maker->advice[system];
        if (advice && hardware_has_card(pci_bus, maker->pci_vendor) &&
            !has_gpu_from(maker, devices, count))
            text_printf(out, "This machine has a GPU from %s, but no OpenCL driver for it.\n%s\n",
                        maker->name, advice);
    }
    if (count == 0)
        text_printf(out, "There is no OpenCL device. %s\n\n", advice_with_no_device[system]);
}
