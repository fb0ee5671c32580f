// A drop-in for libwb's header: its API, and the standard names that course programs take from it.
// README.md describes both.
#ifndef WB_H
#define WB_H

#include <sys/stat.h>
#include <sys/types.h>
#include <time.h>
#include <unistd.h>

#include "wb_lean.h"

// Course templates still call these two, which CUDA 13 dropped.
#if defined(__CUDACC__) && __CUDACC_VER_MAJOR__ >= 13
#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset
#endif

// common/compile first tries with WB_LEAN, since few programs use these and they are slow to read.
#if defined(__cplusplus) && !defined(WB_LEAN)
#include <algorithm>
#include <cstring>
#include <ctime>
#include <functional>
#include <iomanip>
#include <iostream>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

// Not all of std: in C++17 that would clash with a program's own `size`, `data` or `reduce`.
using std::cerr;
using std::cout;
using std::endl;
using std::exception;
using std::string;
using std::stringstream;
using std::vector;

template <typename T> struct WbStreamed {
    static void add(WbText *text, const T &value) {
        std::ostringstream stream;
        stream << value;
        wb_add_string(text, stream.str().c_str());
    }
};

template <typename T> struct WbStreamed<std::vector<T>> {
    static void add(WbText *text, const std::vector<T> &values) {
        wb_add_char(text, '{');
        for (size_t i = 0; i < values.size(); i++)
            WbJoiner{text}.add(i > 0 ? ", " : "", values[i]);
        wb_add_char(text, '}');
    }
};
#endif

#endif
