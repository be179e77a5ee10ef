package stress;

import static support.KernelAssertions.assertExact;

import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiKernelFailedException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * Closes shared arenas during calls, given a file to map. Run it in strict mode. It reaches the
 * arenas of JDK 21 and later, and the incubating ones of JDK 17, by reflection.
 */
@SuppressWarnings("try")
public final class Arenas {
    private static final boolean INCUBATES =
            System.getProperty("java.specification.version").equals("17");
    private static final String PACKAGE =
            INCUBATES ? "jdk.incubator.foreign." : "java.lang.foreign.";
    private static final long BYTES = 64 << 20;

    private Arenas() {
    }

    /** Runs until it is cancelled. */
    private static final class Endless extends Kernel {
        IntBuffer from;
        IntBuffer to;

        @Override
        public void run() {
            to.put(getGlobalId(), from.get(getGlobalId()) + 1);
        }
    }

    public static void main(String[] arguments) throws Exception {
        for (boolean shared : new boolean[] {true, false}) {
            OpenCLDevice.listDevices(null).forEach(device -> device.setSharedMemory(shared));
            closeDuringACall(Paths.get(arguments[0]));
            closeBetweenCalls();
            closeWhileKept();
        }
        closeAfterFailedCalls();
    }

    private static void closeDuringACall(Path file) throws Exception {
        AutoCloseable first = newArena();
        AutoCloseable second = newArena();
        Endless kernel = new Endless();
        kernel.from = allocate(first).asReadOnlyBuffer().asIntBuffer();
        kernel.to = map(file, second).asIntBuffer().slice();
        CompletableFuture<Void> call =
                Parallel.async(() -> kernel.execute(1 << 16, Integer.MAX_VALUE).isRunningCL())
                        .thenAccept(onDevice -> assertExact(true, onDevice, "on the device"));
        while (kernel.getCurrentPass() < 1 && !call.isDone()) {
            Thread.sleep(1);
        }
        assertExact(false, closes(first) | closes(second), "closed during the call");
        kernel.cancelMultiPass();
        call.join();
        assertExact(1, kernel.to.get(9), "an element");
        assertExact(true, closes(first) & closes(second), "closed after the call");
    }

    /** All devices share the calls, and the arena is closed at the first moment that allows it. */
    private static void closeBetweenCalls() throws Exception {
        AutoCloseable arena = newArena();
        IntBuffer words = allocate(arena).asIntBuffer();
        List<OpenCLDevice> all = OpenCLDevice.listDevices(null);
        Runnable fill = () -> Parallel.forEach(words.limit(), i -> words.put(i, i));
        try (Scope scope = Scope.on(all.get(0), all.toArray(new Device[0]))) {
            fill.run();
            CompletableFuture<Void> calls = Parallel.async(() -> {
                while (true) {
                    fill.run();
                    pause();
                }
            });
            do {
                pause();
            } while (!closes(arena));
            String failure = calls.handle((nothing, thrown) -> thrown.getMessage()).join();
            assertExact(true, failure.contains("IllegalStateException"), failure);
        }
    }

    private static void closeWhileKept() throws Exception {
        AutoCloseable arena = newArena();
        IntBuffer words = allocate(arena).asIntBuffer();
        try (Scope scope = Scope.keep(words)) {
            Parallel.forEach(100, i -> words.put(i, i));
            assertExact(false, closes(arena), "closed in a scope that keeps its buffer");
        }
        assertExact(99, words.get(99), "an element");
        assertExact(true, closes(arena), "closed after the scope");
    }

    private static void closeAfterFailedCalls() throws Exception {
        AutoCloseable arena = newArena();
        ByteBuffer bytes = allocate(arena);
        IntBuffer words = bytes.asIntBuffer();
        assertFails(() -> Parallel.forEach(4, i -> words.put(i, bytes.get(i))));
        assertFails(() -> Parallel.forEach(4, i -> words.put(i, 1 / i)));
        assertExact(true, closes(arena), "closed after a refusal and a fault");
    }

    private static void assertFails(Runnable call) {
        try {
            call.run();
        } catch (AparapiKernelFailedException expected) {
            return;
        }
        throw new AssertionError("the call did not fail");
    }

    private static void pause() {
        LockSupport.parkNanos(1_000_000);
    }

    private static boolean closes(AutoCloseable arena) throws Exception {
        try {
            arena.close();
            return true;
        } catch (IllegalStateException inUse) {
            return false;
        }
    }

    private static Class<?> arenaType() throws ClassNotFoundException {
        return Class.forName(PACKAGE + (INCUBATES ? "ResourceScope" : "Arena"));
    }

    private static Class<?> segmentType() throws ClassNotFoundException {
        return Class.forName(PACKAGE + "MemorySegment");
    }

    private static AutoCloseable newArena() throws ReflectiveOperationException {
        return (AutoCloseable) arenaType().getMethod(INCUBATES ? "newSharedScope" : "ofShared")
                .invoke(null);
    }

    private static ByteBuffer allocate(Object arena) throws ReflectiveOperationException {
        return bufferOf(INCUBATES
                ? segmentType().getMethod("allocateNative", long.class, long.class, arenaType())
                        .invoke(null, BYTES, 64L, arena)
                : arenaType().getMethod("allocate", long.class, long.class)
                        .invoke(arena, BYTES, 64L));
    }

    private static ByteBuffer map(Path path, Object arena) throws Exception {
        FileChannel.MapMode mode = FileChannel.MapMode.READ_WRITE;
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            return bufferOf(INCUBATES
                    ? segmentType().getMethod("mapFile", Path.class, long.class, long.class,
                            mode.getClass(), arenaType()).invoke(null, path, 0L, BYTES, mode, arena)
                    : FileChannel.class.getMethod("map", mode.getClass(), long.class, long.class,
                            arenaType()).invoke(file.getChannel(), mode, 0L, BYTES, arena));
        }
    }

    private static ByteBuffer bufferOf(Object segment) throws ReflectiveOperationException {
        return (ByteBuffer) segmentType().getMethod("asByteBuffer").invoke(segment);
    }
}
