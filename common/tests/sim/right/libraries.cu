// The vendor's scans, selections and sorts: large kernels that were not written with us in mind.
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

#include "../cases.cuh"

// Several tiles for each of them, and a prime, so that i * 7919 % N takes every value once.
constexpr int N = 20011;

static int *shuffled() {
    return on_device<int>(N, [](int i) { return i * 7919 % N - 1000; });
}

struct IsOdd {
    __device__ bool operator()(int value) const {
        return value % 2;
    }
};

// CUB is asked first how much scratch memory it needs.
template <typename Call> static void with_scratch(Call call) {
    size_t bytes = 0;
    call(nullptr, bytes);
    EXPECT(call(on_device<char>(bytes), bytes) == cudaSuccess);
}

CASE(cub_scan) {
    int *in = filled(N, 2), *out = on_device<int>(N);
    with_scratch([=](void *scratch, size_t &bytes) {
        return cub::DeviceScan::ExclusiveSum(scratch, bytes, in, out, N);
    });
    EXPECT(holds(out, N, [](int i) { return 2 * i; }));
}

CASE(cub_select) {
    int *in = counting(N), *out = on_device<int>(N), *count = on_device<int>(1);
    with_scratch([=](void *scratch, size_t &bytes) {
        return cub::DeviceSelect::If(scratch, bytes, in, out, count, N, IsOdd());
    });
    EXPECT(starts_as(count, N / 2) && holds(out, N / 2, [](int i) { return 2 * i + 1; }));
}

// With a 64-bit count it shares its kernels with Thrust's sort, and so compiles sooner.
CASE(cub_sort) {
    int *in = shuffled(), *out = on_device<int>(N);
    with_scratch([=](void *scratch, size_t &bytes) {
        return cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, size_t{N});
    });
    EXPECT(holds(out, N, [](int i) { return i - 1000; }));
}

CASE(thrust_scan) {
    double *a = on_device<double>(N, [](int) { return 0.5; });
    thrust::inclusive_scan(thrust::device, a, a + N, a);
    EXPECT(holds(a, N, [](int i) { return 0.5 * (i + 1); }));
}

CASE(thrust_select) {
    int *in = counting(N), *out = on_device<int>(N);
    EXPECT(thrust::copy_if(thrust::device, in, in + N, out, IsOdd()) == out + N / 2);
    EXPECT(holds(out, N / 2, [](int i) { return 2 * i + 1; }));
}

CASE(thrust_sort) {
    int *a = shuffled();
    thrust::sort(thrust::device, a, a + N);
    EXPECT(holds(a, N, [](int i) { return i - 1000; }));
}
