#include "recorder/llvm/cxx_string.h"

extern void cxx_delete(void *memory) __asm__("_ZdlPv") __attribute__((weak));

void cxx_string_free(struct cxx_string *string)
{
	if (string->text != string->own && string->text != NULL && cxx_delete != NULL)
		cxx_delete(string->text);
	string->text = NULL;
}
