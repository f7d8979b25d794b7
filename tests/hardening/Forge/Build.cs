/// <summary>An output folder with Tests.dll, on one side of an edit.</summary>
sealed class Build
{
    readonly string folder;
    readonly Dictionary<Image, bool> isPackage = [];

    public Build(string folder, bool isEdited)
    {
        this.folder = Directory.CreateDirectory(folder).FullName;
        IsEdited = isEdited;
        Tests = Add("Tests");
        Edit = Code.Call(AddEditedMethod(Tests));
    }

    public bool IsEdited { get; }
    public Image Tests { get; }

    /// <summary>Calls the method of Tests.dll that differs between the sides.</summary>
    public Code Edit { get; }

    public Image Add(string name, bool fromPackage = false)
    {
        var image = new Image(name);
        isPackage[image] = fromPackage;
        return image;
    }

    public void AddFile(string name, byte[] content) => File.WriteAllBytes(Path.Combine(folder, name), content);

    /// <summary>Adds <c>Forged.Edited.Value()</c>.</summary>
    public EntityHandle AddEditedMethod(Image image)
    {
        image.Type("Edited");
        return image.Static("Value", il =>
        {
            il.LoadConstantI4(IsEdited ? 2 : 1);
            il.OpCode(ILOpCode.Pop);
        });
    }

    public void Save(Code through)
    {
        var fact = Tests.Member(Tests.Reference("xunit.core", "FactAttribute", "Xunit"), ".ctor", Image.InstanceVoid);
        Tests.Class("Suite");
        foreach (var (name, code) in new (string, Code)[] { ("Through", through), ("Apart", _ => { }) })
        {
            Tests.Metadata.AddCustomAttribute(Tests.Method(name, 0, Image.InstanceVoid, code), fact, Tests.Blob([1, 0, 0, 0]));
        }
        foreach (var image in isPackage.Keys)
        {
            AddFile(image.Name + ".dll", image.Bytes());
        }
        string Each(Func<Image, string> value) =>
            "{" + string.Join(",", isPackage.Keys.Select(image => $"\"{image.Name}/1\":{value(image)}")) + "}";
        File.WriteAllText(Path.Combine(folder, "Tests.deps.json"), $$"""
            {
              "runtimeTarget": { "name": "net" },
              "targets": { "net": {{Each(image => $$"""{ "runtime": { "{{image.Name}}.dll": {} } }""")}} },
              "libraries": {{Each(image => $$"""{ "type": "{{(isPackage[image] ? "package" : "project")}}" }""")}}
            }
            """);
    }
}
