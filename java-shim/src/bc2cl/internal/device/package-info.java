/** The OpenCL devices of this machine, what they report, and programs written in OpenCL C. */
package bc2cl.internal.device;
