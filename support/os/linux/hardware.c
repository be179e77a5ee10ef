/* Reads the PCI bus from Linux's sysfs. */
#include "support/os/hardware.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "support/text.h"

enum { LINE_SIZE = 128 };

/* A line such as "pci:v000010DEd00002330sv000010DEsd000016C1bc03sc02i00", where bc03 is the class
 * of display controllers. */
static bool is_card_from(const char *modalias_path, const char *start)
{
    FILE *file = fopen(modalias_path, "re");
    if (!file) {
        return false;
    }
    char line[LINE_SIZE];
    bool is_card =
        fgets(line, sizeof line, file) && text_starts_with(line, start) && strstr(line, "bc03");
    (void)fclose(file);
    return is_card;
}

bool hardware_has_card(const char *imitation, uint16_t pci_vendor)
{
    const char *bus = imitation ? imitation : "/sys/bus/pci/devices";
    char pattern[PATH_MAX];
    (void)snprintf(pattern, sizeof pattern, "%s/*/modalias", bus);
    char start[LINE_SIZE];
    (void)snprintf(start, sizeof start, "pci:v%08X", pci_vendor);
    glob_t devices = {0};
    bool found = false;
    if (glob(pattern, 0, NULL, &devices) == 0) {
        for (size_t i = 0; !found && i < devices.gl_pathc; i++) {
            found = is_card_from(devices.gl_pathv[i], start);
        }
    }
    globfree(&devices);
    return found;
}
