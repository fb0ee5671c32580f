// The simulated address space. Every allocation and every variable is a region of its own, far
// from the others, so an access that leaves one cannot land in the next.
#ifndef SIM_REGION_H
#define SIM_REGION_H

#include "sim/base/line.h"

// Device addresses lie in the kernel's half of the address space: the host faults if it uses one,
// and they are the same on every run. The other windows are not valid host addresses at all.
#define DEVICE_WINDOW UINT64_C(0xFFFFA00000000000)
#define DEVICE_WINDOW_END UINT64_C(0xFFFFF00000000000)
#define CODE_WINDOW UINT64_C(0x1000000000000000)
#define SHARED_WINDOW UINT64_C(0x2800000000000000)
#define LOCAL_WINDOW UINT64_C(0x3000000000000000)

static inline bool in_window(uint64_t address, uint64_t window) {
    return address >> 60 == window >> 60;
}

static inline bool is_device_address(uint64_t address) {
    return address >= DEVICE_WINDOW && address < DEVICE_WINDOW_END;
}

// Shared variable k has the 32-bit address k * SHARED_SPAN + SHARED_SPAN / 2. Number 0 is the
// array whose size the launch gives.
enum { SHARED_SPAN = 1 << 20, SHARED_VARIABLES = 1 << 12 };

typedef enum {
    REGION_DEVICE,   // cudaMalloc
    REGION_HEAP,     // malloc in a kernel
    REGION_MANAGED,  // cudaMallocManaged and __managed__
    REGION_PINNED,   // cudaMallocHost
    REGION_BORROWED, // cudaHostRegister
    REGION_VARIABLE, // __device__
    REGION_CONSTANT, // __constant__, and a kernel's parameters
    REGION_SHARED,
} RegionKind;

// A byte's mark. The values between these two name the line that read unwritten memory to make it.
enum { MARK_WRITTEN = 0, MARK_UNWRITTEN = 255 };

typedef struct Region {
    uint64_t base, size;
    uint8_t *data;      // null once freed
    uint8_t *marks;     // one a byte; null if all count as written
    uint64_t *accesses; // the race check's; see region_accesses
    uint8_t *saved;     // the data as it was before the rehearsal
    uint32_t *seen;     // managed memory as it was at the last region_managed_changes
    RegionKind kind;
    const char *name; // of a variable
    HostCall made, freed;
} Region;

// Memory that CUDA gives the host shares no page with anything else, so that it can be closed.
static inline bool region_has_own_pages(const Region *region) {
    return region->kind == REGION_MANAGED || region->kind == REGION_PINNED;
}

enum { ACCESSES_PER_WORD = 3 };

// Null if the device or the host has no room. With checks on, new memory holds poison.
Region *region_new(RegionKind kind, uint64_t size);
Region *region_borrow(void *host, uint64_t size);

// A block's copy of a shared variable. It is in no table, and goes with region_delete.
Region *region_new_shared(uint64_t base, uint64_t size, const char *name);
void region_delete(Region *region);

// Device addresses are never given out twice, so a freed region stays known.
void region_free(Region *region);
void region_free_allocations();
uint64_t region_bytes_in_use();

// The region that holds the address, freed or not; or null.
Region *region_at(uint64_t address);

// The region that a stray address most likely ran out of; or null.
Region *region_near(uint64_t address);

static inline bool region_holds(const Region *region, uint64_t address, uint64_t bytes) {
    return address - region->base <= region->size &&
           bytes <= region->size - (address - region->base);
}

void region_poison(Region *region);

// The host writes managed memory unseen. This counts as written what no longer holds poison.
void region_notice_host_writes();

// The bytes of managed memory, in whole words, that have changed since the last call.
uint64_t region_managed_changes();

// ACCESSES_PER_WORD arrays of one zeroed record for each 4 bytes. Untouched pages cost nothing.
uint64_t *region_accesses(Region *region);
void region_forget_accesses();

// A rehearsal calls region_save before it writes to a region, and region_restore_all at its end.
void region_save(Region *region);
void region_restore_all();

#endif
