import com.aparapi.Kernel;

/** A kernel in no package, with further entry points. */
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

    public void sumRows() {
        int width = values.length / marks.length;
        float sum = 0;
        for (int k = 0; k < width; k++) {
            sum += values[getGlobalId() * width + k];
        }
        marks[getGlobalId()] = (int) sum;
    }
}
