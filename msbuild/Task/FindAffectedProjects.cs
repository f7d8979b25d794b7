using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.Build.Framework;
using Microsoft.Build.Utilities;

namespace TestTrace.MSBuild;

/// <summary>Asks the native library which projects to build. native/api/prune.h has the contract.</summary>
public sealed class FindAffectedProjects : Task
{
    /// <summary>Each item is a name, with its value as the metadata <c>Value</c>.</summary>
    [Required]
    public ITaskItem[] Fields { get; set; } = [];

    public string[] Assumed { get; set; } = [];

    public ITaskItem[] Properties { get; set; } = [];

    /// <summary>Those given, and then those to build.</summary>
    [Output]
    public ITaskItem[] References { get; set; } = [];

    [Output]
    public ITaskItem[] Affected { get; private set; } = [];

    /// <summary>A restore asks as the build does, and the answer is shown once.</summary>
    public bool IsQuiet { get; set; }

    public override bool Execute()
    {
        FieldList answer;
        try
        {
            answer = NativeCore.Execute(Request());
        }
        catch (Exception error)
        {
            Show($"TestTrace: building all projects, TT1005: {NativeCore.Explain(error)}");
            return true;
        }

        if (answer["Error"].Length > 0)
        {
            Log.LogError(null, answer["ErrorCode"], null, "TestTrace", 0, 0, 0, 0, "{0}", answer["Error"]);
            return false;
        }

        Array.ForEach(answer.All("Line"), Show);
        if (answer["Pruned"].Length > 0)
        {
            var values = new Queue<string>(answer.All("Value"));
            var kept = new HashSet<string>(answer.All("Project"));
            Affected = [.. answer.All("Project").Zip(answer.All("Reason"), (path, reason) => Describe(path, reason, values))];
            References = [.. References.Where(item => kept.Contains(PathOf(item)))];
        }

        return true;
    }

    private static string PathOf(ITaskItem item) => item.GetMetadata("FullPath");

    private ITaskItem2 Describe(string path, string reason, Queue<string> values)
    {
        ITaskItem2 item = new TaskItem(References.First(one => PathOf(one) == path));
        item.SetMetadataValueLiteral("Reason", reason);
        foreach (var property in Properties)
        {
            item.SetMetadataValueLiteral(property.ItemSpec, values.Dequeue());
        }

        return item;
    }

    private FieldList Request() => new FieldList()
        .Add("Operation", "prune")
        .Add(Fields)
        .Add("Reference", [.. References.Select(PathOf).Distinct()])
        .Add("Assumed", Assumed)
        .Add("Property", Properties, "Identity")
        .Add("Default", Properties, "Default");

    private void Show(string line) => Log.LogMessage(IsQuiet ? MessageImportance.Low : MessageImportance.High, "{0}", line);
}
