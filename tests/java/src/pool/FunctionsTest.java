package pool;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.device.JavaDevice;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How the pool runs the functions of {@link Parallel}: in which loop, and on how many threads. */
class FunctionsTest {
    private static final int HOT = 1 << 18;

    private final ClassLoader[] loaders = new ClassLoader[3];
    private Scope onPool;

    @BeforeEach
    void chooseThePool() {
        onPool = Scope.on(JavaDevice.THREAD_POOL);
    }

    @AfterEach
    void leaveIt() {
        onPool.close();
    }

    /** At index 0, notes the loader of the class of ours that has called the function. */
    private int note(int index, int slot) {
        if (index == 0) {
            loaders[slot] = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                    .walk(frames -> frames.map(StackWalker.StackFrame::getDeclaringClass)
                            .filter(type -> type.getName().startsWith("bc2cl.")).findFirst())
                    .orElseThrow().getClassLoader();
        }
        return 1;
    }

    private void assertOnlyTheFirstIsShared() {
        assertSame(Parallel.class.getClassLoader(), loaders[0]);
        assertNotSame(loaders[0], loaders[1]);
        assertNotSame(loaders[0], loaders[2]);
        assertNotSame(loaders[1], loaders[2]);
    }

    @Test
    void eachHotFunctionIsCalledFromALoopOfItsOwn() {
        int[] counts = new int[HOT];
        Parallel.forEach(100, i -> note(i, 0));
        Parallel.forEach(HOT, i -> counts[i] += note(i, 1));
        Parallel.forEach(HOT / 8, 8, (x, y) -> counts[x + y * (HOT / 8)] += note(x + y, 2));
        assertOnlyTheFirstIsShared();
        assertTrue(Arrays.stream(counts).allMatch(count -> count == 2));
    }

    @Test
    void soIsEachOfAReduction() {
        assertEquals(100, Parallel.ints(100, i -> note(i, 0)).sum());
        assertEquals(HOT + 5, Parallel.floats(HOT + 5, i -> note(i, 1)).sum());
        assertEquals(HOT + 5, Parallel.longs(HOT + 5, i -> note(i, 2)).sum());
        assertOnlyTheFirstIsShared();
    }

    @Test
    void thatLoopNamesTheIndexThatThrew() {
        Exception failure = assertThrows(AparapiKernelFailedException.class,
            () -> Parallel.forEach(HOT, i -> Math.floorDiv(1, i - 234_567)));
        assertTrue(failure.getMessage().contains("at index 234567"), failure.getMessage());
    }

    @Test
    void aFunctionThatWasBriefGetsHelpersWhenItsWorkGrows() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        int[] calls = new int[64];
        int rounds = 1000;
        for (int round = 0; round <= rounds; round++) {
            boolean isLast = round == rounds;
            Parallel.forEach(calls.length, i -> {
                calls[i]++;
                if (isLast) {
                    threads.add(Thread.currentThread());
                    LockSupport.parkNanos(threads.size() < 2 ? 20_000_000 : 0);
                }
            });
        }
        assertEquals(Runtime.getRuntime().availableProcessors() > 1, threads.size() > 1);
        assertTrue(Arrays.stream(calls).allMatch(count -> count == rounds + 1));
    }
}
