package bc2cl.internal.marshal;

import bc2cl.internal.jni.Shared.ParameterKind;
import bc2cl.internal.translation.Parameter;
import bc2cl.internal.translation.Translation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The capacity of each section of the shared heap for one launch. A call starts from what the last
 * one of its translation needed, and work-items that find a section full get a larger one.
 */
public final class HeapSizes {
    /** A first call takes far longer to build than to clear this much. */
    private static final double FIRST_BYTES = 16 << 20;
    private static final double FIRST_BYTES_PER_ITEM = 64;
    private static final double MOST_FIRST_BYTES = 128 << 20;
    private static final double MOST_BYTES =
            Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 4);
    /** If the JVM cannot spare this much, the heap is not what it lacks memory for. */
    private static final double FEWEST_BYTES = 1 << 20;
    /** Small enough for any collector to treat as an ordinary object. */
    private static final int PROBE_BYTES = 1 << 16;
    private static final double HEADROOM = 1.25;
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;
    private static final int SMALLEST = 256;
    private static final int GROWTH = 4;

    private final Sections sections;
    /** The work-items of the call's first launch, times the passes that ran; 0 until it has. */
    private double work;
    private final int[] capacities;
    /** The most bytes for any launch of this call. */
    private final double ceiling;
    /** What the earlier launches of this call have claimed. */
    private final long[] claimedBefore;
    /** All 0 if the kernel turns out to store no object. */
    private long[] claims;

    /** What is known of a translation's sections. */
    private static final class Sections {
        final List<Parameter> capacities = new ArrayList<>();
        /** Of one place, in all buffers together. */
        final int[] bytes;
        /** The most places that handles, or the indices of elements, can number. */
        final int[] limits;
        /** What the last call claimed for each unit of work; null before the first. */
        volatile double[] demand;

        Sections(Translation translation) {
            List<Parameter> parameters = translation.translator.parameters;
            parameters.stream().filter(each -> each.kind == ParameterKind.CAPACITY)
                    .forEach(capacities::add);
            bytes = new int[capacities.size()];
            limits = new int[capacities.size()];
            Arrays.fill(limits, -1 >>> translation.translator.tagBits);
            for (Parameter parameter : parameters) {
                Parameter root = parameter;
                while (root.kind == ParameterKind.MADE) {
                    root = parameters.get(root.parent);
                }
                if (root != parameter && root.kind == ParameterKind.CAPACITY) {
                    bytes[capacities.indexOf(root)] += parameter.stored.size;
                }
                for (Parameter.Made made : parameter.made) {
                    if (made.type.isArray()) {
                        int elements = parameters.get(made.fields[HeapObjects.ELEMENTS]).parent;
                        limits[capacities.indexOf(parameters.get(elements))] = LONGEST_ARRAY;
                    }
                }
            }
            Arrays.setAll(bytes, section -> Math.max(bytes[section], 1));
        }
    }

    private HeapSizes(Sections sections, double work, double[] wanted, double mostBytes,
            double ceiling, long[] claimedBefore) {
        this.sections = sections;
        this.work = work;
        this.ceiling = ceiling;
        this.claimedBefore = claimedBefore;
        double bytes = 0;
        for (int section = 0; section < wanted.length; section++) {
            bytes += wanted[section] * sections.bytes[section];
        }
        double scale = Math.min(1, mostBytes / bytes);
        claims = new long[wanted.length];
        capacities = new int[wanted.length];
        Arrays.setAll(capacities, section -> (int) Math.min(sections.limits[section],
                Math.max(scale * wanted[section], SMALLEST)));
    }

    /** For a call of so many work-items and passes; null if the kernel needs no shared heap. */
    public static HeapSizes forCall(Translation translation, double work) {
        Sections sections = sectionsOf(translation);
        int count = sections.bytes.length;
        if (count == 0) {
            return null;
        }
        double[] demand = sections.demand;
        double firstBytes = Math.max(FIRST_BYTES / count, FIRST_BYTES_PER_ITEM * work);
        double[] wanted = new double[count];
        Arrays.setAll(wanted, section -> demand == null ? firstBytes / sections.bytes[section]
                : HEADROOM * demand[section] * work);
        return new HeapSizes(sections, 0, wanted,
                demand == null ? Math.min(MOST_FIRST_BYTES, MOST_BYTES) : MOST_BYTES, MOST_BYTES,
                new long[count]);
    }

    private static Sections sectionsOf(Translation translation) {
        return translation.attachment(Sections.class, Sections.class,
            () -> new Sections(translation));
    }

    /** Results change the program's objects, so the next launch may have another translation. */
    public boolean suits(Translation translation) {
        return sectionsOf(translation) == sections;
    }

    /**
     * For the work-items that found this heap too small. The sections grow in proportion to their
     * claims; or all alike, after a launch that was undone and so has left none.
     */
    public HeapSizes grown() {
        double excess = 0;
        for (int section = 0; section < capacities.length; section++) {
            excess = Math.max(excess, (double) claims[section] / capacities[section]);
        }
        double[] wanted = new double[capacities.length];
        long[] claimed = new long[capacities.length];
        for (int section = 0; section < capacities.length; section++) {
            wanted[section] = excess <= 1 ? (double) GROWTH * capacities[section]
                    : Math.max(capacities[section],
                            Math.max(HEADROOM, GROWTH / excess) * claims[section]);
            claimed[section] = claimedSoFar(section);
        }
        return new HeapSizes(sections, work, wanted, ceiling, ceiling, claimed);
    }

    /** Half of this heap, which the call will then not exceed; null if it is small already. */
    public HeapSizes halved() {
        double half = bytes() / 2;
        double[] wanted = Arrays.stream(capacities).asDoubleStream().toArray();
        return half < FEWEST_BYTES || ceiling < half ? null
                : new HeapSizes(sections, work, wanted, half, half, claimedBefore);
    }

    /**
     * Throws OutOfMemoryError unless as many bytes again are free, for the objects that the host
     * will rebuild: once it has begun to store those, it is too late to try a smaller heap. Only
     * allocating tells how much of the JVM's memory is garbage.
     */
    void requireRoomForResults() {
        Runtime jvm = Runtime.getRuntime();
        double bytes = bytes();
        if (bytes >= 2 * FEWEST_BYTES
                && jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory() < 2 * bytes) {
            Arrays.setAll(new byte[(int) (bytes / PROBE_BYTES)][], any -> new byte[PROBE_BYTES]);
        }
    }

    private double bytes() {
        double bytes = 0;
        for (int section = 0; section < capacities.length; section++) {
            bytes += (double) capacities[section] * sections.bytes[section];
        }
        return bytes;
    }

    /** Whether some section has at least twice the places that it has in the other. */
    public boolean isMuchLargerThan(HeapSizes other) {
        for (int section = 0; section < capacities.length; section++) {
            if (capacities[section] / 2 >= other.capacities[section]) {
                return true;
            }
        }
        return false;
    }

    int sectionCount() {
        return capacities.length;
    }

    int capacity(Parameter parameter) {
        return capacities[sections.capacities.indexOf(parameter)];
    }

    /** How many places of the section were given out. Call after {@link #learn}. */
    int used(Parameter capacity) {
        return (int) Math.min(claims[sections.capacities.indexOf(capacity)], capacity(capacity));
    }

    /** Takes the counts that the launch has left. */
    void learn(long[] launchClaims) {
        claims = launchClaims;
    }

    /** Tells later calls what this one has needed so far. Call after a launch with this work. */
    public void recordDemand(double launchWork) {
        work = work > 0 ? work : Math.max(launchWork, 1);
        double[] demand = new double[capacities.length];
        Arrays.setAll(demand, section -> claimedSoFar(section) / work);
        sections.demand = demand;
    }

    private long claimedSoFar(int section) {
        return claimedBefore[section] + Math.min(claims[section], capacities[section]);
    }
}
