#include "recorder/base/state.h"

struct recording the_recording;
QUICK_TLS _Thread_local struct thread_slot this_thread;
int ptrec_recording_;
