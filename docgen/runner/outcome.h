/* Puts what came of an example into words: for a person, and for a report. */

#pragma once

#include "state.h"

extern const char *const result_names[RESULT_KINDS];
extern const char *const place_names[PLACE_KINDS];

/* Cuts the texts to size, and replaces control characters and whatever is not UTF-8. */
void outcome_set(Outcome *outcome, Result result, const char *reason, const char *detail);

void outcome_set_subject(Outcome *outcome, const char *subject);

/* "passed on the host", "compiled", and so on. */
const char *outcome_summary(const Runner *runner, const Outcome *outcome);

/* A failure in the compilers' form, at its line in the header, followed by its detail. */
const char *outcome_finding(const Program *program, const Outcome *outcome);

/* The example's entry in a report, as one line of JSON. */
const char *outcome_entry(const Runner *runner, const Program *program, const Outcome *outcome);

/* The text of a report that holds these entries. */
const char *outcome_report(Words entries);
