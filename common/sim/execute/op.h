// The instructions that the simulator executes. The translator makes them from PTX.
//
// All data lives in rows of 32 words, one for each lane of a warp. A 64-bit value takes two rows,
// low then high. A predicate is 0 or all ones. The bits above a narrower value mean nothing.
#ifndef SIM_OP_H
#define SIM_OP_H

#include "sim/base/settings.h"
#include "sim/ptx/ptx.h"

typedef struct {
    alignas(64) uint32_t lane[WARP];
} Row;

// A slot names a row: its offset in bytes, plus the number of the table that it is in.
typedef uint32_t Slot;
typedef enum { FRAME_TABLE, CONSTANT_TABLE, WARP_TABLE, LAUNCH_TABLE, TABLES } Table;

static inline Slot slot_in(Table table, size_t row) {
    return (Slot)(row * sizeof(Row) + table);
}
static inline Table table_of(Slot slot) {
    return slot % TABLES;
}
static inline size_t row_of(Slot slot) {
    return slot / sizeof(Row);
}

// The rows of the last two tables. The kernel's parameters follow the launch's.
enum { ROW_THREAD, ROW_BLOCK = 3, ROW_WARP = 6, ROW_SM, WARP_ROWS };
enum {
    ROW_BLOCK_SHAPE,
    ROW_GRID_SHAPE = 3,
    ROW_LANE = 6,
    ROW_LANE_BIT,
    ROW_LANES_BELOW,
    ROW_SHARED_BYTES,
    ROW_WORKSPACE,                         // two rows: a cooperative launch's barrier
    ROW_PARAM_ADDRESS = ROW_WORKSPACE + 2, // two rows
    ROW_PARAMS = ROW_PARAM_ADDRESS + 2,
};

// Ops that only compute. Inputs are a, b, c; in capitals they are 64 bits wide. A comparison's
// result is then xor-ed with the op's `flip`.
#define COMPUTING_OPS(X)                                                                         \
    X(MOVE, move)                     /* a */                                                    \
    X(ADD, add)                       /* a + b */                                                \
    X(SUBTRACT, subtract)             /* a - b */                                                \
    X(MULTIPLY_ADD, multiply_add)     /* a * b + c */                                            \
    X(DIVIDE, divide)                 /* a / b, unsigned */                                      \
    X(DIVIDE_SIGNED, divide_signed)   /* a / b */                                                \
    X(AND, and)                       /* a & b */                                                \
    X(OR, or)                         /* a | b */                                                \
    X(XOR, xor)                       /* a ^ b */                                                \
    X(LEFT, left)                     /* a << b */                                               \
    X(RIGHT, right)                   /* a >> b, unsigned */                                     \
    X(RIGHT_SIGNED, right_signed)     /* a >> b */                                               \
    X(SELECT, select)                 /* c ? a : b */                                            \
    X(INSERT, insert)                 /* the bits of a that c has, and the other bits of b */    \
    X(EQUAL, equal)                   /* a == b */                                               \
    X(LESS, less)                     /* a < b, unsigned */                                      \
    X(LESS_SIGNED, less_signed)       /* a < b */                                                \
    X(PRODUCT, product)               /* a * b to 64 bits, unsigned */                           \
    X(PRODUCT_SIGNED, product_signed) /* a * b to 64 bits */                                     \
    X(ADD_64, add_64)                 /* A + B */                                                \
    X(SUBTRACT_64, subtract_64)       /* A - B */                                                \
    X(MULTIPLY_64, multiply_64)       /* A * B */                                                \
    X(LEFT_64, left_64)               /* A << c */                                               \
    X(RIGHT_64, right_64)             /* A >> c, unsigned */                                     \
    X(EQUAL_64, equal_64)             /* A == B */                                               \
    X(LESS_64, less_64)               /* A < B, unsigned */                                      \
    X(LESS_SIGNED_64, less_signed_64) /* A < B */                                                \
    X(ADD_FLOAT, add_float)           /* a + b */                                                \
    X(SUBTRACT_FLOAT, subtract_float) /* a - b */                                                \
    X(MULTIPLY_FLOAT, multiply_float) /* a * b */                                                \
    X(DIVIDE_FLOAT, divide_float)     /* a / b */                                                \
    X(FUSED_FLOAT, fused_float)       /* a * b + c, rounded once */                              \
    X(LESS_FLOAT, less_float)         /* a < b */                                                \
    X(SCALAR, scalar)                 /* the op's function of up to four values, lane by lane */ \
    X(LOCAL_ADDRESS, local_address)   /* of byte `offset` of the op's extent, in this frame */   \
    X(ACTIVE_LANES, active_lanes)     /* the mask of the lanes that run this op together */      \
    X(CLOCK, clock)                   /* a count that grows as the launch runs */                \
    X(UNWRITTEN, unwritten)           /* poison: a variable's value before its first store */

// Ops with effects. A memory op's address is A plus its `offset`.
#define ACTING_OPS(X)                                                                          \
    X(CLEAR_LOCALS, clear_locals) /* poisons the op's extent */                                \
    X(LOAD, load)                                                                              \
    X(STORE, store)   /* the inputs after A */                                                 \
    X(ATOMIC, atomic) /* stores the op's function of the old value, B and C */                 \
    X(FENCE, fence)                                                                            \
    X(COPY, copy)               /* starts to copy c bytes from B to A, and zeros after them */ \
    X(COPY_COMMIT, copy_commit) /* closes a group of copies */                                 \
    X(COPY_WAIT, copy_wait)     /* finishes all but the latest `offset` groups */              \
    X(COLLECTIVE, collective)   /* the lanes in mask a meet, and exchange b */                 \
    X(BARRIER, barrier)         /* number a, of b threads or all if 0; counts the true c */    \
    X(PRINT, print)             /* format A, arguments at B */                                 \
    X(MALLOC, malloc)                                                                          \
    X(FREE, free)                                                                              \
    X(ASSERT, assert) /* the failed condition's text is at A */                                \
    X(TRAP, trap)                                                                              \
    X(LACKING, lacking) /* PTX that the translator does not know */                            \
    X(CALL, call)       /* the op's callee, or the function at A */                            \
    X(JUMP, jump)       /* to next[0] */                                                       \
    X(BRANCH, branch)   /* to next[0] if a, else to next[1] */                                 \
    X(RETURN, return)                                                                          \
    X(EXIT, exit)

#define OPCODE(NAME, name) OP_##NAME,
typedef enum { COMPUTING_OPS(OPCODE) ACTING_OPS(OPCODE) } Opcode;
#undef OPCODE

static inline bool only_computes(Opcode opcode) {
    return opcode <= OP_UNWRITTEN;
}

typedef enum { NEAREST, TO_ZERO, DOWN, UP } Rounding;

// What a comparison accepts, as a set.
enum { IF_LESS = 1, IF_EQUAL = 2, IF_GREATER = 4, IF_UNORDERED = 8 };

// Which NaN a double result keeps when both inputs are one.
enum { SECOND_NAN, FIRST_NAN, SECOND_NAN_UNCHANGED };

// An instruction's types and modifiers, for its scalar function.
typedef struct {
    Type result, inputs[4];
    uint8_t rounding, nan_rule;
    uint8_t mode; // the instruction's own choice, such as a comparison's set
    bool flushes, saturates, rounds_to_whole;
} Form;

// Integers come extended to 64 bits as their types say, and floats as their bits.
typedef uint64_t Scalar(const Form *form, const uint64_t x[4]);

// How an access may meet others on the same word.
typedef enum { PLAIN, VOLATILE, BLOCK_ATOMIC, ATOMIC } Strength;

typedef enum {
    SYNC,
    SHUFFLE_INDEX, // for shuffles, c is the lane or distance and d the bounds
    SHUFFLE_UP,
    SHUFFLE_DOWN,
    SHUFFLE_XOR,
    VOTE_BALLOT,
    VOTE_ALL,
    VOTE_ANY,
    VOTE_SAME,
    MATCH_ANY, // for matches, c is the high word of the value
    MATCH_ALL,
    REDUCE,
} Collective;

// Modes of an atomic. One that overwrites may give memory its first value: an exchange, or clearing
// bits. One that compares stores only if the old value calls for it: a swap, minimum or maximum.
enum { OVERWRITES = 1, COMPARES };

typedef enum { BARRIER_WAIT, BARRIER_ARRIVE, BARRIER_COUNT, BARRIER_ALL, BARRIER_ANY } BarrierMode;

// A stretch of a function's local memory whose address is taken. It lies in the frame's rows.
typedef struct {
    const char *name; // null if the source's variable is not known
    uint32_t start, end;
    uint32_t row; // in the frame, of byte `start`
    uint32_t number;
} Extent;

typedef struct Op Op;
struct Warp;

// Runs the op for the warp's active lanes, and gives the next.
typedef const Op *Handler(struct Warp *warp, const Op *op);

struct Op {
    Handler *run;
    Slot out[4], in[8];
    uint8_t opcode, outs, ins;
    uint8_t bytes;       // of a memory access
    uint8_t strength;    // of a memory access or a fence
    uint8_t mode;        // a Collective or a BarrierMode; for a branch, whether the source has it
    bool is_library;     // as its instruction is
    bool is_system_wide; // an access that the host may take part in
    union {
        int32_t offset;
        uint32_t flip;
    };
    union {
        const Op *next[2];
        struct {
            Scalar *function;
            struct Region *region; // where a memory op went last time
        };
        Function *callee;
        Extent *extent;
        const char *text; // what is lacking
    };
    Line *line;
    Form form;
};

static inline bool is_comparison(const Op *op) {
    return (op->opcode >= OP_EQUAL && op->opcode <= OP_LESS_SIGNED) ||
           op->opcode == OP_LESS_FLOAT ||
           (op->opcode >= OP_EQUAL_64 && op->opcode <= OP_LESS_SIGNED_64);
}

#define DECLARE_HANDLER(NAME, name) Handler op_##name;
COMPUTING_OPS(DECLARE_HANDLER)
ACTING_OPS(DECLARE_HANDLER)
#undef DECLARE_HANDLER

// A translated function. Its frame starts with its results and parameters, and its callee's frame
// starts at row `frame_rows`, so a call copies nothing.
typedef struct Code {
    Function *function;
    Op *ops; // in an order in which all paths to a place come before it, loops apart
    size_t op_count;
    Row *constants;
    uint32_t frame_rows, outgoing_rows;
    uint32_t result_rows, incoming_rows; // the second includes the first
    bool is_maths;
    struct Context *root; // of a kernel
} Code;

// The executor asks the translator for these as it meets them.
Code *code_of(Function *function);
Function *function_at(const Module *module, uint64_t address);
const Extent *extent_numbered(size_t number);
const Variable *shared_variable_numbered(size_t number);

#endif
