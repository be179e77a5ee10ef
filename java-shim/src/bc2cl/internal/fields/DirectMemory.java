package bc2cl.internal.fields;

import bc2cl.internal.support.Primitive;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * The elements of a direct buffer, up to its limit, which a shape treats as an array. Instances are
 * interned, so that two views of the same elements are seen to share them, as two fields may share
 * an array. It is only a description, and does not keep the memory from being freed.
 */
public final class DirectMemory {
    private static final Map<DirectMemory, Reference<DirectMemory>> KNOWN = new WeakHashMap<>();

    public final long address;
    public final Primitive element;
    public final int length;

    private DirectMemory(long address, Primitive element, int length) {
        this.address = address;
        this.element = element;
        this.length = length;
    }

    static synchronized DirectMemory of(long address, Primitive element, int length) {
        DirectMemory memory = new DirectMemory(address, element, length);
        Reference<DirectMemory> entry = KNOWN.get(memory);
        DirectMemory known = entry != null ? entry.get() : null;
        if (known == null) {
            KNOWN.put(memory, new WeakReference<>(memory));
        }
        return known != null ? known : memory;
    }

    /** Whether this overlaps the other, once {@code moved} is added to the other's address. */
    public boolean overlaps(DirectMemory other, long moved) {
        return Math.max(address, other.address + moved) < Math.min(end(), other.end() + moved);
    }

    private long end() {
        return address + (long) element.size * length;
    }

    @Override
    public boolean equals(Object object) {
        if (!(object instanceof DirectMemory)) {
            return false;
        }
        DirectMemory other = (DirectMemory) object;
        return address == other.address && element == other.element && length == other.length;
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(address) + length;
    }
}
