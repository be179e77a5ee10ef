package com.aparapi.device;

import bc2cl.internal.device.ProfileEvent;
import bc2cl.internal.device.Program;
import bc2cl.internal.jni.DeviceException;
import com.aparapi.internal.adapter.DeviceTarget;
import com.aparapi.internal.adapter.ProfileInfos;
import com.aparapi.opencl.OpenCL;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An interface whose methods are the kernels of a program that somebody wrote in OpenCL C. */
final class BoundInterface {
    private final Class<?> type;
    private final Map<Method, BoundKernel> kernels = new LinkedHashMap<>();
    private final Program program;
    private volatile List<ProfileEvent> events = Collections.emptyList();
    private volatile boolean disposed;

    /** Builds the given source, or for null the one that the annotations give. */
    BoundInterface(OpenCLDevice device, Class<?> type, String source) {
        this.type = type;
        for (Method method : type.getMethods()) {
            if (!Modifier.isStatic(method.getModifiers()) && !isHousekeeping(method)) {
                kernels.put(method, new BoundKernel(method));
            }
        }
        try {
            program = new Program(new DeviceTarget(device).device(),
                    source != null ? source : ownSource());
        } catch (DeviceException e) {
            throw new IllegalStateException(
                    "The source of " + type.getName() + " does not build: " + e.getMessage(), e);
        }
    }

    /** Reads UTF-8 to its end, and closes the stream. */
    static String read(InputStream stream, String what) {
        if (stream == null) {
            throw new IllegalStateException("Cannot find " + what);
        }
        try (InputStream in = stream) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            byte[] block = new byte[8192];
            for (int count = in.read(block); count >= 0; count = in.read(block)) {
                text.write(block, 0, count);
            }
            return text.toString("UTF-8");
        } catch (IOException e) {
            throw new IllegalStateException("Cannot read " + what + ": " + e.getMessage(), e);
        }
    }

    Object call(Object proxy, Method method, Object[] arguments) {
        if (method.getDeclaringClass() == Object.class) {
            return callOnObject(proxy, method.getName(), arguments);
        }
        BoundKernel kernel = kernels.get(method);
        if (method.getName().equals("getProfileInfo") && kernel == null) {
            return ProfileInfos.of(events);
        }
        if (method.getName().equals("dispose") && kernel == null) {
            disposed = true;
            program.dispose();
        } else if (disposed) {
            throw new IllegalStateException(type.getName() + " has been disposed: bind it again");
        } else if (kernel == null) {
            System.out.println(method.getName() + " is not needed: every call copies its arrays");
        } else {
            events = kernel.run(program, arguments);
        }
        return method.getReturnType() == void.class ? null : proxy;
    }

    private Object callOnObject(Object proxy, String name, Object[] arguments) {
        switch (name) {
            case "equals":
                return proxy == arguments[0];
            case "hashCode":
                return System.identityHashCode(proxy);
            default:
                return type.getName() + " bound to OpenCL";
        }
    }

    /** Whether a method is, or overrides, one of {@link OpenCL}'s own. */
    private static boolean isHousekeeping(Method method) {
        try {
            OpenCL.class.getMethod(method.getName(), method.getParameterTypes());
            return true;
        } catch (NoSuchMethodException e) {
            return false;
        }
    }

    private String ownSource() {
        OpenCL.Source source = type.getAnnotation(OpenCL.Source.class);
        if (source != null) {
            return source.value();
        }
        OpenCL.Resource resource = type.getAnnotation(OpenCL.Resource.class);
        if (resource != null) {
            String name = resource.value();
            return read(type.getResourceAsStream(name.startsWith("/") ? name : "/" + name),
                    "the resource " + name + " of " + type.getName());
        }
        StringBuilder text = new StringBuilder();
        kernels.values().stream().map(BoundKernel::definition).sorted().forEach(text::append);
        return text.toString();
    }
}
