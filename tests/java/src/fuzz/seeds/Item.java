package fuzz.seeds;

import com.aparapi.Kernel;

/**
 * The base of the kernels that seed the translator's fuzzer with the JDK's classes, side exits and
 * the heap. That fuzzer has no instance to look at, so it cannot use the tests' lambdas, and fields
 * here have concrete types. The kernels are translated, and never run.
 */
abstract class Item extends Kernel {
    int[] numbers;

    abstract int compute(int id, int number);

    @Override
    public final void run() {
        int id = getGlobalId();
        numbers[id] = compute(id, numbers[id]);
    }
}
