/* An ELF library calls an imported function through a slot, which a relocation names and the loader
 * fills. Storing another address there redirects the calls. */
#include "support/os/linux/imports.h"

#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/text.h"

struct request {
    const char *library;
    const struct redirection *redirections;
    size_t count;
};

static const Elf64_Phdr *find_segment(const struct dl_phdr_info *library, uint32_t type)
{
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        if (library->dlpi_phdr[i].p_type == type) {
            return &library->dlpi_phdr[i];
        }
    }
    return NULL;
}

/* An entry of the dynamic section, or 0. The loader has already relocated those that are addresses.
 */
static uintptr_t dynamic_value(const struct dl_phdr_info *library, int64_t tag)
{
    const Elf64_Phdr *segment = find_segment(library, PT_DYNAMIC);
    const Elf64_Dyn *entry = segment ? (const void *)(library->dlpi_addr + segment->p_vaddr) : NULL;
    for (; entry && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == tag) {
            return entry->d_un.d_val;
        }
    }
    return 0;
}

/* The loader makes the whole pages of the segment RELRO read-only once it has filled them. */
static void store(const struct dl_phdr_info *library, uintptr_t slot, void (*function)(void))
{
    const size_t page_size = (size_t)getpagesize();
    const uintptr_t page = slot & -page_size;
    const Elf64_Phdr *relro = find_segment(library, PT_GNU_RELRO);
    const uintptr_t start = relro ? library->dlpi_addr + relro->p_vaddr : 0;
    bool is_protected = relro && slot >= start && page + page_size <= start + relro->p_memsz;
    if (is_protected && mprotect((void *)page, page_size, PROT_READ | PROT_WRITE) != 0) {
        return;
    }
    *(void (*volatile *)(void))slot = function;
    if (is_protected) {
        mprotect((void *)page, page_size, PROT_READ);
    }
}

static void redirect_table(const struct dl_phdr_info *library, const struct request *request,
                           int64_t table_tag, int64_t size_tag, size_t first)
{
    const Elf64_Sym *symbols = (const void *)dynamic_value(library, DT_SYMTAB);
    const char *names = (const char *)dynamic_value(library, DT_STRTAB);
    const Elf64_Rela *table = (const void *)dynamic_value(library, table_tag);
    const size_t count = dynamic_value(library, size_tag) / sizeof *table;
    for (size_t i = first; symbols && names && table && i < count; i++) {
        const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(table[i].r_info)];
        for (size_t j = 0; symbol->st_shndx == SHN_UNDEF && j < request->count; j++) {
            if (text_equal(names + symbol->st_name, request->redirections[j].name)) {
                store(library, library->dlpi_addr + table[i].r_offset,
                      request->redirections[j].replacement);
            }
        }
    }
}

/* The loader holds its lock meanwhile, so two copies of this code cannot protect each other's page.
 */
static int redirect_library(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size;
    const struct request *request = context;
    if (strstr(library->dlpi_name, request->library)) {
        redirect_table(library, request, DT_JMPREL, DT_PLTRELSZ, 0);
        /* Those of a library built with -fno-plt, after the many relocations with no symbol. */
        redirect_table(library, request, DT_RELA, DT_RELASZ, dynamic_value(library, DT_RELACOUNT));
    }
    return 0;
}

void imports_redirect(const char *library, const struct redirection *redirections, size_t count)
{
    struct request request = {library, redirections, count};
    dl_iterate_phdr(redirect_library, &request);
}
