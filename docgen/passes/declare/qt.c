/* Lists a Qt class's signals, slots and properties as such, and hides what Q_OBJECT declares for Qt's own use. */

#include "lex/extensions.h"
#include "passes/declare/declarer.h"

/* How far a class's body has been read, and the section that its last label opened. */
typedef struct {
    uint32_t at;
    const char *section;
} LabelCursor;

/* Labels stand between the members, and a nested class has its own. */
static const char *section_of(LabelCursor *cursor, const Placement *member) {
    const Lexed *lexed = member->header->lexed;
    for (; cursor->at < member->first; cursor->at++) {
        bool is_access = lexed_is(lexed, cursor->at, "public") || lexed_is(lexed, cursor->at, "protected") ||
                         lexed_is(lexed, cursor->at, "private");
        if (is_access || qt_section_at(lexed, cursor->at))
            cursor->section = qt_section_at(lexed, cursor->at);
    }
    cursor->at = MAX(cursor->at, member->end);
    if (lexed_is(lexed, member->first, "Q_SIGNAL"))
        return "Signals";
    return lexed_is(lexed, member->first, "Q_SLOT") ? "Slots" : cursor->section;
}

static void assign_in_header(Declarer *declarer, const PlacementList *placements) {
    g_autoptr(GHashTable) cursors = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < placements->count; i++) {
        Placement *member = placements->items[i];
        const Lexed *lexed = member->header->lexed;
        if (!member->symbol || !member->outer || member->outer->header != member->header)
            continue;
        LabelCursor *cursor = g_hash_table_lookup(cursors, member->outer);
        if (!cursor) {
            cursor = ARENA_NEW(declarer->scratch, LabelCursor);
            cursor->at = member->outer->body;
            g_hash_table_insert(cursors, (gpointer)member->outer, cursor);
        }
        const char *section = section_of(cursor, member);
        if (member->record->flags & RECORD_PROPERTY)
            member->symbol->section = "Properties";
        else if (member->symbol->kind == KIND_METHOD && section)
            member->symbol->section = section;
        member->symbol->hidden |=
            lexed_is(lexed, member->name, "Q_OBJECT") || lexed_is(lexed, member->name, "Q_GADGET");
    }
}

void qt_sections_assign(Declarer *declarer) {
    for (size_t i = 0; i < declarer->parsed->headers.count; i++)
        if (qt_may_be_used(declarer->parsed->headers.items[i]->lexed))
            assign_in_header(declarer, &declarer->placements[i]);
}
