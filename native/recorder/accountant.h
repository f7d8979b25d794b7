// Which accounts get the credit when a method executes.
//
// A root opens a *window*, and the managed hook carries it along the root's async flow, so tests that run in
// parallel stay apart. Where the flow says nothing, as on a server's thread, all open windows get the credit.
//
// A probe calls in only while its method's cell is clear. A cell is set once all who could be owed the credit
// have it, and cells are cleared whenever someone new could be.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <unordered_set>

#include "record/probes.h"

namespace testtrace {

struct Window {
    Account account = ambient;
    Probe::Kind kind{};
    Window* outer = nullptr;  ///< What the flow had before.
    bool is_nested = false;   ///< Whether `outer` gets the credit too.
    bool is_open = false;

    struct Work {
        Account account;
        std::uint32_t depth;  ///< How many of its calls are under way.
        bool lasts;           ///< It goes on until the window closes.
    };
    std::vector<Work> work;  ///< That which is under way.
};

class Accountant {
public:
    /// `words` is the file of hits. The paths that tests touch are appended to `paths_file`.
    Accountant(const ProbePlan& plan, std::span<Bits::Word> words, int paths_file);

    [[nodiscard]] const std::uint8_t* cells() const { return cells_.data(); }
    /// Stands for the flow of the runner itself. Null stands for a thread with no flow.
    Window* runner() { return &runner_; }

    void flag(HitFlags flag) {
        const std::scoped_lock lock(mutex_);
        flags_ |= flag;
    }

    /// The window that the flow is to have. Null if it stays as it is.
    Window* enter(Window* flow, Account account, Probe::Kind kind);
    void close(Window* window);

    void hit(Window* flow, MethodNumber method);
    void note_process(Window* flow);
    void touch(Window* flow, std::string_view path);
    void begin(Window* flow, Account work);
    void end(Window* flow, Account work);

private:
    /// Returns whether every window that is open was among them.
    template <typename Credit>
    bool credit_flow(Window* flow, bool widely, Credit credit);
    void set(Account account, MethodNumber method);
    [[nodiscard]] bool has(Account account, MethodNumber method) const;
    void clear_cells();
    [[nodiscard]] bool is_settled(const Window* flow, Account work) const;
    std::vector<Window::Work>& work_in(Window* flow);

    std::mutex mutex_;
    Bits::Word& flags_;
    std::span<Bits::Word> words_;
    std::size_t account_words_;
    MethodNumber entered_;
    MethodNumber started_process_;
    int paths_file_;
    std::unordered_set<std::string> paths_;

    std::vector<std::uint8_t> cells_;
    std::vector<MethodNumber> set_cells_;
    std::vector<std::uint8_t> heat_;  ///< How often a method has called in since a window last opened.
    std::vector<MethodNumber> warm_;

    std::vector<std::uint8_t> begins_;  ///< How often each work has begun since a window last opened.
    /// For each work, an open window in which it lasts. Probes in hot loops look here, and take no lock.
    std::vector<std::atomic<const Window*>> lasting_in_;

    std::deque<Window> windows_;
    std::vector<Window*> open_;
    Window runner_;
    Window no_flow_;
};

}  // namespace testtrace
