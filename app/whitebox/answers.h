/* Each of these adds lists of rows to an answer. docs/explaining.md gives their fields. */
#pragma once

#include "whitebox/search.h"
#include "whitebox/unit.h"

void answer_basis(Machine *machine, json_t *answer);
void answer_every_path(Machine *machine, json_t *answer);
void answer_pairs(const Routine *routine, json_t *answer);
void answer_anomalies(Machine *machine, json_t *answer);
void answer_decisions(Machine *machine, json_t *answer);
void answer_relations(Machine *machine, json_t *answer);
void answer_loops(Machine *machine, json_t *answer);

/* After the others, whose searches find where the parameters are compared. */
void answer_classes(Machine *machine, json_t *answer);
void answer_contract(const Routine *routine, const Unit *unit, json_t *answer);

static inline json_t *answer_list(json_t *answer, const char *name)
{
    json_object_set_new(answer, name, json_array());
    return json_object_get(answer, name);
}

static inline json_t *refusal(const char *cause)
{
    return json_pack("{ss}", "refusal", cause);
}
