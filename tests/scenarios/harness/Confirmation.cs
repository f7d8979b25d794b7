using System.Xml.Linq;

namespace Scenarios;

/// <summary>Proves a case by running its tests: all pass before the edit, and just those named Breaks fail after it.</summary>
static class Confirmation
{
    public static void Confirm(Case scenario, string scratch) => Files.Cached("confirmed", [scenario.Text], _ =>
    {
        foreach (var after in (bool[])[false, true])
        {
            var (sections, checkout) = (scenario.Side(after), Path.Combine(scratch, after ? "run-after" : "run-before"));
            var output = new Side(sections, optimize: false, checkout).Build();
            var results = Run(sections, output, Path.Combine(Directory.CreateDirectory(checkout).FullName, "results"))
                .ToLookup(result => Selection.Plain(result.Test), result => result.Failure);
            var wrong = results
                .Where(test => test.Any(failure => failure != "") != (after && test.Key.Contains(".Breaks", StringComparison.Ordinal)))
                .Select(test => $"{(after ? "after" : "before")} the edit, {test.Key} {test.FirstOrDefault(failure => failure != "", "passed")}")
                .ToList();
            if (wrong.Count > 0 || results.Count == 0)
            {
                throw new CaseException(string.Join('\n', wrong.DefaultIfEmpty("no test ran")));
            }
        }
    });

    static IEnumerable<(string Test, string Failure)> Run(Sections sections, string output, string report)
    {
        var (kit, tests) = (Kit.Of(sections), Path.Combine(output, "Tests.dll"));
        string[]? command = kit.Name switch
        {
            "tunit" => [tests, "--report-trx", "--report-trx-filename", "results.trx", "--results-directory", Path.GetDirectoryName(report)!],
            "xunit3" => [tests, "-result-trx", report + ".trx"],
            _ when kit.Namespace != "Xunit" || sections["build"] is not null => ["vstest", tests, $"--logger:trx;LogFileName={report}.trx"],
            _ => null,
        };
        if (command is not null)
        {
            Command.Run(["dotnet", .. command], [1, 2], output);
            return ReadTrx(report + ".trx");
        }
        string[] source = [File.ReadAllText(Path.Combine(Kit.Folder, "XunitRunner.cs"))];
        Files.LinkAll(Compiler.Compile(kit, new("Runner", "", source) { IsProgram = true }).Folder, output);
        Command.Run(["dotnet", "exec", "--depsfile", "Tests.deps.json", "--runtimeconfig", "Tests.runtimeconfig.json", "Runner.dll", report], folder: output);
        return File.ReadLines(report).Select(line => line.Split('\t', 2)).Select(parts => (parts[0], parts[1]));
    }

    static IEnumerable<(string, string)> ReadTrx(string path)
    {
        XNamespace trx = "http://microsoft.com/schemas/VisualStudio/TeamTest/2010";
        var report = XDocument.Load(path);
        var methods = report.Descendants(trx + "TestMethod").ToLookup(method => (string?)method.Parent!.Attribute("id"));
        return from result in report.Descendants(trx + "UnitTestResult")
               let method = methods[(string?)result.Attribute("testId")].First()
               select ($"{method.Attribute("className")!.Value}.{method.Attribute("name")!.Value}",
                   (string?)result.Attribute("outcome") == "Failed" ? $"failed: {result.Descendants(trx + "Message").FirstOrDefault()?.Value}" : "");
    }
}
