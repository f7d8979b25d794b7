#include "api/operations.h"
#include "api/testtrace.h"
#include "support/fields.h"

const char* testtrace_version() noexcept {
    return TESTTRACE_VERSION;
}

void testtrace_execute(const char* fields, std::size_t size, TestTraceReply reply) noexcept {
    try {
        const auto answer = testtrace::execute(testtrace::Fields({fields, size}));
        reply(answer.bytes().data(), answer.bytes().size());
    } catch (...) {
        // execute() turns every failure into an answer. Only a lack of memory for that answer gets here, and
        // the task takes silence for a library that does not work.
        return;
    }
}
