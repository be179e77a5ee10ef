package fuzz;

import com.aparapi.Kernel;
import com.aparapi.exception.AparapiKernelFailedException;
import fuzz.subject.Jvm;
import fuzz.subject.Jvm.Visit;
import fuzz.subject.Launch;
import fuzz.subject.Subject;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A run of a program in plain Java: what it threw, and which work-items needed the JVM. */
final class Reference {
    /** What the first pass to fail threw. The device may report any one of those. */
    final Set<String> faults = new TreeSet<>();
    final List<Visit> visits;
    private final Launch launch;
    /** The work-items that may leave a device in some pass, with the rest of their groups. */
    private final BitSet leavers = new BitSet();

    /** Runs the kernel's chosen program, which leaves its results in the kernel. */
    Reference(Subject kernel, Launch launch) {
        this.launch = launch;
        if (launch.group() > 0) {
            runOnPool(kernel);
        } else {
            runAsPlainCalls(kernel);
        }
        visits = Jvm.takeVisits();
        int group = Math.max(launch.group(), 1);
        for (Visit visit : visits) {
            int first = visit.id() - visit.id() % group;
            leavers.set(first, first + group);
        }
    }

    /** Whether so many work-items take a side exit that the call may fall back. */
    boolean mostLeave() {
        // The JVM also takes those that want more room, if they are few.
        int outgrown = launch.usesHeap() && !leavers.isEmpty() ? launch.size() / 8 : 0;
        return launch.hasExits() && 2 * (leavers.cardinality() + outgrown) > launch.size();
    }

    /** Class, message and source line, but not the messages that name variables and modules. */
    static String describe(Throwable thrown) {
        StackTraceElement place = Arrays.stream(thrown.getStackTrace())
                .filter(frame -> !frame.getClassName().matches("(java|jdk)\\..*"))
                .findFirst()
                .orElseThrow();
        boolean comparable = !(thrown instanceof NullPointerException
                || thrown instanceof ClassCastException);
        return thrown.getClass().getName() + (comparable ? ": " + thrown.getMessage() : "")
                + " at " + place.getFileName() + ":" + place.getLineNumber();
    }

    /** Barriers need threads, so the reference for them is the thread pool. */
    @SuppressWarnings("deprecation")
    private void runOnPool(Subject kernel) {
        kernel.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
        try {
            kernel.execute(launch.range(), launch.passes());
        } catch (AparapiKernelFailedException e) {
            faults.add(describe(e.getCause()));
            leavers.set(0, launch.size()); // the pool has stopped, so any might have left
        }
    }

    private void runAsPlainCalls(Subject kernel) {
        for (int pass = 0; pass < launch.passes() && faults.isEmpty(); pass++) {
            for (int id = 0; id < launch.size(); id++) {
                try {
                    kernel.runOnJvm(id, launch.extent(), pass);
                } catch (RuntimeException e) {
                    faults.add(describe(e));
                    leavers.set(id);
                }
            }
        }
    }
}
