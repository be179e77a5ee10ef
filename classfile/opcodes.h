/* The JVM's instruction set (JVMS chapter 6), as one table. */
#ifndef CLASSFILE_OPCODES_H
#define CLASSFILE_OPCODES_H

#include <stdint.h>

/* What follows an opcode in the file. */
enum operand_format {
    FORMAT_NONE,
    FORMAT_IMPLIED_VALUE, /* nothing: the number is part of the opcode */
    FORMAT_IMPLIED_SLOT,  /* nothing: the local is part of the opcode */
    FORMAT_BYTE,
    FORMAT_SHORT,
    FORMAT_SLOT,
    FORMAT_INCREMENT,       /* a local and a signed amount */
    FORMAT_SHORT_CONSTANT,  /* a one-byte pool index */
    FORMAT_CONSTANT,        /* a two-byte pool index */
    FORMAT_PADDED_CONSTANT, /* a pool index, then two bytes that add nothing */
    FORMAT_DIMENSIONS,      /* a pool index and a count */
    FORMAT_ARRAY_TYPE,
    FORMAT_JUMP,
    FORMAT_FAR_JUMP,
    FORMAT_TABLE,
    FORMAT_LOOKUP,
};

/* Identifier, value, mnemonic, operand format, general form, implied operand. */
#define OPCODES(X)                                                                   \
    X(NOP, 0x00, "nop", NONE, NOP, 0)                                                \
    X(ACONST_NULL, 0x01, "aconst_null", NONE, ACONST_NULL, 0)                        \
    X(ICONST_M1, 0x02, "iconst_m1", IMPLIED_VALUE, SIPUSH, -1)                       \
    X(ICONST_0, 0x03, "iconst_0", IMPLIED_VALUE, SIPUSH, 0)                          \
    X(ICONST_1, 0x04, "iconst_1", IMPLIED_VALUE, SIPUSH, 1)                          \
    X(ICONST_2, 0x05, "iconst_2", IMPLIED_VALUE, SIPUSH, 2)                          \
    X(ICONST_3, 0x06, "iconst_3", IMPLIED_VALUE, SIPUSH, 3)                          \
    X(ICONST_4, 0x07, "iconst_4", IMPLIED_VALUE, SIPUSH, 4)                          \
    X(ICONST_5, 0x08, "iconst_5", IMPLIED_VALUE, SIPUSH, 5)                          \
    X(LCONST_0, 0x09, "lconst_0", IMPLIED_VALUE, LCONST_0, 0)                        \
    X(LCONST_1, 0x0a, "lconst_1", IMPLIED_VALUE, LCONST_1, 1)                        \
    X(FCONST_0, 0x0b, "fconst_0", IMPLIED_VALUE, FCONST_0, 0)                        \
    X(FCONST_1, 0x0c, "fconst_1", IMPLIED_VALUE, FCONST_1, 1)                        \
    X(FCONST_2, 0x0d, "fconst_2", IMPLIED_VALUE, FCONST_2, 2)                        \
    X(DCONST_0, 0x0e, "dconst_0", IMPLIED_VALUE, DCONST_0, 0)                        \
    X(DCONST_1, 0x0f, "dconst_1", IMPLIED_VALUE, DCONST_1, 1)                        \
    X(BIPUSH, 0x10, "bipush", BYTE, SIPUSH, 0)                                       \
    X(SIPUSH, 0x11, "sipush", SHORT, SIPUSH, 0)                                      \
    X(LDC, 0x12, "ldc", SHORT_CONSTANT, LDC, 0)                                      \
    X(LDC_W, 0x13, "ldc_w", CONSTANT, LDC, 0)                                        \
    X(LDC2_W, 0x14, "ldc2_w", CONSTANT, LDC, 0)                                      \
    X(ILOAD, 0x15, "iload", SLOT, ILOAD, 0)                                          \
    X(LLOAD, 0x16, "lload", SLOT, LLOAD, 0)                                          \
    X(FLOAD, 0x17, "fload", SLOT, FLOAD, 0)                                          \
    X(DLOAD, 0x18, "dload", SLOT, DLOAD, 0)                                          \
    X(ALOAD, 0x19, "aload", SLOT, ALOAD, 0)                                          \
    X(ILOAD_0, 0x1a, "iload_0", IMPLIED_SLOT, ILOAD, 0)                              \
    X(ILOAD_1, 0x1b, "iload_1", IMPLIED_SLOT, ILOAD, 1)                              \
    X(ILOAD_2, 0x1c, "iload_2", IMPLIED_SLOT, ILOAD, 2)                              \
    X(ILOAD_3, 0x1d, "iload_3", IMPLIED_SLOT, ILOAD, 3)                              \
    X(LLOAD_0, 0x1e, "lload_0", IMPLIED_SLOT, LLOAD, 0)                              \
    X(LLOAD_1, 0x1f, "lload_1", IMPLIED_SLOT, LLOAD, 1)                              \
    X(LLOAD_2, 0x20, "lload_2", IMPLIED_SLOT, LLOAD, 2)                              \
    X(LLOAD_3, 0x21, "lload_3", IMPLIED_SLOT, LLOAD, 3)                              \
    X(FLOAD_0, 0x22, "fload_0", IMPLIED_SLOT, FLOAD, 0)                              \
    X(FLOAD_1, 0x23, "fload_1", IMPLIED_SLOT, FLOAD, 1)                              \
    X(FLOAD_2, 0x24, "fload_2", IMPLIED_SLOT, FLOAD, 2)                              \
    X(FLOAD_3, 0x25, "fload_3", IMPLIED_SLOT, FLOAD, 3)                              \
    X(DLOAD_0, 0x26, "dload_0", IMPLIED_SLOT, DLOAD, 0)                              \
    X(DLOAD_1, 0x27, "dload_1", IMPLIED_SLOT, DLOAD, 1)                              \
    X(DLOAD_2, 0x28, "dload_2", IMPLIED_SLOT, DLOAD, 2)                              \
    X(DLOAD_3, 0x29, "dload_3", IMPLIED_SLOT, DLOAD, 3)                              \
    X(ALOAD_0, 0x2a, "aload_0", IMPLIED_SLOT, ALOAD, 0)                              \
    X(ALOAD_1, 0x2b, "aload_1", IMPLIED_SLOT, ALOAD, 1)                              \
    X(ALOAD_2, 0x2c, "aload_2", IMPLIED_SLOT, ALOAD, 2)                              \
    X(ALOAD_3, 0x2d, "aload_3", IMPLIED_SLOT, ALOAD, 3)                              \
    X(IALOAD, 0x2e, "iaload", NONE, IALOAD, 0)                                       \
    X(LALOAD, 0x2f, "laload", NONE, LALOAD, 0)                                       \
    X(FALOAD, 0x30, "faload", NONE, FALOAD, 0)                                       \
    X(DALOAD, 0x31, "daload", NONE, DALOAD, 0)                                       \
    X(AALOAD, 0x32, "aaload", NONE, AALOAD, 0)                                       \
    X(BALOAD, 0x33, "baload", NONE, BALOAD, 0)                                       \
    X(CALOAD, 0x34, "caload", NONE, CALOAD, 0)                                       \
    X(SALOAD, 0x35, "saload", NONE, SALOAD, 0)                                       \
    X(ISTORE, 0x36, "istore", SLOT, ISTORE, 0)                                       \
    X(LSTORE, 0x37, "lstore", SLOT, LSTORE, 0)                                       \
    X(FSTORE, 0x38, "fstore", SLOT, FSTORE, 0)                                       \
    X(DSTORE, 0x39, "dstore", SLOT, DSTORE, 0)                                       \
    X(ASTORE, 0x3a, "astore", SLOT, ASTORE, 0)                                       \
    X(ISTORE_0, 0x3b, "istore_0", IMPLIED_SLOT, ISTORE, 0)                           \
    X(ISTORE_1, 0x3c, "istore_1", IMPLIED_SLOT, ISTORE, 1)                           \
    X(ISTORE_2, 0x3d, "istore_2", IMPLIED_SLOT, ISTORE, 2)                           \
    X(ISTORE_3, 0x3e, "istore_3", IMPLIED_SLOT, ISTORE, 3)                           \
    X(LSTORE_0, 0x3f, "lstore_0", IMPLIED_SLOT, LSTORE, 0)                           \
    X(LSTORE_1, 0x40, "lstore_1", IMPLIED_SLOT, LSTORE, 1)                           \
    X(LSTORE_2, 0x41, "lstore_2", IMPLIED_SLOT, LSTORE, 2)                           \
    X(LSTORE_3, 0x42, "lstore_3", IMPLIED_SLOT, LSTORE, 3)                           \
    X(FSTORE_0, 0x43, "fstore_0", IMPLIED_SLOT, FSTORE, 0)                           \
    X(FSTORE_1, 0x44, "fstore_1", IMPLIED_SLOT, FSTORE, 1)                           \
    X(FSTORE_2, 0x45, "fstore_2", IMPLIED_SLOT, FSTORE, 2)                           \
    X(FSTORE_3, 0x46, "fstore_3", IMPLIED_SLOT, FSTORE, 3)                           \
    X(DSTORE_0, 0x47, "dstore_0", IMPLIED_SLOT, DSTORE, 0)                           \
    X(DSTORE_1, 0x48, "dstore_1", IMPLIED_SLOT, DSTORE, 1)                           \
    X(DSTORE_2, 0x49, "dstore_2", IMPLIED_SLOT, DSTORE, 2)                           \
    X(DSTORE_3, 0x4a, "dstore_3", IMPLIED_SLOT, DSTORE, 3)                           \
    X(ASTORE_0, 0x4b, "astore_0", IMPLIED_SLOT, ASTORE, 0)                           \
    X(ASTORE_1, 0x4c, "astore_1", IMPLIED_SLOT, ASTORE, 1)                           \
    X(ASTORE_2, 0x4d, "astore_2", IMPLIED_SLOT, ASTORE, 2)                           \
    X(ASTORE_3, 0x4e, "astore_3", IMPLIED_SLOT, ASTORE, 3)                           \
    X(IASTORE, 0x4f, "iastore", NONE, IASTORE, 0)                                    \
    X(LASTORE, 0x50, "lastore", NONE, LASTORE, 0)                                    \
    X(FASTORE, 0x51, "fastore", NONE, FASTORE, 0)                                    \
    X(DASTORE, 0x52, "dastore", NONE, DASTORE, 0)                                    \
    X(AASTORE, 0x53, "aastore", NONE, AASTORE, 0)                                    \
    X(BASTORE, 0x54, "bastore", NONE, BASTORE, 0)                                    \
    X(CASTORE, 0x55, "castore", NONE, CASTORE, 0)                                    \
    X(SASTORE, 0x56, "sastore", NONE, SASTORE, 0)                                    \
    X(POP, 0x57, "pop", NONE, POP, 0)                                                \
    X(POP2, 0x58, "pop2", NONE, POP2, 0)                                             \
    X(DUP, 0x59, "dup", NONE, DUP, 0)                                                \
    X(DUP_X1, 0x5a, "dup_x1", NONE, DUP_X1, 0)                                       \
    X(DUP_X2, 0x5b, "dup_x2", NONE, DUP_X2, 0)                                       \
    X(DUP2, 0x5c, "dup2", NONE, DUP2, 0)                                             \
    X(DUP2_X1, 0x5d, "dup2_x1", NONE, DUP2_X1, 0)                                    \
    X(DUP2_X2, 0x5e, "dup2_x2", NONE, DUP2_X2, 0)                                    \
    X(SWAP, 0x5f, "swap", NONE, SWAP, 0)                                             \
    X(IADD, 0x60, "iadd", NONE, IADD, 0)                                             \
    X(LADD, 0x61, "ladd", NONE, LADD, 0)                                             \
    X(FADD, 0x62, "fadd", NONE, FADD, 0)                                             \
    X(DADD, 0x63, "dadd", NONE, DADD, 0)                                             \
    X(ISUB, 0x64, "isub", NONE, ISUB, 0)                                             \
    X(LSUB, 0x65, "lsub", NONE, LSUB, 0)                                             \
    X(FSUB, 0x66, "fsub", NONE, FSUB, 0)                                             \
    X(DSUB, 0x67, "dsub", NONE, DSUB, 0)                                             \
    X(IMUL, 0x68, "imul", NONE, IMUL, 0)                                             \
    X(LMUL, 0x69, "lmul", NONE, LMUL, 0)                                             \
    X(FMUL, 0x6a, "fmul", NONE, FMUL, 0)                                             \
    X(DMUL, 0x6b, "dmul", NONE, DMUL, 0)                                             \
    X(IDIV, 0x6c, "idiv", NONE, IDIV, 0)                                             \
    X(LDIV, 0x6d, "ldiv", NONE, LDIV, 0)                                             \
    X(FDIV, 0x6e, "fdiv", NONE, FDIV, 0)                                             \
    X(DDIV, 0x6f, "ddiv", NONE, DDIV, 0)                                             \
    X(IREM, 0x70, "irem", NONE, IREM, 0)                                             \
    X(LREM, 0x71, "lrem", NONE, LREM, 0)                                             \
    X(FREM, 0x72, "frem", NONE, FREM, 0)                                             \
    X(DREM, 0x73, "drem", NONE, DREM, 0)                                             \
    X(INEG, 0x74, "ineg", NONE, INEG, 0)                                             \
    X(LNEG, 0x75, "lneg", NONE, LNEG, 0)                                             \
    X(FNEG, 0x76, "fneg", NONE, FNEG, 0)                                             \
    X(DNEG, 0x77, "dneg", NONE, DNEG, 0)                                             \
    X(ISHL, 0x78, "ishl", NONE, ISHL, 0)                                             \
    X(LSHL, 0x79, "lshl", NONE, LSHL, 0)                                             \
    X(ISHR, 0x7a, "ishr", NONE, ISHR, 0)                                             \
    X(LSHR, 0x7b, "lshr", NONE, LSHR, 0)                                             \
    X(IUSHR, 0x7c, "iushr", NONE, IUSHR, 0)                                          \
    X(LUSHR, 0x7d, "lushr", NONE, LUSHR, 0)                                          \
    X(IAND, 0x7e, "iand", NONE, IAND, 0)                                             \
    X(LAND, 0x7f, "land", NONE, LAND, 0)                                             \
    X(IOR, 0x80, "ior", NONE, IOR, 0)                                                \
    X(LOR, 0x81, "lor", NONE, LOR, 0)                                                \
    X(IXOR, 0x82, "ixor", NONE, IXOR, 0)                                             \
    X(LXOR, 0x83, "lxor", NONE, LXOR, 0)                                             \
    X(IINC, 0x84, "iinc", INCREMENT, IINC, 0)                                        \
    X(I2L, 0x85, "i2l", NONE, I2L, 0)                                                \
    X(I2F, 0x86, "i2f", NONE, I2F, 0)                                                \
    X(I2D, 0x87, "i2d", NONE, I2D, 0)                                                \
    X(L2I, 0x88, "l2i", NONE, L2I, 0)                                                \
    X(L2F, 0x89, "l2f", NONE, L2F, 0)                                                \
    X(L2D, 0x8a, "l2d", NONE, L2D, 0)                                                \
    X(F2I, 0x8b, "f2i", NONE, F2I, 0)                                                \
    X(F2L, 0x8c, "f2l", NONE, F2L, 0)                                                \
    X(F2D, 0x8d, "f2d", NONE, F2D, 0)                                                \
    X(D2I, 0x8e, "d2i", NONE, D2I, 0)                                                \
    X(D2L, 0x8f, "d2l", NONE, D2L, 0)                                                \
    X(D2F, 0x90, "d2f", NONE, D2F, 0)                                                \
    X(I2B, 0x91, "i2b", NONE, I2B, 0)                                                \
    X(I2C, 0x92, "i2c", NONE, I2C, 0)                                                \
    X(I2S, 0x93, "i2s", NONE, I2S, 0)                                                \
    X(LCMP, 0x94, "lcmp", NONE, LCMP, 0)                                             \
    X(FCMPL, 0x95, "fcmpl", NONE, FCMPL, 0)                                          \
    X(FCMPG, 0x96, "fcmpg", NONE, FCMPG, 0)                                          \
    X(DCMPL, 0x97, "dcmpl", NONE, DCMPL, 0)                                          \
    X(DCMPG, 0x98, "dcmpg", NONE, DCMPG, 0)                                          \
    X(IFEQ, 0x99, "ifeq", JUMP, IFEQ, 0)                                             \
    X(IFNE, 0x9a, "ifne", JUMP, IFNE, 0)                                             \
    X(IFLT, 0x9b, "iflt", JUMP, IFLT, 0)                                             \
    X(IFGE, 0x9c, "ifge", JUMP, IFGE, 0)                                             \
    X(IFGT, 0x9d, "ifgt", JUMP, IFGT, 0)                                             \
    X(IFLE, 0x9e, "ifle", JUMP, IFLE, 0)                                             \
    X(IF_ICMPEQ, 0x9f, "if_icmpeq", JUMP, IF_ICMPEQ, 0)                              \
    X(IF_ICMPNE, 0xa0, "if_icmpne", JUMP, IF_ICMPNE, 0)                              \
    X(IF_ICMPLT, 0xa1, "if_icmplt", JUMP, IF_ICMPLT, 0)                              \
    X(IF_ICMPGE, 0xa2, "if_icmpge", JUMP, IF_ICMPGE, 0)                              \
    X(IF_ICMPGT, 0xa3, "if_icmpgt", JUMP, IF_ICMPGT, 0)                              \
    X(IF_ICMPLE, 0xa4, "if_icmple", JUMP, IF_ICMPLE, 0)                              \
    X(IF_ACMPEQ, 0xa5, "if_acmpeq", JUMP, IF_ACMPEQ, 0)                              \
    X(IF_ACMPNE, 0xa6, "if_acmpne", JUMP, IF_ACMPNE, 0)                              \
    X(GOTO, 0xa7, "goto", JUMP, GOTO, 0)                                             \
    X(JSR, 0xa8, "jsr", JUMP, JSR, 0)                                                \
    X(RET, 0xa9, "ret", SLOT, RET, 0)                                                \
    X(TABLESWITCH, 0xaa, "tableswitch", TABLE, LOOKUPSWITCH, 0)                      \
    X(LOOKUPSWITCH, 0xab, "lookupswitch", LOOKUP, LOOKUPSWITCH, 0)                   \
    X(IRETURN, 0xac, "ireturn", NONE, IRETURN, 0)                                    \
    X(LRETURN, 0xad, "lreturn", NONE, LRETURN, 0)                                    \
    X(FRETURN, 0xae, "freturn", NONE, FRETURN, 0)                                    \
    X(DRETURN, 0xaf, "dreturn", NONE, DRETURN, 0)                                    \
    X(ARETURN, 0xb0, "areturn", NONE, ARETURN, 0)                                    \
    X(RETURN, 0xb1, "return", NONE, RETURN, 0)                                       \
    X(GETSTATIC, 0xb2, "getstatic", CONSTANT, GETSTATIC, 0)                          \
    X(PUTSTATIC, 0xb3, "putstatic", CONSTANT, PUTSTATIC, 0)                          \
    X(GETFIELD, 0xb4, "getfield", CONSTANT, GETFIELD, 0)                             \
    X(PUTFIELD, 0xb5, "putfield", CONSTANT, PUTFIELD, 0)                             \
    X(INVOKEVIRTUAL, 0xb6, "invokevirtual", CONSTANT, INVOKEVIRTUAL, 0)              \
    X(INVOKESPECIAL, 0xb7, "invokespecial", CONSTANT, INVOKESPECIAL, 0)              \
    X(INVOKESTATIC, 0xb8, "invokestatic", CONSTANT, INVOKESTATIC, 0)                 \
    X(INVOKEINTERFACE, 0xb9, "invokeinterface", PADDED_CONSTANT, INVOKEINTERFACE, 0) \
    X(INVOKEDYNAMIC, 0xba, "invokedynamic", PADDED_CONSTANT, INVOKEDYNAMIC, 0)       \
    X(NEW, 0xbb, "new", CONSTANT, NEW, 0)                                            \
    X(NEWARRAY, 0xbc, "newarray", ARRAY_TYPE, NEWARRAY, 0)                           \
    X(ANEWARRAY, 0xbd, "anewarray", CONSTANT, ANEWARRAY, 0)                          \
    X(ARRAYLENGTH, 0xbe, "arraylength", NONE, ARRAYLENGTH, 0)                        \
    X(ATHROW, 0xbf, "athrow", NONE, ATHROW, 0)                                       \
    X(CHECKCAST, 0xc0, "checkcast", CONSTANT, CHECKCAST, 0)                          \
    X(INSTANCEOF, 0xc1, "instanceof", CONSTANT, INSTANCEOF, 0)                       \
    X(MONITORENTER, 0xc2, "monitorenter", NONE, MONITORENTER, 0)                     \
    X(MONITOREXIT, 0xc3, "monitorexit", NONE, MONITOREXIT, 0)                        \
    X(WIDE, 0xc4, "wide", NONE, WIDE, 0)                                             \
    X(MULTIANEWARRAY, 0xc5, "multianewarray", DIMENSIONS, MULTIANEWARRAY, 0)         \
    X(IFNULL, 0xc6, "ifnull", JUMP, IFNULL, 0)                                       \
    X(IFNONNULL, 0xc7, "ifnonnull", JUMP, IFNONNULL, 0)                              \
    X(GOTO_W, 0xc8, "goto_w", FAR_JUMP, GOTO, 0)                                     \
    X(JSR_W, 0xc9, "jsr_w", FAR_JUMP, JSR, 0)

#define AS_OPCODE(id, value, mnemonic, format, general, implied) OP_##id = (value),
enum opcode { OPCODES(AS_OPCODE) OPCODE_COUNT };

struct opcode_info {
    const char *mnemonic;
    enum operand_format format;
    enum opcode general;
    int32_t implied;
};

extern const struct opcode_info opcode_info[OPCODE_COUNT];

/* The operand of newarray. */
enum array_type {
    ARRAY_TYPE_BOOLEAN = 4,
    ARRAY_TYPE_CHAR,
    ARRAY_TYPE_FLOAT,
    ARRAY_TYPE_DOUBLE,
    ARRAY_TYPE_BYTE,
    ARRAY_TYPE_SHORT,
    ARRAY_TYPE_INT,
    ARRAY_TYPE_LONG,
};

/* The descriptor letter of the elements. */
char array_type_letter(enum array_type type);

#endif
