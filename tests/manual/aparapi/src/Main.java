import com.amd.aparapi.Kernel;
import com.amd.aparapi.Range;
import com.amd.aparapi.device.Device;

/** A program from before Aparapi changed its package, for docs/aparapi.md to move over. */
public class Main {
    @SuppressWarnings("deprecation")
    public static void main(String[] arguments) {
        final int[] squares = new int[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                squares[getGlobalId()] = getGlobalId() * getGlobalId();
            }
        };
        Range range = Device.best().createRange(squares.length);
        kernel.execute(range);
        if (squares[7] != 49 || !kernel.isRunningCL()) {
            throw new AssertionError(squares[7] + " from " + kernel.getTargetDevice());
        }
        kernel.dispose();
    }
}
