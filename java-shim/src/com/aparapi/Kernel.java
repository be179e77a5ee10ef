package com.aparapi;

import bc2cl.internal.builtins.Atomics;
import bc2cl.internal.device.KernelLimits;
import bc2cl.internal.pool.WorkItem;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiBrokenBarrierException;
import com.aparapi.exception.CompileFailedException;
import com.aparapi.exception.QueryFailedException;
import com.aparapi.internal.adapter.PoolBarrier;
import com.aparapi.internal.adapter.Ranges;
import com.aparapi.internal.analysis.EntryKernel;
import com.aparapi.internal.analysis.KernelCode;
import com.aparapi.internal.kernel.ExecutionModes;
import com.aparapi.internal.kernel.IKernelBarrier;
import com.aparapi.internal.kernel.KernelManager;
import com.aparapi.internal.kernel.KernelRunner;
import com.aparapi.internal.kernel.Router;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

/**
 * Code that runs once for each work-item of a {@link Range}: on an OpenCL device where it can, and
 * on a pool of Java threads otherwise.
 *
 * <pre>{@code
 * new Kernel() {
 *     public void run() {
 *         int i = getGlobalId();
 *         sum[i] = a[i] + b[i];
 *     }
 * }.execute(sum.length);
 * }</pre>
 *
 * <p>What a work-item writes to arrays, objects and the kernel's fields reaches the caller. The
 * exception is a scratch field, which several work-items may assign and then read: each has its own
 * copy, which starts as the caller left the field.
 *
 * <p>On the thread pool each thread runs a {@link #clone}. Work-items run on the kernel itself if
 * they share one of its fields, such as a volatile one or one that is only assigned under a lock,
 * and take turns if they also have scratch fields. With barriers each member of a group has a
 * thread, so a group has at most 8,192 members.
 *
 * <p>The pool gives each group zeroed local arrays, and each work-item zeroed private ones. It
 * cannot replace such an array if it is static or a field of another object, nor the objects in a
 * local array, other than AtomicIntegers. Those are used in turns, and a private one is refused in
 * a kernel with barriers. One that only an interface or a lambda leads to stays an ordinary array.
 *
 * <p>On a device the protected methods are replaced by the translator's versions. The bodies here
 * define their results; those of floats are computed in double and rounded once.
 */
public abstract class Kernel implements Cloneable {
    /** A field whose name ends in this is as if annotated {@link Local}. */
    public static final String LOCAL_SUFFIX = "_$local$";
    /** A field whose name ends in this is as if annotated {@link Constant}. */
    public static final String CONSTANT_SUFFIX = "_$constant$";
    /** This and a number, at the end of a field's name, stand for {@link PrivateMemorySpace}. */
    public static final String PRIVATE_SUFFIX = "_$private$";

    private static final AtomicReferenceFieldUpdater<Kernel, KernelExecutor> EXECUTOR =
            AtomicReferenceFieldUpdater.newUpdater(Kernel.class, KernelExecutor.class, "executor");

    private volatile KernelExecutor executor;
    private ExecutionModes modes = new ExecutionModes();
    private KernelState state;
    private boolean autoCleanUpArrays;
    /** These two are set only in the copies that the thread pool runs. */
    private WorkItem item;
    private Kernel original;

    public Kernel() {
    }

    /** The work of one work-item. */
    public abstract void run();

    // ---- Executing ----

    /** Runs {@link #run} for ids 0 to {@code size - 1}. */
    public synchronized Kernel execute(int size) {
        return execute(createRange(size), 1);
    }

    /** Runs {@link #run} for ids 0 to {@code size - 1}, several times over. */
    public synchronized Kernel execute(int size, int passes) {
        return execute(createRange(size), passes);
    }

    /** Runs {@link #run} for each work-item of the range. */
    public synchronized Kernel execute(Range range) {
        return execute(range, 1);
    }

    /** Runs {@link #run} for each work-item of the range, several times over. */
    public synchronized Kernel execute(Range range, int passes) {
        return execute("run", range, passes);
    }

    /** Runs the named method for each work-item of the range. */
    public synchronized Kernel execute(String entry, Range range) {
        return execute(entry, range, 1);
    }

    /**
     * Runs the named method, which takes no parameters, for each work-item of the range, and waits
     * for it. Each pass sees the writes of the one before.
     *
     * @return this kernel
     * @throws com.aparapi.exception.AparapiKernelFailedException if a work-item threw, with that as
     *     the cause, or if the kernel could not run on its device and may not fall back
     * @throws IllegalArgumentException if there is no such method or the sizes cannot work
     */
    public synchronized Kernel execute(String entry, Range range, int passes) {
        executor().execute(entry, range, passes);
        return this;
    }

    /** The range that {@link #execute(int)} uses. */
    protected Range createRange(int size) {
        return Range.create(router().offerDevice(), size);
    }

    /** Whether {@link #executeFallbackAlgorithm} should be preferred to the thread pool. */
    public boolean hasFallbackAlgorithm() {
        return false;
    }

    /** Does a whole pass in plain Java. Override it along with {@link #hasFallbackAlgorithm}. */
    public void executeFallbackAlgorithm(Range range, int passId) {
    }

    /** Ends the running execution after its current pass. Any thread may call. */
    public void cancelMultiPass() {
        origin().executor().cancel();
    }

    /** 1 once {@link #cancelMultiPass} has been called, until an execution starts or ends. */
    public int getCancelState() {
        return origin().executor().isCancelled() ? KernelRunner.CANCEL_STATUS_TRUE
                : KernelRunner.CANCEL_STATUS_FALSE;
    }

    /** The pass that is running, -2 while preparing or -1 when idle. Any thread may call. */
    public int getCurrentPass() {
        return origin().executor().currentPass();
    }

    /** Whether an execution is under way. Any thread may call. */
    public boolean isExecuting() {
        return origin().executor().isExecuting();
    }

    // ---- Compiling ahead ----

    /**
     * Translates and builds {@link #run} for a device, and runs nothing. The time goes into the
     * profile for that device, as conversion time.
     */
    public synchronized Kernel compile(Device device) throws CompileFailedException {
        return compile("run", device);
    }

    /** Translates and builds the named method for a device, and runs nothing. */
    public synchronized Kernel compile(String entry, Device device) throws CompileFailedException {
        executor().compile(entry, device);
        return this;
    }

    /** The bytes of private memory that each work-item needs on a device. */
    public long getKernelMinimumPrivateMemSizeInUsePerWorkItem(Device device)
            throws QueryFailedException {
        return executor().query(device, limits -> limits.privateBytes, () -> 0L);
    }

    /** The bytes of local memory that each group needs on a device. */
    public long getKernelLocalMemSizeInUse(Device device) throws QueryFailedException {
        return executor().query(device, limits -> limits.localBytes, () -> 0L);
    }

    /** The number that the size of a group is best a multiple of. */
    public int getKernelPreferredWorkGroupSizeMultiple(Device device) throws QueryFailedException {
        return executor().query(device, limits -> limits.preferredGroupMultiple, () -> 1);
    }

    /** The largest group in which this kernel runs on a device. */
    public int getKernelMaxWorkGroupSize(Device device) throws QueryFailedException {
        return executor().query(device, limits -> limits.maxGroupSize,
            () -> device.getMaxWorkGroupSize());
    }

    /** The local sizes that the built code demands, or three zeros. */
    public int[] getKernelCompileWorkGroupSize(Device device) throws QueryFailedException {
        return executor().query(device, KernelLimits::compiledGroupSize, () -> new int[3]);
    }

    // ---- Where it runs ----

    /** Whether {@link #getTargetDevice} is an OpenCL device. */
    public boolean isRunningCL() {
        return getTargetDevice() instanceof OpenCLDevice;
    }

    /** Where this instance last ran; before its first run, the device that it would try first. */
    public final Device getTargetDevice() {
        return router().targetDevice();
    }

    /** Override this to keep the kernel off some devices. */
    public boolean isAllowDevice(Device device) {
        return true;
    }

    /**
     * The mode that the last run used, or the one that has been set since.
     *
     * @deprecated Use {@link #getTargetDevice}.
     */
    @Deprecated
    public EXECUTION_MODE getExecutionMode() {
        return modes.current();
    }

    /**
     * Has later runs try this mode first.
     *
     * @deprecated Use {@link KernelManager#setPreferredDevices}.
     */
    @Deprecated
    public void setExecutionMode(EXECUTION_MODE mode) {
        modes.set(mode, true);
    }

    /**
     * Has later runs use this mode or throw.
     *
     * @deprecated Use {@link KernelManager#setPreferredDevices}.
     */
    @Deprecated
    public void setExecutionModeWithoutFallback(EXECUTION_MODE mode) {
        modes.set(mode, false);
    }

    /**
     * Has later runs use the thread pool.
     *
     * @deprecated Use {@link KernelManager#setPreferredDevices}.
     */
    @Deprecated
    public void setFallbackExecutionMode() {
        modes.set(EXECUTION_MODE.JTP, true);
    }

    /**
     * Appends to the list of modes to try, which starts as AUTO alone, and returns to its head.
     *
     * @deprecated Use {@link KernelManager#setPreferredDevices}.
     */
    @Deprecated
    public void addExecutionModes(EXECUTION_MODE... modes) {
        this.modes.add(modes);
    }

    /**
     * Whether the list of modes goes on.
     *
     * @deprecated Use {@link KernelManager#getPreferences}.
     */
    @Deprecated
    public boolean hasNextExecutionMode() {
        return modes.hasNext();
    }

    /**
     * Moves to the next mode of the list, if there is one.
     *
     * @deprecated Use {@link KernelManager#setPreferredDevices}.
     */
    @Deprecated
    public void tryNextExecutionMode() {
        modes.moveToNext();
    }

    // ---- Transfers ----

    /**
     * In explicit mode arrays stay on the device between executions. An array is sent when it is
     * new to the device or has been {@link #put(int[]) put}, and fetched by {@link #get(int[])}.
     * Ending the mode fetches the results that only the device has.
     *
     * <p>Arrays of shorts and of objects, for which Aparapi has no put, travel with each execution
     * until their first put or get. Results in an array that no field holds any longer wait for its
     * get, and a kernel that is given the array again carries on from them, unless the array has
     * been changed or put.
     */
    public void setExplicit(boolean explicit) {
        executor().setExplicit(explicit);
    }

    public boolean isExplicit() {
        return executor().isExplicit();
    }

    /** In explicit mode, has the next execution send this array as it is by then. */
    public Kernel put(int[] array) {
        return send(array);
    }

    public Kernel put(int[][] array) {
        return send(array);
    }

    public Kernel put(int[][][] array) {
        return send(array);
    }

    public Kernel put(long[] array) {
        return send(array);
    }

    public Kernel put(long[][] array) {
        return send(array);
    }

    public Kernel put(long[][][] array) {
        return send(array);
    }

    public Kernel put(float[] array) {
        return send(array);
    }

    public Kernel put(float[][] array) {
        return send(array);
    }

    public Kernel put(float[][][] array) {
        return send(array);
    }

    public Kernel put(double[] array) {
        return send(array);
    }

    public Kernel put(double[][] array) {
        return send(array);
    }

    public Kernel put(double[][][] array) {
        return send(array);
    }

    public Kernel put(byte[] array) {
        return send(array);
    }

    public Kernel put(byte[][] array) {
        return send(array);
    }

    public Kernel put(byte[][][] array) {
        return send(array);
    }

    public Kernel put(char[] array) {
        return send(array);
    }

    public Kernel put(char[][] array) {
        return send(array);
    }

    public Kernel put(char[][][] array) {
        return send(array);
    }

    public Kernel put(boolean[] array) {
        return send(array);
    }

    public Kernel put(boolean[][] array) {
        return send(array);
    }

    public Kernel put(boolean[][][] array) {
        return send(array);
    }

    /** As for other arrays. But until its first put or get, it travels with every execution. */
    public Kernel put(short[] array) {
        return send(array);
    }

    /**
     * The same for the primitive fields and arrays of these objects, and of all that they lead to;
     * or for the rows of an array of arrays. References always travel, and so do objects that the
     * kernel can also reach in another way.
     */
    public Kernel put(Object[] array) {
        return send(array);
    }

    /** See {@link #put(short[])}. */
    public Kernel get(short[] array) {
        return fetch(array);
    }

    /** See {@link #put(Object[])}. */
    public Kernel get(Object[] array) {
        return fetch(array);
    }

    /** In explicit mode, fetches this array from the device now. */
    public Kernel get(int[] array) {
        return fetch(array);
    }

    public Kernel get(int[][] array) {
        return fetch(array);
    }

    public Kernel get(int[][][] array) {
        return fetch(array);
    }

    public Kernel get(long[] array) {
        return fetch(array);
    }

    public Kernel get(long[][] array) {
        return fetch(array);
    }

    public Kernel get(long[][][] array) {
        return fetch(array);
    }

    public Kernel get(float[] array) {
        return fetch(array);
    }

    public Kernel get(float[][] array) {
        return fetch(array);
    }

    public Kernel get(float[][][] array) {
        return fetch(array);
    }

    public Kernel get(double[] array) {
        return fetch(array);
    }

    public Kernel get(double[][] array) {
        return fetch(array);
    }

    public Kernel get(double[][][] array) {
        return fetch(array);
    }

    public Kernel get(byte[] array) {
        return fetch(array);
    }

    public Kernel get(byte[][] array) {
        return fetch(array);
    }

    public Kernel get(byte[][][] array) {
        return fetch(array);
    }

    public Kernel get(char[] array) {
        return fetch(array);
    }

    public Kernel get(char[][] array) {
        return fetch(array);
    }

    public Kernel get(char[][][] array) {
        return fetch(array);
    }

    public Kernel get(boolean[] array) {
        return fetch(array);
    }

    public Kernel get(boolean[][] array) {
        return fetch(array);
    }

    public Kernel get(boolean[][][] array) {
        return fetch(array);
    }

    // ---- Cleaning up ----

    public boolean isAutoCleanUpArrays() {
        return autoCleanUpArrays;
    }

    /** Has every execution end with {@link #cleanUpArrays}. */
    public void setAutoCleanUpArrays(boolean automatic) {
        autoCleanUpArrays = automatic;
    }

    /**
     * Lets go of the data of the last run on a device: each one-dimensional array field that it
     * used, and that is not final, gets a new array of one element.
     */
    public synchronized void cleanUpArrays() {
        executor().cleanUpArrays();
    }

    /** Frees what the kernel holds on devices, and ends explicit mode. It may run again. */
    public synchronized void dispose() {
        executor().dispose();
    }

    /** Forgets what the thread pool has learnt about kernel classes. */
    public static void invalidateCaches() {
        KernelCode.forgetAll();
    }

    // ---- Profiling: times are in milliseconds, and kept for each class and device ----

    /** Sends the report of each execution of this class to an observer; null unsubscribes. */
    public void registerProfileReportObserver(IProfileReportObserver observer) {
        Timings.of(this).setReportObserver(observer);
    }

    /** The latest report of any thread; null for an unused device or with an observer. */
    public WeakReference<ProfileReport> getProfileReportLastThread(Device device) {
        return Timings.reportOfLastThread(this, device);
    }

    /** The latest report of this thread; null for an unused device or with an observer. */
    public WeakReference<ProfileReport> getProfileReportCurrentThread(Device device) {
        return Timings.reportOfThisThread(this, device);
    }

    /** How long the last execution took, conversion included; NaN before any. */
    public double getExecutionTime() {
        return Timings.of(this).getLastExecutionTime();
    }

    /** How long the last execution took to translate, build and prepare; NaN before any. */
    public double getConversionTime() {
        return Timings.of(this).getLastConversionTime();
    }

    /** The sum of this thread's executions on a device; NaN for an unused device. */
    public double getAccumulatedExecutionTimeCurrentThread(Device device) {
        return Timings.totalOfThisThread(this, device);
    }

    /** The sum of all executions on a device; NaN for an unused device. */
    public double getAccumulatedExecutionTimeAllThreads(Device device) {
        return Timings.totalOfAllThreads(this, device);
    }

    /** The sum of all executions on the device that was last used; NaN before any. */
    public double getAccumulatedExecutionTime() {
        return Timings.of(this).getAccumulatedTotalTime();
    }

    /**
     * The OpenCL commands since the last execution began, which are recorded if {@code
     * com.aparapi.enableProfiling} is set. Null unless the kernel is explicit and on a device.
     */
    public List<ProfileInfo> getProfileInfo() {
        return executor().profileInfo();
    }

    // ---- The work-item: without a dimension, these answer for dimension 0 ----

    protected final int getGlobalId() {
        return getGlobalId(0);
    }

    /** This work-item's place in the range. */
    protected final int getGlobalId(int dimension) {
        WorkItem running = running();
        return running != null ? running.globalId(dimension) : state().globalIds[dimension];
    }

    protected final int getLocalId() {
        return getLocalId(0);
    }

    /** This work-item's place in its group. */
    protected final int getLocalId(int dimension) {
        WorkItem running = running();
        return running != null ? running.localId(dimension) : state().localIds[dimension];
    }

    protected final int getGroupId() {
        return getGroupId(0);
    }

    /** The place of this work-item's group among the groups. */
    protected final int getGroupId(int dimension) {
        WorkItem running = running();
        return running != null ? running.groupId(dimension) : state().groupIds[dimension];
    }

    protected final int getGlobalSize() {
        return getGlobalSize(0);
    }

    /** The number of work-items in the range. */
    protected final int getGlobalSize(int dimension) {
        WorkItem running = running();
        return running != null ? running.globalSize(dimension) : range().getGlobalSize(dimension);
    }

    protected final int getLocalSize() {
        return getLocalSize(0);
    }

    /** The number of work-items in a group. */
    protected final int getLocalSize(int dimension) {
        WorkItem running = running();
        return running != null ? running.localSize(dimension) : range().getLocalSize(dimension);
    }

    protected final int getNumGroups() {
        return getNumGroups(0);
    }

    /** The number of groups in the range. */
    protected final int getNumGroups(int dimension) {
        WorkItem running = running();
        return running != null ? running.groupCount(dimension) : range().getNumGroups(dimension);
    }

    /** The number of the pass, from 0. */
    protected final int getPassId() {
        WorkItem running = running();
        return running != null ? running.pass() : state().passId;
    }

    /** Waits for the rest of the group, and then sees all that they wrote. */
    protected final void localBarrier() {
        WorkItem running = running();
        await(running != null ? new PoolBarrier(running.barrier()) : state().barrier);
    }

    /** The same as {@link #localBarrier}: it does not wait for other groups. */
    protected final void globalBarrier() {
        localBarrier();
    }

    /** The same as {@link #localBarrier}. */
    protected final void localGlobalBarrier() {
        localBarrier();
    }

    /**
     * The ids that this kernel reports outside an execution, for code that calls {@link #run}
     * itself. In a work-item of the thread pool, a copy of that work-item's.
     */
    public KernelState getKernelState() {
        WorkItem running = running();
        return running != null ? new KernelState(running) : state();
    }

    // ---- Atomics: an update returns the value before it ----

    protected int atomicAdd(int[] array, int index, int delta) {
        return Atomics.add(array, index, delta);
    }

    protected final int atomicGet(AtomicInteger cell) {
        return cell.get();
    }

    protected final void atomicSet(AtomicInteger cell, int value) {
        cell.set(value);
    }

    protected final int atomicAdd(AtomicInteger cell, int value) {
        return cell.getAndAdd(value);
    }

    protected final int atomicSub(AtomicInteger cell, int value) {
        return cell.getAndAdd(-value);
    }

    protected final int atomicXchg(AtomicInteger cell, int value) {
        return cell.getAndSet(value);
    }

    protected final int atomicInc(AtomicInteger cell) {
        return cell.getAndIncrement();
    }

    protected final int atomicDec(AtomicInteger cell) {
        return cell.getAndDecrement();
    }

    /** Stores the value if the cell holds the expected one. */
    protected final int atomicCmpXchg(AtomicInteger cell, int expected, int value) {
        return Atomics.compareAndExchange(cell, expected, value);
    }

    protected final int atomicMin(AtomicInteger cell, int value) {
        return cell.getAndAccumulate(value, Math::min);
    }

    protected final int atomicMax(AtomicInteger cell, int value) {
        return cell.getAndAccumulate(value, Math::max);
    }

    protected final int atomicAnd(AtomicInteger cell, int value) {
        return cell.getAndAccumulate(value, (a, b) -> a & b);
    }

    protected final int atomicOr(AtomicInteger cell, int value) {
        return cell.getAndAccumulate(value, (a, b) -> a | b);
    }

    protected final int atomicXor(AtomicInteger cell, int value) {
        return cell.getAndAccumulate(value, (a, b) -> a ^ b);
    }

    // ---- Maths with the same bits everywhere ----

    protected int abs(int x) {
        return Math.abs(x);
    }

    protected long abs(long x) {
        return Math.abs(x);
    }

    protected float abs(float x) {
        return Math.abs(x);
    }

    protected double abs(double x) {
        return Math.abs(x);
    }

    protected int min(int x, int y) {
        return Math.min(x, y);
    }

    protected long min(long x, long y) {
        return Math.min(x, y);
    }

    protected float min(float x, float y) {
        return Math.min(x, y);
    }

    protected double min(double x, double y) {
        return Math.min(x, y);
    }

    protected int max(int x, int y) {
        return Math.max(x, y);
    }

    protected long max(long x, long y) {
        return Math.max(x, y);
    }

    protected float max(float x, float y) {
        return Math.max(x, y);
    }

    protected double max(double x, double y) {
        return Math.max(x, y);
    }

    /** The number of bits that are set. */
    protected int popcount(int x) {
        return Integer.bitCount(x);
    }

    protected long popcount(long x) {
        return Long.bitCount(x);
    }

    /** The number of leading zero bits. */
    protected int clz(int x) {
        return Integer.numberOfLeadingZeros(x);
    }

    protected long clz(long x) {
        return Long.numberOfLeadingZeros(x);
    }

    /** The product, meant for factors that fit 24 bits. */
    protected int mul24(int x, int y) {
        return x * y;
    }

    /** {@code x * y + z}, meant for factors that fit 24 bits. */
    protected int mad24(int x, int y, int z) {
        return x * y + z;
    }

    protected float floor(float x) {
        return (float) Math.floor(x);
    }

    protected double floor(double x) {
        return Math.floor(x);
    }

    protected float ceil(float x) {
        return (float) Math.ceil(x);
    }

    protected double ceil(double x) {
        return Math.ceil(x);
    }

    protected float rint(float x) {
        return (float) Math.rint(x);
    }

    protected double rint(double x) {
        return Math.rint(x);
    }

    protected float sqrt(float x) {
        return (float) Math.sqrt(x);
    }

    protected double sqrt(double x) {
        return Math.sqrt(x);
    }

    protected int round(float x) {
        return Math.round(x);
    }

    protected long round(double x) {
        return Math.round(x);
    }

    @SuppressWarnings("checkstyle:MethodName")
    protected float IEEEremainder(float x, float y) {
        return (float) Math.IEEEremainder(x, y);
    }

    @SuppressWarnings("checkstyle:MethodName")
    protected double IEEEremainder(double x, double y) {
        return Math.IEEEremainder(x, y);
    }

    protected final float nextAfter(float x, float direction) {
        return Math.nextAfter(x, direction);
    }

    protected final double nextAfter(double x, double direction) {
        return Math.nextAfter(x, direction);
    }

    /** {@code x * y + z}, rounded twice. */
    protected final float mad(float x, float y, float z) {
        return x * y + z;
    }

    protected final double mad(double x, double y, double z) {
        return x * y + z;
    }

    /** {@code x * y + z}, rounded once. */
    protected float fma(float x, float y, float z) {
        return FusedMultiplyAdd.of(x, y, z);
    }

    protected double fma(double x, double y, double z) {
        return FusedMultiplyAdd.of(x, y, z);
    }

    protected float toRadians(float degrees) {
        return (float) (degrees * Maths.RADIANS_PER_DEGREE);
    }

    protected double toRadians(double degrees) {
        return degrees * Maths.RADIANS_PER_DEGREE;
    }

    protected float toDegrees(float radians) {
        return (float) (radians * Maths.DEGREES_PER_RADIAN);
    }

    protected double toDegrees(double radians) {
        return radians * Maths.DEGREES_PER_RADIAN;
    }

    // ---- Maths that a device computes within OpenCL's stated error ----

    /** The reciprocal of the square root. */
    protected float rsqrt(float x) {
        return (float) (1 / Math.sqrt(x));
    }

    protected double rsqrt(double x) {
        return 1 / Math.sqrt(x);
    }

    protected float sin(float x) {
        return (float) Math.sin(x);
    }

    protected double sin(double x) {
        return Math.sin(x);
    }

    protected float cos(float x) {
        return (float) Math.cos(x);
    }

    protected double cos(double x) {
        return Math.cos(x);
    }

    protected float tan(float x) {
        return (float) Math.tan(x);
    }

    protected double tan(double x) {
        return Math.tan(x);
    }

    protected float asin(float x) {
        return (float) Math.asin(x);
    }

    protected double asin(double x) {
        return Math.asin(x);
    }

    protected float acos(float x) {
        return (float) Math.acos(x);
    }

    protected double acos(double x) {
        return Math.acos(x);
    }

    protected float atan(float x) {
        return (float) Math.atan(x);
    }

    protected double atan(double x) {
        return Math.atan(x);
    }

    protected float exp(float x) {
        return (float) Math.exp(x);
    }

    protected double exp(double x) {
        return Math.exp(x);
    }

    protected float log(float x) {
        return (float) Math.log(x);
    }

    protected double log(double x) {
        return Math.log(x);
    }

    protected float atan2(float y, float x) {
        return (float) Math.atan2(y, x);
    }

    protected double atan2(double y, double x) {
        return Math.atan2(y, x);
    }

    protected float pow(float x, float y) {
        return (float) Math.pow(x, y);
    }

    protected double pow(double x, double y) {
        return Math.pow(x, y);
    }

    protected float hypot(float x, float y) {
        return (float) Math.hypot(x, y);
    }

    protected double hypot(double x, double y) {
        return Math.hypot(x, y);
    }

    protected final float sinh(float x) {
        return (float) Math.sinh(x);
    }

    protected final double sinh(double x) {
        return Math.sinh(x);
    }

    protected final float cosh(float x) {
        return (float) Math.cosh(x);
    }

    protected final double cosh(double x) {
        return Math.cosh(x);
    }

    protected final float tanh(float x) {
        return (float) Math.tanh(x);
    }

    protected final double tanh(double x) {
        return Math.tanh(x);
    }

    protected final float cbrt(float x) {
        return (float) Math.cbrt(x);
    }

    protected final double cbrt(double x) {
        return Math.cbrt(x);
    }

    protected final float expm1(float x) {
        return (float) Math.expm1(x);
    }

    protected final double expm1(double x) {
        return Math.expm1(x);
    }

    protected final float log10(float x) {
        return (float) Math.log10(x);
    }

    protected final double log10(double x) {
        return Math.log10(x);
    }

    protected final float log1p(float x) {
        return (float) Math.log1p(x);
    }

    protected final double log1p(double x) {
        return Math.log1p(x);
    }

    protected final float exp2(float x) {
        return (float) Math.pow(2, x);
    }

    protected final double exp2(double x) {
        return Math.pow(2, x);
    }

    protected final float exp10(float x) {
        return (float) Math.pow(10, x);
    }

    protected final double exp10(double x) {
        return Math.pow(10, x);
    }

    protected final float log2(float x) {
        return (float) Maths.log2(x);
    }

    protected final double log2(double x) {
        return Maths.log2(x);
    }

    /** The sine of pi times x. */
    protected final float sinpi(float x) {
        return (float) Maths.sinpi(x);
    }

    protected final double sinpi(double x) {
        return Maths.sinpi(x);
    }

    /** The cosine of pi times x. */
    protected final float cospi(float x) {
        return (float) Maths.cospi(x);
    }

    protected final double cospi(double x) {
        return Maths.cospi(x);
    }

    /** The tangent of pi times x. */
    protected final float tanpi(float x) {
        return (float) Maths.tanpi(x);
    }

    protected final double tanpi(double x) {
        return Maths.tanpi(x);
    }

    /** {@code asin(x)} divided by pi. */
    protected final float asinpi(float x) {
        return (float) (Math.asin(x) / Math.PI);
    }

    protected final double asinpi(double x) {
        return Math.asin(x) / Math.PI;
    }

    /** {@code acos(x)} divided by pi. */
    protected final float acospi(float x) {
        return (float) (Math.acos(x) / Math.PI);
    }

    protected final double acospi(double x) {
        return Math.acos(x) / Math.PI;
    }

    /** {@code atan(x)} divided by pi. */
    protected final float atanpi(float x) {
        return (float) (Math.atan(x) / Math.PI);
    }

    protected final double atanpi(double x) {
        return Math.atan(x) / Math.PI;
    }

    /** {@code atan2(y, x)} divided by pi. */
    protected final float atan2pi(float y, double x) {
        return (float) (Math.atan2(y, x) / Math.PI);
    }

    protected final double atan2pi(double y, double x) {
        return Math.atan2(y, x) / Math.PI;
    }

    // ---- The object ----

    /** A kernel with the same fields and settings, which executes independently of this one. */
    @Override
    public Kernel clone() {
        Kernel copy = shallowCopyOf(this);
        copy.executor = null;
        copy.item = null;
        copy.original = null;
        copy.modes = new ExecutionModes(modes);
        copy.state = state == null ? null : copy.new KernelState(state);
        KernelExecutor own = executor;
        if (own != null && own.isExplicit()) {
            copy.executor().setExplicit(true);
        }
        return copy;
    }

    @Override
    public String toString() {
        String name = getClass().getName();
        return name.substring(name.lastIndexOf('.') + 1) + ", " + router().describe();
    }

    /** Copies the fields, without calling any override of {@code clone}. */
    static Kernel shallowCopyOf(Kernel kernel) {
        return kernel.shallowCopy();
    }

    /** Makes a copy of a kernel report the ids of a thread's work-item. */
    static void attachCopy(Kernel copy, Kernel original, WorkItem item) {
        copy.original = original;
        copy.item = item;
    }

    /**
     * Runs an attached copy for one or more ids of dimension 0. The id is stored through the field
     * that run reads, in a loop that tests at its end. In that form HotSpot moves the store out of
     * the loop, and can then use vector instructions.
     */
    static void runRowOn(Kernel copy, int from, int to) {
        int x = from;
        do {
            copy.item.moveInRow(x);
            copy.run();
        } while (++x < to);
    }

    private Kernel shallowCopy() {
        try {
            return (Kernel) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** Waits at a barrier, unless it is null. */
    private static void await(IKernelBarrier barrier) {
        try {
            if (barrier != null) {
                ForkJoinPool.managedBlock(barrier);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AparapiBrokenBarrierException("Interrupted at a barrier", e);
        }
    }

    private Router router() {
        return Router.forKernel(this, modes);
    }

    /** Takes no lock, since an execution holds this kernel's while other threads query it. */
    private KernelExecutor executor() {
        if (executor == null) {
            EXECUTOR.compareAndSet(this, null, new KernelExecutor(this, modes));
        }
        return executor;
    }

    private Kernel origin() {
        return original != null ? original : this;
    }

    /** Falls back on the thread's work-item, since inner objects call the original, not a copy. */
    private WorkItem running() {
        WorkItem own = item;
        return own != null ? own : WorkItem.current();
    }

    private KernelState state() {
        if (state == null) {
            state = new KernelState();
        }
        return state;
    }

    private Range range() {
        if (state().range == null) {
            throw new IllegalStateException("The kernel has no sizes outside an execution: call"
                    + " execute, or getKernelState().setRange first");
        }
        return state.range;
    }

    private Kernel send(Object array) {
        executor().put(array);
        return this;
    }

    private Kernel fetch(Object array) {
        executor().get(array);
        return this;
    }

    /** One array for each group, as long as the Java array, which is neither sent nor fetched. */
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Local {
    }

    /** An array that the kernel only reads, for a device's constant memory. */
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Constant {
    }

    /** One array for each work-item. The Java array is left alone, and may not be longer. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.FIELD)
    public @interface PrivateMemorySpace {
        /** The number of elements. */
        int value();
    }

    /** A method that only Java calls. On a device, a getter stands for the field it returns. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.METHOD, ElementType.FIELD})
    public @interface NoCL {
    }

    /** A method for which a device calls an OpenCL C function, while Java runs the body. */
    @Retention(RetentionPolicy.RUNTIME)
    protected @interface OpenCLMapping {
        /** The name of the function. */
        String mapTo() default "";

        /** Whether the function needs 32-bit atomics. */
        boolean atomic32() default false;

        /** Whether the function needs 64-bit atomics. */
        boolean atomic64() default false;
    }

    /** A method that a device has its own version of. */
    @Retention(RetentionPolicy.RUNTIME)
    protected @interface OpenCLDelegate {
    }

    /**
     * A kind of device to run on.
     *
     * @deprecated Use {@link KernelManager#setPreferredDevices}.
     */
    @Deprecated
    public enum EXECUTION_MODE {
        /** The first of the preferred devices that can run the kernel. */
        AUTO,
        /** No preference, which is the same as AUTO. */
        NONE,
        /** An OpenCL graphics processor. */
        GPU,
        /** The processor, through OpenCL. */
        CPU,
        /** The Java thread pool. */
        JTP,
        /** One work-item after another, in the calling thread. */
        SEQ,
        /** An OpenCL accelerator. */
        ACC;

        /** Whether this names a kind of OpenCL device. */
        public boolean isOpenCL() {
            return this == GPU || this == CPU || this == ACC;
        }
    }

    /** A further body for a kernel, written as an inner object. */
    public abstract class Entry {
        public Entry() {
        }

        /** The work of one work-item. */
        public abstract void run();

        /** Runs {@link #run} for each work-item, and returns the kernel, which is not explicit. */
        public Kernel execute(Range range) {
            synchronized (Kernel.this) {
                if (isExplicit()) {
                    throw new IllegalStateException("An Entry cannot use explicit transfers: make"
                            + " it a method of the kernel, and pass its name to execute");
                }
                Kernel carrier = new EntryKernel(Kernel.this, this);
                carrier.modes = modes;
                carrier.execute(range).dispose();
                return Kernel.this;
            }
        }
    }

    /** The ids, range, pass and barrier of one work-item. */
    public final class KernelState {
        private int[] globalIds = new int[3];
        private int[] localIds = new int[3];
        private int[] groupIds = new int[3];
        private Range range;
        private int passId;
        private volatile IKernelBarrier barrier;

        protected KernelState() {
        }

        /** A copy that shares only the range and the barrier. */
        protected KernelState(KernelState other) {
            globalIds = other.globalIds.clone();
            localIds = other.localIds.clone();
            groupIds = other.groupIds.clone();
            range = other.range;
            passId = other.passId;
            barrier = other.barrier;
        }

        private KernelState(WorkItem running) {
            Arrays.setAll(globalIds, running::globalId);
            Arrays.setAll(localIds, running::localId);
            Arrays.setAll(groupIds, running::groupId);
            range = Ranges.sourceOf(running.range());
            passId = running.pass();
            barrier = new PoolBarrier(running.barrier());
        }

        public int[] getGlobalIds() {
            return globalIds;
        }

        public void setGlobalIds(int[] ids) {
            globalIds = ids;
        }

        public void setGlobalId(int dimension, int id) {
            globalIds[dimension] = id;
        }

        public int[] getLocalIds() {
            return localIds;
        }

        public void setLocalIds(int[] ids) {
            localIds = ids;
        }

        public void setLocalId(int dimension, int id) {
            localIds[dimension] = id;
        }

        public int[] getGroupIds() {
            return groupIds;
        }

        public void setGroupIds(int[] ids) {
            groupIds = ids;
        }

        public void setGroupId(int dimension, int id) {
            groupIds[dimension] = id;
        }

        public Range getRange() {
            return range;
        }

        public void setRange(Range range) {
            this.range = range;
        }

        public int getPassId() {
            return passId;
        }

        public void setPassId(int passId) {
            this.passId = passId;
        }

        public IKernelBarrier getLocalBarrier() {
            return barrier;
        }

        public void setLocalBarrier(IKernelBarrier barrier) {
            this.barrier = barrier;
        }

        /** Waits at the barrier, if there is one. */
        public void awaitOnLocalBarrier() {
            await(barrier);
        }

        /** Cancels the barrier, so that nobody waits at it any more. */
        public void disableLocalBarrier() {
            IKernelBarrier old = barrier;
            barrier = null;
            if (old != null) {
                old.cancelBarrier();
            }
        }

        /** The ids and the pass, for people. */
        public String describe() {
            return KernelBody.describe(globalIds, localIds, groupIds, passId);
        }
    }
}
