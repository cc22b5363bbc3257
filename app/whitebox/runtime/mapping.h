/* Maps a file of Fagan's into a test program. No header of the C library may come before the user's
 * own feature macros, so these have other names. */
#ifndef FAGAN_MAPPING_H
#define FAGAN_MAPPING_H

extern int fagan_open(const char *path, int flags, ...) __asm__("open");
extern int fagan_close(int file) __asm__("close");
extern void *fagan_mmap(void *at, unsigned long bytes, int access, int flags, int file,
                        long offset) __asm__("mmap");

static __attribute__((unused, noinline)) void *fagan_map(const char *path, unsigned long bytes)
{
    enum { FAGAN_READ_AND_WRITE = 2, FAGAN_ACCESS = 3, FAGAN_SHARED = 1 };
    const int file = fagan_open(path, FAGAN_READ_AND_WRITE);
    void *memory = fagan_mmap(0, bytes, FAGAN_ACCESS, FAGAN_SHARED, file, 0);

    if (memory == (void *)-1)
        __builtin_trap();
    fagan_close(file);
    return memory;
}

#endif
