import com.aparapi.Kernel;

/** A kernel in no package, with a second entry point. */
public class Plain extends Kernel {
    final float[] values = new float[64];
    final int[] marks = new int[64];

    @Override
    public void run() {
        int i = getGlobalId();
        values[i] = values[i] * 2.5f;
    }

    public void clear() {
        marks[getGlobalId()] = 4242;
    }
}
