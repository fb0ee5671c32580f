// Each pending byte names its writer, and its page is closed while the host's own code runs. So the
// host's first touch faults, at the line that comes too soon.
//
// Waits are judged generously: any wait counts for all streams. That can miss a fault, but cannot
// invent one.
#include "pending.h"

#include <fnmatch.h>
#include <sys/mman.h>
#include <unistd.h>

#include "order.h"
#include "report.h"

// A kernel's line, or else a copy's call.
typedef struct {
    Line *line;
    HostCall call;
} Writer;

typedef struct {
    Region *region;
    uint8_t *writers; // for each byte, 1 plus its writer's index; 0 if it is not pending
} Watch;

// Each costs every call of the runtime some time, so further regions go unchecked.
enum { MOST_WATCHES = 32 };

static LIST(Writer) writers;
static LIST(Watch) watches;
static const char *running_call;
static bool host_may_poll;

static uint8_t number_of(Writer writer) {
    EACH (known, writers)
        if (known->line == writer.line &&
            memcmp(&known->call, &writer.call, sizeof writer.call) == 0)
            return (uint8_t)(known - writers.items + 1);
    return (uint8_t)(writers.count < UINT8_MAX ? PUSH(writers, writer) + 1 : 0);
}

static Watch *watch_on(const Region *region) {
    EACH (watch, watches)
        if (watch->region == region)
            return watch;
    return nullptr;
}

static void note(Region *region, uint64_t offset, uint64_t bytes, uint8_t writer) {
    Watch *watch = watch_on(region);
    if (!watch && watches.count < MOST_WATCHES) {
        PUSH(watches, (Watch){region, NEW(uint8_t, region->size)});
        watch = &LAST(watches);
    }
    if (watch)
        memset(watch->writers + offset, writer, bytes);
}

// A kernel that fences or sets a flag may be talking to a host that polls, which is a wait too.
void pending_note_write(Warp *warp, const Access *access, const Reach *reach) {
    const Op *op = access->op;
    host_may_poll |= op->is_system_wide || (access->direction == WRITES && op->strength != PLAIN);
    uint8_t writer = number_of((Writer){.line = line_of(place_of(warp, op))});
    EACH_LANE (l, reach->lanes)
        note(reach->region, reach->offsets.lane[l], access->bytes, writer);
}

void pending_note_copy(Region *region, uint64_t offset, uint64_t bytes) {
    note(region, offset, bytes, number_of((Writer){.call = host_call()}));
}

void pending_forget() {
    EACH (watch, watches)
        free(watch->writers);
    watches.count = writers.count = 0;
    host_may_poll = false;
}

// A system call on a closed page fails, and runtime/files.c sees only the usual ones. Libraries
// hand large arrays straight to the system, so there a page is closed only if it is pending
// throughout.
static void close_pages(const Watch *watch) {
    uint64_t page = (uint64_t)getpagesize(), size = watch->region->size, start = 0;
    for (uint64_t at = 0; at < size + page; at += page) {
        bool closes =
            at < size && (size < page || (watch->writers[at] > 0 &&
                                          watch->writers[SMALLER(at + page, size) - 1] > 0));
        if (closes)
            continue;
        if (start < at)
            mprotect(watch->region->data + start, at - start, PROT_NONE);
        start = at + page;
    }
}

static void open_all_pages() {
    EACH (watch, watches)
        mprotect(watch->region->data, watch->region->size, PROT_READ | PROT_WRITE);
}

// Allocating, and changing the device's settings, may wait too.
static bool is_wait(const char *name) {
    return fnmatch("*@(Synchronize|Query|Free|Reset|Exit|Callback|HostFunc|HostRegister|"
                   "HostUnregister|SetLimit|"
                   "CacheConfig)*",
                   name, FNM_EXTMATCH) == 0 ||
           fnmatch("cuda@(Memcpy|Memset|Malloc|HostAlloc)!(*Async)", name, FNM_EXTMATCH) == 0;
}

void pending_call_starts(const char *name) {
    running_call = name;
    open_all_pages();
    if (watches.count > 0 && is_wait(name))
        pending_forget();
}

void pending_call_ends(bool catches_faults) {
    bool has_fenced = order_clock.has_fenced && strstr(running_call, "Launch");
    if (host_may_poll || has_fenced || !catches_faults || is_wait(running_call))
        pending_forget();
    EACH (watch, watches)
        close_pages(watch);
}

static void report(const Region *region, uint64_t offset, Writer writer, const HostCall *call) {
    Line *written = writer.line ? writer.line : host_line(&writer.call);
    Fault *fault = fault_at("no-wait", ERROR, host_line(call), written);
    if (!fault)
        return;
    fault->headline = "the host uses a result without waiting for it";
    fault->detail = PHRASE("It is byte %s of %s.", grouped(offset), describe_region(region));
    fault->other_detail = writer.line ? "A kernel writes it here, and a launch returns at once."
                                      : "This call writes it, and returns at once.";
    fault->hint = "Call cudaDeviceSynchronize() first, or wait for that stream or an event in it.";
}

bool pending_has_any() {
    return watches.count > 0;
}

// Bytes that are not pending get their pages opened, which another thread's call may have done.
bool pending_touch(uint64_t address, uint64_t bytes, const HostCall *call) {
    Region *region = region_at(address);
    if (!region || !region_has_own_pages(region))
        return false;
    uint64_t first = address - region->base, end = first + SMALLER(bytes, region->size - first);
    const Watch *watch = watch_on(region);
    for (uint64_t offset = first; watch && offset < end; offset++)
        if (watch->writers[offset] > 0) {
            report(region, offset, writers.items[watch->writers[offset] - 1], call);
            open_all_pages();
            pending_forget();
            break;
        }
    first -= first % (uint64_t)getpagesize();
    return mprotect(region->data + first, end - first, PROT_READ | PROT_WRITE) == 0;
}
