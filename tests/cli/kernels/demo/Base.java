package demo;

import com.aparapi.Kernel;

/** A superclass that holds the entry point. */
public abstract class Base extends Kernel {
    final int[] results = new int[64];

    abstract int compute(int id);

    @Override
    public void run() {
        results[getGlobalId()] = compute(getGlobalId());
    }
}
