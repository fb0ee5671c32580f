// A system call on a closed page would fail, with no fault to catch. So common/compile sends the
// usual calls on files through here, where their memory counts as touched by the host.
#include <unistd.h>

#include "runtime.h"
#include "sim/check/pending.h"

static void touch(uint64_t address, size_t bytes) {
    if (!pending_has_any())
        return;
    pthread_mutex_lock(&runtime_lock);
    HostCall call = host_call();
    pending_touch(address, bytes, &call);
    pthread_mutex_unlock(&runtime_lock);
}

typeof(read) __real_read, __wrap_read;
typeof(write) __real_write, __wrap_write;
typeof(fread) __real_fread, __wrap_fread;
typeof(fwrite) __real_fwrite, __wrap_fwrite;

ssize_t __wrap_read(int file, void *data, size_t bytes) {
    touch((uintptr_t)data, bytes);
    return __real_read(file, data, bytes);
}

ssize_t __wrap_write(int file, const void *data, size_t bytes) {
    touch((uintptr_t)data, bytes);
    return __real_write(file, data, bytes);
}

size_t __wrap_fread(void *data, size_t size, size_t count, FILE *file) {
    touch((uintptr_t)data, size * count);
    return __real_fread(data, size, count, file);
}

size_t __wrap_fwrite(const void *data, size_t size, size_t count, FILE *file) {
    touch((uintptr_t)data, size * count);
    return __real_fwrite(data, size, count, file);
}
