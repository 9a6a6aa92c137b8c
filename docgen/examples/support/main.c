/* The runner of an exported project, which CMake and CTest call:
 *
 *     gantrydoc_runner OPTION... build         compiles every example
 *     gantrydoc_runner OPTION... run [ID]      runs one example and keeps its result, or runs all and reports
 *     gantrydoc_runner --work=DIR sources      writes each example's program into DIR/sources, to debug or time it
 *     gantrydoc_runner --work=DIR report       gathers the results so far into DIR/report.json */

#include "runner/digest.h"
#include "runner/disk.h"
#include "runner/judge.h"
#include "runner/outcome.h"
#include "runner/runner.h"
#include "runner/summary.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern const Plan exported_plan;

enum { EXIT_TROUBLE = 2 };

typedef struct {
    const char *root, *work;
    const char *id; /* Of the one example to take, or NULL. */
    const char *compilers[PROGRAM_LANGUAGES];
    Words compile_flags, link_flags;
    int jobs;
    bool require_gpu;
    const char *nvcc;
    Words toolkit_folders;
} RunnerOptions;

static int trouble(const char *message) {
    fprintf(stderr, "gantrydoc: error: %s\n", message);
    return EXIT_TROUBLE;
}

static bool read_options(RunnerOptions *options, int count, char **arguments) {
    static const struct option known[] = {
        {"c-compiler", required_argument, NULL, PROGRAM_C},
        {"cxx-compiler", required_argument, NULL, PROGRAM_CXX},
        {"cuda-compiler", required_argument, NULL, PROGRAM_CUDA},
        {"root", required_argument, NULL, 'r'},
        {"work", required_argument, NULL, 'w'},
        {"jobs", required_argument, NULL, 'j'},
        {"compile-flag", required_argument, NULL, 'c'},
        {"link-flag", required_argument, NULL, 'l'},
        {"nvcc", required_argument, NULL, 'n'},
        {"toolkit-folder", required_argument, NULL, 't'},
        {"require-gpu", no_argument, NULL, 'g'},
        {0},
    };
    for (int option; (option = getopt_long(count, arguments, "", known, NULL)) >= 0;) {
        if (option < PROGRAM_LANGUAGES)
            options->compilers[option] = *optarg ? optarg : NULL;
        else if (option == 'r')
            options->root = optarg;
        else if (option == 'w')
            options->work = realpath(optarg, pool_alloc(PATH_MAX));
        else if (option == 'j')
            options->jobs = (int)strtol(optarg, NULL, 10);
        else if (option == 'c' || option == 'l')
            words_add(option == 'c' ? &options->compile_flags : &options->link_flags, optarg);
        else if (option == 'n')
            options->nvcc = optarg;
        else if (option == 't')
            words_add(&options->toolkit_folders, optarg);
        else if (option == 'g')
            options->require_gpu = true;
        else
            return false;
    }
    return options->work && optind < count;
}

/* ---- The plan, as it is on this machine ---- */

static const char *with_root(const char *word, const char *root) {
    static const char variable[] = "${root}";
    Words parts = {0};
    for (const char *at; (at = strstr(word, variable)); word = at + strlen(variable))
        words_add(&parts, pool_copy(word, (size_t)(at - word)));
    words_add(&parts, word);
    return words_join(parts, root);
}

static const char *const *settle(Words first, const char *const *exported, const char *root) {
    Words words = {0};
    words_add_all(&words, first.items);
    for (; *exported; exported++)
        words_add(&words, with_root(*exported, root));
    return words.count ? words.items : exported;
}

static Plan settle_plan(const RunnerOptions *options) {
    Plan plan = exported_plan;
    for (int language = 0; language < PROGRAM_LANGUAGES; language++) {
        Words chosen = {0};
        WORDS_ADD(&chosen, options->compilers[language]);
        plan.compilers[language] =
            chosen.count ? chosen.items : settle(chosen, plan.compilers[language], options->root);
        plan.compile_flags[language] = settle(options->compile_flags, plan.compile_flags[language], options->root);
    }
    plan.link_flags = settle(options->link_flags, plan.link_flags, options->root);
    if (plan.host_compile_flags) {
        plan.host_compile_flags = settle((Words){0}, plan.host_compile_flags, options->root);
        plan.host_link_flags = settle((Words){0}, plan.host_link_flags, options->root);
    }
    plan.launcher = settle((Words){0}, plan.launcher, options->root);
    plan.nvcc = options->nvcc;
    plan.toolkit_folders = options->toolkit_folders.items;
    plan.stand_in = settle((Words){0}, plan.stand_in, options->root);
    plan.sources = settle((Words){0}, plan.sources, options->root);
    return plan;
}

static bool narrow_to(Plan *plan, const char *id) {
    for (size_t i = 0; i < plan->count; i++) {
        if (strcmp(plan->programs[i].id, id) == 0) {
            plan->programs += i;
            plan->count = 1;
            return true;
        }
    }
    return false;
}

/* Given a resource specification, CTest names this test's GPU as "id:0,slots:1". */
static void take_assigned_gpu(void) {
    const char *assigned = getenv("CTEST_RESOURCE_GROUP_0_GPUS");
    if (assigned && strncmp(assigned, "id:", 3) == 0)
        setenv("CUDA_VISIBLE_DEVICES", pool_copy(assigned + 3, strcspn(assigned + 3, ",")), true);
}

/* ---- Results ---- */

/* Each test has a file of its own, so that tests can run side by side. */
static const char *result_path(const RunnerOptions *options, const Program *program) {
    return pool_format("%s/results/%s.json", options->work, DIGEST(program->id, program->hash));
}

static bool keep_results(const RunnerOptions *options, const Runner *runner) {
    bool kept = disk_make_folder(pool_format("%s/results", options->work));
    for (size_t i = 0; kept && i < runner->plan->count; i++) {
        const Program *program = &runner->plan->programs[i];
        kept = disk_write(result_path(options, program), outcome_entry(runner, program, &runner->outcomes[i]));
    }
    return kept;
}

static int write_report(const RunnerOptions *options) {
    Words entries = {0};
    for (size_t i = 0; i < exported_plan.count; i++)
        WORDS_ADD(&entries, disk_read(result_path(options, &exported_plan.programs[i])));
    const char *path = pool_format("%s/report.json", options->work);
    if (!disk_write(path, outcome_report(entries)))
        return trouble(pool_format("can't write %s: %s", path, strerror(errno)));
    printf("%s has the results of %zu of %zu examples\n", path, entries.count, exported_plan.count);
    return EXIT_SUCCESS;
}

static int write_sources(const RunnerOptions *options) {
    const char *folder = pool_format("%s/sources", options->work);
    bool written = disk_make_folder(folder);
    for (size_t i = 0; written && i < exported_plan.count; i++) {
        const Program *program = &exported_plan.programs[i];
        const char *path = pool_format("%s/%04zu.%s", folder, i + 1, toolchain_suffix(program->language));
        if ((written = disk_write(path, program->source)))
            printf("%s\t%s\n", program->id, path);
    }
    return written ? EXIT_SUCCESS : trouble(pool_format("can't write to %s: %s", folder, strerror(errno)));
}

/* To CTest, an example has passed only if it got as far as it was meant to. */
static bool reached_goal(const Program *program, const Outcome *outcome) {
    return outcome->result == RESULT_PASSED || (outcome->result == RESULT_COMPILED && program->goal != GOAL_RUN);
}

static int run(const RunnerOptions *options, const Plan *plan, bool compile_only) {
    Runner runner = {.plan = plan,
                     .cache = pool_format("%s/programs", options->work),
                     .jobs = options->jobs > 0 ? options->jobs : (int)sysconf(_SC_NPROCESSORS_ONLN),
                     .compile_only = compile_only,
                     .require_gpu = options->require_gpu,
                     .verbose = true};
    const char *problem = runner_open(&runner);
    if (!problem)
        problem = compile_only ? runner_build(&runner) : runner_run(&runner);
    if (problem)
        return trouble(problem);
    if (compile_only)
        return EXIT_SUCCESS;
    if (!keep_results(options, &runner))
        return trouble(pool_format("can't write the results in %s: %s", options->work, strerror(errno)));
    if (summary_print(&runner))
        return EXIT_FAILURE;
    return !options->id || reached_goal(plan->programs, runner.outcomes) ? EXIT_SUCCESS : EXIT_CANNOT_RUN;
}

int main(int count, char **arguments) {
    RunnerOptions options = {0};
    const char *command = read_options(&options, count, arguments) ? arguments[optind] : "";
    if (strcmp(command, "report") == 0)
        return write_report(&options);
    if (strcmp(command, "sources") == 0)
        return write_sources(&options);
    if (!options.root || (strcmp(command, "build") != 0 && strcmp(command, "run") != 0))
        return trouble("usage: gantrydoc_runner --root=CHECKOUT --work=DIR build | run [ID] | sources | report");

    Plan plan = settle_plan(&options);
    const char *id = options.id = arguments[optind + 1];
    if (id && !narrow_to(&plan, id))
        return trouble(pool_format("there is no example '%s'", id));
    take_assigned_gpu();
    bool compile_only = strcmp(command, "build") == 0;
    int status = run(&options, &plan, compile_only);
    bool reports = !id && !compile_only && status != EXIT_TROUBLE;
    return reports && write_report(&options) != EXIT_SUCCESS ? EXIT_TROUBLE : status;
}
