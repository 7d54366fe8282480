/* Lets a workload in C or C++ time itself for `cargo thimble budget`. docs/c.md is the manual.
 * A game that ships does not use this file. */
#ifndef THIMBLE_METER_H
#define THIMBLE_METER_H

#include "thimble.h"

#ifdef __cplusplus
extern "C" {
#endif

/* You write this in place of `main`. It runs on the host and on the board, and must give the same answers on both. */
void thimble_workload(void);

/* Begins a new frame, and gives it and each later one so many credits. `credits` in budgets.toml takes the place of this. */
void thimble_meter_set_frame_credits(uint32_t credits);

/* Ends the frame, whatever is left of its budget. One whose credits are spent ends by itself. */
void thimble_meter_end_frame(void);

/* Counts one operation, and adds its answer to the checksum. */
void thimble_meter_answer(uint32_t value);

/* Adds a detail of an answer to the checksum. */
void thimble_meter_mix(uint32_t value);

/* Fails the workload unless something holds. */
#define THIMBLE_METER_ASSERT(holds) ((holds) ? (void)0 : thimble_meter_fail(__FILE__, __LINE__))

/* Only the functions that you give to these macros are timed. They may not call the meter themselves. */
typedef void thimble_meter_work(void *context);
typedef thimble_status thimble_meter_job(void *context, thimble_budget *budget);

/* Times work that cannot pause, as one piece, and takes so many credits from the frame for it. */
#define THIMBLE_METER_CALL(credits, work, context) thimble_meter_call(credits, work, context, THIMBLE_METER_PLACE)

/* Steps a job, frame after frame, until it is not THIMBLE_PENDING, and gives that status. */
#define THIMBLE_METER_FINISH(job, context) thimble_meter_finish(job, context, THIMBLE_METER_PLACE)

/* Times a game's whole work for one frame, and ends the frame. It gives the job's status. Such a workload has no figure for
 * its worst piece. */
#define THIMBLE_METER_FRAME(job, context) thimble_meter_frame(job, context, THIMBLE_METER_PLACE)

/* The rest is for those macros. Only `--profile` pays for the names of files. */
#define THIMBLE_METER_TEXT(line) #line
#define THIMBLE_METER_LINE(line) THIMBLE_METER_TEXT(line)
#ifdef THIMBLE_PROFILE
#define THIMBLE_METER_PLACE __FILE__ ":" THIMBLE_METER_LINE(__LINE__)
#else
#define THIMBLE_METER_PLACE ""
#endif

void thimble_meter_fail(const char *file, uint32_t line);
void thimble_meter_call(uint32_t credits, thimble_meter_work *work, void *context, const char *place);
thimble_status thimble_meter_finish(thimble_meter_job *job, void *context, const char *place);
thimble_status thimble_meter_frame(thimble_meter_job *job, void *context, const char *place);

#ifdef __cplusplus
}
#endif

#endif
