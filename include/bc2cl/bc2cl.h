/* All of the bc2cl library, for C and C++: `pkg-config --cflags --libs bc2cl`. */
#ifndef BC2CL_BC2CL_H
#define BC2CL_BC2CL_H

#include "bc2cl/device.h"
#include "bc2cl/error.h"
#include "bc2cl/kernel.h"
#include "bc2cl/program.h"
#include "bc2cl/queue.h"
#include "bc2cl/translate.h"

#endif
