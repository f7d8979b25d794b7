using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.Build.Framework;
using Microsoft.Build.Utilities;

namespace TestTrace.MSBuild;

/// <summary>Passes a project to the native library and logs its answer. native/api/operations.h has the contract.</summary>
public sealed class RunTestTrace : Task
{
    [Required]
    public string Operation { get; set; } = "";

    /// <summary>Each item is a name, with its value as the metadata <c>Value</c>.</summary>
    [Required]
    public ITaskItem[] Fields { get; set; } = [];

    public string[] Sources { get; set; } = [];

    public string[] PackageAssemblies { get; set; } = [];

    public ITaskItem[] Inputs { get; set; } = [];

    public string[] AlwaysRun { get; set; } = [];

    /// <summary>The arguments after <c>--</c>: those given, and then those to use.</summary>
    [Output]
    public string[] Overrides { get; set; } = [];

    [Output]
    public string Settings { get; private set; } = "";

    [Output]
    public string Command { get; private set; } = "";

    [Output]
    public string Arguments { get; private set; } = "";

    [Output]
    public string Changed { get; private set; } = "";

    [Output]
    public string Skip { get; private set; } = "";

    [Output]
    public string Partial { get; private set; } = "false";

    [Output]
    public string SelectedCount { get; private set; } = "";

    [Output]
    public string TotalCount { get; private set; } = "";

    // In global.json mode `dotnet test` runs this task in its own process, and shows nothing that it logs.
    private bool LogIsHidden => Field("Runner") == "platform";

    public override bool Execute()
    {
        ILookup<string, string> answer;
        try
        {
            answer = NativeCore.Execute(Request(Operation));
        }
        catch (Exception error)
        {
            return ReportNoLibrary(NativeCore.Explain(error));
        }

        string Answer(string name) => answer[name].FirstOrDefault() ?? "";
        if (answer.Contains("Error"))
        {
            return Fail(Answer("ErrorCode"), Answer("Error"));
        }

        foreach (var line in answer["Summary"])
        {
            Show(line);
        }

        foreach (var operation in answer["Later"])
        {
            var later = new LaterRequest([.. Request(operation)]);
            if (LogIsHidden)
            {
                // There, each project is a build of its own, and the tests start after the last.
                AppDomain.CurrentDomain.ProcessExit += (_, _) => later.Dispose();
            }
            else
            {
                BuildEngine4.RegisterTaskObject(later, later, RegisteredTaskObjectLifetime.Build, allowEarlyCollection: false);
            }
        }

        Overrides = [.. answer["Override"]];
        Settings = Answer("Settings");
        Command = Answer("Command");
        Arguments = Answer("Arguments");
        Changed = Answer("Changed");
        Skip = Answer("Skip");
        Partial = Answer("Partial");
        SelectedCount = Answer("SelectedCount");
        TotalCount = Answer("TotalCount");
        return true;
    }

    private IEnumerable<(string Name, string Value)> Request(string operation) =>
    [
        ("Operation", operation),
        ("NativeDirectory", NativeCore.Folder),
        .. Fields.Select(field => (field.ItemSpec, field.GetMetadata("Value"))),
        .. Sources.Select(path => ("Source", path)),
        .. PackageAssemblies.Select(name => ("PackageAssembly", name)),
        .. Inputs.Select(input => ("Input", input.ItemSpec)),
        .. Inputs.Select(input => ("InputTests", input.GetMetadata("Tests"))),
        .. AlwaysRun.Select(wildcard => ("AlwaysRun", wildcard)),
        .. Overrides.Select(text => ("Override", text)),
        .. Environment.GetCommandLineArgs().Select(text => ("HostArgument", text)),
    ];

    private string Field(string name) => Fields.FirstOrDefault(field => field.ItemSpec == name)?.GetMetadata("Value") ?? "";

    private bool ReportNoLibrary(string reason)
    {
        if (Operation != "select")
        {
            return Operation == "finish" || Fail("TT3002", reason);
        }

        var project = Path.GetFileNameWithoutExtension(Field("Project"));
        Show($"TestTrace: {project} ({Field("TargetFramework")}): running all tests, TT1005: {reason}");
        return true;
    }

    private void Show(string line)
    {
        if (LogIsHidden)
        {
            Console.WriteLine(line);
            return;
        }

        // The terminal logger shows this kind of message alone. To other loggers it is an ordinary one.
        BuildEngine.LogMessageEvent(new ExtendedBuildMessageEventArgs("TLTESTOUTPUT", line, null, nameof(RunTestTrace), MessageImportance.High));
    }

    private bool Fail(string code, string message)
    {
        if (LogIsHidden)
        {
            Console.Error.WriteLine($"TestTrace: error {code}: {message}");
        }

        Log.LogError(null, code, null, "TestTrace", 0, 0, 0, 0, "{0}", message);
        return false;
    }
}
