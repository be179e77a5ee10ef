/* Holds the cards on the PCI bus against the GPUs that OpenCL lists. */
#include "doctor/drivers.h"

#include <string.h>

#include "support/os/hardware.h"
#include "support/vec.h"

struct maker {
    uint16_t pci_vendor;
    const char *name, *long_name; /* a driver gives one of them as its devices' vendor */
    const char *advice;
};

static const struct maker makers[] = {
    {0x10de, "NVIDIA", "NVIDIA",
     "    Debian: sudo apt install nvidia-driver nvidia-opencl-icd (from non-free)\n"
     "    Ubuntu: sudo ubuntu-drivers install\n"
     "    In a container, /etc/OpenCL/vendors/nvidia.icd must name libnvidia-opencl.so.1.\n"},
    {0x1002, "AMD", "Advanced Micro Devices",
     "    sudo apt install mesa-opencl-icd, or rocm-opencl-runtime from AMD's ROCm\n"
     "    Your user must be in the group render.\n"},
    {0x8086, "Intel", "Intel",
     "    sudo apt install intel-opencl-icd\n"
     "    Your user must be in the group render.\n"},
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
                    const char *pci_bus)
{
    for (const struct maker *maker = makers; maker < makers + COUNT_OF(makers); maker++) {
        if (hardware_has_card(pci_bus, maker->pci_vendor) && !has_gpu_from(maker, devices, count))
            text_printf(out, "This machine has a GPU from %s, but no OpenCL driver for it.\n%s\n",
                        maker->name, maker->advice);
    }
    if (count == 0)
        text_append(out, "There is no OpenCL device. The CPU becomes one with PoCL:\n"
                         "    sudo apt install pocl-opencl-icd\n\n");
}
