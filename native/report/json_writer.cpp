#include "report/json_writer.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

namespace testtrace {
namespace {

bool needs_no_escape(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
}

void append_string(std::string& json, std::string_view text) {
    if (needs_no_escape(text)) {
        json.append(1, '"').append(text).append(1, '"');
    } else {
        json += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
}

}  // namespace

std::string json_string(std::string_view text) {
    std::string json;
    append_string(json, text);
    return json;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    string(name);
    text_ += ": ";
    after_key_ = true;
    return *this;
}

void JsonWriter::string(std::string_view text) {
    start_value();
    append_string(text_, text);
}

void JsonWriter::raw(std::string_view json) {
    start_value();
    text_ += json;
}

std::string JsonWriter::finish() && {
    text_ += '\n';
    return std::move(text_);
}

void JsonWriter::open(char bracket) {
    start_value();
    text_ += bracket;
    ++depth_;
    empty_ = true;
}

void JsonWriter::close(char bracket) {
    --depth_;
    if (!std::exchange(empty_, false)) {
        new_line();
    }
    text_ += bracket;
}

void JsonWriter::start_value() {
    if (std::exchange(after_key_, false) || depth_ == 0) {
        return;
    }
    if (!std::exchange(empty_, false)) {
        text_ += ',';
    }
    new_line();
}

void JsonWriter::new_line() {
    text_.append(1, '\n').append(2 * depth_, ' ');
}

}  // namespace testtrace
