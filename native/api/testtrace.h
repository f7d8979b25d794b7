// The C interface of the shared library.
// It has no global state, and any number of threads may call it at once.
#pragma once

#include <cstddef>

#ifdef _WIN32
#define TESTTRACE_EXPORT extern "C" __declspec(dllexport)
#else
#define TESTTRACE_EXPORT extern "C" __attribute__((visibility("default")))
#endif

/// Receives a whole answer, which is valid only during the call.
using TestTraceReply = void (*)(const char* fields, std::size_t size);

/// The version of the package. The task calls no library but that of its own version.
TESTTRACE_EXPORT const char* testtrace_version() noexcept;

/// Keeps what the projects of one build can share. Null if memory has run out.
struct TestTraceSession;
TESTTRACE_EXPORT TestTraceSession* testtrace_open() noexcept;
TESTTRACE_EXPORT void testtrace_close(TestTraceSession* session) noexcept;

/// Carries out a request, and calls `reply` once unless memory has run out. A request and an answer are both
/// lists of `name\0value\0` in UTF-8; operations.h has the names. `session` may be null.
TESTTRACE_EXPORT void testtrace_execute(TestTraceSession* session, const char* fields, std::size_t size,
                                        TestTraceReply reply) noexcept;
