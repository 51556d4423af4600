/* What ptview record and redirect.so share. */
#ifndef GCC_REDIRECT_H
#define GCC_REDIRECT_H

/* The variable that names the directory of wrappers: links to ptview called cc1, cc1plus, ... */
#define REDIRECT_VARIABLE "PTVIEW_GCC_WRAPPERS"

#endif
