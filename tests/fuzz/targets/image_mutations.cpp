#include "image_mutations.h"

#include <array>

#include "image/il.h"

namespace testtrace::fuzz {
namespace {

template <typename Choices>
auto pick(const Choices& choices, Random& random) {
    if (choices.empty()) {
        throw Error("there is nothing to choose from");
    }
    return choices[random() % choices.size()];
}

/// Views of one assembly in the input, through which it can be changed.
class Subject {
public:
    Subject(std::string& input, Random& random)
        : input_(input), random_(random), source_{"", pick_file(input, random)}, pe(source_) {}

    [[nodiscard]] std::string_view bytes() const { return source_.bytes; }

    [[nodiscard]] std::span<char> writable(std::string_view part) const {
        return {input_.data() + (part.data() - input_.data()), part.size()};
    }

    /// One of the blobs in a column.
    [[nodiscard]] std::span<char> blob(const Metadata& metadata, Table table, std::size_t column) const {
        return writable(metadata.blob({table, pick(metadata.rows(table), random_)}, column).rest());
    }

    /// A stream of the metadata, found by its header (II.24.2.2).
    [[nodiscard]] std::span<char> stream(std::string_view name) const {
        const auto root = pe.metadata();
        auto header = root.at(root.rest().find(name) - 8);
        const auto offset = header.u32();
        return writable(root.at(offset).take(header.u32()));
    }

private:
    static std::string_view pick_file(std::string_view input, Random& random) {
        auto files = files_in(input, 3);
        std::erase(files, "");
        return pick(files, random);
    }

    std::string& input_;
    Random& random_;
    Source source_;

public:
    PeFile pe;
};

/// Where the structure is too damaged to follow, any bytes will do.
template <typename Change>
void change_assembly(std::string& input, Random& random, Change change) try {
    change(Subject(input, random));
} catch (const Error&) {
    scramble(std::span(input));
}

/// Cells are two or four bytes wide, and most hold a small row number with a tag in its low bits.
void change_word(std::span<char> words, Random& random) {
    const auto place = [&] { return words.data() + random() % (words.size() / 2) * 2; };
    if (words.size() < 2) {
        return;
    }
    char* const at = place();
    std::uint16_t word = 0;
    std::memcpy(&word, at, 2);
    std::uint16_t other = 0;
    std::memcpy(&other, place(), 2);
    std::uint16_t near = 0;
    std::memcpy(&near,
                std::max(words.data(), at - std::min<std::ptrdiff_t>(at - words.data(),
                                                                     2 * static_cast<int>(random() % 16))),
                2);
    const auto step = (random() % 4 + 1) << random() % 6;
    const std::array<std::size_t, 8> choices{
        word + step, word - step, word ^ (1U << random() % 16), other, near, random() % 64, 0, 0xFFFF};
    word = static_cast<std::uint16_t>(pick(choices, random));
    std::memcpy(at, &word, 2);
}

/// Most bytes in a blob are element types, counts and short tokens. Its length is the byte before it.
void change_blob(std::span<char> blob, Random& random) {
    if (blob.empty() || random() % 3 == 0) {
        return scramble(blob);
    }
    if (random() % 6 == 0) {
        *(blob.data() - 1) = static_cast<char>(random() % (2 * blob.size() + 4));
    } else {
        blob[random() % blob.size()] = static_cast<char>(random() % (random() % 2 == 0 ? 0x21 : 0x56));
    }
}

/// Gives an instruction another opcode with the same size of operand, another token, or another target.
void change_instruction(const Subject& subject, Cursor code, Random& random) {
    std::vector<Instruction> instructions;
    while (!code.done()) {
        instructions.push_back(read_instruction(code));
    }
    const auto instruction = pick(instructions, random);
    const auto operand = subject.writable(instruction.operand);
    if (!operand.empty() && random() % 2 == 0) {
        constexpr std::array tables{Table::TypeRef,   Table::TypeDef,    Table::Field,
                                    Table::MethodDef, Table::MemberRef,  Table::StandAloneSig,
                                    Table::TypeSpec,  Table::MethodSpec, Table::UserString};
        operand.front() = static_cast<char>(operand.front() + static_cast<int>(random() % 33) - 16);
        if (instruction.token && random() % 3 == 0) {
            operand.back() = static_cast<char>(pick(tables, random));
        }
        return;
    }
    char& opcode = *(operand.data() - 1);
    const auto page = static_cast<unsigned>(instruction.op) > 0xFF ? opcodes::second_page : 0;
    std::vector<unsigned> alike;
    for (unsigned other = 0; other < opcodes::prefix; ++other) {
        if (opcodes::operands.at(page + other) == opcodes::operands.at(page + (opcode & 0xFF))) {
            alike.push_back(other);
        }
    }
    opcode = static_cast<char>(pick(alike, random));
}

}  // namespace

void mutate_headers(std::string& input, Random& random) {
    change_assembly(input, random, [&](const Subject& subject) {
        constexpr std::size_t size = 512;
        const auto root = subject.pe.metadata().rest();
        const auto debug = subject.bytes().find("RSDS");
        std::vector parts{subject.bytes().substr(0, size),
                          subject.bytes().substr(std::min(size, subject.bytes().size()), size / 4),
                          root.substr(0, size / 2)};
        if (debug != std::string_view::npos && debug > size) {
            parts.push_back(subject.bytes().substr(debug - size / 4, size));
        }
        const auto part = subject.writable(pick(parts, random));
        random() % 2 == 0 ? change_word(part, random) : scramble(part);
    });
}

void mutate_tables(std::string& input, Random& random) {
    change_assembly(input, random, [&](const Subject& subject) {
        if (random() % 4 != 0) {
            return change_word(subject.stream("#~"), random);
        }
        const auto heap = subject.stream(random() % 4 == 0 ? "#US" : "#Strings");
        const auto start = random() % (heap.size() + 1);
        scramble(heap.subspan(start, std::min<std::size_t>(heap.size() - start, 32)));
    });
}

void mutate_signature(std::string& input, Random& random) {
    change_assembly(input, random, [&](const Subject& subject) {
        constexpr auto columns = std::to_array<std::pair<Table, std::size_t>>({{Table::Field, 2},
                                                                               {Table::MethodDef, 4},
                                                                               {Table::MemberRef, 2},
                                                                               {Table::StandAloneSig, 0},
                                                                               {Table::Property, 2},
                                                                               {Table::TypeSpec, 0},
                                                                               {Table::MethodSpec, 1}});
        const auto [table, column] = pick(columns, random);
        change_blob(subject.blob(Metadata(subject.pe.metadata()), table, column), random);
    });
}

void mutate_attribute(std::string& input, Random& random) {
    change_assembly(input, random, [&](const Subject& subject) {
        const Metadata metadata(subject.pe.metadata());
        const CustomAttribute attribute(metadata, pick(metadata.rows(Table::CustomAttribute), random));
        const auto constructor = attribute.constructor();
        const auto signature = metadata.blob(constructor, constructor.is(Table::MethodDef) ? 4 : 2);
        change_blob(subject.writable((random() % 4 == 0 ? signature : attribute.value()).rest()), random);
    });
}

void mutate_code(std::string& input, Random& random) {
    change_assembly(input, random, [&](const Subject& subject) {
        const Metadata metadata(subject.pe.metadata());
        const MethodDef method(metadata, pick(metadata.rows(Table::MethodDef), random));
        if (!method.has_il()) {
            return;
        }
        // II.25.4: a tiny header is one byte, and the exception clauses follow a fat one's code.
        constexpr std::size_t clauses = 32;
        const auto body = subject.pe.at(method.address());
        const bool is_tiny = (body.peek() & 3) == 2;
        const std::size_t header = is_tiny ? 1 : 12;
        const std::size_t size = is_tiny ? body.peek() >> 2U : body.at(4).u32();
        const auto code = body.at(header).part(size);
        if (random() % 4 != 0) {
            change_instruction(subject, code, random);
        } else if (is_tiny || random() % 2 == 0) {
            scramble(subject.writable(body.rest().substr(0, header + size)));
        } else {
            scramble(subject.writable(body.rest().substr(header + size, clauses)));
        }
    });
}

}  // namespace testtrace::fuzz
