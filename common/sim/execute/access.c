#include "access.h"

#include "scalar.h"
#include "sim/check/check.h"
#include "sim/check/pending.h"
#include "sim/count/count.h"

Access access_of(const Warp *warp, const Op *op, Direction direction, unsigned input) {
    return (Access){.op = op,
                    .direction = direction,
                    .low = words_in(warp, op->in[input]),
                    .high = words_in(warp, op->in[input + 1]),
                    .offset = op->offset,
                    .bytes = op->bytes,
                    .lanes = warp->lanes};
}

Region *region_for(Warp *warp, uint64_t address) {
    if (!in_window(address, SHARED_WINDOW))
        return region_at(address);
    Block *block = warp->block;
    size_t number = (uint32_t)address / SHARED_SPAN;
    if (number < block->shared.count && block->shared.items[number])
        return block->shared.items[number];
    return block_shared(block, number);
}

// An op nearly always goes where it went last time.
INLINE Region *likely_region(Warp *warp, const Access *access, uint64_t address) {
    Region *region = access->op->region;
    if (region && region->data && region_holds(region, address, 1))
        return region;
    region = region_for(warp, address);
    if (region && region->kind != REGION_SHARED)
        ((Op *)access->op)->region = region;
    return region;
}

// Finds which of the lanes lie wholly inside the region, and are aligned.
INLINE void find_reach(const Access *access, uint32_t lanes, Region *region, Reach *reach) {
    uint64_t base = region->base - (uint64_t)access->offset;
    uint32_t base_low = (uint32_t)base, base_high = (uint32_t)(base >> 32), bytes = access->bytes;
    uint32_t last = (uint32_t)(region->size - bytes), skew = (uint32_t)region->base;
    uint32_t inside = 0, gaps = 0, start = access->low[0] - base_low;
    ALL (l) {
        uint32_t offset = access->low[l] - base_low;
        uint32_t beyond = access->high[l] - base_high - (access->low[l] < base_low);
        uint32_t faults = beyond | ((offset + skew) & (bytes - 1)) | (offset > last);
        inside |= faults == 0 ? lane_bits.lane[l] : 0;
        gaps |= (offset - l * bytes) ^ start;
        reach->offsets.lane[l] = offset;
    }
    reach->region = region;
    reach->lanes = inside & lanes;
    reach->changed = 0;
    reach->is_run = reach->lanes == ALL_LANES && gaps == 0;
}

INLINE uint32_t read_word(const uint8_t *at, unsigned bytes) {
    uint32_t word = 0;
    memcpy(&word, at, bytes);
    return word;
}

// `bytes` is 1, 2 or 4, and a constant in each call.
INLINE void load_row(const Reach *reach, const uint8_t *data, unsigned bytes, uint32_t *words) {
    if (reach->lanes == ALL_LANES && bytes == 4) {
        ALL (l)
            words[l] = read_word(data + reach->offsets.lane[l], 4);
        return;
    }
    EACH_LANE (l, reach->lanes)
        words[l] = read_word(data + reach->offsets.lane[l], bytes);
}

// Lanes store in order, so of several that store to one place the last wins.
INLINE void store_row(Reach *reach, uint8_t *data, unsigned bytes, const uint32_t *words) {
    uint32_t changed = 0;
    EACH_LANE (l, reach->lanes) {
        uint8_t *at = data + reach->offsets.lane[l];
        uint32_t word = words[l], differs = (read_word(at, bytes) ^ word) << (32 - 8 * bytes);
        changed |= (uint32_t)((differs + (uint64_t)UINT32_MAX) >> 32)
                   << l; // 1 if so, with no branch
        memcpy(at, &word, bytes);
    }
    reach->changed |= changed;
}

INLINE void load(const Access *access, const Reach *reach, Cargo *cargo) {
    const uint8_t *data = reach->region->data;
    if (reach->is_run && access->bytes == 4)
        memcpy(&cargo->words[0], data + reach->offsets.lane[0], sizeof(Row));
    else if (access->bytes == 1)
        load_row(reach, data, 1, cargo->words[0].lane);
    else if (access->bytes == 2)
        load_row(reach, data, 2, cargo->words[0].lane);
    else
        for (unsigned i = 0; i < words_moved(access); i++)
            load_row(reach, data + 4 * i, 4, cargo->words[i].lane);
}

INLINE void store(const Access *access, Reach *reach, const Cargo *cargo) {
    uint8_t *data = reach->region->data;
    if (reach->is_run && access->bytes == 4) {
        data += reach->offsets.lane[0];
        uint32_t changed = 0;
        ALL (l)
            changed |=
                read_word(data + 4 * l, 4) != cargo->words[0].lane[l] ? lane_bits.lane[l] : 0;
        reach->changed = changed;
        memcpy(data, &cargo->words[0], sizeof(Row));
    } else if (access->bytes == 1) {
        store_row(reach, data, 1, cargo->words[0].lane);
    } else if (access->bytes == 2) {
        store_row(reach, data, 2, cargo->words[0].lane);
    } else {
        for (unsigned i = 0; i < words_moved(access); i++)
            store_row(reach, data + 4 * i, 4, cargo->words[i].lane);
    }
}

static void update(Warp *warp, const Access *access, Reach *reach, Cargo *cargo) {
    const Op *op = access->op;
    Form form = op->form;
    // The two kinds of memory add floats with different hardware.
    bool is_shared = reach->region->kind == REGION_SHARED;
    form.flushes &= !is_shared;
    form.nan_rule = is_shared ? FIRST_NAN : SECOND_NAN_UNCHANGED;
    EACH_LANE (l, reach->lanes) {
        uint8_t *at = reach->region->data + reach->offsets.lane[l];
        uint64_t old = 0;
        memcpy(&old, at, access->bytes);
        uint64_t x[4] = {extended(old, form.result),
                         extended(wide_input(warp, op, 2, l), form.result),
                         extended(wide_input(warp, op, 4, l), form.result)};
        uint64_t value = op->function(&form, x);
        reach->changed |= (uint32_t)(memcmp(at, &value, access->bytes) != 0) << l;
        memcpy(at, &value, access->bytes);
        cargo->words[0].lane[l] = (uint32_t)old;
        cargo->words[1].lane[l] = (uint32_t)(old >> 32);
    }
}

INLINE void access_reach(Warp *warp, const Access *access, Reach *reach, Cargo *cargo) {
    if (launch.order.profile && access->direction != READS)
        region_save(reach->region);
    if (access->direction == READS)
        load(access, reach, cargo);
    else if (access->direction == WRITES)
        store(access, reach, cargo);
    else
        update(warp, access, reach, cargo);
    launch.version += reach->changed != 0;

    if (reach->region->kind == REGION_CONSTANT)
        return;
    if (launch.order.is_checked) {
        poison_access(warp, access, reach, cargo);
        race_check(warp, access, reach);
        if (region_has_own_pages(reach->region) && access->direction != READS)
            pending_note_write(warp, access, reach);
        warp->last_access = place_of(warp, access->op);
        warp->last_access_lanes = access->lanes;
    } else if (launch.order.profile && (!access->is_uncounted || reach->changed)) {
        count_access(warp, access, reach);
    }
}

static bool allows(const Region *region, const Access *access) {
    return region && region->data && region->size >= access->bytes &&
           (region->kind != REGION_CONSTANT || access->direction == READS);
}

VECTORISED void access_memory(Warp *warp, const Access *access, Cargo *cargo) {
    for (uint32_t left = access->lanes; left;) {
        unsigned lane = first_lane(left);
        uint64_t address = address_of(access, lane);
        if (in_window(address, LOCAL_WINDOW)) {
            left &= ~access_local(warp, access, left, cargo);
            continue;
        }
        Region *region = likely_region(warp, access, address);
        Reach reach;
        reach.lanes = 0;
        if (allows(region, access))
            find_reach(access, left, region, &reach);
        if (reach.lanes)
            access_reach(warp, access, &reach, cargo);
        if (!(reach.lanes >> lane & 1)) {
            report_access(warp, access, lane);
            for (unsigned i = 0; access->direction != WRITES && i < words_moved(access); i++)
                cargo->words[i].lane[lane] = settings.poison;
        }
        left &= ~(reach.lanes | 1u << lane);
    }
}

bool peek(Warp *warp, unsigned lane, uint64_t address, void *bytes, size_t count) {
    if (in_window(address, LOCAL_WINDOW)) {
        size_t done = 0;
        while (done < count && peek_local(warp, lane, address + done, (uint8_t *)bytes + done))
            done++;
        return done == count;
    }
    const Region *region = region_for(warp, address);
    if (!region || !region->data || !region_holds(region, address, count))
        return false;
    memcpy(bytes, region->data + (address - region->base), count);
    return true;
}

// A read that can see other threads' stores may be part of a wait. If it can only see what it saw
// last time, its lanes stand aside until memory changes.
INLINE const Op *fetch(Warp *warp, const Op *op, Direction direction) {
    Access access = access_of(warp, op, direction, 0);
    bool is_idle = op->strength != PLAIN && op->outs > 0 && warp_repeats_poll(warp, op);
    access.is_uncounted = is_idle;
    uint64_t version = launch.version;
    Cargo cargo;
    cargo.has_marks = false;
    access_memory(warp, &access, &cargo);
    for (unsigned i = 0; i < op->outs; i++) {
        uint32_t *out = words_in(warp, op->out[i]);
        ALL (l)
            out[l] = blend(warp->mask.lane[l], cargo.words[i].lane[l], out[l]);
    }
    if (cargo.has_marks)
        poison_unload(warp, op, &cargo);
    return is_idle && version == launch.version ? warp_park(warp, op + 1, STALLED, version)
                                                : op + 1;
}

VECTORISED const Op *op_load(Warp *warp, const Op *op) {
    return fetch(warp, op, READS);
}

const Op *op_atomic(Warp *warp, const Op *op) {
    return fetch(warp, op, UPDATES);
}

VECTORISED const Op *op_store(Warp *warp, const Op *op) {
    Access access = access_of(warp, op, WRITES, 0);
    Cargo cargo;
    cargo.has_marks = false;
    for (unsigned i = 0; i < words_moved(&access); i++)
        memcpy(&cargo.words[i], words_in(warp, op->in[2 + i]), sizeof(Row));
    if (warp->is_poisoned)
        poison_load_up(warp, op, &cargo);
    access_memory(warp, &access, &cargo);
    return op + 1;
}

// Every store is seen at once here, so a fence matters only to the race check.
const Op *op_fence(Warp *warp, const Op *op) {
    if (launch.order.is_checked)
        order_fence(warp, op->strength == ATOMIC);
    return op + 1;
}
