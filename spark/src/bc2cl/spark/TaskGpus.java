package bc2cl.spark;

import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import java.util.Arrays;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;

/** Asks Spark which GPUs the calling thread's task has. */
final class TaskGpus {
    private TaskGpus() {
    }

    /** None outside a task. Throws as {@link GpuAddresses#find} does. */
    static Device[] find() {
        TaskContext task = TaskContext.get();
        ResourceInformation gpus = task == null ? null : task.resourcesJMap().get("gpu");
        if (gpus == null) {
            return new Device[0];
        }
        String platform = SparkEnv.get().conf().get(GpuAddresses.PLATFORM_KEY, GpuAddresses.NVIDIA);
        GpuAddresses addresses =
                new GpuAddresses(OpenCLDevice.listDevices(null), platform, System.getenv());
        return Arrays.stream(gpus.addresses()).map(addresses::find).toArray(Device[]::new);
    }
}
