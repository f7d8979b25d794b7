#include "support/child.h"

#include "support/interruption.h"

namespace testtrace {

bool Child::wait(std::chrono::milliseconds longest, const Channel* channel) {
    const bool has_news = await_news(longest, channel);
    throw_if_interrupted();
    if (constexpr std::size_t kept = 1 << 20; output_.size() > 2 * kept) {
        output_.erase(0, output_.size() - kept);
    }
    return has_news;
}

}  // namespace testtrace
