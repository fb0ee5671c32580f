// The CUDA runtime's functions, for the simulated device. All work is done at once, when it is
// asked for, which is one of the orders that streams allow.
#ifndef SIM_RUNTIME_H
#define SIM_RUNTIME_H

#include <pthread.h>

#include <cuda_runtime_api.h>

#include "sim/check/report.h"
#include "sim/ptx/fatbin.h"
#include "sim/translate/bind.h"

// Defines sim_NAME, which stands for the runtime's NAME. The compiler checks that the types agree.
#define API(name, ...)       \
    typeof(name) sim_##name; \
    cudaError_t sim_##name(__VA_ARGS__)

// The same for a function that the C headers do not declare.
#define HIDDEN_API(Result, name, ...) \
    Result sim_##name(__VA_ARGS__);   \
    Result sim_##name(__VA_ARGS__)

// For a parameter that makes no difference here.
#define UNUSED __attribute__((unused))

// One source file's device code.
typedef struct {
    const void *fatbin;
    Module *optimised, *unoptimised, *quiet; // read on first use; quiet is optimised, less printf
    LIST(Module *) modules;                  // all that were read, some in vain
    Unit unit;
} Program;

typedef struct {
    Program *program;
    const char *symbol, *name;
    KernelNeeds needs;
    size_t max_dynamic_shared;
    unsigned max_threads;
} Kernel;

// program.c. These give null for an address that was not registered.
Kernel *kernel_at(const void *stub);
Region *symbol_at(const void *host_variable);

typedef enum { FOR_CHECKS, FOR_SPEED, FOR_COUNTS } Purpose;
Function *kernel_function(Kernel *kernel, Purpose purpose);

// launch.c. How many blocks one multiprocessor holds; 0 if such a block cannot run.
unsigned blocks_per_multiprocessor(const Kernel *kernel, unsigned threads, size_t dynamic_shared);

// error.c. After a kernel has failed, every call gives its error, as on a GPU.
extern cudaError_t lasting_error;
#define RETURN_IF_BROKEN()            \
    if (lasting_error != cudaSuccess) \
    return fail(lasting_error)

// Notes the error for cudaGetLastError, and gives it back.
cudaError_t fail(cudaError_t error);

// Reports the fault, at the line of the host's call unless it has one, and fails with the error.
cudaError_t refuse(cudaError_t error, Fault fault);

// stream.c
bool is_stream(cudaStream_t stream);
cudaError_t refuse_stream();

// backend.c. A thread holds it for the whole of a call, and may take it again.
extern pthread_mutex_t runtime_lock;

// crash.c. Reports faults even if the program dies, and says where it did.
void crash_watch();
bool crash_is_watched(); // false once the program has a handler of its own

// gpu.c
void gpu_collect_times();

#endif
