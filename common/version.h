#ifndef PTVIEW_VERSION_H
#define PTVIEW_VERSION_H

/* The release of ptview, libptrec and the plugin. The Makefile reads it from here. */
#define PTVIEW_VERSION "1.1.0"

#endif
