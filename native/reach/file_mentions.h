// Nearly every change edits a source file or a document, and hardly any test reads those. So such a file
// counts only for tests that can read files and hold a text that may name it.
#pragma once

#include <set>
#include <string>

#include "image/literal.h"

namespace testtrace {

class FileMentions {
public:
    void add_document(std::string_view path);
    void add_source(std::string_view path);

    /// False for most literals, which saves decoding them.
    [[nodiscard]] bool is_worth_reading(const Literal& text) const;

    /// Whether `text` holds the stem, the extension or the folder of a document.
    [[nodiscard]] bool may_name_document(std::string_view text) const;

    /// Whether `text` ends like the name of a source file: `Price.cs`, `*.cs`, `.cs`.
    [[nodiscard]] bool may_name_source(std::string_view text) const;

    /// Whether a literal anywhere in a library holds the extension of a document.
    [[nodiscard]] bool knows_documents(const Assembly& library) const;

private:
    std::set<std::string> words_;  ///< In lower case.
    std::set<std::u16string> document_extensions_;
    std::set<std::string> sources_;
    std::set<std::string> source_extensions_;
};

}  // namespace testtrace
