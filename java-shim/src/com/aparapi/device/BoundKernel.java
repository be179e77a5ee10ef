package com.aparapi.device;

import bc2cl.internal.device.ProfileEvent;
import bc2cl.internal.device.Program;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Shared.ArgumentUse;
import bc2cl.internal.range.NdRange;
import com.aparapi.Range;
import com.aparapi.internal.adapter.Ranges;
import com.aparapi.opencl.OpenCL;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** One method of a bound interface: how its parameters reach the kernel of the same name. */
final class BoundKernel {
    private final Method method;
    private final String[] names;
    private final ArgumentUse[] uses;
    /** What goes before each parameter's type in OpenCL C. */
    private final String[] qualifiers;

    BoundKernel(Method method) {
        this.method = method;
        Parameter[] parameters = method.getParameters();
        if (parameters.length == 0 || parameters[0].getType() != Range.class) {
            throw misuse("must take a Range first");
        }
        if (method.getReturnType() != void.class && !method.getReturnType().isInterface()
                && method.getReturnType() != Object.class) {
            throw misuse("must return its interface or nothing");
        }
        names = new String[parameters.length - 1];
        uses = new ArgumentUse[names.length];
        qualifiers = new String[names.length];
        for (int i = 0; i < names.length; i++) {
            describe(i, parameters[i + 1]);
        }
    }

    /** The kernel in OpenCL C, from its {@link OpenCL.Kernel} body. */
    String definition() {
        OpenCL.Kernel body = method.getAnnotation(OpenCL.Kernel.class);
        if (body == null) {
            throw misuse("has no source: give it @Kernel, or its interface @Source or @Resource");
        }
        StringJoiner header =
                new StringJoiner(", ", "__kernel void " + method.getName() + "(", ")");
        Class<?>[] types = method.getParameterTypes();
        for (int i = 0; i < names.length; i++) {
            if (!names[i].matches("[A-Za-z_]\\w*")) {
                throw misuse("calls a parameter \"" + names[i] + "\", which is no OpenCL C name");
            }
            header.add(qualifiers[i] + declarator(types[i + 1]) + names[i]);
        }
        return header + "\n{\n" + body.value() + "\n}\n";
    }

    /** Runs the kernel and waits; the first argument is the range. */
    List<ProfileEvent> run(Program program, Object[] arguments) {
        NdRange range = Ranges.read((Range) arguments[0]);
        Object[] values = Arrays.copyOfRange(arguments, 1, arguments.length);
        int missing = Arrays.asList(values).indexOf(null);
        if (missing >= 0) {
            throw misuse("was given null for " + names[missing]);
        }
        if (range.isEmpty()) {
            return Collections.emptyList();
        }
        range.requireGroups();
        try {
            return launch(program, range, values);
        } catch (DeviceException e) {
            throw new IllegalStateException(title() + " failed: " + e.getMessage(), e);
        }
    }

    /** Leaves a derived local size to the driver if it does not fit the kernel. */
    private List<ProfileEvent> launch(Program program, NdRange range, Object[] values)
            throws DeviceException {
        String name = method.getName();
        try {
            return program.run(name, range.globalSizes(), range.localSizes(), names, uses, values);
        } catch (DeviceException e) {
            if (!range.localIsDerived || e.dataChanged()) {
                throw e;
            }
            return program.run(name, range.globalSizes(), null, names, uses, values);
        }
    }

    private void describe(int index, Parameter parameter) {
        for (Annotation mark : parameter.getAnnotations()) {
            if (mark instanceof OpenCL.Arg) {
                set(index, ((OpenCL.Arg) mark).value(), ArgumentUse.READ_WRITE, "__global ");
            } else if (mark instanceof OpenCL.GlobalReadWrite) {
                String name = ((OpenCL.GlobalReadWrite) mark).value();
                set(index, name, ArgumentUse.READ_WRITE, "__global ");
            } else if (mark instanceof OpenCL.GlobalWriteOnly) {
                // Sent too, so that the elements which the kernel skips keep their values.
                String name = ((OpenCL.GlobalWriteOnly) mark).value();
                set(index, name, ArgumentUse.READ_WRITE, "__global ");
            } else if (mark instanceof OpenCL.GlobalReadOnly) {
                set(index, ((OpenCL.GlobalReadOnly) mark).value(), ArgumentUse.READ, "__global ");
            } else if (mark instanceof OpenCL.Constant) {
                set(index, ((OpenCL.Constant) mark).value(), ArgumentUse.READ, "__constant ");
            } else if (mark instanceof OpenCL.Local) {
                set(index, ((OpenCL.Local) mark).value(), ArgumentUse.LOCAL, "__local ");
            }
        }
        Class<?> type = parameter.getType();
        if (names[index] == null) {
            throw misuse("needs an annotation on parameter " + (index + 2) + ": @Arg,"
                    + " @GlobalReadOnly, @GlobalWriteOnly, @GlobalReadWrite, @Constant or @Local");
        } else if (type.isPrimitive()) {
            set(index, names[index], ArgumentUse.SCALAR, "");
        } else if (!type.isArray() || !type.getComponentType().isPrimitive()) {
            throw misuse("must take a primitive or an array of primitives as " + names[index]);
        }
    }

    private void set(int index, String name, ArgumentUse use, String qualifier) {
        names[index] = name;
        uses[index] = use;
        qualifiers[index] = qualifier;
    }

    private static String declarator(Class<?> type) {
        if (type.isArray()) {
            return declarator(type.getComponentType()) + "*";
        }
        if (type == byte.class || type == boolean.class) {
            return "char ";
        }
        return type == char.class ? "ushort " : type.getName() + " ";
    }

    private String title() {
        return method.getDeclaringClass().getName() + "." + method.getName();
    }

    private IllegalStateException misuse(String problem) {
        return new IllegalStateException(title() + " " + problem);
    }
}
