// A program that crashes or is interrupted still gets its report. These handlers do more than a
// handler safely may, but the program is lost anyway.
#include <errno.h>
#include <signal.h>
#include <ucontext.h>
#include <unistd.h>

#include "runtime.h"
#include "sim/check/check.h"
#include "sim/check/pending.h"

static struct sigaction earlier_actions[NSIG];

// Among the stack's return addresses, the faulting instruction's is the one that is not past its
// instruction. This makes it like the others.
static HostCall call_that_faulted(const ucontext_t *context) {
#ifdef __x86_64__
    uintptr_t instruction = (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#else
    uintptr_t instruction = context->uc_mcontext.pc;
#endif
    HostCall call = host_call();
    for (size_t i = 0; i < COUNT(call.returns); i++)
        if ((uintptr_t)call.returns[i] == instruction)
            call.returns[i] = (char *)call.returns[i] + 1;
    return call;
}

// Says whether the address has to do with CUDA's memory.
static bool report_bad_address(uint64_t address, const HostCall *call) {
    const Region *region = region_near(address);
    bool is_before = region && region_has_own_pages(region) && address < region->base;
    bool is_device = region && is_device_address(address);
    Fault *fault = fault_at(is_before   ? "bad-free"
                            : is_device ? "device-pointer"
                                        : "crash",
                            is_before || is_device ? ERROR : NOTE, host_line(call), nullptr);
    if (fault && is_before) {
        fault->headline = "free or delete of CUDA's memory, or an index before its start";
        fault->detail = PHRASE("It is %s.", describe_region(region));
        fault->hint = "Free pinned memory with cudaFreeHost, and managed memory with cudaFree.";
    } else if (fault && is_device) {
        fault->headline = "the host uses a device pointer";
        fault->detail = PHRASE("It points into %s.", describe_region(region));
        fault->hint = "Only kernels can read or write that. Copy it to the host with cudaMemcpy, "
                      "and free it with cudaFree.";
    } else if (fault) {
        fault->headline = "the host program crashed here, at a bad address";
        fault->hint = "Look for a pointer that was never set, a host array that is too short for "
                      "its index or its copy, or a local array too large for the stack.";
    }
    return is_before || is_device;
}

// This one is no crash: the program goes on from where it was.
static bool came_too_soon(uint64_t address, const HostCall *call) {
    int error = errno;
    pthread_mutex_lock(&runtime_lock);
    bool is_explained = pending_touch(address, 1, call);
    pthread_mutex_unlock(&runtime_lock);
    errno = error;
    return is_explained;
}

// Returning repeats the fault, or lets abort go on, under the earlier action. A crash during a
// launch is the simulator's own, so no line of the program is blamed.
static void on_crash(int signal_number, siginfo_t *facts, void *context) {
    HostCall call = call_that_faulted(context);
    if (signal_number == SIGSEGV && came_too_soon((uintptr_t)facts->si_addr, &call))
        return;
    sigaction(signal_number, &earlier_actions[signal_number], nullptr);
    bool is_explained = signal_number == SIGSEGV && !launch.order.kernel &&
                        report_bad_address((uintptr_t)facts->si_addr, &call);
    report_finish(DEVICE_NAME);
    if (is_explained)
        _exit(1);
}

// Should this hang, a second Ctrl-C ends the program.
static void on_interrupt(int signal_number) {
    if (launch.order.kernel)
        report_interruption(pace_busiest_line());
    report_finish(DEVICE_NAME);
    raise(signal_number);
}

bool crash_is_watched() {
    struct sigaction action;
    return sigaction(SIGSEGV, nullptr, &action) == 0 && action.sa_sigaction == on_crash;
}

void crash_watch() {
    static char spare_stack[256 << 10]; // the crash may be that the usual one is full
    stack_t stack;
    if (sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, nullptr);
    host_call(); // the first one loads a library, which a handler should not have to do
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &action, &earlier_actions[SIGSEGV]);
    sigaction(SIGABRT, &action, &earlier_actions[SIGABRT]);

    // A program that was started to ignore Ctrl-C must go on doing so.
    action = (struct sigaction){.sa_handler = on_interrupt,
                                .sa_flags = (int)(SA_RESETHAND | SA_NODEFER)};
    if (signal(SIGINT, SIG_IGN) != SIG_IGN)
        sigaction(SIGINT, &action, nullptr);
}
