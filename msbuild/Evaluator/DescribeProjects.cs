using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.Build.Construction;
using Microsoft.Build.Definition;
using Microsoft.Build.Evaluation;
using Microsoft.Build.Evaluation.Context;
using Microsoft.Build.Framework;
using Parallel = System.Threading.Tasks.Parallel;

namespace TestTrace.Evaluator;

/// <summary>Evaluates projects and writes down what it sees. native/projects/facts.h has the contract.</summary>
public sealed class DescribeProjects : Microsoft.Build.Utilities.Task
{
    private readonly EvaluationContext context = EvaluationContext.Create(EvaluationContext.SharingPolicy.Shared);

    /// <summary>Holds the lists <c>projects</c> and <c>properties</c>, and takes the answers.</summary>
    [Required]
    public string Folder { get; set; } = "";

    [Required]
    public string DotnetRoot { get; set; } = "";

    public override bool Execute()
    {
        string[] Read(string list) => File.ReadAllText(Path.Combine(Folder, list)).Split('\0')[..^1];
        var (paths, properties) = (Read("projects"), Read("properties"));
        using var collection = new ProjectCollection(new Dictionary<string, string>(BuildEngine6.GetGlobalProperties()));
        Parallel.For(0, paths.Length, new() { MaxDegreeOfParallelism = Environment.ProcessorCount }, index =>
        {
            var facts = new HashSet<(string Name, string Value)>();
            try
            {
                Describe(paths[index], properties, collection, facts);
            }
            catch (Exception error)
            {
                facts.Add(("error", error.Message));
            }

            File.WriteAllText(Path.Combine(Folder, $"{index}.facts"), string.Concat(facts.Select(fact => $"{fact.Name}\0{fact.Value}\0")));
        });
        return true;
    }

    private void Describe(string path, string[] properties, ProjectCollection collection, HashSet<(string, string)> facts)
    {
        Project Evaluate(Dictionary<string, string> globals)
        {
            var project = Project.FromFile(path, new ProjectOptions { ProjectCollection = collection, EvaluationContext = context, GlobalProperties = globals });
            facts.UnionWith(FactsOf(project));
            return project;
        }

        var outer = Evaluate(new(collection.GlobalProperties));
        facts.UnionWith(properties.Where(name => outer.GetProperty(name) != null).Select(name => ("property", $"{name}={outer.GetPropertyValue(name)}")));
        var frameworks = outer.GetPropertyValue("TargetFramework") == "" ? outer.GetPropertyValue("TargetFrameworks") : "";
        foreach (var framework in frameworks.Split(';', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries).Distinct())
        {
            collection.UnloadProject(Evaluate(new(collection.GlobalProperties) { ["TargetFramework"] = framework }));
        }

        collection.UnloadProject(outer);
    }

    private IEnumerable<(string, string)> FactsOf(Project project)
    {
        var items = project.ItemsIgnoringCondition.Concat(project.Items).Where(item => IsOwn(item.Xml)).ToList();
        return new[]
        {
            ("framework", project.GetPropertyValue("TargetFramework")),
            ("test", project.GetPropertyValue("IsTestProject")),
            ("pins", project.GetPropertyValue("CentralPackageTransitivePinningEnabled")),
        }
        .Concat(project.Imports.Where(import => IsOwn(import.ImportedProject)).Select(import => ("import", import.ImportedProject.FullPath)))
        .Concat(items.Select(item => ("item", $"{item.ItemType}={item.EvaluatedInclude}")))
        .Concat(items.SelectMany(item => item.DirectMetadata).Select(metadata => ("value", metadata.EvaluatedValue)))
        .Concat(project.Properties.Where(property => IsOwn(property.Xml)).Select(property => ("value", property.EvaluatedValue)))
        .Concat(project.GetItems("PackageReference").Select(item => ("package", item.EvaluatedInclude)));
    }

    private bool IsOwn(ProjectElement? element) =>
        element?.ContainingProject.FullPath?.StartsWith(DotnetRoot, StringComparison.OrdinalIgnoreCase) == false;
}
