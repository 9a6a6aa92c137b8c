/* Takes one example as far as it can go on this machine, and says what came of it. */

#include "judge.h"

#include "batch.h"
#include "errors.h"
#include "fault.h"
#include "messages.h"
#include "outcome.h"
#include "process.h"

#include <stdio.h>
#include <string.h>

static void fail_at(Outcome *outcome, Cause cause, Message at, const char *reason, const char *detail) {
    outcome->cause = cause;
    outcome_set(outcome, RESULT_FAILED, reason, detail);
    outcome->line = at.line;
    outcome->column = at.column;
}

/* ---- Builds ---- */

static void fail_to_build(const Program *program, const char *log, const char *preface, Outcome *outcome) {
    Message error = messages_start_in(log, program) ? messages_error_in(log, program) : messages_first_error(log);
    const char *reason = pool_format("%s: %s", preface, error.text ? error.text : "the compiler failed");
    const char *subject = "";
    Cause cause = error.text ? error_cause(error.text, &subject) : CAUSE_OTHER_ERROR;
    if (!error.line && cause != CAUSE_MISSING_HEADER && cause != CAUSE_UNLINKED) {
        cause = CAUSE_IN_HEADERS;
        subject = error.text ? error.text : "the compiler failed";
    }
    fail_at(outcome, cause, error, reason, messages_excerpt(log, program));
    outcome_set_subject(outcome, subject);
}

static void judge_compile_fail(const Program *program, TargetBuild build, Outcome *outcome) {
    Message typo = messages_typo(build.log, program, program->reason);
    if (build.program)
        fail_at(outcome, CAUSE_MARKS, (Message){0},
                pool_format("compiles, but should fail with \"%s\"", program->reason), "");
    else if (!messages_say(build.log, program->reason))
        fail_to_build(program, build.log, pool_format("fails to compile, but not with \"%s\"", program->reason),
                      outcome);
    else if (typo.text)
        fail_at(outcome, CAUSE_MARKS, typo, pool_format("has an error besides the expected one: %s", typo.text),
                messages_excerpt(build.log, program));
    else
        outcome_set(outcome, RESULT_PASSED, "", "");
}

/* ---- Output ---- */

static Words significant_lines(const char *text, bool unordered) {
    Words lines = words_from_lines(text);
    while (lines.count && !*lines.items[lines.count - 1])
        lines.count--;
    if (unordered)
        words_sort(lines);
    return lines;
}

/* Shows a few lines, from just before the one at `index`. */
static const char *show_lines(Words lines, size_t index) {
    enum { BEFORE = 3, SHOWN = 10 };
    size_t first = index > BEFORE ? index - BEFORE : 0;
    Words shown = {0};
    if (first > 0)
        words_add(&shown, "  ...");
    for (size_t i = first; i < lines.count && i < first + SHOWN; i++)
        words_add(&shown, pool_format("  %.160s", lines.items[i]));
    if (lines.count > first + SHOWN)
        words_add(&shown, "  ...");
    return lines.count ? words_join(shown, "\n") : "  (nothing)";
}

static void judge_output(const Program *program, const char *printed, Outcome *outcome) {
    Words expected = significant_lines(program->output, program->output_unordered);
    Words actual = significant_lines(printed, program->output_unordered);
    size_t same = 0;
    while (same < expected.count && same < actual.count && strcmp(expected.items[same], actual.items[same]) == 0)
        same++;
    if (same == expected.count && same == actual.count)
        return;
    const char *order = program->output_unordered ? ", sorted" : "";
    fail_at(outcome, CAUSE_OUTPUT, (Message){.line = program->output_line},
            "prints something else than its expected output",
            pool_format("expected%s:\n%s\nactual%s:\n%s", order, show_lines(expected, same), order,
                        show_lines(actual, same)));
}

/* ---- Runs ---- */

static const char *describe_end(const ProcessResult *run, double timeout) {
    switch (run->end) {
    case PROCESS_NOT_STARTED:
        return pool_format("can't be started: %s", strerror(run->code));
    case PROCESS_EXITED:
        return pool_format("exits with status %d", run->code);
    case PROCESS_CRASHED:
        return pool_format("is killed by signal %d (%s)", run->code, strsignal(run->code));
    case PROCESS_TIMED_OUT:
        return pool_format("timed out after %g s", timeout);
    case PROCESS_FLOODED:
        return pool_format("prints more than %d MiB of output", PROCESS_OUTPUT_LIMIT_MIB);
    case PROCESS_WANTED_INPUT:
        return "waits for input, and an example is given none";
    case PROCESS_LEFT_CHILDREN:
        return "leaves a child process running";
    }
    return "";
}

static const char *last_line(const char *text) {
    Words lines = significant_lines(text, false);
    const char *line = lines.count ? lines.items[lines.count - 1] : NULL;
    return line ? line + strspn(line, " \t") : NULL;
}

static void fail_to_run(const Runner *runner, const Program *program, const ProcessResult *run, Outcome *outcome) {
    const char *reason = describe_end(run, runner->plan->timeout);
    Message said = {0};
    if (run->end == PROCESS_EXITED || run->end == PROCESS_CRASHED) {
        said = messages_mention(run->err, program);
        said.text = said.text ? said.text : last_line(run->err);
    }
    Words errors = significant_lines(run->err, false), output = significant_lines(run->out, false), detail = {0};
    if (output.count)
        WORDS_ADD(&detail, "standard output:", show_lines(output, 0));
    if (errors.count)
        WORDS_ADD(&detail, "standard error:", show_lines(errors, 0));
    Cause cause = run->end == PROCESS_TIMED_OUT ? CAUSE_TIMEOUT : CAUSE_RUN;
    fail_at(outcome, cause, said, said.text ? pool_format("%s: %s", reason, said.text) : reason,
            words_join(detail, "\n"));
}

/* A run that is not on the stand-in never sees its variables, even if the caller has set them. */
static Words environment_for(const Runner *runner, const Program *program, Place place) {
    const Plan *plan = runner->plan;
    Words environment = {0};
    words_add(&environment, toolchain_library_path(runner_toolchain(runner, program)));
    for (const char *const *setting = plan->stand_in; setting && *setting; setting++)
        words_add(&environment, place == PLACE_EMULATOR ? *setting : pool_copy(*setting, strcspn(*setting, "=")));
    return environment;
}

static ProcessEnd run_program(const Runner *runner, const Program *program, ProgramBuild built, Outcome *outcome) {
    ProcessCommand command = {.environment = environment_for(runner, program, outcome->place),
                              .timeout = runner->plan->timeout,
                              .is_example = true};
    words_add_all(&command.arguments, runner->launcher.items);
    WORDS_ADD(&command.arguments, built.build.program, built.selector);
    ProcessResult run = process_run(&command);
    outcome->was_launched = runner->launcher.count > 0;

    Place place = outcome->place;
    outcome_set(outcome, RESULT_PASSED, "", "");
    if (run.end == PROCESS_EXITED && run.code == EXIT_CANNOT_RUN) {
        const char *why = last_line(run.err);
        outcome_set(outcome, program->is_quoted ? RESULT_SKIPPED : RESULT_COMPILED,
                    why ? why : "it says that it can't run here", "");
        outcome->place = PLACE_HOST;
    } else if (!process_succeeded(&run)) {
        fail_to_run(runner, program, &run, outcome);
    } else if (program->output) {
        judge_output(program, run.out, outcome);
        if (runner->printed)
            snprintf(runner->printed[program - runner->plan->programs], KEPT_OUTPUT_SIZE, "%s", run.out);
    }
    const char *fault = outcome->result != RESULT_PASSED ? fault_behind_example(runner, &run, place) : NULL;
    if (fault)
        fault_record(runner, fault);
    return run.end;
}

/* Returns why the program is not to be run, or else NULL, and where it runs. */
static const char *obstacle(const Runner *runner, const Program *program, const char *log, Place *place) {
    if (program->goal != GOAL_RUN)
        return program->reason;
    Message unset = messages_unset_variable(log, program);
    if (unset.text)
        return pool_format("it uses a variable that it never sets: %s", unset.text);
    if (runner->compile_only)
        return "this run only compiles";

    bool has_stand_in = runner->plan->stand_in && *runner->plan->stand_in;
    bool takes_back_end =
        runner_builds_for_host(runner, program) && (program->language == PROGRAM_CUDA || !has_stand_in);
    if (program->needs == NEEDS_HOST || takes_back_end)
        *place = PLACE_HOST;
    else if (program->needs != NEEDS_STAND_IN && runner->gpu.present)
        *place = PLACE_GPU;
    else if (program->needs != NEEDS_GPU && has_stand_in)
        *place = PLACE_EMULATOR;
    else
        return program->needs == NEEDS_STAND_IN ? "it needs a stand-in, and the settings name none"
                                                : "it needs a GPU, and there is none";
    return NULL;
}

static void judge_build(const Runner *runner, const Program *program, ProgramBuild built, Outcome *outcome) {
    *outcome = (Outcome){0};
    bool is_built = program->goal == GOAL_CHECK ? built.build.is_compiled : built.build.program != NULL;
    if (!is_built) {
        fail_to_build(program, built.build.log, "does not compile", outcome);
        return;
    }
    const char *reason = obstacle(runner, program, built.build.log, &outcome->place);
    if (reason) {
        outcome_set(outcome, program->is_quoted ? RESULT_SKIPPED : RESULT_COMPILED, reason, "");
        return;
    }
    ProcessEnd end = run_program(runner, program, built, outcome);
    /* A batch changes where things lie and what types are called, so a failure there has to be seen alone too. */
    if (outcome->result == RESULT_FAILED && built.selector && (end == PROCESS_EXITED || end == PROCESS_CRASHED))
        judge_build(runner, program, batch_build_alone(runner, program), outcome);
}

void judge_program(const Runner *runner, const Program *program, Outcome *outcome) {
    const Toolchain *toolchain = runner_toolchain(runner, program);
    if (program->goal == GOAL_SKIP)
        outcome_set(outcome, RESULT_SKIPPED, program->reason, "");
    else if (program->goal == GOAL_REJECT)
        fail_at(outcome, CAUSE_MARKS, (Message){0}, program->reason, "");
    else if (!toolchain->found)
        outcome_set(outcome, RESULT_SKIPPED, pool_format("its compiler, %s, is not installed", toolchain->name), "");
    else if (program->goal == GOAL_COMPILE_FAIL)
        judge_compile_fail(program, batch_build_alone(runner, program).build, outcome);
    else
        judge_build(runner, program, batch_build_one(runner, program), outcome);
}
