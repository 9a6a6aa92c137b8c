/* Names the specifiers and qualifiers. */
#include "model/type.h"

const char *const specifier_names[] = {
    "static", "extern",  "inline",       "constexpr", "consteval", "constinit", "virtual", "explicit",
    "friend", "mutable", "thread_local", "nodiscard", "noreturn",  "scoped",    "typedef", NULL,
};

const char *const qualifier_names[] = {
    "const", "volatile", "&", "&&", "noexcept", "override", "final", "pure", "deleted", "defaulted", NULL,
};
