/* Marks the functions that the shared library exports. */
#ifndef BC2CL_EXPORT_H
#define BC2CL_EXPORT_H

#ifndef BC2CL_API
#define BC2CL_API __attribute__((visibility("default")))
#endif

#endif
