using System;
using System.IO;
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

    // In global.json mode `dotnet test` runs this task in its own process, and shows nothing that it logs. Each
    // project is then a build of its own, and the tests start after the last.
    private bool LogIsHidden => Field("Runner") == "platform";

    public override bool Execute()
    {
        FieldList answer;
        try
        {
            var lifetime = LogIsHidden ? RegisteredTaskObjectLifetime.AppDomain : RegisteredTaskObjectLifetime.Build;
            answer = NativeCore.Execute(Request(Operation), Session.Of(BuildEngine4, lifetime).Handle);
        }
        catch (Exception error)
        {
            return ReportNoLibrary(NativeCore.Explain(error));
        }

        if (answer["Error"].Length > 0)
        {
            return Fail(answer["ErrorCode"], answer["Error"]);
        }

        foreach (var line in answer.All("Summary"))
        {
            Show(line);
        }

        foreach (var operation in answer.All("Later"))
        {
            var later = new LaterRequest(Request(operation));
            if (LogIsHidden)
            {
                AppDomain.CurrentDomain.ProcessExit += (_, _) => later.Dispose();
            }
            else
            {
                BuildEngine4.RegisterTaskObject(later, later, RegisteredTaskObjectLifetime.Build, allowEarlyCollection: false);
            }
        }

        Overrides = answer.All("Override");
        Settings = answer["Settings"];
        Command = answer["Command"];
        Arguments = answer["Arguments"];
        Changed = answer["Changed"];
        Skip = answer["Skip"];
        Partial = answer["Partial"];
        SelectedCount = answer["SelectedCount"];
        TotalCount = answer["TotalCount"];
        return true;
    }

    private FieldList Request(string operation) => new FieldList()
        .Add("Operation", operation)
        .Add("NativeDirectory", NativeCore.Folder)
        .Add(Fields)
        .Add("Source", Sources)
        .Add("PackageAssembly", PackageAssemblies)
        .Add("Input", Inputs, "Identity")
        .Add("InputTests", Inputs, "Tests")
        .Add("AlwaysRun", AlwaysRun)
        .Add("Override", Overrides)
        .Add("HostArgument", Environment.GetCommandLineArgs());

    private string Field(string name) => new FieldList().Add(Fields)[name];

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
