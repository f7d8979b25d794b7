#include "baseline/difference.h"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>

namespace testtrace {
namespace {

/// A type of the earlier build.
struct Earlier {
    const TypePrint* print;
    std::span<const MethodPrint> methods;
    std::size_t first_name;
    Row first_row;
    bool found = false;
};

class Comparison {
public:
    Comparison(const Fingerprint& before, const Fingerprint& after) {
        for (std::string_view rest = before.names; !rest.empty();
             rest.remove_prefix(names_.back().size() + 1)) {
            names_.push_back(rest.substr(0, rest.find('\n')));
        }
        std::vector<Earlier> earlier;
        std::unordered_map<Hash, std::size_t> by_key;
        std::size_t first = 0;
        for (const auto& type : before.types) {
            by_key.emplace(type.key, earlier.size());
            earlier.push_back({&type, std::span(before.methods).subspan(first, type.methods),
                               first + earlier.size(), static_cast<Row>(first + 1)});
            first += type.methods;
        }
        for (const auto& type : after.types) {
            const auto match = by_key.find(type.key);
            compare_type(match == by_key.end() ? nullptr : &earlier[match->second], type,
                         std::span(after.methods).subspan(next_method_ - 1, type.methods));
            ++next_type_;
        }
        for (const auto& type : earlier) {
            if (!type.found) {
                result_.removed_types.emplace_back(names_.at(type.first_name));
                for (std::size_t index = 0; index < type.methods.size(); ++index) {
                    note_removed(type, index);
                }
            }
        }
    }

    AssemblyDifference take() && { return std::move(result_); }

private:
    void compare_type(Earlier* before, const TypePrint& after, std::span<const MethodPrint> methods) {
        bool reshaped = before == nullptr || before->print->shape != after.shape;
        std::unordered_multimap<std::uint32_t, std::size_t> unmatched;
        const auto old = before == nullptr ? std::span<const MethodPrint>() : before->methods;
        const auto same = [](const auto& a, const auto& b) { return a.key == b.key && a.body == b.body; };
        const auto common =
            static_cast<std::size_t>(std::ranges::mismatch(old, methods, same).in1 - old.begin());
        for (auto index = common; index < old.size(); ++index) {
            unmatched.emplace(old[index].key, index);
        }
        for (Row index = 0; index < common; ++index, ++next_method_) {
            result_.earlier_rows.push_back(before->first_row + index);
        }
        for (const auto& method : methods.subspan(common)) {
            if (const auto match = unmatched.find(method.key); match == unmatched.end()) {
                result_.added_methods.push_back(next_method_);
                result_.earlier_rows.push_back(0);
            } else {
                result_.earlier_rows.push_back(before->first_row + static_cast<Row>(match->second));
                if (old[match->second].body != method.body) {
                    result_.changed_methods.push_back(next_method_);
                }
                unmatched.erase(match);
            }
            ++next_method_;
        }
        if (before != nullptr) {
            before->found = true;
            if (names_.at(before->first_name).find_first_of("<@$") == std::string_view::npos) {
                result_.reordered |= before->first_name < std::exchange(last_found_, before->first_name);
            }
            if (before->print->method_list != after.method_list) {
                result_.relisted_types.push_back(next_type_);
            }
            for (const auto& [key, index] : unmatched) {
                // Calls that it took now go elsewhere, and there is no new body to point at.
                reshaped = reshaped || old[index].is_called_unnamed();
                note_removed(*before, index);
            }
        }
        if (reshaped) {
            result_.reshaped_types.push_back(next_type_);
        }
        if (before == nullptr || before->print->description != after.description) {
            result_.redescribed_types.push_back(next_type_);
        }
    }

    void note_removed(const Earlier& type, std::size_t method) {
        result_.removed_methods.push_back(std::string(names_.at(type.first_name))
                                              .append(".")
                                              .append(names_.at(type.first_name + 1 + method)));
    }

    std::vector<std::string_view> names_;
    /// The place of the last type that was in both builds and has no generated name.
    std::size_t last_found_ = 0;
    Row next_type_ = 1;
    Row next_method_ = 1;
    AssemblyDifference result_;
};

}  // namespace

AssemblyDifference compare(const Fingerprint& before, const Fingerprint& after) {
    auto result = Comparison(before, after).take();
    std::ranges::sort(result.removed_methods);
    result.shape = before.whole.shape != after.whole.shape;
    result.attributes = before.whole.attributes != after.whole.attributes;
    result.references = before.whole.references != after.whole.references;
    result.resources = before.whole.resources != after.whole.resources;
    result.version = before.whole.version != after.whole.version;
    result.stamps = before.whole.stamps != after.whole.stamps;
    return result;
}

}  // namespace testtrace
