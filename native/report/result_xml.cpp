#include "report/result_xml.h"

#include <fmt/format.h>

#include <sstream>

namespace testtrace {
namespace {

/// The length of the character at the front, or zero if XML cannot hold it or it is not UTF-8.
std::size_t legal_length(std::string_view text) {
    const auto byte = [&](std::size_t index) {
        return index < text.size() ? static_cast<unsigned char>(text[index]) : 0U;
    };
    if (byte(0) < 0x80) {
        return byte(0) >= ' ' || byte(0) == '\t' || byte(0) == '\n' || byte(0) == '\r' ? 1 : 0;
    }
    const std::size_t length = byte(0) >= 0xF0 ? 4 : (byte(0) >= 0xE0 ? 3 : 2);
    auto code = byte(0) & (0xFFU >> (length + 1));
    for (std::size_t index = 1; index < length; ++index) {
        if ((byte(index) & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (byte(index) & 0x3F);
    }
    const unsigned least = length == 2 ? 0x80 : (length == 3 ? 0x800 : 0x10000);
    const bool is_character =
        code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) && code != 0xFFFE && code != 0xFFFF;
    return byte(0) >= 0xC2 && byte(0) <= 0xF4 && code >= least && is_character ? length : 0;
}

}  // namespace

std::string legal_xml(std::string_view text) {
    std::string legal;
    while (!text.empty()) {
        const auto length = legal_length(text);
        legal += length == 0 ? "?" : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return legal;
}

pugi::xml_node add_element(pugi::xml_node parent, const char* name, XmlAttributes attributes) {
    auto node = parent.append_child(name);
    for (const auto& [key, value] : attributes) {
        node.append_attribute(key) = legal_xml(value).c_str();
    }
    return node;
}

void add_text(pugi::xml_node parent, const char* name, const std::string& text) {
    if (!text.empty()) {
        parent.append_child(name).text() = legal_xml(text).c_str();
    }
}

std::string xml_text(const pugi::xml_document& document) {
    std::ostringstream stream;
    document.save(stream, "  ", pugi::format_default, pugi::encoding_utf8);
    return stream.str();
}

void for_each_result(const Module& module, const std::function<void(const Entry&)>& visit) {
    for (const auto* entry : module.results()) {
        visit(*entry);
    }
    for (std::size_t index = 0; index < module.problems.size(); ++index) {
        const auto method = fmt::format("Problem{}", index + 1);
        visit(Entry{.test = {.type = "TestTrace", .method = method},
                    .name = "TestTrace." + method,
                    .result = Result{.outcome = Outcome::Failed, .message = module.problems[index].line()}});
    }
}

}  // namespace testtrace
