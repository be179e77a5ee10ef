package support;

import java.util.concurrent.CompletableFuture;

/** A thread that repeats a step beside whatever a test does meanwhile. It is Java 8. */
public final class Neighbour {
    private volatile boolean stops;
    private volatile int steps;

    private Neighbour() {
    }

    /** Returns how often the step ran. It has run at least once before the work starts. */
    public static int repeatDuring(Runnable step, Runnable work) {
        Neighbour neighbour = new Neighbour();
        CompletableFuture<Void> running =
                CompletableFuture.runAsync(() -> neighbour.repeat(step), task -> {
                    Thread thread = new Thread(task);
                    thread.setDaemon(true);
                    thread.start();
                });
        try {
            while (neighbour.steps == 0 && !running.isDone()) {
                Thread.yield();
            }
            work.run();
        } finally {
            neighbour.stops = true;
            running.join();
        }
        return neighbour.steps;
    }

    private void repeat(Runnable step) {
        while (!stops) {
            step.run();
            steps++;
            Thread.yield();
        }
    }
}
