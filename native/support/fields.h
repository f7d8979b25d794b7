#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace testtrace {

/// Named values, stored as `name\0value\0`. A name repeats for each value of a list. Nothing needs escaping,
/// and the task needs no serializer that MSBuild would have to load.
class Fields {
public:
    Fields() = default;
    explicit Fields(std::string_view bytes) : bytes_(bytes) {}

    /// The first value, which is empty where there is none.
    [[nodiscard]] std::string get(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> all(std::string_view name) const;

    Fields& add(std::string_view name, std::string_view value);

    void append(const Fields& more) { bytes_ += more.bytes_; }

    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
};

}  // namespace testtrace
