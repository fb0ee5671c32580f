// The runtime's functions, used rightly.
#include <cstring>

#include <unistd.h>

#include "../cases.cuh"

__constant__ int factors[4] = {1, 1, 1, 1};
__device__ int total = 5;
__device__ int *total_pointer = &total;
__managed__ int visits = 2;

__global__ void scale(int *a) {
    a[threadIdx.x] *= factors[threadIdx.x % 4];
    atomicAdd(total_pointer, 1);
}
CASE(symbols) {
    int two[2] = {3, 4}, *a = filled(8, 1), sum = 0;
    size_t size = 0;
    cudaMemcpyToSymbol(factors, two, sizeof two, 2 * sizeof(int));
    scale<<<1, 8>>>(a);
    cudaMemcpyFromSymbol(&sum, total, sizeof sum);
    cudaGetSymbolSize(&size, factors);
    EXPECT(sum == 13 && size == 16);
    EXPECT(holds(a, 8, [](int i) { return i % 4 < 2 ? 1 : i % 4 + 1; }));
}

static __global__ void store_own(int *a) {
    *a = 1;
}
CASE(static_kernels_of_one_name) {
    int *a = on_device<int>(2);
    store_own<<<1, 1>>>(a);
    store_two(a + 1);
    EXPECT(holds(a, 2, [](int i) { return i + 1; }));
}

struct Flagged {
    float value;
    bool flag;
};
__global__ void copy_flagged(Flagged *out) {
    __shared__ Flagged items[32];
    items[threadIdx.x].value = 2;
    items[threadIdx.x].flag = true;
    out[threadIdx.x] = items[threadIdx.x];
}
CASE(struct_padding_comes_back) {
    Flagged *items = on_device<Flagged>(32), host[32];
    copy_flagged<<<1, 32>>>(items);
    cudaMemcpy(host, items, sizeof host, cudaMemcpyDeviceToHost);
    EXPECT(host[31].value == 2 && host[31].flag);
}

__global__ void visit(int *a) {
    a[threadIdx.x] += 1;
    atomicAdd(&visits, 1);
}
CASE(managed_memory) {
    int *a;
    cudaMallocManaged(&a, 64 * sizeof(int));
    for (int i = 0; i < 64; i++)
        a[i] = i;
    visits *= 2;
    visit<<<1, 64>>>(a);
    cudaDeviceSynchronize();
    EXPECT(a[63] == 64 && visits == 68);
    EXPECT(cudaFree(a) == cudaSuccess);
}

CASE(streams_events_and_pinned_memory) {
    int *pinned, *a = on_device<int>(64);
    cudaStream_t streams[2];
    cudaEvent_t start, stop;
    cudaMallocHost(&pinned, 64 * sizeof(int));
    memset(pinned, 0, 64 * sizeof(int));
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    for (int i = 0; i < 2; i++) {
        cudaStreamCreate(&streams[i]);
        cudaMemcpyAsync(a + 32 * i, pinned + 32 * i, 128, cudaMemcpyHostToDevice, streams[i]);
        visit<<<1, 32, 0, streams[i]>>>(a + 32 * i);
        cudaMemcpyAsync(pinned + 32 * i, a + 32 * i, 128, cudaMemcpyDeviceToHost, streams[i]);
    }
    visit<<<1, 64>>>(pinned);
    cudaEventRecord(stop);
    float milliseconds = -1;
    EXPECT(cudaEventSynchronize(stop) == cudaSuccess);
    EXPECT(cudaEventElapsedTime(&milliseconds, start, stop) == cudaSuccess && milliseconds > 0);
    EXPECT(pinned[0] == 2 && pinned[63] == 2);
    EXPECT(cudaStreamDestroy(streams[0]) == cudaSuccess && cudaFreeHost(pinned) == cudaSuccess);
}

// Nothing here waits for the kernel, and nothing touches what it writes.
CASE(host_works_beside_the_device) {
    const int half = 1 << 12;
    int *small, *large;
    cudaMallocManaged(&small, 65 * sizeof(int));
    cudaMallocHost(&large, 2 * half * sizeof(int));
    memset(small, 0, 65 * sizeof(int));
    visit<<<1, 64>>>(small);
    cudaMemcpyAsync(large, counting(half + 1), (half + 1) * sizeof(int), cudaMemcpyDefault);
    visit<<<1, 64>>>(small);
    FILE *zeros = fopen("/dev/zero", "r");
    EXPECT(read(fileno(zeros), small + 64, sizeof(int)) == sizeof(int));
    cudaGetLastError();
    small[64] = 7;
    EXPECT(fread(large + half + 1, sizeof(int), half - 1, zeros) == half - 1);
    fclose(zeros);
    EXPECT(cudaStreamSynchronize(nullptr) == cudaSuccess);
    EXPECT(small[63] == 2 && small[64] == 7 && large[half] == half);
}

__global__ void answer_under_flag(int *answer, volatile int *flag) {
    *answer = 42;
    __threadfence_system();
    *flag = 1;
}
__global__ void show_progress(int *progress) {
    atomicAdd(progress, 1);
    __threadfence_system();
}
CASE(host_waits_in_other_ways) {
    int *pinned, pageable, *a = filled(64, 0);
    cudaMallocHost(&pinned, 64 * sizeof(int));
    memset(pinned, 0, 64 * sizeof(int));
    answer_under_flag<<<1, 1>>>(pinned, pinned + 1);
    while (*(volatile int *)(pinned + 1) == 0)
        continue;
    EXPECT(pinned[0] == 42);
    show_progress<<<1, 1>>>(pinned + 2);
    while (*(volatile int *)(pinned + 2) == 0)
        continue;
    visit<<<1, 64>>>(pinned);
    cudaMemcpyAsync(&pageable, a, sizeof(int), cudaMemcpyDeviceToHost);
    EXPECT(pinned[0] == 43);
    cudaMemcpy(pinned, a, sizeof(int), cudaMemcpyDeviceToHost);
    EXPECT(pinned[0] == 0);
}

__global__ void number_cells(char *rows, size_t pitch) {
    ((int *)(rows + threadIdx.y * pitch))[threadIdx.x] +=
        100 * threadIdx.z + 10 * threadIdx.y + threadIdx.x;
}
CASE(pitched_rows) {
    char *rows;
    size_t pitch;
    int host[3][5];
    cudaMallocPitch(&rows, &pitch, sizeof host[0], 3);
    cudaMemset2D(rows, pitch, 0, sizeof host[0], 3);
    number_cells<<<1, dim3(5, 3)>>>(rows, pitch);
    cudaMemcpy2D(host, sizeof host[0], rows, pitch, sizeof host[0], 3, cudaMemcpyDeviceToHost);
    EXPECT(pitch >= sizeof host[0] && host[2][4] == 24 && host[1][0] == 10);
}

CASE(pitched_volume) {
    int host[2][3][5], corner[2][2] = {{1, 2}, {3, 4}};
    cudaPitchedPtr volume;
    cudaExtent whole = make_cudaExtent(sizeof host[0][0], 3, 2);
    cudaMalloc3D(&volume, whole);
    cudaMemset3D(volume, 0, whole);
    cudaMemcpy3DParms in = {}, out = {};
    in.srcPtr = make_cudaPitchedPtr(corner, sizeof corner[0], 2, 2);
    in.dstPtr = out.srcPtr = volume;
    in.dstPos = make_cudaPos(3 * sizeof(int), 1, 1);
    in.extent = make_cudaExtent(sizeof corner[0], 2, 1);
    out.dstPtr = make_cudaPitchedPtr(host, sizeof host[0][0], 5, 3);
    out.extent = whole;
    in.kind = out.kind = cudaMemcpyDefault;
    cudaMemcpy3D(&in);
    cudaMemcpy3D(&out);
    EXPECT(host[0][2][4] == 0 && host[1][1][2] == 0 && host[1][1][3] == 1 && host[1][2][4] == 4);
}

__global__ void use_much_shared(int *out) {
    extern __shared__ int much[];
    much[(100 << 10) / 4 - 1] = 9;
    *out = much[(100 << 10) / 4 - 1];
}
CASE(more_shared_memory_on_request) {
    int *out = on_device<int>(1), blocks = 0;
    cudaFuncSetAttribute(use_much_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 100 << 10);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, use_much_shared, 1, 100 << 10);
    use_much_shared<<<1, 1, 100 << 10>>>(out);
    EXPECT(starts_as(out, 9) && blocks >= 1 && blocks <= 2);
}

CASE(out_of_memory_is_handled) {
    size_t free_bytes, all_bytes;
    char *huge;
    cudaMemGetInfo(&free_bytes, &all_bytes);
    EXPECT(cudaMalloc(&huge, all_bytes + 1) == cudaErrorMemoryAllocation);
    EXPECT(cudaMalloc(&huge, size_t(-4)) == cudaErrorMemoryAllocation);
    EXPECT(cudaPeekAtLastError() == cudaErrorMemoryAllocation);
    EXPECT(cudaGetLastError() == cudaErrorMemoryAllocation);
    EXPECT(holds(counting(4), 4, [](int i) { return i; }));
}

CASE(properties_agree_with_attributes) {
    cudaDeviceProp properties;
    int count = 0, multiprocessors = 0;
    cudaGetDeviceCount(&count);
    cudaGetDeviceProperties(&properties, 0);
    cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
    EXPECT(multiprocessors == properties.multiProcessorCount && properties.warpSize == 32);
    EXPECT(cudaSetDevice(count) == cudaErrorInvalidDevice);
    EXPECT(cudaGetLastError() == cudaErrorInvalidDevice);
}

__global__ void print_kinds(const int *a) {
    printf("%d|%5.2f|%s|%c|%lld|%#x|%-4u|%*d|%e|%hhd|100%%\n", a[1], 3.14159, "text", 'c',
           -(1LL << 40), 255, 7u, 3, 5, 0.5f, 257);
}
CASE(printing) {
    print_kinds<<<1, 1>>>(counting(2));
}
