#include "api/operations.h"
#include "api/testtrace.h"
#include "support/fields.h"

const char* testtrace_version() noexcept {
    return TESTTRACE_VERSION;
}

/// Not the repository: the build of one project may write to it after another has read it.
struct TestTraceSession {
    std::shared_ptr<testtrace::Differences> differences = std::make_shared<testtrace::Differences>();
};

TestTraceSession* testtrace_open() noexcept try {
    return std::make_unique<TestTraceSession>().release();
} catch (const std::bad_alloc&) {
    return nullptr;
}

void testtrace_close(TestTraceSession* session) noexcept {
    std::default_delete<TestTraceSession>()(session);
}

void testtrace_execute(TestTraceSession* session, const char* fields, std::size_t size,
                       TestTraceReply reply) noexcept {
    try {
        testtrace::CommonWork common;
        if (session != nullptr) {
            common.differences = session->differences;
        }
        const auto answer = testtrace::execute(testtrace::Fields({fields, size}), common);
        reply(answer.bytes().data(), answer.bytes().size());
    } catch (...) {
        // execute() turns every failure into an answer. Only a lack of memory for that answer gets here, and
        // the task takes silence for a library that does not work.
        return;
    }
}
