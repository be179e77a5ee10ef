/* What a DLL registers with atexit runs too late: the system has killed the other threads by then,
 * and has run the destructors of the drivers' DLLs. The process's own handlers come before both. */
#include <stdlib.h> /* first: in older releases of MinGW, the next header needs its macros */

#include <corecrt_startup.h>

#include "support/os/exit_delay.h"

void exit_ask_first(bool (*is_unsafe)(void))
{
    exit_delay(_crt_atexit, is_unsafe);
}
