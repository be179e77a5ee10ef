/* What the machine has, whether or not a driver knows of it. */
#ifndef SUPPORT_OS_HARDWARE_H
#define SUPPORT_OS_HARDWARE_H

#include <stdbool.h>
#include <stdint.h>

/* Whether a graphics or compute card from this maker is on the PCI bus. A test on Linux may name a
 * folder that imitates the bus; others pass NULL. */
bool hardware_has_card(const char *imitation, uint16_t pci_vendor);

#endif
