package faults.fallback;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertExact;

import com.aparapi.Kernel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** A kernel that uses a map that locks falls back, and each work-item runs once in each pass. */
class FallbackCollectionsTest {
    @Test
    void fallbackCollections() {
        Map<Integer, Integer> prices =
                Collections.synchronizedMap(new TreeMap<>(Map.of(0, 5, 1, 70, 2, 900)));
        int[] totals = new int[6];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                List<Integer> basket = new ArrayList<>(prices.values());
                basket.remove(getGlobalId() % 3);
                for (int price : basket) {
                    totals[getGlobalId()] += price;
                }
            }
        };
        kernel.execute(6, 2);
        assertTrue(!kernel.isRunningCL(), "claims to run on OpenCL");
        assertExact(new int[] {1940, 1810, 150, 1940, 1810, 150}, totals, "totals");
    }
}
