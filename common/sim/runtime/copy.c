// Copies and fills.
#include <stdckdint.h>

#include "runtime.h"
#include "sim/base/settings.h"
#include "sim/check/check.h"
#include "sim/check/pending.h"
#include "sim/count/count.h"

// One side of a copy. Ordinary host memory has no region.
typedef struct {
    uint8_t *data;
    Region *region;
    uint64_t offset;
} Side;

typedef enum { HOST, DEVICE, EITHER } Expected;

static bool reject(const char *headline, const char *detail, const char *hint) {
    refuse(cudaErrorInvalidValue,
           (Fault){.kind = "bad-copy", .headline = headline, .detail = detail, .hint = hint});
    return false;
}

static cudaError_t refuse_direction() {
    return refuse(cudaErrorInvalidMemcpyDirection,
                  (Fault){.kind = "bad-copy", .headline = "this copy cannot go in that direction"});
}

// With unified addresses a GPU copies by what the pointers are, and takes the direction as a hint,
// but it cannot take ordinary host memory for the device's. False if the call is refused.
static bool find_side(const void *pointer, size_t bytes, Expected expected, const char *role,
                      Side *side) {
    uint64_t address = (uintptr_t)pointer;
    Region *region = is_device_address(address) ? region_near(address) : region_at(address);
    *side = (Side){(uint8_t *)pointer, region, region ? address - region->base : 0};
    if (!pointer)
        return reject(PHRASE("the %s is a null pointer", role), nullptr,
                      "Was it allocated, and did that succeed?");
    if (!region && expected == DEVICE && symbol_at(pointer))
        return reject(PHRASE("the %s is a __device__ or __constant__ variable", role), nullptr,
                      "Use cudaMemcpyToSymbol or cudaMemcpyFromSymbol, or get its address from "
                      "cudaGetSymbolAddress.");
    if (!region && (expected == DEVICE || is_device_address(address)))
        return reject(PHRASE("the %s is not device memory", role), nullptr,
                      "The destination comes first, and the direction must match the pointers.");
    if (!region)
        return true;
    if (!region->data)
        return reject(PHRASE("the %s was freed", role),
                      PHRASE("It was %s.", describe_region(region)), nullptr);
    if (!region_holds(region, address, bytes))
        return reject(PHRASE("the %s is too small", role),
                      PHRASE("It is byte %lld of %s, and the call takes %s bytes.",
                             (long long)side->offset, describe_region(region), grouped(bytes)),
                      "Sizes are in bytes: the count times sizeof one item.");
    side->data = region->data + side->offset;
    return true;
}

static uint8_t *marks_of(Side side) {
    return side.region && side.region->marks ? side.region->marks + side.offset : nullptr;
}

static bool is_for_kernels(Side side) {
    return side.region &&
           (is_device_address(side.region->base) || side.region->kind == REGION_MANAGED);
}

static void copy_bytes(Side to, Side from, size_t bytes) {
    memmove(to.data, from.data, bytes);
    bool leaves_device = !to.region || !is_device_address(to.region->base);
    if (is_for_kernels(to) && !is_for_kernels(from))
        profile_note_upload(bytes);
    if (leaves_device && marks_of(from))
        poison_reaches_host(from.region, from.offset, bytes);
    if (marks_of(to) && marks_of(from))
        memmove(marks_of(to), marks_of(from), bytes);
    else if (marks_of(to))
        memset(marks_of(to), MARK_WRITTEN, bytes);
}

static void note_pending(Side to, size_t pitch, size_t width, size_t height) {
    if (settings.check && region_has_own_pages(to.region) && (height == 1 || pitch == width))
        pending_note_copy(to.region, to.offset, width * height);
}

static Side further(Side side, size_t bytes) {
    return (Side){side.data + bytes, side.region, side.offset + bytes};
}

static size_t span(size_t pitch, size_t width, size_t height) {
    size_t bytes;
    return ckd_mul(&bytes, pitch, height - 1) || bytes + width < bytes ? SIZE_MAX : bytes + width;
}

API(cudaMemcpy2DAsync, void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
    size_t height, enum cudaMemcpyKind kind, cudaStream_t stream) {
    static const Expected targets[] = {HOST, DEVICE, HOST, DEVICE, EITHER};
    static const Expected sources[] = {HOST, HOST, DEVICE, DEVICE, EITHER};
    RETURN_IF_BROKEN();
    if (!is_stream(stream))
        return refuse_stream();
    if ((unsigned)kind >= COUNT(targets))
        return refuse_direction();
    if (width == 0 || height == 0)
        return cudaSuccess;
    if (width > to_pitch || width > from_pitch)
        return refuse(
            cudaErrorInvalidPitchValue,
            (Fault){.kind = "bad-copy", .headline = "the rows are wider than their pitch"});
    Side target, source;
    if (!find_side(to, span(to_pitch, width, height), targets[kind], "destination", &target) ||
        !find_side(from, span(from_pitch, width, height), sources[kind], "source", &source))
        return cudaErrorInvalidValue;
    if (source.region && source.region->kind == REGION_MANAGED)
        region_notice_host_writes();
    profile_device_starts();
    for (size_t row = 0; row < height; row++)
        copy_bytes(further(target, row * to_pitch), further(source, row * from_pitch), width);
    // A copy to ordinary host memory returns only when it, and the work before it, is done.
    if (!target.region)
        pending_forget();
    else if (is_for_kernels(source))
        note_pending(target, to_pitch, width, height);
    profile_device_stops();
    return cudaSuccess;
}

API(cudaMemcpy2D, void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
    size_t height, enum cudaMemcpyKind kind) {
    return sim_cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, nullptr);
}

static void *slice_of(struct cudaPitchedPtr volume, struct cudaPos corner, size_t z) {
    size_t row = (corner.z + z) * volume.ysize + corner.y;
    return volume.ptr ? (char *)volume.ptr + row * volume.pitch + corner.x : nullptr;
}

// Both sides are pitched pointers, since the simulator makes no cudaArray.
API(cudaMemcpy3DAsync, const struct cudaMemcpy3DParms *copy, cudaStream_t stream) {
    cudaError_t error = cudaSuccess;
    for (size_t z = 0; z < copy->extent.depth && !error; z++)
        error = sim_cudaMemcpy2DAsync(slice_of(copy->dstPtr, copy->dstPos, z), copy->dstPtr.pitch,
                                      slice_of(copy->srcPtr, copy->srcPos, z), copy->srcPtr.pitch,
                                      copy->extent.width, copy->extent.height, copy->kind, stream);
    return error;
}

API(cudaMemcpy3D, const struct cudaMemcpy3DParms *copy) {
    return sim_cudaMemcpy3DAsync(copy, nullptr);
}

API(cudaMemcpyAsync, void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
    cudaStream_t stream) {
    return sim_cudaMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}

API(cudaMemcpy, void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind) {
    return sim_cudaMemcpyAsync(to, from, bytes, kind, nullptr);
}

API(cudaMemset2DAsync, void *to, size_t pitch, int value, size_t width, size_t height,
    cudaStream_t stream) {
    RETURN_IF_BROKEN();
    if (!is_stream(stream))
        return refuse_stream();
    if (width == 0 || height == 0)
        return cudaSuccess;
    Side target;
    if (!find_side(to, span(pitch, width, height), DEVICE, "destination", &target))
        return cudaErrorInvalidValue;
    profile_device_starts();
    for (size_t row = 0; row < height; row++) {
        Side side = further(target, row * pitch);
        memset(side.data, value, width);
        if (marks_of(side))
            memset(marks_of(side), MARK_WRITTEN, width);
    }
    if (is_for_kernels(target))
        note_pending(target, pitch, width, height);
    profile_device_stops();
    return cudaSuccess;
}

API(cudaMemset2D, void *to, size_t pitch, int value, size_t width, size_t height) {
    return sim_cudaMemset2DAsync(to, pitch, value, width, height, nullptr);
}

API(cudaMemset3D, struct cudaPitchedPtr volume, int value, struct cudaExtent extent) {
    cudaError_t error = cudaSuccess;
    for (size_t z = 0; z < extent.depth && !error; z++)
        error = sim_cudaMemset2D(slice_of(volume, (struct cudaPos){}, z), volume.pitch, value,
                                 extent.width, extent.height);
    return error;
}

API(cudaMemsetAsync, void *to, int value, size_t bytes, cudaStream_t stream) {
    return sim_cudaMemset2DAsync(to, bytes, value, bytes, 1, stream);
}

API(cudaMemset, void *to, int value, size_t bytes) {
    return sim_cudaMemsetAsync(to, value, bytes, nullptr);
}

static cudaError_t find_symbol(const void *symbol, size_t offset, void **address, size_t *size) {
    const Region *region = symbol_at(symbol);
    if (!region)
        return refuse(cudaErrorInvalidSymbol,
                      (Fault){.kind = "bad-copy",
                              .headline = "this is not a __device__ or __constant__ variable",
                              .hint =
                                  "Pass the variable itself: no &, no quotes, and no pointer from "
                                  "cudaMalloc."});
    uint64_t place = region->base + offset;
    memcpy(address, &place, sizeof *address);
    *size = region->size;
    return cudaSuccess;
}

API(cudaGetSymbolAddress, void **address, const void *symbol) {
    return find_symbol(symbol, 0, address, &(size_t){});
}

API(cudaGetSymbolSize, size_t *size, const void *symbol) {
    return find_symbol(symbol, 0, &(void *){}, size);
}

API(cudaMemcpyToSymbolAsync, const void *symbol, const void *from, size_t bytes, size_t offset,
    enum cudaMemcpyKind kind, cudaStream_t stream) {
    if (kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyHostToHost)
        return refuse_direction();
    void *to = nullptr;
    cudaError_t error = find_symbol(symbol, offset, &to, &(size_t){});
    return error ? error : sim_cudaMemcpyAsync(to, from, bytes, kind, stream);
}

API(cudaMemcpyFromSymbolAsync, void *to, const void *symbol, size_t bytes, size_t offset,
    enum cudaMemcpyKind kind, cudaStream_t stream) {
    if (kind == cudaMemcpyHostToDevice || kind == cudaMemcpyHostToHost)
        return refuse_direction();
    void *from = nullptr;
    cudaError_t error = find_symbol(symbol, offset, &from, &(size_t){});
    return error ? error : sim_cudaMemcpyAsync(to, from, bytes, kind, stream);
}

API(cudaMemcpyToSymbol, const void *symbol, const void *from, size_t bytes, size_t offset,
    enum cudaMemcpyKind kind) {
    return sim_cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, kind, nullptr);
}

API(cudaMemcpyFromSymbol, void *to, const void *symbol, size_t bytes, size_t offset,
    enum cudaMemcpyKind kind) {
    return sim_cudaMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind, nullptr);
}
