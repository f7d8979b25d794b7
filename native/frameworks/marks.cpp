#include "frameworks/marks.h"

#include "build/runner_files.h"
#include "image/attribute_value.h"
#include "support/text.h"

namespace testtrace {

bool Mark::is(std::initializer_list<std::string_view> names) const {
    return is_for_runner() && std::ranges::find_first_of(type->names, names) != type->names.end();
}

bool any_is(const std::vector<Mark>& marks, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(marks, [&](const auto& mark) { return mark.is(names); });
}

MarkType Marks::classify(Unit& unit, Token type) {
    MarkType result;
    result.is_for_tools =
        matches_any({"System.Runtime.CompilerServices", "System.Diagnostics*", "Microsoft.FSharp.*"},
                    unit.image->type_name(type).name_space);
    if (result.is_for_tools) {
        return result;
    }
    const auto add = [&](Unit& from, Token token) {
        result.names.push_back(from.image->type_name(token).name);
        const auto* home = program_->type(from, token).unit;
        if (result.runner.empty() && home != nullptr && is_runner_assembly(home->name)) {
            result.runner = home->name;
        }
    };
    add(unit, type);
    const auto definition = program_->type(unit, type);
    for (const auto one : program_->ancestry(definition)) {
        add(*one.unit, one.get().extends());
    }
    for (const auto& [from, token] : program_->interfaces(definition)) {
        add(*from, token);
    }
    return result;
}

std::vector<Mark> Marks::on(Unit& unit, Token owner) {
    std::vector<Mark> marks;
    for (const auto attribute : unit.image->attributes(owner)) {
        const auto constructor = attribute.constructor();
        const auto [place, is_new] = types_.try_emplace({&unit, constructor.value()});
        if (is_new) {
            place->second = classify(unit, unit.image->declaring_type(constructor));
        }
        if (!place->second.is_for_tools) {
            marks.push_back({{&unit, attribute.row()}, &place->second});
        }
    }
    return marks;
}

std::vector<Mark> Marks::inherited(TypeId type) {
    auto holders = program_->ancestry(type);
    for (const auto& [unit, token] : program_->interfaces(type)) {
        if (const auto contract = program_->type(*unit, token)) {
            holders.push_back(contract);
        }
    }
    std::vector<Mark> marks;
    for (const auto holder : holders) {
        std::ranges::copy(on(holder), std::back_inserter(marks));
    }
    return marks;
}

MarkArguments Marks::arguments(Mark mark) {
    auto& unit = *mark.id.unit;
    const auto parts = decode_attribute(*unit.image, mark.id.get());
    if (!parts) {
        // This takes enums of two widths in one attribute. What it names would otherwise go unseen.
        mark.id.get().value().fail("the arguments of a test attribute cannot be read");
    }
    MarkArguments result;
    for (const auto& part : *parts) {
        if (part.kind == AttributePart::String) {
            result.strings.push_back(part.bytes);
        } else if (part.kind == AttributePart::Value) {
            result.values.push_back(part.bytes);
        } else if (part.kind == AttributePart::Type) {
            std::ranges::copy(program_->types_named(unit, part.bytes), std::back_inserter(result.types));
        }
    }
    each_named_type(*unit.image, unit.image->declaring_type(mark.id.get().constructor()),
                    [&](Token token, bool argument) {
                        if (const auto type = program_->type(unit, token); type && argument) {
                            result.types.push_back(type);
                        }
                    });
    return result;
}

Hash Marks::hash(Mark mark) {
    return values_.try_emplace(mark.id.unit, *mark.id.unit->keys).first->second.attribute(mark.id.get());
}

}  // namespace testtrace
