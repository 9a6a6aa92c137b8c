/* The table of built-in conventions. */
#include "model/conventions.h"

#include <string.h>

enum { MOST_BUILT_IN = 20, LONGEST_NAME = 255 };

static const char *const built_in[CONVENTION_COUNT][MOST_BUILT_IN] = {
    [CONVENTION_DETAIL_NAMESPACE] = {"detail", "details", "internal", "impl"},
    [CONVENTION_DEPRECATION_MACRO] = {"*DEPRECATED*", "!*SUPPRESS*", "!*NO_DEPR*", "!*DISABLE*", "!*IGNORE*"},
    [CONVENTION_STATEMENT_MACRO] = {"*BEGIN*", "*_END*", "*END_*", "*PUSH*", "*_POP*", "*ASSERT*", "*DIAG*", "Q_OBJECT",
                                    "Q_GADGET", "Q_PROPERTY", "Q_ENUM*", "Q_FLAG*", "Q_DECLARE_*", "Q_DISABLE_*",
                                    "Q_INTERFACES", "Q_CLASSINFO", "QML_*"},
    [CONVENTION_CONSTRAINT_MACRO] = {"*TEMPLATE*", "*REQUIRES*"},
    [CONVENTION_PRIVATE_CONDITION] = {"*INTERNAL*", "*IMPLEMENTATION*", "*PRIVATE*"},
    [CONVENTION_DOCUMENTATION_MACRO] = {"*DOX*", "*Dox*", "*dox*"},
    [CONVENTION_FUNCTION_WRAPPER] = {"*function*"},
};

static bool any_matches(const char *const *patterns, size_t count, const char *name, bool exceptions) {
    for (size_t i = 0; i < count && patterns[i]; i++) {
        bool is_exception = patterns[i][0] == '!';
        if (is_exception == exceptions && g_pattern_match_simple(patterns[i] + is_exception, name))
            return true;
    }
    return false;
}

static bool is_listed(const Conventions *conventions, Convention convention, const char *name, bool exceptions) {
    const StringList *added = conventions ? &conventions->added[convention] : &(StringList){0};
    return any_matches(built_in[convention], MOST_BUILT_IN, name, exceptions) ||
           any_matches(added->items, added->count, name, exceptions);
}

bool convention_holds(const Conventions *conventions, Convention convention, const char *name, size_t length) {
    char copy[LONGEST_NAME + 1] = "";
    memcpy(copy, name, MIN(length, LONGEST_NAME));
    return is_listed(conventions, convention, copy, false) && !is_listed(conventions, convention, copy, true);
}
