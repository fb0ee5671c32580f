// Faults in host code that never looks at an error code.
#include "../cases.cuh"

__global__ void mark(int *a) {
    a[0] = 1;
}

__global__ void __launch_bounds__(128) mark_bounded(int *a) {
    a[0] = 1;
}

CASE(block_too_large) {
    mark<<<1, 2048>>>(counting(1)); // FAULT block_too_large bad-launch
}

CASE(grid_too_tall) {
    mark<<<dim3(1, 70000), 1>>>(counting(1)); // FAULT grid_too_tall bad-launch
}

CASE(too_much_shared) {
    mark<<<1, 1, 64 << 10>>>(counting(1)); // FAULT too_much_shared bad-launch
}

CASE(beyond_launch_bounds) {
    mark_bounded<<<1, 256>>>(counting(1)); // FAULT beyond_launch_bounds bad-launch
}

CASE(copy_too_long) {
    int host[9] = {0}, *a = on_device<int>(8);
    cudaMemcpy(a, host, sizeof host, cudaMemcpyHostToDevice); // FAULT copy_too_long bad-copy
}

CASE(copy_backwards) {
    int host[8] = {0}, *a = on_device<int>(8);
    cudaMemcpy(host, a, sizeof host, cudaMemcpyHostToDevice); // FAULT copy_backwards bad-copy
}

CASE(copy_to_pointer_itself) {
    int host[8] = {0}, *a = on_device<int>(8);
    cudaMemcpy(&a, host, 8, cudaMemcpyHostToDevice); // FAULT copy_to_pointer_itself bad-copy
}

CASE(fill_too_long) {
    cudaMemset(on_device<int>(8), 0, 8 * sizeof(double)); // FAULT fill_too_long bad-copy
}

CASE(freed_twice) {
    int *a = on_device<int>(8);
    cudaFree(a);
    cudaFree(a); // FAULT freed_twice bad-free
}

CASE(device_pointer_on_host) {
    int *a = counting(8);
    printf("%d\n", a[3]); // FAULT device_pointer_on_host device-pointer
}

__global__ void count_threads(int *count) {
    atomicAdd(count, 1); // AND managed_read_too_soon
}
CASE(managed_read_too_soon) {
    int *count;
    cudaMallocManaged(&count, sizeof(int));
    *count = 0;
    count_threads<<<2, 64>>>(count);
    cudaEvent_t event;
    cudaEventCreate(&event);
    printf("%d\n", *count); // FAULT managed_read_too_soon no-wait
}

CASE(copy_read_too_soon) {
    const size_t n = 5000, bytes = n * sizeof(int);
    int *pinned, *a = counting(n);
    cudaMallocHost(&pinned, bytes);
    FILE *file = fopen("/dev/null", "w");
    cudaMemcpyAsync(pinned + 2048, a, 8192, cudaMemcpyDefault); // AND copy_read_too_soon
    fwrite(pinned, 1, bytes, file);                             // FAULT copy_read_too_soon no-wait
    fclose(file);
}
