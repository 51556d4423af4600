/* Makes each call that the frozen program lacks, to be compiled as C99 and C++98, on and off. */
#include <ptrec.h>

int main(void)
{
	const char *file = "a.c";
	const ptrec_timer pass = ptrec_timer_get(NULL, "pass");
	ptrec_subject *subject = ptrec_subject_new(PTREC_KIND_DECLARATION, "table");

	ptrec_declaration_begin("static_assert");
	ptrec_locate(file, 1, 0);
	ptrec_declaration_end();
	ptrec_subject_locate(subject, file, 2, PTREC_LOCATE_STATIC);
	ptrec_mark();
	ptrec_begin_at_mark(PTREC_KIND_HEADER, "a.h");
	ptrec_subject_enter_at_mark(subject);
	ptrec_subject_resume_at_mark(subject);
	ptrec_start_at_mark(pass);
	ptrec_stop_at_mark(pass);
	ptrec_resume_at_mark(pass);
	ptrec_subject_leave_at_mark(subject);
	ptrec_end_at_mark(PTREC_KIND_HEADER);
	ptrec_subject_free(subject);
	return 0;
}
