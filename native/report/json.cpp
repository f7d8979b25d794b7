#include "report/json.h"

#include <algorithm>
#include <ranges>

#include "report/json_writer.h"
#include "report/summary.h"
#include "select/shard.h"

namespace testtrace {
namespace {

void write_text_or_null(JsonWriter& json, std::string_view text) {
    text.empty() ? json.null() : json.string(text);
}

template <typename Visit>
void for_each_selected(const Selection& selection, const Visit& visit) {
    for (const auto& assembly : selection.assemblies) {
        for (const auto& test : assembly.tests) {
            if (test.selected) {
                visit(assembly, test);
            }
        }
    }
}

void write_verdict(JsonWriter& json, const Selection& selection) {
    const auto& notice = selection.run_everything;
    const auto count = count_tests(selection);
    json.key("runEverything").boolean(notice.has_value());
    write_text_or_null(json.key("code"), notice ? notice->label() : "");
    json.key("reason").string(notice ? notice->message : describe_changes(selection));
    json.key("selectedCount").number(count.selected);
    json.key("totalCount").number(count.total);
    write_text_or_null(json.key("base"), selection.base);
    write_text_or_null(json.key("shard"), selection.shard);
    json.key("split").number(selection.split);
    for (const bool selected : {true, false}) {
        double seconds = 0;
        for (const auto& assembly : selection.assemblies) {
            seconds += expected_seconds(assembly, selected);
        }
        json.key(selected ? "selectedMilliseconds" : "savedMilliseconds")
            .number(static_cast<std::size_t>(seconds * 1000));
    }
    json.key("selectedTests").array([&] {
        for_each_selected(selection, [&](const TestAssembly&, const TestChoice& test) {
            json.string(test.name.full_name());
        });
    });
}

void write_changes(JsonWriter& json, const Selection& selection) {
    json.key("assemblies").object([&] {
        json.key("added").strings(selection.assembly_changes.added);
        json.key("removed").strings(selection.assembly_changes.removed);
        json.key("changed").strings(selection.assembly_changes.changed);
        json.key("unchangedCount").number(selection.assembly_changes.unchanged);
    });
    const auto write_list = [&](std::string_view list, std::string_view name_key, bool in_code) {
        json.key(list).array([&] {
            for (const auto& change : selection.changes) {
                if ((change.kind <= Change::Kind::Type) == in_code) {
                    json.object([&] {
                        write_text_or_null(json.key("assembly"), change.assembly);
                        json.key(name_key).string(change.name);
                        json.key("kind").string(name_of(change.kind));
                        if (in_code) {
                            json.key("unreached").boolean(change.is_unreached);
                        }
                    });
                }
            }
        });
    };
    write_list("changedMethods", "fqn", true);
    write_list("otherChanges", "name", false);
}

void write_choices(JsonWriter& json, const Selection& selection, const std::vector<std::string>& steps) {
    json.key("selection").array([&] {
        for_each_selected(selection, [&](const TestAssembly& assembly, const TestChoice& test) {
            json.object([&] {
                json.key("displayName").string(test.name.full_name());
                json.key("assembly").string(assembly.name);
                json.key("declaringType").string(test.name.full_type());
                json.key("parameterized").boolean(test.name.parameterized);
                json.key("namespace").string(test.name.name_space);
                json.key("className").string(test.name.type);
                json.key("reason").string(test.reason);
                write_text_or_null(json.key("widening"), test.widening);
                json.key("chain").array([&] {
                    for (const auto step : test.chain | std::views::reverse) {
                        json.raw(steps.at(step));
                    }
                });
            });
        });
    });
}

void write_filters(JsonWriter& json, const Selection& selection, std::size_t limit) {
    json.key("filters").array([&] {
        for (const auto& filter : assembly_filters(selection, limit)) {
            json.object([&] {
                json.key("assembly").string(filter.assembly->name);
                json.key("dll").string(to_text(filter.assembly->file));
                json.key("testCount").number(count_tests(*filter.assembly).selected);
                json.key("runWholeAssembly").boolean(filter.expression.empty());
                json.key("dialect").string(filter.dialect);
                json.key("filter").string(filter.expression);
            });
        }
    });
}

void write_widenings(JsonWriter& json, const Selection& selection) {
    json.key("widenings").array([&] {
        for (const auto& widening : selection.widenings) {
            json.object([&] {
                json.key("name").string(widening.name);
                json.key("source").string(widening.source);
                json.key("tests").number(widening.tests);
            });
        }
    });
}

/// Generous, because untouched memory is free and growing a large string is not.
std::size_t estimate_size(const Selection& selection, const std::vector<std::string>& steps) {
    constexpr std::size_t per_test = 1024;
    constexpr std::size_t per_line = 10;
    std::size_t size = per_test;
    for_each_selected(selection, [&](const TestAssembly&, const TestChoice& test) {
        size += per_test;
        for (const auto step : test.chain) {
            size += per_line + steps.at(step).size();
        }
    });
    return size;
}

}  // namespace

std::string json_report(const Selection& selection, const ReportContext& context) {
    // Chains share most of their steps, so each is quoted once.
    std::vector<std::string> steps(selection.steps.size());
    std::ranges::transform(selection.steps, steps.begin(), json_string, &Step::text);

    JsonWriter json;
    json.reserve(estimate_size(selection, steps));
    json.object([&] {
        write_text_or_null(json.key("project"), context.project);
        write_verdict(json, selection);
        write_changes(json, selection);
        write_choices(json, selection, steps);
        write_filters(json, selection, context.clause_limit);
        write_widenings(json, selection);
        json.key("frontEnd").string(context.front_end);
        json.key("warnings").strings(context.warnings);
        write_text_or_null(json.key("testFramework"), context.test_framework);
    });
    return std::move(json).finish();
}

}  // namespace testtrace
