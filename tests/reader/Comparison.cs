using System.Reflection;

namespace TestTrace.ReaderTests;

/// <summary>Walks an assembly in the order of dump.cpp, and throws at the first difference.</summary>
internal sealed class Comparison(PEReader image, Dump dump, IReadOnlyDictionary<string, PrimitiveTypeCode> enums)
{
    private readonly MetadataReader reader = image.GetMetadataReader(MetadataReaderOptions.None);
    private readonly Signatures signatures = new(dump);

    /// <summary>Returns how much was compared, by kind.</summary>
    public Dictionary<string, long> Compare(string path)
    {
        var header = image.PEHeaders.CorHeader!;
        dump.Number(header.EntryPointTokenOrRelativeVirtualAddress);
        new Tables(reader, dump).Compare();
        All(reader.TypeDefinitions, handle => handle, handle => CompareType(reader.GetTypeDefinition(handle)));
        All(reader.FieldDefinitions, handle => handle, handle => CompareField(reader.GetFieldDefinition(handle)));
        All(Rows(TableIndex.Param), handle => handle,
            handle => Blob(reader.GetParameter((ParameterHandle)handle).GetMarshallingDescriptor()));
        All(reader.MethodDefinitions, handle => handle, handle => CompareMethod(reader.GetMethodDefinition(handle)));
        All(reader.MemberReferences, handle => handle, handle => CompareReference(reader.GetMemberReference(handle)));
        All(Rows(TableIndex.MethodSpec), handle => handle,
            handle => EndSignature(reader.GetMethodSpecification((MethodSpecificationHandle)handle)
                .DecodeSignature(signatures, 0)));

        var attributes = 0;
        All(reader.CustomAttributes, handle => handle,
            handle => attributes += new Attributes(enums).Compare(reader.GetCustomAttribute(handle), dump) ? 1 : 0);
        All(reader.ManifestResources, handle => handle, handle => CompareResource(reader.GetManifestResource(handle)));

        var besideIt = Path.ChangeExtension(path, ".pdb");
        image.TryOpenAssociatedPortablePdb(path,
            _ => File.Exists(besideIt) ? File.OpenRead(besideIt) : null, out var pdb, out var pdbPath);
        using var owner = pdb;
        dump.Flag(pdb is not null);
        var points = pdb is null ? 0 : ComparePdb(pdb.GetMetadataReader());
        dump.End();

        bool Refers(string name) =>
            reader.AssemblyReferences.Any(one =>
                reader.StringComparer.Equals(reader.GetAssemblyReference(one).Name, name));
        return new()
        {
            ["assemblies"] = 1,
            ["ReadyToRun assemblies"] = header.ManagedNativeHeaderDirectory.Size > 0 ? 1 : 0,
            ["F# assemblies"] = Refers("FSharp.Core") ? 1 : 0,
            ["Visual Basic assemblies"] = Path.GetFileName(path) == "Microsoft.CodeAnalysis.VisualBasic.dll" ? 1 : 0,
            ["methods"] = reader.MethodDefinitions.Count,
            ["decoded attributes"] = attributes,
            ["embedded PDBs"] = pdb is not null && pdbPath is null ? 1 : 0,
            ["PDB files"] = pdbPath is not null ? 1 : 0,
            ["sequence points"] = points,
        };
    }

    private void CompareType(TypeDefinition type)
    {
        dump.Row(type.GetDeclaringType()).Text(FullName(type)).Number(type.GetLayout().PackingSize)
            .Number(type.GetLayout().Size);
        dump.Each(type.GetInterfaceImplementations(), one =>
            dump.Handle(reader.GetInterfaceImplementation(one).Interface));
        dump.Each(type.GetProperties(), handle =>
        {
            var methods = reader.GetPropertyDefinition(handle).GetAccessors();
            CompareAccessors(handle, [methods.Getter, methods.Setter, .. methods.Others]);
        });
        dump.Each(type.GetEvents(), handle =>
        {
            var methods = reader.GetEventDefinition(handle).GetAccessors();
            CompareAccessors(handle, [methods.Adder, methods.Remover, methods.Raiser, .. methods.Others]);
        });
    }

    private string FullName(TypeDefinition type) =>
        (type.GetDeclaringType().IsNil ? "" : FullName(reader.GetTypeDefinition(type.GetDeclaringType())) + "+") +
        (reader.GetString(type.Namespace) is { Length: > 0 } space ? space + "." : "") + reader.GetString(type.Name);

    private void CompareAccessors(EntityHandle owner, MethodDefinitionHandle[] methods) => dump.Handle(owner)
        .Each(methods.Where(one => !one.IsNil).Select(one => MetadataTokens.GetRowNumber(one)).Order(), row =>
            dump.Number(row));

    private void CompareField(FieldDefinition field)
    {
        dump.Row(field.GetDeclaringType());
        EndSignature(field.DecodeSignature(signatures, 0));
        Blob(field.GetMarshallingDescriptor()).Number(field.GetOffset())
            .Number(field.GetRelativeVirtualAddress()).Row(field.GetDefaultValue());
    }

    private void CompareMethod(MethodDefinition method)
    {
        dump.Row(method.GetDeclaringType()).Number(method.GetCustomAttributes().Count);
        EndSignature(method.DecodeSignature(signatures, 0));
        dump.Each(new[] { method.GetImport() }.Where(import => !import.Module.IsNil), import => dump
            .Number((ushort)import.Attributes).Text(reader.GetString(import.Name))
            .Text(reader.GetString(reader.GetModuleReference(import.Module).Name)));
        if (method.RelativeVirtualAddress != 0 &&
            (method.ImplAttributes & MethodImplAttributes.CodeTypeMask) == MethodImplAttributes.IL)
        {
            Bodies.Compare(image.GetMethodBody(method.RelativeVirtualAddress), reader, dump);
        }
    }

    private void CompareReference(MemberReference member) =>
        EndSignature<object>(member.GetKind() == MemberReferenceKind.Field
            ? member.DecodeFieldSignature(signatures, 0)
            : member.DecodeMethodSignature(signatures, 0));

    private void CompareResource(ManifestResource resource)
    {
        if (!resource.Implementation.IsNil)
        {
            dump.Bytes([]);
            return;
        }

        var start = image.PEHeaders.CorHeader!.ResourcesDirectory.RelativeVirtualAddress;
        var data = image.GetSectionData(start + (int)resource.Offset).GetReader();
        dump.Bytes(data.ReadBytes(data.ReadInt32()));
    }

    private long ComparePdb(MetadataReader pdb)
    {
        new Tables(pdb, dump).Compare();
        All(pdb.Documents, handle => handle,
            handle => dump.Text(pdb.GetString(pdb.GetDocument(handle).Name))
                .Bytes(pdb.GetBlobBytes(pdb.GetDocument(handle).Hash)));
        long count = 0;
        All(pdb.MethodDebugInformation, handle => handle, handle =>
        {
            var method = pdb.GetMethodDebugInformation(handle);
            dump.Row(method.GetStateMachineKickoffMethod());
            dump.Each(method.GetSequencePoints().Where(point => !point.IsHidden), point =>
            {
                count++;
                dump.Number(point.Offset).Row(point.Document)
                    .Number(point.StartLine).Number(point.StartColumn).Number(point.EndLine).Number(point.EndColumn);
            });
        });
        return count;
    }

    // Decoding has compared the types already.
    private void EndSignature<T>(T _) => dump.Number(0);

    private Dump Blob(BlobHandle expected) => dump.Bytes(reader.GetBlobBytes(expected));

    private IEnumerable<EntityHandle> Rows(TableIndex table) =>
        Enumerable.Range(1, reader.GetTableRowCount(table)).Select(row => MetadataTokens.EntityHandle(table, row));

    private void All<T>(IEnumerable<T> handles, Func<T, EntityHandle> untyped, Action<T> compare)
    {
        foreach (var handle in handles)
        {
            dump.Token = MetadataTokens.GetToken(untyped(handle));
            compare(handle);
        }
    }
}
