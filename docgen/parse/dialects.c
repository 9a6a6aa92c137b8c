/* Defines the macros that headers expect of a tool other than clang: nvcc's own, and the keywords that Qt adds. */

#include "lex/extensions.h"
#include "parse/project.h"

static void define_all(Project *project, Unit *unit, const char *const *definitions) {
    for (; *definitions; definitions++)
        LIST_PUSH(project->arena, unit->arguments, arena_printf(project->arena, "-D%s", *definitions));
}

/* ---- nvcc ---- */

/* Whether a test of __NVCC__ leads straight to an #error, and makes no allowance for clang. */
static bool requires_nvcc(const Lexed *lexed) {
    for (uint32_t i = 1; i < lexed->branch_count; i++) {
        const Branch *branch = &lexed->branches[i];
        if (!lexed_is(lexed, branch->opener.end + 1, "error"))
            continue;
        Directive test = lexed->branches[branch->leader].opener;
        bool names_nvcc = false;
        bool names_clang = false;
        for (uint32_t at = test.first; at < test.end; at++) {
            names_nvcc |= lexed_is(lexed, at, "__NVCC__");
            names_clang |= lexed_is(lexed, at, "__clang__");
        }
        bool refuses_others = branch->opener.kind == DIRECTIVE_ELSE || lexed_is(lexed, test.first + 1, "ifndef") ||
                              lexed_is(lexed, test.first + 2, "!");
        bool is_first_or_next = i <= branch->leader + 1;
        if (names_nvcc && !names_clang && refuses_others && is_first_or_next)
            return true;
    }
    return false;
}

/* clang's CUDA has what nvcc's --extended-lambda and --expt-relaxed-constexpr turn on. __NVCC__ itself steers libraries
 * to nvcc's own extensions, so it is left out unless a header will have nothing else. */
static void define_nvcc_macros(Project *project, Unit *unit, bool has_toolkit) {
    static const char *const features[] = {"__CUDACC_VER_BUILD__=0", "__CUDACC_EXTENDED_LAMBDA__",
                                           "__CUDACC_RELAXED_CONSTEXPR__", NULL};
    static const char *const toolkit_version[] = {"__CUDACC_VER_MAJOR__=(CUDA_VERSION/1000)",
                                                  "__CUDACC_VER_MINOR__=(CUDA_VERSION/10%100)", NULL};
    static const char *const recent_version[] = {"__CUDACC_VER_MAJOR__=13", "__CUDACC_VER_MINOR__=0", NULL};
    define_all(project, unit, features);
    define_all(project, unit, has_toolkit ? toolkit_version : recent_version);
    bool is_required = false;
    for (size_t i = 0; i < unit->headers.count && !is_required; i++)
        is_required = requires_nvcc(unit->headers.items[i]->lexed);
    if (is_required)
        define_all(project, unit, (const char *const[]){"__NVCC__", NULL});
}

/* ---- Qt ---- */

/* Qt's headers, where they are found, define all these again. Its lower-case keywords are optional, and a project that
 * does without them may use the words as names. */
static void define_qt_macros(Project *project, Unit *unit) {
    // clang-format off
    static const char *const macros[] = {
        "Q_OBJECT=private:", "Q_GADGET=private:", "Q_SIGNALS=public", "Q_SLOTS=", "Q_SIGNAL=", "Q_SLOT=",
        "Q_INVOKABLE=", "Q_SCRIPTABLE=", "Q_NAMESPACE=", "QT_BEGIN_NAMESPACE=", "QT_END_NAMESPACE=", "Q_DECL_EXPORT=",
        "Q_DECL_IMPORT=", "Q_DECL_OVERRIDE=override", "Q_DECL_NOEXCEPT=noexcept", "Q_DECL_CONSTEXPR=constexpr",
        "Q_PROPERTY(...)=", "Q_ENUM(...)=", "Q_ENUMS(...)=", "Q_ENUM_NS(...)=", "Q_FLAG(...)=", "Q_FLAGS(...)=",
        "Q_INTERFACES(...)=", "Q_CLASSINFO(...)=", "Q_REVISION(...)=", "Q_DISABLE_COPY(...)=",
        "Q_DISABLE_COPY_MOVE(...)=", "Q_DECLARE_PRIVATE(...)=", "Q_DECLARE_METATYPE(...)=", "Q_PRIVATE_SLOT(...)=",
        "Q_DECLARE_INTERFACE(...)=", "Q_DECLARE_OPERATORS_FOR_FLAGS(...)=", "Q_DECLARE_FLAGS(name,type)=using name=type;",
        "QML_ELEMENT=", NULL,
    };
    // clang-format on
    bool uses_qt = false;
    bool uses_keywords = false;
    for (size_t i = 0; i < unit->headers.count; i++) {
        const Lexed *lexed = unit->headers.items[i]->lexed;
        if (!qt_may_be_used(lexed))
            continue;
        uses_qt = true;
        for (uint32_t at = 0; at < lexed->token_count && !uses_keywords; at++)
            uses_keywords =
                qt_section_at(lexed, at) && !lexed_is(lexed, at, "Q_SIGNALS") && !lexed_is(lexed, at, "Q_SLOTS");
    }
    if (uses_qt)
        define_all(project, unit, macros);
    if (uses_keywords)
        define_all(project, unit, (const char *const[]){"signals=public", "slots=", NULL});
}

void dialects_define(Project *project, Unit *unit, bool has_toolkit) {
    if (unit->language == LANGUAGE_CUDA)
        define_nvcc_macros(project, unit, has_toolkit);
    if (unit->language != LANGUAGE_C)
        define_qt_macros(project, unit);
}
