/* What the machine has, whether or not a driver knows of it. */
#ifndef SUPPORT_OS_HARDWARE_H
#define SUPPORT_OS_HARDWARE_H

#include <stdbool.h>
#include <stdint.h>

#define HARDWARE_PCI_BUS "/sys/bus/pci/devices"

/* Whether a graphics or compute card from this maker is on the bus, which is HARDWARE_PCI_BUS or a
 * test's imitation of it. */
bool hardware_has_card(const char *bus, uint16_t pci_vendor);

#endif
