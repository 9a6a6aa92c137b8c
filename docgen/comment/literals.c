/* Finds the stretches in which a backslash, an at sign or a star is no markup: code, paths and quoted words. */

#include "comment/text.h"

enum { MAX_QUOTED_BYTES = 300 };

static const char *skip_past(const char *at, const char *closer) {
    const char *end = strstr(at, closer);
    return end ? end : at + strlen(at);
}

const char *skip_code(const char *at) {
    if (is_command(at, "code"))
        return skip_past(at, "endcode");
    if (is_command(at, "verbatim"))
        return skip_past(at, "endverbatim");
    if (is_command_sign(at[0]) && is_command_sign(at[1]))
        return at + 2;
    if (*at != '`')
        return at;
    size_t ticks = strspn(at, "`");
    const char *end = ticks >= 3 ? skip_past(at + ticks, "```") : at + ticks + strcspn(at + ticks, "`\n");
    return *end == '`' || ticks >= 3 ? end + strspn(end, "`") : at;
}

/* Whether a backslash in it stands alone before a letter or digit. Those of "C:\\Games" are Doxygen's escapes. With
 * `is_joined`, it must also follow a word, as in "Games\save" but not in "see \c this". */
static bool has_bare_backslash(const char *start, const char *end, bool is_joined) {
    for (const char *at = start; at < end; at++) {
        if (*at != '\\')
            continue;
        if (at[1] == 'f' && at[2] && strchr("$()[]", at[2]))
            return false;
        if (at[1] == '\\')
            at++;
        else if (is_name_char(at[1]) && (!is_joined || (at > start && at[-1] != ' ' && at[-1] != '(')))
            return true;
    }
    return false;
}

/* "*.c", '_' and "@home" are; "*really*" and "#name" are not. */
static bool is_literal_word(const char *start, const char *end) {
    size_t length = (size_t)(end - start);
    if (memchr(start, ' ', length) || memchr(start, '`', length) || memchr(start, '&', length))
        return false;
    if (memchr(start, '\\', length))
        return has_bare_backslash(start, end, false) || (length == 1 && end[1] != end[0] && !is_name_char(end[1]));
    size_t marks = strspn(start, "*_");
    bool is_emphasised = marks > 0 && marks < length && end[-1] == *start && is_name_char(start[marks]);
    bool has_tag = memchr(start, '<', length) && memchr(start, '/', length);
    bool has_sign = memchr(start, '*', length) || marks >= length || (*start == '@' && start[1] != '@');
    return has_sign && !is_emphasised && !has_tag;
}

static const char *skip_quoted(const char *quote) {
    const char *start = quote + 1, *end = start;
    while (*end && *end != '\n' && *end != *quote && end - start < MAX_QUOTED_BYTES)
        end++;
    if (*end != *quote || end == start)
        return quote;
    bool is_path = *start != ' ' && has_bare_backslash(start, end, true);
    return is_path || is_literal_word(start, end) ? end + 1 : quote;
}

/* C:\Games\file.dat, .\build\a.exe, %APPDATA%\page or \\server\dir */
static const char *skip_bare_path(const char *at) {
    const char *slash = at;
    if (g_ascii_isalpha(at[0]) && at[1] == ':')
        slash = at + 2;
    else if (*at == '.')
        slash = at + 1 + (at[1] == '.');
    else if (*at == '%' && *skip_word(at + 1) == '%')
        slash = skip_word(at + 1) + 1;
    else if (starts_with(at, "\\\\") && is_word_char(at[2]))
        slash = skip_word(at + 2);
    if (slash == at || *slash != '\\' || !is_name_char(slash[1]) || is_command(slash, "f"))
        return at;
    const char *end = slash + strcspn(slash, " \t\n,;)|<`");
    /* One command may well follow a full stop or a letter with a colon: "a:\n". */
    bool is_one_letter = skip_word(slash + 1) == slash + 2 && end == slash + 2;
    bool is_lone_word = *at == '.' && skip_word(slash + 1) == end;
    while (strchr(".:!?", end[-1]))
        end--;
    return is_one_letter || is_lone_word ? at : end;
}

const char *skip_literal(const char *at) {
    return *at == '"' || *at == '\'' ? skip_quoted(at) : skip_bare_path(at);
}
