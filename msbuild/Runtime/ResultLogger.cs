using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Client;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;

namespace TestTrace.Hooks;

/// <summary>Writes VSTest's results in the form that native/runners/results.h describes.</summary>
[FriendlyName("testtrace")]
[ExtensionUri("logger://testtrace/results")]
public sealed class ResultLogger : ITestLoggerWithParameters
{
    public void Initialize(TestLoggerEvents events, string testRunDirectory) => throw new NotSupportedException("The parameter File is required.");

    public void Initialize(TestLoggerEvents events, Dictionary<string, string?> parameters)
    {
        var file = File.AppendText(parameters["File"]!);
        events.TestResult += (_, ended) => file.WriteLine(Line(ended.Result));
        events.TestRunMessage += (_, message) => file.WriteLine(message.Level == TestMessageLevel.Error ? "Error" : "");
        events.TestRunComplete += (_, run) =>
        {
            file.WriteLine(run.IsAborted || run.IsCanceled ? "" : "Done");
            file.Flush();
        };
    }

    private static string Line(TestResult result)
    {
        var test = result.TestCase;
        string? Property(string id) =>
            test.Properties.Where(property => property.Id == id).Select(property => test.GetPropertyValue(property)).FirstOrDefault() as string;

        var name = test.FullyQualifiedName.Split('(')[0];
        var dot = name.LastIndexOf('.');
        string[] fields =
        [
            result.Outcome is TestOutcome.None ? "Skipped" : result.Outcome.ToString(),
            FormattableString.Invariant($"{result.Duration.TotalSeconds:F6}"),
            Property("NUnit.ClassName") ?? Property("TestCase.ManagedType") ?? name[..Math.Max(dot, 0)],
            Property("NUnit.MethodName") ?? Property("TestCase.ManagedMethod") ?? name[(dot + 1)..],
            test.FullyQualifiedName,
        ];
        return string.Join('\t', fields.Select(field => field.ReplaceLineEndings(" ").Replace('\t', ' ')));
    }
}
