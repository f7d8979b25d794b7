#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace testtrace {

/// `text` as a JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

/// Writes indented JSON front to back. A report can hold 100,000 strings, and building a document of them
/// first would take longer than the analysis.
class JsonWriter {
public:
    JsonWriter& key(std::string_view name);

    void string(std::string_view text);
    void number(std::size_t value) { raw(std::to_string(value)); }
    void boolean(bool value) { raw(value ? "true" : "false"); }
    void null() { raw("null"); }
    /// A value that is JSON already.
    void raw(std::string_view json);

    template <typename WriteMembers>
    void object(const WriteMembers& write_members) {
        open('{');
        write_members();
        close('}');
    }

    template <typename WriteItems>
    void array(const WriteItems& write_items) {
        open('[');
        write_items();
        close(']');
    }

    template <typename Texts>
    void strings(const Texts& texts) {
        array([&] {
            for (const auto& text : texts) {
                string(text);
            }
        });
    }

    void reserve(std::size_t bytes) { text_.reserve(bytes); }

    /// The document, with a line end after it.
    std::string finish() &&;

private:
    void open(char bracket);
    void close(char bracket);
    void start_value();
    void new_line();

    std::string text_;
    std::size_t depth_ = 0;
    bool empty_ = true;  ///< Nothing is in the innermost bracket yet.
    bool after_key_ = false;
};

}  // namespace testtrace
