/* The steps about test results. */
#pragma once

#include "forms/steps.h"

/* Of the open inspection's whole scope. */
Step ask_test_run, ask_results_import, ask_results_attachment;

/* Marks a survivor of the open inspection equivalent, or takes the mark back. */
void ask_equivalent(gpointer parent, FaganSession *session, const json_t *survivor);
