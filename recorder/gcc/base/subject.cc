#include "recorder/gcc/base/subject.h"

subject *subject_new(ptrec_kind kind, const char *name)
{
	subject *made = XCNEW(subject);

	made->handle = ptrec_subject_new(kind, name);
	return made;
}

void subject_locate(const subject *located, location_t defined_at, bool local)
{
	if (LOCATION_LOCUS(defined_at) <= BUILTINS_LOCATION)
		return;
	const expanded_location where = expand_location(defined_at);

	if (where.file != nullptr)
		ptrec_subject_locate(located->handle, where.file, static_cast<unsigned>(where.line),
				     local ? PTREC_LOCATE_STATIC : 0);
}

void subject_enter(subject *entering)
{
	if (entering->entered)
		ptrec_subject_resume_at_mark(entering->handle);
	else
		ptrec_subject_enter_at_mark(entering->handle);
	entering->entered = true;
}

void subject_leave(const subject *leaving)
{
	ptrec_subject_leave_at_mark(leaving->handle);
}
