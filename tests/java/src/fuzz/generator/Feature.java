package fuzz.generator;

import fuzz.subject.Launch;

/**
 * A part of the language. Each program uses a random few, which keeps it small and makes the ones
 * it has meet more often.
 */
enum Feature {
    CORE(100),
    /** The kernel's own fields and methods. Static helpers go without. */
    INSTANCE(100),
    /** The work-item's coordinates and the pass, which only the entry method has. */
    POSITION(100),
    /** What needs memory for each work-item, or hands objects to the host. */
    STORAGE(100),
    NARROW(40),
    LONGS(40),
    FLOATS(35),
    LIBRARY(30),
    EFFECTS(60),
    ARRAYS(40),
    GRIDS(15),
    RECORDS(30),
    OBJECTS(30),
    VIRTUAL(20),
    ENUMS(12),
    BOXES(10),
    LAMBDAS(15),
    HOST(50),
    FAULTS(40),
    HANDLERS(35),
    HELPERS(50),
    RECURSION(15),
    SWEEPS(35),
    ATOMICS(30),
    /** Atomics whose results are used. */
    ATOMIC_RESULTS,
    /** Loops other than {@code for}, which the compiler does not know to end. */
    OPEN_LOOPS,
    /** Forms that a driver takes seconds to build, of which a program has only a few. */
    COSTLY,
    /** The functions of StrictMath, in seeds that end in 2 or 7. */
    STRICT(20) {
        @Override
        boolean isUsed(long seed, Dice dice) {
            return seed % 5 == 2;
        }
    },
    /** Calls of a method that only the JVM can run, under rare conditions. */
    EXITS(33) {
        @Override
        boolean isUsed(long seed, Dice dice) {
            return Launch.of(seed).hasExits();
        }
    },

    // The rest are only for launches that use the heap.
    STRINGS(25),
    BUILDERS(10, STRINGS),
    HOST_COLLECTIONS(15),
    LISTS(12),
    DEQUES(6),
    QUEUES(6),
    BITS(6),
    MAPS(10),
    LISTS_OF_LISTS(5, LISTS),
    MAPS_OF_LISTS(5, LISTS),
    /** Arrays whose lengths are elements of the host's. */
    SIZED(12),
    JAGGED(12, SIZED),
    TREES(20),
    /** New objects are stored for the host. */
    RESULTS(50),
    /** Some work-items need more room than they have at first. */
    LARGE(12);

    /** The share of programs that use it, or 0 if that is not left to chance. */
    final int percent;
    /** One that comes with it, or null. */
    final Feature basis;

    Feature(int percent, Feature basis) {
        this.percent = percent;
        this.basis = basis;
    }

    Feature(int percent) {
        this(percent, null);
    }

    /** For a feature that every program has, unless the generator takes it away. */
    Feature() {
        this(0);
    }

    boolean isUsed(long seed, Dice dice) {
        return (!isOfHeap() || Launch.of(seed).usesHeap())
                && (percent == 0 || dice.chance(percent));
    }

    boolean isOfHeap() {
        return compareTo(STRINGS) >= 0;
    }
}
