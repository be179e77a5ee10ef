package reliability;

import java.util.concurrent.CountDownLatch;
import stress.Crew;
import stress.Tally;

/**
 * Ends the JVM while a daemon thread has the driver build kernels.
 *
 * <p>Arguments: milliseconds to wait first; and return, exit or halt.
 */
final class Exit {
    static final int STATUS = 42;

    private Exit() {
    }

    public static void main(String[] arguments) throws InterruptedException {
        Layer.lingerAtExit();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("The hook ran")));
        if (Boolean.getBoolean("gpu")) {
            Layer.pretendGpu();
        }
        CountDownLatch started = new CountDownLatch(1);
        new Crew().start(() -> {
            Tally.shareMemory(true);
            started.countDown();
            for (int size = 64;; size = size < 1 << 20 ? 2 * size : 64) {
                Tally kernel = new Tally(size);
                for (int i = 0; i < 200; i++) {
                    kernel.advance(1);
                }
            }
        });
        started.await();
        Thread.sleep(Long.parseLong(arguments[0]));
        if (arguments[1].equals("exit")) {
            System.exit(STATUS);
        } else if (arguments[1].equals("halt")) {
            Runtime.getRuntime().halt(STATUS);
        }
    }
}
