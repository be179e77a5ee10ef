package com.aparapi;

import bc2cl.device.Intrinsics;
import bc2cl.device.OpenCL;
import bc2cl.device.SoftDoubles;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * What a kernel inherits on the device. The modifiers are those of the real class, since programs
 * override some methods.
 */
@SuppressWarnings("checkstyle:MethodName")
public abstract class Kernel implements Cloneable {
    /** Another entry point of a kernel. */
    public abstract class Entry {
        public abstract void run();
    }

    public Kernel() {}

    public abstract void run();

    protected final int getGlobalId() {
        return Intrinsics.globalId(0);
    }

    protected final int getGlobalId(int dimension) {
        switch (dimension) {
            case 0:
                return Intrinsics.globalId(0);
            case 1:
                return Intrinsics.globalId(1);
            case 2:
                return Intrinsics.globalId(2);
            default:
                throw badDimension(dimension);
        }
    }

    protected final int getLocalId() {
        return Intrinsics.localId(0);
    }

    protected final int getLocalId(int dimension) {
        switch (dimension) {
            case 0:
                return Intrinsics.localId(0);
            case 1:
                return Intrinsics.localId(1);
            case 2:
                return Intrinsics.localId(2);
            default:
                throw badDimension(dimension);
        }
    }

    protected final int getGroupId() {
        return Intrinsics.groupId(0);
    }

    protected final int getGroupId(int dimension) {
        switch (dimension) {
            case 0:
                return Intrinsics.groupId(0);
            case 1:
                return Intrinsics.groupId(1);
            case 2:
                return Intrinsics.groupId(2);
            default:
                throw badDimension(dimension);
        }
    }

    protected final int getGlobalSize() {
        return Intrinsics.globalSize(0);
    }

    protected final int getGlobalSize(int dimension) {
        switch (dimension) {
            case 0:
                return Intrinsics.globalSize(0);
            case 1:
                return Intrinsics.globalSize(1);
            case 2:
                return Intrinsics.globalSize(2);
            default:
                throw badDimension(dimension);
        }
    }

    protected final int getLocalSize() {
        return Intrinsics.localSize(0);
    }

    protected final int getLocalSize(int dimension) {
        switch (dimension) {
            case 0:
                return Intrinsics.localSize(0);
            case 1:
                return Intrinsics.localSize(1);
            case 2:
                return Intrinsics.localSize(2);
            default:
                throw badDimension(dimension);
        }
    }

    protected final int getNumGroups() {
        return getGlobalSize() / getLocalSize();
    }

    protected final int getNumGroups(int dimension) {
        return getGlobalSize(dimension) / getLocalSize(dimension);
    }

    protected final int getPassId() {
        return Intrinsics.passId();
    }

    private static ArrayIndexOutOfBoundsException badDimension(int dimension) {
        return new ArrayIndexOutOfBoundsException(
                "Index " + dimension + " out of bounds for length 3");
    }

    protected final void localBarrier() {
        Intrinsics.barrier();
    }

    protected final void globalBarrier() {
        Intrinsics.barrier();
    }

    protected final void localGlobalBarrier() {
        Intrinsics.barrier();
    }

    protected int atomicAdd(int[] array, int index, int value) {
        return Intrinsics.atomicAdd(array, index, value);
    }

    protected final int atomicGet(AtomicInteger cell) {
        return cell.get();
    }

    protected final void atomicSet(AtomicInteger cell, int value) {
        cell.set(value);
    }

    protected final int atomicInc(AtomicInteger cell) {
        return Intrinsics.atomicAdd(cell, 1);
    }

    protected final int atomicDec(AtomicInteger cell) {
        return Intrinsics.atomicSub(cell, 1);
    }

    protected final int atomicXchg(AtomicInteger cell, int value) {
        return Intrinsics.atomicExchange(cell, value);
    }

    protected final int atomicCmpXchg(AtomicInteger cell, int expected, int value) {
        return Intrinsics.atomicCompareExchange(cell, expected, value);
    }

    protected final int atomicAdd(AtomicInteger cell, int value) {
        return Intrinsics.atomicAdd(cell, value);
    }

    protected final int atomicSub(AtomicInteger cell, int value) {
        return Intrinsics.atomicSub(cell, value);
    }

    protected final int atomicMin(AtomicInteger cell, int value) {
        return Intrinsics.atomicMin(cell, value);
    }

    protected final int atomicMax(AtomicInteger cell, int value) {
        return Intrinsics.atomicMax(cell, value);
    }

    protected final int atomicAnd(AtomicInteger cell, int value) {
        return Intrinsics.atomicAnd(cell, value);
    }

    protected final int atomicOr(AtomicInteger cell, int value) {
        return Intrinsics.atomicOr(cell, value);
    }

    protected final int atomicXor(AtomicInteger cell, int value) {
        return Intrinsics.atomicXor(cell, value);
    }

    // These give the same bits as on the JVM.

    protected int abs(int x) {
        return Math.abs(x);
    }

    protected int min(int x, int y) {
        return Math.min(x, y);
    }

    protected int max(int x, int y) {
        return Math.max(x, y);
    }

    protected long abs(long x) {
        return Math.abs(x);
    }

    protected long min(long x, long y) {
        return Math.min(x, y);
    }

    protected long max(long x, long y) {
        return Math.max(x, y);
    }

    protected float abs(float x) {
        return Math.abs(x);
    }

    protected float min(float x, float y) {
        return Math.min(x, y);
    }

    protected float max(float x, float y) {
        return Math.max(x, y);
    }

    protected double abs(double x) {
        return Math.abs(x);
    }

    protected double min(double x, double y) {
        return Math.min(x, y);
    }

    protected double max(double x, double y) {
        return Math.max(x, y);
    }

    protected int popcount(int x) {
        return OpenCL.popcount(x);
    }

    protected long popcount(long x) {
        return OpenCL.popcount(x);
    }

    protected int clz(int x) {
        return OpenCL.clz(x);
    }

    protected long clz(long x) {
        return OpenCL.clz(x);
    }

    protected int mul24(int a, int b) {
        return a * b;
    }

    protected int mad24(int a, int b, int c) {
        return a * b + c;
    }

    protected float ceil(float x) {
        return OpenCL.ceil(x);
    }

    protected double ceil(double x) {
        return OpenCL.ceil(x);
    }

    protected float floor(float x) {
        return OpenCL.floor(x);
    }

    protected double floor(double x) {
        return OpenCL.floor(x);
    }

    protected float rint(float x) {
        return OpenCL.rint(x);
    }

    protected double rint(double x) {
        return OpenCL.rint(x);
    }

    protected float sqrt(float x) {
        return OpenCL.sqrt(x);
    }

    protected double sqrt(double x) {
        return OpenCL.sqrt(x);
    }

    protected int round(float x) {
        return Math.round(x);
    }

    protected float IEEEremainder(float x, float y) {
        return OpenCL.remainder(x, y);
    }

    protected final float nextAfter(float x, float direction) {
        return OpenCL.nextafter(x, direction);
    }

    protected final float mad(float a, float b, float c) {
        return a * b + c;
    }

    protected float fma(float a, float b, float c) {
        return OpenCL.fma(a, b, c);
    }

    protected long round(double x) {
        return Math.round(x);
    }

    protected double IEEEremainder(double x, double y) {
        return OpenCL.remainder(x, y);
    }

    protected final double nextAfter(double x, double direction) {
        return OpenCL.nextafter(x, direction);
    }

    protected final double mad(double a, double b, double c) {
        return a * b + c;
    }

    protected double fma(double a, double b, double c) {
        return OpenCL.fma(a, b, c);
    }

    protected float toRadians(float angle) {
        return (float) (Intrinsics.lacksDouble() ? SoftDoubles.product(angle, Math.PI / 180)
                : angle * (Math.PI / 180));
    }

    protected double toRadians(double angle) {
        return angle * (Math.PI / 180);
    }

    protected float toDegrees(float angle) {
        return (float) (Intrinsics.lacksDouble() ? SoftDoubles.product(angle, 180 / Math.PI)
                : angle * (180 / Math.PI));
    }

    protected double toDegrees(double angle) {
        return angle * (180 / Math.PI);
    }

    // These have the error that OpenCL allows.

    protected float acos(float x) {
        return OpenCL.acos(x);
    }

    protected double acos(double x) {
        return OpenCL.acos(x);
    }

    protected float asin(float x) {
        return OpenCL.asin(x);
    }

    protected double asin(double x) {
        return OpenCL.asin(x);
    }

    protected float atan(float x) {
        return OpenCL.atan(x);
    }

    protected double atan(double x) {
        return OpenCL.atan(x);
    }

    protected float cos(float x) {
        return OpenCL.cos(x);
    }

    protected double cos(double x) {
        return OpenCL.cos(x);
    }

    protected float exp(float x) {
        return OpenCL.exp(x);
    }

    protected double exp(double x) {
        return OpenCL.exp(x);
    }

    protected float log(float x) {
        return OpenCL.log(x);
    }

    protected double log(double x) {
        return OpenCL.log(x);
    }

    protected float rsqrt(float x) {
        return OpenCL.rsqrt(x);
    }

    protected double rsqrt(double x) {
        return OpenCL.rsqrt(x);
    }

    protected float sin(float x) {
        return OpenCL.sin(x);
    }

    protected double sin(double x) {
        return OpenCL.sin(x);
    }

    protected float tan(float x) {
        return OpenCL.tan(x);
    }

    protected double tan(double x) {
        return OpenCL.tan(x);
    }

    protected final float acospi(float x) {
        return OpenCL.acospi(x);
    }

    protected final double acospi(double x) {
        return OpenCL.acospi(x);
    }

    protected final float asinpi(float x) {
        return OpenCL.asinpi(x);
    }

    protected final double asinpi(double x) {
        return OpenCL.asinpi(x);
    }

    protected final float atanpi(float x) {
        return OpenCL.atanpi(x);
    }

    protected final double atanpi(double x) {
        return OpenCL.atanpi(x);
    }

    protected final float cbrt(float x) {
        return OpenCL.cbrt(x);
    }

    protected final double cbrt(double x) {
        return OpenCL.cbrt(x);
    }

    protected final float cosh(float x) {
        return OpenCL.cosh(x);
    }

    protected final double cosh(double x) {
        return OpenCL.cosh(x);
    }

    protected final float cospi(float x) {
        return OpenCL.cospi(x);
    }

    protected final double cospi(double x) {
        return OpenCL.cospi(x);
    }

    protected final float exp2(float x) {
        return OpenCL.exp2(x);
    }

    protected final double exp2(double x) {
        return OpenCL.exp2(x);
    }

    protected final float exp10(float x) {
        return OpenCL.exp10(x);
    }

    protected final double exp10(double x) {
        return OpenCL.exp10(x);
    }

    protected final float expm1(float x) {
        return OpenCL.expm1(x);
    }

    protected final double expm1(double x) {
        return OpenCL.expm1(x);
    }

    protected final float log1p(float x) {
        return OpenCL.log1p(x);
    }

    protected final double log1p(double x) {
        return OpenCL.log1p(x);
    }

    protected final float log2(float x) {
        return OpenCL.log2(x);
    }

    protected final double log2(double x) {
        return OpenCL.log2(x);
    }

    protected final float sinh(float x) {
        return OpenCL.sinh(x);
    }

    protected final double sinh(double x) {
        return OpenCL.sinh(x);
    }

    protected final float sinpi(float x) {
        return OpenCL.sinpi(x);
    }

    protected final double sinpi(double x) {
        return OpenCL.sinpi(x);
    }

    protected final float tanh(float x) {
        return OpenCL.tanh(x);
    }

    protected final double tanh(double x) {
        return OpenCL.tanh(x);
    }

    protected final float tanpi(float x) {
        return OpenCL.tanpi(x);
    }

    protected final double tanpi(double x) {
        return OpenCL.tanpi(x);
    }

    protected final float log10(float x) {
        return OpenCL.float_log10(x);
    }

    protected float pow(float x, float y) {
        return OpenCL.float_pow(x, y);
    }

    protected float hypot(float x, float y) {
        return OpenCL.hypot(x, y);
    }

    protected float atan2(float y, float x) {
        return OpenCL.atan2(y, x);
    }

    protected final double log10(double x) {
        return OpenCL.double_log10(x);
    }

    protected double pow(double x, double y) {
        return OpenCL.double_pow(x, y);
    }

    protected double hypot(double x, double y) {
        return OpenCL.hypot(x, y);
    }

    protected double atan2(double y, double x) {
        return OpenCL.atan2(y, x);
    }

    protected final float atan2pi(float y, double x) {
        return OpenCL.atan2pi(y, (float) x);
    }

    protected final double atan2pi(double y, double x) {
        return OpenCL.atan2pi(y, x);
    }
}
