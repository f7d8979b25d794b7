#pragma once

#include <chrono>
#include <vector>

#include "cli/console.h"
#include "report/run_text.h"

namespace testtrace {

/// Shows a run as it goes. Failures are printed at once. On a terminal, a few lines below them are redrawn
/// with the counts and the running tests; elsewhere the counts get a plain line now and then.
class Progress : public Observer {
public:
    explicit Progress(const Console& console);
    ~Progress() override { erase(); }

    void listed(Module& module) override;
    void started(const Module& module, const Entry& entry) override;
    void ended(const Module& module, const Entry& entry) override;
    void abandoned(const Entry& entry) override;
    void remark(const Module& module, const std::string& text) override;
    void tick() override;

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] std::string status() const;
    void draw();
    void erase();

    const Console& console_;
    bool is_live_;
    std::size_t lines_drawn_ = 0;
    Clock::time_point start_ = Clock::now();
    Clock::time_point last_shown_ = start_;

    std::size_t planned_ = 0;
    std::map<const Entry*, Outcome> outcomes_;
    std::vector<std::pair<const Entry*, Clock::time_point>> running_;
};

}  // namespace testtrace
