using System.Collections.Concurrent;
using System.ComponentModel;
using System.IO.Enumeration;
using Scenarios;

var (options, globs) = (args[1..].Where(word => word.StartsWith('-')).ToList(), args[1..].Where(word => !word.StartsWith('-')).ToList());
Kit.Folder = Path.Combine(args[0], "kit");
var cases = Directory.GetFiles(Path.Combine(args[0], "cases"), "*.cases").Order().SelectMany(Case.Read)
    .Where(one => globs.DefaultIfEmpty("*").Any(glob => FileSystemName.MatchesSimpleExpression(glob.Replace("scenarios/", ""), one.Name)))
    .ToList();
if (cases.Count == 0 || cases.DistinctBy(one => one.Name).Count() < cases.Count || options.Except(["--confirm", "--keep", "--debug-only"]).Any())
{
    Console.Error.WriteLine("No case matches, two have one name, or an option is not --confirm, --keep or --debug-only.");
    return 2;
}

var scratch = Directory.CreateDirectory(Path.Combine(Files.Cache, "runs", Path.GetRandomFileName())).FullName;
var failed = 0;
var oneByOne = Partitioner.Create(cases, EnumerablePartitionerOptions.NoBuffering);
Parallel.ForEach(oneByOne, new() { MaxDegreeOfParallelism = Environment.ProcessorCount }, scenario =>
{
    var folder = Directory.CreateDirectory(Path.Combine(scratch, scenario.Name)).FullName;
    List<string> faults;
    try
    {
        faults = Judge(scenario, folder);
    }
    catch (Exception error) when (error is CaseException or IOException or Win32Exception)
    {
        faults = [$"ERROR {error.Message}"];
    }
    Interlocked.Add(ref failed, Math.Sign(faults.Count));
    var details = faults.Concat(options.Contains("--keep") ? [$"kept in {folder}"] : []);
    Console.WriteLine(string.Join('\n', details.Prepend($"{(faults.Count == 0 ? "PASS" : "FAIL")} scenarios/{scenario.Name}")).Replace("\n", "\n    "));
});
if (!options.Contains("--keep"))
{
    Directory.Delete(scratch, recursive: true);
}
return Math.Sign(failed);

List<string> Judge(Case scenario, string folder)
{
    var (before, after) = (scenario.Side(after: false), scenario.Side(after: true));
    var code = after["code"]?.Trim();
    if (options.Contains("--confirm") && code is null)
    {
        Confirmation.Confirm(scenario, folder);
    }
    string[] forms = options.Contains("--debug-only") || code is not null || after["build"] is not null ? ["debug"] : ["debug", "optimized"];
    var faults = forms.SelectMany(form =>
    {
        string Build(Sections side, string name) => new Side(side, form == "optimized", Path.Combine(folder, form, name)).Build();
        var baseline = Path.Combine(folder, form + ".json");
        Selection.Snapshot(Build(before, "before"), baseline);
        foreach (var mishap in after.Words("baseline"))
        {
            Mishaps.Apply(mishap, baseline);
        }
        var output = Build(after, "after");
        return Expectations.Check(output, code, Selection.Analyze(output, baseline, after.Words("options"))).Select(fault => (fault, form));
    });
    return [.. faults.GroupBy(one => one.fault, one => one.form).Select(same => $"{string.Join(", ", same)}: {same.Key}")];
}
