package com.aparapi.util.swing;

import com.aparapi.Kernel;
import com.aparapi.internal.kernel.KernelRunner;
import javax.swing.SwingUtilities;
import javax.swing.SwingWorker;
import javax.swing.Timer;

/** Executes a kernel in the background, and tells the event thread which pass it has reached. */
public abstract class MultiPassKernelSwingWorker extends SwingWorker<Void, Void> {
    /** In milliseconds. */
    public static final int DEFAULT_POLL_INTERVAL = 50;

    private final Kernel kernel;
    private int reportedPass = KernelRunner.PASS_ID_COMPLETED_EXECUTION;

    protected MultiPassKernelSwingWorker(Kernel kernel) {
        this.kernel = kernel;
    }

    /** Ends the execution after its current pass. */
    public void cancelExecution() {
        kernel.cancelMultiPass();
    }

    /** Calls {@code execute}, on the background thread. */
    protected abstract void executeKernel(Kernel toExecute);

    /** Called on the event thread when {@link Kernel#getCurrentPass} changes, and last with -1. */
    protected abstract void updatePassId(int passId);

    /** How often to look at the pass. */
    protected int getPollIntervalMillis() {
        return DEFAULT_POLL_INTERVAL;
    }

    @Override
    protected final Void doInBackground() throws Exception {
        Timer timer = new Timer(getPollIntervalMillis(), event -> poll());
        timer.start();
        try {
            executeKernel(kernel);
            return null;
        } finally {
            timer.stop();
            SwingUtilities.invokeLater(
                () -> updatePassId(KernelRunner.PASS_ID_COMPLETED_EXECUTION));
        }
    }

    private void poll() {
        int pass = kernel.getCurrentPass();
        if (pass != reportedPass && pass != KernelRunner.PASS_ID_COMPLETED_EXECUTION) {
            reportedPass = pass;
            updatePassId(pass);
        }
    }
}
