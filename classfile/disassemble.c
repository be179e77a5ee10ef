/* Lists a class file. Names and descriptors appear as they stand in it, and jumps name offsets. */
#include "classfile/disassemble.h"

#include <inttypes.h>

#include "classfile/bytecode.h"
#include "classfile/names.h"
#include "support/vec.h"

static void print_string(struct text *out, const char *string)
{
    text_append(out, "\"");
    for (const char *at = string; *at; at++) {
        if ((unsigned char)*at < ' ')
            text_printf(out, "\\%03o", *at);
        else
            text_printf(out, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    }
    text_append(out, "\"");
}

static void print_constant(struct text *out, const struct constant *constant)
{
    union {
        uint32_t bits;
        float value;
    } as_float = {(uint32_t)constant->bits};
    union {
        uint64_t bits;
        double value;
    } as_double = {constant->bits};

    switch (constant->tag) {
    case CONSTANT_INTEGER: text_printf(out, "%" PRId64, (int64_t)constant->bits); break;
    case CONSTANT_LONG: text_printf(out, "%" PRId64 "L", (int64_t)constant->bits); break;
    case CONSTANT_FLOAT: text_printf(out, "%.9gf", as_float.value); break;
    case CONSTANT_DOUBLE: text_printf(out, "%.17gd", as_double.value); break;
    case CONSTANT_UTF8:
    case CONSTANT_STRING: print_string(out, constant->text); break;
    case CONSTANT_CLASS: text_append(out, constant->text); break;
    case CONSTANT_METHOD_TYPE: text_append(out, constant->descriptor); break;
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        text_printf(out, "%s %s from %s.%s", constant->name, constant->descriptor,
                    constant->bootstrap->handle->class_name, constant->bootstrap->handle->name);
        break;
    default:
        text_printf(out, "%s.%s %s", constant->class_name, constant->name, constant->descriptor);
    }
}

static void print_switch(struct text *out, const struct bytecode *bytecode,
                         const struct instruction *instruction)
{
    for (uint32_t i = 0; i < instruction->case_count; i++)
        text_printf(out, "\n%15scase %d: %u", "", instruction->cases[i].key,
                    bytecode->instructions[instruction->cases[i].target].pc);
    text_printf(out, "\n%15sdefault: %u", "", bytecode->instructions[instruction->target].pc);
}

static void print_operands(struct text *out, const struct bytecode *bytecode,
                           const struct instruction *instruction)
{
    if (instruction->constant) {
        text_append(out, " ");
        print_constant(out, instruction->constant);
    }
    switch (opcode_info[instruction->written].format) {
    case FORMAT_BYTE:
    case FORMAT_SHORT:
    case FORMAT_DIMENSIONS: text_printf(out, " %d", instruction->value); break;
    case FORMAT_SLOT: text_printf(out, " %u", instruction->slot); break;
    case FORMAT_INCREMENT: text_printf(out, " %u %d", instruction->slot, instruction->value); break;
    case FORMAT_ARRAY_TYPE: {
        const char descriptor[] = {array_type_letter(instruction->value), '\0'};
        text_printf(out, " %s", descriptor_in_java(out->arena, descriptor));
        break;
    }
    case FORMAT_JUMP:
    case FORMAT_FAR_JUMP:
        text_printf(out, " %u", bytecode->instructions[instruction->target].pc);
        break;
    case FORMAT_TABLE:
    case FORMAT_LOOKUP: print_switch(out, bytecode, instruction); break;
    default: break;
    }
}

static bool print_code(struct text *out, const struct classfile *file, const struct code *code,
                       struct classfile_error *error)
{
    struct bytecode bytecode;
    if (!bytecode_decode(out->arena, file, code, &bytecode, error))
        return false;
    text_printf(out, "    stack %u, locals %u\n", code->max_stack, code->max_locals);
    uint32_t line = 0;
    for (uint32_t i = 0; i < bytecode.count; i++) {
        const struct instruction *instruction = &bytecode.instructions[i];
        if (instruction->line != line)
            text_printf(out, "    line %u\n", instruction->line);
        line = instruction->line;
        text_printf(out, "%9u: %s", instruction->pc, opcode_info[instruction->written].mnemonic);
        print_operands(out, &bytecode, instruction);
        text_append(out, "\n");
    }
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const struct exception_handler *handler = &code->handlers[i];
        text_printf(out, "    catch %s from %u to %u at %u\n",
                    handler->catch_type ? handler->catch_type : "any", handler->start_pc,
                    handler->end_pc, handler->handler_pc);
    }
    return true;
}

static void print_annotations(struct text *out, struct annotations annotations)
{
    for (uint32_t i = 0; i < annotations.count; i++) {
        const struct annotation *annotation = &annotations.items[i];
        text_printf(out, "    annotation %s", annotation->descriptor);
        for (uint32_t j = 0; j < annotation->element_count; j++) {
            text_printf(out, " %s=", annotation->elements[j].name);
            print_constant(out, annotation->elements[j].value);
        }
        text_append(out, "\n");
    }
}

static void print_member(struct text *out, const char *kind, const struct member *member)
{
    static const struct {
        enum access_flag flag;
        const char *word;
    } modifiers[] = {
        {ACC_PUBLIC, "public"}, {ACC_PRIVATE, "private"},   {ACC_PROTECTED, "protected"},
        {ACC_STATIC, "static"}, {ACC_FINAL, "final"},       {ACC_SYNCHRONIZED, "synchronized"},
        {ACC_NATIVE, "native"}, {ACC_ABSTRACT, "abstract"}, {ACC_SYNTHETIC, "synthetic"},
    };
    text_printf(out, "\n%s ", kind);
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        if (member->access & modifiers[i].flag)
            text_printf(out, "%s ", modifiers[i].word);
    }
    text_printf(out, "%s %s", member->name, member->descriptor);
    if (member->constant_value) {
        text_append(out, " = ");
        print_constant(out, member->constant_value);
    }
    text_append(out, "\n");
    print_annotations(out, member->annotations);
}

bool classfile_disassemble(struct text *out, const struct classfile *file,
                           struct classfile_error *error)
{
    text_printf(out, "%s %s\n", file->access & ACC_INTERFACE ? "interface" : "class", file->name);
    text_printf(out, "    version %u.%u\n", file->major_version, file->minor_version);
    if (file->source_file)
        text_printf(out, "    source %s\n", file->source_file);
    if (file->super_name)
        text_printf(out, "    extends %s\n", file->super_name);
    for (uint32_t i = 0; i < file->interface_count; i++)
        text_printf(out, "    implements %s\n", file->interfaces[i]);
    print_annotations(out, file->annotations);
    for (uint32_t i = 0; i < file->field_count; i++)
        print_member(out, "field", &file->fields[i]);
    for (uint32_t i = 0; i < file->method_count; i++) {
        const struct member *method = &file->methods[i];
        print_member(out, "method", method);
        if (method->code && !print_code(out, file, method->code, error))
            return false;
    }
    return true;
}
