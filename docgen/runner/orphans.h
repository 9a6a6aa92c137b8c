/* Finds and ends the processes that an example leaves behind, even those that have left its process group. */

#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* While on, a descendant whose parent ends becomes a child of this process. */
void orphans_adopt(bool on);

/* Ends every child of this process, after a moment for those about to end. Returns whether any had to be ended. */
bool orphans_end_all(pid_t group);
