using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace Scenarios;

/// <summary>The answer of the testtrace command.</summary>
/// <param name="Code">Why everything runs, if it does.</param>
/// <param name="Tests">The selected tests, each with its reason.</param>
sealed record Selection(string? Code, string Reason, Dictionary<string, string> Tests)
{
    static readonly string Testtrace = Environment.GetEnvironmentVariable("TESTTRACE") ?? "testtrace";

    public static void Snapshot(string output, string baseline) =>
        Command.Run([Testtrace, "snapshot", "--input", output, "-o", baseline]);

    public static Selection Analyze(string output, string baseline, params string[] options)
    {
        var answer = JsonNode.Parse(Command.Run([Testtrace, "analyze", "--manifest", baseline, "--current", output, .. options], [3]))!;
        var tests = new Dictionary<string, string>();
        foreach (var test in answer["selection"]!.AsArray())
        {
            tests[Plain((string)test!["displayName"]!)] = string.Join(" < ", test["chain"]!.AsArray().Prepend(test["reason"]));
        }
        return new((bool)answer["runEverything"]! ? (string?)answer["code"] ?? "" : null, (string)answer["reason"]!, tests);
    }

    /// <summary>Reduces a test's name to Namespace.Class.Method, on which all runners agree.</summary>
    public static string Plain(string name) => Regex.Replace(name, @" ?\(.*?\)+|<.*?>+|`\d+|\[.*\]", "").Replace('+', '.');
}
