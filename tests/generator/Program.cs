using System.Collections.Concurrent;
using Generator;

var (programs, first) = (20, 1);
if (args.Length > 2 || (args.Length > 0 && !int.TryParse(args[0], out programs)) || (args.Length > 1 && !int.TryParse(args[1], out first)) || programs < 1)
{
    Console.Error.WriteLine("The arguments are a number of programs and a first seed.");
    return 2;
}

var scratch = Directory.CreateTempSubdirectory("testtrace-generator-");
List<Trial> trials;
try
{
    trials = [.. Partitioner.Create(Enumerable.Range(first, programs), EnumerablePartitionerOptions.NoBuffering).AsParallel()
        .SelectMany(seed => Trial.Run(seed, Path.Combine(scratch.FullName, $"{seed}")))];
}
finally
{
    scratch.Delete(recursive: true);
}

var misses = trials.Select(trial => trial.Miss).OfType<string>().Order().ToList();
var breaking = trials.Count(trial => trial.Broken > 0);
var (broken, selected) = (trials.Average(trial => trial.Broken) / Subject.TestCount, trials.Average(trial => trial.Selected) / Subject.TestCount);
bool[] verdicts =
[
    Report("misses-nothing", misses.Count == 0,
        string.Join('\n', [$"{misses.Count} of {trials.Count} edits had a miss", .. misses.Skip(1).Select(miss => miss.Split("\nBefore:")[0]), .. misses.Take(1)])),
    Report("edits-break-tests", breaking * 5 >= trials.Count, $"{breaking} edits changed a result; {broken:P1} of all results changed"),
    Report("selects-few", selected < 0.4, $"{selected:P1} of the tests were selected"),
];
return verdicts.All(passed => passed) ? 0 : 1;

static bool Report(string name, bool passed, string details)
{
    Console.WriteLine($"{(passed ? "PASS" : "FAIL")} generator/{name}\n    {details.Replace("\n", "\n    ")}");
    return passed;
}
