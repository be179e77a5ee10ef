package bc2cl.internal.pool;

import com.aparapi.Kernel;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What an entry method reaches in the kernel's class and its superclasses.
 *
 * <p>Other classes are not read. Barriers are protected, so other code can only reach one by
 * calling back into these classes; and it can only assign the fields of a work-item's copy if it is
 * handed something whose type allows it to be that copy.
 */
final class Reach {
    private static final List<String> BARRIERS =
            Arrays.asList("localBarrier", "globalBarrier", "localGlobalBarrier");
    private static final List<String> GROUP_QUERIES =
            Arrays.asList("getLocalId", "getLocalSize", "getGroupId", "getNumGroups");
    /** Classes whose methods never call a program's code. */
    private static final List<String> LEAVES = Arrays.asList("java/lang/Math",
            "java/lang/StrictMath", "java/lang/Integer", "java/lang/Long", "java/lang/Float",
            "java/lang/Double");

    /** The internal names of all types that the kernel has. */
    private final Set<String> ownTypes = new HashSet<>();
    private final Set<String> interfaces = new HashSet<>();
    /** By name and descriptor: what a method and all that it overrides refer to. */
    private final Map<String, List<ClassScan.Use>> methods = new HashMap<>();
    private final Set<String> calls = new HashSet<>();
    private final Set<String> arraysRead = new HashSet<>();
    private final Set<String> foreignArrayOwners = new HashSet<>();
    private boolean callsOut;
    private boolean mayAssignFields;

    Reach(Class<? extends Kernel> type, String entry) throws IOException {
        addTypes(type);
        for (Class<?> owner = type; owner != Kernel.class; owner = owner.getSuperclass()) {
            ClassScan.scan(owner, methods);
        }
        Deque<String> pending = new ArrayDeque<>();
        for (String method : methods.keySet()) {
            if (method.startsWith(entry + "()")) {
                pending.add(method);
            }
        }
        if (pending.isEmpty()) { // a default method
            escape();
        }
        Set<String> seen = new HashSet<>(pending);
        while (!pending.isEmpty()) {
            for (ClassScan.Use use : methods.get(pending.remove())) {
                if (visit(use) && seen.add(use.signature())) {
                    pending.add(use.signature());
                }
            }
        }
    }

    boolean usesGroup() {
        return calls.stream().anyMatch(n -> BARRIERS.contains(n) || GROUP_QUERIES.contains(n));
    }

    boolean mayMeet() {
        List<String> possible = new ArrayList<>(calls);
        if (callsOut) {
            methods.values().forEach(uses -> uses.forEach(use -> possible.add(use.name)));
        }
        return possible.contains("getKernelState")
                || possible.stream().anyMatch(BARRIERS::contains);
    }

    boolean mayAssignFields() {
        return mayAssignFields;
    }

    /** Whether code runs that has not been read, and which may call any method of the kernel. */
    boolean callsOut() {
        return callsOut;
    }

    /** Whether an array field of this name is read. */
    boolean reads(Field field) {
        return arraysRead.contains(field.getName());
    }

    /** The binary names of the other classes whose array fields are read. */
    Set<String> foreignArrayOwners() {
        return foreignArrayOwners;
    }

    /** Returns whether the use calls one of the methods that have been read. */
    private boolean visit(ClassScan.Use use) {
        boolean own = ownTypes.contains(use.owner);
        switch (use.kind) {
            case READ:
                if (use.descriptor.startsWith("[")) {
                    arraysRead.add(use.name);
                    if (!own) {
                        foreignArrayOwners.add(use.owner.replace('/', '.'));
                    }
                }
                return false;
            case WRITE:
                mayAssignFields |= own || mayBeKernel(use.descriptor);
                return false;
            case STORE_ELEMENT:
                mayAssignFields = true;
                return false;
            default:
                return own ? visitOwnCall(use) : visitForeignCall(use);
        }
    }

    private boolean visitOwnCall(ClassScan.Use use) {
        boolean known = methods.containsKey(use.signature());
        if (!known) {
            calls.add(use.name);
        }
        // A default method may do anything, and so may another class's method of an interface.
        if (interfaces.contains(use.owner) || !known && !isKernelMethod(use.name)) {
            escape();
        }
        return known;
    }

    private boolean visitForeignCall(ClassScan.Use use) {
        callsOut |= !LEAVES.contains(use.owner);
        mayAssignFields |= mayBeKernel(use.descriptor.substring(0, use.descriptor.indexOf(')')));
        return false;
    }

    private void escape() {
        callsOut = true;
        mayAssignFields = true;
    }

    private boolean mayBeKernel(String descriptors) {
        return ownTypes.stream().anyMatch(type -> descriptors.contains("L" + type + ";"));
    }

    private static boolean isKernelMethod(String name) {
        return Arrays.stream(Kernel.class.getDeclaredMethods())
                .anyMatch(method -> method.getName().equals(name));
    }

    private void addTypes(Class<?> type) {
        if (type == null) {
            return;
        }
        String name = type.getName().replace('.', '/');
        ownTypes.add(name);
        if (type.isInterface()) {
            interfaces.add(name);
        }
        addTypes(type.getSuperclass());
        for (Class<?> implemented : type.getInterfaces()) {
            addTypes(implemented);
        }
    }
}
