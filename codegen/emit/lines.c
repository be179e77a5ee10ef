#include "codegen/emit/lines.h"

enum { WIDTH = 100, INDENT = 4, LEAST_ROOM = 40 };

void lines_add(struct lines *lines, const char *text)
{
    text_append(&lines->line, text);
}

void lines_gap(struct lines *lines, uint32_t depth)
{
    VEC_PUSH(lines->out.arena, lines->gaps, (struct line_gap){(uint32_t)lines->line.length, depth});
    lines_add(lines, " ");
}

/* Of the gaps from `first` on, the last of the shallowest that fit, passing over those that would
 * leave the line mostly empty. */
static uint32_t best_gap(const struct lines *lines, uint32_t first, size_t start, size_t room)
{
    const struct line_gap *gaps = lines->gaps.items;
    uint32_t best = first;
    for (uint32_t i = first; i < lines->gaps.count && gaps[i].offset <= start + room; i++) {
        if (gaps[i].depth <= gaps[best].depth || gaps[best].offset < start + room / 4)
            best = i;
    }
    return best;
}

void lines_end(struct lines *lines)
{
    const char *line = lines->line.length > 0 ? text_string(&lines->line) : "";
    size_t start = 0;
    uint32_t gap = 0;
    uint32_t margin = lines->line.length > 0 ? lines->indent * INDENT : 0;
    for (;;) {
        size_t room = margin + LEAST_ROOM < WIDTH ? WIDTH - margin : LEAST_ROOM;
        if (lines->line.length - start <= room || gap == lines->gaps.count)
            break;
        gap = best_gap(lines, gap, start, room);
        size_t end = lines->gaps.items[gap++].offset;
        text_printf(&lines->out, "%*s%.*s\n", (int)margin, "", (int)(end - start), line + start);
        start = end + 1;
        margin = (lines->indent + 2) * INDENT;
    }
    text_printf(&lines->out, "%*s%s\n", (int)margin, "", line + start);
    lines->line.length = 0;
    lines->gaps.count = 0;
}
