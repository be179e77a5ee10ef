/* For LD_PRELOAD under wine, which hands OpenCL to the host's PoCL. PoCL and its LLVM would replace
 * the signal handlers with which wine raises the exceptions of Windows. */
#include <dlfcn.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>

typedef int action_setter(int, const struct sigaction *, struct sigaction *);
action_setter filtered_sigaction __asm__("sigaction") __attribute__((visibility("default")));

int filtered_sigaction(int number, const struct sigaction *action, struct sigaction *before)
{
    Dl_info caller;
    bool is_driver = dladdr(__builtin_return_address(0), &caller) &&
                     (strstr(caller.dli_fname, "libLLVM") || strstr(caller.dli_fname, "libpocl"));
    action_setter *original = (action_setter *)dlsym(RTLD_NEXT, "sigaction");
    return original(number, is_driver ? NULL : action, before);
}
