/* Finds the stretches of each header that clang's records leave uncovered, and has each skimmed in its scope. */

#include "parse/skim.h"

/* Each token has an owner: the record of the scope in which it stands loose, NO_RECORD for the file, or this. */
#define COVERED (NO_RECORD - 1)

enum { MOST_INCLUSIONS = 16 };

typedef struct {
    uint32_t *owners;
    GArray *outers; /* Of SkimScope: the classes and namespaces within which the header was included, if any. */
} Coverage;

static void cover(uint32_t *owners, uint32_t first, uint32_t end, uint32_t owner) {
    for (uint32_t i = first; i < end; i++)
        owners[i] = owner;
}

static void note_outer(GArray *outers, uint32_t scope) {
    if (outers->len == 0 ||
        (g_array_index(outers, SkimScope, outers->len - 1).record != scope && outers->len < MOST_INCLUSIONS))
        g_array_append_vals(outers, &(SkimScope){.record = scope}, 1);
}

static void cover_record(Coverage *coverage, const Records *records, uint32_t index) {
    const Record *record = records_at(records, index);
    uint32_t parent = record->parent;
    if (parent != NO_RECORD && records_at(records, parent)->header != record->header) {
        note_outer(coverage->outers, parent);
        parent = NO_RECORD;
    }
    if (record->flags & RECORD_HAS_BODY) {
        cover(coverage->owners, record->first, record->end, COVERED);
        cover(coverage->owners, record->body, record->close, index);
        return;
    }
    /* A typedef runs over the body of its struct, whose own gaps must stay open. */
    for (uint32_t i = record->first; i < record->end; i++)
        if (coverage->owners[i] == parent)
            coverage->owners[i] = COVERED;
}

static void skim_header(Session *session, const Header *header, const Coverage *coverage, SkimScope *scopes) {
    const uint32_t *owners = coverage->owners;
    uint32_t count = header->lexed->token_count;
    if (coverage->outers->len == 0)
        note_outer(coverage->outers, NO_RECORD);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && owners[end] == owners[first])
            end++;
        if (owners[first] < COVERED)
            skim(session, header, first, end, &scopes[owners[first]]);
        for (guint i = 0; owners[first] == NO_RECORD && i < coverage->outers->len; i++)
            skim(session, header, first, end, &g_array_index(coverage->outers, SkimScope, i));
    }
}

void skim_gaps(Session *session) {
    const HeaderList *headers = &session->unit->headers;
    g_autoptr(Arena) scratch = arena_new();
    Coverage *coverages = arena_alloc(scratch, session->project->headers.count * sizeof(Coverage));
    for (size_t i = 0; i < headers->count; i++) {
        const Header *header = headers->items[i];
        coverages[header->index] = (Coverage){arena_alloc(scratch, header->lexed->token_count * sizeof(uint32_t)),
                                              g_array_new(FALSE, FALSE, sizeof(SkimScope))};
        cover(coverages[header->index].owners, 0, header->lexed->token_count, NO_RECORD);
    }
    uint32_t count = session->records->declarations->len;
    SkimScope *scopes = arena_alloc(scratch, count * sizeof(SkimScope));
    for (uint32_t i = 0; i < count; i++) {
        const Record *record = records_at(session->records, i);
        cover_record(&coverages[record->header], session->records, i);
        scopes[i] = (SkimScope){i, record->kind == RECORD_CLASS ? RECORD_PRIVATE : 0};
    }
    for (size_t i = 0; i < headers->count; i++) {
        const Header *header = headers->items[i];
        skim_header(session, header, &coverages[header->index], scopes);

        g_array_unref(coverages[header->index].outers);
    }
}
