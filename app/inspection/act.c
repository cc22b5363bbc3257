#include "inspection/act.h"

#include <string.h>

static GError **first_error(Act *act)
{
    return act->error ? NULL : &act->error;
}

void act_refuse(Act *act, FaganError code, const char *format, ...)
{
    va_list arguments;

    if (act->error)
        return;
    va_start(arguments, format);
    act->error = g_error_new_valist(FAGAN_ERROR, code, format, arguments);
    va_end(arguments);
}

gboolean act_proceeds(Act *act)
{
    g_autoptr(GString) causes = NULL;

    if (act->error || act->obstacles->len == 0)
        return !act->error;
    const Entry *overrider = act->warrant ? act->warrant : act->entry;
    causes = g_string_new(NULL);
    for (guint i = 0; i < act->obstacles->len; i++) {
        Obstacle *obstacle = act->obstacles->pdata[i];
        obstacle->entry = overrider;
        g_string_append_printf(causes, "%s%s", i ? "\n" : "", obstacle->cause);
    }
    const char *reason = overrider->says.override;
    if (!act->warrant && !(act->actor->roles & BIT(ROLE_MODERATOR)))
        act_refuse(act, FAGAN_ERROR_ROLE, "%s\nOnly the moderator, %s, can override policy.",
                   causes->str, inspection_holder(act->inspection, ROLE_MODERATOR)->name);
    else if (!reason)
        act_refuse(act, FAGAN_ERROR_GATE, "%s", causes->str);
    else if (reason[strspn(reason, " \t\r\n")] == '\0')
        act_refuse(act, FAGAN_ERROR_INVALID, "%s\nAn override needs a reason.", causes->str);
    else
        g_ptr_array_extend_and_steal(act->inspection->departures, g_steal_pointer(&act->obstacles));
    return !act->error;
}

const char *act_text(Act *act, const json_t *object, const char *key, Need need)
{
    const char *text = json_string_value(json_object_get(object, key));

    if (text && g_utf8_strlen(text, -1) > MAX_TEXT_CHARACTERS)
        act_refuse(act, FAGAN_ERROR_INVALID, "The %s is longer than %d characters. Shorten it.",
                   key, MAX_TEXT_CHARACTERS);
    else if (text && text[strspn(text, " \t\r\n")] != '\0')
        return text;
    else if (need == REQUIRED)
        act_refuse(act, FAGAN_ERROR_INVALID, "The %s is missing.", key);
    return need == REQUIRED ? "" : NULL;
}

int act_number(Act *act, const json_t *object, const char *key, int least, int most, Need need)
{
    const json_t *value = json_object_get(object, key);
    const json_int_t number = json_integer_value(value);

    if (json_is_integer(value) && number >= least && number <= most)
        return (int)number;
    if (value || need == REQUIRED)
        act_refuse(act, FAGAN_ERROR_INVALID, "The %s must be a whole number from %d to %d.", key,
                   least, most);
    return UNSET;
}

int act_term(Act *act, const json_t *object, const char *key, const Terms *terms, Need need)
{
    const char *text = act_text(act, object, key, OPTIONAL);

    if (!text && need == REQUIRED) {
        g_autofree char *choices = terms_join(terms, G_MAXUINT, " or ");
        act_refuse(act, FAGAN_ERROR_INVALID, "Give the %s: %s.", terms->noun, choices);
    }
    return text ? term_parse(terms, text, first_error(act)) : UNSET;
}

gboolean act_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

Place act_place(Act *act, const json_t *object)
{
    Place place = {.path = act_text(act, object, "path", OPTIONAL)};
    const Material *material = inspection_material(act->inspection, place.path);

    if (place.path && !material)
        act_refuse(act, FAGAN_ERROR_NOT_FOUND,
                   "“%s” is not one of this inspection's frozen files, such as “%s”.", place.path,
                   ((const Material *)act->inspection->materials->pdata[0])->path);
    if (!material || !json_object_get(object, "first"))
        return place;
    place.first = act_number(act, object, "first", 0, G_MAXINT, REQUIRED);
    place.last = act_number(act, object, "last", 0, G_MAXINT, REQUIRED);
    if (!act->error)
        place_check(place, material->n_lines, &act->error);
    return place;
}

Participant *act_participant(Act *act, const json_t *person)
{
    const char *text = json_is_string(person) ? json_string_value(person) : "";
    Participant *participant = inspection_participant(act->inspection, text);

    if (participant && participant->roles)
        return participant;
    act_refuse(act, FAGAN_ERROR_ROLE, "%s takes no part in this inspection.", text);
    return NULL;
}

Note *act_note_named(Act *act, const json_t *id)
{
    return inspection_find_note(act->inspection, json_is_string(id) ? json_string_value(id) : "",
                                first_error(act));
}

Defect *act_defect(Act *act)
{
    const char *label = act_text(act, act->data, "label", REQUIRED);
    Defect *defect = inspection_defect_of(act->inspection, act->entry);

    if (!defect)
        act_refuse(act, FAGAN_ERROR_NOT_FOUND, "This inspection has no defect “%s”.", label);
    return defect;
}

Finding act_finding(Act *act, const json_t *object, Need severity)
{
    const int questions = (int)act->inspection->questions->len;
    Finding finding = {0};

    finding.place = act_place(act, object);
    finding.severity = act_term(act, object, "severity", &severity_terms, severity);
    finding.text = act_text(act, object, "text", REQUIRED);
    if (questions == 0 && json_object_get(object, "question"))
        act_refuse(act, FAGAN_ERROR_INVALID, "This inspection has no checklist.");
    finding.question = act_number(act, object, "question", 1, questions, OPTIONAL);
    return finding;
}

void act_axes(Act *act, const json_t *object, int axes[N_AXES])
{
    for (int axis = 0; axis < N_AXES; axis++)
        axes[axis] = act_term(act, object, axis_terms[axis].noun, &axis_terms[axis], OPTIONAL);
}

void act_each(Act *act, const json_t *object, const char *key,
              void (*read)(Act *act, const json_t *item))
{
    const json_t *list = json_object_get(object, key);

    for (size_t i = 0; i < json_array_size(list) && !act->error; i++)
        read(act, json_array_get(list, i));
}
