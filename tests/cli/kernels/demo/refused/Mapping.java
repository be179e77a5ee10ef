package demo.refused;

import com.aparapi.Kernel;
import java.util.function.IntUnaryOperator;

/** Only an instance can tell what its field holds. */
public class Mapping extends Kernel {
    final int[] values = new int[64];
    IntUnaryOperator function;

    @Override
    public void run() {
        values[getGlobalId()] = function.applyAsInt(getGlobalId());
    }
}
