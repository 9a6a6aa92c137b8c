/* An example may follow another in a batch if it has all of the other's headers, so that it sees none that it lacks:
 *
 *   <scan.h>, and then <scan.h> <policy.h>      yes
 *   <scan.h>, and then <sort.h>                 only if sort.h includes scan.h
 *
 * A header that leans on an earlier one would hide its fault if the order changed. So the order may change only among
 * headers that are installed in the system, or with which some example starts. */

#include "inclusion.h"

#include "digest.h"
#include "target.h"
#include "workers.h"

#include <stdlib.h>
#include <string.h>

static const char *family_of(const Runner *runner, const Program *program) {
    const char *steps = "compile and link";
    /* With an error in it, even one that doesn't count, a source gets only through the compiler's first steps. */
    if (program->goal == GOAL_CHECK)
        steps = strstr(program->parts.body, OMITTED_NAME) ? "parse" : "compile";
    return DIGEST(runner_toolchain(runner, program)->key, steps, program->parts.prologue, program->parts.shared);
}

static bool starts_with(Words whole, Words start) {
    for (size_t i = 0; i < start.count; i++)
        if (i == whole.count || strcmp(whole.items[i], start.items[i]) != 0)
            return false;
    return true;
}

/* Both are sorted. */
static bool has_all(Words whole, Words part) {
    size_t found = 0;
    for (size_t i = 0; i < whole.count && found < part.count; i++) {
        int order = strcmp(whole.items[i], part.items[found]);
        if (order > 0)
            return false;
        found += order == 0;
    }
    return found == part.count;
}

bool inclusion_may_follow(const Inclusion *earlier, const Inclusion *later) {
    if (earlier == later)
        return true;
    if (strcmp(earlier->family, later->family) != 0)
        return false;
    return starts_with(later->headers, earlier->headers) ||
           (later->is_order_free && has_all(later->sorted, earlier->sorted));
}

static int fewest_headers_first(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    Words first = a->inclusion->headers, second = b->inclusion->headers;
    int order = strcmp(a->inclusion->family, b->inclusion->family);
    if (order == 0)
        order = (first.count > second.count) - (first.count < second.count);
    if (order == 0)
        order = strcmp(a->program->parts.includes, b->program->parts.includes);
    return order ? order : (a->program > b->program) - (a->program < b->program);
}

/* ---- Asking the compiler ---- */

/*   #include <thrust/scan.h>, among /usr/local/cuda/include/thrust/scan.h and others  ->  true */
static bool is_installed(const char *include, Words headers) {
    const char *name = strchr(include, '<');
    const char *ending = name ? pool_format("/%.*s", (int)strcspn(name + 1, ">"), name + 1) : NULL;
    bool is_found = false;
    for (size_t i = 0; ending && i < headers.count; i++) {
        size_t length = strlen(headers.items[i]);
        if (length < strlen(ending) || strcmp(headers.items[i] + length - strlen(ending), ending) != 0)
            continue;
        if (strncmp(headers.items[i], "/usr/", strlen("/usr/")) != 0)
            return false;
        is_found = true;
    }
    return is_found;
}

static bool starts_an_example(const Plan *plan, const char *include) {
    for (size_t i = 0; i < plan->count; i++)
        if (plan->programs[i].lead && strcmp(plan->programs[i].lead, include) == 0)
            return true;
    return false;
}

static void take_headers(const Runner *runner, Inclusion *inclusion, Words headers) {
    Words includes = inclusion->headers;
    inclusion->is_order_free = true;
    for (size_t i = 0; i < includes.count; i++)
        inclusion->is_order_free &=
            is_installed(includes.items[i], headers) || starts_an_example(runner->plan, includes.items[i]);
    inclusion->headers = headers;
    words_add_all(&inclusion->sorted, headers.items);
    words_sort(inclusion->sorted);
}

static void search(size_t index, void *context) {
    target_find_headers(&((const Target *)context)[index]);
}

static void ask_compiler(const Runner *runner, const Candidate *candidates, size_t count) {
    Target *searches = pool_alloc(count * sizeof *searches);
    Inclusion **asked = pool_alloc(count * sizeof(Inclusion *));
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && candidates[i].inclusion == candidates[i - 1].inclusion)
            continue;
        const Program *program = candidates[i].program;
        const char *source = pool_format("%s%s", program->parts.prologue, program->parts.includes);
        const char *identity = DIGEST("headers", candidates[i].inclusion->family, source);
        asked[distinct] = (Inclusion *)candidates[i].inclusion;
        searches[distinct++] = target_new(runner, runner_toolchain(runner, program), TARGET_OBJECT, identity, source);
    }
    workers_run(distinct, runner->jobs, search, NULL, searches);
    for (size_t i = 0; i < distinct; i++) {
        Words headers = target_headers(&searches[i]);
        if (headers.count)
            take_headers(runner, asked[i], headers);
        else
            asked[i]->family = searches[i].folder; /* One is missing, and would stop the whole batch. */
    }
}

/* The includes as they are written stand for the headers at first. The compiler is asked only if that leaves two
 * examples of a family apart. */
void inclusion_find(const Runner *runner, Candidate *candidates, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Inclusion *inclusion = pool_alloc(sizeof *inclusion);
        inclusion->family = family_of(runner, candidates[i].program);
        inclusion->headers = words_from_lines(candidates[i].program->parts.includes);
        candidates[i].inclusion = inclusion;
    }
    qsort(candidates, count, sizeof *candidates, fewest_headers_first);
    bool spelling_suffices = true;
    for (size_t i = 1; i < count; i++) {
        const Inclusion *earlier = candidates[i - 1].inclusion, *later = candidates[i].inclusion;
        if (!inclusion_may_follow(earlier, later))
            spelling_suffices &= strcmp(earlier->family, later->family) != 0;
        else if (earlier->headers.count == later->headers.count)
            candidates[i].inclusion = earlier;
    }
    if (spelling_suffices)
        return;
    ask_compiler(runner, candidates, count);
    qsort(candidates, count, sizeof *candidates, fewest_headers_first);
}
