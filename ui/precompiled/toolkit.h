/* Compiled once, since reading these is most of the time that a file of ui/ takes. */
#include <adwaita.h>
#include <gtksourceview/gtksource.h>
