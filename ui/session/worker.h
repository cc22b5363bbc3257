/* A thread with a Project of its own, so that the window never waits for git or the disk.
 * Jobs run, and reply, in the order they were given. */
#pragma once

#include "project/project.h"

#include <gio/gio.h>

typedef struct Worker Worker;
typedef struct Job Job;

struct Job {
    /* Runs on the worker's thread, and returns the result. */
    gpointer (*work)(Project *project, const Job *job, GError **error);
    GDestroyNotify free_result;
    const Request *request; /* copied; NULL is an empty one */
    UseCase *use_case;
    gpointer data; /* taken */
    GDestroyNotify free_data;

    /* Runs on the main thread, unless the owner, a GObject, is gone by then. */
    void (*reply)(gpointer owner, const Job *job);
    gpointer owner;

    /* Filled in by the worker. The reply borrows them. */
    GCancellable *cancellable;
    gpointer result;
    GError *error;
};

Worker *worker_new(const char *directory);

/* Cancels what can be cancelled, and waits for the rest: no change is dropped. */
void worker_free(Worker *worker);

/* The same, without waiting: for one whose jobs may be cut short anywhere. */
void worker_abandon(Worker *worker);

void worker_run(Worker *worker, const Job *job);
