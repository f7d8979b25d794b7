#include "recorder/accountant.h"

#include <unistd.h>

#include <algorithm>

namespace testtrace {
namespace {

/// A method that calls in this often is credited to all open windows, so that its cell can be set.
constexpr std::uint8_t hot = 200;

/// Work that begins this often no longer ends before its window does, so that it need not clear cells again.
constexpr std::uint8_t frequent = 50;

}  // namespace

Accountant::Accountant(const ProbePlan& plan, std::span<Bits::Word> words, int paths_file)
    : flags_(words.front()),
      words_(words.subspan(1)),
      account_words_(plan.account_words()),
      entered_(plan.entered()),
      started_process_(plan.started_process()),
      paths_file_(paths_file),
      cells_(plan.method_count),
      heat_(cells_.size()),
      begins_(plan.account_count),
      lasting_in_(plan.account_count) {}

void Accountant::set(Account account, MethodNumber method) {
    words_[account * account_words_ + method / Bits::word_size] |= Bits::mask_of(method);
}

bool Accountant::has(Account account, MethodNumber method) const {
    return (words_[account * account_words_ + method / Bits::word_size] & Bits::mask_of(method)) != 0;
}

void Accountant::clear_cells() {
    for (const auto method : set_cells_) {
        cells_[method] = 0;
    }
    set_cells_.clear();
}

Window* Accountant::enter(Window* flow, Account account, Probe::Kind kind) {
    const std::scoped_lock lock(mutex_);
    const bool is_nested = flow != nullptr && flow->is_open;
    if (is_nested ? kind == Probe::Hook : kind == Probe::StartUp) {
        return is_nested ? nullptr : &windows_.emplace_back(Window{.kind = kind, .outer = flow});
    }
    open_.push_back(&windows_.emplace_back(Window{account, kind, flow, is_nested, true}));
    if (kind <= Probe::AsyncVoidTest) {
        set(account, entered_);
    }
    clear_cells();
    for (const auto method : warm_) {
        heat_[method] = 0;
    }
    warm_.clear();
    std::ranges::fill(begins_, 0);
    return open_.back();
}

void Accountant::close(Window* window) {
    const std::scoped_lock lock(mutex_);
    // An application goes on running, but its start-up is over when the root that started it is.
    std::erase_if(open_, [&](Window* one) {
        one->is_open = one != window && (one->kind != Probe::StartUp || one->outer != window);
        for (const auto& work : one->work) {
            if (!one->is_open && lasting_in_[work.account] == one) {
                lasting_in_[work.account] = nullptr;
            }
        }
        return !one->is_open;
    });
    // A task that a hook has started may go on during the test.
    if (window->kind == Probe::Hook) {
        std::ranges::copy_if(window->work, std::back_inserter(no_flow_.work), [&](const Window::Work& work) {
            return begins_[work.account] < frequent &&
                   std::ranges::count(no_flow_.work, work.account, &Window::Work::account) == 0;
        });
    } else if (open_.empty()) {
        no_flow_.work.clear();
    }
    if (open_.empty()) {
        clear_cells();
    }
}

template <typename Credit>
bool Accountant::credit_flow(Window* flow, bool widely, Credit credit) {
    const auto credit_work = [&](const Window& window) {
        for (const auto& work : window.work) {
            credit(work.account);
        }
    };
    std::size_t credited = 0;
    for (const auto* window = flow; window != nullptr; window = window->is_nested ? window->outer : nullptr) {
        credit(window->account);
        credit_work(*window);
        credited += window->is_open ? 1 : 0;
    }
    const bool is_owned = flow != nullptr && flow->is_open;
    if (is_owned && credited < open_.size() && !widely) {
        return false;
    }
    credit_work(no_flow_);
    if (open_.empty()) {
        credit(ambient);
    }
    bool complete = true;
    for (const auto* window : open_) {
        // Requests that an application serves are no part of its start-up.
        if (window->kind == Probe::StartUp && !widely) {
            complete = false;
        } else {
            credit(window->account);
            credit_work(*window);
        }
    }
    return complete;
}

void Accountant::hit(Window* flow, MethodNumber method) {
    const std::scoped_lock lock(mutex_);
    if (heat_[method] == 0) {
        warm_.push_back(method);
    }
    heat_[method] = std::min<std::uint8_t>(heat_[method] + 1, hot);
    const bool complete = flow != &runner_ && credit_flow(flow, heat_[method] == hot,
                                                          [&](Account account) { set(account, method); });
    if (flow == &runner_) {
        set(ambient, method);
    }
    // All tests inherit what is ambient, so such a cell stays set for good.
    if (has(ambient, method)) {
        cells_[method] = 1;
    } else if (complete) {
        cells_[method] = 1;
        set_cells_.push_back(method);
    }
}

void Accountant::note_process(Window* flow) {
    const std::scoped_lock lock(mutex_);
    // Runners start processes too, which says nothing of any test.
    if (flow != &runner_) {
        credit_flow(flow, false, [&](Account account) {
            if (account != ambient) {
                set(account, started_process_);
            }
        });
    }
}

void Accountant::touch(Window* flow, std::string_view path) {
    const std::scoped_lock lock(mutex_);
    const auto note = [&](Account account) {
        const auto [line, is_new] = paths_.insert(std::to_string(account).append(" ").append(path));
        if (is_new && ::write(paths_file_, line->c_str(), line->size() + 1) <= std::ssize(*line)) {
            flags_ |= FilesUnwatched;
        }
    };
    flow == &runner_ ? note(ambient) : void(credit_flow(flow, false, note));
}

std::vector<Window::Work>& Accountant::work_in(Window* flow) {
    return (flow == nullptr || !flow->is_open ? no_flow_ : *flow).work;
}

bool Accountant::is_settled(const Window* flow, Account work) const {
    return flow == &runner_ || (flow != nullptr && lasting_in_[work].load(std::memory_order_relaxed) == flow);
}

void Accountant::begin(Window* flow, Account work) {
    if (is_settled(flow, work)) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    auto& all = work_in(flow);
    if (const auto found = std::ranges::find(all, work, &Window::Work::account); found != all.end()) {
        ++found->depth;
        if (found->lasts && flow != nullptr && flow->is_open) {
            lasting_in_[work] = flow;
        }
        return;
    }
    begins_[work] = std::min<std::uint8_t>(begins_[work] + 1, frequent);
    all.push_back({work, 1, begins_[work] == frequent});
    std::erase_if(set_cells_, [&](MethodNumber method) {
        cells_[method] = has(work, method) ? 1 : 0;
        return cells_[method] == 0;
    });
}

void Accountant::end(Window* flow, Account work) {
    if (is_settled(flow, work)) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    auto& all = work_in(flow);
    if (const auto found = std::ranges::find(all, work, &Window::Work::account);
        found != all.end() && !found->lasts && --found->depth == 0) {
        all.erase(found);
    }
}

}  // namespace testtrace
