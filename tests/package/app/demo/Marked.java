package demo;

import bc2cl.Parallel;
import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;

/** A program that depends on what an obfuscator removes: names, and annotations. */
public final class Marked {
    private Marked() {
    }

    private static final class Pairs extends Kernel {
        private final int[] partners = new int[4];
        private final int[] leaders = new int[4];
        private final int[] ids_$local$ = new int[2];
        @Local
        private final int[] leader = new int[1];

        @Override
        public void run() {
        }

        public void exchange() {
            ids_$local$[getLocalId()] = getGlobalId();
            if (getLocalId() == 0) {
                leader[0] = getGlobalId();
            }
            localBarrier();
            partners[getGlobalId()] = ids_$local$[1 - getLocalId()];
            leaders[getGlobalId()] = leader[0];
        }
    }

    public static void main(String[] arguments) {
        Pairs pairs = new Pairs();
        pairs.execute("exchange", Range.create(4, 2));
        // Local memory is never copied back.
        boolean wasLocal = pairs.ids_$local$[1] == 0 && pairs.leader[0] == 0;
        System.out.println(Arrays.toString(pairs.partners) + " " + Arrays.toString(pairs.leaders)
                + (pairs.isRunningCL() && wasLocal ? " on a device" : " in global memory"));
        int[] triples = new int[4];
        Parallel.forEach(triples.length, i -> triples[i] = 3 * i);
        System.out.println(Arrays.toString(triples));
    }
}
