#include "reach/powers.h"

#include <array>

namespace testtrace {

PowerText describe(Power power) {
    constexpr std::string_view reflection = "reflection";
    constexpr std::string_view scanning = "assembly scanning";
    constexpr std::string_view files = "files";
    constexpr auto texts = std::to_array<PowerText>({
        {reflection, "which asks objects for their types"},
        {reflection, "which asks delegates for their methods"},
        {reflection, "which looks at the call stack"},
        {reflection, "which asks for declaring types"},
        {scanning, "which asks for an assembly"},
        {scanning, "which lists the types of assemblies"},
        {scanning, "which loads the application's assemblies"},
        {scanning, "which loads assemblies by name"},
        {reflection, "which reads metadata"},
        {reflection, "which reads attributes"},
        {reflection, "which lists fields"},
        {reflection, "which lists properties"},
        {reflection, "which lists methods"},
        {reflection, "which lists constructors"},
        {reflection, "which looks up methods by name"},
        {reflection, "which reads a stack trace"},
        {reflection, "which invokes members"},
        {reflection, "which runs properties"},
        {reflection, "which runs methods"},
        {reflection, "which runs constructors"},
        {reflection, "which runs operators"},
        {reflection, "which runs methods by convention"},
        {"proxies", "which derives from types"},
        {reflection, "which constructs type arguments"},
        {reflection, "which makes generic instances"},
        {reflection, "which may look at any type"},
        {"resources", "which reads embedded resources"},
        {files, "which reads files"},
        {files, "which may remember files"},
        {files, "which may read files in native code"},
        {files, "which describes a file or a folder"},
        {files, "which lists folders"},
        {files, "a text that may name a changed file"},
        {files, "a text that may name a changed source file"},
        {files, "the path of an assembly"},
        {files, "which may open an assembly's file"},
        {files, "which may read compiled code"},
        {"native code", "which runs native code"},
        {"other programs", "which may run another project's code"},
        {"other programs", "which starts processes"},
        {"version stamps", "which reads a version"},
        {"version stamps", "which reads a version stamp"},
    });
    static_assert(texts.size() == power_count);
    return texts.at(static_cast<std::size_t>(power));
}

}  // namespace testtrace
