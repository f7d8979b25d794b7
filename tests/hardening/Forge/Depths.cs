/// <summary>Types that go deep, that lead back to themselves, or that double at each level.</summary>
static class Depths
{
    const int Deep = 190;
    const int TooDeep = 50_000;
    const int Doublings = 60;
    static readonly byte[] Int32 = [0x08];
    static readonly byte[] FirstParameter = [0x13, 0];

    public static Code Plain(Build build) => build.Edit;

    public static Code DeepBases(Build build) => Bases(build, Deep, closed: false);
    public static Code TooDeepBases(Build build) => Bases(build, TooDeep, closed: false);
    public static Code CyclicBases(Build build) => Bases(build, 2, closed: true);

    static Code Bases(Build build, int depth, bool closed)
    {
        var image = build.Tests;
        var last = MetadataTokens.TypeDefinitionHandle(image.Next(TableIndex.TypeDef) + depth);
        var link = image.Class("Root", closed ? last : null);
        var slot = image.Virtual("Run", build.Edit);
        for (var level = 0; level < depth; level++)
        {
            link = image.Class($"Heir{level}", link.Type);
        }
        return Code.Dispatch(link.Constructor, slot);
    }

    public static Code DeepNesting(Build build) => Nesting(build, Deep, (_, _) => { });
    public static Code TooDeepNesting(Build build) => Nesting(build, TooDeep, (_, _) => { });
    public static Code CyclicNesting(Build build) => Nesting(build, 2, build.Tests.Metadata.AddNestedType);

    public static Code NestedTwice(Build build) =>
        Nesting(build, 2, (outermost, innermost) => build.Tests.Metadata.AddNestedType(innermost, outermost));

    static Code Nesting(Build build, int depth, Action<TypeDefinitionHandle, TypeDefinitionHandle> finish)
    {
        var image = build.Tests;
        var outermost = image.Type("Outer");
        var outer = outermost;
        for (var level = 0; level < depth; level++)
        {
            var inner = image.Type("Inner", flags: TypeAttributes.NestedPublic);
            image.Metadata.AddNestedType(inner, outer);
            outer = inner;
        }
        finish(outermost, outer);
        return Code.Call(image.Static("Run", build.Edit));
    }

    public static Code CyclicScope(Build build)
    {
        var image = build.Tests;
        var self = MetadataTokens.TypeReferenceHandle(image.Next(TableIndex.TypeRef));
        return Code.Use(ILOpCode.Ldtoken, image.Metadata.AddTypeReference(self, default, image.Text("Inner"))) + build.Edit;
    }

    public static Code DeepSignature(Build build) => Arrays(build, Deep);
    public static Code TooDeepSignature(Build build) => Arrays(build, TooDeep);

    static Code Arrays(Build build, int depth) =>
        Code.Use(ILOpCode.Ldtoken, build.Tests.Spec([.. Enumerable.Repeat<byte>(0x1D, depth), .. Int32])) + build.Edit;

    public static Code DeepGenerics(Build build) => Generics(build, Deep);
    public static Code TooDeepGenerics(Build build) => Generics(build, TooDeep / 10);

    /// <summary>Box&lt;Box&lt;...int...&gt;&gt;.Run()</summary>
    static Code Generics(Build build, int depth)
    {
        var image = build.Tests;
        var box = image.Type("Box`1");
        image.Static("Run", build.Edit);
        var type = Enumerable.Range(0, depth).Aggregate(Int32, (inner, _) => Image.InstanceOf(box, inner));
        return Code.Call(image.Member(image.Spec(type), "Run", Image.StaticVoid));
    }

    /// <summary>Box&lt;T&gt;.Run calls Box&lt;Box&lt;T&gt;&gt;.Run, so that its instances have no end.</summary>
    public static Code ExpandingGenerics(Build build)
    {
        var image = build.Tests;
        var box = image.Type("Box`1");
        Code RunOf(byte[] argument) => Code.Call(image.Member(image.Spec(Image.InstanceOf(box, argument)), "Run", Image.StaticVoid));
        image.Static("Run", RunOf(Image.InstanceOf(box, FirstParameter)) + build.Edit);
        return RunOf(Int32);
    }

    public static Code CyclicSpec(Build build)
    {
        var self = MetadataTokens.TypeSpecificationHandle(build.Tests.Next(TableIndex.TypeSpec));
        return Code.Use(ILOpCode.Ldtoken, build.Tests.Spec([0x1D, .. Image.ClassOf(self)])) + build.Edit;
    }

    /// <summary>Each TypeSpec names the one before it twice.</summary>
    public static Code DoublingSpecs(Build build)
    {
        var image = build.Tests;
        var pair = image.Type("Pair`2");
        var last = Enumerable.Range(0, Doublings).Aggregate(image.Spec(Int32),
            (inner, _) => image.Spec(Image.InstanceOf(pair, Image.ClassOf(inner), Image.ClassOf(inner))));
        return Code.Use(ILOpCode.Ldtoken, last) + build.Edit;
    }

    public static Code DeepInterfaces(Build build) => Interfaces(build, Deep, false, inner => [inner]);
    public static Code TooDeepInterfaces(Build build) => Interfaces(build, TooDeep, false, inner => [inner]);
    public static Code CyclicInterfaces(Build build) => Interfaces(build, 2, true, inner => [inner]);

    /// <summary>Each I&lt;T&gt; extends two instances of the one before it: for T[] and for T*.</summary>
    public static Code DoublingInterfaces(Build build) => Interfaces(build, Doublings, false, inner =>
        [.. new byte[] { 0x1D, 0x0F }.Select(kind => build.Tests.Spec(Image.InstanceOf(inner, [kind, .. FirstParameter])))]);

    public static Code ArrayAsInterface(Build build) => Interfaces(build, 1, false, _ => [build.Tests.Spec([0x1D, .. Int32])]);

    static Code Interfaces(Build build, int depth, bool closed, Func<EntityHandle, EntityHandle[]> parents)
    {
        var image = build.Tests;
        var contract = image.Interface("IRoot");
        var slot = image.Virtual("Run", null);
        if (closed)
        {
            image.Metadata.AddInterfaceImplementation(contract, MetadataTokens.TypeDefinitionHandle(MetadataTokens.GetRowNumber(contract) + depth));
        }
        for (var level = 0; level < depth; level++)
        {
            var extended = parents(contract);
            contract = image.Interface($"IHeir{level}");
            Array.ForEach(extended, parent => image.Metadata.AddInterfaceImplementation(contract, parent));
        }
        var (type, constructor) = image.Class("Worker");
        image.Metadata.AddInterfaceImplementation(type, contract);
        image.Virtual("Run", build.Edit);
        return Code.Dispatch(constructor, slot);
    }

    public static Code DeepForwarders(Build build) => Forwarders(build, 2 * Deep, closed: false);
    public static Code CyclicForwarders(Build build) => Forwarders(build, 2, closed: true) + build.Edit;

    static Code Forwarders(Build build, int depth, bool closed)
    {
        const TypeAttributes Forwarder = (TypeAttributes)0x200000;
        for (var level = 0; level < depth; level++)
        {
            var facade = build.Add($"Link{level}");
            facade.Metadata.AddExportedType(Forwarder, facade.Text("Forged"), facade.Text("Edited"),
                facade.Assembly($"Link{(closed ? (level + 1) % depth : level + 1)}"), 0);
        }
        build.AddEditedMethod(build.Add($"Link{depth}"));
        return Code.Call(build.Tests.Member(build.Tests.Reference("Link0", "Edited"), "Value", Image.StaticVoid));
    }

    public static Code DeepAttribute(Build build) => BoxedArrays(build, Deep / 2);
    public static Code TooDeepAttribute(Build build) => BoxedArrays(build, TooDeep);

    /// <summary>An argument of type object, which holds an array of one such object, and so on.</summary>
    static Code BoxedArrays(Build build, int depth)
    {
        var image = build.Tests;
        var marked = image.Type("Marked");
        var constructor = image.Member(image.Reference("System.Runtime", "MarkAttribute"), ".ctor", [0x20, 1, 0x01, 0x1C]);
        var arrays = Enumerable.Repeat<byte[]>([0x1D, 0x51, 1, 0, 0, 0], depth).SelectMany(bytes => bytes);
        image.Metadata.AddCustomAttribute(marked, constructor, image.Blob([1, 0, .. arrays, 0x02, 1, 0, 0]));
        return Code.Call(image.Static("Run", build.Edit));
    }
}
