/// <summary>So many of one thing that work which grows with the square of their number would not end.</summary>
static class Sizes
{
    const int Many = 200_000;
    const int Long = 500_000;

    public static Code LongCallChain(Build build)
    {
        build.Tests.Type("Chain");
        return Enumerable.Range(0, Many).Aggregate(build.Edit, (next, index) => Code.Call(build.Tests.Static($"Step{index}", next)));
    }

    /// <summary>Each implements a method of an interface explicitly.</summary>
    public static Code ManyOverrides(Build build)
    {
        var image = build.Tests;
        var contract = image.Interface("IWide");
        var slots = Enumerable.Range(0, Many / 2).Select(index => image.Virtual($"Slot{index}", null)).ToList();
        var (type, constructor) = image.Class("Wide");
        image.Metadata.AddInterfaceImplementation(type, contract);
        foreach (var (index, slot) in slots.Index())
        {
            image.Metadata.AddMethodImplementation(type, image.Virtual($"Body{index}", index == 0 ? build.Edit : _ => { }), slot);
        }
        return Code.Dispatch(constructor, slots[0]);
    }

    public static Code ManyInterfaces(Build build)
    {
        var image = build.Tests;
        var contracts = Enumerable.Range(0, Many).Select(index => image.Interface($"I{index}")).ToList();
        var slot = image.Virtual("Run", null);
        var (type, constructor) = image.Class("Worker");
        contracts.ForEach(contract => image.Metadata.AddInterfaceImplementation(type, contract));
        image.Virtual("Run", build.Edit);
        return Code.Dispatch(constructor, slot);
    }

    /// <summary>Calls to each method of one type in another assembly.</summary>
    public static Code ManyReferences(Build build)
    {
        var (image, library) = (build.Tests, build.Add("Shop"));
        library.Type("Wide");
        var type = image.Reference("Shop", "Wide");
        var members = Enumerable.Range(0, Many / 2).Select(index =>
        {
            library.Static($"Part{index}", _ => { });
            return image.Member(type, $"Part{index}", Image.StaticVoid);
        }).ToList();
        return (il => members.ForEach(il.Call)) + build.Edit;
    }

    // Rows may share a name, a signature or a body, so that a small file stands for an enormous program.
    public static Code SharedName(Build build) => Sharing(build, new('x', Long), Image.StaticVoid, _ => { });

    public static Code SharedSignature(Build build) =>
        Sharing(build, "Run", [0x00, .. Image.Number(Long), 0x01, .. Enumerable.Repeat<byte>(0x08, Long)], _ => { });

    public static Code SharedBody(Build build) =>
        Sharing(build, "Run", Image.StaticVoid, il => il.CodeBuilder.WriteBytes((byte)ILOpCode.Nop, Long));

    static Code Sharing(Build build, string name, byte[] signature, Code code)
    {
        var image = build.Tests;
        image.Type("Twins");
        var shared = (image.Text(name), image.Blob(signature), image.Body(code));
        var twins = Enumerable.Range(0, Many / 4)
            .Select(_ => image.Method(shared.Item1, MethodAttributes.Static, shared.Item2, shared.Item3)).ToList();
        return (il => twins.ForEach(il.Call)) + build.Edit;
    }

    public static Code SharedString(Build build)
    {
        var text = build.Tests.Metadata.GetOrAddUserString(new('x', 4 * Long));
        return (il => Enumerable.Repeat(text, Many).ToList().ForEach(il.LoadString)) + build.Edit;
    }

    public static Code SharedAttribute(Build build)
    {
        var image = build.Tests;
        var marked = image.Type("Marked");
        var constructor = image.Member(image.Reference("System.Runtime", "MarkAttribute"), ".ctor", [0x20, 1, 0x01, 0x1D, 0x05]);
        var value = image.Blob([1, 0, .. BitConverter.GetBytes(Long), .. new byte[Long], 0, 0]);
        for (var count = 0; count < Many / 4; count++)
        {
            image.Metadata.AddCustomAttribute(marked, constructor, value);
        }
        return build.Edit;
    }
}
