package stress;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;

/** Daemon threads whose failures reach whoever joins them. */
public final class Crew {
    private final ThreadFactory factory;
    private final List<FutureTask<Void>> tasks = new ArrayList<>();

    public Crew() {
        this(Thread::new);
    }

    public Crew(ThreadFactory factory) {
        this.factory = factory;
    }

    public Thread start(Runnable work) {
        FutureTask<Void> task = new FutureTask<>(work, null);
        tasks.add(task);
        Thread thread = factory.newThread(task);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    public Crew start(int count, Runnable work) {
        for (int i = 0; i < count; i++) {
            start(work);
        }
        return this;
    }

    public void join() {
        try {
            for (FutureTask<Void> task : tasks) {
                task.get();
            }
        } catch (ExecutionException | InterruptedException failure) {
            throw new AssertionError("a thread failed: " + failure.getCause(), failure);
        }
    }
}
