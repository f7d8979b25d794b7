/// <summary>Files that are named like assemblies, and are not what a compiler makes of managed code.</summary>
static class Binaries
{
    /// <summary>Names that cannot be printed or told apart, and overloads that differ only in their result.</summary>
    public static Code ObfuscatedNames(Build build)
    {
        var image = build.Tests;
        foreach (var name in new[] { "\u0001", "\u0001", "", "\n\"\\", "\u202E\u200B", "<>c__DisplayClass", "a+b`9[,]", "~~~~" })
        {
            image.Type(name);
            image.Static(name, _ => { });
        }
        image.Damage = bytes => Replace(bytes, "~~~~"u8, [0xFF, 0xC0, 0x80, 0xED]);
        image.Method("\n", MethodAttributes.Static, [0x00, 0, 0x08], _ => { });
        return Code.Call(image.Static("\n", build.Edit));
    }

    /// <summary>As protectors leave a method, to decrypt it when the runtime compiles it.</summary>
    public static Code EncryptedCode(Build build) => Encrypted(build, build.Add("Shop"));
    public static Code EncryptedPackage(Build build) => Encrypted(build, build.Add("Shop", fromPackage: true));

    static Code Encrypted(Build build, Image library)
    {
        var call = CallInto(build, library);
        library.Static("Hidden", il => il.CodeBuilder.WriteBytes(0xF7, 16));
        return call;
    }

    /// <summary>The tables are in the stream for uncompressed metadata, and one stream has a name of its own.</summary>
    public static Code UnusualStreams(Build build)
    {
        var library = build.Add("Shop");
        library.Damage = bytes => Replace(Replace(bytes, "#~\0"u8, "#-\0"u8), "#US\0"u8, "#Xy\0"u8);
        return CallInto(build, library);
    }

    /// <summary>The IL is the same on both sides. What differs is outside it, as machine code is.</summary>
    public static Code MixedMode(Build build)
    {
        var library = build.Add("Shop");
        library.Flags = 0;
        library.Type("Edited");
        library.Static("Value", _ => { });
        library.Damage = bytes => [.. bytes, (byte)(build.IsEdited ? 2 : 1)];
        return CallEdited(build, library);
    }

    public static Code MixedModeTests(Build build)
    {
        build.Tests.Flags = 0;
        return build.Edit;
    }

    /// <summary>A PE file with no CLI header, from which a method is imported.</summary>
    public static Code NativeLibrary(Build build)
    {
        var bytes = new Image("native").Bytes();
        const int CliDirectory = 96 + 14 * 8;
        bytes.AsSpan(new PEHeaders(new MemoryStream(bytes)).PEHeaderStartOffset + CliDirectory, 8).Clear();
        build.AddFile("native.dll", [.. bytes, (byte)(build.IsEdited ? 2 : 1)]);

        var image = build.Tests;
        image.Type("Imports");
        var import = image.Method(image.Text("Run"), MethodAttributes.Static | MethodAttributes.PinvokeImpl, image.Blob(Image.StaticVoid), -1);
        image.Metadata.AddMethodImport(import, 0, image.Text("run"), image.Metadata.AddModuleReference(image.Text("native")));
        return Code.Call(import);
    }

    /// <summary>Nothing refers to these.</summary>
    public static Code StrayFiles(Build build)
    {
        build.AddFile("empty.dll", []);
        build.AddFile("text.dll", [.. "MZ is how this text starts"u8]);
        build.AddFile("elf.dll", [0x7F, .. "ELF"u8, .. new byte[200]]);
        build.AddFile("cut.exe", new Image("cut").Bytes()[..700]);
        build.AddFile("Tests.pdb", [.. "BSJB and no more"u8]);
        return build.Edit;
    }

    public static Code TextForProject(Build build) => Replaced(build, build.Add("Shop"), _ => [.. "a pointer to a large file"u8]);
    public static Code HalfOfProject(Build build) => Replaced(build, build.Add("Shop"), bytes => bytes[..(bytes.Length / 2)]);

    public static Code HalfOfPackage(Build build) =>
        Replaced(build, build.Add("Shop", fromPackage: true), bytes => bytes[..(bytes.Length / 2)]);

    static Code Replaced(Build build, Image library, Func<byte[], byte[]> damage)
    {
        library.Damage = damage;
        return CallInto(build, library);
    }

    static Code CallInto(Build build, Image library)
    {
        build.AddEditedMethod(library);
        return CallEdited(build, library);
    }

    static Code CallEdited(Build build, Image library) =>
        Code.Call(build.Tests.Member(build.Tests.Reference(library.Name, "Edited"), "Value", Image.StaticVoid));

    static byte[] Replace(byte[] bytes, ReadOnlySpan<byte> old, ReadOnlySpan<byte> replacement)
    {
        replacement.CopyTo(bytes.AsSpan(bytes.AsSpan().IndexOf(old)));
        return bytes;
    }
}
