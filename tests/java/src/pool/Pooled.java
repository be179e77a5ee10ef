package pool;

import com.aparapi.Kernel;

/** A kernel that runs in Java. */
@SuppressWarnings("deprecation")
abstract class Pooled extends Kernel {
    Pooled() {
        setExecutionMode(EXECUTION_MODE.JTP);
    }

    Kernel sequential() {
        setExecutionMode(EXECUTION_MODE.SEQ);
        return this;
    }
}
