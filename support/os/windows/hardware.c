/* Asks the configuration manager for the display adapters, which include those with no display. */
#include "support/os/hardware.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <cfgmgr32.h>

#include "support/text.h"

/* The answer is a run of strings such as "PCI\VEN_10DE&DEV_2330&...", and an empty one ends it. */
bool hardware_has_card(const char *imitation, uint16_t pci_vendor)
{
    (void)imitation;
    static const char display_class[] = "{4d36e968-e325-11ce-bfc1-08002be10318}";
    const ULONG filter = CM_GETIDLIST_FILTER_CLASS | CM_GETIDLIST_FILTER_PRESENT;
    ULONG size = 0;
    if (CM_Get_Device_ID_List_SizeA(&size, display_class, filter) != CR_SUCCESS) {
        return false;
    }
    char start[sizeof "PCI\\VEN_0000"];
    (void)snprintf(start, sizeof start, "PCI\\VEN_%04X", pci_vendor);
    char *list = calloc(size + 1, 1);
    bool found = false;
    if (list && CM_Get_Device_ID_ListA(display_class, list, size, filter) == CR_SUCCESS) {
        for (const char *card = list; !found && *card; card += strlen(card) + 1) {
            found = text_starts_with(card, start);
        }
    }
    free(list);
    return found;
}
