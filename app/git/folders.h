/* Reads a repository folder by folder, without trusting its names or its sizes. */
#pragma once

#include "git/repo.h"

/* One name in a folder. An id of zeros stands for what is not there, or is not of that sort. */
typedef struct {
    char *name;
    ObjectId file_before;
    ObjectId file;
    ObjectId folder_before;
    ObjectId folder;
    gboolean present; /* as anything, be it a link or a submodule */
} Difference;

/* The commit's top folder; zeros if there is no such commit. */
ObjectId repo_top_folder(Repo *repo, const char *commit);

/* The names that differ between two folders, as Difference. Either may be zeros. */
GArray *repo_compare_folders(Repo *repo, const ObjectId *before, const ObjectId *after,
                             GError **error);

/* What is at the path in a folder; zeros if it is not a file, or not a folder. */
ObjectId repo_file_at(Repo *repo, const ObjectId *top, const char *path);
ObjectId repo_folder_at(Repo *repo, const ObjectId *top, const char *path);

/* Refuses, as FAGAN_ERROR_INVALID and without unpacking it, one that has more than `most` bytes. */
GBytes *repo_read_within(Repo *repo, const ObjectId *file, gsize most, GError **error);

/* The id that a file with these bytes has. */
ObjectId object_id_of_bytes(GBytes *bytes);
