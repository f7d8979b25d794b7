using Scenarios;

namespace Generator;

/// <summary>What came of one edit.</summary>
/// <param name="Miss">A description, if a test whose result changed was left out.</param>
sealed record Trial(int Broken, int Selected, string? Miss)
{
    const int EditsPerProgram = 8;

    public static List<Trial> Run(int seed, string folder)
    {
        var (random, optimize) = (new Random(seed), seed % 2 == 0);
        var choices = new Choices(seed, new Dictionary<string, int>());
        var before = Subject.From(choices);
        var (output, baseline) = (Path.Combine(folder, "bin"), Path.Combine(folder, "baseline.json"));
        var results = before.BuildAndRun(output, optimize);
        List<Trial> trials = [];
        // Each edit starts from the last, as commits do, so every program is built and run only once.
        while (trials.Count < EditsPerProgram)
        {
            var (name, edited) = choices.Edit(random);
            var after = Subject.From(edited);
            if (after.Library == before.Library)
            {
                continue;
            }
            Selection.Snapshot(output, baseline);
            var now = after.BuildAndRun(output, optimize);
            var selection = Selection.Analyze(output, baseline);
            var broken = now.Keys.Where(test => now[test] != results[test]).ToList();
            var missed = broken.Except(selection.Tests.Keys).Select(test => $"{test} ({results[test]}, then {now[test]})").ToList();
            var miss = $"seed {seed}, edit {trials.Count} ({name}) left out {string.Join(", ", missed)}\n{Difference(before, after)}";
            trials.Add(selection.Code is null
                ? new(broken.Count, selection.Tests.Count, missed.Count == 0 ? null : miss)
                : throw new InvalidOperationException($"seed {seed} runs everything: {selection.Reason}"));
            (choices, before, results) = (edited, after, now);
        }
        return trials;
    }

    /// <summary>Both sources: the lines that differ, and then each in full.</summary>
    static string Difference(Subject before, Subject after)
    {
        var (old, now) = (before.ToString().Split('\n'), after.ToString().Split('\n'));
        return string.Join('\n', [
            .. old.Except(now).Select(line => "- " + line), .. now.Except(old).Select(line => "+ " + line),
            "Before:", .. old, "After:", .. now]);
    }
}
