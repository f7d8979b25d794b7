// Rules for libraries by name. They only narrow: a library that has none gets every power that its own
// references show, or every power there is if it cannot be read. Each has a case in tests/scenarios.
#include "reach/api_rules.h"

namespace testtrace {
namespace {

using namespace powers;  // NOLINT(google-build-using-namespace): the table reads as prose with it.

constexpr std::nullopt_t general_rule = std::nullopt;

constexpr std::string_view fluent_assertions = "FluentAssertions AwesomeAssertions";
constexpr std::string_view mstest =
    "MSTest.TestFramework* Microsoft.VisualStudio.TestPlatform.TestFramework*";

// clang-format off
constexpr auto named_rules = std::to_array<ApiRule>({
    // Assertions look into an object to compare it by its members. They also do so to word a failure, but
    // by then the test has failed. What is not listed for a test framework has no power.
    {"xunit.assert xunit.v3.assert TUnit.Assertions", "*", "*Equivalent*", reads_objects},
    {"xunit.runner.utility* xunit.v3.runner.utility*", "*", "*", unknown},
    {"nunit.framework", "*", "Property get_Length get_Count get_Message get_InnerException get_Empty By "
                             "UsingPropertiesComparer Map", reads_objects},
    {"nunit.framework", "*.Property*Constraint", "*", reads_objects},
    {"nunit.framework", "*", "Contain*Key Contain*Value", Objects | Conventions},
    {"nunit.framework", "*.Contains *.DictionaryContains*", "Key Value .ctor", Objects | Conventions},
    {"nunit.framework", "*", "Attribute", Objects | Attributes},
    {"nunit.framework", "*", "get_*Serializable", serializes | Conventions},
    {"nunit.framework", "*", "get_Exist", Files},
    {"nunit.framework*", "*.FileAssert *.DirectoryAssert *.FileOrDirectory* *.EmptyDirectory*", "*", Files},
    {"nunit.framework", "NUnit.Framework.Api.*", "*", unknown},
    {mstest, "*", "*Equivalent*", reads_objects},
    {mstest, "*.DeploymentItemAttribute *.DataSourceAttribute", "*", Files},
    {mstest, "*.PrivateObject *.PrivateType", "*", unknown},
    {"TUnit.Assertions", "*.File* *.Directory*", "*", Files},
    {fluent_assertions, "*", "*Equivalent* *Equivalency*", reads_objects},
    {fluent_assertions, "*", "*Serializable Monitor", general_rule},
    {fluent_assertions, "*.Types.* *.Reflection.* *.TypeExtensions *.TypeEnumerableExtensions", "*", general_rule},
    {fluent_assertions, "*", "*", none},
    {"Shouldly", "*", "*Equivalent*", reads_objects},
    {"Shouldly", "*", "ShouldMatchApproved", general_rule},
    {"Shouldly", "*", "ShouldBeDecoratedWith", Attributes},
    {"Shouldly", "*", "*", none},

    // A mock derives from the type that it is given, and looks at no other.
    {"Moq NSubstitute", "*", "*", Proxies | Attributes | Delegates},

    // Serializers follow the members of what they are given, unless the data may name types.
    {"Newtonsoft.Json", "*", "set_*TypeNameHandling set_*Binder", general_rule},
    {"Newtonsoft.Json", "*Attribute *Exception *Reader *Writer", ".ctor set_*", none},
    {"Newtonsoft.Json", "*", "*", serializes | Conventions},

    // Coverage watches a run. The entry point registers it, but no test's outcome depends on what it reads.
    {"coverlet.MTP", "*", "*", none},

    // Logging. A factory has a container of its own, and reads the aliases of its providers.
    {"Microsoft.Extensions.Logging", "*.LoggerFactory", "*", Objects | Attributes | RunsConstructors | Instantiates},
    {"Microsoft.Extensions.Logging Microsoft.Extensions.Logging.Abstractions", "*", "*", none},
    {"Serilog", "*.LoggerSettingsConfiguration", "*", general_rule},
    {"Serilog", "*", "*", reads_objects | Conventions},

    {"FluentValidation", "*.AssemblyScanner", "*", general_rule},
    {"FluentValidation", "*", "*", reads_objects},

    // The container constructs what was registered. Scanning is the work of other packages.
    {"Microsoft.Extensions.DependencyInjection Microsoft.Extensions.DependencyInjection.Abstractions", "*", "*",
     RunsConstructors | Attributes | Instantiates},
    {"Microsoft.Extensions.Options Microsoft.Extensions.Configuration Microsoft.Extensions.Configuration.Abstractions",
     "*", "*", NewArguments},
    {"Microsoft.Extensions.Primitives Microsoft.Extensions.Caching.Abstractions Microsoft.Extensions.Caching.Memory",
     "*", "*", none},
    {"Microsoft.Extensions.Configuration.Json Microsoft.Extensions.Configuration.FileExtensions", "*", "*", Files},
    {"Microsoft.Extensions.Configuration.Binder Microsoft.Extensions.Options.ConfigurationExtensions", "*", "*",
     serializes | Conventions},

    // A controller or a handler that a test calls by itself only builds results. A host runs them.
    {"Microsoft.AspNetCore.*", "*", "Execute* Try*Model*", hosts},
    {"Microsoft.AspNetCore.*", "*Attribute *.ControllerBase *.Controller *.Mvc.*Result *.Mvc.*Result`1 *.HttpResults.* "
                               "*.Results *.TypedResults *.ModelStateDictionary *ProblemDetails *.ControllerContext "
                               "*.ActionContext *HttpContext *.HttpRequest *.HttpResponse *.PathString "
                               "*HeaderDictionary", "*", none},
    {"Microsoft.AspNetCore Microsoft.AspNetCore.Authentication Microsoft.AspNetCore.Authorization* "
     "Microsoft.AspNetCore.Diagnostics* Microsoft.AspNetCore.Hosting* Microsoft.AspNetCore.Http* "
     "Microsoft.AspNetCore.Mvc Microsoft.AspNetCore.Mvc.Abstractions Microsoft.AspNetCore.Mvc.Core "
     "Microsoft.AspNetCore.Mvc.Testing Microsoft.AspNetCore.Routing* Microsoft.AspNetCore.TestHost "
     "Microsoft.Extensions.Hosting*", "*", "*", hosts},

    // F# reflects to print with %A, and where it is asked to.
    {"FSharp.Core", "*.Reflection.* *.Quotations.* *.Linq.* *.Data.*", "*", general_rule},
    {"FSharp.Core", "*", "PrintFormat* ToString Format*", reads_objects},
    {"FSharp.Core", "*", "CreateInstance", NewArguments},
    {"FSharp.Core", "*", "*Dynamic *Dynamic?W", Objects | Operators | RunsProperties},
    {"FSharp.Core", "*", "*", none},
});
// clang-format on

}  // namespace

std::span<const ApiRule> named_library_rules() {
    return named_rules;
}

}  // namespace testtrace
