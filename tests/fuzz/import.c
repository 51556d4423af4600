/* Unpacking, detection and every importer. The seeds decide which format a run explores. */
#include "common/import/import.h"
#include "tests/fuzz/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct datafile *datafile = datafile_new("input");
	struct input *input = input_open_memory(data, size);

	import_any(datafile, input);
	input_close(input);
	exercise(datafile);
	return 0;
}
