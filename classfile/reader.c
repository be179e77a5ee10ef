/* Checked, big-endian reading (JVMS 4.1). */
#include "classfile/reader.h"

void reader_fail(struct reader *in, size_t offset, const char *format, ...)
{
    if (in->failed)
        return;
    struct text message = {.arena = in->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    in->failed = true;
    *in->error = (struct classfile_error){in->origin + offset, text_string(&message)};
}

bool reader_has_room(struct reader *in, uint64_t count, size_t least_item_size)
{
    if (count * least_item_size > in->end - in->offset)
        reader_fail(in, in->end, "%s is cut off", in->region);
    return !in->failed;
}

const uint8_t *reader_take(struct reader *in, size_t size)
{
    if (!reader_has_room(in, size, 1))
        return NULL;
    in->offset += size;
    return in->bytes + in->offset - size;
}

static uint32_t read_number(struct reader *in, size_t size)
{
    const uint8_t *bytes = reader_take(in, size);
    uint32_t number = 0;
    for (size_t i = 0; bytes && i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

uint32_t reader_u1(struct reader *in)
{
    return read_number(in, 1);
}

uint32_t reader_u2(struct reader *in)
{
    return read_number(in, 2);
}

uint32_t reader_u4(struct reader *in)
{
    return read_number(in, 4);
}

uint32_t reader_count(struct reader *in, size_t least_item_size)
{
    uint32_t count = reader_u2(in);
    return reader_has_room(in, count, least_item_size) ? count : 0;
}
