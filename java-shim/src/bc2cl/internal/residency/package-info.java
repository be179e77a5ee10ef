/**
 * Data that stays on a device between calls. This package alone knows what is current where; the
 * native library only holds the buffers, and records which elements kernels have stored.
 */
package bc2cl.internal.residency;
