/** Small tools that know nothing of kernels: threads, logging, cleaning up, primitive types. */
package bc2cl.internal.support;
