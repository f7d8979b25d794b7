#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

namespace {

/// Adds the `PASS name` and `FAIL name` lines that tests/run.sh counts to doctest's own report.
class LineReporter : public doctest::ConsoleReporter {
public:
    using ConsoleReporter::ConsoleReporter;

    void test_run_start() override {}
    void test_run_end(const doctest::TestRunStats& /*stats*/) override {}
    void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
        ConsoleReporter::test_case_end(stats);
        s << (stats.testCaseSuccess ? "PASS" : "FAIL") << " unit/" << tc->m_name << '\n';
    }
};

}  // namespace

REGISTER_REPORTER("lines", 0, LineReporter);
