/* Walks clang's tree, and makes a record of each declaration in the unit's headers. */

#include "parse/place.h"

#include <string.h>

static const struct {
    enum CXCursorKind cursor;
    RecordKind record;
} kinds[] = {
    {CXCursor_FunctionDecl, RECORD_FUNCTION},
    {CXCursor_CXXMethod, RECORD_FUNCTION},
    {CXCursor_Constructor, RECORD_FUNCTION},
    {CXCursor_Destructor, RECORD_FUNCTION},
    {CXCursor_ConversionFunction, RECORD_FUNCTION},
    {CXCursor_FieldDecl, RECORD_VARIABLE},
    {CXCursor_VarDecl, RECORD_VARIABLE},
    {CXCursor_EnumConstantDecl, RECORD_ENUMERATOR},
    {CXCursor_TypedefDecl, RECORD_ALIAS},
    {CXCursor_TypeAliasDecl, RECORD_ALIAS},
    {CXCursor_TypeAliasTemplateDecl, RECORD_ALIAS},
    {CXCursor_Namespace, RECORD_NAMESPACE},
    {CXCursor_ClassDecl, RECORD_CLASS},
    {CXCursor_StructDecl, RECORD_STRUCT},
    {CXCursor_UnionDecl, RECORD_UNION},
    {CXCursor_EnumDecl, RECORD_ENUM},
    {CXCursor_ConceptDecl, RECORD_CONCEPT},
};

typedef struct {
    Session *session;
    GHashTable *entities; /* A canonical CXCursor -> its first record. */
    uint32_t parent;
    bool is_friend;
    uint32_t *previous; /* the last record made in this scope */
} Walk;

/* What a declaration's children say of it. */
typedef struct {
    uint16_t spaces;
    GString *parameters;
    CXCursor named;
} Details;

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data);

static bool find_kind(CXCursor cursor, Record *record) {
    enum CXCursorKind templated = clang.getTemplateCursorKind(cursor);
    enum CXCursorKind kind = templated == CXCursor_NoDeclFound ? cursor.kind : templated;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (kinds[i].cursor == kind) {
            record->kind = (uint16_t)kinds[i].record;
            return true;
        }
    }
    return false;
}

static enum CXChildVisitResult note_detail(CXCursor cursor, G_GNUC_UNUSED CXCursor parent, CXClientData data) {
    Details *details = data;
    if (cursor.kind == CXCursor_ParmDecl) {
        g_autofree char *name = libclang_take_string(clang.getCursorSpelling(cursor));
        g_string_append_c(g_string_append(details->parameters, name), ',');
    } else if (cursor.kind == CXCursor_TypeAliasDecl) {
        details->named = cursor;
    }
    details->spaces |= cursor.kind == CXCursor_CUDAHostAttr     ? RECORD_HOST
                       : cursor.kind == CXCursor_CUDADeviceAttr ? RECORD_DEVICE
                       : cursor.kind == CXCursor_CUDAGlobalAttr ? RECORD_KERNEL
                                                                : 0;
    return CXChildVisit_Continue;
}

static bool names_defined_type(CXCursor cursor) {
    CXType type = clang.getCanonicalType(clang.getTypedefDeclUnderlyingType(cursor));
    if (type.kind == CXType_Pointer)
        type = clang.getPointeeType(type);
    return !clang.Cursor_isNull(clang.getCursorDefinition(clang.getTypeDeclaration(type)));
}

static uint16_t flags_of(CXCursor cursor, RecordKind kind) {
    enum CX_CXXAccessSpecifier access = clang.getCXXAccessSpecifier(cursor);
    uint16_t flags = access == CX_CXXPrivate ? RECORD_PRIVATE : access == CX_CXXProtected ? RECORD_PROTECTED : 0;
    if (kind == RECORD_NAMESPACE || (kind <= RECORD_ENUM && clang.isCursorDefinition(cursor)))
        flags |= RECORD_HAS_BODY;
    if (kind == RECORD_NAMESPACE ? clang.Cursor_isInlineNamespace(cursor)
                                 : kind == RECORD_ENUM && !clang.EnumDecl_isScoped(cursor))
        flags |= RECORD_TRANSPARENT;
    if (kind == RECORD_FUNCTION ? clang.CXXMethod_isStatic(cursor)
                                : cursor.kind == CXCursor_VarDecl && access != CX_CXXInvalidAccessSpecifier)
        flags |= RECORD_STATIC;
    if (kind == RECORD_FUNCTION && clang.CXXMethod_isVirtual(cursor))
        flags |= RECORD_VIRTUAL;
    if (cursor.kind == CXCursor_TypedefDecl && names_defined_type(cursor))
        flags |= RECORD_NAMES_DEFINED;
    return flags;
}

static StringRef deprecation(Records *records, CXCursor cursor) {
    int is_deprecated = 0;
    CXString message;
    clang.getCursorPlatformAvailability(cursor, &is_deprecated, &message, NULL, NULL, NULL, 0);
    g_autofree char *reason = libclang_take_string(message);
    return is_deprecated ? records_add_string(records, reason) : 0;
}

/* In a template, clang has no value for an enumerator that depends on a parameter, and gives 0. */
static StringRef enumerator_value(Records *records, CXCursor cursor) {
    CXCursor scope = clang.getCursorSemanticParent(cursor);
    enum CXTypeKind type = clang.getCanonicalType(clang.getEnumDeclIntegerType(scope)).kind;
    for (; clang.isDeclaration(scope.kind); scope = clang.getCursorSemanticParent(scope))
        if (clang.getTemplateCursorKind(scope) != CXCursor_NoDeclFound)
            return 0;
    g_autofree char *text = type >= CXType_Bool && type <= CXType_UInt128
                                ? g_strdup_printf("%llu", clang.getEnumConstantDeclUnsignedValue(cursor))
                                : g_strdup_printf("%lld", clang.getEnumConstantDeclValue(cursor));
    return records_add_string(records, text);
}

static uint32_t entity_of(const Walk *walk, CXCursor cursor) {
    CXCursor canonical = clang.getCanonicalCursor(cursor);
    gpointer first = NULL;
    if (g_hash_table_lookup_extended(walk->entities, &canonical, NULL, &first))
        return GPOINTER_TO_UINT(first);
    uint32_t next = walk->session->records->declarations->len;
    g_hash_table_insert(walk->entities, g_memdup2(&canonical, sizeof canonical), GUINT_TO_POINTER(next));
    return next;
}

/* clang's guesses at what it rejects are worse than the skimmer's, which can't see into macros, though. */
static bool is_trustworthy(CXCursor cursor, const Record *record) {
    return !clang.isInvalidDeclaration(cursor) || record->printed || (record->flags & RECORD_HAS_BODY);
}

static bool is_deduction_guide(CXCursor cursor) {
    g_autofree char *spelling = libclang_take_string(clang.getCursorSpelling(cursor));
    return spelling[0] == '<';
}

/* A declaration whose `;` or body comes from a macro seems to run on into the next. */
static void stop_short_of(const Records *records, uint32_t index, const Record *next) {
    Record *record = index == NO_RECORD ? NULL : records_at(records, index);
    if (record && record->kind > RECORD_ENUM && record->header == next->header && record->name_token < next->first)
        record->end = MIN(record->end, next->first);
}

static void record_declaration(const Walk *walk, const Header *header, CXCursor cursor) {
    Records *records = walk->session->records;
    Record record = {.parent = walk->parent};
    if (!find_kind(cursor, &record) || (walk->is_friend && record.kind != RECORD_FUNCTION))
        return;
    if (cursor.kind == CXCursor_FunctionTemplate && is_deduction_guide(cursor))
        return;
    g_autoptr(GString) parameters = g_string_new(NULL);
    Details details = {.parameters = parameters, .named = cursor};
    if (record.kind == RECORD_FUNCTION || record.kind == RECORD_ALIAS)
        clang.visitChildren(cursor, note_detail, &details);
    record.flags = walk->is_friend ? RECORD_FRIEND : flags_of(cursor, record.kind);
    record.flags |= details.spaces;
    if (!place_record(walk->session, header, cursor, details.named, &record) || !is_trustworthy(cursor, &record))
        return;
    record.parameters = parameters->len ? records_add_string(records, parameters->str) : 0;
    record.deprecated = deprecation(records, details.named);
    record.value = record.kind == RECORD_ENUMERATOR ? enumerator_value(records, cursor) : 0;
    record.entity = entity_of(walk, cursor);
    stop_short_of(records, *walk->previous, &record);
    *walk->previous = records_add(records, record);
    Walk inner = {walk->session, walk->entities, *walk->previous, false, &(uint32_t){NO_RECORD}};
    if (record.flags & RECORD_HAS_BODY)
        clang.visitChildren(cursor, visit, &inner);
}

static void note_macro(Session *session, CXCursor cursor) {
    char *name = libclang_take_string(clang.getCursorSpelling(cursor));
    g_hash_table_insert(session->definitions, name, g_memdup2(&cursor, sizeof cursor));
}

static enum CXChildVisitResult visit(CXCursor cursor, G_GNUC_UNUSED CXCursor parent, CXClientData data) {
    const Walk *walk = data;
    if (cursor.kind == CXCursor_MacroDefinition)
        note_macro(walk->session, cursor);
    if (cursor.kind == CXCursor_LinkageSpec)
        return CXChildVisit_Recurse;
    if (!clang.isDeclaration(cursor.kind))
        return CXChildVisit_Continue;
    CXFile file = NULL;
    clang.getExpansionLocation(clang.getCursorLocation(cursor), &file, NULL, NULL, NULL);
    const Header *header = session_header(walk->session, file);
    if (cursor.kind == CXCursor_FriendDecl)
        clang.visitChildren(cursor, visit, &(Walk){walk->session, walk->entities, walk->parent, true, walk->previous});
    else if (header && header->unit == walk->session->unit)
        record_declaration(walk, header, cursor);
    return CXChildVisit_Continue;
}

static guint hash_cursor(gconstpointer cursor) {
    return clang.hashCursor(*(const CXCursor *)cursor);
}

static gboolean equal_cursors(gconstpointer a, gconstpointer b) {
    return clang.equalCursors(*(const CXCursor *)a, *(const CXCursor *)b) != 0;
}

void walk_declarations(Session *session) {
    g_autoptr(GHashTable) entities = g_hash_table_new_full(hash_cursor, equal_cursors, g_free, NULL);
    clang.visitChildren(clang.getTranslationUnitCursor(session->parsed), visit,
                        &(Walk){session, entities, NO_RECORD, false, &(uint32_t){NO_RECORD}});
}
