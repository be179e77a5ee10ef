package jdk;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Source code that calls one of the JDK's methods on {@link Samples}, and sums up the outcome. */
final class OverlayCall {
    /** The ints of all other classes are indices and lengths. */
    private static final String ARITHMETIC =
            "Math|StrictMath|Integer|Long|Short|Byte|Character|Float|Double|Atomic(Integer|Long)";

    private final Class<?> owner;
    private final Executable method;
    private final boolean hasReceiver;
    /** The receiver's, and then the parameters'. */
    private final List<Class<?>> types = new ArrayList<>();

    private OverlayCall(Class<?> owner, Executable method) {
        this.owner = owner;
        this.method = method;
        hasReceiver = method instanceof Method && !Modifier.isStatic(method.getModifiers());
        if (hasReceiver) {
            types.add(owner);
        }
        types.addAll(Arrays.asList(method.getParameterTypes()));
        if (owner == System.class || owner == Array.class) {
            types.replaceAll(type -> type == Object.class ? int[].class : type);
        }
    }

    /** Leaves out those that the running JDK does not have. */
    static List<OverlayCall> of(List<String> methods) throws ClassNotFoundException {
        List<OverlayCall> calls = new ArrayList<>();
        for (String line : methods) {
            String[] words = line.split(" ");
            Class<?>[] parameters =
                    MethodType.fromMethodDescriptorString(words[2], null).parameterArray();
            // The library's Math and StrictMath inherit what they have in common.
            for (Class<?> owner : words[0].equals("java/lang/IntegerMath")
                    ? new Class<?>[] {Math.class, StrictMath.class}
                    : new Class<?>[] {Class.forName(words[0].replace('/', '.'))}) {
                Executable method = find(owner, words[1], parameters);
                if (method != null) {
                    calls.add(new OverlayCall(owner, method));
                }
            }
        }
        return calls;
    }

    private static Executable find(Class<?> owner, String name, Class<?>[] parameters) {
        try {
            return !name.equals("<init>") ? owner.getMethod(name, parameters)
                    : Modifier.isAbstract(owner.getModifiers()) ? null
                    : owner.getConstructor(parameters);
        } catch (NoSuchMethodException ofAnotherRelease) {
            return null;
        }
    }

    /** An expression of this type, in which %s stands for a random number; or null. */
    private String sample(Class<?> type) {
        String name = type.getSimpleName();
        Class<?> unboxed = MethodType.methodType(type).unwrap().returnType();
        boolean codes = owner == String.class
                && (types.contains(byte[].class) || method.getName().equals("getBytes"));
        if (type == int.class && !owner.getSimpleName().matches(ARITHMETIC)) {
            return "index(%s)";
        } else if (unboxed.isPrimitive()) {
            return unboxed == boolean.class ? "%s > 500"
                    : unboxed == float.class || unboxed == double.class
                            ? "(" + unboxed + ") real(%s)" : "(" + unboxed + ") whole(%s)";
        } else if (type == Object.class && Comparable.class.isAssignableFrom(owner)
                && method.getName().equals("equals")) {
            return sample(owner);
        } else if (type == String.class && method.getName().startsWith("format")) {
            return "format(%s)";
        } else if (codes && type == byte[].class) {
            return "encoded(%s)";
        } else if (codes && type == String.class) {
            return "charsetName(%s)";
        } else if (type.isArray() && type.getComponentType().isPrimitive()) {
            return type.getComponentType() + "Array(%s)";
        } else if (Buffer.class.isAssignableFrom(type)) {
            String element = name.replace("Buffer", "").toLowerCase(Locale.ROOT);
            return (element.isEmpty() ? "int" : element) + "Buffer(%s)";
        }
        String sampler = "new" + name.replace("[]", "s");
        return Arrays.stream(Samples.class.getMethods())
                .anyMatch(it -> it.getName().equals(sampler)) ? sampler + "(%s)" : null;
    }

    /** How much code it brings to a kernel. Text is more, and the text of a real far more. */
    int weight() {
        String signature = method.toString();
        return !signature.contains("String") ? 1
                : signature.matches(".*(float|double|Float|Double|format).*") ? 24 : 4;
    }

    boolean hasSamples() {
        return types.stream().allMatch(type -> sample(type) != null);
    }

    /** The samples and digests that are alike for all the primitive types. */
    static String helpers() {
        StringBuilder code = new StringBuilder(
                "static long digest(Object value) { return digestOther(value); }\n");
        for (String type : "boolean byte char short int long float double".split(" ")) {
            String element = type.equals("boolean") ? "pick(n, i) > 500"
                    : "(T) " + (type.matches("float|double") ? "real" : "whole") + "(pick(n, i))";
            String text = "static T[] TArray(int n) { T[] array = new T[n % 7];"
                    + " for (int i = 0; i < array.length; i++) array[i] = " + element + ";"
                    + " return array; }\n"
                    + "static long digest(T[] array) { return java.util.Arrays.hashCode(array); }\n"
                    + "static long digest(T value) { return digest(new T[] {value}); }\n";
            if (!type.equals("boolean")) {
                text += "static B TBuffer(int n) { B buffer = B.allocate(12);"
                        + " for (int i = 0; i < 12; i++) buffer.put(i, " + element + ");"
                        + " move(buffer, n); return buffer; }\n"
                        + "static long digest(B buffer) { long sum = digestOther(buffer);"
                        + " for (int i = 0; i < buffer.limit(); i++)"
                        + " sum = 31 * sum + digest(buffer.get(i)); return sum; }\n";
            }
            String buffer = "java.nio." + Character.toUpperCase(type.charAt(0)) + type.substring(1)
                    + "Buffer";
            code.append(text.replaceAll("\\bT", type).replaceAll("\\bB\\b", buffer));
        }
        return code.toString();
    }

    /** The body of a method that takes an int {@code item}, and returns a long. */
    String source() {
        StringBuilder code = new StringBuilder();
        StringJoiner arguments = new StringJoiner(", ", "(", ")");
        StringBuilder after = new StringBuilder();
        for (int i = 0; i < types.size(); i++) {
            Class<?> type = types.get(i);
            boolean isText = i == 0 && hasReceiver && method.getName().equals("getBytes");
            code.append(type.getCanonicalName() + " a" + i + " = " + String.format(
                    isText ? "newString(%s)" : sample(type), "pick(item, " + i + ")") + ";\n");
            if (i > 0 || !hasReceiver) {
                arguments.add("a" + i);
            }
            boolean isConstant = type == Charset.class || type == Locale.class;
            if (!type.isPrimitive() && !type.isInterface() && !isConstant) {
                after.append(String.format("sum = 31 * sum + digest(a%d);%n", i));
            }
        }
        String call = method instanceof Constructor ? "new " + owner.getName() + arguments
                : (hasReceiver ? "a0" : owner.getName()) + "." + method.getName() + arguments;
        boolean isVoid =
                method instanceof Method && ((Method) method).getReturnType() == void.class;
        code.append(isVoid ? call + "; long sum = 0;" : "long sum = digest(" + call + ");");
        return code.append(after).append("return sum;").toString();
    }

    @Override
    public String toString() {
        return method.toString();
    }
}
