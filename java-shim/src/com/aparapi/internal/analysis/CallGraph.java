package com.aparapi.internal.analysis;

import bc2cl.internal.classes.ClassFiles;
import com.aparapi.Kernel;
import com.aparapi.internal.analysis.ClassScan.Member;
import com.aparapi.internal.analysis.MethodScan.Step;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The methods that an entry method reaches, and what they use.
 *
 * <p>Calls are followed to the methods that they name, so code in other classes may be missed.
 * Barriers are protected, so such code can only reach one by calling back into the kernel's own
 * classes; and it can only assign the fields of a work-item's copy if it is handed something whose
 * type allows it to be that copy.
 */
final class CallGraph {
    private static final List<String> BARRIERS =
            Arrays.asList("localBarrier", "globalBarrier", "localGlobalBarrier");
    private static final List<String> GROUP_QUERIES =
            Arrays.asList("getLocalId", "getLocalSize", "getGroupId", "getNumGroups");
    /** Classes whose methods never call a program's code. */
    private static final List<String> LEAVES = Arrays.asList("java/lang/Math",
            "java/lang/StrictMath", "java/lang/Integer", "java/lang/Long", "java/lang/Float",
            "java/lang/Double");

    final KernelClasses classes;
    /** Null for a default method that cannot be read. */
    final MethodScan entry;
    /** Callers tend to come before their callees. */
    final List<MethodScan> methods = new ArrayList<>();
    /** The methods of lambdas and inner objects, which any call of unknown code may lead to. */
    final Set<MethodScan> callbacks = new LinkedHashSet<>();

    private final Set<MethodScan> heldMethods = new HashSet<>();
    /** The methods of objects that hold the kernel, which may be callbacks. */
    private final List<MethodScan> overrides = new ArrayList<>();
    private final Set<String> unknownCalls = new HashSet<>();
    private final Set<MethodScan> seen = new HashSet<>();
    /** The names of the methods of {@link Kernel} itself that are called. */
    private final Set<String> calls = new HashSet<>();
    private final Set<String> arraysRead = new HashSet<>();
    private final Set<Class<?>> foreignArrayOwners = new HashSet<>();
    private boolean callsOut;
    private boolean mayAssignFields;
    private boolean escapes;

    /** The holders are the classes of objects that refer to the kernel before it runs. */
    CallGraph(Class<? extends Kernel> type, String entryName, Collection<Class<?>> holders)
            throws IOException {
        classes = new KernelClasses(type);
        entry = classes.entry(entryName);
        if (entry == null) {
            escape();
        } else {
            add(entry);
        }
        for (Class<?> holder : holders) {
            try {
                addHolder(classes.require(holder));
                heldMethods.addAll(classes.require(holder).methods.values());
            } catch (IOException lambdaWithoutNativeLibrary) {
                classes.ownMethods().filter(method -> method.name.startsWith("lambda$"))
                        .forEach(this::addCallback);
                heldMethods.addAll(callbacks);
            }
        }
        for (int next = 0; next < methods.size(); next++) {
            MethodScan method = methods.get(next);
            if (Modifier.isNative(method.flags) && classes.isOwn(method.owner.type)) {
                escape();
            }
            method.steps().forEach(step -> visit(method, step));
        }
    }

    boolean usesGroup() {
        return calls.stream().anyMatch(n -> BARRIERS.contains(n) || GROUP_QUERIES.contains(n));
    }

    boolean mayReachBarrier() {
        List<String> possible = new ArrayList<>(calls);
        if (callsOut) {
            classes.ownMethods().flatMap(method -> method.steps().stream())
                    .filter(step -> step.kind == MethodScan.Kind.CALL)
                    .forEach(call -> possible.add(call.member.name));
        }
        return possible.contains("getKernelState")
                || possible.stream().anyMatch(BARRIERS::contains);
    }

    /** Whether any monitor is entered. */
    boolean synchronises() {
        return methods.stream().anyMatch(method -> Modifier.isSynchronized(method.flags)
                || method.steps().stream().anyMatch(Step::entersMonitor));
    }

    /** Whether the kernel's own monitor is certainly entered. */
    boolean synchronisesOnKernel() {
        return methods.stream().anyMatch(method -> classes.isOwn(method.owner.type)
                && method.synchronisesOnThis());
    }

    boolean mayAssignFields() {
        return mayAssignFields;
    }

    /** Whether code may run that has not been read, and which may call any method of the kernel. */
    boolean callsOut() {
        return callsOut;
    }

    /** Whether a program's code that has not been read may be handed the work-item's copy. */
    boolean escapes() {
        return escapes;
    }

    /** Whether an array field of this name is read. */
    boolean reads(Field field) {
        return arraysRead.contains(field.getName());
    }

    /** The other classes whose array fields are read. */
    Set<Class<?>> foreignArrayOwners() {
        return foreignArrayOwners;
    }

    /** The methods of the objects that hold the kernel, and all that they call. */
    Set<MethodScan> calledBack() {
        List<MethodScan> waiting = new ArrayList<>(methods);
        waiting.retainAll(heldMethods);
        Set<MethodScan> found = new HashSet<>(waiting);
        while (!waiting.isEmpty()) {
            for (Step step : waiting.remove(waiting.size() - 1).steps()) {
                if (step.callee != null && found.add(step.callee)) {
                    waiting.add(step.callee);
                }
            }
        }
        return found;
    }

    private void add(MethodScan method) {
        if (seen.add(method)) {
            methods.add(method);
        }
    }

    private void addCallback(MethodScan method) {
        if (method != null && !method.name.startsWith("<")) {
            callbacks.add(method);
            add(method);
        }
    }

    /** A call that names the holder's class finds its method. Others go through a supertype. */
    private void addHolder(ClassScan holder) {
        holder.methods.values().stream().filter(KernelClasses::mayOverride)
                .forEach(overrides::add);
        overrides.stream().filter(this::isAskedFor).forEach(this::addCallback);
    }

    private void noteUnknownCall(Member callee) {
        if (unknownCalls.add(callee.signature())) {
            overrides.stream().filter(this::isAskedFor).forEach(this::addCallback);
        }
    }

    /** Whether unknown code is called by the method's name, or is handed one of its interfaces. */
    private boolean isAskedFor(MethodScan override) {
        return unknownCalls.contains(override.name + override.descriptor)
                || Arrays.stream(override.owner.type.getInterfaces()).map(ClassFiles::descriptor)
                        .anyMatch(type -> unknownCalls.stream().anyMatch(c -> c.contains(type)));
    }

    private void visit(MethodScan method, Step step) {
        boolean inOwnClass = classes.isOwn(method.owner.type);
        Member member = step.member;
        if (step.kind == MethodScan.Kind.READ && member.descriptor.startsWith("[")) {
            arraysRead.add(member.name);
            Class<?> owner = classes.resolve(method, member.owner);
            if (owner != null && !classes.isOwn(owner)) {
                foreignArrayOwners.add(owner);
            }
        } else if (step.kind == MethodScan.Kind.WRITE) {
            mayAssignFields |= classes.isOwn(member.owner)
                    || inOwnClass && classes.mayBeKernel(member.descriptor);
        } else if (step.kind == MethodScan.Kind.STORE_ELEMENT) {
            mayAssignFields |= inOwnClass;
        } else if (step.kind == MethodScan.Kind.CALL) {
            visitCall(method, step);
            if (step.mayCallBack) {
                noteUnknownCall(member);
            }
        }
    }

    private void visitCall(MethodScan caller, Step call) {
        Member member = call.member;
        MethodScan callee = classes.callee(caller, member, call.isVirtualCall());
        if (callee != null) {
            call.callee = callee;
            add(callee);
        }
        if (classes.isOwn(member.owner)) {
            visitOwnCall(caller, call);
            return;
        }
        boolean takesKernel = classes.mayBeKernel(
                member.descriptor.substring(0, member.descriptor.indexOf(')')));
        call.mayCallBack = !LEAVES.contains(member.owner) && !member.owner.isEmpty()
                && (callee == null || call.isVirtualCall());
        callsOut |= !LEAVES.contains(member.owner);
        mayAssignFields |= takesKernel && classes.isOwn(caller.owner.type);
        if (member.owner.isEmpty()) {
            addLambdas(caller, takesKernel);
        } else if (takesKernel && callee != null && member.name.equals("<init>")) {
            addHolder(callee.owner);
        } else if (takesKernel && call.mayCallBack) {
            escapes |= !member.owner.startsWith("java/")
                    || member.owner.startsWith("java/util/function/");
        }
    }

    private void visitOwnCall(MethodScan caller, Step call) {
        if (call.callee == null) {
            calls.add(call.member.name);
        }
        // Another class may implement one of the kernel's interfaces, and do anything.
        Class<?> owner = classes.resolve(caller, call.member.owner);
        if (owner != null && owner.isInterface() || call.callee == null
                && !KernelClasses.isKernelMethod(call.member.name)) {
            call.mayCallBack = true;
            callsOut = true;
            mayAssignFields |= classes.isOwn(caller.owner.type);
        }
    }

    /** The JVM does not tell which call site has which target, but compilers name them so. */
    private void addLambdas(MethodScan creator, boolean capturesKernel) {
        String enclosing = creator.name.replaceFirst("^lambda\\$(.*)\\$\\d+$", "$1");
        for (Member target : creator.owner.methodHandles()) {
            boolean isOfAnother = target.name.matches("lambda\\$.+\\$\\d+")
                    && !target.name.startsWith("lambda$" + enclosing + "$")
                    && !target.name.startsWith("lambda$null$");
            if (!isOfAnother && (capturesKernel || target.name.contains("lambda"))
                    && target.descriptor.startsWith("(")) {
                addCallback(classes.callee(creator, target, true));
            }
        }
    }

    private void escape() {
        callsOut = true;
        mayAssignFields = true;
        escapes = true;
    }
}
