package demo.refused;

import com.aparapi.Kernel;

/** Has two problems, one of them in a helper. */
public class Chatty extends Kernel {
    final int[] values = new int[64];

    void log(int value) {
        System.out.println(value);
    }

    @Override
    public void run() {
        if (getGlobalId() == 0) {
            log(values[0]);
        } else {
            values[1] = Thread.activeCount();
        }
    }
}
