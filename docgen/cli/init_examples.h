/* The part of `gantrydoc init` that drafts what the examples need. */
#pragma once

/* Reads the project by the new gantrydoc.ini, whose last section is [examples], and adds a set-up and link flags to it.
 * The settings are of use without them, so what goes wrong here is only told. */
void init_examples(void);
