/* The page that explains a site to its readers. */

#include "output/layout/compose.h"

typedef struct {
    Cell term;
    const char *meaning;
} Explanation;

static const Explanation pages[] = {
    {{.text = "Class"},
     "Tables of its members, and then each in detail. In C, a struct or handle is a class, and the functions that "
     "make, use and free one are its members."},
    {{.text = "Namespace, group, header"}, "What it holds, each with its first sentence."},
    {{.text = "Uses"},
     "Every declaration that mentions a type, also through a typedef, and each line of an example or chapter that uses "
     "a symbol."},
    {{.text = "Source"}, "The header as it is written. A line's number is a link to it."},
    {.meaning = NULL},
};

static const Explanation declaration_labels[] = {
    {{CELL_LABEL, TONE_SPECIAL, .text = "kernel"}, "The host launches it, and it runs on the GPU."},
    {{CELL_LABEL, TONE_GOOD, .text = "device"}, "Code on the GPU can call it."},
    {{CELL_LABEL, TONE_INFO, .text = "host"}, "Code on the CPU can call it too."},
    {{CELL_LABEL, TONE_GOOD, .text = "new"}, "This release added it."},
    {{CELL_LABEL, .text = "#if …"}, "It is declared only under this condition."},
    {.meaning = NULL},
};

static const Explanation example_labels[] = {
    {{CELL_LABEL, TONE_GOOD, .text = "Passed on a named GPU"}, "This example ran there, with the library as it is."},
    {{CELL_LABEL, TONE_CAUTION, .text = "… before the latest change"},
     "It ran there, and the library has changed since."},
    {{CELL_LABEL, TONE_INFO, .text = "Passed on the emulator, or the host"}, "It ran, but not on a GPU."},
    {{CELL_LABEL, .text = "Compiled only"}, "It was built, and not run."},
    {{CELL_LABEL, TONE_BAD, .text = "Failing"}, "It didn't build, or didn't do what it says."},
    {{CELL_LABEL, .text = "Not tested"}, "It is left out of the tests, or has changed since they last ran."},
    {.meaning = NULL},
};

static const struct {
    const char *title, *lead;
    const char *columns[3];
    const Explanation *rows;
} topics[] = {
    {"Pages", NULL, {"Page", "Shows"}, pages},
    {"Labels on declarations", NULL, {"Label", "Meaning"}, declaration_labels},
    {"Labels on examples", "Copy gives the whole program, ready to compile.", {"Label", "Meaning"}, example_labels},
};

Page *plan_help(Site *site) {
    PageDraft draft = {site, site->arena, {0}};
    add_search_help(&draft);
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++) {
        add_heading(&draft, 2, "help", topics[i].title, NULL);
        if (topics[i].lead)
            add_block(&draft, (Block){BLOCK_TEXT, .text = topics[i].lead});
        Block table = {BLOCK_TABLE, .columns = topics[i].columns};
        for (const Explanation *row = topics[i].rows; row->meaning; row++)
            ADD_ROW(site->arena, &table.rows, 0, row->term, (Cell){.text = row->meaning});
        add_block(&draft, table);
    }
    Page *page = add_page(site, PAGE_LIST, "help", "Help");
    page->blocks = draft.blocks;
    return page;
}
