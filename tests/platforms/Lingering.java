import com.aparapi.Kernel;
import java.io.IOException;

/**
 * Runs a kernel. With "wait" it then lives until its input ends, and with "exit" it ends with the
 * status 7 while another kernel is being built.
 */
public final class Lingering extends Kernel {
    private final float[] values = new float[4];

    @Override
    public void run() {
        values[getGlobalId()] = getGlobalId() * 1.5f;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Lingering kernel = new Lingering();
        kernel.execute(kernel.values.length);
        System.out.println(kernel.values[2] + (kernel.isRunningCL() ? " on a device" : " in Java"));
        if (arguments[0].equals("wait")) {
            System.in.read();
            return;
        }
        double[] waves = new double[1024];
        new Thread(() -> new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                waves[i] = StrictMath.pow(StrictMath.sin(i), StrictMath.tan(i));
            }
        }.execute(waves.length)).start();
        Thread.sleep(500);
        System.exit(7);
    }
}
