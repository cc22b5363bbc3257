/* Notes and defects as cards. A note's card has its id, and a defect's has its label. */
#pragma once

#include "inspection/inspection.h"
#include "widgets/card-list.h"

void findings_show_notes(FaganCardList *list, const Inspection *inspection);
void findings_show_defects(FaganCardList *list, const Inspection *inspection, gboolean and_typos);

/* NULL if none is selected. */
const Note *findings_selected_note(FaganCardList *list, const Inspection *inspection);
const Defect *findings_selected_defect(FaganCardList *list, const Inspection *inspection);

/* "Open"; or where the records are shared, "Open · shared" or "Open · submitted". */
char *words_for_defect_state(const Inspection *inspection, const Defect *defect);

const char *badge_style_of_note(const Note *note);

/* "a.c:3-9", without the folders. */
char *place_format_briefly(Place place);
