/// <summary>An assembly under construction. A method belongs to the type that was added last.</summary>
sealed class Image
{
    public static readonly byte[] StaticVoid = [0x00, 0, 0x01];
    public static readonly byte[] InstanceVoid = [0x20, 0, 0x01];

    readonly MethodBodyStreamEncoder bodies = new(new BlobBuilder());
    readonly Dictionary<string, AssemblyReferenceHandle> assemblies = [];
    readonly EntityHandle root;

    public Image(string name)
    {
        Name = name;
        Metadata.AddModule(0, Text(name + ".dll"), Metadata.GetOrAddGuid(new Guid([.. new byte[15], 1])), default, default);
        Metadata.AddAssembly(Text(name), new(1, 0), default, default, 0, AssemblyHashAlgorithm.None);
        Metadata.AddTypeDefinition(0, default, Text("<Module>"), default, MetadataTokens.FieldDefinitionHandle(1), NextMethod);
        root = Reference("System.Runtime", "Object", "System");
    }

    public string Name { get; }
    public MetadataBuilder Metadata { get; } = new();
    public CorFlags Flags { get; set; } = CorFlags.ILOnly;

    /// <summary>Changes the finished file.</summary>
    public Func<byte[], byte[]> Damage { get; set; } = bytes => bytes;

    public MethodDefinitionHandle NextMethod => MetadataTokens.MethodDefinitionHandle(Next(TableIndex.MethodDef));
    public TypeDefinitionHandle NextType => MetadataTokens.TypeDefinitionHandle(Next(TableIndex.TypeDef));
    public int Next(TableIndex table) => Metadata.GetRowCount(table) + 1;

    public StringHandle Text(string text) => Metadata.GetOrAddString(text);
    public BlobHandle Blob(byte[] bytes) => Metadata.GetOrAddBlob(bytes);

    public AssemblyReferenceHandle Assembly(string name) => assemblies.TryGetValue(name, out var known)
        ? known
        : assemblies[name] = Metadata.AddAssemblyReference(Text(name), new(1, 0), default, default, 0, default);

    public EntityHandle Reference(string assembly, string name, string space = "Forged") =>
        Metadata.AddTypeReference(Assembly(assembly), Text(space), Text(name));

    public EntityHandle Member(EntityHandle type, string name, byte[] signature) =>
        Metadata.AddMemberReference(type, Text(name), Blob(signature));

    public EntityHandle Spec(byte[] signature) => Metadata.AddTypeSpecification(Blob(signature));

    public TypeDefinitionHandle Type(string name, EntityHandle? parent = null, TypeAttributes flags = TypeAttributes.Public) =>
        Metadata.AddTypeDefinition(flags, Text(flags.HasFlag(TypeAttributes.NestedPublic) ? "" : "Forged"), Text(name),
            parent ?? root, MetadataTokens.FieldDefinitionHandle(1), NextMethod);

    public TypeDefinitionHandle Interface(string name) =>
        Type(name, default(EntityHandle), TypeAttributes.Public | TypeAttributes.Interface | TypeAttributes.Abstract);

    public (TypeDefinitionHandle Type, EntityHandle Constructor) Class(string name, EntityHandle? parent = null) =>
        (Type(name, parent), Method(".ctor", MethodAttributes.SpecialName | MethodAttributes.RTSpecialName, InstanceVoid, _ => { }));

    public EntityHandle Static(string name, Code code) => Method(name, MethodAttributes.Static, StaticVoid, code);

    /// <summary>Without code, it is abstract.</summary>
    public EntityHandle Virtual(string name, Code? code) =>
        Method(name, MethodAttributes.Virtual | (code is null ? MethodAttributes.Abstract : 0), InstanceVoid, code);

    public EntityHandle Method(string name, MethodAttributes flags, byte[] signature, Code? code) =>
        Method(Text(name), flags, Blob(signature), code is null ? -1 : Body(code));

    public MethodDefinitionHandle Method(StringHandle name, MethodAttributes flags, BlobHandle signature, int body) =>
        Metadata.AddMethodDefinition(flags | MethodAttributes.Public, 0, name, signature, body, MetadataTokens.ParameterHandle(1));

    public int Body(Code code)
    {
        var il = new InstructionEncoder(new BlobBuilder());
        code(il);
        il.OpCode(ILOpCode.Ret);
        return bodies.AddMethodBody(il);
    }

    /// <summary>A class in a signature (ECMA-335 II.23.2.12).</summary>
    public static byte[] ClassOf(EntityHandle type) => [0x12, .. Number(CodedIndex.TypeDefOrRefOrSpec(type))];

    public static byte[] InstanceOf(EntityHandle generic, params byte[][] arguments) =>
        [0x15, .. ClassOf(generic), .. Number(arguments.Length), .. arguments.SelectMany(bytes => bytes)];

    public static byte[] Number(int value)
    {
        var bytes = new BlobBuilder(16);
        bytes.WriteCompressedInteger(value);
        return bytes.ToArray();
    }

    public byte[] Bytes()
    {
        var bytes = new BlobBuilder();
        new ManagedPEBuilder(PEHeaderBuilder.CreateLibraryHeader(), new(Metadata, suppressValidation: true), bodies.Builder,
            flags: Flags, deterministicIdProvider: _ => new(Guid.Empty, 1)).Serialize(bytes);
        return Damage(bytes.ToArray());
    }
}
