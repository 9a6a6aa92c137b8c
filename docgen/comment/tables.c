/* What Markdown's tables need beyond cmark-gfm: Doxygen's spans, and a report of the cells that it drops. */

#include "comment/reader.h"

static bool is_caret(const DocNode *cell) {
    const DocNode *paragraph = cell->first, *text = paragraph ? paragraph->first : NULL;
    return text && !paragraph->next && !text->next && text->kind == DOC_TEXT && strcmp(text->text, "^") == 0;
}

/* A place in a table's grid. */
typedef struct {
    DocNode *cell;      /* The one that covers it. */
    const DocNode *row; /* In which that cell stands. */
} Slot;

/* The slot whose cell takes over the place of `cell`, and grows if need be; or none. */
static Slot absorb(const DocNode *cell, const DocNode *row, Slot left, Slot above) {
    bool joins_left = cell->span.extra_columns == CELL_JOINS_LEFT;
    if ((joins_left || is_caret(cell)) && left.cell && left.cell == above.cell)
        return left;
    if (joins_left && left.cell && left.row == row && left.cell->span.extra_columns < MAX_SPAN) {
        left.cell->span.extra_columns++;
        return left;
    }
    if (is_caret(cell) && above.cell && above.cell->kind == DOC_CELL && above.cell->span.extra_rows < MAX_SPAN) {
        above.cell->span.extra_rows++;
        return above;
    }
    return (Slot){0};
}

/*     | a || b |      a covers two columns,
 *     | c | d | ^ |   and b two rows.
 */
void table_join_cells(DocNode *table) {
    g_autoptr(GArray) slots = g_array_new(FALSE, TRUE, sizeof(Slot)); /* Of the latest row to reach each column. */
    for (DocNode *row = table->first; row; row = row->next) {
        DocNode *cell = row->first;
        row->first = row->last = NULL;
        Slot left = {0};
        for (guint column = 0; cell; column++) {
            DocNode *next = cell->next;
            g_array_set_size(slots, MAX(slots->len, column + 1));
            left = absorb(cell, row, left, g_array_index(slots, Slot, column));
            if (!left.cell) {
                if (cell->span.extra_columns == CELL_JOINS_LEFT)
                    cell->span.extra_columns = 0;
                left = (Slot){doc_append(row, cell), row};
            }
            g_array_index(slots, Slot, column) = left;
            cell = next;
        }
    }
}

/* Up to the last cell that has anything in it. */
static size_t count_cells(const char *line) {
    const char *at = line + strspn(line, " >");
    size_t cell = 1, count = 0;
    for (at += *at == '|'; *at && *at != '\n'; at++) {
        if (*at == '|')
            cell++;
        else if (*at != ' ')
            count = cell;
    }
    return count;
}

static bool is_delimiter_row(const char *line) {
    size_t length = strspn(line, "-|: >\t");
    return line[length] == '\n' && memchr(line, '|', length) && memchr(line, '-', length);
}

/* A row loses the cells for which the table has no column, mostly because a bar in one of them wasn't escaped. */
void check_table_rows(Reader *reader) {
    const Markdown *markdown = &reader->markdown;
    size_t columns = 0, number = 0, cells_above = 0;
    const char *line = markdown->has_markup && strchr(markdown->text->str, '|') ? markdown->text->str : "";
    for (; *line; line = next_line(line), number++) {
        size_t cells = count_cells(line);
        if (cells == 0)
            columns = 0;
        else if (columns == 0 && cells_above > 0 && cells_above <= cells && is_delimiter_row(line))
            columns = cells;
        else if (columns > 0 && cells > columns)
            reader_flaw(reader, FLAW_SYNTAX,
                        number < markdown->origins->len ? g_array_index(markdown->origins, Location, number)
                                                        : reader_location(reader),
                        "this row has %zu cells, and its table shows only %zu; write a bar in a cell as \\|", cells,
                        columns);
        cells_above = cells;
    }
}
