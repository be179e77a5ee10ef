package bc2cl.internal.marshal;

import bc2cl.internal.fields.BufferInternals;
import bc2cl.internal.fields.BufferKind;
import bc2cl.internal.fields.DirectMemory;
import bc2cl.internal.fields.FileMapping;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.shape.Shape;
import bc2cl.internal.support.PageFaults;
import bc2cl.internal.translation.Parameter;
import java.io.IOException;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds one launch's direct buffers, and refuses those that a device cannot use as they are. Their
 * arenas stay open until the thread that acquired them closes this.
 */
public final class DirectArguments implements AutoCloseable {
    private final ObjectTable table;
    private final List<Acquired> acquired = new ArrayList<>();
    private final List<Runnable> releases = new ArrayList<>();

    private static final class Acquired {
        final Parameter parameter;
        final DirectMemory memory;
        final Buffer buffer;
        /** Null until it is needed. */
        private FileMapping mapping;

        Acquired(Parameter parameter, DirectMemory memory, Buffer buffer) {
            this.parameter = parameter;
            this.memory = memory;
            this.buffer = buffer;
        }

        /** Whether the kernel's writes to this buffer may show in the other. */
        boolean mayChange(Acquired other) throws DeviceException {
            return parameter.written && (memory.overlaps(other.memory, 0)
                    || mapping().isShared
                            && mapping().overlaps(memory, other.mapping(), other.memory));
        }

        private FileMapping mapping() throws DeviceException {
            try {
                mapping = mapping != null ? mapping : FileMapping.of(buffer);
                return mapping;
            } catch (IOException e) {
                throw refusal(parameter, "may share a file with another: " + e);
            }
        }
    }

    public DirectArguments(ObjectTable table) {
        this.table = table;
    }

    /** Whether any of the parameter's arrays is really the memory of a direct buffer. */
    boolean hasDirectMemory(Parameter parameter) {
        Object[] arrays = table.objects(parameter.node);
        for (int i = 0; parameter.node.isNeverResident && i < table.count(parameter.node); i++) {
            if (arrays[i] instanceof DirectMemory) {
                return true;
            }
        }
        return false;
    }

    /** Returns the buffer itself for the launcher, so that its memory is not collected. */
    Object acquire(Parameter parameter) throws DeviceException {
        if (table.count(parameter.node) > 1) {
            throw refusal(parameter, "is one of several in an array or in objects of one kind;"
                    + " give each direct buffer a field or a variable of its own");
        }
        DirectMemory memory = (DirectMemory) table.objects(parameter.node)[0];
        if (memory.length == 0) {
            return memory.element.newArray(0);
        }
        if (memory.address % memory.element.size != 0) {
            throw refusal(parameter, "starts at an address that is no multiple of "
                    + memory.element.size + "; align it, or use the methods of a ByteBuffer");
        }
        Acquired added = new Acquired(parameter, memory, openBuffer(parameter));
        for (Acquired other : acquired) {
            if (added.mayChange(other) || other.mayChange(added)) {
                throw refusal(parameter, "overlaps " + other.parameter.name
                        + (memory.overlaps(other.memory, 0) ? "" : " in the file that both map")
                        + ", and one of them is written; use one buffer for both, or limit each to"
                        + " its own part");
            }
        }
        acquired.add(added);
        return added.buffer;
    }

    /** Keeps every buffer on this memory open, and returns one: a writable one if there is any. */
    private Buffer openBuffer(Parameter parameter) throws DeviceException {
        Buffer chosen = null;
        for (Shape.Edge edge : table.shape.edges) {
            boolean leadsHere = edge.field != null && edge.targets.contains(parameter.node);
            for (int i = 0; leadsHere && i < table.count(edge.source); i++) {
                if (table.tag(table.handles(edge).items[i]) == parameter.node.number) {
                    Buffer buffer = (Buffer) table.objects(edge.source)[i];
                    keepOpen(parameter, buffer);
                    chosen = chosen == null || chosen.isReadOnly() ? buffer : chosen;
                }
            }
        }
        // Only in an object pool can read-only and writable buffers fit one shape.
        if (parameter.written && chosen.isReadOnly()) {
            throw refusal(parameter, "is read-only, but others in its place were written");
        }
        return chosen;
    }

    private void keepOpen(Parameter parameter, Buffer buffer) throws DeviceException {
        try {
            Runnable release = BufferInternals.acquireArena(buffer);
            if (release != null) {
                releases.add(release);
            }
            BufferKind.touch(buffer);
            PageFaults.throwPending();
        } catch (RuntimeException | InternalError closed) {
            throw refusal(parameter, "cannot be read: " + closed);
        }
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
        releases.clear();
    }

    private static DeviceException refusal(Parameter parameter, String predicate) {
        return new DeviceException(DeviceException.Kind.UNSUITABLE_INPUT,
                "the buffer " + parameter.name + " " + predicate);
    }
}
