/* Shares a job among the processors. Private to this folder. */
#pragma once

#include "git/repo.h"
#include "project/progress.h"

typedef struct {
    /* Does one item. `repo` is the thread's own, or NULL if the job has none. */
    void (*work)(gpointer data, guint item, Repo *repo);
    gpointer data;
    guint count;
    guint run; /* how many neighbouring items a thread takes at a time */
    Repo *repo;
    const Progress *progress;
    double from; /* the part of the progress that this job is */
    double to;
    gboolean slow; /* so each item is worth a thread */
} Parallel;

/* FALSE if it was cancelled, and so left items undone. */
gboolean parallel_run(const Parallel *job, GError **error);
