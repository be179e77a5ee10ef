package bc2cl.internal.fields;

import bc2cl.internal.support.Primitive;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;

/** A field that a class declares. It makes the checks that {@link RawHeap} leaves out. */
final class DeclaredField extends HostField {
    /** Null unless the field is static. */
    private final Object staticBase;
    private final long offset;
    private final boolean isVolatile;

    DeclaredField(Field field, String descriptor) {
        super(field, field.getDeclaringClass(), field.getName(), descriptor, field.getType(),
                Modifier.isStatic(field.getModifiers()));
        staticBase = isStatic ? RawHeap.baseOf(field) : null;
        offset = RawHeap.offsetOf(field, isStatic);
        isVolatile = Modifier.isVolatile(field.getModifiers());
    }

    @Override
    public long getBits(Object object) {
        long bits = RawHeap.getBits(base(object), offset, primitive.size);
        return primitive == Primitive.CHAR ? (char) bits : bits;
    }

    @Override
    public void setBits(Object object, long bits) {
        fenceIfVolatile();
        RawHeap.setBits(base(object), offset, primitive.size,
                primitive == Primitive.BOOLEAN && bits != 0 ? 1 : bits);
        fenceIfVolatile();
    }

    @Override
    public Object getReference(Object object) {
        return RawHeap.getReference(base(object), referenceOffset());
    }

    @Override
    public void setReference(Object object, Object value) {
        fenceIfVolatile();
        RawHeap.setReference(base(object), referenceOffset(), type.cast(value));
        fenceIfVolatile();
    }

    private Object base(Object object) {
        return isStatic ? staticBase : owner.cast(Objects.requireNonNull(object));
    }

    private long referenceOffset() {
        if (primitive != null) {
            throw new ClassCastException(name + " holds no reference");
        }
        return offset;
    }

    private void fenceIfVolatile() {
        if (isVolatile) {
            RawHeap.fence();
        }
    }
}
