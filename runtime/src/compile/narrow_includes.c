/* Includes CUDA's header for each narrow float that a source names, and the operators that go with them. */
#include "narrow_includes.h"

#include "base/lexer.h"
#include "memory/narrow.h"

#include <string.h>

/* Whether the text names the type, or something of its header, and has no struct of its own by that name.
 *
 *   const __half *x     __half2float(x)                               ->  true
 *   struct __half { short bits; };     typedef struct { ... } __half;  ->  false
 */
static bool needs_declaration(const char *text, const char *name) {
    bool named = false;
    GtSpan before = {text, 0};
    for (GtSpan token; (token = gt_next_token(&text)).length; before = token) {
        bool ends_typedef = gt_span_is(before, "}") && *text == ';';
        if (gt_span_is(token, name) && (ends_typedef || gt_span_is(before, "struct")))
            return false;
        named |= strncmp(token.start, name, strlen(name)) == 0;
    }
    return named;
}

void gt_write_narrow_includes(GtText *out, const char *text) {
    bool has_narrow = false;
    for (const GtNarrowFormat *format = gt_narrow_formats; format->name; format++) {
        /* Whoever includes the header may have set its macros first. */
        bool included = strstr(text, format->header);
        bool named = strstr(text, format->name);
        if (named && !included && needs_declaration(text, format->name))
            gt_text_format(out, "#include <%s>\n", format->header);
        has_narrow |= included || named || (format->typedef_name && strstr(text, format->typedef_name));
    }
    if (has_narrow)
        gt_text_add(out, "#include <gantry/details/narrow.cuh>\n");
}
