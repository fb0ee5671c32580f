// Loads, stores, atomics, fences and asynchronous copies.
#include "lower.h"
#include "sim/execute/scalar.h"
#include "sim/memory/region.h"

typedef struct {
    bool is_shared, releases;
    Strength strength;
    bool is_system_wide;
} Manner;

typedef struct {
    Value base;
    int32_t offset;
} Address;

static Strength read_scope(Lowering *lowering) {
    return take_choice(lowering, "cta gl gpu sys") == 0 ? BLOCK_ATOMIC : ATOMIC;
}

// Hints for the caches change no result.
static Manner read_manner(Lowering *lowering, Strength usual) {
    int space = take_choice(lowering, "shared shared::cta global const local param");
    int order = take_choice(lowering, "relaxed acquire release acq_rel");
    bool is_system_wide = take_choice(lowering, "sys") == 0;
    Strength scope = read_scope(lowering);
    Manner manner = {space == 0 || space == 1, order >= 2, order >= 0 || usual ? scope : PLAIN,
                     is_system_wide};
    if (take_choice(lowering, "volatile cv") >= 0)
        manner.strength = VOLATILE;
    while (take_choice(lowering, "weak mmio nc ca cg cs lu wb wt") >= 0)
        continue;
    ignore(lowering, "L1");
    ignore(lowering, "L2");
    return manner;
}

static Address read_address(Lowering *lowering, size_t index, bool is_shared) {
    Operand base = *operand(lowering, index);
    int32_t offset = base.kind == VARIABLE ? (int32_t)base.number : 0;
    base.number -= offset;
    Value value = get(lowering, &base, U64);
    if (is_shared)
        value.high = constant(lowering, SHARED_WINDOW >> 32);
    return (Address){value, offset};
}

// A release is a fence and then the access.
static Op *emit_access(Lowering *lowering, Opcode opcode, Manner manner, Address address,
                       unsigned bytes, unsigned ins, const Slot *inputs) {
    if (manner.releases)
        emit(lowering, OP_FENCE, 0, 0, nullptr)->strength = (uint8_t)manner.strength;
    unsigned outs = opcode == OP_LOAD || opcode == OP_ATOMIC ? (bytes + 3) / 4 : 0;
    Op *op = EMIT(lowering, opcode, outs, address.base.low, address.base.high);
    for (unsigned i = 0; i < ins; i++)
        op->in[op->ins++] = inputs[i];
    op->offset = address.offset;
    op->bytes = (uint8_t)bytes;
    op->strength = (uint8_t)manner.strength;
    op->is_system_wide = manner.is_system_wide;
    return op;
}

// The items that a load or store moves, and their size together. 0 if it is lacking.
static unsigned read_items(Lowering *lowering, size_t index, const Operand **items, size_t *count) {
    const Operand *given = operand(lowering, index);
    *items = given->kind == GROUP ? given->members.items : given;
    *count = given->kind == GROUP ? given->members.count : 1;
    size_t bytes = *count * type_at(lowering, 0).bits / 8;
    if (*count != 1u << (take_choice(lowering, "v2 v4") + 1) || bytes > 16)
        lack(lowering);
    return lowering->is_lacking ? 0 : (unsigned)bytes;
}

static void lower_load(Lowering *lowering, const Rule *) {
    Manner manner = read_manner(lowering, PLAIN);
    const Operand *items;
    size_t count;
    unsigned bytes = read_items(lowering, 0, &items, &count), skip;
    Slot rows[4], first;
    if (bytes == 0)
        return;
    if (frame_place(lowering, operand(lowering, 1), bytes, &first, &skip)) {
        for (size_t i = 0; i < COUNT(rows); i++)
            rows[i] = slot_in(table_of(first), row_of(first) + i);
        rows[0] = item_of(lowering, rows, skip, 8).low;
    } else {
        Address address = read_address(lowering, 1, manner.is_shared);
        memcpy(rows, emit_access(lowering, OP_LOAD, manner, address, bytes, 0, nullptr)->out,
               sizeof rows);
    }
    Type type = type_at(lowering, 0);
    for (size_t i = 0; i < count; i++)
        put(lowering, &items[i], item_of(lowering, rows, i, type.bits), type);
}

static void store_in_frame(Lowering *lowering, Slot first, unsigned skip, unsigned bytes,
                           Slot *rows) {
    // A parameter narrower than a row has the row to itself.
    const Variable *variable = operand(lowering, 0)->variable;
    if (bytes < 4 && !(variable->space == PARAM && variable->size == bytes)) {
        Slot raised =
            skip ? COMPUTE(lowering, OP_LEFT, rows[0], constant(lowering, 8 * skip)) : rows[0];
        Slot field = constant(lowering, ((1u << 8 * bytes) - 1) << 8 * skip);
        rows[0] = COMPUTE(lowering, OP_INSERT, raised, first, field);
    }
    for (size_t i = 0; i < (bytes + 3) / 4; i++)
        move(lowering, slot_in(FRAME_TABLE, row_of(first) + i), rows[i]);
}

static void lower_store(Lowering *lowering, const Rule *) {
    Manner manner = read_manner(lowering, PLAIN);
    const Operand *items;
    size_t count;
    unsigned bytes = read_items(lowering, 1, &items, &count), skip;
    if (bytes == 0)
        return;
    Type type = type_at(lowering, 0);
    Value values[4];
    Slot rows[4] = {}, first;
    for (size_t i = 0; i < count; i++)
        values[i] = get(lowering, &items[i], type);
    pack_items(lowering, values, count, type.bits, rows);
    if (frame_place(lowering, operand(lowering, 0), bytes, &first, &skip) && in_frame(first))
        store_in_frame(lowering, first, skip, bytes, rows);
    else
        emit_access(lowering, OP_STORE, manner, read_address(lowering, 0, manner.is_shared), bytes,
                    (bytes + 3) / 4, rows);
}

static Value emit_atomic(Lowering *lowering, Manner manner, size_t address_index, Scalar *function,
                         Type type, Value a, Value b) {
    Address address = read_address(lowering, address_index, manner.is_shared);
    bool is_wide = type.bits == 64;
    Slot inputs[] = {a.low, is_wide ? a.high : a.low, b.low, is_wide ? b.high : b.low};
    Op *op = emit_access(lowering, OP_ATOMIC, manner, address, type.bits / 8u, 4, inputs);
    op->function = function;
    op->form = form_of(type);
    op->form.inputs[2] = U32;
    op->form.flushes = type.kind == FLOAT && type.bits == 32;
    bool overwrites =
        function == atomic_exchange || function == mbarrier_set || function == bits_and;
    bool compares =
        function == atomic_swap_if_equal || function == int_minimum || function == int_maximum;
    op->mode = overwrites ? OVERWRITES : compares ? COMPARES : 0;
    return result_of(op);
}

// The rule's `inputs` is where the address comes: atom has a result before it, and red has none.
static void lower_atomic(Lowering *lowering, const Rule *rule) {
    static Scalar *const functions[] = {
        int_add,  int_minimum,      int_maximum,      bits_and,        bits_or,
        bits_xor, atomic_increment, atomic_decrement, atomic_exchange, atomic_swap_if_equal};
    Manner manner = read_manner(lowering, ATOMIC);
    Type type = type_at(lowering, 0);
    int choice = take_choice(lowering, "add min max and or xor inc dec exch cas");
    take(lowering, "noftz");
    if (choice < 0 || type.is_pair || (is_float(type) && choice > 0)) {
        lack(lowering);
        return;
    }
    Scalar *function = is_float(type) ? float_add : functions[choice];
    Value a = input(lowering, rule->inputs + 1u, type);
    Value b = function == atomic_swap_if_equal ? input(lowering, rule->inputs + 2u, type)
                                               : constant_64(lowering, 0);
    Value old = emit_atomic(lowering, manner, rule->inputs, function, type, a, b);
    if (rule->inputs > 0)
        output(lowering, old, type);
}

static void lower_fence(Lowering *lowering, const Rule *) {
    take_choice(lowering, "sc acq_rel acquire release");
    Strength scope = read_scope(lowering);
    emit(lowering, OP_FENCE, 0, 0, nullptr)->strength = (uint8_t)scope;
}

static void lower_prefetch(Lowering *lowering, const Rule *) {
    read_manner(lowering, PLAIN);
}

static void wait_for_copies(Lowering *lowering, int32_t groups_left) {
    emit(lowering, OP_COPY_WAIT, 0, 0, nullptr)->offset = groups_left;
}

static Value arrive(Lowering *lowering, Manner manner, size_t address_index, Scalar *function,
                    Slot count) {
    manner.releases = true;
    Value zero = constant_64(lowering, 0);
    return emit_atomic(lowering, manner, address_index, function, U64, (Value){count, zero.high},
                       zero);
}

// The barrier is to wait for the thread's copies. They finish now, so it has nothing to wait for.
static void lower_copy_arrival(Lowering *lowering, Manner manner) {
    take(lowering, "arrive");
    wait_for_copies(lowering, -1);
    arrive(lowering, manner, 0, mbarrier_arrive, constant(lowering, take(lowering, "noinc")));
}

// The last operand is how many bytes to read, or a predicate that says to read none.
static Slot bytes_to_read(Lowering *lowering, unsigned bytes) {
    bool has_hint = strstr(lowering->instruction->name, "cache_hint");
    if (operand_count(lowering) < 4u + has_hint)
        return constant(lowering, bytes);
    const Operand *last = operand(lowering, 3);
    Slot given = get(lowering, last, U32).low;
    if (last->kind != VARIABLE || last->variable->type.kind != PREDICATE)
        return given;
    return COMPUTE(lowering, OP_AND, invert(lowering, given), constant(lowering, bytes));
}

static void lower_copy(Lowering *lowering, const Rule *) {
    if (!take(lowering, "async"))
        lack(lowering);
    if (take(lowering, "mbarrier")) {
        lower_copy_arrival(lowering, read_manner(lowering, ATOMIC));
    } else if (take(lowering, "commit_group")) {
        emit(lowering, OP_COPY_COMMIT, 0, 0, nullptr);
    } else if (take(lowering, "wait_group")) {
        wait_for_copies(lowering, (int32_t)operand(lowering, 0)->number);
    } else if (take(lowering, "wait_all")) {
        wait_for_copies(lowering, -1);
    } else {
        Manner manner = read_manner(lowering, PLAIN);
        take(lowering, "global");
        unsigned bytes = (unsigned)operand(lowering, 2)->number;
        Value to = input(lowering, 0, U64), from = input(lowering, 1, U64);
        Slot inputs[] = {from.low, from.high, bytes_to_read(lowering, bytes)};
        to.high = constant(lowering, SHARED_WINDOW >> 32);
        if (bytes != 4 && bytes != 8 && bytes != 16)
            lack(lowering);
        emit_access(lowering, OP_COPY, manner, (Address){to, 0}, bytes, 3, inputs);
    }
}

// A phase is over when the barrier's top bit differs from the one that the thread saw or names.
static void lower_phase_test(Lowering *lowering, Manner manner) {
    Value seen = input(lowering, 2, U64);
    if (take(lowering, "parity"))
        seen.high = COMPUTE(lowering, OP_LEFT, seen.low, constant(lowering, 31));
    Address address = read_address(lowering, 1, manner.is_shared);
    Slot now = emit_access(lowering, OP_LOAD, manner, address, 8, 0, nullptr)->out[1];
    Slot difference = COMPUTE(lowering, OP_XOR, now, seen.high);
    output(lowering, narrow(COMPUTE(lowering, OP_RIGHT_SIGNED, difference, constant(lowering, 31))),
           PRED);
}

static void lower_mbarrier(Lowering *lowering, const Rule *) {
    Manner manner = read_manner(lowering, ATOMIC);
    int action = take_choice(lowering, "arrive arrive_drop");
    if (action >= 0) {
        take(lowering, "noComplete");
        Slot count =
            operand_count(lowering) > 2 ? input(lowering, 2, U32).low : constant(lowering, 1);
        output(
            lowering,
            arrive(lowering, manner, 1, action ? mbarrier_arrive_and_drop : mbarrier_arrive, count),
            U64);
    } else if (take(lowering, "init")) {
        arrive(lowering, manner, 0, mbarrier_set, input(lowering, 1, U32).low);
    } else if (take(lowering, "test_wait")) {
        lower_phase_test(lowering, manner);
    } else {
        take(lowering, "inval");
    }
}

const Rule memory_rules[] = {
    {.name = "ld", .lower = lower_load},
    {.name = "ldu", .lower = lower_load},
    {.name = "st", .lower = lower_store},
    {.name = "atom", .lower = lower_atomic, .inputs = 1},
    {.name = "red", .lower = lower_atomic},
    {.name = "fence", .lower = lower_fence},
    {.name = "membar", .lower = lower_fence},
    {.name = "prefetch", .lower = lower_prefetch},
    {.name = "prefetchu", .lower = lower_prefetch},
    {.name = "cp", .lower = lower_copy},
    {.name = "mbarrier", .lower = lower_mbarrier},
    {},
};
