// Common mistakes, for the tests of what their reports say.
#include <csignal>

#include <sys/mman.h>
#include <sys/time.h>

#include "../cases.cuh"

__global__ void sum_in_step(int *a) {
    __shared__ volatile int s[64];
    unsigned t = threadIdx.x;
    s[t] = s[t + 32] = a[t];
    s[t] += s[t + 4];
    s[t] += s[t + 2];
    s[t] += s[t + 1];
    a[t] = s[t];
}
CASE(unrolled_warp_sum) {
    sum_in_step<<<1, 32>>>(counting(32));
}

// The first read is a harmless guess. The second needs a barrier before it.
__global__ void spread_maximum(int *a) {
    __shared__ int most;
    most = 0;
    __syncthreads();
    if (a[threadIdx.x] > most)
        atomicMax(&most, a[threadIdx.x]);
    a[threadIdx.x] = most;
}
CASE(maximum_read_too_soon) {
    spread_maximum<<<1, 64>>>(counting(64));
}

__global__ void use_dynamic() {
    extern __shared__ int dynamic[];
    dynamic[threadIdx.x] = 1;
}
CASE(no_dynamic_size) {
    use_dynamic<<<1, 32>>>();
}

__constant__ int weights[2];
CASE(plain_copy_to_constant) {
    int host[2] = {1, 2};
    cudaMemcpy(weights, host, sizeof host, cudaMemcpyHostToDevice);
}

CASE(host_array_too_large) {
    int host[8 << 20];
    cudaMemcpy(host, counting(1), sizeof(int), cudaMemcpyDeviceToHost);
}

CASE(copy_beyond_host_array) {
    const size_t bytes = 64 << 10;
    char *page = (char *)mmap(nullptr, 2 * bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(page, bytes, PROT_READ | PROT_WRITE);
    cudaMemcpy(page, counting(bytes), 2 * bytes, cudaMemcpyDeviceToHost);
}

CASE(pinned_given_to_free) {
    int *pinned;
    cudaMallocHost(&pinned, sizeof(int));
    free(pinned);
}

__global__ void never_end(int *a, int first) {
    a[1] = 0;
    for (int stride = first; stride < 256; stride *= 2)
        a[0] += 1;
}
// The timer counts the program's own work, so a busy machine cannot make it ring early.
CASE(interrupted) {
    int *a = counting(1);
    never_end<<<1, 1>>>(a, 1);
    signal(SIGVTALRM, [](int) { raise(SIGINT); });
    itimerval timer = {{0, 0}, {0, 30000}};
    setitimer(ITIMER_VIRTUAL, &timer, nullptr);
    never_end<<<1, 1>>>(a, 0);
}
