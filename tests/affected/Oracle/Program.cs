// Loads MSBuild's ProjectGraph for the projects on standard input.
//
//     Oracle load       prints the milliseconds that loading took, and the number of nodes
//     Oracle owners     prints `file<tab>project` for each import and item, and `project<tab>dependent` for each edge
using System.Diagnostics;
using System.Runtime.Loader;
using Microsoft.Build.Evaluation;
using Microsoft.Build.Evaluation.Context;
using Microsoft.Build.Execution;
using Microsoft.Build.Graph;

var sdk = (string)AppContext.GetData("SdkFolder")!;
Environment.SetEnvironmentVariable("MSBUILD_EXE_PATH", Path.Combine(sdk, "MSBuild.dll"));
Environment.SetEnvironmentVariable("MSBuildExtensionsPath", sdk + "/");
Environment.SetEnvironmentVariable("MSBuildSDKsPath", Path.Combine(sdk, "Sdks"));
AssemblyLoadContext.Default.Resolving += (context, name) =>
    Path.Combine(sdk, name.Name + ".dll") is var path && File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
Run(args is ["owners"], [.. Console.In.ReadToEnd().Split('\n', StringSplitOptions.RemoveEmptyEntries).Select(path => Path.GetFullPath(path))]);

static void Run(bool printsOwners, string[] projects)
{
    var clock = Stopwatch.StartNew();
    var shared = EvaluationContext.Create(EvaluationContext.SharingPolicy.Shared);
    var graph = new ProjectGraph(projects.Select(path => new ProjectGraphEntryPoint(path)), new ProjectCollection(),
        (path, globals, collection) => ProjectInstance.FromFile(path, new() { GlobalProperties = globals, ProjectCollection = collection, EvaluationContext = shared }));
    if (!printsOwners)
    {
        Console.WriteLine($"{clock.ElapsedMilliseconds} {graph.ProjectNodes.Count}");
        return;
    }

    var pairs =
        from node in graph.ProjectNodes
        let project = node.ProjectInstance
        let items = project.Items.Select(item => Path.GetFullPath(item.EvaluatedInclude.Replace('\\', '/'), project.Directory))
        let references = node.ProjectReferences.Select(reference => reference.ProjectInstance.FullPath)
        from file in items.Concat(project.ImportPaths).Concat(references).Append(project.FullPath)
        select (File: file, Project: project.FullPath);
    Console.Write(string.Concat(pairs.Distinct().Where(pair => File.Exists(pair.File)).Select(pair => $"{pair.File}\t{pair.Project}\n")));
}
