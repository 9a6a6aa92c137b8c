// Times reduce, scan, select and sort beside CUB's, on the same random 32-bit values and the same stream.
//
// A time is the median, between two events, of one call on an idle stream, so at small sizes it is mostly the cost of
// launching. CUB's scratch memory is allocated beforehand; Gantry's calls allocate their own. Each result is compared
// with CUB's.

#include <gantry/gantry.h>

#include <cub/cub.cuh>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <vector>

namespace {

using Step = std::function<void()>;

gantry_stream *stream;
cudaStream_t native;

void require(bool succeeded, const char *message) {
    if (succeeded)
        return;
    std::fprintf(stderr, "algorithms: %s\n", message);
    std::exit(1);
}

void check(cudaError_t error) {
    require(error == cudaSuccess, cudaGetErrorString(error));
}

void sync_stream() {
    const gantry_status status = gantry_stream_sync(stream);
    require(status == GANTRY_OK, gantry_last_error());
    check(cudaStreamSynchronize(native));
}

float median_milliseconds(int runs, const Step &prepare, const Step &call) {
    cudaEvent_t before, after;
    check(cudaEventCreate(&before));
    check(cudaEventCreate(&after));
    std::vector<float> times(runs);
    for (float &time : times) {
        prepare();
        sync_stream();
        check(cudaEventRecord(before, native));
        call();
        check(cudaEventRecord(after, native));
        sync_stream();
        check(cudaEventElapsedTime(&time, before, after));
    }
    check(cudaEventDestroy(before));
    check(cudaEventDestroy(after));
    std::nth_element(times.begin(), times.begin() + runs / 2, times.end());
    return times[runs / 2];
}

struct Buffer {
    gantry_buffer *handle;
    unsigned *address;

    explicit Buffer(size_t count)
        : handle(gantry_buffer_new(stream, GANTRY_TYPE(unsigned), count)),
          address(static_cast<unsigned *>(gantry_buffer_address(handle))) {}
    Buffer(const Buffer &) = delete;
    ~Buffer() { gantry_buffer_free(handle); }
};

struct IsOdd {
    __device__ bool operator()(unsigned x) const { return x & 1; }
};

class Contest {
public:
    explicit Contest(int power) : power_(power), count_(1 << power) {
        gantry_transform(stream, input_.handle, input_.handle, "scramble(i)", nullptr);
    }

    void reduce() {
        run(
            "reduce",
            [&](void *scratch, size_t &bytes) {
                return cub::DeviceReduce::Sum(scratch, bytes, input_.address, their_total_.address, count_, native);
            },
            [&] { gantry_reduce(stream, our_total_.handle, input_.handle, GANTRY_SUM, nullptr); });
    }

    void scan() {
        run(
            "scan",
            [&](void *scratch, size_t &bytes) {
                return cub::DeviceScan::InclusiveSum(scratch, bytes, input_.address, theirs_.address, count_, native);
            },
            [&] { gantry_scan(stream, ours_.handle, input_.handle, GANTRY_SUM, nullptr); });
    }

    void select() {
        run(
            "select",
            [&](void *scratch, size_t &bytes) {
                return cub::DeviceSelect::If(scratch, bytes, input_.address, theirs_.address, their_total_.address,
                                             count_, IsOdd(), native);
            },
            [&] { gantry_select(stream, ours_.handle, our_total_.handle, input_.handle, "x & 1", nullptr); });
    }

    // Gantry sorts in place, so its keys are put back, untimed, before each call. Both sides wait for that copy.
    void sort() {
        run(
            "sort",
            [&](void *scratch, size_t &bytes) {
                return cub::DeviceRadixSort::SortKeys(scratch, bytes, input_.address, theirs_.address, count_, 0, 32,
                                                      native);
            },
            [&] { gantry_sort(stream, ours_.handle, nullptr); },
            [&] { gantry_copy(stream, ours_.handle, input_.handle); });
    }

private:
    void run(
        const char *name, const std::function<cudaError_t(void *, size_t &)> &peer, const Step &call,
        const Step &prepare = [] {}) {
        for (const Buffer *output : {&ours_, &theirs_, &our_total_, &their_total_})
            gantry_fill(stream, output->handle, 0);
        size_t bytes = 0;
        check(peer(nullptr, bytes));
        const Buffer scratch(bytes / sizeof(unsigned) + 1);
        const int runs = power_ > 24 ? 21 : 201;
        const float theirs = median_milliseconds(runs, prepare, [&] { check(peer(scratch.address, bytes)); });
        const float ours = median_milliseconds(runs, prepare, call);
        require(same(ours_, theirs_) && same(our_total_, their_total_), "the result differs from CUB's");
        std::printf("%-7s 2^%-2d  %9.1f  %9.1f  %5.2f\n", name, power_, 1000 * ours, 1000 * theirs, theirs / ours);
    }

    static bool same(const Buffer &a, const Buffer &b) {
        const Buffer total(1);
        unsigned differences = 1;
        gantry_reduce(stream, total.handle, a.handle, GANTRY_SUM,
                      GANTRY_REDUCE_OPTIONS(.transform = "x != y", .second = b.handle));
        gantry_download(stream, total.handle, &differences, 1);
        sync_stream();
        return differences == 0;
    }

    int power_, count_;
    Buffer input_{size_t(count_)}, ours_{size_t(count_)}, theirs_{size_t(count_)}, our_total_{1}, their_total_{1};
};

// SplitMix64.
const char scramble[] = "__device__ inline unsigned scramble(unsigned long long z) {\n"
                        "    z = (z + 1) * 0x9e3779b97f4a7c15;\n"
                        "    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;\n"
                        "    z = (z ^ z >> 27) * 0x94d049bb133111eb;\n"
                        "    return unsigned(z ^ z >> 31);\n"
                        "}\n";

} // namespace

int main() {
    cudaDeviceProp properties;
    check(cudaGetDeviceProperties(&properties, 0));
    check(cudaStreamCreateWithFlags(&native, cudaStreamNonBlocking));
    gantry_device *gpu = gantry_device_open(0);
    gantry_device_include(gpu, scramble);
    stream = gantry_stream_wrap(gpu, native);

    std::printf("Algorithms on %s, beside CUB %d.%d.%d\n", properties.name, CUB_MAJOR_VERSION, CUB_MINOR_VERSION,
                CUB_SUBMINOR_VERSION);
    std::printf("%-12s  %9s  %9s  %5s\n", "", "Gantry us", "CUB us", "speed");
    for (int power : {12, 20, 28}) {
        Contest contest(power);
        contest.reduce();
        contest.scan();
        contest.select();
        contest.sort();
    }
    gantry_stream_free(stream);
    gantry_device_close(gpu);
}
