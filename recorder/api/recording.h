/* The beginning and the end of a recording: open, close, exit and fork. */
#ifndef API_RECORDING_H
#define API_RECORDING_H

/*
 * Stops recording and leaves the files as a kill would, so that the trace shows what was open. For
 * a plugin whose host has caught its own crash. No other thread may be recording.
 */
void recording_abandon(void);

#endif
