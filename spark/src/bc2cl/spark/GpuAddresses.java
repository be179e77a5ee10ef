package bc2cl.spark;

import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Finds the OpenCL device behind one of Spark's GPU addresses, and refuses rather than guess.
 *
 * <p>An address is an index among the GPUs of one platform. NVIDIA's needs more care: Spark's
 * discovery script takes addresses from nvidia-smi, which counts all cards in the order of the bus,
 * while the driver lists only those of CUDA_VISIBLE_DEVICES, or else the fastest first.
 */
final class GpuAddresses {
    static final String PLATFORM_KEY = "spark.bc2cl.platform";
    static final String NVIDIA = "NVIDIA";
    private static final String VISIBLE = "CUDA_VISIBLE_DEVICES";
    private static final String ORDER = "CUDA_DEVICE_ORDER";

    private final List<OpenCLDevice> devices;
    private final String platform;
    private final Map<String, String> environment;

    /** The platform is given by part of its name. */
    GpuAddresses(List<OpenCLDevice> devices, String platform, Map<String, String> environment) {
        this.devices = devices;
        this.platform = platform;
        this.environment = environment;
    }

    /** Throws an {@link IllegalStateException} that gives the reason and lists the devices. */
    OpenCLDevice find(String address) {
        List<OpenCLDevice> gpus = gpusOfPlatform(address);
        if (!isOf(gpus.get(0), NVIDIA)) {
            return byIndex(address, gpus);
        }
        boolean isMixed = gpus.stream().map(OpenCLDevice::getName).distinct().count() > 1;
        if (isMixed && isIndex(address) && !"PCI_BUS_ID".equals(environment.get(ORDER))) {
            throw refusal(address, "the driver may number different models in another order than"
                    + " nvidia-smi. Set spark.executorEnv." + ORDER + " to PCI_BUS_ID");
        }
        return environment.containsKey(VISIBLE) ? byVisibleList(address, gpus)
                : byIndex(address, gpus);
    }

    /** The devices of a platform that has no GPU stand in for them. */
    private List<OpenCLDevice> gpusOfPlatform(String address) {
        List<OpenCLDevice> offered = devices.stream().filter(device -> isOf(device, platform))
                .collect(Collectors.toList());
        long platforms = offered.stream().map(OpenCLDevice::getOpenCLPlatform).distinct().count();
        if (platforms != 1) {
            throw refusal(address, platforms + " OpenCL platforms have \"" + platform
                    + "\" in their name. Install the GPU's OpenCL driver, or set " + PLATFORM_KEY
                    + " to part of the name of its platform alone");
        }
        if (offered.stream().anyMatch(device -> device.getType() == Device.TYPE.GPU)) {
            offered.removeIf(device -> device.getType() != Device.TYPE.GPU);
        }
        return offered;
    }

    private OpenCLDevice byIndex(String address, List<OpenCLDevice> gpus) {
        if (!isIndex(address)) {
            throw refusal(address, "that is no index. The UUID of an NVIDIA GPU is found only if "
                    + VISIBLE + " lists it");
        }
        if (Integer.parseInt(address) >= gpus.size()) {
            throw refusal(address, "the platform's last index is " + (gpus.size() - 1));
        }
        return gpus.get(Integer.parseInt(address));
    }

    private OpenCLDevice byVisibleList(String address, List<OpenCLDevice> gpus) {
        String setting = VISIBLE + "=" + environment.get(VISIBLE);
        List<String> visible = Arrays.asList(environment.get(VISIBLE).trim().split("\\s*,\\s*"));
        if (!visible.contains(address)) {
            throw refusal(address, setting + " does not list it. Spark must be given the same"
                    + " indices or UUIDs");
        }
        if (visible.size() != gpus.size()) {
            throw refusal(address, setting + " lists " + visible.size()
                    + ", and the platform has " + gpus.size());
        }
        return gpus.get(visible.indexOf(address));
    }

    private IllegalStateException refusal(String address, String reason) {
        String listed = devices.stream()
                .map(device -> "\n  " + device.getOpenCLPlatform().getName() + ": "
                        + device.getName())
                .collect(Collectors.joining());
        return new IllegalStateException("Spark gave this task the GPU \"" + address + "\", but "
                + reason + ". The executor's OpenCL devices are:"
                + (listed.isEmpty() ? " none. There, java -jar bc2cl.jar says why" : listed));
    }

    private static boolean isIndex(String address) {
        return address.matches("[0-9]{1,9}");
    }

    private static boolean isOf(OpenCLDevice device, String platform) {
        return device.getOpenCLPlatform().getName().toLowerCase(Locale.ROOT)
                .contains(platform.toLowerCase(Locale.ROOT));
    }
}
