// Results that the host has not waited for. The simulator does all work at once, but on a GPU a
// launch or an asynchronous copy returns before it has written managed or pinned memory.
#ifndef SIM_PENDING_H
#define SIM_PENDING_H

#include "sim/execute/access.h"

// A kernel, a copy or a fill writes to a region that has its own pages.
void pending_note_write(Warp *warp, const Access *access, const Reach *reach);
void pending_note_copy(Region *region, uint64_t offset, uint64_t bytes);

// The host has waited for the device.
void pending_forget();

// Around each call of the runtime, by its name.
void pending_call_starts(const char *name);
void pending_call_ends(bool catches_faults);
bool pending_has_any();

// The host uses these bytes. True if they are managed or pinned, and so are now open to it.
bool pending_touch(uint64_t address, uint64_t bytes, const HostCall *call);

#endif
