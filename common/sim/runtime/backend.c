// Chooses between the GPU and the simulator, and answers the shim's questions about the device.
#include <dlfcn.h>

#include "runtime.h"
#include "sim/check/pending.h"
#include "sim/count/count.h"
#include "sim/route.h"
#include "wb/device.h"

static enum { UNDECIDED, ON_GPU, ON_SIMULATOR } backend;
pthread_mutex_t runtime_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

// Null if there is a GPU that can run this program.
static const char *why_no_gpu() {
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (!driver)
        return "this machine has no NVIDIA driver";
    int (*start)(unsigned), (*count_devices)(int *), (*get_version)(int *), count, version;
    *(void **)&start = dlsym(driver, "cuInit");
    *(void **)&count_devices = dlsym(driver, "cuDeviceGetCount");
    *(void **)&get_version = dlsym(driver, "cuDriverGetVersion");
    if (!start || !count_devices || !get_version || start(0) != 0 || count_devices(&count) != 0 ||
        count == 0)
        return "the driver finds no GPU";
    if (get_version(&version) != 0 || version / 1000 < CUDART_VERSION / 1000) {
        fprintf(stderr, "simulator: the GPU's driver is too old for CUDA %d\n",
                CUDART_VERSION / 1000);
        return "the driver is too old";
    }
    return nullptr;
}

// A second exit runs the handlers that are left, and its status holds.
static void finish(int status, UNUSED void *nothing) {
    if (backend == ON_GPU)
        gpu_collect_times();
    int least = profile_finish(wb_device_name(), backend == ON_SIMULATOR) ? 0 : 2;
    int called_for = report_finish(wb_device_name());
    least = LARGER(least, called_for);
    if ((status & 0xFF) == 0 && least != 0)
        exit(least);
}

// Before any file registers its kernels.
[[gnu::constructor(101)]] static void choose_backend() {
    enum { AUTO, GPU, SIM };
    int choice = settings_choice("WB_DEVICE", "auto|gpu|sim");
    const char *why_not = choice == SIM ? "" : why_no_gpu();
    if (choice == GPU && why_not)
        give_up("WB_DEVICE=gpu, but %s", why_not);
    backend = why_not ? ON_SIMULATOR : ON_GPU;
    settings_read();
    if (backend == ON_SIMULATOR)
        crash_watch();
    if (backend == ON_SIMULATOR || settings.report_path)
        on_exit(finish, nullptr);
}

Routine *sim_route(const char *name, Routine *real, Routine *simulated, Routine *watched) {
    if (backend == ON_GPU)
        return watched ? watched : real;
    pthread_mutex_lock(&runtime_lock);
    pending_call_starts(name);
    if (simulated)
        return simulated;
    // These two need no driver.
    if (same(name, "cudaGetErrorString") || same(name, "cudaGetErrorName"))
        return real;
    HostCall call = host_call();
    report_lack(host_line(&call), PHRASE("the runtime function %s", name));
}

void sim_route_end() {
    if (backend == ON_GPU)
        return;
    if (pending_has_any())
        pending_call_ends(crash_is_watched());
    pthread_mutex_unlock(&runtime_lock);
}

const char *wb_device_name() {
    static struct cudaDeviceProp properties = {.name = "GPU"};
    static bool is_known;
    int device;
    if (backend == ON_SIMULATOR)
        return DEVICE_NAME;
    if (!is_known && cudaGetDevice(&device) == cudaSuccess)
        is_known = cudaGetDeviceProperties(&properties, device) == cudaSuccess;
    return properties.name;
}

bool wb_device_is_simulated() {
    return backend == ON_SIMULATOR;
}

void wb_device_wait() {
    if (backend == ON_GPU) {
        cudaDeviceSynchronize();
        return;
    }
    pthread_mutex_lock(&runtime_lock);
    pending_call_starts("cudaDeviceSynchronize");
    pthread_mutex_unlock(&runtime_lock);
}

// The real runtime shuts down in an exit handler, which it registers when it starts. Ours must run
// before that one, so it must be registered after.
void wb_device_profile(const char *json_path) {
    profile_enable(json_path);
    if (backend == ON_GPU) {
        cudaFree(nullptr);
        on_exit(finish, nullptr);
    }
}

int wb_device_fault_count() {
    return report_error_count();
}

void wb_device_wrong_answer() {
    report_wrong_answer();
}
