#include "region.h"

#include <sys/mman.h>
#include <unistd.h>

#include "sim/base/settings.h"

// Between two device regions, at the least. It is no power of two, so that an index that wrapped
// around 2^32 is unlikely to land in another region.
#define GAP ((UINT64_C(61) << 20) + 512)

enum { ALIGNMENT = 512, HUGE_PAGE = 2 << 20, PAGES_FROM = 256 << 10 };

static LIST(Region *) regions; // by base
static LIST(Region *) live, retired;
static uint64_t next_base = DEVICE_WINDOW + (UINT64_C(1) << 40), bytes_in_use;

// Zeroed, and null if there is no room. Large blocks use huge pages, which fault far less often.
static void *take_memory(uint64_t bytes) {
    if (bytes < PAGES_FROM) {
        void *block = aligned_alloc(ALIGNMENT, round_up(bytes + 1, ALIGNMENT));
        return block ? memset(block, 0, bytes) : nullptr;
    }
    void *pages = mmap(nullptr, round_up(bytes, HUGE_PAGE), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED)
        return nullptr;
    if (bytes >= HUGE_PAGE)
        madvise(pages, round_up(bytes, HUGE_PAGE), MADV_HUGEPAGE);
    return pages;
}

static void return_memory(void *memory, uint64_t bytes) {
    if (bytes < PAGES_FROM)
        free(memory);
    else if (memory)
        munmap(memory, round_up(bytes, HUGE_PAGE));
}

// The data ends on a whole word, so that it can be poisoned a word at a time.
static uint64_t data_bytes(const Region *region) {
    return round_up(region->size, 4);
}

// A closed page comes first, where free() would look for its own header. Linux allows a process
// only so many changes of protection, so past MOST_GUARDS that page stays open.
static uint8_t *take_own_pages(uint64_t bytes) {
    enum { MOST_GUARDS = 4096 };
    size_t page = (size_t)getpagesize();
    uint8_t *pages = mmap(nullptr, page + bytes + ALIGNMENT, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED)
        return nullptr;
    if (live.count < MOST_GUARDS)
        mprotect(pages, page, PROT_NONE);
    if (bytes >= HUGE_PAGE)
        madvise(pages + page, bytes, MADV_HUGEPAGE);
    return pages + page;
}

static void return_own_pages(uint8_t *data, uint64_t bytes) {
    size_t page = (size_t)getpagesize();
    if (data)
        munmap(data - page, page + bytes + ALIGNMENT);
}

static uint64_t accesses_bytes(const Region *region) {
    return data_bytes(region) / 4 * ACCESSES_PER_WORD * sizeof(uint64_t);
}

static void drop_storage(Region *region) {
    if (region_has_own_pages(region))
        return_own_pages(region->data, data_bytes(region));
    else if (region->kind != REGION_BORROWED)
        return_memory(region->data, data_bytes(region));
    return_memory(region->marks, data_bytes(region));
    return_memory(region->accesses, accesses_bytes(region));
    free(region->seen);
    region->seen = nullptr;
    region->data = region->marks = nullptr;
    region->accesses = nullptr;
}

void region_poison(Region *region) {
    if (!region->marks)
        return;
    uint32_t *words = (uint32_t *)region->data, poison = settings.poison;
    for (uint64_t i = 0, count = data_bytes(region) / 4; i < count; i++)
        words[i] = poison;
    memset(region->marks, MARK_UNWRITTEN, region->size);
}

static Region *with_storage(RegionKind kind, uint64_t size) {
    Region *region = NEW(Region, 1);
    *region = (Region){.kind = kind, .size = size};
    bool is_marked = settings.check && kind != REGION_PINNED && kind != REGION_CONSTANT;
    region->data = region_has_own_pages(region) ? take_own_pages(data_bytes(region))
                                                : take_memory(data_bytes(region));
    region->marks = is_marked ? take_memory(data_bytes(region)) : nullptr;
    if (!region->data || (is_marked && !region->marks)) {
        region_delete(region);
        return nullptr;
    }
    return region;
}

// How many regions start at or before the address.
static size_t rank_of(uint64_t address) {
    size_t low = 0, high = regions.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (regions.items[middle]->base <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Region *enter(Region *region) {
    size_t rank = rank_of(region->base);
    PUSH(regions, nullptr);
    memmove(&regions.items[rank + 1], &regions.items[rank],
            (regions.count - 1 - rank) * sizeof(Region *));
    regions.items[rank] = region;
    PUSH(live, region);
    return region;
}

static bool uses_device_memory(RegionKind kind) {
    return kind != REGION_PINNED && kind != REGION_BORROWED;
}

Region *region_new(RegionKind kind, uint64_t size) {
    uint64_t room = DEVICE_BYTES - (uses_device_memory(kind) ? bytes_in_use : 0);
    if (size >= room || next_base + 2 * size + GAP > DEVICE_WINDOW_END)
        return nullptr;
    Region *region = with_storage(kind, size);
    if (!region)
        return nullptr;
    if (region_has_own_pages(region)) {
        region->base = (uintptr_t)region->data;
    } else {
        region->base = next_base;
        next_base += round_up(2 * size, ALIGNMENT) + GAP;
    }
    bytes_in_use += uses_device_memory(kind) ? size : 0;
    if (kind != REGION_VARIABLE)
        region_poison(region);
    return enter(region);
}

Region *region_borrow(void *host, uint64_t size) {
    Region *region = NEW(Region, 1);
    *region =
        (Region){.base = (uintptr_t)host, .size = size, .data = host, .kind = REGION_BORROWED};
    return enter(region);
}

Region *region_new_shared(uint64_t base, uint64_t size, const char *name) {
    Region *region = with_storage(REGION_SHARED, size);
    if (!region)
        give_up("out of memory");
    region->base = base;
    region->name = name;
    region_poison(region);
    return region;
}

void region_delete(Region *region) {
    drop_storage(region);
    free(region);
}

// The Region itself is kept, since instructions remember the last one that they used.
void region_free(Region *region) {
    return_memory(region->saved, data_bytes(region));
    region->saved = nullptr;
    drop_storage(region);
    bytes_in_use -= uses_device_memory(region->kind) ? region->size : 0;
    size_t index = live.count - 1;
    while (live.items[index] != region)
        index--;
    live.items[index] = live.items[--live.count];
    if (is_device_address(region->base))
        return;
    PUSH(retired, region);
    // The host may give these addresses to anything now.
    size_t rank = rank_of(region->base);
    memmove(&regions.items[rank - 1], &regions.items[rank],
            (regions.count - rank) * sizeof(Region *));
    regions.count--;
}

void region_free_allocations() {
    HostCall call = host_call();
    for (size_t i = live.count; i-- > 0;)
        if (!live.items[i]->name) {
            live.items[i]->freed = call;
            region_free(live.items[i]);
        }
}

uint64_t region_bytes_in_use() {
    return bytes_in_use;
}

Region *region_at(uint64_t address) {
    size_t rank = rank_of(address);
    return rank > 0 && region_holds(regions.items[rank - 1], address, 1) ? regions.items[rank - 1]
                                                                         : nullptr;
}

// Around host memory, only a short way out can be told from an unrelated host pointer.
static uint64_t reach_of(const Region *region) {
    return is_device_address(region->base) ? GAP / 2 : ALIGNMENT / 2;
}

Region *region_near(uint64_t address) {
    size_t rank = rank_of(address);
    Region *below = rank > 0 ? regions.items[rank - 1] : nullptr;
    Region *above = rank < regions.count ? regions.items[rank] : nullptr;
    if (above && above->base - address <= reach_of(above) &&
        !(below && address - below->base < below->size + (above->base - address)))
        return above;
    if (!below)
        return nullptr;
    uint64_t stray = is_device_address(below->base) ? below->size : 0;
    return address - below->base < below->size + stray + reach_of(below) ? below : nullptr;
}

void region_notice_host_writes() {
    EACH (entry, live) {
        Region *region = *entry;
        if (region->kind != REGION_MANAGED || !region->marks)
            continue;
        const uint32_t *words = (const uint32_t *)region->data;
        uint32_t *marks = (uint32_t *)region->marks, poison = settings.poison;
        for (uint64_t i = 0, count = data_bytes(region) / 4; i < count; i++)
            marks[i] = words[i] == poison ? marks[i] : MARK_WRITTEN;
    }
}

uint64_t region_managed_changes() {
    uint64_t changed = 0;
    EACH (entry, live) {
        Region *region = *entry;
        if (region->kind != REGION_MANAGED)
            continue;
        const uint32_t *words = (const uint32_t *)region->data;
        uint64_t count = data_bytes(region) / 4;
        if (!region->seen)
            region->seen = NEW(uint32_t, count);
        for (uint64_t i = 0; i < count; i++) {
            changed += words[i] != region->seen[i] && words[i] != settings.poison;
            region->seen[i] = words[i];
        }
    }
    return 4 * changed;
}

uint64_t *region_accesses(Region *region) {
    if (!region->accesses)
        region->accesses = take_memory(accesses_bytes(region));
    if (!region->accesses)
        give_up("out of memory for the race check; WB_CHECK=0 needs far less");
    return region->accesses;
}

void region_forget_accesses() {
    EACH (region, live) {
        return_memory((*region)->accesses, accesses_bytes(*region));
        (*region)->accesses = nullptr;
    }
}

void region_save(Region *region) {
    if (region->saved || region->kind == REGION_SHARED)
        return;
    region->saved = take_memory(data_bytes(region));
    if (!region->saved)
        give_up("out of memory for the profile");
    memcpy(region->saved, region->data, region->size);
}

void region_restore_all() {
    EACH (entry, live) {
        Region *region = *entry;
        if (region->saved)
            memcpy(region->data, region->saved, region->size);
        return_memory(region->saved, data_bytes(region));
        region->saved = nullptr;
    }
}
