/* Finds missing comments by Doxygen's rules. `gantrydoc check` asks for more, which would fail a project that passes
 * WARN_AS_ERROR today. */
#include "cli/doxygen/doxygen.h"
#include "model/coverage.h"
#include "model/doc.h"

#include <string.h>

static bool has_comment(const Symbol *symbol) {
    return symbol && (symbol->comments.count > 0 || coverage_is_documented(symbol));
}

/* A bare @file gives the file no text, but counts as its comment. */
static bool opens_with_file_command(const SourceFile *file) {
    const RawComment *first = file->comments.count > 0 ? file->comments.items[0] : NULL;
    return first && (g_strstr_len(first->text, (gssize)first->length, "@file") ||
                     g_strstr_len(first->text, (gssize)first->length, "\\file"));
}

/* Doxygen asks nothing of the members of a file or namespace that has no comment itself. */
static bool has_documented_container(const Symbol *symbol) {
    if (symbol->groups.count > 0)
        return true;
    if (symbol->scope)
        return has_comment(symbol->scope);
    return has_comment(symbol->location.file->symbol) || opens_with_file_command(symbol->location.file);
}

static bool is_same_place(Location first, Location second) {
    return first.file == second.file && first.line == second.line && first.column == second.column;
}

static bool needs_comment(const Symbol *symbol, const Doxyfile *doxyfile) {
    if (symbol->kind == KIND_ENUMERATOR)
        return doxyfile_is_on(doxyfile, "WARN_IF_UNDOC_ENUM_VAL") && has_comment(symbol->parent);
    if (!doxyfile_is_on(doxyfile, "WARN_IF_UNDOCUMENTED"))
        return false;
    /* What a macro declares has no place for a comment, and Doxygen doesn't see it. */
    bool is_from_macro = symbol->scope && is_same_place(symbol->scope->location, symbol->location);
    /* Nor does it see most of what is under an #if. */
    if (is_from_macro || symbol->condition || (symbol->kind == KIND_CONSTRUCTOR && symbol->params.count == 0))
        return false;
    if (symbol_is_record(symbol) && !symbol->is_opaque)
        return !doxyfile_is_on(doxyfile, "HIDE_UNDOC_CLASSES");
    bool is_local = (symbol->specifiers & SPECIFIER_STATIC) && !(symbol->scope && symbol_is_record(symbol->scope));
    if (is_local && !doxyfile_is_on(doxyfile, "EXTRACT_STATIC"))
        return false;
    return !doxyfile_is_on(doxyfile, "HIDE_UNDOC_MEMBERS") && has_documented_container(symbol);
}

static bool returns_value(const Symbol *function) {
    const Type *result = &function->result;
    bool is_void = result->text && result->pointers == 0 && strstr(result->text, "void");
    bool is_conversion = g_str_has_prefix(function->name, "operator ");
    bool has_result = function->kind == KIND_FUNCTION || (function->kind == KIND_METHOD && !is_conversion);
    return has_result && result->text && !is_void;
}

/* A comment that stands beside a parameter asks for none beside the others. */
static bool has_param_command(const Symbol *symbol) {
    size_t beside = 0;
    for (size_t i = 0; i < symbol->comments.count; i++)
        beside += symbol->comments.items[i]->param != NULL;
    return symbol->doc->params.count > beside;
}

static void check_parameters(Model *model, const Symbol *symbol, const Doxyfile *doxyfile) {
    const Doc *doc = symbol->doc;
    bool wants_all = doxyfile_is_on(doxyfile, "WARN_NO_PARAMDOC") && !doxyfile_is_on(doxyfile, "EXTRACT_ALL");
    bool wants_params = has_param_command(symbol) ? doxyfile_is_on(doxyfile, "WARN_IF_INCOMPLETE_DOC") : wants_all;
    for (size_t i = 0; wants_params && i < symbol->params.count; i++) {
        const char *name = symbol->params.items[i].name;
        if (*name && strcmp(name, "...") != 0 && !doc_find_entry(&doc->params, name))
            model_warn(model, symbol->location, "undocumented-param", "the parameter '%s' of '%s' is not described",
                       name, symbol->name);
    }
    if (wants_all && returns_value(symbol) && !doc->returns && doc->return_values.count == 0)
        model_warn(model, symbol->location, "undocumented-result", "the result of '%s' is not described",
                   symbol->qualified_name);
}

static bool is_private(const Symbol *symbol) {
    return symbol->access == ACCESS_PRIVATE || (symbol->scope && is_private(symbol->scope));
}

void doxygen_find_gaps(Model *model, const Doxyfile *doxyfile) {
    bool extracts_all = doxyfile_is_on(doxyfile, "EXTRACT_ALL");
    bool extracts_private = doxyfile_is_on(doxyfile, "EXTRACT_PRIVATE");
    for (size_t i = 0; i < model->symbols.count; i++) {
        const Symbol *symbol = model->symbols.items[i];
        if ((is_private(symbol) && !extracts_private) || symbol->original || !coverage_counts(symbol))
            continue;
        if (!has_comment(symbol) && !extracts_all && needs_comment(symbol, doxyfile))
            model_warn(model, symbol->location, "undocumented", "the %s '%s' has no comment",
                       symbol_kind_name(symbol->kind), symbol->qualified_name);
        bool has_own_comment = symbol->doc && !symbol->doc->copied_from;
        bool is_shown = extracts_all || has_documented_container(symbol);
        if (has_own_comment && is_shown && (symbol_is_function(symbol) || symbol->kind == KIND_MACRO))
            check_parameters(model, symbol, doxyfile);
    }
}
